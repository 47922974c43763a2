"""Test that a stream returns each field at its closing brace, and finishes with the result of `parse`."""

import json
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import formwright as fw
from formwright.limits import MAX_BYTES
from formwright.testing import forms, renderings, truncations
from tests.runtime.parser.invariants import FRAGMENTS
from tests.runtime.parser.pathological_inputs import PATHOLOGICAL_INPUTS, build_pathological_input

CASES_DIRECTORY = Path(__file__).parents[2] / "cases"
CASES = [json.loads(line) for line in (CASES_DIRECTORY / "streams.jsonl").read_bytes().splitlines()]
DENTIST = json.loads((CASES_DIRECTORY / "dentist.json").read_bytes())
SURFACE = fw.Surface(spec="rich")


def feed_chunks(stream, text, boundaries):
    chunks = (text[start:end] for start, end in pairwise([0, *sorted(boundaries), len(text)]))
    return [field for chunk in chunks for field in stream.feed(chunk)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case_produces_its_fields_for_every_chunk_size(case):
    for text in (case["text"], case["text"].encode()):
        for chunk_size in (1, 2, 7, len(text)):
            stream = SURFACE.create_stream(starts_in_reasoning=case.get("startsInReasoning", False))
            fields = feed_chunks(stream, text, range(0, len(text), chunk_size))
            assert [field["id"] for field in fields] == case["ids"]
            assert (stream.fields, stream.finish()) == (fields, SURFACE.parse(text))


@given(form=forms(SURFACE))
def test_each_field_is_returned_at_its_closing_brace(form):
    stream = SURFACE.create_stream()
    assert stream.feed('{"version": "1.2", "fields": [') == []
    for field in form["fields"]:
        assert stream.feed(json.dumps(field)[:-1]) == []
        assert stream.feed("}") == [field]
        assert stream.feed(", ") == []


@given(form=forms(SURFACE), mode=st.sampled_from(["strict", "lenient"]), data=st.data())
def test_chunk_boundaries_do_not_change_the_results(form, mode, data):
    text = data.draw(renderings(form, SURFACE) | truncations(form, SURFACE))
    text = text if isinstance(text, str | bytes) else json.dumps(text)
    is_mutated = isinstance(text, str) and data.draw(st.booleans())
    if is_mutated:
        position = data.draw(st.integers(0, len(text)))
        text = text[:position] + data.draw(st.sampled_from(FRAGMENTS)) + text[position:]
    unchunked_stream, chunked_stream, character_stream = (SURFACE.create_stream(mode) for _ in range(3))
    unchunked_stream.feed(text)
    feed_chunks(chunked_stream, text, data.draw(st.lists(st.integers(0, len(text)))))
    feed_chunks(character_stream, text, range(len(text)))
    assert unchunked_stream.fields == chunked_stream.fields == character_stream.fields
    assert chunked_stream.finish() == character_stream.finish() == SURFACE.parse(text, mode)
    if not is_mutated:
        assert chunked_stream.fields == form["fields"][: len(chunked_stream.fields)]


def test_closing_tag_without_opening_tag_retracts_earlier_fields():
    draft = {"fields": [{"id": "draft", "type": "text", "label": "Draft"}]}
    stream = SURFACE.create_stream()
    stream.feed(f"```json\n{json.dumps(draft)}\n```")
    assert stream.fields == draft["fields"]
    assert stream.feed(f"</think>{json.dumps(DENTIST)}") == stream.fields == DENTIST["fields"]


def test_finish_applies_the_finish_reason():
    stream = SURFACE.create_stream()
    assert stream.feed(None) == []
    stream.feed(json.dumps(DENTIST))
    assert [error.code for error in stream.finish("length").errors] == ["truncated"]


@pytest.mark.parametrize(("chunk", "code"), [("é" * (MAX_BYTES // 4), "too-large"), ("\ud800}", "encoding")], ids=len)
def test_invalid_text_fails_in_finish(chunk, code):
    stream = SURFACE.create_stream()
    assert [stream.feed(chunk) for _ in range(3)] == [[], [], []]
    assert [error.code for error in stream.finish().errors] == [code]


def test_chunk_of_another_type_is_rejected():
    with pytest.raises(fw.FormwrightError, match=r"chunk must be .* got \{'delta'"):
        SURFACE.create_stream().feed({"delta": "a"})


@pytest.mark.parametrize(("prefix", "unit"), PATHOLOGICAL_INPUTS)
def test_pathological_input_produces_no_field(prefix, unit):
    text = build_pathological_input(prefix, unit, 10_000) + "}"
    assert feed_chunks(SURFACE.create_stream(), text, range(0, len(text), 64)) == []
