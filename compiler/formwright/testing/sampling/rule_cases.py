"""Search for inputs that satisfy and violate each of a host's rules, and report the rules for which none is found."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from formwright.api.surface import Surface
from formwright.ir.implication import derive_form_facts, extract_logic, is_vacuous
from formwright.ir.model import RuleUse
from formwright.ir.serialization import load_built_in_spec
from formwright.json_values import JsonObject
from formwright.testing.sampling.answers import sample_answers
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError, SeededChoiceSource
from formwright.testing.sampling.forms import is_valid_as_written, sample_form
from formwright.testing.sampling.hints import (
    RuleHints,
    collect_answer_hints,
    collect_hints,
    get_error_code,
    get_shape_rules,
    list_answer_rules,
    walk_used_rules,
)
from formwright.testing.sampling.invalid_answers import AnswerEditor, BrokenAnswers
from formwright.testing.sampling.invalid_forms import BrokenForm
from formwright.testing.sampling.mutations import generate_mutations
from formwright.testing.sampling.schema_paths import ITEM_STEP, SchemaPath, find_locations_at, walk_schema_paths
from formwright.testing.sampling.shape_generator import Target
from formwright.testing.sampling.shrinker import shrink_counterexample

_MAX_FORMS_PER_RULE = 200


class RuleCase(NamedTuple):
    form: JsonObject
    """A valid form to which the rule applies."""
    violation: BrokenForm | BrokenAnswers
    """An edit of `form`, or answers to it."""


class RuleCases(NamedTuple):
    cases: list[RuleCase]
    warnings: list[str]


def find_form_rule_cases(surface: Surface) -> RuleCases:
    """Search for the host's form, field and operator rules. `generate_rule_violations` covers the built-in ones."""
    spec = surface.spec
    paths_by_rule: dict[RuleUse, list[SchemaPath]] = {}
    for schema_path, shape in walk_schema_paths(spec):
        uses = [*get_shape_rules(spec, shape), *(spec.field_list_rules if schema_path == ("fields",) else ())]
        if "field" in shape.required and (operator := spec.operators.get(shape.required[-1])):
            uses += operator.rules
        for use in uses:
            paths_by_rule.setdefault(use, []).append(schema_path)
    host_rules = {use: paths for use, paths in paths_by_rule.items() if not _is_built_in(surface, use)}
    return _find_cases(surface, host_rules, is_answer_rule=False)


def find_answer_rule_cases(surface: Surface) -> RuleCases:
    paths_by_rule: dict[RuleUse, list[SchemaPath]] = {}
    for name, field_type in surface.spec.field_types.items():
        for use in list_answer_rules(field_type.answer):
            paths_by_rule.setdefault(use, []).append(("fields", ITEM_STEP, f"<{name}>"))
    return _find_cases(surface, paths_by_rule, is_answer_rule=True)


def _is_built_in(surface: Surface, use: RuleUse) -> bool:
    return load_built_in_spec("rich").rules.get(use.name) == surface.source.rules[use.name]


def _find_cases(surface: Surface, paths_by_rule: dict[RuleUse, list[SchemaPath]], is_answer_rule: bool) -> RuleCases:
    spec, result = surface.spec, RuleCases([], [])
    if not paths_by_rule:
        return result
    facts = derive_form_facts([spec], [surface.source])._replace(is_answer_rule=is_answer_rule)
    for use, schema_paths in paths_by_rule.items():
        # Narrowing may have removed what the rule is about.
        if is_vacuous(extract_logic(spec, use, facts)):
            continue
        missing_codes = {
            get_error_code(spec, nested_use, rule): rule
            for nested_use, rule in walk_used_rules(spec, [use])
            if rule.code and (nested_use == use or not _is_built_in(surface, nested_use))
        }
        hints = collect_hints(spec, [use])
        is_satisfied = False
        for seed, form, schema_path in _generate_forms(surface, schema_paths, hints):
            with suppress(NoSampleError):
                if is_answer_rule:
                    cases = _generate_answer_cases(surface, form, seed)
                else:
                    cases = _generate_form_cases(surface, form, hints, schema_path)
                is_satisfied = True
                for case in cases:
                    if missing_codes.pop(case.violation.code, None):
                        result.cases.append(_shrink_case(surface, case))
            if not missing_codes:
                break
        if not _is_built_in(surface, use):
            verb, key = ("violates", "invalid") if is_satisfied else ("satisfies", "valid")
            result.warnings.extend(
                f'No generated value {verb} the rule "{code}". Add one to the rule\'s examples.{key}.'
                for code in missing_codes
            )
    return result


def _generate_forms(
    surface: Surface, schema_paths: list[SchemaPath], hints: RuleHints
) -> Iterator[tuple[int, JsonObject, SchemaPath]]:
    # A rule on every field type usually applies only to the types that it names.
    hinted_paths = [path for path in schema_paths if path[2:] and path[2][1:-1] in hints.literals]
    with suppress(NoSampleError):
        for seed, schema_path in zip(range(_MAX_FORMS_PER_RULE), cycle([*hinted_paths * 20, *schema_paths])):
            form = sample_form(
                surface, SeededChoiceSource(seed) if seed else ChoiceSource(), Target(schema_path), hints
            )
            if find_locations_at(surface.spec, form, schema_path):
                yield seed, form, schema_path


def _generate_form_cases(
    surface: Surface, form: JsonObject, hints: RuleHints, schema_path: SchemaPath
) -> Iterator[RuleCase]:
    location = find_locations_at(surface.spec, form, schema_path)[-1]
    for mutation in generate_mutations(surface, form, location, hints):
        for path, code, _ in surface.validator.check_rules(mutation).errors:
            yield RuleCase(form, BrokenForm(mutation, path, code, "rule"))


def _generate_answer_cases(surface: Surface, form: JsonObject, seed: int) -> Iterator[RuleCase]:
    questionnaire, hints = surface.questionnaire(form), collect_answer_hints(surface.spec, form)
    answers = sample_answers(questionnaire, SeededChoiceSource(seed), True, hints)
    editor = AnswerEditor(questionnaire, answers)
    violations = map(editor.break_answers, editor.generate_hinted_edits(hints, seed))
    return (RuleCase(form, violation) for violation in violations if violation)


def _shrink_case(surface: Surface, case: RuleCase) -> RuleCase:
    violation = case.violation

    def find_error_path(inputs: JsonObject) -> list[str]:
        form = inputs.get("form", {})
        if isinstance(violation, BrokenForm):
            errors = surface.validator.check_rules(form).errors if surface.validator.accepts(form) else []
        elif "answers" in inputs and is_valid_as_written(surface, form):
            errors = surface.validate_answers(form, inputs["answers"]).errors
        else:
            return []
        return [error.path for error in errors if error.code == violation.code and len(errors) == 1]

    if isinstance(violation, BrokenForm):
        inputs = shrink_counterexample({"form": violation.form}, find_error_path)
        [path] = find_error_path(inputs) or [violation.path]
        return RuleCase(case.form, BrokenForm(inputs["form"], path, violation.code, "rule"))
    inputs = shrink_counterexample({"form": case.form, "answers": violation.answers}, find_error_path)
    return RuleCase(
        inputs["form"], BrokenAnswers(inputs["answers"], find_error_path(inputs)[0], violation.code, "rule")
    )
