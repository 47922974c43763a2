"""Serialize the part of a spec that a generated validator reads at run time."""

from formwright.ir.model import Shape, Spec
from formwright.ir.serialization import serialize_ir
from formwright.json_values import JsonObject

_RUNTIME_KEYS = (
    *("type", "ref", "name", "keywords", "required", "open", "strict", "shorthand", "forbidden", "disabled_keys"),
    *("limit", "advice", "message"),
)


def emit_shape_table(spec: Spec, omitted_keys: tuple[str, ...] = ()) -> JsonObject:
    """Return the JSON form of a `ShapeTable`, without `omitted_keys` in its shapes."""
    limits = {"max_fields": spec.capabilities.max_fields, "max_options": spec.capabilities.max_options}
    return {
        "form_version": spec.form_version,
        "fence": spec.fence,
        "tool_name": spec.tool_name,
        "features": dict.fromkeys(spec.features, ""),
        "capabilities": {key: limit for key, limit in limits.items() if limit is not None},
        "form": _emit_shape(spec.form, omitted_keys),
        "field_types": {
            name: {
                "shape": _emit_shape(field_type.shape, omitted_keys),
                **({"answer": {"type": field_type.answer["type"]}} if field_type.answer else {}),
            }
            for name, field_type in spec.field_types.items()
        },
        "shapes": {name: _emit_shape(shape, omitted_keys) for name, shape in spec.shapes.items()},
    }


def _emit_shape(shape: Shape, omitted_keys: tuple[str, ...]) -> JsonObject:
    members = {
        "items": shape.items and _emit_shape(shape.items, omitted_keys),
        "any_of": [_emit_shape(branch, omitted_keys) for branch in shape.any_of],
        "properties": {key: _emit_shape(child, omitted_keys) for key, child in shape.properties.items()},
        # The parser reads backslashes differently in a key that holds a pattern.
        "rules": [use for use in shape.rules if use.name == "regex"],
    }
    members = {key: getattr(shape, key) for key in _RUNTIME_KEYS} | members
    return {key: serialize_ir(value) for key, value in members.items() if value and key not in omitted_keys}
