"""Define the syntax tree of a regular expression over UTF-16 code units, the alphabet of JavaScript without flags."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

Ranges = tuple[tuple[int, int], ...]
"""Inclusive, sorted, and neither overlapping nor adjacent."""

MAX_CODE_UNIT = 0xFFFF
FIRST_LEAD, FIRST_TRAIL, LAST_TRAIL = 0xD800, 0xDC00, 0xDFFF
UNBOUNDED = 2**31 - 1
"""V8 treats this repetition count, and any above it, as infinite."""
WORD_RANGES: Ranges = ((0x30, 0x39), (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A))


class Chars(NamedTuple):
    ranges: Ranges


class Sequence(NamedTuple):
    items: tuple[Node, ...]


class Choice(NamedTuple):
    options: tuple[Node, ...]


class Repeat(NamedTuple):
    body: Node
    min_count: int
    max_count: int
    greedy: bool
    groups: range
    """The numbers of the capture groups in `body`, which each iteration resets."""


class Group(NamedTuple):
    body: Node
    number: int


class Lookaround(NamedTuple):
    body: Node
    behind: bool
    negated: bool


class Anchor(NamedTuple):
    symbol: str
    """One of ^ $ \\b \\B."""


class Backreference(NamedTuple):
    number: int


Node = Chars | Sequence | Choice | Repeat | Group | Lookaround | Anchor | Backreference


def walk_nodes(node: Node) -> Iterator[Node]:
    """Yield `node` and all of its descendants."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        match node:
            case Sequence(children) | Choice(children):
                stack += children
            case Repeat(body) | Group(body) | Lookaround(body):
                stack.append(body)


def count_states(node: Node) -> int:
    """Estimate the size of the NFA for `node`, in which each counted repetition is unrolled."""
    match node:
        case Sequence(children) | Choice(children):
            return 1 + sum(map(count_states, children))
        case Repeat(body, min_count, max_count):
            return 1 + count_states(body) * max(1, min_count if max_count == UNBOUNDED else max_count)
        case Group(body):
            return count_states(body)
        case Lookaround(body):
            return 1 + count_states(body)
    return 1


def merge_ranges(ranges: Iterable[tuple[int, int]]) -> Ranges:
    merged: list[tuple[int, int]] = []
    for low, high in sorted(ranges):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
        else:
            merged.append((low, high))
    return tuple(merged)


def invert_ranges(ranges: Ranges, max_code: int = MAX_CODE_UNIT) -> Ranges:
    lows = (0, *(high + 1 for _, high in ranges))
    highs = (*(low - 1 for low, _ in ranges), max_code)
    return tuple((low, high) for low, high in zip(lows, highs, strict=True) if low <= high)


def clip_ranges(ranges: Ranges, first: int, last: int) -> Ranges:
    return tuple((max(low, first), min(high, last)) for low, high in ranges if low <= last and high >= first)


def to_code_units(text: str) -> str:
    """Return `text` with each astral character replaced by its surrogate pair."""
    return text if text.isascii() else re.sub("[^\0-\uffff]", _encode_surrogate_pair, text)


def _encode_surrogate_pair(character: re.Match[str]) -> str:
    lead, trail = divmod(ord(character[0]) - 0x10000, 0x400)
    return chr(FIRST_LEAD + lead) + chr(FIRST_TRAIL + trail)
