"""Split a subschema into parts that are free of references and combinators, each with the conditions that apply it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from formwright.converters.errors import ConversionError
from formwright.converters.json_schema.labels import get_title
from formwright.converters.json_schema.merging import (
    format_canonical_json,
    get_declared_types,
    get_value_types,
    intersect_schemas,
    is_nullable,
    widen_schemas,
)
from formwright.converters.json_schema.nodes import Branch, Condition, Conjunction, Selector
from formwright.converters.json_schema.references import SchemaResolver
from formwright.json_values import JsonObject
from formwright.limits import MAX_DEPTH

_MAX_PARTS = 50_000
_DEPENDENCY_KEYWORDS = ("dependencies", "dependentRequired", "dependentSchemas")
_APPLICATORS = frozenset(("$ref", "allOf", "anyOf", "oneOf", "if", "then", "else", *_DEPENDENCY_KEYWORDS))


class Alternative(NamedTuple):
    source: Any
    """The subschema as it was written."""
    parts: list["Part"]
    schema: JsonObject
    """The intersection of the unconditional `parts`."""


class Part(NamedTuple):
    schema: JsonObject
    conditions: Conjunction = ()
    references: tuple[str, ...] = ()
    """The `$ref`s that were followed from the root to reach this part."""
    selector: Selector | None = None
    """Set for a union of objects without a tag; the parts of each alternative are conditional on it."""
    alternatives: Sequence[Alternative] = ()
    """Set for a union that no single field can collect."""


class SchemaSplitter:
    def __init__(self, resolver: SchemaResolver) -> None:
        self._resolver = resolver
        self._part_count = 0
        self._selector_count = 0

    def split_schema(self, schema: Any, depth: int, parent: Part) -> list[Part]:
        """Split `schema`, which `parent` declares for a value inside `depth` enclosing objects."""
        parts = self._iterate_parts(schema, depth, parent.references, len(parent.references))
        return _prepend_conditions(parent.conditions, list(parts))

    def flatten_schema(self, schema: Any) -> JsonObject:
        """Return the keywords that apply to a value unconditionally."""
        return self._create_alternative(schema, 0, (), 0).schema

    def _iterate_parts(self, schema: Any, depth: int, references: tuple[str, ...], inherited: int) -> Iterator[Part]:
        """The first `inherited` of `references` led to an enclosing value, so they may be followed again."""
        self._part_count += 1
        if self._part_count > _MAX_PARTS or len(references) + depth > 2 * MAX_DEPTH:
            message = f"With references followed, the schema has over {_MAX_PARTS} parts or {MAX_DEPTH} levels."
            raise ConversionError([("", "too-large", message)])
        if not isinstance(schema, dict):
            schema = {} if schema else {"not": {}}
        yield Part({key: value for key, value in schema.items() if key not in _APPLICATORS}, (), references)
        if (reference := schema.get("$ref")) and reference not in references[inherited:]:
            target = self._resolver.resolve_reference(reference)
            # Generators title a shared definition with its own name, which says less than the key that uses it.
            if depth and isinstance(target, dict) and target.get("title") == reference.rpartition("/")[2]:
                target = {key: value for key, value in target.items() if key != "title"}
            yield from self._iterate_parts(target, depth, (*references, reference), inherited)
        for subschema, conditions in _iterate_applied_schemas(schema, depth):
            parts = self._iterate_parts(subschema, depth, references, inherited)
            yield from _prepend_conditions(conditions, list(parts))
        for keyword in ("anyOf", "oneOf"):
            if keyword in schema:
                union = [self._create_alternative(branch, depth, references, inherited) for branch in schema[keyword]]
                yield from self._split_union(union, depth)

    def _create_alternative(self, source: Any, depth: int, references: tuple[str, ...], inherited: int) -> Alternative:
        parts = list(self._iterate_parts(source, depth, references, inherited))
        return Alternative(source, parts, intersect_schemas([part.schema for part in parts if not part.conditions]))

    def _split_union(self, union: list[Alternative], depth: int) -> Iterator[Part]:
        if any(is_nullable(alternative.schema) for alternative in union):
            yield Part({"nullable": True})
        union = [
            alternative
            for alternative in union
            if get_declared_types(alternative.schema) != ["null"] and alternative.source is not False
        ]
        kinds = {classify_parts(alternative.parts) for alternative in union}
        if not union:
            yield Part({"type": "null"})
        elif len(union) == 1:
            yield from union[0].parts
        elif kinds <= {"object", ""}:
            if any(part.schema.get("properties") for alternative in union for part in alternative.parts):
                yield from self._split_object_union(union, depth)
            else:
                yield Part(widen_schemas([alternative.schema for alternative in union]))
        elif can_share_field(kinds):
            yield Part(widen_schemas([alternative.schema for alternative in union]))
        else:
            yield Part({}, alternatives=union)

    def _split_object_union(self, union: list[Alternative], depth: int) -> Iterator[Part]:
        if tag := self._find_tag(union):
            key, tag_schemas = tag
            labelled_schemas = [
                schema | {"enumNames": [title]} if (title := alternative.schema.get("title")) else schema
                for alternative, schema in zip(union, tag_schemas, strict=True)
            ]
            yield Part({"properties": {key: widen_schemas(labelled_schemas)}, "required": [key]})
            conditions = [Condition(depth, key=key, values=schema["enum"]) for schema in tag_schemas]
        else:
            self._selector_count += 1
            branches = [
                Branch(
                    str(number),
                    alternative.source,
                    get_alternative_label(alternative),
                    keys=list(alternative.schema.get("properties", ())),
                )
                for number, alternative in enumerate(union, 1)
            ]
            # No property has this id, since `tree_builder` replaces the "#" in a key.
            selector = Selector(f"#{self._selector_count}", branches)
            yield Part({"type": "object"}, selector=selector)
            conditions = [
                Condition(depth, key=selector.id, values=[branch.option], is_selector=True) for branch in branches
            ]
        for alternative, condition in zip(union, conditions, strict=True):
            yield from _prepend_conditions((condition,), alternative.parts)

    def _find_tag(self, union: list[Alternative]) -> tuple[str, list[JsonObject]] | None:
        """Return a key that has different fixed values in each alternative, with its schema in each."""
        required_keys = union[0].schema.get("required", ())
        for key in sorted(union[0].schema.get("properties", ()), key=lambda key: key not in required_keys):
            schemas = []
            for alternative in union:
                schema = self._get_shallow_schema(alternative.schema.get("properties", {}).get(key))
                if not schema.get("enum") or None in schema["enum"]:
                    break
                schemas.append(schema)
            values = [format_canonical_json(value) for schema in schemas for value in schema["enum"]]
            if len(schemas) == len(union) and len(set(values)) == len(values):
                return key, schemas
        return None

    def _get_shallow_schema(self, schema: Any) -> JsonObject:
        """Follow one `$ref` only, since a property may contain the union that is being split."""
        if isinstance(schema, dict) and "$ref" in schema:
            schema = self._resolver.resolve_reference(schema["$ref"])
        return intersect_schemas([schema]) if isinstance(schema, dict) else {}


def classify_parts(parts: Sequence[Part]) -> str:
    """Return the JSON type that `parts` describe, "choice", "mixed", or "" if they leave the type open."""
    if any(part.alternatives for part in parts):
        return "mixed"
    schema = intersect_schemas([part.schema for part in parts if not part.conditions])
    if "enum" in schema:
        return "choice"
    types = get_value_types(schema) if "type" in schema else []
    if not types and any(part.schema.keys() & {"properties", "patternProperties"} for part in parts):
        return "object"
    return "mixed" if len(types) > 1 else types[0] if types else "array" if "items" in schema else ""


def can_share_field(kinds: set[str]) -> bool:
    """Whether one control can collect a value of any of `kinds`, which `classify_parts` returned."""
    return kinds <= {"integer", "number"} or kinds in ({"choice"}, {"string"}, {"boolean"})


def get_alternative_label(alternative: Alternative) -> str:
    """Return the alternative's title or the name of its definition, or "" if it has neither."""
    reference = alternative.source.get("$ref", "") if isinstance(alternative.source, dict) else ""
    name = reference.rpartition("/")[2] if "#/" in reference else ""
    return get_title(alternative.schema) or name[:1].upper() + name[1:]


def _iterate_applied_schemas(schema: JsonObject, depth: int) -> Iterator[tuple[Any, Conjunction]]:
    for subschema in schema.get("allOf", ()):
        yield subschema, ()
    if "if" in schema:
        for keyword, test in (("then", schema["if"]), ("else", {"not": schema["if"]})):
            if keyword in schema:
                yield schema[keyword], (Condition(depth, test),)
    for keyword in _DEPENDENCY_KEYWORDS:
        for key, dependent in schema.get(keyword, {}).items():
            subschema = {"required": dependent} if isinstance(dependent, list) else dependent
            yield subschema, (Condition(depth, {"required": [key]}),)


def _prepend_conditions(conditions: Conjunction, parts: list[Part]) -> list[Part]:
    return [part._replace(conditions=conditions + part.conditions) for part in parts] if conditions else parts
