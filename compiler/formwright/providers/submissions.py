"""Format answers, or the reason why there are none, as the next message to the model."""

from collections.abc import Mapping
from typing import Any, Literal

import orjson

from formwright.errors import FormwrightError, format_suggestion
from formwright.json_values import JsonObject
from formwright.providers.attachments import replace_data_urls
from formwright.providers.envelopes import SUBMISSION_TABLE
from formwright.providers.media_blocks import MediaCollector, render_template

AttachFiles = Literal["native", "omit", "inline-json", "inline"]
"""`inline` is Formloom's name for `inline-json`."""

UNKNOWN_PROVIDER_MESSAGE = 'Unknown provider "{0}".'
UNKNOWN_MODE_MESSAGE = 'Unknown attach_files "{0}".'
MISSING_CALL_ID_MESSAGE = (
    "Provider {0} requires a tool_call_id, got {1}. Pass `result.tool_call_id` after parsing the whole response, "
    'or use provider="generic" if the model made no tool call.'
)
_DEFAULT_TOOL_NAME = "formloom_collect"
_ATTACH_MODES = ("native", "omit", "inline-json")
_FAILURE_KINDS = ("validation", "cancelled", "timeout")


def format_submission(
    data: Mapping[str, Any],
    provider: str,
    tool_call_id: str | None = None,
    attach_files: AttachFiles = "native",
    tool_name: str = _DEFAULT_TOOL_NAME,
) -> JsonObject:
    """Return the message that gives the answers in `data`, keyed by field id, to the model.

    With `native`, an uploaded file becomes a media block if `provider` accepts it, and otherwise its name, type and
    size are sent with the reason. `omit` sends no content, and `inline-json` sends base64 inside the JSON.
    """
    envelope = _get_envelope(provider, tool_call_id)
    if not isinstance(data, Mapping):
        raise FormwrightError(
            f"data must be a mapping by field id, such as `validate_answers(...).data`; got {type(data).__name__}."
        )
    if attach_files not in (*_ATTACH_MODES, "inline"):
        suggestion = format_suggestion(str(attach_files), _ATTACH_MODES)
        raise FormwrightError(f"{UNKNOWN_MODE_MESSAGE.format(attach_files)} {suggestion}")
    answers, media = dict(data), MediaCollector(envelope, str(tool_call_id))
    if attach_files in ("native", "omit"):
        get_placeholder = media.attach_file if attach_files == "native" else _get_omitted_placeholder
        answers = {key: replace_data_urls(answer, get_placeholder) for key, answer in answers.items()}
    return _render_message(envelope, answers, tool_call_id, tool_name, media.blocks, is_error=False)


def format_submission_error(
    reason: Mapping[str, Any] | str, provider: str, tool_call_id: str | None = None, tool_name: str = _DEFAULT_TOOL_NAME
) -> JsonObject:
    """Return the message that tells the model why it gets no answers, with the provider's error flag set.

    `reason` is `{"kind": "validation", "errors": [...]}`, `{"kind": "cancelled", "reason": ...}`,
    `{"kind": "timeout"}`, or the `feedback` on an invalid form.
    """
    payload = {"ok": False, **_describe_failure(reason)}
    return _render_message(_get_envelope(provider, tool_call_id), payload, tool_call_id, tool_name, [], is_error=True)


def _get_omitted_placeholder(_: JsonObject) -> str:
    return str(SUBMISSION_TABLE["placeholders"]["omitted"])


def _get_envelope(provider: str, call_id: object) -> JsonObject:
    envelopes: dict[str, JsonObject] = SUBMISSION_TABLE["providers"]
    if not isinstance(provider, str) or provider not in envelopes:
        suggestion = format_suggestion(str(provider), list(envelopes))
        raise FormwrightError(f"{UNKNOWN_PROVIDER_MESSAGE.format(provider)} {suggestion}")
    if envelopes[provider].get("requiresCallId") and not (isinstance(call_id, str) and call_id.strip()):
        raise FormwrightError(MISSING_CALL_ID_MESSAGE.format(provider, repr(call_id)))
    return envelopes[provider]


def _render_message(
    envelope: JsonObject, payload: JsonObject, call_id: str | None, tool_name: str, media: list[Any], is_error: bool
) -> JsonObject:
    try:
        json_text = orjson.dumps(payload).decode()
    except TypeError as error:
        raise FormwrightError(f"Cannot serialize {'reason' if is_error else 'data'} as JSON: {error}.") from error
    blocks = [render_template(envelope.get("textBlock", {}), {"json": json_text}), *media]
    variables = {
        "callId": call_id or None,
        "toolName": tool_name,
        "json": json_text,
        "output": None if is_error else orjson.loads(json_text),
        "error": orjson.loads(json_text) if is_error else None,
        "isError": is_error or None,
        "status": "error" if is_error else None,
        "media": media or None,
        "blocks": blocks,
        "content": blocks if media else json_text,
    }
    message: JsonObject = render_template(envelope["message"], variables)
    return message


def _describe_failure(reason: object) -> JsonObject:
    match reason:
        case str() if reason and reason not in _FAILURE_KINDS:
            return {"reason": "invalid-form", "detail": reason}
        case {"kind": "validation", "errors": [*errors]}:
            return {"reason": "validation", "detail": [_describe_field_error(error) for error in errors]}
        case {"kind": "cancelled", **other_keys}:
            return {"reason": "cancelled", "detail": other_keys.get("reason")}
        case {"kind": "timeout"}:
            return {"reason": "timeout"}
    raise FormwrightError(
        'reason must be {"kind": "validation", "errors": [...]}, {"kind": "cancelled"}, {"kind": "timeout"} '
        f"or the feedback on an invalid form; got {reason!r:.80}."
    )


def _describe_field_error(error: object) -> JsonObject:
    match error:
        case (
            {"fieldId": field_id, "message": message}
            | {"path": field_id, "message": message}
            | object(path=field_id, message=message)
        ):
            return {"fieldId": field_id, "message": message}
    raise FormwrightError(
        'Each item of reason["errors"] must be {"fieldId": ..., "message": ...} or one of '
        f"`validate_answers(...).errors`; got {error!r:.80}."
    )
