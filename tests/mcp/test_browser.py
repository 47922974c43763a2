"""Test tool calls that a respondent answers in Chromium."""

import asyncio
import json
import shutil

import pytest
from playwright.async_api import async_playwright

from tests.mcp.harness import (
    CORRECTED_ORDER,
    INVALID_ORDER,
    ORDER_SOURCES,
    build_field,
    build_form,
    build_options,
    correct_invalid_order,
)

pytestmark = pytest.mark.anyio


@pytest.fixture
async def page():
    executable = shutil.which("chromium")
    assert executable, "These tests need chromium on PATH."
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=executable, args=["--disable-gpu"])
        yield await browser.new_page(reduced_motion="reduce")


async def test_collect_and_hand_off_return_browser_answers(environment, page):
    (forms := environment.directory / "forms").mkdir()
    for name, source in ORDER_SOURCES.items():
        (forms / f"{name}.json").write_text(json.dumps(source))
    async with environment.connect_stdio("--forms", forms) as agent:
        form = build_form(
            build_field("plan", "radio", options=build_options("free", "team"), required=True),
            build_field("company", required=True, showIf={"field": "plan", "equals": "team"}),
        )
        collect_task = asyncio.create_task(agent.formloom_collect(**form))
        await page.goto(await environment.wait_for_opened_url())
        await page.get_by_role("radio", name="Team").check()
        await page.get_by_role("textbox", name="Company").fill("Acme")
        await page.get_by_role("button", name="Submit").click()
        assert (await collect_task)["answers"] == {"plan": "team", "company": "Acme"}

        for name in ORDER_SOURCES:
            session = await agent.start_session(name)
            await session.set_field_value(values=INVALID_ORDER)
            handoff_task = asyncio.create_task(session.hand_off_form())
            await page.goto(await environment.wait_for_opened_url())
            await correct_invalid_order(page, session)
            result = await handoff_task
            assert (result["session"]["status"], result["document"]) == ("complete", CORRECTED_ORDER)
