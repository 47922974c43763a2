"""Evaluate each Python equivalent in the tables of docs/from-formloom.md."""

import json
import re

import pytest

import formwright as fw
from tests.providers.samples import ROOT, SMALL_FORM, TOOL, create_inline_file

PAGE = (ROOT / "docs/from-formloom.md").read_text(encoding="utf-8")
COUNTERPARTS = dict(re.findall(r"^\| `([\w.]+)` \| `([^`]+)` \|", PAGE.partition("## JavaScript")[0], re.MULTILINE))
UPLOAD = {"scan": create_inline_file("a.zip", "application/zip", b"PK")}


def get_field_types(parameters):
    return parameters["properties"]["fields"]["items"]["properties"]["type"]["enum"]


def is_chat_tool(tool):
    return tool["function"]["name"] == TOOL and "file" in get_field_types(tool["function"]["parameters"])


EXPORTS = {
    "FORMLOOM_SYSTEM_PROMPT": lambda prompt: "showIf" in prompt and "```formloom" not in prompt,
    "FORMLOOM_TEXT_PROMPT": lambda prompt: "showIf" in prompt and "```formloom" in prompt,
    "FORMLOOM_TOOL_OPENAI": is_chat_tool,
    "FORMLOOM_TOOL_ANTHROPIC": lambda tool: "file" in get_field_types(tool["input_schema"]),
    "FORMLOOM_TOOL_GEMINI": lambda tool: (
        "file" in get_field_types(tool["functionDeclarations"][0]["parametersJsonSchema"])
    ),
    "FORMLOOM_TOOL_MISTRAL": is_chat_tool,
    "FORMLOOM_TOOL_OLLAMA": is_chat_tool,
    "FORMLOOM_RESPONSE_FORMAT_OPENAI": lambda wrapper: "file" in get_field_types(wrapper["json_schema"]["schema"]),
    "FORMLOOM_PARAMETERS": lambda parameters: len(get_field_types(parameters)) == 7,
    "FORMLOOM_TOOL_NAME": lambda name: name == TOOL,
    "FORMLOOM_TOOL_DESCRIPTION": lambda text: text == fw.Surface().tool("anthropic")["description"],
    "parseFormloomResponse": lambda result: result.form == SMALL_FORM,
    "formatSubmission": lambda message: message == {"role": "tool", "tool_call_id": "c1", "content": '{"name":"Ada"}'},
    "formatSubmissionError": lambda message: json.loads(message["content"]) == {"ok": False, "reason": "timeout"},
    "toolChoice.openai": lambda choice: choice == {"type": "function", "function": {"name": TOOL}},
    "toolChoice.anthropic": lambda choice: choice == {"type": "tool", "name": TOOL},
    "createFormloomCapabilities": lambda surface: get_field_types(surface.parameters) == ["text"],
    "buildSystemPrompt": lambda prompt: "select" in prompt and "showIf" not in prompt,
    "buildTextPrompt": lambda prompt: "```formloom" in prompt and "showIf" not in prompt,
    "narrowParameters": lambda parameters: get_field_types(parameters) == ["text", "boolean", "select"],
    "FULL_CAPABILITIES": lambda capabilities: not any(vars(capabilities).values()),
    "ParseResult": lambda kind: isinstance(fw.Surface().parse("Hello"), kind),
    "ParseOptions": lambda result: result.form == SMALL_FORM,
    "SubmissionProvider": lambda names: all(fw.format_submission({}, name, "c1") for name in names),
    "AttachFilesMode": lambda modes: all(fw.format_submission(UPLOAD, "anthropic", "c1", mode) for mode in modes),
    "FormatSubmissionOptions": lambda options: "<omitted>" in str(fw.format_submission(UPLOAD, **options)),
    "FormattedSubmission": lambda kind: type(fw.format_submission({}, "generic")) is kind,
    "FormatSubmissionErrorReason": lambda reason: "closed" in fw.format_submission_error(reason, "generic")["content"],
    "FormloomCapabilities": lambda capabilities: get_field_types(fw.Surface(**capabilities).parameters) == ["radio"],
    "FormloomCapabilitiesBundle": lambda kind: kind().parse(SMALL_FORM).success,
}


@pytest.mark.parametrize("export", EXPORTS)
def test_python_equivalent_matches_formloom_export(export):
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert EXPORTS[export](eval(COUNTERPARTS[export], names))


def test_every_table_row_is_tested():
    assert list(COUNTERPARTS) == list(EXPORTS)
