"""Merge a spec file with the specs that it `extends`, and merge mappings for `like` and `field`."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from formwright.errors import CompileError, Diagnostic, Location, find_closest_match
from formwright.frontend.documents import Document, parse_document, read_document
from formwright.frontend.located_mapping import LocatedMapping, load_checked_mapping

BUILT_IN_SPECS = ("formloom", "rich")
BUILT_IN_PREFIX = "<built-in "
"""Starts the document name of a built-in spec."""

_APPENDED_LIST_KEYS = ("required", "examples", "rules", "fieldListRules")
_TYPE_KEYS = ("type", "ref", "anyOf")
_TYPE_INDEPENDENT_KEYS = ("feature", "needs", "rules", "guide", "description")


def read_spec_mapping(
    reference: str,
    base_directory: Path,
    locate_reference: Callable[[], Location],
    diagnostics: list[Diagnostic],
    sources: list[Path],
) -> LocatedMapping:
    """Read the spec `reference`, a built-in name or a path in `base_directory`, adding each file to `sources`."""
    if reference in BUILT_IN_SPECS:
        document = _read_built_in(reference, diagnostics)
    else:
        document = _read_file(reference, base_directory, locate_reference, diagnostics, sources)
    mapping = load_checked_mapping(document, "spec.schema.json", diagnostics)
    if "extends" not in mapping:
        core = load_checked_mapping(_read_built_in("core", diagnostics), "spec.schema.json", diagnostics)
        del core["name"], core["version"]
        return merge_mappings(core, mapping)
    parent = read_spec_mapping(
        mapping["extends"],
        (base_directory / reference).parent,
        partial(mapping.get_location, "extends"),
        diagnostics,
        sources,
    )
    for name, field_type in mapping.get_mapping("fieldTypes").items():
        is_redefined = (
            "like" in field_type or field_type.get("answer") == "none" or "type" in field_type.get("answer", ())
        )
        if is_redefined and parent.get_mapping("fieldTypes").get_mapping(name).get("replaceable"):
            del parent["fieldTypes"][name]
    return merge_mappings(parent, mapping)


def _read_built_in(name: str, diagnostics: list[Diagnostic]) -> Document:
    text = (files("formwright") / "spec" / f"{name}.yaml").read_text(encoding="utf-8")
    return parse_document(text, f"{BUILT_IN_PREFIX}{name}>", diagnostics)


def merge_mappings(base: LocatedMapping, extension: LocatedMapping) -> LocatedMapping:
    """Merge mappings recursively, append the lists in `_APPENDED_LIST_KEYS`, and override any other value."""
    result = LocatedMapping(extension.document, extension.path, base.has_errors or extension.has_errors)
    changes_type = (
        _get_declared_type(base)
        and _get_declared_type(extension)
        and _get_declared_type(base) != _get_declared_type(extension)
    )
    for key, value in base.items():
        if not changes_type or key in _TYPE_INDEPENDENT_KEYS:
            result.set_from(key, base, value)
    for key, value in extension.items():
        base_value = result.get(key)
        if isinstance(base_value, LocatedMapping) and isinstance(value, LocatedMapping):
            value = merge_mappings(base_value, value)
        elif (
            (key in _APPENDED_LIST_KEYS or extension.path == ("answerChecks",))
            and isinstance(base_value, list)
            and isinstance(value, list)
        ):
            value = base_value + [item for item in value if item not in base_value]
        result.set_from(key, extension, value)
    if isinstance(forbidden := base.get("forbidden"), LocatedMapping) and isinstance(
        added_properties := extension.get("properties"), LocatedMapping
    ):
        # A key that the extension describes is no longer forbidden.
        result["forbidden"] = merge_mappings(result["forbidden"], LocatedMapping(forbidden.document, forbidden.path))
        for key in added_properties.keys() & forbidden.keys():
            del result["forbidden"][key]
    return result


def _get_declared_type(mapping: LocatedMapping) -> str:
    # Under `properties`, these keys are property names, and their values are mappings.
    declared_type = next(
        (str(mapping[key]) for key in _TYPE_KEYS if key in mapping and not isinstance(mapping[key], LocatedMapping)), ""
    )
    # Integers and numbers share their constraints, so changing between them keeps the constraints.
    return "number" if declared_type == "integer" else declared_type


def _read_file(
    reference: str,
    base_directory: Path,
    locate_reference: Callable[[], Location],
    diagnostics: list[Diagnostic],
    sources: list[Path],
) -> Document:
    path = base_directory / reference
    if path.resolve() in map(Path.resolve, sources):
        raise CompileError(
            [
                Diagnostic(
                    locate_reference(), "extends-cycle", f'"{reference}" extends itself, directly or transitively.'
                )
            ]
        )
    sources.append(path.absolute())
    if not path.is_file():
        closest_name = find_closest_match(reference, BUILT_IN_SPECS)
        hint = (
            f'Did you mean "{closest_name}"?'
            if closest_name
            else f"The built-in specs are {' and '.join(BUILT_IN_SPECS)}."
        )
        raise CompileError(
            [Diagnostic(locate_reference(), "spec-not-found", f'Spec file "{path}" does not exist. {hint}')]
        )
    return read_document(path.absolute() if str(path) == "-" else path, diagnostics)
