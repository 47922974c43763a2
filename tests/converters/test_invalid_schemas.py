"""Check how references are resolved, and that an invalid schema is rejected with its cause."""

import socket

import pytest
from hypothesis import given

from formwright.converters.errors import ConversionError
from formwright.converters.json_schema.outline import SchemaOutline
from formwright.converters.sources import convert_to_definition
from tests.converters.forms import INTEGER, TEXT, ConvertedForm, build_schema
from tests.converters.models import Order
from tests.server.mutations import mutate_document

DRAFTS = [
    None,
    "http://json-schema.org/draft-07/schema#",
    *(f"https://json-schema.org/draft/{name}/schema" for name in ("2019-09", "2020-12")),
]


def build_exponential_schema(levels):
    references = [{"$ref": f"#/$defs/d{level + 1}"} for level in range(levels)]
    definitions = {f"d{level}": build_schema(a=references[level], b=references[level]) for level in range(levels)}
    return {"$ref": "#/$defs/d0", "$defs": definitions | {f"d{levels}": TEXT}}


@pytest.mark.parametrize("draft", DRAFTS)
def test_references_and_all_of_keep_the_declared_order(draft):
    schema = {
        "$id": "https://example.com/person.json",
        "definitions": {"a/b": build_schema(z={"$ref": "name.json"}, a=TEXT | {"pattern": r"^[\w-.]+$"})},
        "allOf": [{"$ref": "#/definitions/a~1b"}, build_schema(m=TEXT | {"$id": "name.json", "format": "email"})],
    }
    outline = SchemaOutline(schema | ({"$schema": draft} if draft else {}))
    assert list(outline.slots) == ["z", "a", "m"]
    assert {problem.path: problem.code for problem in outline.find_problems({"z": "x", "a": "x-y.z"})} == {
        "z": "format"
    }


def test_outline_stops_at_a_recursive_union():
    node = {"oneOf": [{"$ref": "#/$defs/Leaf"}, {"$ref": "#/$defs/Pair"}]}
    definitions = {"Leaf": build_schema(tag={"const": "leaf"}), "Pair": build_schema(tag={"const": "pair"}, left=node)}
    assert list(SchemaOutline(build_schema(tree=node) | {"$defs": definitions}).slots) == [
        "tree",
        "tree.tag",
        "tree.left",
    ]


def test_draft_7_is_detected_by_a_list_under_items():
    outline = SchemaOutline(build_schema(pair={"type": "array", "items": [TEXT, INTEGER]}))
    assert list(map(str, outline.find_problems({"pair": ["a", "b"]}))) == ["pair: [1] must be integer"]


@given(mutate_document(Order.model_json_schema()))
def test_mutated_schema_is_converted_or_rejected_with_a_problem(schema):
    try:
        assert convert_to_definition(schema).form["fields"]
    except ConversionError as error:
        assert error.problems


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        (build_schema(a={"type": "strin"}), r"properties\.a\.type"),
        (build_schema(a={"$ref": "#/nowhere"}), "nowhere"),
        (build_schema(a={"$ref": "other.json"}), "other.json"),
        (build_schema(a=INTEGER | {"minimum": 2, "maximum": 1}), r"properties\.a"),
        (build_schema(a={"$ref": "#/x"}) | {"x": {"required": [[]]}}, r"x\.required"),
        (build_schema(a=TEXT) | {"dependentRequired": None}, "dependentRequired"),
        (build_schema(v=TEXT | {"enum": [1.10, "next"]}), r"properties\.v: The choice 1\.1 is not a string"),
        (build_schema(v={"items": TEXT | {"enum": [1.10]}}), r"properties\.v\.items: The choice 1\.1 is not a string"),
        (build_exponential_schema(40), "parts"),
    ],
)
def test_invalid_schema_is_rejected_with_its_cause(schema, cause):
    with pytest.raises(ConversionError, match=cause):
        convert_to_definition(schema)


def test_reference_to_a_file_or_a_server_is_not_fetched(tmp_path):
    (tmp_path / "text.json").write_text('{"type": "string"}')
    with socket.create_server(("127.0.0.1", 0)) as listener:
        for uri in ((tmp_path / "text.json").as_uri(), f"http://127.0.0.1:{listener.getsockname()[1]}/text.json"):
            with pytest.raises(ConversionError, match="cannot fetch"):
                convert_to_definition(build_schema(a={"$ref": uri}))
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_invalid_default_is_ignored_with_a_warning():
    form = ConvertedForm(build_schema(version=TEXT | {"default": 1.10}))
    assert form.initial_answers == {}
    assert [warning.partition(":")[0] for warning in form.definition.warnings] == ["properties.version"]
