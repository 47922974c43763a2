"""Compute the exact mean, median and histogram of numeric answers in constant memory."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal, localcontext
from typing import NamedTuple

MAX_HISTOGRAM_BINS = 12

# Doubles span fewer than 700 decimal digits, so sums at this precision are exact.
_EXACT_CONTEXT = Context(prec=1000, rounding=ROUND_HALF_UP)
_MAX_BUFFERED_VALUES = 10_000
_MAX_MEAN_DIGITS = 24


class NumberStore:
    """Count the values of several questions. A median needs all of them, so they go to a temporary database."""

    def __init__(self) -> None:
        # SQLite keeps an unnamed database in its page cache until that is full. Calls are never concurrent.
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE numbers (series INTEGER, nearest_float REAL, remainder INTEGER, count INTEGER)")
        self._db.execute("CREATE INDEX numbers_by_series ON numbers (series)")
        self._buffer: Counter[tuple[int, float]] = Counter()

    def add_value(self, series: int, value: float) -> None:
        self._buffer[series, value] += 1
        if len(self._buffer) >= _MAX_BUFFERED_VALUES:
            self._flush_buffer()

    def iterate_counts(self, series: int) -> Iterator[tuple[Decimal, int]]:
        """Yield the distinct values of `series` in ascending order, each with its count."""
        self._flush_buffer()
        query = "SELECT nearest_float, remainder, sum(count) FROM numbers WHERE series = ? GROUP BY 1, 2 ORDER BY 1, 2"
        for nearest_float, remainder, count in self._db.execute(query, (series,)):
            yield _EXACT_CONTEXT.add(to_decimal(nearest_float), remainder), count

    def close(self) -> None:
        self._db.close()

    def _flush_buffer(self) -> None:
        # A double cannot hold every integer, nor SQLite an unsigned 64-bit one, so the difference is stored too.
        rows = (
            (series, float(value), value - int(to_decimal(float(value))) if isinstance(value, int) else 0, count)
            for (series, value), count in self._buffer.items()
        )
        self._db.executemany("INSERT INTO numbers VALUES (?, ?, ?, ?)", rows)
        self._buffer.clear()


class Statistics(NamedTuple):
    mean: Decimal
    median: Decimal
    minimum: Decimal
    maximum: Decimal
    counts: dict[Decimal, int] | None
    """The count of each distinct value, unless there are more than `MAX_HISTOGRAM_BINS`."""


def compute_statistics(sorted_counts: Iterator[tuple[Decimal, int]], total_count: int) -> Statistics:
    """Summarize `sorted_counts`, whose counts add up to `total_count`, which is positive."""
    middle_ranks = ((total_count - 1) // 2, total_count // 2)
    total, middle_total, rank = Decimal(0), Decimal(0), 0
    counts: dict[Decimal, int] = {}
    with localcontext(_EXACT_CONTEXT):
        for value, count in sorted_counts:
            total += value * count
            middle_total += value * sum(rank <= middle_rank < rank + count for middle_rank in middle_ranks)
            rank += count
            if len(counts) <= MAX_HISTOGRAM_BINS:
                counts[value] = count
        minimum, maximum = next(iter(counts)), value
        mean = _round_mean(total / total_count, minimum, maximum)
        return Statistics(
            mean, middle_total / 2, minimum, maximum, counts if len(counts) <= MAX_HISTOGRAM_BINS else None
        )


def compute_histogram(sorted_counts: Iterator[tuple[Decimal, int]], statistics: Statistics) -> dict[Decimal, int]:
    """Return the count of each bin by its lower bound. The bin width is 1, 2 or 5 times a power of ten."""
    with localcontext(_EXACT_CONTEXT):
        min_width = (statistics.maximum - statistics.minimum) / MAX_HISTOGRAM_BINS
        unit = Decimal(1).scaleb(min_width.adjusted())
        width = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= min_width)
        lower_bound = (statistics.minimum / width).to_integral_value(ROUND_FLOOR) * width
        bins = {lower_bound: 0}
        for value, count in sorted_counts:
            while value >= lower_bound + width:
                lower_bound += width
                bins[lower_bound] = 0
            bins[lower_bound] += count
        return bins


def to_decimal(number: float) -> Decimal:
    """Return the decimal that `number` is written as in JSON, rather than its binary value."""
    return Decimal(repr(number))


def divide_and_round(numerator: int, denominator: int, decimal_count: int) -> Decimal:
    """Return the exact quotient, rounded half up to `decimal_count` decimals."""
    return _round_half_up(_EXACT_CONTEXT.divide(numerator, denominator), decimal_count)


def _round_mean(mean: Decimal, minimum: Decimal, maximum: Decimal) -> Decimal:
    """Round to two decimals, or to three digits below 1, adding digits while the result is out of range."""
    decimal_count = min(max(2, 2 - mean.adjusted()), _MAX_MEAN_DIGITS - 1 - mean.adjusted())
    while not minimum <= (rounded_mean := _round_half_up(mean, decimal_count)) <= maximum:
        decimal_count += 1
    return rounded_mean


def _round_half_up(number: Decimal, decimal_count: int) -> Decimal:
    return _EXACT_CONTEXT.quantize(number, Decimal(1).scaleb(-decimal_count))
