"""Define the errors of the form server and its clients, each with its HTTP status and JSON body."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from formwright.errors import FormwrightError

MAX_REPORTED_ERRORS = 100
_MAX_ERROR_TEXT_LENGTH = 1000
_MAX_ERRORS_IN_MESSAGE = 10


class _PicklableError(FormwrightError):
    def __reduce__(self) -> tuple[Any, ...]:
        # The default would call __init__ with the message, which no subclass accepts.
        return type(self).__new__, (type(self), *self.args), vars(self)


class HttpError(_PicklableError):
    """A failed request. `body` is `{"error": error}` merged with `details`."""

    headers: Mapping[str, str] = {}

    def __init__(self, status: int, error: str, /, **details: Any) -> None:
        self.status = status
        self.body = {"error": error, **details}
        problems = details.get("errors") or details.get("fields") or ()
        lines = [f"{item.get('path') or item.get('fieldId') or 'form'}: {item['message']}" for item in problems]
        super().__init__("\n  ".join([error, *lines[:_MAX_ERRORS_IN_MESSAGE]]))


class UnauthorizedError(HttpError):
    def __init__(self) -> None:
        super().__init__(401, "unauthorized")
        self.headers = {"WWW-Authenticate": 'Bearer realm="formwright"'}


class FormNotFoundError(HttpError):
    def __init__(self, *, is_expired: bool = False) -> None:
        super().__init__(404, "form not found or expired", **({"status": "expired"} if is_expired else {}))


class InvalidSpecError(HttpError):
    """Reports `(path, code, message)` problems, whose paths refer to the source document."""

    def __init__(self, problems: Iterable[tuple[str, str, str]]) -> None:
        super().__init__(400, "invalid spec", errors=_serialize_problems(problems, "path"))


class InvalidAnswersError(HttpError):
    """Reports `(field path, code, message)` problems. A fourth member is the limit that the message names."""

    def __init__(self, problems: Iterable[Sequence[Any]], error: str = "invalid answers") -> None:
        super().__init__(400, error, fields=_serialize_problems(problems, "fieldId"))


class QuotaExceededError(HttpError):
    def __init__(self) -> None:
        super().__init__(413, "upload quota exceeded for this form (see --upload-quota-mib)", code="quota")


class LogQuotaExceededError(HttpError):
    def __init__(self) -> None:
        # 413 would tell the respondent to shorten the answers, and a 5xx status to retry.
        super().__init__(403, "submission quota exceeded for this form (see --submission-quota-mib)", code="quota")


class RateLimitError(HttpError):
    def __init__(self, retry_after_seconds: float) -> None:
        super().__init__(429, "too many requests")
        self.headers = {"Retry-After": str(math.ceil(retry_after_seconds))}


class StoreError(HttpError):
    """The store is unreachable, full or corrupt. The write was not acknowledged, and is safe to retry."""

    def __init__(self, cause: object) -> None:
        self.cause = cause
        super().__init__(503, f"store unavailable: {str(cause) or type(cause).__name__}")


class ServerUnreachableError(HttpError):
    def __init__(self, url: str, cause: str) -> None:
        super().__init__(503, f"no form server at {url}: {cause}")


class NoAnswer(_PicklableError):
    """A wait ended without answers. `status` is `timeout`, `cancelled` (with the `reason`), `closed` or `expired`."""

    def __init__(self, status: str, form_id: str, reason: str | None = None) -> None:
        self.status, self.form_id, self.reason = status, form_id, reason
        self.body = {"error": status, "form_id": form_id} | ({"reason": reason} if reason else {})
        super().__init__(f"Form {form_id} has no answer: {status}" + (f" ({reason})" if reason else ""))


def _serialize_problems(problems: Iterable[Sequence[Any]], path_key: str) -> list[dict[str, Any]]:
    """Limit the count and length of `problems`, so that the response is small whatever the request was."""
    return [
        {path_key: path[:_MAX_ERROR_TEXT_LENGTH], "code": code, "message": message[:_MAX_ERROR_TEXT_LENGTH]}
        | ({"parameters": {"limit": limit[0]}} if limit and limit[0] is not None else {})
        for path, code, message, *limit in islice(problems, MAX_REPORTED_ERRORS)
    ]
