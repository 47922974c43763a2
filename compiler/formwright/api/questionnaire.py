"""Add a JSON Schema and a Pydantic class to a prepared form."""

from __future__ import annotations

from typing import TYPE_CHECKING

from formwright.json_values import JsonObject
from formwright.runtime.answers.questionnaire import PreparedForm

if TYPE_CHECKING:
    from pydantic import BaseModel


class Questionnaire(PreparedForm):
    def schema(self) -> JsonObject:
        """Return a JSON Schema for the answers, conditions included."""
        from formwright.api.answers_schema import build_answers_schema

        return build_answers_schema(self)

    def model(self) -> type[BaseModel]:
        """Return a Pydantic class that accepts what `validate` does."""
        from formwright.api.answers_model import build_answers_model

        return build_answers_model(self)
