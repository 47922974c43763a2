"""Test the validation of fixed forms, and their generated Python and TypeScript modules."""

import json
import runpy
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from tests.support.host_project import SPECS, TSC

TRIP = """
title: Trip
fields:
  - {id: intro, type: content, label: Introduction, html: <p>Welcome</p>}
  - {id: name, type: text, label: Name, validation: {required: true}}
  - id: cabin
    type: radio
    label: Cabin
    options: [{value: economy, label: Economy}, {value: business, label: Business}]
    validation: {required: true}
  - {id: lounge, type: boolean, label: Lounge, showIf: {field: cabin, equals: business}, validation: {required: true}}
  - {id: meals, type: select, label: Meals, multiple: true, options: [{value: vegan, label: Vegan}]}
  - {id: airline, type: select, label: Airline, allowCustom: true, options: [{value: any, label: Any}]}
  - {id: bags, type: number, label: Bags, validation: {integer: true}}
  - {id: passport, type: file, label: Passport}
  - id: travellers
    type: group
    label: Travellers
    multiple: true
    fields:
      - {id: age, type: number, label: Age, validation: {required: true}}
      - {id: guardian, type: text, label: Guardian, showIf: {field: age, lt: 18}, validation: {required: true}}
      - {id: home, type: group, label: Home, fields: [{id: city, type: text, label: City}]}
  - {id: start, type: date, label: Start}
  - {id: end, type: date, label: End, validation: {notBefore: start}}
  - {id: consent, type: boolean, label: I agree, validation: {mustBeTrue: true}}
"""
SPECIAL_CHARACTERS = "\"\"\" ''' ` ${x} {{ 7*7 }} */ \\N \u2028 😀\nimport os \\"
AWKWARD_FORM = {
    "version": "1.2",
    "fields": [
        *({"id": id, "type": "text", "label": "A"} for id in ("class", "str", "__proto__", "a b", "ﬁ", "1")),
        {"id": "options", "type": "radio", "label": "A", "options": [{"value": SPECIAL_CHARACTERS, "label": "A"}]},
        *({"id": id, "type": "date-range", "label": "A"} for id in ("stay", "Stay", "answers", "日")),
        {"id": SPECIAL_CHARACTERS, "type": "file", "label": SPECIAL_CHARACTERS, "hints": {"__proto__": {"a": None}}},
    ],
}


@pytest.fixture
def project(host):
    host.write_file("forms/trip.yaml", TRIP)
    host.write_file("forms/awkward.json", json.dumps(AWKWARD_FORM))
    host.write_file(
        "formwright.yaml",
        f"""
        targets: [python, typescript]
        surfaces:
          intake: {{spec: rich, forms: {{trip: forms/trip.yaml}}}}
          other: {{spec: {SPECS / "awkward.yaml"}, forms: {{odd-names: forms/awkward.json}}}}
        """,
    )
    host.run_generate()
    return host


def test_python_types_pass_strict_mypy_and_reject_invalid_answers(project):
    project.write_file(
        "use.py",
        """
        from typing import Literal, assert_type

        from generated.intake.forms.trip import TripAnswers
        from generated.intake.models import GroupField
        from generated.other.forms.odd_names import OddNamesAnswers

        valid: TripAnswers = {"name": "A", "cabin": "economy", "airline": "typed", "consent": True}
        valid["travellers"] = [{"age": 30, "home": {"city": "Oslo"}}]
        valid["travellers"] = [{"guardian": "A"}]  # type: ignore[typeddict-item]
        assert_type(valid["cabin"], Literal["economy", "business"])
        assert_type(valid.get("bags"), int | None)
        unknown_option: TripAnswers = {**valid, "cabin": "first"}  # type: ignore[typeddict-item]
        missing_name: TripAnswers = {"cabin": "economy", "consent": True}  # type: ignore[typeddict-item]
        assert_type(GroupField.model_validate({}).fields[0].id, str)
        odd: OddNamesAnswers = {"a b": "x", "stay": {"from": "2027-01-04", "guests": ["a@example.com"]}}
        """,
    )
    subprocess.run([sys.executable, "-m", "mypy", "--strict", "use.py"], check=True)
    assert runpy.run_path("generated/other/forms/odd_names.py")["FORM"] == AWKWARD_FORM
    module = runpy.run_path("generated/intake/forms/trip.py")
    assert module["FORM"] == json.loads(Path("generated/intake/forms/trip.json").read_text())
    assert module["TripAnswers"].__required_keys__ == {"name", "cabin", "consent"}
    assert module["TripAnswers"].__optional_keys__ >= {"lounge", "meals", "passport", "travellers"}


def test_typescript_types_pass_strict_tsc_and_reject_invalid_answers(project):
    project.write_file(
        "use.ts",
        """
        import type { TripAnswers } from "./generated/intake/forms/trip.js";
        import { FORM, type OddNamesAnswers } from "./generated/other/forms/odd-names.js";
        import type { AnswersResult } from "./runtime.js";
        export const readAnswers = (result: AnswersResult) => (result.success ? (result.data as TripAnswers) : null);
        export const valid: TripAnswers = { name: "A", cabin: "economy", airline: "typed", consent: true };
        valid.meals = ["vegan"];
        valid.travellers = [{ age: 30, home: { city: "Oslo" } }];
        // @ts-expect-error
        valid.travellers = [{ guardian: "A" }];
        // @ts-expect-error
        export const unknownOption: TripAnswers = { ...valid, cabin: "first" };
        // @ts-expect-error
        export const missingName: TripAnswers = { cabin: "economy", consent: true };
        export const url: string | undefined = valid.passport?.kind === "remote" ? valid.passport.url : undefined;
        export const stay: OddNamesAnswers["stay"] = { from: "2027-01-04" };
        console.log(JSON.stringify(FORM));
        """,
    )
    project.write_file("runtime.d.ts", (files("formwright") / "generated/web/runtime.d.ts").read_text())
    project.write_file("package.json", '{"type": "module"}')
    subprocess.run([TSC, "--strict", "--module", "nodenext", "use.ts"], check=True)
    assert json.loads(subprocess.check_output(["node", "use.js"])) == AWKWARD_FORM


@pytest.mark.parametrize("header", ["", "version: 1.2\n", 'version: "1.2"\n'])
def test_version_may_be_omitted_or_unquoted(host, header):
    host.write_file("formwright.yaml", "targets: []\nsurfaces: {a: {forms: {f: f.yaml}}}")
    host.write_file("f.yaml", header + "fields: [{id: a, type: text, label: A}]")
    host.run_generate()
    assert json.loads(host.read_files()["a/forms/f.json"])["version"] == "1.2"


def test_errors_in_every_form_are_located_and_nothing_is_written(host):
    host.write_file(
        "formwright.yaml",
        """
        surfaces:
          a:
            fieldTypes: [text]
            forms:
              one: one.yaml
              two: two.json
              three: three.yaml
              four: missing.yaml
              class: one.yaml
              One: one.yaml
        """,
    )
    host.write_file(
        "one.yaml",
        """
        fields:
          - {id: a, type: date, label: A}
          - id: b
            type: text
            label: B
            showIf: {field: c, notEmpty: true}
        """,
    )
    host.write_file("two.json", '{"fields": [\n\t{"id": "a", "type": "text", "label": "A", "placeholdr": "x"}]}')
    host.write_file("three.yaml", "fields: [")
    result = host.run_command("generate", "--format", "json")
    assert [tuple(json.loads(line).values())[:4] for line in result.stdout.splitlines()] == [
        ("formwright.yaml", 8, 7, "form-not-found"),
        ("formwright.yaml", 9, 7, "bad-name"),
        ("formwright.yaml", 10, 7, "name-taken"),
        ("one.yaml", 2, 13, "unknown-type"),
        ("one.yaml", 6, 14, "unknown-field"),
        ("three.yaml", 1, 10, "syntax"),
        ("two.json", 2, 44, "unknown-key"),
    ]
    assert "left out" not in result.stdout
    assert (result.exit_code, Path("generated").exists()) == (1, False)
