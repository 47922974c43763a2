"""Validate a form, or any value in it, against the JSON Schema of its shape."""

from collections.abc import Callable
from typing import Any

import jsonschema_rs

from formwright.runtime.schema import emit_shape_schema, emit_validation_schema
from formwright.runtime.shapes import Shape, ShapeTable


class ShapeValidator:
    def __init__(self, spec: ShapeTable) -> None:
        self.spec = spec
        self._schema = emit_validation_schema(spec)
        self._form_schema_validator = jsonschema_rs.Draft202012Validator(self._schema, offline=True)
        self.accepts: Callable[[Any], bool] = self._form_schema_validator.is_valid
        """Whether a form is structurally valid, whatever the rules say."""
        if spec.group_types and spec.max_field_count is not None:
            self.accepts = self._accepts_within_field_limit
        # Keyed by identity, since shapes contain dicts. Each entry keeps its shape alive.
        self._shape_validators: dict[int, tuple[Shape, jsonschema_rs.Validator]] = {
            id(spec.form): (spec.form, self._form_schema_validator)
        }

    def is_valid_value(self, shape: Shape, value: object) -> bool:
        return self._get_shape_validator(shape).is_valid(value)

    def find_violated_keywords(self, shape: Shape, value: object) -> set[str]:
        return {error.kind.name for error in self._get_shape_validator(shape).iter_errors(value)}

    def _accepts_within_field_limit(self, form: Any) -> bool:
        max_count = self.spec.max_field_count or 0
        return self._form_schema_validator.is_valid(form) and self.spec.count_fields(form["fields"]) <= max_count

    def _get_shape_validator(self, shape: Shape) -> jsonschema_rs.Validator:
        if id(shape) not in self._shape_validators:
            schema = emit_shape_schema(shape) | {"$defs": self._select_definitions(shape)}
            self._shape_validators[id(shape)] = shape, jsonschema_rs.Draft202012Validator(schema, offline=True)
        return self._shape_validators[id(shape)][1]

    def _select_definitions(self, root: Shape) -> dict[str, Any]:
        """Return only the definitions that `root` reaches, since compilation time grows with their number."""
        definitions, selected_definitions, pending_shapes = self._schema["$defs"], {}, [root]
        while pending_shapes:
            for shape in pending_shapes.pop().walk_shapes():
                if shape.ref and shape.ref not in selected_definitions:
                    selected_definitions[shape.ref] = definitions[shape.ref]
                    pending_shapes.append(self.spec.definitions[shape.ref])
                if shape.name in definitions:
                    selected_definitions[shape.name] = definitions[shape.name]
        return selected_definitions
