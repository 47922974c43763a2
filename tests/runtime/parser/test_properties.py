"""Test the parser's invariants on forms that are generated from the spec."""

import copy
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import formwright as fw
from formwright.testing import forms
from formwright.testing.model_outputs import renderings, truncations
from tests.runtime.parser.invariants import FRAGMENTS, check_parser_invariants

SURFACES = {
    "default": fw.Surface(),
    "rich": fw.Surface(spec="rich"),
    "host": fw.Surface(spec=Path(__file__).parents[2] / "testing/acme.yaml"),
    "narrow": fw.Surface(field_types=["text", "select"], features={"showIf": False}, variants=False, max_fields=3),
}
on_each_surface = pytest.mark.parametrize("surface", SURFACES.values(), ids=SURFACES)
modes = st.sampled_from(["strict", "lenient"])
fragments = st.sampled_from(FRAGMENTS) | st.text(st.characters(), max_size=3)
keys = st.sampled_from([fragment.split('"')[1] for fragment in FRAGMENTS if fragment.endswith('": ')]) | fragments
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.binary(max_size=3) | fragments,
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)


def serialize_canonically(form):
    return json.dumps(form, sort_keys=True)


@on_each_surface
@given(data=st.data())
def test_every_rendering_round_trips(surface, data):
    form = data.draw(forms(surface))
    for output in data.draw(st.lists(renderings(form, surface), min_size=3, max_size=3)):
        original = copy.deepcopy(output)
        result = surface.parse(output)
        assert (serialize_canonically(result.form), list(result.errors), list(result.warnings)) == (
            serialize_canonically(form),
            [],
            [],
        )
        assert output == original


@on_each_surface
@given(data=st.data(), mode=modes)
def test_every_truncation_is_rejected(surface, data, mode):
    form = data.draw(forms(surface))
    for prefix in data.draw(st.lists(truncations(form, surface), min_size=3, max_size=3)):
        assert not surface.parse(prefix, mode).success


@on_each_surface
@given(data=st.data(), mode=modes)
def test_mutated_text_never_raises(surface, data, mode):
    text = data.draw(forms(surface).flatmap(lambda form: renderings(form, surface)))
    text = text if isinstance(text, str) else text.decode() if isinstance(text, bytes) else json.dumps(text)
    for position, length, fragment in data.draw(
        st.lists(st.tuples(st.integers(0, len(text)), st.integers(0, 9), fragments))
    ):
        text = text[:position] + fragment + text[position + length :]
        check_parser_invariants(surface, text, mode)


@on_each_surface
@given(data=st.data(), mode=modes)
def test_mutated_object_never_raises(surface, data, mode):
    form = copy.deepcopy(data.draw(forms(surface)))
    for _ in range(3):
        owner = data.draw(st.sampled_from(list(walk_objects(form))))
        owner[data.draw(st.sampled_from(list(owner)) | keys if owner else keys)] = data.draw(values)
        check_parser_invariants(surface, form, mode)


def walk_objects(value):
    if isinstance(value, dict):
        yield value
    for member in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from walk_objects(member)


@given(output=values | st.binary() | st.lists(fragments).map("".join), mode=modes)
def test_arbitrary_input_never_raises(output, mode):
    check_parser_invariants(SURFACES["default"], output, mode)
