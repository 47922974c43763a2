"""Load the surfaces of an output directory, a project, a published version or a git ref."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import orjson

from formwright.api.surface import Surface
from formwright.contracts.git import check_out_reference
from formwright.contracts.versions import INDEX_FILE, read_index
from formwright.errors import FormwrightError, format_suggestion
from formwright.json_values import JsonObject
from formwright.project.build import Build, build_project
from formwright.project.config import Project, load_project
from formwright.project.config_path import CONFIG_NAME
from formwright.project.manifest import MANIFEST, read_manifest_files


class Release(NamedTuple):
    surfaces: dict[str, Surface]
    tool_files: dict[str, list[str]]
    """The file names in each surface's `tools` directory."""
    fixed_forms: dict[str, dict[str, JsonObject]]
    """Each surface's fixed forms, by name."""
    is_partial: bool = False
    """Whether the reference named one surface rather than a whole project."""

    @classmethod
    def from_files(cls, surfaces: dict[str, Surface], paths: Iterable[str], read_text: Callable[[str], str]) -> Self:
        release = cls(surfaces, {name: [] for name in surfaces}, {name: {} for name in surfaces})
        for path in sorted(paths):
            match path.split("/"):
                case [surface_name, "tools", file_name]:
                    release.tool_files[surface_name].append(file_name)
                case [surface_name, "forms", file_name] if file_name.endswith(".json"):
                    release.fixed_forms[surface_name][file_name.removesuffix(".json")] = _parse_form(
                        path, read_text(path)
                    )
        return release

    @classmethod
    def from_build(cls, build: Build) -> Self:
        surfaces = {name: Surface.from_json(build.files[f"{name}/surface.json"].encode()) for name in build.surfaces}
        return cls.from_files(surfaces, build.files, build.files.__getitem__)

    @classmethod
    def from_project(cls, project: Project) -> Self:
        """Build `project` without the targets that a release does not read."""
        surfaces = {
            name: surface._replace(targets=("tools",) if "tools" in surface.targets else ())
            for name, surface in project.surfaces.items()
        }
        return cls.from_build(build_project(replace(project, surfaces=surfaces)))

    def get_surface(self, name: str) -> Surface:
        if name not in self.surfaces:
            raise FormwrightError(f'Unknown surface "{name}". {format_suggestion(name, list(self.surfaces))}')
        return self.surfaces[name]


def load_release(reference: str) -> Release:
    """Load `reference` as a path if that path exists, and otherwise as a git ref."""
    if Path(reference).exists():
        return load_release_from_path(Path(reference))
    with check_out_reference(reference) as path:
        return load_release_from_path(path)


def load_release_from_path(path: Path) -> Release:
    directory = path if path.is_dir() else path.parent
    if path.name == "surface.json" or (path / "surface.json").is_file():
        name, output_directory = directory.resolve().name, directory.resolve().parent
        paths = [f"{name}/{file.parent.name}/{file.name}" for file in directory.glob("*/*.json")]
        release = Release.from_files({name: Surface.load(path)}, paths, partial(_read_text, output_directory))
        return release._replace(is_partial=True)
    if (path.is_dir() or path.name == MANIFEST) and (paths := read_manifest_files(directory)):
        names = [file.partition("/")[0] for file in paths if file.endswith("/surface.json")]
        surfaces = {name: Surface.load(directory / name) for name in names}
        return Release.from_files(surfaces, paths, partial(_read_text, directory))
    if path.is_file() or (path / CONFIG_NAME).is_file():
        return Release.from_project(load_project(path))
    if version_directory := _find_latest_version_directory(path.resolve()):
        return load_release_from_path(version_directory)
    raise FormwrightError(f"{path} has no {MANIFEST}, surface.json or {CONFIG_NAME}, and is not a published package.")


def _read_text(directory: Path, relative_path: str) -> str:
    return (directory / relative_path).read_text("utf-8-sig")


def _parse_form(path: str, text: str) -> JsonObject:
    try:
        form: JsonObject = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise FormwrightError(f"The generated form {path} is not valid JSON: {error}.") from error
    return form


def _find_latest_version_directory(directory: Path) -> Path | None:
    if (directory / INDEX_FILE).is_file():
        if len(names := list(read_index(directory))) != 1:
            raise FormwrightError(
                f"Registry {directory} has {len(names)} packages: specify a package directory. "
                f"{format_suggestion('', names)}"
            )
        directory /= names[0]
    versions = read_index(directory.parent).get(directory.name)
    return directory / str(max(versions)) if versions else None
