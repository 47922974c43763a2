"""Define the shape table: the structure of a form, which schema validation, error details and repairs read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from formwright.json_values import JsonObject, get_json_type

FIELD = "FormField"
"""The reserved shape name for the union of all field types."""

DEFAULT = "defaultValue"
"""The field property that contains the default answer."""


class RuleUse(NamedTuple):
    """A reference to a rule of the spec by name, such as `{uniqueBy: id}`."""

    name: str
    argument: str = ""


@dataclass(frozen=True)
class Shape:
    """The type of one JSON value. Exactly one of `type`, `ref` and `any_of` is set."""

    type: str = ""
    ref: str = ""
    any_of: tuple[Shape, ...] = ()
    keywords: Mapping[str, Any] = field(default_factory=dict)
    """JSON Schema constraints on the value (`enum`, `minimum`, `maxItems`, ...), and `nonBlank`."""
    items: Shape | None = None
    properties: Mapping[str, Shape] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    open: bool = False
    """Whether unknown keys are allowed and preserved."""
    strict: bool = False
    """Whether unknown keys are errors rather than warnings."""
    name: str = ""
    """The generated class name of an object shape. Equal names imply equal shapes."""
    shorthand: tuple[str, ...] = ()
    """The keys that receive a string given in place of this object."""
    forbidden: Mapping[str, str] = field(default_factory=dict)
    """Keys that are rejected rather than ignored as unknown, mapped to the error message."""
    disabled_keys: tuple[str, ...] = ()
    """Keys that narrowing removed."""
    feature: str = ""
    needs: str = ""
    """The sibling key that this property depends on."""
    limit: str = ""
    """The capability that bounds this value: `maxFields`, `maxOptions` or `variants`."""
    advice: bool = False
    """Whether the constraints only appear in prompts and tools, and are not validated."""
    rules: tuple[RuleUse, ...] = ()
    guide: str = ""
    description: str = ""
    message: str = ""
    """The feedback message for an invalid value."""

    @property
    def children(self) -> tuple[Shape, ...]:
        return (*self.any_of, *self.properties.values(), *((self.items,) if self.items else ()))

    @property
    def tags(self) -> dict[str, Any]:
        """The discriminator keys, mapped to their `const` values."""
        return {key: child.keywords["const"] for key, child in self.properties.items() if "const" in child.keywords}

    def walk_shapes(self) -> Iterator[Shape]:
        """Yield this shape and its descendants in pre-order, without following references."""
        yield self
        for child in self.children:
            yield from child.walk_shapes()


@dataclass(frozen=True)
class FieldType:
    shape: Shape
    answer: Mapping[str, Any] | None
    """The spec's `answer`, in which `{from: path}` reads the field. None for a display-only type."""
    guide: str = ""
    examples: tuple[JsonObject, ...] = ()


@dataclass(frozen=True)
class Capabilities:
    """The restrictions of a surface. None means no restriction; an empty `variants` tuple disables variants."""

    field_types: tuple[str, ...] | None = None
    features_off: tuple[str, ...] = ()
    variants: tuple[str, ...] | None = None
    max_fields: int | None = None
    max_options: int | None = None

    def get_item_limit(self, shape: Shape) -> int | None:
        """Return the maximum item count that these capabilities set for the array `shape`, or None."""
        return {"maxFields": self.max_fields, "maxOptions": self.max_options}.get(shape.limit)


@dataclass(frozen=True, kw_only=True)
class ShapeTable:
    form_version: str
    fence: str
    tool_name: str
    features: Mapping[str, str]
    """The prompt guidance of each feature, by name."""
    form: Shape
    field_types: Mapping[str, FieldType]
    shapes: Mapping[str, Shape]
    capabilities: Capabilities = Capabilities()
    """The capabilities that this spec was narrowed with."""

    @cached_property
    def definitions(self) -> Mapping[str, Shape]:
        """The targets of `ref`, by name."""
        any_field = Shape(any_of=tuple(field_type.shape for field_type in self.field_types.values()))
        return {FIELD: any_field, **self.shapes}

    @cached_property
    def group_types(self) -> frozenset[str]:
        """The names of the field types that contain `fields`."""
        return frozenset(
            name
            for name, field_type in self.field_types.items()
            if field_type.answer and field_type.answer.get("type") == "group"
        )

    @cached_property
    def max_field_count(self) -> int | None:
        """The limit on the form's own list of fields, which also applies to `count_fields`."""
        return self.form.properties["fields"].keywords.get("maxItems")

    def count_fields(self, fields: list[JsonObject]) -> int:
        """Return the number of fields at all depths, not counting groups."""
        field_count = len(fields)
        for member in fields:
            if "fields" in member and member["type"] in self.group_types:
                field_count += self.count_fields(member["fields"]) - 1
        return field_count

    def resolve_shape(self, shape: Shape) -> Shape:
        while shape.ref:
            shape = self.definitions[shape.ref]
        return shape

    def walk_shapes(self) -> Iterator[Shape]:
        """Yield every shape in the spec."""
        for root in (self.form, *self.definitions.values()):
            yield from root.walk_shapes()

    def select_branch(self, union: Shape, value: object) -> Shape | None:
        """Return the branch of `union` that matches the type and keys of `value`, or None if that is ambiguous."""
        if union is self.definitions[FIELD]:
            name = value.get("type") if isinstance(value, dict) else None
            return self.field_types[name].shape if isinstance(name, str) and name in self.field_types else None
        json_type = get_json_type(value)
        candidates = [
            branch
            for branch in map(self.resolve_shape, union.any_of)
            if branch.type == json_type or (branch.type, json_type) == ("integer", "number")
        ]
        if len(candidates) > 1 and isinstance(value, dict):
            candidates = [branch for branch in candidates if _matches_discriminators(branch, value)] or candidates
        if len(candidates) > 1 and isinstance(value, dict):
            # A key that is unique to one branch selects that branch.
            branches_by_key = ([branch for branch in candidates if key in branch.properties] for key in value)
            candidates = list(
                {branches[0].name: branches[0] for branches in branches_by_key if len(branches) == 1}.values()
            )
        return candidates[0] if len(candidates) == 1 else None


def _matches_discriminators(shape: Shape, value: JsonObject) -> bool:
    return all(
        value.get(key, constant) == constant for key, constant in shape.tags.items() if isinstance(constant, str)
    )


def deserialize_shape(data: JsonObject) -> Shape:
    members = convert_lists_to_tuples(data)
    if "items" in data:
        members["items"] = deserialize_shape(data["items"])
    if "any_of" in data:
        members["any_of"] = tuple(map(deserialize_shape, data["any_of"]))
    if "properties" in data:
        members["properties"] = {key: deserialize_shape(shape) for key, shape in data["properties"].items()}
    if "rules" in data:
        members["rules"] = tuple(RuleUse(*use) for use in data["rules"])
    return Shape(**members)


def deserialize_table_members(data: JsonObject) -> JsonObject:
    """Return the keyword arguments of a `ShapeTable`, and the other members of `data`."""
    return {
        **convert_lists_to_tuples(data),
        "form": deserialize_shape(data["form"]),
        "shapes": {name: deserialize_shape(shape) for name, shape in data["shapes"].items()},
        "field_types": {name: _deserialize_field_type(members) for name, members in data["field_types"].items()},
        "capabilities": Capabilities(**convert_lists_to_tuples(data.get("capabilities", {}))),
    }


def _deserialize_field_type(data: JsonObject) -> FieldType:
    members: JsonObject = {"answer": None, **convert_lists_to_tuples(data), "shape": deserialize_shape(data["shape"])}
    return FieldType(**members)


def convert_lists_to_tuples(data: JsonObject) -> JsonObject:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}
