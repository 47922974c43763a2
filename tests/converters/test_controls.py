"""Check the fields that a JSON Schema converts to, and the documents that their answers give."""

import pytest

from tests.converters.forms import INTEGER, TEXT, ConvertedForm, build_schema

PETS = {
    "oneOf": [
        build_schema(["kind", "lives"], kind={"const": "cat"}, lives=INTEGER | {"exclusiveMinimum": 0}),
        build_schema(["kind"], kind={"const": "dog"}, barks={"type": "boolean"}),
    ]
}


def test_tagged_union_shows_one_branch_in_each_list_entry():
    form = ConvertedForm(build_schema(pets={"type": "array", "items": PETS}))
    pets = [{"kind": "cat", "lives": 3}, {"kind": "dog", "barks": False}]
    assert form.get_document({"pets": [pets[0] | {"barks": True}, pets[1] | {"lives": 1}]}) == {"pets": pets}
    assert form.get_errors({"pets": [pets[1], {"kind": "cat"}]}) == {"pets[1].lives": "required"}


def test_untagged_union_of_objects_has_a_selector():
    branches = [
        build_schema(["iban"], iban=TEXT) | {"title": "Transfer"},
        build_schema(["cardNumber"], cardNumber=TEXT),
    ]
    form = ConvertedForm({"oneOf": branches})
    selector = form.form["fields"][0]
    assert [option["label"] for option in selector["options"]] == ["Transfer", "Card number"]
    assert form.get_document({selector["id"]: "2", "iban": "hidden", "cardNumber": "4"}) == {"cardNumber": "4"}
    assert form.get_errors({selector["id"]: "1"}) == {"iban": "required"}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [({"type": "1", "value1": "5"}, "5"), ({"type": "2", "value2": 5}, 5), ({"type": "3"}, "auto")],
)
def test_union_of_scalars_keeps_the_chosen_type(answer, expected):
    form = ConvertedForm(build_schema(size={"anyOf": [TEXT, INTEGER, {"const": "auto"}]}))
    assert [option["label"] for option in form.get_field("size", "type")["options"]] == ["Text", "Whole number", "auto"]
    assert form.get_document({"size": answer}) == {"size": expected}


def test_if_then_else_shows_and_requires_fields():
    form = ConvertedForm(
        build_schema(["age"], age=INTEGER)
        | {
            "if": {"properties": {"age": {"maximum": 17}}},
            "then": build_schema(["guardian"], guardian=TEXT),
            "else": build_schema(employer=TEXT),
        }
    )
    assert form.get_field("guardian")["showIf"] == {"field": "age", "lte": 17}
    assert form.get_errors({"age": 9}) == {"guardian": "required"}
    assert form.get_document({"age": 30, "guardian": "x", "employer": "y"}) == {"age": 30, "employer": "y"}


def test_unsupported_condition_defers_to_schema_validation():
    condition = {"if": build_schema(["code"], code={"pattern": "^X"}), "then": build_schema(["permit"], permit=TEXT)}
    form = ConvertedForm(build_schema(code=TEXT) | condition)
    assert form.get_document({"code": "A"}) == {"code": "A"}
    assert form.get_errors({"code": "X"}) == {"permit": "required"}


def test_condition_on_an_outer_field_is_not_captured_by_an_inner_field_with_its_id():
    condition = {"if": build_schema(["on"], on={"const": True}), "then": build_schema(inner=build_schema(extra=TEXT))}
    form = ConvertedForm(build_schema(on={"type": "boolean"}, inner=build_schema(on={"type": "boolean"})) | condition)
    answers = {"on": True, "inner": {"on": False, "extra": "x"}}
    assert form.get_document(answers) == answers


def test_dependencies_require_and_forbid_keys():
    dependencies = {
        "dependentRequired": {"card": ["cvc"]},
        "dependentSchemas": {"card": {"properties": {"cash": False}}},
    }
    form = ConvertedForm(build_schema(card=TEXT, cash=TEXT, cvc=TEXT) | dependencies)
    assert form.get_errors({"card": "1"}) == {"cvc": "required"}
    assert form.get_document({"card": "1", "cvc": "2", "cash": "3"}) == {"card": "1", "cvc": "2"}


def test_consent_is_enforced_only_when_required():
    consent = {"const": True}
    branches = [
        build_schema(["agrees"], kind={"const": "a"}, agrees=consent),
        build_schema(kind={"const": "b"}, agrees=consent),
    ]
    form = ConvertedForm({"oneOf": branches})
    assert form.get_document({"kind": "b"}) == {"kind": "b"}
    assert form.get_errors({"kind": "a"}) == {"agrees": "required"}
    assert ConvertedForm(branches[0]).get_errors({"agrees": False}) == {"agrees": "must-be-true"}


def test_map_has_key_and_value_rows():
    counts = {"type": "object", "additionalProperties": INTEGER | {"multipleOf": 2}}
    form = ConvertedForm(build_schema(counts=counts))
    rows = [{"key": "a", "value": 2}, {"key": "b", "value": 4}]
    assert form.get_document({"counts": rows}) == {"counts": {"a": 2, "b": 4}}
    assert form.get_errors({"counts": [rows[0], rows[0]]}) == {"counts[1].key": "duplicate-key"}
    assert form.get_errors({"counts": [rows[0], {"key": "b", "value": 3}]}) == {"counts[1].value": "multiple-of"}


def test_json_box_covers_only_the_value_without_a_shape():
    form = ConvertedForm(build_schema(rows={"type": "array", "items": build_schema(name=TEXT, extra={})}))
    assert [field["id"] for field in form.iterate_fields() if "hints" in field] == ["extra"]
    assert form.get_document({"rows": [{"extra": '{"a": [1]}'}]}) == {"rows": [{"extra": {"a": [1]}}]}
    assert form.get_errors({"rows": [{"extra": "{a"}]}) == {"rows[0].extra": "json"}


def test_defaults_are_shown_in_list_entries_and_not_in_optional_objects():
    address = build_schema(["street"], street=TEXT, country=TEXT | {"default": "FR"})
    form = ConvertedForm(build_schema(["home"], home=address, work=address, past={"type": "array", "items": address}))
    assert form.initial_answers == {"home": {"country": "FR"}}
    assert form.get_field("past", "country")["defaultValue"] == "FR"
    assert form.get_document({"home": {"street": "007"}}) == {"home": {"street": "007", "country": ""}}
    assert form.get_errors({"home": {"street": "1"}, "work": {"country": "DE"}}) == {"work.street": "required"}


def test_required_constants_and_empty_values_are_filled_in():
    properties = {
        "version": {"const": 2},
        "age": {"type": ["integer", "null"]},
        "tags": {"type": "array", "items": TEXT},
    }
    form = ConvertedForm(build_schema([*properties, "options"], **properties, options=build_schema(a=TEXT)))
    assert form.get_document() == {"version": 2, "age": None, "tags": [], "options": {}}


def test_keys_with_path_syntax_get_distinct_field_ids():
    titled_schema = {
        "oneOf": [{"const": 1, "title": "One"}, {"const": "1", "title": "Text"}, {"const": "", "title": "None"}]
    }
    form = ConvertedForm(build_schema(**{"a.b": TEXT, "a_b": TEXT, "": TEXT, "__proto__": titled_schema}))
    assert [option["label"] for option in form.get_field("__proto__")["options"]] == ["One", "Text", "None"]
    answers = dict(zip(form.questionnaire.questions, ["1", "2", "3", '"1"'], strict=True))
    assert form.get_document(answers) == {"a.b": "1", "a_b": "2", "": "3", "__proto__": "1"}


def test_property_that_all_branches_share_is_one_field():
    branches = [build_schema(["kind"], kind={"const": f"k{number}"}, shared=TEXT) for number in range(500)]
    form = ConvertedForm({"oneOf": branches})
    assert [field["id"] for field in form.form["fields"]] == ["kind", "shared"]
    assert form.get_document({"kind": "k499", "shared": "x"}) == {"kind": "k499", "shared": "x"}
