"""Match a syntax tree by backtracking, as ECMAScript defines it, within a step budget.

This handles what the automaton cannot: backreferences and very large repetition counts. Backtracking libraries have
other semantics (unset groups, variable-length lookbehind) or do not count all of their steps.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from formwright.patterns.budget import StepBudget
from formwright.patterns.tree import (
    WORD_RANGES,
    Anchor,
    Backreference,
    Chars,
    Choice,
    Group,
    Lookaround,
    Node,
    Ranges,
    Repeat,
    Sequence,
)

_UNITS_PER_STEP = 64
"""The number of code units scanned or copied in C that cost as much as one step in Python."""


class _RepeatContinuation(NamedTuple):
    """Marks the end of an iteration of `repeat` that began at `start`."""

    repeat: Repeat
    iterations: int
    start: int


class _GroupEnd(NamedTuple):
    number: int
    start: int


class _PositionChoice(NamedTuple):
    """Continues from each of `positions` in order."""

    positions: range


_Task = Node | _RepeatContinuation | _GroupEnd | _PositionChoice
_Continuation = tuple[_Task, "_Continuation"] | None
_Captures = dict[int, slice]


def search_with_backtracking(tree: Node, units: str, budget: StepBudget) -> bool:
    continuation = (_PositionChoice(range(len(units) + 1)), (tree, None))
    return _Matcher(units, budget).match_continuation(continuation, 0, {}, 1) is not None


class _Matcher:
    def __init__(self, text: str, budget: StepBudget) -> None:
        self.text = text
        self.reversed_text = text[::-1]
        self.budget = budget

    def match_continuation(
        self, continuation: _Continuation, position: int, captures: _Captures, direction: int
    ) -> _Captures | None:
        """Return the captures of the first match, reading forward if `direction` is 1 and backward if it is -1."""
        backtrack_stack: list[tuple[_Continuation, int, _Captures]] = []
        while continuation:
            self.budget.consume_steps(1 + len(captures) // _UNITS_PER_STEP)
            task, continuation = continuation
            succeeded = True
            match task:
                case Chars(ranges):
                    succeeded = self.count_matching_units(ranges, position, 1, direction) == 1
                    position += direction
                case _PositionChoice(positions):
                    position = positions[0]
                    if other_positions := positions[1:]:
                        backtrack_stack.append(((_PositionChoice(other_positions), continuation), position, captures))
                case Sequence(items):
                    self.budget.remaining_steps -= len(items) // 8
                    for item in items[::-direction]:
                        continuation = (item, continuation)
                case Repeat(Chars(ranges), min_count, max_count, greedy):
                    ends = range(
                        position + min_count * direction,
                        position + (self.count_matching_units(ranges, position, max_count, direction) + 1) * direction,
                        direction,
                    )
                    succeeded, continuation = (
                        bool(ends),
                        (_PositionChoice(ends[::-1] if greedy else ends), continuation),
                    )
                case Repeat():
                    continuation = (_RepeatContinuation(task, 0, -1), continuation)
                case _RepeatContinuation(repeat, iterations, start) if (
                    position == start and iterations > repeat.min_count
                ):
                    succeeded = False
                case _RepeatContinuation(repeat, iterations) if iterations < repeat.max_count:
                    exit_state = (continuation, position, captures)
                    continuation = (repeat.body, (_RepeatContinuation(repeat, iterations + 1, position), continuation))
                    captures = {number: span for number, span in captures.items() if number not in repeat.groups}
                    if iterations >= repeat.min_count:
                        backtrack_stack += (
                            [exit_state] if repeat.greedy else [exit_state, (continuation, position, captures)]
                        )
                        succeeded = repeat.greedy
                case Choice(options):
                    self.budget.remaining_steps -= len(options) // 4
                    backtrack_stack += [((option, continuation), position, captures) for option in reversed(options)]
                    succeeded = False
                case Group(body, number):
                    continuation = (body, (_GroupEnd(number, position), continuation))
                case _GroupEnd(number, start):
                    captures = {**captures, number: slice(min(start, position), max(start, position))}
                case Anchor("^" | "$" as symbol):
                    succeeded = position == (0 if symbol == "^" else len(self.text))
                case Anchor(symbol):
                    succeeded = (
                        self.count_matching_units(WORD_RANGES, position, 1, -1)
                        != self.count_matching_units(WORD_RANGES, position, 1, 1)
                    ) == (symbol == "\\b")
                case Lookaround(body, behind, negated):
                    result = self.match_continuation((body, None), position, captures, -1 if behind else 1)
                    succeeded, captures = (result is None) == negated, result or captures
                case Backreference(number):
                    expected = self.text[captures.get(number, slice(0))]
                    self.budget.remaining_steps -= len(expected) // _UNITS_PER_STEP
                    succeeded = (
                        self.text.startswith(expected, position)
                        if direction == 1
                        else self.text.endswith(expected, 0, position)
                    )
                    position += len(expected) * direction
            if not succeeded:
                if not backtrack_stack:
                    return None
                continuation, position, captures = backtrack_stack.pop()
        return captures

    def count_matching_units(self, ranges: Ranges, position: int, max_count: int, direction: int) -> int:
        """Count the consecutive code units from `position` that are in `ranges`, up to `max_count`."""
        text, start = (self.text, position) if direction == 1 else (self.reversed_text, len(self.text) - position)
        result = _compile_range_run(ranges).match(text, start, start + max_count)
        length = result.end() - start if result else 0
        self.budget.remaining_steps -= (length + len(ranges)) // _UNITS_PER_STEP
        return length


@lru_cache(maxsize=1024)
def _compile_range_run(ranges: Ranges) -> re.Pattern[str]:
    members = "".join(f"\\u{low:04x}-\\u{high:04x}" for low, high in ranges)
    return re.compile(f"[{members}]+" if members else "(?!)")
