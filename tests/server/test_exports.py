"""Test the CSV's headings, quoting and masking, and the streamed JSON listing."""

import csv
import io
import json
import tracemalloc
from pathlib import Path

import pytest

from formwright.api.masking import MASK
from formwright.converters.migration import load_definition
from formwright.server.exports import generate_csv_chunks, generate_json_chunks
from formwright.server.forms import ServedForm
from formwright.server.service import FormService
from formwright.server.stores import open_store
from tests.mcp.harness import build_field, build_form, build_group

pytestmark = pytest.mark.anyio

FORMAT_1_EXPORTS = json.loads((Path(__file__).parents[1] / "fixtures/format-1/csv-exports.json").read_text())
"""Stored definitions, each with a submission and the CSV that version 0.1.0 wrote for it."""
CITY_SCHEMA = {"type": "string", "title": "City"}
SECTIONED_FORM = build_form(
    build_field("home_city", label="City"),
    build_field("zip"),
    build_field("work_city", label="City"),
    sections=[
        {"id": "home", "title": "Home", "fieldIds": ["home_city", "zip"]},
        {"id": "work", "title": "Work", "fieldIds": ["work_city"]},
    ],
)


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def service():
    async with open_store("memory") as store:
        yield FormService(store)


async def create_answered_form(service, form, *answer_sets):
    form_id = (await service.create_form(form | {"persistent": True}))["form_id"]
    for answers in answer_sets:
        await service.submit_answers(form_id, answers)
    return await service.get_served_form(form_id)


async def export_csv(service, served_form, by_id=False):
    chunks = generate_csv_chunks(served_form, service.iterate_submission_batches(served_form.id), by_id, bom=False)
    return b"".join([chunk async for chunk in chunks]).decode()


async def export_answer_columns(service, served_form, by_id=False):
    return [row[4:] for row in csv.reader(io.StringIO(await export_csv(service, served_form, by_id), newline=""))]


@pytest.mark.parametrize("text", ["fine;=1+2", "fine\t=1+2"])
async def test_cell_with_another_delimiter_is_quoted(service, text):
    served_form = await create_answered_form(service, build_form(build_field("note", label=text)), {"note": text})
    header, row, _ = (await export_csv(service, served_form)).split("\n")
    assert header.endswith(f',"{text}"')
    assert row.endswith(f',"{text}"')


async def test_secret_is_masked_and_an_unanswered_one_is_empty(service):
    form = build_form(build_field("user"), build_field("word", hints={"display": "password"}))
    served_form = await create_answered_form(service, form, {"user": "ada", "word": "hunter2"}, {"user": "bob"})
    assert await export_answer_columns(service, served_form) == [["User", "Word"], ["ada", MASK], ["bob", ""]]


async def test_repeated_heading_is_qualified_by_its_section(service):
    served_form = await create_answered_form(service, SECTIONED_FORM)
    assert await export_answer_columns(service, served_form) == [["Home › City", "Zip", "Work › City"]]


async def test_repeated_heading_of_a_schema_is_qualified_by_its_object(service):
    home = {"type": "object", "title": "Home", "properties": {"city": CITY_SCHEMA, "zip": {"type": "string"}}}
    work = {"type": "object", "title": "Work", "properties": {"city": CITY_SCHEMA}}
    served_form = await create_answered_form(service, {"properties": {"home": home, "work": work}})
    assert await export_answer_columns(service, served_form) == [["Home › City", "Zip", "Work › City"]]
    assert await export_answer_columns(service, served_form, by_id=True) == [["home.city", "home.zip", "work.city"]]


@pytest.mark.parametrize("submission_count", [0, 1, 3])
@pytest.mark.parametrize("options", [{"separators": (",", ":")}, {"indent": 2}], ids=["compact", "indented"])
async def test_json_listing_spanning_several_batches_is_well_formed(service, submission_count, options):
    answer_sets = [{"note": "x\n" * 300_000}] * submission_count
    served_form = await create_answered_form(service, build_form(build_field("note")), *answer_sets)
    state, batches = await service.get_form_state(served_form.id), service.iterate_submission_batches(served_form.id)
    text = b"".join([chunk async for chunk in generate_json_chunks(state, batches, "indent" in options)]).decode()
    assert [submission["answers"] for submission in json.loads(text)["submissions"]] == answer_sets
    assert text == json.dumps(json.loads(text), **options)


async def test_group_has_a_column_per_field_and_repeated_group_has_one_json_column(service):
    door = build_group("door", build_field("floor", "number"), build_field("password"))
    bags = build_group("bags", build_field("pin"), multiple=True)
    guests = build_group("guests", build_field("name"), bags, multiple=True)
    form = build_form(build_group("home", build_field("city"), door), guests, build_field("start", "time"))
    home = {"city": "=Oslo", "door": {"floor": 2, "password": "hunter2"}}
    answers = {"home": home, "guests": [{"name": "Ada", "bags": [{"pin": "hunter2"}]}], "start": "09:30"}
    served_form = await create_answered_form(service, form, answers, {})
    assert await export_answer_columns(service, served_form) == [
        ["Home › City", "Home › Door › Floor", "Home › Door › Password", "Guests", "Start"],
        ["'=Oslo", "2", MASK, f'[{{"name":"Ada","bags":[{{"pin":"{MASK}"}}]}}]', "09:30"],
        [""] * 5,
    ]
    header, *_ = await export_answer_columns(service, served_form, by_id=True)
    assert header == ["home.city", "home.door.floor", "home.door.password", "guests", "start"]


async def export_document(service, schema, document):
    form_id = (await service.create_form(schema | {"persistent": True}, values=document))["form_id"]
    served_form = await service.get_served_form(form_id)
    await service.submit_answers(form_id, served_form.definition.initial_answers)
    return dict(zip(*await export_answer_columns(service, served_form), strict=True))


async def test_cells_of_a_schema_form_hold_the_documents_values(service):
    line = {"properties": {"size": {"enum": [1, 2]}, "word": {"type": "string", "format": "password"}}}
    properties = {
        "kind": {"const": "order"},
        "code": {"type": ["string", "integer"]},
        "grid": {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}},
        "lines": {"type": "array", "items": line},
        "labels": {"type": "object", "additionalProperties": {"type": "string"}},
    }
    document = {"kind": "order", "code": 5, "grid": [[1, 2], [3]], "lines": [{"size": 2, "word": "hunter2"}]}
    schema = {"properties": properties, "required": ["kind"], "additionalProperties": {"type": "integer"}}
    assert await export_document(service, schema, document | {"labels": {"a": "b"}, "extra": 7}) == {
        "Code": "5",
        "Grid": "[[1,2],[3]]",
        "Lines": f'[{{"size":2,"word":"{MASK}"}}]',
        "Labels": '{"a":"b"}',
        "Other properties": '{"extra":7}',
    }


async def test_schema_whose_root_is_an_array_has_one_column(service):
    assert await export_document(service, {"type": "array", "items": {"type": "integer"}}, [1, 2]) == {"Value": "[1,2]"}


@pytest.mark.parametrize("by_id", [False, True])
@pytest.mark.parametrize("stored", FORMAT_1_EXPORTS.values(), ids=FORMAT_1_EXPORTS)
async def test_format_1_form_keeps_its_columns(stored, by_id):
    async def iterate_batches():
        yield [json.dumps(stored["submission"]).encode()]

    served_form = ServedForm("id", load_definition(stored["definition"]), max_upload_bytes=1)
    chunks = [chunk async for chunk in generate_csv_chunks(served_form, iterate_batches(), by_id, bom=False)]
    assert b"".join(chunks).decode() == stored["csv_by_id" if by_id else "csv"]


async def test_csv_memory_does_not_grow_with_the_number_of_submissions(tmp_path):
    submission_count, submission_bytes = 40, 1_000_000
    async with open_store(tmp_path / "forms.db") as store:
        service, answer_sets = FormService(store), [{"note": "x" * submission_bytes}] * submission_count
        served_form = await create_answered_form(service, build_form(build_field("note")), *answer_sets)
        tracemalloc.start()
        chunks = generate_csv_chunks(
            served_form, service.iterate_submission_batches(served_form.id), by_id=False, bom=False
        )
        total_bytes = sum([len(chunk) async for chunk in chunks])
        peak_bytes = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert total_bytes > submission_count * submission_bytes > 2 * peak_bytes
