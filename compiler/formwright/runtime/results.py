"""Define the results of parsing and validation."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from formwright.errors import FormwrightError
from formwright.json_values import JsonObject
from formwright.runtime.errors import Problem

if TYPE_CHECKING:
    from pydantic import BaseModel

MAX_FEEDBACK_ERRORS = 10
FEEDBACK_HEADER = "The form was not shown. Fix this and send the whole form again:"
FEEDBACK_OVERFLOW_MESSAGE = "- and {0} more"


@dataclass(slots=True, init=False)
class FormResult:
    """A valid form, or the errors that prevented one."""

    form: JsonObject | None
    errors: list[Problem]
    warnings: list[Problem]
    repairs: list[Problem]
    dropped_fields: list[str]
    """The ids of the fields that lenient mode removed; `guests.age` for one in a group."""
    tool_call_id: str | None
    _load_form_class: Callable[[], type[BaseModel]] | None = field(repr=False, compare=False)

    def __init__(
        self,
        form: JsonObject | None,
        load_form_class: Callable[[], type[BaseModel]] | None = None,
        errors: Iterable[Problem] = (),
    ) -> None:
        self.form = form
        self.errors = [*errors]
        self.warnings = []
        self.repairs = []
        self.dropped_fields = []
        self.tool_call_id = None
        self._load_form_class = load_form_class

    @property
    def success(self) -> bool:
        return self.form is not None

    @property
    def feedback(self) -> str:
        """A short message that lets the model correct itself; empty on success."""
        if self.success:
            return ""
        lines = [f"- {error}" for error in self.errors[:MAX_FEEDBACK_ERRORS]]
        if len(self.errors) > MAX_FEEDBACK_ERRORS:
            lines.append(FEEDBACK_OVERFLOW_MESSAGE.format(len(self.errors) - MAX_FEEDBACK_ERRORS))
        return "\n".join([FEEDBACK_HEADER, *lines])

    def model(self) -> BaseModel:
        """Return the form as an instance of the `Form` class in the surface's `models.py`."""
        if self.form is None:
            raise FormwrightError(f"model() requires a valid form. Errors: {'; '.join(map(str, self.errors))}")
        if self._load_form_class is None:
            raise FormwrightError("model() requires a Surface. Call Form.model_validate(result.form) from models.py.")
        return self._load_form_class().model_validate(self.form)

    def to_dict(self) -> JsonObject:
        """Return the result as JSON data, equal to the JavaScript validator's."""
        return {
            "success": self.success,
            "form": self.form,
            "errors": _convert_problems(self.errors),
            "warnings": _convert_problems(self.warnings),
            "repairs": _convert_problems(self.repairs),
            "feedback": self.feedback,
        }


@dataclass(slots=True)
class AnswersResult:
    data: JsonObject | None
    """The answers to the visible fields, in form order. None if there are errors."""
    errors: list[Problem]
    """Each `path` is a field's id, or a path such as `guests[1].age`."""

    @property
    def success(self) -> bool:
        return self.data is not None

    def to_dict(self) -> JsonObject:
        """Return the result as JSON data, equal to the JavaScript validator's."""
        return {"success": self.success, "data": self.data, "errors": _convert_problems(self.errors)}


def _convert_problems(problems: list[Problem]) -> list[JsonObject]:
    return [problem._asdict() for problem in problems]


def has_invalid_default(result: FormResult) -> bool:
    """Return whether `result` has the one error that the parser may repair in a form that matches the schema."""
    return any(problem.code == "invalid-default" for problem in (*result.errors, *result.warnings))
