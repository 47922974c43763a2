"""Convert a Pydantic class to a JSON Schema for a form, and that form's document to an instance."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import orjson
from pydantic import BaseModel, PydanticUserError, ValidationError
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from formwright.converters.json_schema.keywords import (
    DECIMAL_BOUNDS,
    DECIMAL_FORMAT,
    EXPLICIT_DEFAULTS,
    GENERATED_DEFAULT,
    OPTIONAL_OFFSET_FORMAT,
)
from formwright.converters.pydantic_values import serialize_value
from formwright.errors import FormwrightError
from formwright.json_values import ABSENT, JsonObject, Path, format_path, get_value_at

_SECRET_MARKER = "formwright-secret-marker"
_DECIMAL_KEYWORDS = {
    "ge": "minimum",
    "le": "maximum",
    "gt": "exclusiveMinimum",
    "lt": "exclusiveMaximum",
    "multiple_of": "multipleOf",
}


class _FormSchemaGenerator(GenerateJsonSchema):
    """Overrides keep the names that Pydantic gives them."""

    def field_title_should_be_set(self, schema: object) -> bool:
        """Pydantic would title `zipCode` "Zipcode" and `deliver_at` "Deliver At"."""
        return False

    def datetime_schema(self, schema: core_schema.DatetimeSchema) -> JsonObject:
        formats: dict[object, str] = {"naive": "date-time-local", None: OPTIONAL_OFFSET_FORMAT}
        return super().datetime_schema(schema) | {"format": formats.get(schema.get("tz_constraint"), "date-time")}

    def time_schema(self, schema: core_schema.TimeSchema) -> JsonObject:
        """A respondent gives a time of day without an offset."""
        is_local = schema.get("tz_constraint") in (None, "naive")
        return super().time_schema(schema) | ({"format": "time-local"} if is_local else {})

    def decimal_schema(self, schema: core_schema.DecimalSchema) -> JsonObject:
        """A string keeps the digits that a JSON number would lose."""
        constraints: Mapping[str, Any] = schema
        bounds = {
            keyword: _serialize_bound(constraints[name])
            for name, keyword in _DECIMAL_KEYWORDS.items()
            if name in schema
        }
        return {"type": "string", "format": DECIMAL_FORMAT, DECIMAL_BOUNDS: bounds}

    def url_schema(self, schema: core_schema.UrlSchema) -> JsonObject:
        """Only Pydantic validates a URL: `uri` and the page's `url` reject characters that it encodes."""
        is_web_address = set(schema.get("allowed_schemes") or ["any"]) <= {"http", "https"}
        return (
            super().url_schema(schema)
            | {"format": "any-url"}
            | ({"examples": ["https://example.com"]} if is_web_address else {})
        )

    def enum_schema(self, schema: core_schema.EnumSchema) -> JsonObject:
        """A member whose value is not a string is shown by its name."""
        labels = [
            None if isinstance(member.value, str) else member.name.replace("_", " ").capitalize()
            for member in schema["members"]
        ]
        return super().enum_schema(schema) | {"enumNames": labels}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonObject:
        """A class without fields has one value, whereas an object without properties would get a JSON box."""
        json_schema = super().model_schema(schema)
        return ({"additionalProperties": False} if json_schema.get("properties") == {} else {}) | json_schema

    def json_or_python_schema(self, schema: core_schema.JsonOrPythonSchema) -> JsonObject:
        """Pydantic marks `SecretStr` as a password, but not `Secret[str]`, which only its validator identifies."""
        validator = get_value_at(schema, ("json_schema", "function", "function"))
        is_secret = getattr(validator, "__qualname__", "").startswith("Secret.")
        return super().json_or_python_schema(schema) | ({"writeOnly": True} if is_secret else {})

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonObject:
        """Include what a `default_factory` gives, and the real value of a secret."""
        json_schema = self.generate_inner(schema["schema"])
        factory: Any = None if schema.get("default_factory_takes_data") else schema.get("default_factory")
        if factory is None and "default" not in schema:
            return json_schema
        try:
            default = serialize_value(factory() if factory else schema["default"])
            is_stable = factory is None or default == serialize_value(factory())
        except FormwrightError:
            return json_schema
        # Even a factory that repeats its value, such as `date.today`, may give another when a `key` is resumed.
        return (
            json_schema
            | ({"default": default} if is_stable else {})
            | ({GENERATED_DEFAULT: default} if factory else {})
        )


def convert_model(model: object, values: Any = None) -> tuple[JsonObject, Any]:
    """Return the JSON Schema of the Pydantic class `model`, and `values` as a document of that schema."""
    if not (isinstance(model, type) and issubclass(model, BaseModel)):
        raise FormwrightError(f"form must be a dict or a Pydantic class, not {type(model).__name__}.")
    try:
        schema = model.model_json_schema(schema_generator=_FormSchemaGenerator) | {EXPLICIT_DEFAULTS: True}
    except PydanticUserError as error:
        raise FormwrightError(f"{model.__name__} cannot be converted to a form: {error.message}") from error
    document = serialize_value(values, model)
    if _exposes_secret(schema, document):
        raise FormwrightError(
            f"A default or a value of {model.__name__} is a secret in a field that is not declared as one, so the page "
            "would show it. Declare the field as SecretStr, or remove the secret."
        )
    # The validator rejects the subclass of `str` that marks a secret.
    schema, document = orjson.loads(orjson.dumps([schema, document]))
    return schema, document


def _exposes_secret(schema: JsonObject, document: Any) -> bool:
    """Convert with a marker in place of each secret, and search for the marker in what the page would receive."""
    marked_json = orjson.dumps(
        [schema, document], default=lambda _: _SECRET_MARKER, option=orjson.OPT_PASSTHROUGH_SUBCLASS
    )
    if _SECRET_MARKER.encode() not in marked_json:
        return False
    # A client otherwise leaves the conversion to the server, and need not import the compiler.
    from formwright.converters.json_schema.converter import convert_json_schema

    marked_schema, marked_document = orjson.loads(marked_json)
    definition = convert_json_schema(marked_schema, marked_document, allow_invalid_values=True)
    return _SECRET_MARKER.encode() in orjson.dumps([definition.form, definition.initial_answers])


def validate_document(model: type[BaseModel], document: Any) -> tuple[BaseModel | None, list[JsonObject]]:
    """Return the instance, or else the class's errors as `{path, message}`."""
    try:
        # The schema lists a field by its name if it has only an `AliasPath`.
        return model.model_validate_json(orjson.dumps(document), by_name=True), []
    except ValidationError as error:
        return None, [
            {
                "path": format_path(_get_document_path(document, detail["loc"])),
                "message": detail["msg"].removeprefix("Value error, ").removeprefix("Assertion failed, "),
            }
            for detail in error.errors()
        ]


def _get_document_path(document: Any, location: Path) -> Path:
    """Drop the steps by which Pydantic names the branch of a union."""
    path: Path = ()
    for index, step in enumerate(location):
        is_missing_key = index == len(location) - 1 and isinstance(get_value_at(document, path), dict)
        if is_missing_key or get_value_at(document, (*path, step)) is not ABSENT:
            path = (*path, step)
    return path


def _serialize_bound(bound: Decimal | float) -> int | float | str:
    """Return a number, which the page can put into a translated message, unless that would change `bound`."""
    exact_bound = Decimal(str(bound))
    if exact_bound == exact_bound.to_integral_value() and abs(exact_bound) < 2**53:
        return int(exact_bound)
    return float(exact_bound) if Decimal(repr(float(exact_bound))) == exact_bound else str(exact_bound)
