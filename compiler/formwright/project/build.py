"""Build the content of a project's output directory in memory."""

from collections.abc import Mapping
from importlib.resources import files as get_package_files
from typing import NamedTuple

from formwright.emit.artifacts import Artifacts, emit_surface_artifacts
from formwright.project.config import PACKAGE_JSON, Project
from formwright.project.manifest import MANIFEST, MANIFEST_FORMAT, format_manifest


class Build(NamedTuple):
    surfaces: dict[str, Artifacts]
    files: dict[str, str]
    """The text of each file by its path in the output directory, with the manifest last."""


def build_project(project: Project, skipped_surface_files: Mapping[str, Mapping[str, str]] | None = None) -> Build:
    """Build `project`. `skipped_surface_files` has the existing files of each surface that `load_project` skipped."""
    surfaces = {
        name: emit_surface_artifacts(
            surface.source, surface.capabilities, project.templates, surface.targets, project.providers, surface.forms
        )
        for name, surface in project.surfaces.items()
    }
    files: dict[str, str] = {}
    for name in project.surface_names:
        if name in surfaces:
            files |= {f"{name}/{path}": text for path, text in surfaces[name].files.items()}
        else:
            files |= (skipped_surface_files or {})[name]
    if any(f"{name}/validator.js" in files for name in project.surface_names):
        files |= _read_javascript_runtime()
        if not project.has_own_package_json:
            files[PACKAGE_JSON] = '{\n  "type": "module"\n}\n'
    manifest = {
        "generator": "formwright",
        "format": MANIFEST_FORMAT,
        "name": project.name,
        "version": project.version,
        "surfaces": project.surface_names,
        "files": sorted(files),
    }
    return Build(surfaces, {**files, MANIFEST: format_manifest(manifest)})


def _read_javascript_runtime() -> dict[str, str]:
    directory = get_package_files("formwright") / "generated" / "web"
    return {name: (directory / name).read_text("utf-8") for name in ("runtime.js", "runtime.d.ts")}
