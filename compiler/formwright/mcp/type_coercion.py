"""Decode JSON strings into the types that a schema requires.

Some clients send every untyped argument as a string. A string is decoded only where the schema disallows strings.
"""

from typing import Any

import orjson

from formwright.converters.json_schema.merging import get_declared_types
from formwright.json_values import JsonObject

_SCHEMA_TYPES = {
    str: {"string"},
    bool: {"boolean"},
    int: {"integer", "number"},
    float: {"number"},
    list: {"array"},
    dict: {"object"},
    type(None): {"null"},
}


def coerce_value(value: Any, schema: JsonObject) -> Any:
    """Return `value` coerced to `schema`, or unchanged if it does not decode to an allowed type."""
    if not schema:
        return value
    if isinstance(value, str) and "string" not in (allowed := get_allowed_types(schema)):
        try:
            decoded = orjson.loads(value)
        except orjson.JSONDecodeError:
            return value
        value = decoded if _SCHEMA_TYPES[type(decoded)] & allowed else value
    if isinstance(value, list):
        return [coerce_value(item, get_child_schema(schema, index)) for index, item in enumerate(value)]
    if isinstance(value, dict):
        return {key: coerce_value(child, get_child_schema(schema, key)) for key, child in value.items()}
    return value


def get_child_schema(schema: JsonObject, step: str | int) -> JsonObject:
    """Return the subschema for the key or index `step`, or `{}` if it is not statically known."""
    if isinstance(step, str):
        additional = None if "patternProperties" in schema else schema.get("additionalProperties")
        child = schema.get("properties", {}).get(step, additional)
    else:
        prefix_schemas = schema.get("prefixItems", schema.get("items"))
        child = (
            prefix_schemas[step]
            if isinstance(prefix_schemas, list) and step < len(prefix_schemas)
            else schema.get("items")
        )
    return child if isinstance(child, dict) else {}


def get_allowed_types(schema: JsonObject) -> set[str]:
    """Return the JSON types that `schema` allows, or an empty set if it is unconstrained."""
    types = set(get_declared_types(schema)) or {
        name for option in schema.get("enum", ()) for name in _SCHEMA_TYPES[type(option)]
    }
    return types | {"null"} if types and schema.get("nullable") else types
