"""Load form definitions from a directory of JSON and YAML files, and report the invalid files."""

import sys
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import jsonschema_rs
import orjson

from formwright.converters.json_schema.error_messages import describe_schema_errors
from formwright.errors import CompileError, FormwrightError, find_closest_match, format_suggestion
from formwright.frontend.documents import read_document
from formwright.json_values import JsonObject, format_path, get_json_type
from formwright.mcp.sessions.formloom_form import FormloomForm
from formwright.mcp.sessions.forms import SessionForm
from formwright.mcp.sessions.json_schema_form import JsonSchemaForm
from formwright.mcp.tools import require_storable
from formwright.server.ids import derive_id

SAMPLES_DIRECTORY = Path(__file__).with_name("samples")

_SUFFIXES = (".json", ".yaml", ".yml")
_NON_EMPTY_STRING = {"type": "string", "minLength": 1}
_LLM_VALIDATOR_SCHEMA = {
    "type": "object",
    "properties": {
        "prompt": _NON_EMPTY_STRING,
        "model": _NON_EMPTY_STRING,
        "passThreshold": {"type": "number", "minimum": 0, "maximum": 1},
    },
    "required": ["prompt"],
    "additionalProperties": False,
}
_WRAPPER_PROPERTIES = {
    "id": _NON_EMPTY_STRING,
    "name": {"type": "string"},
    "schema": {"type": "object"},
    "llmValidators": {"type": "object", "additionalProperties": _LLM_VALIDATOR_SCHEMA},
}


@dataclass(frozen=True)
class FormDefinition:
    """The contents of a form file. It is stored, so editing the file does not affect existing sessions."""

    source: JsonObject
    is_schema: bool
    llm_validators: dict[str, JsonObject]

    @cached_property
    def form(self) -> SessionForm:
        return JsonSchemaForm(self.source) if self.is_schema else FormloomForm(self.source)

    @cached_property
    def record_data(self) -> JsonObject:
        return {"source": self.source, "is_schema": self.is_schema, "llm_validators": self.llm_validators}

    @cached_property
    def digest(self) -> str:
        return derive_id(orjson.dumps(self.record_data), 24)


class CatalogEntry(NamedTuple):
    id: str
    name: str | None
    definition: FormDefinition

    def describe_form(self) -> JsonObject:
        source = self.definition.source
        description = {
            "id": self.id,
            "name": self.name,
            "title": source.get("title"),
            "description": source.get("description"),
        }
        return {key: value for key, value in description.items() if value}


class CatalogContents(NamedTuple):
    forms: dict[str, CatalogEntry]
    errors: list[JsonObject]


class Catalog:
    def __init__(self, directory: Path, *, ignore_llm_validators: bool = False) -> None:
        self._directory, self._ignore_llm_validators = directory, ignore_llm_validators
        self._cache: dict[Path, tuple[object, CatalogEntry | str]] = {}
        self._reported_errors: set[str] = set()

    def read_forms(self) -> CatalogContents:
        """Return the directory's current forms. Reload only modified files, and print each error once."""
        try:
            paths = sorted(self._directory.iterdir())
        except OSError as error:
            raise FormwrightError(f"Cannot read the forms directory {self._directory}: {error.strerror}.") from error
        forms, files, errors = dict[str, CatalogEntry](), dict[str, Path](), []
        for path in paths:
            if path.suffix.lower() not in _SUFFIXES or path.name.startswith("."):
                continue
            if isinstance(entry := self._get_entry(path), str):
                errors.append({"file": path.name, "error": entry})
                continue
            if shadowed_path := files.get(entry.id):
                errors.append(
                    {"file": shadowed_path.name, "error": f'{path.name} has the id "{entry.id}" too, and is used.'}
                )
            forms[entry.id], files[entry.id] = entry, path
        for line in (f"{self._directory / error['file']} was not loaded: {error['error']}" for error in errors):
            if line not in self._reported_errors:
                self._reported_errors.add(line)
                print(line, file=sys.stderr)
        return CatalogContents(forms, errors)

    def _get_entry(self, path: Path) -> CatalogEntry | str:
        """Return the entry for `path`, or an error message if the file is invalid."""
        try:
            status = path.stat()
            file_version = (status.st_mtime_ns, status.st_size)
            if path not in self._cache or self._cache[path][0] != file_version:
                self._cache[path] = file_version, _load_entry(path, self._ignore_llm_validators)
        except OSError as error:
            return f"{error.strerror}."
        return self._cache[path][1]


def _load_entry(path: Path, ignore_llm_validators: bool) -> CatalogEntry | str:
    try:
        entry = _parse_entry(read_document(path).data, path.stem)
    except CompileError as error:
        return "\n".join(
            f"line {location.line}, column {location.column}: {text}" for location, _, text in error.diagnostics
        )
    except FormwrightError as error:
        return str(error)
    return entry._replace(definition=replace(entry.definition, llm_validators={})) if ignore_llm_validators else entry


def _parse_entry(content: Any, stem: str) -> CatalogEntry:
    if not isinstance(content, dict):
        raise FormwrightError(
            f"Invalid root type {get_json_type(content)}: expected an object that is {{id, name, schema}}, "
            "a JSON Schema or a Formloom form."
        )
    require_storable(content, "The form")
    errors = [
        f"{format_path(location)}: {message}"
        for location, _, message, _ in describe_schema_errors(
            jsonschema_rs.iter_errors({"properties": _WRAPPER_PROPERTIES}, content)
        )
    ]
    # Unknown keys are ignored, as in form-mcp, except near matches, which would silently disable validation.
    for key in content.keys() - _WRAPPER_PROPERTIES.keys() - {"$schema"}:
        if suggestion := find_closest_match(key, {"schema", "llmValidators"} - content.keys()):
            errors.append(f'{key}: Did you mean "{suggestion}"?')
    if errors:
        raise FormwrightError("\n".join(errors))

    source = content.get("schema", {key: value for key, value in content.items() if key not in _WRAPPER_PROPERTIES})
    is_schema = "fields" not in source or "properties" in source
    definition = FormDefinition(source, is_schema, content.get("llmValidators", {}))
    paths = definition.form.questions
    for path in definition.llm_validators:
        if path not in paths:
            raise FormwrightError(
                f'llmValidators: The form has no path "{path}". {format_suggestion(path, list(paths))}'
            )
    return CatalogEntry(content.get("id", stem), content.get("name"), definition)
