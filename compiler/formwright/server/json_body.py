"""Parse a JSON request body within limits that bound the time and memory of processing it."""

import codecs
import re

import orjson

from formwright.json_values import JsonObject
from formwright.server.errors import HttpError

MAX_JSON_VALUES = 250_000
MAX_IN_PROCESS_BYTES = 512 * 1024
_MAX_IN_PROCESS_VALUES = 5000
_STRING_PATTERN = re.compile(rb'"[^"]*+"')


def estimate_value_count(content: bytes) -> int:
    """Return an upper bound on the number of values nested in `content`, without parsing it."""
    return content.count(b",") + content.count(b"[") + content.count(b"{")


def is_large_body(content: bytes) -> bool:
    """Return whether validating `content` in the server process could hold the GIL long enough to delay requests."""
    return len(content) > MAX_IN_PROCESS_BYTES or estimate_value_count(content) > _MAX_IN_PROCESS_VALUES


def parse_json_object(content: bytes) -> JsonObject:
    if len(content) > MAX_JSON_VALUES and _has_too_many_values(content):
        message = f"Send at most {MAX_JSON_VALUES:,} values."
        error = f"payload too large (max {MAX_JSON_VALUES} JSON values)"
        raise HttpError(400, error, fields=[{"fieldId": "", "code": "too-large", "message": message}])
    try:
        body = orjson.loads(content.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError:
        body = None
    if not isinstance(body, dict):
        raise HttpError(400, "invalid json")
    return body


def _has_too_many_values(content: bytes) -> bool:
    if estimate_value_count(content) <= MAX_JSON_VALUES:
        return False
    # Punctuation inside strings does not count. A value has at most four quotes, including those of its key.
    unescaped_content = content.replace(b"\\\\", b"").replace(b'\\"', b"")
    if unescaped_content.count(b'"') > 4 * MAX_JSON_VALUES:
        return True
    value_count, offset = 0, 0
    for match in _STRING_PATTERN.finditer(unescaped_content):
        value_count += estimate_value_count(unescaped_content[offset : match.start()])
        if value_count > MAX_JSON_VALUES:
            return True
        offset = match.end()
    return value_count + estimate_value_count(unescaped_content[offset:]) > MAX_JSON_VALUES
