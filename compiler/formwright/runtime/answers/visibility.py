"""Prepare each list of fields in a form, and decide which of its fields a set of answers makes visible."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from formwright.json_values import JsonObject
from formwright.runtime.answers.question import Question
from formwright.runtime.answers.values import list_answer_parts
from formwright.runtime.compiled_rules import Answer, AnswerCheck, CompiledRules
from formwright.runtime.conditions import (
    collect_dependencies,
    evaluate_condition,
    has_independent_conditions,
    sort_topologically,
)
from formwright.runtime.errors import LimitError, Problem
from formwright.runtime.intrinsics import is_unanswered, normalize_default
from formwright.runtime.shapes import DEFAULT

MAX_GROUP_STEPS = 200_000
"""The fields and comparisons in a repeated group count once for each entry."""
TOO_MANY_ENTRIES = Problem("", "too-large", f"The groups' entries exceed {MAX_GROUP_STEPS:,} fields in all.")

_ResolvedField = tuple[str, JsonObject, Answer, AnswerCheck | None]
"""A field's id, the field, its answer, and the check if that one call validates the whole answer."""


class FieldList:
    """The fields of a form or of a group."""

    __slots__ = (
        *("_questions", "_required_ids", "complex_questions", "evaluation_order", "fields", "groups", "has_files"),
        *("resolved_fields", "rules", "step_count"),
    )

    def __init__(self, fields: list[JsonObject], rules: CompiledRules, max_upload_bytes: int) -> None:
        self.fields = fields
        self.rules = rules
        resolved_fields: dict[str, _ResolvedField] = {}
        self.resolved_fields = resolved_fields
        """By id, each field that has an answer."""
        self.complex_questions: dict[str, Question] = {}
        """By id, those that have no scalar check. Validation needs no `Question` for the others."""
        self.groups: dict[str, FieldList] = {}
        self.has_files = False
        self._questions: dict[str, Question] | None = None
        self._required_ids: set[str] | None = None
        conditions = {}
        resolvers, scalar_checks, is_locked = rules.resolvers, rules.scalar_checks, rules.is_locked
        guards = rules.cross_rule_guards
        for field in fields:
            field_id, field_type = field["id"], field["type"]
            if "showIf" in field:
                conditions[field_id] = field["showIf"]
            if field_type in resolvers:
                answer = resolvers[field_type](field)
                if (
                    field_type not in scalar_checks
                    or answer.get("multiple")
                    or is_locked(field)
                    or (field_type in guards and guards[field_type](field))
                ):
                    resolved_fields[field_id] = field_id, field, answer, None
                    self._add_complex_question(field, answer, max_upload_bytes)
                else:
                    resolved_fields[field_id] = field_id, field, answer, scalar_checks[field_type]
        self.step_count = len(fields)
        self.evaluation_order: list[tuple[str, JsonObject | None]] = list(conditions.items())
        """The id and condition of each group and conditional field, after those that it reads."""
        if not self.groups and len(conditions) > 1 and has_independent_conditions(conditions):
            self.step_count += len(conditions)
        elif self.groups or len(conditions) > 1:
            dependencies = collect_dependencies(fields, {resolved_fields[key][1]["type"] for key in self.groups})
            self.evaluation_order = [(key, conditions.get(key)) for key in sort_topologically(dependencies)[0]]
            self.step_count += sum(map(len, dependencies.values()))

    @property
    def questions(self) -> dict[str, Question]:
        if self._questions is None:
            self._questions = {
                field_id: self.complex_questions.get(field_id) or self._create_question(field, answer, None)
                for field_id, field, answer, _ in self.resolved_fields.values()
            }
        return self._questions

    def get_required_ids(self) -> set[str]:
        if self._required_ids is None:
            self._required_ids = {
                key for key, field, _, _ in self.resolved_fields.values() if self.rules.is_required(field)
            }
        return self._required_ids

    def _add_complex_question(self, field: JsonObject, answer: Answer, max_upload_bytes: int) -> None:
        children = None
        if answer["type"] == "group":
            group = FieldList(field["fields"], self.rules, max_upload_bytes)
            self.groups[field["id"]], children = group, group.questions
            self.has_files |= group.has_files
        for part in list_answer_parts(answer):
            if part["type"] == "file":
                part["maxBytes"] = min(part.get("maxBytes", max_upload_bytes), max_upload_bytes)
                self.has_files = True
        self.complex_questions[field["id"]] = self._create_question(field, answer, children)

    def _create_question(self, field: JsonObject, answer: Answer, children: dict[str, Question] | None) -> Question:
        rules = self.rules
        locked = children is None and rules.is_locked(field)
        default = normalize_default(field[DEFAULT], answer) if DEFAULT in field else None
        required = rules.is_required(field)
        return Question(field["id"], field["label"], field, answer, required, locked, default, children, rules)


class Entry:
    """The values given for one `FieldList`: the whole form, a group, or one entry of a repeated group."""

    __slots__ = ("children", "data", "field_list", "hidden_ids", "is_filled", "outer", "remaining_steps", "values")

    def __init__(self, field_list: FieldList, values: Mapping[str, Any], outer: Entry | None = None) -> None:
        """Evaluate the conditions. Raise `LimitError` if the groups exceed `MAX_GROUP_STEPS`."""
        self.field_list = field_list
        self.values = values
        self.outer = outer
        self.remaining_steps: list[int] = outer.remaining_steps if outer else [MAX_GROUP_STEPS]
        self.hidden_ids: set[str] = set()
        self.children: dict[str, list[Entry]] = {}
        """The entries of each visible group. A group that is not repeated has exactly one."""
        self.data: JsonObject = {}
        """The valid answers, which validation fills in."""
        for field_id, condition in field_list.evaluation_order:
            if condition is not None and not evaluate_condition(condition, self, field_list.rules.operators):
                self.hidden_ids.add(field_id)
            elif field_id in field_list.groups:
                self.children[field_id] = self._create_children(field_id)
        self.is_filled = outer is None or self._has_input()
        """Whether the respondent answered any visible question in this group."""

    def _create_children(self, group_id: str) -> list[Entry]:
        group, value = self.field_list.groups[group_id], self.values.get(group_id)
        is_repeated = self.field_list.complex_questions[group_id].answer.get("multiple")
        items = [value] if not is_repeated else value if type(value) is list else []
        self.remaining_steps[0] -= len(items) * group.step_count
        if self.remaining_steps[0] < 0:
            raise LimitError(TOO_MANY_ENTRIES)
        return [Entry(group, item if type(item) is dict else {}, self) for item in items]

    def _has_input(self) -> bool:
        questions = self.field_list.questions
        return any(not questions[key].locked and self.get(key) is not None for key in questions.keys() & self.values)

    def find_owner(self, field_id: str) -> Entry | None:
        """Return the innermost entry that has the question `field_id`."""
        entry: Entry | None = self
        while entry is not None and field_id not in entry.field_list.resolved_fields:
            entry = entry.outer
        return entry

    def get(self, field_id: str) -> Any:
        """Return the value that a condition reads: None if the field is hidden, unanswered or unknown."""
        owner = self if field_id in self.field_list.resolved_fields else self.find_owner(field_id)
        if owner is None or field_id in owner.hidden_ids:
            return None
        value = owner.values.get(field_id)
        if field_id in owner.field_list.complex_questions:
            question = owner.field_list.complex_questions[field_id]
            if question.locked:
                return question.default
            if question.children is not None and not question.answer.get("multiple"):
                return value if any(child.is_filled for child in owner.children.get(field_id, ())) else None
        return None if is_unanswered(value) else value

    def list_visible_paths(self, prefix: str = "") -> list[str]:
        paths = []
        for field in self.field_list.fields:
            if (field_id := field["id"]) not in self.hidden_ids:
                paths.append(prefix + field_id)
                for index, child in enumerate(self.children.get(field_id, ())):
                    subscript = (
                        f"[{index}]" if self.field_list.complex_questions[field_id].answer.get("multiple") else ""
                    )
                    paths += child.list_visible_paths(f"{prefix}{field_id}{subscript}.")
        return paths
