"""Describe a form's questions to an agent."""

from typing import NamedTuple

from formwright.converters.json_schema.merging import get_choice_labels
from formwright.json_values import JsonObject
from formwright.mcp.type_coercion import get_allowed_types

_ANNOTATION_KEYWORDS = ("title", "description", "default", "examples")
_NON_CONSTRAINT_KEYWORDS = {*_ANNOTATION_KEYWORDS, "type", "nullable", "enum", "enumNames", "definitions"}


class SessionQuestion(NamedTuple):
    path: str
    steps: tuple[str, ...]
    schema: JsonObject
    """The schema with references inlined. A group's `properties` are its children's schemas."""
    is_group: bool = False

    def describe_question(self, required: bool) -> JsonObject:
        schema, types = self.schema, sorted(get_allowed_types(self.schema))
        type_name = types[0] if len(types) == 1 else types or "any"
        description: JsonObject = {"path": self.path, "type": type_name, "required": required}
        description |= {key: schema[key] for key in _ANNOTATION_KEYWORDS if schema.get(key) is not None}
        if self.is_group:
            return description | {"keys": list(schema["properties"])}
        constraints = _get_constraints(schema)
        items = schema.get("items")
        if "enum" in schema:
            description["options"] = _build_options(schema)
        elif isinstance(items, dict) and "enum" in items:
            description["options"] = _build_options(items)
            constraints |= _get_constraints(constraints.pop("items"))
        return description | ({"constraints": constraints} if constraints else {})


def _get_constraints(schema: JsonObject) -> JsonObject:
    return {
        key: value for key, value in schema.items() if key not in _NON_CONSTRAINT_KEYWORDS and not key.startswith("$")
    }


def _build_options(schema: JsonObject) -> list[JsonObject]:
    pairs = zip(schema["enum"], get_choice_labels(schema), strict=True)
    return [{"value": value} | ({"label": label} if label and label != value else {}) for value, label in pairs]
