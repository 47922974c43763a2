"""Fill in answers by field id before a form is shown."""

from collections.abc import Mapping
from dataclasses import replace

from formwright.api.questionnaire import Questionnaire
from formwright.converters.definition import Definition, get_validator
from formwright.converters.errors import ConversionError
from formwright.errors import format_suggestion
from formwright.ir.model import DEFAULT
from formwright.json_values import JsonObject
from formwright.runtime.answers.question import Question
from formwright.runtime.errors import Problem


def prefill_definition(definition: Definition, values: JsonObject, allow_invalid_values: bool) -> Definition:
    """Make each value its field's default, or else an initial answer: a group has no default, nor is one invalid."""
    validator = get_validator(definition.spec)
    fields = {field["id"]: field for field in definition.form["fields"]}
    problems = [
        Problem(f"values.{field_id}", "unknown-field", format_suggestion(field_id, list(fields)))
        for field_id in values
        if field_id not in fields
    ]
    values = {field_id: value for field_id, value in values.items() if field_id in fields and value is not None}
    questions = Questionnaire(definition.form, validator.rules).questions
    group_ids = {field_id for field_id, question in questions.items() if question.children}
    initial_values = {key: value for key, value in values.items() if allow_invalid_values or key in group_ids}
    for field_id in values.keys() - initial_values.keys():
        fields[field_id][DEFAULT] = values[field_id]

    result, field_ids = validator.validate(definition.form), list(fields)
    for path, code, message in (*result.errors, *result.warnings):
        index = path.removeprefix("fields[").partition("]")[0]
        problems.append(Problem(f"values.{field_ids[int(index)]}" if index.isdecimal() else "values", code, message))
    if problems:
        raise ConversionError(problems)
    if not initial_values:
        return definition

    questionnaire = Questionnaire(definition.form, validator.rules)
    answers = _add_defaults(questionnaire.questions, initial_values)
    errors = [] if allow_invalid_values else questionnaire.validate(answers).errors
    if problems := [error._replace(path=f"values.{error.path}") for error in errors if error.code != "required"]:
        raise ConversionError(problems)
    return replace(definition, initial_answers=answers)


def _add_defaults(questions: Mapping[str, Question], values: JsonObject) -> JsonObject:
    answers = dict(values)
    for field_id, question in questions.items():
        value = values.get(field_id)
        if not question.children:
            if value is None and question.default is not None:
                answers[field_id] = question.default
        elif isinstance(value, list):
            answers[field_id] = [
                _add_defaults(question.children, entry) if isinstance(entry, dict) else entry for entry in value
            ]
        elif isinstance(value, dict | None) and not question.answer.get("multiple"):
            answers[field_id] = _add_defaults(question.children, value or {})
    return answers
