"""Test the client commands against a running server."""

import json

import pytest

from tests.server.command_runner import run_command
from tests.server.samples import QUESTION, SURVEY, UPLOAD


def test_wait_can_be_repeated_after_create(local_server):
    created = run_command("create", "--spec", json.dumps(QUESTION), "--no-open")
    form_id = json.loads(created.stdout)["form_id"]
    assert created.stdout == json.dumps(json.loads(created.stdout), indent=2) + "\n"
    timed_out = run_command("wait", "--form-id", form_id, "--timeout", 0)
    assert (timed_out.exit_code, timed_out.stdout, json.loads(timed_out.stderr)) == (
        2,
        "",
        {"error": "timeout", "form_id": form_id},
    )
    local_server.submit_answers(form_id, {"word": "é"})
    first, second = (json.loads(run_command("wait", "--form-id", form_id, "--poll", 1).stdout) for _ in range(2))
    assert first == second
    assert first | {"submitted_at": ""} == {
        "form_id": form_id,
        "answers": {"One word?": "é"},
        "answers_by_id": {"word": "é"},
        "submitted_at": "",
    }


def test_spec_is_read_from_a_file_or_standard_input(local_server, tmp_path):
    text = "\ufefftitle: No\r\npersistent: true\r\nblocks:\r\n  - {kind: mc, title: Go?, options: [Yes, No]}\r\n"
    (tmp_path / "form.yaml").write_bytes(text.encode())
    for spec in (tmp_path / "form.yaml", "-"):
        form_id = json.loads(run_command("create", "--no-open", "--spec", spec, input=text.encode()).stdout)["form_id"]
        assert local_server.submit_answers(form_id, {"q1": "No"}).status == 200


def test_failures_exit_1_with_their_cause_on_standard_error(local_server):
    declined_id = local_server.create_form(QUESTION)
    local_server("POST", f"/api/forms/{declined_id}/cancel", {"reason": "Busy"})
    for arguments, cause in [
        (["create"], "Missing option '--spec'"),
        (["create", "--spec", '{"title": '], "--spec:1:"),
        (["create", "--spec", "missing.json"], "missing.json"),
        (["create", "--spec", '{"title": "T", "blocks": [{"kind": "mc", "title": "Q"}]}'], "blocks[0].options"),
        (["ask", "--spec", json.dumps(SURVEY)], "persistent"),
        (["wait", "--form-id", "unknown"], '{"error":"form not found or expired"}'),
        (["wait", "--form-id", "../x"], '{"error":"invalid form id"}'),
        (["wait", "--form-id", local_server.create_form(SURVEY)], "form is persistent"),
        (["wait", "--form-id", declined_id], f'{{"error":"cancelled","form_id":"{declined_id}","reason":"Busy"}}'),
        (["list", "--form-id", declined_id], "form is ephemeral"),
    ]:
        result = run_command(*arguments)
        assert (result.exit_code, result.stdout) == (1, "")
        assert cause in result.stderr


def test_persistent_form_commands_print_formloop_output(local_server, tmp_path):
    form_id = local_server.create_form(SURVEY)
    local_server.submit_answers(form_id, {"word": "a"})
    timed_out = run_command("wait-n", "--form-id", form_id, "--n", 2, "--timeout", 0)
    assert (timed_out.exit_code, json.loads(timed_out.stdout)) == (2, {"error": "timeout", "form_id": form_id})
    assert json.loads(timed_out.stderr) == {"waiting": True, "count": 1, "target": 2}
    local_server.submit_answers(form_id, {"word": "b"})
    line = run_command("wait-n", "--form-id", form_id, "--n", 2).stdout
    assert (line.count("\n"), json.loads(line)["count"]) == (1, 2)
    assert run_command("list-submissions", "--form-id", form_id).stdout == line
    assert run_command("list", "--form-id", form_id).stdout == json.dumps(json.loads(line), indent=2) + "\n"

    output, csv_content = tmp_path / "out.csv", run_command("export-csv", "--form-id", form_id).stdout_bytes
    save_output = run_command("export-csv", "--form-id", form_id, "--output", output).stdout
    assert json.loads(save_output) == {"saved": str(output), "bytes": len(csv_content)}
    assert json.loads(run_command("forms").stdout)["forms"][-1]["count"] == 2
    assert json.loads(run_command("close", "--form-id", form_id).stdout)["status"] == "closed"
    assert json.loads(run_command("wait-n", "--form-id", form_id, "--n", 3).stdout)["error"] == "closed"
    assert run_command("delete", "--form-id", form_id).exit_code == 0

    assert json.loads(run_command("wait-n", "--form-id", form_id, "--n", 1).stdout) == {
        "error": "form not found",
        "form_id": form_id,
    }
    failed_result = run_command("export-csv", "--form-id", form_id, "--output", output)
    assert json.loads(failed_result.stdout) == {
        "error": "export failed",
        "code": 404,
        "body": "form not found or expired",
    }
    assert (failed_result.exit_code, output.read_bytes()) == (1, csv_content)


@pytest.mark.parametrize("has_browser", [True, False])
def test_create_opens_the_browser_or_prints_the_link(local_server, monkeypatch, tmp_path, has_browser):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("BROWSER", f"/bin/sh -c 'echo $0 | tee {tmp_path}/opened' %s" if has_browser else "missing")
    result = run_command("create", "--spec", json.dumps(QUESTION))
    url = json.loads(result.stdout)["form_url"]
    assert url in ((tmp_path / "opened").read_text() if has_browser else result.stderr)
    assert (result.exit_code, bool(result.stderr)) == (0, not has_browser)


def test_create_and_ask_with_a_key_return_the_same_protected_form(local_server):
    arguments = ("--spec", json.dumps(QUESTION), "--key", "command", "--no-open")
    form_id = json.loads(run_command("create", *arguments).stdout)["form_id"]
    local_server.submit_answers(form_id, {"word": "a"})
    result = run_command("ask", *arguments)
    assert (json.loads(result.stdout)["form_id"], result.stderr) == (form_id, "")
    assert local_server("GET", f"/api/response/{form_id}").status == 401


def test_download_sends_the_token(local_server):
    form_id = local_server.owner.create_form(UPLOAD)
    url = local_server("POST", f"/api/forms/{form_id}/files?field=f&name=a.html", b"content").json["url"]
    assert run_command("download", "--url", url).stdout == "content"
    assert "Invalid file url" in run_command("download", "--url", "a.html").stderr
