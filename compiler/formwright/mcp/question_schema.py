"""Describe a question's answer with JSON Schema keywords, for agents and for elicitation."""

from typing import Any

from formwright.json_values import JsonObject
from formwright.runtime.answers.question import Question

_RENAMED_KEYWORDS = {"custom": "allowCustom", "complete": "everyOption", "label": "title"}
_RENAMED_STRING_KEYWORDS = _RENAMED_KEYWORDS | {"minimum": "formatMinimum", "maximum": "formatMaximum"}
_ARRAY_KEYWORDS = ("minItems", "maxItems", "everyOption")
_FORMAT_KEYWORDS: dict[str, JsonObject] = {
    "datetime": {"format": "date-time"},
    "url": {"format": "uri"},
    # JSON Schema's `time` format has seconds and an offset.
    "time": {"pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"},
}


def build_question_schema(question: Question) -> JsonObject:
    field, answer = question.field, question.answer
    captions: dict[Any, str] = {
        option.get("value"): ": ".join(filter(None, (option.get("label"), option.get("description"))))
        for option in field.get("options", ())
        if isinstance(option, dict)
    }
    annotations = {
        "title": question.label,
        "description": " ".join(filter(None, (field.get("description"), field.get("placeholder")))) or None,
        "default": None if question.secret else question.default,
        "readOnly": question.locked or None,
        "notBefore": field.get("validation", {}).get("notBefore"),
    }
    schema = _convert_answer(answer, captions)
    if question.children:
        schema.get("items", schema).update(_build_group_schema(question.children))
    return schema | {key: value for key, value in annotations.items() if value is not None}


def _build_group_schema(children: dict[str, Question]) -> JsonObject:
    conditions = {id: {"showIf": child.field["showIf"]} for id, child in children.items() if "showIf" in child.field}
    return {
        "type": "object",
        "properties": {id: build_question_schema(child) | conditions.get(id, {}) for id, child in children.items()},
        "required": [id for id, child in children.items() if child.required and not child.locked],
        "additionalProperties": False,
    }


def _convert_answer(answer: JsonObject, captions: JsonObject) -> JsonObject:
    renamed_keywords = _RENAMED_STRING_KEYWORDS if answer["type"] == "string" else _RENAMED_KEYWORDS
    schema = {
        renamed_keywords.get(key, key): value for key, value in answer.items() if value is not False and value != ""
    }
    if schema.pop("integer", False):
        schema["type"] = "integer"
    if schema.get("format") in _FORMAT_KEYWORDS:
        schema |= _FORMAT_KEYWORDS[schema.pop("format")]
    if "enum" in schema:
        schema |= {"enum": list(schema["enum"]), "enumNames": [captions.get(value) for value in schema["enum"]]}
    if "items" in schema:
        schema["items"] = _convert_answer(schema["items"], {})
    if "properties" in schema:
        schema["properties"] = {key: _convert_answer(part, {}) for key, part in schema["properties"].items()}
    if schema["type"] == "array":
        return schema
    array_keywords = {key: schema.pop(key) for key in _ARRAY_KEYWORDS if key in schema}
    return {"type": "array", "items": schema, **array_keywords} if schema.pop("multiple", False) else schema
