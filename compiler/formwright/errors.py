"""Define located diagnostics and the exceptions that Formwright raises."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

MATCH_SUGGESTION = 'Did you mean "{0}"?'
CHOICES_SUGGESTION = "Use one of: {0}"
NO_CHOICES = "None are defined."
_MAX_LISTED_CHOICES = 20
_SIMILARITY_CUTOFF = 0.75


class FormwrightError(ValueError):
    """An error in the caller's input. Commands print its message without a traceback."""


class Location(NamedTuple):
    file: str
    line: int = 1
    column: int = 1


class Diagnostic(NamedTuple):
    location: Location
    rule: str
    message: str

    def __str__(self) -> str:
        file, line, column = self.location
        return f"{file}:{line}:{column}: error[{self.rule}]: {self.message}"


class CompileError(FormwrightError):
    """An error that holds all diagnostics of a compilation, sorted by location."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = sorted(set(diagnostics))
        super().__init__("\n".join(map(str, self.diagnostics)))


class UnlocatedDiagnostic(NamedTuple):
    """A diagnostic with a path in a document, but no line and column yet."""

    path: tuple[str | int, ...]
    rule: str
    message: str


def find_closest_match(name: str, candidates: Iterable[str]) -> str | None:
    """Return the member of `candidates` that `name` is probably a misspelling of, or None."""
    from difflib import get_close_matches

    names_by_lowercase = {candidate.lower(): candidate for candidate in candidates}
    matches = get_close_matches(name[:100].lower(), names_by_lowercase, n=1, cutoff=_SIMILARITY_CUTOFF)
    return names_by_lowercase[matches[0]] if matches else None


def format_suggestion(name: str, candidates: Sequence[str]) -> str:
    """Format a suggestion of the closest match for `name`, or else a list of the `candidates`."""
    if name and (match := find_closest_match(name, candidates)):
        return MATCH_SUGGESTION.format(match)
    if not candidates:
        return NO_CHOICES
    suffix = ", ..." if len(candidates) > _MAX_LISTED_CHOICES else "."
    return CHOICES_SUGGESTION.format(", ".join(candidates[:_MAX_LISTED_CHOICES]) + suffix)
