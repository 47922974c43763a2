"""Track an agent's answers to one form, its cursor and its LLM results."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import orjson

from formwright.json_values import ABSENT, JsonObject, get_value_at, set_value_at
from formwright.mcp.sessions.catalog import FormDefinition
from formwright.mcp.sessions.forms import DocumentValidation
from formwright.mcp.sessions.llm_validation import LlmResult
from formwright.mcp.sessions.path_parser import Edit
from formwright.mcp.tools import require_storable
from formwright.runtime.intrinsics import is_unanswered
from formwright.server.ids import derive_id


@dataclass
class SessionState:
    """The persisted part of a session."""

    id: str
    form_id: str
    digest: str
    """The digest of the form definition that the session started with."""
    answers: JsonObject = field(default_factory=dict)
    written: list[str] = field(default_factory=list)
    cursor: str | None = None
    is_validated: bool = False
    llm_results: dict[str, JsonObject] = field(default_factory=dict)
    """By path: `valid`, `reason`, and the `digest` of the value that was validated."""
    handoff: JsonObject | None = None
    """The pending hand-off: its `form_id` on the form server, and the `given` values that the page starts with."""
    has_unreported_handoff: bool = False
    """Whether a hand-off submission was applied that `hand_off_form` has not yet returned."""


class Session:
    def __init__(self, state: SessionState, definition: FormDefinition) -> None:
        self.state, self.definition = state, definition
        self.form, self.questions = definition.form, definition.form.questions
        # An earlier version may have stored the path of a value inside what is now one question.
        state.written = list(dict.fromkeys(filter(None, map(self.form.find_question_path, state.written))))
        state.cursor = self.form.find_question_path(state.cursor or "") or None

    @cached_property
    def validation(self) -> DocumentValidation:
        return self.form.validate_answers(self.state.answers)

    @property
    def current_path(self) -> str | None:
        """The cursor's path, or the nearest applicable question's."""
        applicable_paths, cursor = self.validation.required, self.state.cursor
        if cursor in applicable_paths:
            return cursor
        order = list(self.questions)
        index = order.index(cursor) if cursor else 0
        return next((path for path in (*order[index:], *reversed(order[:index])) if path in applicable_paths), None)

    def apply_edits(self, edits: Iterable[Edit]) -> None:
        state, written_paths = self.state, dict.fromkeys(self.state.written)
        for question_path, steps, value in edits:
            set_value_at(state.answers, steps, value if value is ABSENT else orjson.loads(orjson.dumps(value)))
            if question_path is not None:
                written_paths[question_path] = None
        require_storable(state.answers, "The session's document")
        vars(self).pop("validation", None)
        state.written, state.is_validated, state.has_unreported_handoff = list(written_paths), True, False
        state.llm_results = {
            path: result for path, result in state.llm_results.items() if result["digest"] == self._get_digest(path)
        }

    def move_cursor(self, distance: int) -> None:
        if order := list(self.validation.required):
            index = order.index(self.current_path or order[0])
            self.state.cursor = order[min(max(index + distance, 0), len(order) - 1)]

    def set_handoff(self, handoff: JsonObject | None = None, has_unreported_handoff: bool = False) -> None:
        self.state.handoff, self.state.has_unreported_handoff = handoff, has_unreported_handoff

    def get_unvalidated_values(self) -> JsonObject:
        """Return, by path, the non-empty, schema-valid values that have an LLM validator and no result."""
        if not self.definition.llm_validators:
            return {}
        invalid_paths = {self.form.find_question_path(error.path) for error in self.validation.errors}
        values = {path: self._get_value(path) for path in self.definition.llm_validators if path not in invalid_paths}
        return {
            path: value
            for path, value in values.items()
            if not _is_empty(value) and self.state.llm_results.get(path, {}).get("valid") is None
        }

    def store_llm_results(self, values: JsonObject, llm_results: dict[str, LlmResult]) -> None:
        """Store each of `llm_results` whose entry in `values` is still the session's value."""
        self.state.is_validated = True
        for path, llm_result in llm_results.items():
            if (digest := _compute_digest(values[path])) == self._get_digest(path):
                self.state.llm_results[path] = llm_result._asdict() | {"digest": digest}

    def _get_value(self, path: str) -> Any:
        return get_value_at(self.validation.document, self.questions[path].steps)

    def _get_digest(self, path: str) -> str | None:
        return None if (value := self._get_value(path)) is ABSENT else _compute_digest(value)


def _compute_digest(value: Any) -> str:
    return derive_id(orjson.dumps(value, option=orjson.OPT_SORT_KEYS), 24)


def _is_empty(value: Any) -> bool:
    return value is ABSENT or value == {} or is_unanswered(value)
