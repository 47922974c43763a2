"""Read and write the store records of forms: the form itself, its tombstone, and the claim on its idempotency key."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from formwright.json_values import JsonObject
from formwright.server.errors import FormNotFoundError, HttpError, StoreError
from formwright.server.forms import Status
from formwright.server.ids import derive_id, generate_random_id
from formwright.server.settings import DAY_SECONDS
from formwright.server.stores import Record, Store

FORM_ID_LENGTH = 10
_FORM_ID_PATTERN = re.compile(r"[A-Za-z0-9]{1,64}")
_TOMBSTONE_SECONDS = 365 * DAY_SECONDS
_CONFLICT_MESSAGES = {
    "reviewing": "form already answered; the answers are being reviewed",
    "submitted": "form already answered",
    "cancelled": "form was declined",
    "closed": "form is closed",
}


def get_record_key(form_id: str) -> str:
    if not _FORM_ID_PATTERN.fullmatch(form_id):
        raise HttpError(400, "invalid form id")
    return f"form:{form_id}"


def get_form_id(record: Record) -> str:
    return record.key.partition(":")[2]


def get_status(record: Record) -> Status:
    status: Status = record.data["status"]
    expires_at = record.data["expires_at"]
    return "expired" if status == "pending" and expires_at and time.time() >= expires_at else status


def get_title(record: Record) -> str:
    definition = record.data.get("definition")
    # Format 1 has the title only inside its definition, and a tombstone has neither.
    return str((definition["form"] if isinstance(definition, dict) else record.data).get("title", ""))


def get_expiry_time(record: Record) -> float | None:
    expires_at: float | None = record.data["expires_at"]
    return expires_at if record.data["status"] in ("pending", "expired") else record.drop_at


def require_pending(record: Record) -> None:
    status = get_status(record)
    if status == "expired":
        raise FormNotFoundError(is_expired=True)
    if status != "pending":
        raise HttpError(409, _CONFLICT_MESSAGES[status], status=status)


class FormRecords:
    """A tombstone outlives an ephemeral form, and holds no user content, so that the form can report `expired`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def find_form_or_tombstone(self, form_id: str) -> Record | None:
        if record := await self._store.get_record(get_record_key(form_id)):
            return record
        tombstone = await self._store.get_record(f"tombstone:{form_id}")
        return tombstone if tombstone and tombstone.data["expires_at"] <= time.time() else None

    async def get_form(self, form_id: str) -> Record:
        record = await self.find_form_or_tombstone(form_id)
        if not record or "definition" not in record.data:
            raise FormNotFoundError(is_expired=record is not None)
        return record

    def iterate_forms(self) -> AsyncIterator[Record]:
        return self._store.iterate_records("forms")

    async def insert_form(self, form_id: str, data: JsonObject, drop_at: float | None) -> bool:
        return await self.update_form(Record(get_record_key(form_id), data, group="forms", drop_at=drop_at))

    async def update_form(self, record: Record) -> bool:
        """Write `record`, or return False on a version conflict."""
        if not record.drop_at:
            return await self._store.put_record(record)
        # The two writes share a commit. After a version conflict, the tombstone differs only by milliseconds.
        is_written, _ = await asyncio.gather(
            self._store.put_record(record), self._put_tombstone(record, record.drop_at)
        )
        return is_written

    async def delete_form(self, form_id: str) -> None:
        if not (record := await self.find_form_or_tombstone(form_id)):
            raise FormNotFoundError
        for key in filter(None, (record.data.get("claim"), get_record_key(form_id), f"tombstone:{form_id}")):
            await self._store.delete_record(key)

    async def claim_form_id(self, claim_key: str, fingerprint: str, drop_at: float | None) -> str:
        """Return the random form id that is bound to `claim_key`, binding a new one if this is the first claim."""
        while not (claim := await self._store.get_record(claim_key)):
            data = {"form_id": generate_random_id(FORM_ID_LENGTH), "fingerprint": fingerprint}
            await self._store.put_record(Record(claim_key, data, drop_at=drop_at and drop_at + _TOMBSTONE_SECONDS))
        if claim.data["fingerprint"] != fingerprint:
            raise HttpError(409, "key was already used with a different form or different values")
        return str(claim.data["form_id"])

    async def _put_tombstone(self, record: Record, drop_at: float) -> None:
        key = f"tombstone:{get_form_id(record)}"
        data = {name: record.data.get(name) for name in ("created_at", "protected", "claim")}
        data |= {"status": "expired", "expires_at": get_expiry_time(record)}
        with suppress(StoreError):  # Only the write of the form decides whether the request succeeds.
            previous_record = await self._store.get_record(key) if record.version else None
            version = previous_record.version if previous_record else 0
            await self._store.put_record(Record(key, data, version, drop_at=drop_at + _TOMBSTONE_SECONDS))


def get_claim_key(key: str, is_protected: bool) -> str:
    """Return the record key for `key`. Anonymous callers have their own namespace, so they cannot read the owner's."""
    return f"claim:{'owner' if is_protected else 'anonymous'}:{derive_id(key, 32)}"
