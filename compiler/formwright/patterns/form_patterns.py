"""Check the patterns of one form within limits on their total length and on the steps that its defaults take."""

from functools import cached_property

from formwright.patterns import StepBudget, get_pattern_error

MAX_TOTAL_LENGTH = 100_000
"""In UTF-16 code units, of the distinct patterns. Parsing one unit takes several microseconds."""
MAX_FORM_STEPS = 100_000
TOO_LONG_MESSAGE = f"The form's patterns exceed {MAX_TOTAL_LENGTH} characters in all. Shorten or remove this one."


class FormPatterns:
    def __init__(self) -> None:
        self._errors_by_source: dict[str, str] = {}
        self._total_length = 0

    @cached_property
    def step_budget(self) -> StepBudget:
        return StepBudget(MAX_FORM_STEPS)

    def get_error(self, source: str) -> str:
        """Return the feedback on `source`, or "" if it is valid and within the limit."""
        if source not in self._errors_by_source:
            unit_count = len(source) if source.isascii() else len(source.encode("utf-16-le", "surrogatepass")) // 2
            self._total_length += unit_count
            is_too_long = self._total_length > MAX_TOTAL_LENGTH
            self._errors_by_source[source] = TOO_LONG_MESSAGE if is_too_long else get_pattern_error(source) or ""
        return self._errors_by_source[source]

    def exceeds_limit(self, source: str) -> bool:
        return self.get_error(source) == TOO_LONG_MESSAGE
