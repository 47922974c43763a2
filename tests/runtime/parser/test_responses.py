"""Test parsing of whole provider responses, finish reasons and the `parse` command."""

import json
from importlib.resources import files

import pytest
from click.testing import CliRunner

import formwright as fw
from formwright.cli import main

FORM = {"version": "1.2", "fields": [{"id": "a", "type": "text", "label": "A"}]}
TEXT = json.dumps(FORM)


def build_call(call_id="c1", name=fw.TOOL_NAME, arguments=TEXT):
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def build_response(*calls, finish_reason="stop", **message):
    message = {"role": "assistant", "tool_calls": list(calls), **message}
    return {"choices": [{"message": message, "finish_reason": finish_reason}]}


@pytest.mark.parametrize("serialize", [dict, json.dumps])
@pytest.mark.parametrize(
    ("output", "errors", "warnings", "call_id"),
    [
        (build_response(build_call()), [], [], "c1"),
        (build_response(content=f"```formloom\n{TEXT}\n```"), [], [], None),
        (build_response(build_call("c0", "search"), build_call()), [], ["other-calls"], "c1"),
        (build_response(build_call("c0", "search")), ["no-form"], ["other-calls"], None),
        (build_response(content="Hello"), ["no-form"], [], None),
        (build_response(build_call(), finish_reason="length"), ["truncated"], [], "c1"),
        (build_response(build_call(arguments=TEXT[:-1])), ["truncated"], [], "c1"),
        (build_response(build_call(arguments="")), ["wrong-type"], [], "c1"),
        (build_response(refusal="I can't help with that."), ["refusal"], [], None),
        (build_response(build_call(), build_call("c2")), ["multiple-calls"], [], None),
    ],
)
def test_response_produces_form_errors_and_call_id(serialize, output, errors, warnings, call_id):
    result = fw.Surface().parse(serialize(output))
    assert result.form == (None if errors else FORM)
    assert ([error.code for error in result.errors], [warning.code for warning in result.warnings]) == (
        errors,
        warnings,
    )
    assert result.tool_call_id == call_id


@pytest.mark.parametrize("output", [FORM, TEXT, f"Here: {TEXT}", "Let me"])
@pytest.mark.parametrize("reason", ["length", "max_tokens", "MAX_TOKENS"])
def test_truncation_reason_rejects_complete_json(output, reason):
    assert [error.code for error in fw.Surface().parse(output, finish_reason=reason).errors] == ["truncated"]


def test_normal_finish_reason_is_accepted():
    assert fw.Surface().parse(TEXT, finish_reason="tool_calls").form == FORM


def run_command(*arguments, stdin=None):
    return CliRunner().invoke(main, ["parse", *arguments], input=stdin)


def test_command_prints_form_to_stdout_and_repairs_to_stderr(tmp_path):
    (tmp_path / "reply.txt").write_bytes(f"```json\r\n{TEXT[:-1]},}}\r\n```".encode("utf-8-sig"))
    result = run_command(str(tmp_path / "reply.txt"))
    assert (result.exit_code, json.loads(result.stdout)) == (0, FORM)
    assert result.stderr == "repair[trailing-comma]: Removed a comma before a closing bracket.\n"


def test_command_exits_with_1_on_parse_error():
    result = run_command("--finish-reason", "length", stdin=TEXT)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("error[truncated]: ")


def test_command_prints_result_as_json():
    result = run_command("--json", stdin=json.dumps(build_response(build_call(arguments='{"version": "1.2"}'))))
    printed_result = json.loads(result.stdout)
    assert (result.exit_code, printed_result["success"], printed_result["tool_call_id"]) == (1, False, "c1")
    assert [error["path"] for error in printed_result["errors"]] == ["fields"]
    assert printed_result["errors"][0]["message"] in printed_result["feedback"]


def test_command_accepts_surface_options():
    form = json.dumps(
        FORM | {"fields": [*FORM["fields"], {"id": "b", "type": "scale", "label": "B", "min": 1, "max": 5}]}
    )
    assert run_command(stdin=form).exit_code == 1
    assert json.loads(run_command("--lenient", stdin=form).stdout) == FORM
    assert json.loads(run_command("--spec", "rich", stdin=form).stdout) == json.loads(form)
    assert json.loads(
        run_command("--surface", str(files("formwright") / "generated/rich"), stdin=form).stdout
    ) == json.loads(form)


@pytest.mark.parametrize("arguments", [["missing.txt"], ["--surface", "missing"], ["--surface", "a", "--spec", "b"]])
def test_command_exits_with_2_on_usage_error(arguments):
    assert run_command(*arguments, stdin=TEXT).exit_code == 2
