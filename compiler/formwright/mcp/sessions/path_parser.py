"""Resolve an agent's path to a location in the document, and coerce its value to that location's type."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from formwright.api.masking import MASK
from formwright.errors import FormwrightError, format_suggestion
from formwright.json_values import JsonObject, Path, format_path, get_value_at, set_value_at
from formwright.limits import MAX_DEPTH
from formwright.mcp.sessions.forms import SessionForm
from formwright.mcp.sessions.questions import SessionQuestion
from formwright.mcp.type_coercion import coerce_value, get_allowed_types, get_child_schema

_INDEX = re.compile(r"[0-9]{1,9}")
_BRACKETED_INDEX = re.compile(rf"\[({_INDEX.pattern})\]")


class Edit(NamedTuple):
    question_path: str | None
    """None for a key of the root object that the schema does not declare."""
    steps: Path
    """The path of the question's answer, or of a value nested in it."""
    value: Any


def parse_edit(questions: dict[str, SessionQuestion], path: str, value: Any) -> Edit:
    """Resolve `path` against `questions`. Raise `FormwrightError`, with a suggestion, if it is unknown."""
    segments = [path] if path in questions else _BRACKETED_INDEX.sub(r".\1", path).split(".", MAX_DEPTH)
    for length in range(len(segments), 0, -1):
        if question := questions.get(".".join(segments[:length])):
            break
    else:
        raise _build_unknown_path_error(path, questions)
    steps: Path = question.steps
    schema = question.schema
    if question.is_group and length < len(segments) and not _allows_additional_keys(schema):
        raise _build_unknown_path_error(path, questions)
    for segment in segments[length:]:
        types = get_allowed_types(schema)
        if _INDEX.fullmatch(segment) and ("array" in types or not types):
            steps = (*steps, int(segment))
        elif segment and ("object" in types or not types) and not _forbids_key(schema, segment):
            steps = (*steps, segment)
        else:
            raise _build_unknown_path_error(path, questions)
        schema = get_child_schema(schema, steps[-1])
    value = coerce_value(value, schema)
    if length == len(segments):
        _reject_unknown_keys(questions, question, value)
    return Edit(question.path, steps, value)


def reject_masked_secrets(form: SessionForm, answers: JsonObject, edits: Iterable[Edit]) -> None:
    """Raise `FormwrightError` if `edits`, already applied to `answers`, overwrote a secret with its own mask."""
    if not (
        masked_paths := [
            steps
            for edit in edits
            for steps in _find_masks(edit.value, edit.steps)
            if get_value_at(answers, steps) == MASK
        ]
    ):
        return
    # The same text is an ordinary value in another field, so a placeholder shows which paths are secret.
    probe = deepcopy(answers)
    for steps in masked_paths:
        set_value_at(probe, steps, "?")
    probe = form.mask_secrets(probe)
    if secret_steps := next((steps for steps in masked_paths if get_value_at(probe, steps) != "?"), None):
        raise FormwrightError(
            f'{format_path(secret_steps)}: "{MASK}" is the mask of a secret, not its value. '
            "To keep the secret, set only the other paths."
        )


def _find_masks(value: Any, steps: Path) -> Iterator[Path]:
    if value == MASK:
        yield steps
    elif isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _find_masks(child, (*steps, step))


def _reject_unknown_keys(questions: dict[str, SessionQuestion], question: SessionQuestion, value: Any) -> None:
    if question.is_group and isinstance(value, dict):
        for key, child in value.items():
            if child_question := questions.get(f"{question.path}.{key}"):
                _reject_unknown_keys(questions, child_question, child)
            elif key not in question.schema["properties"] and not _allows_additional_keys(question.schema):
                raise _build_unknown_path_error(f"{question.path}.{key}", questions)


def _forbids_key(schema: JsonObject, key: str) -> bool:
    is_closed = schema.get("additionalProperties") is False and "patternProperties" not in schema
    return is_closed and key not in schema.get("properties", {})


def _allows_additional_keys(schema: JsonObject) -> bool:
    """Return whether `schema` explicitly allows undeclared keys; otherwise one is probably a typo."""
    return schema.get("additionalProperties", False) is not False or "patternProperties" in schema


def _build_unknown_path_error(path: str, questions: dict[str, SessionQuestion]) -> FormwrightError:
    return FormwrightError(f"Unknown path: {path[:200]}. {format_suggestion(path, list(questions))}")
