"""Generate schemas with documents that they accept, and check the round trip through a form."""

import json

import jsonschema_rs
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.converters.forms import ConvertedForm

KEYS = st.sampled_from(["a", "b", "c", "type", "value", "key", "a.b", "", "__proto__", "2"])
TEXTS = st.sampled_from(["", " ", "a", "5", "null", "true", "🐲", "one\ntwo"])
INTEGERS = st.sampled_from([0, 1, -5, 2**53 + 1])
SCALARS = st.one_of(st.none(), st.booleans(), INTEGERS, TEXTS)
# A case is a schema with a strategy for its documents.
LEAF_CASES = st.one_of(
    st.sampled_from(
        [
            ({"type": "string"}, TEXTS),
            ({"type": "string", "format": "password"}, TEXTS),
            ({"type": "string", "format": "date"}, st.just("2028-02-29")),
            ({"type": "integer"}, INTEGERS),
            ({"type": "number"}, st.sampled_from([0.5, 1.0, 3])),
            ({"type": "boolean"}, st.booleans()),
            ({"type": "null"}, st.none()),
            ({"type": ["string", "integer", "null"]}, st.one_of(TEXTS, INTEGERS, st.none())),
            ({}, st.one_of(SCALARS, st.lists(SCALARS, max_size=2))),
        ]
    ),
    SCALARS.map(lambda value: ({"const": value}, st.just(value))),
    st.lists(SCALARS, min_size=1, max_size=3, unique_by=repr).map(
        lambda values: ({"enum": values}, st.sampled_from(values))
    ),
)


@st.composite
def generate_object_case(draw, cases):
    members = draw(st.dictionaries(KEYS, cases, min_size=1, max_size=3))
    required = draw(st.lists(st.sampled_from(sorted(members)), unique=True))
    schema = {"type": "object", "properties": {key: case[0] for key, case in members.items()}, "required": required}
    optional_members = {key: case[1] for key, case in members.items() if key not in required}
    extension = draw(st.sampled_from(["none", "none", "additional", "conditional", "dependent"]))
    if extension != "none":
        extra_schema, optional_members["extra"] = draw(cases)
        extra_branch = {"properties": {"extra": extra_schema}, "required": draw(st.sampled_from([[], ["extra"]]))}
        key = next(iter(members))
        schema |= {
            "additional": {"additionalProperties": extra_schema},
            "conditional": {"if": {"properties": {key: {"const": draw(members[key][1])}}}, "then": extra_branch},
            "dependent": {"dependentSchemas": {key: extra_branch}},
        }[extension]
    return schema, st.fixed_dictionaries({key: members[key][1] for key in required}, optional=optional_members)


@st.composite
def generate_tagged_union_case(draw, cases):
    branches = [
        (
            schema | {"properties": schema["properties"] | {"tag": {"const": tag}}},
            documents.map(lambda document, tag=tag: document | {"tag": tag}),
        )
        for tag, (schema, documents) in enumerate(draw(st.lists(generate_object_case(cases), min_size=2, max_size=3)))
    ]
    return {"oneOf": [schema for schema, _ in branches]}, st.one_of([documents for _, documents in branches])


@st.composite
def generate_default_case(draw, cases):
    schema, documents = draw(cases)
    return schema | {"default": draw(documents)}, documents


def extend_cases(cases):
    pairs = st.lists(cases, min_size=2, max_size=2)
    return st.one_of(
        generate_object_case(cases),
        generate_tagged_union_case(cases),
        generate_default_case(cases),
        cases.map(lambda case: ({"type": "array", "items": case[0]}, st.lists(case[1], max_size=3))),
        cases.map(
            lambda case: (
                {"type": "object", "additionalProperties": case[0]},
                st.dictionaries(KEYS, case[1], max_size=2),
            )
        ),
        pairs.map(lambda pair: ({"anyOf": [pair[0][0], pair[1][0]]}, pair[0][1] | pair[1][1])),
        pairs.map(
            lambda pair: (
                {"type": "array", "prefixItems": [pair[0][0], pair[1][0]]},
                st.tuples(pair[0][1], pair[1][1]).map(list),
            )
        ),
    )


@settings(max_examples=settings().max_examples * 3)
@given(generate_object_case(st.recursive(LEAF_CASES, extend_cases, max_leaves=6)), st.data())
def test_valid_document_round_trips(case, data):
    schema, documents = case
    document = data.draw(documents)
    assume(jsonschema_rs.is_valid(schema, document))
    assert json.dumps(ConvertedForm(schema, document).get_document()) == json.dumps(document)
