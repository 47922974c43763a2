"""Report the changes in which answers two surfaces accept: answer keywords, answer rules and operators."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

from formwright.api.surface import Surface
from formwright.contracts.diff.answer_witnesses import find_operator_witness, find_type_witness
from formwright.contracts.diff.changes import WORDING_MESSAGE, Change
from formwright.contracts.diff.rule_diff import RuleComparator
from formwright.ir.bindings import get_bound_shape, is_binding
from formwright.ir.implication import normalize_expression
from formwright.ir.model import RuleUse, Spec
from formwright.ir.rules import Rule
from formwright.json_values import JsonObject
from formwright.runtime.formatting import quote_value
from formwright.testing.sampling.hints import NO_HINTS, extract_hints
from formwright.testing.sampling.schema_paths import walk_schema_paths

_MAX_SEARCHED_TYPES = 20


def find_answer_changes(old: Surface, new: Surface) -> Iterator[Change]:
    type_names = [name for name in old.spec.field_types if name in new.spec.field_types]
    comparators = RuleComparator(old, new, is_for_answers=True), RuleComparator(new, old, is_for_answers=True)
    for name in type_names:
        yield from _compare_answer_keywords(old, new, name)
        yield from _compare_answer_rules(old, new, name, comparators)
    yield from _compare_answer_checks(old, new, type_names, comparators[0])
    yield from _compare_operators(old, new)


def _compare_answer_keywords(old: Surface, new: Surface, type_name: str) -> Iterator[Change]:
    old_values = _flatten_answer(old.spec, new.spec, type_name)
    new_values = _flatten_answer(new.spec, old.spec, type_name)
    changed_keys = [key for key in old_values | new_values if old_values.get(key) != new_values.get(key)]
    location = f"fieldTypes.{type_name}.answer"
    if sentences := [
        describe_changed_value(key, old_values.get(key), new_values.get(key))
        for key in changed_keys
        if not is_text_keyword(key)
    ]:
        witness = find_type_witness(old, new, type_name, NO_HINTS, is_keyword_change=True)
        yield Change("answer-changed", location, " ".join(sentences), witness)
    elif changed_keys:
        yield Change("wording-changed", location, WORDING_MESSAGE)


def _compare_answer_rules(
    old: Surface, new: Surface, type_name: str, comparators: tuple[RuleComparator, RuleComparator]
) -> Iterator[Change]:
    old_rules, new_rules = (
        dict(_walk_answer_rules(side.spec.field_types[type_name].answer, "")) for side in (old, new)
    )
    for path in old_rules | new_rules:
        old_uses, new_uses = old_rules.get(path, []), new_rules.get(path, [])
        differences = list(comparators[0].compare_rules(old_uses, new_uses))
        subjects = {entry.difference.subject for entry in differences}
        differences += [
            entry._replace(difference=entry.difference.swap_sides())
            for entry in comparators[1].compare_rules(new_uses, old_uses)
            if entry.difference.subject not in subjects
        ]
        for difference, hints, _, requires_witness, _ in differences:
            witness = find_type_witness(old, new, type_name, hints, is_keyword_change=False)
            if witness or not requires_witness:
                location = f"fieldTypes.{type_name}.answer{path}"
                yield Change("answer-changed", location, difference.format_message(), witness)


def _walk_answer_rules(answer: Mapping[str, Any] | None, path: str) -> Iterator[tuple[str, list[RuleUse]]]:
    if answer:
        yield path, [RuleUse(name) for name in answer.get("rules", ())]
        yield from _walk_answer_rules(answer.get("items"), f"{path}.items")
        for key, part in answer.get("properties", {}).items():
            yield from _walk_answer_rules(part, f"{path}.properties.{key}")


def _compare_answer_checks(
    old: Surface, new: Surface, type_names: list[str], comparator: RuleComparator
) -> Iterator[Change]:
    """Compare the checks that apply to every field type."""
    old_checks, new_checks = _collect_answer_checks(old.spec), _collect_answer_checks(new.spec)
    for location, old_check in old_checks.items():
        if not comparator.is_equivalent(old_check, new_check := new_checks[location]):
            hints = extract_hints([*old_check.walk_rules(), *new_check.walk_rules()])
            witnesses = (find_type_witness(old, new, name, hints, is_keyword_change=False) for name in type_names)
            witness = next(filter(None, islice(witnesses, _MAX_SEARCHED_TYPES)), None)
            yield Change("answer-changed", location, "The definition changed.", witness)


def _collect_answer_checks(spec: Spec) -> dict[str, Rule]:
    flags = {f"question.{name}": Rule(expression=spec.question[name]) for name in ("required", "locked")}
    return flags | {f"answerChecks.{name}": block for name, block in spec.answer_checks.items()}


def _compare_operators(old: Surface, new: Surface) -> Iterator[Change]:
    for name in (name for name in old.spec.operators if name in new.spec.operators):
        expressions = [side.spec.operators[name].expression for side in (old, new)]
        if normalize_expression(expressions[0]) != normalize_expression(expressions[1]):
            schema_path = next(path for path, shape in walk_schema_paths(old.spec) if shape.required == ("field", name))
            hints = extract_hints(Rule(expression=expression) for expression in expressions)
            message = f"The expression was `{expressions[0].source}`, and is now `{expressions[1].source}`."
            witness = find_operator_witness(old, new, schema_path, hints)
            yield Change("operator-changed", f"operators.{name}", message, witness)


def _flatten_answer(spec: Spec, other_spec: Spec, type_name: str) -> JsonObject:
    """Return the type's `answer` by dotted key, as it applies to the fields that both specs allow."""

    def resolve_binding(binding: Mapping[str, Any]) -> Any:
        return binding if _allows_path(other_spec, type_name, binding["from"]) else binding.get("default")

    return dict(walk_answer_entries(spec.field_types[type_name].answer or {}, resolve_binding))


def walk_answer_entries(
    answer: Mapping[str, Any], resolve_binding: Callable[[Mapping[str, Any]], Any] = dict, prefix: str = ""
) -> Iterator[tuple[str, Any]]:
    """Yield the keywords of `answer` and its parts by dotted key, with lists sorted and unset values omitted."""
    for key, value in answer.items():
        if key == "rules" and isinstance(value, list | tuple):
            continue
        if key == "properties":
            for name, part in value.items():
                yield from walk_answer_entries(part, resolve_binding, f"{prefix}{key}.{name}.")
            continue
        if is_binding(value):
            value = resolve_binding(value)
        if isinstance(value, Mapping) and not is_binding(value):
            yield from walk_answer_entries(value, resolve_binding, f"{prefix}{key}.")
        elif isinstance(value, list | tuple):
            yield from [(prefix + key, sorted(set(value), key=repr))] if value or key == "enum" else []
        elif value is not None and value is not False:
            yield prefix + key, value


def is_text_keyword(dotted_key: str) -> bool:
    return dotted_key.rpartition(".")[2] in ("patternMessage", "label")


def _allows_path(spec: Spec, type_name: str, path: str) -> bool:
    field_shape = spec.field_types[type_name].shape
    if get_bound_shape(field_shape, path, spec.shapes):
        return True
    # An open object allows undeclared keys.
    parent_path, _, key = path.rpartition(".")
    parent = get_bound_shape(field_shape, parent_path, spec.shapes) if parent_path else field_shape
    return parent is not None and parent.open and key not in parent.disabled_keys


def describe_changed_value(key: str, old_value: object, new_value: object) -> str:
    old_text, new_text = ("not set" if value is None else quote_value(value, 200) for value in (old_value, new_value))
    return f"{key} was {old_text}, and is now {new_text}."
