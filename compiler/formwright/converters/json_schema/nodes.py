"""Define the tree that maps each value of a JSON document to a field, and its stored form.

The tree is stored with the form, so that a later converter can still decode that form's answers.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any

from formwright.json_values import ABSENT, JsonObject

ROW_KEY, ROW_VALUE = "key", "value"
_UNSTORED = {"stored": False}


@dataclass(eq=False)
class Condition:
    """Tests the enclosing object at nesting level `depth`, by `schema` or else by whether `key` is one of `values`."""

    depth: int
    schema: Any = None
    key: str = ""
    values: list[Any] = field(default_factory=list)
    is_selector: bool = False
    """`key` is the id of a `Selector`, so the answers are tested instead of the document."""


Conjunction = tuple[Condition, ...]
Disjunction = tuple[Conjunction, ...]
ALWAYS: Disjunction = ((),)


def remove_selector_conditions(disjunction: Disjunction) -> Disjunction:
    return tuple(tuple(term for term in conjunction if not term.is_selector) for conjunction in disjunction)


@dataclass(eq=False, kw_only=True)
class Node:
    id: str = ""
    """The field's id among its siblings. If empty, the node has no field of its own and shares its parent's answer."""
    default: Any = ABSENT
    empty_value: Any = ABSENT
    """What an unanswered field stands for when the document needs a value: null, "" or []."""
    is_secret: bool = False
    """The spec's definition of a secret applies to the node's field, so its value is masked for a model."""
    schema: JsonObject = field(default_factory=dict, metadata=_UNSTORED)
    """The merged keywords that apply to this value, free of references and combinators."""

    def iterate_children(self) -> Iterator[Node]:
        return iter(())


@dataclass(eq=False, kw_only=True)
class ScalarNode(Node):
    """A string, number or boolean whose answer is the value itself."""

    is_withheld: bool = False
    """A prefilled value reaches the page only as a placeholder."""
    decimal_bounds: JsonObject = field(default_factory=dict)
    """Numeric keywords for a number that is written as a string, which JSON Schema cannot check."""


@dataclass(eq=False, kw_only=True)
class ChoiceNode(Node):
    choices: JsonObject
    """The document's value for each option value."""


@dataclass(eq=False, kw_only=True)
class ConstantNode(Node):
    """A value that is filled in without a field."""

    value: Any


@dataclass(eq=False, kw_only=True)
class JsonNode(Node):
    """A value of unknown shape, answered as JSON text."""


@dataclass(eq=False, kw_only=True)
class ArrayNode(Node):
    item: Node
    is_group: bool = field(default=True, metadata=_UNSTORED)
    """False if one control, a multiple choice or a list of texts, collects all items."""

    def iterate_children(self) -> Iterator[Node]:
        yield self.item


@dataclass(eq=False)
class Property:
    key: str
    node: Node
    active_when: Disjunction = ALWAYS
    forbidden_when: Disjunction = ()
    required_when: Disjunction = ()


@dataclass(eq=False)
class Branch:
    """One alternative of a union. `schema` recognises the prefilled values that belong to it."""

    option: str
    schema: Any
    label: str = field(default="", metadata=_UNSTORED)
    node: Node | None = None
    keys: list[str] = field(default_factory=list)
    """The properties that the alternative declares."""


@dataclass(eq=False)
class Selector:
    """A choice between alternatives that the document does not record."""

    id: str
    branches: list[Branch]
    active_when: Disjunction = ALWAYS


@dataclass(eq=False)
class Rows:
    """Key and value rows for the undeclared properties whose name is valid under `key_schema`."""

    key_schema: Any
    node: ArrayNode


@dataclass(eq=False, kw_only=True)
class ObjectNode(Node):
    properties: list[Property]
    selectors: list[Selector] = field(default_factory=list)
    rows: list[Rows] = field(default_factory=list)
    is_row: bool = field(default=False, metadata=_UNSTORED)
    """Its properties are the `ROW_KEY` and `ROW_VALUE` of another object's member."""

    def iterate_children(self) -> Iterator[Node]:
        yield from (member.node for member in self.properties)
        yield from (rows.node for rows in self.rows)


@dataclass(eq=False, kw_only=True)
class TupleNode(Node):
    """An array whose first items each have their own schema."""

    items: list[Node]
    min_items: int = 0
    rest: ArrayNode | None = None

    def iterate_children(self) -> Iterator[Node]:
        yield from self.items
        yield from filter(None, [self.rest])


@dataclass(eq=False, kw_only=True)
class UnionNode(Node):
    """Alternatives of different types, each with its own field."""

    selector: Selector

    def iterate_children(self) -> Iterator[Node]:
        return (branch.node for branch in self.selector.branches if branch.node)


_CLASSES: dict[str, Any] = {
    "scalar": ScalarNode,
    "choice": ChoiceNode,
    "constant": ConstantNode,
    "json": JsonNode,
    "array": ArrayNode,
    "object": ObjectNode,
    "tuple": TupleNode,
    "union": UnionNode,
    "property": Property,
    "condition": Condition,
    "branch": Branch,
    "selector": Selector,
    "rows": Rows,
}
_KINDS = {node_class: kind for kind, node_class in _CLASSES.items()}
_JSON_MEMBERS = frozenset(("default", "empty_value", "schema", "key_schema", "value", "values", "choices", "keys"))
"""The members that hold an author's JSON, which is stored as it is."""


def serialize_tree(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [serialize_tree(item) for item in value]
    if type(value) not in _KINDS:
        return value
    stored: JsonObject = {"kind": _KINDS[type(value)]}
    for member in fields(value):
        content = getattr(value, member.name)
        if member.metadata.get("stored", True) and content is not member.default:
            stored[member.name] = content if member.name in _JSON_MEMBERS else serialize_tree(content)
    return stored


def deserialize_tree(stored: Any) -> Any:
    if isinstance(stored, list):
        return tuple(map(deserialize_tree, stored))
    if not isinstance(stored, dict) or "kind" not in stored:
        return stored
    members = {name: content for name, content in stored.items() if name != "kind"}
    return _CLASSES[stored["kind"]](
        **{name: content if name in _JSON_MEMBERS else deserialize_tree(content) for name, content in members.items()}
    )


def walk_nodes(root: Node) -> Iterator[Node]:
    yield root
    for child in root.iterate_children():
        yield from walk_nodes(child)
