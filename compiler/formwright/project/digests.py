"""Hash the inputs and outputs of a build, so that `generate` can skip what is unchanged without compiling it.

The manifest's `digests` has one record per surface, and one for the project's other files. Each digest covers the
compiler, the settings, the templates, the source files and the generated files, with no absolute path or timestamp.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from formwright.json_values import JsonObject
from formwright.project.manifest import MANIFEST, format_manifest, read_normalized_text

PROJECT_RECORD = "."
"""The key of the record for the files outside the surfaces' directories."""

_PACKAGE_DIRECTORY = Path(__file__).parents[1]
# `project` and the layers below it. The import contract guarantees that no other module affects the output.
_COMPILER_PACKAGES = ("project", "api", "emit", "frontend", "ir", "runtime", "providers", "patterns")
_COMPILER_FILE_PATTERNS = (
    *("*.py", "spec/*.yaml", "spec/*.json", "templates/*.j2", "generated/web/runtime.*"),
    *(f"{package}/**/*.py" for package in _COMPILER_PACKAGES),
)


class BuildUnit(NamedTuple):
    """A surface, or the project's other files."""

    sources: Sequence[Path]
    files: Mapping[str, str]
    """The generated text, by path in the output directory."""
    warnings: Sequence[str] = ()


class DigestCalculator:
    def __init__(self, base_directory: Path, settings: JsonObject, output_directory: Path) -> None:
        """`settings` is the content of the config file in `base_directory`, which need not be valid."""
        self._base_directory = base_directory.absolute()
        self._output_directory = output_directory
        self._settings = settings
        self.template_paths = self._list_template_paths()
        """The `templates` directory and its files."""
        compiler_paths = [path for pattern in _COMPILER_FILE_PATTERNS for path in _PACKAGE_DIRECTORY.glob(pattern)]
        self._shared_digest = _hash_values(
            version("formwright"),
            _hash_files(compiler_paths, _PACKAGE_DIRECTORY),
            _hash_files(self.template_paths, self._base_directory),
        )

    def create_record(self, name: str, unit: BuildUnit) -> JsonObject:
        settings = self._settings
        if name != PROJECT_RECORD:
            surfaces = settings.get("surfaces")
            settings = {**settings, "surfaces": surfaces.get(name) if isinstance(surfaces, dict) else surfaces}
        sources = _hash_files(unit.sources, self._base_directory)
        files = {path: _hash_text(text) for path, text in unit.files.items()}
        record = {
            "digest": _hash_values(self._shared_digest, settings, sources, sorted(files.items()), unit.warnings),
            "sources": list(sources),
            "warnings": list(unit.warnings),
        }
        return {key: value for key, value in record.items() if value}

    def read_unchanged_units(self, manifest: JsonObject) -> dict[str, BuildUnit]:
        """Return the units whose inputs and files on disk still match their record in `manifest`."""
        records = manifest.get("digests")
        if not isinstance(records, dict):
            return {}
        files = {
            name: read_normalized_text(path)
            for name in manifest["files"]
            if (path := self._output_directory / name).is_file()
        }
        files[MANIFEST] = format_manifest({key: value for key, value in manifest.items() if key != "digests"})
        files_by_unit = group_files_by_unit(files)
        units = {}
        for name, record in records.items():
            if _is_record(record):
                sources = [self._base_directory / source for source in record.get("sources", ())]
                unit = BuildUnit(sources, files_by_unit.get(name, {}), record.get("warnings", ()))
                if self.create_record(name, unit) == record:
                    units[name] = unit
        return units

    def _list_template_paths(self) -> list[Path]:
        """Return the files under `templates` that are not hidden or generated, since a template may include any."""
        if not isinstance(directory_name := self._settings.get("templates"), str):
            return []
        directory, output_directory = self._base_directory / directory_name, self._output_directory.resolve()
        return [directory] + [
            path
            for path in directory.rglob("*")
            if not any(part.startswith(".") for part in path.relative_to(directory).parts)
            and path.is_file()
            and output_directory not in path.resolve().parents
        ]


def group_files_by_unit(files: Mapping[str, str]) -> dict[str, dict[str, str]]:
    groups: dict[str, dict[str, str]] = {}
    for path, text in files.items():
        directory, separator, _ = path.partition("/")
        groups.setdefault(directory if separator else PROJECT_RECORD, {})[path] = text
    return groups


def _is_record(record: Any) -> bool:
    return isinstance(record, dict) and all(
        isinstance(values, list) and all(isinstance(value, str) for value in values)
        for values in (record.get("sources", []), record.get("warnings", []))
    )


def _hash_files(paths: Iterable[Path], base_directory: Path) -> dict[str, str | None]:
    """Return the digest of each file, or None if it is missing, sorted by its path from `base_directory`."""
    digests = {}
    for path in map(Path.absolute, paths):
        name = (path.relative_to(base_directory) if path.is_relative_to(base_directory) else path).as_posix()
        digests[name] = _hash_text(read_normalized_text(path)) if path.is_file() else None
    return dict(sorted(digests.items()))


def _hash_values(*values: object) -> str:
    return _hash_text(json.dumps(values))


def _hash_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
