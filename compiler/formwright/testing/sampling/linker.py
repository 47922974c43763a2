"""Make the values of a generated form refer to each other consistently: ids, bounds, defaults and conditions."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from typing import Any

from formwright.api.surface import Surface
from formwright.ir.bindings import is_binding
from formwright.ir.model import DEFAULT, FIELD, Shape
from formwright.json_values import ABSENT, JsonObject, get_value_at, set_value_at
from formwright.runtime.compiled_rules import Answer
from formwright.runtime.conditions import find_comparisons, get_operator_name
from formwright.runtime.intrinsics import get_answer_kind
from formwright.testing.sampling.answer_values import sample_value
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError, SeededChoiceSource
from formwright.testing.sampling.hints import get_shape_rules
from formwright.testing.sampling.scalars import SAMPLES_BY_FORMAT
from formwright.testing.sampling.schema_paths import find_locations
from formwright.testing.sampling.shape_generator import ShapeGenerator, Target

_SAMPLES_BY_ANSWER_KEYWORD = {
    "accept": ("image/*", ".pdf", "image/*,.pdf", "text/csv, .CSV", ".tar.gz", "*/*"),
    "pattern": (
        *(r"\d", "^[a-z]+$", r"^\d{4}-\d{2}", r"^[^@\s]+@[^@\s]+\.[a-z]{2,}$", r"^\+?[0-9 ()-]{7,15}$", r"^[\w-.]+$"),
        *("^(yes|no|20.*)$", r"^(?=.*\d).{2,}$", r"^\S+$", "^[À-ÿ]{2}$", r"\b\d+\b", '^["\\\\/]', "^.{1,10}$"),
    ),
}


def link_form(surface: Surface, choices: ChoiceSource, form: JsonObject, may_add_fields: bool) -> None:
    """Edit `form` in place. With `may_add_fields`, a condition that has no field to read gets a new one."""
    spec = surface.spec
    if surface.validator.is_valid_value(spec.form.properties["version"], spec.form_version):
        form["version"] = spec.form_version
    list_locations = [location for location in find_locations(spec, form) if isinstance(location.value, list)]
    for location in list_locations:
        deduplicate_items(surface, location.shape, location.value)
    _FieldLinker(surface, choices, may_add_fields).link_fields(form["fields"], {})
    for location in list_locations:
        for rule in get_shape_rules(spec, location.shape):
            if location.value and all(_has_list(item, rule.argument) for item in location.value):
                _partition_field_ids(choices, form, location.value, rule.argument)


def deduplicate_items(surface: Surface, list_shape: Shape, items: list[Any]) -> None:
    """Give each item a distinct scalar at every key that is the argument of a rule of `list_shape`."""
    spec = surface.spec
    item_shape = spec.resolve_shape(spec.resolve_shape(list_shape).items or Shape())
    for key in (rule.argument for rule in get_shape_rules(spec, list_shape)):
        used_values: set[Any] = set()
        replacements: dict[int, Iterator[Any]] = {}
        for item in items:
            branch = spec.select_branch(item_shape, item) if item_shape.any_of else item_shape
            if branch and (shape := branch.properties.get(key)) and isinstance(item.get(key), str | int | float):
                candidates = replacements.setdefault(id(shape), _generate_replacements(surface, shape, len(items)))
                if item[key] in used_values:
                    item[key] = next((value for value in candidates if value not in used_values), item[key])
                used_values.add(item[key])


def _generate_replacements(surface: Surface, shape: Shape, item_count: int) -> Iterator[Any]:
    is_string = surface.spec.resolve_shape(shape).type == "string"
    sequence = islice((f"a{number}" if is_string else number for number in count(2)), 2 * item_count)
    yield from (value for value in sequence if surface.validator.is_valid_value(shape, value))
    generator = ShapeGenerator(surface, SeededChoiceSource(0))
    yield from (generator.generate_value(shape) for _ in range(20 * item_count))


def _has_list(item: object, key: str) -> bool:
    return isinstance(item, dict) and isinstance(item.get(key), list)


def _partition_field_ids(choices: ChoiceSource, form: JsonObject, items: list[JsonObject], key: str) -> None:
    for item in items:
        item[key] = []
    for index, field in enumerate(choices.draw_permutation(form["fields"])):
        (items[index] if index < len(items) else choices.draw_item(items))[key].append(field["id"])


class _FieldLinker:
    def __init__(self, surface: Surface, choices: ChoiceSource, may_add_fields: bool) -> None:
        self.surface, self.spec, self.choices = surface, surface.spec, choices
        self.may_add_fields = may_add_fields

    def link_fields(self, fields: list[JsonObject], outer_answers: dict[str, Answer]) -> None:
        sibling_ids = {field["id"] for field in fields}
        # A condition reads only the fields that were linked before it, so there is no cycle.
        readable_answers = {key: answer for key, answer in outer_answers.items() if key not in sibling_ids}
        for field in self.choices.draw_permutation(fields):
            shape = self.spec.field_types[field["type"]].shape
            self._replace_bound_values(field, shape)
            for key, value in field.items():
                # A flag with rules, such as `readOnly`, usually leaves nothing to answer.
                if value is True and shape.properties[key].rules and self.choices.draw_boolean(2, 3):
                    self._set_if_valid(field, shape, (key,), False)
            if "showIf" in field and not self._link_condition(field["showIf"], shape, fields, readable_answers):
                self._set_if_valid(field, shape, ("showIf",), ABSENT)
            if field["type"] in self.spec.group_types:
                self.link_fields(field["fields"], readable_answers)
            elif resolve_answer := self.surface.validator.resolvers.get(field["type"]):
                answer = readable_answers[field["id"]] = resolve_answer(field)
                if DEFAULT in field:
                    self._replace_default(field, shape, answer)

    def _set_if_valid(self, field: JsonObject, shape: Shape, path: tuple[str, ...], value: Any) -> bool:
        previous_value = get_value_at(field, path)
        set_value_at(field, path, value)
        if not (is_valid := self.surface.validator.is_valid_value(shape, field)):
            set_value_at(field, path, previous_value)
        return is_valid

    def _replace_bound_values(self, field: JsonObject, shape: Shape) -> None:
        """Replace the arbitrary strings that the answer reads as a pattern, an accept list or a date bound."""
        template = self.spec.field_types[field["type"]].answer or {}
        for keyword, binding in template.items():
            if is_binding(binding) and type(get_value_at(field, path := tuple(binding["from"].split(".")))) is str:
                samples: tuple[str, ...] | None = _SAMPLES_BY_ANSWER_KEYWORD.get(keyword)
                if keyword in ("minimum", "maximum"):
                    samples = SAMPLES_BY_FORMAT.get(str(template.get("format")))
                if samples:
                    self._set_if_valid(field, shape, path, self.choices.draw_item(samples))

    def _replace_default(self, field: JsonObject, shape: Shape, answer: Answer) -> None:
        with suppress(NoSampleError):
            value = sample_value(answer, self.choices)
            may_unwrap = answer.get("multiple") and len(value) == 1 and self.choices.draw_boolean(1, 2)
            if not (may_unwrap and self._set_if_valid(field, shape, (DEFAULT,), value[0])):
                self._set_if_valid(field, shape, (DEFAULT,), value)

    def _link_condition(
        self, condition: JsonObject, field_shape: Shape, fields: list[JsonObject], answers: dict[str, Answer]
    ) -> bool:
        """Point each comparison at a field in `answers`, and return whether that was possible."""
        for _, comparison in find_comparisons(condition):
            operator_name = get_operator_name(comparison)
            field_ids = [key for key, answer in answers.items() if self._is_readable(comparison, answer)]
            if not field_ids and self.may_add_fields:
                field_ids = self._add_readable_field(comparison, fields, answers)
            if not field_ids:
                return False
            comparison["field"] = self.choices.draw_item(field_ids)
            with suppress(NoSampleError):
                operand, answer = comparison[operator_name], answers[comparison["field"]] | {"multiple": False}
                is_list = isinstance(operand, list)
                values = [sample_value(answer, self.choices) for _ in (operand if is_list else [operand])]
                replacement = {operator_name: values if is_list else values[0]}
                condition_shape = self.spec.resolve_shape(field_shape.properties["showIf"])
                if self.surface.validator.is_valid_value(condition_shape, comparison | replacement):
                    comparison.update(replacement)
        return True

    def _is_readable(self, comparison: JsonObject, answer: Answer) -> bool:
        kinds, kind = self.spec.operators[get_operator_name(comparison)].answer, get_answer_kind(answer)
        return not kinds or kind in kinds or ("string" in kinds and kind in ("date", "time", "datetime"))

    def _add_readable_field(
        self, comparison: JsonObject, fields: list[JsonObject], answers: dict[str, Answer]
    ) -> list[str]:
        used_ids = {*answers, *(field["id"] for field in fields)}
        field_id = next(f"a{number}" for number in count(2) if f"a{number}" not in used_ids)
        generator = ShapeGenerator(self.surface, ChoiceSource())
        for type_name, resolve_answer in self.choices.draw_permutation(list(self.surface.validator.resolvers.items())):
            field = generator.generate_value(Shape(ref=FIELD), Target((f"<{type_name}>",))) | {"id": field_id}
            if type_name not in self.spec.group_types and self._is_readable(
                comparison, answer := resolve_answer(field)
            ):
                fields.insert(0, field)
                answers[field_id] = answer
                return [field_id]
        return []
