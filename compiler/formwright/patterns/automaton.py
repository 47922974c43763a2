"""Match a pattern that has lookaround but no backreference in linear time, with a lazily built DFA.

Each assertion is first evaluated at every position of the text. A lookbehind holds where its body ends in a forward
pass, and a lookahead where its reversed body ends in a backward pass. The results are extra input to the outer pass.
"""

from __future__ import annotations

from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache
from operator import eq, ne
from typing import Any, NamedTuple

from formwright.patterns.budget import StepBudget
from formwright.patterns.tree import (
    UNBOUNDED,
    WORD_RANGES,
    Anchor,
    Chars,
    Choice,
    Group,
    Lookaround,
    Node,
    Repeat,
    Sequence,
    count_states,
)

_CODE_UNITS_PER_STEP = 32
"""The number of cached transitions that cost as much as visiting one NFA state."""
_MAX_CACHED_AUTOMATA = 32
_MAX_CACHED_STEPS = 20_000
"""Bounds the memory of the transitions that one automaton keeps between searches."""
_ACCEPTING_STATE = 0
_NEGATION_TABLE = bytes.maketrans(b"\0\1", b"\1\0")
_WORD_CHARACTERS = frozenset(chr(code) for low, high in WORD_RANGES for code in range(low, high + 1))


class _State(NamedTuple):
    """An NFA state. It is an epsilon transition unless it has `boundaries`."""

    successors: list[int]
    boundaries: list[int] | None = None
    """Alternately the first code unit inside and outside the set that this state consumes."""
    assertion_index: int | None = None


_Transitions = dict[tuple[Any, ...], tuple["_Transitions", frozenset[int], bool]]


def search_with_automaton(tree: Node, units: str, budget: StepBudget) -> bool:
    key = _NodeKey(tree)
    budget.consume_steps(_count_states(key))
    return any(_compile_automaton(key, False).scan_text(units, budget, stop_at_match=True))


@dataclass(frozen=True, eq=False)
class _NodeKey:
    """Compares a node by identity, since nodes of different kinds are equal as tuples."""

    node: Node

    def __hash__(self) -> int:
        return id(self.node)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _NodeKey) and self.node is other.node


@lru_cache(maxsize=_MAX_CACHED_AUTOMATA)
def _count_states(key: _NodeKey) -> int:
    return count_states(key.node)


@lru_cache(maxsize=_MAX_CACHED_AUTOMATA)
def _compile_automaton(key: _NodeKey, backward: bool) -> _Automaton:
    return _Automaton(key.node, backward)


def _evaluate_assertion(assertion: Anchor | Lookaround, units: str, budget: StepBudget) -> bytes:
    """Return a byte for each position from 0 to `len(units)`, which is 1 where `assertion` is true."""
    budget.consume_steps(len(units) // _CODE_UNITS_PER_STEP)
    if isinstance(assertion, Lookaround):
        matches = _compile_automaton(_NodeKey(assertion.body), not assertion.behind).scan_text(units, budget)
        return matches.translate(_NEGATION_TABLE) if assertion.negated else matches
    if assertion.symbol in "^$":
        return b"\1" + bytes(len(units)) if assertion.symbol == "^" else bytes(len(units)) + b"\1"
    is_word = bytes(map(_WORD_CHARACTERS.__contains__, units))
    return bytes(map(ne if assertion.symbol == r"\b" else eq, b"\0" + is_word, is_word + b"\0"))


class _Automaton:
    def __init__(self, tree: Node, backward: bool) -> None:
        self.direction = -1 if backward else 1
        self.states = [_State([])]
        self.assertions: list[Anchor | Lookaround] = []
        # Keyed by node identity: an unrolled repetition shares these among its copies.
        self.assertion_indexes: dict[int, int] = {}
        self.boundaries: dict[int, list[int]] = {}
        self.start_state = self.compile_node(tree, _ACCEPTING_STATE)
        self.class_starts = sorted({0}.union(*self.boundaries.values()))
        self.cached_transitions: dict[tuple[frozenset[int], tuple[Any, ...]], tuple[frozenset[int], bool, int]] = {}
        self.cached_step_count = 0

    def add_state(self, state: _State) -> int:
        self.states.append(state)
        return len(self.states) - 1

    def compile_node(self, node: Node, successor: int) -> int:
        """Add the states that match `node` and continue at `successor`, and return the index of the first."""
        match node:
            case Chars(ranges):
                if id(node) not in self.boundaries:
                    self.boundaries[id(node)] = [code for low, high in ranges for code in (low, high + 1)]
                return self.add_state(_State([successor], self.boundaries[id(node)]))
            case Sequence(items):
                for item in items[:: -self.direction]:
                    successor = self.compile_node(item, successor)
            case Choice(options):
                return self.add_state(_State([self.compile_node(option, successor) for option in options]))
            case Group(body):
                return self.compile_node(body, successor)
            case Repeat():
                return self.compile_repeat(node, successor)
            case Anchor() | Lookaround():
                index = self.assertion_indexes.setdefault(id(node), len(self.assertions))
                if index == len(self.assertions):
                    self.assertions.append(node)
                return self.add_state(_State([successor], assertion_index=index))
        return successor

    def compile_repeat(self, repeat: Repeat, successor: int) -> int:
        entry, required_count = successor, repeat.min_count
        if repeat.max_count == UNBOUNDED:
            loop = self.add_state(_State([successor]))
            body_entry = self.compile_node(repeat.body, loop)
            self.states[loop].successors.append(body_entry)
            entry, required_count = (body_entry, required_count - 1) if required_count else (loop, 0)
        else:
            for _ in range(repeat.max_count - repeat.min_count):
                entry = self.add_state(_State([successor, self.compile_node(repeat.body, entry)]))
        for _ in range(required_count):
            entry = self.compile_node(repeat.body, entry)
        return entry

    def scan_text(self, units: str, budget: StepBudget, stop_at_match: bool = False) -> bytes:
        """Return a byte for each position, which is 1 where a match ends in this automaton's direction."""
        budget.consume_steps(len(units) // _CODE_UNITS_PER_STEP)
        assertion_values = [_evaluate_assertion(node, units, budget)[:: self.direction] for node in self.assertions]
        # Each code unit becomes the lowest one that no state distinguishes from it, so that they share transitions.
        classes = {code: self.class_starts[bisect(self.class_starts, code) - 1] for code in map(ord, set(units))}
        symbols = zip(units[:: self.direction].translate(classes) + "\0", *assertion_values, strict=True)
        active_states: frozenset[int] = frozenset()
        transitions: _Transitions = {}
        dfa = {active_states: transitions}
        matches = bytearray()
        for symbol in symbols:
            if not (transition := transitions.get(symbol)):
                cached_transition = self.cached_transitions.get((active_states, symbol))
                next_states, is_match, step_count = cached_transition or self.compute_transition(active_states, symbol)
                # A cached transition costs the same steps, so that the result never depends on earlier searches.
                budget.consume_steps(step_count)
                transition = transitions[symbol] = dfa.setdefault(next_states, {}), next_states, is_match
                if is_match and stop_at_match:
                    return b"\1"
            transitions, active_states, is_match = transition
            matches.append(is_match)
        return bytes(matches[:: self.direction])

    def compute_transition(
        self, active_states: frozenset[int], symbol: tuple[Any, ...]
    ) -> tuple[frozenset[int], bool, int]:
        """Return the states after `symbol` (a code unit and assertion values), whether a match ends, and the cost."""
        code = ord(symbol[0])
        visited: set[int] = set()
        next_states: list[int] = []
        stack = [self.start_state, *active_states]
        while stack:
            if (index := stack.pop()) not in visited:
                visited.add(index)
                successors, boundaries, assertion_index = self.states[index]
                if boundaries is not None:
                    if bisect(boundaries, code) % 2:
                        next_states += successors
                elif assertion_index is None or symbol[assertion_index + 1]:
                    stack += successors
        transition = frozenset(next_states), _ACCEPTING_STATE in visited, len(visited)
        if self.cached_step_count < _MAX_CACHED_STEPS:
            self.cached_step_count += len(visited) + len(symbol)
            self.cached_transitions[active_states, symbol] = transition
        return transition
