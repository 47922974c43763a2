"""Implement the default store on one SQLite file, which several processes may share."""

import asyncio
import secrets
import sqlite3
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import orjson

from formwright.server.errors import LogQuotaExceededError, QuotaExceededError, StoreError
from formwright.server.stores.base import MAX_BATCH_BYTES, MAX_BATCH_ENTRIES, Record, Store
from formwright.server.stores.sqlite_schema import open_connection
from formwright.server.stores.sqlite_writer import SqliteWriter

T = TypeVar("T")

_UNEXPIRED_CONDITION = "(drop_at IS NULL OR drop_at > (julianday() - 2440587.5) * 86400)"
_RECORD_ID_QUERY = f"(SELECT id FROM records WHERE key = ? AND {_UNEXPIRED_CONDITION})"
_LOG_LENGTH_QUERY = "SELECT coalesce(max(position) + 1, 0) FROM entries WHERE record ="
# SQLite cannot signal another process, so its change counter is polled while there are watchers.
_POLL_INTERVAL_SECONDS = 0.015


class SqliteStore(Store):
    """Reads run on the event loop, since the write-ahead log never blocks them."""

    def __init__(self, path: Path | None) -> None:
        """If `path` is None, the database is held in memory."""
        super().__init__()
        self.is_shared = path is not None
        try:
            if path and not path.exists():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(mode=0o600)
            uri = path.absolute().as_uri() if path else f"file:/{secrets.token_hex()}?vfs=memdb"
            self._writer = SqliteWriter(uri, path)
            self._reader = open_connection(uri)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"cannot open the SQLite store {path}: {error}") from error

    async def get_record(self, key: str) -> Record | None:
        rows = self._fetch_rows(
            f"SELECT data, version, listing, drop_at FROM records WHERE key = ? AND {_UNEXPIRED_CONDITION}", key
        )
        return Record(key, orjson.loads(rows[0][0]), *rows[0][1:]) if rows else None

    async def put_record(self, record: Record) -> bool:
        key, data, version, group, drop_at = record
        content = orjson.dumps(data)

        def insert_record(db: sqlite3.Connection) -> bool:
            db.execute(f"DELETE FROM records WHERE key = ? AND NOT {_UNEXPIRED_CONDITION}", (key,))
            sql = "INSERT OR IGNORE INTO records (key, version, listing, drop_at, data) VALUES (?, 1, ?, ?, ?)"
            return db.execute(sql, (key, group, drop_at, content)).rowcount == 1

        def update_record(db: sqlite3.Connection) -> bool:
            sql = f"UPDATE records SET version = ?, drop_at = ?, data = ? WHERE id = {_RECORD_ID_QUERY} AND version = ?"
            return db.execute(sql, (version + 1, drop_at, content, key, version)).rowcount == 1

        return await self._write_and_notify(key, update_record if version else insert_record)

    async def delete_record(self, key: str) -> bool:
        sql = f"UPDATE records SET drop_at = 0, data = '{{}}' WHERE id = {_RECORD_ID_QUERY}"
        was_deleted = await self._writer.run_transaction(
            lambda db: db.execute(sql, (key,)).rowcount > 0, frees_space=True
        )
        if was_deleted:
            self._notify_watchers(key)
            with suppress(StoreError):  # The record is already invisible, and the next sweep resumes the purge.
                await self._writer.purge_expired_data()
        return was_deleted

    async def iterate_records(self, group: str) -> AsyncIterator[Record]:
        for (key,) in self._fetch_rows(
            "SELECT key FROM records WHERE listing = ? AND listing != '' ORDER BY id", group
        ):
            await asyncio.sleep(0)  # A long listing yields to other requests.
            if record := await self.get_record(key):
                yield record

    async def set_default_drop_time(self, key_prefix: str, drop_at: float) -> None:
        sql = "UPDATE records SET drop_at = ? WHERE drop_at IS NULL AND key GLOB ?"
        await self._writer.run_transaction(lambda db: db.execute(sql, (drop_at, f"{key_prefix}*")).rowcount)

    async def append_log_entry(
        self, key: str, version: int, entry_id: str, entry: bytes, quota: int = sys.maxsize
    ) -> bytes | None:
        def insert_entry(db: sqlite3.Connection) -> bytes | None:
            """Return b"" if the log has reached `quota`."""
            source = f"FROM records WHERE key = ? AND version = ? AND {_UNEXPIRED_CONDITION}"
            sql = (
                f"INSERT OR IGNORE INTO entries SELECT id, ({_LOG_LENGTH_QUERY} records.id), ?, ? {source}"
                " AND coalesce((SELECT size FROM log_usage WHERE record = records.id), 0) < ?"
            )
            if db.execute(sql, (entry_id, entry, key, version, quota)).rowcount:
                return entry
            sql = f"SELECT entry FROM entries WHERE record = {_RECORD_ID_QUERY} AND id = ?"
            if row := db.execute(sql, (key, entry_id)).fetchone():
                return bytes(row[0])
            return b"" if db.execute(f"SELECT 1 {source}", (key, version)).fetchone() else None

        if (stored_entry := await self._write_and_notify(key, insert_entry)) == b"":
            raise LogQuotaExceededError
        return stored_entry

    async def count_log_entries(self, key: str) -> int:
        return int(self._fetch_rows(f"{_LOG_LENGTH_QUERY} {_RECORD_ID_QUERY}", key)[0][0])

    async def read_log_entries(self, key: str, start: int, stop: int) -> list[bytes]:
        await asyncio.sleep(0)  # A long export yields to other requests.
        source = f"FROM entries WHERE record = {_RECORD_ID_QUERY} AND position >= ? AND position < ? ORDER BY position"
        entry_count = total_bytes = 0
        for (size,) in self._fetch_rows(f"SELECT length(entry) {source} LIMIT {MAX_BATCH_ENTRIES}", key, start, stop):
            if (total_bytes := total_bytes + size) > MAX_BATCH_BYTES and entry_count:
                break
            entry_count += 1
        return [entry for (entry,) in self._fetch_rows(f"SELECT entry {source}", key, start, start + entry_count)]

    async def put_file(self, key: str, name: str, content: bytes, *, drop_at: float, quota: int) -> bool:
        def insert_file(db: sqlite3.Connection) -> bool | None:
            """Return None if the file would exceed `quota`."""
            sql = f"SELECT id, size FROM records LEFT JOIN file_usage ON record = id WHERE id = {_RECORD_ID_QUERY}"
            if not (row := db.execute(sql, (key,)).fetchone()):
                return False
            record_id, used_bytes = row
            if db.execute("SELECT 1 FROM files WHERE record = ? AND name = ?", (record_id, name)).fetchone():
                sql = "UPDATE temporary_files SET drop_at = ? WHERE record = ? AND name = ?"
                db.execute(sql, (drop_at, record_id, name))
                return True
            if (used_bytes or 0) + len(content) > quota:
                return None
            db.execute("INSERT INTO files VALUES (?, ?, ?)", (record_id, name, content))
            db.execute("INSERT INTO temporary_files VALUES (?, ?, ?)", (record_id, name, drop_at))
            return True

        if (is_stored := await self._writer.run_transaction(insert_file)) is None:
            raise QuotaExceededError
        return is_stored

    async def retain_files(self, key: str, names: Sequence[str]) -> bool:
        def clear_drop_times(db: sqlite3.Connection) -> bool:
            condition = f"record = {_RECORD_ID_QUERY} AND name = ?"
            rows = [(key, name) for name in names]
            if not all(db.execute(f"SELECT 1 FROM files WHERE {condition}", row).fetchone() for row in rows):
                return False
            db.executemany(f"DELETE FROM temporary_files WHERE {condition}", rows)
            return True

        return await self._writer.run_transaction(clear_drop_times)

    async def get_file(self, key: str, name: str) -> bytes | None:
        await asyncio.sleep(0)  # A long download yields to other requests.
        rows = self._fetch_rows(f"SELECT content FROM files WHERE record = {_RECORD_ID_QUERY} AND name = ?", key, name)
        return bytes(rows[0][0]) if rows else None

    async def aclose(self) -> None:
        self._reader.close()
        self._writer.close()

    async def _listen_for_changes(self) -> None:
        sql = (
            f"SELECT key, version, ({_LOG_LENGTH_QUERY} records.id) FROM records"
            f" WHERE key IN (SELECT value FROM json_each(?)) AND {_UNEXPIRED_CONDITION}"
        )
        last_data_version = None
        last_revisions: set[tuple[str, int, int]] = set()
        while True:
            try:
                if (data_version := self._fetch_rows("PRAGMA data_version")) != last_data_version:
                    # Only the watchers of changed records are notified, since there may be thousands.
                    revisions = set(self._fetch_rows(sql, orjson.dumps(list(self._watchers)).decode()))
                    for key in self._watchers.keys() - {revision[0] for revision in revisions & last_revisions}:
                        self._notify_watchers(key)
                    last_data_version, last_revisions = data_version, revisions
            except StoreError:
                self._notify_watchers()  # Each watcher then gets the error from its own read.
            await asyncio.sleep(_POLL_INTERVAL_SECONDS)

    def _fetch_rows(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self._reader.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise StoreError(error) from error

    async def _write_and_notify(self, key: str, operation: Callable[[sqlite3.Connection], T]) -> T:
        result = await self._writer.run_transaction(operation)
        self._notify_watchers(key)
        return result
