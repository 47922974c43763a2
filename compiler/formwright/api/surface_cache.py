"""Compute the artifacts of a `Surface` lazily, and share them among equal surfaces."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import orjson

from formwright.errors import CompileError, FormwrightError, Location
from formwright.ir.capabilities import read_capabilities
from formwright.ir.model import Capabilities, Spec
from formwright.ir.narrowing import narrow_spec
from formwright.ir.serialization import BUILT_IN_SURFACES, load_built_in_spec, load_built_in_surface_data
from formwright.runtime.compiled_rules import CompiledRules
from formwright.runtime.form_validator import FormValidator
from formwright.runtime.parser import Parser

if TYPE_CHECKING:
    from pydantic import BaseModel

_T = TypeVar("_T")
_CAPABILITY_KEYS = ("fieldTypes", "features", "variants", "maxFields", "maxOptions")
_MAX_CACHE_ENTRIES = 256


class CompiledSurface:
    def __init__(
        self, source: Spec, capabilities: Capabilities, prompts: dict[str, str] | None = None, trusted: bool = True
    ) -> None:
        """A `source` that was loaded from JSON is not `trusted`."""
        self.source = source
        self.spec = source if capabilities == Capabilities() else narrow_spec(source, capabilities)
        self._capabilities = capabilities
        self._trusted = trusted
        self._artifacts: dict[tuple[object, ...], bytes] = {}
        if prompts:
            self.prompts = prompts

    @cached_property
    def validator(self) -> FormValidator[Spec]:
        return FormValidator(self.spec, self._load_rules(), lambda: self.form_class)

    @cached_property
    def parser(self) -> Parser:
        return Parser(self.validator)

    @cached_property
    def form_class(self) -> type[BaseModel]:
        from formwright.api.form_model import load_form_class

        return load_form_class(self.spec)

    @cached_property
    def prompts(self) -> dict[str, str]:
        from formwright.emit.prompts import render_prompts
        from formwright.emit.templates import BUILT_IN_TEMPLATES

        return render_prompts(self.spec, self.source, BUILT_IN_TEMPLATES)

    def get_artifact(self, emitter: Callable[..., _T], *arguments: object) -> _T:
        """Return a new copy of `emitter(spec, *arguments)`, so that one caller's edits reach no other."""
        key = (emitter, *arguments)
        if key not in self._artifacts:
            self._artifacts[key] = orjson.dumps(emitter(self.spec, *arguments))
        copy: _T = orjson.loads(self._artifacts[key])
        return copy

    def to_json(self) -> bytes:
        from formwright.emit.surface_file import SurfaceFile

        return orjson.dumps(SurfaceFile(self.source, self._capabilities, self.prompts).to_json())

    def _load_rules(self) -> CompiledRules:
        source, disabled_features = self.source, self.spec.capabilities.features_off
        is_built_in = source.name in BUILT_IN_SURFACES and source == load_built_in_spec(source.name)
        # Narrowing only removes keys, which rules test for, so the code generated for the whole spec serves too.
        if is_built_in and not any(
            rule.feature in disabled_features
            for named_rule in source.rules.values()
            for rule in named_rule.walk_rules()
        ):
            rules: CompiledRules = import_module(
                f"formwright.generated.{BUILT_IN_SURFACES[source.name]}.validator"
            ).RULES
            resolvers = {name: resolve for name, resolve in rules.resolvers.items() if name in self.spec.field_types}
            return replace(rules, resolvers=resolvers)
        from formwright.emit.validators import compile_rules

        return compile_rules(self.spec, self._trusted)


class _CacheEntry(NamedTuple):
    surface: CompiledSurface
    file_stamps: dict[Path, tuple[int, int] | None]
    """Of the spec's files, so that an edit invalidates the entry."""


_cache: dict[tuple[str, str], _CacheEntry] = {}


def get_compiled_surface(spec: str | PathLike[str] | Spec, *capability_values: Any) -> CompiledSurface:
    """`capability_values` are in the order of `_CAPABILITY_KEYS`."""
    if isinstance(spec, Spec):
        return _create_surface(spec, capability_values)
    return _get_cache_entry(spec, capability_values).surface


def _get_cache_entry(spec: str | PathLike[str], capability_values: tuple[Any, ...]) -> _CacheEntry:
    is_built_in = spec in BUILT_IN_SURFACES
    reference = fspath(spec) if is_built_in else str(Path(spec).absolute())
    key = (reference, repr(capability_values))
    entry = _cache.get(key)
    if entry is None or any(get_file_stamp(path) != stamp for path, stamp in entry.file_stamps.items()):
        sources: list[Path] = []
        if is_built_in:
            prompts = load_built_in_surface_data(reference)["prompts"]
            surface = _create_surface(load_built_in_spec(reference), capability_values, prompts)
        elif any(value is not None for value in capability_values):
            # All the surfaces of a file share one compilation of it.
            unnarrowed_entry = _get_cache_entry(spec, (None,) * len(_CAPABILITY_KEYS))
            sources += unnarrowed_entry.file_stamps
            surface = _create_surface(unnarrowed_entry.surface.source, capability_values)
        else:
            surface = _create_surface(_compile_spec_file(fspath(spec), sources), capability_values)
        if len(_cache) >= _MAX_CACHE_ENTRIES:
            _cache.clear()
        entry = _cache[key] = _CacheEntry(surface, {path: get_file_stamp(path) for path in sources})
    return entry


def _compile_spec_file(path: str, sources: list[Path]) -> Spec:
    from formwright.api.spec_loader import compile_spec

    spec, diagnostics = compile_spec(path, Path(), lambda: Location(path), sources)
    if diagnostics:
        raise CompileError(diagnostics)
    return spec


def _create_surface(
    source: Spec, capability_values: tuple[Any, ...], prompts: dict[str, str] | None = None
) -> CompiledSurface:
    """`prompts` are those of the whole spec, which avoid importing Jinja if nothing is narrowed."""
    capabilities, errors = read_capabilities(source, dict(zip(_CAPABILITY_KEYS, capability_values, strict=True)))
    if errors:
        raise FormwrightError("\n".join(error.message for error in errors))
    return CompiledSurface(source, capabilities, prompts if capabilities == Capabilities() else None)


def get_file_stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
