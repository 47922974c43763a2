"""Compare a build with the output directory and update it, modifying only the files that its manifest lists."""

import difflib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from formwright.errors import FormwrightError
from formwright.project.manifest import (
    MANIFEST,
    format_manifest,
    read_manifest,
    read_manifest_files,
    read_normalized_text,
)


class Difference(NamedTuple):
    path: Path
    kind: Literal["missing", "changed", "leftover", "foreign"]
    """A foreign file exists at the path of a generated file, but is not listed in the manifest."""
    actual: str
    expected: str

    def format_diff(self) -> str:
        actual_lines, expected_lines = (text.splitlines(keepends=True) for text in (self.actual, self.expected))
        lines = difflib.unified_diff(actual_lines, expected_lines, str(self.path), f"{self.path} (generated)")
        return "".join(line if line.endswith("\n") else f"{line}\n" for line in lines)


def compare_output(output_directory: Path, files: Mapping[str, str], ignore_digests: bool = True) -> list[Difference]:
    """Return the differences from `files`, with the manifest last so that the next run completes an interrupted write.

    The manifest's digests only make a check faster, so by default outdated digests are not a difference.
    """
    listed_names = dict.fromkeys(read_manifest_files(output_directory))
    differences = [
        Difference(path, "leftover", read_normalized_text(path), "")
        for name in listed_names
        if name not in files and (path := output_directory / name).is_file()
    ]
    for name, expected in files.items():
        path = output_directory / name
        if not path.exists():
            differences.append(Difference(path, "missing", "", expected))
            continue
        actual = read_normalized_text(path)
        if name == MANIFEST and name in listed_names and ignore_digests:
            manifest = read_manifest(output_directory)
            manifest.pop("digests", None)
            actual = format_manifest(manifest)
        if actual != expected:
            differences.append(Difference(path, "changed" if name in listed_names else "foreign", actual, expected))
    return differences


def write_output(output_directory: Path, files: Mapping[str, str]) -> list[Difference]:
    """Write `files` and return the differences that were applied. Write nothing if a foreign file would be replaced."""
    differences = compare_output(output_directory, files, ignore_digests=False)
    if foreign_paths := [str(difference.path) for difference in differences if difference.kind == "foreign"]:
        raise FormwrightError(
            f"Nothing was written, because Formwright did not generate these files and will not overwrite them: "
            f'{", ".join(foreign_paths)}. Move them, or set "out" to another directory.'
        )
    for path, kind, _, expected in differences:
        if kind == "leftover":
            path.unlink()
            with suppress(OSError):
                for directory in path.relative_to(output_directory).parents[:-1]:
                    (output_directory / directory).rmdir()
        else:
            _write_atomically(path, expected)
    return differences


def _write_atomically(path: Path, text: str) -> None:
    """Replace `path` in one step, so that a watching bundler never reads a partial file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        temporary_path.write_bytes(text.encode())
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
