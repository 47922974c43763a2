"""Convert a JSON Schema, and a document that prefills it, to a form definition.

The form only guides the respondent, and the original schema validates the result. A constraint that no field can
express is therefore left to the schema, whose errors are shown at the field.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from formwright.api.questionnaire import Questionnaire
from formwright.converters.definition import Definition, get_validator
from formwright.converters.errors import ConversionError
from formwright.converters.json_schema.encoder import SECRET_PLACEHOLDER, DocumentEncoder, is_empty_answer
from formwright.converters.json_schema.evaluation import ConditionEvaluator
from formwright.converters.json_schema.form_builder import FormBuilder
from formwright.converters.json_schema.keywords import EXPLICIT_DEFAULTS
from formwright.converters.json_schema.mapping import DocumentMapping
from formwright.converters.json_schema.references import SchemaResolver
from formwright.converters.json_schema.tree_builder import build_tree
from formwright.ir.model import DEFAULT
from formwright.json_values import ABSENT, JsonObject, Path, format_path, get_value_at
from formwright.runtime.errors import Problem

_FORM_KEYS = ("title", "description", "persistent", "presentation", "layout", "language", "submitLabel", "respondent")
_FIELD_PATH = re.compile(r"((?:\.?fields\[\d+\])+)\.?(validation\.pattern|\w*)")
_BOUND_KEYS = ("minItems", "maxItems", "minSelect", "maxSelect")


def convert_json_schema(schema: JsonObject, values: Any = None, allow_invalid_values: bool = False) -> Definition:
    resolver = SchemaResolver(schema)
    prefill = ABSENT if values is None else deepcopy(values)
    root, warnings = build_tree(resolver, prefill)
    is_valid = prefill is not ABSENT and resolver.validator.is_valid(prefill)
    mapping = DocumentMapping(resolver, root, prefill, omits_defaults=is_valid and EXPLICIT_DEFAULTS not in schema)
    if prefill is not ABSENT and not is_valid:
        if not allow_invalid_values:
            _reject_forbidden_keys(mapping)
        warnings += _remove_hidden_invalid_values(mapping)

    builder = FormBuilder(root, mapping.encoder)
    form = {key: root.schema[key] for key in _FORM_KEYS if key in root.schema}
    form |= {"version": "1.2", "fields": builder.build_fields()}
    _validate_form(form, builder)
    answers = mapping.encoder.encode_scope(root, mapping.prefill)
    if prefill is not ABSENT:
        encoder = DocumentEncoder(ConditionEvaluator(resolver), adds_defaults=False)
        _show_prefilled_fields(form, builder, answers, encoder.encode_scope(root, mapping.prefill))
        answers = mapping.encoder.encode_scope(root, mapping.prefill)
    _fit_fields_to_answers(form, builder, mapping, answers)
    return Definition(
        _validate_form(form, builder),
        list(map(str, warnings)),
        schema=schema,
        mapping=mapping.to_json(),
        initial_answers=answers,
    )


def _reject_forbidden_keys(mapping: DocumentMapping) -> None:
    paths = [
        violation.path for violation in mapping.find_violations(mapping.prefill) if violation.keyword == "falseSchema"
    ]
    if paths:
        message = "The schema does not allow this property."
        raise ConversionError((format_path(("values", *path)), "unknown-field", message) for path in paths)


def _remove_hidden_invalid_values(mapping: DocumentMapping) -> list[Problem]:
    """Remove each invalid prefilled value that the form would show as unanswered, since nobody could correct it."""
    invalid_paths = {violation.path for violation in mapping.find_violations(mapping.prefill)}
    decoder = mapping.decode_answers(mapping.encoder.encode_scope(mapping.root, mapping.prefill))[1]
    warnings = []
    for path in sorted(invalid_paths.intersection(decoder.retained_paths), key=_get_sort_key, reverse=True):
        if not is_empty_answer(value := get_value_at(mapping.prefill, path)):
            warnings.append(Problem(format_path(("values", *path)), "wrong-type", "No field can show this value."))
        if not path:
            mapping.prefill = ABSENT
        elif value is not ABSENT:
            del get_value_at(mapping.prefill, path[:-1])[path[-1]]
    return warnings


def _get_sort_key(path: Path) -> list[tuple[bool, Any]]:
    return [(isinstance(step, str), step) for step in path]


def _validate_form(form: JsonObject, builder: FormBuilder) -> JsonObject:
    """Remove the conditions, defaults and patterns that the rich spec rejects, and return the valid form."""
    while (result := get_validator(None).validate(form)).form is None:
        fatal_problems = []
        for path, code, message in result.errors:
            match = _FIELD_PATH.match(path)
            field, field_ids = form, []
            for index in re.findall(r"\d+", match[1]) if match else ():
                field = field["fields"][int(index)]
                field_ids.append(field["id"])
            key = match[2] if match else ""
            if key == "showIf":
                builder.remove_condition(field)
            elif key in (DEFAULT, "readOnly"):
                field.pop(DEFAULT, None)
                field.pop("readOnly", None)
            elif key == "validation.pattern":
                field["validation"].pop("pattern", None)
            else:
                source_path = ".".join(f"properties.{field_id}" for field_id in field_ids)
                fatal_problems.append(Problem(source_path or path.replace("fields", "properties"), code, message))
        if fatal_problems:
            raise ConversionError(fatal_problems)
    return result.form


def _show_prefilled_fields(form: JsonObject, builder: FormBuilder, answers: JsonObject, prefilled: JsonObject) -> None:
    """Remove each condition that would hide a prefilled value, which would then not be submitted."""
    while True:
        visible_paths = _create_questionnaire(form).visible(answers)
        entries = _iterate_answered_fields(form["fields"], prefilled)
        hidden_fields = [
            field for path, field, _ in entries if "showIf" in field and format_path(path) not in visible_paths
        ]
        if not hidden_fields:
            return
        for field in hidden_fields:
            builder.remove_condition(field)


def _fit_fields_to_answers(
    form: JsonObject, builder: FormBuilder, mapping: DocumentMapping, answers: JsonObject
) -> None:
    """Let each field show its initial answer, and accept it if the schema does."""
    for _, field, answer in _iterate_answered_fields(form["fields"], answers):
        builder.require_explicit_value(field)
        if not isinstance(answer, str):
            continue
        if answer.startswith(SECRET_PLACEHOLDER) and answer in mapping.encoder.placeholders.values():
            field["validation"] = {"required": field["validation"].get("required", False)}
        elif field["type"] == "text" and ("\n" in answer or "\r" in answer):
            field["hints"] = {"display": "textarea"} | field.get("hints", {})

    schema_errors = {error.path for error in mapping.read_document(answers)[1]}
    # One field can fail several checks in turn, and the validator caps the errors that it reports.
    is_changed = True
    while is_changed:
        is_changed = False
        for error in _create_questionnaire(form).validate(answers).errors:
            if not (error.path in schema_errors or (schema_errors and error.code == "required")):
                is_changed |= _relax_field(_find_field(form, error.path), error.code)

    for path, field, answer in _iterate_answered_fields(form["fields"], answers):
        node = builder.get_node(field)
        is_in_list = any(isinstance(step, int) for step in path)
        if node and node.schema.get("readOnly") is True and "fields" not in field and not is_in_list:
            field |= {"readOnly": True, DEFAULT: answer}


def _relax_field(field: JsonObject, code: str) -> bool:
    """Remove the constraint that caused the error `code`, and return whether there was one."""
    original = deepcopy({key: value for key, value in field.items() if key != "fields"})
    validation = field.get("validation", {})
    if code == "required":
        validation.pop("required", None)
        validation.pop("mustBeTrue", None)
    else:
        field["validation"] = {key: value for key, value in validation.items() if key == "required"}
        for key in _BOUND_KEYS:
            field.pop(key, None)
        if code == "format":
            field["type"] = "text"
    return any(field.get(key) != value for key, value in original.items())


def _find_field(form: JsonObject, answer_path: str) -> JsonObject:
    field = form
    for field_id in re.sub(r"\[\d+\]", "", answer_path).split("."):
        field = next((child for child in field.get("fields", ()) if child["id"] == field_id), {})
    return field


def _iterate_answered_fields(
    fields: list[JsonObject], answers: JsonObject, path: Path = ()
) -> Iterator[tuple[Path, JsonObject, Any]]:
    for field in fields:
        if field["id"] in answers:
            field_path, answer = (*path, field["id"]), answers[field["id"]]
            yield field_path, field, answer
            if "fields" in field and field.get("multiple"):
                for index, entry in enumerate(answer):
                    yield from _iterate_answered_fields(field["fields"], entry, (*field_path, index))
            elif "fields" in field:
                yield from _iterate_answered_fields(field["fields"], answer, field_path)


def _create_questionnaire(form: JsonObject) -> Questionnaire:
    return Questionnaire(form, get_validator(None).rules)
