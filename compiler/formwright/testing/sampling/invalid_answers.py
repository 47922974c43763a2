"""Generate answers that have exactly one error."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal, NamedTuple

import jsonschema_rs

from formwright.api.questionnaire import Questionnaire
from formwright.json_values import JsonObject, Path, copy_with_value, format_path, get_value_at
from formwright.runtime.answers.question import Question
from formwright.testing.sampling.answer_values import sample_value
from formwright.testing.sampling.answers import sample_answers, walk_questions
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError, SeededChoiceSource
from formwright.testing.sampling.hints import NO_HINTS, RuleHints
from formwright.testing.sampling.invalid_values import MAX_EXCEEDED_ITEM_LIMIT, generate_invalid_values
from formwright.testing.sampling.scalars import UNKNOWN_NAME

_HINTED_SAMPLE_COUNT = 8


class BrokenAnswers(NamedTuple):
    answers: JsonObject
    path: str
    """The path of the only error."""
    code: str
    level: Literal["schema", "rule"]
    """At "schema", `answers_schema` rejects the answers too. At "rule", it may accept them."""


class AnswerEdit(NamedTuple):
    path: Path
    value: Any
    code: str
    """The expected error code, or "" if only the validator can determine it."""
    field_type: str = ""


def sample_broken_answers(
    questionnaire: Questionnaire, choices: ChoiceSource, hints: RuleHints = NO_HINTS
) -> BrokenAnswers:
    editor = AnswerEditor(questionnaire, sample_answers(questionnaire, choices, True, hints))
    edits_by_code: dict[str, list[AnswerEdit]] = {}
    for edit in (*editor.generate_keyword_edits(), *editor.generate_hinted_edits(hints, choices.draw_index(100))):
        edits_by_code.setdefault(edit.code, []).append(edit)
    for edits in choices.draw_permutation(list(edits_by_code.values())):
        if invalid_case := next(filter(None, map(editor.break_answers, choices.draw_permutation(edits))), None):
            return invalid_case
    raise NoSampleError(f"No edit of the answers {editor.answers!r} causes exactly one error.")


class AnswerEditor:
    """Proposes edits to valid answers, and checks each edit against the validator."""

    def __init__(self, questionnaire: Questionnaire, answers: JsonObject) -> None:
        self.questionnaire, self.answers = questionnaire, answers
        visible_paths = questionnaire.visible(answers)
        questions = walk_questions(questionnaire.questions, answers)
        self._visible_questions = [entry for entry in questions if format_path(entry[0]) in visible_paths]

    def generate_keyword_edits(self) -> Iterator[AnswerEdit]:
        for path, question in self._visible_questions:
            for code, value in _generate_invalid_answers(question, get_value_at(self.answers, path)):
                yield AnswerEdit(path, value, code, question.field["type"])
        yield AnswerEdit((UNKNOWN_NAME,), "a", "unknown-field")

    def generate_hinted_edits(self, hints: RuleHints, seed: int) -> Iterator[AnswerEdit]:
        """Yield edits that may violate the rules from which `hints` was collected."""
        choices = SeededChoiceSource(seed)
        for path, question in self._visible_questions if hints != NO_HINTS else ():
            values, current_value = [*hints.examples, *self.answers.values()], get_value_at(self.answers, path)
            if question.children is None:
                for _ in range(_HINTED_SAMPLE_COUNT):
                    with suppress(NoSampleError):
                        values.append(sample_value(question.answer, choices, hints))
            elif isinstance(current_value, list):
                values += [current_value[:1] * length for length in (2, *hints.lengths)]
            yield from (AnswerEdit(path, value, "", question.field["type"]) for value in values)

    def apply_edit(self, edit: AnswerEdit) -> JsonObject:
        edited_answers: JsonObject = copy_with_value(self.answers, edit.path, edit.value)
        return edited_answers

    def break_answers(self, edit: AnswerEdit) -> BrokenAnswers | None:
        """Return the edited answers if they have exactly one error, with the expected code."""
        answers = self.apply_edit(edit)
        errors = self.questionnaire.validate(answers).errors
        if len(errors) != 1 or edit.code not in ("", errors[0].code):
            return None
        # JSON Schema validators disagree on a decimal `multipleOf`.
        is_schema_error = errors[0].code != "step" and not self._schema_validator.is_valid(answers)
        return BrokenAnswers(answers, errors[0].path, errors[0].code, "schema" if is_schema_error else "rule")

    @cached_property
    def _schema_validator(self) -> jsonschema_rs.Validator:
        return jsonschema_rs.Draft202012Validator(self.questionnaire.schema(), validate_formats=False, offline=True)


def _generate_invalid_answers(question: Question, current_value: Any) -> Iterator[tuple[str, Any]]:
    answer = question.answer
    if question.locked:
        yield "read-only", UNKNOWN_NAME if question.default != UNKNOWN_NAME else 7
        return
    if question.required:
        yield from (("required", None), ("required", ""), ("required", []))
    yield from generate_invalid_values(answer)
    if question.children is not None and isinstance(current_value, list) and current_value:
        yield "type", [1, *current_value[1:]]
        yield "min-items", current_value[:1]
        if answer.get("maxItems", MAX_EXCEEDED_ITEM_LIMIT) < MAX_EXCEEDED_ITEM_LIMIT:
            yield "max-items", current_value[:1] * (answer["maxItems"] + 1)
