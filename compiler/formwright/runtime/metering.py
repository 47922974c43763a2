"""Bound the evaluation cost of rules that come from an untrusted spec."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from formwright.runtime.errors import LimitError, Problem

MAX_RULE_STEPS = 2_000_000
TOO_COMPLEX = Problem("", "too-complex", f"The spec's rules take more than {MAX_RULE_STEPS:,} steps on this input.")
_BYTES_PER_STEP = 8

_T = TypeVar("_T")
_remaining_steps: ContextVar[list[int] | None] = ContextVar("remaining rule steps", default=None)


def run_metered(function: Callable[..., _T], *arguments: Any) -> _T:
    """Call `function` with a new budget of `MAX_RULE_STEPS`. Raise `LimitError` if it is exceeded."""
    token = _remaining_steps.set([MAX_RULE_STEPS])
    try:
        return function(*arguments)
    finally:
        _remaining_steps.reset(token)


def charge_steps(step_count: int) -> bool:
    """Return True, so that a condition can start with this call."""
    if budget := _remaining_steps.get():
        budget[0] -= step_count
        if budget[0] < 0:
            raise LimitError(TOO_COMPLEX)
    return True


def charge_iterations(items: list[Any], steps_per_item: int) -> list[Any]:
    charge_steps(len(items) * steps_per_item)
    return items


def charge_size(value: _T) -> _T:
    """Charge for an operation whose cost is linear in the size of `value`, and return `value`."""
    if isinstance(value, str):
        charge_steps(len(value) // _BYTES_PER_STEP)
    elif isinstance(value, list | dict):
        # Lists may share their items, so the serialized size can be exponential: each is charged as it is visited.
        members = value.values() if isinstance(value, dict) else value
        charge_steps(2 * len(members))
        for member in members:
            charge_size(member)
    return value
