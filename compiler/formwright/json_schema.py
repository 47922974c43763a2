"""Traverse and transform JSON Schemas, and resolve references into their `$defs`."""

from collections.abc import Callable, Iterator
from typing import Any

from formwright.json_values import JsonObject

_REFERENCE_PREFIX = "#/$defs/"
_DATA_KEYWORDS = frozenset(("const", "enum", "default", "examples", "required", "type"))
_SCHEMA_MAP_KEYWORDS = frozenset(
    ("properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies")
)

SchemaTransform = Callable[[JsonObject], JsonObject]


def map_subschemas(schema: JsonObject, transform: SchemaTransform) -> JsonObject:
    """Return a copy of `schema` with `transform` applied to each direct subschema other than `true` and `false`.

    An object under an unknown keyword counts as a subschema, because a `$ref` may point to it.
    """

    def map_value(value: Any) -> Any:
        if isinstance(value, dict):
            return transform(value)
        return [map_value(item) for item in value] if isinstance(value, list) else value

    copy = dict(schema)
    for keyword, value in schema.items():
        if keyword in _SCHEMA_MAP_KEYWORDS and isinstance(value, dict):
            copy[keyword] = {name: map_value(child) for name, child in value.items()}
        elif keyword not in _DATA_KEYWORDS:
            copy[keyword] = map_value(value)
    return copy


def transform_schema(schema: JsonObject, transform: SchemaTransform) -> JsonObject:
    """Return a copy of `schema` with `transform` applied to it and to every subschema, in pre-order."""
    return map_subschemas(transform(schema), lambda child: transform_schema(child, transform))


def list_subschemas(schema: JsonObject) -> list[JsonObject]:
    """Return the direct subschemas of `schema`, excluding its `$defs`."""
    subschemas: list[JsonObject] = []
    for keyword, value in schema.items():
        if keyword in _DATA_KEYWORDS or keyword == "$defs":
            continue
        if isinstance(value, dict):
            subschemas += value.values() if keyword in _SCHEMA_MAP_KEYWORDS else [value]
        elif isinstance(value, list):
            subschemas += value
    return [subschema for subschema in subschemas if isinstance(subschema, dict)]


def walk_schema(schema: JsonObject) -> list[JsonObject]:
    """Return `schema`, its `$defs` and all their subschemas in breadth-first order, without following references."""
    nodes = [schema, *schema.get("$defs", {}).values()]
    for node in nodes:
        nodes += list_subschemas(node)
    return nodes


def make_reference(name: str) -> JsonObject:
    return {"$ref": _REFERENCE_PREFIX + name}


def get_reference_name(schema: JsonObject) -> str:
    """Return the name of the definition that `schema` references, or "" if it has no `$ref`."""
    return str(schema.get("$ref", "")).removeprefix(_REFERENCE_PREFIX)


def resolve_reference(schema: JsonObject, definitions: JsonObject) -> JsonObject:
    while (name := get_reference_name(schema)) in definitions:
        schema = definitions[name]
    return schema


def walk_reachable_schemas(schema: JsonObject, definitions: JsonObject) -> Iterator[tuple[str, JsonObject]]:
    """Yield each schema that `schema` contains or references, with the name of the nearest enclosing property."""
    visited_names: set[str] = set()
    pending = [("", schema)]
    for key, node in pending:
        yield key, node
        if (name := get_reference_name(node)) in definitions and name not in visited_names:
            visited_names.add(name)
            pending.append((key, definitions[name]))
        if "properties" in node:
            pending += node["properties"].items()
        else:
            pending += [(key, child) for child in list_subschemas(node)]


def find_reachable_definitions(schema: JsonObject, definitions: JsonObject) -> set[str]:
    """Return the names of the `definitions` that `schema` references, directly or transitively."""
    return {get_reference_name(node) for _, node in walk_reachable_schemas(schema, definitions) if "$ref" in node}


def find_recursive_definitions(definitions: JsonObject) -> list[str]:
    return [name for name, body in definitions.items() if name in find_reachable_definitions(body, definitions)]


def attach_definitions(schema: JsonObject, definitions: JsonObject) -> JsonObject:
    """Return `schema` with its `$defs` replaced by the members of `definitions` that are reachable from it."""
    used_names = find_reachable_definitions(schema, definitions)
    root = {keyword: value for keyword, value in schema.items() if keyword != "$defs"}
    used_definitions = {name: body for name, body in definitions.items() if name in used_names}
    return {**root, "$defs": used_definitions} if used_definitions else root
