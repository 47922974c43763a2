"""Define Hypothesis strategies over the sampler."""

import warnings
from collections.abc import Callable
from copy import deepcopy
from functools import lru_cache
from os import PathLike
from typing import Any, TypeVar

from hypothesis import reject
from hypothesis import strategies as st

from formwright.api.surface import Surface
from formwright.ir.capabilities import get_limit_range
from formwright.ir.model import Spec
from formwright.json_values import JsonObject
from formwright.testing.sampling.answers import sample_answers
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError
from formwright.testing.sampling.forms import sample_form
from formwright.testing.sampling.hints import collect_answer_hints
from formwright.testing.sampling.invalid_answers import BrokenAnswers, sample_broken_answers
from formwright.testing.sampling.invalid_forms import BrokenForm, sample_broken_form
from formwright.testing.sampling.rule_cases import find_form_rule_cases

T = TypeVar("T")

SpecReference = str | PathLike[str] | Spec


def capabilities(spec: SpecReference = "formloom") -> st.SearchStrategy[dict[str, Any]]:
    """Generate keyword arguments for `Surface`, including `spec`."""
    source = Surface(spec=spec).source

    def create_limit_strategy(name: str) -> st.SearchStrategy[int]:
        minimum, maximum = get_limit_range(source, name)
        return st.integers(minimum, min(minimum + 7, maximum or minimum + 7))

    return st.fixed_dictionaries(
        {"spec": st.just(spec)},
        optional={
            "field_types": st.lists(st.sampled_from(list(source.field_types)), min_size=1, unique=True),
            "features": st.fixed_dictionaries({}, optional=dict.fromkeys(source.features, st.booleans())),
            "variants": st.booleans() | st.lists(st.sampled_from(["combobox", "stars", "a"]), unique=True),
            "max_fields": create_limit_strategy("maxFields"),
            "max_options": create_limit_strategy("maxOptions"),
        },
    )


def surfaces(spec: SpecReference = "formloom") -> st.SearchStrategy[Surface]:
    return capabilities(spec).map(lambda arguments: Surface(**arguments))


def forms(surface: Surface) -> st.SearchStrategy[JsonObject]:
    """Generate forms that `surface.validate` accepts unchanged, and that have valid answers."""
    # This names a rule that cannot be satisfied, where Hypothesis would report only `Unsatisfiable`.
    sample_form(surface, ChoiceSource())
    return _create_strategy(lambda choices: sample_form(surface, choices))


def broken_forms(surface: Surface) -> st.SearchStrategy[BrokenForm]:
    """Generate forms with one error, each with its `path` and `code`."""
    cases, messages = find_form_rule_cases(surface)
    for message in messages:
        warnings.warn(message, stacklevel=2)
    violations = [case.violation for case in cases if isinstance(case.violation, BrokenForm)]
    strategy = _create_strategy(lambda choices: sample_broken_form(surface, choices))
    return strategy | st.sampled_from(violations).map(deepcopy) if violations else strategy


def answers(surface: Surface, form: object) -> st.SearchStrategy[JsonObject]:
    """Generate answers that `surface.validate_answers` accepts. Some belong to hidden fields."""
    questionnaire = surface.questionnaire(form)
    hints = collect_answer_hints(surface.spec, questionnaire.form)
    sample_answers(questionnaire, ChoiceSource(), hints=hints)
    return _create_strategy(lambda choices: sample_answers(questionnaire, choices, choices.draw_boolean(1, 4), hints))


def broken_answers(surface: Surface, form: object) -> st.SearchStrategy[BrokenAnswers]:
    """Generate answers with one error, each with its `path` and `code`."""
    questionnaire = surface.questionnaire(form)
    hints = collect_answer_hints(surface.spec, questionnaire.form)
    return _create_strategy(lambda choices: sample_broken_answers(questionnaire, choices, hints))


class _HypothesisChoiceSource(ChoiceSource):
    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def draw_index(self, count: int) -> int:
        return self._draw(_get_index_strategy(count))

    def draw_group(self, generate: Callable[[], T]) -> T:
        # Hypothesis shrinks all draws made inside one strategy as a unit.
        return self._draw(_GROUP_STRATEGY.map(lambda _: generate()))


_GROUP_STRATEGY = st.none()


@lru_cache(maxsize=256)
def _get_index_strategy(count: int) -> st.SearchStrategy[int]:
    return st.integers(0, count - 1)


@st.composite
def _create_strategy(draw: st.DrawFn, sample: Callable[[ChoiceSource], T]) -> T:
    try:
        return sample(_HypothesisChoiceSource(draw))
    except NoSampleError:
        reject()
