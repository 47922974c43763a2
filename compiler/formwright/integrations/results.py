"""Build the tool result that a model gets for a form: its answers with their uploads, or why it has none."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from formwright.api.masking import mask_secrets
from formwright.json_values import JsonObject
from formwright.providers import format_submission, format_submission_error
from formwright.providers.attachments import Attachment, replace_data_urls
from formwright.providers.envelopes import SUBMISSION_TABLE
from formwright.providers.media_blocks import MediaCollector
from formwright.runtime.answers.question import Question
from formwright.server.ask import download_file_async
from formwright.server.errors import NoAnswer
from formwright.server.uploads import iterate_file_values

_ATTACHMENT_BLOCK = {"name": "$name", "mime": "$mime", "data": "$bytes"}


class ToolResult(NamedTuple):
    text: str
    """JSON: the answers by field id, or `{"ok": false, "reason": ...}`."""
    attachments: Sequence[Attachment] = ()


async def create_answers_result(questions: Mapping[str, Question], answers: JsonObject, provider: str) -> ToolResult:
    answers = mask_secrets(questions, answers)
    envelope = SUBMISSION_TABLE["providers"][provider]
    # The provider's limits apply, but the framework writes the provider's blocks.
    rules = [rule | {"block": _ATTACHMENT_BLOCK} for rule in envelope.get("media", ())]
    collector = MediaCollector(envelope | {"media": rules}, call_id="")
    for _, file in list(iterate_file_values(questions, answers)):
        # A model cannot fetch the server's URL.
        content = await download_file_async(file) if rules else b""
        del file["url"]
        file |= {"kind": "inline", "dataUrl": f"data:;base64,{b64encode(content).decode()}"}
    answers = replace_data_urls(answers, collector.attach_file)
    text = format_submission(answers, "generic", attach_files="inline-json")["content"]
    return ToolResult(text, [Attachment(**block) for block in collector.blocks])


def create_failure_result(no_answer: NoAnswer) -> ToolResult:
    is_timeout = no_answer.status in ("timeout", "expired")
    reason = {"kind": "timeout"} if is_timeout else {"kind": "cancelled", "reason": no_answer.reason}
    return ToolResult(format_submission_error(reason, "generic")["content"])
