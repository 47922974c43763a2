"""Commit SQLite writes on one thread, in batches, so that concurrent requests share one fsync."""

import asyncio
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from formwright.server.errors import StoreError
from formwright.server.stores.sqlite_schema import LOCK_TIMEOUT_SECONDS, migrate_database, open_connection
from formwright.server.stores.sqlite_space import SpaceReserve, apply_file_size_limit, purge_expired_rows

T = TypeVar("T")

_SWEEP_INTERVAL_SECONDS = 60
_MIN_SWEEP_PAUSE_SECONDS = 0.001


class _Write(NamedTuple):
    operation: Callable[[sqlite3.Connection], Any]
    future: asyncio.Future[Any]
    frees_space: bool


class SqliteWriter:
    def __init__(self, uri: str, path: Path | None) -> None:
        self._lock_db = _open_lock_database(path)
        self._file_size_limit: int | None = None
        self._reserve = path and SpaceReserve(path)
        with self._acquire_lock():
            self._db = open_connection(uri)
            migrate_database(self._db)
        self._queue: SimpleQueue[_Write | None] = SimpleQueue()
        self._is_closed = False
        self._thread = threading.Thread(target=self._process_queue, name="formwright-sqlite", daemon=True)
        self._thread.start()

    async def run_transaction(self, operation: Callable[[sqlite3.Connection], T], *, frees_space: bool = False) -> T:
        """Run `operation` in a transaction. With `frees_space`, it may use the reserved disk space."""
        if self._is_closed:
            raise StoreError(f"cannot run {operation.__name__}: the SQLite store is closed")
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.put(_Write(operation, future, frees_space))
        return await future

    async def purge_expired_data(self) -> None:
        """Remove every expired row from the database file and its log."""
        while await self.run_transaction(purge_expired_rows, frees_space=True):
            pass

    def close(self) -> None:
        self._is_closed = True
        self._queue.put(None)
        self._thread.join()
        # The last connection checkpoints as it closes, under SQLite's exclusive lock.
        self._db.close()
        self._lock_db.close()

    @contextmanager
    def _acquire_lock(self) -> Iterator[None]:
        """Serialize commits and checkpoints across processes: before SQLite 3.51.3, their race can lose a commit."""
        self._lock_db.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            self._lock_db.rollback()

    def _process_queue(self) -> None:
        next_sweep_at = 0.0
        while True:
            if time.monotonic() >= next_sweep_at:
                # Expired rows are already invisible, so after an error they can wait for the next sweep.
                has_more = self._commit_freeing_space(purge_expired_rows) is True
                next_sweep_at = 0 if has_more else time.monotonic() + _SWEEP_INTERVAL_SECONDS
            try:
                queued_writes = [
                    self._queue.get(timeout=max(next_sweep_at - time.monotonic(), _MIN_SWEEP_PAUSE_SECONDS))
                ]
            except Empty:
                continue
            queued_writes += [self._queue.get() for _ in range(self._queue.qsize())]
            if batch := [write for write in queued_writes if write and not write.frees_space]:
                _deliver_results(batch, self._commit_batch([write.operation for write in batch]))
            for write in queued_writes:
                if write and write.frees_space:
                    _deliver_results([write], [self._commit_freeing_space(write.operation)])
            if None in queued_writes:
                return

    def _commit_batch(self, operations: list[Callable[[sqlite3.Connection], Any]]) -> list[Any]:
        """Return the result of each operation, or a `StoreError` for each if the transaction failed."""
        try:
            with self._acquire_lock(), self._db as db:
                db.execute("BEGIN IMMEDIATE")
                self._file_size_limit = apply_file_size_limit(db, self._file_size_limit)
                return [operation(db) for operation in operations]
        except Exception as error:
            return [StoreError(error) for _ in operations]

    def _commit_freeing_space(self, operation: Callable[[sqlite3.Connection], Any]) -> Any:
        [result] = self._commit_batch([operation])
        if self._reserve and isinstance(result, StoreError) and _is_disk_error(result.cause):
            self._reserve.release_space()
            self._truncate_log()
            # Overwriting the deleted pages would copy them all to the log. The vacuum removes them from the file.
            self._db.execute("PRAGMA secure_delete = FAST").fetchall()
            [result] = self._commit_batch([operation])
            self._db.execute("PRAGMA secure_delete = ON").fetchall()
        if self._reserve and operation is purge_expired_rows and result is False:
            # Deleted answers would otherwise remain in the log.
            self._truncate_log()
            self._reserve.allocate_space(self._db)
        return result

    def _truncate_log(self) -> None:
        """Checkpoint and truncate the write-ahead log, without waiting for another connection's read transaction."""
        with suppress(sqlite3.Error, OSError), self._acquire_lock():
            self._db.execute("PRAGMA busy_timeout = 0").fetchall()
            try:
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                self._db.execute(f"PRAGMA busy_timeout = {LOCK_TIMEOUT_SECONDS * 1000}").fetchall()


def _open_lock_database(path: Path | None) -> sqlite3.Connection:
    """Open an empty database whose write lock is a portable mutex. It costs a fraction of filelock's system calls."""
    if path:
        Path(f"{path}-lock").touch(mode=0o600)
    location = f"{path}-lock" if path else ":memory:"
    db = sqlite3.connect(location, timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA journal_mode = MEMORY").fetchall()
    return db


def _is_disk_error(error: object) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def _deliver_results(batch: list[_Write], results: list[Any]) -> None:
    def resolve_futures() -> None:
        for write, result in zip(batch, results, strict=True):
            if not write.future.cancelled():
                (write.future.set_exception if isinstance(result, StoreError) else write.future.set_result)(result)

    with suppress(RuntimeError):  # The event loop is closed, so nothing awaits the results.
        batch[0].future.get_loop().call_soon_threadsafe(resolve_futures)
