"""Choose the field type and the constraints for a node that one control collects.

A constraint is given to the field only if the page applies it as JSON Schema does; the schema checks the others.
"""

import math
import re

from formwright.converters.json_schema.keywords import DECIMAL_FORMAT
from formwright.converters.json_schema.labels import create_choice_options
from formwright.converters.json_schema.merging import get_value_types
from formwright.converters.json_schema.nodes import ArrayNode, ChoiceNode, Node, ScalarNode
from formwright.json_values import JsonObject

JSON_HINTS: JsonObject = {"display": "textarea", "variant": "json"}

_MAX_RADIO_OPTIONS = 7
_MAX_SINGLE_LINE_LENGTH = 200
_FIELD_TYPE_BY_FORMAT = {"date": "date", "email": "email", "date-time": "datetime", "url": "url"}
_PLACEHOLDER_BY_FORMAT = {"time": "15:00:00Z", "uri": "https://example.com", "duration": "P3D"}
# The formats that `hints.variant` selects a control for, each with a pattern that a complete value matches.
_PATTERN_BY_VARIANT = {
    "date-time-local": r"^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d",
    "time-local": r"^\d\d:\d\d",
    DECIMAL_FORMAT: r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$",
}
# A form's pattern lacks the `u` flag, without which these match UTF-16 code units instead of characters.
_UNICODE_DEPENDENT = re.compile(r"\\[pPu]\{|\\[SWD]|\[\^|(?<!\\)\.|[^\x00-\uffff]")


def create_control(node: Node, is_required: bool) -> JsonObject:
    schema = node.schema
    if isinstance(node, ChoiceNode):
        return create_choice_control(create_choice_options(node))
    if isinstance(node, ArrayNode) and isinstance(node.item, ChoiceNode):
        bounds = copy_keywords(schema, minItems="minSelect", maxItems="maxSelect")
        return {"type": "select", "multiple": True, "options": create_choice_options(node.item), **bounds}
    if isinstance(node, ArrayNode):
        return {"type": "list", **copy_keywords(schema, minItems="minItems", maxItems="maxItems")}
    if not isinstance(node, ScalarNode):
        return {"type": "text", "hints": JSON_HINTS, "placeholder": "JSON"}
    if "enum" in schema:
        # `mustBeTrue` also requires an answer.
        return {"type": "boolean", "validation": {"mustBeTrue": is_required}}
    [value_type] = get_value_types(schema)
    if value_type in ("integer", "number"):
        return {"type": "number", "validation": _create_number_validation(schema, value_type == "integer")}
    return _create_text_control(node) if value_type == "string" else {"type": "boolean"}


def create_choice_control(options: list[JsonObject]) -> JsonObject:
    return {"type": "radio" if len(options) <= _MAX_RADIO_OPTIONS else "select", "options": options}


def copy_keywords(schema: JsonObject, **target_keys: str) -> JsonObject:
    return {target: schema[keyword] for keyword, target in target_keys.items() if keyword in schema}


def _create_text_control(node: ScalarNode) -> JsonObject:
    schema, text_format = node.schema, str(node.schema.get("format"))
    pattern = schema.get("pattern", _PATTERN_BY_VARIANT.get(text_format))
    is_portable = pattern and not ("pattern" in schema and _UNICODE_DEPENDENT.search(pattern))
    validation = {"pattern": pattern} if is_portable else {}
    lengths = copy_keywords(schema, minLength="minLength", maxLength="maxLength")
    if node.is_withheld:
        return {"type": "text", "validation": validation | lengths, "hints": {"display": "password"}}
    if text_format in _FIELD_TYPE_BY_FORMAT and not (text_format == "date-time" and "pattern" in schema):
        return {"type": _FIELD_TYPE_BY_FORMAT[text_format], "validation": validation}
    field: JsonObject = {"type": "text", "validation": validation | lengths}
    is_long = "format" not in schema and schema.get("maxLength", 0) > _MAX_SINGLE_LINE_LENGTH
    # A schema's own pattern may require a syntax that the variant's control does not write.
    if text_format in _PATTERN_BY_VARIANT and "pattern" not in schema:
        field["hints"] = {"variant": text_format}
    elif is_long or text_format == "textarea":
        field["hints"] = {"display": "textarea"}
    example = next(iter(schema.get("examples", ())), _PLACEHOLDER_BY_FORMAT.get(text_format))
    return field | ({"placeholder": example} if isinstance(example, str) else {})


def _create_number_validation(schema: JsonObject, is_integer: bool) -> JsonObject:
    """Return inclusive bounds that reject nothing which the schema accepts."""
    lower_bounds, upper_bounds = ([schema[key]] if key in schema else [] for key in ("minimum", "maximum"))
    if type(bound := schema.get("exclusiveMinimum", False)) is not bool:
        lower_bounds.append(math.floor(bound) + 1 if is_integer else bound)
    if type(bound := schema.get("exclusiveMaximum", False)) is not bool:
        upper_bounds.append(math.ceil(bound) - 1 if is_integer else bound)
    bounds = ({"min": max(lower_bounds)} if lower_bounds else {}) | ({"max": min(upper_bounds)} if upper_bounds else {})
    return bounds | {"integer": is_integer}
