"""Test real server processes over stdio and HTTP, with the official clients and with raw JSON-RPC."""

import asyncio
import json
import signal
import subprocess
from pathlib import Path

import httpx2
import pytest
from click.testing import CliRunner
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from formwright.api.masking import MASK
from formwright.cli import main
from tests.mcp.harness import (
    PROTOCOL_MODES,
    RELEASE_SPEC,
    AgentClient,
    IsolatedEnvironment,
    ScriptedElicitation,
    build_field,
    build_form,
    build_options,
    get_form_id,
)
from tests.support.processes import FORMWRIGHT

pytestmark = pytest.mark.anyio

SECRET = {"x-webhook-secret": "long and random"}


async def call_every_tool(agent, environment, mode):
    assert (agent.client.protocol_version >= "2026") == (mode == "auto")
    called_tool_names, call_tool = set(), agent.client.call_tool
    agent.client.call_tool = lambda name, arguments: called_tool_names.add(name) or call_tool(name, arguments)

    async def submit_during_call(call, answers):
        task = asyncio.create_task(call)
        assert (
            environment.http_client.submit_answers(get_form_id(await environment.wait_for_opened_url()), answers).status
            == 200
        )
        return await task

    session = await agent.start_session((await agent.list_forms())["forms"][0]["id"], userId=mode)
    assert (await session.set_value("fullName", "Zoë 🙂"))["field"]["schemaValid"]
    assert (await session.next_question())["question"]["path"] == "age"
    assert (await session.previous_question())["question"]["path"] == "fullName"
    assert [problem["path"] for problem in (await session.validate_form())["problems"]] == ["email"]
    contact = {"fullName": "Zoë 🙂", "email": "zoe@example.com"}
    assert (
        (await submit_during_call(session.hand_off_form(), contact))["document"]
        == await session.get_document()
        == contact
    )
    assert [summary["status"] for summary in (await agent.list_user_forms(userId=mode))["sessions"]] == ["complete"]

    ephemeral = await submit_during_call(agent.create_form(spec=RELEASE_SPEC), {"ship": True})
    assert (await agent.wait_for_response(form_id=ephemeral["form_id"]))["answers"] == {"Ship it?": True}
    persistent = await submit_during_call(agent.create_form(spec=RELEASE_SPEC | {"persistent": True}), {"ship": False})
    assert (await agent.list_submissions(form_id=persistent["form_id"]))["submissions"][0]["answers"] == {"ship": False}

    assert (await agent.formloom_collect(**build_form(build_field("name"))))["answers"] == {"name": "From the dialog"}
    password = build_form(build_field("word", hints={"display": "password"}))
    assert (await submit_during_call(agent.formloom_collect(**password), {"word": "x"}))["answers"] == {"word": MASK}
    assert called_tool_names == {tool.name for tool in (await agent.client.list_tools()).tools}


@pytest.fixture(scope="module")
def http_environment(tmp_path_factory):
    environment = IsolatedEnvironment(tmp_path_factory.mktemp("http"))
    with environment.run_http_server(WEBHOOK_SECRET=SECRET["x-webhook-secret"]) as environment.url:
        yield environment


@pytest.mark.parametrize("mode", PROTOCOL_MODES.values(), ids=PROTOCOL_MODES)
async def test_every_tool_over_stdio(environment, mode):
    async with environment.connect_stdio(
        mode=mode, elicitation_callback=ScriptedElicitation({"name": "From the dialog"})
    ) as agent:
        await call_every_tool(agent, environment, mode)
    assert (environment.directory / "stderr").read_text() == ""


@pytest.mark.parametrize("mode", PROTOCOL_MODES.values(), ids=PROTOCOL_MODES)
async def test_every_tool_over_http(http_environment, mode):
    async with httpx2.AsyncClient(headers=SECRET, timeout=60, trust_env=False) as connection:
        transport = streamable_http_client(http_environment.url, http_client=connection)
        async with Client(
            transport, mode=mode, elicitation_callback=ScriptedElicitation({"name": "From the dialog"})
        ) as client:
            await call_every_tool(AgentClient(client), http_environment, mode)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 401),
        ({"x-webhook-secret": "guess"}, 401),
        (SECRET | {"Origin": "https://elsewhere.example"}, 403),
        (SECRET | {"Host": "elsewhere.example"}, 403),
    ],
)
def test_http_endpoint_enforces_access_control(http_environment, headers, status):
    assert (
        http_environment.http_client("POST", "/mcp", {"jsonrpc": "2.0", "id": 1, "method": "ping"}, headers).status
        == status
    )


def test_the_typescript_client_completes_a_form(environment):
    form = build_form(build_field("days", "select", options=build_options("sat", "sun"), multiple=True))
    command = ["node", Path(__file__).with_name("client.mjs"), json.dumps(form), *FORMWRIGHT, "mcp"]
    result = subprocess.run(command, env=environment.variables, stdout=subprocess.PIPE, check=True, timeout=60)
    assert json.loads(result.stdout) == {
        "tools": 13,
        "status": "complete",
        "document": {"attendeeName": "Ada", "email": "ada@example.com", "workshopInterests": ["Security"]},
        "answers": {"days": ["sun"]},
    }


def build_jsonrpc_script(version, capabilities, *calls):
    initialize_params = {
        "protocolVersion": version,
        "capabilities": capabilities,
        "clientInfo": {"name": "script", "version": "1"},
    }
    messages = [{"id": 0, "method": "initialize", "params": initialize_params}, {"method": "notifications/initialized"}]
    messages += [
        {"id": id, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        for id, (name, arguments) in enumerate(calls, 1)
    ]
    return "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)


def test_piped_script_receives_every_response_on_stdout(environment):
    (forms := environment.directory / "forms").mkdir()
    (forms / "bad.json").write_text("{")
    (forms / "good.yaml").write_text("properties: {name: {}}")
    script = build_jsonrpc_script("2024-11-05", {}, ("list_forms", {}), ("start_form_session", {"formId": "good"}))
    command = [*FORMWRIGHT, "mcp", "--forms", forms]
    result = subprocess.run(
        command, input=script, env=environment.variables, capture_output=True, text=True, timeout=60
    )
    replies = {reply["id"]: reply["result"] for reply in map(json.loads, result.stdout.splitlines())}
    assert (result.returncode, replies[0]["protocolVersion"]) == (0, "2024-11-05")
    assert json.loads(replies[1]["content"][0]["text"])["forms"] == [{"id": "good"}]
    assert json.loads(replies[2]["content"][0]["text"])["session"]["currentQuestionPath"] == "name"
    assert result.stderr.startswith(f"{forms / 'bad.json'} was not loaded: line 1")
    assert len(result.stderr.splitlines()) == 1


def test_june_2025_client_receives_that_revisions_schema(environment):
    single_choice_form, multiple_choice_form = (
        build_form(build_field("day", "select", options=build_options("sat"), multiple=multiple))
        for multiple in (False, True)
    )
    script = build_jsonrpc_script(
        "2025-06-18",
        {"elicitation": {}},
        ("formloom_collect", single_choice_form),
        ("formloom_collect", multiple_choice_form),
    )
    command, variables = [*FORMWRIGHT, "mcp", "--store", "memory"], environment.variables | {"BROWSER": "false"}
    variables = {name: value for name, value in variables.items() if "DISPLAY" not in name}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables, text=True) as server:
        print(script, end="", file=server.stdin, flush=True)
        _, dialog, reply = (json.loads(server.stdout.readline()) for _ in range(3))
        server.send_signal(signal.SIGINT)
        assert server.wait(20) == -signal.SIGINT
    day = {"type": "string", "title": "Day", "enum": ["sat"], "enumNames": ["Sat"]}
    assert dialog["params"]["requestedSchema"]["properties"] == {"day": day}
    assert (reply["id"], reply["result"]["structuredContent"]["status"]) == (2, "pending")


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["--tools", "fil"], 'Did you mean "fill"?'),
        (["--forms", "nowhere"], "'nowhere' does not exist"),
        (["--surface", "nowhere"], "No surface.json exists at path nowhere"),
        (["--llm-url", "localhost:11434"], 'Invalid --llm-url "localhost:11434"'),
        (["--http", "--host", "0.0.0.0"], "Set WEBHOOK_SECRET"),
        (["--host", "0.0.0.0"], "Set WEBHOOK_SECRET"),
    ],
)
def test_invalid_options_print_error(arguments, expected_message):
    environment = {"FORMWRIGHT_STORE": "memory", "WEBHOOK_SECRET": None}
    result = CliRunner().invoke(main, ["mcp", *arguments], env=environment)
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert expected_message in result.stderr
