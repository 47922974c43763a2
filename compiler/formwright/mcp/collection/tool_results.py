"""Build the tool result of a finished form: its answers and attachments, or an error."""

from mcp import types

from formwright.api.masking import mask_secrets
from formwright.json_values import JsonObject
from formwright.mcp.form_presenter import describe_unanswered_form
from formwright.mcp.tools import build_error_result, build_success_result
from formwright.providers.attachments import Attachment
from formwright.providers.envelopes import IMAGE_TYPES
from formwright.server.forms import FormState, ServedForm
from formwright.server.service import FormService
from formwright.server.uploads import iterate_file_values

# In base64 this stays under 1 MB, since a client that finds a result too large drops the answers with it.
_MAX_ATTACHMENT_BYTES = 700_000
_MAX_TEXT_ATTACHMENT_BYTES = 50_000


async def build_form_result(service: FormService, state: FormState) -> types.CallToolResult:
    if not (answer := await service.read_answer(state.form_id)):
        return build_error_result(describe_unanswered_form(state) | {"form_id": state.form_id})
    served_form = await service.get_served_form(state.form_id)
    submission = {"answers": answer.answers_by_id} | (
        {"document": answer.answers} if served_form.definition.schema else {}
    )
    submission = mask_submission(served_form, submission)
    blocks: list[types.ContentBlock] = []
    remaining_bytes = _MAX_ATTACHMENT_BYTES
    # A model cannot fetch a localhost URL, so readable files are attached to the result.
    for _, file in iterate_file_values(served_form.questionnaire.questions, submission["answers"]):
        max_bytes = _MAX_ATTACHMENT_BYTES if file["mime"] in IMAGE_TYPES else _MAX_TEXT_ATTACHMENT_BYTES
        if file["size"] <= min(remaining_bytes, max_bytes):
            _, content = await service.download_file(state.form_id, file["url"].rpartition("/")[2])
            if file_blocks := _build_content_blocks(Attachment(file["name"], file["mime"], content)):
                blocks += file_blocks
                remaining_bytes -= len(content)
    result = answer._replace(answers=served_form.get_owner_answers(submission)).to_dict()
    del result["answers_by_id"]
    return build_success_result(result, *blocks)


def mask_submission(served_form: ServedForm, submission: JsonObject) -> JsonObject:
    """Return a copy of `submission` with the secrets in its `answers` and `document` masked."""
    masked_submission = submission | {
        "answers": mask_secrets(served_form.questionnaire.questions, submission["answers"])
    }
    if "document" in submission and served_form.mapping:
        masked_submission["document"] = served_form.mapping.mask_secrets(submission["document"])
    return masked_submission


def _build_content_blocks(file: Attachment) -> list[types.ContentBlock]:
    if file.mime in IMAGE_TYPES and file.has_valid_signature:
        image = types.ImageContent(data=file.base64, mime_type=file.mime)
        return [types.TextContent(text=f"Uploaded file {file.name}:"), image]
    return [types.TextContent(text=f"Uploaded file {file.name}:\n{file.text}")] if file.text else []
