"""Supply every nondeterministic choice of the sampler, with index 0 as the simplest alternative."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from formwright.errors import FormwrightError

T = TypeVar("T")

_MAX_ATTEMPTS = 40


class NoSampleError(FormwrightError):
    """No generated value satisfies the constraints."""


class ChoiceSource:
    """A source that always draws index 0, which gives the smallest value."""

    def draw_index(self, count: int) -> int:
        return 0

    def draw_group(self, generate: Callable[[], T]) -> T:
        """Mark the draws of `generate` as one unit, which a shrinker can remove in one step."""
        return generate()

    def draw_item(self, candidates: Sequence[T]) -> T:
        if not candidates:
            raise NoSampleError("Cannot draw an item: candidates is empty.")
        return candidates[self.draw_index(len(candidates))] if len(candidates) > 1 else candidates[0]

    def draw_boolean(self, numerator: int, denominator: int) -> bool:
        """Return True with probability `numerator / denominator`."""
        return self.draw_index(denominator) >= denominator - numerator

    def draw_list(self, generate: Callable[[], T], min_length: int, max_length: float) -> list[T]:
        items = [self.draw_group(generate) for _ in range(min_length)]
        while len(items) < max_length and (
            extra_items := self.draw_group(lambda: [generate()] if self.draw_boolean(2, 3) else [])
        ):
            items += extra_items
        return items

    def draw_permutation(self, items: Sequence[T]) -> list[T]:
        """Rotate and optionally reverse `items`, which takes two draws for any length."""
        start = self.draw_index(len(items)) if len(items) > 1 else 0
        return [*items[start:], *items[:start]][:: self.draw_item((1, -1))]

    def retry_until(self, generate: Callable[[ChoiceSource], T], predicate: Callable[[T], object]) -> T:
        """Return the first value that satisfies `predicate`. Retries are seeded, as this source may be constant."""
        last_error = NoSampleError(f"No value satisfied the predicate in {_MAX_ATTEMPTS} attempts.")
        for attempt in range(_MAX_ATTEMPTS):
            try:
                if predicate(value := generate(SeededChoiceSource(attempt) if attempt else self)):
                    return value
            except NoSampleError as error:
                last_error = error
        raise last_error


class SeededChoiceSource(ChoiceSource):
    def __init__(self, seed: int | str) -> None:
        # `random()` is the only method whose sequence is stable across Python versions.
        self._random = Random(seed).random

    def draw_index(self, count: int) -> int:
        return int(self._random() * count)
