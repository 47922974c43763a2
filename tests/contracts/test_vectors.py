"""Test the generated vectors."""

import json
import os
import subprocess
import sys

import pytest

import formwright as fw
from formwright.contracts.vectors import generate_vector_lines
from formwright.testing.sampling.schema_paths import find_locations, walk_schema_paths
from tests.contracts.conftest import ROOT

ACME = ROOT / "tests/testing/acme.yaml"


@pytest.fixture(scope="module", params=["rich", ACME], ids=["rich", "acme"])
def surface(request):
    return fw.Surface(spec=request.param, max_fields=9, features={"disabled": False})


@pytest.fixture(scope="module")
def vectors(surface):
    return [json.loads(line) for line in generate_vector_lines("all", surface)]


def test_declared_errors_match_recorded_errors(surface, vectors):
    assert len({vector["id"] for vector in vectors}) == len(vectors)
    for vector in (vector for vector in vectors if vector["kind"] != "visibility"):
        errors = [{"path": error["path"], "code": error["code"]} for error in vector["errors"]]
        assert vector["valid"] == ("error" not in vector), vector
        assert vector["error"] in errors if "error" in vector else errors == [], vector
        if vector["kind"] == "form":
            assert surface.validator.accepts(vector["form"]) == (vector["valid"] or vector["level"] == "rule")


def test_vectors_cover_surface_without_random_forms(surface):
    vectors = [json.loads(line) for line in generate_vector_lines("all", surface, random_form_count=0)]
    valid_forms = [vector["form"] for vector in vectors if vector["kind"] == "form" and vector["valid"]]
    covered_paths = {location.schema_path for form in valid_forms for location in find_locations(surface.spec, form)}
    assert [path for path, _ in walk_schema_paths(surface.spec) if path not in covered_paths] == []
    for is_valid in (True, False):
        cases = [vector for vector in vectors if vector["kind"] == "answers" and vector["valid"] is is_valid]
        answered_types = {
            field["type"] for case in cases for field in case["form"]["fields"] if field["id"] in case["answers"]
        }
        assert answered_types == set(surface.validator.resolvers)
    visible_counts = {len(vector["visible"]) for vector in vectors if vector["kind"] == "visibility"}
    assert visible_counts >= {0, 1, 2}


def test_vectors_cover_every_error_code(surface, vectors):
    rich_codes = ("not-before", "must-be-true", "min-items") if surface.spec.name == "rich" else ()
    assert {vector["error"]["code"] for vector in vectors if "error" in vector} >= {
        *rich_codes,
        *("wrong-type", "missing-key", "unknown-type", "blank", "too-few", "too-many", "out-of-range", "feature-off"),
        *("forbidden-key", "duplicate-id", "duplicate-value", "empty-range", "invalid-pattern", "invalid-default"),
        *("missing-default", "unknown-field", "self-reference", "impossible-condition", "condition-cycle"),
        *("listed-twice", "unlisted-field", "required", "type", "option", "pattern", "format", "minimum", "maximum"),
        *("step", "integer", "duplicate", "file", "file-type", "file-size", "read-only", "max-items", "max-length"),
    }


def test_output_is_deterministic_and_needs_no_hypothesis(small_project, run_cli):
    program = "import sys; sys.modules['hypothesis'] = None; from formwright.cli import main; main(['vectors'])"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    output = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, check=True).stdout
    run_cli("generate")
    run_cli("vectors", "generated/ask", "--out", "ask.jsonl")
    assert output == (small_project / "ask.jsonl").read_bytes()
    assert run_cli("vectors", "--seed", "1").stdout_bytes != output
