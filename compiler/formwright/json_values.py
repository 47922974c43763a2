"""Classify and compare JSON values, and get and set them by path."""

from collections.abc import Iterable
from typing import Any

from formwright.errors import FormwrightError

JsonObject = dict[str, Any]
Path = tuple[str | int, ...]

ABSENT: Any = object()


_JSON_TYPES = ((bool, "boolean"), (str, "string"), ((int, float), "number"), (dict, "object"), (list, "array"))


def get_json_type(value: object) -> str:
    """Return the JSON type name of `value`, or the Python type name if it is not a JSON value."""
    for python_type, name in _JSON_TYPES:
        if isinstance(value, python_type):
            return name
    return "null" if value is None else type(value).__name__


def is_of_type(value: object, *types: str) -> bool:
    """Return whether `value` has one of the JSON Schema `types`. An integer is also a number."""
    return get_json_type(value) in types or (type(value) is int and "integer" in types)


def is_json_equal(left: object, right: object) -> bool:
    """Compare `left` and `right` as JSON values, so that 1 equals 1.0 but not true."""
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(is_json_equal(left[key], right[key]) for key in left)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(is_json_equal, left, right))
    return left == right and isinstance(left, bool) == isinstance(right, bool)


def format_path(path: Iterable[str | int]) -> str:
    """Format `path`, such as `("fields", 2, "id")`, as `fields[2].id`."""
    return "".join(f"[{segment}]" if isinstance(segment, int) else f".{segment}" for segment in path).removeprefix(".")


def get_value_at(document: Any, path: Path) -> Any:
    for segment in path:
        if isinstance(segment, int):
            document = document[segment] if isinstance(document, list) and segment < len(document) else ABSENT
        else:
            document = document.get(segment, ABSENT) if isinstance(document, dict) else ABSENT
    return document


def set_value_at(document: JsonObject, path: Path, value: Any) -> None:
    """Set `value` at `path`, creating parent containers. `ABSENT` removes the value and any emptied parent object."""
    if value is ABSENT:
        return _remove_value_at(document, path)
    container: Any = document
    for depth, segment in enumerate(path, 1):
        if isinstance(segment, int) and segment >= len(container):
            if segment > len(container):
                raise FormwrightError(
                    f"{format_path(path[: depth - 1])} has no item {segment}; the next index is {len(container)}."
                )
            container.append(None)
        if depth == len(path):
            container[segment] = value
        else:
            container_type = list if isinstance(path[depth], int) else dict
            if not isinstance(get_value_at(container, (segment,)), container_type):
                container[segment] = container_type()
            container = container[segment]
    return None


def copy_with_value(document: Any, path: Path, value: Any) -> Any:
    """Return a copy of `document` with `value` at `path`, or without it if `ABSENT`. Other subtrees are shared."""
    if not path:
        return value
    copy: Any = document.copy()
    if len(path) > 1:
        copy[path[0]] = copy_with_value(document[path[0]], path[1:], value)
    elif value is not ABSENT:
        copy[path[0]] = value
    elif get_value_at(copy, path) is not ABSENT:
        del copy[path[0]]
    return copy


def _remove_value_at(document: JsonObject, path: Path) -> None:
    if get_value_at(document, path) is not ABSENT:
        container = get_value_at(document, path[:-1])
        del container[path[-1]]
        # An empty optional object would fail validation of its required keys.
        if container == {} and len(path) > 1 and isinstance(path[-2], str):
            _remove_value_at(document, path[:-1])
