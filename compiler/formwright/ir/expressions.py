"""Define the syntax tree of a rule's expression, and its encoding in `surface.json`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import orjson

MAX_EXPRESSION_DEPTH = 64


class Node(NamedTuple):
    """One node of an expression.

    | `kind` | `value` | `operands` |
    |---|---|---|
    | literal | A string, number or boolean | |
    | name | The variable | |
    | list, template | | The items; the parts of a message |
    | select, has | The key | The object |
    | index | | The container and the key |
    | operator | Its symbol; "?:" for a conditional | One to three |
    | call | The function | The receiver, if any, and the arguments |
    | macro | "all", "exists", "filter" or "map" | The list, the variable's name node, and the body |
    """

    kind: str
    value: Any = None
    operands: tuple[Node, ...] = ()
    offset: int = 0
    """In the source, for diagnostics. It is not serialized."""

    def walk_nodes(self) -> Iterator[Node]:
        yield self
        for operand in self.operands:
            yield from operand.walk_nodes()


@dataclass(frozen=True)
class Expression:
    """An expression or a message template. Two are equal if their trees are."""

    source: str = field(compare=False)
    encoded_tree: str
    """JSON text, so that loading a spec decodes no tree and needs no expression parser."""

    @classmethod
    def from_tree(cls, source: str, tree: Node) -> Expression:
        expression = cls(source, orjson.dumps(_encode_node(tree)).decode())
        vars(expression)["tree"] = tree
        return expression

    @cached_property
    def tree(self) -> Node:
        return _decode_node(orjson.loads(self.encoded_tree), 1)


def _encode_node(node: Node) -> list[Any]:
    return [node.kind, node.value, *map(_encode_node, node.operands)]


def _decode_node(data: list[Any], depth: int) -> Node:
    if depth > MAX_EXPRESSION_DEPTH:
        raise ValueError(f"An expression nests deeper than {MAX_EXPRESSION_DEPTH} levels.")
    kind, value, *operands = data
    return Node(kind, value, tuple(_decode_node(operand, depth + 1) for operand in operands))
