"""Measure the form server's throughput, latency, memory and startup time, as real processes. Requires Linux's /proc."""

import asyncio
import json
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.measurement import FORMWRIGHT_EXECUTABLE, Metric, measure_call_seconds, measure_process_seconds
from formwright.converters.sources import convert_to_definition
from formwright.server.client import Client
from formwright.server.transport import run_blocking
from tests.server.samples import EVERY_ANSWER, EVERY_KIND, QUESTION
from tests.support.processes import HttpClient, create_clean_environment, run_form_server, run_redis_server

CONNECTION_COUNT = 16
SUBMISSION_COUNT = 100_000
# All submits come from one address. The limiter still runs, so its cost is included.
HIGH_RATE_LIMIT = ("--rate-limit", "1000000")


def collect_metrics() -> Iterator[Metric]:
    with tempfile.TemporaryDirectory() as directory:
        yield from measure_latency(Path(directory, "forms.db"))
        yield from measure_throughput(Path(directory, "forms.db"))
    yield from measure_redis()
    yield from measure_conversion()


def measure_latency(store: Path) -> Iterator[Metric]:
    yield Metric(
        "Start to first 200", statistics.median(time_startup(store) for _ in range(7)) * 1e3, "ms", maximum=500
    )
    with run_form_server(store) as server, run_form_server(store) as other_server:
        server("GET", f"/forms/{server.create_form(EVERY_KIND)}")
        yield Metric(
            "Idle memory, after serving a form", read_memory_mib(server.process.pid, "VmRSS"), "MiB", maximum=62
        )
        command = [
            FORMWRIGHT_EXECUTABLE,
            "create",
            "--no-open",
            "--port",
            str(server.port),
            "--spec",
            json.dumps(EVERY_KIND),
        ]
        seconds = measure_process_seconds(
            command, run_count=15, env=create_clean_environment(XDG_DATA_HOME=server.data_home)
        )
        yield Metric("`create`, whole process", seconds * 1e3, "ms", maximum=120)
        yield Metric("Submit until `wait` prints", time_wait_command(server) * 1e3, "ms", maximum=50)
        yield Metric("Submit until a wait returns", time_notification(server, server) * 1e3, "ms", maximum=50)
        yield Metric("The same, on another instance", time_notification(server, other_server) * 1e3, "ms", maximum=50)


def measure_throughput(store: Path) -> Iterator[Metric]:
    with run_form_server(store, *HIGH_RATE_LIMIT) as server:
        form_id = server.create_form(EVERY_KIND | {"persistent": True})
        rate = asyncio.run(measure_submit_rate(server, form_id, SUBMISSION_COUNT))
        yield Metric("Submits of 11 answers, validated and on disk, 16 connections", rate, "/s", minimum=4000)
    with run_form_server(store) as server:
        server("GET", f"/forms/{form_id}")
        initial_peak = read_memory_mib(server.process.pid, "VmHWM")
        environment = create_clean_environment(XDG_DATA_HOME=server.data_home)
        for name in ("list", "export-csv"):
            command = [FORMWRIGHT_EXECUTABLE, name, "--port", str(server.port), "--form-id", form_id]
            seconds = measure_process_seconds(
                command, 1, capture_output=False, stdout=subprocess.DEVNULL, env=environment
            )
            yield Metric(f"`{name}` of {SUBMISSION_COUNT:,} submissions", seconds, "s")
        growth = read_memory_mib(server.process.pid, "VmHWM") - initial_peak
        yield Metric("Growth of the server's peak memory during both", growth, "MiB", maximum=10)


def measure_redis() -> Iterator[Metric]:
    with (
        run_redis_server() as redis,
        run_form_server(redis.url, *HIGH_RATE_LIMIT) as server,
        run_form_server(redis.url) as other_server,
    ):
        form_id = server.create_form(EVERY_KIND | {"persistent": True})
        yield Metric(
            "Submits on Redis", asyncio.run(measure_submit_rate(server, form_id, SUBMISSION_COUNT // 10)), "/s"
        )
        seconds = time_notification(server, other_server)
        yield Metric("Submit until a wait returns, across Redis", seconds * 1e3, "ms", maximum=50)


def measure_conversion() -> Iterator[Metric]:
    for size in (20, 2000):
        spec = {"title": "T", "blocks": [{"kind": "mc", "title": "Q", "options": ["a", "b"]}] * size}
        schema = {"properties": {f"p{index}": {"enum": ["a", "b"]} for index in range(size)}}
        for name, source in (("formloop spec", spec), ("JSON Schema", schema)):
            seconds = measure_call_seconds(lambda source=source: convert_to_definition(source), round_count=3)
            yield Metric(f"Convert a {name} of {size:,} questions", seconds * 1e3, "ms")


def time_startup(store: Path) -> float:
    started_at = time.perf_counter()
    with run_form_server(store) as server:
        assert server("GET", "/").status == 200
        return time.perf_counter() - started_at


def read_memory_mib(process_id: int, field: str) -> float:
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process_id}/status").read_text())[1]) / 1024


def time_wait_command(server: HttpClient) -> float:
    durations, environment = [], create_clean_environment(XDG_DATA_HOME=server.data_home)
    for _ in range(7):
        form_id = server.create_form(QUESTION)
        command = [FORMWRIGHT_EXECUTABLE, "wait", "--port", str(server.port), "--form-id", form_id]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
            time.sleep(0.5)
            started_at = time.perf_counter()
            server.submit_answers(form_id, {"word": "go"})
            assert json.loads(process.stdout.read1())["answers"]
            durations.append(time.perf_counter() - started_at)
    return statistics.median(durations)


def time_notification(submit_server: HttpClient, wait_server: HttpClient) -> float:
    durations = []
    with ThreadPoolExecutor(1) as pool:
        for index in range(15):
            form_id = submit_server.create_form(QUESTION)
            future = pool.submit(run_blocking, Client(port=wait_server.port).wait_for_submission(form_id))
            time.sleep(0.05 + index / 1000)  # The offset avoids synchronizing with a polling interval.
            started_at = time.perf_counter()
            submit_server.submit_answers(form_id, {"word": "go"})
            future.result()
            durations.append(time.perf_counter() - started_at)
    return statistics.median(durations)


async def measure_submit_rate(server: HttpClient, form_id: str, count: int) -> float:
    """Return submits per second. Each has its own idempotency key, as those from the page do."""
    body = json.dumps({"answers": EVERY_ANSWER}).encode()
    head = f"POST /api/forms/{form_id}/submit HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n".encode()
    keys = iter(range(count))

    async def send_submits() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        for key in keys:
            writer.write(b"%sIdempotency-Key: %d\r\n\r\n%s" % (head, key, body))
            assert (await reader.readuntil(b"}")).startswith(b"HTTP/1.1 200")
        writer.close()

    started_at = time.perf_counter()
    await asyncio.gather(*(send_submits() for _ in range(CONNECTION_COUNT)))
    seconds = time.perf_counter() - started_at
    assert server("GET", f"/api/forms/{form_id}").json["count"] == count
    return count / seconds
