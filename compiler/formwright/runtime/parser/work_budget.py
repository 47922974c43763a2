"""Bound the Python-level work of one parse, which the size limit alone would let reach several seconds."""

from formwright.runtime.errors import Problem

MAX_WORK_UNITS = 400_000
"""One unit is the cost of reading one bracket or visiting one value. Valid JSON that needs no repair takes none."""
TOO_MUCH_WORK = Problem(
    "", "too-large", "There is too much here to search and repair. Send only the form, as valid JSON."
)


class WorkLimitError(Exception):
    """Not a `ParseError`, since the scanner recovers from those and continues."""


class WorkBudget:
    def __init__(self) -> None:
        self.remaining_units = MAX_WORK_UNITS

    def consume_units(self, unit_count: int) -> None:
        self.remaining_units -= unit_count
        if self.remaining_units < 0:
            raise WorkLimitError
