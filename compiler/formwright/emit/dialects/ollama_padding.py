"""Pad a schema so that Ollama allocates a large enough buffer for its grammar.

Ollama sizes the buffer by the schema's length. It never shows a response format to the model, so padding is free.
"""

from collections.abc import Mapping

import orjson

from formwright.json_values import JsonObject

_BUILT_IN_RULE_BYTES = 2000
_PADDING_DESCRIPTION = "Padding, without which Ollama cuts off the grammar."


def pad_schema(schema: JsonObject, buffer: Mapping[str, int]) -> JsonObject:
    if not (padding_bytes := compute_padding_bytes(schema, buffer)):
        return schema
    return {**schema, "description": _PADDING_DESCRIPTION + " " * padding_bytes}


def compute_padding_bytes(schema: JsonObject, buffer: Mapping[str, int]) -> int:
    """Return the number of bytes to add to `schema`."""
    definitions = schema.get("$defs", {})
    grammar_bytes = _BUILT_IN_RULE_BYTES + _estimate_rule_bytes(schema, "root")
    grammar_bytes += sum(_estimate_rule_bytes(body, f"ref-defs-{name}") for name, body in definitions.items())
    if grammar_bytes < buffer["bytes"]:
        return 0
    return max(0, grammar_bytes // buffer["perSchemaByte"] - len(orjson.dumps(schema)))


def _estimate_rule_bytes(node: JsonObject, name: str) -> int:
    """Return an upper bound on the grammar size of `node`. llama.cpp writes the rule `name` up to eight times."""
    children = {**node.get("properties", {}), **dict(enumerate(node.get("anyOf", ())))}
    children |= {"item": node["items"]} if "items" in node else {}
    literals = orjson.dumps([node.get(keyword) for keyword in ("enum", "pattern", "$ref")])
    # A numeric range is expanded digit by digit.
    digit_count = sum(len(str(bound)) for keyword, bound in node.items() if keyword.endswith("imum"))
    own_bytes = 8 * len(name) + 3 * len(literals) + 80 * digit_count + 60
    return own_bytes + sum(_estimate_rule_bytes(child, f"{name}-{key}") for key, child in children.items())
