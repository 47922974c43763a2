"""Implement the owner's operations on a form server, once for the commands, the blocking API and the async API."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

import orjson

from formwright.errors import FormwrightError
from formwright.server.connection import Connection, log_warning
from formwright.server.errors import MAX_REPORTED_ERRORS, HttpError, NoAnswer

if TYPE_CHECKING:
    from formwright.api.surface import Surface
    from formwright.json_values import JsonObject

    Reviewer = Callable[[JsonObject], Sequence[Mapping[str, str]]]

T = TypeVar("T")

DEFAULT_TIMEOUT_SECONDS = 1800
# Shorter than the idle timeout of common proxies.
_LONG_POLL_SECONDS = 25
_RESPONSE_KEYS = {
    "formId": "form_id",
    "answers": "answers",
    "answersById": "answers_by_id",
    "respondent": "respondent",
    "submittedAt": "submitted_at",
}


class Client(Connection):
    """With the default transport, run these coroutines with `run_blocking`."""

    async def create_form(
        self,
        source: object,
        *,
        key: str | None = None,
        values: object = None,
        surface: Surface | None = None,
        review: bool = False,
    ) -> JsonObject:
        surface_json = orjson.Fragment(surface.to_json()) if surface else None
        body = {"spec": source, "values": values, "surface": surface_json, "key": key, "review": review}
        return await self.request_json("POST", "/api/forms", body)

    async def get_state(self, form_id: str, wait_seconds: float = 0, count: int | None = None) -> JsonObject:
        query = "?" if count is None else f"?count={count}"
        return await self.request_json("GET", get_form_path(form_id) + query, wait_seconds=wait_seconds)

    async def poll_state(
        self,
        form_id: str,
        handle_state: Callable[[JsonObject], Awaitable[T | None]],
        timeout: float,
        *,
        retry_seconds: float = 1,
        poll_seconds: float = _LONG_POLL_SECONDS,
        count: int | None = None,
    ) -> T:
        """Long-poll, across server restarts, until `handle_state` returns a result. Raise `NoAnswer` at `timeout`."""
        deadline, wait_seconds = time.monotonic() + timeout, 0.0
        while True:
            try:
                if (result := await handle_state(await self.get_state(form_id, wait_seconds, count))) is not None:
                    return result
            except HttpError as error:
                # If the first request fails, the address is probably wrong, and a retry would only hide that.
                if error.status < 500 or not wait_seconds:
                    raise
                await self.transport.sleep_for(max(0, min(retry_seconds, deadline - time.monotonic())))
            if (wait_seconds := min(poll_seconds, _LONG_POLL_SECONDS, deadline - time.monotonic())) <= 0:
                raise NoAnswer("timeout", form_id)

    async def wait_for_submission(
        self,
        form_id: str,
        timeout: float = DEFAULT_TIMEOUT_SECONDS,
        *,
        retry_seconds: float = 1,
        reviewer: Reviewer = lambda _: (),
    ) -> JsonObject:
        """Return `{form_id, answers, answers_by_id, respondent?, submitted_at}`, or raise `NoAnswer`.

        `reviewer` returns the `{path, message}` errors of answers that await review. No errors accept them.
        """

        async def handle_state(state: JsonObject) -> JsonObject | None:
            if state["persistent"]:
                raise HttpError(400, "form is persistent; use wait-n or list", form_id=form_id)
            if state["status"] == "reviewing":
                await self.review_submission(form_id, reviewer)
                state = await self.get_state(form_id)
            if state["status"] in ("pending", "reviewing"):
                return None
            if state["status"] != "submitted":
                raise NoAnswer(state["status"], form_id, state["reason"])
            response = await self.request_json("GET", f"/api/response/{form_id}")
            return {target: response[source] for source, target in _RESPONSE_KEYS.items() if source in response}

        return await self.poll_state(form_id, handle_state, timeout, retry_seconds=retry_seconds)

    async def submit_answers(self, form_id: str, answers: object, respondent: object) -> None:
        # An ephemeral form takes one submission, so a constant key makes a repeat of the same answers succeed.
        headers = {} if (await self.get_state(form_id))["persistent"] else {"Idempotency-Key": "owner"}
        body = {"answers": answers, "respondent": respondent}
        await self.request_json("POST", f"{get_form_path(form_id)}/submit?wait=0", body, headers=headers)

    async def decline_form(self, form_id: str, reason: str | None) -> None:
        await self.request_json("POST", f"{get_form_path(form_id)}/cancel", {"reason": reason})

    async def review_submission(self, form_id: str, reviewer: Reviewer) -> None:
        path = f"{get_form_path(form_id)}/review"
        try:
            review = await self.request_json("GET", path)
            errors = list(reviewer(review["answers"]))[:MAX_REPORTED_ERRORS]
            await self.request_json("POST", path, {"review_id": review["review_id"], "errors": errors})
        except HttpError as error:
            if error.status != 409:  # 409 means that another waiting client completed the review first.
                raise


def get_form_path(form_id: str) -> str:
    if not isinstance(form_id, str):
        raise FormwrightError(f"Invalid form_id {form_id!r:.200}: expected a string.")
    if not (form_id.isascii() and form_id.isalnum()):
        raise HttpError(400, "invalid form id")
    return f"/api/forms/{form_id}"


def get_file_path(url: str) -> str:
    """Return the download route in a file's `url`. Its host is ignored, so credentials go only to the known server."""
    form_id, _, file_id = url.rpartition("/api/forms/")[2].partition("/files/")
    if not (file_id.isascii() and file_id.isalnum()):
        raise FormwrightError(f"Invalid file url {url!r:.200}: expected one that ends in /api/forms/ID/files/ID.")
    return f"{get_form_path(form_id)}/files/{file_id}"


def require_ephemeral(source: object) -> None:
    if isinstance(source, Mapping) and source.get("persistent") is True:
        raise FormwrightError("ask cannot wait for a form with persistent: true. Use create, then list or wait-n.")


def log_warnings(created: JsonObject) -> None:
    if warnings := created.get("warnings"):
        log_warning("\n".join(warnings))
