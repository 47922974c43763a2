"""Generate values that satisfy the keywords of one resolved answer."""

import math
from base64 import b64encode
from typing import Any

from formwright.json_values import JsonObject
from formwright.limits import MAX_UPLOAD_BYTES
from formwright.runtime.compiled_rules import Answer
from formwright.runtime.files import parse_accept_list
from formwright.runtime.intrinsics import is_unanswered, to_exact_fraction
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError
from formwright.testing.sampling.hints import NO_HINTS, RuleHints
from formwright.testing.sampling.scalars import MAX_LENGTH, list_candidate_numbers, sample_string

_MAX_ITEM_COUNT = 1_000


def sample_value(answer: Answer, choices: ChoiceSource, hints: RuleHints = NO_HINTS) -> Any:
    """Return a non-empty value, or raise `NoSampleError`. A value taken from `hints` may violate the keywords."""
    if (candidates := hints.list_candidates(get_answer_json_type(answer))) and choices.draw_boolean(1, 2):
        return choices.draw_item(candidates)
    if get_answer_json_type(answer) == "array":
        return _sample_list(answer, choices, hints)
    if "enum" in answer and not (answer.get("custom") and choices.draw_boolean(1, 3)):
        return choices.draw_item(list_selectable_values(answer))
    if answer["type"] == "string":
        return sample_string(answer | {"minLength": max(1, answer.get("minLength", 1))}, choices)
    if answer["type"] == "boolean":
        return bool(answer.get("mustBeTrue")) or choices.draw_boolean(1, 2)
    if answer["type"] == "file":
        return _sample_file(answer, choices)
    if answer["type"] == "object":
        parts = answer["properties"]
        keys = [key for key in parts if key in answer.get("required", ()) or choices.draw_boolean(1, 2)]
        return {key: sample_value(parts[key], choices, hints) for key in keys or [choices.draw_item(list(parts))]}
    return choices.draw_item(_list_valid_numbers(answer))


def get_answer_json_type(answer: Answer) -> str:
    answer_type: str = answer["type"]
    if answer.get("multiple"):
        return "array"
    return {"integer": "number", "file": "object", "group": "object"}.get(answer_type, answer_type)


def get_item_answer(answer: Answer) -> Answer:
    """Return the answer that describes one item of the list answer `answer`."""
    return answer | {"multiple": False} if answer.get("multiple") else answer["items"]


def is_integer_answer(answer: Answer) -> bool:
    return answer["type"] == "integer" or bool(answer.get("integer"))


def list_selectable_values(answer: Answer) -> list[Any]:
    values = (value for value in answer["enum"] if not is_unanswered(value))
    return list(dict.fromkeys(value for value in values if not (is_integer_answer(answer) and value % 1)))


def get_length_range(answer: Answer) -> tuple[int, int]:
    """Return the minimum and maximum number of items in a non-empty value of the list answer `answer`."""
    min_length, max_length = max(1, answer.get("minItems", 1)), answer.get("maxItems", MAX_LENGTH)
    if min_length > min(max_length, _MAX_ITEM_COUNT):
        raise NoSampleError(f"minItems {min_length} exceeds the maximum length of {min(max_length, _MAX_ITEM_COUNT)}.")
    return min_length, max_length


def _sample_list(answer: Answer, choices: ChoiceSource, hints: RuleHints) -> list[Any]:
    item_answer, (min_length, max_length) = get_item_answer(answer), get_length_range(answer)
    if hints.lengths and choices.draw_boolean(1, 2):
        min_length = max_length = max(1, choices.draw_item(hints.lengths))
    if "enum" not in answer:
        max_length = min(max_length, min_length + 2)
        return choices.draw_list(lambda: sample_value(item_answer, choices, hints), min_length, max_length)
    values = choices.draw_permutation(list_selectable_values(answer))
    if answer.get("complete"):
        min_length = max(min_length, len(set(answer["enum"])))
    elif answer.get("custom") and choices.draw_boolean(1, 3):
        values = list(dict.fromkeys([sample_value(item_answer, choices), *values]))
    return values[: choices.draw_item(range(min_length, min(max_length, len(values)) + 1))]


def _list_valid_numbers(answer: Answer) -> list[float]:
    candidates = list_candidate_numbers(answer, is_integer_answer(answer))
    if "step" not in answer:
        return candidates
    start, step = to_exact_fraction(answer.get("minimum", 0)), to_exact_fraction(answer["step"])
    step_counts = [(to_exact_fraction(number) - start) // step + offset for number in candidates for offset in (0, 1)]
    numbers = []
    for fraction in (start + step * step_count for step_count in step_counts):
        number = float(fraction) if fraction % 1 else int(fraction)
        is_in_range = answer.get("minimum", -math.inf) <= number <= answer.get("maximum", math.inf)
        if is_in_range and to_exact_fraction(number) == fraction and not (is_integer_answer(answer) and fraction % 1):
            numbers.append(number)
    return numbers


def _sample_file(answer: Answer, choices: ChoiceSource) -> JsonObject:
    entry = choices.draw_item(parse_accept_list(answer.get("accept", "")) or ["text/plain"])
    name = choices.draw_item(("a", "my report (final)", "résumé")) + (entry if entry.startswith(".") else "")
    mime = "application/octet-stream" if entry.startswith(".") else entry.replace("/*", "/example")
    content = b"a\x00\xff"[: answer.get("maxBytes", MAX_UPLOAD_BYTES)]
    metadata = {"name": name, "mime": mime, "size": len(content)}
    if choices.draw_boolean(1, 2):
        return {"kind": "remote", **metadata, "url": "https://example.com/uploads/1"}
    return {"kind": "inline", **metadata, "dataUrl": f"data:{mime};base64,{b64encode(content).decode()}"}
