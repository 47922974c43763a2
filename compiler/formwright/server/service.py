"""Implement the form lifecycle without HTTP, for the API, the pages and the MCP server."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from typing import IO
from weakref import WeakValueDictionary

import orjson

from formwright.converters.definition import Definition
from formwright.ir.model import Spec
from formwright.json_values import JsonObject
from formwright.server.creation import convert_source, serialize_source
from formwright.server.encoded_submission import EncodedSubmission, apply_to_submission, encode_review, find_field_paths
from formwright.server.errors import FormNotFoundError, HttpError, InvalidAnswersError
from formwright.server.form_records import (
    FORM_ID_LENGTH,
    FormRecords,
    get_claim_key,
    get_expiry_time,
    get_form_id,
    get_record_key,
    get_status,
    get_title,
    require_pending,
)
from formwright.server.forms import FormState, ServedForm, SubmittedAnswers, format_timestamp
from formwright.server.ids import derive_id, generate_random_id
from formwright.server.settings import DAY_SECONDS, MIB, Settings
from formwright.server.stores import Record, Store
from formwright.server.submissions import SubmissionValidator
from formwright.server.uploads import Uploads, create_upload

PENDING_LIFETIME_SECONDS = DAY_SECONDS

# A persistent form is open only at this version, so an append cannot race with closing it.
_PENDING_VERSION = 1
_MAX_KEY_LENGTH = 1000
_MAX_CACHED_FORMS = 128
_MAX_CACHED_BYTES = 6 * MIB


class FormService:
    """A form is one record, so the store's compare-and-set resolves every race. Methods raise `HttpError`."""

    def __init__(self, store: Store, settings: Settings | None = None, spec: Spec | None = None) -> None:
        """`spec` is the default for Formloom forms that are created without one. The caller closes `store`."""
        self.store = store
        self.settings = settings or Settings()
        self._spec = spec
        self._records = FormRecords(store)
        self._uploads = Uploads(store, self.settings.upload_quota_bytes)
        self._validator = SubmissionValidator()
        self._form_cache: dict[str, ServedForm] = {}
        self._load_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create_form(
        self,
        source: object,
        *,
        values: object = None,
        spec: Spec | None = None,
        key: object = None,
        review: bool = False,
        protected: bool = True,
        allow_invalid_values: bool = False,
    ) -> JsonObject:
        """Serve a formloop spec, a Formloom form or a JSON Schema, prefilled with `values`.

        The same `key` returns the same form. With `review`, a submission awaits `complete_review`. Unless the form is
        `protected`, its id grants read access on a server that has no secret.
        """
        if key is not None and not (isinstance(key, str) and 0 < len(key) <= _MAX_KEY_LENGTH):
            raise HttpError(400, f"invalid key {key!r:.60}: expected a string of 1 to {_MAX_KEY_LENGTH} characters")
        serialized = serialize_source(source, values)
        definition = await convert_source(source, values, spec or self._spec, serialized, allow_invalid_values)
        is_persistent = definition.form.get("persistent") is True
        if review and is_persistent:
            raise HttpError(400, "form is persistent; review requires an ephemeral form")
        now = time.time()
        expires_at = None if is_persistent else now + PENDING_LIFETIME_SECONDS
        drop_at = expires_at and expires_at + self.settings.retention_seconds
        data: JsonObject = {"status": "pending", "created_at": now, "expires_at": expires_at}
        # Most requests read the record but not the definition, and text is many times faster to decode than objects.
        data |= {"definition": orjson.dumps(definition).decode(), "title": definition.form.get("title", "")}
        data |= {"protected": protected, "review": review}
        form_id, existing_record = generate_random_id(FORM_ID_LENGTH), None
        if key:
            data["claim"] = claim_key = get_claim_key(key, protected)
            form_id = await self._records.claim_form_id(claim_key, derive_id(serialized, 32), drop_at)
            existing_record = await self._records.find_form_or_tombstone(form_id)
        if not existing_record and not await self._records.insert_form(form_id, data, drop_at):
            existing_record = await self._records.get_form(form_id)
        if existing_record:
            expires_at = get_expiry_time(existing_record)
        response = {
            "form_id": form_id,
            "form_url": self.settings.get_form_url(form_id),
            "results_url": self.settings.get_results_url(form_id),
            "persistent": is_persistent,
            "expires_in_seconds": expires_at and max(round(expires_at - now), 0),
        }
        if key:
            response["status"] = get_status(existing_record) if existing_record else "pending"
        return response | ({"warnings": definition.warnings} if definition.warnings else {})

    async def get_served_form(self, form_id: str) -> ServedForm:
        """Return the questions. They are cached, so only `get_form_state` reports whether the form still exists."""
        if served_form := self._form_cache.get(form_id):
            return served_form
        # Concurrent first requests load the form once.
        async with self._load_locks.setdefault(form_id, asyncio.Lock()):
            return self._form_cache.get(form_id) or await self._load_served_form(form_id)

    async def get_form_state(self, form_id: str) -> FormState:
        return await self._build_state(await self._get_form_or_tombstone(form_id))

    async def get_persistent_form_state(self, form_id: str) -> FormState:
        """Return the state of a form whose submissions will be listed. Raise `HttpError` if it is ephemeral."""
        state = await self.get_form_state(form_id)
        if not state.persistent:
            raise HttpError(400, f"form is ephemeral; read its answer with wait, or from /api/response/{form_id}")
        return state

    async def is_protected(self, form_id: str) -> bool:
        record = await self._records.find_form_or_tombstone(form_id)
        return bool(record and record.data.get("protected"))

    async def list_forms(self) -> AsyncIterator[FormState]:
        """Yield the state of every form, oldest first."""
        async for record in self._records.iterate_forms():
            yield await self._build_state(record)

    async def submit_answers(
        self, form_id: str, answers: object, respondent: object = None, *, key: str = ""
    ) -> JsonObject:
        """Store valid `answers` and return the submission. A repeat with the same `key` returns the first one."""
        body = orjson.dumps({"answers": answers, "respondent": respondent})
        submission, _ = await self.submit_json(form_id, body, key=key)
        return dict(orjson.loads(submission.content))

    async def submit_json(self, form_id: str, body: bytes, *, key: str = "") -> tuple[EncodedSubmission, bool]:
        """Store the JSON text `{answers, respondent}`. Return the submission, and whether the form has a review."""
        served_form = await self.get_served_form(form_id)
        submission_id = derive_id(f"{form_id} {key}", 12) if key else generate_random_id(12)
        record = None if served_form.persistent else await self._records.get_form(form_id)
        has_review = bool(record and record.data.get("review"))
        if record and not has_review:
            previous_submission = EncodedSubmission.from_record_data(record.data)
            if not previous_submission or previous_submission.id != submission_id:
                require_pending(record)
        submission, files = await self._validator.prepare_submission(
            served_form, body, submission_id, self.settings.base_url
        )
        # An ended form stores no more files, but still confirms a retry.
        if files.values and get_status(record or await self._records.get_form(form_id)) == "pending":
            await self._uploads.retain_submitted_files(get_record_key(form_id), files)
        stored_submission = await (
            self._store_submission(record, submission) if record else self._append_submission(form_id, submission)
        )
        if stored_submission.fingerprint != submission.fingerprint:
            raise HttpError(409, "already submitted with different answers", status="submitted")
        return stored_submission, has_review

    async def wait_for_review(self, form_id: str, fingerprint: str, timeout: float) -> bool:
        """Return whether the submission is accepted within `timeout`. Raise `InvalidAnswersError` if it is rejected."""

        def is_decided(current: Record, state: FormState) -> bool:
            return state.status != "reviewing" or current.data["fingerprint"] != fingerprint

        record, state = await self._wait_for_record(form_id, timeout, is_decided)
        if state.status in ("reviewing", "submitted") and record.data["fingerprint"] == fingerprint:
            return state.status == "submitted"
        if (rejection := record.data.get("rejection")) and rejection["fingerprint"] == fingerprint:
            raise InvalidAnswersError(rejection["problems"])
        require_pending(record)
        return False

    async def get_review_json(self, form_id: str) -> bytes:
        """Return `{review_id, answers}` for the submission that awaits review."""
        record, served_form = await self._get_reviewing_record(form_id), await self.get_served_form(form_id)
        return await apply_to_submission(encode_review, record.data["submission"].encode(), served_form, record.version)

    async def complete_review(self, form_id: str, review_id: object, errors: Sequence[tuple[str, str]]) -> None:
        """Accept the submission, or reject it with `(path, message)` errors and reopen the form."""
        record = await self._get_reviewing_record(form_id)
        changes: JsonObject = {"status": "submitted"}
        if errors:
            served_form = await self.get_served_form(form_id)
            paths = [path for path, _ in errors]
            paths = await apply_to_submission(find_field_paths, record.data["submission"].encode(), served_form, paths)
            problems = [(path, "rejected", message) for path, (_, message) in zip(paths, errors, strict=True)]
            rejection = {name: record.data[name] for name in ("submission_id", "fingerprint")} | {"problems": problems}
            changes = {"status": "pending", "submission": None, "rejection": rejection}
            changes["expires_at"] = time.time() + PENDING_LIFETIME_SECONDS
        if review_id != record.version or not await self._update_form(record, **changes):
            raise HttpError(409, f"review_id {review_id!r:.60} is not the current review")

    async def cancel_form(self, form_id: str, reason: str | None = None) -> None:
        """Record that the respondent declines to answer."""
        while get_status(record := await self._records.get_form(form_id)) != "cancelled":
            if record.data["expires_at"] is None:
                raise HttpError(400, f"form is persistent; cancel requires an ephemeral form, and {form_id} is not one")
            require_pending(record)
            await self._update_form(record, status="cancelled", reason=reason)

    async def close_form(self, form_id: str) -> FormState:
        """Stop accepting answers, and keep the stored ones."""
        while get_status(record := await self._get_form_or_tombstone(form_id)) in ("pending", "reviewing"):
            await self._update_form(record, status="closed")
        return await self._build_state(record)

    async def delete_form(self, form_id: str) -> None:
        """Delete the form with its answers and uploads, and release its key."""
        self._form_cache.pop(form_id, None)
        await self._records.delete_form(form_id)

    async def wait_for_form(self, form_id: str, timeout: float, *, count: int | None = None) -> FormState:
        """Return the state once it is not `pending`, has `count` submissions, or `timeout` seconds have passed."""

        def is_done(_: Record, state: FormState) -> bool:
            return state.status != "pending" or (count is not None and state.count >= count)

        return (await self._wait_for_record(form_id, timeout, is_done))[1]

    async def get_accepted_submission(self, form_id: str) -> EncodedSubmission | None:
        record = await self._get_form_or_tombstone(form_id)
        return EncodedSubmission.from_record_data(record.data) if get_status(record) == "submitted" else None

    async def read_answer(self, form_id: str) -> SubmittedAnswers | None:
        """Return the accepted submission of an ephemeral form, if there is one. Reading changes nothing."""
        if not (encoded := await self.get_accepted_submission(form_id)):
            return None
        served_form, submission = await self.get_served_form(form_id), orjson.loads(encoded.content)
        answers, respondent = served_form.get_owner_answers(submission), submission.get("respondent")
        return SubmittedAnswers(
            form_id, served_form.title, answers, submission["answers"], respondent, submission["submitted_at"]
        )

    async def iterate_submission_batches(
        self, form_id: str, start: int = 0, stop: int | None = None
    ) -> AsyncIterator[list[bytes]]:
        """Yield the submissions `start:stop` as JSON, oldest first, in batches of at most 1 MiB or one submission."""
        record = await self._records.get_form(form_id)
        if start == 0 and (submission := EncodedSubmission.from_record_data(record.data)):
            yield [submission.content]
        count = await self.store.count_log_entries(record.key)
        stop = count if stop is None else min(stop, count)
        while start < stop:
            if not (entries := await self.store.read_log_entries(record.key, start, stop)):
                raise FormNotFoundError
            start += len(entries)
            yield entries

    async def upload_file(self, form_id: str, name: str, mime: str, content: IO[bytes]) -> JsonObject:
        """Store a file for a pending form, and return the file value to answer with."""
        require_pending(await self._records.get_form(form_id))
        upload = await asyncio.to_thread(create_upload, self.settings.base_url, form_id, name, mime, content)
        await self._uploads.save_upload(get_record_key(form_id), upload)
        return upload.value

    async def open_file(self, form_id: str, file_id: str) -> tuple[JsonObject, AsyncIterator[bytes]]:
        """Return the value and the chunks of an uploaded file."""
        return await self._uploads.open_file(get_record_key(form_id), file_id)

    async def download_file(self, form_id: str, file_id: str) -> tuple[JsonObject, bytes]:
        """Return the value and the whole content of an uploaded file."""
        value, chunks = await self.open_file(form_id, file_id)
        return value, b"".join([chunk async for chunk in chunks])

    async def _load_served_form(self, form_id: str) -> ServedForm:
        stored_definition = (await self._records.get_form(form_id)).data["definition"]
        definition = await asyncio.to_thread(_decode_definition, stored_definition)
        served_form = await asyncio.to_thread(ServedForm, form_id, definition, self.settings.max_upload_bytes)
        while self._form_cache and (
            len(self._form_cache) >= _MAX_CACHED_FORMS
            or served_form.size + sum(cached.size for cached in self._form_cache.values()) > _MAX_CACHED_BYTES
        ):
            del self._form_cache[next(iter(self._form_cache))]
        self._form_cache[form_id] = served_form
        return served_form

    async def _append_submission(self, form_id: str, submission: EncodedSubmission) -> EncodedSubmission:
        """Return `submission`, or the earlier one with the same id."""
        entry = await self.store.append_log_entry(
            get_record_key(form_id),
            _PENDING_VERSION,
            submission.id,
            submission.content,
            self.settings.submission_quota_bytes,
        )
        if entry is None:
            require_pending(await self._records.get_form(form_id))
            raise FormNotFoundError
        return (
            submission if entry == submission.content else await apply_to_submission(EncodedSubmission.from_dict, entry)
        )

    async def _store_submission(self, record: Record, submission: EncodedSubmission) -> EncodedSubmission:
        """Return `submission`, or the earlier one that it repeats."""
        has_review = record.data.get("review")
        while True:
            previous_submission = EncodedSubmission.from_record_data(record.data)
            # A page that is reloaded during a review may send the same answers under a new key.
            if previous_submission and (
                previous_submission.fingerprint == submission.fingerprint
                if has_review
                else previous_submission.id == submission.id
            ):
                return previous_submission
            require_pending(record)
            rejection = record.data.get("rejection")
            if rejection and (rejection["submission_id"], rejection["fingerprint"]) == submission[:2]:
                raise InvalidAnswersError(rejection["problems"])
            status = "reviewing" if has_review else "submitted"
            if await self._update_form(record, status=status, **submission.to_record_data()):
                return submission
            record = await self._records.get_form(get_form_id(record))

    async def _update_form(self, record: Record, **changes: object) -> bool:
        """Apply `changes` and restart the retention period. Return False on a version conflict."""
        data = {**record.data, **changes}
        retained_from = data["expires_at"] if data["status"] == "pending" else time.time()
        drop_at = record.drop_at and retained_from + self.settings.retention_seconds
        return await self._records.update_form(record._replace(data=data, drop_at=drop_at))

    async def _get_form_or_tombstone(self, form_id: str) -> Record:
        if record := await self._records.find_form_or_tombstone(form_id):
            return record
        self._form_cache.pop(form_id, None)
        raise FormNotFoundError

    async def _get_reviewing_record(self, form_id: str) -> Record:
        record = await self._records.get_form(form_id)
        if (status := get_status(record)) != "reviewing":
            raise HttpError(409, "no submission awaits review", status=status)
        return record

    async def _wait_for_record(
        self, form_id: str, timeout: float, is_done: Callable[[Record, FormState], bool]
    ) -> tuple[Record, FormState]:
        deadline = time.monotonic() + timeout
        with self.store.watch_record(get_record_key(form_id)) as change_event:
            while True:
                change_event.clear()
                record = await self._get_form_or_tombstone(form_id)
                state, remaining_seconds = await self._build_state(record), deadline - time.monotonic()
                if is_done(record, state) or remaining_seconds <= 0:
                    return record, state
                if expires_at := get_expiry_time(record):
                    remaining_seconds = min(remaining_seconds, expires_at - time.time())
                del record  # It can be megabytes, and there can be thousands of waits.
                with suppress(TimeoutError):
                    async with asyncio.timeout(remaining_seconds):
                        await change_event.wait()

    async def _build_state(self, record: Record) -> FormState:
        form_id, data, expires_at = get_form_id(record), record.data, get_expiry_time(record)
        is_persistent = data["expires_at"] is None
        return FormState(
            form_id=form_id,
            title=get_title(record),
            status=get_status(record),
            persistent=is_persistent,
            count=await self.store.count_log_entries(record.key)
            if is_persistent
            else int(bool(data.get("submission"))),
            created_at=format_timestamp(data["created_at"]),
            expires_at=format_timestamp(expires_at) if expires_at else None,
            reason=data.get("reason"),
            form_url=self.settings.get_form_url(form_id),
            results_url=self.settings.get_results_url(form_id),
        )


def _decode_definition(stored: str | JsonObject) -> Definition:
    from formwright.converters.migration import load_definition

    # Format 1 holds an object in place of the text.
    return load_definition(orjson.loads(stored) if isinstance(stored, str) else stored)
