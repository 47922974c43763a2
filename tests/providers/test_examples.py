"""Run each example against a mock model whose first form is invalid."""

import json
import runpy

import pytest

import formwright as fw
from tests.providers import bodies
from tests.providers.samples import INVALID_FORM, ROOT, SMALL_FORM, TOOL


def build_conversation(build_body):
    return [
        build_body([("call_1", TOOL, INVALID_FORM)]),
        build_body([("call_2", TOOL, SMALL_FORM)]),
        build_body(text="Thank you, Ada."),
    ]


RESPONSES_BY_EXAMPLE = {
    "openai_responses.py": build_conversation(bodies.build_responses_body),
    "anthropic_messages.py": build_conversation(bodies.build_anthropic_body),
    "gemini_content.py": build_conversation(bodies.build_gemini_body),
    "local_text_model.py": [
        *(
            bodies.build_chat_body(text=f"Here:\n```formloom\n{json.dumps(form)}\n```")
            for form in (INVALID_FORM, SMALL_FORM)
        ),
        bodies.build_chat_body(text="Thank you, Ada."),
    ],
}


@pytest.fixture
def displayed_forms(api, monkeypatch):
    """Point each SDK at the loopback server, stub `ask`, and return the list of forms that it receives."""
    for variable in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL"):
        monkeypatch.setenv(variable, api.url)
    for variable in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"):
        monkeypatch.setenv(variable, "test")
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "false")
    forms = []
    monkeypatch.setitem(vars(fw), "ask", lambda form: forms.append(form) or {"name": "Ada Park"})
    return forms


@pytest.mark.parametrize("name", RESPONSES_BY_EXAMPLE)
def test_example_retries_and_submits_answers(name, api, displayed_forms, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", [name, api.url])
    api.responses += RESPONSES_BY_EXAMPLE[name]

    runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")

    assert displayed_forms == [SMALL_FORM]
    assert capsys.readouterr().out == "Thank you, Ada.\n"
    assert ["The form was not shown" in json.dumps(body) for body in api.requests] == [False, True, True]
    assert ["Ada Park" in json.dumps(body) for body in api.requests] == [False, False, True]


def test_readme_example_submits_answers(api, displayed_forms):
    source = (ROOT / "README.md").read_text(encoding="utf-8").split("```python\n")[1].split("```")[0]
    api.responses.append(bodies.build_chat_body([("call_1", TOOL, SMALL_FORM)]))
    names = {}

    exec(source, names)

    assert displayed_forms == [SMALL_FORM]
    assert names["chat"][-1] == {"role": "tool", "tool_call_id": "call_1", "content": '{"name":"Ada Park"}'}


def test_every_example_is_run():
    agent_examples = {path.name for path in (ROOT / "examples").glob("*_agent.py")}  # see tests/integrations
    assert {path.name for path in (ROOT / "examples").glob("*.py")} - agent_examples == set(RESPONSES_BY_EXAMPLE)
