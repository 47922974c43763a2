"""Generate strings and numbers that satisfy JSON Schema keywords."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from formwright.patterns import compile_pattern
from formwright.patterns.syntax import parse_pattern
from formwright.patterns.tree import FIRST_LEAD, Chars, Choice, Group, Node, Repeat, Sequence, clip_ranges
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError

MAX_LENGTH = 100_000
"""The maximum length of a generated string or list."""

UNKNOWN_NAME = "no-such-name"

SAMPLES_BY_FORMAT = {
    "date": ("2024-01-31", "2000-02-29", "1999-12-31", "2030-06-01", "0001-01-01", "9999-12-31"),
    "time": ("09:30", "15:45", "12:00", "00:00", "23:59"),
    "datetime": (
        *("2024-01-31T09:30:00Z", "2024-01-31T10:00:00+02:00", "2000-02-29T23:59:59.5-08:00"),
        *("0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"),
    ),
    "email": ("a@example.com", "first.last+tag@mail.example.org"),
    "uri": ("https://example.com", "https://example.org/a%20b?c=d#e", "mailto:a@example.com"),
    "url": ("https://example.com", "https://example.org/köln?ids[]=1#top", "http://localhost:8080/a%20b"),
}

_STRINGS = (
    *("a", "b", "Name", "How many guests?", "Café Ünïcode", "名前", "שלום", "👩‍👩‍👧 ok", "e\u0301", " padded "),
    *("0", "007", "true", "null", "1.5", "__proto__", "constructor", "class", "a.b[0]", "a/b~c", "two\nlines"),
    *('say "hi"', "it's", "“curly”", "back\\slash\\d", "tab\there", "a\u2028b", "wait...", "a, b; c", "// /* #"),
    *("<b>&amp;</b>", "</script>", "</think>", "```json", '{"a": [1,]}', "[1]", "}{", "=1+1", "{{x}} ${y} %s"),
    "A long sentence that goes on. " * 5,
)
_BLANK_STRINGS = ("", " ")
_INTEGERS = (0, 1, 2, 3, 5, 10, -1, 100, -7, 2**31)
_DECIMALS = (0.5, 0.1, 2.5, -0.25, 0.01)
_parse_cached_pattern = lru_cache(maxsize=256)(parse_pattern)


def sample_string(keywords: Mapping[str, Any], choices: ChoiceSource) -> str:
    min_length, max_length = keywords.get("minLength", 0), keywords.get("maxLength", MAX_LENGTH)
    if min_length > min(max_length, MAX_LENGTH):
        raise NoSampleError(f"minLength {min_length} exceeds the maximum length of {min(max_length, MAX_LENGTH)}.")

    def generate_string(choices: ChoiceSource) -> str:
        if "format" in keywords:
            return choices.draw_item(_list_format_samples(keywords))
        if "pattern" in keywords:
            extra_repeats = choices.draw_item((0, 3, min_length))
            return _generate_match(_parse_cached_pattern(keywords["pattern"]), choices, extra_repeats)
        string = choices.draw_item(_STRINGS if "nonBlank" in keywords else _STRINGS + _BLANK_STRINGS)
        return string[:max_length].ljust(min_length, "x")

    def is_valid(value: str) -> bool:
        if "pattern" in keywords and not compile_pattern(keywords["pattern"]).search(value):
            return False
        return min_length <= len(value) <= max_length and ("nonBlank" not in keywords or bool(value.strip()))

    return choices.retry_until(generate_string, is_valid)


def _list_format_samples(keywords: Mapping[str, Any]) -> list[str]:
    """Return the bounds, and the samples between them in string order, which ignores only a UTC offset."""
    bounds = [keywords[keyword] for keyword in ("minimum", "maximum") if keyword in keywords]
    samples = (*SAMPLES_BY_FORMAT[keywords["format"]], *bounds)
    return [value for value in samples if keywords.get("minimum", value) <= value <= keywords.get("maximum", value)]


def _generate_match(node: Node, choices: ChoiceSource, extra_repeats: int) -> str:
    """Generate a likely match. Lookarounds, anchors and backreferences are ignored, so the caller must verify it."""
    match node:
        case Chars(ranges):
            first, last = choices.draw_item(clip_ranges(ranges, 0x21, 0x7E) or clip_ranges(ranges, 0, FIRST_LEAD - 1))
            return chr(choices.draw_item(range(first, last + 1)))
        case Sequence(items):
            return "".join(_generate_match(item, choices, extra_repeats) for item in items)
        case Choice(options):
            return _generate_match(choices.draw_item(options), choices, extra_repeats)
        case Repeat(body, min_count, max_count) if min_count <= MAX_LENGTH:
            repeat_count = choices.draw_item(range(min_count, min(max_count, min_count + extra_repeats) + 1))
            return "".join(_generate_match(body, choices, min(extra_repeats, 3)) for _ in range(repeat_count))
        case Group(body):
            return _generate_match(body, choices, extra_repeats)
    return ""


def list_candidate_numbers(keywords: Mapping[str, Any], is_integer: bool) -> list[float]:
    """Return the common numbers and boundary values that satisfy `keywords`."""
    minimum = max(keywords.get("minimum", -math.inf), keywords.get("exclusiveMinimum", -math.inf))
    maximum = min(keywords.get("maximum", math.inf), keywords.get("exclusiveMaximum", math.inf))
    bounds = [bound for bound in (minimum, maximum) if math.isfinite(bound)]
    candidates: list[float] = [*_INTEGERS, *(math.floor(bound) + offset for bound in bounds for offset in (0, 1, -1))]
    if not is_integer:
        candidates += (*_DECIMALS, *bounds, (minimum + maximum) / 2)
    excluded_values = (keywords.get("exclusiveMinimum"), keywords.get("exclusiveMaximum"), math.inf, -math.inf)
    return [
        number for number in dict.fromkeys(candidates) if minimum <= number <= maximum and number not in excluded_values
    ]
