"""Parse the source of a JavaScript regular expression without flags (ECMAScript 2024 with Annex B) into a tree."""

import re
from typing import NoReturn

from formwright.errors import FormwrightError
from formwright.limits import MAX_DEPTH
from formwright.patterns.tree import (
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
    invert_ranges,
    merge_ranges,
    to_code_units,
)

# The JavaScript runtime is built with these messages.
LOCATED_ERROR = "{0} (at character {1})"
UNMATCHED_PARENTHESIS = '")" closes nothing; write \\) for a parenthesis'
DUPLICATE_GROUP_NAME = 'two groups are named "{0}"'
NOTHING_TO_REPEAT = '"{0}" has nothing to repeat; put a backslash before it to match it'
COUNTS_OUT_OF_ORDER = "the counts in {0} are out of order"
GROUPS_TOO_DEEP = f"groups nest deeper than the limit of {MAX_DEPTH}"
INVALID_GROUP = '"(?" must be followed by ":", "=", "!", "<=", "<!" or "<name>"; for (?i), list both cases: [Aa]'
UNCLOSED_GROUP = 'a "(" is never closed; write \\( for a parenthesis'
UNKNOWN_GROUP_NAME = "\\k must name a group of the pattern, as in \\k<name>"
UNCLOSED_CLASS = 'a "[" is never closed; write \\[ for a bracket'
RANGE_OUT_OF_ORDER = "the range {0}-{1} is out of order; write \\- for a dash"
TRAILING_BACKSLASH = "it ends in a lone backslash"
BACKREFERENCE_IN_CLASS = "\\k cannot be used inside [...]"
INVALID_GROUP_NAME = '"{0}" is not a name for a group; write (?<name>...)'


class PatternError(FormwrightError):
    """JavaScript would reject this regular expression."""


def _build_ranges(characters: str) -> Ranges:
    return merge_ranges((unit, unit) for unit in map(ord, characters))


_LINE_TERMINATORS = _build_ranges("\n\r\u2028\u2029")
_WHITESPACE = merge_ranges(
    [*_LINE_TERMINATORS, *_build_ranges("\t\v\f \xa0\u1680\u202f\u205f\u3000\ufeff"), (0x2000, 0x200A)]
)
_CLASS_ESCAPES = {"d": _build_ranges("0123456789"), "s": _WHITESPACE, "w": WORD_RANGES}
_CLASS_ESCAPES |= {letter.upper(): invert_ranges(ranges) for letter, ranges in _CLASS_ESCAPES.items()}
_DOT = Chars(invert_ranges(_LINE_TERMINATORS))
_CONTROL_ESCAPES = dict(zip("bfnrtv", "\b\f\n\r\t\v", strict=True))
_QUANTIFIER_COUNTS = {"*": (0, UNBOUNDED), "+": (1, UNBOUNDED), "?": (0, 1)}

_QUANTIFIER = re.compile(r"(?:([*+?])|\{([0-9]+)(?:,([0-9]*))?\})(\??)")
_GROUP_OPENING = re.compile(r"\\.|\[(?:\\.|[^]])*+\]?|(\()(?:\?<(?![=!])([^>]*)>?|(?!\?))", re.DOTALL)
_GROUP_KIND = re.compile(r"\?(?:(:)|(<?)([=!])|<[^>]*>)|(?!\?)")
_ANCHOR = re.compile(r"[$^]|\\[bB]")
_REFERENCE = re.compile(r"\\(?:([1-9][0-9]*)|k(?:<([^<>]*)>)?)")
_CODE_ESCAPE = re.compile(r"([0-3][0-7]{0,2}|[4-7][0-7]?)|x([0-9A-Fa-f]{2})|u([0-9A-Fa-f]{4})|c([0-9A-Z_a-z])")


def parse_pattern(source: str) -> Node:
    parser = _PatternParser(to_code_units(source))
    tree = parser.parse_choice(depth=0)
    if parser.position < len(parser.source):
        parser.raise_error(UNMATCHED_PARENTHESIS)
    return tree


class _PatternParser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0
        self.opened_group_count = 0
        # What \2 and \k mean depends on groups that may come later, so those are counted first.
        self.group_count = 0
        self.group_numbers: dict[str, int] = {}
        for opening in _GROUP_OPENING.finditer(source):
            self.group_count += bool(opening[1])
            if (
                opening[2] is not None
                and self.group_numbers.setdefault(_parse_group_name(opening[2]), self.group_count) != self.group_count
            ):
                raise PatternError(DUPLICATE_GROUP_NAME.format(_parse_group_name(opening[2])[:40]))

    def raise_error(self, reason: str) -> NoReturn:
        raise PatternError(LOCATED_ERROR.format(reason, min(self.position + 1, len(self.source))))

    def consume_token(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if match := token.match(self.source, self.position):
            self.position = match.end()
        return match

    def consume_character(self, character: str) -> bool:
        match = self.source.startswith(character, self.position)
        self.position += match
        return match

    def parse_choice(self, depth: int) -> Node:
        options: list[Node] = []
        while not options or self.consume_character("|"):
            items = []
            while self.source[self.position : self.position + 1] not in ("", "|", ")"):
                items.append(self.parse_term(depth))
            options.append(items[0] if len(items) == 1 else Sequence(tuple(items)))
        return options[0] if len(options) == 1 else Choice(tuple(options))

    def parse_term(self, depth: int) -> Node:
        if _QUANTIFIER.match(self.source, self.position):
            self.raise_error(NOTHING_TO_REPEAT.format(self.source[self.position]))
        if anchor := self.consume_token(_ANCHOR):
            return Anchor(anchor[0])
        opened_group_count = self.opened_group_count
        is_repeatable = not self.source.startswith(("(?<=", "(?<!"), self.position)
        atom = self.parse_atom(depth)
        if not (is_repeatable and (quantifier := self.consume_token(_QUANTIFIER))):
            return atom
        symbol, low, high, lazy = quantifier.groups()
        min_count, max_count = (
            _QUANTIFIER_COUNTS[symbol] if symbol else (_parse_count(low), _parse_count(low if high is None else high))
        )
        if min_count > max_count:
            self.raise_error(COUNTS_OUT_OF_ORDER.format(f"{{{min_count},{max_count}}}"))
        return Repeat(atom, min_count, max_count, not lazy, range(opened_group_count + 1, self.opened_group_count + 1))

    def parse_atom(self, depth: int) -> Node:
        if self.consume_character("("):
            return self.parse_group(depth + 1)
        if self.consume_character("["):
            return self.parse_character_class()
        if self.consume_character("."):
            return _DOT
        if reference := self.parse_backreference():
            return reference
        return Chars(_to_ranges(self.parse_character(in_class=False)))

    def parse_group(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            self.raise_error(GROUPS_TOO_DEEP)
        if not (kind := self.consume_token(_GROUP_KIND)):
            self.raise_error(INVALID_GROUP)
        non_capturing, behind, lookaround = kind.groups()
        number = self.opened_group_count = self.opened_group_count + (not non_capturing and not lookaround)
        body = self.parse_choice(depth)
        if not self.consume_character(")"):
            self.raise_error(UNCLOSED_GROUP)
        if lookaround:
            return Lookaround(body, bool(behind), lookaround == "!")
        return body if non_capturing else Group(body, number)

    def parse_backreference(self) -> Backreference | None:
        if not (match := _REFERENCE.match(self.source, self.position)):
            return None
        digits, name = match.groups()
        if digits and _parse_count(digits) <= self.group_count:
            number = _parse_count(digits)
        elif digits or not self.group_numbers:
            return None
        elif not (number := self.group_numbers.get(_parse_group_name(name), 0) if name else 0):
            self.raise_error(UNKNOWN_GROUP_NAME)
        self.position = match.end()
        return Backreference(number)

    def parse_character_class(self) -> Chars:
        is_negated = self.consume_character("^")
        ranges: list[tuple[int, int]] = []
        while not self.consume_character("]"):
            if self.position == len(self.source):
                self.raise_error(UNCLOSED_CLASS)
            low = self.parse_character(in_class=True)
            if self.source[self.position + 1 : self.position + 2] in ("", "]") or not self.consume_character("-"):
                ranges += _to_ranges(low)
                continue
            high = self.parse_character(in_class=True)
            if not (isinstance(low, int) and isinstance(high, int)):
                ranges += (*_to_ranges(low), *_build_ranges("-"), *_to_ranges(high))
            elif low <= high:
                ranges.append((low, high))
            else:
                self.raise_error(RANGE_OUT_OF_ORDER.format(_quote_code_unit(low), _quote_code_unit(high)))
        return Chars(invert_ranges(merge_ranges(ranges)) if is_negated else merge_ranges(ranges))

    def parse_character(self, in_class: bool) -> int | Ranges:
        """Return one code unit, or the ranges of a class escape such as \\d."""
        is_escaped = self.consume_character("\\")
        letter = self.source[self.position : self.position + 1]
        if not letter:
            self.raise_error(TRAILING_BACKSLASH)
        if is_escaped and (code := _CODE_ESCAPE.match(self.source, self.position)):
            octal, byte, unit, control = code.groups()
            if not control or in_class or control.isalpha():
                self.position = code.end()
                return ord(control) % 32 if control else int(octal, 8) if octal else int(byte or unit, 16)
        if is_escaped and letter == "c":
            return ord("\\")
        if is_escaped and letter == "k" and self.group_numbers:
            self.raise_error(BACKREFERENCE_IN_CLASS)
        self.position += 1
        return _CLASS_ESCAPES.get(letter, ord(_CONTROL_ESCAPES.get(letter, letter))) if is_escaped else ord(letter)


def _to_ranges(character: int | Ranges) -> Ranges:
    return ((character, character),) if isinstance(character, int) else character


def _quote_code_unit(code: int) -> str:
    return f"'{chr(code)}'" if 0x20 <= code < 0x7F else f"'\\u{code:04x}'"


def _parse_count(digits: str) -> int:
    return min(int(digits.lstrip("0")[:11] or 0), UNBOUNDED) if digits else UNBOUNDED


def _parse_group_name(raw_name: str) -> str:
    name = re.sub(
        r"\\u(?:([0-9A-Fa-f]{4})|\{0*((?:10|[0-9A-Fa-f])?[0-9A-Fa-f]{1,4})\})",
        lambda escape: chr(int(escape[1] or escape[2], 16)),
        raw_name,
    )
    name = name.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if not re.sub("[\u200c\u200d]", "0", name.replace("$", "_")).isidentifier():
        raise PatternError(INVALID_GROUP_NAME.format(name[:40]))
    return name
