"""Combine the keywords of several schemas into one schema that describes a field."""

from collections.abc import Sequence
from typing import Any

import orjson

from formwright.json_values import JsonObject

_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_TYPE_BY_KEYWORD = {
    **dict.fromkeys(("properties", "patternProperties", "additionalProperties"), "object"),
    **dict.fromkeys(("items", "prefixItems"), "array"),
    **dict.fromkeys(("minLength", "maxLength", "pattern", "format"), "string"),
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"), "number"),
}


def intersect_schemas(schemas: Sequence[JsonObject]) -> JsonObject:
    """Describe a value that satisfies all `schemas`. For an annotation, the first schema takes precedence."""
    result: JsonObject = {}
    for schema in schemas:
        for keyword, value in schema.items():
            if keyword == "const":
                keyword, value = "enum", [value]
            if keyword not in result:
                result[keyword] = value
            elif keyword == "enum":
                allowed = set(map(format_canonical_json, value))
                pairs = zip(result["enum"], get_choice_labels(result), strict=True)
                _set_choices(result, [pair for pair in pairs if format_canonical_json(pair[0]) in allowed])
            elif keyword == "type":
                result[keyword] = _intersect_types(get_declared_types(result), get_declared_types(schema))
            elif keyword == "properties":
                result[keyword] = value | result[keyword]
            elif keyword in _LOWER_BOUNDS:
                result[keyword] = max(result[keyword], value)
            elif keyword in _UPPER_BOUNDS:
                result[keyword] = min(result[keyword], value)
    return result


def widen_schemas(schemas: Sequence[JsonObject]) -> JsonObject:
    """Describe a value that satisfies any of `schemas`: the keywords that they share, and all of their choices."""
    result = {key: value for key, value in schemas[0].items() if all(other.get(key) == value for other in schemas)}
    if len(schemas) == 1:
        return result
    if all("enum" in schema for schema in schemas):
        pairs: dict[str, tuple[Any, Any]] = {}
        for schema in schemas:
            titles_choice = len(schema["enum"]) == 1 and "title" in schema and "title" not in result
            labels = [schema["title"]] if titles_choice else get_choice_labels(schema)
            for value, label in zip(schema["enum"], labels, strict=True):
                pairs.setdefault(format_canonical_json(value), (value, label))
        _set_choices(result, list(pairs.values()))
    if any(map(is_secret_schema, schemas)):
        result["writeOnly"] = True
    if "type" not in result and all("type" in schema for schema in schemas):
        result["type"] = list(dict.fromkeys(name for schema in schemas for name in get_declared_types(schema)))
    return result


def get_declared_types(schema: JsonObject) -> list[str]:
    declared_types = schema.get("type", [])
    return [declared_types] if isinstance(declared_types, str) else list(declared_types)


def get_value_types(schema: JsonObject) -> list[str]:
    """Return the types other than null that `schema` declares, or else the one that its keywords imply."""
    if "type" not in schema:
        return [name for keyword, name in _TYPE_BY_KEYWORD.items() if keyword in schema][:1]
    declared_types = get_declared_types(schema)
    return [
        name for name in declared_types if name != "null" and not (name == "integer" and "number" in declared_types)
    ]


def is_nullable(schema: JsonObject) -> bool:
    return None in schema["enum"] if "enum" in schema else "null" in get_declared_types(schema) or "nullable" in schema


def is_secret_schema(schema: JsonObject) -> bool:
    return schema.get("format") == "password" or schema.get("writeOnly") is True


def get_choice_labels(schema: JsonObject) -> list[Any]:
    """Return a label, or None, for each member of `schema["enum"]`."""
    names = schema.get("enumNames")
    return names if isinstance(names, list) and len(names) == len(schema["enum"]) else [None] * len(schema["enum"])


def format_canonical_json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()


def _set_choices(schema: JsonObject, pairs: list[tuple[Any, Any]]) -> None:
    schema["enum"], schema["enumNames"] = [value for value, _ in pairs], [label for _, label in pairs]


def _intersect_types(first: list[str], second: list[str]) -> str | list[str]:
    common_types = [name for name in first if name in second]
    if not common_types and {"integer", "number"} <= {*first, *second}:
        return "integer"
    return common_types[0] if len(common_types) == 1 else common_types or first
