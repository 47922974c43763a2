"""Shrink a JSON counterexample until no key or item can be removed from it."""

from collections.abc import Callable, Iterator
from string import ascii_lowercase
from typing import Any

from formwright.json_values import ABSENT, JsonObject, Path, copy_with_value

_MAX_NODE_COUNT = 600
"""A larger counterexample is a long list that was generated at its minimum size."""


def shrink_counterexample(data: JsonObject, predicate: Callable[[JsonObject], object]) -> JsonObject:
    if sum(1 for _ in walk_members(data)) > _MAX_NODE_COUNT:
        return data
    while (reduced_data := next(filter(predicate, _generate_removals(data)), None)) is not None:
        data = reduced_data
    strings = dict.fromkeys(value for _, value in walk_members(data) if isinstance(value, str))
    unused_names = (letter for letter in ascii_lowercase if letter not in strings)
    for string in strings:
        name = next(unused_names, string) if len(string) > 2 or not string.isalnum() else string
        if name != string and predicate(renamed_data := replace_string(data, string, name)):
            data = renamed_data
    return data


def walk_members(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Yield every descendant of `value` with its path, siblings before their children."""
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    children = [((*path, step), member) for step, member in members]
    yield from children
    for child_path, member in children:
        yield from walk_members(member, child_path)


def _generate_removals(data: JsonObject) -> Iterator[JsonObject]:
    return (copy_with_value(data, path, ABSENT) for path, _ in walk_members(data))


def replace_string(value: Any, old: str, new: str) -> Any:
    """Replace `old` in keys and values, because a field id is also an answer's key and a condition's reference."""
    if isinstance(value, dict):
        return {replace_string(key, old, new): replace_string(member, old, new) for key, member in value.items()}
    if isinstance(value, list):
        return [replace_string(item, old, new) for item in value]
    return new if value == old else value
