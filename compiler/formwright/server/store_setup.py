"""Prepare a store for serving: enforce the access settings that it was served with, and migrate its records."""

import time
from contextlib import suppress
from datetime import datetime

from formwright.server.errors import HttpError, StoreError
from formwright.server.form_records import FormRecords
from formwright.server.settings import Settings
from formwright.server.stores import Record, Store

_ACCESS_KEY = "server:access"
_FORMAT_KEY = "server:format"
_RECORD_FORMAT = 2


class AccessDowngradeError(HttpError):
    def __init__(self, store_name: str, variables: list[str]) -> None:
        super().__init__(
            503,
            f"Store {store_name} was last served with {' and '.join(variables)}, which this server does not have. "
            "Set the same variables, or run `formwright serve --reset-access` to stop requiring them.",
        )


class StoreSetup:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self.is_complete = False

    async def prepare_store(self) -> None:
        """Raise `AccessDowngradeError` if the store requires a variable that is unset, or `StoreError` if unknown."""
        variables = {"WEBHOOK_SECRET": self._settings.secret, "FORMS_AUTH_USER": self._settings.basic_auth}
        configured_names = [name for name, value in variables.items() if value]
        record = await self._store.get_record(_ACCESS_KEY) or Record(_ACCESS_KEY, {"required": []})
        if missing_names := [name for name in record.data["required"] if name not in configured_names]:
            raise AccessDowngradeError(self._store.name, missing_names)
        with suppress(StoreError):  # A full store must still serve reads and deletes.
            updated_record = record._replace(data={"required": configured_names})
            if updated_record == record or await self._store.put_record(updated_record):
                await migrate_records(self._store, self._settings.retention_seconds)
                self.is_complete = True


async def reset_access_requirements(store: Store) -> None:
    await store.delete_record(_ACCESS_KEY)


async def migrate_records(store: Store, retention_seconds: float) -> None:
    """Apply `retention_seconds`, once, to the answers and MCP sessions that were stored in format 1."""
    if await store.get_record(_FORMAT_KEY):
        return
    for key_prefix in ("session:", "definition:"):
        await store.set_default_drop_time(key_prefix, time.time() + retention_seconds)
    records = FormRecords(store)
    async for record in records.iterate_forms():
        if record.drop_at and isinstance(submission := record.data.get("submission"), dict):
            drop_at = datetime.fromisoformat(submission["submitted_at"]).timestamp() + retention_seconds
            if drop_at > record.drop_at:
                await records.update_form(record._replace(drop_at=drop_at))
    await store.put_record(Record(_FORMAT_KEY, {"format": _RECORD_FORMAT}))
