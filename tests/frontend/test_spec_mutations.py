"""Check that a randomly mutated spec is either rejected with diagnostics, or builds and validates."""

import copy
import json
from pathlib import Path
from random import Random

import jsonschema
import pytest
from hypothesis import settings

import formwright as fw
from formwright.emit.artifacts import TARGETS, emit_surface_artifacts
from formwright.emit.templates import BUILT_IN_TEMPLATES
from formwright.frontend.documents import read_document
from formwright.frontend.inheritance import merge_mappings
from formwright.frontend.located_mapping import load_checked_mapping
from formwright.ir.serialization import serialize_ir
from tests.emit.test_agreement import iter_members
from tests.support.forms import DENTIST
from tests.support.host_project import SPECS

ROOT = Path(__file__).parents[2]


def load_merged_spec():
    """Return the formloom spec merged with awkward.yaml, as JSON data."""
    base, extension = (
        load_checked_mapping(read_document(path), "spec.schema.json", [])
        for path in (ROOT / "spec/formloom.yaml", SPECS / "awkward.yaml")
    )
    spec = serialize_ir(merge_mappings(base, extension))
    del spec["extends"]
    return spec


def mutate_spec(spec, random):
    members = list(iter_members(spec))
    (container, key), (other, other_key) = random.choice(members), random.choice(members)
    action = random.randrange(4)
    if action == 0:
        del container[key]
    elif action == 1:
        container[key] = random.choice([None, True, 0, -1, "", [], {}, "none", "array", "object", "Condition"])
    elif action == 2 and isinstance(key, str) and isinstance(other_key, str):
        container[other_key] = copy.deepcopy(other[other_key])
    else:
        same_key_values = [member_container[name] for member_container, name in members if name == key]
        container[key] = copy.deepcopy(random.choice(same_key_values))


@pytest.mark.parametrize("batch", range(settings().max_examples // 100))
def test_mutated_spec_builds_or_raises_compile_error(tmp_path, batch):
    original, random, outcomes = load_merged_spec(), Random(batch), set()
    for index in range(25):
        spec, path = copy.deepcopy(original), tmp_path / f"{index}.json"
        for _ in range(random.randint(1, 2)):
            mutate_spec(spec, random)
        path.write_text(json.dumps(spec, indent=1))
        try:
            surface = fw.Surface(spec=path)
        except fw.CompileError as error:
            outcomes.add("rejected" if error.diagnostics else "rejected without diagnostics")
            continue
        outcomes.add("built")
        targets = TARGETS if index % 10 == 0 else set(TARGETS) - {"python"}
        emit_surface_artifacts(surface.source, surface.spec.capabilities, BUILT_IN_TEMPLATES, targets)
        if form := surface.validate(DENTIST, "lenient").form:
            answers = {field["id"]: "checkup" for field in form["fields"]}
            is_accepted = jsonschema.Draft202012Validator(surface.answers_schema(form)).is_valid(answers)
            assert is_accepted or not surface.validate_answers(form, answers).success
    assert outcomes == {"built", "rejected"}
