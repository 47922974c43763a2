"""Test the SQLite store's file permissions, locking and space management."""

import asyncio
import sqlite3
import stat
import time
from contextlib import closing

import pytest

from formwright import FormwrightError
from formwright.server.errors import StoreError
from formwright.server.stores import Record, open_store
from formwright.server.stores.sqlite_schema import LOCK_TIMEOUT_SECONDS

pytestmark = pytest.mark.anyio


async def test_default_store_is_readable_only_by_its_owner(tmp_path):
    async with open_store() as store:
        await store.put_record(Record("a", {}))
        directory = tmp_path / "data/formwright"
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in [directory, *directory.iterdir()]}
    assert (modes.pop("formwright"), set(modes.values())) == (0o700, {0o600})
    assert modes.keys() >= {"forms.db", "forms.db-wal"}


async def test_sweep_erases_expired_data_from_the_file(tmp_path):
    path = tmp_path / "odd name?#%.db"
    async with open_store(path) as store:
        await store.put_record(Record("a", {"answer": "confidential"}, drop_at=time.time() - 1))
    assert b"confidential" in path.read_bytes()
    await open_store(path).aclose()
    assert b"confidential" not in path.read_bytes()


async def test_unsupported_file_is_rejected_and_unchanged(tmp_path):
    await open_store(tmp_path / "newer").aclose()
    (tmp_path / "text").write_text("not a database" * 20)
    for name, sql in [("newer", "PRAGMA user_version = 99"), ("foreign", "CREATE TABLE t (a)")]:
        with closing(sqlite3.connect(tmp_path / name)) as db:
            db.execute(sql)
    for name, cause in [("newer", "format 99"), ("foreign", "another program"), ("text", "not a database")]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(StoreError, match=cause):
            open_store(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
    with pytest.raises(FormwrightError, match="scheme postgres://"):
        open_store("postgres://user:password@localhost/forms")


async def test_open_read_transaction_does_not_block_writes_during_a_sweep(tmp_path):
    path = tmp_path / "forms.db"
    async with open_store(path) as first_store:
        await first_store.put_record(Record("a", {}))
        with closing(sqlite3.connect(path, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM records").fetchall()
            await first_store.put_record(Record("b", {}))
            # Opening a store starts a sweep. A checkpoint that waits for the reader takes the whole lock timeout.
            async with open_store(path) as store, asyncio.timeout(LOCK_TIMEOUT_SECONDS / 2):
                assert await store.put_record(Record("c", {}))


async def test_commit_waits_for_the_lock_that_excludes_other_checkpoints(tmp_path):
    async with open_store(tmp_path / "forms.db") as store:
        with closing(sqlite3.connect(tmp_path / "forms.db-lock")) as lock_db:
            lock_db.execute("BEGIN IMMEDIATE")
            write = asyncio.create_task(store.put_record(Record("a", {})))
            await asyncio.wait([write], timeout=0.3)
            assert not write.done()
        assert await write


async def test_delete_returns_the_space_to_the_file_system(tmp_path):
    async with open_store(tmp_path / "forms.db") as store:
        for key in ("deleted", "kept"):
            await store.put_record(Record(key, {}))
        for index in range(40):
            await store.append_log_entry("deleted", 1, str(index), bytes(100_000))
        await store.append_log_entry("kept", 1, "x", b"1" * 100_000)
        await store.delete_record("deleted")
        assert sum((tmp_path / name).stat().st_size for name in ("forms.db", "forms.db-wal")) < 300_000
        assert await store.read_log_entries("kept", 0, 1) == [b"1" * 100_000]
