import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.host_project import HostProject

_COMMON_SETTINGS = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=100, **_COMMON_SETTINGS)
settings.register_profile("long", max_examples=int(os.environ.get("FORMWRIGHT_EXAMPLES", "20000")), **_COMMON_SETTINGS)
settings.load_profile("quick")


@pytest.fixture
def host(tmp_path, monkeypatch):
    directory = tmp_path / "a directory é"
    directory.mkdir()
    monkeypatch.chdir(directory)
    return HostProject()
