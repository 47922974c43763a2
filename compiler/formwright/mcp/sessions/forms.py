"""Define the interface through which a session lists a form's questions and validates its answers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from formwright.json_values import JsonObject, get_value_at, set_value_at
from formwright.mcp.sessions.questions import SessionQuestion
from formwright.runtime.errors import Problem


class DocumentValidation(NamedTuple):
    document: JsonObject
    """The answers, excluding those to inapplicable questions."""
    required: dict[str, bool]
    """The path of each applicable question, in order, mapped to whether it is required."""
    errors: Sequence[Problem]
    """Each `path` is that of a question, of a value nested in one, or "" for the root."""


class SessionForm(ABC):
    questions: dict[str, SessionQuestion]
    """By path, parents before children."""
    source: JsonObject
    """The form that `FormService.create_form` receives for a hand-off."""

    @abstractmethod
    def validate_answers(self, answers: JsonObject) -> DocumentValidation: ...

    @abstractmethod
    def mask_secrets(self, document: JsonObject) -> JsonObject:
        """Return `document`, which may be invalid, with `MASK` for each secret value. `document` is not modified."""

    def get_prefill(self, answers: JsonObject) -> JsonObject:
        """Return the `values` that `FormService.create_form` receives with `source`."""
        return answers

    def mask_value(self, steps: tuple[str, ...], value: Any) -> Any:
        """Return `value` as `mask_secrets` returns it when it is the answer at `steps`."""
        document: JsonObject = {}
        set_value_at(document, steps, value)
        return get_value_at(self.mask_secrets(document), steps)

    def find_question_path(self, path: str) -> str:
        """Return the path of the innermost question that contains `path`, or "" if there is none."""
        while path and path not in self.questions:
            path = path[: max(path.rfind("."), path.rfind("["), 0)]
        return path
