"""Define the `formwright` fixture, deferring its imports because pytest loads this module on every run."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from formwright.contracts.contract import Contract


@pytest.fixture(scope="module")
def formwright(request: pytest.FixtureRequest) -> Contract:
    """The `Contract` of the project in the nearest parent directory of the test file."""
    from formwright.contracts.contract import Contract

    return Contract.find_nearest(request.path)
