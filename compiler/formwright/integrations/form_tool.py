"""Carry out a model's call of the form tool, independently of any agent framework."""

import asyncio
import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

import orjson

from formwright.api.surface import Surface
from formwright.errors import FormwrightError, format_suggestion
from formwright.integrations.results import ToolResult, create_answers_result, create_failure_result
from formwright.json_values import JsonObject
from formwright.providers import PROVIDERS
from formwright.server.ask import create_form_async, submit_answers_async, wait_for_answers_async
from formwright.server.errors import HttpError, NoAnswer

_PERSISTENT_FEEDBACK = 'The form was not shown. Remove "persistent": this tool returns the answers of one person.'


class FormRequest(TypedDict):
    """What a paused run gives its host."""

    form: JsonObject
    form_id: str
    form_url: str
    errors: NotRequired[list[JsonObject]]
    """Why the answers that the run was last resumed with were rejected; each is `{path, code, message}`."""


class InvalidFormError(FormwrightError):
    """The model's form is invalid. The message is the feedback for the model."""


@dataclass(frozen=True)
class FormTool:
    surface: Surface
    timeout: float
    show: Callable[[str], object]
    provider: str | None
    """Whose limits decide which uploads are attached."""

    def __post_init__(self) -> None:
        if self.provider is not None and self.provider not in PROVIDERS:
            raise FormwrightError(f"Unknown provider {self.provider!r}. {format_suggestion(self.provider, PROVIDERS)}")

    @property
    def name(self) -> str:
        return self.surface.spec.tool_name

    @property
    def description(self) -> str:
        """Includes the guidance, since a tool cannot add to the agent's instructions."""
        return f"{self.surface.spec.tool_description}\n\n{self.surface.system_prompt}"

    def parse_arguments(self, arguments: object) -> JsonObject:
        result = self.surface.parse(arguments)
        if result.form is None:
            raise InvalidFormError(result.feedback)
        if result.form.get("persistent") is True:
            raise InvalidFormError(_PERSISTENT_FEEDBACK)
        return result.form

    def is_valid_form(self, arguments: object) -> bool:
        try:
            self.parse_arguments(arguments)
        except InvalidFormError:
            return False
        return True

    async def open_form(self, arguments: object, call_identity: Sequence[object], shows_page: bool) -> FormRequest:
        """Create the form, or find the one that an earlier execution of the same call created.

        `call_identity` must differ between conversations, because some providers reuse tool call ids.
        """
        form = self.parse_arguments(arguments)
        key = hashlib.sha256(orjson.dumps([*call_identity, form], option=orjson.OPT_SORT_KEYS)).hexdigest()
        created = await create_form_async(form, key=key, surface=self.surface)
        if shows_page and created.status == "pending":
            await asyncio.to_thread(self.show, created.form_url)
        return FormRequest(form=form, form_id=created.form_id, form_url=created.form_url)

    async def wait_for_result(self, request: FormRequest) -> ToolResult:
        try:
            return await self._read_result(request, self.timeout)
        except NoAnswer as no_answer:
            return create_failure_result(no_answer)

    async def resume_form(self, request: FormRequest, answers: object) -> ToolResult | FormRequest:
        """Submit `answers` if they are a mapping. Return the result, or the request to pause with if there is none."""
        if isinstance(answers, Mapping):
            try:
                await submit_answers_async(request["form_id"], answers)
            except HttpError as error:
                if "fields" in error.body:
                    errors = [{"path": field.pop("fieldId"), **field} for field in error.body["fields"]]
                    return {**request, "errors": errors}
                # A form that has ended already, through its link or by expiring, has a result of its own.
                if error.status not in (404, 409):
                    raise
        try:
            return await self._read_result(request, timeout=0)
        except NoAnswer as no_answer:
            return request if no_answer.status == "timeout" else create_failure_result(no_answer)

    async def _read_result(self, request: FormRequest, timeout: float) -> ToolResult:
        answers: Any = await wait_for_answers_async(request["form_id"], timeout)
        questions = self.surface.questionnaire(request["form"]).questions
        return await create_answers_result(questions, answers, self.provider or "generic")
