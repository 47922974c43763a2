"""Generate a valid form: generate values from the shapes, link them, then repair the errors that the rules report."""

from collections.abc import Iterator
from itertools import chain

import orjson

from formwright.api.questionnaire import Questionnaire
from formwright.api.surface import Surface
from formwright.ir.model import DEFAULT
from formwright.json_values import ABSENT, JsonObject, copy_with_value, format_path
from formwright.runtime.errors import Problem
from formwright.testing.sampling.answers import sample_answers
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError
from formwright.testing.sampling.hints import NO_HINTS, RuleHints, collect_answer_hints, collect_hints, get_shape_rules
from formwright.testing.sampling.linker import link_form
from formwright.testing.sampling.mutations import generate_mutations
from formwright.testing.sampling.schema_paths import ValueLocation, find_locations
from formwright.testing.sampling.shape_generator import ShapeGenerator, Target


def sample_form(
    surface: Surface, choices: ChoiceSource, target: Target | None = None, hints: RuleHints = NO_HINTS
) -> JsonObject:
    """Return a valid form that has valid answers. A repair may remove the value at `target`."""
    return choices.retry_until(_FormSampler(surface, target, hints).sample_form, bool)


def is_valid_as_written(surface: Surface, form: JsonObject) -> bool:
    """Return whether `form` is valid and has no unknown key, which `validate` would remove with a warning."""
    return surface.validator.accepts(form) and surface.validator.check_rules(form).success


class _FormSampler:
    def __init__(self, surface: Surface, target: Target | None, hints: RuleHints) -> None:
        self.surface, self.spec, self.target = surface, surface.spec, target
        self.hints = hints
        """Replaced after a failed repair, so that the next attempt is steered by the rule that failed."""

    def sample_form(self, choices: ChoiceSource) -> JsonObject:
        generator = ShapeGenerator(self.surface, choices, 1 + choices.draw_index(3), self.hints)
        form: JsonObject = generator.generate_value(self.spec.form, self.target)
        has_item_count = self.target is not None and self.target.item_count is not None
        link_form(self.surface, choices, form, may_add_fields=self.target is not None and not has_item_count)
        if has_item_count and not self.surface.validator.accepts(form):
            return form
        errors = self.surface.validator.validate_json(form).errors
        while errors:
            form, errors = self._repair_first_error(form, errors)
        questionnaire = Questionnaire(form, self.surface.validator.rules)
        sample_answers(questionnaire, ChoiceSource(), True, collect_answer_hints(self.spec, form))
        return form

    def _repair_first_error(self, form: JsonObject, errors: list[Problem]) -> tuple[JsonObject, list[Problem]]:
        enclosing_locations = [
            location
            for location in reversed(find_locations(self.spec, form))
            if not location.path or _is_path_prefix(format_path(location.path), errors[0].path)
        ]
        # The linker has already tried a valid default, so removal is tried before any mutation.
        default_locations = [location for location in enclosing_locations if location.path[-1:] == (DEFAULT,)]
        removals = self._generate_removals(form, default_locations if errors[0].code == "invalid-default" else [])
        for candidate in chain(removals, self._generate_repairs(form, enclosing_locations)):
            if len(remaining_errors := self.surface.validator.check_rules(candidate).errors) < len(errors):
                # A mutation may contain one object several times, which `deepcopy` would preserve.
                return orjson.loads(orjson.dumps(candidate)), remaining_errors
        rules = [rule for location in enclosing_locations for rule in get_shape_rules(self.spec, location.shape)]
        self.hints = collect_hints(self.spec, rules)
        raise NoSampleError(
            f'No form satisfies the rule "{errors[0].code}" at {errors[0].path or "the root"}. '
            "Add a satisfying value to the rule's examples.valid."
        )

    def _generate_repairs(self, form: JsonObject, locations: list[ValueLocation]) -> Iterator[JsonObject]:
        for location in locations:
            if rules := get_shape_rules(self.spec, location.shape):
                yield from generate_mutations(self.surface, form, location, collect_hints(self.spec, rules))
            yield from self._generate_removals(form, [location])

    def _generate_removals(self, form: JsonObject, locations: list[ValueLocation]) -> Iterator[JsonObject]:
        smaller_forms = (copy_with_value(form, location.path, ABSENT) for location in locations if location.path)
        return filter(self.surface.validator.accepts, smaller_forms)


def _is_path_prefix(prefix: str, path: str) -> bool:
    return path == prefix or path.startswith((f"{prefix}.", f"{prefix}["))
