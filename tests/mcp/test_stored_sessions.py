"""Test session expiry, and sessions that were stored in format 1."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from formwright.server.service import FormService
from formwright.server.store_setup import migrate_records
from formwright.server.stores import open_store
from tests.mcp.harness import SessionClient

pytestmark = pytest.mark.anyio

DAY = 24 * 3600
FIXTURES = Path(__file__).parents[1] / "fixtures/format-1/mcp"
STORED_STATES = json.loads((FIXTURES / "states.json").read_text())
"""What `get_form_state` returned for each session in the release that wrote sessions.db."""


@pytest.fixture
async def service(tmp_path):
    path = shutil.copy(FIXTURES / "sessions.db", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:  # Moves the hand-off forms' deadlines to the present.
        db.execute("UPDATE records SET drop_at = ? WHERE drop_at IS NOT NULL", (time.time() + 7 * DAY,))
        for key, data in db.execute("SELECT key, data FROM records WHERE key LIKE 'form:%'").fetchall():
            data = json.loads(data) | {"expires_at": time.time() + DAY}
            db.execute("UPDATE records SET data = ? WHERE key = ?", (json.dumps(data).encode(), key))
    async with open_store(path) as store:
        service = FormService(store)
        await migrate_records(store, service.settings.retention_seconds)
        yield service


def open_stored_session(agent, name):
    return SessionClient(agent, STORED_STATES[name]["session"]["sessionId"])


async def get_days_until_expiry(service, session):
    record = await service.store.get_record(f"session:{session.id}")
    definition = await service.store.get_record(f"definition:{record.data['digest']}")
    assert record.drop_at - 60 <= definition.drop_at <= record.drop_at + 2 * DAY
    return round((record.drop_at - time.time()) / DAY)


@pytest.mark.parametrize("name", STORED_STATES)
async def test_format_1_session_has_the_same_state(agent, name):
    assert await open_stored_session(agent, name).get_form_state() == STORED_STATES[name]


async def test_format_1_session_is_listed_and_can_be_completed(agent):
    session = open_stored_session(agent, "schema")
    assert (await agent.list_user_forms(userId="ada"))["sessions"] == [STORED_STATES["schema"]["session"]]
    result = await session.set_field_value(values={"lines[0].qty": 1, "gift": True})
    assert result["session"]["status"] == "complete"
    assert (await session.get_document())["wrap"] == "card"


async def test_format_1_handoff_accepts_its_original_answer_keys(agent, service):
    session = open_stored_session(agent, "pending_handoff")
    form_id = (await service.store.get_record(f"session:{session.id}")).data["handoff"]["form_id"]
    await service.submit_answers(form_id, {"home.city": "Oslo", "home.zip": "0150", "lines": [{"sku": "a", "qty": 2}]})
    document = (await session.hand_off_form())["document"]
    assert document == {"home": {"city": "Oslo", "zip": "0150"}, "lines": [{"sku": "a", "qty": 2}]}


async def test_stored_path_inside_a_question_resolves_to_that_question(open_session, service):
    size = {"additionalProperties": {"type": "integer"}}
    async with open_session({"properties": {"name": {}, "size": size}}) as session:
        record = await service.store.get_record(f"session:{session.id}")
        changes = {"answers": {"size": {"width": 2}}, "written": ["size.width"], "cursor": "size.width"}
        await service.store.put_record(record._replace(data=record.data | changes))
        state = await session.get_form_state()
    assert (state["data"], state["session"]["currentQuestionPath"]) == ({"size": {"width": 2}}, "size")


@pytest.mark.parametrize("name", ["schema", "formloom"])
async def test_format_1_session_expires_30_days_after_the_upgrade(agent, service, name):
    assert await get_days_until_expiry(service, open_stored_session(agent, name)) == 30


async def test_session_expiry_is_extended_by_changes_and_not_by_reads(agent, service):
    session = await agent.start_session("bug-report")
    assert await get_days_until_expiry(service, session) == 30
    service.settings = replace(service.settings, retention_seconds=90 * DAY)
    await session.get_form_state()
    assert await get_days_until_expiry(service, session) == 30
    await session.set_value("severity", "low")
    assert await get_days_until_expiry(service, session) == 90


async def test_expired_session_is_not_found_or_listed(agent, service):
    service.settings = replace(service.settings, retention_seconds=-1)
    session = await agent.start_session("bug-report", userId="grace")
    assert await session.get_error_text("get_form_state") == "Error: Session not found"
    assert await agent.list_user_forms(userId="grace") == {"sessions": []}
