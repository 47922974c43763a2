"""Define a question: a field of a form together with its resolved answer."""

from __future__ import annotations

import dataclasses
from typing import Any

from formwright.json_values import JsonObject
from formwright.runtime.answers.values import list_answer_parts
from formwright.runtime.compiled_rules import Answer, CompiledRules
from formwright.runtime.intrinsics import is_unanswered


@dataclasses.dataclass(slots=True)
class Question:
    id: str
    label: str
    field: JsonObject
    answer: Answer
    """The type's `answer`, resolved against this field."""
    required: bool
    locked: bool
    """Whether the field is read-only or disabled, so that its answer is the default."""
    default: Any
    """None if there is no default."""
    children: dict[str, Question] | None
    """A group's questions by id; None for any other question."""
    rules: CompiledRules = dataclasses.field(repr=False, compare=False)
    _is_secret: bool | None = dataclasses.field(default=None, repr=False, compare=False)

    @property
    def secret(self) -> bool:
        """Whether the answer, or any part of it, is a credential. Drafts, exports and MCP results mask it."""
        if self._is_secret is None:
            self._is_secret = self.children is None and self._has_secret_part()
        return self._is_secret

    def _has_secret_part(self) -> bool:
        parts = list_answer_parts(self.answer)
        candidates = [(self.field, part) for part in parts[: 2 if "items" in self.answer else 1]]
        # A part has no field of its own, so it is described as one.
        named_parts = [entry for part in parts for entry in part.get("properties", {}).items()]
        named_parts += [("", part) for part in parts if "hints" in part]
        candidates += [
            ({"type": "", "id": key, "label": part.get("label", ""), "hints": part.get("hints", {})}, part)
            for key, part in named_parts
        ]
        return any(self.rules.is_secret(field, answer) for field, answer in candidates)

    def split(self, value: Any) -> tuple[list[Any], list[Any]]:
        """Split the answer to a choice into its listed values and its custom values."""
        values = [] if is_unanswered(value) else value if isinstance(value, list) else [value]
        options = self.answer.get("enum", ())
        return [item for item in values if item in options], [item for item in values if item not in options]
