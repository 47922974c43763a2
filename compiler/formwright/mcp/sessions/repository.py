"""Persist sessions in the form server's store, with compare-and-set so that concurrent writes are not lost."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from uuid import uuid4
from weakref import WeakValueDictionary

import orjson

from formwright.errors import FormwrightError
from formwright.json_values import JsonObject
from formwright.mcp.sessions.catalog import CatalogEntry, FormDefinition
from formwright.mcp.sessions.handoffs import apply_handoff_submission
from formwright.mcp.sessions.session import Session, SessionState
from formwright.server.ids import derive_id
from formwright.server.service import FormService
from formwright.server.stores import Record

FORMAT_VERSION = 1
_MAX_CACHED_DEFINITIONS = 64
_DEFINITION_EXPIRY_MARGIN_SECONDS = 24 * 3600
"""A definition outlives its sessions by up to this long, so that it is rewritten at most once in that time."""
_STORED_KEYS = {"is_validated": "reviewed", "llm_results": "verdicts", "has_unreported_handoff": "returned"}
"""The record keys of the `SessionState` attributes that are stored under another name."""


class SessionRepository:
    def __init__(self, service: FormService) -> None:
        self._service, self._store = service, service.store
        self._definitions: dict[str, FormDefinition] = {}
        self._definition_expiry_times: dict[str, float] = {}
        # Pipelined calls on one session run in order, instead of conflicting and retrying.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create_session(self, entry: CatalogEntry, user_id: str) -> Session:
        definition = entry.definition
        session = Session(SessionState(str(uuid4()), entry.id, definition.digest), self._cache_definition(definition))
        await self._store_session(session, Record(f"session:{session.state.id}", {}, group=_get_user_group(user_id)))
        return session

    async def iterate_user_sessions(self, user_id: str) -> AsyncIterator[Session]:
        async for record in self._store.iterate_records(_get_user_group(user_id)):
            yield await self.update_session(record.data["id"])

    async def update_session(self, session_id: str, update: Callable[[Session], object] = lambda _: None) -> Session:
        """Apply any hand-off submission, then `update`, and store the session. A conflict calls `update` again."""
        async with self._locks.setdefault(session_id, asyncio.Lock()):
            while True:
                if not (record := await self._store.get_record(f"session:{session_id}")):
                    raise FormwrightError("Session not found")
                stored_json = orjson.dumps(record.data)
                state = _deserialize_state(record)
                session = Session(state, await self._get_definition(state.digest))
                await apply_handoff_submission(session, self._service)
                update(session)
                if orjson.dumps(_serialize_state(state)) == stored_json or await self._store_session(session, record):
                    return session

    async def _store_session(self, session: Session, record: Record) -> bool:
        """Write the next version of `record` and restart its retention period. Return False on a conflict."""
        expiry_time = time.time() + self._service.settings.retention_seconds
        await self._retain_definition(session.definition, expiry_time)
        return await self._store.put_record(record._replace(data=_serialize_state(session.state), drop_at=expiry_time))

    async def _retain_definition(self, definition: FormDefinition, expiry_time: float) -> None:
        """Keep `definition` until at least `expiry_time`. It has its own record so that session writes stay small."""
        key = f"definition:{definition.digest}"
        while self._definition_expiry_times.get(definition.digest, 0) < expiry_time:
            record = await self._store.get_record(key) or Record(
                key, {"format": FORMAT_VERSION, **definition.record_data}
            )
            stored_expiry_time = record.drop_at or 0
            if stored_expiry_time < expiry_time:
                stored_expiry_time = expiry_time + _DEFINITION_EXPIRY_MARGIN_SECONDS
                if not await self._store.put_record(record._replace(drop_at=stored_expiry_time)):
                    continue
            self._definition_expiry_times[definition.digest] = stored_expiry_time

    async def _get_definition(self, digest: str) -> FormDefinition:
        if digest in self._definitions:
            return self._definitions[digest]
        if not (record := await self._store.get_record(f"definition:{digest}")):
            raise FormwrightError(f"Form definition {digest} of this session is missing from the store.")
        return self._cache_definition(FormDefinition(**_read_record(record)))

    def _cache_definition(self, definition: FormDefinition) -> FormDefinition:
        if len(self._definitions) >= _MAX_CACHED_DEFINITIONS:
            del self._definitions[oldest_digest := next(iter(self._definitions))]
            self._definition_expiry_times.pop(oldest_digest, None)
        return self._definitions.setdefault(definition.digest, definition)


def _get_user_group(user_id: str) -> str:
    """Return the store group of `user_id`. An empty id gives "", which the store does not index."""
    return user_id and f"sessions:{derive_id(user_id, 24)}"


def _serialize_state(state: SessionState) -> JsonObject:
    return {"format": FORMAT_VERSION, **{_STORED_KEYS.get(name, name): value for name, value in vars(state).items()}}


def _deserialize_state(record: Record) -> SessionState:
    attribute_names = {key: name for name, key in _STORED_KEYS.items()}
    return SessionState(**{attribute_names.get(key, key): value for key, value in _read_record(record).items()})


def _read_record(record: Record) -> JsonObject:
    if (version := record.data["format"]) != FORMAT_VERSION:
        raise FormwrightError(f"Record {record.key} is stored in format {version}; expected {FORMAT_VERSION}.")
    return {key: value for key, value in record.data.items() if key != "format"}
