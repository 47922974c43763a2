"""Define the store interface: versioned JSON records, each of which may own a log and files."""

import asyncio
import sys
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Self

from formwright.json_values import JsonObject

MAX_BATCH_BYTES = 1024 * 1024
"""The size limit of one `read_log_entries` result, unless its first entry is larger."""
MAX_BATCH_ENTRIES = 200


class Record(NamedTuple):
    key: str
    """Unique in the store, so it starts with the record's kind: `form:...`, `session:...`."""
    data: JsonObject
    version: int = 0
    """The number of writes before this record was read; 0 for a new record."""
    group: str = ""
    """The group under which `iterate_records` lists it, if any. Fixed by the first write."""
    drop_at: float | None = None
    """The Unix time at which the record, its log and its files are deleted."""


class Store(ABC):
    """A write returns once it is durable, and raises `StoreError` otherwise. An instance belongs to one event loop."""

    name = ""
    """The location, without credentials."""
    is_shared = True
    """Whether another process can open the same store."""

    def __init__(self) -> None:
        self._watchers: dict[str, set[asyncio.Event]] = {}
        self._listener: asyncio.Task[None] | None = None

    @abstractmethod
    async def get_record(self, key: str) -> Record | None: ...

    @abstractmethod
    async def put_record(self, record: Record) -> bool:
        """Write the next version of `record`. Return False, writing nothing, unless `record.version` is the latest."""

    @abstractmethod
    async def delete_record(self, key: str) -> bool:
        """Delete a record with its log and files. Return False if `key` does not exist."""

    @abstractmethod
    def iterate_records(self, group: str) -> AsyncIterator[Record]:
        """Yield the records of `group`, oldest first."""

    @abstractmethod
    async def set_default_drop_time(self, key_prefix: str, drop_at: float) -> None:
        """Set `drop_at` on each existing record that has none and whose key starts with `key_prefix`."""

    @abstractmethod
    async def append_log_entry(
        self, key: str, version: int, entry_id: str, entry: bytes, quota: int = sys.maxsize
    ) -> bytes | None:
        """Append one line of JSON to a record's log, once per `entry_id` and only while the record is at `version`.

        Return the entry now stored under `entry_id`: `entry`, an earlier entry, or None if nothing was appended.
        Raise `LogQuotaExceededError` if the log already holds `quota` bytes.
        """

    @abstractmethod
    async def count_log_entries(self, key: str) -> int: ...

    @abstractmethod
    async def read_log_entries(self, key: str, start: int, stop: int) -> list[bytes]:
        """Return the longest prefix of the log slice `start:stop` within `MAX_BATCH_BYTES` and `MAX_BATCH_ENTRIES`."""

    @abstractmethod
    async def put_file(self, key: str, name: str, content: bytes, *, drop_at: float, quota: int) -> bool:
        """Store at most 1 MiB of `content` until `drop_at`, or renew the existing file called `name`.

        Return False if `key` does not exist. Raise `QuotaExceededError` if its files would exceed `quota` bytes.
        """

    @abstractmethod
    async def retain_files(self, key: str, names: Sequence[str]) -> bool:
        """Retain the files for the lifetime of their record. Return False if any of `names` does not exist."""

    @abstractmethod
    async def get_file(self, key: str, name: str) -> bytes | None: ...

    @abstractmethod
    async def aclose(self) -> None: ...

    @abstractmethod
    async def _listen_for_changes(self) -> None:
        """Call `_notify_watchers` for other processes' writes, including those during startup, until cancelled."""

    @contextmanager
    def watch_record(self, key: str) -> Iterator[asyncio.Event]:
        """Provide an event that is set whenever the record or its log may have changed, in any process."""
        change_event = asyncio.Event()
        self._watchers.setdefault(key, set()).add(change_event)
        self._listener = self._listener or asyncio.create_task(self._listen_for_changes())
        try:
            yield change_event
        finally:
            self._watchers[key].remove(change_event)
            if not self._watchers[key]:
                del self._watchers[key]
            if not self._watchers:
                self._listener.cancel()
                self._listener = None

    def _notify_watchers(self, key: str | None = None) -> None:
        """Set the events that watch `key`, or all events if `key` is None."""
        for watched_key in self._watchers if key is None else (key,):
            for change_event in self._watchers.get(watched_key, ()):
                change_event.set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
