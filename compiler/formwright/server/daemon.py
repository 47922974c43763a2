"""Start a background form server that outlives the client that needs it."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from formwright.extras import require_extra
from formwright.server.defaults import format_http_url, get_data_directory
from formwright.server.errors import ServerUnreachableError

_BACKGROUND_VARIABLE = "FORMWRIGHT_BACKGROUND"
_STARTUP_TIMEOUT_SECONDS = 30
_startup_lock = threading.Lock()


def start_background_server(host: str, port: int, variables: Mapping[str, str]) -> None:
    """Return once a server responds on `port`, even if another client started it. `variables` extend os.environ."""
    with require_extra("serve"):
        import starlette  # noqa: F401  Reports the missing extra without starting a process.

        log_path = get_data_directory() / "server.log"
    with _startup_lock:
        if _is_responding(host, port):
            return
        _get_stop_marker(port).unlink(missing_ok=True)
        with log_path.open("ab") as log:
            log_offset = log.tell()
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "formwright", "serve", "--host", host, "--port", str(port)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env={**os.environ, **variables, _BACKGROUND_VARIABLE: "1"},
                start_new_session=True,
            )
        deadline = time.monotonic() + _STARTUP_TIMEOUT_SECONDS
        while True:
            has_failed = process.poll() is not None or time.monotonic() > deadline
            if _is_responding(host, port):
                break
            if has_failed:
                output = log_path.read_bytes()[log_offset:].decode(errors="replace").strip()
                raise ServerUnreachableError(format_http_url(host, port), f"startup failed: {output}")
            time.sleep(0.02)
        if process.poll() is None:
            with log_path.open("a") as log:
                print(f"started for a client as process {process.pid}", file=log)


def is_background_server() -> bool:
    return _BACKGROUND_VARIABLE in os.environ


def record_stop_request(port: int) -> None:
    """Tell waiting clients that the background server on `port` did not crash, so that they do not restart it."""
    with suppress(OSError):  # A full disk must not prevent the stop.
        _get_stop_marker(port).touch()


def has_stop_request(port: int) -> bool:
    return _get_stop_marker(port).exists()


def _get_stop_marker(port: int) -> Path:
    return get_data_directory() / f"stopped-{port}"


def _is_responding(host: str, port: int) -> bool:
    # A successful connection is not enough: the server binds its port before it checks its store.
    try:
        with closing(HTTPConnection(host, port, timeout=_STARTUP_TIMEOUT_SECONDS)) as connection:
            connection.request("HEAD", "/api/status")
            connection.getresponse()
    except (OSError, HTTPException):
        return False
    return True
