"""Compile a JSON Schema, and resolve its local references. No reference is ever fetched."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import unquote, urldefrag, urljoin

import jsonschema_rs

from formwright.converters.errors import ConversionError, NestingDepthError
from formwright.converters.json_schema.error_messages import describe_schema_errors
from formwright.json_schema import map_subschemas
from formwright.json_values import JsonObject, format_path
from formwright.limits import exceeds_max_depth
from formwright.patterns import PatternError, compile_pattern

_BASE_URI = "https://formwright.invalid/schema"


class SchemaResolver:
    def __init__(self, schema: JsonObject) -> None:
        """Raise `ConversionError` if `schema` is invalid or refers to another document."""
        if exceeds_max_depth(schema):
            raise NestingDepthError
        with _translate_errors():
            self._draft = {"$schema": schema["$schema"] if "$schema" in schema else _detect_draft(schema)}
            schema = _translate_patterns(schema) | self._draft
            self._validator_class: Any = jsonschema_rs.validator_cls_for(schema)
            self.validator: jsonschema_rs.Validator = self._validator_class(
                schema, base_uri=_BASE_URI, validate_formats=True, offline=True
            )
            self._registry = jsonschema_rs.Registry([(_BASE_URI, schema)], retriever=_reject_remote_reference)
        recent_drafts = (jsonschema_rs.Draft201909Validator, jsonschema_rs.Draft202012Validator)
        self._supports_dependent_keywords = self._validator_class in recent_drafts
        self._checked_references: set[str] = set()
        # Keyed by identity, since schemas are unhashable; each entry keeps its schema alive.
        self._subschema_validators: dict[int, tuple[Any, jsonschema_rs.Validator]] = {}
        # The registry's own lookup sorts keys, which would lose the order of the questions.
        self._schemas_by_uri: dict[str, Any] = {}
        self.root: JsonObject = self._schemas_by_uri.setdefault(_BASE_URI, self._index_schema(schema, _BASE_URI))

    def resolve_reference(self, reference: str) -> Any:
        """Return the target of a `$ref` that was read from `root` or from another target."""
        resource, fragment = urldefrag(reference)
        try:
            if fragment and not fragment.startswith("/"):
                return self._schemas_by_uri[reference]
            target = self._schemas_by_uri[resource]
            for step in unquote(fragment).split("/")[1:]:
                target = target[int(step) if isinstance(target, list) else step.replace("~1", "/").replace("~0", "~")]
        except (LookupError, ValueError, TypeError) as error:
            raise ConversionError(
                [("", "invalid-schema", f"$ref {reference} does not resolve within this schema.")]
            ) from error
        # A target may lie under a key that its draft does not define, and so has not validated.
        if reference not in self._checked_references and not isinstance(target, bool):
            self._checked_references.add(reference)
            with _translate_errors(*fragment.split("/")[1:]):
                jsonschema_rs.meta.validate(target | self._draft if isinstance(target, dict) else target)
        return target

    def is_valid(self, subschema: Any, value: Any) -> bool:
        """Validate `value` against a subschema of `root`, which is compiled on first use."""
        if id(subschema) not in self._subschema_validators:
            with _translate_errors():
                validator = self._validator_class(
                    subschema, registry=self._registry, validate_formats=True, offline=True
                )
            self._subschema_validators[id(subschema)] = subschema, validator
        return self._subschema_validators[id(subschema)][1].is_valid(value)

    def _index_schema(self, schema: JsonObject, base_uri: str) -> JsonObject:
        """Return a copy whose references are absolute, and record each `$id` and anchor."""
        names = [f"#{schema[keyword]}" for keyword in ("$anchor", "$dynamicAnchor") if keyword in schema]
        if isinstance(schema.get("$id"), str):
            identifier = _resolve_uri(base_uri, schema["$id"])
            base_uri = urldefrag(identifier).url
            names.append(identifier.removesuffix("#"))
        copy = map_subschemas(schema, lambda subschema: self._index_schema(subschema, base_uri))
        copy.pop("$id", None)
        if not self._supports_dependent_keywords:
            copy.pop("dependentRequired", None)
            copy.pop("dependentSchemas", None)
        if isinstance(copy.get("$ref"), str):
            copy["$ref"] = _resolve_uri(base_uri, copy["$ref"])
        self._schemas_by_uri.update({_resolve_uri(base_uri, name): copy for name in names})
        return copy


def _detect_draft(schema: JsonObject) -> str:
    """Return 2020-12, unless `schema` has draft 7's list for `items` or fragment for `$id`."""
    try:
        jsonschema_rs.meta.validate(schema)
    except jsonschema_rs.ValidationError as error:
        if error.instance_path[-1:] in (["items"], ["$id"]):
            return "http://json-schema.org/draft-07/schema#"
    return "https://json-schema.org/draft/2020-12/schema"


@contextmanager
def _translate_errors(*path: str) -> Iterator[None]:
    try:
        yield
    except jsonschema_rs.ValidationError as error:
        raise ConversionError(
            (format_path((*path, *violation.path)), "invalid-schema", violation.message)
            for violation in describe_schema_errors([error])
        ) from error
    except (jsonschema_rs.ReferencingError, ValueError) as error:
        raise ConversionError([(format_path(path), "invalid-schema", str(error))]) from error


def _resolve_uri(base_uri: str, reference: str) -> str:
    return base_uri + reference if reference.startswith("#") else urljoin(base_uri, reference)


def _translate_patterns(schema: JsonObject) -> JsonObject:
    r"""Rewrite the patterns that JavaScript accepts and jsonschema-rs rejects, such as `[\w-.]`."""
    copy = map_subschemas(schema, _translate_patterns)
    if isinstance(pattern := schema.get("pattern"), str):
        try:
            jsonschema_rs.Draft202012Validator({"pattern": pattern})
        except jsonschema_rs.ValidationError:
            with suppress(PatternError):
                copy["pattern"] = compile_pattern(pattern).portable or pattern
    return copy


def _reject_remote_reference(uri: str, /) -> JsonObject:
    raise ValueError(f"{uri} is outside this schema, and remote references are never fetched")
