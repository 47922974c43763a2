"""Detect the format of a form's source, and convert it to a definition."""

from formwright.converters.definition import Definition, get_validator
from formwright.converters.errors import ConversionError, NestingDepthError
from formwright.converters.formloop import convert_formloop_spec
from formwright.converters.json_schema.converter import convert_json_schema
from formwright.converters.prefill import prefill_definition
from formwright.ir.model import Spec
from formwright.ir.serialization import serialize_ir
from formwright.json_values import JsonObject, get_json_type
from formwright.limits import exceeds_max_depth

_SCHEMA_KEYWORDS = frozenset(
    (
        *("$schema", "$ref", "type", "enum", "allOf", "anyOf", "oneOf"),
        *("properties", "patternProperties", "additionalProperties", "items", "prefixItems"),
    )
)


def convert_to_definition(
    source: object, values: object = None, spec: Spec | None = None, allow_invalid_values: bool = False
) -> Definition:
    """Raise `ConversionError` for an invalid `source` or `values`. A host's `spec` applies only to a Formloom form."""
    if exceeds_max_depth(source) or exceeds_max_depth(values):
        raise NestingDepthError
    # A schema of annotations alone is also a form whose author forgot its fields, so only `values` can tell.
    is_bare_schema = isinstance(source, dict) and values is not None and source.keys() <= {"title", "description"}
    if not isinstance(source, dict) or not (is_bare_schema or source.keys() & {"blocks", "fields", *_SCHEMA_KEYWORDS}):
        message = 'Write an object with "blocks" (formloop), "fields" (Formloom) or "properties" (JSON Schema).'
        raise ConversionError([("", "unknown-format", message)])
    if "blocks" in source:
        definition = convert_formloop_spec(source)
    elif "fields" in source:
        definition = _convert_formloom_form(source, serialize_ir(spec) if spec else None)
    else:
        return convert_json_schema(source, values, allow_invalid_values)
    if not isinstance(values, dict | None):
        message = f"Invalid values of type {get_json_type(values)}: expected an object keyed by field id."
        raise ConversionError([("values", "wrong-type", message)])
    return prefill_definition(definition, values, allow_invalid_values) if values else definition


def _convert_formloom_form(form: JsonObject, spec: JsonObject | None) -> Definition:
    result = get_validator(spec).validate(form)
    if result.form is None:
        raise ConversionError(result.errors)
    return Definition(result.form, list(map(str, result.warnings)), spec)
