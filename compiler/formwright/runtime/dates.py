"""Validate and order dates (`2027-01-31`), times (`15:30`) and RFC 3339 datetimes."""

import re

_DATE = (
    "(?!0000)(?:[0-9]{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)"
    "|(?:0[13578]|1[02])-31)|(?:[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29)"
)
_TIME = "(?:[01][0-9]|2[0-3]):[0-5][0-9]"

DATE_PATTERNS = {
    "date": _DATE,
    "time": _TIME,
    "datetime": f"({_DATE}[Tt]{_TIME}:[0-5][0-9])(\\.[0-9]{{1,9}})?([Zz]|[+-]{_TIME})",
}
"""Each must match the whole text. The syntax is valid in Python, JavaScript and JSON Schema."""


class _PatternCache(dict[str, re.Pattern[str]]):
    """Compiles on first use, which keeps the import fast."""

    def __missing__(self, name: str) -> re.Pattern[str]:
        self[name] = re.compile(DATE_PATTERNS[name])
        return self[name]


_PATTERNS = _PatternCache()


def has_format(text: str, format_name: str) -> bool:
    """Return whether `text` is a valid "date", "time" or "datetime". Any other `format_name` gives False."""
    return format_name in DATE_PATTERNS and _PATTERNS[format_name].fullmatch(text) is not None


def parse_instant(text: str) -> tuple[float, float] | None:
    """Return the whole seconds since the epoch and the fraction of a second, or None if `text` is no datetime."""
    if len(text) < 20 or not (match := _PATTERNS["datetime"].fullmatch(text)):
        return None
    from datetime import datetime

    return datetime.fromisoformat(f"{match[1]}{match[3]}".upper()).timestamp(), float(match[2] or 0)
