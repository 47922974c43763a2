"""Describe a session in tool results, with its secret answers masked."""

from collections.abc import Iterable
from functools import cached_property

from formwright.api.masking import MASK
from formwright.json_values import ABSENT, JsonObject, get_value_at
from formwright.mcp.sessions.session import Session

_MAX_REPORTED_ERRORS = 20
_NOT_CHECKED = "Not checked: validate_form checks a valid value."


class SessionReport:
    """A view of `session`, which must not change while the report is in use."""

    def __init__(self, session: Session) -> None:
        self._session, self._state, self._form = session, session.state, session.form
        self._required = session.validation.required
        self._llm_errors = [
            (path, self._get_llm_reason(path))
            for path, result in self._state.llm_results.items()
            if result["valid"] is False
        ]
        self._errors = [(error.path, error.message) for error in session.validation.errors] + self._llm_errors

    @cached_property
    def summary(self) -> JsonObject:
        state = self._state
        unchecked_paths = self._session.get_unvalidated_values()
        if state.is_validated and self._errors:
            validity = "invalid"
        else:
            validity = "valid" if state.is_validated and not unchecked_paths else "unknown"
        summary: JsonObject = {
            "sessionId": state.id,
            "formId": state.form_id,
            "status": "complete" if validity == "valid" else "in-progress" if state.written else "not-started",
            "overallValidity": validity,
            "currentQuestionPath": self._session.current_path,
        }
        if checks := [{"path": path, "reason": self._get_llm_reason(path)} for path in unchecked_paths]:
            summary["outstandingChecks"] = checks
        return summary

    @cached_property
    def document(self) -> JsonObject:
        return self._form.mask_secrets(self._session.validation.document)

    def describe_cursor(self) -> JsonObject:
        """Return the session summary and the question at the cursor."""
        if (path := self.summary["currentQuestionPath"]) is None:
            return {"session": self.summary, "question": None}
        position = {"number": list(self._required).index(path) + 1, "of": len(self._required)}
        return {"session": self.summary, "question": self._describe_question(path) | position}

    def describe_state(self) -> JsonObject:
        is_validated, questions = self._state.is_validated, self._form.questions
        answers = self._form.mask_secrets(self._state.answers)
        written_values = ((path, get_value_at(answers, questions[path].steps)) for path in self._state.written)
        return {
            "session": self.summary,
            "data": {path: value for path, value in written_values if value is not ABSENT},
            "fields": self.describe_fields(questions if is_validated else ()),
            "questions": list(map(self._describe_question, self._required)),
            "problems": self.list_errors() if is_validated else [],
            "document": self.document,
        }

    def describe_validation(self) -> JsonObject:
        document = {"document": self.document} if self.summary["status"] == "complete" else {}
        return {"session": self.summary, "problems": self.list_errors(), **document}

    def list_errors(self) -> list[JsonObject]:
        """Return the first `_MAX_REPORTED_ERRORS` errors. Root errors come first, since no field reports them."""
        errors = sorted(self._errors, key=lambda error: bool(error[0]))[:_MAX_REPORTED_ERRORS]
        return [{"path": path, "message": message} for path, message in errors]

    def describe_fields(self, paths: Iterable[str]) -> JsonObject:
        messages: dict[str, list[str]] = {}
        for error_path, _, message in self._session.validation.errors:
            path = self._form.find_question_path(error_path)
            messages.setdefault(path, []).append(message if path == error_path else f"{error_path}: {message}")
        written_paths, llm_errors, fields = set(self._state.written), dict(self._llm_errors), {}
        questions = [self._form.questions[path] for path in paths]
        answers = self._form.mask_secrets(self._state.answers)
        for path, steps, _, is_group in questions:
            value = get_value_at(answers, steps)
            has_value = value is not ABSENT and (path in written_paths or not is_group)
            fields[path] = {
                "path": path,
                **({"value": value} if has_value else {}),
                "schemaValid": path not in messages,
                "llmValid": self._state.llm_results.get(path, {}).get("valid"),
                "messages": messages.get(path, []) + ([llm_errors[path]] if path in llm_errors else []),
                "touched": has_value or path in written_paths,
            }
            if path in self._session.definition.llm_validators:
                fields[path]["llmReason"] = self._get_llm_reason(path)
            if path not in self._required:
                fields[path]["applies"] = False
        return fields

    def _describe_question(self, path: str) -> JsonObject:
        question = self._form.questions[path]
        description = question.describe_question(self._required[path])
        if "default" in description:
            description["default"] = self._form.mask_value(question.steps, description["default"])
        return description

    def _get_llm_reason(self, path: str) -> str:
        result = self._state.llm_results.get(path, {"valid": None, "reason": _NOT_CHECKED})
        if result["valid"] is not None and get_value_at(self.document, self._form.questions[path].steps) == MASK:
            return "The LLM's reason is withheld, because it may quote the secret."
        return str(result["reason"])
