"""Provide the public functions of a generated `validator.py`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from formwright.errors import FormwrightError
from formwright.json_values import JsonObject
from formwright.limits import MAX_UPLOAD_BYTES
from formwright.providers import format_submission, format_submission_error
from formwright.runtime.answers.questionnaire import PreparedForm
from formwright.runtime.compiled_rules import CompiledRules
from formwright.runtime.form_validator import FormValidator
from formwright.runtime.parser import Parser
from formwright.runtime.results import AnswersResult, FormResult
from formwright.runtime.shapes import ShapeTable, deserialize_table_members

if TYPE_CHECKING:
    from formwright.runtime.parser.stream import FormStream

ForwardCompat = Literal["strict", "lenient"]


def is_lenient(forward_compat: str) -> bool:
    if forward_compat not in ("strict", "lenient"):
        raise FormwrightError(f'forward_compat must be "strict" or "lenient", got {forward_compat!r}.')
    return forward_compat == "lenient"


class Validator:
    def __init__(self, table: JsonObject, rules: CompiledRules) -> None:
        self._table = table
        self._rules = rules

    @cached_property
    def _form_validator(self) -> FormValidator[ShapeTable]:
        return FormValidator(ShapeTable(**deserialize_table_members(self._table)), self._rules)

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self._form_validator)

    def parse_form(
        self, output: object, forward_compat: ForwardCompat = "strict", finish_reason: object = None
    ) -> FormResult:
        """Find the form in a model's output or a provider's response, repair it where unambiguous, and validate it."""
        return self._parser.parse(output, forward_compat != "strict" and is_lenient(forward_compat), finish_reason)

    def validate_form(self, form: object, forward_compat: ForwardCompat = "strict") -> FormResult:
        """Report every error in `form`. Lenient mode removes what the surface does not allow, instead of failing."""
        return self._form_validator.validate(form, is_lenient(forward_compat))

    def create_stream(self, forward_compat: ForwardCompat = "strict", starts_in_reasoning: bool = False) -> FormStream:
        """Return a parser that is fed a model's output in chunks, and gives each field when it is complete."""
        return self._parser.create_stream(is_lenient(forward_compat), starts_in_reasoning)

    def prepare_form(self, form: object, max_upload_bytes: int = MAX_UPLOAD_BYTES) -> PreparedForm:
        """Prepare `form` once for many answers. Raise `FormwrightError` if it is invalid."""
        return PreparedForm(self._form_validator.require_valid_form(form), self._rules, max_upload_bytes)

    def validate_answers(self, form: object, answers: Mapping[str, Any]) -> AnswersResult:
        valid_form = self._form_validator.require_valid_form(form, needs_copy=False)
        return PreparedForm(valid_form, self._rules).validate(answers)

    def get_visible_fields(self, form: object, answers: Mapping[str, Any]) -> list[str]:
        """Return the paths of the fields that `answers` make visible, in form order."""
        return self.prepare_form(form).get_visible_fields(answers)

    def format_submission(
        self, data: Mapping[str, Any], provider: str, tool_call_id: str | None = None, attach_files: Any = "native"
    ) -> JsonObject:
        """Return the message that gives the answers `data` to the model."""
        return format_submission(data, provider, tool_call_id, attach_files, self._table["tool_name"])

    def format_submission_error(
        self, reason: Mapping[str, Any] | str, provider: str, tool_call_id: str | None = None
    ) -> JsonObject:
        """Return the message that tells the model why it gets no answers."""
        return format_submission_error(reason, provider, tool_call_id, self._table["tool_name"])
