"""Measure how the export and the results page affect a real server: duration, delay to other requests, and memory."""

import asyncio
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.measurement import Metric
from formwright.json_values import JsonObject
from formwright.server.service import FormService
from formwright.server.stores import open_store
from tests.support.processes import run_form_server

SECRET = "benchmark"
FIELDS = [
    {"id": "story", "type": "text", "label": "Story"},
    {"id": "score", "type": "number", "label": "Score"},
    {"id": "tags", "type": "list", "label": "Tags"},
    {
        "id": "rows",
        "type": "group",
        "label": "Rows",
        "multiple": True,
        "fields": [{"id": "n", "type": "number", "label": "N"}],
    },
]
WORKLOADS: dict[str, tuple[int, Callable[[int], JsonObject]]] = {
    "100 texts of 4 MB": (100, lambda index: {"story": f'{index} é, "quoted" ' * 220_000}),
    "10 lists of 200,000 items": (10, lambda index: {"tags": [f"{index}-{item}" for item in range(200_000)]}),
    "2 groups of 100,000 entries": (2, lambda index: {"rows": [{"n": index + item} for item in range(100_000)]}),
    "20,000 small submissions": (20_000, lambda index: {"story": f"Text {index}", "score": index / 7}),
}
PATHS = {"CSV": "/api/forms/{}/export.csv", "Summary": "/results/{}", "Responses page": "/results/{}?page=1"}


async def create_answered_form(store_path: Path, count: int, build_answers: Callable[[int], JsonObject]) -> str:
    async with open_store(store_path) as store:
        service = FormService(store)
        form_id = (await service.create_form({"version": "1.2", "fields": FIELDS, "persistent": True}))["form_id"]
        batch_size = max(count // 100, 1)
        for start in range(0, count, batch_size):
            indexes = range(start, start + batch_size)
            await asyncio.gather(*(service.submit_answers(form_id, build_answers(index)) for index in indexes))
        return str(form_id)


def measure_request_seconds(port: int, path: str) -> float:
    start, connection = time.perf_counter(), HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers={"x-webhook-secret": SECRET, "Accept-Encoding": "gzip"})
    response = connection.getresponse()
    assert response.status == 200, response.read()
    while response.read(2**16):
        pass
    connection.close()
    return time.perf_counter() - start


def collect_metrics() -> Iterator[Metric]:
    for workload, (count, build_answers) in WORKLOADS.items():
        with tempfile.TemporaryDirectory() as directory, ThreadPoolExecutor(1) as executor:
            store_path = Path(directory, "forms.db")
            form_id = asyncio.run(create_answered_form(store_path, count, build_answers))
            with run_form_server(store_path, WEBHOOK_SECRET=SECRET, XDG_DATA_HOME=directory) as server:
                measure_request_seconds(server.port, "/")
                for name, path in PATHS.items():
                    duration = executor.submit(measure_request_seconds, server.port, path.format(form_id))
                    delays = [measure_request_seconds(server.port, "/")]
                    while not duration.done():
                        time.sleep(0.005)
                        delays.append(measure_request_seconds(server.port, "/"))
                    yield Metric(f"{name}, {workload}", duration.result(), "s")
                    yield Metric("Slowest other request meanwhile", max(delays) * 1000, "ms", maximum=100)
                peak_kib = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]
                yield Metric(f"Server's peak memory, {workload}", int(peak_kib) / 1024, "MiB", maximum=300)
