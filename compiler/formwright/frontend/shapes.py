"""Convert spec mappings to `Shape`s, reporting inconsistencies within each shape."""

import re
from collections.abc import Collection, Iterator
from typing import Any

import jsonschema_rs

from formwright.errors import Diagnostic, format_suggestion
from formwright.frontend.documents import PathSegment
from formwright.frontend.located_mapping import LocatedMapping
from formwright.frontend.rules import RuleReader
from formwright.ir.model import FIELD, KEYWORD_TYPES, Shape
from formwright.json_values import get_json_type, is_of_type
from formwright.patterns import PatternError, compile_pattern

_KEY_TYPES = {
    **KEYWORD_TYPES,
    "items": ("array",),
    **dict.fromkeys(("properties", "required", "open", "strict", "name", "shorthand", "forbidden"), ("object",)),
}
_RANGES = (("minimum", "maximum"), ("minLength", "maxLength"), ("minItems", "maxItems"))

# Generated Python and TypeScript use these names for something else.
_RESERVED_NAMES = (
    *(FIELD, "Annotated", "Any", "BaseModel", "ConfigDict", "False", "Field", "Literal", "Model", "NonBlank", "None"),
    *("Optional", "PARAMETERS", "RootModel", "TOOLS", "True", "TypeAliasType", "Union"),
)

_PLACEHOLDER_SHAPE = Shape(type="string", advice=True)
"""Replaces an invalid shape, and accepts any value so that errors do not cascade."""


def to_pascal_case(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split("[-_]", name))


class ShapeReader:
    def __init__(self, rule_reader: RuleReader, shape_names: Collection[str], diagnostics: list[Diagnostic]) -> None:
        self.rule_reader = rule_reader
        self.shape_names = [*shape_names, FIELD]
        self.diagnostics = diagnostics
        self.mappings: list[tuple[Shape, LocatedMapping]] = []
        """Each shape that was read, with its source, for the semantic checks."""
        self._shapes_by_name: dict[str, Shape] = {}

    def report_error(self, mapping: LocatedMapping, path: tuple[PathSegment, ...], rule: str, message: str) -> None:
        self.diagnostics.append(Diagnostic(mapping.get_location(*path), rule, message))

    def read_shape(self, mapping: LocatedMapping, name: str) -> Shape:
        """Convert `mapping` to a shape. `name` is the default class name of an object shape."""
        json_type = self._read_type(mapping)
        if json_type is None:
            return _PLACEHOLDER_SHAPE
        if json_type == "object":
            name = mapping.get("name", name)
            properties = {
                key: self.read_shape(child, name.removesuffix("Form") + to_pascal_case(key))
                for key, child in mapping.get_mapping("properties").items()
                if key not in mapping.get_mapping("forbidden")
            }
            return self.read_object(mapping, name, properties)
        branches = mapping.get("anyOf", ())
        shape = Shape(
            type=json_type,
            ref=mapping.get("ref", ""),
            any_of=tuple(
                self.read_non_property_shape(branch, f"{name}{number}") for number, branch in enumerate(branches, 1)
            ),
            keywords=self._read_keywords(mapping, json_type),
            items=self.read_non_property_shape(mapping["items"], f"{name}Item") if json_type == "array" else None,
            **self._read_annotations(mapping, json_type),
        )
        self.mappings.append((shape, mapping))
        return shape

    def read_non_property_shape(self, mapping: LocatedMapping, name: str) -> Shape:
        """Read an array item, a union branch or a named shape, none of which narrowing can remove."""
        for key in mapping.keys() & {"feature", "needs"}:
            self.report_error(mapping, (key,), "conflict", f'"{key}" is only allowed on a property.')
        return self.read_shape(mapping, name)

    def read_object(self, mapping: LocatedMapping, name: str, properties: dict[str, Shape]) -> Shape:
        source = mapping.get_mapping("properties")
        shape = Shape(
            type="object",
            name=name,
            properties=properties,
            required=self._read_property_names(mapping, "required", properties),
            shorthand=self._read_property_names(mapping, "shorthand", properties),
            open=mapping.get("open", False),
            strict=mapping.get("strict", False),
            forbidden=dict(mapping.get_mapping("forbidden")),
            **self._read_annotations(mapping, "object"),
        )
        if shape.open and shape.forbidden:
            self.report_error(mapping, ("forbidden",), "conflict", '"forbidden" conflicts with "open: true".')
        for key, child in properties.items():
            if child.needs and child.needs not in properties and not source.has_errors:
                message = f'Unknown sibling "{child.needs}". {format_suggestion(child.needs, list(properties))}'
                self.report_error(source[key], ("needs",), "unknown-property", message)
        self.register_name(name, shape, mapping)
        self.mappings.append((shape, mapping))
        return shape

    def register_name(self, name: str, shape: Shape, mapping: LocatedMapping) -> None:
        if name in _RESERVED_NAMES or self._shapes_by_name.setdefault(name, shape) != shape:
            if self.rule_reader.is_built_in(mapping):
                # Only the host's declaration of the name can be changed.
                other_shape = self._shapes_by_name.get(name)
                mapping = next((source for known, source in self.mappings if known is other_shape), mapping)
            self.report_error(mapping, (), "name-taken", f'The name "{name}" is already used in generated code.')

    def _read_type(self, mapping: LocatedMapping) -> str | None:
        """Return the JSON type, "" for a `ref` or `anyOf`, or None if `mapping` is invalid."""
        type_keys = [key for key in ("type", "ref", "anyOf") if key in mapping]
        json_type = mapping.get("type", "") if type_keys else _infer_type(mapping)
        if len(type_keys) > 1:
            self.report_error(
                mapping, (type_keys[1],), "conflict", f'Give "{type_keys[0]}" or "{type_keys[1]}", not both.'
            )
        elif "ref" in mapping and mapping["ref"] not in self.shape_names:
            message = f'Unknown shape "{mapping["ref"]}". {format_suggestion(mapping["ref"], self.shape_names)}'
            self.report_error(mapping, ("ref",), "unknown-shape", message)
        elif json_type is None or (json_type == "array" and "items" not in mapping) or mapping.get("anyOf") == []:
            if not mapping.has_errors:
                missing_keys = '"items"' if json_type else 'one of "type", "ref" and "anyOf"'
                self.report_error(mapping, (), "missing-key", f"This shape requires {missing_keys}.")
        else:
            for key in mapping:
                if key in _KEY_TYPES and json_type not in _KEY_TYPES[key]:
                    self.report_error(
                        mapping, (key,), "conflict", f'"{key}" needs type {" or ".join(_KEY_TYPES[key])}.'
                    )
            return json_type
        return None

    def _read_keywords(self, mapping: LocatedMapping, json_type: str) -> dict[str, Any]:
        keywords = {
            key: mapping[key] for key, json_types in KEYWORD_TYPES.items() if key in mapping and json_type in json_types
        }
        if keywords.get("nonBlank") is False:
            del keywords["nonBlank"]
        if "nonBlank" in keywords and "pattern" in keywords:
            self.report_error(mapping, ("nonBlank",), "conflict", 'Give "pattern" or "nonBlank", not both.')
        self.diagnostics += check_ranges(mapping)
        for key in keywords.keys() & {"enum", "const"}:
            members = keywords[key] if key == "enum" else [keywords[key]]
            if not all(is_of_type(member, json_type) for member in members):
                hint = " Put it in quotes." if json_type == "string" else ""
                self.report_error(
                    mapping, (key,), "wrong-type", f'"{key}" contains a value that is not of type {json_type}.{hint}'
                )
            if other_keywords := [keyword for keyword in keywords if keyword != key]:
                self.report_error(
                    mapping, (key,), "conflict", f'"{key}" lists all valid values. Remove "{other_keywords[0]}".'
                )
        if "pattern" in keywords and not _is_portable_pattern(keywords["pattern"]):
            message = f"Pattern {keywords['pattern']!r} is invalid, or uses lookaround or a backreference."
            self.report_error(mapping, ("pattern",), "bad-value", message)
            del keywords["pattern"]
        return keywords

    def _read_annotations(self, mapping: LocatedMapping, json_type: str) -> dict[str, Any]:
        self.rule_reader.check_feature(mapping)
        if "limit" in mapping and json_type != (
            required_type := "string" if mapping["limit"] == "variants" else "array"
        ):
            self.report_error(mapping, ("limit",), "conflict", f'"{mapping["limit"]}" needs type {required_type}.')
        return {
            "rules": self.rule_reader.read_uses(mapping),
            **{key: mapping[key] for key in ("feature", "needs", "limit", "advice", "message") if key in mapping},
            **{key: mapping[key].strip() for key in ("guide", "description") if key in mapping},
        }

    def _read_property_names(
        self, mapping: LocatedMapping, list_key: str, properties: Collection[str]
    ) -> tuple[str, ...]:
        keys = mapping.get(list_key, ())
        for key in keys:
            if key not in properties and not mapping.get_mapping("properties").has_errors:
                message = f'Unknown property "{key}". {format_suggestion(key, list(properties))}'
                self.report_error(mapping, (list_key,), "unknown-property", message)
        return tuple(key for key in properties if key in keys)


def check_ranges(mapping: LocatedMapping) -> Iterator[Diagnostic]:
    """Report each minimum that exceeds its maximum in `mapping`, which is a shape or an answer."""
    for min_key, max_key in _RANGES:
        if (
            is_of_type(mapping.get(min_key), "number")
            and is_of_type(mapping.get(max_key), "number")
            and mapping[min_key] > mapping[max_key]
        ):
            yield Diagnostic(
                mapping.get_location(max_key),
                "conflict",
                f'"{max_key}" is less than "{min_key}", so no value is valid.',
            )


def _infer_type(mapping: LocatedMapping) -> str | None:
    if "properties" in mapping:
        return "object"
    if "items" in mapping:
        return "array"
    members = mapping.get("enum") or [mapping.get("const")]
    if members[0] is None:
        return None
    return "integer" if all(type(member) is int for member in members) else get_json_type(members[0])


def _is_portable_pattern(pattern: str) -> bool:
    try:
        compile_pattern(pattern)
        jsonschema_rs.validator_for({"pattern": pattern}, pattern_options=jsonschema_rs.RegexOptions())
    except (PatternError, jsonschema_rs.ValidationError):
        return False
    return True
