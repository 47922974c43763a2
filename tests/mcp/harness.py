"""Wrap the official MCP client, and run real server processes for it."""

import json
import os
import re
import signal
import subprocess
from contextlib import asynccontextmanager, contextmanager, suppress

import anyio
from mcp import Client, StdioServerParameters, stdio_client, types
from playwright.async_api import expect

from tests.support.processes import FORMWRIGHT, HttpClient, create_clean_environment, find_free_port

PROTOCOL_MODES = {"2026": "auto", "legacy": "legacy"}
RELEASE_SPEC = {"title": "Release", "blocks": [{"kind": "yn", "id": "ship", "title": "Ship it?"}]}


def build_form(*fields, **properties):
    return {"version": "1.2", "fields": list(fields), **properties}


def build_field(id, type="text", *, required=False, **properties):
    properties["validation"] = {"required": required, **properties.get("validation", {})}
    return {"id": id, "type": type, "label": id.capitalize(), **properties}


def build_group(id, *fields, **properties):
    return {"id": id, "type": "group", "label": id.capitalize(), "fields": list(fields), **properties}


def build_options(*values):
    return [{"value": value, "label": value.capitalize()} for value in values]


ORDER_SCHEMA = {
    "presentation": "page",
    "properties": {
        "items": {
            "type": "array",
            "items": {"properties": {"sku": {"type": "string"}, "qty": {"type": "integer", "minimum": 1}}},
        },
        "level": {"type": "integer", "minimum": 1, "default": 3},
    },
}
ORDER_FORM = build_form(
    build_group("items", build_field("sku"), build_field("qty", "number", validation={"min": 1}), multiple=True),
    build_field("level", "number", validation={"min": 1}, defaultValue=3),
    presentation="page",
)
ORDER_SOURCES = {"json-schema": ORDER_SCHEMA, "formloom": ORDER_FORM}
INVALID_ORDER = {"items": [{"sku": "a", "qty": 2}, {"sku": "b", "qty": 0}], "level": 0}
CORRECTED_ORDER = {"items": [{"sku": "a", "qty": 2}, {"sku": "b", "qty": 5}], "level": 1}


async def correct_invalid_order(view, session):
    """Assert that `view` shows `INVALID_ORDER` with its errors and does not submit it, then correct and submit it."""
    quantities, level = view.get_by_role("textbox", name="Qty"), view.get_by_role("textbox", name="Level")
    for control, value in ((quantities.first, "2"), (quantities.last, "0"), (level, "0")):
        await expect(control).to_have_value(value, timeout=15_000)
    for control in (quantities.last, level):
        await expect(control).to_have_accessible_description(re.compile("Enter 1 or more"))
    await view.get_by_role("button", name="Submit").click()
    await expect(quantities.last).to_be_focused()
    assert await session.get_document() == INVALID_ORDER
    await quantities.last.fill("5")
    await level.fill("1")
    await view.get_by_role("button", name="Submit").click()


class AgentClient:
    """`await agent.any_tool(argument=...)` asserts that the call succeeds and returns its structured content."""

    def __init__(self, client):
        self.client = client

    def __getattr__(self, name):
        async def call_tool(**arguments):
            result = await self.client.call_tool(name, arguments)
            assert not result.is_error, result.content[0].text
            assert result.content[0].text == json.dumps(result.structured_content, indent=2, ensure_ascii=False)
            return result.structured_content

        return call_tool

    async def get_error_text(self, name, **arguments):
        """Assert that the call fails, and return its text."""
        result = await self.client.call_tool(name, arguments)
        assert result.is_error, result.structured_content
        [content] = result.content
        return content.text

    async def start_session(self, form_id, **arguments):
        return SessionClient(self, (await self.start_form_session(formId=form_id, **arguments))["session"]["sessionId"])


class SessionClient:
    """`await session.any_tool()` calls the tool with this `sessionId`."""

    def __init__(self, agent, id):
        self.agent, self.id = agent, id

    def __getattr__(self, name):
        return lambda *names, **arguments: getattr(self.agent, name)(*names, sessionId=self.id, **arguments)

    def set_value(self, path, *value):
        return self.set_field_value(path=path, **{"value": value[0]} if value else {})

    async def get_document(self):
        return (await self.get_form_state())["document"]


class ScriptedElicitation:
    """An elicitation callback that returns `responses` in order: answers, or the name of another action."""

    def __init__(self, *responses):
        self.responses, self.requests = list(responses), []

    async def __call__(self, _, request):
        self.requests.append(request)
        response = self.responses.pop(0)
        if isinstance(response, dict):
            return types.ElicitResult(action="accept", content=response)
        return types.ElicitResult(action=response) if isinstance(response, str) else response


class IsolatedEnvironment:
    """A data directory, a free port, and a `BROWSER` script that records each URL."""

    def __init__(self, directory):
        self.directory, self.port = directory, find_free_port()
        self.http_client = HttpClient(self.port)
        self.store = directory / "formwright/forms.db"
        self._opened_urls_path, browser = directory / "opened", directory / "browser"
        self._opened_urls_path.touch()
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self._opened_urls_path}"\n')
        browser.chmod(0o755)
        self.variables = create_clean_environment(
            XDG_DATA_HOME=str(directory), BROWSER=str(browser), FORMLOOP_PORT=str(self.port)
        )

    @asynccontextmanager
    async def connect_stdio(self, *options, environment=None, **client_options):
        """Start a stdio server and yield its client, whose `pid` is the server's process id."""
        pid_path = self.directory / "pid"
        arguments = ["-c", f'echo $$ > "{pid_path}"; exec "$@"', "sh", *FORMWRIGHT, "mcp", *map(str, options)]
        server = StdioServerParameters(command="sh", args=arguments, env=self.variables | (environment or {}))
        with (self.directory / "stderr").open("a") as stderr:
            async with Client(stdio_client(server, stderr), **client_options) as client:
                agent = AgentClient(client)
                agent.pid = int(pid_path.read_text())
                yield agent

    @contextmanager
    def run_http_server(self, *options, **environment):
        """Start an HTTP server and yield the URL of /mcp."""
        command, environment = [*FORMWRIGHT, "mcp", "--http", *options], self.variables | environment
        with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment, text=True) as process:
            try:
                yield process.stderr.readline().split()[-1]
            finally:
                process.kill()

    async def wait_for_opened_url(self):
        with anyio.fail_after(30):
            while not (url := self._opened_urls_path.read_text().strip()):
                await anyio.sleep(0.01)
        self._opened_urls_path.write_text("")
        return url

    def get_daemon_pids(self):
        """Return the process ids of the form server daemons that were started."""
        log = self.directory / "formwright/server.log"
        return list(map(int, re.findall(r"as process (\d+)", log.read_text()))) if log.exists() else []

    def kill_daemons(self):
        for pid in self.get_daemon_pids():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        (self.directory / "formwright/server.log").unlink(missing_ok=True)


def get_form_id(url):
    return url.rpartition("/")[2]
