"""Generate forms that have one known error."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple

from formwright.api.surface import Surface
from formwright.ir.model import FIELD, Shape
from formwright.json_values import ABSENT, JsonObject, Path, copy_with_value, format_path
from formwright.testing.sampling.choice_source import ChoiceSource
from formwright.testing.sampling.forms import sample_form
from formwright.testing.sampling.hints import collect_hints, get_shape_rules
from formwright.testing.sampling.invalid_values import MAX_EXCEEDED_ITEM_LIMIT
from formwright.testing.sampling.mutations import generate_mutations
from formwright.testing.sampling.scalars import MAX_LENGTH, UNKNOWN_NAME
from formwright.testing.sampling.schema_paths import (
    ValueLocation,
    find_locations,
    find_locations_at,
    get_branches,
    get_shape_json_type,
    is_branch_step,
)
from formwright.testing.sampling.shape_generator import Target
from formwright.testing.sampling.targeted_forms import generate_targeted_forms

_VALUES_BY_JSON_TYPE = {"number": 7, "string": "seven", "boolean": True, "array": [7], "object": {"seven": 7}}


class BrokenForm(NamedTuple):
    form: JsonObject
    path: str
    """The path of an error that `validate` reports."""
    code: str
    level: Literal["schema", "rule"]
    """At "schema", the JSON Schema rejects the form. At "rule", it accepts the form and only `validate` rejects it."""


class _Edit(NamedTuple):
    code: str
    value: Any
    relative_path: Path = ()


def sample_broken_form(surface: Surface, choices: ChoiceSource) -> BrokenForm:
    form = sample_form(surface, choices)
    locations = find_locations(surface.spec, form)
    rule_locations = [location for location in locations if get_shape_rules(surface.spec, location.shape)]
    broken_forms: list[BrokenForm] = []
    if choices.draw_boolean(1, 2):
        violations = (
            generate_rule_violations(surface, form, item) for item in choices.draw_permutation(rule_locations)
        )
        broken_forms = next(filter(None, map(list, violations)), [])
    forms_by_code: dict[str, list[BrokenForm]] = {}
    for invalid_case in broken_forms or (
        invalid_case for location in locations for invalid_case in generate_shape_violations(surface, form, location)
    ):
        forms_by_code.setdefault(invalid_case.code, []).append(invalid_case)
    # The code is drawn first, because `wrong-type` would otherwise dominate.
    return choices.draw_item(choices.draw_item(list(forms_by_code.values())))


def generate_rule_violations(surface: Surface, form: JsonObject, location: ValueLocation) -> Iterator[BrokenForm]:
    """Yield edits of the valid `form` at `location` that satisfy the JSON Schema and violate a rule."""
    if rules := get_shape_rules(surface.spec, location.shape):
        for mutation in generate_mutations(surface, form, location, collect_hints(surface.spec, rules)):
            if len(errors := surface.validator.check_rules(mutation).errors) == 1:
                yield BrokenForm(mutation, errors[0].path, errors[0].code, "rule")


def generate_shape_violations(surface: Surface, form: JsonObject, location: ValueLocation) -> Iterator[BrokenForm]:
    """Yield edits of the valid `form` that violate the shape at `location`."""
    if location.shape.advice:
        return

    def apply_edit(edit: _Edit, level: Literal["schema", "rule"] = "schema") -> BrokenForm:
        path = (*location.path, *edit.relative_path)
        return BrokenForm(copy_with_value(form, path, edit.value), format_path(path), edit.code, level)

    shape = surface.spec.resolve_shape(location.shape)
    union_depths = [depth for depth, step in enumerate(location.schema_path) if is_branch_step(step)]
    for invalid_case in map(apply_edit, _generate_schema_edits(surface, location, shape)):
        if all(_is_invalid_in_same_branch(surface, invalid_case.form, location, depth) for depth in union_depths):
            yield invalid_case
    for key in shape.disabled_keys:
        yield apply_edit(_Edit("feature-off", True, (key,)), "rule" if shape.open else "schema")
    if (max_length := shape.keywords.get("maxItems", math.inf)) <= MAX_EXCEEDED_ITEM_LIMIT and not union_depths:
        target = Target(location.schema_path, max_length + 1)
        for long_form, list_location in islice(generate_targeted_forms(surface, target), 1):
            yield BrokenForm(long_form, format_path(list_location.path), "too-many", "schema")


def _is_invalid_in_same_branch(surface: Surface, form: JsonObject, location: ValueLocation, depth: int) -> bool:
    """Return False if the edited value matches another branch of the union at `depth`, or its branch is ambiguous."""
    spec = surface.spec
    [union_location] = (
        candidate
        for candidate in find_locations_at(spec, form, location.schema_path[:depth])
        if candidate.path == location.path[: len(candidate.path)]
    )
    union, value = spec.resolve_shape(union_location.shape), union_location.value
    branch = spec.resolve_shape(get_branches(spec, union)[location.schema_path[depth]])
    return spec.select_branch(union, value) is branch and not surface.validator.is_valid_value(union, value)


def _generate_schema_edits(surface: Surface, location: ValueLocation, shape: Shape) -> Iterator[_Edit]:
    steps = location.schema_path
    # A branch is edited at its union, and a field's `type` at the field.
    is_edited_at_parent = not steps or steps[-1].startswith("<") or location.path[-3::2] == ("fields", "type")
    if location.shape.ref == FIELD:
        yield _Edit("unknown-type", UNKNOWN_NAME, ("type",))
    elif not is_edited_at_parent:
        json_types = {get_shape_json_type(surface.spec.resolve_shape(branch)) for branch in shape.any_of or [shape]}
        type_edits = [
            _Edit("wrong-type", value) for key, value in _VALUES_BY_JSON_TYPE.items() if key not in json_types
        ]
        edits = (*type_edits[:1], *_generate_keyword_edits(shape, location.value))
        yield from (edit for edit in edits if not surface.validator.is_valid_value(shape, edit.value))
    yield from (_Edit("missing-key", ABSENT, (key,)) for key in shape.required)
    yield from (_Edit("forbidden-key", "a", (key,)) for key in shape.forbidden)


def _generate_keyword_edits(shape: Shape, value: Any) -> Iterator[_Edit]:
    for keyword, bound in shape.keywords.items():
        if keyword in ("enum", "const"):
            yield _Edit("unknown-value", {"string": UNKNOWN_NAME, "boolean": not value}.get(shape.type, 987_654))
        elif keyword in ("minimum", "exclusiveMinimum"):
            yield _Edit("out-of-range", math.ceil(bound) - 1)
        elif keyword in ("maximum", "exclusiveMaximum"):
            yield _Edit("out-of-range", math.floor(bound) + 1)
        elif keyword == "minItems" and bound:
            yield _Edit("too-few", value[: bound - 1])
        elif keyword == "nonBlank" and len(shape.keywords) == 1:
            yield _Edit("blank", " \u00a0")
        elif keyword == "pattern" and len(shape.keywords) == 1:
            yield _Edit("wrong-format", "? ?")
        elif keyword == "minLength" and bound > 1 and shape.keywords.keys().isdisjoint(("pattern", "nonBlank")):
            yield _Edit("wrong-length", value[: bound - 1])
        elif keyword == "maxLength" and bound < MAX_LENGTH and "pattern" not in shape.keywords:
            yield _Edit("wrong-length", value.ljust(bound + 1, "x"))
