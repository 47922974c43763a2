import pytest

from tests.conformance.harness import Harness


@pytest.fixture(scope="session")
def harness(tmp_path_factory):
    return Harness(tmp_path_factory.mktemp("generated"))
