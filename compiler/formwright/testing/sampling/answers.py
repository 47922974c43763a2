"""Generate a valid set of answers to a form."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from formwright.api.questionnaire import Questionnaire
from formwright.json_values import ABSENT, JsonObject, Path, copy_with_value, format_path, get_value_at
from formwright.runtime.answers.question import Question
from formwright.runtime.conditions import find_comparisons
from formwright.testing.sampling.answer_values import get_length_range, sample_value
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError, SeededChoiceSource
from formwright.testing.sampling.hints import NO_HINTS, RuleHints
from formwright.testing.sampling.schema_paths import walk_fields

_MAX_REPAIR_ATTEMPTS = 120
_RESTART_INTERVAL = 20
_MAX_HINTED_LENGTH = 1_000


def sample_answers(
    questionnaire: Questionnaire, choices: ChoiceSource, include_hidden: bool = False, hints: RuleHints = NO_HINTS
) -> JsonObject:
    """Return answers that validate, or raise `NoSampleError`. `hints` helps to satisfy the answer rules."""
    questions = questionnaire.questions
    answers = _AnswerGenerator(choices, _collect_operand_hints(questionnaire.form)).generate_object(questions)
    attempt = 0
    while errors := questionnaire.validate(answers).errors:
        attempt += 1
        if attempt == _MAX_REPAIR_ATTEMPTS:
            raise NoSampleError(
                f'No answer satisfies the rule "{errors[0].code}" at {errors[0].path!r}. '
                "Add a satisfying value to the rule's examples.valid."
            )
        generator = _AnswerGenerator(SeededChoiceSource(attempt), {}, hints)
        if attempt % _RESTART_INTERVAL == 0:
            # The error may be caused by another answer.
            answers = generator.generate_object(questions)
            continue
        # Children come first, because regenerating a group invalidates the paths inside it.
        for path, question in reversed(list(walk_questions(questions, answers))):
            if any(_is_error_of_question(error.path, format_path(path), question) for error in errors):
                answers = copy_with_value(answers, path, generator.generate_answer(question))
    if not include_hidden:
        visible_paths = questionnaire.visible(answers)
        for path, _ in reversed(list(walk_questions(questions, answers))):
            if format_path(path) not in visible_paths:
                answers = copy_with_value(answers, path, ABSENT)
    return answers


def walk_questions(
    questions: Mapping[str, Question], answers: JsonObject, parent_path: Path = ()
) -> Iterator[tuple[Path, Question]]:
    """Yield each question with its path. A group's questions are yielded once for each entry in `answers`."""
    for field_id, question in questions.items():
        path = (*parent_path, field_id)
        yield path, question
        if question.children is not None:
            value = get_value_at(answers, path)
            entry_paths = [(*path, index) for index in range(len(value))] if isinstance(value, list) else [path]
            for entry_path in entry_paths:
                if isinstance(get_value_at(answers, entry_path), dict):
                    yield from walk_questions(question.children, answers, entry_path)


def _is_error_of_question(error_path: str, question_path: str, question: Question) -> bool:
    is_inside = error_path.startswith((f"{question_path}.", f"{question_path}["))
    return error_path == question_path or (is_inside and question.children is None)


def _collect_operand_hints(form: JsonObject) -> dict[str, RuleHints]:
    """Return, by field id, the values that are likely to change the result of a condition."""
    values_by_id: dict[str, list[Any]] = {}
    for field in walk_fields(form):
        for _, comparison in find_comparisons(field["showIf"]) if "showIf" in field else ():
            values = values_by_id.setdefault(comparison["field"], [])
            for operand in (operand for key, operand in comparison.items() if key != "field"):
                values += [operand, *operand] if isinstance(operand, list) else [operand]
                if type(operand) in (int, float):
                    values += [operand + 1, operand - 1]
                if type(operand) is int and 0 < operand < _MAX_HINTED_LENGTH:
                    values += ["x" * operand, "x" * (operand + 1)]
    return {field_id: RuleHints(examples=tuple(values)) for field_id, values in values_by_id.items()}


class _AnswerGenerator:
    def __init__(
        self, choices: ChoiceSource, hints_by_id: Mapping[str, RuleHints], default_hints: RuleHints = NO_HINTS
    ) -> None:
        self.choices, self.hints_by_id, self.default_hints = choices, hints_by_id, default_hints

    def generate_object(self, questions: Mapping[str, Question]) -> JsonObject:
        values = {field_id: self.generate_answer(question) for field_id, question in questions.items()}
        return {field_id: value for field_id, value in values.items() if value is not ABSENT}

    def generate_answer(self, question: Question) -> Any:
        """Return a value, an empty value or `ABSENT`."""
        choices, children = self.choices, question.children
        if question.locked:
            return question.default if question.default is not None and choices.draw_boolean(1, 2) else ABSENT
        if not question.required and not choices.draw_boolean(3, 4):
            return choices.draw_item((None, "", [])) if children is None and choices.draw_boolean(1, 3) else ABSENT
        with suppress(NoSampleError):
            if children is None:
                return sample_value(question.answer, choices, self.hints_by_id.get(question.id, self.default_hints))
            if not question.answer.get("multiple"):
                return self.generate_object(children)
            min_length, max_length = get_length_range(question.answer)
            return choices.draw_list(
                lambda: self.generate_object(children), min_length, min(max_length, min_length + 1)
            )
        return ABSENT
