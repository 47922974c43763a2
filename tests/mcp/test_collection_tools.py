"""Test formloop's tools, and `formloom_collect` in the browser."""

import asyncio
import base64
import io
import json

import pytest

import formwright as fw
from formwright.mcp import form_presenter, tools
from formwright.mcp.collection import collect_tool
from formwright.server import service as service_module
from tests.mcp.harness import RELEASE_SPEC, build_field, build_form, get_form_id

pytestmark = pytest.mark.anyio

NAME_FORM = build_form(build_field("name", required=True))


async def cancel_after_open(call, opened_urls):
    """Cancel `call` once it has opened the browser, and return the form id."""
    task = asyncio.create_task(call)
    url = await opened_urls.get()
    task.cancel()
    await asyncio.wait([task])
    return get_form_id(url)


async def test_create_and_wait_match_formloop_results(agent, service, opened_urls):
    created = await agent.create_form(spec=RELEASE_SPEC)
    id = created["form_id"]
    assert created == {
        "form_id": id,
        "form_url": opened_urls.get_nowait(),
        "results_url": service.settings.get_results_url(id),
        "persistent": False,
        "expires_in_seconds": 86400,
    }
    timeout = await agent.get_error_text("wait_for_response", form_id=id, timeout_seconds=0)
    assert timeout == f'{{"error":"timeout","form_id":"{id}"}}'

    submitted_at = (await service.submit_answers(id, {"ship": False}))["submitted_at"]
    for _ in range(2):
        answer = await agent.wait_for_response(form_id=id)
        assert answer == {"form_id": id, "answers": {"Ship it?": False}, "submitted_at": submitted_at}


async def test_list_submissions_paginates(agent, service, opened_urls):
    spec = json.dumps(RELEASE_SPEC | {"persistent": True})
    id = (await agent.create_form(spec=spec, open_in_browser="false"))["form_id"]
    stored = [await service.submit_answers(id, {"ship": ship}) for ship in (True, False, True)]
    listing = {"form_id": id, "form_title": "Release", "count": 3}
    assert await agent.list_submissions(form_id=id) == listing | {"submissions": stored}
    assert await agent.list_submissions(form_id=id, offset=1, limit=1) == listing | {"submissions": stored[1:2]}
    assert (
        await agent.get_error_text("wait_for_response", form_id=id) == "Error: form is persistent; use list_submissions"
    )
    assert opened_urls.empty()


async def test_list_submissions_stops_at_its_size_limit_and_produces_the_next_offset(agent, service):
    form_id = (await agent.create_form(spec=NAME_FORM | {"persistent": True}))["form_id"]
    for letter in "abc":
        await service.submit_answers(form_id, {"name": letter * 1_500_000})
    pages = [await agent.list_submissions(form_id=form_id, offset=offset) for offset in (0, 2)]
    assert [[item["answers"]["name"][0] for item in page["submissions"]] for page in pages] == [["a", "b"], ["c"]]
    assert [page.get("next_offset") for page in pages] == [2, None]


async def test_error_messages_match_protocol(connect):
    async with connect(tools=["ask"]) as agent:
        for tool in ("list_submissions", "wait_for_response"):
            assert await agent.get_error_text(tool, form_id="nope") == '{"error":"form not found","form_id":"nope"}'
            assert await agent.get_error_text(tool, form_id="../x") == "Error: invalid form id"
        id = (await agent.create_form(spec=RELEASE_SPEC))["form_id"]
        assert (await agent.get_error_text("list_submissions", form_id=id)).startswith("Error: form is ephemeral;")
        error_text = await agent.get_error_text(
            "create_form", spec={"title": "T", "blocks": [{"kind": "mc", "title": "Q"}]}
        )
        assert error_text.startswith("Error: invalid spec\n  blocks[0]")
        assert await agent.get_error_text("list_forms") == "Unknown tool: list_forms"


async def test_declined_closed_and_expired_have_distinct_errors(agent, service, monkeypatch):
    declined_id, closed_id = [(await agent.create_form(spec=RELEASE_SPEC))["form_id"] for _ in range(2)]
    await service.cancel_form(declined_id, "Ask Friday.")
    await service.close_form(closed_id)
    monkeypatch.setattr(service_module, "PENDING_LIFETIME_SECONDS", 0.05)
    expired_id = (await agent.create_form(spec=RELEASE_SPEC))["form_id"]
    assert [
        json.loads(await agent.get_error_text("wait_for_response", form_id=id))
        for id in (declined_id, closed_id, expired_id)
    ] == [
        {"error": "declined", "reason": "Ask Friday.", "form_id": declined_id},
        {"error": "closed", "form_id": closed_id},
        {"error": "expired", "form_id": expired_id},
    ]


async def test_progress_notifications_repeat_and_include_form_url(agent, service, monkeypatch):
    monkeypatch.setattr(tools, "_PROGRESS_INTERVAL_SECONDS", 0.01)
    created, reports = await agent.create_form(spec=RELEASE_SPEC), []

    async def record_progress(progress, _, message):
        reports.append((progress, message))
        if len(reports) == 3:
            await service.submit_answers(created["form_id"], {"ship": True})

    result = await agent.client.call_tool("wait_for_response", {"form_id": created["form_id"]}, 20, record_progress)
    assert result.structured_content["answers"] == {"Ship it?": True}
    assert reports[0][0] < reports[1][0] < reports[2][0]
    assert created["form_url"] in reports[0][1]


@pytest.mark.parametrize(
    ("tool_sets", "names"),
    [
        (["collect"], "formloom_collect wait_for_response"),
        (["ask"], "create_form wait_for_response list_submissions"),
        (["ask", "collect"], "formloom_collect create_form wait_for_response list_submissions"),
    ],
)
async def test_tool_sets_select_listed_tools(connect, tool_sets, names):
    async with connect(tools=tool_sets) as agent:
        assert " ".join(tool.name for tool in (await agent.client.list_tools()).tools) == names


async def test_collect_uses_surface_schema_and_validation(connect):
    surface = fw.Surface(field_types=["text"], features={"showIf": False})
    async with connect(tools=["collect"], surface=surface) as agent:
        tool, _ = (await agent.client.list_tools()).tools
        assert tool.input_schema == surface.parameters
        assert surface.system_prompt.strip() in tool.description
        invalid_form = build_form(build_field("day", "date"))
        assert await agent.get_error_text("formloom_collect", **invalid_form) == surface.parse(invalid_form).feedback


async def test_collect_waits_for_the_browser(agent, service, opened_urls):
    collect_task = asyncio.create_task(agent.formloom_collect(**NAME_FORM))
    await service.submit_answers(get_form_id(await opened_urls.get()), {"name": "Ada"})
    assert (await collect_task)["answers"] == {"name": "Ada"}


async def test_wait_for_response_returns_answers_of_pending_collect(agent, service, opened_urls, no_wait):
    pending = await agent.formloom_collect(**NAME_FORM)
    assert (pending["status"], pending["form_url"]) == ("pending", opened_urls.get_nowait())
    assert (await agent.formloom_collect(**NAME_FORM))["form_id"] != pending["form_id"]
    await service.submit_answers(pending["form_id"], {"name": "Ada"})
    assert (await agent.wait_for_response(form_id=pending["form_id"]))["answers"] == {"name": "Ada"}


async def test_collect_returns_url_immediately_without_browser(connect, opened_urls):
    async with connect(is_local=False) as agent, asyncio.timeout(form_presenter.MAX_WAIT_SECONDS / 2):
        assert (await agent.formloom_collect(**NAME_FORM))["status"] == "pending"


async def test_collect_does_not_wait_for_persistent_form(connect, opened_urls):
    async with connect(surface=fw.Surface(spec="rich")) as agent:
        assert "list_submissions" in (await agent.formloom_collect(**NAME_FORM, persistent=True))["next"]


async def test_identical_form_resumes_cancelled_call_once(agent, service, opened_urls, monkeypatch):
    await service.submit_answers(
        await cancel_after_open(agent.formloom_collect(**NAME_FORM), opened_urls), {"name": "Ada"}
    )
    assert (await agent.formloom_collect(**NAME_FORM))["answers"] == {"name": "Ada"}
    assert opened_urls.empty()
    monkeypatch.setattr(form_presenter, "MAX_WAIT_SECONDS", 0)
    assert (await agent.formloom_collect(**NAME_FORM))["status"] == "pending"


async def test_cancelled_call_is_not_resumed_after_timeout(agent, service, opened_urls, monkeypatch):
    monkeypatch.setattr(collect_tool, "_RESUME_TIMEOUT_SECONDS", 0)
    await service.submit_answers(
        await cancel_after_open(agent.formloom_collect(**NAME_FORM), opened_urls), {"name": "Ada"}
    )
    monkeypatch.setattr(form_presenter, "MAX_WAIT_SECONDS", 0)
    assert (await agent.formloom_collect(**NAME_FORM))["status"] == "pending"


async def test_image_and_text_uploads_are_attached_to_result(agent, service, no_wait):
    id = (await agent.formloom_collect(**build_form(build_field("files", "file", multiple=True))))["form_id"]
    uploads = [
        ("a.png", "image/png", b"\x89PNG..."),
        ("b.csv", "text/csv", b"x,y"),
        ("false.png", "image/png", b"no image"),
        ("huge.png", "image/png", b"\x89PNG" + bytes(800_000)),
        ("c.zip", "application/zip", b"PK"),
    ]
    files = [await service.upload_file(id, name, mime, io.BytesIO(content)) for name, mime, content in uploads]
    await service.submit_answers(id, {"files": files})
    result = await agent.client.call_tool("wait_for_response", {"form_id": id})
    assert result.structured_content["answers"] == {"files": files}
    _, name, image, text = result.content
    assert (name.text, base64.b64decode(image.data)) == ("Uploaded file a.png:", b"\x89PNG...")
    assert text.text == "Uploaded file b.csv:\nx,y"


async def test_empty_string_for_an_unused_argument_means_absent(agent, service, opened_urls, no_wait):
    form_id = (await agent.create_form(spec=RELEASE_SPEC | {"persistent": True}, open_in_browser=""))["form_id"]
    assert opened_urls.qsize() == 1
    await service.submit_answers(form_id, {"ship": True})
    assert len((await agent.list_submissions(form_id=form_id, offset="", limit=""))["submissions"]) == 1
    form_id = (await agent.formloom_collect(**NAME_FORM, sections=""))["form_id"]
    await service.submit_answers(form_id, {"name": "Ada"})
    assert (await agent.wait_for_response(form_id=form_id, timeout_seconds=""))["answers"] == {"name": "Ada"}
