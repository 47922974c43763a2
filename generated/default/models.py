# Made by `formwright generate` from the formloom spec. Edit the spec, not this.
"""Define `Form`, which accepts exactly what schema.json does, and checks no rules across fields."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, model_serializer, model_validator
from typing_extensions import TypeAliasType


class Model(BaseModel):
    """A model with JSON Schema semantics: no coercion, null differs from absent, and 5.0 is an integer."""

    model_config = ConfigDict(strict=True, extra="forbid", serialize_by_alias=True, protected_namespaces=())

    @model_validator(mode="before")
    @classmethod
    def _apply_json_schema_semantics(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        data = dict(data)
        for key, value in data.items():
            if not isinstance(value, (str, dict)) and key in (literals := _get_literals_by_key(cls)):
                data[key] = _convert_integral_floats(value)
                if value is None or (literals[key] and _equals_only_across_bool_and_int(literals[key], value)):
                    raise ValueError(f"{key} cannot be {value}")
        return data

    @model_serializer(mode="wrap")
    def _omit_unset_keys(self, serialize: Any) -> Any:
        fields = type(self).model_fields
        absent = {key for name in fields.keys() - self.model_fields_set for key in (name, fields[name].alias)}
        return {key: value for key, value in serialize(self).items() if key not in absent or value is not None}


@cache
def _get_literals_by_key(model: type[BaseModel]) -> dict[str, list[Any]]:
    """Return the `Literal` values of each field of `model` whose type is not `Any`, by JSON key."""
    literals_by_key = {}
    for name, field in model.model_fields.items():
        if Any not in (parts := (field.annotation, *get_args(field.annotation))):
            literals = [member for part in parts if get_origin(part) is Literal for member in get_args(part)]
            literals_by_key[field.alias or name] = literals
    return literals_by_key


def _convert_integral_floats(value: Any) -> Any:
    if isinstance(value, list):
        return [_convert_integral_floats(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _equals_only_across_bool_and_int(literals: list[Any], value: Any) -> bool:
    equal = [member for member in literals if member == value]
    return bool(equal) and all(isinstance(member, bool) != isinstance(value, bool) for member in equal)


NonBlank = TypeAliasType(
    "NonBlank",
    Annotated[str, Field(pattern="[^\\t-\\r \\u00a0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000\\ufeff]")],
)


class Validation(Model):
    required: Annotated[
        bool | None, Field(description="An answer is needed. Null, a blank string and [] are not answers.")
    ] = None
    pattern: Annotated[
        str | None, Field(description="A JavaScript regular expression without flags, searched in what the person types.")
    ] = None
    pattern_message: Annotated[
        str | None, Field(alias="patternMessage", description="Shown when the pattern is not found.")
    ] = None


class TextHints(Model):
    """Advice to the renderer. Unknown keys pass through."""

    model_config = ConfigDict(extra="allow")
    width: Annotated[Any, Field(description="Advice (full or half or third); any value is accepted.")] = None
    autocomplete: Annotated[
        Any, Field(description="An HTML autocomplete token. Advice (string); any value is accepted.")
    ] = None
    variant: Annotated[str | None, Field(description="A widget that the host defines.")] = None
    display: Annotated[Any, Field(description="Advice (textarea or password); any value is accepted.")] = None
    rows: Annotated[Any, Field(description="Advice (integer); any value is accepted.")] = None


Scalar = TypeAliasType(
    "Scalar",
    Annotated[str | float | bool, Field(description="Compared by type and value, so 1 is not true.")],
)


class EqualsCondition(Model):
    field: str
    equals: Scalar


class InCondition(Model):
    field: str
    in_: Annotated[list[Scalar], Field(alias="in", min_length=1)]


class NotEmptyCondition(Model):
    field: str
    not_empty: Annotated[Literal[True], Field(alias="notEmpty")]


class AllOfCondition(Model):
    """Holds when the list is empty."""

    all_of: Annotated[list[Condition], Field(alias="allOf")]


class AnyOfCondition(Model):
    """Never holds when the list is empty."""

    any_of: Annotated[list[Condition], Field(alias="anyOf")]


class NotCondition(Model):
    not_: Annotated[Condition, Field(alias="not")]


Condition = TypeAliasType(
    "Condition",
    Annotated[EqualsCondition | InCondition | NotEmptyCondition | AllOfCondition | AnyOfCondition | NotCondition, Field(description="A test on the answers to other fields. A hidden field counts as unanswered.")],
)


class TextField(Model):
    type: Literal["text"]
    id: Annotated[NonBlank, Field(description="The answer's key; unique among its siblings.")]
    label: NonBlank
    description: str | None = None
    validation: Validation | None = None
    hints: TextHints | None = None
    show_if: Annotated[
        Condition | None, Field(alias="showIf", description="A hidden field is not checked and not submitted.")
    ] = None
    read_only: Annotated[bool | None, Field(alias="readOnly", description="Submitted with its default.")] = None
    disabled: Annotated[bool | None, Field(description="Submitted with its default.")] = None
    placeholder: str | None = None
    default_value: Annotated[str | None, Field(alias="defaultValue")] = None


class BooleanHints(Model):
    """Advice to the renderer. Unknown keys pass through."""

    model_config = ConfigDict(extra="allow")
    width: Annotated[Any, Field(description="Advice (full or half or third); any value is accepted.")] = None
    autocomplete: Annotated[
        Any, Field(description="An HTML autocomplete token. Advice (string); any value is accepted.")
    ] = None
    variant: Annotated[str | None, Field(description="A widget that the host defines.")] = None
    display: Annotated[Any, Field(description="Advice (toggle); any value is accepted.")] = None


class BooleanField(Model):
    type: Literal["boolean"]
    id: Annotated[NonBlank, Field(description="The answer's key; unique among its siblings.")]
    label: NonBlank
    description: str | None = None
    validation: Validation | None = None
    hints: BooleanHints | None = None
    show_if: Annotated[
        Condition | None, Field(alias="showIf", description="A hidden field is not checked and not submitted.")
    ] = None
    read_only: Annotated[bool | None, Field(alias="readOnly", description="Submitted with its default.")] = None
    disabled: Annotated[bool | None, Field(description="Submitted with its default.")] = None
    default_value: Annotated[bool | None, Field(alias="defaultValue")] = None


class Option(Model):
    value: Annotated[NonBlank, Field(description="What is submitted; unique in the field.")]
    label: NonBlank
    description: str | None = None


class Hints(Model):
    """Advice to the renderer. Unknown keys pass through."""

    model_config = ConfigDict(extra="allow")
    width: Annotated[Any, Field(description="Advice (full or half or third); any value is accepted.")] = None
    autocomplete: Annotated[
        Any, Field(description="An HTML autocomplete token. Advice (string); any value is accepted.")
    ] = None
    variant: Annotated[str | None, Field(description="A widget that the host defines.")] = None


class RadioField(Model):
    type: Literal["radio"]
    id: Annotated[NonBlank, Field(description="The answer's key; unique among its siblings.")]
    label: NonBlank
    options: Annotated[list[Option], Field(min_length=1, max_length=5000)]
    description: str | None = None
    validation: Validation | None = None
    hints: Hints | None = None
    show_if: Annotated[
        Condition | None, Field(alias="showIf", description="A hidden field is not checked and not submitted.")
    ] = None
    read_only: Annotated[bool | None, Field(alias="readOnly", description="Submitted with its default.")] = None
    disabled: Annotated[bool | None, Field(description="Submitted with its default.")] = None
    default_value: Annotated[str | None, Field(alias="defaultValue")] = None
    allow_custom: Annotated[
        bool | None, Field(alias="allowCustom", description="The person may type an answer that is not listed.")
    ] = None
    custom_label: Annotated[str | None, Field(alias="customLabel", description="\"Other\" if left out.")] = None
    custom_placeholder: Annotated[str | None, Field(alias="customPlaceholder")] = None


class SelectField(Model):
    type: Literal["select"]
    id: Annotated[NonBlank, Field(description="The answer's key; unique among its siblings.")]
    label: NonBlank
    options: Annotated[list[Option], Field(min_length=1, max_length=5000)]
    description: str | None = None
    validation: Validation | None = None
    hints: Hints | None = None
    show_if: Annotated[
        Condition | None, Field(alias="showIf", description="A hidden field is not checked and not submitted.")
    ] = None
    read_only: Annotated[bool | None, Field(alias="readOnly", description="Submitted with its default.")] = None
    disabled: Annotated[bool | None, Field(description="Submitted with its default.")] = None
    default_value: Annotated[str | list[str] | None, Field(alias="defaultValue")] = None
    allow_custom: Annotated[
        bool | None, Field(alias="allowCustom", description="The person may type an answer that is not listed.")
    ] = None
    custom_label: Annotated[str | None, Field(alias="customLabel", description="\"Other\" if left out.")] = None
    custom_placeholder: Annotated[str | None, Field(alias="customPlaceholder")] = None
    multiple: bool | None = None
    placeholder: str | None = None


class DateField(Model):
    type: Literal["date"]
    id: Annotated[NonBlank, Field(description="The answer's key; unique among its siblings.")]
    label: NonBlank
    description: str | None = None
    validation: Validation | None = None
    hints: Hints | None = None
    show_if: Annotated[
        Condition | None, Field(alias="showIf", description="A hidden field is not checked and not submitted.")
    ] = None
    read_only: Annotated[bool | None, Field(alias="readOnly", description="Submitted with its default.")] = None
    disabled: Annotated[bool | None, Field(description="Submitted with its default.")] = None
    placeholder: str | None = None
    default_value: Annotated[str | None, Field(alias="defaultValue", description="YYYY-MM-DD.")] = None


class NumberValidation(Model):
    required: Annotated[
        bool | None, Field(description="An answer is needed. Null, a blank string and [] are not answers.")
    ] = None
    pattern: Annotated[
        str | None, Field(description="A JavaScript regular expression without flags, searched in what the person types.")
    ] = None
    pattern_message: Annotated[
        str | None, Field(alias="patternMessage", description="Shown when the pattern is not found.")
    ] = None
    min: Annotated[float | None, Field(description="Inclusive.")] = None
    max: Annotated[float | None, Field(description="Inclusive.")] = None
    step: Annotated[float | None, Field(description="Counted from `min`, else from 0.", gt=0)] = None
    integer: bool | None = None


class NumberHints(Model):
    """Advice to the renderer. Unknown keys pass through."""

    model_config = ConfigDict(extra="allow")
    width: Annotated[Any, Field(description="Advice (full or half or third); any value is accepted.")] = None
    autocomplete: Annotated[
        Any, Field(description="An HTML autocomplete token. Advice (string); any value is accepted.")
    ] = None
    variant: Annotated[str | None, Field(description="A widget that the host defines.")] = None
    display: Annotated[Any, Field(description="Advice (stepper); any value is accepted.")] = None


class NumberField(Model):
    type: Literal["number"]
    id: Annotated[NonBlank, Field(description="The answer's key; unique among its siblings.")]
    label: NonBlank
    description: str | None = None
    validation: NumberValidation | None = None
    hints: NumberHints | None = None
    show_if: Annotated[
        Condition | None, Field(alias="showIf", description="A hidden field is not checked and not submitted.")
    ] = None
    read_only: Annotated[bool | None, Field(alias="readOnly", description="Submitted with its default.")] = None
    disabled: Annotated[bool | None, Field(description="Submitted with its default.")] = None
    placeholder: str | None = None
    default_value: Annotated[float | None, Field(alias="defaultValue")] = None


class FileField(Model):
    type: Literal["file"]
    id: Annotated[NonBlank, Field(description="The answer's key; unique among its siblings.")]
    label: NonBlank
    description: str | None = None
    validation: Validation | None = None
    hints: Hints | None = None
    show_if: Annotated[
        Condition | None, Field(alias="showIf", description="A hidden field is not checked and not submitted.")
    ] = None
    read_only: Annotated[bool | None, Field(alias="readOnly", description="Submitted with its default.")] = None
    disabled: Annotated[bool | None, Field(description="Submitted with its default.")] = None
    accept: Annotated[str | None, Field(description="An HTML accept list: MIME types, `type/*` and `.ext`.")] = None
    max_size_bytes: Annotated[int | None, Field(alias="maxSizeBytes", ge=1)] = None
    multiple: bool | None = None


FormField = TypeAliasType(
    "FormField",
    Annotated[TextField | BooleanField | RadioField | SelectField | DateField | NumberField | FileField, Field(discriminator="type")],
)


class Section(Model):
    id: NonBlank
    title: str | None = None
    description: str | None = None
    field_ids: Annotated[list[str], Field(alias="fieldIds")]


class Form(Model):
    """Questions for a person to answer."""

    version: Annotated[str, Field(description="The format's version. Every 1.x is read.", pattern="^1\\.[0-9]+$")]
    title: str | None = None
    description: str | None = None
    submit_label: Annotated[
        str | None, Field(alias="submitLabel", description="The button's caption; \"Submit\" if left out.")
    ] = None
    fields: Annotated[list[FormField], Field(description="In display order.", min_length=1, max_length=2000)]
    sections: Annotated[list[Section] | None, Field(description="Each field is in exactly one.", min_length=1)] = None


AllOfCondition.model_rebuild()
AnyOfCondition.model_rebuild()
NotCondition.model_rebuild()
