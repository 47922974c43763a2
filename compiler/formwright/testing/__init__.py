"""Provide Hypothesis strategies for the forms and answers of any spec."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from formwright.extras import require_extra

if TYPE_CHECKING:
    from formwright.testing.model_outputs import renderings, truncations
    from formwright.testing.sampling.invalid_answers import BrokenAnswers
    from formwright.testing.sampling.invalid_forms import BrokenForm
    from formwright.testing.strategies import answers, broken_answers, broken_forms, capabilities, forms, surfaces

__all__ = [
    "BrokenAnswers",
    "BrokenForm",
    "answers",
    "broken_answers",
    "broken_forms",
    "capabilities",
    "forms",
    "renderings",
    "surfaces",
    "truncations",
]

if not TYPE_CHECKING:
    # Imports are deferred because `diff`, `publish` and `vectors` use `testing.sampling` without Hypothesis.
    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module_name = "model_outputs" if name in ("renderings", "truncations") else "strategies"
        with require_extra("testing"):
            return getattr(import_module(f"{__name__}.{module_name}"), name)
