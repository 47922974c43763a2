"""Search for a form that two surfaces accept, with answers that only one of them accepts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from formwright.api.questionnaire import Questionnaire
from formwright.api.surface import Surface
from formwright.contracts.diff.changes import Witness
from formwright.contracts.diff.witnesses import MAX_CANDIDATES
from formwright.json_values import ABSENT, JsonObject, copy_with_value
from formwright.runtime.conditions import find_comparisons
from formwright.runtime.errors import Problem
from formwright.testing.sampling.answer_values import sample_value
from formwright.testing.sampling.answers import sample_answers
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError, SeededChoiceSource
from formwright.testing.sampling.forms import is_valid_as_written
from formwright.testing.sampling.hints import RuleHints, collect_answer_hints
from formwright.testing.sampling.invalid_answers import AnswerEditor
from formwright.testing.sampling.schema_paths import ITEM_STEP, SchemaPath
from formwright.testing.sampling.shape_generator import Target
from formwright.testing.sampling.shrinker import shrink_counterexample
from formwright.testing.sampling.targeted_forms import generate_targeted_forms

_SAMPLE_COUNT = 12


def find_type_witness(
    old: Surface, new: Surface, type_name: str, hints: RuleHints, is_keyword_change: bool
) -> Witness | None:
    """Search for an answer to a field of `type_name`. `is_keyword_change` skips fields that resolve alike."""

    def generate_cases() -> Iterator[JsonObject]:
        for side in (old, new):
            for form, field in _generate_shared_forms(side, old, new, ("fields", ITEM_STEP, f"<{type_name}>"), hints):
                questionnaires = old.questionnaire(form), new.questionnaire(form)
                questions = [questionnaire.questions.get(field["id"]) for questionnaire in questionnaires]
                old_answer, new_answer = (question and question.answer for question in questions)
                if old_answer != new_answer or not is_keyword_change:
                    form_hints = hints | collect_answer_hints(side.spec, form)
                    candidates = generate_candidate_answers(questionnaires, field["id"], form_hints)
                    yield from ({"form": form, "answers": answers} for answers in candidates)

    def is_relevant(form: JsonObject, error: Problem) -> bool:
        return error.path.startswith(tuple(field["id"] for field in form["fields"] if field["type"] == type_name))

    return _find_witness(old, new, generate_cases(), is_relevant)


def find_operator_witness(old: Surface, new: Surface, schema_path: SchemaPath, hints: RuleHints) -> Witness | None:
    """Search for answers that show an unanswered required field on one side only."""

    def generate_cases() -> Iterator[JsonObject]:
        for form, field in _generate_shared_forms(old, old, new, schema_path, hints):
            index = form["fields"].index(field)
            required_form = copy_with_value(form, ("fields", index, "validation"), {"required": True})
            read_id = find_comparisons(field["showIf"])[0][1]["field"]
            for answers in generate_candidate_answers([old.questionnaire(form)], read_id, hints):
                yield {"form": required_form, "answers": copy_with_value(answers, (field["id"],), ABSENT)}

    return _find_witness(old, new, generate_cases(), lambda _, error: error.code == "required")


def generate_candidate_answers(
    questionnaires: Iterable[Questionnaire], field_id: str, hints: RuleHints
) -> Iterator[JsonObject]:
    """Yield answers that vary the top-level field `field_id`: valid ones, then those just outside its bounds."""
    for questionnaire in questionnaires:
        question = questionnaire.questions.get(field_id)
        for choices in (ChoiceSource(), *map(SeededChoiceSource, range(_SAMPLE_COUNT))) if question else ():
            with suppress(NoSampleError):
                assert question
                answers = sample_answers(questionnaire, choices, True, hints)
                values: list[Any] = []
                if question.children is None:
                    values += [sample_value(question.answer, choices), sample_value(question.answer, choices, hints)]
                yield from (answers | {field_id: value} for value in values)
                yield answers
                if type(choices) is ChoiceSource or question.children is not None:
                    yield from (
                        answers | {field_id: value} for value in (*hints.examples, *question.answer.get("enum", ()))
                    )
                    editor = AnswerEditor(questionnaire, answers)
                    edits = (*editor.generate_keyword_edits(), *editor.generate_hinted_edits(hints, 0))
                    yield from (editor.apply_edit(edit) for edit in edits if edit.path[0] == field_id)


def compare_results(
    forms: tuple[JsonObject, JsonObject], errors: tuple[list[Problem], list[Problem]], answers: JsonObject
) -> Witness | None:
    """Return a witness if exactly one of the old and the new `errors` is empty."""
    old_errors, new_errors = errors
    if old_errors and not new_errors:
        return Witness("validate_answers", forms[1], str(old_errors[0]), answers, "new")
    if new_errors and not old_errors:
        return Witness("validate_answers", forms[0], str(new_errors[0]), answers, "old")
    return None


def _generate_shared_forms(
    side: Surface, old: Surface, new: Surface, schema_path: SchemaPath, hints: RuleHints
) -> Iterator[tuple[JsonObject, JsonObject]]:
    """Yield forms of `side` that both surfaces accept, each with the top-level field that contains `schema_path`."""
    for form, location in generate_targeted_forms(side, Target(schema_path), hints):
        if is_valid_as_written(old, form) and is_valid_as_written(new, form):
            yield form, form["fields"][location.path[1]]


def _find_witness(
    old: Surface, new: Surface, cases: Iterator[JsonObject], is_relevant: Callable[[JsonObject, Problem], bool]
) -> Witness | None:
    def create_witness(case: JsonObject) -> Witness | None:
        form, answers = case.get("form", {}), case.get("answers")
        if answers is None or not (is_valid_as_written(old, form) and is_valid_as_written(new, form)):
            return None
        errors = old.validate_answers(form, answers).errors, new.validate_answers(form, answers).errors
        # Another change may affect the same answers.
        if not all(is_relevant(form, error) for error in errors[0] + errors[1]):
            return None
        return compare_results((form, form), errors, answers)

    case = next(filter(create_witness, islice(cases, MAX_CANDIDATES)), None)
    return create_witness(shrink_counterexample(case, create_witness)) if case else None
