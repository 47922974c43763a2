import os

import pytest

from formwright.server.service import FormService
from formwright.server.stores import open_store
from formwright.server.stores.upstash import UpstashStore
from tests.support.processes import SETTING_PREFIXES, run_form_server, run_redis_server
from tests.support.upstash import run_upstash_proxy


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(SETTING_PREFIXES)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture(scope="package")
def shared_redis():
    with run_redis_server() as client:
        yield client


@pytest.fixture
def redis(shared_redis):
    shared_redis.config_set("maxmemory", 0)
    shared_redis.flushall()
    return shared_redis


@pytest.fixture
def upstash(redis):
    with run_upstash_proxy(redis, "token") as proxy:
        yield proxy


@pytest.fixture(params=["sqlite", "redis", "upstash"])
def store_factory(request, tmp_path):
    """Open the same store on each call, as another server instance would."""
    if request.param == "upstash":
        url = request.getfixturevalue("upstash").url
        return lambda: UpstashStore(url, "token")
    location = request.getfixturevalue("redis").url if request.param == "redis" else tmp_path / "forms.db"
    return lambda: open_store(location)


@pytest.fixture
async def store(store_factory):
    async with store_factory() as opened_store:
        yield opened_store


@pytest.fixture
async def service():
    async with open_store("memory") as opened_store:
        yield FormService(opened_store)


@pytest.fixture(scope="package")
def http(tmp_path_factory):
    directory = tmp_path_factory.mktemp("server")
    options = ("--max-upload-mib", "1", "--upload-quota-mib", "2")
    with run_form_server(directory / "forms.db", *options, XDG_DATA_HOME=str(directory)) as server:
        yield server


@pytest.fixture
def local_server(http, monkeypatch):
    """The shared server, with the environment set so that clients find it and its token."""
    monkeypatch.setenv("FORMLOOP_PORT", str(http.port))
    monkeypatch.setenv("XDG_DATA_HOME", http.data_home)
    return http
