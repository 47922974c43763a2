"""Translate a node tree's conditions into a `showIf` that is true for the same documents."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from formwright.converters.json_schema.encoder import is_expected
from formwright.converters.json_schema.merging import format_canonical_json
from formwright.converters.json_schema.nodes import (
    ALWAYS,
    ArrayNode,
    ChoiceNode,
    Condition,
    Disjunction,
    Node,
    Property,
    ScalarNode,
)
from formwright.json_values import ABSENT, JsonObject

TRUE: JsonObject = {"allOf": []}
FALSE: JsonObject = {"anyOf": []}

_ANNOTATIONS = frozenset(("title", "description", "$comment"))
_OPERATOR_BY_KEYWORD = {"minimum": "gte", "maximum": "lte", "exclusiveMinimum": "gt", "exclusiveMaximum": "lt"}


class UnsupportedConditionError(Exception):
    """`showIf` cannot express the condition."""


class ObjectScope(NamedTuple):
    """An enclosing object, as a field inside it sees it."""

    properties: dict[str, Property]
    shadowing_ids: frozenset[str] = frozenset()
    """The ids in the groups in between, which hide the object's own fields from a condition."""


class ConditionTranslator:
    def __init__(self) -> None:
        self._options_by_node: dict[Node, dict[str, str]] = {}

    def translate_visibility(
        self, active_when: Disjunction, forbidden_when: Disjunction, scopes: Sequence[ObjectScope]
    ) -> JsonObject:
        active, forbidden = (
            _join_any(
                [
                    _join_all([self._translate_condition(condition, scopes) for condition in conjunction])
                    for conjunction in disjunction
                ]
            )
            for disjunction in (active_when, forbidden_when)
        )
        return _join_all([active, _negate_condition(forbidden)])

    def _translate_condition(self, condition: Condition, scopes: Sequence[ObjectScope]) -> JsonObject:
        scope = scopes[condition.depth]
        if condition.is_selector:
            return {"field": condition.key, "in": condition.values}
        if condition.schema is None:
            return self._translate_property(scope, condition.key, {"enum": condition.values}, is_required=True)
        return self._translate_object(scope, condition.schema)

    def _translate_object(self, scope: ObjectScope, schema: Any) -> JsonObject:
        if isinstance(schema, bool):
            return TRUE if schema else FALSE
        parts, required = [], schema.get("required", ())
        for key, subschema in (dict.fromkeys(required, True) | schema.get("properties", {})).items():
            parts.append(self._translate_property(scope, key, {} if subschema is True else subschema, key in required))
        for keyword, value in schema.items():
            if keyword == "not":
                parts.append(_negate_condition(self._translate_object(scope, value)))
            elif keyword in ("allOf", "anyOf"):
                join = _join_all if keyword == "allOf" else _join_any
                parts.append(join([self._translate_object(scope, subschema) for subschema in value]))
            elif keyword not in (*_ANNOTATIONS, "properties", "required") and (keyword, value) != ("type", "object"):
                raise UnsupportedConditionError
        return _join_all(parts)

    def _translate_property(self, scope: ObjectScope, key: str, schema: Any, is_required: bool) -> JsonObject:
        member = scope.properties.get(key)
        if not member or member.node.id in scope.shadowing_ids or not isinstance(schema, dict):
            raise UnsupportedConditionError
        node = member.node
        if not (isinstance(node, ScalarNode | ChoiceNode) or (isinstance(node, ArrayNode) and not node.is_group)):
            raise UnsupportedConditionError
        tests = {keyword: value for keyword, value in schema.items() if keyword not in _ANNOTATIONS}
        if tests.get("type") == node.schema.get("type"):
            tests.pop("type", None)
        is_answered = {"field": node.id, "notEmpty": True}
        matches = _join_all([self._translate_keyword(node, keyword, value) for keyword, value in tests.items()])
        if node.empty_value is not ABSENT and (member.required_when or node.default is not ABSENT):
            # An unanswered field may then stand for null, "" or [], so `notEmpty` does not tell whether its key exists.
            values = tests.get("enum", [tests.get("const", node.empty_value)])
            if (node.empty_value in values and "contains" not in tests) or not (
                is_required or member.required_when == ALWAYS
            ):
                raise UnsupportedConditionError
            return matches
        if not tests:
            return is_answered if is_required else TRUE
        # `properties` accepts a missing key, but a key that is always required is only missing until it is answered.
        if is_required or (is_expected(member) and member.active_when == ALWAYS):
            return matches
        return _join_any([_negate_condition(is_answered), matches])

    def _translate_keyword(self, node: Node, keyword: str, value: Any) -> JsonObject:
        if isinstance(node, ArrayNode):
            if keyword != "contains" or not isinstance(value, dict) or list(value) not in (["const"], ["enum"]):
                raise UnsupportedConditionError
            [(keyword, value)], choices = value.items(), node.item
        else:
            choices = node
        if keyword in _OPERATOR_BY_KEYWORD and isinstance(node, ScalarNode):
            return {"field": node.id, _OPERATOR_BY_KEYWORD[keyword]: value}
        if keyword not in ("const", "enum"):
            raise UnsupportedConditionError
        values = value if keyword == "enum" else [value]
        if isinstance(choices, ChoiceNode):
            if choices not in self._options_by_node:
                self._options_by_node[choices] = {
                    format_canonical_json(choice): option for option, choice in choices.choices.items()
                }
            options = self._options_by_node[choices]
            values = [options[text] for text in map(format_canonical_json, values) if text in options]
        return {"field": node.id, "in": values} if values else FALSE


def _join_all(parts: list[JsonObject]) -> JsonObject:
    parts = [part for part in parts if part != TRUE]
    return FALSE if FALSE in parts else parts[0] if len(parts) == 1 else {"allOf": parts}


def _join_any(parts: list[JsonObject]) -> JsonObject:
    parts = [part for part in parts if part != FALSE]
    if parts and all("in" in part and part["field"] == parts[0]["field"] for part in parts):
        return {"field": parts[0]["field"], "in": [value for part in parts for value in part["in"]]}
    return TRUE if TRUE in parts else parts[0] if len(parts) == 1 else {"anyOf": parts}


def _negate_condition(condition: JsonObject) -> JsonObject:
    return FALSE if condition == TRUE else TRUE if condition == FALSE else {"not": condition}
