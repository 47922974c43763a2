"""Check that a prefilled document comes back unchanged, and that an edit changes only its own value."""

import json

import pytest

from formwright.converters.errors import ConversionError
from tests.converters.forms import DOCUMENT_CASES, INTEGER, TEXT, ConvertedForm, build_schema

NULLABLE_TEXT = {"type": ["string", "null"]}
ENTRIES = build_schema(rows={"type": "array", "items": build_schema(name=TEXT, note=NULLABLE_TEXT)})
ROWS = [{"name": "a", "note": None}, {"name": "b", "note": ""}, {"name": "c"}]
TREE = build_schema(name=TEXT, children={"type": "array", "items": {"$ref": "#"}})


def assert_round_trip(schema, document):
    assert json.dumps(ConvertedForm(schema, document).get_document()) == json.dumps(document)


@pytest.mark.parametrize("case", DOCUMENT_CASES, ids=lambda case: case["name"])
def test_recorded_case_round_trips(case):
    assert_round_trip(case["schema"], case["document"])


@pytest.mark.parametrize(
    ("value_schema", "value"),
    [
        (NULLABLE_TEXT, None),
        (NULLABLE_TEXT, ""),
        (TEXT, " \t"),
        (TEXT, "one\r\ntwo"),
        ({"type": "number"}, 1.0),
        ({"type": ["string", "integer"]}, "5"),
        ({"type": ["string", "integer"]}, 5),
        ({"enum": [1, "1", True, "", None]}, True),
        ({"type": "array", "items": TEXT}, []),
        ({"type": "array", "items": TEXT}, ["a", "", "a"]),
        ({"type": "array", "items": NULLABLE_TEXT}, [None, "a", ""]),
        ({"type": "array", "items": {"enum": ["a", "b"]}}, ["b", "a", "b"]),
        ({"type": "array", "items": {"type": "array", "items": INTEGER}}, [[], [1, 2]]),
        ({"type": "array", "prefixItems": [TEXT, INTEGER], "items": {"type": "boolean"}}, ["", 0, False]),
        ({"type": "array", "items": {"anyOf": [build_schema(["a"], a=TEXT), {"type": "null"}]}}, [None, {"a": "x"}]),
        (build_schema(a=TEXT), {}),
        (build_schema(a=TEXT), {"undeclared": [1], "a": "x"}),
        ({"type": "object", "additionalProperties": NULLABLE_TEXT}, {"": "", "b": None, "__proto__": "x"}),
        ({"type": "object", "patternProperties": {"^n": INTEGER, "^s": TEXT}}, {"s1": "1", "n1": 1, "other": []}),
        ({"type": "string", "format": "date-time"}, "2027-01-04t15:00:00.123456z"),
        ({"type": "string", "format": "email"}, '"a b"@example.org'),
        ({"type": "string", "pattern": "^.$"}, "🐲"),
        ({"type": "string", "format": "password", "minLength": 12}, "correct horse"),
        ({"type": "string", "readOnly": True}, "fixed"),
        (build_schema(level=INTEGER | {"default": 3}), {}),
        ({"if": {"required": ["a"]}, "then": build_schema(b=TEXT), **build_schema(a=TEXT)}, {"b": "inactive"}),
    ],
    ids=json.dumps,
)
@pytest.mark.parametrize("in_list", [False, True])
def test_value_round_trips(value_schema, value, in_list):
    schema, document = build_schema(["v"], v=value_schema), {"v": value}
    assert_round_trip(*(({"type": "array", "items": schema}, [document]) if in_list else (schema, document)))


def test_recursive_schema_is_expanded_to_the_depth_of_the_document():
    document = {"name": "leaf"}
    for level in range(6):
        document = {"name": str(level), "children": [document]}
    assert_round_trip(TREE, document)
    assert not any("hints" in field for field in ConvertedForm(TREE, document).iterate_fields())


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([{"name": "c"}, {"name": "a"}], [ROWS[2], ROWS[0]]),
        ([{"name": "a"}, {"name": "B"}, {"name": "c"}], [ROWS[0], {"name": "B", "note": ""}, ROWS[2]]),
        ([{"name": "new"}, *({"name": name} for name in "abc")], [{"name": "new"}, *ROWS]),
        ([], None),
    ],
)
def test_list_entry_keeps_its_hidden_values_when_entries_change(entries, expected):
    assert ConvertedForm(ENTRIES, {"rows": ROWS}).get_document({"rows": entries}).get("rows") == expected


def test_defaults_complete_a_partial_document_and_not_a_valid_one():
    schema = build_schema(["name"], name=TEXT, level=INTEGER | {"default": 3})
    assert ConvertedForm(schema).get_document({"name": "a"}) == {"name": "a", "level": 3}
    assert ConvertedForm(schema, {}).get_document({"name": "a"}) == {"name": "a", "level": 3}
    prefilled_form = ConvertedForm(schema, {"name": "a"})
    assert prefilled_form.initial_answers == {"name": "a", "level": 3}
    assert prefilled_form.get_document() == {"name": "a"}
    assert prefilled_form.get_document({"level": 4}) == {"name": "a", "level": 4}


def test_invalid_values_are_shown_with_their_errors():
    item = build_schema(qty=INTEGER | {"minimum": 1})
    schema = build_schema(items={"type": "array", "items": item}, level=INTEGER | {"minimum": 1, "default": 3})
    values = {"items": [{"qty": 2}, {"qty": 0}], "level": 0}
    form = ConvertedForm(schema, values)
    assert form.initial_answers == values
    assert form.get_errors() == {"items[1].qty": "minimum", "level": "minimum"}


def test_invalid_value_that_no_field_shows_is_dropped():
    schema = build_schema(a=TEXT, b=TEXT | {"minLength": 1}, c=build_schema(d=TEXT))
    form = ConvertedForm(schema, {"a": None, "b": "", "c": "text"})
    assert form.get_document() == {}
    assert form.definition.warnings == ["values.c: No field can show this value."]


def test_undeclared_key_is_a_warning_or_an_error_if_forbidden():
    assert "nmae" in ConvertedForm(build_schema(name=TEXT), {"nmae": "a"}).definition.warnings[0]
    with pytest.raises(ConversionError, match=r"values\.nmae"):
        ConvertedForm(build_schema(name=TEXT) | {"additionalProperties": False}, {"nmae": "a"})


@pytest.mark.parametrize(
    ("schema", "document"),
    [
        ({"dependentSchemas": {"a": build_schema(b={"const": 1})}, **build_schema(a=TEXT)}, {"b": "inapplicable"}),
        (
            {"anyOf": [{"additionalProperties": {"const": 1}}, build_schema(a=TEXT) | {"additionalProperties": TEXT}]},
            {"b": "x"},
        ),
        (
            {
                "oneOf": [
                    build_schema(b={"const": "x"}, tag={"const": 0}),
                    build_schema(b={"const": None}, tag={"const": 1}),
                ]
            },
            {"tag": 0},
        ),
        ({"title": "Anything"}, 1234),
    ],
)
def test_value_outside_the_merged_subschemas_round_trips(schema, document):
    assert_round_trip(schema, document)
