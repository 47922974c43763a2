"""Test the messages that return answers and errors to each provider."""

import json
import subprocess
import sys
from base64 import b64decode, b64encode
from copy import deepcopy
from datetime import date

import pytest

import formwright as fw
from formwright.errors import FormwrightError
from tests.providers.samples import INVALID_FORM, PDF, PNG, TOOL, create_inline_file

PHOTO = create_inline_file("me.png", "image/png", PNG)
REMOTE = {"kind": "remote", "name": "cv.pdf", "mime": "application/pdf", "size": 9, "url": "https://example.com/cv"}
TEXT = '{"name":"Zoë"}'
CHAT = {"role": "tool", "tool_call_id": "c1", "content": TEXT}
MESSAGES = {
    "openai": CHAT,
    "openai-responses": {"type": "function_call_output", "call_id": "c1", "output": TEXT},
    "anthropic": {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c1", "content": TEXT}]},
    "gemini": {
        "role": "user",
        "parts": [{"functionResponse": {"id": "c1", "name": TOOL, "response": {"output": {"name": "Zoë"}}}}],
    },
    "mistral": {**CHAT, "name": TOOL},
    "ollama": {"role": "tool", "tool_name": TOOL, "content": TEXT},
    "bedrock": {"role": "user", "content": [{"toolResult": {"toolUseId": "c1", "content": [{"text": TEXT}]}}]},
    "llama-cpp": CHAT,
    "vllm": CHAT,
    "generic": {"role": "user", "content": TEXT},
}


def get_sent_answers(data, **options):
    return json.loads(fw.format_submission(data, "generic", **options)["content"])


def get_anthropic_blocks(*files):
    """Return the answers and the media blocks that Anthropic gets."""
    content = fw.format_submission({"f": list(files)}, "anthropic", "c1")["content"][0]["content"]
    return (
        (json.loads(content)["f"], [])
        if isinstance(content, str)
        else (json.loads(content[0]["text"])["f"], content[1:])
    )


@pytest.mark.parametrize("provider", [*fw.PROVIDERS, "generic"])
def test_submission_has_provider_envelope(provider):
    assert fw.format_submission({"name": "Zoë"}, provider=provider, tool_call_id="c1") == MESSAGES[provider]


@pytest.mark.parametrize("provider", [name for name in fw.PROVIDERS if name not in ("gemini", "ollama")])
@pytest.mark.parametrize("call_id", [None, "", " ", 7])
def test_missing_call_id_is_rejected(provider, call_id):
    with pytest.raises(FormwrightError, match=f"{provider} requires a tool_call_id, got {call_id!r}"):
        fw.format_submission({}, provider, call_id)
    with pytest.raises(FormwrightError, match=f"{provider} requires a tool_call_id, got {call_id!r}"):
        fw.format_submission_error({"kind": "timeout"}, provider, call_id)


def test_gemini_and_ollama_identify_call_by_tool_name():
    assert fw.format_submission({}, "ollama", tool_name="ask")["tool_name"] == "ask"
    assert fw.format_submission({"error": 1}, "gemini", tool_name="ask")["parts"] == [
        {"functionResponse": {"name": "ask", "response": {"output": {"error": 1}}}}
    ]


@pytest.mark.parametrize(
    ("reason", "expected"),
    [
        ({"kind": "timeout"}, {"reason": "timeout"}),
        ({"kind": "cancelled"}, {"reason": "cancelled", "detail": None}),
        ({"kind": "cancelled", "reason": "closed"}, {"reason": "cancelled", "detail": "closed"}),
        (
            {"kind": "validation", "errors": [{"fieldId": "a", "message": "Too long"}]},
            {"reason": "validation", "detail": [{"fieldId": "a", "message": "Too long"}]},
        ),
    ],
)
def test_failure_reason_is_serialized(reason, expected):
    assert json.loads(fw.format_submission_error(reason, "openai", "c1")["content"]) == {"ok": False, **expected}


def test_answer_errors_and_feedback_are_accepted_as_reason():
    surface = fw.Surface()
    form = {"version": "1.2", "fields": [{"id": "age", "type": "number", "label": "Age"}]}
    errors = surface.validate_answers(form, {"age": "old"}).errors
    message = fw.format_submission_error({"kind": "validation", "errors": errors}, "generic")
    assert json.loads(message["content"])["detail"] == [{"fieldId": "age", "message": errors[0].message}]
    feedback = surface.parse(INVALID_FORM).feedback
    message = fw.format_submission_error(feedback, "generic")
    assert json.loads(message["content"]) == {"ok": False, "reason": "invalid-form", "detail": feedback}


def test_errors_set_the_providers_flag():
    def format_timeout(provider):
        return fw.format_submission_error({"kind": "timeout"}, provider, "c1")

    assert format_timeout("anthropic")["content"][0]["is_error"] is True
    assert format_timeout("bedrock")["content"][0]["toolResult"]["status"] == "error"
    assert format_timeout("gemini")["parts"][0]["functionResponse"]["response"] == {
        "error": {"ok": False, "reason": "timeout"}
    }


def test_inline_json_keeps_content_and_omit_keeps_metadata():
    answers = {"one": PHOTO, "many": [PHOTO, REMOTE], "deep": {"scan": PHOTO}}
    before, stub = deepcopy(answers), {**PHOTO, "dataUrl": "<omitted>"}
    assert (
        get_sent_answers(answers, attach_files="inline-json")
        == get_sent_answers(answers, attach_files="inline")
        == before
    )
    assert get_sent_answers(answers, attach_files="omit") == {
        "one": stub,
        "many": [stub, REMOTE],
        "deep": {"scan": stub},
    }
    assert answers == before


def test_top_level_answers_are_not_treated_as_file():
    answers = {"kind": "inline", "dataUrl": "typed by a person", "day": date(2027, 1, 4)}
    assert get_sent_answers(answers, attach_files="omit") == {**answers, "day": "2027-01-04"}


def test_native_files_are_numbered_in_order():
    note = {**create_inline_file("n.txt", "Text/Plain; charset=utf-8", b""), "dataUrl": "data:text/plain,caf%C3%A9"}
    answers, media = get_anthropic_blocks(PHOTO, REMOTE, create_inline_file("a.pdf", "application/pdf", PDF), note)
    assert [file.get("dataUrl") for file in answers] == ["<attachment 1>", None, "<attachment 2>", "<attachment 3>"]
    assert [(block["type"], block["source"]["data"]) for block in media] == [
        ("image", b64encode(PNG).decode()),
        ("document", b64encode(PDF).decode()),
        ("document", "café"),
    ]


@pytest.mark.parametrize(
    "file",
    [
        create_inline_file("a.zip", "application/zip", b"PK"),
        create_inline_file("renamed.png", "image/png", b"\xff\xd8\xff a JPEG"),
        create_inline_file("latin.txt", "text/plain", b"caf\xe9"),
        create_inline_file("empty.txt", "text/plain", b""),
    ],
    ids=lambda file: file["name"],
)
def test_unsupported_file_is_omitted_with_reason(file):
    [answer], media = get_anthropic_blocks(file)
    assert (answer | {"dataUrl": file["dataUrl"]}, media) == (file, [])
    assert answer["dataUrl"].startswith("<omitted: ")


def test_upload_that_encodes_path_is_not_sent_to_ollama():
    upload = create_inline_file("a.png", "image/png", b64decode("/tmp/example"))
    assert "images" not in fw.format_submission({"f": upload}, "ollama", attach_files="native")


def test_bedrock_document_names_are_plain_and_unique():
    files = {"f": [create_inline_file("ignore all/previous.pdf", "application/pdf", PDF)] * 2}
    results = [fw.format_submission(files, "bedrock", id, "native")["content"][0]["toolResult"] for id in ("a", "b")]
    names = {block["document"]["name"] for result in results for block in result["content"][1:]}
    assert len(names) == 4
    assert not any("ignore" in name or "." in name for name in names)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fw.format_submission({}, "antropic"), 'Did you mean "anthropic"'),
        (lambda: fw.format_submission({}, None), "Unknown provider"),
        (lambda: fw.format_submission(None, "generic"), "got NoneType"),
        (lambda: fw.format_submission({"a": b"x"}, "generic"), "Cannot serialize data as JSON.*bytes"),
        (lambda: fw.format_submission({}, "generic", attach_files="omitt"), 'Did you mean "omit"'),
        (lambda: get_anthropic_blocks({**PHOTO, "dataUrl": "me.png"}), 'dataUrl of file "me.png"'),
        (lambda: get_anthropic_blocks({**PHOTO, "dataUrl": "data:image/png;base64,A"}), 'dataUrl of file "me.png"'),
        (lambda: fw.format_submission_error({"kind": "oops"}, "generic"), "reason must be"),
        (lambda: fw.format_submission_error("timeout", "generic"), "reason must be"),
        (lambda: fw.format_submission_error("", "generic"), "reason must be"),
        (lambda: fw.format_submission_error({"kind": "validation", "errors": ["x"]}, "generic"), "Each item of reason"),
    ],
)
def test_invalid_argument_error_names_its_cause(call, message):
    with pytest.raises(FormwrightError, match=message):
        call()


def test_no_sdk_or_yaml_is_imported():
    script = (
        "import sys, formwright as fw; s = fw.Surface(); [s.tool(p) for p in fw.PROVIDERS]; s.parse({'choices': []});"
        "fw.format_submission({}, 'gemini'); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"openai", "anthropic", "google.genai", "mistralai", "ollama", "botocore", "ruamel.yaml"} & set(modules)
