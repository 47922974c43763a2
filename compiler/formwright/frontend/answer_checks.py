"""Check a field type's `answer` and the bindings through which it reads its field."""

from collections.abc import Iterator
from typing import Any

from formwright.errors import Diagnostic, format_suggestion
from formwright.frontend.located_mapping import TYPE_NAMES, LocatedMapping
from formwright.frontend.shapes import check_ranges
from formwright.ir.bindings import get_bound_shape, is_binding
from formwright.ir.model import NUMBER_TYPES, RuleUse, Shape, Spec
from formwright.json_values import is_of_type
from formwright.patterns import PatternError, compile_pattern
from formwright.runtime.dates import DATE_PATTERNS, has_format

_ARRAY_KEYS = ("minItems", "maxItems")
_ANSWER_KEYS = {
    "string": ("enum", "custom", "complete", "minLength", "maxLength", "pattern", "patternMessage", "format"),
    **dict.fromkeys(NUMBER_TYPES, ("enum", "custom", "complete", "minimum", "maximum", "step", "integer")),
    "boolean": ("mustBeTrue",),
    "group": (),
    "file": ("accept", "maxBytes"),
    "array": ("items",),
    "object": ("properties", "required"),
}
_CONSTRAINT_TYPES = {
    **dict.fromkeys(("multiple", "custom", "complete", "integer", "mustBeTrue"), ("boolean",)),
    **dict.fromkeys((*_ARRAY_KEYS, "minLength", "maxLength", "maxBytes"), ("integer",)),
    **dict.fromkeys(("minimum", "maximum", "step"), NUMBER_TYPES),
    **dict.fromkeys(("pattern", "patternMessage", "accept"), ("string",)),
    "enum": ("array",),
}


def check_answer(spec: Spec, field: Shape, answer: LocatedMapping, field_has_errors: bool) -> Iterator[Diagnostic]:
    answer_type = answer.get("type")
    required_key = {None: "type", "array": "items", "object": "properties"}.get(answer_type)
    if required_key and required_key not in answer:
        if not answer.has_errors:
            yield Diagnostic(answer.get_location(), "missing-key", f'This answer requires "{required_key}".')
        return
    yield from check_ranges(answer)
    allowed_keys = ("type", "label", "rules", "multiple", *_ARRAY_KEYS, *_ANSWER_KEYS[answer["type"]])
    if answer_type == "string" and answer.get("format") in DATE_PATTERNS:
        allowed_keys += ("minimum", "maximum")
    for key, value in answer.items():
        if key not in allowed_keys:
            yield Diagnostic(
                answer.get_location(key), "conflict", f'"{key}" does not apply to an answer of type {answer_type}.'
            )
        elif (
            key in (*_ARRAY_KEYS, "complete")
            and answer_type != "array"
            and "multiple" not in answer
            and not answer.has_errors
        ):
            yield Diagnostic(answer.get_location(key), "conflict", f'"{key}" applies to a list. Add "multiple: true".')
        elif is_binding(value):
            yield from () if field_has_errors else _check_binding(spec, field, answer, key)
            if "default" in value and (constraint_error := _get_constraint_error(answer, key, value["default"])):
                yield Diagnostic(answer[key].get_location("default"), *constraint_error)
        elif (
            key in ("pattern", "enum", "minimum", "maximum")
            and not isinstance(value, LocatedMapping)
            and (constraint_error := _get_constraint_error(answer, key, value))
        ):
            yield Diagnostic(answer.get_location(key), *constraint_error)
    properties = answer.get_mapping("properties")
    for key in answer.get("required", ()):
        if key not in properties and not properties.has_errors:
            message = f'Unknown property "{key}". {format_suggestion(key, list(properties))}'
            yield Diagnostic(answer.get_location("required"), "unknown-property", message)
    if answer_type == "object" and not properties.has_errors:
        yield from _check_rule_paths(answer)
    for child_answer in (*properties.values(), *([answer["items"]] if "items" in answer else [])):
        if child_answer.get("type") == "group":
            yield Diagnostic(
                child_answer.get_location("type"), "conflict", 'Only a whole answer can have type "group".'
            )
        yield from check_answer(spec, field, child_answer, field_has_errors)


def _check_rule_paths(answer: LocatedMapping) -> Iterator[Diagnostic]:
    """Report an inline rule whose `path` starts with no part of `answer`, since no control would show its error."""
    part_names = list(answer["properties"])
    for rule in answer.get("rules", ()):
        match rule:
            case {"path": [str(key), *_]} if key not in part_names:
                message = f'Unknown property "{key}". {format_suggestion(key, part_names)}'
                yield Diagnostic(rule.get_location("path", 0), "unknown-property", message)


def _get_constraint_error(answer: LocatedMapping, key: str, value: Any) -> tuple[str, str] | None:
    """Return the diagnostic rule and message if `value` is invalid for the constraint `key`."""
    expected_types = _get_constraint_types(answer, key)
    if not is_of_type(value, *expected_types):
        return "wrong-type", f'"{key}" must be {TYPE_NAMES[expected_types[-1]]}, got {value!r}.'
    if key in ("minimum", "maximum") and isinstance(value, str) and not has_format(value, answer["format"]):
        return "bad-value", f'"{key}" must be a valid {answer["format"]}, got {value!r}.'
    if key == "enum" and not all(is_of_type(member, *_get_option_types(answer)) for member in value):
        return "wrong-type", f'Each "enum" value must be of type {answer["type"]}, got {value!r}.'
    if key == "step" and value <= 0:
        return "bad-value", f'"step" must be greater than 0, got {value}.'
    if key == "pattern":
        try:
            compile_pattern(value)
        except PatternError as error:
            return "bad-value", str(error)
    return None


def _get_constraint_types(answer: LocatedMapping, key: str) -> tuple[str, ...]:
    return _get_option_types(answer) if key in ("minimum", "maximum") else _CONSTRAINT_TYPES[key]


def _get_option_types(answer: LocatedMapping) -> tuple[str, ...]:
    return ("string",) if answer["type"] == "string" else NUMBER_TYPES


def _check_binding(spec: Spec, field: Shape, answer: LocatedMapping, key: str) -> Iterator[Diagnostic]:
    path, expected = answer[key]["from"], _get_constraint_types(answer, key)
    source = get_bound_shape(field, path, spec.shapes)
    if source is None:
        yield Diagnostic(
            answer[key].get_location("from"),
            "unknown-property",
            f'The field has no "{path}". {format_suggestion(path, list(_iter_binding_paths(spec, field)))}',
        )
    elif _reads_advice(spec, field, path):
        yield Diagnostic(
            answer[key].get_location("from"),
            "conflict",
            f'"{path}" is advice, so its value is not validated. Bind a validated property.',
        )
    elif source.type not in expected or (
        source.items and spec.resolve_shape(source.items).type not in _get_option_types(answer)
    ):
        expected_description = (
            f"a list of {_get_option_types(answer)[-1]}s" if key == "enum" else TYPE_NAMES[expected[-1]]
        )
        yield Diagnostic(
            answer[key].get_location("from"),
            "wrong-type",
            f'"{key}" must read {expected_description}, but "{path}" has another type.',
        )
    elif key == "pattern" and RuleUse("regex") not in source.rules:
        yield Diagnostic(answer[key].get_location("from"), "missing-rule", f'Give "{path}" the rule "regex".')
    elif key == "step" and source.keywords.get("minimum", 0) <= 0 > source.keywords.get("exclusiveMinimum", -1):
        yield Diagnostic(answer[key].get_location("from"), "missing-key", f'Give "{path}" an "exclusiveMinimum" of 0.')


def _reads_advice(spec: Spec, shape: Shape, path: str) -> bool:
    for key in path.split("."):
        shape = spec.resolve_shape(shape.items or shape).properties[key]
        if shape.advice or (shape := spec.resolve_shape(shape)).advice or (shape.items and shape.items.advice):
            return True
    return False


def _iter_binding_paths(spec: Spec, field: Shape) -> Iterator[str]:
    for key, child in field.properties.items():
        yield key
        child_shape = spec.resolve_shape(spec.resolve_shape(child).items or child)
        yield from (f"{key}.{child_key}" for child_key in child_shape.properties)
