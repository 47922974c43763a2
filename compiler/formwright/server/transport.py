"""Send HTTP requests with the standard library alone, which keeps the commands fast to start."""

import socket
import threading
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, closing, contextmanager, nullcontext, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any, NamedTuple, Protocol, Self, TypeVar
from urllib.parse import urlsplit

from formwright.errors import FormwrightError
from formwright.server.errors import ServerUnreachableError

T = TypeVar("T")


class ServerAddress(NamedTuple):
    url: str
    host: str
    port: int
    is_https: bool
    path_prefix: str

    @classmethod
    def from_url(cls, url: str) -> Self:
        with suppress(ValueError, KeyError):
            parts = urlsplit(url)
            default_port = {"http": 80, "https": 443}[parts.scheme]
            if parts.hostname:
                return cls(url, parts.hostname, parts.port or default_port, default_port == 443, parts.path.rstrip("/"))
        raise FormwrightError(f"Invalid server address {url!r}: expected a URL such as http://127.0.0.1:3847.")


class Request(NamedTuple):
    address: ServerAddress
    method: str
    path: str
    body: bytes | None
    headers: Mapping[str, bytes]
    timeout: float

    def write_to_connection(self, connection: HTTPConnection) -> None:
        connection.request(self.method, self.address.path_prefix + self.path, self.body, self.headers)


class Transport(Protocol):
    """The operations that can wait. Client logic is written once, as coroutines that await only these."""

    async def send_request(self, request: Request) -> tuple[HTTPResponse, bytes]: ...
    async def sleep_for(self, seconds: float) -> None: ...
    async def call_blocking(self, function: Callable[..., T], *arguments: Any) -> T: ...
    def acquire_connection(self, wait_seconds: float) -> AbstractAsyncContextManager[float]:
        """Wait until a connection may be opened. Provide how much of `wait_seconds` a long poll may hold it for."""


class RequestAbortedError(Exception):
    """`BlockingTransport.abort_requests` was called."""


class BlockingTransport:
    """Its coroutines never suspend, so `run_blocking` can run them without an event loop."""

    def __init__(self) -> None:
        self._socket: socket.socket | None = None
        self._aborted = threading.Event()

    async def send_request(self, request: Request) -> tuple[HTTPResponse, bytes]:
        with self.open_response(request) as response:
            return response, response.read()

    async def sleep_for(self, seconds: float) -> None:
        self._aborted.wait(seconds)

    async def call_blocking(self, function: Callable[..., T], *arguments: Any) -> T:
        return function(*arguments)

    def acquire_connection(self, wait_seconds: float) -> AbstractAsyncContextManager[float]:
        return nullcontext(wait_seconds)

    @contextmanager
    def open_response(self, request: Request) -> Iterator[HTTPResponse]:
        address = request.address
        connection_class = HTTPSConnection if address.is_https else HTTPConnection
        with (
            translate_network_errors(address),
            closing(connection_class(address.host, address.port, timeout=request.timeout)) as connection,
        ):
            self._raise_if_aborted()
            connection.connect()
            self._socket = connection.sock
            self._raise_if_aborted()
            # A server that rejects a body stops reading it, but its response can still be read.
            with suppress(BrokenPipeError, ConnectionResetError):
                request.write_to_connection(connection)
            yield connection.getresponse()

    def abort_requests(self) -> None:
        """Fail the current request and all later ones. Call this from another thread."""
        self._aborted.set()
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _raise_if_aborted(self) -> None:
        if self._aborted.is_set():
            raise RequestAbortedError


def run_blocking(coroutine: Coroutine[Any, Any, T]) -> T:
    """Return the result of a `coroutine` that awaits only a `BlockingTransport`."""
    try:
        coroutine.send(None)
    except StopIteration as completion:
        result: T = completion.value
        return result
    raise RuntimeError(f"{coroutine!r} suspended, but run_blocking has no event loop.")


@contextmanager
def translate_network_errors(address: ServerAddress) -> Iterator[None]:
    try:
        yield
    except (OSError, HTTPException) as error:
        raise ServerUnreachableError(address.url, str(error) or type(error).__name__) from error
