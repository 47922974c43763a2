"""Build a Pydantic class for a form's answers. The prepared form validates them, and the class adds types."""

import datetime
import keyword
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, ValidationError, create_model, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from formwright.json_values import ABSENT, JsonObject, Path, get_value_at
from formwright.runtime.answers.question import Question
from formwright.runtime.answers.questionnaire import PreparedForm
from formwright.runtime.compiled_rules import Answer


def _format_time(time: datetime.time) -> str:
    """A time answer has no seconds. One that has them keeps them, and so is rejected."""
    return time.isoformat("auto" if time.second or time.microsecond else "minutes")


_TYPES: dict[str, Any] = {
    "string": str,
    "integer": int,
    "number": int | float,
    "boolean": bool,
    "file": dict[str, Any],
    "object": dict[str, Any],
}
_FORMAT_TYPES: dict[str, Any] = {
    "date": datetime.date,
    "time": Annotated[datetime.time, PlainSerializer(_format_time, when_used="json")],
    "datetime": datetime.datetime,
}
_VALIDATOR_NAME = "validate_answers"
_RESERVED_NAMES = {*dir(BaseModel), "Config", _VALIDATOR_NAME}


def build_answers_model(form: PreparedForm) -> type[BaseModel]:
    def validate_answers(answers: Any) -> JsonObject:
        answers = _convert_to_json(answers)
        result = form.validate(answers)
        if result.data is not None:
            return result.data
        details = []
        for path, code, message in result.errors:
            location = _parse_location(path, form.questions)
            value = get_value_at(answers, location)
            error_type = PydanticCustomError(code, "{message}", {"message": message})
            details.append(InitErrorDetails(type=error_type, loc=location, input=None if value is ABSENT else value))
        raise ValidationError.from_exception_data("Answers", details)

    validators = {_VALIDATOR_NAME: model_validator(mode="before")(validate_answers)}
    return _build_model("Answers", form.questions, validators)


def _build_model(
    class_name: str, questions: Mapping[str, Question], validators: dict[str, Any], enforces_required: bool = True
) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for field_id, question in questions.items():
        name = _to_attribute_name(field_id)
        while name in fields or (name != field_id and name in questions):
            name = f"{name}_{len(fields)}"
        if question.children is None:
            annotation = _get_annotation(question.answer)
        else:
            is_repeated = bool(question.answer.get("multiple"))
            # An optional group that nobody filled in still has the defaults of its locked fields.
            is_complete = is_repeated or question.required or not _has_locked_default(question)
            group_name = class_name + "".join(word.capitalize() for word in name.split("_"))
            annotation = _build_model(
                group_name, question.children, {}, is_complete and (enforces_required or is_repeated)
            )
            annotation = _create_list_type(annotation) if is_repeated else annotation
        is_always_present = enforces_required and question.required and "showIf" not in question.field
        field_info = Field(... if is_always_present else None, alias=field_id, title=question.label)
        fields[name] = (annotation if is_always_present else annotation | None, field_info)
    config = ConfigDict(serialize_by_alias=True, protected_namespaces=())
    return create_model(class_name, __config__=config, __validators__=validators, **fields)


def _has_locked_default(question: Question) -> bool:
    children = (question.children or {}).values()
    return (question.locked and question.default is not None) or any(map(_has_locked_default, children))


def _parse_location(path: str, questions: Mapping[str, Question] | None) -> Path:
    """Split an error's `path` into steps. An id may contain "." and "[", so the known ids are tried first."""
    if not path or (questions and path in questions):
        return (path,) if path else ()
    if match := re.match(r"\[(\d+)\]\.?", path):
        return (int(match[1]), *_parse_location(path[match.end() :], questions))
    for separator in re.finditer(r"[.\[]", path):
        key = path[: separator.start()]
        if questions is None or key in questions:
            rest = path[separator.start() :].removeprefix(".")
            return (key, *_parse_location(rest, questions[key].children if questions else None))
    return (path,)


def _convert_to_json(value: Any) -> Any:
    """The class gives dates, times and nested models, so it accepts them too."""
    if isinstance(value, BaseModel):
        value = value.model_dump(by_alias=True)
    if isinstance(value, Mapping):
        return {key: _convert_to_json(member) for key, member in value.items()}
    if type(value) is list:
        return list(map(_convert_to_json, value))
    if isinstance(value, datetime.time):
        return _format_time(value)
    return value.isoformat() if isinstance(value, datetime.date) else value


def _to_attribute_name(field_id: str) -> str:
    name = re.sub(r"\W", "_", field_id)
    if not name[0].isalpha():
        name = f"field_{name.lstrip('_')}"
    return f"{name}_" if keyword.iskeyword(name) or name in _RESERVED_NAMES else name


def _get_annotation(answer: Answer) -> Any:
    item_type: Any
    if answer.get("enum") and not answer.get("custom"):
        item_type = Literal[tuple(answer["enum"])]
    elif answer.get("format") in _FORMAT_TYPES:
        item_type = _FORMAT_TYPES[answer["format"]]
    elif answer["type"] == "array":
        item_type = _create_list_type(_get_annotation(answer["items"]))
    else:
        item_type = int if answer.get("integer") else _TYPES[answer["type"]]
    return _create_list_type(item_type) if answer.get("multiple") else item_type


def _create_list_type(item_type: Any) -> Any:
    return list[item_type]
