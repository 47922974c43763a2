"""Test the `diff` command."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from formwright.contracts.diff.changes import Change, Witness
from formwright.contracts.diff.report import format_markdown_report, format_summary, format_text_report

DATE_FORM = {"version": "1.2", "fields": [{"type": "date", "id": "a", "label": "a"}]}


def run_git(*arguments):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *settings, *arguments], check=True, capture_output=True, text=True).stdout


def list_changes(result):
    return [(change["surface"], change["rule"]) for change in json.loads(result.stdout)["changes"]]


def test_report_formats_and_exit_status(small_project, run_cli, replace_in_file):
    run_cli("generate")
    shutil.copytree("generated", "old")
    assert run_cli("diff", "old", "generated").stdout == "No change.\n"
    replace_in_file("formwright.yaml", "[text, date]", "[text]")
    run_cli("generate")
    assert run_cli("diff", "old", "generated", status=1).stdout.splitlines() == [
        'ask: fieldTypes.date: major[field-type-removed]: The type "date" was allowed, and is now not allowed.',
        '  form: {"version":"1.2","fields":[{"type":"date","id":"a","label":"a"}]}',
        '  The old side accepts the form. The new side says: fields[0].type: "date" is not a type that is available. '
        "Use one of: text.",
        "1 change needs a major version. Forms that were valid no longer are.",
    ]
    report = json.loads(run_cli("diff", "old/ask", ".", "--format", "json", status=1).stdout)
    assert (report["bump"], report["oldFormsStayValid"], report["oldRenderersKeepWorking"]) == ("major", False, True)
    assert report["changes"][0]["witness"]["form"] == DATE_FORM
    markdown = run_cli("diff", "generated", "old", "--format", "markdown").stdout
    assert markdown.startswith("1 change needs a minor version. Old forms stay valid. New forms may surprise an old")


def test_reports_surface_provider_and_prompt_changes(small_project, run_cli, replace_in_file):
    run_cli("generate")
    Path("custom").mkdir()
    Path("custom/prompt.md.j2").write_text("Ask nicely.\n")
    replace_in_file("formwright.yaml", "[openai]", "[anthropic]\ntemplates: custom")
    replace_in_file("formwright.yaml", "surfaces:", "surfaces:\n  more: {fieldTypes: [text]}")
    assert list_changes(run_cli("diff", "generated", ".", "--format", "json", status=1)) == [
        ("ask", "provider-removed"),
        ("ask", "provider-added"),
        ("more", "surface-added"),
        ("ask", "prompt-changed"),
    ]
    assert ("more", "surface-removed") in list_changes(run_cli("diff", ".", "generated", "--format", "json", status=1))


@pytest.mark.parametrize("committed", [True, False], ids=["generated files", "spec alone"])
def test_git_ref_resolves_from_subdirectory(small_project, run_cli, replace_in_file, committed):
    replace_in_file("formwright.yaml", "name: tiny", "name: tiny\nout: ../built\nspec: ../spec.yaml")
    Path("../spec.yaml").write_text("name: host\nversion: 1.0.0\nextends: formloom\n")
    if committed:
        run_cli("generate")
    run_git("init", "..")
    run_git("add", "..")
    run_git("commit", "-m", "First")
    replace_in_file("formwright.yaml", "[text, date]", "[text]")
    run_git("commit", "-am", "Second")
    for old in ("HEAD~1", "HEAD~1:tiny", "HEAD~1:./formwright.yaml", *(["HEAD:built/ask"] if committed else [])):
        assert list_changes(run_cli("diff", old, ".", "--format", "json", status=1)) == [("ask", "field-type-removed")]
    assert "HEAD:nowhere has no manifest.json" in run_cli("diff", "HEAD:nowhere", ".", status=2).stderr
    assert '"mian" is neither a path nor a git ref' in run_cli("diff", "mian", ".", status=2).stderr
    assert run_git("status", "--porcelain") == ""


def test_empty_directory_is_rejected(small_project, run_cli):
    Path("empty").mkdir()
    assert "empty has no manifest.json" in run_cli("diff", "empty", ".", status=2).stderr


def test_reports_escape_spec_text():
    witness = Witness("validate", {"label": "```\x1b[2J"}, "<img src=x> [a](b)")
    change = Change("enum-narrowed", "fields[].tone", 'The choice was ["<b>\n# x"].', witness, "ask")
    markdown = format_markdown_report([change])
    assert r'\["\<b> # x"]' in markdown
    assert r"\<img src=x> \[a](b)" in markdown
    assert '````json form\n  {"label":"```\\u001b[2J"}\n  ````' in markdown
    assert len(format_text_report([change]).splitlines()) == 4


def test_summary_counts_the_changes_that_need_the_bump():
    changes = [Change(rule, "", "") for rule in ("tool-renamed", "wording-changed", "wording-changed")]
    assert format_summary(changes).startswith("1 of 3 changes needs a major version.")
    assert format_summary(changes[1:]).startswith("2 changes need a patch version.")
