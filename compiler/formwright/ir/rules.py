"""Define the rules and condition operators of a spec."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from formwright.ir.expressions import Expression
from formwright.runtime.shapes import RuleUse

CONDITION = "Condition"
"""The name of the shape of `showIf`. Each operator is one of its branches."""

OPERATOR_RULES = "operatorRules"
"""The reserved rule name that stands for the `rules` of the operator that `comparison` uses."""

ANSWER_CHECK_NAMES = ("string", "number", "boolean", "file", "fileContent", "object", "group", "list", "listContent")
QUESTION_FLAGS = ("required", "locked", "secret")
MESSAGE_NAMES = ("required", "readOnly", "unknownField")


@dataclass(frozen=True)
class Rule:
    """A check, which has a `code`, or a block of `rules`. Evaluation applies `when`, then `each`, then `let`."""

    code: str = ""
    expression: Expression | None = None
    """The check fails if this is false or absent."""
    message: Expression | None = None
    when: Expression | None = None
    each: Expression | None = None
    """A list. The rest of the rule runs for each `item`, with its `index`."""
    let: tuple[tuple[str, Expression], ...] = ()
    path: Expression | None = None
    """A list of keys and indexes from the enclosing rule's path to that of the error."""
    remove: str = ""
    """What lenient mode removes instead of failing: "property", which has the rule, or the value at "path"."""
    rules: tuple[Rule | RuleUse, ...] = ()
    first: bool = False
    """Whether `rules` is an if-else chain."""
    parameter: str = ""
    """The variable for the argument of a named rule. It also replaces `{parameter}` in codes and descriptions."""
    placement: str = ""
    """Where a named rule belongs, for the diagnostic when it does not type-check."""
    feature: str = ""
    guide: str = ""
    description: str = ""
    examples: Mapping[str, list[Any]] = field(default_factory=dict)
    """`valid` and `invalid` values of `self`, for the sampler."""

    def walk_rules(self) -> Iterator[Rule]:
        """Yield this rule and those nested in it, without following names."""
        yield self
        for rule in self.rules:
            if isinstance(rule, Rule):
                yield from rule.walk_rules()

    def list_expressions(self) -> list[Expression]:
        """Return the expressions and messages of this rule and of those nested in it."""
        return [
            expression
            for rule in self.walk_rules()
            for expression in (rule.when, rule.each, *dict(rule.let).values(), rule.path, rule.expression, rule.message)
            if expression
        ]

    def list_uses(self) -> list[RuleUse]:
        return [use for rule in self.walk_rules() for use in rule.rules if isinstance(use, RuleUse)]


@dataclass(frozen=True)
class Operator:
    expression: Expression
    """Evaluated on an answer, `self`, and the condition's `operand`."""
    answer: tuple[str, ...] = ()
    """The kinds of answer that it applies to; empty for any. "string" includes dates and times."""
    rules: tuple[RuleUse, ...] = ()
    feature: str = ""
    guide: str = ""
