"""Derive the parser's configuration from a spec, so that it uses a host's own names."""

from typing import NamedTuple

from formwright.runtime.parser.work_budget import WorkBudget
from formwright.runtime.shapes import ShapeTable

VERSION = "version"
FIELDS = "fields"
"""The key that distinguishes a form from any other object. Every spec has it."""


class ParserConfig(NamedTuple):
    spec: ShapeTable
    pattern_keys: tuple[str, ...]
    """The keys that hold regular expressions."""
    budget: WorkBudget

    def renew_budget(self) -> "ParserConfig":
        """Return the configuration for one parse. A budget is mutable, so concurrent parses must not share one."""
        return ParserConfig(self.spec, self.pattern_keys, WorkBudget())


def create_parser_config(spec: ShapeTable) -> ParserConfig:
    properties = (entry for shape in spec.walk_shapes() for entry in shape.properties.items())
    pattern_keys = {
        key
        for key, shape in properties
        if any(rule.name == "regex" for rule in spec.resolve_shape(shape).rules + shape.rules)
    }
    return ParserConfig(spec, tuple(pattern_keys), WorkBudget())
