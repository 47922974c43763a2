"""Run the caller's own validation on submitted answers, in the caller's process."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from formwright.server.errors import InvalidAnswersError

if TYPE_CHECKING:
    from pydantic import BaseModel

    from formwright.json_values import JsonObject

AnswerValidator = Callable[[Any], Iterable[Mapping[str, str]] | None]
"""Takes the answers or the model instance, and returns `{path, message}` errors."""


class AnswerReviewer:
    """Keeps the accepted result, so that validators, which may have side effects, run once per submission."""

    def __init__(self, model: type[BaseModel] | None, validate: AnswerValidator | None) -> None:
        self._model, self._validate = model, validate
        self._accepted: tuple[JsonObject, Any] | None = None

    @property
    def has_validators(self) -> bool:
        return bool(self._model or self._validate)

    def find_errors(self, answers: JsonObject) -> list[Mapping[str, str]]:
        if self._accepted and self._accepted[0] == answers:
            return []
        result: Any = answers
        errors: list[Mapping[str, str]] = []
        if self._model:
            from formwright.converters.pydantic_models import validate_document

            result, model_errors = validate_document(self._model, answers)
            errors += model_errors
        if self._validate and not errors:
            errors += self._validate(result) or ()
        if not errors:
            self._accepted = (answers, result)
        return errors

    def get_result(self, answers: JsonObject) -> Any:
        """Return the instance or `answers`. Raise `InvalidAnswersError` if invalid ones were accepted elsewhere."""
        if errors := self.find_errors(answers):
            raise InvalidAnswersError((error.get("path", ""), "rejected", error["message"]) for error in errors)
        assert self._accepted
        return self._accepted[1]
