"""Generate values that violate exactly one keyword of a resolved answer."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from formwright.json_values import JsonObject
from formwright.limits import MAX_UPLOAD_BYTES
from formwright.patterns import compile_pattern
from formwright.runtime.compiled_rules import Answer
from formwright.runtime.files import is_accepted
from formwright.runtime.intrinsics import to_exact_fraction
from formwright.testing.sampling.answer_values import (
    get_item_answer,
    is_integer_answer,
    list_selectable_values,
    sample_value,
)
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError
from formwright.testing.sampling.scalars import (
    MAX_LENGTH,
    SAMPLES_BY_FORMAT,
    UNKNOWN_NAME,
    list_candidate_numbers,
    sample_string,
)

InvalidValue = tuple[str, Any]
"""An error code, and a value that causes it."""

MAX_EXCEEDED_ITEM_LIMIT = 50
"""No list is generated to exceed a higher `maxItems`."""


def generate_invalid_values(answer: Answer) -> Iterator[InvalidValue]:
    """Yield non-empty values that violate one keyword each."""
    answer_type = "array" if answer.get("multiple") else answer["type"]
    is_number = answer_type in ("integer", "number")
    yield "file" if answer_type == "file" else "type", "1" if is_number else 1
    if answer["type"] == "group":
        return
    with suppress(NoSampleError):
        valid_value = sample_value(answer, ChoiceSource())
        if is_number:
            yield "type", True
        if "enum" in answer and answer_type != "array" and not answer.get("custom"):
            unlisted_value = math.floor(max(answer["enum"])) + 1 if is_number else UNKNOWN_NAME
            yield from [("option", unlisted_value)] if unlisted_value not in answer["enum"] else []
            return
        for code, value in _GENERATORS_BY_TYPE[answer_type](answer, valid_value):
            if answer_type == "array" or value not in answer.get("enum", ()):
                yield code, value


def _generate_invalid_booleans(answer: Answer, _: bool) -> Iterator[InvalidValue]:
    if answer.get("mustBeTrue"):
        yield "must-be-true", False


def _generate_invalid_strings(answer: Answer, _: str) -> Iterator[InvalidValue]:
    if "format" in answer:
        yield "format", "2023-02-29"
        for keyword, select_extreme in (("minimum", min), ("maximum", max)):
            if answer.get(keyword, extreme := select_extreme(SAMPLES_BY_FORMAT[answer["format"]])) != extreme:
                yield keyword, extreme
    else:
        if 1 < answer.get("minLength", 0) <= MAX_LENGTH:
            yield "min-length", "x" * (answer["minLength"] - 1)
        if answer.get("minLength", 0) <= answer.get("maxLength", MAX_LENGTH) < MAX_LENGTH:
            yield "max-length", "x" * (answer["maxLength"] + 1)
    if "pattern" in answer:
        keywords = {"minLength": 1} | {key: value for key, value in answer.items() if key != "pattern" and value}
        pattern = compile_pattern(answer["pattern"])
        mismatch = ChoiceSource().retry_until(
            lambda choices: sample_string(keywords, choices), lambda value: pattern.search(value) is False
        )
        yield "pattern", mismatch


def _generate_invalid_numbers(answer: Answer, _: float) -> Iterator[InvalidValue]:
    if is_integer_answer(answer):
        yield "integer", 0.5
    if "minimum" in answer:
        yield "minimum", math.ceil(answer["minimum"]) - 1
    if answer.get("minimum", -math.inf) <= answer.get("maximum", math.inf) < math.inf:
        yield "maximum", math.floor(answer["maximum"]) + 1
    if "step" in answer:
        start, step = to_exact_fraction(answer.get("minimum", 0)), to_exact_fraction(answer["step"])
        candidates = list_candidate_numbers(answer, is_integer_answer(answer))
        yield from [("step", number) for number in candidates if (to_exact_fraction(number) - start) % step][:1]


def _generate_invalid_files(answer: Answer, valid_file: JsonObject) -> Iterator[InvalidValue]:
    metadata = {"kind": "remote", "name": valid_file["name"], "mime": valid_file["mime"], "size": 1}
    remote_file = metadata | {"url": "https://example.com/1"}
    yield "file", metadata
    yield "file-size", remote_file | {"size": answer.get("maxBytes", MAX_UPLOAD_BYTES) + 1}
    if not is_accepted(answer.get("accept", ""), "a.unknown", "unknown/type"):
        yield "file-type", remote_file | {"name": "a.unknown", "mime": "unknown/type"}


def _generate_invalid_lists(answer: Answer, valid_items: list[Any]) -> Iterator[InvalidValue]:
    yield from ((code, [item, *valid_items[1:]]) for code, item in generate_invalid_values(get_item_answer(answer)))
    yield "required", [None, *valid_items[1:]]
    if "enum" in answer:
        yield "duplicate", [*valid_items, valid_items[0]]
    if len(valid_items) > 1:
        yield "incomplete" if answer.get("complete") else "min-items", valid_items[1:]
    if (max_length := answer.get("maxItems", math.inf)) <= MAX_EXCEEDED_ITEM_LIMIT:
        items = list_selectable_values(answer) if "enum" in answer else valid_items[:1] * (max_length + 1)
        yield from [("max-items", items[: max_length + 1])] if len(items) > max_length else []


def _generate_invalid_objects(answer: Answer, valid_object: JsonObject) -> Iterator[InvalidValue]:
    yield "type", valid_object | {UNKNOWN_NAME: "a"}
    for key, part in answer["properties"].items():
        yield from ((code, valid_object | {key: value}) for code, value in generate_invalid_values(part))
        if key in answer.get("required", ()):
            yield "required", {name: value for name, value in valid_object.items() if name != key}


_GENERATORS_BY_TYPE: dict[str, Callable[[Answer, Any], Iterator[InvalidValue]]] = {
    "boolean": _generate_invalid_booleans,
    "string": _generate_invalid_strings,
    "number": _generate_invalid_numbers,
    "integer": _generate_invalid_numbers,
    "file": _generate_invalid_files,
    "array": _generate_invalid_lists,
    "object": _generate_invalid_objects,
}
