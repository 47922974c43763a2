"""Convert a form to an elicitation request, if the protocol can represent all of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from mcp import types
from mcp_types.version import is_version_at_least

from formwright.api.questionnaire import Questionnaire
from formwright.json_values import JsonObject
from formwright.mcp.question_schema import build_question_schema
from formwright.mcp.tools import ToolCall
from formwright.runtime.answers.question import Question
from formwright.runtime.errors import Problem

# These are allowlists, so a form with a host-defined key falls back to the browser.
_FORM_KEYS = {"version", "title", "description", "fields", "submitLabel"}
_FIELD_KEYS = {"id", "type", "label", "description", "placeholder", "validation", "hints", "defaultValue", "options"}
_FIELD_KEYS |= {"multiple", "min", "max", "minSelect", "maxSelect"}
_OPTION_KEYS = {"value", "label", "description"}
_ANNOTATION_KEYWORDS = {"type", "title", "description", "default"}
_SUPPORTED_KEYWORDS = {
    "string": {"minLength", "maxLength", "format", "enum", "enumNames"},
    "number": {"minimum", "maximum"},
    "integer": {"minimum", "maximum"},
    "boolean": set[str](),
    "array": {"items", "minItems", "maxItems"},
}
_MAX_OPTIONS = 1000
_SUPPORTED_FORMATS = {"email", "uri", "date", "date-time"}


@dataclass(frozen=True)
class Elicitation:
    questionnaire: Questionnaire
    properties: dict[str, JsonObject]

    @classmethod
    def create_if_supported(cls, questionnaire: Questionnaire, call: ToolCall) -> Self | None:
        """Return None unless the client supports form elicitation and every field can be represented in it."""
        capabilities, version = call.context.session.client_capabilities, call.context.protocol_version
        capability = capabilities and capabilities.elicitation
        # A capability that names no mode means forms.
        if not capability or (capability.form is None and capability.url is not None):
            return None
        form, questions = questionnaire.form, questionnaire.questions
        if not _has_only_keys(form, _FORM_KEYS) or len(questions) < len(form["fields"]):
            return None
        convert_schema = (
            _convert_to_current_revision
            if is_version_at_least(version, "2025-11-25")
            else _convert_to_june_2025_revision
        )
        properties = {}
        for question in questions.values():
            schema = build_question_schema(question)
            if not (_is_elicitable(question, schema) and (candidate := convert_schema(schema))):
                return None
            properties[question.id] = candidate
        return cls(questionnaire, properties)

    def validate_response(self, response: types.ElicitResult) -> Sequence[Problem]:
        return self.questionnaire.validate(response.content or {}).errors if response.action == "accept" else ()

    def build_request(self, previous_response: types.ElicitResult | None = None) -> types.ElicitRequestFormParams:
        """Build the request. After `previous_response`, list its errors and prefill its valid answers."""
        previous_answers = (previous_response and previous_response.content) or {}
        errors = self.validate_response(previous_response) if previous_response else ()
        form, questions = self.questionnaire.form, self.questionnaire.questions
        lines = [form.get("title"), form.get("description")]
        lines += [f"{questions[id].label if id in questions else id}: {message}" for id, _, message in errors]
        invalid_ids = {error.path for error in errors}
        defaults = {
            id: {"default": value}
            for id, value in previous_answers.items()
            if value is not None and id not in invalid_ids
        }
        properties = {id: schema | defaults.get(id, {}) for id, schema in self.properties.items()}
        required = [question.id for question in questions.values() if question.required]
        return types.ElicitRequestFormParams(
            message="\n".join(filter(None, lines)) or "Please answer these questions.",
            requested_schema={"type": "object", "properties": properties, "required": required},
        )


def _is_elicitable(question: Question, schema: JsonObject) -> bool:
    field = question.field
    # The protocol forbids eliciting secrets.
    if question.secret or field.get("hints", {}).get("variant") or not _has_only_keys(field, _FIELD_KEYS):
        return False
    if not all(_has_only_keys(option, _OPTION_KEYS) for option in field.get("options", ())):
        return False
    keywords = _SUPPORTED_KEYWORDS.get(schema["type"])
    if keywords is None or not schema.keys() <= _ANNOTATION_KEYWORDS | keywords:
        return False
    if "format" in schema and schema["format"] not in _SUPPORTED_FORMATS:
        return False
    if items := schema.get("items"):
        is_choice = items.keys() == {"type", "enum", "enumNames"} and items["type"] == "string"
        return is_choice and len(items["enum"]) <= _MAX_OPTIONS
    return True


def _has_only_keys(mapping: object, keys: set[str]) -> bool:
    return isinstance(mapping, dict) and all(
        key in keys or value in (None, "") or value is False for key, value in mapping.items()
    )


def _convert_to_current_revision(schema: JsonObject) -> JsonObject:
    if "items" in schema:
        return schema | {"items": {"anyOf": _build_choices(schema["items"])}}
    if "enum" in schema:
        annotations = {key: value for key, value in schema.items() if key in _ANNOTATION_KEYWORDS}
        return annotations | {"oneOf": _build_choices(schema)}
    return schema


def _build_choices(schema: JsonObject) -> list[JsonObject]:
    pairs = zip(schema["enum"], schema["enumNames"], strict=True)
    return [{"const": value, "title": caption or value} for value, caption in pairs]


def _convert_to_june_2025_revision(schema: JsonObject) -> JsonObject | None:
    """Return None for an array or a non-boolean default, which revision 2025-06-18 does not support."""
    if "items" in schema or ("default" in schema and schema["type"] != "boolean"):
        return None
    return schema | ({"enumNames": [choice["title"] for choice in _build_choices(schema)]} if "enum" in schema else {})
