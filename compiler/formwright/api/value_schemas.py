"""Build the JSON Schema of one resolved answer."""

import re
from typing import Any

from formwright.json_values import JsonObject
from formwright.limits import MAX_FILE_NAME_LENGTH
from formwright.patterns import compile_pattern
from formwright.runtime.compiled_rules import Answer
from formwright.runtime.dates import DATE_PATTERNS
from formwright.runtime.files import CONTENT_KEYS, parse_accept_list
from formwright.runtime.intrinsics import WHITESPACE, to_exact_fraction

FORMAT_SCHEMAS: dict[str, JsonObject] = {
    # The patterns serve the many validators that treat `format` as an annotation.
    "date": {"format": "date", "pattern": f"^{DATE_PATTERNS['date']}$", "maxLength": 10},
    "time": {"pattern": f"^{DATE_PATTERNS['time']}$", "maxLength": 5},
    "datetime": {"format": "date-time", "pattern": f"^{DATE_PATTERNS['datetime']}$"},
    "email": {"format": "email"},
    "uri": {"format": "uri"},
    "url": {"pattern": "^[Hh][Tt][Tt][Pp][Ss]?://"},
}

_MAX_ENUMERATED_STEPS = 1001
_NON_BLANK_PATTERN = "[^" + "".join(f"\\u{ord(character):04x}" for character in WHITESPACE) + "]"
_BOUND_OPERATORS = (("minimum", "gte"), ("maximum", "lte"))


def build_unanswered_schema() -> JsonObject:
    return {"anyOf": [{"enum": [None, []]}, {"type": "string", "not": {"pattern": _NON_BLANK_PATTERN}}]}


def build_ordering_schema(operator: str, bound: str) -> JsonObject:
    """Return the schema of the dates or times that compare to `bound` as `operator` says, digit by digit."""
    alternatives = [f"{bound}$"] if operator.endswith("e") else []
    for index, digit in enumerate(bound):
        if digit.isdigit() and digit != ("9" if operator.startswith("g") else "0"):
            digit_range = f"{int(digit) + 1}-9" if operator.startswith("g") else f"0-{int(digit) - 1}"
            alternatives.append(f"{bound[:index]}[{digit_range}]")
    return {"pattern": f"^({'|'.join(alternatives)})"} if alternatives else {"not": {}}


def list_optional_parts(answer: Answer) -> list[str]:
    """Return the parts of an object answer that has no required part."""
    return [] if answer.get("multiple") or answer.get("required") else list(answer.get("properties", ()))


def build_answer_schema(answer: Answer, required: bool) -> JsonObject:
    schema = (
        build_list_schema(answer, _build_item_schema(answer)) if answer.get("multiple") else _build_item_schema(answer)
    )
    return schema if required else {"anyOf": [schema, build_unanswered_schema()]}


def build_list_schema(answer: Answer, items: JsonObject) -> JsonObject:
    schema: JsonObject = {"type": "array", "items": items, "minItems": max(1, answer.get("minItems", 1))}
    schema |= _pick_keys(answer, "maxItems")
    if "enum" in answer:
        schema["uniqueItems"] = True
        if answer.get("complete") and answer.get("custom"):
            schema["allOf"] = [{"contains": {"const": value}} for value in answer["enum"]]
        elif answer.get("complete"):
            schema["minItems"] = max(schema["minItems"], len(answer["enum"]))
    return schema


def _build_item_schema(answer: Answer) -> JsonObject:
    kind = "integer" if answer.get("integer") else answer["type"]
    if kind == "file":
        return _build_file_schema(answer)
    if answer.get("mustBeTrue"):
        return {"type": kind, "const": True}
    if kind == "array":
        return build_list_schema(answer, build_answer_schema(answer["items"], required=True))
    if kind == "object":
        required = answer.get("required", [])
        parts = {key: build_answer_schema(part, key in required) for key, part in answer["properties"].items()}
        return {"type": "object", "properties": parts, "required": list(required), "additionalProperties": False}
    constraints = (
        _build_string_constraints(answer)
        if kind == "string"
        else _pick_keys(answer, "minimum", "maximum") | _build_step_constraints(answer)
    )
    if "enum" not in answer:
        return {"type": kind, **constraints}
    options = {"enum": list(answer["enum"])}
    return {"type": kind, **({"anyOf": [options, constraints]} if answer.get("custom") else options)}


def _build_string_constraints(answer: Answer) -> JsonObject:
    schema = {"minLength": max(1, answer.get("minLength", 1)), **_pick_keys(answer, "maxLength")}
    constraints = [{"pattern": compile_pattern(answer["pattern"]).portable}] if "pattern" in answer else []
    if "format" in answer:
        constraints.append(dict(FORMAT_SCHEMAS[answer["format"]]))
    if answer.get("format") in ("date", "time"):
        constraints += [build_ordering_schema(name, answer[key]) for key, name in _BOUND_OPERATORS if key in answer]
    if "format" not in answer:
        constraints.append({"pattern": _NON_BLANK_PATTERN})
    for constraint in constraints:
        schema |= {"allOf": [*schema.get("allOf", ()), constraint]} if constraint.keys() & schema.keys() else constraint
    return schema


def _build_step_constraints(answer: Answer) -> JsonObject:
    if "step" not in answer:
        return {}
    step, start = to_exact_fraction(answer["step"]), to_exact_fraction(answer.get("minimum", 0))
    # `multipleOf` counts from zero, and most validators get it wrong for decimals.
    if step % 1 == 0 and start % step == 0:
        return {"multipleOf": int(step)}
    if "minimum" in answer and "maximum" in answer:
        count = (to_exact_fraction(answer["maximum"]) - start) // step + 1
        if count <= _MAX_ENUMERATED_STEPS:
            values = (start + step * index for index in range(count))
            return {"enum": list(dict.fromkeys(int(value) if value % 1 == 0 else float(value) for value in values))}
    return {}


def _build_file_schema(answer: Answer) -> JsonObject:
    def build_variant(kind: str, content_key: str) -> JsonObject:
        properties: JsonObject = {
            "kind": {"const": kind},
            "name": {"type": "string", "maxLength": MAX_FILE_NAME_LENGTH},
            "mime": {"type": "string", "maxLength": MAX_FILE_NAME_LENGTH},
            # An inline file's size is measured, so the declared size is not checked.
            "size": {"type": "integer", "minimum": 0, **({"maximum": answer["maxBytes"]} if kind == "remote" else {})},
            content_key: {"type": "string", **({"pattern": "^data:[^,]*,"} if kind == "inline" else {})},
        }
        return {"properties": properties, "required": list(properties), "additionalProperties": False}

    schema: JsonObject = {"type": "object", "oneOf": [build_variant(*entry) for entry in CONTENT_KEYS.items()]}
    if entries := parse_accept_list(answer.get("accept", "")):
        schema["anyOf"] = [{"properties": _build_accept_constraint(entry)} for entry in entries]
    return schema


def _build_accept_constraint(entry: str) -> JsonObject:
    if entry.startswith("."):
        return {"name": {"type": "string", "pattern": f"{_to_case_insensitive_pattern(entry)}$"}}
    pattern = (
        f"^{_to_case_insensitive_pattern(entry[:-1])}"
        if entry.endswith("/*")
        else f"^{_to_case_insensitive_pattern(entry)}(;|$)"
    )
    return {"mime": {"type": "string", "pattern": pattern}}


def _to_case_insensitive_pattern(text: str) -> str:
    literal = re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", text)
    return "".join(f"[{letter}{letter.upper()}]" if letter != letter.upper() else letter for letter in literal)


def _pick_keys(answer: Answer, *keys: str) -> dict[str, Any]:
    return {key: answer[key] for key in keys if key in answer}
