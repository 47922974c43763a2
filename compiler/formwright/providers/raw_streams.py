"""Detect a streamed response whose events the caller has not joined."""

import re

import orjson

# Up to the first JSON payload of a server-sent event stream, or up to its terminator.
_SSE_PREFIX = re.compile(
    r"(?:\s*+(?:(?:event|id|retry)?:|data:(?![ ]?[{\[]))[^\r\n]*+){0,10000}+\s*+data:[ ]?(?=\{|\[DONE\])"
)
# Two lines of the Vercel AI SDK's data stream protocol.
_DATA_STREAM_PREFIX = re.compile(r"""[0-9a-k]:["{\[][^\n]*+\n[0-9a-k]:["{\[]""")
_LINE = re.compile(r"[^\r\n]*+")
_EVENT_KEYS = frozenset(
    ("choices", "candidates", "done", "delta", "event_type", "event_kind", "messageStart", "contentBlockDelta")
)
_EVENT_TYPE = re.compile(
    r"(?:message|content_block)[_-](?:start|delta|stop)|response\..*|(?:text|reasoning|tool-input)-(?:start|delta)"
    r"|start|start-step|ping|AIMessageChunk"
)


def is_unjoined_stream(content: object) -> bool:
    """Return whether `content` is a server-sent event body, a JSON Lines body or a list of stream events."""
    if isinstance(content, list):
        return len(content) > 1 and _is_stream_event(content[0])
    if not isinstance(content, str):
        return False
    text = content.strip()
    sse_prefix = _SSE_PREFIX.match(text)
    line = _LINE.match(text, sse_prefix.end() if sse_prefix else 0)
    if not line or not line[0].startswith("{"):
        return bool(sse_prefix or _DATA_STREAM_PREFIX.match(text))
    try:
        event = orjson.loads(line[0])
    except orjson.JSONDecodeError:
        return bool(sse_prefix) and "\ndata:" in text
    return "fields" not in event if sse_prefix else _is_stream_event(event) and line.end() < len(text)


def _is_stream_event(event: object) -> bool:
    members = event if isinstance(event, dict) else vars(event) if hasattr(type(event), "model_fields") else {}
    event_type = members.get("type")
    is_event_type = isinstance(event_type, str) and bool(_EVENT_TYPE.fullmatch(event_type))
    return "fields" not in members and (is_event_type or not _EVENT_KEYS.isdisjoint(members))
