"""Receive request bodies within a size limit, spooling large ones to disk so that memory use stays bounded."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from starlette.requests import ClientDisconnect, Request

from formwright.server.errors import HttpError, StoreError
from formwright.server.json_body import MAX_IN_PROCESS_BYTES, is_large_body

_MAX_BUFFERED_BYTES = 64 * 1024
_MAX_SPOOLED_BYTES = 1024 * 1024 * 1024
_MAX_LOADED_MEDIUM_BODIES = 16
_RECEIVE_TIMEOUT_SECONDS = 3600


async def read_body(request: Request, max_bytes: int) -> bytes:
    """Return a small body from memory. Raise a 413 error as soon as it is known to exceed `max_bytes`."""
    chunks: list[bytes] = []
    await _receive_body(request, max_bytes, chunks.append)
    return b"".join(chunks)


class BodyReceiver:
    def __init__(self) -> None:
        self._spooled_bytes = 0
        self._large_body_lock = asyncio.Lock()
        self._medium_body_semaphore = asyncio.Semaphore(_MAX_LOADED_MEDIUM_BODIES)

    @asynccontextmanager
    async def open_file(self, request: Request, max_bytes: int) -> AsyncIterator[IO[bytes]]:
        """Provide the body as a file that is positioned at its end."""
        size = 0

        def write_chunk(chunk: bytes) -> None:
            nonlocal size
            size += len(chunk)
            self._spooled_bytes += len(chunk)
            if size > _MAX_BUFFERED_BYTES and self._spooled_bytes > _MAX_SPOOLED_BYTES:
                raise HttpError(503, f"request bodies in progress exceed {_MAX_SPOOLED_BYTES} bytes")
            file.write(chunk)

        with SpooledTemporaryFile(_MAX_BUFFERED_BYTES) as file:
            try:
                try:
                    async with asyncio.timeout(_RECEIVE_TIMEOUT_SECONDS):
                        await _receive_body(request, max_bytes, write_chunk)
                    file.flush()
                except TimeoutError:
                    raise HttpError(408, f"request body not received in {_RECEIVE_TIMEOUT_SECONDS} s") from None
                except OSError as error:
                    raise StoreError(error) from error
                yield file
            finally:
                self._spooled_bytes -= size

    @asynccontextmanager
    async def load_bytes(self, request: Request, max_bytes: int) -> AsyncIterator[bytes]:
        """Provide the body as bytes. Large bodies are loaded one at a time, in a queue that no other body joins."""
        if int(request.headers.get("content-length", max_bytes)) <= _MAX_BUFFERED_BYTES:
            yield await read_body(request, max_bytes)
            return
        async with self.open_file(request, max_bytes) as file:
            file.seek(0)
            is_large = is_large_body(file.read(MAX_IN_PROCESS_BYTES + 1))
            file.seek(0)
            async with self._large_body_lock if is_large else self._medium_body_semaphore:
                yield await asyncio.to_thread(file.read)


async def _receive_body(request: Request, max_bytes: int, handle_chunk: Callable[[bytes], None]) -> None:
    size, is_within_limit = 0, int(request.headers.get("content-length", 0)) <= max_bytes
    while is_within_limit:
        if (message := await request.receive())["type"] == "http.disconnect":
            raise ClientDisconnect
        size += len(chunk := message.get("body", b""))
        if is_within_limit := size <= max_bytes:
            handle_chunk(chunk)
            if not message.get("more_body"):
                return
    raise HttpError(413, f"payload too large (max {max_bytes} bytes)")
