"""Define the changes that a comparison reports, and the version bump that each requires."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from formwright.contracts.versions import BUMPS, Bump
from formwright.json_values import JsonObject

Direction = Literal["narrows", "parsing", "answers", "names", "widens", "tolerates", "wording"]

DIRECTIONS: dict[Direction, tuple[Bump, str]] = {
    "narrows": ("major", "Forms that were valid no longer are."),
    "parsing": ("major", "Model output that parsed no longer does."),
    "answers": ("major", "Answers look different."),
    "names": ("major", "Code that uses the old name stops working."),
    "widens": ("minor", "New forms may surprise an old renderer."),
    "tolerates": ("minor", "More model output parses."),
    "wording": ("patch", "Only the wording changed."),
}

_INVERSE_FORM_RULES = {
    "field-type-removed": "field-type-added",
    "feature-removed": "feature-added",
    "property-removed": "property-added",
    "property-checked": "property-unchecked",
    "required-added": "required-removed",
    "object-closed": "object-opened",
    "alternative-removed": "alternative-added",
    "type-narrowed": "type-widened",
    "enum-narrowed": "enum-widened",
    "bound-tightened": "bound-loosened",
    "limit-lowered": "limit-raised",
    "pattern-narrowed": "pattern-widened",
    "rule-added": "rule-removed",
    "rule-tightened": "rule-loosened",
    "operator-narrowed": "operator-widened",
}
_INVERSE_PARSER_RULES = {"shorthand-removed": "shorthand-added", "forbidden-key-added": "forbidden-key-removed"}

INVERSE_RULES = _INVERSE_FORM_RULES | _INVERSE_PARSER_RULES
"""For each breaking rule, the rule that applies when the old and new sides are swapped."""

DIRECTIONS_BY_RULE: dict[str, Direction] = {
    **dict.fromkeys((*_INVERSE_FORM_RULES, "surface-removed"), "narrows"),
    **dict.fromkeys((*_INVERSE_PARSER_RULES, "unknown-key-checked", "repair-removed"), "parsing"),
    **dict.fromkeys(("answer-changed", "operator-changed", "form-field-changed"), "answers"),
    **dict.fromkeys(("tool-renamed", "class-renamed", "rule-renamed", "provider-removed", "form-removed"), "names"),
    **dict.fromkeys((*_INVERSE_FORM_RULES.values(), "surface-added", "provider-added", "fence-renamed"), "widens"),
    **dict.fromkeys(("form-added", "form-field-added"), "widens"),
    **dict.fromkeys(_INVERSE_PARSER_RULES.values(), "tolerates"),
    **dict.fromkeys(("wording-changed", "prompt-changed"), "wording"),
}

WORDING_MESSAGE = "The wording changed."


class Witness(NamedTuple):
    """An input for which the `Surface` method `method` succeeds on one side and fails on the other."""

    method: Literal["validate", "parse", "validate_answers"]
    form: JsonObject
    error: str
    answers: JsonObject | None = None
    accepted_by: Literal["old", "new"] = "old"


class Change(NamedTuple):
    rule: str
    location: str
    message: str
    witness: Witness | None = None
    surface: str = ""

    @property
    def direction(self) -> Direction:
        return DIRECTIONS_BY_RULE[self.rule]

    @property
    def bump(self) -> Bump:
        return DIRECTIONS[self.direction][0]

    @property
    def is_undecided(self) -> bool:
        """Whether the change has neither a witness nor a proof of compatibility."""
        return self.witness is None and self.direction in ("narrows", "parsing", "answers")


def get_required_bump(changes: Iterable[Change]) -> Bump:
    return max((change.bump for change in changes), key=BUMPS.index, default="none")
