"""List the questions of a Formloom form, and validate a session's answers against it."""

from collections.abc import Mapping
from typing import Any

from formwright.api.masking import mask_secrets
from formwright.api.surface import Surface
from formwright.json_values import JsonObject, Path, format_path, get_value_at
from formwright.mcp.question_schema import build_question_schema
from formwright.mcp.sessions.forms import DocumentValidation, SessionForm
from formwright.mcp.sessions.questions import SessionQuestion
from formwright.runtime.answers.question import Question


class FormloomForm(SessionForm):
    def __init__(self, form: JsonObject) -> None:
        self._questionnaire = Surface(spec="rich").questionnaire(form)
        self.source = self._questionnaire.form
        self.questions = {}
        self._required_paths: set[str] = set()
        self._add_questions(self._questionnaire.questions, ())

    def validate_answers(self, answers: JsonObject) -> DocumentValidation:
        result, visible_paths = self._questionnaire.validate(answers), self._questionnaire.visible(answers)
        document = result.data
        if document is None:
            document = _omit_hidden_answers(answers, self._questionnaire.questions, (), visible_paths)
        required: dict[str, bool] = {}
        for path, steps, _, _ in self.questions.values():
            if path in visible_paths:
                # The fields of an optional group are required only once one of them is answered.
                is_expected = len(steps) == 1 or required[format_path(steps[:-1])] or _has_keys(document, steps[:-1])
                required[path] = is_expected and path in self._required_paths
        return DocumentValidation(document, required, result.errors)

    def mask_secrets(self, document: JsonObject) -> JsonObject:
        return mask_secrets(self._questionnaire.questions, document)

    def _add_questions(self, questions: Mapping[str, Question], parent_steps: tuple[str, ...]) -> None:
        """Add `questions` and their groups' fields. A repeated group is one question, whose items have paths."""
        for id, question in questions.items():
            steps = (*parent_steps, id)
            path, children = format_path(steps), None if question.answer.get("multiple") else question.children
            self.questions[path] = SessionQuestion(path, steps, build_question_schema(question), bool(children))
            if question.required and not question.locked:
                self._required_paths.add(path)
            self._add_questions(children or {}, steps)


def _has_keys(document: JsonObject, steps: Path) -> bool:
    return isinstance(value := get_value_at(document, steps), dict) and bool(value)


def _omit_hidden_answers(
    value: Any, questions: Mapping[str, Question] | None, steps: Path, visible_paths: set[str]
) -> Any:
    if questions and isinstance(value, list):
        return [
            _omit_hidden_answers(item, questions, (*steps, index), visible_paths) for index, item in enumerate(value)
        ]
    if questions and isinstance(value, dict):
        return {
            id: _omit_hidden_answers(answer, questions[id].children, (*steps, id), visible_paths)
            for id, answer in value.items()
            if id in questions and format_path((*steps, id)) in visible_paths
        }
    return value
