"""Measure the longest delay that one client's expensive requests cause another client, and the server's peak memory."""

import base64
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import orjson

import formwright as fw
from benchmarks.measurement import Metric
from benchmarks.server import HIGH_RATE_LIMIT, read_memory_mib
from formwright.limits import MAX_UPLOAD_BYTES
from tests.server.samples import STRING_LIST, SURVEY, UPLOAD
from tests.support.processes import HttpClient, run_form_server

PATTERN_SCHEMA = {"properties": {"text": {"type": "string", "pattern": "a[ab]{600}c"}}}
PROBE_TEXTS = ("probe", "A long answer. " * 7000)
Workload = tuple[str, Callable[[], object]]


def collect_metrics() -> Iterator[Metric]:
    with (
        tempfile.TemporaryDirectory() as directory,
        run_form_server(Path(directory, "forms.db"), *HIGH_RATE_LIMIT) as server,
    ):
        probe_form_id, total_peak = server.create_form(SURVEY), 0.0
        for name, run_workload in iterate_workloads(server):
            delay, total_memory = measure_delay_and_memory(server, probe_form_id, run_workload)
            yield Metric(f"Slowest other submit during {name}", delay * 1e3, "ms", maximum=100)
            total_peak = max(total_peak, total_memory)
        yield Metric("Peak memory of the server", read_memory_mib(server.process.pid, "VmHWM"), "MiB", maximum=300)
        yield Metric("The same with its worker processes, sampled", total_peak, "MiB", maximum=300)


def read_total_memory_mib(server_process_id: int) -> float:
    """Return the resident memory of the server and its workers, or 0 if one of them exits meanwhile."""
    try:
        paths = Path(f"/proc/{server_process_id}/task").glob("*/children")
        process_ids = [server_process_id, *(int(child) for path in paths for child in path.read_text().split())]
        return sum(read_memory_mib(process_id, "VmRSS") for process_id in process_ids)
    except (OSError, TypeError):  # A zombie process has no VmRSS.
        return 0


def iterate_workloads(server: HttpClient) -> Iterator[Workload]:
    """Yield each workload with its body already encoded, so that encoding does not delay the probe."""

    def prepare_request(method: str, path: str, body: object = None, status: int = 200) -> Callable[[], None]:
        content = orjson.dumps(body) if isinstance(body, dict) else body
        return partial(send_request, server, method, path, content, status)

    def prepare_submit(form_id: str, answers: object, status: int = 200) -> Callable[[], None]:
        return prepare_request("POST", f"/api/forms/{form_id}/submit", {"answers": answers}, status)

    list_form, text_form, file_form = map(server.create_form, (STRING_LIST, SURVEY, UPLOAD))
    yield "no other request", partial(time.sleep, 1)
    yield "a submit of 1,000,000 invalid strings", prepare_submit(list_form, {"tags": ["a"] * 1_000_000}, 400)
    yield "a submit of 124,000 invalid entries", prepare_submit(list_form, {"tags": [{"value": "a"}] * 124_000}, 400)
    yield "a submit of 2,400 invalid entries", prepare_submit(list_form, {"tags": [{"value": "a"}] * 2400}, 400)
    yield "a submit of 124,000 valid entries", prepare_submit(list_form, {"tags": [{"value": "ab"}] * 124_000})
    yield "a read of that submission", prepare_request("GET", f"/api/response/{list_form}")
    yield "its results page", prepare_request("GET", f"/results/{list_form}")
    submit_mismatch = prepare_submit(
        server.create_form(PATTERN_SCHEMA), {"text": "".join(random.Random(0).choices("ab", k=100_000))}, 400
    )
    yield "a submit of 100 kB to a pathological pattern", submit_mismatch
    submit_text = prepare_submit(text_form, {"word": 'text, "quoted"; ' * 220_000})
    yield "100 submits of 4 MB, 20 at a time", partial(run_concurrently, submit_text, 100, 20)
    for name, path in (("JSON export", "submissions"), ("CSV export", "export.csv")):
        yield f"their {name}", prepare_request("GET", f"/api/forms/{text_form}/{path}")
    yield "their results page", prepare_request("GET", f"/results/{text_form}")
    yield "their deletion", prepare_request("DELETE", f"/api/forms/{text_form}")
    content = os.urandom(MAX_UPLOAD_BYTES)
    yield "an upload of 25 MiB", prepare_request("POST", f"/api/forms/{file_form}/files?field=f&name=a.html", content)
    file = {"kind": "inline", "name": "b.html", "mime": "text/html", "size": len(content)}
    file["dataUrl"] = f"data:;base64,{base64.b64encode(content).decode()}"
    yield "an inline file of 25 MiB", prepare_submit(file_form, {"f": [file]})
    schema = {"properties": {f"p{index}": {"enum": list(map(str, range(40)))} for index in range(2000)}}
    yield "the creation of 2,000 questions of 40 options", prepare_request("POST", "/api/forms", {"spec": schema})
    large_form = server.owner("GET", "/api/forms").json["forms"][-1]["form_id"]
    yield "the first view of that form", prepare_request("GET", f"/forms/{large_form}")
    surface = orjson.Fragment(build_large_surface())
    yield (
        "a creation with a surface.json of 300 rules",
        prepare_request("POST", "/api/forms", {"spec": UPLOAD, "surface": surface}),
    )


def build_large_surface() -> bytes:
    expression = " && ".join(f"self.fields.all(f, size(f.id) != {size})" for size in range(2, 10))
    rules = [{"code": f"rule-{index}", "expression": expression, "message": "Too long."} for index in range(300)]
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "acme.yaml")
        path.write_bytes(
            orjson.dumps({"name": "acme", "version": "1.0.0", "extends": "rich", "form": {"rules": rules}})
        )
        return fw.Surface(spec=path).to_json()


def send_request(server: HttpClient, method: str, path: str, content: bytes | None, expected_status: int) -> None:
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path, content)
        response = connection.getresponse()
        assert response.status == expected_status, response.read(500)
        while response.read(2**18):
            pass


def run_concurrently(function: Callable[[], None], count: int, concurrency: int) -> None:
    with ThreadPoolExecutor(concurrency) as pool:
        list(pool.map(lambda _: function(), range(count)))


def measure_delay_and_memory(
    server: HttpClient, form_id: str, run_workload: Callable[[], object]
) -> tuple[float, float]:
    """Return the longest round trip of submits of 5 bytes and 100 kB during `run_workload`, and the peak memory."""
    durations: list[float] = []
    peak_memory = 0.0
    with ThreadPoolExecutor(1) as pool:
        workload = pool.submit(run_workload)
        while not (durations and workload.done()):
            started_at = time.perf_counter()
            assert server.submit_answers(form_id, {"word": PROBE_TEXTS[len(durations) % 2]}).status == 200
            durations.append(time.perf_counter() - started_at)
            peak_memory = max(peak_memory, read_total_memory_mib(server.process.pid))
            time.sleep(0.005)
        workload.result()
    return max(durations), peak_memory
