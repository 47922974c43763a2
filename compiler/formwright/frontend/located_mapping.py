"""Validate a document against its JSON Schema, and convert it to mappings that record each key's location.

Invalid values are reported and removed, so that later passes can report further errors.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

import jsonschema_rs
import orjson

from formwright.errors import (
    CompileError,
    Diagnostic,
    Location,
    UnlocatedDiagnostic,
    find_closest_match,
    format_suggestion,
)
from formwright.frontend.documents import Document, PathSegment
from formwright.json_values import JsonObject, get_json_type

TYPE_NAMES = {
    "string": "a string",
    "integer": "an integer",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping",
    "null": "null",
}
_COMMA_HINT = "Inside {...}, a comma ends a value; quote text that contains one."


class LocatedMapping(dict[str, Any]):
    def __init__(self, document: Document, path: tuple[PathSegment, ...] = (), has_errors: bool = False) -> None:
        self.document = document
        self.path = path
        self.has_errors = has_errors
        """Whether an invalid key was removed, in which case a missing key may be a misspelt one."""
        self.origins: dict[str, LocatedMapping] = {}
        """For a merged mapping, the source mapping of each key."""

    def get_location(self, *path: PathSegment) -> Location:
        """Return the location of `path`. Call this only to report an error, since it parses the document again."""
        source = self.origins.get(str(path[0]), self) if path else self
        return source.document.get_location((*source.path, *path))

    def get_mapping(self, key: str) -> LocatedMapping:
        """Return the mapping under `key`, or an empty mapping with that location."""
        child: LocatedMapping | None = self.get(key)
        return LocatedMapping(self.document, (*self.path, key), self.has_errors) if child is None else child

    def set_from(self, key: str, source: LocatedMapping, value: Any) -> None:
        self[key] = value
        self.origins[key] = source.origins.get(key, source)


def load_checked_mapping(document: Document, schema_name: str, diagnostics: list[Diagnostic]) -> LocatedMapping:
    data = document.data
    if not isinstance(data, dict):
        message = f"The file must be a mapping of keys, not {TYPE_NAMES[get_json_type(data)]}."
        raise CompileError([*diagnostics, Diagnostic(document.get_location(()), "wrong-type", message)])
    schema, validator = _load_meta_schema(schema_name)
    errors = [
        schema_error for error in validator.iter_errors(data) for schema_error in _convert_schema_error(error, schema)
    ]
    diagnostics += [Diagnostic(document.get_location(path), rule, message) for path, rule, message in errors]
    invalid_paths = {schema_error.path for schema_error in errors}
    parent_paths = {path[:-1] for path in invalid_paths}

    def convert_value(value: Any, path: tuple[PathSegment, ...]) -> Any:
        if isinstance(value, list):
            return [
                convert_value(item, (*path, index))
                for index, item in enumerate(value)
                if (*path, index) not in invalid_paths
            ]
        if not isinstance(value, dict):
            return value
        mapping = LocatedMapping(document, path, has_errors=path in parent_paths)
        mapping.update(
            (key, convert_value(item, (*path, key))) for key, item in value.items() if (*path, key) not in invalid_paths
        )
        return mapping

    root: LocatedMapping = convert_value(data, ())
    return root


@cache
def _load_meta_schema(name: str) -> tuple[JsonObject, jsonschema_rs.Validator]:
    schema = orjson.loads((files("formwright") / "spec" / name).read_bytes())
    return schema, jsonschema_rs.validator_for(schema, offline=True)


def _convert_schema_error(error: jsonschema_rs.ValidationError, schema: JsonObject) -> Iterator[UnlocatedDiagnostic]:
    path = tuple(error.instance_path)
    keyword = error.kind.name
    value: Any = error.instance
    node: Any = schema
    for segment in error.schema_path[:-1]:
        node = node[segment]
    subject = f'"{path[-1]}"' if path and isinstance(path[-1], str) else "This"
    if keyword == "additionalProperties":
        for key in error.kind.value:
            known_keys = list(node["properties"])
            is_text_fragment = value[key] is None and not find_closest_match(key, known_keys)
            hint = _COMMA_HINT if is_text_fragment else format_suggestion(key, known_keys)
            yield UnlocatedDiagnostic((*path, key), "unknown-key", f'Unknown key "{key}". {hint}')
    elif keyword == "required":
        yield UnlocatedDiagnostic(path, "missing-key", f'"{error.kind.value}" is required here.')
    elif keyword == "propertyNames":
        cause = error.kind.value
        rule = schema["$defs"][cause.schema_path[1]]["patternErrorMessage"]
        yield UnlocatedDiagnostic(
            (*path, cause.instance), "bad-name", f'"{cause.instance}" is not a valid name. {rule}'
        )
    elif keyword == "type":
        allowed_types = [node["type"]] if isinstance(node["type"], str) else node["type"]
        expected = " or ".join(TYPE_NAMES[name] for name in allowed_types)
        hint = " Put it in quotes." if "string" in allowed_types and isinstance(value, int | float) else ""
        if "patternErrorMessage" in node:
            hint = f" {node['patternErrorMessage']}"
        yield UnlocatedDiagnostic(
            path, "wrong-type", f"{subject} must be {expected}, not {TYPE_NAMES[get_json_type(value)]}.{hint}"
        )
    elif keyword == "enum":
        suggestion = format_suggestion(str(value), [str(member) for member in node["enum"]])
        if isinstance(value, str) and value in map(str, node["enum"]):
            suggestion = "Remove the quotes."
        suggestion = node.get("errorMessage", suggestion)
        yield UnlocatedDiagnostic(path, "unknown-value", f"Unknown value {orjson.dumps(value).decode()}. {suggestion}")
    elif keyword == "pattern":
        yield UnlocatedDiagnostic(path, "bad-value", f'Invalid value "{value}". {node["patternErrorMessage"]}')
    else:
        yield UnlocatedDiagnostic(path, "bad-value", f"{error.message}.")
