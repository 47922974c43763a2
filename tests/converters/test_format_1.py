"""Check that a flattened JSON Schema form of format 1 takes the same answers and gives the same document."""

import json
from pathlib import Path

import pytest

from formwright.converters.migration import load_definition
from formwright.errors import FormwrightError
from formwright.server.forms import ServedForm

FIXTURE = Path(__file__).parents[1] / "fixtures/format-1/converters/definitions.jsonl"
CASES = {case["name"]: case for case in map(json.loads, FIXTURE.read_text().splitlines())}


def serve_case(name):
    return ServedForm("id", load_definition(CASES[name]["definition"]), 1)


@pytest.mark.parametrize("name", CASES)
def test_stored_form_keeps_its_answer_keys_and_document(name):
    served_form, case = serve_case(name), CASES[name]
    assert list(served_form.questionnaire.questions) == [field["id"] for field in case["definition"]["form"]["fields"]]
    assert served_form.questionnaire.validate(case["answers"]).data == case["answers"]
    assert served_form.mapping.read_document(case["answers"]) == (case["document"], [])


def test_stored_list_keeps_its_entry_type_default_and_secrets():
    served_form = serve_case("lists")
    assert served_form.questionnaire.questions["numbers"].default == [1, 2]
    assert [error.code for error in served_form.questionnaire.validate({"numbers": ["3"]}).errors] == ["type"]
    masked_document = served_form.mapping.mask_secrets(CASES["lists"]["document"])
    assert (masked_document["numbers"], masked_document["logins"], masked_document["pair"]) == (
        [3],
        "********",
        "********",
    )


def test_newer_format_is_rejected():
    with pytest.raises(FormwrightError, match="format_version 3"):
        load_definition({"form": {}, "format_version": 3})
