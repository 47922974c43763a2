import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from mcp import Client

import formwright as fw
from formwright.mcp import form_presenter
from formwright.mcp.form_presenter import FormPresenter
from formwright.mcp.links import InProcessLinkProvider
from formwright.mcp.server import ServerConfig, create_server
from formwright.mcp.sessions.catalog import SAMPLES_DIRECTORY, Catalog
from formwright.mcp.sessions.llm_validation import LlmValidator
from formwright.server.service import FormService
from formwright.server.stores import open_store
from tests.mcp.harness import AgentClient, IsolatedEnvironment


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def environment(tmp_path):
    environment = IsolatedEnvironment(tmp_path)
    yield environment
    environment.kill_daemons()


@pytest.fixture
async def service():
    async with open_store("memory") as store:
        yield FormService(store)


@pytest.fixture
def opened_urls(monkeypatch):
    """Record the URLs that an in-process server opens in the browser."""
    urls = asyncio.Queue()

    async def record_url(presenter, url):
        if presenter.is_local:
            urls.put_nowait(url)
        return presenter.is_local

    monkeypatch.setattr(FormPresenter, "open_in_browser", record_url)
    return urls


@pytest.fixture
def connect(service, opened_urls):
    """Return a factory that starts an in-process server on the test's store and connects to it."""

    @asynccontextmanager
    async def connect(
        forms=SAMPLES_DIRECTORY,
        *,
        tools=("fill", "ask", "collect"),
        surface=None,
        llm=None,
        timeout=30,
        is_local=True,
        **client,
    ):
        config = ServerConfig(tools, Catalog(forms), surface or fw.Surface(), LlmValidator(llm, timeout))
        async with Client(
            create_server(config, FormPresenter(service, InProcessLinkProvider(service), is_local)), **client
        ) as connected_client:
            yield AgentClient(connected_client)

    return connect


@pytest.fixture
async def agent(connect):
    async with connect() as agent:
        yield agent


@pytest.fixture
def open_session(connect, tmp_path):
    """Return a factory that writes `content` to a form file and starts a session on it."""

    @asynccontextmanager
    async def open_session(content, **options):
        (tmp_path / "form.json").write_text(json.dumps(content))
        async with connect(tmp_path, **options) as agent:
            assert "errors" not in (listing := await agent.list_forms()), listing
            yield await agent.start_session("form")

    return open_session


@pytest.fixture
def no_wait(monkeypatch):
    """Make tools return "pending" without waiting for the respondent."""
    monkeypatch.setattr(form_presenter, "MAX_WAIT_SECONDS", 0)
