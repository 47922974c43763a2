"""Run the headless store's tests in Node."""

import subprocess
from pathlib import Path


def test_store_in_node():
    result = subprocess.run(
        ["node", Path(__file__).with_name("store.test.js")], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
