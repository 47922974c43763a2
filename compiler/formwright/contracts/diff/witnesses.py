"""Search for a minimal form or model output that demonstrates an incompatibility on the real validators."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import Any

from formwright.api.surface import Surface
from formwright.contracts.diff.changes import DIRECTIONS_BY_RULE, Witness
from formwright.contracts.diff.constraint_diff import enumerate_values
from formwright.contracts.diff.incompatibilities import Incompatibility
from formwright.emit.templates import format_compact_json
from formwright.ir.model import NUMBER_TYPES, Shape
from formwright.json_values import ABSENT, JsonObject, copy_with_value
from formwright.runtime.errors import Problem
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError, SeededChoiceSource
from formwright.testing.sampling.forms import is_valid_as_written
from formwright.testing.sampling.hints import NO_HINTS
from formwright.testing.sampling.mutations import generate_mutations
from formwright.testing.sampling.scalars import MAX_LENGTH, list_candidate_numbers, sample_string
from formwright.testing.sampling.schema_paths import ITEM_STEP, ValueLocation
from formwright.testing.sampling.shape_generator import Target
from formwright.testing.sampling.shrinker import shrink_counterexample
from formwright.testing.sampling.targeted_forms import generate_targeted_forms

MAX_CANDIDATES = 10_000

_VALUES_OF_EACH_TYPE: tuple[Any, ...] = ("a", 0, True, [], {}, 0.5, "", [[]], {"a": []})
_STRING_SEED_COUNT = 60


def find_form_witness(old: Surface, new: Surface, incompatibility: Incompatibility) -> Witness | None:
    direction = DIRECTIONS_BY_RULE[incompatibility.difference.rule]
    if direction not in ("narrows", "parsing"):
        return None
    path_pattern = _compile_error_path_pattern(incompatibility, direction == "parsing")
    error_codes = incompatibility.rule_difference and incompatibility.rule_difference.error_codes

    def find_error(form: JsonObject) -> Problem | None:
        if direction == "parsing":
            problems = new.parse(form).errors if old.parse(form).success else []
        elif is_valid_as_written(old, form):
            result = new.validate(form)
            problems = result.errors + result.warnings
        else:
            return None
        # Another change may invalidate the same form, so the error must be at this change's path.
        relevant_problems = (problem for problem in problems if not error_codes or problem.code in error_codes)
        return next((problem for problem in relevant_problems if path_pattern.fullmatch(problem.path)), None)

    for form in islice(_generate_candidates(old, new, incompatibility), MAX_CANDIDATES):
        if find_error(form):
            minimal_form = shrink_counterexample(form, find_error)
            return Witness(
                "parse" if direction == "parsing" else "validate", minimal_form, str(find_error(minimal_form))
            )
    return None


def _compile_error_path_pattern(incompatibility: Incompatibility, is_parsing: bool) -> re.Pattern[str]:
    rule, location = incompatibility.difference.rule, incompatibility.location
    key = "type" if rule == "field-type-removed" else incompatibility.key
    # A value that matches no branch is reported at the union, or inside the closest branch.
    steps = location.union_path or (*location.schema_path, key)
    pattern = "".join(
        r"\[\d+\]" if step == ITEM_STEP else rf"\.?{re.escape(step)}"
        for step in steps
        if step and not step.startswith("<")
    )
    includes_descendants = (
        is_parsing or location.union_path or incompatibility.rule_difference or rule == "property-checked"
    )
    return re.compile(pattern + ((r"([.\[].*)?" if pattern else ".*") if includes_descendants else ""))


def _generate_candidates(old: Surface, new: Surface, incompatibility: Incompatibility) -> Iterator[JsonObject]:
    rule, key = incompatibility.difference.rule, incompatibility.key
    values = _list_replacement_values(old.spec.resolve_shape(incompatibility.source), incompatibility)
    target = Target(incompatibility.location.schema_path, _get_target_item_count(incompatibility))
    hints = incompatibility.rule_difference.hints if incompatibility.rule_difference else NO_HINTS
    for form, location in generate_targeted_forms(old, target, hints):
        yield form
        path = (*location.path, key) if key else location.path
        if incompatibility.rule_difference:
            yield from generate_mutations(old, form, location, hints)
        elif rule == "required-added":
            yield from [copy_with_value(form, path, ABSENT)] if key in location.value else []
        elif rule in ("shorthand-removed", "repair-removed"):
            yield from (copy_with_value(form, path, value) for value in _generate_repairable_values(location))
        else:
            yield from (copy_with_value(form, path, value) for value in values)


def _generate_repairable_values(location: ValueLocation) -> Iterator[Any]:
    """Yield values that `parse` may repair at `location`: a shorthand, a value of another type, a misspelled key."""
    value = location.value
    if location.path:
        yield from ("a", 1, format_compact_json(value), "null")
    if isinstance(value, dict):
        yield from ({name.swapcase() if name == key else name: value[name] for name in value} for key in value)
        yield value | {"other": 1}


def _get_target_item_count(incompatibility: Incompatibility) -> int | None:
    keyword, target = incompatibility.difference.subject, incompatibility.target
    if target and keyword in ("minItems", "maxItems"):
        min_count: int = incompatibility.source.keywords.get("minItems", 0)
        return min_count if keyword == "minItems" else max(min_count, target.keywords["maxItems"] + 1)
    return None


def _list_replacement_values(source: Shape, incompatibility: Incompatibility) -> list[Any]:
    target = incompatibility.target or source
    if incompatibility.key or incompatibility.source.advice:
        return list(_VALUES_OF_EACH_TYPE)
    if (values := enumerate_values(source)) is not None:
        return values
    if source.type == "string":
        return list(dict.fromkeys(_generate_strings(source, target)))
    if source.type in NUMBER_TYPES:
        bounds = sorted({*list_candidate_numbers({}, is_integer=False), *_list_bounds(source), *_list_bounds(target)})
        midpoints = [(lower + upper) / 2 for lower, upper in pairwise(bounds)]
        integers = [round(bound) + offset for bound in bounds for offset in (0, 1, -1)]
        numbers = dict.fromkeys([*integers, *bounds, *midpoints])
        return sorted(numbers, key=lambda number: (len(str(number)), abs(number)))
    return []


def _list_bounds(shape: Shape) -> list[float]:
    values = (*shape.keywords.values(), *shape.keywords.get("enum", ()))
    return [value for value in values if type(value) in (int, float)]


def _generate_strings(source: Shape, target: Shape) -> Iterator[str]:
    min_length = source.keywords.get("minLength", 0)
    excess_length = max(min_length, target.keywords.get("maxLength", MAX_LENGTH) + 1)
    for choices in (ChoiceSource(), *map(SeededChoiceSource, range(_STRING_SEED_COUNT))):
        for keywords in (source.keywords, {**source.keywords, "minLength": excess_length}):
            with suppress(NoSampleError):
                yield sample_string(keywords, choices)
    yield from ("", " ".ljust(min_length))
