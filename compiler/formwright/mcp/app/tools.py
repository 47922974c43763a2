"""Implement the tools through which the app loads, submits and declines a form. They are hidden from the model.

Forms and answers travel as JSON text, because a host's JavaScript would round integers above 2^53.
"""

from dataclasses import replace

import orjson

from formwright.api.masking import mask_secrets
from formwright.errors import FormwrightError
from formwright.json_values import JsonObject
from formwright.mcp.collection.tool_results import build_form_result
from formwright.mcp.tools import STRING_SCHEMA, Tool, ToolCall, ToolResult, define_tool
from formwright.server.errors import FormNotFoundError, HttpError, InvalidAnswersError
from formwright.server.service import FormService

_FORM_ID = {"form_id": STRING_SCHEMA}
_MAX_UPLOAD_BYTES = 2 * 2**20
"""A file is sent in base64 within the tool's arguments, which are limited to 4 MiB."""


class AppTools:
    def __init__(self, service: FormService) -> None:
        self._service = service

    def define_tools(self) -> list[Tool]:
        submission = _FORM_ID | {"submission": STRING_SCHEMA, "key": STRING_SCHEMA}
        tools = (
            define_tool(self.get_app_form, "Load a form and its status.", _FORM_ID, read_only=True),
            define_tool(self.submit_app_form, "Submit the user's answers.", submission),
            define_tool(self.decline_app_form, "Record that the user declined a form.", _FORM_ID),
        )
        return [replace(tool, is_app_only=True) for tool in tools]

    async def get_app_form(self, call: ToolCall) -> ToolResult:
        return await self._describe_form(call.arguments["form_id"])

    async def submit_app_form(self, call: ToolCall) -> ToolResult:
        form_id = call.arguments["form_id"]
        try:
            submission = orjson.loads(call.arguments["submission"])
            answers, respondent = submission["answers"], submission.get("respondent")
        except (orjson.JSONDecodeError, KeyError, TypeError) as error:
            raise FormwrightError(
                f"Invalid submission: expected the JSON of {{answers, respondent?}}: {error}"
            ) from error
        try:
            await self._service.submit_answers(form_id, answers, respondent, key=call.arguments["key"])
        except InvalidAnswersError as error:
            return {"status": "pending", "fields": error.body["fields"]}
        except HttpError as error:
            return await self._describe_conflict(form_id, error)
        return await self._describe_form(form_id)

    async def decline_app_form(self, call: ToolCall) -> ToolResult:
        try:
            await self._service.cancel_form(form_id := call.arguments["form_id"])
        except HttpError as error:
            return await self._describe_conflict(form_id, error)
        return await self._describe_form(form_id)

    async def _describe_conflict(self, form_id: str, error: HttpError) -> JsonObject:
        """Describe a form that ended before this call, or raise `error` if it is still open."""
        if (description := await self._describe_form(form_id))["status"] == "pending":
            raise error
        return description | {"conflict": True}

    async def _describe_form(self, form_id: str) -> JsonObject:
        """Return the form's status, what the element renders, and the model's result once the form has ended."""
        try:
            state, served_form = (
                await self._service.get_form_state(form_id),
                await self._service.get_served_form(form_id),
            )
        except FormNotFoundError:
            return {"status": "expired"}
        view = {"form": served_form.form, "initialAnswers": served_form.definition.initial_answers}
        if answer := await self._service.read_answer(form_id):
            view["initialAnswers"] = mask_secrets(served_form.questionnaire.questions, answer.answers_by_id)
        description: JsonObject = {
            "status": state.status,
            "persistent": state.persistent,
            "view": orjson.dumps(view).decode(),
            "maxUploadBytes": min(_MAX_UPLOAD_BYTES, self._service.settings.max_upload_bytes),
        }
        if state.status != "pending":
            blocks = (await build_form_result(self._service, state)).content
            description["result"] = [block.model_dump(by_alias=True, exclude_none=True) for block in blocks]
        return description
