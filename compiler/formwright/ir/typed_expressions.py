"""Define what the type checker produces: operation trees with their types and the facts that they establish."""

from __future__ import annotations

import builtins
import keyword
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson

from formwright.ir.expression_types import BOOLEAN
from formwright.ir.expressions import Expression, Node
from formwright.ir.model import Shape

Facts = frozenset[tuple[Any, ...]]
"""Each is ("has", object, key), ("type", value, test), ("tag", object, key, strings) or ("size", list, minimum)."""
NO_FACTS: Facts = frozenset()

RESERVED_WORDS = {
    *keyword.kwlist,
    *dir(builtins),
    *("arguments", "case", "catch", "const", "debugger", "default", "delete", "do", "enum", "export", "extends"),
    *("false", "function", "implements", "instanceof", "interface", "let", "new", "null", "package", "private"),
    *("protected", "public", "static", "switch", "this", "throw", "true", "typeof", "undefined", "var", "void"),
    *("answer", "answers", "field", "fields", "form", "operand", "parent", "report", "runtime", "scope", "value"),
} - {"format", "id", "max", "min"}


class ExpressionError(Exception):
    def __init__(self, code: str, message: str, offset: int = 0, expression: Expression | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.offset = offset
        self.expression = expression


@dataclass
class Variable:
    node: Node
    type: Shape
    guarded_keys: dict[str, None] | None = field(default_factory=dict)
    """The required keys that were read. Rules also run on forms that lack them, so whatever binds the variable
    tests for these. With None, such a read gives an empty value instead."""
    reads: list[str] = field(default_factory=list)
    """For each use, the key that was selected, or "" for the whole value."""
    is_parameter: bool = False
    """Whether this is a named rule's argument."""
    item_facts: Facts = NO_FACTS


class Typed(NamedTuple):
    node: Node
    """A tree of operations. Its `kind` is a key of each printer's table."""
    type: Shape
    facts_if_true: Facts = NO_FACTS
    facts_if_false: Facts = NO_FACTS
    variable: Variable | None = None
    item_facts: Facts = NO_FACTS
    """What `filter` established about each item of this list, which appears in them as `ANY_ITEM`."""


class Environment(NamedTuple):
    variables: Mapping[str, Variable]
    names: set[str]
    """The local names that the generated function has so far."""
    callables: frozenset[str] = frozenset()
    """Which of "method", "function" and "macro" are available."""
    facts: Facts = NO_FACTS
    is_metered: bool = False

    def assume_facts(self, facts: Facts) -> Environment:
        return self._replace(facts=self.facts | facts) if facts else self

    def bind_variables(self, /, **variables: Variable) -> Environment:
        return self._replace(variables={**self.variables, **variables})

    def create_local(self, preferred_name: str) -> Node:
        """Return a new variable whose name is safe in both languages. Generated globals have capitals or "_"."""
        base_name = re.sub("[^a-z]", "", preferred_name.lower())[:32] or "item"
        name, number = base_name, 1
        while name in self.names or name in RESERVED_WORDS:
            number += 1
            name = f"{base_name}{number}"
        self.names.add(name)
        return Node("variable", name)


def create_node(kind: str, *operands: Node, value: Any = None) -> Node:
    return Node(kind, value, operands)


def create_constant(value: Any) -> Node:
    """The value is kept as JSON text, since Python would find 1 equal to True."""
    return Node("constant", orjson.dumps(value).decode())


def get_constant(node: Node) -> Any:
    """Return the value of a constant, or None."""
    return orjson.loads(node.value) if node.kind == "constant" else None


def list_chain_operands(node: Node, kind: str) -> list[Node]:
    """Return the operands of a chain of "and" or of "or" in order, or `[node]` if `node` is not of `kind`."""
    if node.kind != kind:
        return [node]
    return [leaf for operand in node.operands for leaf in list_chain_operands(operand, kind)]


TRUE = Typed(create_constant(True), BOOLEAN)
FALSE = Typed(create_constant(False), BOOLEAN)
EMPTY_LIST = create_node("list")
ANY_ITEM = Node("any_item")
_INVERSES = {"equal": "not_equal", "has": "lacks", "in_map": "not_in_map", "in_list": "not_in_list"}
_INVERSES |= {inverse: kind for kind, inverse in _INVERSES.items()}


def negate_condition(operand: Typed) -> Typed:
    return Typed(_negate_node(operand.node), BOOLEAN, operand.facts_if_false, operand.facts_if_true)


def _negate_node(node: Node) -> Node:
    if node.kind == "constant":
        return create_constant(not get_constant(node))
    if node.kind in _INVERSES:
        return node._replace(kind=_INVERSES[node.kind])
    if node.kind in ("and", "or"):
        return create_node("or" if node.kind == "and" else "and", *map(_negate_node, node.operands))
    return node.operands[0] if node.kind == "not" else create_node("not", node)


def conjoin_conditions(left: Typed, right: Typed) -> Typed:
    if right.node == TRUE.node or left.node == FALSE.node:
        return left._replace(facts_if_true=left.facts_if_true | right.facts_if_true)
    if left.node == TRUE.node or right.node == FALSE.node:
        return right._replace(facts_if_true=left.facts_if_true | right.facts_if_true)
    return Typed(
        create_node("and", left.node, right.node),
        BOOLEAN,
        left.facts_if_true | right.facts_if_true,
        _intersect_facts(left.facts_if_false, right.facts_if_false),
    )


def _intersect_facts(left: Facts, right: Facts) -> Facts:
    """Return the facts that are true if either `left` or `right` is."""
    left_tags = {fact[:3]: fact[3] for fact in left if fact[0] == "tag"}
    return left & right | {(*fact[:3], fact[3] | left_tags[fact[:3]]) for fact in right if fact[:3] in left_tags}


def substitute_node(node: Node, old: Node, new: Node) -> Node:
    """Return `node` with `new` wherever it has `old`."""
    if node == old:
        return new
    return Node(node.kind, node.value, tuple(substitute_node(operand, old, new) for operand in node.operands))


def substitute_in_facts(facts: Facts, old: Node, new: Node) -> Facts:
    """Return the `facts` that are about `old`, restated about `new`."""
    return frozenset(
        (kind, substitute_node(subject, old, new), *rest)
        for kind, subject, *rest in facts
        if old in subject.walk_nodes()
    )


def disjoin_conditions(left: Typed, right: Typed) -> Typed:
    return negate_condition(conjoin_conditions(negate_condition(left), negate_condition(right)))


def create_guard(*variables: Variable) -> Typed:
    """Return the test that each of `variables` has its `guarded_keys`."""
    guard = TRUE
    for variable in variables:
        for key in variable.guarded_keys or ():
            guard = conjoin_conditions(guard, Typed(create_node("has", variable.node, create_constant(key)), BOOLEAN))
    return guard
