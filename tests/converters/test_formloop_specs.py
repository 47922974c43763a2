import copy

import pytest
from hypothesis import given

from formwright.converters.errors import ConversionError
from formwright.converters.sources import convert_to_definition
from tests.server.mutations import mutate_document
from tests.server.samples import EVERY_KIND, QUESTION


def build_spec(*blocks, **overrides):
    return {"title": "T", "blocks": list(blocks), **overrides}


def build_text_block(**overrides):
    return {"kind": "text", "title": "Q", **overrides}


def build_group_block(*questions, **overrides):
    return {"kind": "group", "questions": list(questions), **overrides}


def get_error_paths(source, values=None):
    with pytest.raises(ConversionError) as raised:
        convert_to_definition(source, values)
    return [error.path for error in raised.value.problems]


def test_every_block_kind_converts_without_mutating_the_source():
    source = copy.deepcopy(EVERY_KIND)
    form = convert_to_definition(source).form
    assert source == EVERY_KIND
    fields = {field["id"]: field for field in form["fields"]}
    assert " ".join(f"{field_id}:{field['type']}" for field_id, field in fields.items()) == (
        "q1:content q2:text story:text fate:radio why:text days:select g6__header:content g6__q1:boolean c:text "
        "g6__q2:number mood:scale look:pick order:rank size:scale"
    )
    assert fields["g6__q2"]["validation"] == {"required": True, "min": -5, "max": 10}
    assert fields["story"]["validation"] == {"required": False}
    assert (fields["why"]["commentOn"], fields["g6__q1"]["yesLabel"], fields["look"]["multiple"]) == (
        "fate",
        "Yep",
        True,
    )
    assert convert_to_definition(source).warnings == []
    assert form["sections"][5] == {"id": "g6", "title": "Details", "fieldIds": ["g6__header", "g6__q1", "c", "g6__q2"]}
    assert (form["description"], form["layout"], form["language"]) == ("One of each.", "split", "en")


def test_equal_titles_and_automatic_ids_never_collide():
    notes = {"id": "n", "label": "Q"}
    keys = convert_to_definition(
        build_spec(
            build_text_block(), build_text_block(id="q1", comment=notes), build_text_block(id=" ", title="Q (q1)")
        )
    ).keys
    assert len(keys) == len(set(keys.values())) == 4
    assert (keys["q3"], keys["n"], next(iter(keys.values()))) == ("Q (q1)", "Q (n)", "Q")


def test_conditions_defaults_other_dates_and_files_work_in_a_formloop_spec():
    condition = {"field": "pet", "equals": "Cat"}
    pet = {"kind": "mc", "id": "pet", "title": "Pet", "options": ["Cat"], "allowCustom": True, "defaultValue": "Cat"}
    born = {"kind": "date", "title": "Born", "comment": {}}
    fields = convert_to_definition(
        build_spec(pet, build_group_block(born, {"kind": "file", "title": "Photo"}, showIf=condition))
    ).form["fields"]
    assert (fields[0]["allowCustom"], fields[0]["defaultValue"]) == (True, "Cat")
    assert [(field["type"], field["showIf"]) for field in fields[1:]] == [
        (kind, condition) for kind in ("date", "text", "file")
    ]


def test_nulls_and_unknown_keys_are_ignored():
    assert (
        convert_to_definition(
            build_spec(build_text_block(id=None, description=None, colour="red"), persistent=None, x=1)
        ).form
        == convert_to_definition(build_spec(build_text_block())).form
    )


@pytest.mark.parametrize(
    ("source", "paths"),
    [
        ({"blocks": []}, ["title", "blocks"]),
        (build_spec("text"), ["blocks[0]"]),
        (build_spec({"kind": "txt", "title": "Q"}), ["blocks[0].kind"]),
        (build_spec({"kind": "html"}, build_text_block(title=" ")), ["blocks[0].html", "blocks[1].title"]),
        (build_spec(build_group_block(build_text_block(id=7, comment={}))), ["blocks[0].questions[0].id"]),
        (
            build_spec(build_text_block(id="a"), build_group_block(build_text_block(comment={"id": "a"}))),
            ["blocks[1].questions[0].comment.id"],
        ),
        (build_spec(build_group_block({"kind": "html", "html": "x"})), ["blocks[0].questions[0].kind"]),
        (
            build_spec(build_group_block(build_text_block(), showIf={"field": "no", "notEmpty": True})),
            ["blocks[0].showIf.field"],
        ),
        (build_spec(build_text_block(kind="mc")), ["blocks[0].options"]),
        (build_spec(build_text_block(kind="mc", options=["a", "a"])), ["blocks[0].options[1]"]),
        (build_spec(build_text_block(kind="multi", options=["a"], minSelect=2)), ["blocks[0].minSelect"]),
        (build_spec(build_text_block(kind="html-pick", options=[{"html": "x"}])), ["blocks[0].options[0].id"]),
        (build_spec(build_text_block(kind="scale")), ["blocks[0].min", "blocks[0].max"]),
        (build_spec(build_text_block(kind="scale-preview", min=1, max=2)), ["blocks[0].previewHtml"]),
        (build_spec(build_text_block(kind="number", min=2, max=1)), ["blocks[0].max"]),
        (
            build_spec(build_text_block(kind="yn", labels={"yes": 1}, required="no")),
            ["blocks[0].labels.yes", "blocks[0].required"],
        ),
        (build_spec(build_text_block(), persistent="yes"), ["persistent"]),
        (
            build_spec(build_text_block(), respondentField={"type": "phone", "intro": 1}),
            ["respondentField.type", "respondentField.intro"],
        ),
        ({"title": "T"}, [""]),
        (None, [""]),
    ],
)
def test_errors_have_source_paths(source, paths):
    assert sorted(get_error_paths(source)) == sorted(paths)


def test_unknown_key_warning_has_its_source_path():
    warnings = convert_to_definition(
        build_spec(build_group_block(build_text_block(colour="red")), persistant=True)
    ).warnings
    assert sorted(warning.partition(":")[0] for warning in warnings) == ["blocks[0].questions[0].colour", "persistant"]


def test_values_prefill_by_id():
    assert convert_to_definition(QUESTION, {"word": "hi"}).form["fields"][0]["defaultValue"] == "hi"
    assert get_error_paths(QUESTION, {"word": 1, "wrod": "hi"}) == ["values.wrod", "values.word"]


@given(mutate_document(EVERY_KIND))
def test_mutated_spec_is_converted_or_rejected_with_source_paths(source):
    try:
        assert convert_to_definition(source).form["fields"]
    except ConversionError as raised:
        assert {error.path.partition("[")[0] for error in raised.problems} <= {"", *source}


@pytest.mark.parametrize(
    ("title", "block", "path", "code"),
    [
        (1.10, {"kind": "text"}, "title", "wrong-type"),
        (" ", {"kind": "text"}, "title", "blank"),
        ("T", {"kind": "mc", "options": [{"id": "none", "label": 0}]}, "blocks[0].options[0].label", "wrong-type"),
        ("T", {"kind": "text", "comment": {"label": False}}, "blocks[0].comment.label", "wrong-type"),
        ("T", {"kind": "text", "commentOn": 1}, "blocks[0].commentOn", "wrong-type"),
    ],
)
def test_non_string_value_produces_one_error(title, block, path, code):
    with pytest.raises(ConversionError) as raised:
        convert_to_definition({"title": title, "blocks": [{"title": "Q", **block}]})
    assert [(error.path, error.code) for error in raised.value.problems] == [(path, code)]


def test_unknown_group_key_produces_a_warning():
    group = {"kind": "group", "showif": {}, "questions": [{"kind": "text", "title": "Q"}]}
    [warning] = convert_to_definition({"title": "T", "blocks": [group]}).warnings
    assert warning.startswith("blocks[0].showif: ")
