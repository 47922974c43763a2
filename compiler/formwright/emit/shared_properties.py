"""Split field properties into those shared by all field types and those specific to each type."""

from collections.abc import Sequence
from dataclasses import replace

from formwright.ir.model import RuleUse, Shape, Spec


def split_shared_properties(spec: Spec) -> tuple[Shape, dict[str, Shape]]:
    shapes = {name: field_type.shape for name, field_type in spec.field_types.items()}
    # A group lacks properties such as `readOnly`, which every other type would then have to repeat.
    leaf_shapes = [shape for name, shape in shapes.items() if name not in spec.group_types]
    shared_shape = _remove_property(_intersect_shapes(leaf_shapes or list(shapes.values())), "type")
    shared_shape = replace(shared_shape, rules=_intersect_rules(list(shapes.values())))
    return shared_shape, {
        name: _remove_property(_subtract_shape(shape, shared_shape), "type") for name, shape in shapes.items()
    }


def _intersect_shapes(objects: Sequence[Shape]) -> Shape:
    properties = {}
    for key, first in objects[0].properties.items():
        children = [shape.properties[key] for shape in objects if key in shape.properties]
        if len(children) < len(objects) or len({key in shape.required for shape in objects}) > 1:
            continue
        if all(other == first for other in children):
            properties[key] = first
        elif all(other.type == "object" for other in children):
            properties[key] = _intersect_shapes(children)
    return replace(objects[0], properties=properties, rules=_intersect_rules(objects))


def _intersect_rules(shapes: Sequence[Shape]) -> tuple[RuleUse, ...]:
    return tuple(use for use in shapes[0].rules if all(use in shape.rules for shape in shapes))


def _subtract_shape(shape: Shape, shared: Shape) -> Shape:
    properties = {}
    for key, child in shape.properties.items():
        if key not in shared.properties:
            properties[key] = child
        elif (remainder := _subtract_shape(child, shared.properties[key])).properties or remainder.rules:
            properties[key] = remainder
    return replace(shape, properties=properties, rules=tuple(use for use in shape.rules if use not in shared.rules))


def _remove_property(shape: Shape, key: str) -> Shape:
    return replace(shape, properties={name: child for name, child in shape.properties.items() if name != key})
