"""Merge the presence test of a key into the read that it guards, which JavaScript can do in one step."""

import re

from formwright.ir.expressions import Node
from formwright.ir.typed_expressions import TRUE, create_node, get_constant, list_chain_operands

_PLAIN_KEY_PATTERN = re.compile("[A-Za-z][A-Za-z0-9_]*")
_PROTOTYPE_KEYS = {
    *("constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable"),
    *("toLocaleString", "toString", "valueOf"),
}
"""The plain keys that every object inherits."""


def is_plain_key(node: Node) -> bool:
    """Return whether `object.key` can read this key, and gives undefined unless `object` has it."""
    key = get_constant(node)
    return isinstance(key, str) and bool(_PLAIN_KEY_PATTERN.fullmatch(key)) and key not in _PROTOTYPE_KEYS


def simplify_node(node: Node) -> Node:
    """Rewrite `has(a.b) && a.b` as `a.b === true`, and `has(a.b) && has(a.b.c)` as `a.b?.c !== undefined`."""
    if node.kind != "and":
        return node._replace(operands=tuple(map(simplify_node, node.operands)))
    *earlier_operands, last_operand = map(simplify_node, list_chain_operands(node, "and"))
    conjuncts = [last_operand]
    for operand in reversed(earlier_operands):
        merged = _merge_guard(operand, conjuncts[-1])
        conjuncts[-1:] = [merged] if merged else [conjuncts[-1], operand]
    result = conjuncts.pop()
    while conjuncts:
        result = create_node("and", result, conjuncts.pop())
    return result


def _merge_guard(guard: Node, test: Node) -> Node | None:
    """Return one test that is equivalent to `guard && test`, if there is one."""
    if guard.kind != "has" or not is_plain_key(guard.operands[1]):
        return None
    guarded_value = create_node("member", *guard.operands)
    if test == guarded_value:
        return create_node("equal", test, TRUE.node)
    if test.kind not in ("has", "equal") or test.operands[1].kind != "constant":
        return None
    subject, constant = test.operands
    if subject == guarded_value and test.kind == "equal":
        return test
    if test.kind == "has":
        is_guarded = subject == guarded_value and is_plain_key(constant)
        return create_node("has", create_node("optional", subject), constant) if is_guarded else None
    if subject.kind == "member" and subject.operands[0] == guarded_value and is_plain_key(subject.operands[1]):
        member = create_node("member", create_node("optional", guarded_value), subject.operands[1])
        return create_node("equal", member, constant)
    return None
