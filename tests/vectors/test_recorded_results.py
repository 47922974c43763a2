"""Check that `Surface` gives every recorded result."""

import pytest

from formwright.json_values import is_json_equal
from tests.vectors.suite import SURFACE_NAMES, load_surfaces, load_vectors, rerun_vector


@pytest.fixture(scope="module")
def surfaces():
    return load_surfaces()


@pytest.mark.parametrize("surface_name", SURFACE_NAMES)
def test_surface_matches_recorded_results(surfaces, surface_name):
    vectors = load_vectors(surface_name)
    assert vectors
    for expected in vectors:
        actual = rerun_vector(surfaces[surface_name], expected)
        assert actual == expected
        # Python's `==` does not distinguish 1 from True.
        assert is_json_equal(actual, expected), expected["id"]
