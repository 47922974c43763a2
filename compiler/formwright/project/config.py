"""Load `formwright.yaml` as a `Project`, reporting all errors in it, its specs and its fixed forms together."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from formwright.api.spec_loader import compile_spec
from formwright.emit.artifacts import TARGETS
from formwright.emit.fixed_forms import FixedForm
from formwright.emit.templates import Templates
from formwright.errors import CompileError, Diagnostic
from formwright.frontend.documents import parse_document, read_document
from formwright.frontend.located_mapping import LocatedMapping, load_checked_mapping
from formwright.ir.capabilities import read_capabilities
from formwright.ir.model import Capabilities, Spec
from formwright.project.config_path import DEFAULT_OUTPUT_DIRECTORY, find_config_path
from formwright.project.fixed_forms import load_fixed_forms
from formwright.project.manifest import read_manifest_files
from formwright.providers import PROVIDERS

PACKAGE_JSON = "package.json"


class DeclaredSurface(NamedTuple):
    source: Spec
    capabilities: Capabilities
    targets: tuple[str, ...]
    forms: Mapping[str, FixedForm]
    sources: tuple[Path, ...]
    """The files of the spec and of the fixed forms."""


@dataclass(frozen=True)
class Project:
    name: str
    version: str
    base_url: str | None
    out: Path
    surface_names: tuple[str, ...]
    surfaces: dict[str, DeclaredSurface]
    """The surfaces that were not skipped."""
    providers: tuple[str, ...]
    templates: Templates
    has_own_package_json: bool
    """Whether `out` has a package.json that Formwright did not generate, and must leave alone."""
    sources: tuple[Path, ...]
    """The files of the top-level spec, which gives the default name and version, and the host's package.json."""


def load_project(
    config: Path | None = None, sources: list[Path] | None = None, skipped_surfaces: Collection[str] = ()
) -> Project:
    """Load the config file, or directory, `config`. Each spec and form file that is read is appended to `sources`."""
    return _ProjectLoader(find_config_path(config), [] if sources is None else sources).load_project(skipped_surfaces)


class _CompiledSpec(NamedTuple):
    spec: Spec | None
    is_valid: bool
    sources: tuple[Path, ...]


class _ProjectLoader:
    def __init__(self, config_path: Path, sources: list[Path]) -> None:
        self._base_directory = config_path.parent
        self._sources = sources
        self._diagnostics: list[Diagnostic] = []
        self._specs_by_reference: dict[str, _CompiledSpec] = {}
        exists = config_path.exists()
        document = read_document(config_path, self._diagnostics) if exists else parse_document("{}", str(config_path))
        self._config = load_checked_mapping(document, "config.schema.json", self._diagnostics)

    def load_project(self, skipped_surfaces: Collection[str]) -> Project:
        config = self._config
        spec, _, spec_sources = self._compile_spec(config)
        names = self._read_surface_names()
        surfaces = {
            name: surface
            for name in names
            if name not in skipped_surfaces
            and (surface := self._load_surface(config.get_mapping("surfaces").get_mapping(name)))
        }
        templates = self._load_templates()
        if self._diagnostics or spec is None:
            raise CompileError(self._diagnostics)
        out = self._base_directory / config.get("out", DEFAULT_OUTPUT_DIRECTORY)
        has_own_package_json = (out / PACKAGE_JSON).exists() and PACKAGE_JSON not in read_manifest_files(out)
        return Project(
            name=config.get("name", spec.name),
            version=config.get("version", spec.version),
            base_url=config.get("baseUrl"),
            out=out,
            surface_names=names,
            surfaces=surfaces,
            providers=tuple(provider for provider in PROVIDERS if provider in config.get("providers", PROVIDERS)),
            templates=templates,
            has_own_package_json=has_own_package_json,
            sources=(*spec_sources, out / PACKAGE_JSON) if has_own_package_json else spec_sources,
        )

    def _compile_spec(self, mapping: LocatedMapping) -> _CompiledSpec:
        """Compile the `spec` of `mapping`, once for all the surfaces that use it."""
        reference = mapping.get("spec", "formloom")
        if reference not in self._specs_by_reference:
            sources: list[Path] = []
            spec: Spec | None
            try:
                spec, diagnostics = compile_spec(
                    reference, self._base_directory, lambda: mapping.get_location("spec"), sources
                )
            except CompileError as error:
                spec, diagnostics = None, error.diagnostics
            self._diagnostics += diagnostics
            self._sources += sources
            self._specs_by_reference[reference] = _CompiledSpec(spec, not diagnostics, tuple(sources))
        return self._specs_by_reference[reference]

    def _read_surface_names(self) -> tuple[str, ...]:
        surfaces = self._config.get_mapping("surfaces")
        names_by_lowercase: dict[str, str] = {}
        for name in surfaces:
            if (other_name := names_by_lowercase.setdefault(name.lower(), name)) != name:
                message = f'"{name}" and "{other_name}" would share a directory on macOS and Windows.'
                self._diagnostics.append(Diagnostic(surfaces.get_location(name), "name-taken", message))
        return tuple(surfaces or ["default"])

    def _load_surface(self, mapping: LocatedMapping) -> DeclaredSurface | None:
        spec, is_spec_valid, spec_sources = self._compile_spec(mapping if "spec" in mapping else self._config)
        if spec is None:
            return None
        capabilities, errors = read_capabilities(spec, mapping)
        self._diagnostics += [Diagnostic(mapping.get_location(*path), rule, message) for path, rule, message in errors]
        form_files = mapping.get_mapping("forms")
        form_paths = [self._base_directory / file for file in form_files.values()]
        self._sources += form_paths
        forms = {}
        if form_files and is_spec_valid and not errors:
            forms = load_fixed_forms(form_files, self._base_directory, spec, capabilities, self._diagnostics)
        targets = tuple(mapping.get("targets", self._config.get("targets", TARGETS)))
        return DeclaredSurface(spec, capabilities, targets, forms, (*spec_sources, *form_paths))

    def _load_templates(self) -> Templates:
        if "templates" not in self._config:
            return Templates()
        directory = self._base_directory / self._config["templates"]
        if not directory.is_dir():
            message = f'Template directory "{directory}" does not exist.'
            self._diagnostics.append(Diagnostic(self._config.get_location("templates"), "folder-not-found", message))
            return Templates()
        templates = Templates(directory)
        self._diagnostics += templates.check_override_names()
        return templates
