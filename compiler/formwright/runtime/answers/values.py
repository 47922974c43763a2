"""Apply the generated answer checks to one value and to its items and parts."""

from collections.abc import Mapping
from typing import Any

from formwright.json_values import JsonObject, Path, format_path
from formwright.limits import MAX_UPLOAD_BYTES
from formwright.runtime.compiled_rules import Answer, CompiledRules, Failure
from formwright.runtime.errors import Problem
from formwright.runtime.files import measure_file
from formwright.runtime.intrinsics import get_item_answer, is_unanswered

SCALAR_CHECKS = {"string": "string", "number": "number", "integer": "number", "boolean": "boolean"}
"""The key in `CompiledRules.checks` for each scalar answer type."""

MAX_LIST_ERRORS = 100
"""With this many errors in all, the validation of a list stops at its next invalid item."""


def validate_answer(rules: CompiledRules, answer: Answer, value: Any, path: Path = ()) -> tuple[Any, list[Problem]]:
    """Return `value` as it is submitted, which is only meaningful without errors, and its errors below `path`."""
    validator = ValueValidator(rules)
    return validator.validate_value(answer, value, path), validator.errors


class ValueValidator:
    __slots__ = ("errors", "rules")

    def __init__(self, rules: CompiledRules) -> None:
        self.rules = rules
        self.errors: list[Problem] = []

    def validate_value(self, answer: Answer, value: Any, path: Path) -> Any:
        answer_type = answer["type"]
        if answer_type == "array" or answer.get("multiple"):
            return self._validate_list(answer, value, path)
        if answer_type == "object":
            return self._validate_object(answer, value, path)
        if answer_type == "file":
            return self._validate_file(answer, value, path)
        self.report_failure(self.rules.checks[SCALAR_CHECKS[answer_type]](value, answer), path)
        return value

    def report_failure(self, failure: Failure, path: Path) -> bool:
        """Record `failure`, if any, and return whether there was one."""
        if failure is not None:
            self.errors.append(Problem(format_path(path), *failure))
        return failure is not None

    def _validate_list(self, answer: Answer, value: Any, path: Path) -> Any:
        if self.report_failure(self.rules.checks["list"](value, answer), path):
            return value
        item_answer = get_item_answer(answer)
        has_parts = item_answer["type"] not in SCALAR_CHECKS and any(
            part["type"] == "object" for part in list_answer_parts(item_answer)
        )
        initial_error_count = len(self.errors)
        items = []
        for index, item in enumerate(value):
            error_count = len(self.errors)
            # One control edits a list of scalars or files, so it gets one error, at its own path.
            items.append(self.validate_value(item_answer, item, (*path, index) if has_parts else path))
            if len(self.errors) > error_count and (not has_parts or len(self.errors) >= MAX_LIST_ERRORS):
                break
        if len(self.errors) == initial_error_count:
            self.report_failure(self.rules.checks["listContent"](items, answer), path)
        return items

    def _validate_object(self, answer: Answer, value: Any, path: Path) -> JsonObject:
        self.report_failure(self.rules.checks["object"](value, answer), path)
        parts = {}
        for key, part_answer in answer["properties"].items() if type(value) is dict else ():
            if not is_unanswered(value.get(key)):
                parts[key] = self.validate_value(part_answer, value[key], (*path, key))
            elif key in answer.get("required", ()):
                self.report_failure(("required", self.rules.messages["required"]), (*path, key))
        return parts

    def _validate_file(self, answer: Answer, value: Any, path: Path) -> Any:
        answer = {"maxBytes": MAX_UPLOAD_BYTES, **answer}
        if not self.report_failure(self.rules.checks["file"](value, answer), path):
            value = {**value, "size": measure_file(value, answer["maxBytes"])}
            self.report_failure(self.rules.checks["fileContent"](value, answer), path)
        return value


def list_answer_parts(answer: Mapping[str, Any]) -> list[Any]:
    """Return `answer` and all the item and property answers within it."""
    parts = [answer]
    for part in parts:
        parts += [part["items"]] if "items" in part else part.get("properties", {}).values()
    return parts
