"""Test the package built, installed outside the checkout, and run from an empty directory."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY_ROOT = Path(__file__).parent.parent
PIP_INSTALL = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--no-compile"]


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("package")
    # With no target named, the wheel is built from the sdist.
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "--outdir", directory, REPOSITORY_ROOT], check=True
    )
    subprocess.run([*PIP_INSTALL, "--target", directory / "site", *directory.glob("*.whl")], check=True)
    return directory / "site"


def run_python(site_directory, directory, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(site_directory)}
    return subprocess.check_output([sys.executable, *arguments], cwd=directory, env=environment, text=True)


def test_wheel_contains_every_data_file(site_directory):
    for directory in ("spec", "templates", "generated"):
        source_files = {
            path.relative_to(REPOSITORY_ROOT)
            for path in (REPOSITORY_ROOT / directory).rglob("*.*")
            if path.suffix != ".pyc"
        }
        assert [path for path in source_files if not (site_directory / "formwright" / path).exists()] == []
    assert (site_directory / "formwright/py.typed").exists()


def test_installed_package_reproduces_committed_output(site_directory, tmp_path):
    assert run_python(site_directory, tmp_path, "-c", "import formwright; print(formwright.__file__)").startswith(
        str(site_directory)
    )
    run_python(site_directory, tmp_path, "-m", "formwright", "generate")
    for path in (REPOSITORY_ROOT / "generated/default").glob("*.*"):
        assert (tmp_path / "generated/default" / path.name).read_bytes() == path.read_bytes()


def test_installed_package_compiles_custom_spec_without_built_in_surfaces(site_directory, tmp_path):
    shutil.copytree(site_directory, tmp_path / "site", ignore=shutil.ignore_patterns("default", "rich"))
    shutil.copy(REPOSITORY_ROOT / "tests/compiler/specs/acme.yaml", tmp_path)
    (tmp_path / "formwright.yaml").write_text("spec: acme.yaml")
    run_python(tmp_path / "site", tmp_path, "-m", "formwright", "generate")
    assert "class RatingField" in (tmp_path / "generated/default/models.py").read_text()
