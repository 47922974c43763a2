"""Validate any number of answer sets against a form that is prepared once."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from formwright.errors import find_closest_match
from formwright.json_values import JsonObject, Path, format_path, get_json_type, is_json_equal
from formwright.limits import MAX_BYTES, MAX_UPLOAD_BYTES
from formwright.patterns.budget import current_budget
from formwright.runtime.answers.question import Question
from formwright.runtime.answers.values import MAX_LIST_ERRORS, ValueValidator
from formwright.runtime.answers.visibility import Entry, FieldList
from formwright.runtime.compiled_rules import CompiledRules, Reporter
from formwright.runtime.errors import LimitError, Problem
from formwright.runtime.formatting import order_keys
from formwright.runtime.intrinsics import WHITESPACE, is_unanswered
from formwright.runtime.metering import run_metered
from formwright.runtime.results import AnswersResult

MAX_UNKNOWN_IDS = 100
MAX_ID_SUGGESTIONS = 10

ANSWERS_NOT_OBJECT_MESSAGE = "The answers must be an object keyed by field id, not {0}."
ANSWERS_NOT_JSON_MESSAGE = "The answers must be JSON: {0}."
ANSWERS_TOO_LARGE = Problem("", "too-large", f"The answers exceed {MAX_BYTES // 2**20} MiB, not counting files.")
ID_SUGGESTION_MESSAGE = '{0} Did you mean "{1}"?'


class PreparedForm:
    """A valid form with its questions resolved."""

    def __init__(self, form: JsonObject, rules: CompiledRules, max_upload_bytes: int = MAX_UPLOAD_BYTES) -> None:
        self.form = form
        self.rules = rules
        self._field_list = FieldList(form["fields"], rules, max_upload_bytes)

    @property
    def questions(self) -> dict[str, Question]:
        """By id, in form order."""
        return self._field_list.questions

    def visible(self, answers: Mapping[str, Any]) -> set[str]:
        """Return the paths of the visible fields. A hidden field counts as unanswered."""
        return set(self.get_visible_fields(answers))

    def get_visible_fields(self, answers: Mapping[str, Any]) -> list[str]:
        """Return the paths of the visible fields in form order, such as `guests` and `guests[0].name`."""
        values = answers if isinstance(answers, Mapping) else {}
        return run_metered(Entry, self._field_list, values).list_visible_paths()

    def validate(self, answers: Mapping[str, Any]) -> AnswersResult:
        if type(answers) is not dict:
            if not isinstance(answers, Mapping):
                message = ANSWERS_NOT_OBJECT_MESSAGE.format(get_json_type(answers))
                return AnswersResult(None, [Problem("", "type", message)])
            answers = dict(answers)
        try:
            size = len(orjson.dumps(answers))
        except orjson.JSONEncodeError as error:
            return AnswersResult(None, [Problem("", "type", ANSWERS_NOT_JSON_MESSAGE.format(error))])
        if size > MAX_BYTES and not (self._field_list.has_files and size - _measure_data_urls(answers) <= MAX_BYTES):
            return AnswersResult(None, [ANSWERS_TOO_LARGE])
        validator = _AnswersValidator(self.form, self.rules)
        token = current_budget.set("pending")
        try:
            if self.rules.is_metered:
                return run_metered(validator.validate_answers, self._field_list, answers)
            return validator.validate_answers(self._field_list, answers)
        except LimitError as error:
            return AnswersResult(None, [error.problem])
        finally:
            current_budget.reset(token)


def _measure_data_urls(value: object) -> int:
    """Return the total length of the `dataUrl` strings in `value`."""
    total_length = 0
    pending = [value]
    for member in pending:
        if type(member) is list:
            pending += member
        elif type(member) is dict:
            pending += member.values()
            total_length += len(url) if type(url := member.get("dataUrl")) is str else 0
    return total_length


class _DeferredCheck(NamedTuple):
    error_index: int
    """Where its errors go, so that all errors are in form order."""
    entry: Entry
    question: Question
    path: Path


class _OtherAnswers:
    """The `answers` of a rule: the visible, valid answers in scope, except the one that is being checked."""

    def __init__(self, entry: Entry, own_id: str) -> None:
        self._entry = entry
        self._own_id = own_id

    def __contains__(self, field_id: str) -> bool:
        return self[field_id] is not None

    def __getitem__(self, field_id: str) -> Any:
        owner = self._entry.find_owner(field_id)
        return None if owner is None or field_id == self._own_id else owner.data.get(field_id)


class _AnswersValidator(ValueValidator):
    __slots__ = ("_deferred_checks", "_form", "_unknown_id_count")

    def __init__(self, form: JsonObject, rules: CompiledRules) -> None:
        self.rules = rules
        self.errors = []
        self._form = form
        self._deferred_checks: list[_DeferredCheck] = []
        self._unknown_id_count = 0

    def validate_answers(self, field_list: FieldList, answers: Mapping[str, Any]) -> AnswersResult:
        root = Entry(field_list, answers)
        self._validate_entry(root, (), True)
        if self._deferred_checks:
            self._run_deferred_checks()
        return AnswersResult(None if self.errors else root.data, self.errors)

    def _validate_entry(self, entry: Entry, path: Path, enforces_required: bool) -> None:
        field_list, values, hidden_ids, data = entry.field_list, entry.values, entry.hidden_ids, entry.data
        for field_id, _, answer, check in field_list.resolved_fields.values():
            if field_id in hidden_ids:
                continue
            value = values.get(field_id)
            if check is None:
                question = field_list.complex_questions[field_id]
                self._validate_question(entry, question, value, (*path, field_id), enforces_required)
            # This is `not is_unanswered(value)`, inlined for the common case.
            elif value.strip(WHITESPACE) if type(value) is str else value is not None and value != []:
                if (failure := check(value, answer)) is None:
                    data[field_id] = value
                else:
                    self.report_failure(failure, (*path, field_id))
            elif enforces_required and field_id in field_list.get_required_ids():
                self.report_failure(("required", self.rules.messages["required"]), (*path, field_id))
        # Only a complex question can put a key in `data` that `values` lacks.
        has_other_values = len(data) != len(values) or field_list.complex_questions
        if has_other_values and not values.keys() <= field_list.resolved_fields.keys():
            self._report_unknown_ids(entry, path)

    def _validate_question(
        self, entry: Entry, question: Question, value: Any, path: Path, enforces_required: bool
    ) -> None:
        is_required = question.required and enforces_required
        error_count = len(self.errors)
        if question.locked:
            if not is_unanswered(value) and not is_json_equal(value, question.default):
                self.report_failure(("read-only", self.rules.messages["readOnly"]), path)
                return
            value = question.default
        if question.children is not None:
            value = self._validate_group(entry.children[question.id], question, value, path, is_required)
        else:
            value = None if is_unanswered(value) else self.validate_value(question.answer, value, path)
        if len(self.errors) > error_count:
            return
        # An object with no answered part is no more an answer than a missing one.
        if is_required and (value is None or value == {}):
            self.report_failure(("required", self.rules.messages["required"]), path)
        elif value is not None:
            self._apply_answer_rules(entry, question, value, path)

    def _validate_group(self, entries: list[Entry], group: Question, value: Any, path: Path, is_required: bool) -> Any:
        checks = self.rules.checks
        if not group.answer.get("multiple"):
            if is_unanswered(value) or not self.report_failure(checks["group"](value, group.answer), path):
                self._validate_entry(entries[0], path, is_required or entries[0].is_filled)
            return entries[0].data or None
        if is_unanswered(value) or self.report_failure(checks["list"](value, group.answer), path):
            return None
        initial_error_count = len(self.errors)
        for index, entry in enumerate(entries):
            error_count = len(self.errors)
            if not self.report_failure(checks["group"](value[index], group.answer), (*path, index)):
                self._validate_entry(entry, (*path, index), True)
            if len(self.errors) > error_count and len(self.errors) >= MAX_LIST_ERRORS:
                break
        items = [entry.data for entry in entries]
        if len(self.errors) == initial_error_count:
            self.report_failure(checks["listContent"](items, group.answer), path)
        return items

    def _apply_answer_rules(self, entry: Entry, question: Question, value: Any, path: Path) -> None:
        field_type = question.field["type"]
        error_count = len(self.errors)
        if check_rules := self.rules.answer_rules.get(field_type):
            check_rules(value, question.field, self._form, self._create_reporter(path))
        if len(self.errors) == error_count:
            entry.data[question.id] = value
            if field_type in self.rules.cross_rules:
                self._deferred_checks.append(_DeferredCheck(error_count, entry, question, path))

    def _create_reporter(self, path: Path) -> Reporter:
        error_count = len(self.errors)

        def report_error(steps: Path, code: str, message: str) -> None:
            if len(self.errors) < max(error_count + 1, MAX_LIST_ERRORS):
                self.report_failure((code, message), (*path, *steps))

        return report_error

    def _run_deferred_checks(self) -> None:
        earlier_errors, self.errors = self.errors, []
        copied_count = 0
        for error_index, entry, question, path in self._deferred_checks:
            self.errors += earlier_errors[copied_count:error_index]
            copied_count = error_index
            # Like any other check in a long list, these stop once there are many errors.
            if len(self.errors) < MAX_LIST_ERRORS or not any(type(step) is int for step in path):
                check_rules = self.rules.cross_rules[question.field["type"]]
                answers = _OtherAnswers(entry, question.id)
                check_rules(entry.data[question.id], question.field, self._form, answers, self._create_reporter(path))
        self.errors += earlier_errors[copied_count:]

    def _report_unknown_ids(self, entry: Entry, path: Path) -> None:
        known_ids = entry.field_list.resolved_fields
        for field_id in order_keys(entry.values):
            if self._unknown_id_count == MAX_UNKNOWN_IDS:
                break
            if field_id not in known_ids:
                message = self.rules.messages["unknownField"]
                if self._unknown_id_count < MAX_ID_SUGGESTIONS and (match := find_closest_match(field_id, known_ids)):
                    message = ID_SUGGESTION_MESSAGE.format(message, match)
                self._unknown_id_count += 1
                self.errors.append(Problem(format_path((*path, field_id)), "unknown-field", message))
