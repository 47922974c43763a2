"""Check that every witness is valid, and that no form or output fails after a change that is not major."""

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

import formwright as fw
from formwright import testing
from formwright.contracts.diff.release_diff import compare_surfaces
from tests.contracts.assertions import assert_sound_changes
from tests.contracts.random_specs import compile_spec, generate_spec, mutate_spec

REDUCED_SETTINGS = settings(max_examples=settings().max_examples // 20)


def assert_sound_in_both_directions(first, second):
    assert compare_surfaces(first, first) == []
    for old, new in ((first, second), (second, first)):
        assert_sound_changes(old, new, compare_surfaces(old, new))


@pytest.mark.parametrize("spec", ["formloom", "rich"])
@settings(REDUCED_SETTINGS, max_examples=REDUCED_SETTINGS.max_examples * 3 // 5)
@given(st.data())
def test_changes_are_sound_for_random_capabilities(spec, data):
    first, second = data.draw(testing.capabilities(spec)), data.draw(testing.capabilities(spec))
    # Two unrelated surfaces nearly always break each other, so some capabilities are shared.
    shared_capabilities = {key: value for key, value in first.items() if data.draw(st.booleans())}
    assert_sound_in_both_directions(fw.Surface(**first), fw.Surface(**second | shared_capabilities))


# Shrinking is disabled because the only input is a seed.
@settings(REDUCED_SETTINGS, phases=[Phase.generate])
@given(random=st.randoms(use_true_random=True), extras=st.booleans())
def test_changes_are_sound_for_random_spec_edits(tmp_path_factory, random, extras):
    directory, spec = tmp_path_factory.mktemp("specs"), generate_spec(random)
    sources = (
        compile_spec(spec, directory / "old.json"),
        compile_spec(mutate_spec(random, spec), directory / "new.json"),
    )
    assume(all(sources))
    capabilities = {"field_types": ["text", "widget"], "features": {"extras": extras}}
    assert_sound_in_both_directions(*(fw.Surface(spec=source, **capabilities) for source in sources))
