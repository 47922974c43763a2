"""Lower one rule to statements, which both printers share."""

from __future__ import annotations

from collections.abc import Callable, Sequence, Sized
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from formwright.ir.expression_types import BOOLEAN, INDEX, STRING, get_item_type, list_branches
from formwright.ir.expressions import Expression, Node
from formwright.ir.model import RuleUse, Spec
from formwright.ir.rules import OPERATOR_RULES, Operator, Rule
from formwright.ir.type_checker import TypeChecker
from formwright.ir.typed_expressions import (
    ANY_ITEM,
    EMPTY_LIST,
    FALSE,
    TRUE,
    Environment,
    ExpressionError,
    Typed,
    Variable,
    conjoin_conditions,
    create_constant,
    create_guard,
    create_node,
    get_constant,
    list_chain_operands,
    negate_condition,
    substitute_in_facts,
)
from formwright.runtime.answers.values import list_answer_parts
from formwright.runtime.dates import DATE_PATTERNS

MAX_RULE_DEPTH = 24
_MAX_UNMETERED_USES = 8
_ITEM_NAMES = {
    **dict.fromkeys(("findAnswerErrors", "findItemErrors"), "error"),
    "findCycles": "cycle",
    "findDuplicates": "duplicate",
    "listComparisons": "entry",
    "markRepeats": "entries",
}
"""The name of the loop variable, by the function that gives the list."""

Statements = list[Node]


class Site(NamedTuple):
    """Where a rule is attached, which decides how its errors are reported."""

    kind: str
    """"form", "answer", or "check", which returns its first error."""
    steps: tuple[Node, ...] = ()
    """The path from `owner`, or from the answer, to `self`."""
    owner: Node | None = None
    is_property: bool = False


class _Context(NamedTuple):
    environment: Environment
    site: Site
    path: tuple[Node, ...] = ()
    substitute: Callable[[str], str] = str
    """Replaces the parameter of the enclosing named rule in a code."""
    depth: int = 0


def create_if(condition: Typed, body: Sequence[Node], alternative: Sequence[Node] = ()) -> Statements:
    if condition.node.kind == "constant":
        return list(body if get_constant(condition.node) else alternative)
    if not body:
        return create_if(negate_condition(condition), alternative) if alternative else []
    if len(body) == 1 and body[0].kind == "if" and not alternative and not body[0].operands[2].operands:
        inner_condition, *blocks = body[0].operands
        return [create_node("if", create_node("and", condition.node, inner_condition), *blocks)]
    return [create_node("if", condition.node, create_node("block", *body), create_node("block", *alternative))]


def merge_guards(statements: Sequence[Node]) -> Statements:
    """Test the first operand of adjacent conditions once if it is the same test. No body may change its result."""
    merged: Statements = []
    for guard, group in groupby(statements, _get_leading_test):
        members = list(group)
        if guard is None or len(members) == 1:
            merged += members
            continue
        body: Statements = []
        for statement in members:
            _, *remaining_tests = list_chain_operands(statement.operands[0], "and")
            condition = reduce(conjoin_conditions, (Typed(test, BOOLEAN) for test in remaining_tests), TRUE)
            body += create_if(condition, statement.operands[1].operands)
        merged += create_if(Typed(guard, BOOLEAN), body)
    return merged


def _get_leading_test(statement: Node) -> Node | None:
    if statement.kind != "if" or statement.operands[2].operands:
        return None
    test = list_chain_operands(statement.operands[0], "and")[0]
    return test if test.kind in ("has", "equal") else None


def create_for(items: Node, item: Node, index: Node | None, body: Sequence[Node]) -> Statements:
    block = create_node("block", *body)
    if index is not None and index in block.walk_nodes():
        return [create_node("for_indexed", items, item, index, block)]
    return [create_node("for", items, item, block)] if body else []


def list_operator_kinds(operator: Operator) -> list[str]:
    return [*dict.fromkeys((*operator.answer, *(DATE_PATTERNS if "string" in operator.answer else ())))]


def _find_untrusted_rules(spec: Spec, trusted_spec: Spec) -> set[str]:
    """Return the names of the rules that need a step budget: all of them if one value has very many."""
    use_lists: list[Sized] = [spec.field_list_rules, *(shape.rules for shape in spec.walk_shapes())]
    use_lists.append([use for operator in spec.operators.values() for use in operator.rules[1:]])
    for field_type in spec.field_types.values():
        use_lists += [part.get("rules", ()) for part in list_answer_parts(field_type.answer or {})]
    trusted_rules = list(trusted_spec.rules.values()) if max(map(len, use_lists)) <= _MAX_UNMETERED_USES else []
    return {name for name, rule in spec.rules.items() if rule not in trusted_rules}


class RuleLowerer:
    def __init__(self, spec: Spec, trusted_spec: Spec | None) -> None:
        """Every rule that `trusted_spec` lacks is metered. With None, none is."""
        self.spec = spec
        self.checker = TypeChecker(spec, {"operatorApplies": self._rewrite_operator_applies})
        self._metered_names = _find_untrusted_rules(spec, trusted_spec) if trusted_spec else set()

    def lower_rule(self, rule: Rule | RuleUse, environment: Environment, site: Site) -> Statements:
        """Raise `ExpressionError` if `rule` does not type-check in `environment`."""
        body = create_if(*self._lower_branch(rule, _Context(environment, site)))
        return create_if(create_guard(*environment.variables.values()), body)

    def _lower_branch(self, rule: Rule | RuleUse, context: _Context) -> tuple[Typed, Statements]:
        """Return the condition under which `rule` applies, and what it then does."""
        self.checker.count_node()
        if context.depth > MAX_RULE_DEPTH:
            raise ExpressionError("rule-cycle", f"A rule uses itself, or nests more than {MAX_RULE_DEPTH} levels.")
        context = context._replace(depth=context.depth + 1)
        if isinstance(rule, RuleUse):
            return self._lower_use(rule, context)
        condition = self.checker.check_expression(rule.when, context.environment, "boolean") if rule.when else TRUE
        if condition.node == FALSE.node:
            return FALSE, []
        context = context._replace(environment=context.environment.assume_facts(condition.facts_if_true))
        if rule.each:
            return condition, self._lower_loop(rule, rule.each, context)
        if rule.let:
            return condition, self._lower_variables(rule, rule.let, context)
        failure, body = self._lower_body(rule, context)
        return conjoin_conditions(condition, failure), body

    def _lower_use(self, use: RuleUse, context: _Context) -> tuple[Typed, Statements]:
        if use.name == OPERATOR_RULES:
            return self._lower_branch(self._build_operator_rules(), context)
        rule = self.spec.rules[use.name]
        environment = context.environment
        if rule.parameter:
            argument = Variable(create_constant(str(use.argument)), STRING, is_parameter=True)
            environment = environment._replace(variables={**environment.variables, rule.parameter: argument})
        starts_metering = use.name in self._metered_names and not environment.is_metered
        context = context._replace(
            environment=environment._replace(is_metered=environment.is_metered or starts_metering),
            substitute=lambda code: code.replace(f"{{{rule.parameter}}}", use.argument),
        )
        initial_cost = self.checker.cost
        condition, body = self._lower_branch(rule, context)
        if starts_metering and body:
            charge = create_node("meter", create_constant(self.checker.cost - initial_cost), value="chargeSteps")
            condition = condition._replace(node=create_node("and", charge, condition.node))
        return condition, body

    def _lower_loop(self, rule: Rule, each: Expression, context: _Context) -> Statements:
        environment = context.environment
        items = self.checker.check_expression(each, environment, "list")
        if items.node == EMPTY_LIST:
            return []
        item_name = _ITEM_NAMES.get(items.node.value, "item")
        item = Variable(environment.create_local(item_name), get_item_type(self.spec, items.type))
        environment = environment.assume_facts(substitute_in_facts(items.item_facts, ANY_ITEM, item.node))
        index = Variable(environment.create_local("index"), INDEX)
        initial_cost = self.checker.cost
        body = self._lower_variables(
            rule, rule.let, context._replace(environment=environment.bind_variables(item=item, index=index))
        )
        source = self.checker.charge_iterations(items.node, initial_cost, environment)
        return create_for(source, item.node, index.node, create_if(create_guard(item), body))

    def _lower_variables(self, rule: Rule, bindings: Sequence[tuple[str, Expression]], context: _Context) -> Statements:
        if not bindings:
            return create_if(*self._lower_body(rule, context))
        (name, expression), *remaining_bindings = bindings
        environment = context.environment
        value = self.checker.check_expression(expression, environment)
        is_alias = value.node.kind in ("constant", "variable") or value.node == EMPTY_LIST
        node = value.node if is_alias else environment.create_local(name)
        variable = Variable(node, value.type, item_facts=value.item_facts)
        environment = environment._replace(variables={**environment.variables, name: variable})
        body = self._lower_variables(rule, remaining_bindings, context._replace(environment=environment))
        body = create_if(create_guard(variable), body)
        return (
            [create_node("let", variable.node, value.node), *body] if body and variable.reads and not is_alias else body
        )

    def _lower_body(self, rule: Rule, context: _Context) -> tuple[Typed, Statements]:
        if not rule.code:
            return TRUE, self._lower_block(rule, self._extend_path(rule, context))
        failure = TRUE
        if rule.expression:
            failure = negate_condition(self.checker.check_expression(rule.expression, context.environment, "boolean"))
        if failure.node == FALSE.node:
            return FALSE, []
        context = context._replace(environment=context.environment.assume_facts(failure.facts_if_true))
        return failure, [self._lower_report(rule, self._extend_path(rule, context))]

    def _lower_block(self, block: Rule, context: _Context) -> Statements:
        branches = []
        for rule in block.rules:
            condition, body = self._lower_branch(rule, context)
            branches.append((condition, body))
            if block.first or (body and body[-1].kind == "return"):
                if condition.node == TRUE.node:
                    break
                context = context._replace(environment=context.environment.assume_facts(condition.facts_if_false))
        if not block.first:
            return [statement for condition, body in branches for statement in create_if(condition, body)]
        statements: Statements = []
        for condition, body in reversed(branches):
            statements = create_if(condition, body, statements)
        return statements

    def _extend_path(self, rule: Rule, context: _Context) -> _Context:
        if not rule.path:
            return context
        path = self.checker.check_expression(rule.path, context.environment, "list")
        step_types = list_branches(self.spec, get_item_type(self.spec, path.type))
        if not all(step_type is INDEX or step_type.type == "string" for step_type in step_types):
            raise ExpressionError("wrong-type", '"path" must be a list of keys and indexes.', 0, rule.path)
        node = self.checker.charge_size(path, context.environment)
        return context._replace(
            path=(*context.path, *(node.operands if node.kind == "list" else [create_node("spread", node)]))
        )

    def _lower_report(self, rule: Rule, context: _Context) -> Node:
        site = context.site
        if rule.message is None:
            raise ExpressionError("missing-key", f'Rule "{rule.code}" requires a "message".')
        if rule.remove and (site.kind != "form" or (rule.remove == "property" and not site.is_property)):
            message = f'"remove: {rule.remove}" requires a rule on a property of the form or of a field.'
            raise ExpressionError("conflict", message, 0, rule.expression or rule.message)
        code = create_constant(context.substitute(rule.code))
        text = self.checker.check_expression(rule.message, context.environment, "string").node
        if site.kind == "check":
            return create_node("return", create_node("tuple", code, text))
        steps = create_node("tuple", *site.steps, *context.path)
        if site.owner is None:
            return create_node("evaluate", create_node("function", steps, code, text, value="report"))
        removal_steps = {"property": create_node("tuple", *site.steps), "path": steps}.get(
            rule.remove, create_constant(None)
        )
        return create_node(
            "evaluate", create_node("method", site.owner, steps, code, text, removal_steps, value="reportViolation")
        )

    def _build_operator_rules(self) -> Rule:
        def read_comparison(kind: str, key: str) -> Expression:
            return Expression.from_tree("", Node(kind, key, (Node("name", "comparison"),)))

        blocks = (
            Rule(
                when=read_comparison("has", name),
                let=(("operand", read_comparison("select", name)),),
                path=Expression.from_tree("", Node("list", None, (Node("literal", name),))),
                rules=operator.rules,
            )
            for name, operator in self.spec.operators.items()
            if operator.rules
        )
        return Rule(rules=tuple(blocks), first=True)

    def _rewrite_operator_applies(self, comparison: Node, kind: Node) -> Node:
        """Return the test of whether the operator of `comparison` applies to an answer of `kind`."""
        tests = [
            create_node(
                "operator",
                Node("has", name, (comparison,)),
                create_node(
                    "operator",
                    create_node("operator", kind, create_node("list", *map(_create_literal, kinds)), value="in"),
                    value="!",
                ),
                value="&&",
            )
            for name, operator in self.spec.operators.items()
            if (kinds := list_operator_kinds(operator))
        ]
        mismatch = reduce(
            lambda left, right: create_node("operator", left, right, value="||"), tests, _create_literal(False)
        )
        return create_node("operator", mismatch, value="!")


def _create_literal(value: object) -> Node:
    return Node("literal", value)
