"""Test MCP Apps: the tool listing, and the app in Chromium under the official host bridge."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from mcp import MCPError
from mcp.client import advertise
from mcp.server.apps import APP_MIME_TYPE, EXTENSION_ID
from playwright.async_api import async_playwright, expect

import formwright as fw
from formwright.api.masking import MASK
from tests.mcp.harness import (
    CORRECTED_ORDER,
    INVALID_ORDER,
    ORDER_SOURCES,
    PROTOCOL_MODES,
    ScriptedElicitation,
    build_field,
    build_form,
    build_options,
    correct_invalid_order,
)

pytestmark = pytest.mark.anyio

APPS = {"extensions": [advertise(EXTENSION_ID, {"mimeTypes": [APP_MIME_TYPE]})]}
APP_TOOLS = {"get_app_form", "submit_app_form", "decline_app_form"}
NAME_FORM = build_form(build_field("name", required=True))


class ChatHost:
    """Show tool results in `page`, and forward the app's tool calls to `agent`."""

    def __init__(self, page, agent):
        self.page, self.agent, self.app = page, agent, page.frame_locator("iframe")

    async def call_server_tool(self, params):
        return serialize_result(await self.agent.client.call_tool(params["name"], params["arguments"]))

    async def call_and_show(self, name, arguments, **options):
        [tool] = (tool for tool in (await self.agent.client.list_tools()).tools if tool.name == name)
        [resource] = (await self.agent.client.read_resource(tool.meta["ui"]["resourceUri"])).contents
        result = await self.agent.client.call_tool(name, arguments)
        self._view = {"html": resource.text, "toolResult": serialize_result(result), **options}
        await self.reopen_conversation()
        return result.structured_content

    async def reopen_conversation(self):
        await self.page.evaluate("view => showApp(view)", self._view)

    async def click_button(self, name):
        await self.app.get_by_role("button", name=name).click()

    async def wait_for_model_input(self, channel="messages"):
        """Return the JSON result in the only message or context update that the app sent."""
        [request] = await (
            await self.page.wait_for_function(f"received.{channel}[0] && received.{channel}")
        ).json_value()
        return json.loads(request["content"][1]["text"])


def serialize_result(result):
    return result.model_dump(mode="json", by_alias=True, exclude_none=True)


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def host_script():
    command = ["npx", "esbuild", "--bundle", Path(__file__).with_name("app_host.mjs")]
    return subprocess.run(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, check=True, text=True).stdout


@pytest.fixture(scope="module")
async def browser():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])


@pytest.fixture
async def open_host(browser, host_script):
    """Return a factory of `ChatHost`s. A script error or a network request fails the test."""
    page, failures = await browser.new_page(reduced_motion="reduce"), []
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: failures.append(error))
    page.on("request", lambda request: failures.append(request.url))
    page.on("console", lambda message: message.type == "error" and failures.append(message.text))

    async def open_host(agent):
        host = ChatHost(page, agent)
        await page.expose_function("callServerTool", host.call_server_tool)
        await page.add_script_tag(content=host_script)
        return host

    yield open_host
    await page.close()
    assert failures == []


@pytest.fixture
async def host(connect, open_host):
    async with connect(surface=fw.Surface(spec="rich"), **APPS) as agent:
        yield await open_host(agent)


@pytest.mark.parametrize("mode", PROTOCOL_MODES.values(), ids=PROTOCOL_MODES)
async def test_apps_client_gets_resources_instead_of_dialog_or_browser(connect, opened_urls, mode):
    elicitation = ScriptedElicitation()
    async with connect(mode=mode, elicitation_callback=elicitation, **APPS) as agent:
        metadata = {tool.name: tool.meta["ui"] for tool in (await agent.client.list_tools()).tools if tool.meta}
        uris = {metadata.pop(name)["resourceUri"] for name in ("formloom_collect", "hand_off_form")}
        assert metadata == {name: {"visibility": ["app"]} for name in APP_TOOLS}
        assert {resource.uri for resource in (await agent.client.list_resources()).resources} == uris
        for uri in uris:
            [resource] = (await agent.client.read_resource(uri)).contents
            assert (uri.startswith("ui://"), resource.mime_type, "csp" in resource.meta["ui"]) == (
                True,
                APP_MIME_TYPE,
                False,
            )
        assert (await agent.formloom_collect(**NAME_FORM))["status"] == "pending"
        assert (await (await agent.start_session("demo-contact")).hand_off_form())["status"] == "pending"
    assert (elicitation.requests, opened_urls.empty()) == ([], True)


async def test_other_clients_cannot_list_or_call_app_tools(agent):
    assert not any(tool.meta or tool.name in APP_TOOLS for tool in (await agent.client.list_tools()).tools)
    with pytest.raises(MCPError, match="Tool not found"):
        await agent.client.call_tool("submit_app_form", {"form_id": "x", "submission": "{}", "key": ""})


async def test_server_validates_app_submission_and_accepts_a_retry(connect):
    async with connect(**APPS) as agent:
        form_id = (await agent.formloom_collect(**NAME_FORM))["form_id"]

        def submit_answers(answers, key):
            return agent.submit_app_form(form_id=form_id, submission=json.dumps({"answers": answers}), key=key)

        assert [field["code"] for field in (await submit_answers({"name": 7}, "a"))["fields"]] == ["type"]
        assert await submit_answers({"name": "Ada"}, "a") == await submit_answers({"name": "Ada"}, "a")
        assert (await submit_answers({"name": "Eve"}, "b"))["conflict"] is True
        assert (await agent.wait_for_response(form_id=form_id))["answers"] == {"name": "Ada"}
        error_text = await agent.get_error_text("submit_app_form", form_id=form_id, submission="[]", key="c")
        assert error_text.startswith("Error: Invalid submission")


async def test_answers_are_stored_reach_the_model_masked_and_reopen_as_answered(host, service):
    form = build_form(
        build_field("plan", "radio", options=build_options("free", "team"), required=True),
        build_field("company", required=True, showIf={"field": "plan", "equals": "team"}),
        build_field("word", hints={"display": "password"}),
        build_field("serial", "number", validation={"integer": True}),
        title="</script> Sign up",
    )
    form_id = (await host.call_and_show("formloom_collect", form))["form_id"]
    await host.app.get_by_role("radio", name="Team").check()
    await host.app.get_by_label("Word", exact=False).first.fill("hunter2")
    await host.app.get_by_label("Serial").fill(str(2**53 + 1))
    await host.click_button("Submit")
    await expect(host.app.get_by_text("Please answer this.").first).to_be_visible()
    await host.app.get_by_role("textbox", name="Company").fill("Acme")
    await host.click_button("Submit")

    answers = {"plan": "team", "company": "Acme", "word": "hunter2", "serial": 2**53 + 1}
    assert (await host.wait_for_model_input())["answers"] == answers | {"word": MASK}
    assert (await service.read_answer(form_id)).answers == answers

    await host.reopen_conversation()
    await expect(host.app.get_by_text("Acme")).to_be_visible()
    await expect(host.app.get_by_role("button")).to_have_count(0)
    assert await host.page.evaluate("received.messages.length") == 1
    assert await host.page.evaluate("bridge.teardownResource({})") == {}


@pytest.mark.parametrize("source", ORDER_SOURCES.values(), ids=ORDER_SOURCES)
async def test_handoff_shows_invalid_values_and_updates_the_session(open_session, open_host, source):
    async with open_session(source, **APPS) as session:
        host = await open_host(session.agent)
        await session.set_field_value(values=INVALID_ORDER)
        await host.call_and_show("hand_off_form", {"sessionId": session.id})
        await correct_invalid_order(host.app, session)
        assert (await host.wait_for_model_input())["answers"] == CORRECTED_ORDER
        assert (await session.validate_form())["document"] == CORRECTED_ORDER


async def test_upload_is_stored_and_its_text_reaches_the_model(host):
    await host.call_and_show("formloom_collect", build_form(build_field("notes", "file")))
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"hello"}
    await host.app.locator("input[type=file]").set_input_files(file)
    await host.click_button("Submit")
    assert (await host.wait_for_model_input())["answers"]["notes"]["kind"] == "remote"
    assert await host.page.evaluate("received.messages[0].content[2].text") == "Uploaded file a.txt:\nhello"


async def test_decline_reaches_the_model_in_the_hosts_language_and_theme(host):
    await host.call_and_show("formloom_collect", NAME_FORM, hostContext={"locale": "fr-CA", "theme": "dark"})
    await expect(host.app.locator("formwright-form")).to_have_css("color-scheme", "dark")
    await host.click_button("Refuser")
    assert (await host.wait_for_model_input())["error"] == "declined"
    await host.reopen_conversation()
    await expect(host.app.get_by_role("status")).to_have_text("Vous avez refusé ce formulaire.")


async def test_rejected_message_falls_back_to_model_context(host):
    await host.call_and_show("formloom_collect", NAME_FORM, acceptsMessages=False)
    await host.app.get_by_role("textbox", name="Name").fill("Ada")
    await host.page.keyboard.press("Enter")
    assert (await host.wait_for_model_input("contexts"))["answers"] == {"name": "Ada"}
    await expect(host.app.get_by_text("Send a message to let the assistant continue.")).to_be_visible()


async def test_submission_on_the_linked_page_reaches_the_model(host, service):
    pending = await host.call_and_show("formloom_collect", NAME_FORM)
    await host.click_button("Open in browser")
    await service.submit_answers(pending["form_id"], {"name": "Ada"})
    assert (await host.wait_for_model_input())["answers"] == {"name": "Ada"}
    assert await host.page.evaluate("received.links") == [{"url": pending["form_url"]}]


async def test_persistent_form_is_described_as_persistent(connect):
    async with connect(**APPS) as agent:
        pending = await agent.create_form(spec=NAME_FORM | {"persistent": True})
        assert (await agent.get_app_form(form_id=pending["form_id"]))["persistent"] is True


async def test_invalid_form_leaves_the_frame_empty_and_deleted_form_is_reported(host, service):
    await host.call_and_show("formloom_collect", {"fields": []})
    await expect(host.page.locator("iframe")).to_have_css("height", "0px")
    await service.delete_form((await host.call_and_show("formloom_collect", NAME_FORM))["form_id"])
    await host.reopen_conversation()
    await expect(host.app.get_by_role("status")).to_have_text("This form has expired or was removed.")
