"""Map the JSON routes that docs/http-api.md lists to calls on the service."""

import asyncio
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import quote

import orjson
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from formwright.api.surface import Surface
from formwright.converters.definition import get_validator
from formwright.ir.model import Spec
from formwright.ir.serialization import serialize_ir
from formwright.json_values import JsonObject
from formwright.limits import MAX_BYTES
from formwright.server.authentication import has_owner_header
from formwright.server.encoded_submission import apply_to_submission, encode_response
from formwright.server.errors import MAX_REPORTED_ERRORS, FormNotFoundError, HttpError, InvalidSpecError
from formwright.server.exports import generate_csv_chunks, generate_json_chunks
from formwright.server.json_body import parse_json_object
from formwright.server.request_body import BodyReceiver, read_body
from formwright.server.service import FormService
from formwright.server.uploads import get_max_upload_bytes

T = TypeVar("T")

REVIEW_WAIT_SECONDS = 5
_MAX_WAIT_SECONDS = 300
_MAX_REASON_LENGTH = 2000
_MAX_CANCEL_BYTES = 64 * 1024
_MAX_SURFACE_BYTES = 1024 * 1024


class Api:
    def __init__(self, service: FormService, stop_event: asyncio.Event) -> None:
        """`stop_event` is set before the server shuts down, and ends the long polls."""
        self._service = service
        self._stop_event = stop_event
        self._body_receiver = BodyReceiver()
        self.routes = [
            Route("/api/forms/{id}/submit", self.submit_answers, methods=["POST"]),
            Route("/api/forms/{id}/files", self.upload_file, methods=["POST"]),
            Route("/api/forms/{id}/cancel", self.cancel_form, methods=["POST"]),
            Route("/api/forms/{id}/status", self.get_public_status),
            Route("/api/forms", self.create_form, methods=["POST"]),
            Route("/api/forms", self.list_forms),
            Route("/api/forms/{id}", self.get_state),
            Route("/api/forms/{id}", self.delete_form, methods=["DELETE"]),
            Route("/api/forms/{id}/close", self.close_form, methods=["POST"]),
            Route("/api/forms/{id}/review", self.get_review),
            Route("/api/forms/{id}/review", self.complete_review, methods=["POST"]),
            Route("/api/forms/{id}/submissions", self.list_submissions),
            Route("/api/forms/{id}/export.csv", self.export_csv),
            Route("/api/forms/{id}/files/{file}", self.download_file),
            Route("/api/response/{id}", self.get_response),
        ]

    async def create_form(self, request: Request) -> Response:
        async with self._body_receiver.load_bytes(request, MAX_BYTES) as content:
            body, spec = await asyncio.to_thread(_parse_create_request, content)
            created = await self._service.create_form(
                body.get("spec"),
                values=body.get("values"),
                spec=spec,
                key=body.get("key"),
                review=body.get("review") is True,
                protected=has_owner_header(request, self._service.settings),
            )
        return create_json_response(created)

    async def submit_answers(self, request: Request) -> Response:
        served_form = await self._service.get_served_form(_get_form_id(request))
        # An inline file is encoded in base64.
        inline_file_bytes = self._service.settings.max_upload_bytes * 4 // 3 if served_form.file_answers else 0
        key = request.headers.get("idempotency-key", "")
        async with self._body_receiver.load_bytes(request, MAX_BYTES + inline_file_bytes) as content:
            submission, has_review = await self._service.submit_json(served_form.id, content, key=key)
        if not has_review:
            return create_json_response(
                {"ok": True, "submission_id": submission.id} if served_form.persistent else {"ok": True}
            )
        timeout = min(_get_query_number(request, "wait", REVIEW_WAIT_SECONDS), REVIEW_WAIT_SECONDS)
        review = self._service.wait_for_review(served_form.id, submission.fingerprint, timeout)
        del content, submission  # Only the holder of the large body lock may keep a large body in memory.
        if await self._run_long_poll(request, review):
            return create_json_response({"ok": True})
        return create_json_response({"ok": False, "status": "reviewing"}, 202, {"Retry-After": "1"})

    async def upload_file(self, request: Request) -> Response:
        served_form = await self._service.get_served_form(_get_form_id(request))
        field_path, name = request.query_params.get("field", ""), request.query_params.get("name") or "upload"
        mime = request.headers.get("content-type", "").partition(";")[0].strip() or "application/octet-stream"
        async with self._body_receiver.open_file(
            request, get_max_upload_bytes(served_form, field_path, name, mime)
        ) as content:
            return create_json_response(await self._service.upload_file(served_form.id, name, mime, content))

    async def cancel_form(self, request: Request) -> Response:
        reason = parse_json_object(await read_body(request, _MAX_CANCEL_BYTES) or b"{}").get("reason")
        if reason is not None and not (isinstance(reason, str) and len(reason) <= _MAX_REASON_LENGTH):
            raise HttpError(400, f"reason must be text of at most {_MAX_REASON_LENGTH} characters; got {reason!r:.60}")
        await self._service.cancel_form(_get_form_id(request), reason or None)
        return create_json_response({"ok": True})

    async def get_public_status(self, request: Request) -> Response:
        state = await self._service.get_form_state(_get_form_id(request))
        return create_json_response({"status": state.status, "persistent": state.persistent})

    async def list_forms(self, request: Request) -> Response:
        return create_json_response({"forms": [state._asdict() async for state in self._service.list_forms()]})

    async def get_state(self, request: Request) -> Response:
        form_id, state = _get_form_id(request), None
        if timeout := min(_get_query_number(request, "wait", 0), _MAX_WAIT_SECONDS):
            count = int(_get_query_number(request, "count", 0)) if "count" in request.query_params else None
            state = await self._run_long_poll(request, self._service.wait_for_form(form_id, timeout, count=count))
        return create_json_response((state or await self._service.get_form_state(form_id))._asdict())

    async def close_form(self, request: Request) -> Response:
        return create_json_response((await self._service.close_form(_get_form_id(request)))._asdict())

    async def delete_form(self, request: Request) -> Response:
        await self._service.delete_form(_get_form_id(request))
        return create_json_response({"ok": True})

    async def get_review(self, request: Request) -> Response:
        return create_json_response(orjson.Fragment(await self._service.get_review_json(_get_form_id(request))))

    async def complete_review(self, request: Request) -> Response:
        async with self._body_receiver.load_bytes(request, MAX_BYTES) as content:
            body = await asyncio.to_thread(parse_json_object, content)
        errors = _parse_review_errors(body.get("errors"))
        await self._service.complete_review(_get_form_id(request), body.get("review_id"), errors)
        return create_json_response({"ok": True})

    async def get_response(self, request: Request) -> Response:
        form_id = _get_form_id(request)
        try:
            if submission := await self._service.get_accepted_submission(form_id):
                served_form = await self._service.get_served_form(form_id)
                content = await apply_to_submission(encode_response, submission.content, served_form)
                return create_json_response(orjson.Fragment(content))
            state = await self._service.get_form_state(form_id)
        except FormNotFoundError:
            return create_json_response({"status": "pending"}, 404)
        if state.status == "submitted":  # The submission arrived between the two reads.
            return await self.get_response(request)
        return create_json_response({"status": state.status} | ({"reason": state.reason} if state.reason else {}), 404)

    async def list_submissions(self, request: Request) -> Response:
        state = await self._service.get_persistent_form_state(_get_form_id(request))
        batches = self._service.iterate_submission_batches(state.form_id, stop=state.count)
        chunks = generate_json_chunks(state, batches, indent=_get_query_flag(request, "indent"))
        return StreamingResponse(chunks, media_type="application/json")

    async def export_csv(self, request: Request) -> Response:
        try:
            state = await self._service.get_persistent_form_state(_get_form_id(request))
            served_form = await self._service.get_served_form(state.form_id)
        except HttpError as error:
            return PlainTextResponse(str(error), error.status)
        batches = self._service.iterate_submission_batches(served_form.id)
        chunks = generate_csv_chunks(
            served_form, batches, _get_query_flag(request, "ids"), _get_query_flag(request, "bom")
        )
        return StreamingResponse(
            chunks, media_type="text/csv", headers=_build_attachment_headers(f"{served_form.id}.csv")
        )

    async def download_file(self, request: Request) -> Response:
        value, chunks = await self._service.open_file(_get_form_id(request), request.path_params["file"])
        headers = _build_attachment_headers(value["name"]) | {"Content-Length": str(value["size"])}
        # The uploader's MIME type is not used, since a browser must not render untrusted content.
        return StreamingResponse(chunks, media_type="application/octet-stream", headers=headers)

    async def _run_long_poll(self, request: Request, wait: Coroutine[Any, Any, T]) -> T | None:
        """Return the result of `wait`, or None if the client disconnects or the server stops first."""
        wait_task = asyncio.create_task(wait)
        interrupt_tasks = [
            asyncio.create_task(self._stop_event.wait()),
            asyncio.create_task(_wait_for_disconnect(request)),
        ]
        tasks: list[asyncio.Task[Any]] = [wait_task, *interrupt_tasks]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return wait_task.result() if wait_task.done() else None
        finally:
            for task in tasks:
                task.cancel()


def create_json_response(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(orjson.dumps(body), status, headers, media_type="application/json")


async def _wait_for_disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _parse_create_request(content: bytes) -> tuple[JsonObject, Spec | None]:
    """Return the request body, and the spec in its `surface` if it has one."""
    body = parse_json_object(content)
    if body.get("surface") is None:
        return body, None
    try:
        if len(surface := orjson.dumps(body["surface"])) > _MAX_SURFACE_BYTES:
            raise ValueError(f"The surface has {len(surface)} bytes, and the limit is {_MAX_SURFACE_BYTES}.")
        return body, _load_surface_spec(surface)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InvalidSpecError([("surface", "wrong-type", f"{error} Send the content of a surface.json.")]) from error


@lru_cache(maxsize=4)
def _load_surface_spec(content: bytes) -> Spec:
    spec = Surface.from_json(content).spec
    get_validator(serialize_ir(spec))  # Reports invalid rules, and caches the validator for the form.
    return spec


def _parse_review_errors(errors: Any) -> list[tuple[str, str]]:
    with suppress(TypeError, KeyError, AttributeError):
        pairs = [(error.get("path", ""), error["message"]) for error in errors[:MAX_REPORTED_ERRORS]]
        if isinstance(errors, list) and all(isinstance(text, str) for pair in pairs for text in pair):
            return pairs
    raise HttpError(400, f"invalid errors {errors!r:.100}: expected a list of {{path, message}} with string values")


def _get_form_id(request: Request) -> str:
    return str(request.path_params["id"])


def _get_query_flag(request: Request, name: str) -> bool:
    return request.query_params.get(name) in ("1", "true")


def _get_query_number(request: Request, name: str, default: float) -> float:
    if (text := request.query_params.get(name)) is None:
        return default
    if not (text.isascii() and text.replace(".", "", 1).isdigit() and len(text) < 20):
        raise HttpError(400, f"{name} must be a number, 0 or more; got {text!r:.40}")
    return float(text)


def _build_attachment_headers(name: str) -> dict[str, str]:
    quoted_name = quote(name, safe="")
    filename = f'filename="{name}"' if quoted_name == name else f"filename*=utf-8''{quoted_name}"
    return {"Content-Disposition": f"attachment; {filename}"}
