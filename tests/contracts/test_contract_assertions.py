"""Test `Contract` and its pytest fixture."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import formwright as fw
from formwright.contracts.contract import Contract
from formwright.contracts.coverage import list_covering_forms

FORM = {"version": "1.2", "fields": [{"type": "date", "id": "day", "label": "Day"}]}


def find_counterexample(handler):
    with pytest.raises(Exception, match="allows this form") as raised:
        Contract(".").assert_handles("ask", handler)
    [note] = [note for note in raised.value.__notes__ if "allows this form" in note]
    return json.loads(note.partition("form: ")[2])["fields"]


def test_assert_fresh_lists_stale_files(small_project, run_cli, replace_in_file):
    run_cli("generate")
    Contract(".").assert_fresh()
    replace_in_file("formwright.yaml", "maxFields: 2", "maxFields: 3")
    with pytest.raises(AssertionError, match=r"changed: generated/ask/schema\.json"):
        Contract("formwright.yaml").assert_fresh()


def test_assert_handles_fails_on_exception_or_false_from_sync_or_async_handler(small_project):
    async def render_form(form):
        return {"text": "input"}[form["fields"].pop()["type"]]

    for handler in (render_form, lambda form: form["fields"][0]["type"] == "text"):
        assert find_counterexample(handler) == [{"type": "date", "id": "a", "label": "a"}]


def test_assert_handles_shrinks_random_counterexample(small_project):
    fields = find_counterexample(lambda form: [field["label"].encode("ascii") for field in form["fields"]])
    assert fields == [{"type": "text", "id": "a", "label": "Café Ünïcode"}]


def test_assert_parses_reports_each_failing_output(small_project, replace_in_file):
    call = {"id": "c1", "type": "function", "function": {"name": "formloom_collect", "arguments": json.dumps(FORM)}}
    response = {"choices": [{"finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls": [call]}}]}
    lines = [json.dumps(response), "", json.dumps(f"Here:\n```json\n{json.dumps(FORM)}\n```")]
    Path("one.txt").write_text(f"Sure! {json.dumps(FORM)}")
    Path("one.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")
    Contract(".").assert_parses("ask", "one.*")
    with pytest.raises(AssertionError, match="No recorded output matches"):
        Contract(".").assert_parses("ask", "two.*")
    replace_in_file("formwright.yaml", "[text, date]", "[text]")
    with pytest.raises(AssertionError) as raised:
        Contract(".").assert_parses("ask", "one.*")
    locations = [line.partition(": fields[0].type")[0] for line in str(raised.value).splitlines()[1:]]
    assert locations == ["one.jsonl:1", "one.jsonl:3", "one.txt"]


def test_plugin_imports_lazily_and_works_without_hypothesis(small_project):
    Path("test_host.py").write_text("""if True:
        import sys, pytest

        def test_fixture_not_requested():
            module_names = sorted(name for name in sys.modules if name.startswith("formwright"))
            assert module_names == ["formwright", "formwright.contracts", "formwright.contracts.pytest_plugin"]

        def test_fixture_requested(formwright):
            sys.modules["hypothesis"] = None
            assert list(formwright.surface("ask").spec.field_types) == ["text", "date"]
            with pytest.raises(ValueError, match='"testing" extra'):
                formwright.assert_handles("ask", print)
    """)
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "-p", "formwright"]
    process = subprocess.run(command, capture_output=True, text=True)
    assert "2 passed" in process.stdout, process.stdout + process.stderr


def test_covering_forms_include_both_range_bounds(tmp_path):
    stars = "{properties: {max: {type: integer, minimum: 2, maximum: 37}}, answer: none}"
    (tmp_path / "s.yaml").write_text(f"name: s\nversion: 1.0.0\nextends: formloom\nfieldTypes: {{stars: {stars}}}")
    forms = list_covering_forms(fw.Surface(spec=tmp_path / "s.yaml", field_types=["stars"]))
    assert {field["max"] for form in forms for field in form["fields"] if "max" in field} == {2, 37}
