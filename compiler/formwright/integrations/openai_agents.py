"""Provide the form tool for the OpenAI Agents SDK."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from uuid import uuid4

from formwright.api.surface import Surface
from formwright.errors import FormwrightError
from formwright.extras import require_extra
from formwright.integrations.form_tool import FormRequest, FormTool, InvalidFormError
from formwright.json_values import JsonObject
from formwright.providers.attachments import Attachment
from formwright.server.browser import show_link
from formwright.server.client import DEFAULT_TIMEOUT_SECONDS

with require_extra("openai-agents"):
    from agents import (
        FunctionTool,
        OpenAIChatCompletionsModel,
        RunContextWrapper,
        ToolApprovalItem,
        ToolOutputFileContent,
        ToolOutputImage,
        ToolOutputText,
    )
    from agents.tool_context import ToolContext

_RANDOM_ID = re.compile(r"[A-Za-z0-9-]{20,}")


class FormFunctionTool(FunctionTool):
    def __init__(self, tool: FormTool, deferred: bool, conversation_id: str | None) -> None:
        self._tool, self._deferred, self._conversation_id = tool, deferred, conversation_id
        super().__init__(
            tool.name,
            tool.description,
            tool.surface.parameters,
            self._invoke_tool,
            strict_json_schema=False,
            needs_approval=self._should_pause if deferred else False,
        )

    async def get_form_request(self, interruption: ToolApprovalItem) -> FormRequest:
        """Return the form that a run is paused on, with its link.

        The SDK also pauses on arguments that are not JSON. That raises `InvalidFormError`; approve the call, and the
        model gets the feedback.
        """
        identity = self._identify_call(interruption.call_id or "")
        return await self._tool.open_form(interruption.arguments, identity, shows_page=False)

    async def _should_pause(self, context: RunContextWrapper[Any], arguments: JsonObject, call_id: str) -> bool:
        """An invalid form does not pause the run, so that its feedback reaches the model at once."""
        return self._tool.is_valid_form(arguments)

    async def _invoke_tool(self, context: ToolContext[Any], arguments: str) -> Any:
        try:
            self._tool.parse_arguments(arguments)
        except InvalidFormError as error:
            return str(error)
        identity = self._identify_call(context.tool_call_id)
        request = await self._tool.open_form(arguments, identity, shows_page=not self._deferred)
        tool = replace(self._tool, provider=self._tool.provider or _detect_provider(context))
        text, attachments = await tool.wait_for_result(request)
        return [ToolOutputText(text=text), *map(_create_tool_output, attachments)] if attachments else text

    def _identify_call(self, call_id: str) -> tuple[str | None, str]:
        """The SDK does not identify a conversation to its tools, so a predictable call id could be another person's."""
        if self._conversation_id or _RANDOM_ID.search(call_id):
            return self._conversation_id, call_id
        if self._deferred:
            raise FormwrightError(
                f"Tool call id {call_id!r} may recur in another conversation. Pass conversation_id to create_form_tool."
            )
        return uuid4().hex, call_id


def create_form_tool(
    surface: Surface,
    *,
    deferred: bool = False,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    show: Callable[[str], object] = show_link,
    provider: str | None = None,
    conversation_id: str | None = None,
) -> FormFunctionTool:
    """Return a tool that shows the model's form and waits for its answers.

    With `deferred`, the run is interrupted for approval, and `tool.get_form_request(interruption)` gives the form.
    Approve the interruption once the form is answered, at its link or through `fw.submit_answers`.
    `conversation_id` is needed to resume a call of a provider whose call ids are short or sequential.
    """
    return FormFunctionTool(FormTool(surface, timeout, show, provider), deferred, conversation_id)


def _detect_provider(context: ToolContext[Any]) -> str:
    """The SDK silently drops the images and files of a tool result that it sends to Chat Completions."""
    config = context.run_config
    model = (config and config.model) or getattr(context.agent, "model", None)
    if config and isinstance(model, str | None):
        model = config.model_provider.get_model(model)
    return "openai" if isinstance(model, OpenAIChatCompletionsModel) else "openai-responses"


def _create_tool_output(file: Attachment) -> ToolOutputText | ToolOutputImage | ToolOutputFileContent:
    if file.text:
        return ToolOutputText(text=file.text)
    data_url = f"data:{file.mime};base64,{file.base64}"
    if file.mime.startswith("image/"):
        return ToolOutputImage(image_url=data_url)
    return ToolOutputFileContent(file_data=data_url, filename=file.name)
