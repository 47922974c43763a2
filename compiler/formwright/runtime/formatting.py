"""Format JSON values for messages exactly as JavaScript does, so that both validators give equal results."""

from collections.abc import Iterator, Mapping
from typing import Any

import orjson

_MAX_ARRAY_INDEX = 2**32 - 2


def format_number(number: float) -> str:
    """Return the result of JavaScript's `String(number)`."""
    if isinstance(number, int):
        return str(number)
    mantissa, _, exponent = repr(number + 0.0).partition("e")
    if not exponent:
        return {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}.get(mantissa, mantissa.removesuffix(".0"))
    if -7 < int(exponent) < 21:
        from decimal import Decimal

        return f"{Decimal(repr(number)):f}"
    return f"{mantissa}e{int(exponent):+}"


def format_text(value: object) -> str:
    """Return a string unchanged, and any other value as `quote_value` does."""
    return value if isinstance(value, str) else quote_value(value)


def quote_value(value: object, max_length: int = 60) -> str:
    """Return `value` as JSON, truncated to `max_length` code points."""
    text = ""
    for token in _iterate_tokens(value, max_length):
        text += token
        if len(text) > max_length:
            return f"{text[:max_length]}..."
    return text


def order_keys(members: Mapping[str, Any]) -> list[str]:
    """Return the keys of `members` in JavaScript's order: array indexes ascending, then the rest as inserted."""
    indexes = dict.fromkeys(sorted(filter(_is_array_index, filter(str.isdecimal, members)), key=int))
    return [*indexes, *(key for key in members if key not in indexes)] if indexes else list(members)


def _is_array_index(key: str) -> bool:
    return len(key) <= 10 and key == str(int(key)) and int(key) <= _MAX_ARRAY_INDEX


def _iterate_tokens(value: object, max_length: int) -> Iterator[str]:
    if isinstance(value, dict):
        yield "{"
        for index, key in enumerate(order_keys(value)):
            yield f"{',' if index else ''}{orjson.dumps(key[:max_length]).decode()}:"
            yield from _iterate_tokens(value[key], max_length)
        yield "}"
    elif isinstance(value, list):
        yield "["
        for index, item in enumerate(value):
            yield "," if index else ""
            yield from _iterate_tokens(item, max_length)
        yield "]"
    elif isinstance(value, float):
        yield format_number(value)
    else:
        yield orjson.dumps(value[:max_length] if isinstance(value, str) else value, default=repr).decode()
