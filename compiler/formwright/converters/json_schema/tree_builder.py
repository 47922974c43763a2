"""Build the node tree for a JSON Schema and the document that prefills it.

The tree depends on the document, because everything in it must be shown: a recursive schema is expanded at least as
deep as the document, and a key that the schema does not declare gets a node of its own.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import orjson

from formwright.converters.errors import ConversionError, NestingDepthError
from formwright.converters.json_schema.declarations import (
    ANNOTATIONS,
    Declaration,
    collect_declarations,
    create_case,
    is_schema,
    merge_cases,
    reenters_reference,
    simplify_disjunction,
)
from formwright.converters.json_schema.keywords import DECIMAL_BOUNDS, GENERATED_DEFAULT, OPTIONAL_OFFSET_FORMAT
from formwright.converters.json_schema.merging import (
    get_declared_types,
    get_value_types,
    intersect_schemas,
    is_nullable,
    is_secret_schema,
)
from formwright.converters.json_schema.nodes import (
    ALWAYS,
    ROW_KEY,
    ROW_VALUE,
    ArrayNode,
    Branch,
    ChoiceNode,
    ConstantNode,
    JsonNode,
    Node,
    ObjectNode,
    Property,
    Rows,
    ScalarNode,
    Selector,
    TupleNode,
    UnionNode,
)
from formwright.converters.json_schema.normalization import (
    Alternative,
    Part,
    SchemaSplitter,
    classify_parts,
    get_alternative_label,
)
from formwright.converters.json_schema.references import SchemaResolver
from formwright.json_values import ABSENT, JsonObject, get_json_type
from formwright.runtime.errors import Problem
from formwright.runtime.formatting import quote_value

_RECURSION_LEVELS = (2, 1, 0)
"""How often a recursive reference is expanded beyond the document: the first of these within `_MAX_RECURSIVE_NODES`."""
_MAX_RECURSIVE_NODES = 300
_TEXT_CONSTRAINTS = frozenset(("format", "pattern", "minLength"))
_PATH_SYNTAX = re.compile(r"[.\[\]#]")
_UTC_OFFSET = re.compile(r"([Zz]|[+-]\d\d:?\d\d)$")


@dataclass(frozen=True)
class _Context:
    samples: Sequence[Any]
    """The prefilled values at this position; one for each enclosing list entry."""
    recursion_levels: int
    depth: int = 0
    """The number of enclosing objects."""
    path: str = ""
    """In the schema, for warnings."""
    is_repeated: bool = False
    is_recursive: bool = False
    is_required: bool = True

    def enter_child(self, step: str, samples: Iterable[Any], **changes: Any) -> "_Context":
        path = f"{self.path}.{step}".removeprefix(".")
        return replace(self, **{"samples": list(samples), "path": path, "is_required": True, **changes})


class _RecursionBudgetError(Exception):
    pass


def build_tree(
    resolver: SchemaResolver, document: Any = ABSENT, expands_recursion: bool = True, prefers_properties: bool = False
) -> tuple[Node, list[Problem]]:
    """Return the root node and the warnings about ignored defaults and undeclared keys.

    Without `expands_recursion`, a value whose schema refers to an enclosing one is a single `JsonNode`. With
    `prefers_properties`, declared properties take precedence over `enum` and `const`, and over the root's `type`.
    """
    samples = [] if document is ABSENT else [document]
    is_document_valid = document is not ABSENT and resolver.validator.is_valid(document)
    for recursion_levels in _RECURSION_LEVELS:
        builder = _TreeBuilder(resolver, expands_recursion, prefers_properties, is_document_valid)
        try:
            root = builder.build_node([(resolver.root, Part({}))], _Context(samples, recursion_levels))
        except _RecursionBudgetError:
            continue
        except RecursionError:
            raise NestingDepthError from None
        assert root is not None
        return (root if isinstance(root, ObjectNode | UnionNode) else _assign_id(root, ROW_VALUE)), builder.warnings
    raise AssertionError("The last of _RECURSION_LEVELS is 0, which expands nothing.")


class _TreeBuilder:
    def __init__(
        self, resolver: SchemaResolver, expands_recursion: bool, prefers_properties: bool, is_document_valid: bool
    ) -> None:
        self._prefers_properties = prefers_properties
        self._is_document_valid = is_document_valid
        self._expands_recursion = expands_recursion
        self.warnings: list[Problem] = []
        self._resolver = resolver
        self._splitter = SchemaSplitter(resolver)
        self._recursive_node_count = 0

    def build_node(self, declarations: Sequence[Declaration], context: _Context) -> Node | None:
        """Return None for an optional value at which a recursive schema is cut off."""
        if self._has_inapplicable_sample(declarations, context):
            return JsonNode()
        parts, is_reentered = [], False
        for schema, parent in declarations:
            own_parts = self._splitter.split_schema(schema, context.depth, parent)
            is_reentered = is_reentered or reenters_reference(own_parts, parent.references)
            parts += own_parts
        if is_reentered and not context.samples:
            if not (context.recursion_levels and self._expands_recursion):
                schema = intersect_schemas([part.schema for part in parts if part.conditions == parts[0].conditions])
                return None if self._expands_recursion and not context.is_required else JsonNode(schema=schema)
            context = replace(context, recursion_levels=context.recursion_levels - 1, is_recursive=True)
        self._recursive_node_count += context.is_recursive
        if self._recursive_node_count > _MAX_RECURSIVE_NODES:
            raise _RecursionBudgetError

        parts, schema, alternatives = merge_cases(parts, [parent.conditions for _, parent in declarations])
        default = self._get_default(schema, declarations, context)
        if default is not ABSENT:
            context = replace(context, samples=[*context.samples, default])
        node = self._build_from_parts(parts, schema, alternatives, context)
        if node:
            node.default = default
        return node

    def _has_inapplicable_sample(self, declarations: Sequence[Declaration], context: _Context) -> bool:
        """Whether a valid document has a value here that is valid only because none of `declarations` applies to it."""
        if not (self._is_document_valid and all(parent.conditions for _, parent in declarations)):
            return False
        schemas = [schema for schema, _ in declarations]
        return not all(any(self._resolver.is_valid(schema, value) for schema in schemas) for value in context.samples)

    def _build_from_parts(
        self, parts: list[Part], schema: JsonObject, alternatives: Sequence[Alternative], context: _Context
    ) -> Node | None:
        types = get_value_types(schema) or (["object"] if classify_parts(parts) == "object" else [])
        # A condition on a value that is no object has no field to test.
        unconditional_parts = [
            part for part in parts if all(condition.depth < context.depth for condition in part.conditions)
        ]
        is_choice = "enum" in schema or get_declared_types(schema) == ["null"]
        node: Node | None
        if self._prefers_properties and schema.get("properties") and (is_choice or not context.path):
            node = self._build_object(parts, context)
        elif is_choice:
            node = self._build_choice(schema, context)
        elif alternatives or len(types) > 1:
            alternatives = alternatives or [create_case([Part({"type": name})]) for name in types]
            node = self._build_union(parts, alternatives, context)
        elif types == ["object"]:
            node = self._build_object(parts, context)
        elif types == ["array"]:
            node = self._build_array(unconditional_parts, schema, context)
        elif types:
            schema = _select_offset_format(schema, context.samples)
            node = ScalarNode(is_withheld=is_secret_schema(schema), decimal_bounds=schema.get(DECIMAL_BOUNDS, {}))
        else:
            node = JsonNode()
        if node:
            node.schema = schema
            node.empty_value = _get_empty_value(node, context)
        return node

    def _get_default(self, schema: JsonObject, declarations: Sequence[Declaration], context: _Context) -> Any:
        default = schema.get("default", ABSENT if context.is_repeated else schema.get(GENERATED_DEFAULT, ABSENT))
        if default is ABSENT or any(self._resolver.is_valid(source, default) for source, _ in declarations):
            return default
        # A partial object is a common way to prefill some of its keys.
        if isinstance(default, dict) and "object" in get_value_types(schema):
            return default
        if default is not None:
            self.warnings.append(Problem(context.path, "invalid-default", "The default is invalid and was ignored."))
        return ABSENT

    def _build_choice(self, schema: JsonObject, context: _Context) -> Node:
        members = schema.get("enum", [None])
        if get_value_types(schema) == ["string"]:
            for value in members:
                # YAML reads an unquoted 1.10 as a number, which could be chosen and never accepted.
                if isinstance(value, int | float):
                    message = f"The choice {quote_value(value)} is not a string. Put it in quotes."
                    raise ConversionError([(context.path, "wrong-type", message)])
        if len(members) == 1 and members[0] is True and context.is_required:
            # A consent box, which the respondent must tick.
            return ScalarNode()
        if len(members) == 1 and members[0] is not True and (context.is_required or "default" in schema):
            return ConstantNode(value=members[0])
        return ChoiceNode(choices=name_choices([value for value in members if value is not None] or members))

    def _build_union(self, parts: list[Part], alternatives: Sequence[Alternative], context: _Context) -> Node | None:
        shared = [
            part._replace(schema={key: value for key, value in part.schema.items() if key not in ANNOTATIONS})
            for part in parts
            if part.alternatives is not alternatives
        ]
        branches = []
        for number, alternative in enumerate(alternatives, 1):
            own_parts = [*shared, *alternative.parts]
            schema = intersect_schemas([alternative.schema, *(part.schema for part in shared if not part.conditions)])
            nested = next((part.alternatives for part in own_parts if part.alternatives), ())
            samples = [value for value in context.samples if _has_type(value, schema)]
            node = self._build_from_parts(
                own_parts, schema, nested, replace(context, samples=samples, is_required=True)
            )
            if node:
                label = get_alternative_label(alternative)
                keys = list(schema.get("properties", ()))
                branches.append(
                    Branch(str(number), alternative.source, label, _assign_id(node, f"value{number}"), keys)
                )
        return UnionNode(selector=Selector("type", branches))

    def _build_object(self, parts: list[Part], context: _Context) -> Node:
        samples = [value for value in context.samples if isinstance(value, dict)]
        declarations, required_when, forbidden_when = collect_declarations(parts)
        rows = self._build_rows(parts, declarations, samples, context)
        is_closed = any(part.schema.get("additionalProperties") is False for part in parts)
        if not (declarations or rows):
            return ChoiceNode(choices=name_choices([{}])) if is_closed else JsonNode()
        for key in dict.fromkeys(key for sample in samples for key in sample if key not in declarations and not rows):
            types = {get_json_type(sample[key]) for sample in samples if key in sample}
            is_scalar = len(types) == 1 and types <= {"string", "number", "boolean"}
            declarations[key] = [({"type": types.pop()} if is_scalar else True, Part({}))]
            path = f"{context.path}.properties".removeprefix(".")
            self.warnings.append(Problem(path, "undeclared-key", f"The prefilled key {quote_value(key)} is not here."))

        properties, field_ids = [], _allocate_field_ids(declarations)
        for key, own_declarations in declarations.items():
            child_context = context.enter_child(
                f"properties.{key}",
                (sample[key] for sample in samples if key in sample),
                depth=context.depth + 1,
                is_required=key in required_when,
            )
            if node := self.build_node(own_declarations, child_context):
                _assign_property_id(node, field_ids[key])
                active_when = simplify_disjunction(parent.conditions for _, parent in own_declarations)
                requirements = simplify_disjunction(required_when.get(key, ()))
                properties.append(Property(key, node, active_when, tuple(forbidden_when.get(key, ())), requirements))
        selectors = [replace(part.selector, active_when=(part.conditions,)) for part in parts if part.selector]
        if not (properties or rows):
            return ChoiceNode(choices=name_choices([{}]))
        if not (selectors or rows) and all(isinstance(member.node, ConstantNode) for member in properties):
            # A group needs at least one field.
            for member in properties:
                member.node = _show_constant(member.node)
        return ObjectNode(properties=properties, selectors=selectors, rows=rows)

    def _build_rows(
        self, parts: list[Part], declared: JsonObject, samples: list[JsonObject], context: _Context
    ) -> list[Rows]:
        sources: dict[str | None, list[Declaration]] = {}
        for part in parts:
            for pattern, schema in part.schema.get("patternProperties", {}).items():
                sources.setdefault(pattern, []).append((schema, part))
        for part in parts:
            if (schema := part.schema.get("additionalProperties", False)) is not False:
                sources.setdefault(None, []).append((schema, part))
        names = [part.schema["propertyNames"] for part in parts if "propertyNames" in part.schema]
        members = [(key, value) for sample in samples for key, value in sample.items() if key not in declared]
        if sources and None not in sources and members:
            patterns = {"anyOf": [{"pattern": pattern} for pattern in sources]}
            if not all(self._resolver.is_valid(patterns, key) for key, _ in members):
                sources[None] = [(True, Part({}))]

        all_rows = []
        for number, (pattern, declarations) in enumerate(sources.items(), 1):
            key_schema = {"type": "string"} | ({} if pattern is None else {"pattern": pattern})
            matched_indexes = {
                index for index, (key, _) in enumerate(members) if self._resolver.is_valid(key_schema, key)
            }
            keys, values = ([members[index][column] for index in sorted(matched_indexes)] for column in (0, 1))
            members = [member for index, member in enumerate(members) if index not in matched_indexes]
            changes = {"depth": context.depth + 2, "is_repeated": True}
            value = self._build_entry(declarations, context.enter_child("additionalProperties", values, **changes))
            key_declaration = ({"allOf": [key_schema, *names[:1]]}, Part({}))
            key = self.build_node([key_declaration], context.enter_child("propertyNames", keys, **changes))
            if key and value:
                members_of_row = [(ROW_KEY, key), (ROW_VALUE, value)]
                row = [Property(name, _assign_id(node, name), required_when=ALWAYS) for name, node in members_of_row]
                node = ArrayNode(id=f"#rows{number}", item=ObjectNode(properties=row, is_row=True), empty_value=[])
                all_rows.append(Rows(key_schema, node))
        return all_rows

    def _build_array(self, parts: list[Part], schema: JsonObject, context: _Context) -> Node | None:
        samples = [value for value in context.samples if isinstance(value, list)]
        prefix_keyword, rest_keyword = ("prefixItems", "items")
        if isinstance(schema.get("items"), list):
            prefix_keyword, rest_keyword = ("items", "additionalItems")
        owner = next((part for part in parts if part.schema.get(prefix_keyword)), Part({prefix_keyword: []}))
        prefix = owner.schema[prefix_keyword]
        declarations = [(part.schema[rest_keyword], part) for part in parts if is_schema(part.schema.get(rest_keyword))]
        values = [value for sample in samples for value in sample[len(prefix) :]]
        if not (prefix or declarations):
            return JsonNode()

        rest = None
        if values or (declarations and schema.get("maxItems", len(prefix) + 1) > len(prefix)):
            entry_context = context.enter_child(rest_keyword, values, is_repeated=True)
            if item := self._build_entry(declarations or [(True, Part({}))], entry_context):
                rest = _create_array_node(item, values, schema)
        if not prefix:
            return rest or (ConstantNode(value=[]) if context.is_required else None)
        items = []
        for index, item_schema in enumerate(prefix):
            values = [sample[index] for sample in samples if index < len(sample)]
            item = self.build_node([(item_schema, owner)], context.enter_child(f"{prefix_keyword}[{index}]", values))
            items.append(_assign_id(_show_constant(item or JsonNode()), f"item{index + 1}"))
        if rest:
            rest.id, rest.empty_value = "rest", []
        return TupleNode(items=items, min_items=schema.get("minItems", 0), rest=rest)

    def _build_entry(self, declarations: Sequence[Declaration], context: _Context) -> Node | None:
        node = self.build_node(declarations, replace(context, is_required=False))
        if node is None:
            return None
        node.empty_value = _get_empty_value(node, context)
        return _show_constant(node)


def _create_array_node(item: Node, values: list[Any], schema: JsonObject) -> ArrayNode:
    """Use one control for all items where it can represent each of `values`, and a repeated group otherwise."""
    if isinstance(item, ChoiceNode):
        is_distinct = schema.get("uniqueItems") is True or len(set(map(repr, values))) == len(values)
        if is_distinct and None not in values:
            return ArrayNode(item=item, is_group=False)
    is_plain_text = isinstance(item, ScalarNode) and item.schema.keys() <= {"type", "title"}
    is_each_one_line = all(isinstance(value, str) and value.strip() and value.isprintable() for value in values)
    if is_plain_text and item.schema.get("type") == "string" and is_each_one_line:
        return ArrayNode(item=item, is_group=False)
    return ArrayNode(item=item if isinstance(item, ObjectNode | UnionNode) else _assign_id(item, ROW_VALUE))


def _get_empty_value(node: Node, context: _Context) -> Any:
    schema = node.schema
    if is_nullable(schema):
        return None
    if isinstance(node, ArrayNode | TupleNode):
        return ABSENT if schema.get("minItems") else []
    if isinstance(node, ScalarNode) and get_value_types(schema) == ["string"] and not schema.keys() & _TEXT_CONSTRAINTS:
        # Only a prefilled "" shows that a required text may be empty.
        return "" if not context.is_required or "" in context.samples else ABSENT
    return ABSENT


def _select_offset_format(schema: JsonObject, samples: Sequence[Any]) -> JsonObject:
    if schema.get("format") != OPTIONAL_OFFSET_FORMAT:
        return schema
    is_naive = any(isinstance(value, str) and not _UTC_OFFSET.search(value) for value in samples)
    return schema | {"format": "date-time-local" if is_naive else "date-time"}


def name_choices(values: list[Any]) -> JsonObject:
    """Key `values` by themselves if all are non-blank strings, and by their JSON text otherwise."""
    is_plain = all(isinstance(value, str) and value.strip() for value in values)
    return {value if is_plain else orjson.dumps(value).decode(): value for value in values}


def _show_constant(node: Node) -> Node:
    if not isinstance(node, ConstantNode):
        return node
    return ChoiceNode(id=node.id, schema=node.schema, default=node.value, choices=name_choices([node.value]))


def _allocate_field_ids(keys: Iterable[str]) -> dict[str, str]:
    """Use each key as its field's id, unless it is blank or would make an error path ambiguous."""
    field_ids = {key: key for key in keys}
    used_ids = set(field_ids)
    for key in field_ids:
        if _PATH_SYNTAX.search(key) or not key.strip():
            candidate_id = _PATH_SYNTAX.sub("_", key) if key.strip() else "_"
            while candidate_id in used_ids:
                candidate_id += "_"
            used_ids.add(candidate_id)
            field_ids[key] = candidate_id
    return field_ids


def _assign_id(node: Node, field_id: str) -> Node:
    node = _show_constant(node) if field_id == ROW_VALUE else node
    node.id = field_id
    return node


def _assign_property_id(node: Node, field_id: str) -> None:
    if isinstance(node, ObjectNode) and not (node.properties or node.selectors) and len(node.rows) == 1:
        # A map needs no group around its rows.
        node.rows[0].node.schema, node = node.schema, node.rows[0].node
    node.id = field_id


def _has_type(value: Any, schema: JsonObject) -> bool:
    types = get_value_types(schema)
    return not types or get_json_type(value) in types or (get_json_type(value) == "number" and "integer" in types)
