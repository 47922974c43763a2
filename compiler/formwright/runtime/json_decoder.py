"""Decode strict JSON, and reject duplicate keys and excessive nesting, which plain decoding accepts."""

import json
import re
from collections import Counter
from functools import reduce
from typing import Any

import orjson

from formwright.limits import MAX_BYTES, MAX_DEPTH
from formwright.runtime.errors import TOO_DEEP, TOO_LARGE, ParseError, Problem
from formwright.runtime.formatting import quote_value

DUPLICATE_KEY_MESSAGE = "One object has the key {0} twice. Write it once."
NOT_JSON_MESSAGE = "A form must be JSON data: {0}."
_ORJSON_MAX_DEPTH = 254
_PADDING_DEPTH = _ORJSON_MAX_DEPTH - MAX_DEPTH
_PLACEHOLDER = object()
_PADDING = reduce(lambda inner, _: [inner], range(_PADDING_DEPTH), _PLACEHOLDER)
"""Nested lists around a value that orjson replaces by calling its `default` argument."""
_SHORT_BYTES = 2048
_BACKSLASH = ord("\\")
_ESCAPED_COLON = re.compile(rb"\\u003[aA]")


def decode_json(data: bytes) -> Any:
    """Decode `data`. Raise `orjson.JSONDecodeError` if `data` is not JSON."""
    value = orjson.loads(data)
    try:
        encoded = orjson.dumps(value) if _is_shallow(data) else _encode_within_depth(value)
    except orjson.JSONEncodeError:
        raise ParseError(TOO_DEEP) from None
    # An overwritten key lowers the colon count, unless an escaped colon compensates for it.
    if encoded != data and (
        encoded.count(b":") != data.count(b":") or (_BACKSLASH in data and _ESCAPED_COLON.search(data))
    ):
        json.loads(data, object_pairs_hook=build_unique_object)
    return value


def is_json_within_limits(value: object) -> bool:
    """Return True only if `value` encodes as JSON within `MAX_BYTES` and `MAX_DEPTH`, and has no NaN."""
    try:
        data = orjson.dumps(value)
        if not _is_shallow(data):
            _encode_within_depth(value)
    except orjson.JSONEncodeError:
        return False
    # orjson writes NaN as null. `rfind` takes half the time of `in`.
    return len(data) <= MAX_BYTES and data.rfind(b"null") < 0


def _is_shallow(data: bytes) -> bool:
    """Return True only if `data` is short and has too few opening brackets to exceed `MAX_DEPTH`."""
    # On a short text, `replace` is faster than `count`.
    return len(data) < _SHORT_BYTES and len(data) - len(data.replace(b"{", b"").replace(b"[", b"")) <= MAX_DEPTH


def _encode_within_depth(value: object) -> bytes:
    """orjson limits the depth that it encodes, so padding turns its limit into `MAX_DEPTH`."""
    return orjson.dumps(_PADDING, {_PLACEHOLDER: value}.pop)[_PADDING_DEPTH:-_PADDING_DEPTH]


def copy_as_json(value: object) -> Any:
    """Return a copy of `value` as plain JSON data. Raise `ParseError` if it is not JSON or exceeds a limit."""
    try:
        data = orjson.dumps(value, default=_dump_model)
        if data.rfind(b"null") >= 0:
            # orjson writes NaN as null, which a repair would then drop as an empty value.
            json.dumps(value, allow_nan=False, default=lambda _: None)
    except (TypeError, ValueError) as error:
        not_json = Problem("", "not-json", NOT_JSON_MESSAGE.format(error))
        raise ParseError(TOO_DEEP if "Recursion" in str(error) else not_json) from None
    if len(data) > MAX_BYTES:
        raise ParseError(TOO_LARGE)
    return decode_json(data)


def _dump_model(model: Any) -> Any:
    return model.model_dump(mode="json", by_alias=True, exclude_unset=True)


def build_unique_object(pairs: list[tuple[str, object]], position: int = 0) -> dict[str, object]:
    if len(members := dict(pairs)) == len(pairs):
        return members
    [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
    raise ParseError(Problem("", "duplicate-key", DUPLICATE_KEY_MESSAGE.format(quote_value(key))), position)
