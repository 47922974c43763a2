"""Mask the secrets in a document, which may be invalid."""

from collections.abc import Iterator
from typing import Any

from formwright.api.masking import MASK
from formwright.converters.json_schema.nodes import ArrayNode, Node, ObjectNode, TupleNode, UnionNode
from formwright.json_values import JsonObject


def mask_secret_values(node: Node, value: Any) -> Any:
    """Return a copy of the document `value` with `MASK` in place of each secret."""
    if node.is_secret:
        return value if value in (None, "") else MASK
    if isinstance(node, UnionNode):
        for branch in node.iterate_children():
            value = mask_secret_values(branch, value)
        return value
    if isinstance(node, ObjectNode) and isinstance(value, dict):
        masked_value = dict(value)
        for key, child in _iterate_member_nodes(node, value):
            masked_value[key] = mask_secret_values(child, masked_value[key])
        return masked_value
    if isinstance(node, ArrayNode) and isinstance(value, list):
        return [mask_secret_values(node.item, item) for item in value]
    if isinstance(node, TupleNode) and isinstance(value, list):
        rest = value[len(node.items) :]
        items = [mask_secret_values(child, item) for child, item in zip(node.items, value, strict=False)]
        return items + (mask_secret_values(node.rest, rest) if node.rest else rest)
    return value


def _iterate_member_nodes(node: ObjectNode, value: JsonObject) -> Iterator[tuple[str, Node]]:
    nodes_by_key = {member.key: member.node for member in node.properties}
    row_values = [list(rows.node.item.iterate_children())[-1] for rows in node.rows]
    for key in value:
        yield from ((key, child) for child in ([nodes_by_key[key]] if key in nodes_by_key else row_values))
