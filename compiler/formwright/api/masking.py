"""Replace secret answers with a mask before they reach a model or an export."""

from collections.abc import Mapping
from typing import Any

from formwright.json_values import JsonObject
from formwright.runtime.answers.question import Question

MASK = "********"


def mask_secrets(questions: Mapping[str, Question], answers: JsonObject) -> JsonObject:
    """Return a copy of `answers`, which is keyed by field id, with `MASK` for each secret answer at any depth."""
    return {id: _mask_answer(questions[id], value) if id in questions else value for id, value in answers.items()}


def _mask_answer(question: Question, value: Any) -> Any:
    if question.secret:
        return None if value is None else MASK
    if question.children and isinstance(value, dict):
        return mask_secrets(question.children, value)
    if question.children and isinstance(value, list):
        return [_mask_answer(question, entry) for entry in value]
    return value
