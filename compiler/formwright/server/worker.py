"""Run expensive jobs in a child process, because a thread stalls the event loop whenever C code holds the GIL."""

import asyncio
import gc
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Literal, TypeVar

from formwright.server.errors import HttpError

T = TypeVar("T")

_JOB_TIMEOUT_SECONDS = 60
_IDLE_TIMEOUT_SECONDS = 10
_M_MMAP_THRESHOLD = -3
_MAIN_SCRIPT = f"from {__name__} import process_jobs; process_jobs()"


class _WorkerProcess:
    """Starts on demand and exits when idle. Unlike multiprocessing, it does not import the host's `__main__`."""

    def __init__(self) -> None:
        self.executor = ThreadPoolExecutor(1, "formwright-worker")
        self._process: subprocess.Popen[bytes] | None = None
        self._timer: threading.Timer | None = None

    def run_job(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
        command = [sys.executable, "-P", "-c", _MAIN_SCRIPT]
        process = self._process = self._process or subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        assert process.stdin and process.stdout
        self._restart_timer(_JOB_TIMEOUT_SECONDS, process.kill)
        try:
            pickle.dump((function, arguments), process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            result = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._stop_process()
            message = f"the worker process failed or exceeded {_JOB_TIMEOUT_SECONDS} s in {function.__name__}"
            raise HttpError(500, message) from error
        finally:
            self._restart_timer(_IDLE_TIMEOUT_SECONDS, lambda: self.executor.submit(self._stop_process))
        if isinstance(result, HttpError):
            raise result
        return result

    def _restart_timer(self, seconds: float, callback: Callable[[], object]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, callback)
        self._timer.daemon = True
        self._timer.start()

    def _stop_process(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


_workers = {"large": _WorkerProcess(), "pattern": _WorkerProcess()}


async def run_in_worker(
    function: Callable[..., T], *arguments: object, queue: Literal["large", "pattern"] = "large"
) -> T:
    """Call a module-level `function` with picklable `arguments`. A `queue` runs one job at a time, to bound memory."""
    worker = _workers[queue]
    return await asyncio.wrap_future(worker.executor.submit(worker.run_job, function, arguments))


def limit_heap_retention() -> None:
    """Fix glibc's mmap threshold. By default it rises as large buffers are freed, and their memory is then kept."""
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):  # Other C libraries have no mallopt.
            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1024 * 1024)


def process_jobs() -> None:
    """Run the jobs that arrive on standard input, until the parent process closes it."""
    limit_heap_retention()
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_call_job(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
            sys.stdout.buffer.flush()
            gc.collect()  # A job's reference cycles can hold 100 MiB, which would add to the next job's peak.


def _call_job(function: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return function(*arguments)
    except HttpError as error:
        return error
