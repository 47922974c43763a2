"""Test Redis durability checks, and Upstash's size limits and retries."""

import json
import time

import pytest

from formwright import FormwrightError
from formwright.server.errors import StoreError
from formwright.server.stores import Record, open_store
from formwright.server.stores.upstash import UpstashStore
from tests.support.processes import run_redis_server
from tests.support.upstash import MAX_KEY_BYTES, run_upstash_proxy

pytestmark = pytest.mark.anyio


async def test_every_key_expires_with_its_record(redis):
    async with open_store(redis.url) as store:
        await store.put_record(Record("a", {}, drop_at=time.time() + 100))
        await store.append_log_entry("a", 1, "x", b"1")
        await store.put_file("a", "f", b"1", drop_at=time.time() + 999, quota=1)
    keys = [key for key in redis.scan_iter() if b":receipt:" not in key]
    assert [0 < redis.ttl(key) <= 100 for key in keys] == [True] * 7


async def test_full_redis_rejects_writes_but_allows_reads_and_deletes(redis):
    async with open_store(redis.url) as store:
        await store.put_record(Record("a", {}))
        redis.config_set("maxmemory", 1)
        for write in (
            store.append_log_entry("a", 1, "x", b"1"),
            store.put_record(Record("a", {}, 1)),
            store.put_file("a", "f", b"1", drop_at=time.time() + 999, quota=1),
        ):
            with pytest.raises(StoreError, match="maxmemory"):
                await write
        assert ((await store.get_record("a")).version, await store.count_log_entries("a")) == (1, 0)
        assert await store.delete_record("a")


async def test_upstash_is_selected_by_either_variable_pair(redis, monkeypatch):
    with run_upstash_proxy(redis, "right") as proxy:
        monkeypatch.setenv("UPSTASH_REDIS_REST_URL", proxy.url)
        with pytest.raises(FormwrightError, match="Set both"):
            open_store()
        monkeypatch.setenv("UPSTASH_REDIS_REST_TOKEN", "wrong")
        async with open_store() as store:
            with pytest.raises(StoreError, match="Unauthorized"):
                await store.put_record(Record("a", {}))
        monkeypatch.setenv("KV_REST_API_URL", proxy.url)
        monkeypatch.setenv("KV_REST_API_TOKEN", "right")
        async with open_store() as store:
            assert await store.put_record(Record("a", {}))
        monkeypatch.setenv("FORMLOOP_STORE", "memory")
        async with open_store() as store:
            assert not isinstance(store, UpstashStore)


@pytest.mark.parametrize(
    ("options", "setting"),
    [((), "appendonly"), (("--appendonly", "yes", "--maxmemory-policy", "volatile-lru"), "volatile-lru")],
)
async def test_non_durable_redis_is_rejected_with_the_setting_name(options, setting, monkeypatch):
    with run_redis_server(options=options) as redis:
        with pytest.raises(FormwrightError, match=setting):
            async with open_store(redis.url):
                pytest.fail("The store opened.")
        monkeypatch.setenv("FORMWRIGHT_SKIP_REDIS_CHECK", "1")
        async with open_store(redis.url) as store:
            assert await store.put_record(Record("a", {}))


async def test_write_whose_reply_was_lost_succeeds_once(upstash):
    upstash.drops_replies = True
    async with UpstashStore(upstash.url, "token") as store:
        assert await store.put_record(Record("a", {}))
        assert await store.append_log_entry("a", 1, "x", b"1") == b"1"
        assert await store.put_file("a", "f", b"1", drop_at=time.time() + 100, quota=1)
        assert await store.put_record(Record("a", {"n": 2}, 1))
        assert not await store.put_record(Record("a", {"n": 2}, 1))
        assert ((await store.get_record("a")).version, await store.count_log_entries("a")) == (2, 1)
        assert await store.delete_record("a")


async def test_values_larger_than_one_upstash_request_round_trip(upstash):
    data = {"text": 'é"😀' * 1_400_000}
    entry = json.dumps(data, ensure_ascii=False).encode()
    async with UpstashStore(upstash.url, "token") as store:
        assert await store.put_record(Record("a", data))
        assert (await store.get_record("a")).data == data
        await store.append_log_entry("a", 1, "x", entry)
        assert await store.read_log_entries("a", 0, 9) == [entry]


async def test_log_and_files_are_spread_over_keys_below_the_upstash_limit(redis):
    entry = json.dumps("x" * 500_000).encode()
    count = MAX_KEY_BYTES // len(entry) + 1
    async with open_store(redis.url) as store:
        await store.put_record(Record("a", {}))
        for index in range(count):
            await store.append_log_entry("a", 1, str(index), entry)
            await store.put_file("a", str(index), entry[:400_000], drop_at=time.time() + 100, quota=2**30)
        assert max(redis.memory_usage(key, samples=0) for key in redis.scan_iter()) < MAX_KEY_BYTES
        assert [await store.read_log_entries("a", index, index + 1) for index in (0, count - 1)] == [[entry]] * 2
        await store.delete_record("a")
    assert [key for key in redis.scan_iter() if b":receipt:" not in key] == []
