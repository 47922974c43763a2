"""Define the errors for a source that cannot be converted to a form."""

from collections.abc import Iterable

from formwright.errors import FormwrightError
from formwright.limits import DEPTH_LIMIT_MESSAGE
from formwright.runtime.errors import Problem

_MAX_PROBLEMS_IN_MESSAGE = 10


class ConversionError(FormwrightError):
    """Carries `(path, code, message)` problems whose paths refer to the source document."""

    def __init__(self, problems: Iterable[tuple[str, str, str]]) -> None:
        self.problems = [Problem(*problem) for problem in problems]
        lines = [f"{path or 'form'}: {message}" for path, _, message in self.problems[:_MAX_PROBLEMS_IN_MESSAGE]]
        super().__init__("\n  ".join(["invalid spec", *lines]))


class NestingDepthError(ConversionError):
    def __init__(self) -> None:
        super().__init__([("", "too-deep", DEPTH_LIMIT_MESSAGE)])
