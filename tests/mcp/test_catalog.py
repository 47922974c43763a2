import json

import pytest

from formwright.mcp.sessions.catalog import Catalog
from tests.mcp.harness import build_field, build_form

SCHEMA = {"title": "Contact", "type": "object", "properties": {"email": {"type": "string", "format": "email"}}}


def write_and_read_catalog(directory, files):
    for name, content in files.items():
        (directory / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return Catalog(directory).read_forms()


def test_catalog_loads_each_file_format(tmp_path):
    files = {
        "a.json": {"id": "wrapped", "name": "Wrapped", "schema": SCHEMA, "owner": "ignored"},
        "bare.JSON": SCHEMA | {"$schema": "http://json-schema.org/draft-07/schema#"},
        "loom.json": build_form(build_field("email"), title="Loom"),
        "notes.txt": b"not a form",
        ".#lock.json": b"an editor's",
        "windows.yml": b"\xef\xbb\xbfproperties:\r\n  email: {type: string}\r\n\r\n",
    }
    forms, errors = write_and_read_catalog(tmp_path, files)
    assert errors == []
    assert [entry.describe_form() for entry in forms.values()] == [
        {"id": "wrapped", "name": "Wrapped", "title": "Contact"},
        {"id": "bare", "title": "Contact"},
        {"id": "loom", "title": "Loom"},
        {"id": "windows"},
    ]
    assert all(list(entry.definition.form.questions) == ["email"] for entry in forms.values())


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        (b'{"id": "x",\n}', "trailing comma"),
        (b"", "line 1, column 1: The file is empty"),
        ("{}".encode("utf-16"), "not UTF-8"),
        ([], "Invalid root type array"),
        ({"name": "package"}, "at least one property"),
        ({"id": 7, "schema": SCHEMA}, "id: must be string"),
        ({"id": "x", "shema": SCHEMA}, 'shema: Did you mean "schema"?'),
        ({"properties": {"a": {"type": "text"}}}, "properties.a.type"),
        ({"properties": {"a": {"$ref": "#/$defs/gone"}}}, "gone"),
        ({"properties": {"a": {"$ref": "other.json"}}}, "other.json"),
        (build_form(build_field("a", "slider")), "fields[0].type"),
        (SCHEMA | {"llmValidator": {}}, 'Did you mean "llmValidators"?'),
        (SCHEMA | {"llmValidators": {"emial": {"prompt": "p"}}}, 'no path "emial". Did you mean "email"?'),
        (SCHEMA | {"llmValidators": {"email": {}}}, "llmValidators.email.prompt"),
        (SCHEMA | {"llmValidators": {"email": {"prompt": "p", "passThreshold": 80}}}, "passThreshold: must be <= 1"),
    ],
)
def test_invalid_file_is_reported_and_other_files_load(tmp_path, capsys, content, expected_message):
    forms, [error] = write_and_read_catalog(tmp_path, {"bad.json": content, "good.json": SCHEMA})
    assert (list(forms), error["file"]) == (["good"], "bad.json")
    assert expected_message in error["error"]
    assert capsys.readouterr() == ("", f"{tmp_path / 'bad.json'} was not loaded: {error['error']}\n")


def test_duplicate_id_uses_last_file_and_reports_first(tmp_path):
    forms, [error] = write_and_read_catalog(
        tmp_path, {f"{name}.json": {"id": "x", "name": name, "schema": SCHEMA} for name in "ab"}
    )
    assert forms["x"].name == "b"
    assert error == {"file": "a.json", "error": 'b.json has the id "x" too, and is used.'}


def test_unreadable_file_is_reported(tmp_path):
    (tmp_path / "gone.json").symlink_to(tmp_path / "nowhere")
    assert Catalog(tmp_path).read_forms().errors == [{"file": "gone.json", "error": "No such file or directory."}]


@pytest.mark.anyio
async def test_list_forms_reports_invalid_file_until_it_is_fixed(connect, tmp_path):
    (tmp_path / "contact.json").write_text("{")
    async with connect(tmp_path) as agent:
        assert [error["file"] for error in (await agent.list_forms())["errors"]] == ["contact.json"]
        (tmp_path / "contact.json").write_text(json.dumps(SCHEMA))
        assert await agent.list_forms() == {"forms": [{"id": "contact", "title": "Contact"}]}
