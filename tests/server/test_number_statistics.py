"""Test the results page's arithmetic against exact fractions."""

import statistics
import tracemalloc
from contextlib import closing
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formwright.server.pages.number_statistics import (
    MAX_HISTOGRAM_BINS,
    NumberStore,
    compute_histogram,
    compute_statistics,
)

LARGE_INTEGER = 987654321098765400


def summarize_values(values):
    with closing(NumberStore()) as numbers:
        for value in values:
            numbers.add_value(0, value)
        result = compute_statistics(numbers.iterate_counts(0), len(values))
        return result, None if result.counts else compute_histogram(numbers.iterate_counts(0), result)


@pytest.mark.parametrize(
    ("values", "mean", "median"),
    [
        ([1e18, 1, -1e18], "0.333", "1"),
        ([1.004, 1.004], "1.004", "1.004"),
        ([1.001, 1.004], "1.003", "1.0025"),
        ([2, 2.25], "2.13", "2.125"),
        ([-2, -2.25], "-2.13", "-2.125"),
        ([1, 1.01], "1.01", "1.005"),
        ([0.1, 0.2], "0.15", "0.15"),
        ([1.7e308, 1.7e308], "1.7e308", "1.7e308"),
        ([2**64 - 1, 2**64 - 2], "18446744073709551614.5", "18446744073709551614.5"),
        (range(LARGE_INTEGER, LARGE_INTEGER + 14), "987654321098765406.5", "987654321098765406.5"),
    ],
)
def test_mean_is_rounded_half_up_and_median_is_exact(values, mean, median):
    result, _ = summarize_values(values)
    assert (result.mean, result.median) == (Decimal(mean), Decimal(median))


@given(
    st.lists(st.floats(-1e15, 1e15) | st.integers(-(2**63), 2**64 - 1), min_size=1, max_size=30)
    | st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=30)
)
def test_statistics_agree_with_fractions(values):
    result, histogram = summarize_values(values)
    fractions = [Fraction(repr(value)) for value in values]
    exact_mean = statistics.mean(fractions)
    assert (result.minimum, result.median, result.maximum) == (
        min(fractions),
        statistics.median(fractions),
        max(fractions),
    )
    assert result.minimum <= result.mean <= result.maximum
    assert abs(Fraction(result.mean) - exact_mean) <= abs(exact_mean) / 200
    if histogram:
        bounds = [*histogram, Decimal("Infinity")]
        assert len(histogram) <= MAX_HISTOGRAM_BINS + 1
        assert list(histogram.values()) == [
            sum(bounds[index] <= value < bounds[index + 1] for value in fractions) for index in range(len(histogram))
        ]


def test_memory_does_not_grow_with_the_number_of_distinct_values():
    peak_bytes = []
    for value_count in (12_000, 48_000):
        tracemalloc.start()
        assert summarize_values(range(value_count))[0].median == Decimal(value_count - 1) / 2
        peak_bytes.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peak_bytes[1] < 1.5 * peak_bytes[0]
