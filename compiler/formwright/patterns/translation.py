"""Translate a syntax tree for other engines, whose \\d, \\w, \\s, \\b, `.` and `$` differ from JavaScript's."""

from abc import ABC, abstractmethod

from formwright.patterns.tree import (
    FIRST_LEAD,
    FIRST_TRAIL,
    LAST_TRAIL,
    MAX_CODE_UNIT,
    UNBOUNDED,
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
    clip_ranges,
    invert_ranges,
    merge_ranges,
)

_MAX_CODE_POINT = 0x10FFFF
_QUANTIFIER_SYMBOLS = {(0, UNBOUNDED): "*", (1, UNBOUNDED): "+", (0, 1): "?"}

SURROGATE_PLACEHOLDERS = {unit: unit + 0x100000 for unit in range(FIRST_LEAD, LAST_TRAIL + 1)}
"""Rust strings cannot contain surrogates. Text in code units has no astral characters, so those replace them."""


class UnsupportedSyntaxError(Exception):
    """The target engine has no equivalent of a node."""


class _Emitter(ABC):
    def emit_node(self, node: Node) -> str:
        match node:
            case Chars(ranges):
                return self.emit_characters(ranges)
            case Sequence(items):
                return "".join(
                    self.emit_atom(item) if isinstance(item, Choice) else self.emit_node(item) for item in items
                )
            case Choice(options):
                return "|".join(map(self.emit_optional_node, options))
            case Repeat(body, min_count, max_count, greedy):
                counts = (
                    min_count
                    if min_count == max_count
                    else f"{min_count},{'' if max_count == UNBOUNDED else max_count}"
                )
                repeated_atom = self.emit_atom(body) if min_count else self.emit_optional_node(body, as_atom=True)
                return (
                    repeated_atom
                    + _QUANTIFIER_SYMBOLS.get((min_count, max_count), f"{{{counts}}}")
                    + ("" if greedy else "?")
                )
        return self.emit_non_literal_node(node)

    def emit_atom(self, node: Node) -> str:
        source = self.emit_node(node)
        return source if source and isinstance(node, Chars | Group) else f"(?:{source})"

    def emit_optional_node(self, node: Node, as_atom: bool = False) -> str:
        """Emit a node that a match may bypass."""
        return self.emit_atom(node) if as_atom else self.emit_node(node)

    @abstractmethod
    def emit_characters(self, units: Ranges) -> str: ...

    @abstractmethod
    def emit_non_literal_node(self, node: Group | Lookaround | Anchor | Backreference) -> str: ...


class RustEmitter(_Emitter):
    """Targets Rust's `regex` on code units with `SURROGATE_PLACEHOLDERS`, with exactly JavaScript's semantics."""

    def emit_characters(self, units: Ranges) -> str:
        surrogates = clip_ranges(units, FIRST_LEAD, LAST_TRAIL)
        return _emit_character_class(
            units, tuple((SURROGATE_PLACEHOLDERS[low], SURROGATE_PLACEHOLDERS[high]) for low, high in surrogates)
        )

    def emit_non_literal_node(self, node: Group | Lookaround | Anchor | Backreference) -> str:
        match node:
            case Group(body):
                return f"(?:{self.emit_node(body)})"
            case Anchor(symbol):
                return f"(?-u:{symbol})"
        raise UnsupportedSyntaxError


class PortableEmitter(_Emitter):
    """Targets the syntax common to JavaScript's Unicode mode, Python and Rust, which all match by code point."""

    def __init__(self) -> None:
        self.captured_groups: list[int] = []
        """The groups that every match has set by this point. Engines disagree on a reference to any other."""

    def emit_node(self, node: Node) -> str:
        return super().emit_node(_join_surrogate_pairs(node) if isinstance(node, Sequence) else node)

    def emit_optional_node(self, node: Node, as_atom: bool = False) -> str:
        captured_count = len(self.captured_groups)
        source = super().emit_optional_node(node, as_atom)
        del self.captured_groups[captured_count:]
        return source

    def emit_characters(self, units: Ranges) -> str:
        # Outside a pair, a lead surrogate stands for every character that it begins, and a trail for nothing.
        if units and units == clip_ranges(units, FIRST_TRAIL, LAST_TRAIL):
            return ""
        leads = clip_ranges(units, FIRST_LEAD, FIRST_TRAIL - 1)
        astral_ranges = tuple(
            (_to_code_point(low, FIRST_TRAIL), _to_code_point(high, LAST_TRAIL)) for low, high in leads
        )
        return _emit_character_class(units, astral_ranges + clip_ranges(units, MAX_CODE_UNIT + 1, _MAX_CODE_POINT))

    def emit_non_literal_node(self, node: Group | Lookaround | Anchor | Backreference) -> str:
        match node:
            case Group(body, number):
                source = f"({self.emit_node(body)})"
                self.captured_groups.append(number)
                return source
            case Lookaround(Choice(options), True, negated):
                # Python requires a fixed length for each lookbehind.
                lookbehinds = tuple(Lookaround(option, True, negated) for option in options)
                return self.emit_atom(Sequence(lookbehinds) if negated else Choice(lookbehinds))
            case Lookaround(body, behind, negated):
                source = self.emit_optional_node(body) if negated or behind else self.emit_node(body)
                return f"(?{'<' * behind}{'!' if negated else '='}{source})"
            case Anchor("^"):
                return "^"
            case Anchor("$"):
                return r"$(?!\n)"
            case Anchor(symbol):
                word = self.emit_characters(WORD_RANGES)
                after_word, after_non_word = "!=" if symbol == r"\b" else "=!"
                return f"(?:(?<={word})(?{after_word}{word})|(?<!{word})(?{after_non_word}{word}))"
            case Backreference(number) if number < 100 and number in self.captured_groups:
                return f"(?:\\{number})"
        raise UnsupportedSyntaxError


def _join_surrogate_pairs(sequence: Sequence) -> Sequence:
    """Replace each lead surrogate and the trail surrogates after it with the astral characters that they encode."""
    items: list[Node] = []
    for item in sequence.items:
        match items[-1:], item:
            case [Chars([(lead, last_lead)])], Chars(trails) if (
                FIRST_LEAD <= lead == last_lead < FIRST_TRAIL and trails == clip_ranges(trails, FIRST_TRAIL, LAST_TRAIL)
            ):
                items[-1] = Chars(
                    tuple((_to_code_point(lead, low), _to_code_point(lead, high)) for low, high in trails)
                )
            case _:
                items.append(item)
    return Sequence(tuple(items))


def _to_code_point(lead: int, trail: int) -> int:
    return 0x10000 + (lead - FIRST_LEAD) * 0x400 + trail - FIRST_TRAIL


def _emit_character_class(units: Ranges, astral: Ranges) -> str:
    """Emit a class that matches `astral`, and `units` except for surrogates."""
    ranges = merge_ranges(
        (*clip_ranges(units, 0, FIRST_LEAD - 1), *clip_ranges(units, LAST_TRAIL + 1, MAX_CODE_UNIT), *astral)
    )
    if len(ranges) == 1 and ranges[0][0] == ranges[0][1]:
        return _escape_character(ranges[0][0], "")
    complement = invert_ranges(merge_ranges((*ranges, (FIRST_LEAD, LAST_TRAIL))), _MAX_CODE_POINT)
    if not (ranges and complement):
        return r"[\s\S]" if ranges else r"[^\s\S]"
    is_negated = ranges[-1][1] == _MAX_CODE_POINT
    members = (
        "-".join(_escape_character(end, "-") for end in sorted(set(ends)))
        for ends in (complement if is_negated else ranges)
    )
    return f"[{'^' * is_negated}{''.join(members)}]"


def _escape_character(code: int, extra_metacharacters: str) -> str:
    if chr(code) in "^$\\.*+?()[]{}|" + extra_metacharacters:
        return "\\" + chr(code)
    return chr(code) if 0x20 <= code < 0x7F or code > MAX_CODE_UNIT else f"\\u{code:04x}"
