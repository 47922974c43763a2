"""Test that SQLite and Redis stores written by version 0.1.0 open whole."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from formwright.server.forms import format_timestamp
from formwright.server.settings import DAY_SECONDS
from formwright.server.stores import open_store
from tests.support.processes import run_form_server

FIXTURES = Path(__file__).parents[1] / "fixtures/format-1/server"
MANIFEST = json.loads((FIXTURES / "manifest.json").read_text())


def shift_record_times(content, age):
    """Return the record `content` as if it had been written `age` seconds later."""
    data = json.loads(content)
    data |= {name: data[name] + age for name in ("created_at", "expires_at") if data.get(name)}
    if submission := data.get("submission"):
        submission["submitted_at"] = format_timestamp(parse_timestamp(submission["submitted_at"]) + age)
    return json.dumps(data).encode()


def parse_timestamp(text):
    return datetime.fromisoformat(text).timestamp()


def load_sqlite_fixture(path, age):
    shutil.copy(FIXTURES / "forms.db", path)
    with closing(sqlite3.connect(path)) as db, db:
        db.create_function("shift_record_times", 2, shift_record_times)
        db.execute("UPDATE records SET drop_at = drop_at + :age, data = shift_record_times(data, :age)", {"age": age})
    return path


def load_redis_fixture(redis, age):
    for key, item in json.loads((FIXTURES / "redis.json").read_text()).items():
        value = item["value"]
        if item["type"] == "list":
            redis.rpush(key, *value)
        elif item["type"] == "zset":
            redis.zadd(key, value)
        else:
            if value.get("drop_at"):
                value["drop_at"] = int(value["drop_at"]) + round(age * 1000)
            if "data" in value:
                value["data"] = shift_record_times(value["data"], age)
            redis.hset(key, mapping=value)
    return redis.url


@pytest.mark.anyio
@pytest.mark.parametrize("kind", ["sqlite", "redis"])
async def test_format_1_store_opens_whole(kind, tmp_path, redis):
    # Times are shifted by the fixture's age, so that the result does not depend on the date.
    age, form_ids = time.time() - MANIFEST["written_at"], MANIFEST[kind]
    location = load_sqlite_fixture(tmp_path / "forms.db", age) if kind == "sqlite" else load_redis_fixture(redis, age)
    with run_form_server(location) as server:
        states = dict(zip(form_ids, server.owner("GET", "/api/forms").json["forms"], strict=True))
        assert {name: state["form_id"] for name, state in states.items()} == form_ids
        assert (states["cancelled"]["status"], states["cancelled"]["reason"]) == ("cancelled", "Busy")
        assert states["survey"]["title"] == "Scans"
        answer = server("GET", f"/api/response/{form_ids['read']}").json
        assert (answer["answers"], answer["respondent"]) == ({"One word?": "é"}, {"name": "A"})
        retention_seconds = parse_timestamp(states["read"]["expires_at"]) - parse_timestamp(answer["submittedAt"])
        assert round(retention_seconds) == 30 * DAY_SECONDS

        def list_submissions(name):
            return server("GET", f"/api/forms/{form_ids[name]}/submissions").json["submissions"]

        first_answers = list_submissions("survey")[0]["answers"]
        assert server("GET", first_answers["scan"]["url"].partition("3847")[2]).content == b"scanned text"
        for key in ("first", "third"):
            assert server.submit_answers(form_ids["survey"], first_answers, key=key).status == 200
        assert [item["answers"]["word"] for item in list_submissions("survey")] == ["first", "second", "first"]

        assert server.submit_answers(form_ids["schema"], {"tags": ["x"]}).status == 400
        assert server.submit_answers(form_ids["schema"], {"address.city": "Lyon", "tags": ["ab"]}).status == 200
        expected_document = {"address": {"city": "Lyon"}, "tags": ["ab"]}
        assert [item["document"] for item in list_submissions("schema")] == [expected_document] * 2
        for name in ("pending", "survey", "schema", "host_spec"):
            assert server("GET", f"/forms/{form_ids[name]}").status == 200
        responses = [server.submit_answers(form_ids["host_spec"], {"stars": stars}) for stars in (6, 5)]
        assert [response.status for response in responses] == [400, 200]
        assert server.submit_answers(form_ids["pending"], {"word": "a"}).status == 200
        assert server("GET", f"/api/response/{form_ids['pending']}").json["answers"] == {"One word?": "a"}
    async with open_store(location) as store:
        for key in ("session:a", "definition:a"):
            assert round(((await store.get_record(key)).drop_at - time.time()) / DAY_SECONDS) == 30


@pytest.mark.anyio
async def test_format_1_sqlite_file_shrinks_when_a_form_is_deleted(tmp_path):
    path, key = load_sqlite_fixture(tmp_path / "forms.db", 0), f"form:{MANIFEST['sqlite']['survey']}"
    async with open_store(path) as store:
        assert await store.append_log_entry(key, 1, "large", bytes(2**21))
        await store.delete_record(key)
    assert path.stat().st_size < 2**20
