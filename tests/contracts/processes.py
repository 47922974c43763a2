"""Run a program with this environment's executables on PATH."""

import os
import subprocess
import sys
from pathlib import Path


def run_process(*command, cwd, status=0, **options):
    """Assert the exit `status` of `command`, and return its standard output and standard error."""
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    process = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, **options)
    assert process.returncode == status, process.stdout + process.stderr
    return process.stdout + process.stderr
