"""List the properties of a JSON Schema by dotted path, for an agent that fills in the document directly."""

from collections.abc import Container, Iterator
from copy import deepcopy
from functools import cached_property
from typing import Any, NamedTuple

from formwright.converters.errors import ConversionError
from formwright.converters.json_schema.encoder import DocumentEncoder
from formwright.converters.json_schema.error_messages import describe_schema_errors
from formwright.converters.json_schema.evaluation import ConditionEvaluator, Frame
from formwright.converters.json_schema.form_builder import FormBuilder
from formwright.converters.json_schema.masking import mask_secret_values
from formwright.converters.json_schema.merging import is_nullable
from formwright.converters.json_schema.nodes import (
    Node,
    ObjectNode,
    Property,
    UnionNode,
    remove_selector_conditions,
    walk_nodes,
)
from formwright.converters.json_schema.normalization import SchemaSplitter
from formwright.converters.json_schema.references import SchemaResolver
from formwright.converters.json_schema.tree_builder import build_tree
from formwright.json_values import ABSENT, JsonObject, Path, format_path
from formwright.runtime.errors import Problem


class Slot(NamedTuple):
    """One property: a value, or an object whose own properties are slots."""

    id: str
    path: tuple[str, ...]
    schema: JsonObject
    """With references and `allOf` merged, `const` as `enum`, and `nullable` if null is allowed."""
    is_group: bool


class SchemaOutline:
    def __init__(self, schema: JsonObject) -> None:
        """Raise `ConversionError` if `schema` is invalid, refers to another document, or has no properties."""
        self._resolver = SchemaResolver(schema)
        self._evaluator = ConditionEvaluator(self._resolver)
        self.root = build_object_tree(self._resolver)
        if not _has_properties(self.root):
            raise ConversionError(
                [("properties", "required", "The schema must be an object with at least one property.")]
            )
        self.slots: dict[str, Slot] = {}
        """Depth first, in the order of declaration."""
        self._slots_by_path: dict[Path, Slot] = {}
        self._add_slots(self.root, ())

    def find_applicable_slots(self, document: JsonObject) -> dict[str, bool]:
        """Return the ids of the slots that apply to `document`, each with whether it needs a value."""
        return {
            slot.id: is_required for slot, is_required, _ in self._iterate_active(self.root, document, (), (), True)
        }

    def add_required_objects(self, document: JsonObject) -> JsonObject:
        """Return a copy in which each required object exists, so that a missing key is reported at its own slot."""
        document = deepcopy(document)
        for slot, is_required, parent_object in self._iterate_active(self.root, document, (), (), True):
            if is_required and slot.is_group:
                parent_object.setdefault(slot.path[-1], None if is_nullable(slot.schema) else {})
        return document

    def find_problems(self, document: JsonObject) -> list[Problem]:
        """Return the schema's errors, each under the id of its slot, or "" for the whole document."""
        problems = []
        for path, keyword, message, _ in describe_schema_errors(self._resolver.validator.iter_errors(document)):
            depth = next((depth for depth in range(len(path), 0, -1) if path[:depth] in self._slots_by_path), 0)
            inner_path = format_path(path[depth : -1 if keyword == "required" else None])
            slot_id = self._slots_by_path[path[:depth]].id if depth else ""
            problems.append(Problem(slot_id, keyword, f"{inner_path} {message}".lstrip()))
        return list(dict.fromkeys(problems))

    def mask_secrets(self, document: JsonObject) -> JsonObject:
        if not self._has_secrets:
            return document
        # `root` stops at a recursive reference, which the document may not.
        masked_document: JsonObject = mask_secret_values(self._build_marked_tree(document), document)
        return masked_document

    def flatten_schema(self, subschema: Any) -> JsonObject:
        """Merge a subschema of a slot's `schema` in the same way as that was merged."""
        return _mark_nullable(SchemaSplitter(self._resolver).flatten_schema(subschema))

    @cached_property
    def _has_secrets(self) -> bool:
        return any(node.is_secret for node in walk_nodes(self._build_marked_tree(ABSENT)))

    def _build_marked_tree(self, document: Any) -> Node:
        """A node is secret if its field is, so the fields are built too."""
        root = build_tree(self._resolver, document, prefers_properties=True)[0]
        FormBuilder(root, DocumentEncoder(self._evaluator)).build_fields()
        return root

    def _add_slots(self, node: Node, parent_path: tuple[str, ...]) -> None:
        assert isinstance(node, ObjectNode)
        for member in node.properties:
            path = (*parent_path, member.key)
            slot = Slot(
                allocate_slot_id(path, self.slots),
                path,
                _mark_nullable(member.node.schema),
                _has_properties(member.node),
            )
            self.slots[slot.id] = self._slots_by_path[path] = slot
            if slot.is_group:
                self._add_slots(member.node, path)

    def _iterate_active(
        self, node: Node, value: JsonObject, path: Path, frames: tuple[Frame, ...], is_expected: bool
    ) -> Iterator[tuple[Slot, bool, JsonObject]]:
        """Yield each active slot, whether it is required, and the object that holds it; parents first."""
        assert isinstance(node, ObjectNode)
        frames = (*frames, Frame(value, {}))
        for member in node.properties:
            if self._evaluator.is_active(_ignore_selectors(member), frames):
                slot = self._slots_by_path[(*path, member.key)]
                is_required = is_expected and self._evaluator.evaluate_any(member.required_when, frames)
                yield slot, is_required, value
                if slot.is_group:
                    child = value.get(member.key)
                    is_child_expected = isinstance(child, dict) or (is_required and not is_nullable(slot.schema))
                    child = child if isinstance(child, dict) else {}
                    yield from self._iterate_active(member.node, child, slot.path, frames, is_child_expected)


def build_object_tree(resolver: SchemaResolver) -> Node:
    """Return the tree without recursion. A root that allows other types besides one object is narrowed to it."""
    root = build_tree(resolver, expands_recursion=False, prefers_properties=True)[0]
    objects = list(filter(_has_properties, root.iterate_children())) if isinstance(root, UnionNode) else []
    return objects[0] if len(objects) == 1 else root


def allocate_slot_id(path: tuple[str, ...], used_ids: Container[str]) -> str:
    """Keys may be blank or contain dots, so two paths can join to the same text."""
    slot_id = ".".join(path)
    while slot_id in used_ids or not slot_id.strip():
        slot_id += "_"
    return slot_id


def _ignore_selectors(member: Property) -> Property:
    """An agent selects no alternative of an untagged union, so the properties of all alternatives apply."""
    return Property(member.key, member.node, remove_selector_conditions(member.active_when), member.forbidden_when)


def _has_properties(node: Node) -> bool:
    return isinstance(node, ObjectNode) and bool(node.properties)


def _mark_nullable(schema: JsonObject) -> JsonObject:
    return schema | {"nullable": True} if is_nullable(schema) else schema
