"""Prove, where it is evident from their syntax, that one rule accepts every value that another accepts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from formwright.ir.expressions import Expression, Node
from formwright.ir.model import RuleUse, Spec
from formwright.ir.rules import OPERATOR_RULES, Rule

_TRUE, _FALSE = Node("literal", "true"), Node("literal", "false")
_MIRRORED_OPERATORS = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


class RuleLogic(NamedTuple):
    """The members of a rule that decide which values it accepts, with named rules inlined."""

    bindings: tuple[object, ...]
    """The argument, `each` and `let`, which must be equal for two rules to be comparable."""
    guard: Node
    condition: Node
    is_chain: bool
    children: tuple["RuleLogic", ...]


class FormFacts(NamedTuple):
    """What is known of every form to which a rule is applied."""

    absent_keys: frozenset[str] = frozenset()
    absent_types: frozenset[str] = frozenset()
    max_field_count: float = math.inf
    is_answer_rule: bool = False
    """Whether `self` is an answer, whose keys are unrelated to `absent_keys`."""


NO_FACTS = FormFacts()


def derive_form_facts(narrowed_specs: Sequence[Spec], wider_specs: Sequence[Spec]) -> FormFacts:
    """Return what `wider_specs` declare that a form accepted by all of `narrowed_specs` cannot have."""
    specs = (*narrowed_specs, *wider_specs)
    key_sets = [frozenset(key for shape in spec.walk_shapes() for key in shape.properties) for spec in specs]
    type_sets = [frozenset(spec.field_types) for spec in specs]
    absent_keys, absent_types = (
        frozenset.union(*sets) - frozenset.intersection(*sets[: len(narrowed_specs)]) for sets in (key_sets, type_sets)
    )
    return FormFacts(absent_keys, absent_types, min(spec.max_field_count or math.inf for spec in narrowed_specs))


def extract_logic(spec: Spec, rule: Rule | RuleUse, facts: FormFacts = NO_FACTS, argument: str = "") -> RuleLogic:
    if isinstance(rule, RuleUse):
        # Each operator's rules are compared with the operator.
        return extract_logic(
            spec, Rule() if rule.name == OPERATOR_RULES else spec.rules[rule.name], facts, rule.argument
        )
    variables = tuple((name, normalize_expression(expression)) for name, expression in rule.let)
    return RuleLogic(
        (argument, normalize_expression(rule.each), variables),
        normalize_expression(rule.when, facts),
        _FALSE if rule.code and not rule.expression else normalize_expression(rule.expression, facts),
        rule.first,
        tuple(extract_logic(spec, child, facts) for child in rule.rules),
    )


def normalize_expression(expression: Expression | None, facts: FormFacts = NO_FACTS) -> Node:
    """Return the tree without source offsets, with each comparison's literal on the right, and `facts` applied."""
    return _normalize_node(expression.tree, facts) if expression else _TRUE


def _normalize_node(node: Node, facts: FormFacts) -> Node:
    kind, value = node.kind, node.value
    operands = tuple(_normalize_node(operand, facts) for operand in node.operands)
    if kind == "literal":
        # In Python, True equals 1.
        return (_TRUE if value else _FALSE) if type(value) is bool else Node("constant", value)
    if (kind, value, len(operands)) == ("operator", "-", 1) and operands[0].kind == "constant":
        return Node("constant", -operands[0].value)
    if kind == "operator" and value in _MIRRORED_OPERATORS and operands[0].kind == "constant":
        value, operands = _MIRRORED_OPERATORS[value], operands[::-1]
    return _apply_facts(Node(kind, value, operands), facts)


def _apply_facts(node: Node, facts: FormFacts) -> Node:
    match node[:3]:
        case ("has", key, _) if key in facts.absent_keys and _is_form_value(node, facts):
            return _FALSE
        case ("operator", "==" | "!=", (Node("select", "type") as subject, Node("constant", name))) if (
            name in facts.absent_types and _is_form_value(subject, facts)
        ):
            return _FALSE if node.value == "==" else _TRUE
        case ("operator", "in", (Node("select", "type") as subject, Node("list", _, items))) if _is_form_value(
            subject, facts
        ):
            items = tuple(item for item in items if item.value not in facts.absent_types)
            return Node("operator", "in", (subject, Node("list", None, items))) if items else _FALSE
        case ("macro", "exists" | "filter", (_, _, body)) if implies_expression(body, _FALSE):
            return _FALSE if node.value == "exists" else Node("list")
        case ("macro", "all", (_, _, body)) if implies_expression(_TRUE, body):
            return _TRUE
        case ("operator", "<" | "<=", (Node("call", "size", (items,)), Node("constant", bound))):
            max_size = _get_max_size(items, facts)
            return _TRUE if max_size < bound or (node.value, max_size) == ("<=", bound) else node
    return node


def _is_form_value(selection: Node, facts: FormFacts) -> bool:
    """Return whether `selection` reads the form rather than an answer, whose parts may have any name."""
    return not facts.is_answer_rule or [*selection.walk_nodes()][-1].value in ("field", "form")


def _get_max_size(items: Node, facts: FormFacts) -> float:
    if items.kind == "macro":
        return _get_max_size(items.operands[0], facts)
    if items[:2] == ("select", "fields") and not facts.is_answer_rule:
        return facts.max_field_count
    return len(items.operands) if items.kind == "list" else math.inf


def is_vacuous(logic: RuleLogic) -> bool:
    """Return True only if the rule accepts every value."""
    return implies_expression(logic.guard, _FALSE) or (
        implies_expression(_TRUE, logic.condition) and all(map(is_vacuous, logic.children))
    )


def implies_rule(source: RuleLogic, target: RuleLogic) -> bool:
    """Return True only if `target` accepts every value that `source` accepts."""
    if source == target or is_vacuous(target):
        return True
    # In a chain, a change to one branch changes which of the others run.
    if source.bindings != target.bindings or source.is_chain or target.is_chain:
        return False
    return (
        implies_expression(target.guard, source.guard)
        and implies_expression(source.condition, target.condition)
        and all(any(implies_rule(other, child) for other in source.children) for child in target.children)
    )


def implies_expression(source: Node, target: Node) -> bool:
    """Return True only if `target` is true whenever `source` is."""
    if source in (target, _FALSE) or target == _TRUE:
        return True
    if source[:2] == ("operator", "||"):
        return all(implies_expression(operand, target) for operand in source.operands)
    if target[:2] == ("operator", "&&"):
        return all(implies_expression(source, operand) for operand in target.operands)
    if source[:2] == ("operator", "&&") and any(implies_expression(operand, target) for operand in source.operands):
        return True
    if target[:2] == ("operator", "||"):
        return any(implies_expression(source, operand) for operand in target.operands)
    if target[:2] == ("operator", "!"):
        negated_source = source.operands[0] if source[:2] == ("operator", "!") else _FALSE
        return implies_expression(target.operands[0], negated_source)
    if source[:2] == target[:2] and source[:2] in (("macro", "all"), ("macro", "exists")):
        return source.operands[:2] == target.operands[:2] and implies_expression(source.operands[2], target.operands[2])
    is_same_subject = source.kind == target.kind == "operator" and source.operands[0] == target.operands[0]
    return is_same_subject and _implies_comparison(source.value, source.operands[-1], target.value, target.operands[-1])


def _implies_comparison(source_operator: str, source_bound: Node, target_operator: str, target_bound: Node) -> bool:
    if source_operator == target_operator == "in":
        is_listed = source_bound.kind == target_bound.kind == "list"
        return is_listed and set(source_bound.operands) <= set(target_bound.operands)
    if target_operator not in ("<", "<=", ">", ">=") or source_operator not in (
        "==",
        target_operator[0],
        f"{target_operator[0]}=",
    ):
        return False
    if source_bound == target_bound:
        return target_operator.endswith("=")
    if not all(bound.kind == "constant" and type(bound.value) is not str for bound in (source_bound, target_bound)):
        return False
    return bool(source_bound.value < target_bound.value) == target_operator.startswith("<")
