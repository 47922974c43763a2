"""Provide the form tool for Pydantic AI."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from formwright.api.surface import Surface
from formwright.extras import require_extra
from formwright.integrations.form_tool import FormTool, InvalidFormError
from formwright.integrations.results import ToolResult
from formwright.providers import PROVIDERS
from formwright.server.browser import show_link
from formwright.server.client import DEFAULT_TIMEOUT_SECONDS

with require_extra("pydantic-ai"):
    from pydantic_ai import ApprovalRequired, BinaryContent, ModelResponse, ModelRetry, RunContext, Tool, ToolReturn

_MAX_RETRIES = 3
# Pydantic AI moves a file to a user message where a tool result cannot hold it, so OpenAI Chat takes files too.
_PROVIDER_BY_SYSTEM = {"openai": "openai-responses", "azure": "openai-responses", "google": "gemini"}


def create_form_tool(
    surface: Surface,
    *,
    deferred: bool = False,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    show: Callable[[str], object] = show_link,
    provider: str | None = None,
) -> Tool[Any]:
    """Return a tool that shows the model's form and waits for its answers.

    With `deferred`, the run ends with a `DeferredToolRequests` whose `metadata` holds a `FormRequest` for the call.
    Resume it by approving the call, with the answers as its `metadata` unless they were given at the link.
    """
    form_tool = FormTool(surface, timeout, show, provider)

    async def call_tool(context: RunContext[Any], /, **arguments: Any) -> str | ToolReturn[Any]:
        tool = replace(form_tool, provider=provider or _detect_provider(context))
        response = next(message for message in reversed(context.messages) if isinstance(message, ModelResponse))
        identity = (response.conversation_id, response.timestamp, context.tool_call_id)
        try:
            request = await tool.open_form(arguments, identity, shows_page=not deferred)
        except InvalidFormError as error:
            raise ModelRetry(str(error)) from None
        outcome = await (
            tool.resume_form(request, context.tool_call_metadata) if deferred else tool.wait_for_result(request)
        )
        if not isinstance(outcome, ToolResult):
            # Unlike the result of a `CallDeferred`, an approval passes through the tool, which validates the answers.
            raise ApprovalRequired(metadata=dict(outcome))
        files = [file.text or BinaryContent(file.data, media_type=file.mime) for file in outcome.attachments]
        return ToolReturn(outcome.text, content=files) if files else outcome.text

    tool = Tool.from_schema(call_tool, form_tool.name, form_tool.description, surface.parameters, takes_ctx=True)
    tool.max_retries, tool.strict = _MAX_RETRIES, False
    return tool


def _detect_provider(context: RunContext[Any]) -> str:
    system = context.model.system.partition("-")[0]
    # Of the providers that take both images and PDFs, Anthropic has the lowest limits.
    return _PROVIDER_BY_SYSTEM.get(system) or (system if system in PROVIDERS else "anthropic")
