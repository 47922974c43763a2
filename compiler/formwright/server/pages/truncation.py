"""Truncate large answers for display."""

from typing import Any

_ELLIPSIS = "…"
_MIN_TEXT_LENGTH = 500
"""Long enough for a file's name and URL."""
_LIST_ITEM_COST = 100
"""Rendering one item takes about as much memory as this many characters."""


def truncate_value(value: Any, max_length: int) -> Any:
    """Return `value` with its strings and lists cut to about `max_length` characters in total."""
    if isinstance(value, str):
        max_length = max(max_length, _MIN_TEXT_LENGTH)
        return value if len(value) <= max_length else value[:max_length] + _ELLIPSIS
    if isinstance(value, dict):
        return {key: truncate_value(child, max_length // len(value)) for key, child in value.items()}
    if isinstance(value, list):
        retained_items = value[: max(max_length // _LIST_ITEM_COST, 1)]
        return [truncate_value(item, max_length // len(retained_items)) for item in retained_items] + [_ELLIPSIS] * (
            len(retained_items) < len(value)
        )
    return value
