"""Test that sessions, answers and URLs survive the server process."""

import asyncio
import os
import signal
from urllib.parse import urlsplit

import pytest
from mcp import MCPError

import formwright as fw
from formwright.server.stores import Record, open_store
from tests.mcp.harness import RELEASE_SPEC, SessionClient, build_field, build_form, get_form_id
from tests.support.processes import HttpClient, run_form_server, run_redis_server, wait_until

pytestmark = pytest.mark.anyio


def is_reachable(url):
    parts = urlsplit(url)
    try:
        return HttpClient(parts.port)("GET", parts.path).status == 200
    except ConnectionError:
        return False


@pytest.fixture(params=["sqlite", "redis"])
def store_options(request):
    if request.param == "sqlite":
        yield []
    else:
        with run_redis_server() as redis:
            yield ["--store", redis.url]


async def test_sessions_urls_and_answers_survive_sigkill(environment, store_options):
    async with environment.connect_stdio(*store_options) as agent:
        session = await agent.start_session("demo-contact", userId="ada")
        await session.set_value("fullName", "Ada")
        await session.next_question()
        created, progress_received = await agent.create_form(spec=RELEASE_SPEC), asyncio.Event()
        wait = {"form_id": created["form_id"]}
        with pytest.raises(MCPError):  # The first wait times out; the process is killed during the second.
            await agent.client.call_tool("wait_for_response", wait, read_timeout_seconds=0.1)

        async def record_progress(*_):
            progress_received.set()

        interrupted_call = asyncio.create_task(agent.client.call_tool("wait_for_response", wait, 60, record_progress))
        await progress_received.wait()
        os.kill(agent.pid, signal.SIGKILL)
        with pytest.raises(MCPError):
            await interrupted_call

    assert is_reachable(created["form_url"])
    assert environment.http_client.submit_answers(created["form_id"], {"ship": True}).status == 200
    async with environment.connect_stdio(*store_options) as agent:
        assert (await agent.wait_for_response(**wait))["answers"] == {"Ship it?": True}
        [summary] = (await agent.list_user_forms(userId="ada"))["sessions"]
        assert (summary["sessionId"], summary["currentQuestionPath"]) == (session.id, "age")
        session = SessionClient(agent, session.id)
        assert (await session.set_value("email", "ada@example.com"))["session"]["status"] == "complete"
        assert await session.get_document() == {"fullName": "Ada", "email": "ada@example.com"}
    assert len(environment.get_daemon_pids()) == 1


async def test_a_form_server_on_the_same_store_is_used(environment):
    with run_form_server(environment.store, port=environment.port, XDG_DATA_HOME=str(environment.directory)):
        async with environment.connect_stdio() as agent:
            url = (await agent.create_form(spec=RELEASE_SPEC))["form_url"]
        assert (is_reachable(url), urlsplit(url).port, environment.get_daemon_pids()) == (True, environment.port, [])


async def test_daemon_avoids_port_of_other_store_and_restarts(environment):
    with run_form_server("memory", port=environment.port):
        async with environment.connect_stdio() as agent:
            error_text = await agent.get_error_text("create_form", spec=RELEASE_SPEC)
        assert error_text.startswith(f"Error: Port {environment.port} does not serve this store's forms")

        # Without FORMLOOP_PORT, the server tries the stored port first.
        async with open_store(environment.store) as store:
            assert [record async for record in store.iterate_records("forms")] == []
            await store.put_record(Record("mcp:port", {"format": 1, "port": environment.port}))
        del environment.variables["FORMLOOP_PORT"]
        async with environment.connect_stdio() as agent:
            url = (await agent.create_form(spec=RELEASE_SPEC))["form_url"]
        assert is_reachable(url)
        assert urlsplit(url).port != environment.port

    environment.kill_daemons()
    wait_until(lambda: not is_reachable(url))
    async with environment.connect_stdio():
        await asyncio.to_thread(wait_until, lambda: environment.get_daemon_pids() and is_reachable(url))


async def test_memory_store_serves_pages_until_process_exits(environment):
    async with environment.connect_stdio("--store", "memory", "--tools", "ask") as agent:
        urls = [(await agent.create_form(spec=RELEASE_SPEC))["form_url"] for _ in range(2)]
        assert all(map(is_reachable, urls))
        environment.http_client.submit_answers(get_form_id(urls[0]), {"ship": True})
        assert (await agent.wait_for_response(form_id=get_form_id(urls[0])))["answers"] == {"Ship it?": True}
    assert (is_reachable(urls[1]), environment.get_daemon_pids(), environment.store.exists()) == (False, [], False)


async def test_host_field_type_is_served_and_validated(environment):
    spec = "{name: acme, version: 1.0.0, extends: formloom, fieldTypes: {stars: %s}}"
    stars = "{guide: Stars., answer: {type: integer, maximum: 5}, examples: [{id: a, type: stars, label: A}]}"
    (environment.directory / "acme.yaml").write_text(spec % stars)
    (environment.directory / "surface.json").write_bytes(fw.Surface(spec=environment.directory / "acme.yaml").to_json())
    async with environment.connect_stdio("--surface", environment.directory) as agent:
        collect_task = asyncio.create_task(agent.formloom_collect(**build_form(build_field("service", "stars"))))
        url = await environment.wait_for_opened_url()
        assert is_reachable(url)
        assert [
            environment.http_client.submit_answers(get_form_id(url), {"service": stars}).status for stars in (6, 5)
        ] == [
            400,
            200,
        ]
        assert (await collect_task)["answers"] == {"service": 5}
