"""Report a missing optional dependency with the command that installs it."""

from collections.abc import Iterator
from contextlib import contextmanager

from formwright.errors import FormwrightError


@contextmanager
def require_extra(extra: str) -> Iterator[None]:
    """Convert a `ModuleNotFoundError` in the block to an error that names `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise FormwrightError(
            f'Module {error.name} is not installed. It is in the "{extra}" extra. In a clone of Formwright, run: '
            f'pip install ".[{extra}]"'
        ) from error
