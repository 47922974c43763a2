"""Read a response of a provider or an agent framework, or any message or call in one, into its calls and its text.

SDK objects are read by attribute and dicts by key, so no SDK is imported.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from formwright.providers.stop_reasons import classify_stop_reason, normalize_stop_reason

STOP_MESSAGE = "The provider stopped the reply: {0}."
_MAX_PARTS = 20_000
_MAX_ERROR_LENGTH = 1000
_TEXT_TYPES = (None, "text", "output_text")
_CALL_TYPES = ("function_call", "tool_use", "tool_call", "invalid_tool_call", "tool-call", "dynamic-tool")
_LANGCHAIN_TYPES = ("ai", "AIMessage", "AIMessageChunk")
_STOP_KEYS = ("finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "stop_type")
_NON_TEXT_KEYS = ("thought", "kind", "content", "message", *_STOP_KEYS)
_RAW_STOP_KEYS = ("native_finish_reason", "rawFinishReason")
_METADATA_KEYS = ("response_metadata", "additional_kwargs", "generation_info", "provider_details", "details")
_INPUT_KINDS = (
    *("user", "system", "developer", "tool", "human", "request", "HumanMessage", "SystemMessage", "ToolMessage"),
    *("function_call_output", "function_result", "user_input"),
)
# Batch results, gateways and frameworks nest a response or a conversation under these keys.
_WRAPPER_KEYS = ("raw", "response", "body", "result", "data", "message", "messages", "generations")
_ERROR_MESSAGE_KEYS = ("message", "Message", "msg", "status_msg", "errorText", "detail", "title")


class Call(NamedTuple):
    id: str | None
    name: str
    arguments: object
    """JSON text or an object, as the provider sent it."""


class Reply(NamedTuple):
    calls: tuple[Call, ...] = ()
    text: str = ""
    """The model's text, without its reasoning."""
    truncated: bool = False
    refusal: str | None = None
    """Why the model declined, or why the provider filtered or discarded the reply."""
    error: str | None = None
    """The provider's message, if the request failed."""


def read_response(output: object) -> Reply | None:
    """Return the reply in `output`, or None if it is not a response, such as a string or a bare form."""
    if isinstance(output, (str, bytes)) or _is_form(output):
        return None
    reader = _ResponseReader()
    try:
        fragments = list(reader.read_node(output))
    except Exception:  # `output` may be any object, and its attributes may run any code.
        return None
    return _merge_replies(fragments, "\n") if fragments else None


def read_stop_reason(reason: object) -> Reply:
    """Return the empty reply that a stop reason implies."""
    kind, name = classify_stop_reason(reason), normalize_stop_reason(reason)
    message = STOP_MESSAGE.format(name)
    return Reply((), "", kind == "truncated", message if kind == "refusal" else None, name if kind == "error" else None)


class _ResponseReader:
    """Each method yields the fragments of a reply, and none if its argument is not a response."""

    def __init__(self) -> None:
        self.part_count = 0

    def get_list(self, node: object, *names: str) -> list[Any]:
        return self.count_parts(value) if isinstance(value := _get_member(node, *names), list) else []

    def count_parts(self, parts: list[Any]) -> list[Any]:
        self.part_count += len(parts)
        if self.part_count > _MAX_PARTS:
            raise ValueError(f"The response has more than {_MAX_PARTS} parts.")
        return parts

    def read_items(self, items: list[Any]) -> Iterator[Reply]:
        if any(_get_text(item) is not None for item in self.count_parts(items)):
            yield _merge_replies([_read_part(item) for item in items], "")
        else:
            for item in _select_last_turn(items):
                yield from self.read_node(item)

    def read_node(self, node: object) -> Iterator[Reply]:
        self.count_parts([node])
        if _is_form(node := _unwrap_message(node)):
            return
        if isinstance(node, (list, tuple)):
            yield from self.read_items(list(node))
        # Choices come before messages, since Google's response object also exposes its first candidate's `parts`.
        elif choices := self.get_list(node, "choices", "candidates"):
            for choice in choices:
                yield from list(self.read_choice(choice)) or _read_error(choice)
            yield from _read_error(node)
        elif _is_message(node):
            yield self.read_message(node)
        elif _get_call(node):
            yield _read_part(node)
        elif _is_message(message := _get_member(_get_member(node, "output"), "message")):  # Bedrock
            yield from (self.read_message(message), _read_status(node))
        elif (items := self.get_output_items(node)) is not None:
            yield from (*self.read_items(items), _read_status(node))
        elif turns := self.get_list(node, "raw_responses", "steps"):  # a run of the Agents SDK or the Vercel AI SDK
            yield from self.read_node(turns[-1])
        elif isinstance(text := _get_member(node, "response"), str) and isinstance(_get_member(node, "done"), bool):
            yield from (Reply(text=text), _read_status(node))  # Ollama's /api/generate
        elif reason := _get_member(
            _get_member(node, "prompt_feedback", "promptFeedback"), "block_reason", "blockReason"
        ):
            yield Reply(refusal=f"The provider blocked the prompt: {normalize_stop_reason(reason)}.")
        else:  # Ollama's chat response has the shape of one choice.
            yield from list(self.read_choice(node)) or list(_read_error(node)) or self.read_wrapper(node)

    def read_wrapper(self, node: object) -> Iterator[Reply]:
        """Read the response inside `node`, since extracting its form as plain JSON would ignore the stop reason."""
        for key in _WRAPPER_KEYS:
            member = _get_member(node, key)
            if member is not None and (fragments := list(self.read_node(member))):
                yield from fragments
                return

    def get_output_items(self, node: object) -> list[Any] | None:
        """Return the items of an OpenAI response, or those of the last turn of a Gemini interaction."""
        items = self.get_list(node, "output")
        if any(_get_member(item, "type") for item in items) or _get_member(node, "object") == "response":
            return items
        steps = self.get_list(node, "steps", "outputs")
        types = [_get_member(step, "type") for step in steps]
        is_interaction = _get_member(node, "object") == "interaction" or hasattr(node, "previous_interaction_id")
        if not (is_interaction or "function_call" in types or "model_output" in types):
            return None
        return _select_last_turn(steps)

    def read_choice(self, choice: object) -> Iterator[Reply]:
        message = _unwrap_message(_get_member(choice, "message", "content"))
        if _get_member(choice, "delta") is not None:
            # One chunk of a stream is never the whole reply.
            yield from (Reply(truncated=True), *_read_error(choice))
        elif _is_message(message) or (isinstance(_get_member(message, "content"), str) and not _is_input(message)):
            yield from (self.read_message(message), _read_status(choice))
        elif any(_get_member(source, *_STOP_KEYS) for source in _list_status_sources(choice)):
            # After a normal end, a form that is a member of `choice` is left to be extracted as plain JSON.
            reply = self.read_message(choice)
            if reply != Reply() or not _has_form_member(choice):
                yield reply

    def read_message(self, message: object) -> Reply:
        content = _get_member(message, "content")
        if content is None and not _get_member(message, "parts"):
            content = _get_member(message, "text", "generated_text")
        fragments = [Reply(text=content)] if isinstance(content, str) else []
        fragments += map(_read_part, self.get_list(message, "content", "parts"))
        if listed_calls := self.get_listed_calls(message):
            # Frameworks repeat the calls of the content in a list.
            fragments = [*(fragment._replace(calls=()) for fragment in fragments), *map(_read_part, listed_calls)]
        for node in (message, _get_member(message, "additional_kwargs")):
            # Chat Completions puts a refusal, or a call in its older format, on the message itself.
            if isinstance(refusal := _get_member(node, "refusal"), str):
                fragments.append(Reply(refusal=refusal))
            elif _get_member(node, "function_call") and not listed_calls:
                fragments.append(_read_part(node))
        return _merge_replies([*fragments, _read_status(message)], "")

    def get_listed_calls(self, message: object) -> list[Any]:
        # The `tool_calls` of a LangChain chunk has unfinished JSON closed, so the raw arguments come first.
        return (
            self.get_list(message, "tool_call_chunks")
            or self.get_list(message, "tool_calls", "toolCalls") + self.get_list(message, "invalid_tool_calls")
            or self.get_list(_get_member(message, "additional_kwargs"), "tool_calls")
        )


def _unwrap_message(node: object) -> object:
    """Return the content of a run item of the Agents SDK or of a serialized LangChain message, or else `node`."""
    if item := _get_member(node, "raw_item", "rawItem"):
        return item
    if isinstance(node, dict):
        if node.get("type") in _LANGCHAIN_TYPES and isinstance(node.get("data"), dict):
            return {**node["data"], "type": "ai"}
        if "lc" in node and node["id"][-1] in _LANGCHAIN_TYPES:
            return {**node["kwargs"], "type": "ai"}
    return node


def _is_form(node: object) -> bool:
    return isinstance(node, dict) and "fields" in node


def _has_form_member(node: object) -> bool:
    return isinstance(node, dict) and any(_is_form(value) for key, value in node.items() if key != "error")


def _is_input(item: object) -> bool:
    """Return whether `item` of a conversation was sent to the model, like a user message or a tool result."""
    item = _unwrap_message(item)
    serialized_class = item["id"][-1] if isinstance(item, dict) and "lc" in item else None
    return (serialized_class or _get_member(item, "role", "kind", "type")) in _INPUT_KINDS


def _select_last_turn(items: list[Any]) -> list[Any]:
    """Return the last run of `items` that the model wrote. A form in an earlier one has already been handled."""
    turns = [list(turn) for is_input, turn in groupby(items, _is_input) if not is_input]
    return turns[-1] if turns else []


def _is_message(node: object) -> bool:
    role = _get_member(node, "role")
    if role in ("assistant", "model") or _get_member(node, "type") in (*_LANGCHAIN_TYPES, "model_output"):
        return True
    parts = _get_member(node, "tool_calls", "toolCalls", "parts")
    return role != "user" and isinstance(parts, list) and (bool(parts) or _get_member(node, "kind") == "response")


def _read_part(part: object) -> Reply:
    part = _get_member(part, "toolInvocation") or part
    is_truncated = classify_stop_reason(_get_member(part, "status", "state")) == "truncated"
    if call := _get_call(part):
        return Reply(calls=(call,), truncated=is_truncated)
    if isinstance(refusal := _get_member(part, "refusal"), str):
        return Reply(refusal=refusal)
    return Reply(text=part if isinstance(part, str) else _get_text(part) or "", truncated=is_truncated)


def _get_text(part: object) -> str | None:
    if _get_member(part, "part_kind") == "text":  # Pydantic AI
        text = _get_member(part, "content")
    elif _get_member(part, "type") in _TEXT_TYPES and not _get_member(part, *_NON_TEXT_KEYS):
        text = _get_member(part, "text")
    else:
        return None
    return text if isinstance(text, str) else None


def _get_call(node: object) -> Call | None:
    node_type = _get_member(node, "type", "part_kind")
    body = _get_member(node, "function", "function_call", "functionCall", "toolUse")
    name = _get_member(body or node, "name", "tool_name", "toolName")
    if not body:
        if _get_member(node, "toolCallId") and _get_member(node, "state"):  # a part of the Vercel AI SDK's UIMessage
            name = name or str(node_type).removeprefix("tool-")
        elif node_type in ("tool-result", "builtin-tool-call") or not (
            node_type in _CALL_TYPES or _get_member(node, "toolUseId", "args") is not None
        ):
            return None
    if not isinstance(name, str):
        return None
    # In the Responses API `id` identifies the item, and `call_id` the call.
    call_id = _get_member(body or node, "call_id", "callId", "toolUseId", "tool_call_id", "toolCallId", "id")
    call_id = call_id or (_get_member(node, "id") if _get_member(node, "function") else None)
    arguments = _get_member(body or node, "arguments", "input", "args", "rawInput")
    return Call(call_id if isinstance(call_id, str) else None, name, arguments)


def _list_status_sources(node: object) -> list[object]:
    return [source for source in (node, *(_get_member(node, key) for key in _METADATA_KEYS)) if source]


def _read_status(node: object) -> Reply:
    """Return the empty reply that the stop reason and the error of `node` imply."""
    fragments = [*_read_error(node), Reply(truncated=_get_member(node, "done") is False)]
    for source in _list_status_sources(node):
        reason = _get_member(source, *_STOP_KEYS)
        reasons = (
            _get_member(_get_member(source, "incomplete_details"), "reason"),
            _get_member(reason, "unified") or reason,
            _get_member(source, *_RAW_STOP_KEYS),
            _get_member(source, "status", "state"),
        )
        fragments += map(read_stop_reason, filter(None, reasons))
    status = _merge_replies(fragments, "")
    explanation = _get_member(_get_member(node, "stop_details"), "explanation")
    return status._replace(refusal=explanation) if status.refusal and isinstance(explanation, str) else status


def _read_error(node: object) -> Iterator[Reply]:
    if _has_form_member(node):
        return
    error = _get_member(node, "error", "errors", "Error")
    if _get_member(status := _get_member(node, "base_resp"), "status_code"):  # MiniMax
        error = status
    elif not error and _is_error_body(node):
        error = node
    elif not error and isinstance(node, dict) and not node.get("choices", True):
        error = "The response has no choices."
    if error:
        error = error[0] if isinstance(error, list) else error
        message = _get_member(error, *_ERROR_MESSAGE_KEYS, "code") or error
        yield Reply(error=str(message)[:_MAX_ERROR_LENGTH])


def _is_error_body(node: object) -> bool:
    """Return whether `node` itself describes an error, as the bodies of gateways and web frameworks do."""
    if "error" in (_get_member(node, "object"), _get_member(node, "type")) or _get_member(node, "__type"):
        return True
    if not isinstance(node, dict) or not isinstance(_get_member(node, *_ERROR_MESSAGE_KEYS), (str, list)):
        return False
    code = _get_member(node, "statusCode", "status_code", "code", "status")
    if isinstance(code, int):
        return code >= 400
    return node.keys() == {"detail"} or (bool(node.get("code")) and "request_id" in node)


def _merge_replies(fragments: list[Reply], separator: str) -> Reply:
    return Reply(
        tuple(call for fragment in fragments for call in fragment.calls),
        separator.join(fragment.text for fragment in fragments if fragment.text),
        any(fragment.truncated for fragment in fragments),
        next((fragment.refusal for fragment in fragments if fragment.refusal), None),
        next((fragment.error for fragment in fragments if fragment.error), None),
    )


def _get_member(node: object, *names: str) -> Any:
    """Return the first key or attribute of `node` among `names` that is not None."""
    if isinstance(node, dict):
        for name in names:
            if (value := node.get(name)) is not None:
                return value
    elif node is not None and not isinstance(node, (str, int, float, list)):
        for name in names:
            if (value := getattr(node, name, None)) is not None:
                return value
    return None
