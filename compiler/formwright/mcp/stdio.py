"""Run a server on stdio until the input ends and every pending request has a response.

The SDK cancels in-flight calls at end of input, which would drop every response to a piped script.
"""

import signal
import sys
from typing import Any

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

_DRAIN_TIMEOUT_SECONDS = 5


async def run_on_stdio(server: Server[Any]) -> None:
    if sys.stdin.isatty():
        print("Reading MCP messages from stdin. Run this command from an MCP client; Ctrl+D exits.", file=sys.stderr)
    # The SDK's reading thread cannot be interrupted, and every acknowledged write is already stored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    to_server, requests = anyio.create_memory_object_stream[SessionMessage | Exception]()
    responses, from_server = anyio.create_memory_object_stream[SessionMessage]()
    pending_request_ids: set[object] = set()

    async def relay_requests() -> None:
        with to_server:
            async for item in stdin:
                match item:
                    case SessionMessage(message=types.JSONRPCRequest(id=id)):
                        pending_request_ids.add(id)
                    case SessionMessage(message=types.JSONRPCNotification(params={"requestId": int(id) | str(id)})):
                        pending_request_ids.discard(id)  # A cancelled call gets no response.
                await to_server.send(item)
            with anyio.move_on_after(_DRAIN_TIMEOUT_SECONDS):
                while pending_request_ids:
                    await anyio.sleep(0.01)

    async def relay_responses() -> None:
        async with from_server, stdout:
            async for item in from_server:
                await stdout.send(item)
                if isinstance(item.message, types.JSONRPCResponse | types.JSONRPCError):
                    pending_request_ids.discard(item.message.id)

    try:
        async with stdio_server() as (stdin, stdout), anyio.create_task_group() as task_group:
            task_group.start_soon(relay_requests)
            task_group.start_soon(relay_responses)
            await server.run(requests, responses, server.create_initialization_options())
    except* (BrokenPipeError, anyio.BrokenResourceError):
        pass  # The client disconnected.
