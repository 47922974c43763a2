"""List the reasons why a provider would reject a schema or ignore part of it."""

from collections.abc import Callable, Iterator

from formwright.emit.dialects.dialect import Dialect
from formwright.emit.dialects.ollama_padding import compute_padding_bytes
from formwright.emit.dialects.passes import find_ambiguous_branches
from formwright.json_schema import (
    find_recursive_definitions,
    get_reference_name,
    list_subschemas,
    resolve_reference,
    walk_schema,
)
from formwright.json_values import JsonObject

_LONG_ENUM_THRESHOLD = 250
_BUDGET_LABELS = {
    "optional": "optional properties",
    "unions": "unions",
    "properties": "properties",
    "levels": "levels of nesting",
    "enumValues": "enum values",
    "characters": "characters of names and enum values",
    "longEnumCharacters": f"characters in an enum of over {_LONG_ENUM_THRESHOLD} values",
}


def lint_schema(schema: JsonObject, dialect: Dialect) -> list[str]:
    definitions = schema.get("$defs", {})
    violations = [
        violation for node in walk_schema(schema) for violation in _iter_violations(node, definitions, dialect)
    ]
    if schema.get("type") != "object":
        violations.append("a root that is not an object")
    if dialect.nesting is not None:
        violations += [f"recursion through {name}" for name in find_recursive_definitions(definitions)]
    if dialect.grammar_buffer and compute_padding_bytes(schema, dialect.grammar_buffer):
        violations.append("a grammar that may be truncated")
    usage = {budget: count_budget_usage(schema, budget) for budget in dialect.budgets}
    if any(usage[budget] > limit for budget, limit in dialect.budgets.items()):
        violations += [
            f"{usage[budget]:,} {_BUDGET_LABELS[budget]} (limit {limit:,})"
            for budget, limit in dialect.budgets.items()
            if usage[budget] > limit / 2
        ]
    return list(dict.fromkeys(violations))


def _iter_violations(node: JsonObject, definitions: JsonObject, dialect: Dialect) -> Iterator[str]:
    yield from (f"the keyword {keyword}" for keyword in node if not dialect.supports_keyword(node, keyword))
    if "$ref" in node:
        if len(node) > 1 or get_reference_name(node) not in definitions:
            yield f"a reference to {node['$ref']} that has siblings or no target"
    elif "anyOf" in node:
        if dialect.distinct_first_keys and find_ambiguous_branches(
            [resolve_reference(branch, definitions) for branch in node["anyOf"]]
        ):
            yield "a union of objects that start with the same key"
    elif "type" not in node:
        yield "a schema without a type"
    elif node["type"] == "array" and "items" not in node:
        yield "an array without items"
    elif node["type"] == "object":
        if node.get("additionalProperties") is not False:
            yield "an open object"
        yield from (f"the undeclared key {key}" for key in node.get("required", ()) if key not in node["properties"])
        if dialect.requires_all and _count_optional_properties(node):
            yield "an optional property"


def count_budget_usage(schema: JsonObject, budget: str) -> int:
    """Return the amount of `budget` that `schema` uses."""
    match budget:
        case "optional":
            return _measure_inlined(
                schema, lambda node, child_values: _count_optional_properties(node) + sum(child_values)
            )
        case "unions":
            return _measure_inlined(schema, lambda node, child_values: _is_union(node) + sum(child_values))
        case "levels":
            return _measure_inlined(
                schema, lambda node, child_values: ("properties" in node) + max(child_values, default=0)
            )
        case "properties":
            return sum(len(node.get("properties", ())) for node in walk_schema(schema))
        case "enumValues":
            return sum(len(node.get("enum", ())) for node in walk_schema(schema))
        case "characters":
            return sum(_count_characters(node, "properties", "enum", "$defs") for node in walk_schema(schema))
        case _:
            return max(
                _count_characters(node, "enum") * (len(node.get("enum", ())) > _LONG_ENUM_THRESHOLD)
                for node in walk_schema(schema)
            )


def _measure_inlined(schema: JsonObject, measure: Callable[[JsonObject, list[int]], int]) -> int:
    """Fold `measure` over `schema`, counting a definition at each reference to it, which is the worst case."""
    definitions, cache = schema.get("$defs", {}), dict[str, int]()

    def visit_node(node: JsonObject) -> int:
        if (name := get_reference_name(node)) not in definitions:
            return measure(node, [visit_node(child) for child in list_subschemas(node)])
        if name not in cache:
            cache[name] = 0  # A recursive reference adds nothing.
            cache[name] = visit_node(definitions[name])
        return cache[name]

    return visit_node(schema)


def _count_optional_properties(node: JsonObject) -> int:
    return len(node.get("properties", {}).keys() - node.get("required", ()))


def _is_union(node: JsonObject) -> bool:
    return "anyOf" in node or isinstance(node.get("type"), list)


def _count_characters(node: JsonObject, *keywords: str) -> int:
    return sum(len(str(member)) for keyword in keywords for member in node.get(keyword, ()))
