"""Resolve the `{from: path}` bindings through which a field type's `answer` reads its field."""

from collections.abc import Mapping
from typing import Any, TypeGuard

from formwright.ir.model import Shape


def is_binding(value: object) -> TypeGuard[Mapping[str, Any]]:
    # An object answer may have a property called "from", whose value is then an answer and not a path.
    return isinstance(value, Mapping) and isinstance(value.get("from"), str)


def get_bound_shape(field: Shape, path: str, shapes: Mapping[str, Shape]) -> Shape | None:
    """Return the shape at `path` in `field`, or None if it does not exist. A segment after an array maps its items."""
    key, _, remaining_path = path.partition(".")
    shape = field.properties.get(key)
    while shape and shape.ref:
        shape = shapes.get(shape.ref)
    if shape is None or not remaining_path:
        return shape
    if shape.items is None:
        return get_bound_shape(shape, remaining_path, shapes)
    item_shape = shapes.get(shape.items.ref, shape.items)
    bound_shape = get_bound_shape(item_shape, remaining_path, shapes)
    return Shape(type="array", items=bound_shape) if bound_shape else None
