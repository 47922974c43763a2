"""Enumerate the schema paths of a spec, and locate their values in a form."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from formwright.ir.model import FIELD, Shape, Spec
from formwright.json_values import JsonObject, Path, get_json_type

SchemaPath = tuple[str, ...]
"""A path that is independent of any form: `("fields", "[]", "<text>", "label")` is the label of a text field."""

ITEM_STEP = "[]"


class ValueLocation(NamedTuple):
    """One value in a form."""

    schema_path: SchemaPath
    path: Path
    shape: Shape
    """The declared shape, with its rules and an unresolved `ref`."""
    value: Any
    parent: Any
    """The object or list that contains `value`."""


def get_branches(spec: Spec, union: Shape) -> dict[str, Shape]:
    """Return the branches of the resolved shape `union`, by schema path step."""
    if union is spec.definitions[FIELD]:
        return {f"<{name}>": field_type.shape for name, field_type in spec.field_types.items()}
    return {f"<{number}>": branch for number, branch in enumerate(union.any_of, 1)}


def is_branch_step(step: str) -> bool:
    """Return whether `step` selects a branch of `anyOf`, rather than a field type, a key or an item."""
    return step.startswith("<") and step[1].isdigit()


def get_shape_json_type(shape: Shape) -> str:
    return "number" if shape.type == "integer" else shape.type


def walk_schema_paths(spec: Spec) -> Iterator[tuple[SchemaPath, Shape]]:
    """Yield every schema path of `spec`. A named shape is expanded only at its first reference."""
    visited_refs: set[str] = set()

    def walk_shape(schema_path: SchemaPath, shape: Shape) -> Iterator[tuple[SchemaPath, Shape]]:
        yield schema_path, shape
        if shape.ref in visited_refs or shape.advice:
            return
        visited_refs.update([shape.ref] if shape.ref else [])
        shape = spec.resolve_shape(shape)
        children = {**get_branches(spec, shape), **shape.properties}
        for step, child in (children | ({ITEM_STEP: shape.items} if shape.items else {})).items():
            yield from walk_shape((*schema_path, step), child)

    return walk_shape((), spec.form)


def find_locations(spec: Spec, form: JsonObject) -> list[ValueLocation]:
    """Return every value that `spec` describes, parents first. A union's value appears again for its branch."""
    locations = [ValueLocation((), (), spec.form, form, None)]
    for location in locations:
        locations += _get_child_locations(spec, location)
    return locations


def find_locations_at(spec: Spec, form: JsonObject, schema_path: SchemaPath) -> list[ValueLocation]:
    locations = [ValueLocation((), (), spec.form, form, None)]
    for step in schema_path:
        children = (child for location in locations for child in _get_child_locations(spec, location))
        locations = [child for child in children if child.schema_path[-1] == step]
    return locations


def _get_child_locations(spec: Spec, location: ValueLocation) -> list[ValueLocation]:
    schema_path, path, declared_shape, value, parent = location
    if declared_shape.advice:
        return []
    shape = spec.resolve_shape(declared_shape)
    if declared_shape.ref == FIELD:
        selected_branch = spec.select_branch(shape, value)
        return (
            [ValueLocation((*schema_path, f"<{value['type']}>"), path, selected_branch, value, parent)]
            if selected_branch
            else []
        )
    if shape.any_of:
        selected_branch = spec.select_branch(shape, value)
        return [
            ValueLocation((*schema_path, step), path, branch, value, parent)
            for step, branch in get_branches(spec, shape).items()
            if _may_match_branch(spec.resolve_shape(branch), selected_branch, value)
        ]
    if shape.items and isinstance(value, list):
        item_path = (*schema_path, ITEM_STEP)
        return [ValueLocation(item_path, (*path, index), shape.items, item, value) for index, item in enumerate(value)]
    if isinstance(value, dict):
        return [
            ValueLocation((*schema_path, key), (*path, key), shape.properties[key], member, value)
            for key, member in value.items()
            if key in shape.properties
        ]
    return []


def _may_match_branch(branch: Shape, selected: Shape | None, value: object) -> bool:
    """Return whether `value` may belong to `branch`. A scalar may match several, such as two string branches."""
    if branch is selected or branch.any_of:
        return True
    return not isinstance(value, dict | list) and get_shape_json_type(branch) == get_json_type(value)


def walk_fields(container: JsonObject) -> Iterator[JsonObject]:
    """Yield the fields of a form or a group at every depth, each group before its fields."""
    for field in container["fields"]:
        yield field
        children = field.get("fields")
        # A host's type that is not a group may also have a key named "fields".
        if isinstance(children, list) and all(
            isinstance(child, dict) and child.keys() >= {"id", "type", "label"} for child in children
        ):
            yield from walk_fields(field)
