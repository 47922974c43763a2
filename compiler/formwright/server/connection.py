"""Locate a form server, start it if it is local and not running, verify it, and send it authenticated requests."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

import orjson

from formwright.errors import FormwrightError
from formwright.server.defaults import DEFAULT_HOST, DEFAULT_PORT, WILDCARD_HOSTS, format_http_url, is_loopback
from formwright.server.errors import HttpError, ServerUnreachableError
from formwright.server.owner_token import compute_token_proof, read_token
from formwright.server.server_checks import FOREIGN_SERVER_MESSAGE, ServerMismatchError, find_mismatches
from formwright.server.transport import BlockingTransport, Request, ServerAddress, Transport, run_blocking

if TYPE_CHECKING:
    from formwright.json_values import JsonObject

_REQUEST_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 64 * 1024


class HttpResponseError(HttpError):
    """An error response from the server, with its raw `text`."""

    def __init__(self, url: str, status: int, content: bytes) -> None:
        self.text = content.decode(errors="replace")
        body = _parse_object(content) or {}
        hint = "; is another program using that address?" if status in (404, 405) else ""
        super().__init__(status, str(body.pop("error", f"HTTP {status} from {url}{hint}")), **body)


class Connection:
    def __init__(self, host: str | None = None, port: int | None = None, transport: Transport | None = None) -> None:
        """`host` and `port` default to formloop's environment variables. `transport` defaults to a blocking one."""
        self.transport = transport or BlockingTransport()
        remote_url = os.environ.get("FORMLOOP_URL") if host is None and port is None else None
        host, port_text = host or os.environ.get("FORMLOOP_HOST"), port or os.environ.get("FORMLOOP_PORT")
        local_url = os.environ.get("FORMLOOP_LOCAL_URL")
        if host or port_text:
            local_url = format_http_url(host or DEFAULT_HOST, port_text or DEFAULT_PORT)
        self.address = ServerAddress.from_url(remote_url or local_url or format_http_url(DEFAULT_HOST, DEFAULT_PORT))
        self._is_default_address = not (remote_url or local_url)
        self._is_managed = not remote_url and self._is_local
        # None forbids starting a server.
        self._startup_variables: dict[str, str] | None = {} if self._is_managed else None
        self._secret = (os.environ.get("FORMLOOP_SECRET") or os.environ.get("WEBHOOK_SECRET", "")).strip()
        self._token = ""
        self._is_verified = self._has_connected = False

    @property
    def _is_local(self) -> bool:
        return is_loopback(self.address.host) or self.address.host in WILDCARD_HOSTS

    async def request_json(
        self,
        method: str,
        path: str,
        body: JsonObject | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        wait_seconds: float = 0,
    ) -> JsonObject:
        """Return the response object. With `wait_seconds`, this is a long poll, and `path` must end in a query."""
        content = await self.request_bytes(method, path, body, headers=headers, wait_seconds=wait_seconds)
        if (result := _parse_object(content)) is None:
            raise HttpError(400, f"{self.address.url} is not a Formwright server: {path} did not return JSON")
        return result

    async def request_bytes(
        self,
        method: str,
        path: str,
        body: JsonObject | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        wait_seconds: float = 0,
    ) -> bytes:
        try:
            content = None if body is None else orjson.dumps(body)
        except TypeError as error:
            raise FormwrightError(f"The body of {method} {path} is not JSON-serializable: {error}") from error
        async with self.transport.acquire_connection(wait_seconds) as granted_seconds:
            await self._verify_server(is_creating=(method, path) == ("POST", "/api/forms"), is_waiting=wait_seconds > 0)
            path += f"&wait={granted_seconds:.3f}" if wait_seconds else ""
            return await self._send_request(self._build_request(method, path, content, headers, granted_seconds))

    def stream_content(self, path: str) -> Iterator[bytes]:
        """Yield the response to GET `path` in chunks. This requires a blocking transport."""
        assert isinstance(self.transport, BlockingTransport)
        run_blocking(self._verify_server())
        with self.transport.open_response(self._build_request("GET", path)) as response:
            if response.status != 200:
                raise HttpResponseError(self.address.url, response.status, response.read())
            while chunk := response.read(_CHUNK_BYTES):
                yield chunk
            if response.length:  # A sized read does not raise if the connection closes early.
                raise ServerUnreachableError(self.address.url, f"{path} ended with {response.length} bytes missing")

    async def fetch_server_status(self) -> JsonObject | None:
        """Return /api/status, or None if the server has no such route. Never start a server."""
        challenge, self._token = os.urandom(16).hex(), ""
        try:
            content = await self._send_request(self._build_request("GET", f"/api/status?challenge={challenge}"))
        except HttpResponseError as error:
            if error.status in (403, 429):
                raise
            return None
        status = _parse_object(content)
        if not status or not status.keys() >= {"version", "access", "authorized"}:
            return None
        # Another user's program may hold the port, so the token goes only to a server that proves that it has it.
        proof, token = status.pop("proof", None), read_token() if self._is_local else ""
        if token and proof == compute_token_proof(token, challenge, self.address.port):
            self._token = token
            return _parse_object(await self._send_request(self._build_request("GET", "/api/status")))
        return status

    async def stop_server(self) -> None:
        """Ask the server that `fetch_server_status` found to stop, whatever its settings are."""
        await self._send_request(self._build_request("POST", "/api/stop"))

    async def _verify_server(self, *, is_creating: bool = False, is_waiting: bool = False) -> None:
        if self._is_verified or not self._is_local:
            return
        try:
            status = await self.fetch_server_status()
        except ServerUnreachableError as error:
            from formwright.server.daemon import has_stop_request

            if self._startup_variables is None or not _is_connection_refused(error):
                raise
            if is_waiting and self._has_connected and has_stop_request(self.address.port):
                raise
            await self._start_server(self._startup_variables)
            status = await self.fetch_server_status() if self._is_local else None
        mismatches = find_mismatches(
            status, is_managed=self._is_managed, is_default_address=self._is_default_address, is_creating=is_creating
        )
        if mismatches:
            raise ServerMismatchError(self.address.url, mismatches)
        if is_creating and self._is_managed and status and status["access"] == "token" and not status["authorized"]:
            log_warning(
                f"The server at {self.address.url} {FOREIGN_SERVER_MESSAGE}. "
                "Its owner, and any local user who has the form's id, can read the answers."
            )
        # A server that was started in the foreground is its owner's to restart, with options that are unknown here.
        self._startup_variables = None
        if self._is_managed and status and status.get("background"):
            self._startup_variables = self._build_restart_variables(status)
        self._is_verified = True

    def _build_restart_variables(self, status: JsonObject) -> dict[str, str]:
        """Return the settings of the server that reported `status`, which this process's environment may lack."""
        variables = {
            # The name of a remote store has no credentials, so it cannot be opened.
            "FORMWRIGHT_STORE": "://" not in status["store"] and status["store"],
            "WEBHOOK_SECRET": status["access"] == "secret" and self._secret,
            "PUBLIC_BRIDGE_URL": status["public_url"],
            **status.get("limits", {}),
        }
        return {name: value for name, value in variables.items() if value}

    async def _start_server(self, variables: Mapping[str, str]) -> None:
        from formwright.server.daemon import start_background_server

        try:
            await self.transport.call_blocking(start_background_server, self.address.host, self.address.port, variables)
        except FormwrightError:
            if self._has_connected or not (hosted_url := os.environ.get("FORMLOOP_HOSTED_URL")):
                raise
            self.address = ServerAddress.from_url(hosted_url)
            self._is_managed = self._is_default_address = False

    def _build_request(
        self,
        method: str,
        path: str,
        content: bytes | None = None,
        extra_headers: Mapping[str, str] | None = None,
        wait_seconds: float = 0,
    ) -> Request:
        headers = {"Content-Type": "application/json", "x-webhook-secret": self._secret, **(extra_headers or {})}
        headers["Authorization"] = self._token and f"Bearer {self._token}"
        encoded = {name: value.encode() for name, value in headers.items() if value}
        return Request(self.address, method, path, content, encoded, wait_seconds + _REQUEST_TIMEOUT_SECONDS)

    async def _send_request(self, request: Request) -> bytes:
        try:
            response, content = await self.transport.send_request(request)
        except ServerUnreachableError:
            self._is_verified = False  # The next server on this address may be a different one.
            raise
        self._has_connected = True
        if response.status not in (200, 202):
            raise HttpResponseError(self.address.url, response.status, content)
        return content


def log_warning(message: str) -> None:
    import logging

    logging.getLogger("formwright").warning(message)


def _is_connection_refused(error: ServerUnreachableError) -> bool:
    # asyncio raises a plain OSError if a name such as localhost has several addresses and all of them fail.
    return isinstance(error.__cause__, ConnectionRefusedError) or type(error.__cause__) is OSError


def _parse_object(content: bytes) -> JsonObject | None:
    with suppress(orjson.JSONDecodeError):
        if isinstance(value := orjson.loads(content), dict):
            return value
    return None
