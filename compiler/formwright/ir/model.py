"""Define the resolved spec, in which `extends` and `like` are applied and each field type is one object shape."""

from collections.abc import Mapping
from dataclasses import dataclass

from formwright.ir.expressions import Expression
from formwright.ir.rules import Operator, Rule
from formwright.runtime.shapes import DEFAULT, FIELD, Capabilities, FieldType, RuleUse, Shape, ShapeTable

__all__ = [
    "DEFAULT",
    "FIELD",
    "KEYWORD_TYPES",
    "NUMBER_TYPES",
    "Capabilities",
    "FieldType",
    "RuleUse",
    "Shape",
    "Spec",
]

NUMBER_TYPES = ("integer", "number")

KEYWORD_TYPES = {
    **dict.fromkeys(("enum", "const"), ("string", *NUMBER_TYPES, "boolean")),
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), NUMBER_TYPES),
    **dict.fromkeys(("minLength", "maxLength", "pattern", "nonBlank"), ("string",)),
    **dict.fromkeys(("minItems", "maxItems"), ("array",)),
}
"""The keys of `Shape.keywords`, mapped to the JSON types that they constrain."""


@dataclass(frozen=True, kw_only=True)
class Spec(ShapeTable):
    name: str
    version: str
    tool_description: str
    guide: tuple[str, ...]
    rules: Mapping[str, Rule]
    """The targets of `RuleUse`. An inline rule is named by its code."""
    operators: Mapping[str, Operator]
    field_list_rules: tuple[RuleUse, ...]
    """Applied to the form's fields, and to each group's."""
    answer_checks: Mapping[str, Rule]
    """A block for each of `ANSWER_CHECK_NAMES`."""
    question: Mapping[str, Expression]
    """The definition of each of `QUESTION_FLAGS`."""
    messages: Mapping[str, str]
