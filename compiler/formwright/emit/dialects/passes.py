"""Transform a schema towards a dialect, without changing the meaning of a form.

Two passes change a form's encoding. The parser reverses them by dropping null, "" and [] under optional keys.
"""

from collections.abc import Set
from itertools import islice, repeat

import orjson

from formwright.emit.dialects.dialect import Dialect
from formwright.ir.model import FIELD
from formwright.json_schema import (
    attach_definitions,
    find_reachable_definitions,
    find_recursive_definitions,
    get_reference_name,
    make_reference,
    resolve_reference,
    transform_schema,
)
from formwright.json_values import JsonObject

_NULL = {"type": "null"}
_EMPTY_VALUE_DESCRIPTION = 'Where a key does not apply, write "", [] or null, whichever it takes.'


def merge_fields(schema: JsonObject, parameters: JsonObject) -> JsonObject:
    """Replace the union of field types with the merged field object of the tool `parameters`."""

    def close_object(node: JsonObject) -> JsonObject:
        is_object = node.get("type") == "object"
        return {**node, "required": node.get("required", []), "additionalProperties": False} if is_object else node

    merged_field = resolve_reference(parameters["properties"]["fields"]["items"], parameters.get("$defs", {}))
    definitions = {**parameters.get("$defs", {}), **schema["$defs"], FIELD: merged_field}
    return transform_schema(attach_definitions(schema, definitions), close_object)


def unroll_recursion(schema: JsonObject, nesting: int) -> JsonObject:
    """Replace each recursive definition with a chain of `nesting` + 1 copies, of which the last has no recursion."""
    original = schema["$defs"]
    recursive_names = find_recursive_definitions(original)
    definitions = dict(original)
    next_level_references: dict[str, JsonObject | None] = dict.fromkeys(recursive_names)
    reachable_names = {name: find_reachable_definitions(original[name], original) for name in recursive_names}
    for level in range(nesting, -1, -1):
        for name in recursive_names:
            # A reference into another cycle, such as from a nested field to a condition, keeps its full depth.
            replacements = {
                other_name: reference
                for other_name, reference in next_level_references.items()
                if name in reachable_names[other_name]
            }
            body = _replace_references(original[name], replacements)
            definitions[_get_copy_name(name, level)] = body or original[name]
            next_level_references[name] = body and make_reference(_get_copy_name(name, level))
    return attach_definitions(schema, definitions)


def remove_innermost_groups(schema: JsonObject, group_types: Set[str], nesting: int) -> JsonObject:
    """Remove `group_types` from the last unrolled copy of the merged field, which has no `fields` property."""
    name = _get_copy_name(FIELD, nesting)
    if not group_types or name not in schema["$defs"]:
        return schema
    field = schema["$defs"][name]
    type_names = [type_name for type_name in field["properties"]["type"]["enum"] if type_name not in group_types]
    field = {**field, "properties": field["properties"] | {"type": {"type": "string", "enum": type_names}}}
    return {**schema, "$defs": schema["$defs"] | {name: field}}


def _get_copy_name(name: str, level: int) -> str:
    return f"{name}_{level}" if level else name


def _replace_references(node: JsonObject, replacements: dict[str, JsonObject | None]) -> JsonObject | None:
    """Return `node` with its references replaced. None represents an unsatisfiable schema."""
    if "anyOf" in node:
        branches = [
            retained_schema
            for branch in node["anyOf"]
            if (retained_schema := _replace_references(branch, replacements))
        ]
        return {**node, "anyOf": branches} if branches else None
    if "items" in node:
        items = _replace_references(node["items"], replacements)
        return items and {**node, "items": items}
    if "properties" in node:
        properties = {
            key: retained_schema
            for key, child in node["properties"].items()
            if (retained_schema := _replace_references(child, replacements))
        }
        return {**node, "properties": properties} if properties.keys() >= set(node["required"]) else None
    return replacements.get(get_reference_name(node), node)


def drop_unsupported_constraints(schema: JsonObject, dialect: Dialect) -> JsonObject:
    """Move the constraints that `dialect` does not support into `description`, which the model still reads."""

    def drop_constraints(node: JsonObject) -> JsonObject:
        retained_keywords = {
            keyword: value for keyword, value in node.items() if dialect.supports_keyword(node, keyword)
        }
        dropped_keywords = {
            key: value
            for key, value in node.items()
            if key not in retained_keywords and (key, value) != ("minLength", 1)
        }
        return (
            {**retained_keywords, "description": orjson.dumps(dropped_keywords).decode()}
            if dropped_keywords
            else retained_keywords
        )

    return transform_schema(schema, drop_constraints)


def make_optionals_nullable(schema: JsonObject, max_count: int | None = None) -> JsonObject:
    """Make all optional properties, or the first `max_count`, required and nullable, with null meaning absent."""
    remaining_slots = islice(repeat(None), max_count)

    def require_optionals(node: JsonObject) -> JsonObject:
        property_slots = zip(_get_optional_properties(node).items(), remaining_slots, strict=False)
        return _require_properties(node, {key: _make_nullable(child) for (key, child), _ in property_slots})

    return transform_schema(schema, require_optionals)


def require_emptiable_optionals(schema: JsonObject) -> JsonObject:
    """Require the optional properties that need no new union: those with an empty value, and existing unions.

    Zero, false and {} are meaningful values, so properties of those types stay optional.
    """

    def allow_empty_value(child: JsonObject) -> JsonObject | None:
        if "anyOf" in resolve_reference(child, schema["$defs"]):
            return _make_nullable(child)
        if child.get("type") == "array":
            return {keyword: value for keyword, value in child.items() if keyword != "minItems"}
        return child if child.get("type") == "string" and child.keys() <= {"type", "description"} else None

    def require_optionals(node: JsonObject) -> JsonObject:
        return _require_properties(
            node,
            {
                key: replacement
                for key, child in _get_optional_properties(node).items()
                if (replacement := allow_empty_value(child))
            },
        )

    return {"description": _EMPTY_VALUE_DESCRIPTION, **transform_schema(schema, require_optionals)}


def _get_optional_properties(node: JsonObject) -> JsonObject:
    return {key: child for key, child in node.get("properties", {}).items() if key not in node["required"]}


def _require_properties(node: JsonObject, replacements: JsonObject) -> JsonObject:
    if not replacements:
        return node
    required = [key for key in node["properties"] if key in replacements or key in node["required"]]
    return {**node, "properties": node["properties"] | replacements, "required": required}


def _make_nullable(node: JsonObject) -> JsonObject:
    if "anyOf" in node:
        return {**node, "anyOf": [*node["anyOf"], _NULL]}
    if node.keys() & {"$ref", "properties", "items", "enum", "const"}:
        return {"anyOf": [node, _NULL]}
    return {**node, "type": [node["type"], "null"]}


def distribute_scalar_unions(schema: JsonObject) -> JsonObject:
    """Split each union branch that requires a union of scalars into one branch per scalar, which saves a union."""

    def split_branch(branch: JsonObject) -> list[JsonObject]:
        for key in branch.get("required", ()):
            members = resolve_reference(branch["properties"][key], schema["$defs"]).get("anyOf", ())
            if members and all(member.keys() == {"type"} for member in members):
                return [{**branch, "properties": branch["properties"] | {key: member}} for member in members]
        return [branch]

    def split_branches(node: JsonObject) -> JsonObject:
        if "anyOf" not in node:
            return node
        return {**node, "anyOf": [part for branch in node["anyOf"] for part in split_branch(branch)]}

    return attach_definitions(
        distributed_schema := transform_schema(schema, split_branches), distributed_schema["$defs"]
    )


def distinguish_first_keys(schema: JsonObject) -> JsonObject:
    """Move a unique key to the front of each union branch that its first key does not already discriminate."""

    def reorder_branches(node: JsonObject) -> JsonObject:
        if "anyOf" not in node:
            return node
        branches = [resolve_reference(branch, schema["$defs"]) for branch in node["anyOf"]]
        ambiguous_branches = find_ambiguous_branches(branches)
        keys = [key for branch in branches for key in branch.get("properties", ())]

        def move_unique_key_first(branch: JsonObject) -> JsonObject:
            unique_keys = [key for key in branch["properties"] if keys.count(key) == 1]
            properties = dict.fromkeys(unique_keys[:1]) | branch["properties"]
            return {**branch, "properties": properties, "required": sorted(branch["required"], key=[*properties].index)}

        pairs = zip(node["anyOf"], branches, strict=True)
        return {
            **node,
            "anyOf": [
                move_unique_key_first(branch) if branch in ambiguous_branches else original
                for original, branch in pairs
            ],
        }

    return attach_definitions(reordered_schema := transform_schema(schema, reorder_branches), reordered_schema["$defs"])


def find_ambiguous_branches(branches: list[JsonObject]) -> list[JsonObject]:
    """Return the object branches whose first key, and its `enum` or `const`, equal those of another branch."""
    objects = [branch for branch in branches if branch.get("properties")]
    first_properties = [next(iter(branch["properties"].items())) for branch in objects]
    prefixes = [(key, child.get("enum"), child.get("const")) for key, child in first_properties]
    return [branch for branch, prefix in zip(objects, prefixes, strict=True) if prefixes.count(prefix) > 1]
