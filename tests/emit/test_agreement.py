"""Check on random surfaces that three validators agree, and that disabled capabilities appear in no artifact."""

import copy
import json
import re
from random import Random

import jsonschema
import jsonschema_rs
import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import formwright as fw
from formwright import testing
from formwright.api.form_model import load_form_class
from formwright.emit.artifacts import TARGETS, emit_surface_artifacts
from formwright.emit.templates import BUILT_IN_TEMPLATES
from formwright.json_schema import transform_schema
from formwright.patterns import compile_pattern
from tests.support.host_project import SPECS

ALL_SPECS = ["formloom", "rich", SPECS / "acme.yaml", SPECS / "awkward.yaml"]
EDGE_VALUES = [
    None,
    True,
    False,
    0,
    1,
    1.0,
    5.0,
    -1,
    0.5,
    "",
    " ",
    "\x85",
    "\x1c",
    "\ufeff",
    "1",
    "true",
    "١٢a",
    [],
    {},
    [1.0],
]


def iter_members(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from iter_members(value[key])


def generate_mutations(form, random):
    """Yield copies of `form` with one random change each, which may or may not be valid."""
    for _ in range(15):
        mutant = copy.deepcopy(form)
        container, key = random.choice(list(iter_members(mutant)))
        action = random.randrange(6)
        if action == 0:
            del container[key]
        elif action == 1 and isinstance(key, str):
            container[re.sub("[A-Z]", lambda match: f"_{match[0].lower()}", key) + "_" * key.islower()] = container.pop(
                key
            )
        else:
            container[key] = copy.deepcopy(random.choice(EDGE_VALUES))
        yield mutant


def translate_pattern(node):
    """Translate `pattern` for jsonschema, whose Python regexes match Unicode with `\\d`, unlike the standard's."""
    return node | {"pattern": compile_pattern(node["pattern"]).portable} if "pattern" in node else node


def is_accepted_by_pydantic(validate, document):
    try:
        validate(document)
    except pydantic.ValidationError:
        return False
    return True


@pytest.mark.parametrize("spec", ALL_SPECS, ids=str)
@settings(max_examples=settings().max_examples // 5)
@given(data=st.data(), seed=st.integers())
def test_jsonschema_jsonschema_rs_and_pydantic_accept_the_same_documents(spec, data, seed):
    surface = data.draw(testing.surfaces(spec))
    jsonschema_rs.meta.validate(surface.schema)
    python_validator, rust_validator = (
        jsonschema.Draft202012Validator(transform_schema(surface.schema, translate_pattern)),
        jsonschema_rs.validator_for(surface.schema),
    )
    model = load_form_class(surface.spec)
    form, unnarrowed_form = data.draw(testing.forms(surface)), data.draw(testing.forms(fw.Surface(spec=spec)))
    assert rust_validator.is_valid(form)
    assert jsonschema.Draft202012Validator(surface.parameters).is_valid(remove_advisory_values(form, surface))
    for document in (
        form,
        unnarrowed_form,
        data.draw(testing.broken_forms(surface)).form,
        *generate_mutations(form, Random(seed)),
    ):
        results = [
            python_validator.is_valid(document),
            rust_validator.is_valid(document),
            is_accepted_by_pydantic(model.model_validate, document),
            is_accepted_by_pydantic(model.model_validate_json, json.dumps(document)),
        ]
        assert len(set(results)) == 1, (results, document)
        for mode in ("strict", "lenient"):
            result = surface.validate(document, mode)
            assert rust_validator.is_valid(result.form) if result.success else result.errors


def remove_advisory_values(form, surface):
    """Return `form` with the current version and no hints, since the tool schema is stricter on both."""

    def remove_hints(parent):
        members = {key: value for key, value in parent.items() if key != "hints"}
        return members | {"fields": [*map(remove_hints, parent["fields"])]} if "fields" in parent else members

    return remove_hints(form) | {"version": surface.spec.form_version}


# The terms that identify each field type and feature. JSON type names are checked separately.
TERMS_BY_CAPABILITY = {
    "text": "text textarea password rows",
    "boolean": "toggle",
    "radio": "radio",
    "select": "select",
    "date": "date YYYY",
    "number": "stepper step",
    "file": "file upload accept maxSizeBytes",
    "showIf": "showIf condition notEmpty hidden",
    "sections": "section fieldIds",
    "allowCustom": "allowCustom customLabel customPlaceholder",
    "readOnly": "readOnly",
    "disabled": "disabled",
    "rating": "rating captions",
    "captions": "captions",
    "variants": "variant",
    "choices": "option allowCustom",
}


@settings(max_examples=settings().max_examples // 2)
@given(testing.capabilities(SPECS / "acme.yaml"))
def test_disabled_capabilities_appear_in_no_artifact(capabilities):
    surface = fw.Surface(**{**capabilities, "spec": SPECS / "acme.yaml"})
    types, narrowing = surface.spec.field_types, surface.spec.capabilities
    disabled_names = {*surface.source.field_types} - {*types} | {*narrowing.features_off}
    disabled_names |= {"variants"} if narrowing.variants == () else set()
    disabled_names |= set() if {"radio", "select"} & {*types} else {"choices"}
    # The validators name disabled capabilities in order to reject them.
    files = emit_surface_artifacts(surface.source, narrowing, BUILT_IN_TEMPLATES, {*TARGETS} - {"validators"}).files
    terms = {term.lower() for capability in disabled_names for term in TERMS_BY_CAPABILITY.get(capability, "").split()}
    for name in files.keys() - {"surface.json", "envelopes.json"}:
        words = set(re.findall(r"\w+\b(?! exactly)", files[name].lower()))
        assert not words & {*terms, *(f"{term}s" for term in terms)}, name
        for field_type in disabled_names & {*surface.source.field_types}:
            assert f"{field_type.title()}Field" not in files[name]
    for term in disabled_names & {"number", "boolean"}:
        assert not re.search(rf"\b{term}\b", surface.system_prompt + surface.text_prompt, re.IGNORECASE)
    assert surface.parameters["properties"]["fields"]["items"]["properties"]["type"]["enum"] == list(types)
    if "optionDescriptions" in disabled_names and "choices" not in disabled_names:
        assert list(surface.schema["$defs"]["Option"]["properties"]) == ["value", "label"]
    if "Example" in surface.text_prompt:
        assert surface.parse(surface.text_prompt.partition("Example")[2]).success
