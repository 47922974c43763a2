"""Update or check a project's output directory, compiling only the surfaces whose digests changed."""

from __future__ import annotations

import json
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from formwright.errors import CompileError
from formwright.frontend.documents import read_document
from formwright.json_values import JsonObject
from formwright.project.config_path import DEFAULT_OUTPUT_DIRECTORY, find_config_path
from formwright.project.digests import PROJECT_RECORD, BuildUnit, DigestCalculator, group_files_by_unit
from formwright.project.manifest import MANIFEST, format_manifest, read_manifest

if TYPE_CHECKING:
    from formwright.emit.artifacts import Artifacts
    from formwright.project.output import Difference


class GenerationResult(NamedTuple):
    output_directory: Path
    units: dict[str, BuildUnit]
    """Every surface by name, and the project's other files."""
    rebuilt_surfaces: dict[str, Artifacts]
    differences: list[Difference]


def generate_output(config: Path | None, check_only: bool, sources: list[Path]) -> GenerationResult:
    """Write the output of the project `config`, or only compare it. Every input path is appended to `sources`."""
    start_time_ns = time.time_ns()
    config_path = find_config_path(config)
    sources.append(config_path)
    settings = _read_settings(config_path)
    output_directory = config_path.parent / str(settings.get("out", DEFAULT_OUTPUT_DIRECTORY))
    calculator = DigestCalculator(config_path.parent, settings, output_directory)
    manifest = read_manifest(output_directory)
    units = calculator.read_unchanged_units(manifest)
    sources += calculator.template_paths
    sources += [source for unit in units.values() for source in unit.sources]
    if PROJECT_RECORD in units and units.keys() >= set(manifest["surfaces"]):
        return GenerationResult(output_directory, units, {}, [])

    # These imports take longer than the whole check above.
    from formwright.project.build import build_project
    from formwright.project.config import load_project
    from formwright.project.output import compare_output, write_output

    units.pop(PROJECT_RECORD, None)
    project = load_project(config, sources, skipped_surfaces=units)
    build = build_project(project, {name: unit.files for name, unit in units.items()})
    files_by_unit = group_files_by_unit(build.files)
    # A template may include a hidden file, or one in a linked directory, which the directory's listing omits.
    listed_paths = {path.resolve() for path in calculator.template_paths}
    included_paths = [path for path in project.templates.list_loaded_paths() if path.resolve() not in listed_paths]
    sources += included_paths
    for name, artifacts in build.surfaces.items():
        surface_sources = [*project.surfaces[name].sources, *included_paths]
        units[name] = BuildUnit(surface_sources, files_by_unit[name], artifacts.warnings)
    units[PROJECT_RECORD] = BuildUnit(project.sources, files_by_unit[PROJECT_RECORD])
    units = {name: units[name] for name in (PROJECT_RECORD, *project.surface_names)}
    if check_only:
        return GenerationResult(project.out, units, build.surfaces, compare_output(project.out, build.files))
    files = dict(build.files)
    records = {name: calculator.create_record(name, unit) for name, unit in units.items()}
    # The digest of a file that was saved during the build would describe content that was not compiled.
    if not is_any_modified_since(sources, start_time_ns):
        files[MANIFEST] = format_manifest(json.loads(files[MANIFEST]) | {"digests": records})
    return GenerationResult(project.out, units, build.surfaces, write_output(project.out, files))


def is_any_modified_since(paths: Iterable[Path], start_time_ns: int) -> bool:
    """Return whether a file in `paths` was modified between `start_time_ns` and now."""
    return any(path.is_file() and start_time_ns < path.stat().st_mtime_ns <= time.time_ns() for path in paths)


def _read_settings(config_path: Path) -> JsonObject:
    """Return the unvalidated content of the config file. `load_project` reports all its errors together."""
    try:
        settings = read_document(config_path).data if config_path.exists() else {}
    except CompileError:
        settings = None
    # No digest is ever recorded for an unknown key, so an unreadable config matches none.
    return settings if isinstance(settings, dict) else {"unreadable": True}
