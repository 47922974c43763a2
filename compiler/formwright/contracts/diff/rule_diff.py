"""Find the rules of a target spec that may reject a value that the rules of a source spec accept."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from formwright.api.surface import Surface
from formwright.contracts.diff.constraint_diff import Difference
from formwright.ir.implication import derive_form_facts, extract_logic, implies_rule, is_vacuous
from formwright.ir.model import RuleUse, Spec
from formwright.ir.rules import Rule
from formwright.runtime.formatting import quote_value
from formwright.testing.sampling.hints import RuleHints, collect_hints, get_error_code, walk_used_rules


class RuleDifference(NamedTuple):
    difference: Difference
    hints: RuleHints
    error_codes: frozenset[str]
    """The codes with which the target rule can fail; empty for any."""
    requires_witness: bool = False
    """Whether the difference is probably harmless, and so is reported only with a witness."""
    feature: str = ""
    """The removed feature that causes the difference."""


class RuleComparator:
    def __init__(self, source: Surface, target: Surface, is_for_answers: bool = False) -> None:
        """Form rules are compared on the forms of `source`, and answer rules on the forms that both accept."""
        self.source_spec, self.target_spec = source_spec, target_spec = source.spec, target.spec
        narrowed_specs = [source_spec, target_spec] if is_for_answers else [source_spec]
        self._facts = derive_form_facts(narrowed_specs, [source.source, target.source])._replace(
            is_answer_rule=is_for_answers
        )
        self._get_source_logic = cache(partial(extract_logic, source_spec, facts=self._facts))
        self._get_target_logic = cache(partial(extract_logic, target_spec, facts=self._facts))
        self._get_target_hints = cache(lambda use: collect_hints(target_spec, [use]))

    def compare_rules(self, source_uses: Sequence[RuleUse], target_uses: Sequence[RuleUse]) -> Iterator[RuleDifference]:
        for use in target_uses:
            logic, source_logics = self._get_target_logic(use), map(self._get_source_logic, source_uses)
            if not (any(implies_rule(source_logic, logic) for source_logic in source_logics) or is_vacuous(logic)):
                yield self._describe_rule(use, use in source_uses)

    def is_equivalent(self, source_rule: Rule, target_rule: Rule) -> bool:
        source_logic = extract_logic(self.source_spec, source_rule, self._facts)
        target_logic = extract_logic(self.target_spec, target_rule, self._facts)
        return implies_rule(source_logic, target_logic) and implies_rule(target_logic, source_logic)

    def compare_feature_tests(self, target_uses: Sequence[RuleUse]) -> Iterator[RuleDifference]:
        """Find the rules that test `"name" in features` for a feature that only the source has."""
        for feature in (name for name in self.source_spec.features if name not in self.target_spec.features):
            for hints in map(self._get_target_hints, target_uses):
                if feature in hints.literals:
                    yield RuleDifference(describe_removed_feature(feature), hints, frozenset(), feature=feature)

    def _describe_rule(self, use: RuleUse, is_changed: bool) -> RuleDifference:
        subject, hints = f"The rule {' '.join(use).strip()}", self._get_target_hints(use)
        if is_changed:
            sources = (_format_rule(spec, use) for spec in (self.source_spec, self.target_spec))
            difference = Difference("rule-tightened", subject, *sources)
            hints |= collect_hints(self.source_spec, [use])
        else:
            difference = Difference("rule-added", subject, "off", "on")
        used_rules = walk_used_rules(self.target_spec, [use])
        error_codes = frozenset(get_error_code(self.target_spec, *entry) for entry in used_rules)
        # A new rule that names a new key is unlikely to reject an old form, which lacks that key.
        return RuleDifference(
            difference, hints, error_codes, not is_changed and use.argument in self._facts.absent_keys
        )


def describe_removed_feature(feature: str) -> Difference:
    return Difference("feature-removed", f"The feature {quote_value(feature)}", "on", "off")


def _format_rule(spec: Spec, use: RuleUse) -> str:
    parts = [
        f"{prefix}{' '.join(expression.source.split())}"
        for _, rule in walk_used_rules(spec, [use])
        for prefix, expression in (
            ("when ", rule.when),
            ("each ", rule.each),
            *((f"{name} = ", value) for name, value in rule.let),
            ("", rule.expression),
        )
        if expression
    ]
    text = "; ".join(parts)
    return f"`{text}`" if len(text) <= 200 else f"`{text[:200]}...`"
