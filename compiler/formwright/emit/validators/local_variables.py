"""Bind repeated reads in a lowered function to local variables, and give each local its shortest free name."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from formwright.emit.validators.program import Function
from formwright.ir.expressions import Node
from formwright.ir.typed_expressions import (
    RESERVED_WORDS,
    Environment,
    create_node,
    get_constant,
    list_chain_operands,
    substitute_node,
)

_MIN_REPEATED_READS = 3
_BINDER_COUNTS = {**dict.fromkeys(("for", "all", "exists", "filter", "map", "filter_map"), 1), "for_indexed": 2}
"""How many variables follow the list among the operands of each loop and macro."""
_UNAVAILABLE_NAMES = RESERVED_WORDS - {"answer", "operand"}
"""Those two are free in a function that has no such parameter."""


def optimize_locals(function: Function) -> Function:
    block = create_node("block", *function.body)
    environment = Environment({}, {node.value for node in block.walk_nodes() if node.kind == "variable"})
    body = _bind_repeated_reads(block, environment).operands
    return function._replace(body=rename_locals(body, function.parameters))


def _bind_repeated_reads(node: Node, environment: Environment) -> Node:
    """Start the body of each `if` with a variable for each key that its condition tests and that it reads often."""
    if node.kind not in ("block", "if", "for", "for_indexed"):
        return node
    if node.kind == "if":
        condition, body, alternative = node.operands
        for test in list_chain_operands(condition, "and"):
            member = create_node("member", *test.operands)
            key = test.kind == "has" and get_constant(test.operands[1])
            if key and sum(read == member for read in body.walk_nodes()) >= _MIN_REPEATED_READS:
                variable = environment.create_local(key)
                statements = substitute_node(body, member, variable).operands
                body = create_node("block", create_node("let", variable, member), *statements)
        node = create_node("if", condition, body, alternative)
    return create_node(node.kind, *(_bind_repeated_reads(operand, environment) for operand in node.operands))


def rename_locals(statements: Sequence[Node], parameters: Iterable[str] = ()) -> tuple[Node, ...]:
    """Remove the number from each local's name, unless another variable of that name is in scope."""
    return _rename_variables(create_node("block", *statements), {name: name for name in parameters}).operands


def _rename_variables(node: Node, names: Mapping[str, str]) -> Node:
    """`names` maps each variable in scope to its new name."""
    if node.kind == "variable":
        return Node("variable", names.get(node.value, node.value))
    if not node.operands:
        return node
    operands = []
    if node.kind in _BINDER_COUNTS:
        operands.append(_rename_variables(node.operands[0], names))
        for variable in node.operands[1 : 1 + _BINDER_COUNTS[node.kind]]:
            names = _declare_variable(variable, names)
    for operand in node.operands[len(operands) :]:
        if operand.kind in ("let", "let_answer"):
            names = _declare_variable(operand.operands[0], names)
        operands.append(_rename_variables(operand, names))
    return Node(node.kind, node.value, tuple(operands))


def _declare_variable(variable: Node, names: Mapping[str, str]) -> Mapping[str, str]:
    base_name, used_names = variable.value.rstrip("0123456789"), set(names.values())
    candidates = (f"{base_name}{number if number > 1 else ''}" for number in count(1))
    name = next(
        name
        for name in candidates
        if name not in used_names and (name == variable.value or name not in _UNAVAILABLE_NAMES)
    )
    # Merged rules can declare one variable twice in a block. The second key keeps the first name in use.
    return {**names, variable.value: name, f"declared {name}": name}
