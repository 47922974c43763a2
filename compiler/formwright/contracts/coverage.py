"""List a minimal set of valid forms that together use every construct of a surface."""

from collections.abc import Iterator
from itertools import islice

import orjson

from formwright.api.surface import Surface
from formwright.ir.model import NUMBER_TYPES, Shape
from formwright.json_values import JsonObject, copy_with_value
from formwright.testing.sampling.forms import is_valid_as_written
from formwright.testing.sampling.scalars import list_candidate_numbers
from formwright.testing.sampling.schema_paths import SchemaPath, ValueLocation, find_locations_at, walk_schema_paths
from formwright.testing.sampling.shape_generator import Target
from formwright.testing.sampling.shrinker import shrink_counterexample
from formwright.testing.sampling.targeted_forms import generate_targeted_forms

MAX_TYPES_PER_SHARED_KEY = 20


class SharedKeyFilter:
    """Selects a key that many field types declare alike for the first types only, so that large specs stay fast."""

    def __init__(self) -> None:
        self._entries_by_key: dict[SchemaPath, list[tuple[Shape, set[SchemaPath]]]] = {}

    def is_selected(self, schema_path: SchemaPath, shape: Shape) -> bool:
        # The first three steps select the field type.
        type_path, key_path = schema_path[:3], schema_path[3:]
        if not key_path or type_path[0] != "fields":
            return True
        entries = self._entries_by_key.setdefault(key_path, [])
        type_paths = next((paths for other_shape, paths in entries if other_shape == shape), None)
        if type_paths is None:
            entries.append((shape, type_paths := set()))
        if len(type_paths) < MAX_TYPES_PER_SHARED_KEY:
            type_paths.add(type_path)
        return type_path in type_paths


def list_covering_forms(surface: Surface) -> list[JsonObject]:
    """Return a minimal form for each type, key and branch, each boolean or enum value, and each end of a range."""
    forms: dict[bytes, JsonObject] = {}
    shared_key_filter = SharedKeyFilter()
    for schema_path, shape in walk_schema_paths(surface.spec):
        # The form of a field type already has its `type`.
        if schema_path[::3] != ("fields", "type") and shared_key_filter.is_selected(schema_path, shape):
            forms |= {orjson.dumps(form): form for form in _generate_minimal_forms(surface, schema_path, shape)}
    return list(forms.values())


def _generate_minimal_forms(surface: Surface, schema_path: SchemaPath, declared_shape: Shape) -> Iterator[JsonObject]:
    def find_valid_locations(form: JsonObject) -> list[ValueLocation]:
        is_valid = is_valid_as_written(surface, form)
        return find_locations_at(surface.spec, form, schema_path) if is_valid else []

    shape = surface.spec.resolve_shape(declared_shape)
    values = shape.keywords.get("enum", (True, False) if shape.type == "boolean" else ())
    if shape.type in NUMBER_TYPES and not (values or shape.advice):
        numbers = sorted(list_candidate_numbers(shape.keywords, is_integer=shape.type == "integer"))
        values = numbers[:1] + numbers[-1:]
    for form, _ in islice(generate_targeted_forms(surface, Target(schema_path)), 1):
        yield (minimal_form := shrink_counterexample(form, find_valid_locations))
        path = find_valid_locations(minimal_form)[0].path
        yield from filter(find_valid_locations, (copy_with_value(minimal_form, path, value) for value in values))
