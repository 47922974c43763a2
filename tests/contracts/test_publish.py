"""Test the `publish` and `verify` commands."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import formwright as fw
from formwright.contracts.publish import registry
from formwright.contracts.versions import Version


@pytest.fixture
def publish_version(small_project, run_cli):
    return lambda version, *options, status=0: run_cli(
        "publish", "--to", "out", "--version", version, *options, status=status
    )


def read_registry_files():
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path("out").rglob("[!.]*") if path.is_file()}


def read_indexed_versions():
    entry = json.loads(Path("out/index.json").read_text())["names"]["tiny"]
    return entry["latest"], list(entry["versions"])


def test_version_contains_every_target_with_schema_id(publish_version, run_cli, replace_in_file):
    replace_in_file(
        "formwright.yaml", "name: tiny", "name: tiny\ntargets: [prompts]\nbaseUrl: https://example.com/forms/"
    )
    run_cli("publish", "--to", "out")
    directory = Path("out/tiny/1.2.0")
    schema = json.loads((directory / "ask/schema.json").read_text())
    assert schema.pop("$id") == "https://example.com/forms/tiny/1.2.0/ask/schema.json"
    assert schema == fw.Surface.load(directory / "ask").schema
    assert {"models.py", "index.ts", "vectors.jsonl", "tools"} < {path.name for path in (directory / "ask").iterdir()}
    subprocess.run(["sha256sum", "--check", "--strict", "--quiet", "SHA256SUMS"], cwd=directory, check=True)
    assert run_cli("diff", "out", ".").stdout == "No change.\n"


def test_published_version_is_immutable(publish_version, replace_in_file):
    publish_version("1.0.0")
    original_files = read_registry_files()
    assert "already published" in publish_version("1.0.0").stdout
    assert "ask/schema.json" in publish_version("1.0.0", "--base-url", "https://example.com", status=1).stderr
    assert read_registry_files() == original_files
    shutil.rmtree("out/tiny/1.0.0")
    publish_version("1.0.0", "--base-url", "https://example.com", status=1)
    publish_version("1.0.0")
    assert {path: content for path, (content, _) in read_registry_files().items()} == {
        path: original_files[path][0] for path in original_files
    }


def test_bump_is_checked_against_previous_and_next_versions(publish_version, replace_in_file):
    publish_version("1.9.0")
    replace_in_file("formwright.yaml", "maxFields: 2", "maxFields: 3")
    assert "Publish 1.10.0." in publish_version("1.9.1", status=1).stderr
    publish_version("1.11.0")
    assert "maxItems was 2, and is now 3" in Path("out/tiny/1.11.0/CHANGELOG.md").read_text()
    publish_version("1.10.0")
    assert "already published" in publish_version("1.11.0").stdout
    replace_in_file("formwright.yaml", "maxFields: 3", "maxFields: 4")
    assert "Published version 1.9.0 would be an insufficient bump" in publish_version("1.8.0", status=1).stderr
    assert read_indexed_versions() == ("1.11.0", ["1.9.0", "1.10.0", "1.11.0"])


@pytest.mark.parametrize(
    ("version", "expected"), [("1.2.3", ["2.0.0", "1.3.0", "1.2.4"]), ("0.2.3", ["0.3.0", "0.2.4", "0.2.4"])]
)
def test_apply_bump_returns_lowest_allowed_version(version, expected):
    assert [str(Version.parse(version).apply_bump(bump)) for bump in ("major", "minor", "patch")] == expected


@pytest.mark.parametrize("version", ["1.0", "v1.0.0", "01.0.0", "1.0.0-rc1", "../1.0.0", "1.0.0\n", ""])
def test_invalid_version_is_rejected(publish_version, version):
    assert "expected MAJOR.MINOR.PATCH" in publish_version(version, status=2).stderr
    assert not Path("out").exists()


@pytest.mark.parametrize(("last_file", "stored"), [("models.py", []), ("index.json", ["1.0.0"])])
def test_crash_leaves_no_partial_version(publish_version, run_cli, last_file, stored):
    program = f"""if True:
        import os
        from formwright.cli import main
        from formwright.contracts.publish import registry
        write = registry._write_durably
        registry._write_durably = lambda path, data: os._exit(9) if path.name == {last_file!r} else write(path, data)
        main(["publish", "--to", "out", "--version", "1.0.0"])"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    assert [path.name for path in Path("out/tiny").glob("*")] == stored
    publish_version("1.0.0")
    run_cli("verify", "out")
    assert not Path("out", registry._STAGING_DIRECTORY).exists()


def test_concurrent_publishes_of_same_version_conflict(small_project, run_cli):
    command = [sys.executable, "-m", "formwright", "publish", "--to", "out", "--version"]
    argument_lists = [["1.0.0"], ["1.0.0", "--base-url", "https://example.com"], ["1.0.1"]]
    processes = [subprocess.Popen(command + arguments, stderr=subprocess.DEVNULL) for arguments in argument_lists]
    statuses = [process.wait() for process in processes]
    assert (sorted(statuses[:2]), statuses[2]) == ([0, 1], 0)
    assert read_indexed_versions() == ("1.0.1", ["1.0.0", "1.0.1"])
    run_cli("verify", "out")


def test_verify_reports_each_integrity_error(publish_version, run_cli, replace_in_file):
    publish_version("1.0.0")
    directory = Path("out/tiny/1.0.0")
    shutil.copytree(directory, "out/tiny/3.0.0")
    shutil.copytree(directory, "standalone")
    run_cli("verify", "standalone")
    replace_in_file(directory / "ask/prompt.md", "form", "farm")
    (directory / "ask/models.py").unlink()
    (directory / "ask/extra.py").touch()
    expected_lines = [
        "out/tiny/1.0.0/ask/extra.py: error[unexpected]: The file is not listed in SHA256SUMS.",
        "out/tiny/1.0.0/ask/models.py: error[missing]: The path was published, but does not exist.",
        "out/tiny/1.0.0/ask/prompt.md: error[changed]: The content differs from the published content.",
    ]
    assert run_cli("verify", directory, status=1).stdout.splitlines() == expected_lines
    for path in ("out", "out/tiny"):
        unlisted_line, *other_lines = run_cli("verify", path, status=1).stdout.splitlines()
        assert (unlisted_line.startswith("out/tiny/3.0.0: error[unlisted]"), other_lines) == (True, expected_lines)
    assert "1.0.0 of tiny failed verification" in publish_version("1.0.1", status=1).stderr
    replace_in_file("out/index.json", '"latest": "1.0.0"', '"latest": "3.0.0"')
    assert "out/index.json: error[changed]" in run_cli("verify", "out", status=1).stdout
    (directory / "SHA256SUMS").write_text("")
    assert "SHA256SUMS: error[changed]" in run_cli("verify", "out", status=1).stdout
    shutil.rmtree(directory)
    assert "out/tiny/1.0.0: error[missing]" in run_cli("verify", "out", status=1).stdout


def test_foreign_index_is_not_overwritten(publish_version, run_cli):
    Path("out").mkdir()
    assert "contains no published version" in run_cli("verify", "out", status=2).stderr
    for content, message in (('{"pages": []}', "not written by Formwright"), ('{"format": 2}', "Upgrade Formwright")):
        Path("out/index.json").write_text(content)
        assert message in publish_version("1.0.0", status=2).stderr
        assert Path("out/index.json").read_text() == content
