"""Validate a surface's capabilities, from `formwright.yaml` or Python, against the spec that they narrow."""

from collections.abc import Mapping, Set
from typing import Any

from formwright.errors import UnlocatedDiagnostic, format_suggestion
from formwright.ir.model import Capabilities, Spec


def read_capabilities(spec: Spec, config: Mapping[str, Any]) -> tuple[Capabilities, list[UnlocatedDiagnostic]]:
    """Read the surface keys of `formwright.yaml` from `config`. A missing key or None means no restriction."""
    reader = _CapabilitiesReader(spec, config)
    capabilities = Capabilities(
        reader.read_field_types(),
        reader.read_disabled_features(),
        reader.read_variants(),
        reader.read_limit("maxFields"),
        reader.read_limit("maxOptions"),
    )
    return capabilities, reader.diagnostics


def get_limit_range(spec: Spec, key: str) -> tuple[int, int | None]:
    """Return the minimum and maximum values allowed for `key`, which is `maxFields` or `maxOptions`."""
    limited_keywords = [shape.keywords for shape in spec.walk_shapes() if shape.limit == key]
    min_limit = max([1, *(keywords.get("minItems", 1) for keywords in limited_keywords)])
    return min_limit, max(
        (keywords["maxItems"] for keywords in limited_keywords if "maxItems" in keywords), default=None
    )


class _CapabilitiesReader:
    def __init__(self, spec: Spec, config: Mapping[str, Any]) -> None:
        self.spec = spec
        self.config = config
        self.diagnostics: list[UnlocatedDiagnostic] = []

    def read_field_types(self) -> tuple[str, ...] | None:
        names = self._read_names("fieldTypes")
        if names is None:
            return None
        known_names = list(self.spec.field_types)
        if not names:
            self.diagnostics.append(
                UnlocatedDiagnostic(("fieldTypes",), "empty-surface", "fieldTypes is empty, so no form is valid.")
            )
        for index, name in enumerate(names):
            if name not in known_names:
                message = f'Unknown field type "{name}". {format_suggestion(name, known_names)}'
                self.diagnostics.append(UnlocatedDiagnostic(("fieldTypes", index), "unknown-field-type", message))
        return None if set(names) == set(known_names) else tuple(name for name in known_names if name in names)

    def read_disabled_features(self) -> tuple[str, ...]:
        feature_flags = self.config.get("features")
        if feature_flags is None:
            return ()
        if not isinstance(feature_flags, Mapping) or not all(isinstance(flag, bool) for flag in feature_flags.values()):
            message = f"features must map each feature name to a boolean, got {feature_flags!r}."
            self.diagnostics.append(UnlocatedDiagnostic(("features",), "wrong-type", message))
            return ()
        known_names = list(self.spec.features)
        for name in feature_flags:
            if name not in known_names:
                message = f'Unknown feature "{name}". {format_suggestion(str(name), known_names)}'
                self.diagnostics.append(UnlocatedDiagnostic(("features", name), "unknown-feature", message))
        return tuple(name for name in known_names if feature_flags.get(name) is False)

    def read_variants(self) -> tuple[str, ...] | None:
        if isinstance(is_enabled := self.config.get("variants"), bool):
            return None if is_enabled else ()
        names = self._read_names("variants")
        return None if names is None else tuple(dict.fromkeys(names))

    def read_limit(self, key: str) -> int | None:
        limit = self.config.get(key)
        if limit is None:
            return None
        min_limit, max_limit = get_limit_range(self.spec, key)
        if type(limit) is not int:
            self.diagnostics.append(
                UnlocatedDiagnostic((key,), "wrong-type", f"{key} must be an integer, got {limit!r}.")
            )
        elif limit < min_limit:
            self.diagnostics.append(
                UnlocatedDiagnostic((key,), "empty-surface", f"{key} must be at least {min_limit}, got {limit}.")
            )
        elif max_limit is not None and limit > max_limit:
            self.diagnostics.append(
                UnlocatedDiagnostic(
                    (key,), "out-of-range", f"{key} cannot exceed the spec's limit of {max_limit}, got {limit}."
                )
            )
        else:
            return limit
        return None

    def _read_names(self, key: str) -> list[str] | None:
        names = self.config.get(key)
        if names is None:
            return None
        if isinstance(names, list | tuple | Set) and all(isinstance(name, str) for name in names):
            return list(names) if isinstance(names, list | tuple) else sorted(names)
        self.diagnostics.append(
            UnlocatedDiagnostic((key,), "wrong-type", f"{key} must be a list of strings, got {names!r}.")
        )
        return None
