"""Test the parsing of JSON and YAML documents, and the locations of their values."""

import json
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import formwright as fw
from formwright.frontend.documents import parse_document
from formwright.frontend.native_yaml import load_yaml_mapping
from formwright.frontend.yaml_reader import YamlReader
from tests.support.host_project import SPECS


def test_yaml_is_read_as_version_1_2():
    text = "a: [no, on, Yes, 2027-01-04, '1.10', 012, true, ~, \"\\ud83d\\ude00\"]\n1: x"
    assert parse_document(text, "x.yaml").data == {
        "a": ["no", "on", "Yes", "2027-01-04", "1.10", 12, True, None, "😀"],
        "1": "x",
    }


def test_json_values_and_errors_have_locations():
    assert parse_document('{\n\t"a": [1,\n\t2]}', "x.json").get_location(["a", 1, "deeper"]) == ("x.json", 3, 2)
    with pytest.raises(fw.CompileError, match=r'x.json:2:2: error\[duplicate-key\]: "a"'):
        parse_document('{"a": 1,\n\t"a": 2}', "x.json")
    with pytest.raises(fw.CompileError, match=r"x.json:1:9: error\[syntax\]"):
        parse_document('{"a": 1 "b": 2}', "x.json")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "empty"),
        ('{\n// a\n"a": 1}', "comments"),
        ("```json\n{}\n```", "fences"),
        ('{"a": 1,\n}', "trailing comma"),
    ],
)
def test_json_syntax_error_names_cause(text, cause):
    with pytest.raises(fw.CompileError, match=cause):
        parse_document(text, "x.json")


@pytest.mark.parametrize("constant", ["NaN", "-Infinity"])
def test_non_finite_json_number_is_located(constant):
    with pytest.raises(fw.CompileError, match=f"^a.json:2:7: .* {constant} is not a JSON number"):
        parse_document(f'{{"\\"NaN": 1,\n "b": {constant}}}', "a.json")


def test_invalid_utf_8_is_reported_with_line(host):
    Path("formwright.yaml").write_bytes("spec: formloom\n# café\n".encode("cp1252"))
    assert host.run_command("generate").stderr.startswith("formwright.yaml:2:1: error[encoding]")


def read_with_positions(text):
    """Return the data that the locating reader gives for `text`, or None if it reports an error."""
    diagnostics = []
    with suppress(fw.CompileError):
        data = YamlReader("x.yaml", diagnostics).read_text(text)
        return None if diagnostics else data
    return None


@pytest.mark.parametrize(
    "text",
    [
        *(path.read_text() for path in [*SPECS.glob("*.yaml"), *(SPECS.parents[2] / "spec").glob("*.yaml")]),
        "a: [no, 2027-01-04, 012, 0o17, 0x1F, 1_000, 1e3, 1., .5, +1, TRUE, Null, 1:30, -0, 1.10, inf, nan]",
        "a: &shared {b: [1, 2]}\nc: *shared\nd: Hello! 2 *3",
        'a: "x && !y"\r\nb: |\r\n  !x\r\n  y\r\n',
    ],
    ids=lambda text: text[-20:],
)
def test_native_parser_loads_valid_yaml_like_the_locating_reader(text):
    data = load_yaml_mapping(text)
    assert data is not None
    assert json.dumps(data) == json.dumps(read_with_positions(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: 1\nb:\n  c: 1\n  c: 2", '4:3: error[duplicate-key]: "c" is already defined on line 3'),
        ("a: 1\nb: !has(x) y", "2:4: error[syntax]: Unknown tag !has(x)"),
        ("a: [!b c]", "1:5: error[syntax]: Unknown tag !b"),
        ("a: [1, .nan]", "1:8: error[syntax]: '.nan' is not a JSON value"),
        ("a: 1e999", "1:4: error[syntax]: '1e999' is not a JSON value"),
        (f"a: {2**64}", "1:4: error[syntax]"),
        ("a: {{b}}", "1:5: error[syntax]: A key must be a scalar"),
        ("a: 1\n---\nb: 2", "2:1: error[syntax]: expected a single document"),
        ("```yaml\na: 1\n```", "1:1: error[syntax]: YAML has no code fences"),
        ("# comment\n", "The file is empty"),
        ("a: &a [*a]", "error[too-deep]"),
        ("a:\n" + "- " * 200_000 + "b", "error[too-deep]"),
        ("a: " + "[" * 65 + "]" * 65, "error[too-deep]"),
    ],
    ids=lambda text: text[:20],
)
def test_invalid_yaml_reports_located_error(text, expected):
    with pytest.raises(fw.CompileError, match=re.escape(expected)):
        parse_document(text, "x.yaml")


def test_quoted_number_in_enum_suggests_removing_quotes(host):
    host.write_file("formwright.yaml", 'format: "1"')
    assert 'Unknown value "1". Remove the quotes.' in host.run_command("generate").stderr


def test_aliases_of_a_long_string_are_not_copied():
    items = parse_document(f"a: &a {'x' * 100_000}\nb: [{'*a,' * 2000}]", "x.yaml").data["b"]
    assert (len(items), len(set(map(id, items)))) == (2000, 1)


def test_natively_parsed_yaml_has_locations():
    assert parse_document("# comment\na:\n  - b: 1\n    c: 2\n", "x.yaml").get_location(["a", 0, "c"]) == (
        "x.yaml",
        4,
        5,
    )


def test_valid_project_is_compiled_without_the_locating_reader(host):
    host.use_spec("acme", "surfaces: {a: {}, b: {spec: rich}}")
    script = "import sys; from formwright.project.config import load_project; load_project(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert ("yaml_rs" in modules, "ruamel.yaml" in modules) == (True, False)
