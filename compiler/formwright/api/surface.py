"""Define `Surface`: a spec narrowed by capabilities, with its prompts, tools, parser and validators."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from formwright.api.questionnaire import Questionnaire
from formwright.api.surface_cache import CompiledSurface, get_compiled_surface
from formwright.errors import FormwrightError
from formwright.ir.model import Spec
from formwright.json_values import JsonObject
from formwright.limits import MAX_UPLOAD_BYTES
from formwright.runtime.answers.questionnaire import PreparedForm
from formwright.runtime.form_validator import FormValidator
from formwright.runtime.results import AnswersResult, FormResult
from formwright.runtime.validator import ForwardCompat, is_lenient

if TYPE_CHECKING:
    from pydantic import BaseModel

    from formwright.runtime.parser.stream import FormStream


class Surface:
    """The forms that a model may write in one part of your product. An omitted argument allows everything.

    Equal surfaces share a cache, and every returned dict is a new copy.
    """

    __slots__ = ("_compiled",)

    def __init__(
        self,
        *,
        field_types: Collection[str] | None = None,
        features: Mapping[str, bool] | None = None,
        variants: Collection[str] | bool | None = None,
        max_fields: int | None = None,
        max_options: int | None = None,
        spec: str | PathLike[str] | Spec = "formloom",
    ) -> None:
        self._compiled = get_compiled_surface(spec, field_types, features, variants, max_fields, max_options)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Open a surface's directory, generated or published, or the `surface.json` in it."""
        file = Path(path) / "surface.json" if Path(path).is_dir() else Path(path)
        if not file.is_file():
            candidates = ", ".join(sorted(str(match.parent) for match in Path(path).glob("*/surface.json")))
            hint = f"Choose one of: {candidates}." if candidates else 'Run "formwright generate" first.'
            raise FormwrightError(f"No surface.json exists at path {path}. {hint}")
        return cls.from_json(file.read_bytes(), str(file))

    @classmethod
    def from_json(cls, content: bytes, name: str = "surface.json") -> Self:
        """Open the content of a `surface.json`, which may be untrusted: its rules are checked again, and metered."""
        from formwright.emit.surface_file import read_surface_file

        surface = cls.__new__(cls)
        surface._compiled = CompiledSurface(*read_surface_file(content, name), trusted=False)
        return surface

    def to_json(self) -> bytes:
        """Return the content of `surface.json`."""
        return self._compiled.to_json()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Surface of {self.spec.name} {self.spec.version}: {', '.join(self.spec.field_types)}>"

    @property
    def spec(self) -> Spec:
        """The narrowed spec."""
        return self._compiled.spec

    @property
    def source(self) -> Spec:
        """The spec before narrowing."""
        return self._compiled.source

    @property
    def validator(self) -> FormValidator[Spec]:
        return self._compiled.validator

    @property
    def system_prompt(self) -> str:
        """The system prompt to send with `tool`."""
        return self._compiled.prompts["system"]

    @property
    def text_prompt(self) -> str:
        """The system prompt for a model without tools. It lists every key, and requests a code fence."""
        return self._compiled.prompts["text"]

    @property
    def schema(self) -> JsonObject:
        """The exact JSON Schema of a form."""
        from formwright.runtime.schema import emit_exact_schema

        return self._compiled.get_artifact(emit_exact_schema)

    @property
    def parameters(self) -> JsonObject:
        """The compact schema inside `tool`."""
        from formwright.emit.tool_parameters import emit_tool_parameters

        return self._compiled.get_artifact(emit_tool_parameters)

    # Each SDK has its own TypedDicts, which a plain dict type would not satisfy; hence `Any`.

    def tool(self, provider: str, strict: bool = False) -> Any:
        """Return one entry for the request's tools. With `strict`, the provider enforces the schema."""
        from formwright.emit.tools import emit_tool

        return self._compiled.get_artifact(emit_tool, provider, strict)

    def tool_choice(self, provider: str) -> Any:
        """Return the tool choice that forces a form on this turn."""
        from formwright.emit.tools import emit_tool_choice

        return self._compiled.get_artifact(emit_tool_choice, provider)

    def response_format(self, provider: str, strict: bool = False) -> Any:
        """Return the response format that makes the whole reply a form, with no tool."""
        from formwright.emit.tools import emit_response_format

        return self._compiled.get_artifact(emit_response_format, provider, strict)

    def parse(
        self, output: object, forward_compat: ForwardCompat = "strict", finish_reason: object = None
    ) -> FormResult:
        """Find the form in a model's output or a provider's response, repair it where unambiguous, and validate it."""
        lenient = forward_compat != "strict" and is_lenient(forward_compat)
        return self._compiled.parser.parse(output, lenient, finish_reason)

    def create_stream(self, forward_compat: ForwardCompat = "strict", starts_in_reasoning: bool = False) -> FormStream:
        """Return a parser that is fed a model's output in chunks, and gives each field when it is complete."""
        return self._compiled.parser.create_stream(is_lenient(forward_compat), starts_in_reasoning)

    def validate(self, form: object, forward_compat: ForwardCompat = "strict") -> FormResult:
        """Report every error. Lenient mode removes what this surface does not allow, instead of failing."""
        return self._compiled.validator.validate(form, is_lenient(forward_compat))

    def questionnaire(self, form: object, max_upload_bytes: int = MAX_UPLOAD_BYTES) -> Questionnaire:
        """Prepare `form` once for many answers. Raise `FormwrightError` if it is invalid."""
        validator = self._compiled.validator
        return Questionnaire(validator.require_valid_form(form), validator.rules, max_upload_bytes)

    def get_visible_fields(self, form: object, answers: Mapping[str, Any]) -> list[str]:
        """Return the paths of the fields that `answers` make visible, in form order."""
        return self.questionnaire(form).get_visible_fields(answers)

    def validate_answers(self, form: object, answers: Mapping[str, Any]) -> AnswersResult:
        validator = self._compiled.validator
        return PreparedForm(validator.require_valid_form(form, needs_copy=False), validator.rules).validate(answers)

    def answers_schema(self, form: object) -> JsonObject:
        """Return a JSON Schema for the form's answers, conditions included."""
        return self.questionnaire(form).schema()

    def answers_model(self, form: object) -> type[BaseModel]:
        """Return a Pydantic class for the form's answers."""
        return self.questionnaire(form).model()
