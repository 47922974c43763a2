"""Store uploaded files apart from answers, which hold only the remote file values issued here."""

import asyncio
import hashlib
import io
import re
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from typing import IO, Any, NamedTuple

import orjson

from formwright.json_values import JsonObject, Path, format_path
from formwright.limits import MAX_FILE_NAME_LENGTH
from formwright.providers.attachments import decode_attachment
from formwright.runtime.answers.question import Question
from formwright.runtime.files import is_accepted
from formwright.server.errors import FormNotFoundError, HttpError, InvalidAnswersError
from formwright.server.forms import ServedForm
from formwright.server.ids import encode_id
from formwright.server.settings import DAY_SECONDS
from formwright.server.stores import Store

UNREFERENCED_FILE_SECONDS = DAY_SECONDS
MAX_FILES_PER_SUBMISSION = 1000

# Each chunk is a write of its own, so that a large file does not delay other writes.
_CHUNK_BYTES = 512 * 1024
_MAX_CONCURRENT_WRITES = 4
_FILE_ID_PATTERN = re.compile(r"[A-Za-z0-9]{24}")
_LIST_INDEX_PATTERN = re.compile(r"\[\d+\]")
_NOT_UPLOADED_MESSAGE = "This file was not uploaded to this form, or has expired. Choose it again."


class Upload(NamedTuple):
    value: JsonObject
    """The remote file value that an answer holds."""
    content: IO[bytes]


class SubmittedFiles(NamedTuple):
    values: list[tuple[str, JsonObject]]
    """The field path and the remote value of every file in the answers."""
    inline_uploads: list[Upload]
    """The files that arrived inline and are not stored yet."""


def get_max_upload_bytes(served_form: ServedForm, field_path: str, name: str, mime: str) -> int:
    """Return the size limit for a file at `field_path`. Raise `InvalidAnswersError` if `name` or `mime` is invalid."""
    answers = served_form.file_answers.get(field_path) or served_form.file_answers.get(
        _LIST_INDEX_PATTERN.sub("", field_path)
    )
    if not answers:
        code, message = "unknown-field", "The form has no such question that takes a file."
    elif max(len(name), len(mime)) > MAX_FILE_NAME_LENGTH:
        code, message = "file", f"Choose a file whose name and type have at most {MAX_FILE_NAME_LENGTH:,} characters."
    elif accepting_answers := [answer for answer in answers if is_accepted(answer.get("accept", ""), name, mime)]:
        return max(int(answer["maxBytes"]) for answer in accepting_answers)
    else:
        code, message = "file-type", f"Choose a file of this kind: {answers[0]['accept']}."
    raise InvalidAnswersError([(field_path, code, message)])


def create_upload(base_url: str, form_id: str, name: str, mime: str, content: IO[bytes]) -> Upload:
    """Derive the file's id from its content, so that a retry stores no second copy."""
    digest = hashlib.sha256(orjson.dumps([form_id, name, mime]))
    content.seek(0)
    while chunk := content.read(_CHUNK_BYTES):
        digest.update(chunk)
    url = f"{base_url}/api/forms/{form_id}/files/{encode_id(digest.digest(), 24)}"
    return Upload({"kind": "remote", "name": name, "mime": mime, "size": content.tell(), "url": url}, content)


def extract_files(served_form: ServedForm, answers: JsonObject, base_url: str) -> SubmittedFiles:
    """Collect the files in valid `answers`, replacing each inline value with a remote value in place."""
    files = SubmittedFiles([], [])
    for path, value in (
        iterate_file_values(served_form.questionnaire.questions, answers) if served_form.file_answers else ()
    ):
        if len(files.values) == MAX_FILES_PER_SUBMISSION:
            message = f"Send at most {MAX_FILES_PER_SUBMISSION:,} files."
            raise InvalidAnswersError([(format_path(path), "too-large", message)])
        if value["kind"] == "inline":
            content = io.BytesIO(decode_attachment(value).data)
            files.inline_uploads.append(create_upload(base_url, served_form.id, value["name"], value["mime"], content))
            value |= files.inline_uploads[-1].value
            del value["dataUrl"]
        files.values.append((format_path(path), value))
    return files


class Uploads:
    """A file is stored as the chunks `ID.0`, `ID.1`, ... and its value as `ID.json`; in format 1, as one chunk `ID`."""

    def __init__(self, store: Store, quota_bytes: int) -> None:
        self._store = store
        self._quota_bytes = quota_bytes
        self._write_semaphore = asyncio.Semaphore(_MAX_CONCURRENT_WRITES)

    async def save_upload(self, key: str, upload: Upload) -> None:
        """Store `upload` until `UNREFERENCED_FILE_SECONDS` pass, unless `retain_submitted_files` retains it."""
        file_id, metadata = _get_file_id(upload.value), orjson.dumps(upload.value)
        drop_at, remaining_bytes = time.time() + UNREFERENCED_FILE_SECONDS, upload.value["size"] + len(metadata)
        upload.content.seek(0)
        # The value is written last, so that an incomplete file is never visible.
        for name in (*_get_chunk_names(file_id, upload.value["size"]), f"{file_id}.json"):
            async with self._write_semaphore:
                chunk = upload.content.read(_CHUNK_BYTES) or metadata
                remaining_bytes -= len(chunk)
                # A file that exceeds the quota fails at its first chunk, and so occupies nothing.
                quota = self._quota_bytes - remaining_bytes
                if not await self._store.put_file(key, name, chunk, drop_at=drop_at, quota=quota):
                    raise FormNotFoundError

    async def retain_submitted_files(self, key: str, files: SubmittedFiles) -> None:
        """Retain `files` with their form. Raise `InvalidAnswersError` for a value that was not issued for it."""
        inline_urls = {upload.value["url"] for upload in files.inline_uploads}
        problems = [
            (path, "file", _NOT_UPLOADED_MESSAGE)
            for path, value in files.values
            if value["url"] not in inline_urls and await self._get_issued_value(key, _get_file_id(value)) != value
        ]
        if problems:
            raise InvalidAnswersError(problems)
        for upload in files.inline_uploads:
            await self.save_upload(key, upload)
        for file_id, (path, value) in {_get_file_id(file[1]): file for file in files.values}.items():
            chunk_names = _get_chunk_names(file_id, value["size"])
            for names in (chunk_names, [file_id]):
                if await self._store.retain_files(key, [*names, f"{file_id}.json"]):
                    break
            else:
                raise InvalidAnswersError([(path, "file", _NOT_UPLOADED_MESSAGE)])

    async def open_file(self, key: str, file_id: str) -> tuple[JsonObject, AsyncIterator[bytes]]:
        """Return the value and the chunks of the file `file_id`."""
        if not (value := await self._get_issued_value(key, file_id)):
            raise HttpError(404, "file not found")
        return value, self._iterate_chunks(key, file_id, value["size"])

    async def _iterate_chunks(self, key: str, file_id: str, size: int) -> AsyncIterator[bytes]:
        if (format_1_content := await self._store.get_file(key, file_id)) is not None:
            yield format_1_content
            return
        for name in _get_chunk_names(file_id, size):
            if (chunk := await self._store.get_file(key, name)) is None:
                raise HttpError(404, "file not found")
            yield chunk

    async def _get_issued_value(self, key: str, file_id: str) -> JsonObject | None:
        metadata = _FILE_ID_PATTERN.fullmatch(file_id) and await self._store.get_file(key, f"{file_id}.json")
        return orjson.loads(metadata) if metadata else None


def _get_file_id(value: JsonObject) -> str:
    return str(value["url"]).rpartition("/")[2]


def _get_chunk_names(file_id: str, size: int) -> list[str]:
    return [f"{file_id}.{index}" for index in range(-(-size // _CHUNK_BYTES))]


def iterate_file_values(
    questions: Mapping[str, Question], answers: JsonObject, path: Path = ()
) -> Iterator[tuple[Path, JsonObject]]:
    """Yield the field path and the value of each file in valid `answers`, at every depth."""
    for field_id, value in answers.items():
        question = questions[field_id]
        if not (children := question.children):
            yield from _iterate_answer_files(question.answer, value, (*path, field_id))
        elif isinstance(value, list):
            for index, entry in enumerate(value):
                yield from iterate_file_values(children, entry, (*path, field_id, index))
        else:
            yield from iterate_file_values(children, value, (*path, field_id))


def _iterate_answer_files(answer: JsonObject, value: Any, path: Path) -> Iterator[tuple[Path, JsonObject]]:
    if isinstance(value, list):
        item_answer = answer | {"multiple": False} if answer.get("multiple") else answer["items"]
        for item in value:
            yield from _iterate_answer_files(item_answer, item, path)
    elif isinstance(value, dict) and answer["type"] == "file":
        yield path, value
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _iterate_answer_files(answer["properties"][name], part, path)
