"""Implement the functions that generated rules call. The JavaScript runtime has each under its camelCase name."""

import math
import re
from functools import cached_property
from typing import Any

from formwright.json_values import JsonObject, is_json_equal
from formwright.patterns import PatternError, compile_pattern
from formwright.runtime.compiled_rules import Answer
from formwright.runtime.conditions import find_comparisons, get_operator_name
from formwright.runtime.dates import DATE_PATTERNS, has_format, parse_instant
from formwright.runtime.files import format_size, is_accepted, is_file
from formwright.runtime.formatting import format_text, quote_value

__all__ = ["format_size", "format_text", "has_format", "is_accepted", "is_file", "quote_value"]

WHITESPACE = (
    " \t\n\v\f\r\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
"""Unicode's White_Space property, and the byte order mark, which JavaScript also trims."""

_MAX_QUOTED_VALUES = 20
_MIN_INDEXED_LENGTH = 32
_LIST_OF_STRINGS = re.compile(r"""\s*+\[\s*+(?:["'].*["'][\s,]*+)?\]\s*+""", re.DOTALL)


# Values


def is_unanswered(value: object) -> bool:
    """Return whether `value` is null, blank text or an empty list."""
    return not value.strip(WHITESPACE) if isinstance(value, str) else value is None or value == []


def is_number(value: object) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def is_equal(left: object, right: object) -> bool:
    return left == right and (type(left) is str or is_json_equal(left, right))


def compare_values(left: Any, right: Any) -> float:
    """Return -1, 0 or 1, or NaN unless both are numbers or both strings. Two datetimes compare as instants."""
    if type(left) is str and type(right) is str:
        if (left_instant := parse_instant(left)) and (right_instant := parse_instant(right)):
            return (left_instant > right_instant) - (left_instant < right_instant)
    elif type(left) not in (int, float) or type(right) not in (int, float):
        return math.nan
    return -1 if left < right else 1 if left > right else 0 if left == right else math.nan


def lower_ascii(text: str) -> str:
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


def trim_periods(text: str) -> str:
    return text.rstrip(".")


# Numbers


def to_exact_fraction(number: float) -> Any:
    """Return the decimal that `number` was written as, so that 0.3 is exactly three steps of 0.1."""
    if type(number) is int:
        return number
    from fractions import Fraction

    return Fraction(repr(number))


def is_on_step(number: float, start: float, step: float) -> bool:
    """Return whether `number - start` is a multiple of `step` in decimal. False unless all are finite and step > 0."""
    if type(number) is type(start) is type(step) is int:
        return step > 0 and (number - start) % step == 0
    # A decimal of at most 15 digits survives the round trip through a double, so these integers are exact.
    if -1e9 < number < 1e9 and -1e9 < start < 1e9 and 0 < step < 1e9:
        scaled_number, scaled_start, scaled_step = round(number * 1e6), round(start * 1e6), round(step * 1e6)
        if scaled_number / 1e6 == number and scaled_start / 1e6 == start and scaled_step / 1e6 == step:
            return (scaled_number - scaled_start) % scaled_step == 0
    if not (step > 0 and math.isfinite(number) and math.isfinite(start) and math.isfinite(step)):
        return False
    return bool((to_exact_fraction(number) - to_exact_fraction(start)) % to_exact_fraction(step) == 0)


def sum_numbers(numbers: list[float]) -> float:
    """Return the total, rounded to six decimals so that 0.1 and 0.2 add up to 0.3."""
    total = 0.0
    # The built-in `sum` compensates for rounding since Python 3.12, which JavaScript does not.
    for number in numbers:
        total += number
    return math.floor(total * 1e6 + 0.5) / 1e6 if abs(total) < 1e9 else total


def has_integer_in_range(answer: Answer) -> bool:
    """Return whether some integer satisfies the `minimum`, `maximum` and `step` of a number answer."""
    if "minimum" not in answer or answer["type"] == "string":
        return True
    start = to_exact_fraction(answer["minimum"])
    first_integer = math.ceil(start)
    if "step" in answer:
        step = to_exact_fraction(answer["step"])
        # start + count * step is an integer when, scaled to integers, start + count * step = 0 (mod scale).
        scale = math.lcm(start.denominator, step.denominator)
        divisor = math.gcd(int(step * scale), scale)
        if int(start * scale) % divisor:
            return False
        modulus = scale // divisor
        step_count = -int(start * scale) // divisor * pow(int(step * scale) // divisor, -1, modulus) % modulus
        first_integer = start + step_count * step
    return "maximum" not in answer or bool(first_integer <= to_exact_fraction(answer["maximum"]))


# Patterns


def matches_pattern(text: str, pattern: str) -> bool:
    """Search `text` for a spec's own `pattern`. A search that exceeds its step budget is no match."""
    return compile_pattern(pattern).search(text) is True


def search_pattern(text: str, pattern: str) -> str:
    """Return "match", "mismatch", "too-complex" or "invalid" for a form's `pattern`."""
    try:
        is_match = compile_pattern(pattern).search(text)
    except PatternError:
        return "invalid"
    return "match" if is_match else "too-complex" if is_match is None else "mismatch"


# Lists and objects


class _IndexedList(list[Any]):
    @cached_property
    def _members(self) -> frozenset[Any]:
        return frozenset(self)

    def __contains__(self, value: object) -> bool:
        return not isinstance(value, list | dict) and value in self._members


def index_values(values: list[Any]) -> list[Any]:
    """Return a list equal to the scalars `values`, in which a lookup takes constant time."""
    return values if len(values) < _MIN_INDEXED_LENGTH else _IndexedList(values)


def contains_value(values: list[Any], value: object) -> bool:
    return value in values and (type(value) is str or any(is_equal(member, value) for member in values))


def contains_all(values: list[Any], expected_values: list[Any]) -> bool:
    return set(map(_to_hashable, values)).issuperset(map(_to_hashable, expected_values))


def has_duplicates(values: list[Any]) -> bool:
    return len(set(map(_to_hashable, values))) < len(values)


def _to_hashable(value: object) -> object:
    """Return a key that is equal for equal JSON values."""
    if isinstance(value, list):
        return tuple(map(_to_hashable, value))
    if isinstance(value, dict):
        return frozenset((key, _to_hashable(member)) for key, member in value.items())
    return (bool, value) if isinstance(value, bool) else value


def find_duplicates(items: list[JsonObject], key: str) -> list[JsonObject]:
    """Return `{index, value}` for each item whose string or number at `key` an earlier item has."""
    # On a short list, this is faster than a set or a comprehension.
    values: dict[Any, None] = {}
    for item in items:
        values[item.get(key)] = None
    if len(values) == len(items):
        return []
    first_indexes: dict[Any, int] = {}
    return [
        {"index": index, "value": item[key]}
        for index, item in enumerate(items)
        if key in item and first_indexes.setdefault(item[key], index) != index
    ]


def mark_repeats(items: list[JsonObject], key: str) -> list[Any]:
    """Return `{value, repeated}` for each string in each item's list at `key`."""
    seen_values: set[str] = set()

    def mark_value(value: str) -> JsonObject:
        entry = {"value": value, "repeated": value in seen_values}
        seen_values.add(value)
        return entry

    return [[mark_value(value) for value in item.get(key, ())] for item in items]


def collect_values(items: list[JsonObject], key: str) -> set[str]:
    return {value for item in items for value in item.get(key, ())}


def quote_values(values: list[Any]) -> str:
    return ", ".join(map(quote_value, values[:_MAX_QUOTED_VALUES]))


def has_only_keys(members: JsonObject, allowed: JsonObject) -> bool:
    return members.keys() <= allowed.keys()


def join_keys(members: JsonObject) -> str:
    return ", ".join(members)


# Answers and conditions


def get_answer_kind(answer: Answer) -> str:
    """Return string, number, boolean, date, time, datetime, list, file, object, group or none."""
    kind: str = answer["type"]
    if kind == "array" or ("multiple" in answer and answer["multiple"] and kind != "group"):
        return "list"
    if "format" in answer and answer["format"] in DATE_PATTERNS:
        kind = answer["format"]
    return "number" if kind == "integer" else kind


def get_item_answer(answer: Answer) -> Answer:
    """Return the answer for one item of a list answer, or `answer` itself if it is no list."""
    if answer.get("multiple"):
        return {**answer, "multiple": False}
    item_answer: Answer = answer.get("items", answer)
    return item_answer


def list_items(value: Any, is_multiple: bool) -> list[JsonObject]:
    """Return `{path, value}` for each item of a `multiple` answer, or else for `value` itself."""
    if is_multiple:
        return [{"path": [index], "value": item} for index, item in enumerate(value)]
    return [{"path": [], "value": value}]


def normalize_default(default: Any, answer: Answer) -> Any:
    """Return None for an empty `default`, and wrap a single value of a `multiple` answer in a list."""
    if is_unanswered(default):
        return None
    return [default] if "multiple" in answer and answer["multiple"] and type(default) is not list else default


def is_quoted_list(default: Any, answer: Answer) -> bool:
    """Return whether the `default` of a `multiple` answer is a list in quotes, which would pass as one custom value."""
    if not answer.get("multiple") or type(default) is not str:
        return False
    return default not in answer.get("enum", ()) and _LIST_OF_STRINGS.fullmatch(default) is not None


def list_comparisons(condition: JsonObject) -> list[JsonObject]:
    """Return `{path, value, operator}` for each comparison in `condition`."""
    if "field" in condition:
        operator = "equals" if "equals" in condition else get_operator_name(condition)
        return [{"path": [], "value": condition, "operator": operator}]
    return [
        {"path": list(path), "value": comparison, "operator": get_operator_name(comparison)}
        for path, comparison in find_comparisons(condition)
    ]
