"""Provide the Python functions that create a form and wait for its answers, each blocking and async."""

from __future__ import annotations

import contextvars
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

from formwright.server.answer_review import AnswerReviewer, AnswerValidator
from formwright.server.browser import show_link
from formwright.server.client import DEFAULT_TIMEOUT_SECONDS, Client, get_file_path, log_warnings, require_ephemeral
from formwright.server.transport import BlockingTransport, run_blocking

if TYPE_CHECKING:
    from pydantic import BaseModel

    from formwright.api.surface import Surface
    from formwright.json_values import JsonObject

Model = TypeVar("Model", bound="BaseModel")


class CreatedForm(NamedTuple):
    form_id: str
    form_url: str
    results_url: str
    status: str
    """`pending`, unless the form already existed under its key and has since changed state."""


def create_form(
    form: type[BaseModel] | Mapping[str, Any],
    *,
    key: str | None = None,
    values: Any = None,
    surface: Surface | None = None,
    review: bool | None = None,
) -> CreatedForm:
    """Serve a Formloom form, a formloop spec, a JSON Schema or a Pydantic class, without showing it.

    The same `key` returns the same form. `values` prefills it, and `surface` defines custom field types. With `review`,
    the default for a class, a submission is final only once `wait_for_answers` has validated it.
    """
    return run_blocking(_create_form(Client(), form, key, values, surface, review))


async def create_form_async(
    form: type[BaseModel] | Mapping[str, Any],
    *,
    key: str | None = None,
    values: Any = None,
    surface: Surface | None = None,
    review: bool | None = None,
) -> CreatedForm:
    """Run `create_form` asynchronously."""
    return await _create_form(_create_async_client(), form, key, values, surface, review)


@overload
def wait_for_answers(
    form_id: str, timeout: float = ..., *, model: type[Model], validate: AnswerValidator | None = None
) -> Model: ...
@overload
def wait_for_answers(
    form_id: str, timeout: float = ..., *, model: None = None, validate: AnswerValidator | None = None
) -> JsonObject: ...
def wait_for_answers(
    form_id: str,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    *,
    model: type[BaseModel] | None = None,
    validate: AnswerValidator | None = None,
) -> Any:
    """Return the answers, or an instance of `model`. Raise `NoAnswer` if the form ends without any, or at `timeout`.

    If the form has `review`, the respondent sees the errors of `model` and `validate`, and the wait continues.
    """
    return run_blocking(_wait_for_result(Client(), form_id, timeout, AnswerReviewer(model, validate)))


@overload
async def wait_for_answers_async(
    form_id: str, timeout: float = ..., *, model: type[Model], validate: AnswerValidator | None = None
) -> Model: ...
@overload
async def wait_for_answers_async(
    form_id: str, timeout: float = ..., *, model: None = None, validate: AnswerValidator | None = None
) -> JsonObject: ...
async def wait_for_answers_async(
    form_id: str,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    *,
    model: type[BaseModel] | None = None,
    validate: AnswerValidator | None = None,
) -> Any:
    """Run `wait_for_answers` asynchronously, with no thread per wait. Cancelling it leaves the form open."""
    return await _wait_for_result(_create_async_client(), form_id, timeout, AnswerReviewer(model, validate))


@overload
def ask(
    form: type[Model],
    *,
    key: str | None = None,
    values: Any = None,
    validate: AnswerValidator | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    show: Callable[[str], object] = show_link,
) -> Model: ...
@overload
def ask(
    form: Mapping[str, Any],
    *,
    key: str | None = None,
    values: Any = None,
    surface: Surface | None = None,
    validate: AnswerValidator | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    show: Callable[[str], object] = show_link,
) -> JsonObject: ...
def ask(
    form: type[BaseModel] | Mapping[str, Any],
    *,
    key: str | None = None,
    values: Any = None,
    surface: Surface | None = None,
    validate: AnswerValidator | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    show: Callable[[str], object] = show_link,
) -> Any:
    """Call `create_form`, pass the link to `show` unless the form is already answered, and call `wait_for_answers`."""
    require_ephemeral(form)
    client, reviewer = Client(), AnswerReviewer(None if isinstance(form, Mapping) else form, validate)
    created_form = run_blocking(_create_form(client, form, key, values, surface, reviewer.has_validators))
    if run_blocking(_needs_respondent(client, created_form, reviewer)):
        with _review_in_thread(created_form.form_id, reviewer) if reviewer.has_validators else nullcontext():
            show(created_form.form_url)
    return run_blocking(_wait_for_result(client, created_form.form_id, timeout, reviewer))


@overload
async def ask_async(
    form: type[Model],
    *,
    key: str | None = None,
    values: Any = None,
    validate: AnswerValidator | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    show: Callable[[str], object] = show_link,
) -> Model: ...
@overload
async def ask_async(
    form: Mapping[str, Any],
    *,
    key: str | None = None,
    values: Any = None,
    surface: Surface | None = None,
    validate: AnswerValidator | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    show: Callable[[str], object] = show_link,
) -> JsonObject: ...
async def ask_async(
    form: type[BaseModel] | Mapping[str, Any],
    *,
    key: str | None = None,
    values: Any = None,
    surface: Surface | None = None,
    validate: AnswerValidator | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    show: Callable[[str], object] = show_link,
) -> Any:
    """Run `ask` asynchronously, with no thread per wait. Only `show` runs in the event loop's executor."""
    import asyncio

    require_ephemeral(form)
    client, reviewer = _create_async_client(), AnswerReviewer(None if isinstance(form, Mapping) else form, validate)
    created_form = await _create_form(client, form, key, values, surface, reviewer.has_validators)
    if await _needs_respondent(client, created_form, reviewer):
        # `show` may block until the respondent has submitted, and that submit waits for a review.
        review_task = asyncio.create_task(_review_until_accepted(client, created_form.form_id, reviewer))
        try:
            await asyncio.to_thread(show, created_form.form_url)
        finally:
            review_task.cancel()
    return await _wait_for_result(client, created_form.form_id, timeout, reviewer)


def submit_answers(form_id: str, answers: Mapping[str, Any], *, respondent: Mapping[str, str] | None = None) -> None:
    """Submit `answers`, keyed by field id, for a host that rendered the form itself. A repeat succeeds."""
    run_blocking(Client().submit_answers(form_id, dict(answers), respondent and dict(respondent)))


async def submit_answers_async(
    form_id: str, answers: Mapping[str, Any], *, respondent: Mapping[str, str] | None = None
) -> None:
    """Run `submit_answers` asynchronously."""
    await _create_async_client().submit_answers(form_id, dict(answers), respondent and dict(respondent))


def decline_form(form_id: str, reason: str | None = None) -> None:
    """Record that the respondent declined, for a host that rendered the form itself. A repeat succeeds."""
    run_blocking(Client().decline_form(form_id, reason))


async def decline_form_async(form_id: str, reason: str | None = None) -> None:
    """Run `decline_form` asynchronously."""
    await _create_async_client().decline_form(form_id, reason)


def download_file(file: Mapping[str, Any]) -> bytes:
    """Return the content of a remote `file` value from the answers."""
    return run_blocking(Client().request_bytes("GET", get_file_path(file.get("url", ""))))


async def download_file_async(file: Mapping[str, Any]) -> bytes:
    """Run `download_file` asynchronously."""
    return await _create_async_client().request_bytes("GET", get_file_path(file.get("url", "")))


def _create_async_client() -> Client:
    from formwright.server.async_transport import AsyncTransport

    return Client(transport=AsyncTransport())


async def _create_form(
    client: Client,
    form: type[BaseModel] | Mapping[str, Any],
    key: str | None,
    values: Any,
    surface: Surface | None,
    review: bool | None,
) -> CreatedForm:
    if isinstance(form, Mapping):
        source, json_values = dict(form), dict(values) if isinstance(values, Mapping) else values
    else:
        from formwright.converters.pydantic_models import convert_model

        source, json_values = convert_model(form, values)
    review = not isinstance(form, Mapping) if review is None else review
    created_form = await client.create_form(source, key=key, values=json_values, surface=surface, review=review)
    log_warnings(created_form)
    return CreatedForm(
        created_form["form_id"],
        created_form["form_url"],
        created_form["results_url"],
        created_form.get("status", "pending"),
    )


async def _needs_respondent(client: Client, created_form: CreatedForm, reviewer: AnswerReviewer) -> bool:
    """Return whether the form is pending, after reviewing a submission that arrived while no process was waiting."""
    if created_form.status != "reviewing":
        return created_form.status == "pending"
    await client.review_submission(created_form.form_id, reviewer.find_errors)
    return bool((await client.get_state(created_form.form_id))["status"] == "pending")


async def _wait_for_result(client: Client, form_id: str, timeout: float, reviewer: AnswerReviewer) -> Any:
    submission = await client.wait_for_submission(form_id, timeout, reviewer=reviewer.find_errors)
    return reviewer.get_result(submission["answers"])


async def _review_until_accepted(client: Client, form_id: str, reviewer: AnswerReviewer) -> None:
    if reviewer.has_validators:
        with suppress(Exception):  # The wait that follows `show` gets the same error, and raises it.
            await client.wait_for_submission(form_id, float("inf"), reviewer=reviewer.find_errors)


@contextmanager
def _review_in_thread(form_id: str, reviewer: AnswerReviewer) -> Iterator[None]:
    """Review submissions during the block, since `show` may block until the respondent has submitted."""
    transport = BlockingTransport()
    coroutine = _review_until_accepted(Client(transport=transport), form_id, reviewer)
    thread = threading.Thread(target=contextvars.copy_context().run, args=(run_blocking, coroutine), daemon=True)
    thread.start()
    try:
        yield
    finally:
        transport.abort_requests()
        thread.join()
