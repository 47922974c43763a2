"""Convert a schema, and submit answers to it as the page would."""

import json
from pathlib import Path

import orjson

from formwright.api.questionnaire import Questionnaire
from formwright.converters.definition import Definition, get_validator
from formwright.converters.json_schema.mapping import DocumentMapping
from formwright.converters.sources import convert_to_definition

TEXT = {"type": "string"}
INTEGER = {"type": "integer"}
DOCUMENT_CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "cases/schema-documents.jsonl").read_text(encoding="utf-8").splitlines()
]


def build_schema(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


class ConvertedForm:
    def __init__(self, schema, values=None, **options):
        # The definition is used as it comes back from a store.
        self.definition = Definition(**orjson.loads(orjson.dumps(convert_to_definition(schema, values, **options))))
        self.form, self.initial_answers = self.definition.form, self.definition.initial_answers
        self.questionnaire = Questionnaire(self.form, get_validator(None).rules)
        self.mapping = DocumentMapping.from_json(schema, self.definition.mapping)

    def get_field(self, *field_ids):
        field = self.form
        for field_id in field_ids:
            [field] = [child for child in field["fields"] if child["id"] == field_id]
        return field

    def iterate_fields(self, group=None):
        for field in (group or self.form)["fields"]:
            yield field
            if "fields" in field:
                yield from self.iterate_fields(field)

    def submit_answers(self, changes=None):
        """Return the document, and the error codes by field path."""
        result = self.questionnaire.validate(self.initial_answers | (changes or {}))
        if not result.success:
            return None, {error.path: error.code for error in result.errors}
        document, errors = self.mapping.read_document(result.data)
        return document, {error.path: error.code for error in errors}

    def get_document(self, changes=None):
        document, errors = self.submit_answers(changes)
        assert errors == {}
        return document

    def get_errors(self, changes=None):
        return self.submit_answers(changes)[1]
