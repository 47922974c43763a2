"""Find every way in which a target surface may reject a form or a model output that a source surface accepts."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from formwright.api.surface import Surface
from formwright.contracts.diff.constraint_diff import Difference, compare_lengths, compare_scalars, is_enumerable_subset
from formwright.contracts.diff.rule_diff import RuleComparator, RuleDifference, describe_removed_feature
from formwright.ir.model import FIELD, Shape, Spec
from formwright.ir.rules import CONDITION
from formwright.runtime.formatting import quote_value
from formwright.runtime.schema import collect_named_shapes
from formwright.testing.sampling.hints import NO_HINTS, get_shape_rules
from formwright.testing.sampling.schema_paths import ITEM_STEP, SchemaPath, get_branches, get_shape_json_type

_WORDING_DIFFERENCE = Difference("wording-changed", "", "", "")
_REPAIR_DIFFERENCE = Difference("repair-removed", "Malformed output", "repaired", "rejected")


class SpecLocation(NamedTuple):
    schema_path: SchemaPath
    label: str
    """The location as it is reported, with `*` in place of the field type."""
    field_type: str = ""
    union_path: SchemaPath = ()
    """The schema path of the outermost enclosing `anyOf` on either side."""

    def append_key(self, key: str) -> "SpecLocation":
        return self._replace(schema_path=(*self.schema_path, key), label=f"{self.label}.{key}".removeprefix("."))

    def replace_label(self, label: str) -> "SpecLocation":
        """Return this location with a label that is independent of the field type."""
        return self._replace(label=label, field_type="")


class Incompatibility(NamedTuple):
    difference: Difference
    location: SpecLocation
    source: Shape
    target: Shape | None = None
    key: str = ""
    """The affected key of the object at `location`, if the source spec does not declare it."""
    rule_difference: RuleDifference | None = None
    requires_witness: bool = False
    """Whether the difference is probably harmless, and so is reported only with a witness."""


def find_incompatibilities(source: Surface, target: Surface) -> list[Incompatibility]:
    """Compare in one direction. Swapping `source` and `target` finds the constraints that were relaxed."""
    comparator = _ShapeComparator(source, target)
    return list(comparator.compare_shapes(source.spec.form, target.spec.form, SpecLocation((), "")))


class _ShapeComparator:
    def __init__(self, source: Surface, target: Surface) -> None:
        self.source_spec, self.target_spec, self.target_validator = source.spec, target.spec, target.validator
        self.target_class_names = {target.spec.form.name, *collect_named_shapes(target.spec)}
        self.unnarrowed_keys = {shape.name: shape.properties.keys() for shape in source.source.walk_shapes()}
        self.rule_comparator = RuleComparator(source, target)
        self.visited_pairs: set[tuple[int, int]] = set()

    def compare_shapes(self, source: Shape, target: Shape, location: SpecLocation) -> Iterator[Incompatibility]:
        if _get_texts(source) != _get_texts(target) or (source.advice and target.advice and source != target):
            yield Incompatibility(_WORDING_DIFFERENCE, location, source)
        yield from self._compare_rules(source, target, location)
        if target.advice:
            return
        create = partial(Incompatibility, location=location, source=source, target=target)
        if source.advice:
            yield create(Difference("property-checked", "The value", "free", "checked"))
        elif source.ref or target.ref:
            yield from self._compare_references(source, target, location)
        elif source.any_of or target.any_of:
            yield from self._compare_coercions(source, target, location)
            yield from self._compare_unions(source, target, location)
        elif source.type == target.type == "object":
            yield from self._compare_objects(source, target, location)
            yield from self._compare_key_handling(source, target, location)
        elif source.items and target.items:
            yield from map(create, compare_lengths(source, target, "minItems", "maxItems"))
            item_location = location._replace(
                schema_path=(*location.schema_path, ITEM_STEP), label=f"{location.label}[]"
            )
            yield from self.compare_shapes(source.items, target.items, item_location)
        else:
            yield from map(create, compare_scalars(source, target, self.target_validator))

    def _compare_references(self, source: Shape, target: Shape, location: SpecLocation) -> Iterator[Incompatibility]:
        name = source.ref
        yield from self._compare_class_names(source, name, target.ref or target.name, location)
        source, target = self.source_spec.resolve_shape(source), self.target_spec.resolve_shape(target)
        if (id(source), id(target)) in self.visited_pairs:
            return
        self.visited_pairs.add((id(source), id(target)))
        if name == FIELD and target is self.target_spec.definitions[FIELD]:
            yield from self._compare_field_types(location)
        else:
            yield from self.compare_shapes(source, target, location.replace_label(name) if name else location)

    def _compare_class_names(
        self, source: Shape, source_name: str, target_name: str, location: SpecLocation
    ) -> Iterator[Incompatibility]:
        if source_name and source_name != target_name and source_name not in self.target_class_names:
            difference = Difference("class-renamed", "The class", source_name, target_name or "removed")
            yield Incompatibility(difference, location.replace_label(source_name), source)

    def _compare_field_types(self, location: SpecLocation) -> Iterator[Incompatibility]:
        for name, source_type in self.source_spec.field_types.items():
            schema_path = (*location.schema_path, f"<{name}>")
            if target_type := self.target_spec.field_types.get(name):
                type_location = SpecLocation(schema_path, f"{location.label.removesuffix('[]')}[*]", name)
                yield from self.compare_shapes(source_type.shape, target_type.shape, type_location)
            else:
                difference = Difference("field-type-removed", f"The type {quote_value(name)}", "allowed", "not allowed")
                yield Incompatibility(difference, SpecLocation(schema_path, f"fieldTypes.{name}"), source_type.shape)

    def _compare_unions(self, source: Shape, target: Shape, location: SpecLocation) -> Iterator[Incompatibility]:
        location = location._replace(union_path=location.union_path or location.schema_path)
        source_branches = [
            (location._replace(schema_path=(*location.schema_path, step)), branch)
            for step, branch in get_branches(self.source_spec, source).items()
        ]
        target_branches = list(_flatten_union(self.target_spec, target))
        for branch_location, branch in source_branches or [(location, source)]:
            resolved = self.source_spec.resolve_shape(branch)
            if resolved.any_of:
                yield from self._compare_unions(resolved, target, branch_location)
            elif not is_enumerable_subset(resolved, target, self.target_validator):
                best_match = max(target_branches, key=partial(self._compute_similarity, resolved))
                if self._compute_similarity(resolved, best_match):
                    yield from self.compare_shapes(branch, best_match, branch_location)
                elif branch.feature and branch.feature not in self.target_spec.features:
                    feature_location = branch_location.replace_label(f"features.{branch.feature}")
                    yield Incompatibility(describe_removed_feature(branch.feature), feature_location, resolved, target)
                else:
                    subject = f"The alternative {resolved.name or resolved.type}"
                    difference = Difference("alternative-removed", subject, "allowed", "not allowed")
                    yield Incompatibility(difference, branch_location, resolved, target)

    def _compute_similarity(self, source: Shape, target: Shape) -> float:
        """Return a score for `target` as the next version of `source`, or 0 if they are unrelated."""
        target = self.target_spec.resolve_shape(target)
        if get_shape_json_type(source) != get_shape_json_type(target):
            return 0
        if source == target:
            return math.inf
        if source.type == "object":
            if any(target.tags.get(key, tag) != tag for key, tag in source.tags.items()):
                return 0
            shared_keys = source.properties.keys() & target.properties.keys()
            overlap = len(shared_keys) / (1 + len({*source.properties, *target.properties}))
            return overlap * (shared_keys >= {*source.required}) + 0.1 * (source.name == target.name)
        if source.items and target.items:
            source_item = self.source_spec.resolve_shape(source.items)
            return 1 + (source_item.type == self.target_spec.resolve_shape(target.items).type)
        return 1 / (1 + len(list(compare_scalars(source, target, self.target_validator))))

    def _compare_objects(self, source: Shape, target: Shape, location: SpecLocation) -> Iterator[Incompatibility]:
        yield from self._compare_class_names(source, source.name, target.name, location)
        shared_keys = [key for key in source.properties if key in target.properties]
        is_reordered = shared_keys != [key for key in target.properties if key in source.properties]
        if is_reordered or any(target.forbidden.get(key, reason) != reason for key, reason in source.forbidden.items()):
            yield Incompatibility(_WORDING_DIFFERENCE, location, source)
        for key, child in source.properties.items():
            if key in target.properties:
                yield from self.compare_shapes(child, target.properties[key], location.append_key(key))
            elif not target.open or key in target.disabled_keys:
                yield self._describe_removed_key(source, key, location.append_key(key))
        for key in target.required:
            if key not in source.required:
                difference = Difference("required-added", f"The key {quote_value(key)}", "optional", "required")
                yield Incompatibility(difference, location, source, target, key)
        if source.open and not target.open:
            difference = Difference("object-closed", "Any other key", "allowed", "not allowed")
            yield Incompatibility(difference, location, source, target, "other")
        elif source.open:
            for key in _list_undeclared_keys(source, target):
                if key in target.properties and target.properties[key].advice:
                    yield Incompatibility(_WORDING_DIFFERENCE, location.append_key(key), source)
                else:
                    difference = Difference("property-checked", f"The key {quote_value(key)}", "free", "checked")
                    yield Incompatibility(difference, location, source, target, key)

    def _compare_key_handling(self, source: Shape, target: Shape, location: SpecLocation) -> Iterator[Incompatibility]:
        """Find the objects that `source` rejects as written but `parse` repairs, and `target` no longer does."""
        create = partial(Incompatibility, location=location, source=source, target=target)
        if (set(source.shorthand) - set(target.shorthand)) & target.properties.keys():
            shorthands = (quote_value(shape.shorthand) if shape.shorthand else "not set" for shape in (source, target))
            yield create(Difference("shorthand-removed", "The shorthand", *shorthands))
        elif (source.shorthand and source.shorthand != target.shorthand) or (target.open and not source.open):
            yield create(_REPAIR_DIFFERENCE, requires_witness=True)
        # A key that only narrowing removed is reported with its feature.
        declared_keys = self.unnarrowed_keys.get(source.name, ())
        if source.open or source.strict:
            return
        if target.strict:
            yield create(Difference("forbidden-key-added", "Any other key", "ignored", "rejected"), key="other")
        for key in _list_undeclared_keys(source, target):
            subject = f"The key {quote_value(key)}"
            if key in declared_keys:
                continue
            if key not in target.properties:
                yield create(Difference("forbidden-key-added", subject, "ignored", "rejected"), key=key)
            elif not target.properties[key].advice:
                yield create(Difference("unknown-key-checked", subject, "ignored", "checked"), key=key)

    def _compare_coercions(self, source: Shape, target: Shape, location: SpecLocation) -> Iterator[Incompatibility]:
        """Report a union whose types changed: `parse` coerces only a value that has none of the union's types."""
        source_types, target_types = (
            {spec.resolve_shape(branch).type for branch in shape.any_of or [shape]}
            for spec, shape in ((self.source_spec, source), (self.target_spec, target))
        )
        if source_types < target_types or (source.shorthand and target.any_of):
            yield Incompatibility(_REPAIR_DIFFERENCE, location, source, target, requires_witness=True)

    def _describe_removed_key(self, parent: Shape, key: str, location: SpecLocation) -> Incompatibility:
        child = parent.properties[key]
        feature = child.feature or parent.properties.get(child.needs, child).feature
        if feature and feature not in self.target_spec.features:
            return Incompatibility(
                describe_removed_feature(feature), location.replace_label(f"features.{feature}"), child
            )
        difference = Difference("property-removed", f"The key {quote_value(key)}", "allowed", "not allowed")
        return Incompatibility(difference, location, child)

    def _compare_rules(self, source: Shape, target: Shape, location: SpecLocation) -> Iterator[Incompatibility]:
        source_uses, target_uses = get_shape_rules(self.source_spec, source), target.rules
        differences = []
        if location.schema_path == ("fields",):
            source_uses += self.source_spec.field_list_rules
            target_uses += self.target_spec.field_list_rules
        if location.label == CONDITION and source.required == target.required and source.required[:1] == ("field",):
            name = source.required[-1]
            source_operator, target_operator = self.source_spec.operators[name], self.target_spec.operators[name]
            source_uses += source_operator.rules
            target_uses += target_operator.rules
            source_kinds, target_kinds = source_operator.answer, target_operator.answer
            if target_kinds and not (source_kinds and set(source_kinds) <= set(target_kinds)):
                kinds = (", ".join(kinds) or "any" for kinds in (source_kinds, target_kinds))
                difference = Difference("operator-narrowed", f"The answer kind of {quote_value(name)}", *kinds)
                differences.append(RuleDifference(difference, NO_HINTS, frozenset()))
            differences += self.rule_comparator.compare_feature_tests(target_operator.rules)
        else:
            # The rule of `showIf` includes those of the operators, which are compared at their own branches.
            differences += self.rule_comparator.compare_feature_tests(() if target.ref == CONDITION else target_uses)
        differences += self.rule_comparator.compare_rules(source_uses, target_uses)
        for entry in differences:
            entry_location = location.replace_label(f"features.{entry.feature}") if entry.feature else location
            yield Incompatibility(entry.difference, entry_location, source, target, "", entry, entry.requires_witness)


def _flatten_union(spec: Spec, shape: Shape) -> Iterator[Shape]:
    branches = spec.resolve_shape(shape).any_of
    for branch in branches:
        yield from _flatten_union(spec, branch)
    if not branches:
        yield shape


def _list_undeclared_keys(source: Shape, target: Shape) -> list[str]:
    """Return the keys that `target` declares, forbids or disables, and `source` does not."""
    source_keys, target_keys = (
        [*shape.properties, *shape.forbidden, *shape.disabled_keys] for shape in (source, target)
    )
    return [key for key in target_keys if key not in source_keys]


def _get_texts(shape: Shape) -> tuple[str, ...]:
    return shape.guide, shape.description, shape.message
