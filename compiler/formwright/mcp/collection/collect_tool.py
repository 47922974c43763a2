"""Implement `formloom_collect`, which collects answers to a model's form in an app, a dialog or the browser."""

import asyncio
import time
from contextlib import suppress

import orjson
from mcp import MCPError, types
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from formwright.api.surface import Surface
from formwright.json_values import JsonObject
from formwright.mcp.collection.elicitation import Elicitation
from formwright.mcp.collection.tool_results import build_form_result
from formwright.mcp.form_presenter import DISMISSED_REASON, FormPresenter
from formwright.mcp.tools import (
    Tool,
    ToolCall,
    ToolResult,
    build_error_result,
    build_text_error_result,
    build_tool_listing,
    is_placeholder,
)
from formwright.server.errors import HttpError

_MAX_ATTEMPTS = 3
_RESUME_TIMEOUT_SECONDS = 600
_PENDING_INSTRUCTIONS = "If the status is pending, follow `next`. If the call is cut off, send the same form again."

CallKey = tuple[str | None, bytes]
"""The MCP session id, if the transport has one, and the canonical JSON of the form."""


class CollectTool:
    def __init__(self, surface: Surface, presenter: FormPresenter) -> None:
        self._surface, self._presenter, self._service = surface, presenter, presenter.service
        self._interrupted_calls: dict[CallKey, tuple[str, float]] = {}
        self._elicitation_tasks: set[asyncio.Task[types.ElicitResult | None]] = set()

    def define_tool(self) -> Tool:
        spec = self._surface.spec
        description = f"{spec.tool_description} {_PENDING_INSTRUCTIONS}\n{self._surface.system_prompt.strip()}"
        return Tool(
            build_tool_listing(spec.tool_name, description, self._surface.parameters),
            self._collect_answers,
            validates_arguments=True,
            app_surface=self._surface,
        )

    async def _collect_answers(self, call: ToolCall) -> ToolResult:
        schema = self._surface.parameters
        arguments = {name: value for name, value in call.arguments.items() if not is_placeholder(name, value, schema)}
        parsed = self._surface.parse(arguments)
        if (form := parsed.form) is None:
            return build_text_error_result(parsed.feedback)
        if call.supports_apps and not form.get("persistent"):
            next_step = "If they say that they have answered, call wait_for_response."
            return await self._presenter.present_in_app(await self._create_form(form), next_step)
        elicitation = Elicitation.create_if_supported(self._surface.questionnaire(form), call)
        if elicitation and call.context.protocol_version in MODERN_PROTOCOL_VERSIONS:
            return await self._elicit_between_calls(call, elicitation)

        request = call.context.request
        call_key = (request and request.headers.get("mcp-session-id"), orjson.dumps(form, option=orjson.OPT_SORT_KEYS))
        resumed_form_id = await self._resume_interrupted_call(call_key)
        form_id = resumed_form_id or await self._create_form(form)
        try:
            if (
                elicitation
                and not resumed_form_id
                and (response := await self._elicit_within_call(call, elicitation, form_id))
            ):
                return response
            return await self._collect_in_browser(call, form_id, is_new=not resumed_form_id)
        except asyncio.CancelledError:
            # The caller never received `form_id`, so a retry is identified by the form's content.
            if call_key[0] or self._presenter.is_local:
                self._interrupted_calls[call_key] = form_id, time.monotonic() + _RESUME_TIMEOUT_SECONDS
            raise

    async def _create_form(self, form: JsonObject) -> str:
        return str((await self._service.create_form(form, spec=self._surface.spec))["form_id"])

    async def _resume_interrupted_call(self, call_key: CallKey) -> str | None:
        now = time.monotonic()
        self._interrupted_calls = {
            key: (form_id, deadline) for key, (form_id, deadline) in self._interrupted_calls.items() if deadline > now
        }
        if call_key in self._interrupted_calls:
            form_id, _ = self._interrupted_calls.pop(call_key)
            with suppress(HttpError):
                # A client may dismiss its dialog when it cancels the call, without input from the respondent.
                if (await self._service.get_form_state(form_id)).reason != DISMISSED_REASON:
                    return form_id
        return None

    async def _collect_in_browser(self, call: ToolCall, form_id: str, is_new: bool) -> ToolResult:
        if (await self._service.get_served_form(form_id)).persistent:
            url, next_step = (
                await self._presenter.get_new_form_url(form_id),
                "Share form_url, and later call list_submissions.",
            )
        elif (state := await self._presenter.present_form(call, form_id, is_new=is_new)).status == "pending":
            url, next_step = state.form_url, "No answer yet. Show the user form_url, then call wait_for_response."
        else:
            return await build_form_result(self._service, state)
        return {"status": "pending", "form_id": form_id, "form_url": url, "next": next_step}

    async def _elicit_between_calls(self, call: ToolCall, elicitation: Elicitation) -> ToolResult:
        """Elicit statelessly: the client repeats the call, and the input request's key holds the attempt number."""
        responses = ((attempt, call.input_responses.get(f"try-{attempt}")) for attempt in range(_MAX_ATTEMPTS, 0, -1))
        attempt, response = next((pair for pair in responses if pair[1] is not None), (0, None))
        if not isinstance(response, types.ElicitResult):
            request = elicitation.build_request()
        elif not elicitation.validate_response(response):
            form_id = await self._create_form(elicitation.questionnaire.form)
            await self._store_response(form_id, response)
            return await self._build_result(form_id)
        elif attempt < _MAX_ATTEMPTS:
            request = elicitation.build_request(response)
        else:
            return _build_invalid_answers_result(elicitation, response)
        return types.InputRequiredResult(input_requests={f"try-{attempt + 1}": types.ElicitRequest(params=request)})

    async def _elicit_within_call(self, call: ToolCall, elicitation: Elicitation, form_id: str) -> ToolResult | None:
        """Return the result, or None if the client cannot elicit. The elicitation survives a cancelled call."""
        task = asyncio.create_task(self._elicit_until_valid(call, elicitation, form_id))
        self._elicitation_tasks.add(task)
        task.add_done_callback(self._elicitation_tasks.discard)
        response = await call.await_with_progress(asyncio.shield(task), "Waiting for an answer in the dialog")
        if response and elicitation.validate_response(response):
            return _build_invalid_answers_result(elicitation, response)
        return await self._build_result(form_id) if response else None

    async def _elicit_until_valid(
        self, call: ToolCall, elicitation: Elicitation, form_id: str
    ) -> types.ElicitResult | None:
        """Store a valid response, and return the last one. This may outlive the call, so it builds no result."""
        request = elicitation.build_request()
        for _ in range(_MAX_ATTEMPTS):
            try:
                response = await call.context.session.elicit_form(
                    request.message, request.requested_schema, call.context.request_id
                )
            except (MCPError, ValidationError):
                return None
            if not elicitation.validate_response(response):
                await self._store_response(form_id, response)
                return response
            request = elicitation.build_request(response)
        await self._service.close_form(form_id)
        return response

    async def _store_response(self, form_id: str, response: types.ElicitResult) -> None:
        if response.action == "accept":
            await self._service.submit_answers(form_id, response.content or {})
        else:
            await self._service.cancel_form(form_id, DISMISSED_REASON if response.action == "cancel" else None)

    async def _build_result(self, form_id: str) -> ToolResult:
        return await build_form_result(self._service, await self._service.get_form_state(form_id))


def _build_invalid_answers_result(elicitation: Elicitation, response: types.ElicitResult) -> ToolResult:
    fields = [
        {"fieldId": id, "code": code, "message": message}
        for id, code, message in elicitation.validate_response(response)
    ]
    return build_error_result({"error": "invalid answers", "fields": fields})
