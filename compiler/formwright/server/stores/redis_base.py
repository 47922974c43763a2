"""Implement the store as Redis commands, independently of the transport that sends them."""

import asyncio
import secrets
import sys
import time
from abc import abstractmethod
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator, Sequence
from typing import Any

import orjson

from formwright.server.errors import LogQuotaExceededError, QuotaExceededError, StoreError
from formwright.server.stores import redis_scripts as scripts
from formwright.server.stores.base import MAX_BATCH_ENTRIES, Record, Store

_COMMAND_TIMEOUT_SECONDS = 10
# JSON escapes a character in at most 12 bytes, so a chunk stays below Upstash's request limit.
_REQUEST_CHUNK_LENGTH = 512 * 1024


class RedisBaseStore(Store):
    @abstractmethod
    async def _send_command(self, *command: str) -> Any:
        """Send one command, and return its reply with strings decoded as UTF-8."""

    async def get_record(self, key: str) -> Record | None:
        if not (reply := await self._read_chunked(scripts.GET_RECORD, key)):
            return None
        data, (version, group, drop_at_ms) = reply
        return Record(key, orjson.loads(data), int(version), group, int(drop_at_ms) / 1000 if drop_at_ms else None)

    async def put_record(self, record: Record) -> bool:
        key, data, version, group, drop_at = record
        value = await self._stage_value(key, orjson.dumps(data))
        drop_at_ms = "" if drop_at is None else _to_milliseconds(drop_at)
        arguments = (secrets.token_hex(8), version, value, drop_at_ms, group)
        return bool(await self._write_and_notify(scripts.PUT_RECORD, key, *arguments))

    async def delete_record(self, key: str) -> bool:
        return bool(await self._write_and_notify(scripts.DELETE_RECORD, key, secrets.token_hex(8)))

    async def iterate_records(self, group: str) -> AsyncIterator[Record]:
        for key in await self._execute_command("ZRANGE", _get_redis_key("group", group), 0, -1):
            if (record := await self.get_record(key)) and record.group == group:
                yield record
            else:
                await self._run_script(scripts.REMOVE_STALE_MEMBER, key, group)

    async def set_default_drop_time(self, key_prefix: str, drop_at: float) -> None:
        prefix, cursor = _get_redis_key("record", ""), 0
        while True:
            cursor, redis_keys = await self._execute_command(
                "SCAN", cursor, "MATCH", f"{prefix}{key_prefix}*", "COUNT", 1000
            )
            for redis_key in redis_keys:
                key = redis_key.removeprefix(prefix)
                await self._run_script(scripts.SET_DEFAULT_DROP_TIME, key, _to_milliseconds(drop_at))
            if not int(cursor):
                return

    async def append_log_entry(
        self, key: str, version: int, entry_id: str, entry: bytes, quota: int = sys.maxsize
    ) -> bytes | None:
        value = await self._stage_value(key, entry)
        existing_index = await self._write_and_notify(scripts.APPEND_ENTRY, key, version, entry_id, value, quota)
        if existing_index is None:
            return None
        if existing_index == scripts.QUOTA_EXCEEDED:
            raise LogQuotaExceededError
        if existing_index < 0:
            return entry
        return next(iter(await self.read_log_entries(key, existing_index, existing_index + 1)), None)

    async def count_log_entries(self, key: str) -> int:
        return int(await self._execute_command("LLEN", _get_redis_key("log", key)))

    async def read_log_entries(self, key: str, start: int, stop: int) -> list[bytes]:
        reply = await self._read_chunked(scripts.READ_ENTRIES, key, start, min(stop, start + MAX_BATCH_ENTRIES))
        return reply[0].splitlines() if reply else []

    async def put_file(self, key: str, name: str, content: bytes, *, drop_at: float, quota: int) -> bool:
        arguments = (b64encode(content).decode(), len(content), _to_milliseconds(drop_at), quota)
        result = await self._run_script(scripts.PUT_FILE, key, name, *arguments, _to_milliseconds(time.time()))
        if result == scripts.QUOTA_EXCEEDED:
            raise QuotaExceededError
        return bool(result)

    async def retain_files(self, key: str, names: Sequence[str]) -> bool:
        return bool(await self._run_script(scripts.RETAIN_FILES, key, *names))

    async def get_file(self, key: str, name: str) -> bytes | None:
        if (content := await self._execute_command("GET", _get_redis_key(f"file:{name}", key))) is not None:
            return b64decode(content)
        format_1_files = _get_redis_key("files", key)
        if (chunk_count := await self._execute_command("HGET", format_1_files, f"pieces:{name}")) is None:
            return None
        chunks = [
            await self._execute_command("HGET", format_1_files, f"{index}:{name}") for index in range(int(chunk_count))
        ]
        return None if None in chunks else b"".join(map(b64decode, chunks))

    async def _stage_value(self, key: str, content: bytes) -> str:
        """Return `content` as a script argument, or upload it in chunks and return a reference if it is large."""
        text = content.decode()
        offsets = range(0, len(text), _REQUEST_CHUNK_LENGTH)
        if len(offsets) <= 1:
            return text
        reference = f"@{secrets.token_hex(8)}-{len(offsets)}"
        for number, offset in enumerate(offsets, 1):
            chunk = text[offset : offset + _REQUEST_CHUNK_LENGTH]
            await self._run_script(scripts.STAGE_CHUNK, key, reference, number, chunk)
        return reference

    async def _read_chunked(self, script: str, key: str, *arguments: object) -> tuple[bytes, list[str]] | None:
        """Return the whole value that `script` replies with in chunks, and its metadata."""
        content, expected_header = b"", None
        while reply := await self._run_script(script, key, len(content), *arguments):
            chunk, *header = reply
            if content and header != expected_header:  # The value changed between two chunks.
                content = b""
                continue
            content, expected_header = content + chunk.encode(), header
            if len(content) == header[0]:
                return content, header[1:]
        return None

    async def _write_and_notify(self, script: str, key: str, *arguments: object) -> Any:
        result = await self._run_script(script, key, *arguments)
        self._notify_watchers(key)
        return result

    async def _run_script(self, script: str, key: str, *arguments: object) -> Any:
        return await self._execute_command("EVAL", script, 1, _get_redis_key("record", key), key, *arguments)

    async def _execute_command(self, *command: object) -> Any:
        try:
            async with asyncio.timeout(_COMMAND_TIMEOUT_SECONDS):
                return await self._send_command(*map(str, command))
        except Exception as error:  # Each client library raises its own errors and those of its transport.
            raise StoreError(error) from error


def _get_redis_key(part: str, key: str) -> str:
    return f"{scripts.PREFIX}{part}:{key}"


def _to_milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
