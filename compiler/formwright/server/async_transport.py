"""Send HTTP requests on the running asyncio event loop, with no thread per request."""

import asyncio
import io
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from functools import cache
from http.client import HTTPConnection, HTTPResponse
from ssl import create_default_context
from typing import Any, TypeVar

from formwright.server.transport import Request, translate_network_errors

T = TypeVar("T")

_CONTENDED_WAIT_SECONDS = 1
_get_ssl_context = cache(create_default_context)


class _MemorySocket:
    """Lets http.client encode a request and decode a response without doing I/O."""

    def __init__(self, received: bytes = b"") -> None:
        self.sent = bytearray()
        self._received = received

    def sendall(self, data: bytes) -> None:
        self.sent += data

    def makefile(self, mode: str) -> io.BytesIO:
        return io.BytesIO(self._received)


class _ConnectionLimit:
    """Keeps one event loop's connections within half of the process's file descriptor limit."""

    def __init__(self) -> None:
        self.size = 512
        if sys.platform != "win32":
            import resource

            soft_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
            self.size = min(soft_limit // 2, 4096) if soft_limit > 0 else 4096
        self.semaphore = asyncio.Semaphore(self.size)
        self.request_count = 0


_limits: dict[asyncio.AbstractEventLoop, _ConnectionLimit] = {}


class AsyncTransport:
    async def send_request(self, request: Request) -> tuple[HTTPResponse, bytes]:
        address = request.address
        encoder = HTTPConnection(address.host, address.port)
        encoder.sock = request_socket = _MemorySocket()
        request._replace(headers={**request.headers, "Connection": b"close"}).write_to_connection(encoder)
        with translate_network_errors(address):
            async with asyncio.timeout(request.timeout):
                ssl_context = _get_ssl_context() if address.is_https else None
                reader, writer = await asyncio.open_connection(address.host, address.port, ssl=ssl_context)
                with closing(writer):
                    writer.write(request_socket.sent)
                    response = HTTPResponse(_MemorySocket(await reader.read()))  # type: ignore[arg-type]
            response.begin()
            return response, response.read()

    async def sleep_for(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def call_blocking(self, function: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.to_thread(function, *arguments)

    @asynccontextmanager
    async def acquire_connection(self, wait_seconds: float) -> AsyncIterator[float]:
        loop = asyncio.get_running_loop()
        limit = _limits[loop] = _limits.get(loop) or _ConnectionLimit()
        limit.request_count += 1
        try:
            async with limit.semaphore:
                # Past half of the limit, long polls are shortened, so that queued requests get a connection soon.
                is_contended = limit.request_count > limit.size // 2
                yield min(wait_seconds, _CONTENDED_WAIT_SECONDS) if is_contended else wait_seconds
        finally:
            limit.request_count -= 1
            if not limit.request_count:
                del _limits[loop]
