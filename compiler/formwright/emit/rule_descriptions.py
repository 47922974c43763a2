"""Describe a spec's rules: their guidance for the prompt, and their summaries for the reference."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from formwright.emit.templates import escape_markdown, format_code_span
from formwright.ir.model import RuleUse, Spec
from formwright.ir.rules import Rule
from formwright.runtime.answers.values import list_answer_parts


def list_answer_rules(answer: Mapping[str, Any] | None) -> list[RuleUse]:
    """Return the rules of `answer` and of its parts."""
    return [RuleUse(name) for part in list_answer_parts(answer or {}) for name in part.get("rules", ())]


def iter_rule_guides(spec: Spec, uses: Iterable[RuleUse]) -> Iterator[str]:
    """Yield the `guide` of each rule in `uses`, and of the rules that those contain or name."""
    pending_uses = list(dict.fromkeys(uses))
    for use in pending_uses:
        if named_rule := spec.rules.get(use.name):
            guides = (rule.guide for rule in named_rule.walk_rules() if rule.guide)
            yield from (_substitute_argument(guide, named_rule, use) for guide in guides)
            pending_uses += [nested_use for nested_use in named_rule.list_uses() if nested_use not in pending_uses]


def describe_rule(spec: Spec, use: RuleUse) -> str:
    """Return the rule's `description` in Markdown, or else its guidance and each check's code and expression."""
    named_rule = spec.rules[use.name]
    if named_rule.description:
        return escape_markdown(_substitute_argument(named_rule.description, named_rule, use))
    checks = (
        f"error {format_code_span(_substitute_argument(rule.code, named_rule, use))}"
        + (f" if {format_code_span(rule.when.source)}" if rule.when else "")
        + (f" unless {format_code_span(rule.expression.source)}" if rule.expression else "")
        for rule in named_rule.walk_rules()
        if rule.code
    )
    guides = (escape_markdown(guide).removesuffix(".") for guide in iter_rule_guides(spec, [use]))
    return "; ".join([*guides, *checks]) or f"rule {format_code_span(use.name)}"


def _substitute_argument(text: str, rule: Rule, use: RuleUse) -> str:
    return text.replace(f"{{{rule.parameter}}}", use.argument) if rule.parameter else text
