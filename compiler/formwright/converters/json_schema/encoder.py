"""Encode a document, with the schema's defaults, as the answers that the form starts from."""

from collections.abc import Sequence
from typing import Any

import orjson

from formwright.converters.json_schema.evaluation import ConditionEvaluator
from formwright.converters.json_schema.merging import format_canonical_json
from formwright.converters.json_schema.nodes import (
    ArrayNode,
    ChoiceNode,
    JsonNode,
    Node,
    ObjectNode,
    Property,
    ScalarNode,
    TupleNode,
    UnionNode,
)
from formwright.json_values import ABSENT, JsonObject, is_json_equal

SECRET_PLACEHOLDER = "\u2022" * 8
"""Followed by the secret's index, this stands for a prefilled secret, which never goes to the page."""


class DocumentEncoder:
    def __init__(self, evaluator: ConditionEvaluator, secrets: Sequence[str] = (), adds_defaults: bool = True) -> None:
        self._evaluator = evaluator
        self._adds_defaults = adds_defaults
        self.placeholders = {secret: f"{SECRET_PLACEHOLDER}{index}" for index, secret in enumerate(secrets)}
        """By secret. Encoding a new secret adds it."""

    def encode_scope(self, node: Node, value: Any) -> JsonObject:
        """Return the answers of the form or group entry that holds `value`, which may be `ABSENT`."""
        answers: JsonObject = {}
        self._add_answer(answers, node, node.default if value is ABSENT else value, is_expected=True)
        return answers

    def encode_value(self, node: Node, value: Any, is_expected: bool = False) -> Any:
        """Return the answer for `value`, or `ABSENT`. An absent object that `is_expected` still shows its defaults."""
        if isinstance(node, ObjectNode) and value is ABSENT and is_expected:
            return self._encode_object(node, {}, selects_options=False)
        if value is ABSENT:
            return ABSENT
        match node:
            case ScalarNode():
                return self._encode_scalar(node, value)
            case ChoiceNode():
                return _encode_choice(node, value)
            case JsonNode():
                return orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()
            case ObjectNode() if isinstance(value, dict):
                return self._encode_object(node, value, selects_options=True)
            case ArrayNode() if isinstance(value, list):
                return [self.encode_entry(node, item) for item in value]
            case TupleNode() if isinstance(value, list):
                return self._encode_tuple(node, value)
            case UnionNode() if value is not None or node.empty_value is not None:
                return self._encode_union(node, value)
        return ABSENT

    def encode_entry(self, node: ArrayNode, item: Any) -> Any:
        if node.item.id or isinstance(node.item, ObjectNode | UnionNode):
            return self.encode_scope(node.item, item)
        answer = self.encode_value(node.item, item)
        return None if answer is ABSENT else answer

    def _encode_scalar(self, node: ScalarNode, value: Any) -> Any:
        if node.is_withheld and isinstance(value, str) and value:
            return self.placeholders.setdefault(value, f"{SECRET_PLACEHOLDER}{len(self.placeholders)}")
        return value if isinstance(value, str | int | float) else ABSENT

    def _encode_object(self, node: ObjectNode, value: JsonObject, selects_options: bool) -> JsonObject:
        answers = self._evaluator.select_options(node, value) if selects_options else {}
        for member in node.properties:
            child = value.get(member.key, member.node.default if self._adds_defaults else ABSENT)
            self._add_answer(answers, member.node, child, is_expected(member))
        for rows, entries in self._evaluator.assign_rows(node, value).items():
            self._add_answer(answers, rows.node, entries)
        return answers

    def _encode_tuple(self, node: TupleNode, value: list[Any]) -> JsonObject:
        answers: JsonObject = {}
        for item_node, item in zip(node.items, value, strict=False):
            self._add_answer(answers, item_node, item)
        if node.rest:
            self._add_answer(answers, node.rest, value[len(node.items) :])
        return answers

    def _encode_union(self, node: UnionNode, value: Any) -> Any:
        branch = self._evaluator.select_branch(node.selector, value)
        if branch is None or branch.node is None:
            return ABSENT
        answers: JsonObject = {node.selector.id: branch.option}
        self._add_answer(answers, branch.node, value)
        return answers

    def _add_answer(self, answers: JsonObject, node: Node, value: Any, is_expected: bool = False) -> None:
        answer = self.encode_value(node, value, is_expected)
        if is_empty_answer(answer):
            return
        if node.id:
            answers[node.id] = answer
        else:
            answers.update(answer)


def is_expected(member: Property) -> bool:
    """Whether the document has a value other than null at `member` whenever `member` is active."""
    requirements = set(member.required_when)
    is_required = all(
        any(conjunction[:length] in requirements for length in range(len(conjunction) + 1))
        for conjunction in member.active_when
    )
    return is_required and member.node.empty_value is ABSENT


def is_empty_answer(answer: Any) -> bool:
    if isinstance(answer, dict):
        return all(map(is_empty_answer, answer.values()))
    return answer is ABSENT or answer is None or answer == [] or (isinstance(answer, str) and not answer.strip())


def _encode_choice(node: ChoiceNode, value: Any) -> Any:
    if isinstance(value, str) and node.choices.get(value) == value:
        return value
    if (text := format_canonical_json(value)) in node.choices and is_json_equal(node.choices[text], value):
        return text
    matching = (option for option, choice in node.choices.items() if is_json_equal(choice, value))
    # A value that is no choice is passed on, so that the page shows an error for it.
    unlisted_value = value if isinstance(value, str) and value not in node.choices else f"{text} "
    return next(matching, ABSENT if value is None else unlisted_value)
