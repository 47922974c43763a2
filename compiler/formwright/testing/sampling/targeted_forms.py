"""Generate valid forms that have a value at a given schema path, smallest first."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from formwright.api.surface import Surface
from formwright.json_values import JsonObject
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError, SeededChoiceSource
from formwright.testing.sampling.forms import sample_form
from formwright.testing.sampling.hints import NO_HINTS, RuleHints
from formwright.testing.sampling.schema_paths import ValueLocation, find_locations_at
from formwright.testing.sampling.shape_generator import Target

_RANDOM_FORM_COUNT = 100
_MAX_RETRIED_ITEM_COUNT = 50


def generate_targeted_forms(
    surface: Surface, target: Target, hints: RuleHints = NO_HINTS
) -> Iterator[tuple[JsonObject, ValueLocation]]:
    is_retried = (target.item_count or 0) <= _MAX_RETRIED_ITEM_COUNT
    with suppress(NoSampleError):
        for choices in _generate_choice_sources(hints == NO_HINTS) if is_retried else [ChoiceSource()]:
            form = sample_form(surface, choices, target, hints)
            for location in find_locations_at(surface.spec, form, target.schema_path):
                if target.item_count is None or len(location.value) == target.item_count:
                    yield form, location


def _generate_choice_sources(include_deviations: bool) -> Iterator[ChoiceSource]:
    """Yield the constant source, then each source that deviates from it in one draw, then seeded sources."""
    yield ChoiceSource()
    for draw_number in count(1) if include_deviations else ():
        yield (source := _SingleDeviationSource(draw_number))
        if source.draw_count < draw_number:
            break
    yield from map(SeededChoiceSource, range(_RANDOM_FORM_COUNT))


class _SingleDeviationSource(ChoiceSource):
    """A source that draws the last index at draw `draw_number`, and index 0 otherwise."""

    def __init__(self, draw_number: int) -> None:
        self._draw_number = draw_number
        self.draw_count = 0

    def draw_index(self, count: int) -> int:
        self.draw_count += 1
        return count - 1 if self.draw_count == self._draw_number else 0
