"""Enumerate small edits of a form that may change whether a rule is satisfied."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from itertools import chain, islice
from typing import Any

from formwright.api.surface import Surface
from formwright.ir.model import DEFAULT, FIELD, Shape
from formwright.json_values import JsonObject, copy_with_value, get_json_type, get_value_at
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError
from formwright.testing.sampling.hints import RuleHints
from formwright.testing.sampling.invalid_values import generate_invalid_values
from formwright.testing.sampling.linker import deduplicate_items
from formwright.testing.sampling.scalars import SAMPLES_BY_FORMAT, UNKNOWN_NAME
from formwright.testing.sampling.schema_paths import ValueLocation, walk_fields
from formwright.testing.sampling.shape_generator import ShapeGenerator, Target
from formwright.testing.sampling.shrinker import replace_string, walk_members

_MAX_MUTATIONS = 400
_MAX_MUTATED_ITEMS = 2
_MAX_NEW_ITEMS = 40
_MAX_FIELD_IDS = 8
_INVALID_PATTERNS = ("[a-", "(?P<year>a)", "a{2,1}")


def generate_mutations(
    surface: Surface, form: JsonObject, location: ValueLocation, hints: RuleHints
) -> Iterator[JsonObject]:
    """Yield edits of `form` at `location` that satisfy the JSON Schema. They share unedited values with `form`."""
    values = [*hints.examples]
    if location.path[-1:] == (DEFAULT,) and (
        resolve_answer := surface.validator.resolvers.get(location.parent.get("type"))
    ):
        values += [value for _, value in generate_invalid_values(resolve_answer(location.parent))]
    mutator = _Mutator(surface, form, hints)
    values += islice(mutator.mutate_value(location.shape, location.value, location.parent), _MAX_MUTATIONS)
    yield from filter(surface.validator.accepts, (copy_with_value(form, location.path, value) for value in values))
    yield from filter(surface.validator.accepts, _generate_reference_cycles(form, location))
    if isinstance(location.parent, dict) and not isinstance(location.value, dict | list):
        # A rule that compares a value with an optional sibling needs that sibling.
        for key in (key for key in hints.keys if key not in location.parent):
            parent = location.parent | {key: location.value}
            if surface.validator.accepts(extended_form := copy_with_value(form, location.path[:-1], parent)):
                values = list(mutator.mutate_value(location.shape, location.value, parent))
                forms = (copy_with_value(extended_form, location.path, value) for value in values)
                yield from filter(surface.validator.accepts, forms)


def _generate_reference_cycles(form: JsonObject, location: ValueLocation) -> Iterator[JsonObject]:
    """Copy a field's property to each sibling that it names, with the reference reversed."""
    if location.path[-3:-2] == ("fields",):
        strings = [value for _, value in walk_members([location.value]) if isinstance(value, str)]
        for index, sibling in enumerate(get_value_at(form, location.path[:-2])):
            if sibling is not location.parent and sibling["id"] in strings:
                value = replace_string(location.value, sibling["id"], location.parent["id"])
                yield copy_with_value(form, (*location.path[:-2], index, location.path[-1]), value)


class _Mutator:
    def __init__(self, surface: Surface, form: JsonObject, hints: RuleHints) -> None:
        self.surface, self.spec, self.hints = surface, surface.spec, hints
        self.generator = ShapeGenerator(surface, ChoiceSource())
        self.field_ids = [field["id"] for field in islice(walk_fields(form), _MAX_FIELD_IDS)]

    def mutate_value(self, declared_shape: Shape, value: Any, parent: Any) -> Iterator[Any]:
        shape = self.spec.resolve_shape(declared_shape)
        if shape.any_of and not isinstance(value, dict | list):
            yield from (True, UNKNOWN_NAME)
        shape = (self.spec.select_branch(shape, value) or shape) if shape.any_of else shape
        siblings = list(parent.values()) if isinstance(parent, dict) else []
        if isinstance(value, dict):
            yield from self._mutate_object(shape, value, declared_shape.ref == FIELD)
        elif isinstance(value, list):
            yield from self._mutate_list(declared_shape, shape, value) if shape.items else ()
        elif isinstance(value, bool):
            yield not value
        elif isinstance(value, str):
            yield from (*self.field_ids, UNKNOWN_NAME, *_INVALID_PATTERNS)
            yield from next((samples for samples in SAMPLES_BY_FORMAT.values() if value in samples), ())
            yield from (*shape.keywords.get("enum", ()), *self.hints.strings)
            yield from (sibling for sibling in siblings if isinstance(sibling, str))
        else:
            lengths = [len(sibling) for sibling in siblings if isinstance(sibling, list)]
            numbers = [sibling for sibling in siblings if get_json_type(sibling) == "number"]
            yield from (int(number) + offset for number in (*numbers, *lengths) for offset in (1, 0, -1, 2))
            yield from (*self.hints.numbers, *(value + number for number in self.hints.numbers))

    def _mutate_object(self, shape: Shape, value: JsonObject, is_field: bool) -> Iterator[JsonObject]:
        for key, child in shape.properties.items():
            is_hinted = key in self.hints.keys
            if key in value and key not in shape.required and is_hinted:
                yield {name: member for name, member in value.items() if name != key}
            if key in value and (is_hinted or not is_field) and "const" not in child.keywords:
                yield from (value | {key: member} for member in self.mutate_value(child, value[key], value))
            elif is_hinted and key not in value:
                with suppress(NoSampleError):
                    yield value | {key: (new_member := self.generator.generate_value(child))}
                    yield from (value | {key: member} for member in self.mutate_value(child, new_member, value))

    def _mutate_list(self, declared_shape: Shape, shape: Shape, items: list[Any]) -> Iterator[list[Any]]:
        assert shape.items
        if items:
            yield from ([*items, items[0]], items[1:], items[:-1], [*items, UNKNOWN_NAME])
        type_names = [name for name in self.spec.field_types if name in self.hints.literals]
        targets = [Target((f"<{name}>",)) for name in type_names if shape.items.ref == FIELD]
        for target in (*targets, None):
            with suppress(NoSampleError):
                new_item = self.generator.generate_value(shape.items, target)
                additions = [[new_item] * length for length in (1, *self.hints.lengths)]
                item_variants = self.mutate_value(shape.items, new_item, items) if target else ()
                for new_items in chain(additions, ([variant] for variant in islice(item_variants, _MAX_NEW_ITEMS))):
                    for kept_items in (items, []):
                        resized_items = [copy(item) for item in (*kept_items, *new_items)]
                        deduplicate_items(self.surface, declared_shape, resized_items)
                        yield resized_items
        for index, item in enumerate(items[:_MAX_MUTATED_ITEMS]):
            yield from (
                copy_with_value(items, (index,), value) for value in self.mutate_value(shape.items, item, items)
            )
