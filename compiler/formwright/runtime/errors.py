"""Define the problems and exceptions that parsing and validation report."""

from typing import NamedTuple

from formwright.errors import FormwrightError
from formwright.limits import MAX_BYTES, MAX_DEPTH


class Problem(NamedTuple):
    """An error, a warning or a repair. `code` is stable; `message` says what to do."""

    path: str
    code: str
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


class LimitError(FormwrightError):
    """Input exceeded a limit during validation, which reports `problem` in its result."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


TRUNCATED = Problem("", "truncated", "The output stops before the form ends. Send a complete form, shorter if need be.")
CUT_OFF = Problem("", "truncated", "The reply hit the token limit. Send only the form, shorter if need be.")
ELIDED = Problem("", "elided", 'Part of the form is left out with "..." or a comment. Write every item in full.')
TOO_LARGE = Problem("", "too-large", f"This is over the limit of {MAX_BYTES // 2**20} MiB. Send a shorter form.")
TOO_DEEP = Problem("", "too-deep", f"The form nests deeper than the limit of {MAX_DEPTH} levels.")
SYNTAX_ERROR_MESSAGE = "The JSON is malformed near `{0}`: {1}."


class ParseError(Exception):
    """Caught inside `parse` and `validate`, which report `problem` in their result."""

    def __init__(self, problem: Problem, offset: int = 0) -> None:
        self.problem = problem
        self.offset = offset
        """The offset in the text at which parsing stopped."""


def create_syntax_error(reason: str, text: str, offset: int) -> ParseError:
    excerpt = " ".join(text[max(offset - 30, 0) : offset + 20].split())
    return ParseError(Problem("", "syntax", SYNTAX_ERROR_MESSAGE.format(excerpt, reason)), offset)
