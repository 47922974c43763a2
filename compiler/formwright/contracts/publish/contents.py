"""Build every file of one published version."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import orjson

from formwright.contracts.diff.changes import Change
from formwright.contracts.diff.report import format_markdown_report
from formwright.contracts.publish.checksums import CHECKSUMS_FILE, format_checksums
from formwright.contracts.publish.npm import build_npm_tarball
from formwright.contracts.publish.wheel import build_wheel
from formwright.contracts.releases import Release
from formwright.contracts.vectors import generate_vector_lines
from formwright.contracts.versions import Version
from formwright.emit.artifacts import TARGETS, format_json
from formwright.emit.templates import escape_markdown
from formwright.project.build import build_project
from formwright.project.config import Project
from formwright.project.manifest import MANIFEST

PACKAGE_SUFFIXES = (".whl", ".tgz")


class VersionContents:
    def __init__(self, project: Project) -> None:
        # The packages need every target, whichever targets the project enables.
        surfaces = {name: surface._replace(targets=TARGETS) for name, surface in project.surfaces.items()}
        self.project = replace(project, surfaces=surfaces)
        self.version = Version.parse(project.version)
        self._build = build_project(self.project)
        self.release = Release.from_build(self._build)
        self.warnings: list[str] = []

    def build_files(self, previous: Version | None, changes: Sequence[Change]) -> dict[str, bytes]:
        name, version = self.project.name, str(self.version)
        change_summary = f"Since {previous}: {format_markdown_report(changes)}" if previous else "The first version.\n"
        files = {
            **self._artifacts,
            "CHANGELOG.md": f"## {escape_markdown(name)} {version}\n\n{change_summary}".encode(),
        }
        packages = (
            build_wheel(name, version, self.release.surfaces, files),
            build_npm_tarball(name, version, self.release, files, self.project.providers),
        )
        files.update(packages)
        manifest = orjson.loads(self._build.files[MANIFEST])
        manifest |= {"files": sorted(files), "previous": previous and str(previous)}
        files[MANIFEST] = format_json(manifest).encode()
        return {**files, CHECKSUMS_FILE: format_checksums(files)}

    @cached_property
    def _artifacts(self) -> dict[str, bytes]:
        files = {path: text.encode() for path, text in self._build.files.items() if path != MANIFEST}
        for name, surface in self.release.surfaces.items():
            schema = surface.schema
            schema_with_id = {"$schema": schema["$schema"], "$id": self._get_schema_id(name), **schema}
            files[f"{name}/schema.json"] = format_json(schema_with_id).encode()
            files[f"{name}/vectors.jsonl"] = b"".join(
                generate_vector_lines(name, surface, report_warning=self.warnings.append)
            )
        return files

    def _get_schema_id(self, surface: str) -> str:
        path = f"{self.project.name}/{self.version}/{surface}/schema.json"
        base_url = self.project.base_url
        return f"{base_url.rstrip('/')}/{path}" if base_url else f"formwright:/{path}"
