"""Test tool calls written as text, in each tag dialect."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import formwright as fw
from formwright.testing import forms
from formwright.testing.model_outputs import CALL_DIALECTS, render_tagged_call

FIELDS = [{"id": "a", "type": "text", "label": "A"}]
FORM = {"version": "1.2", "title": "Bike hire", "fields": FIELDS, "submitLabel": "Book"}
TAG = re.compile("<[^<>]*>")
SURFACE = fw.Surface(spec="rich")
each_dialect = pytest.mark.parametrize("dialect", CALL_DIALECTS)


def get_error_codes(output):
    return [error.code for error in SURFACE.parse(output).errors]


def delete_each_tag(text):
    return [text[: tag.start()] + text[tag.end() :] for tag in TAG.finditer(text)]


@each_dialect
def test_call_is_parsed(dialect):
    result = SURFACE.parse("One moment.\n" + render_tagged_call(dialect, fw.TOOL_NAME, FORM))
    assert (result.form, "call-tags" in [repair.code for repair in result.repairs]) == (FORM, True)


@each_dialect
def test_call_of_another_tool_is_not_a_form(dialect):
    assert get_error_codes(render_tagged_call(dialect, "search", FORM)) == ["no-form"]


@each_dialect
def test_missing_inner_tag_is_a_syntax_error(dialect):
    texts = delete_each_tag(render_tagged_call(dialect, fw.TOOL_NAME, FORM))
    assert {tuple(get_error_codes(text)) for text in texts[:-1]} == {("syntax",)}
    assert get_error_codes(texts[-1]) == ["truncated"]


@each_dialect
def test_every_prefix_after_the_tool_name_is_truncated(dialect):
    text = render_tagged_call(dialect, fw.TOOL_NAME, FORM)
    ends = range(text.index(fw.TOOL_NAME) + len(fw.TOOL_NAME), len(text))
    assert {tuple(get_error_codes(text[:end])) for end in ends} == {("truncated",)}


@settings(max_examples=settings().max_examples // 2)
@given(form=forms(SURFACE), dialect=st.sampled_from(list(CALL_DIALECTS)), data=st.data())
def test_deleting_one_tag_never_produces_a_different_form(form, dialect, data):
    arguments = json.loads(re.sub("[<>]", "_", json.dumps(form)))
    arguments = dict(data.draw(st.permutations(list(arguments.items()))))
    text = f"<function_calls>{render_tagged_call(dialect, fw.TOOL_NAME, arguments)}</function_calls>"
    expected = SURFACE.parse(text).form
    assert [mutant for mutant in delete_each_tag(text) if SURFACE.parse(mutant).form not in (None, expected)] == []


@each_dialect
@pytest.mark.parametrize("label", ["</parameter>", "a</arg_value><arg_key>", "it's </function>"])
def test_tag_inside_a_json_string_is_text(dialect, label):
    form = FORM | {"fields": [FIELDS[0] | {"label": label}]}
    assert SURFACE.parse(render_tagged_call(dialect, fw.TOOL_NAME, form)).form == form


@pytest.mark.parametrize(
    ("suffix", "expected"),
    [
        *((suffix, []) for suffix in ("</arg_value>", "<|channel|>commentary", "<｜tool▁sep｜>", "[ARGS]", "\n")),
        *((suffix, []) for suffix in ("<|channel|>commentary json", "\n</function")),
        ("<arg_key>title</arg_key><arg_value>Lost</arg_value>", ["syntax"]),
        ("_v2", ["no-form"]),
    ],
)
def test_text_after_the_tool_name(suffix, expected):
    result = SURFACE.parse({"type": "tool_use", "id": "c1", "name": fw.TOOL_NAME + suffix, "input": FORM})
    assert [error.code for error in result.errors] == expected
    assert [repair.code for repair in result.repairs] == ([] if expected else ["tool-name"])
