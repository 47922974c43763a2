"""Define the metric that a benchmark reports, and time function calls and processes."""

import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

REPOSITORY_ROOT = Path(__file__).parent.parent
FORMWRIGHT_EXECUTABLE = str(Path(sys.executable).with_name("formwright"))


class Metric(NamedTuple):
    name: str
    value: float
    unit: str
    maximum: float | None = None
    minimum: float | None = None
    """The bounds of the target, if the metric has one."""


def measure_call_seconds(call: Callable[[], object], round_count: int = 7) -> float:
    """Return the minimum mean duration of `call` over `round_count` rounds of about 50 ms; noise only adds time."""
    timer = timeit.Timer(call)
    call()
    call_count = max(1, int(0.05 / max(timer.timeit(3) / 3, 1e-7)))
    return min(timer.repeat(round_count, call_count)) / call_count


def measure_process_seconds(
    command: Sequence[str], run_count: int = 7, prepare_run: Callable[[], object] = lambda: None, **options: Any
) -> float:
    """Return the median wall time of `command` over `run_count` runs. `options` are passed to `subprocess.run`."""
    durations = []
    for _ in range(run_count):
        prepare_run()
        start_time = time.perf_counter()
        subprocess.run(command, **{"check": True, "capture_output": True, **options})
        durations.append(time.perf_counter() - start_time)
    return statistics.median(durations)
