"""Define a served form's immutable questions, its state, and its submitted answers."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import orjson

from formwright.api.questionnaire import Questionnaire
from formwright.converters.definition import Definition, get_validator
from formwright.json_values import JsonObject
from formwright.runtime.answers.question import Question

if TYPE_CHECKING:
    from formwright.converters.json_schema.mapping import DocumentMapping

Status = Literal["pending", "reviewing", "submitted", "cancelled", "closed", "expired"]

_MAX_LINEAR_DEFINITION_BYTES = 32 * 1024


def format_timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class FormState(NamedTuple):
    form_id: str
    title: str
    status: Status
    """The respondent causes `cancelled`, the owner `closed`. A persistent form is `pending` until it is closed."""
    persistent: bool
    count: int  # type: ignore[assignment]
    """The number of submissions."""
    created_at: str
    expires_at: str | None
    """When a pending form stops accepting answers, or when an ended form is deleted. None if it is persistent."""
    reason: str | None
    """The respondent's reason for declining."""
    form_url: str
    results_url: str


class SubmittedAnswers(NamedTuple):
    """The submission of an ephemeral form."""

    form_id: str
    title: str
    answers: Any
    """Keyed by title for a formloop spec, the nested document for a JSON Schema, and otherwise keyed by id."""
    answers_by_id: JsonObject
    respondent: JsonObject | None
    submitted_at: str

    def to_dict(self) -> JsonObject:
        """Return the object that `formwright wait` prints."""
        return {
            key: value
            for key, value in self._asdict().items()
            if key == "answers" or (key != "title" and value is not None)
        }


class ServedForm:
    """The immutable part of a form, prepared for validation."""

    def __init__(self, form_id: str, definition: Definition, max_upload_bytes: int) -> None:
        self.id = form_id
        self.definition = definition
        self.form = definition.form
        self.title = str(self.form.get("title", ""))
        self.persistent = self.form.get("persistent") is True
        self._max_upload_bytes = max_upload_bytes
        self.questionnaire = Questionnaire(self.form, get_validator(definition.spec).rules, max_upload_bytes)
        self.file_answers = _collect_file_answers(self.questionnaire.questions)
        """The file constraints under each path that accepts files. These paths have no list indexes."""
        serialized = orjson.dumps(definition)
        self.size = len(serialized)
        self.may_have_patterns = bool(definition.spec) or b'"pattern' in serialized
        self.has_linear_validation = not (
            self.may_have_patterns or definition.schema or self.size > _MAX_LINEAR_DEFINITION_BYTES
        )
        """Whether validation time is linear in the size of the answers, with a small constant."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.id, self.definition, self._max_upload_bytes)

    @cached_property
    def mapping(self) -> "DocumentMapping | None":
        """None unless the form was converted from a JSON Schema."""
        schema, stored = self.definition.schema, self.definition.mapping
        if not (schema and stored):
            return None
        from formwright.converters.json_schema.mapping import DocumentMapping

        return DocumentMapping.from_json(schema, stored)

    def get_owner_answers(self, submission: JsonObject) -> Any:
        """Return the answers of `submission` in the shape of `SubmittedAnswers.answers`."""
        keys = self.definition.keys
        by_title = {keys.get(field_id, field_id): value for field_id, value in submission["answers"].items()}
        return submission.get("document", by_title)

    def get_field_paths(self, answers: JsonObject, paths: list[str]) -> list[str]:
        """Map `paths` in the owner's answers to the path of the innermost question that contains each, or to ""."""
        if self.mapping:
            return self.mapping.get_field_paths(answers, paths)
        return [self._get_field_path(path) for path in paths]

    def _get_field_path(self, path: str) -> str:
        for field_id, key in self.definition.keys.items():
            if _is_within(path, key):
                return field_id
        return _match_question_path(self.questionnaire.questions, path)


def _collect_file_answers(questions: Mapping[str, Question]) -> dict[str, list[JsonObject]]:
    file_answers: dict[str, list[JsonObject]] = {}

    def visit_answer(answer: JsonObject, paths: list[str]) -> None:
        if answer["type"] == "file":
            for path in paths:
                file_answers.setdefault(path, []).append(answer)
        elif "items" in answer:
            visit_answer(answer["items"], paths)
        for name, part in answer.get("properties", {}).items():
            visit_answer(part, [*paths, f"{paths[-1]}.{name}"])

    def visit_question(question: Question, paths: list[str]) -> None:
        visit_answer(question.answer, paths)
        for child in (question.children or {}).values():
            visit_question(child, [*paths, f"{paths[-1]}.{child.id}"])

    for question in questions.values():
        visit_question(question, [question.id])
    return file_answers


def _is_within(path: str, parent_path: str) -> bool:
    return path == parent_path or path.startswith((f"{parent_path}.", f"{parent_path}["))


def _match_question_path(questions: Mapping[str, Question], path: str) -> str:
    # An id may contain dots, so the path cannot simply be split.
    field_id = max((field_id for field_id in questions if _is_within(path, field_id)), key=len, default="")
    if not field_id or not (children := questions[field_id].children):
        return field_id
    index, _, remainder = path.removeprefix(field_id).partition(".")
    return f"{field_id}{index}.{_match_question_path(children, remainder)}".removesuffix(".")
