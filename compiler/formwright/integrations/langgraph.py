"""Provide the form tool for LangGraph."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any
from uuid import uuid4

from pydantic import BaseModel, InstanceOf

from formwright.api.surface import Surface
from formwright.extras import require_extra
from formwright.integrations.form_tool import FormTool, InvalidFormError
from formwright.integrations.results import ToolResult
from formwright.json_values import JsonObject
from formwright.providers.attachments import Attachment
from formwright.server.browser import show_link
from formwright.server.client import DEFAULT_TIMEOUT_SECONDS

with require_extra("langgraph"):
    from anyio.from_thread import start_blocking_portal
    from langchain_core.runnables import ensure_config
    from langchain_core.tools import BaseTool, ToolException
    from langgraph.prebuilt import InjectedState
    from langgraph.types import interrupt

Content = str | list[JsonObject]

_PARALLEL_FEEDBACK = "The form was not shown, because only one form can be open at a time. Send it again now."


def create_form_tool(
    surface: Surface,
    *,
    deferred: bool = False,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    show: Callable[[str], object] = show_link,
    provider: str | None = None,
) -> BaseTool:
    """Return a tool that shows the model's form and waits for its answers.

    With `deferred`, the graph is interrupted with a `FormRequest`. Resume it with `Command(resume=answers)`, or with
    `Command(resume=True)` if the answers were given at the link. Uploads are attached only if `provider` is given,
    since a tool cannot see which model reads its result and some reject a file there.
    """
    form_tool = FormTool(surface, timeout, show, provider)
    return _LangChainFormTool(
        name=form_tool.name,
        description=form_tool.description,
        args_schema=surface.parameters,
        handle_tool_error=True,
        form_tool=form_tool,
        deferred=deferred,
    )


class _InjectedArguments(BaseModel):
    graph_state: Annotated[Any, InjectedState] = None


class _LangChainFormTool(BaseTool):
    """Overrides keep the names that LangChain gives them."""

    form_tool: InstanceOf[FormTool]
    deferred: bool

    def get_input_schema(self, config: Any = None) -> Any:
        """`ToolNode` reads this to find what to inject. The model gets `args_schema`."""
        return _InjectedArguments if self.deferred else super().get_input_schema(config)

    @cached_property
    def _injected_args_keys(self) -> frozenset[str]:
        """LangChain leaves these out of the tool input that it streams and traces."""
        return frozenset(_InjectedArguments.model_fields)

    def _to_args_and_kwargs(self, tool_input: Any, tool_call_id: str | None) -> tuple[tuple[str, ...], JsonObject]:
        # LangChain injects the call id only into tools whose schema is a Pydantic class.
        arguments = dict(tool_input) if isinstance(tool_input, dict) else tool_input
        state = arguments.pop("graph_state", None) if isinstance(arguments, dict) else None
        return (), {"arguments": arguments, "call_id": tool_call_id, "state": state}

    def _run(self, arguments: object, call_id: str | None, state: Any) -> Content:
        with start_blocking_portal() as portal:
            content: Content = portal.call(self._arun, arguments, call_id, state)
        return content

    async def _arun(self, arguments: object, call_id: str | None, state: Any) -> Content:
        tool, config = self.form_tool, ensure_config()
        # The calls of one task share its resume values in no fixed order, so a second form could get the first one's
        # answers. A call that was dispatched with `Send` has a task of its own.
        has_own_task = "__pregel_push" in config.get("metadata", {}).get("langgraph_triggers", ())
        if not has_own_task and self._has_earlier_form(state, call_id) and tool.is_valid_form(arguments):
            raise ToolException(_PARALLEL_FEEDBACK)
        # The namespace ends in the task's id, which is unique to one step of one thread and the same on resuming.
        namespace = config.get("configurable", {}).get("checkpoint_ns") or uuid4().hex
        try:
            request = await tool.open_form(arguments, (namespace, call_id), shows_page=not self.deferred)
        except InvalidFormError as error:
            raise ToolException(str(error)) from None
        outcome = request if self.deferred else await tool.wait_for_result(request)
        while not isinstance(outcome, ToolResult):
            outcome = await tool.resume_form(request, interrupt(outcome))
        if not outcome.attachments:
            return outcome.text
        return [{"type": "text", "text": outcome.text}, *map(_create_content_block, outcome.attachments)]

    def _has_earlier_form(self, state: Any, call_id: str | None) -> bool:
        """Whether the message that has the call `call_id` calls this tool with a valid form before that."""
        # A state is a list of messages, or a mapping or an object that has one under any name.
        channels = state if isinstance(state, Mapping) else getattr(state, "__dict__", {"messages": state})
        for message in (item for value in channels.values() if isinstance(value, list) for item in reversed(value)):
            calls = [call for call in getattr(message, "tool_calls", ()) if call["name"] == self.name]
            if call_id in (call_ids := [call["id"] for call in calls]):
                return any(self.form_tool.is_valid_form(call["args"]) for call in calls[: call_ids.index(call_id)])
        return False


def _create_content_block(file: Attachment) -> JsonObject:
    if file.text:
        return {"type": "text", "text": file.text}
    if file.mime.startswith("image/"):
        return {"type": "image", "base64": file.base64, "mime_type": file.mime}
    return {"type": "file", "base64": file.base64, "mime_type": file.mime, "extras": {"filename": file.name}}
