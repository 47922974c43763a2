"""Drive examples/react-chat, which publishes its own package, in Chromium."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.processes import find_free_port

ROOT = Path(__file__).parents[2]


@pytest.fixture
def chat_url(tmp_path):
    example = tmp_path / "react-chat"
    shutil.copytree(ROOT / "examples/react-chat", example, ignore=shutil.ignore_patterns("node_modules", "dist"))
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    search_path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": search_path, "PORT": str(find_free_port())}
    with subprocess.Popen(
        ["node", example / "start.mjs"], env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield next(line.split()[1] for line in server.stdout if line.startswith("Open "))
        finally:
            server.terminate()


def test_respondent_answers_a_streamed_form_in_the_conversation(page, chat_url):
    page.clock.install()
    page.goto(chat_url)
    page.clock.pause_at("2100-01-01")
    page.get_by_label("Message").fill("A table, please")
    page.keyboard.press("Enter")

    name_input = page.get_by_role("textbox", name="Name for the booking")
    for _ in range(200):
        page.clock.run_for(30)
        if name_input.count():
            break
    expect(page.get_by_text("Seating")).to_have_count(0)
    name_input.press_sequentially("Ad")
    page.clock.resume()
    submit_button = page.get_by_role("button", name="Book")
    expect(submit_button).to_be_enabled(timeout=15_000)
    expect(name_input).to_be_focused()
    page.keyboard.type("a")

    page.get_by_label("Guests").fill("4")
    page.get_by_role("radio", name="Outdoors").check()
    page.get_by_role("radio", name="Yes").check()
    submit_button.click()
    expect(page.get_by_text("Booked for Ada: a table for 4, outdoors, near a heater.")).to_be_visible(timeout=15_000)
    expect(name_input).to_have_count(0)
