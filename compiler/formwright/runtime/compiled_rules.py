"""Define the interface through which the runtime calls the code that is generated from a spec's rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from formwright.json_values import JsonObject, Path

Answer = dict[str, Any]
"""A field type's `answer` with its bindings resolved against one field."""

Resolver = Callable[[JsonObject], Answer]
Failure = tuple[str, str] | None
"""The code and message of the first check that failed, or None."""
AnswerCheck = Callable[[Any, Answer], Failure]
Reporter = Callable[[Path, str, str], None]


@dataclass(slots=True, eq=False, repr=False)
class CompiledRules:
    check_form: Callable[[JsonObject, Any], None]
    """Called with the form and its `FormScope`."""
    resolvers: Mapping[str, Resolver]
    """By field type. A type with `answer: none` has no entry."""
    checks: Mapping[str, AnswerCheck]
    """By key of the spec's `answerChecks`."""
    scalar_checks: Mapping[str, AnswerCheck]
    """By field type, the check of a scalar answer that has no `answer_rules`."""
    answer_rules: Mapping[str, Callable[[Any, JsonObject, JsonObject, Reporter], None]]
    """By field type. Called with the value, the field and the form once `checks` have passed."""
    cross_rules: Mapping[str, Callable[[Any, JsonObject, JsonObject, Any, Reporter], None]]
    """The answer rules that also read the other answers."""
    cross_rule_guards: Mapping[str, Callable[[JsonObject], bool]]
    """For each key of `cross_rules`, a test that is false only if they do nothing for this field."""
    operators: Mapping[str, Callable[[Any, Any], bool]]
    is_required: Callable[[JsonObject], bool]
    is_locked: Callable[[JsonObject], bool]
    is_secret: Callable[[JsonObject, Answer], bool]
    messages: Mapping[str, str]
    is_metered: bool = False
    """Whether the code calls `charge_steps`, and so must run under `run_metered`."""
