"""Reclaim the space of expired SQLite rows, and reserve enough disk space to do so when the disk is full."""

import os
import shutil
import sqlite3
import sys
import time
from contextlib import suppress
from pathlib import Path

from formwright.server.stores.sqlite_schema import get_pragma

_RESERVE_BYTES = 16 * 1024 * 1024
_MAX_PURGE_BYTES = 512 * 1024
_MAX_PURGE_ROWS = 500
_MAX_VACUUM_PAGES = 64
_MAX_PAGE_COUNT = 2**31 - 1
_EXPIRED_RECORDS = "(SELECT id FROM records WHERE drop_at <= :now)"
# Child rows come first, so that no cascade deletes an unbounded amount.
_EXPIRED_ROWS = (
    ("entries", f"SELECT rowid, length(entry) FROM entries WHERE record IN {_EXPIRED_RECORDS}"),
    ("files", f"SELECT rowid, length(content) FROM files WHERE record IN {_EXPIRED_RECORDS}"),
    (
        "files",
        "SELECT files.rowid, length(content) FROM temporary_files CROSS JOIN files USING (record, name)"
        " WHERE drop_at <= :now",
    ),
    ("records", "SELECT id, length(data) FROM records WHERE drop_at <= :now"),
)


def purge_expired_rows(db: sqlite3.Connection) -> bool:
    """Delete or vacuum a bounded amount, so that other writes can interleave. Return True if more may remain."""
    parameters, purged_bytes = {"now": time.time()}, 0
    for table, query in _EXPIRED_ROWS:
        rows = db.execute(f"{query} LIMIT {_MAX_PURGE_ROWS}", parameters).fetchall()
        for row_id, size in rows:
            db.execute(f"DELETE FROM {table} WHERE rowid = ?", (row_id,))
            if (purged_bytes := purged_bytes + size) >= _MAX_PURGE_BYTES:
                return True
        if len(rows) == _MAX_PURGE_ROWS:
            return True
    # A file of format 1 that could not be rebuilt does not shrink, but reuses its free pages.
    free_page_count = get_pragma(db, "freelist_count") if get_pragma(db, "auto_vacuum") else 0
    for _ in range(min(free_page_count, _MAX_VACUUM_PAGES)):
        db.execute("PRAGMA incremental_vacuum(1)").fetchall()
    return free_page_count > _MAX_VACUUM_PAGES


def apply_file_size_limit(db: sqlite3.Connection, applied_limit: int | None) -> int | None:
    """Reject growth past RLIMIT_FSIZE at commit, since a log that cannot be checkpointed blocks deletes too.

    Return the limit, which the next call takes as `applied_limit`.
    """
    limit = None
    if sys.platform != "win32":
        import resource

        if (limit := resource.getrlimit(resource.RLIMIT_FSIZE)[0]) != applied_limit:
            page_count = _MAX_PAGE_COUNT if limit < 0 else min(limit // get_pragma(db, "page_size"), _MAX_PAGE_COUNT)
            db.execute(f"PRAGMA max_page_count = {page_count}").fetchall()
    return limit


class SpaceReserve:
    """A file that is deleted on a full disk, because deleting rows first needs space in the write-ahead log."""

    def __init__(self, database_path: Path) -> None:
        self._path = Path(f"{database_path}-reserve")

    def allocate_space(self, db: sqlite3.Connection) -> None:
        """Grow the file if the disk has space, and limit the log of `db` to a size that the file can cover."""
        with suppress(OSError, sqlite3.Error):
            self._path.touch(mode=0o600)
            allocated_bytes = self._path.stat().st_size
            size = min(_RESERVE_BYTES, (shutil.disk_usage(self._path.parent).free + allocated_bytes) // 4)
            checkpoint_pages = max(size, allocated_bytes) // 4 // get_pragma(db, "page_size")
            db.execute(f"PRAGMA wal_autocheckpoint = {max(checkpoint_pages, 1)}").fetchall()
            with self._path.open("ab") as file:
                if hasattr(os, "posix_fallocate"):
                    os.posix_fallocate(file.fileno(), 0, size)
                else:
                    file.write(bytes(max(size - allocated_bytes, 0)))

    def release_space(self) -> None:
        with suppress(OSError):
            self._path.unlink()
