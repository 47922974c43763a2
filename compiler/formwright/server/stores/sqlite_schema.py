"""Open SQLite connections, and create or migrate the tables."""

import sqlite3
import time
from contextlib import suppress

LOCK_TIMEOUT_SECONDS = 10

_APPLICATION_ID = int.from_bytes(b"Frmw")
_MIGRATIONS = (
    (
        "CREATE TABLE records (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, version INTEGER NOT NULL,"
        " listing TEXT NOT NULL, drop_at REAL, data BLOB NOT NULL)",
        "CREATE INDEX records_by_listing ON records (listing)",
        "CREATE INDEX records_by_drop_at ON records (drop_at) WHERE drop_at IS NOT NULL",
        "CREATE TABLE entries (record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE, position INTEGER NOT NULL,"
        " id TEXT NOT NULL, entry BLOB NOT NULL, UNIQUE (record, position), UNIQUE (record, id))",
        "CREATE TABLE files (record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE, name TEXT NOT NULL,"
        " content BLOB NOT NULL, UNIQUE (record, name))",
        f"PRAGMA application_id = {_APPLICATION_ID}",
    ),
    # These are tables and not columns, because updating a column rewrites the whole row, including its blob.
    (
        "CREATE TABLE temporary_files (record INTEGER NOT NULL, name TEXT NOT NULL, drop_at REAL NOT NULL,"
        " PRIMARY KEY (record, name), FOREIGN KEY (record, name) REFERENCES files (record, name) ON DELETE CASCADE)",
        "CREATE INDEX temporary_files_by_drop_at ON temporary_files (drop_at)",
        "CREATE TABLE file_usage (record INTEGER PRIMARY KEY REFERENCES records ON DELETE CASCADE, size INTEGER)",
        "INSERT INTO file_usage SELECT record, sum(length(content)) FROM files GROUP BY record",
        "CREATE TRIGGER add_file_usage AFTER INSERT ON files BEGIN INSERT INTO file_usage"
        " VALUES (new.record, length(new.content)) ON CONFLICT (record) DO UPDATE SET size = size + excluded.size; END",
        "CREATE TRIGGER subtract_file_usage AFTER DELETE ON files BEGIN"
        " UPDATE file_usage SET size = size - length(old.content) WHERE record = old.record; END",
    ),
    (
        "CREATE TABLE log_usage (record INTEGER PRIMARY KEY REFERENCES records ON DELETE CASCADE, size INTEGER)",
        "INSERT INTO log_usage SELECT record, sum(length(entry)) FROM entries GROUP BY record",
        "CREATE TRIGGER add_log_usage AFTER INSERT ON entries BEGIN INSERT INTO log_usage"
        " VALUES (new.record, length(new.entry)) ON CONFLICT (record) DO UPDATE SET size = size + excluded.size; END",
    ),
)
FORMAT = len(_MIGRATIONS)


def open_connection(uri: str) -> sqlite3.Connection:
    db = sqlite3.connect(uri, uri=True, timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False)
    for setting in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {setting}")
    return db


def get_pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchall()[0][0])


def migrate_database(db: sqlite3.Connection) -> None:
    """Bring `db` to `FORMAT`. Raise `sqlite3.DatabaseError` if its application_id or user_version is unsupported."""
    if not get_pragma(db, "page_count"):
        db.execute("PRAGMA auto_vacuum = INCREMENTAL")
    with db:
        db.execute("BEGIN IMMEDIATE")
        application_id, version = get_pragma(db, "application_id"), get_pragma(db, "user_version")
        if application_id != _APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchall():
            raise sqlite3.DatabaseError(f"application_id {application_id} belongs to another program")
        if version > FORMAT:
            raise sqlite3.DatabaseError(f"unsupported format {version}: this Formwright reads formats up to {FORMAT}")
        for next_version, statements in enumerate(_MIGRATIONS[version:], version + 1):
            for statement in (*statements, f"PRAGMA user_version = {next_version}"):
                db.execute(statement)
    _enable_write_ahead_log(db)
    if not get_pragma(db, "auto_vacuum"):
        # A file of format 1 can shrink only once it is rebuilt. Without the space for that, the next start retries.
        with suppress(sqlite3.OperationalError):
            db.execute("PRAGMA auto_vacuum = INCREMENTAL")
            db.execute("VACUUM")


def _enable_write_ahead_log(db: sqlite3.Connection) -> None:
    # SQLite does not apply the busy timeout when it changes the journal mode.
    deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
