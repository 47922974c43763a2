"""Emit the schema that dialect lowering starts from.

Unlike the exact schema, every node has a type, every object is closed, advisory constraints are enforced, the version
is fixed, and there are no descriptions.
"""

from collections import Counter

from formwright.emit.shape_constraints import get_provider_constraints
from formwright.ir.model import FIELD, Shape, Spec
from formwright.json_schema import attach_definitions, make_reference
from formwright.json_values import JsonObject


def emit_base_schema(spec: Spec) -> JsonObject:
    named_shapes = {shape.name: shape for shape in spec.walk_shapes() if shape.name} | dict(spec.definitions)
    use_counts = Counter(shape.ref or shape.name for shape in spec.walk_shapes() if shape.name not in spec.definitions)
    shared_names = [name for name in named_shapes if name == FIELD or use_counts[name] > 1]

    def emit_use(shape: Shape) -> JsonObject:
        name = shape.ref or shape.name
        return (
            make_reference(name)
            if name in shared_names
            else emit_definition(named_shapes[name] if shape.ref else shape)
        )

    def emit_definition(shape: Shape) -> JsonObject:
        if shape.ref:
            return emit_use(shape)
        if shape.any_of:
            branches = [emit_use(branch) for branch in shape.any_of]
            return {"anyOf": branches} if len(branches) > 1 else branches[0]
        node: JsonObject = {"type": shape.type, **_get_constraints(shape, spec)}
        if shape.items:
            node["items"] = emit_use(shape.items)
        if shape.type == "object":
            node["properties"] = {key: emit_use(child) for key, child in shape.properties.items()}
            node["required"] = list(shape.required)
            node["additionalProperties"] = False
        return node

    definitions = {name: emit_definition(named_shapes[name]) for name in shared_names}
    form = emit_definition(spec.form)
    form["properties"]["version"] = {"type": "string", "enum": [spec.form_version]}
    return attach_definitions(form, definitions)


def _get_constraints(shape: Shape, spec: Spec) -> JsonObject:
    constraints = get_provider_constraints(shape, spec.capabilities)
    if constraints.pop("nonBlank", False):
        constraints.setdefault("minLength", 1)
    return constraints
