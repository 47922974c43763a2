"""Emit the compact tool schema of a narrowed spec.

The schema costs tokens on every request, so all field types share one object and no guidance from the prompt is
repeated. It accepts a superset of the forms that the prompt describes; the exact schema validates afterwards.
"""

from collections.abc import Sequence

from formwright.emit.shape_constraints import get_provider_constraints
from formwright.ir.model import Shape, Spec
from formwright.ir.narrowing import find_reachable_shapes
from formwright.json_values import JsonObject

_VALIDATOR_ONLY_KEYWORDS = ("nonBlank", "pattern", "minItems", "const")


def emit_tool_parameters(spec: Spec) -> JsonObject:
    recursive_names = [
        name for name, shape in spec.definitions.items() if name in find_reachable_shapes([shape], spec.definitions)
    ]
    merger = _ShapeMerger(spec, recursive_names)
    parameters = merger.merge_shapes([spec.form])
    parameters["properties"]["version"] = {"type": "string", "enum": [spec.form_version]}
    if recursive_names:
        parameters["$defs"] = {name: merger.merge_shapes([spec.definitions[name]]) for name in recursive_names}
    return parameters


class _ShapeMerger:
    def __init__(self, spec: Spec, recursive_names: Sequence[str]) -> None:
        self.spec = spec
        self.recursive_names = recursive_names

    def merge_shapes(self, shapes: Sequence[Shape]) -> JsonObject:
        """Return one schema that accepts every value that any of `shapes` accepts."""
        by_type: dict[str, list[Shape]] = {}
        for shape in self._expand_unions(shapes):
            by_type.setdefault(shape.type or f"#/$defs/{shape.ref}", []).append(shape)
        if "number" in by_type:
            by_type["number"] += by_type.pop("integer", [])
        schemas = [
            self._merge_same_type(json_type, same_type_shapes) if same_type_shapes[0].type else {"$ref": json_type}
            for json_type, same_type_shapes in by_type.items()
        ]
        if len(schemas) == 1:
            return schemas[0]
        if all(schema.keys() == {"type"} for schema in schemas):
            return {"type": [schema["type"] for schema in schemas]}
        return {"anyOf": schemas}

    def _expand_unions(self, shapes: Sequence[Shape]) -> list[Shape]:
        branches = []
        for shape in shapes:
            if shape.any_of:
                branches += self._expand_unions(shape.any_of)
            elif shape.ref and shape.ref not in self.recursive_names:
                branches += self._expand_unions([self.spec.definitions[shape.ref]])
            else:
                branches.append(shape)
        return branches

    def _merge_same_type(self, json_type: str, shapes: Sequence[Shape]) -> JsonObject:
        constraints = [self._get_constraints(shape) for shape in shapes]
        schema: JsonObject = {"type": json_type}
        for key, value in constraints[0].items():
            if key == "enum" and all("enum" in other for other in constraints):
                schema[key] = list(dict.fromkeys(member for other in constraints for member in other[key]))
            elif all(other.get(key) == value for other in constraints):
                schema[key] = value
        if json_type == "array":
            schema["items"] = self.merge_shapes([shape.items for shape in shapes if shape.items])
        if json_type == "object":
            keys = dict.fromkeys(key for shape in shapes for key in shape.properties)
            schema["properties"] = {
                key: self.merge_shapes([shape.properties[key] for shape in shapes if key in shape.properties])
                for key in keys
            }
            if required := [key for key in keys if all(key in shape.required for shape in shapes)]:
                schema["required"] = required
        return schema

    def _get_constraints(self, shape: Shape) -> JsonObject:
        constraints = get_provider_constraints(shape, self.spec.capabilities)
        return {key: value for key, value in constraints.items() if key not in _VALIDATOR_ONLY_KEYWORDS}
