"""Generate a value that satisfies a shape's JSON Schema, ignoring its rules."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from formwright.api.surface import Surface
from formwright.ir.model import FIELD, Shape, Spec
from formwright.json_values import JsonObject
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError
from formwright.testing.sampling.hints import NO_HINTS, RuleHints
from formwright.testing.sampling.scalars import MAX_LENGTH, list_candidate_numbers, sample_string
from formwright.testing.sampling.schema_paths import SchemaPath, get_branches, get_shape_json_type

_MAX_RANDOM_DEPTH = 8
_MAX_DEPTH = 4 * _MAX_RANDOM_DEPTH
_MAX_EXTRA_ITEMS = 5


class Target(NamedTuple):
    """A schema path at which the generated value must have a member."""

    schema_path: SchemaPath
    item_count: int | None = None
    """The length of the list at `schema_path`, overriding its bounds."""


@dataclass(frozen=True)
class ShapeGenerator:
    surface: Surface
    choices: ChoiceSource
    density: int = 0
    """An optional key is generated with probability `density / 4`."""
    hints: RuleHints = NO_HINTS

    @property
    def spec(self) -> Spec:
        return self.surface.spec

    def generate_value(self, shape: Shape, target: Target | None = None, depth: int = 0) -> Any:
        shape = self.spec.resolve_shape(shape)
        step = target.schema_path[0] if target and target.schema_path else None
        child_target = Target(target.schema_path[1:], target.item_count) if target and step else None
        if depth >= _MAX_RANDOM_DEPTH and self.density:
            return replace(self, choices=ChoiceSource(), density=0).generate_value(shape, target, depth)
        if shape.any_of:
            branches = get_branches(self.spec, shape)
            if depth >= _MAX_RANDOM_DEPTH:
                step = step or min(branches, key=lambda step: self._compute_min_depth(branches[step], frozenset()))
            return self.generate_value(branches[step or self._draw_branch(list(branches))], child_target, depth)
        if shape.type == "object":
            return self._generate_object(shape, step, child_target, depth + 1)
        if shape.type == "array":
            item_count = target.item_count if target and not step else None
            return self._generate_list(shape, item_count, child_target, depth + 1)
        return self._generate_scalar(shape)

    def _draw_branch(self, steps: list[str]) -> str:
        hinted_steps = [step for step in steps if step[1:-1] in self.hints.literals]
        return self.choices.draw_item(hinted_steps if hinted_steps and self.choices.draw_boolean(3, 4) else steps)

    def _generate_object(self, shape: Shape, target_key: str | None, target: Target | None, depth: int) -> JsonObject:
        if depth > _MAX_DEPTH:
            raise NoSampleError(f"Shape {shape.name} has no value within the maximum depth of {_MAX_DEPTH}.")
        value = {}
        for key, child in shape.properties.items():
            if key == target_key or key in shape.required:
                value[key] = self.generate_value(child, target if key == target_key else None, depth)
            elif self.choices.draw_boolean(3 if key in self.hints.keys else self.density, 4):
                with suppress(NoSampleError):
                    value[key] = self.generate_value(child, None, depth)
            if key in self.hints.keys and key in value and self.choices.draw_boolean(2, 3):
                candidates = self.hints.list_candidates(get_shape_json_type(self.spec.resolve_shape(child)))
                valid_values = [item for item in candidates if self.surface.validator.is_valid_value(child, item)]
                value[key] = self.choices.draw_item(valid_values or [value[key]])
        if shape.open and self.choices.draw_boolean(self.density, 16):
            value["x.extra"] = self.choices.draw_item(("a", 1, True, {"nested": ["a"]}))
        return value

    def _generate_list(self, shape: Shape, item_count: int | None, target: Target | None, depth: int) -> list[Any]:
        item_shape = shape.items
        assert item_shape
        min_length = max_length = item_count
        if min_length is None or max_length is None:
            min_length = shape.keywords.get("minItems", 0)
            extra_count = _MAX_EXTRA_ITEMS // (1 + depth // 4)
            max_length = min(shape.keywords.get("maxItems", math.inf), min_length + extra_count)
            if item_shape.ref == FIELD and depth > 2:
                # Groups nest, so the number of fields would otherwise grow exponentially with depth.
                max_length = min(max_length, min_length + 2)
        if min_length > MAX_LENGTH:
            raise NoSampleError(f"List length {min_length} exceeds the sampler's maximum of {MAX_LENGTH}.")
        target_items = [self.generate_value(item_shape, target, depth)] if target else []

        def generate_other_item() -> Any:
            # A field often refers to another of its own type.
            if target and item_shape.ref == FIELD and self.choices.draw_boolean(1, 4):
                return self.generate_value(item_shape, Target(target.schema_path[:1]), depth)
            return self.generate_value(item_shape, None, depth)

        other_items = self.choices.draw_list(
            generate_other_item, min_length - len(target_items), max_length - len(target_items)
        )
        # The target item is last, so that it can refer to the other fields.
        return other_items + target_items

    def _generate_scalar(self, shape: Shape) -> Any:
        keywords = shape.keywords
        if "const" in keywords:
            return keywords["const"]
        if "enum" in keywords:
            return self.choices.draw_item(keywords["enum"])
        if shape.type == "boolean":
            return self.choices.draw_boolean(2, 3)
        if shape.type == "string":
            return sample_string(keywords, self.choices)
        return self.choices.draw_item(list_candidate_numbers(keywords, is_integer=shape.type == "integer"))

    def _compute_min_depth(self, shape: Shape, visited_refs: frozenset[str]) -> float:
        if shape.ref in visited_refs:
            return math.inf
        if shape.ref:
            return self._compute_min_depth(self.spec.definitions[shape.ref], visited_refs | {shape.ref})
        if shape.any_of:
            return min(self._compute_min_depth(branch, visited_refs) for branch in shape.any_of)
        required_children = [shape.properties[key] for key in shape.required]
        required_children += [shape.items] if shape.items and shape.keywords.get("minItems") else []
        return 1 + max((self._compute_min_depth(child, visited_refs) for child in required_children), default=0)
