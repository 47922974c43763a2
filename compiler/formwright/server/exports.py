"""Stream a form's submissions as JSON or CSV, encoding one batch at a time off the event loop."""

import asyncio
import codecs
import re
from collections.abc import AsyncIterator, Iterable

import orjson

from formwright.json_values import ABSENT
from formwright.server.csv_columns import CsvColumns
from formwright.server.encoded_submission import is_large_batch
from formwright.server.forms import FormState, ServedForm
from formwright.server.worker import run_in_worker

_CHUNK_BYTES = 128 * 1024
_FIXED_COLUMNS = ("submission_id", "submitted_at", "respondent_name", "respondent_email")
# Spreadsheets skip leading whitespace, and some accept the full-width operators.
_FORMULA = re.compile(r"[\t\r\n]|\s*+[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]++(\.[0-9]++)?([eE][+-]?[0-9]++)?")


async def generate_json_chunks(
    state: FormState, batches: AsyncIterator[list[bytes]], indent: bool
) -> AsyncIterator[bytes]:
    """Yield `{form_id, form_title, count, submissions}` for the JSON-encoded submissions in `batches`."""
    listing = {"form_id": state.form_id, "form_title": state.title, "count": state.count, "submissions": []}
    head, _, tail = orjson.dumps(listing, option=orjson.OPT_INDENT_2 if indent else 0).rpartition(b"]")
    yield head
    separator = b""
    async for batch in batches:
        yield separator
        run_job = run_in_worker if is_large_batch(batch) else asyncio.to_thread
        async for chunk in _split_content(await run_job(_indent_submissions, batch) if indent else b",".join(batch)):
            yield chunk
        separator = b","
    yield (b"\n  ]" if indent and separator else b"]") + tail


def _indent_submissions(batch: list[bytes]) -> bytes:
    documents = (b"\n" + orjson.dumps(orjson.loads(entry), option=orjson.OPT_INDENT_2) for entry in batch)
    return b",".join(documents).replace(b"\n", b"\n    ")


async def generate_csv_chunks(
    served_form: ServedForm, batches: AsyncIterator[list[bytes]], by_id: bool, bom: bool
) -> AsyncIterator[bytes]:
    """Yield a header and one row for each JSON-encoded submission in `batches`, with secret answers masked."""
    columns = await asyncio.to_thread(CsvColumns, served_form)
    headings = await asyncio.to_thread(columns.build_headings, by_id, _FIXED_COLUMNS)
    yield (codecs.BOM_UTF8 if bom else b"") + _encode_row([*_FIXED_COLUMNS, *headings])
    async for batch in batches:
        job = (
            run_in_worker(_encode_form_rows, served_form, batch)
            if is_large_batch(batch)
            else asyncio.to_thread(_encode_rows, columns, batch)
        )
        async for chunk in _split_content(await job):
            yield chunk


async def _split_content(content: bytes) -> AsyncIterator[bytes]:
    for offset in range(0, len(content), _CHUNK_BYTES):
        yield content[offset : offset + _CHUNK_BYTES]
        await asyncio.sleep(0)  # Sending does not yield to other requests unless the socket's buffer is full.


def _encode_form_rows(served_form: ServedForm, batch: list[bytes]) -> bytes:
    return _encode_rows(CsvColumns(served_form), batch)


def _encode_rows(columns: CsvColumns, batch: list[bytes]) -> bytes:
    rows = []
    for submission in map(orjson.loads, batch):
        respondent = submission.get("respondent", {})
        cells = [submission["submission_id"], submission["submitted_at"], *map(respondent.get, ("name", "email"))]
        rows.append(_encode_row(cells + columns.read_cells(submission)))
    return b"".join(rows)


def _encode_row(values: Iterable[object]) -> bytes:
    return ",".join(map(_encode_cell, values)).encode() + b"\n"


def _encode_cell(value: object) -> str:
    if value is None or value is ABSENT:
        return ""
    if not isinstance(value, str):
        text = orjson.dumps(value).decode()
    else:
        text = f"'{value}" if _FORMULA.match(value) and not _NEGATIVE_NUMBER.fullmatch(value) else value
    # A spreadsheet may also split on a semicolon or a tab, which would start a new cell with unescaped text.
    # These substring searches are several times faster than one regular expression.
    if "," in text or '"' in text or "\n" in text or "\r" in text or ";" in text or "\t" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
