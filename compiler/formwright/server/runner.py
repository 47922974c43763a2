"""Serve an app on a socket, in the foreground or as a task on the caller's event loop."""

import asyncio
import errno
import gc
import socket
import sys
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import uvicorn
from starlette.applications import Starlette
from uvicorn.loops.auto import auto_loop_factory

from formwright.errors import FormwrightError
from formwright.server.defaults import DEFAULT_PORT
from formwright.server.errors import StoreError
from formwright.server.worker import limit_heap_retention

_MAX_PORT_ATTEMPTS = 100
_MAX_OPEN_FILES = 10240


def bind_socket(host: str, port: int | None = None) -> socket.socket:
    """Return a socket that listens on `port` (0 for any), or by default on the first free port from `DEFAULT_PORT`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _MAX_PORT_ATTEMPTS) if port is None else [port]
    for candidate_port in ports:
        try:
            listener = socket.create_server((host, candidate_port), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise FormwrightError(f"Cannot listen on host {host!r}: {error}") from error
        else:
            # Connections inherit this option. Without it, a response's body is sent 40 ms after its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise FormwrightError(f"Port {ports[-1]} is in use. Choose another with --port.")


def run_event_loop(main: Coroutine[Any, Any, None]) -> None:
    """Run `main` on the event loop implementation that uvicorn would choose."""
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(main)


async def serve_app(app: Starlette, listener: socket.socket, on_ready: Callable[[], object] = lambda: None) -> None:
    """Serve until a signal or the stop route. Raise `AccessDowngradeError` if a required setting is unset."""
    await _prepare_store(app)
    _tune_process()
    on_ready()
    await _Server(app).serve([listener])


@asynccontextmanager
async def serve_in_background(app: Starlette, listener: socket.socket) -> AsyncIterator[None]:
    """Serve for the duration of the block, leaving signals and standard output to the caller."""
    await _prepare_store(app)
    server = _EmbeddedServer(app)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await task


async def _prepare_store(app: Starlette) -> None:
    with suppress(StoreError):  # The middleware retries, and serves no form until it succeeds.
        await app.state.store_setup.prepare_store()


def _tune_process() -> None:
    # The event loop waits this long for the GIL after each system call while a validation thread runs.
    sys.setswitchinterval(0.001)
    # Full collections would otherwise traverse every imported module, repeatedly while a large body is decoded.
    gc.freeze()
    # A collection holds the GIL, so the middle generation is kept small. Full collections stay rare.
    gc.set_threshold(20_000, 1, 40)
    limit_heap_retention()
    if sys.platform != "win32":
        import resource

        # Each waiting client holds a socket, and the default limit can be 256.
        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        limit = _MAX_OPEN_FILES if hard_limit == resource.RLIM_INFINITY else min(hard_limit, _MAX_OPEN_FILES)
        if 0 <= soft_limit < limit:
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard_limit))


class _Server(uvicorn.Server):
    def __init__(self, app: Starlette) -> None:
        self._stop_event: asyncio.Event = app.state.stop_event
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def on_tick(self, counter: int) -> bool:
        return self._stop_event.is_set() or await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._stop_event.set()
        await super().shutdown(sockets)


class _EmbeddedServer(_Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield
