"""Test the store interface on every backend."""

import asyncio
import json
import time

import pytest

from formwright.server.errors import QuotaExceededError
from formwright.server.stores import Record

pytestmark = pytest.mark.anyio


async def put_file(store, name, content, lifetime=100, quota=2**20):
    return await store.put_file("a", name, content, drop_at=time.time() + lifetime, quota=quota)


async def test_put_record_requires_the_latest_version(store):
    assert await store.get_record("a") is None
    assert not await store.put_record(Record("a", {}, version=1))
    assert await store.put_record(Record("a", {"z": "é\0", "a": [1.5, None]}))
    assert not await store.put_record(Record("a", {}))
    first = await store.get_record("a")
    assert first == Record("a", {"z": "é\0", "a": [1.5, None]}, 1)
    assert list(first.data) == ["z", "a"]

    results = await asyncio.gather(*(store.put_record(first._replace(data={"n": index})) for index in range(16)))
    assert results.count(True) == 1
    assert await store.get_record("a") == Record("a", {"n": results.index(True)}, 2)


async def test_group_lists_records_oldest_first(store):
    for key, group in [("z", "g"), ("deleted", "g"), ("other", "h"), ("a", "g"), ("none", ""), ("moved", "g")]:
        await store.put_record(Record(key, {}, group=group))
    await store.put_record(await store.get_record("z"))
    await store.delete_record("deleted")
    await store.delete_record("moved")
    await store.put_record(Record("moved", {}, group="h"))
    assert [record.key async for record in store.iterate_records("g")] == ["z", "a"]
    assert [record async for record in store.iterate_records("")] == []


async def test_append_is_idempotent_and_requires_the_record_version(store):
    assert await store.append_log_entry("a", 1, "x", b"0") is None
    await store.put_record(Record("a", {}))
    assert await store.append_log_entry("a", 1, "x", b"1") == b"1"
    assert await store.append_log_entry("a", 1, "x", b"2") == b"1"
    assert await store.append_log_entry("a", 1, "y", '"é"'.encode()) == '"é"'.encode()
    await store.put_record(await store.get_record("a"))
    assert await store.append_log_entry("a", 1, "z", b"3") is None
    assert await store.append_log_entry("a", 1, "x", b"4") == b"1"
    assert await store.count_log_entries("a") == 2
    assert await store.read_log_entries("a", 0, 1) == [b"1"]
    assert await store.read_log_entries("a", 1, 9) == ['"é"'.encode()]


@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 4096], ids=["empty", "large"])
async def test_file_round_trips(store, content):
    assert not await put_file(store, "f", content)
    await store.put_record(Record("a", {}))
    assert await put_file(store, "f", content)
    assert await store.get_file("a", "f") == content
    assert await store.get_file("a", "g") is None


@pytest.mark.parametrize("removal", ["deleted", "dropped"])
async def test_removing_a_record_removes_its_log_and_files(store, removal):
    await store.put_record(Record("a", {}, group="g"))
    await store.append_log_entry("a", 1, "x", b"1")
    await put_file(store, "f", b"1")
    if removal == "deleted":
        assert await store.delete_record("a")
    else:
        await store.put_record((await store.get_record("a"))._replace(drop_at=time.time() - 1))
    assert await store.get_record("a") is None
    assert not await store.delete_record("a")
    assert [record async for record in store.iterate_records("g")] == []
    assert await store.put_record(Record("a", {}))
    assert (await store.count_log_entries("a"), await store.get_file("a", "f")) == (0, None)
    assert await store.append_log_entry("a", 1, "x", b"2") == b"2"


async def test_write_by_another_instance_notifies_a_watcher(store, store_factory):
    async with store_factory() as other_store, asyncio.timeout(8):
        await other_store.put_record(Record("a", {}))
        with store.watch_record("a") as change_event:
            await change_event.wait()
            change_event.clear()
            await other_store.append_log_entry("a", 1, "x", b"1")
            await change_event.wait()
    assert await store.count_log_entries("a") == 1


async def test_log_batch_is_limited_by_bytes(store):
    await store.put_record(Record("a", {}))
    entries = [json.dumps("x" * size).encode() for size in (400_000, 400_000, 400_000, 1_500_000, 1)]
    for index, entry in enumerate(entries):
        await store.append_log_entry("a", 1, str(index), entry)
    batches = [await store.read_log_entries("a", start, 5) for start in (0, 2, 3, 4)]
    assert batches == [entries[:2], entries[2:3], entries[3:4], entries[4:]]


async def test_quota_is_enforced_under_concurrent_writes_and_counts_a_file_once(store):
    await store.put_record(Record("a", {}))
    writes = (put_file(store, str(index), bytes(100), quota=350) for index in range(8))
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert results.count(True) == 3
    assert {type(result) for result in results} == {bool, QuotaExceededError}
    assert await put_file(store, str(results.index(True)), bytes(100), quota=350)


async def test_unreferenced_file_is_purged_and_its_quota_is_released(store_factory):
    async with store_factory() as store:
        await store.put_record(Record("a", {}))
        await put_file(store, "kept", bytes(100), lifetime=0.5)
        assert await store.retain_files("a", ["kept"])
        await put_file(store, "kept", bytes(100), lifetime=0.01)
        await put_file(store, "unreferenced", bytes(100), lifetime=0.01)
        await asyncio.sleep(0.55)
    async with store_factory() as store:  # SQLite sweeps when it opens, and then every minute.
        assert await put_file(store, "new", bytes(100), quota=200)
        assert [await store.get_file("a", name) for name in ("kept", "unreferenced")] == [bytes(100), None]
        assert not await store.retain_files("a", ["unreferenced"])
