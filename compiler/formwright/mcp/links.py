"""Provide the URL at which a respondent opens a stored form.

A client may restart its stdio server at any time, so URLs point at a `formwright serve` daemon on the same store.
"""

import asyncio
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from typing import Protocol

from formwright.errors import FormwrightError
from formwright.server.async_transport import AsyncTransport
from formwright.server.client import Client
from formwright.server.defaults import DEFAULT_PORT
from formwright.server.errors import HttpError
from formwright.server.runner import bind_socket, serve_in_background
from formwright.server.service import FormService
from formwright.server.stores import Record

_LAST_PORT_KEY = "mcp:port"
_FORMAT_VERSION = 1


class LinkProvider(Protocol):
    async def get_form_url(self, form_id: str) -> str:
        """Return the URL of `form_id` once a server accepts requests for it."""


class InProcessLinkProvider:
    """Provide URLs for a process that already serves the pages."""

    def __init__(self, service: FormService) -> None:
        self._service = service

    async def get_form_url(self, form_id: str) -> str:
        return self._service.settings.get_form_url(form_id)


class EmbeddedServerLinkProvider:
    """Serve the pages of an in-memory store from the first URL request until `stack` closes."""

    def __init__(self, service: FormService, port: int | None, stack: AsyncExitStack) -> None:
        self._service, self._port, self._stack = service, port, stack
        self._is_serving = False

    async def get_form_url(self, form_id: str) -> str:
        service = self._service
        if not self._is_serving:
            from formwright.server.app import create_app

            listener = self._stack.enter_context(bind_socket(service.settings.host, self._port))
            service.settings = replace(service.settings, port=listener.getsockname()[1])
            self._is_serving = True
            await self._stack.enter_async_context(serve_in_background(create_app(service), listener))
        return service.settings.get_form_url(form_id)


class DaemonLinkProvider:
    """Use the form server that runs on this store, or start one as a daemon."""

    def __init__(self, service: FormService, port: int | None) -> None:
        self._service, self._host, self._port = service, service.settings.host, port
        self._lock = asyncio.Lock()

    async def get_form_url(self, form_id: str) -> str:
        async with self._lock:
            port_record = await self._service.store.get_record(_LAST_PORT_KEY) or Record(_LAST_PORT_KEY, {})
            port = self._port or port_record.data.get("port", DEFAULT_PORT)
            try:
                url = await self._fetch_form_url(port, form_id)
            except HttpError as error:
                if self._port:
                    raise FormwrightError(
                        f"Port {port} does not serve this store's forms ({error}). "
                        "Start formwright mcp with that server's --store and secret, or with another --port."
                    ) from error
                with bind_socket(self._host, 0) as probe_socket:
                    port = probe_socket.getsockname()[1]
                url = await self._fetch_form_url(port, form_id)
            if port != port_record.data.get("port"):
                await self._service.store.put_record(
                    port_record._replace(data={"format": _FORMAT_VERSION, "port": port})
                )
            return url

    async def restart_daemon_if_needed(self) -> None:
        """Restart the daemon, as after a reboot, if any form is still pending."""
        with suppress(FormwrightError):  # The next `get_form_url` call raises the same error.
            if await self._service.store.get_record(_LAST_PORT_KEY):
                async for state in self._service.list_forms():
                    if state.status == "pending":
                        await self.get_form_url(state.form_id)
                        return
                    await asyncio.sleep(0)

    async def _fetch_form_url(self, port: int, form_id: str) -> str:
        """Request the URL from `port`, starting a daemon if it is free. A server on another store returns 404."""
        state = await Client(self._host, port, AsyncTransport()).get_state(form_id)
        return str(state["form_url"])
