"""Compare the fixed forms of two surfaces by the answers that they accept."""

from collections.abc import Iterator, Mapping

from formwright.api.questionnaire import Questionnaire
from formwright.api.surface import Surface
from formwright.contracts.diff.answer_witnesses import compare_results, generate_candidate_answers
from formwright.contracts.diff.answers import describe_changed_value, is_text_keyword, walk_answer_entries
from formwright.contracts.diff.changes import WORDING_MESSAGE, Change, Witness
from formwright.json_values import JsonObject, is_json_equal
from formwright.runtime.answers.question import Question
from formwright.testing.sampling.hints import RuleHints, collect_answer_hints, collect_hints, list_answer_rules
from formwright.testing.sampling.shrinker import shrink_counterexample

FixedForms = Mapping[str, JsonObject]


def find_fixed_form_changes(
    old: Surface, new: Surface, old_forms: FixedForms, new_forms: FixedForms
) -> Iterator[Change]:
    for name in {**old_forms, **new_forms}:
        location = f"forms.{name}"
        if name not in new_forms:
            yield Change("form-removed", location, "The form was removed.")
        elif name not in old_forms:
            yield Change("form-added", location, "The form was added.")
        elif not is_json_equal(old_forms[name], new_forms[name]):
            comparator = _FormComparator(old, new, old_forms[name], new_forms[name], location)
            yield from comparator.find_changes() or [Change("wording-changed", location, WORDING_MESSAGE)]


class _FormComparator:
    def __init__(self, old: Surface, new: Surface, old_form: JsonObject, new_form: JsonObject, location: str) -> None:
        self.surfaces, self.location = (old, new), location
        self.questionnaires: tuple[Questionnaire, Questionnaire] = (
            old.questionnaire(old_form),
            new.questionnaire(new_form),
        )
        self.hints: RuleHints = collect_answer_hints(old.spec, old_form) | collect_answer_hints(new.spec, new_form)

    def find_changes(self) -> list[Change]:
        return list(self._compare_questions(self.questionnaires[0].questions, self.questionnaires[1].questions, ()))

    def _compare_questions(
        self, old: Mapping[str, Question], new: Mapping[str, Question], parent_ids: tuple[str, ...]
    ) -> Iterator[Change]:
        for field_id in {**old, **new}:
            ids = (*parent_ids, field_id)
            location = ".".join((self.location, *ids))
            if field_id not in new:
                message = "The field was removed."
            elif field_id not in old:
                if not _needs_answer(new[field_id]):
                    yield Change("form-field-added", location, "An optional field was added.")
                    continue
                message = "A required field was added."
            else:
                old_values, new_values = map(_collect_constraints, self.surfaces, (old[field_id], new[field_id]))
                message = " ".join(
                    describe_changed_value(key, old_values.get(key), new_values.get(key))
                    for key in old_values | new_values
                    if not is_json_equal(old_values.get(key), new_values.get(key))
                )
                yield from self._compare_questions(old[field_id].children or {}, new[field_id].children or {}, ids)
            if message:
                yield Change("form-field-changed", location, message, self._find_witness(ids))

    def _find_witness(self, ids: tuple[str, ...]) -> Witness | None:
        old, new = self.questionnaires

        def create_witness(answers: JsonObject) -> Witness | None:
            errors = old.validate(answers).errors, new.validate(answers).errors
            relevant_errors = [
                error for error in errors[0] + errors[1] if error.path.startswith(ids[0]) and ids[-1] in error.path
            ]
            if not relevant_errors or not (witness := compare_results((old.form, new.form), errors, answers)):
                return None
            return witness._replace(error=str(relevant_errors[0]))

        answers = next(filter(create_witness, generate_candidate_answers((old, new), ids[0], self.hints)), None)
        return None if answers is None else create_witness(shrink_counterexample(answers, create_witness))


def _needs_answer(question: Question) -> bool:
    return question.required and not question.locked


def _collect_constraints(surface: Surface, question: Question) -> JsonObject:
    """Return everything about `question` that decides which answers it accepts, or how they are typed."""
    field = question.field
    constraints = {key: value for key, value in walk_answer_entries(question.answer) if not is_text_keyword(key)}
    # An answer rule may read keys of the field that the resolved answer does not have.
    rule_keys = collect_hints(surface.spec, list_answer_rules(surface.spec.field_types[field["type"]].answer)).keys
    for source in (field, field.get("validation", {})):
        constraints |= {key: source[key] for key in rule_keys if key in source and key not in ("validation", "fields")}
    locked_value = {"locked": [question.default]} if question.locked else {}
    return (
        constraints
        | locked_value
        | {"field type": field["type"], "validation.required": question.required, "showIf": field.get("showIf")}
    )
