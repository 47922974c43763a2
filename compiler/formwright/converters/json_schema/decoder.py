"""Decode a form's answers into a document.

A form cannot tell null, "", [] and an absent key apart. Each answer is therefore decoded beside its baseline, the
prefilled value at the same position, and an answer that the respondent left as it was decodes to that baseline.
"""

import operator
from collections import deque
from collections.abc import Callable, Sequence
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any, NamedTuple

import orjson

from formwright.converters.json_schema.encoder import SECRET_PLACEHOLDER, DocumentEncoder, is_empty_answer, is_expected
from formwright.converters.json_schema.error_messages import Violation, create_violation
from formwright.converters.json_schema.evaluation import ConditionEvaluator, Frame
from formwright.converters.json_schema.merging import format_canonical_json
from formwright.converters.json_schema.nodes import (
    ALWAYS,
    ROW_KEY,
    ROW_VALUE,
    ArrayNode,
    ChoiceNode,
    ConstantNode,
    JsonNode,
    Node,
    ObjectNode,
    Property,
    ScalarNode,
    TupleNode,
    UnionNode,
)
from formwright.json_values import ABSENT, JsonObject, Path, is_json_equal

_DECIMAL_CHECKS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "minimum": operator.ge,
    "maximum": operator.le,
    "exclusiveMinimum": operator.gt,
    "exclusiveMaximum": operator.lt,
    "multipleOf": lambda value, step: abs(value.adjusted()) < 1000 and Fraction(value) % Fraction(step) == 0,
}


class _Position(NamedTuple):
    document_path: Path
    answer_path: Path
    frames: tuple[Frame, ...] = ()
    baseline_frames: tuple[Frame, ...] = ()
    shows_defaults: bool = True
    """Whether an object here starts with its defaults filled in even if it has no baseline."""

    def enter_child(self, step: str | int | None, node: Node, shows_defaults: bool = False) -> "_Position":
        document_path = self.document_path if step is None else (*self.document_path, step)
        answer_path = (*self.answer_path, node.id) if node.id else self.answer_path
        return _Position(document_path, answer_path, self.frames, self.baseline_frames, shows_defaults)

    def enter_object(self, frame: Frame, baseline_frame: Frame) -> "_Position":
        return self._replace(frames=(*self.frames, frame), baseline_frames=(*self.baseline_frames, baseline_frame))


class AnswerDecoder:
    """Decodes one submission."""

    def __init__(self, evaluator: ConditionEvaluator, encoder: DocumentEncoder, omits_defaults: bool) -> None:
        """With `omits_defaults`, an untouched default is left out where the prefilled document lacks its key."""
        self.violations: list[Violation] = []
        """Their paths are in the answers."""
        self.answer_paths: dict[Path, Path] = {}
        """The field that each path in the document was read from, or would have been."""
        self.retained_paths: list[Path] = []
        """Where the document has a baseline that the form does not show."""
        self._evaluator = evaluator
        self._encoder = encoder
        self._omits_defaults = omits_defaults
        self._secrets = {placeholder: secret for secret, placeholder in encoder.placeholders.items()}

    def decode_document(self, root: Node, answers: JsonObject, baseline: Any) -> Any:
        position = _Position((), ()).enter_child(None, root, shows_defaults=True)
        return self._decode_required(root, _get_answer(root, answers), baseline, position)

    def _decode_required(self, node: Node, answer: Any, baseline: Any, position: _Position) -> Any:
        """Decode a value that must exist. If nothing can stand for it, null leaves the error to the schema."""
        self.answer_paths[position.document_path] = position.answer_path
        if not is_empty_answer(answer):
            return self._decode_answer(node, answer, baseline, position)
        if self._is_shown_as_unanswered(node, baseline):
            return self._retain_baseline(node, baseline, position)
        if (value := self._create_empty_value(node, baseline, position)) is ABSENT:
            self.violations.append(create_violation(position.answer_path, "required"))
            return None
        return value

    def _decode_answer(self, node: Node, answer: Any, baseline: Any, position: _Position) -> Any:
        match node:
            case ScalarNode():
                return self._decode_scalar(node, answer, baseline, position)
            case ChoiceNode():
                return node.choices.get(answer, answer)
            case JsonNode():
                try:
                    return orjson.loads(answer)
                except orjson.JSONDecodeError:
                    self.violations.append(create_violation(position.answer_path, "json"))
            case ObjectNode():
                return self._decode_object(node, answer, baseline, position)
            case ArrayNode(item=ScalarNode(id="")):
                return list(answer)
            case ArrayNode():
                return self._decode_entries(node, answer, baseline, position)
            case TupleNode():
                return self._decode_tuple(node, answer, baseline, position)
            case UnionNode():
                return self._decode_union(node, answer, baseline, position)
        return None

    def _decode_scalar(self, node: ScalarNode, answer: Any, baseline: Any, position: _Position) -> Any:
        if node.is_withheld and answer in self._secrets:
            return self._secrets[answer]
        if node.is_withheld and self._secrets and SECRET_PLACEHOLDER[0] in str(answer):
            self.violations.append(create_violation(position.answer_path, "secret"))
        for keyword, limit in node.decimal_bounds.items():
            try:
                if not _DECIMAL_CHECKS[keyword](Decimal(answer), Decimal(str(limit))):
                    self.violations.append(create_violation(position.answer_path, keyword, limit))
            except (InvalidOperation, OverflowError, ValueError):
                self.violations.append(create_violation(position.answer_path, "format"))
        # A browser sends 1.0 as 1.
        return baseline if is_json_equal(answer, baseline) else answer

    def _decode_object(self, node: ObjectNode, answers: JsonObject, baseline: Any, position: _Position) -> JsonObject:
        value: JsonObject = {}
        baselines = baseline if isinstance(baseline, dict) else {}
        baseline_options = self._evaluator.select_options(node, baselines) if baselines else {}
        position = position.enter_object(Frame(value, answers), Frame(baselines, baseline_options))
        shows_defaults = position.shows_defaults or isinstance(baseline, dict)
        omittable_keys = self._find_untouched_defaults(node, answers, baseline)
        answered_members, unanswered_members = list[Property](), list[Property]()
        for member in node.properties:
            self.answer_paths[(*position.document_path, member.key)] = position.enter_child(None, member.node)[1]
            (unanswered_members if is_empty_answer(_get_member_answer(member, answers)) else answered_members).append(
                member
            )

        # Conditions inside a container may test the scalars beside it, so those come first.
        for member in sorted(answered_members, key=lambda member: any(member.node.iterate_children())):
            answer, child_baseline = _get_answer(member.node, answers), baselines.get(member.key, member.node.default)
            child_position = position.enter_child(member.key, member.node, shows_defaults and is_expected(member))
            value[member.key] = self._decode_answer(member.node, answer, child_baseline, child_position)
        self._decode_rows(node, value, baselines, position)
        for member in sorted(unanswered_members, key=lambda member: member.required_when != ALWAYS):
            child_position = position.enter_child(member.key, member.node, shows_defaults and is_expected(member))
            if (child := self._decode_unanswered(member, baselines, child_position, shows_defaults)) is not ABSENT:
                value[member.key] = child

        omitted_values = {member: value.pop(member.key) for member in answered_members if member.key in omittable_keys}
        for member, child in omitted_values.items():
            if self._evaluator.evaluate_any(member.required_when, position.frames):
                value[member.key] = child
        key_order = (*baselines, *(member.key for member in node.properties), *value)
        return {key: value[key] for key in key_order if key in value}

    def _find_untouched_defaults(self, node: ObjectNode, answers: JsonObject, baseline: Any) -> set[str]:
        """Return the keys that `baseline` lacks and whose answer is still the default."""
        if not (self._omits_defaults and isinstance(baseline, dict)):
            return set()
        initial_answers = self._encoder.encode_value(node, baseline)
        return {
            member.key
            for member in node.properties
            if member.key not in baseline
            and _is_same_answer(_get_member_answer(member, answers), _get_member_answer(member, initial_answers))
        }

    def _decode_unanswered(
        self, member: Property, baselines: JsonObject, position: _Position, shows_default: bool
    ) -> Any:
        node, baseline = member.node, baselines.get(member.key, ABSENT)
        is_active = self._evaluator.is_active(member, position.frames)
        if self._is_shown_as_unanswered(node, baseline) and (
            is_active or not self._evaluator.is_active(member, position.baseline_frames)
        ):
            return self._retain_baseline(node, baseline, position)
        if not is_active:
            return ABSENT
        # A cleared default is stated, since whoever reads the document would otherwise apply it again.
        has_visible_default = not is_empty_answer(self._encoder.encode_value(node, node.default))
        is_cleared = shows_default and has_visible_default
        if is_cleared and node.empty_value is not ABSENT:
            return node.empty_value
        if self._evaluator.evaluate_any(member.required_when, position.frames):
            if node.default is not ABSENT and not has_visible_default:
                return node.default
            return self._create_empty_value(node, baseline, position)
        if is_cleared and isinstance(node, ObjectNode) and not any(map(is_expected, node.properties)):
            return self._create_empty_value(node, node.default, position)
        return ABSENT

    def _decode_rows(self, node: ObjectNode, value: JsonObject, baselines: JsonObject, position: _Position) -> None:
        answers, declared_keys = position.frames[-1].answers, {member.key for member in node.properties}
        for rows, row_baselines in self._evaluator.assign_rows(node, baselines).items():
            entries = answers.get(rows.node.id) or []
            assert isinstance(rows.node.item, ObjectNode)
            key_node, value_node = (member.node for member in rows.node.item.properties)
            for index, row in enumerate(self._pair_baselines(rows.node, entries, row_baselines)):
                row, entry = {} if row is ABSENT else row, entries[index]
                key_path = (*position.answer_path, rows.node.id, index, ROW_KEY)
                key_position = _Position((*position.document_path, index), key_path)
                key = self._decode_required(key_node, entry.get(ROW_KEY), row.get(ROW_KEY, ABSENT), key_position) or ""
                if key in value or key in declared_keys:
                    self.violations.append(create_violation(key_path, "duplicateKey"))
                    continue
                row_position = position.enter_object(Frame({}, {}), Frame({}, {}))._replace(answer_path=key_path[:-1])
                value_position = row_position.enter_child(key, value_node, value_node.empty_value is ABSENT)
                baseline = row.get(ROW_VALUE, ABSENT)
                value[key] = self._decode_required(value_node, entry.get(ROW_VALUE), baseline, value_position)

    def _decode_entries(
        self, node: ArrayNode, entries: list[Any], baseline: Any, position: _Position, offset: int = 0
    ) -> list[Any]:
        baselines = self._pair_baselines(node, entries, baseline[offset:] if isinstance(baseline, list) else [])
        items = []
        for index, (entry, item_baseline) in enumerate(zip(entries, baselines, strict=True)):
            entry_position = position._replace(answer_path=(*position.answer_path, index))
            entry_position = entry_position.enter_child(offset + index, node.item, shows_defaults=True)
            items.append(self._decode_required(node.item, _get_answer(node.item, entry), item_baseline, entry_position))
        return items

    def _pair_baselines(self, node: ArrayNode, entries: list[Any], baselines: Sequence[Any]) -> list[Any]:
        """Return a baseline or `ABSENT` for each entry, although entries may be added, removed, moved and edited."""
        if not baselines:
            return [ABSENT] * len(entries)
        encoded = [self._encoder.encode_entry(node, baseline) for baseline in baselines]
        if len(entries) == len(baselines) and all(map(_is_subset, entries, encoded)):
            return list(baselines)
        indexes_by_answer: dict[str, deque[int]] = {}
        for index, answer in enumerate(encoded):
            indexes_by_answer.setdefault(format_canonical_json(answer), deque()).append(index)
        candidates = (indexes_by_answer.get(format_canonical_json(entry)) for entry in entries)
        matches = [indexes.popleft() if indexes else None for indexes in candidates]
        unmatched_indexes = sorted(set(range(len(baselines))) - set(matches), reverse=True)
        # The edited entries are identified by their order, which is only safe if none was removed.
        if len(unmatched_indexes) <= matches.count(None):
            matches = [unmatched_indexes.pop() if index is None and unmatched_indexes else index for index in matches]
        return [ABSENT if index is None else baselines[index] for index in matches]

    def _decode_tuple(self, node: TupleNode, answers: JsonObject, baseline: Any, position: _Position) -> list[Any]:
        baselines = baseline if isinstance(baseline, list) else []
        rest_entries = answers.get(node.rest.id) if node.rest else None
        length = len(node.items)
        while length > node.min_items and not rest_entries and is_empty_answer(answers.get(node.items[length - 1].id)):
            if length <= len(baselines) and self._is_shown_as_unanswered(node.items[length - 1], baselines[length - 1]):
                break
            length -= 1
        items = []
        for index, item in enumerate(node.items[:length]):
            item_baseline = baselines[index] if index < len(baselines) else ABSENT
            items.append(
                self._decode_required(item, answers.get(item.id), item_baseline, position.enter_child(index, item))
            )
        if node.rest and rest_entries:
            items += self._decode_entries(
                node.rest, rest_entries, baseline, position.enter_child(None, node.rest), length
            )
        return items

    def _decode_union(self, node: UnionNode, answers: JsonObject, baseline: Any, position: _Position) -> Any:
        option = answers.get(node.selector.id)
        branch = next((branch for branch in node.selector.branches if branch.option == option), None)
        if branch is None or branch.node is None:
            self.violations.append(create_violation((*position.answer_path, node.selector.id), "required"))
            return None
        if isinstance(branch.node, ConstantNode):
            return branch.node.value
        if baseline is not ABSENT and self._evaluator.select_branch(node.selector, baseline) is not branch:
            baseline = ABSENT
        return self._decode_required(
            branch.node, answers.get(branch.node.id), baseline, position.enter_child(None, branch.node)
        )

    def _is_shown_as_unanswered(self, node: Node, baseline: Any) -> bool:
        return baseline is not ABSENT and is_empty_answer(self._encoder.encode_value(node, baseline))

    def _retain_baseline(self, node: Node, baseline: Any, position: _Position) -> Any:
        self.retained_paths.append(position.document_path)
        if isinstance(node, ObjectNode) and isinstance(baseline, dict):
            # An object in a partial document may still lack its constants.
            return self._decode_object(node, {}, baseline, position)
        return baseline

    def _create_empty_value(self, node: Node, baseline: Any, position: _Position) -> Any:
        if isinstance(node, ConstantNode):
            return node.value
        if node.empty_value is ABSENT and isinstance(node, ObjectNode):
            return self._decode_object(node, {}, baseline, position)
        return node.empty_value


def _get_answer(node: Node, answers: Any) -> Any:
    return answers.get(node.id, ABSENT) if node.id else answers


def _get_member_answer(member: Property, answers: JsonObject) -> Any:
    """Return only the member's own answers, although the fields of an object without a group are among its siblings."""

    def get_own_answer(node: Node) -> Any:
        if node.id or not isinstance(node, ObjectNode):
            return answers.get(node.id, ABSENT)
        return {str(index): get_own_answer(child) for index, child in enumerate(node.iterate_children())}

    return get_own_answer(member.node)


def _is_same_answer(first: Any, second: Any) -> bool:
    return _is_subset(first, second) and _is_subset(second, first)


def _is_subset(answer: Any, initial: Any) -> bool:
    """Whether `answer` equals `initial`, apart from fields that are hidden and so not submitted."""
    if isinstance(answer, dict) and isinstance(initial, dict):
        return all(_is_subset(child, initial.get(key, ABSENT)) for key, child in answer.items())
    if isinstance(answer, list) and isinstance(initial, list):
        return len(answer) == len(initial) and all(map(_is_subset, answer, initial))
    return is_json_equal(answer, initial) or (is_empty_answer(answer) and is_empty_answer(initial))
