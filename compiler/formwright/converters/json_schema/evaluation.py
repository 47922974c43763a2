"""Evaluate a node tree's conditions against a document, and select the union branch that a value belongs to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from formwright.converters.json_schema.nodes import (
    ROW_KEY,
    ROW_VALUE,
    ArrayNode,
    Branch,
    Condition,
    Disjunction,
    Node,
    ObjectNode,
    Property,
    Rows,
    ScalarNode,
    Selector,
    TupleNode,
)
from formwright.converters.json_schema.references import SchemaResolver
from formwright.json_values import JsonObject, is_json_equal


class Frame(NamedTuple):
    """One enclosing object: its value in the document, and the answers to its selectors."""

    value: JsonObject
    answers: JsonObject


class ConditionEvaluator:
    def __init__(self, resolver: SchemaResolver) -> None:
        self.resolver = resolver

    def evaluate_any(self, disjunction: Disjunction, frames: Sequence[Frame]) -> bool:
        return any(
            all(self.evaluate_condition(condition, frames) for condition in conjunction) for conjunction in disjunction
        )

    def evaluate_condition(self, condition: Condition, frames: Sequence[Frame]) -> bool:
        frame = frames[condition.depth]
        if condition.schema is not None:
            return self.resolver.is_valid(condition.schema, frame.value)
        source = frame.answers if condition.is_selector else frame.value
        return condition.key in source and any(
            is_json_equal(source[condition.key], value) for value in condition.values
        )

    def is_active(self, member: Property, frames: Sequence[Frame]) -> bool:
        return self.evaluate_any(member.active_when, frames) and not self.evaluate_any(member.forbidden_when, frames)

    def select_branch(self, selector: Selector, value: Any) -> Branch | None:
        """Prefer a branch that declares more of the keys of `value`, then one that accepts it, then one of its type."""
        scores = [self._count_matching_keys(branch, value) for branch in selector.branches]
        ranked_branches = [
            branch for _, branch in sorted(zip(scores, selector.branches, strict=True), key=lambda pair: -pair[0])
        ]
        candidates = [branch for branch in ranked_branches if branch.node is None or _can_represent(branch.node, value)]
        accepting_branches = (branch for branch in candidates if self.resolver.is_valid(branch.schema, value))
        return next(accepting_branches, candidates[0] if candidates else None)

    def select_options(self, node: ObjectNode, value: JsonObject) -> JsonObject:
        """Return the answers to the selectors of `node` that describe `value`."""
        selections = ((selector.id, self.select_branch(selector, value)) for selector in node.selectors)
        return {selector_id: branch.option for selector_id, branch in selections if branch}

    def assign_rows(self, node: ObjectNode, value: JsonObject) -> dict[Rows, list[JsonObject]]:
        """Return the undeclared members of `value` as key and value rows, under the first `Rows` that fits each key."""
        entries_by_rows: dict[Rows, list[JsonObject]] = {rows: [] for rows in node.rows}
        declared_keys = {member.key for member in node.properties} if node.rows else value.keys()
        for key in value:
            if key not in declared_keys:
                matching = (rows for rows in node.rows if self.resolver.is_valid(rows.key_schema, key))
                entries_by_rows[next(matching, node.rows[-1])].append({ROW_KEY: key, ROW_VALUE: value[key]})
        return entries_by_rows

    @staticmethod
    def _count_matching_keys(branch: Branch, value: Any) -> int:
        return sum(key in value for key in branch.keys) if isinstance(value, dict) else 0


def _can_represent(node: Node, value: Any) -> bool:
    if isinstance(node, ObjectNode):
        return isinstance(value, dict)
    if isinstance(node, ArrayNode | TupleNode):
        return isinstance(value, list)
    return not isinstance(node, ScalarNode) or isinstance(value, str | int | float)
