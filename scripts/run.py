"""Run Formwright, its checks or its benchmarks in the virtual environment `.venv`, using only the standard library.

python3 scripts/run.py test [PYTEST ARGUMENTS]    with no arguments, also lint, types and freshness
python3 scripts/run.py benchmarks [NAMES]
python3 scripts/run.py generate                   or any other `formwright` command
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

REPOSITORY_ROOT = Path(__file__).resolve().parent.parent
VENV_DIRECTORY = REPOSITORY_ROOT / ".venv"
BIN_DIRECTORY = VENV_DIRECTORY / ("Scripts" if os.name == "nt" else "bin")
NODE_MODULES = REPOSITORY_ROOT / "node_modules"

# Executable that the tests require -> its Debian package.
PACKAGES_BY_EXECUTABLE = {
    "git": "git",
    "node": "nodejs",
    "npm": "npm",
    "chromium": "chromium",
    "redis-server": "redis-server",
}


def run_command(*command: str | Path, cwd: Path = REPOSITORY_ROOT) -> None:
    # Packages are installed without bytecode, so each module must be cached when it is first imported.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    environment["PATH"] = f"{BIN_DIRECTORY}{os.pathsep}{os.environ['PATH']}"
    if exit_code := subprocess.call(command, cwd=cwd, env=environment):
        sys.exit(exit_code)


def run_install_step(name: str, input_paths: list[str], *command: str | Path, cwd: Path = REPOSITORY_ROOT) -> None:
    """Run `command` unless it has already succeeded for the current content of `input_paths`."""
    digest = hashlib.sha256(b"".join((REPOSITORY_ROOT / path).read_bytes() for path in input_paths)).hexdigest()
    stamp_path = VENV_DIRECTORY / f"{name}.installed"
    if not stamp_path.exists() or stamp_path.read_text() != digest:
        print(f"Installing {name} ...", flush=True)
        run_command(*command, cwd=cwd)
        stamp_path.write_text(digest)


def install_python_packages(name: str, *arguments: str) -> None:
    if not (VENV_DIRECTORY / "pyvenv.cfg").exists():
        venv.create(VENV_DIRECTORY, with_pip=True, symlinks=os.name != "nt")
    pip_command = (BIN_DIRECTORY / "pip", "--disable-pip-version-check", "install", "--quiet", "--no-compile")
    run_install_step(name, ["pyproject.toml", "requirements.txt"], *pip_command, *arguments, "--editable", ".")


def install_test_tools() -> None:
    if missing_packages := [
        package for executable, package in PACKAGES_BY_EXECUTABLE.items() if not shutil.which(executable)
    ]:
        if not shutil.which("apt-get") or os.geteuid() != 0:
            install_command = f"sudo apt-get install {' '.join(missing_packages)}"
            sys.exit(f"The tests require executables that are not on PATH. Run: {install_command}")
        run_command("apt-get", "update", "-qq")
        run_command("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq", "--yes", *missing_packages)
    install_python_packages("test-libraries", "--no-deps", "--requirement", "requirements.txt")
    npm_command = (shutil.which("npm") or "npm", "install", "--silent", "--no-package-lock", "--no-audit", "--no-fund")
    run_install_step("node-tools", ["package.json"], *npm_command)


def run_static_checks() -> None:
    run_command(BIN_DIRECTORY / "ruff", "check")
    run_command(BIN_DIRECTORY / "ruff", "format", "--check")
    run_command("node", NODE_MODULES / "@biomejs/biome/bin/biome", "check", "--error-on-warnings")
    run_command("node", NODE_MODULES / "typescript/bin/tsc", "--project", "typescript")
    run_command("node", "typescript/build.mjs", "--check")
    run_command(BIN_DIRECTORY / "formwright", "generate", "--check")
    run_command(BIN_DIRECTORY / "lint-imports", "--no-logo")
    run_command(BIN_DIRECTORY / "mypy")


def main(command: str = "--help", *arguments: str) -> None:
    if command == "test":
        install_test_tools()
        # The tests often wait for servers and browsers, which leaves time for the checks.
        with ThreadPoolExecutor(1) as executor:
            static_checks = None if arguments else executor.submit(run_static_checks)
            run_command(BIN_DIRECTORY / "pytest", "--quiet", "--numprocesses=auto", "--dist=loadfile", *arguments)
        if static_checks:
            static_checks.result()
    elif command == "benchmarks":
        install_test_tools()
        run_command(BIN_DIRECTORY / "python", "-m", "benchmarks", *arguments)
    else:
        install_python_packages("formwright", "--constraint", "requirements.txt")
        run_command(BIN_DIRECTORY / "formwright", command, *arguments, cwd=Path.cwd())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip checks requires-python
        sys.exit(f"Formwright requires Python 3.11 or newer, but this is Python {sys.version.split()[0]}.")
    main(*sys.argv[1:])
