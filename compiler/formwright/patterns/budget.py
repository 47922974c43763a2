"""Limit the steps that one search may take, and that all searches of one form or one set of answers take together."""

from collections.abc import Callable
from contextvars import ContextVar, Token
from typing import Literal

MAX_STEPS = 1_000_000
_STEPS_PER_CODE_UNIT = 50


class StepLimitError(Exception):
    """A search exceeded its step limit."""


class StepBudget:
    """Shared by all searches inside `with budget:`, so that many slow matches cannot add up to minutes."""

    __slots__ = ("_token", "remaining_steps")

    def __init__(self, max_steps: int | None = None) -> None:
        self.remaining_steps = MAX_STEPS if max_steps is None else max_steps

    def __enter__(self) -> None:
        self._token: Token[StepBudget | Literal["pending"]] = current_budget.set(self)

    def __exit__(self, *_: object) -> None:
        current_budget.reset(self._token)

    def consume_steps(self, step_count: int) -> None:
        self.remaining_steps -= step_count
        if self.remaining_steps < 0:
            raise StepLimitError


current_budget: ContextVar[StepBudget | Literal["pending"]] = ContextVar("step budget")
"""Setting "pending" is a cheaper `with StepBudget():`, since only the first search that needs the budget creates it."""


def run_within_budget(search: Callable[[str, StepBudget], bool], units: str, base_steps: int) -> bool | None:
    """Return the result of `search`, or None if it exceeds its own step limit or the shared budget."""
    shared_budget = current_budget.get(StepBudget())
    if shared_budget == "pending":
        current_budget.set(shared_budget := StepBudget())
    max_steps = min(base_steps + _STEPS_PER_CODE_UNIT * len(units), shared_budget.remaining_steps)
    if max_steps <= 0:
        return None
    budget = StepBudget(max_steps)
    try:
        return search(units, budget)
    except StepLimitError:
        return None
    finally:
        shared_budget.remaining_steps -= max_steps - budget.remaining_steps
