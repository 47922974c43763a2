"""Add a version to a registry atomically, after checking its version number against the adjacent versions."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import orjson
from filelock import FileLock

from formwright.contracts.diff.changes import Change, get_required_bump
from formwright.contracts.diff.release_diff import compare_releases
from formwright.contracts.diff.report import format_text_report
from formwright.contracts.publish.checksums import CHECKSUMS_FILE, compute_digest, parse_checksums, verify_version
from formwright.contracts.publish.contents import PACKAGE_SUFFIXES, VersionContents
from formwright.contracts.publish.wheel import to_python_name
from formwright.contracts.releases import Release, load_release_from_path
from formwright.contracts.versions import INDEX_FILE, Version, format_index, list_stored_versions, read_index
from formwright.errors import FormwrightError
from formwright.project.config import Project
from formwright.project.manifest import MANIFEST

_LOCK_FILE = ".lock"
_STAGING_DIRECTORY = ".draft"
_MAX_REPORTED_FILES = 5


class PublishRejectedError(FormwrightError):
    """The version conflicts with a version that is already published."""


class PublishResult(NamedTuple):
    directory: Path
    is_new: bool
    changes: list[Change]
    warnings: list[str]


def publish_project(project: Project, registry_root: Path) -> PublishResult:
    contents = VersionContents(project)
    registry_root.mkdir(parents=True, exist_ok=True)
    with FileLock(registry_root / _LOCK_FILE):
        # The staging directory exists here only if an earlier process crashed.
        shutil.rmtree(registry_root / _STAGING_DIRECTORY, ignore_errors=True)
        try:
            return _PackageVersions(registry_root, contents).add_version()
        finally:
            shutil.rmtree(registry_root / _STAGING_DIRECTORY, ignore_errors=True)


class _PackageVersions:
    """The published versions of one package. The caller must hold the registry lock."""

    def __init__(self, root: Path, contents: VersionContents) -> None:
        self.root, self.contents = root, contents
        self.name, self.version = contents.project.name, contents.version
        self.index = read_index(root)
        for other_name in self.index:
            if other_name != self.name and to_python_name(other_name) == to_python_name(self.name):
                raise PublishRejectedError(
                    f"Package name {self.name!r} conflicts with the published name {other_name!r}: "
                    f"both normalize to {to_python_name(self.name)!r}."
                )
        self.digests = self.index.setdefault(self.name, {})
        # A stored version that is not indexed is complete: its process stopped before it updated the index.
        for version in list_stored_versions(root / self.name):
            if version not in self.digests:
                checksums_path = self._get_verified_directory(version) / CHECKSUMS_FILE
                self.digests[version] = compute_digest(checksums_path.read_bytes())

    def add_version(self) -> PublishResult:
        directory = self.root / self.name / str(self.version)
        is_new = not directory.exists()
        lower_versions = [version for version in self.digests if version < self.version]
        previous_version = max(lower_versions, default=None) if is_new else self._read_previous_version()
        changes = (
            compare_releases(self._load_release(previous_version), self.contents.release) if previous_version else []
        )
        if self.version in self.digests:
            files = self.contents.build_files(previous_version, changes)
            self._check_content_unchanged(directory, files)
        else:
            self._check_bumps(previous_version, changes)
            files = self.contents.build_files(previous_version, changes)
        if is_new:
            self._store_files(files, directory)
            self.digests[self.version] = compute_digest(files[CHECKSUMS_FILE])
        index_path, index_content = self.root / INDEX_FILE, format_index(self.index).encode()
        if not index_path.exists() or index_path.read_bytes() != index_content:
            staged_path = self.root / _STAGING_DIRECTORY / INDEX_FILE
            _write_durably(staged_path, index_content)
            staged_path.replace(index_path)
        return PublishResult(directory, is_new, changes, self.contents.warnings)

    def _get_verified_directory(self, version: Version) -> Path:
        directory = self.root / self.name / str(version)
        if errors := list(verify_version(directory, self.digests.get(version))):
            summary = f"Version {version} of {self.name} failed verification. Restore it before publishing."
            raise PublishRejectedError("\n".join([*map(str, errors), summary]))
        return directory

    def _load_release(self, version: Version) -> Release:
        return load_release_from_path(self._get_verified_directory(version))

    def _read_previous_version(self) -> Version | None:
        """Read `previous` from the manifest, because a later backport may now precede this version."""
        previous_version = orjson.loads((self._get_verified_directory(self.version) / MANIFEST).read_bytes())[
            "previous"
        ]
        return Version.parse(previous_version) if previous_version else None

    def _check_content_unchanged(self, directory: Path, files: Mapping[str, bytes]) -> None:
        if compute_digest(files[CHECKSUMS_FILE]) == self.digests[self.version]:
            return
        old_digests = parse_checksums((directory / CHECKSUMS_FILE).read_bytes()) if directory.exists() else {}
        new_digests = parse_checksums(files[CHECKSUMS_FILE])
        # The archives contain only the other files, and their bytes depend on the zlib version.
        names = [name for name in old_digests | new_digests if not name.endswith(PACKAGE_SUFFIXES)]
        if changed_names := [name for name in names if old_digests.get(name) != new_digests.get(name)]:
            message = f"Version {self.version} of {self.name} was published with other content. Use a new version."
            if len(changed_names) > _MAX_REPORTED_FILES:
                changed_names[_MAX_REPORTED_FILES:] = ["..."]
            details = f" Changed files: {', '.join(changed_names)}" if old_digests else ""
            raise PublishRejectedError(message + details)

    def _check_bumps(self, previous: Version | None, changes: list[Change]) -> None:
        if previous and self.version < (min_version := previous.apply_bump(get_required_bump(changes))):
            message = f"Version {self.version} is an insufficient bump from {previous}. Publish {min_version}."
            raise PublishRejectedError(format_text_report(_select_highest_bump_changes(changes)) + message)
        if next_version := min((version for version in self.digests if version > self.version), default=None):
            changes = compare_releases(self.contents.release, self._load_release(next_version))
            if next_version < self.version.apply_bump(get_required_bump(changes)):
                message = f"Published version {next_version} would be an insufficient bump from {self.version}."
                raise PublishRejectedError(format_text_report(_select_highest_bump_changes(changes)) + message)

    def _store_files(self, files: Mapping[str, bytes], directory: Path) -> None:
        staged_directory = self.root / _STAGING_DIRECTORY / "version"
        for name, content in files.items():
            _write_durably(staged_directory / name, content)
        directory.parent.mkdir(exist_ok=True)
        staged_directory.rename(directory)


def _select_highest_bump_changes(changes: list[Change]) -> list[Change]:
    highest_bump = get_required_bump(changes)
    return [change for change in changes if change.bump == highest_bump]


def _write_durably(path: Path, content: bytes) -> None:
    """Write and fsync `path`, so that a power failure after the rename cannot leave an empty file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
