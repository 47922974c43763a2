"""Add to a lowered program the shortcuts that only the Python runtime uses."""

from dataclasses import replace
from functools import reduce
from itertools import takewhile

from formwright.emit.validators.program import Function, Program
from formwright.ir.expression_types import BOOLEAN
from formwright.ir.expressions import Node
from formwright.ir.model import Spec
from formwright.ir.typed_expressions import (
    FALSE,
    TRUE,
    Typed,
    conjoin_conditions,
    create_constant,
    create_node,
    disjoin_conditions,
    list_chain_operands,
    substitute_node,
)
from formwright.runtime.answers.values import SCALAR_CHECKS

_FORM_FIELDS = create_node("member", Node("variable", "form"), create_constant("fields"))
_DUPLICATE_IDS = create_node("intrinsic", _FORM_FIELDS, create_constant("id"), value="findDuplicates")


def add_shortcuts(spec: Spec, program: Program) -> Program:
    """Return `program` with the tables `scalarChecks` and `crossRuleGuards` of `CompiledRules`."""
    check_form, *other_form_functions = program.form_functions
    body = (substitute_node(node, _DUPLICATE_IDS, Node("method", "findDuplicateIds")) for node in check_form.body)
    cross_rules = program.tables["crossRules"]
    guards = {
        rules.name: _create_guard(rules) for rules in program.answer_functions if rules.name in cross_rules.values()
    }
    scalar_checks = {
        name: program.tables["checks"][SCALAR_CHECKS[answer["type"]]]
        for name, field_type in spec.field_types.items()
        if (answer := field_type.answer)
        and answer["type"] in SCALAR_CHECKS
        and name not in program.tables["answerRules"]
    }
    return replace(
        program,
        form_functions=[check_form._replace(body=tuple(body)), *other_form_functions],
        answer_functions=[*program.answer_functions, *guards.values()],
        tables={
            **program.tables,
            "scalarChecks": scalar_checks,
            "crossRuleGuards": {type_name: guards[name].name for type_name, name in cross_rules.items()},
        },
    )


def _create_guard(rules: Function) -> Function:
    """Return a test of whether a field has the keys without which `rules` does nothing."""
    guard = FALSE
    for statement in rules.body:
        is_conditional = statement.kind == "if" and not statement.operands[2].operands
        tests = list_chain_operands(statement.operands[0], "and") if is_conditional else []
        key_tests = (Typed(test, BOOLEAN) for test in takewhile(_is_field_key_test, tests))
        guard = disjoin_conditions(guard, reduce(conjoin_conditions, key_tests, TRUE))
    return Function(
        f"has{rules.name.removeprefix('apply')}", ("field",), "boolean", (create_node("return", guard.node),)
    )


def _is_field_key_test(test: Node) -> bool:
    operands = (node for operand in test.operands for node in operand.walk_nodes())
    return test.kind == "has" and all(
        node.kind in ("member", "constant") or node == Node("variable", "field") for node in operands
    )
