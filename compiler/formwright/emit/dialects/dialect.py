"""Load the JSON Schema subset of each provider from spec/dialects.yaml."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from formwright.json_values import JsonObject

STRUCTURAL_KEYWORDS = (
    "type",
    "description",
    "properties",
    "required",
    "additionalProperties",
    "items",
    "anyOf",
    "$ref",
    "$defs",
)
_NUMERIC_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")

# Anchored literals and plain classes, each with one quantifier at most. Beyond that the engines differ: `\d` crashes
# llama.cpp, Anthropic rejects lookaround, and `.` lets a grammar end the JSON string.
_PORTABLE_PATTERN = re.compile(
    r"\^(?:(?:[\w ,:@/-]|\\\.|\[[\w .,:@/+-]+\])(?:[+*?]|\{\d\d?(?:,\d?\d?)?\})?)+\$", re.ASCII
)


@dataclass(frozen=True)
class Dialect:
    """A JSON Schema subset. The header comment of spec/dialects.yaml documents each attribute."""

    name: str
    providers: Sequence[str]
    keywords: Sequence[str]
    largest: Mapping[str, int] = field(default_factory=dict)
    integer_bounds_only: bool = False
    requires_all: bool = False
    fill_above: int | None = None
    merged_fields: bool = False
    nesting: int | None = None
    distinct_first_keys: bool = False
    grammar_buffer: Mapping[str, int] | None = None
    budgets: Mapping[str, int] = field(default_factory=dict)

    def supports_keyword(self, node: JsonObject, keyword: str) -> bool:
        """Return whether the provider accepts and enforces `keyword` with its value in `node`."""
        if keyword not in self.keywords:
            return keyword in STRUCTURAL_KEYWORDS
        if keyword == "pattern":
            return _PORTABLE_PATTERN.fullmatch(node[keyword]) is not None
        if keyword in _NUMERIC_BOUNDS and self.integer_bounds_only:
            return bool(node["type"] == "integer")
        return keyword not in self.largest or node[keyword] <= self.largest[keyword]


def get_dialect(provider: str) -> Dialect:
    return _load_dialects()[provider]


@cache
def _load_dialects() -> dict[str, Dialect]:
    from formwright.frontend.documents import parse_document

    text = (files("formwright") / "spec" / "dialects.yaml").read_text(encoding="utf-8")
    dialects = [
        Dialect(name, **{re.sub("([A-Z])", r"_\1", key).lower(): value for key, value in attributes.items()})
        for name, attributes in parse_document(text, "dialects.yaml").data["dialects"].items()
    ]
    return {provider: dialect for dialect in dialects for provider in dialect.providers}
