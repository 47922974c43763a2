"""Run `create_form_tool` on each real framework, with a scripted model and a real form server."""

import json
import os
import subprocess
import sys
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest

import formwright as fw
from formwright.server import browser
from tests.integrations.script import FORM, INVALID_FORM
from tests.page.harness import launch_chromium
from tests.support.processes import SETTING_PREFIXES, run_form_server, wait_until

ROOT = Path(__file__).parents[2]
FRAMEWORKS = ["pydantic_ai", "langgraph", "openai_agents"]
PNG = b"\x89PNG\r\n\x1a\n" + bytes(24)
SCAN = {
    "kind": "inline",
    "name": "scan.png",
    "mime": "image/png",
    "size": len(PNG),
    "dataUrl": f"data:image/png;base64,{b64encode(PNG).decode()}",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data_directory = tmp_path_factory.mktemp("data")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(SETTING_PREFIXES)]:
            patch.delenv(name)
        patch.setenv("XDG_DATA_HOME", str(data_directory))
        patch.setenv("FORMWRIGHT_STORE", str(data_directory / "forms.db"))
        with run_form_server(data_directory / "forms.db") as client:
            patch.setenv("FORMLOOP_PORT", str(client.port))
            yield client.owner


@pytest.fixture
def list_new_forms(server):
    def list_forms():
        return {form["form_id"]: form for form in server("GET", "/api/forms").json["forms"]}

    existing = list_forms()
    return lambda: [form for form_id, form in list_forms().items() if form_id not in existing]


@pytest.fixture(params=FRAMEWORKS)
def driver(request, server):
    return import_module(f"tests.integrations.{request.param}_driver")


def get_last_result(reply):
    return json.loads(json.loads(reply)["results"][-1])


def create_responder(respond):
    """Return a `show` that calls `respond` with the form's id."""
    return lambda url: respond(url.rpartition("/")[2])


class TestExample:
    @pytest.fixture(scope="class")
    @staticmethod
    def chromium():
        """Not module-scoped, since Playwright's event loop would make `asyncio.run` fail in the other tests."""
        with launch_chromium() as chromium:
            yield chromium

    def test_retries_an_invalid_form_and_replies_with_answers_given_in_chromium(
        self, driver, server, chromium, monkeypatch
    ):
        opened_urls = []
        monkeypatch.setattr(browser, "open_browser", lambda url: opened_urls.append(url) or True)
        with ThreadPoolExecutor(1) as executor:
            reply = executor.submit(driver.run_example)
            wait_until(lambda: opened_urls or reply.done())
            try:
                page = chromium.new_page()
                page.goto(opened_urls[0])
                page.get_by_label("Your name").fill("Ada")
                page.get_by_label("Door code").fill("4321")
                page.get_by_role("button", name="Submit").click()
                model_input = json.loads(reply.result(30))
            finally:
                # After a failure the agent would go on waiting.
                server("POST", f"/api/forms/{opened_urls[0].rpartition('/')[2]}/close")
        assert 'Did you mean "text"?' in model_input["results"][0]
        assert json.loads(model_input["results"][1]) == {"name": "Ada", "pin": "********"}
        assert model_input["schema"] == fw.Surface().parameters
        assert fw.Surface().system_prompt in model_input["description"]


def test_deferred_and_waiting_runs_resume_in_a_new_process_with_one_form_each(driver, list_new_forms, tmp_path):
    program = (
        f"import sys; from pathlib import Path; from {driver.__name__} import run_agent;"
        "print(run_agent(Path(sys.argv[1]), deferred=True)['form_url']); run_agent(Path(sys.argv[2]), show=print)"
    )
    runs = {"deferred": True, "waiting": False}
    command = [sys.executable, "-u", "-c", program, *(tmp_path / name for name in runs)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        urls = [process.stdout.readline().strip() for _ in runs]
        process.kill()
    for (name, deferred), url in zip(runs.items(), urls, strict=True):
        fw.submit_answers(url.rpartition("/")[2], {"name": name})
        reply = driver.run_agent(tmp_path / name, deferred=deferred, show=pytest.fail)
        assert get_last_result(reply) == {"name": name}
    assert sorted(form["form_url"] for form in list_new_forms()) == sorted(urls)


def test_deferred_run_pauses_with_the_form_and_attaches_an_upload(driver, tmp_path):
    assert driver.run_agent(tmp_path / "state", deferred=True)["form"] == FORM
    reply = driver.run_agent(tmp_path / "state", {"name": "Ada", "scan": SCAN}, deferred=True)
    assert json.loads(reply)["media_types"] == ["image/png"]
    assert "base64" not in get_last_result(reply)["scan"]["dataUrl"]


@pytest.mark.parametrize("framework", ["pydantic_ai", "langgraph"])
def test_invalid_or_missing_answers_pause_the_run_again(framework, server, tmp_path):
    run_agent, state_path = import_module(f"tests.integrations.{framework}_driver").run_agent, tmp_path / "state"
    request = run_agent(state_path, deferred=True)
    assert run_agent(state_path, deferred=True) == request
    errors = run_agent(state_path, {"pin": "1"}, deferred=True)["errors"]
    assert [(error["path"], error["code"]) for error in errors] == [("name", "required")]
    assert get_last_result(run_agent(state_path, {"name": "Ada"}, deferred=True)) == {"name": "Ada"}


def test_decline_and_timeout_become_tool_results(driver, tmp_path):
    decline = create_responder(lambda form_id: fw.decline_form(form_id, "Not now"))
    declined_reply = driver.run_agent(tmp_path / "first", show=decline)
    assert get_last_result(declined_reply) == {"ok": False, "reason": "cancelled", "detail": "Not now"}
    assert get_last_result(driver.run_agent(tmp_path / "second", show=str, timeout=0)) == {
        "ok": False,
        "reason": "timeout",
    }


def test_conversations_with_equal_call_ids_do_not_share_answers(driver, tmp_path):
    options = {"conversation_id": None} if "openai" in driver.__name__ else {}
    for name in ("Ada", "Bo"):
        answer = create_responder(lambda form_id, name=name: fw.submit_answers(form_id, {"name": name}))
        assert get_last_result(driver.run_agent(tmp_path / name, show=answer, **options)) == {"name": name}


def test_deferred_call_with_a_predictable_id_needs_a_conversation_id(server, tmp_path):
    run_agent = import_module("tests.integrations.openai_agents_driver").run_agent
    with pytest.raises(fw.FormwrightError, match=r"'call_1' may recur.*conversation_id"):
        run_agent(tmp_path / "state", deferred=True, conversation_id=None)


@pytest.mark.filterwarnings("ignore:create_react_agent has been moved")
@pytest.mark.parametrize(
    ("sends_each_call", "expected_second_result"), [(True, '{"name":"Second"}'), (False, "only one form can be open")]
)
def test_parallel_deferred_calls_do_not_share_a_resume_value(server, sends_each_call, expected_second_result):
    forms = [INVALID_FORM, FORM | {"title": "First"}, FORM | {"title": "Second"}]
    results = import_module("tests.integrations.langgraph_driver").run_parallel_calls(
        forms, lambda request: {"name": request["form"]["title"]}, sends_each_call
    )
    assert 'Did you mean "text"?' in results[0]
    assert results[1] == '{"name":"First"}'
    assert expected_second_result in results[2]


def test_upload_is_not_announced_as_attached_to_a_chat_completions_model(server):
    answer = create_responder(lambda form_id: fw.submit_answers(form_id, {"name": "Ada", "scan": SCAN}))
    output = import_module("tests.integrations.openai_agents_driver").call_with_chat_completions_model(FORM, answer)
    assert json.loads(output)["scan"]["dataUrl"].startswith("<omitted")
