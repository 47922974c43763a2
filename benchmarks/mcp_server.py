"""Measure the MCP server's startup time against a bare SDK server, and its write latency by form size."""

import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson

from benchmarks.measurement import FORMWRIGHT_EXECUTABLE, Metric
from formwright.server.stores import Record, open_store

BARE_SERVER_SOURCE = """
import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

async def list_tools(context, params):
    return types.ListToolsResult(tools=[types.Tool(name="echo", input_schema={"type": "object"})])

async def call_tool(context, params):
    return types.CallToolResult(content=[types.TextContent(text="")])

async def main():
    server = Server("bare", on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())

anyio.run(main)
"""
FIELD_COUNTS = (5, 100, 1000)


class Connection:
    """A raw JSON-RPC client, so that the timings exclude any client library."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        assert process.stdout
        self._requests, self._responses = process.stdin, process.stdout
        client = {"name": "benchmark", "version": "1"}
        self.send_request("initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=client)
        self._requests.write(b'{"jsonrpc":"2.0","method":"notifications/initialized"}\n')
        self.send_request("tools/list")

    def send_request(self, method: str, **params: Any) -> Any:
        self._requests.write(orjson.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + b"\n")
        self._requests.flush()
        return orjson.loads(self._responses.readline())["result"]

    def call_tool(self, name: str, **arguments: Any) -> Any:
        result = self.send_request("tools/call", name=name, arguments=arguments)
        assert not result.get("isError"), result
        return result.get("structuredContent")

    def measure_median_ms(self, name: str, calls: Sequence[dict[str, Any]]) -> float:
        times = []
        for arguments in calls:
            start = time.perf_counter()
            self.call_tool(name, **arguments)
            times.append(time.perf_counter() - start)
        return statistics.median(times) * 1000


@contextmanager
def connect_server(command: Sequence[str]) -> Iterator[Connection]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Connection(process)


def measure_startup_ms(command: Sequence[str]) -> float:
    start = time.perf_counter()
    with connect_server(command):
        return (time.perf_counter() - start) * 1000


def measure_write_ms(server: Connection, field_count: int, is_filled: bool) -> float:
    session = {"sessionId": server.call_tool("start_form_session", formId=str(field_count))["session"]["sessionId"]}
    if is_filled:
        server.call_tool(
            "set_field_value", **session, values={f"field{number}": "text" for number in range(field_count)}
        )
    return server.measure_median_ms(
        "set_field_value", [{**session, "path": "field0", "value": f"v{index}"} for index in range(200)]
    )


async def measure_synced_write_ms(path: str) -> float:
    times = []
    async with open_store(path) as store:
        for version in range(200):
            start = time.perf_counter()
            await store.put_record(Record("probe", {}, version))
            times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def collect_metrics() -> Iterator[Metric]:
    with tempfile.TemporaryDirectory() as directory:
        formwright_command, bare_command = (
            [FORMWRIGHT_EXECUTABLE, "mcp", "--store", f"{directory}/forms.db"],
            [sys.executable, "-c", BARE_SERVER_SOURCE],
        )
        # Interleaved, taking the minimum of each, because noise only adds time.
        formwright_ms, bare_ms = map(
            min,
            zip(
                *((measure_startup_ms(formwright_command), measure_startup_ms(bare_command)) for _ in range(9)),
                strict=True,
            ),
        )
        yield Metric("Start until the tools are listed", formwright_ms, "ms")
        yield Metric("The same, against a bare SDK server", formwright_ms / bare_ms, "×", maximum=1.25)
        with connect_server(bare_command) as server:
            yield Metric("An empty call to the bare SDK server", server.measure_median_ms("echo", [{}] * 200), "ms")
        yield Metric(
            "One synced write to the store, alone", asyncio.run(measure_synced_write_ms(f"{directory}/probe.db")), "ms"
        )

        for field_count in FIELD_COUNTS:
            properties = {f"field{number}": {"type": "string", "maxLength": 80} for number in range(field_count)}
            schema = {"type": "object", "properties": properties, "required": list(properties)}
            Path(directory, f"{field_count}.json").write_text(json.dumps(schema))
        with connect_server([*formwright_command, "--forms", directory]) as server:
            for is_filled, state in ((True, "all answered"), (False, "all missing")):
                times = {field_count: measure_write_ms(server, field_count, is_filled) for field_count in FIELD_COUNTS}
                for field_count, ms in times.items():
                    target = 3 if field_count == FIELD_COUNTS[0] else None
                    yield Metric(f"`set_field_value`, {field_count:,} fields, {state}", ms, "ms", maximum=target)
                yield Metric(f"Ten times the fields, {state}", times[1000] / times[100], "×", maximum=10)
