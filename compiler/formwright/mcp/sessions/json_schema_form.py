"""List the questions of a JSON Schema, and validate a session's answers against it."""

from typing import Any

from formwright.converters.json_schema.outline import SchemaOutline
from formwright.json_values import ABSENT, JsonObject, get_value_at, set_value_at
from formwright.mcp.sessions.forms import DocumentValidation, SessionForm
from formwright.mcp.sessions.questions import SessionQuestion

_MAX_EXPANSION_DEPTH = 4


class JsonSchemaForm(SessionForm):
    def __init__(self, schema: JsonObject) -> None:
        self._outline = SchemaOutline(schema)
        self.source = schema
        self.questions = {}
        groups: dict[tuple[str, ...], JsonObject] = {}
        for slot in self._outline.slots.values():
            if slot.is_group:
                expanded_schema = groups[slot.path] = {"type": "object"} | slot.schema | {"properties": {}}
            else:
                expanded_schema = self._expand_schema(slot.schema, ())
            if len(slot.path) > 1:
                groups[slot.path[:-1]]["properties"][slot.path[-1]] = expanded_schema
            self.questions[slot.id] = SessionQuestion(slot.id, slot.path, expanded_schema, slot.is_group)

    def validate_answers(self, answers: JsonObject) -> DocumentValidation:
        document, dropped_paths = self._outline.add_required_objects(answers), set[str]()
        # Removing an inapplicable answer can make further questions inapplicable.
        while (
            stale_paths := self._find_stale_paths(document, required := self._outline.find_applicable_slots(document))
            - dropped_paths
        ):
            dropped_paths |= stale_paths
            for path in stale_paths:
                set_value_at(document, self.questions[path].steps, ABSENT)
            document = self._outline.add_required_objects(document)
        if not dropped_paths.isdisjoint(required):
            # Mutually exclusive answers are kept and reported, so that the agent chooses which to clear.
            document = self._outline.add_required_objects(answers)
        return DocumentValidation(document, required, self._outline.find_problems(document))

    def mask_secrets(self, document: JsonObject) -> JsonObject:
        return self._outline.mask_secrets(document)

    def get_prefill(self, answers: JsonObject) -> JsonObject:
        """Omit inapplicable answers, since the converter removes a condition that would hide a prefilled value."""
        return self.validate_answers(answers).document

    def _find_stale_paths(self, document: JsonObject, applicable: dict[str, bool]) -> set[str]:
        inapplicable_paths = self.questions.keys() - applicable.keys()
        return {path for path in inapplicable_paths if get_value_at(document, self.questions[path].steps) is not ABSENT}

    def _expand_schema(self, schema: JsonObject, references: tuple[str | None, ...]) -> JsonObject:
        """Inline the subschemas of `schema`, stopping at a recursive reference or at `_MAX_EXPANSION_DEPTH`."""

        def expand_child(part: Any) -> Any:
            reference = part.get("$ref") if isinstance(part, dict) else None
            if len(references) >= _MAX_EXPANSION_DEPTH or (reference and reference in references):
                return {}
            return self._expand_schema(self._outline.flatten_schema(part), (*references, reference))

        expanded_schema = {key: value for key, value in schema.items() if not key.startswith("$")}
        for keyword in schema.keys() & {"items", "prefixItems", "additionalProperties"}:
            if not isinstance(part := schema[keyword], bool):
                expanded_schema[keyword] = (
                    list(map(expand_child, part)) if isinstance(part, list) else expand_child(part)
                )
        for keyword in schema.keys() & {"properties", "patternProperties"}:
            expanded_schema[keyword] = {key: expand_child(part) for key, part in schema[keyword].items()}
        return expanded_schema
