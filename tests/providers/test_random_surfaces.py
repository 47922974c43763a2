"""Test on random surfaces that every dialect is well formed, and preserves each form that it can express."""

import json

import jsonschema_rs
from hypothesis import given, note, settings
from hypothesis import strategies as st
from llguidance import LLMatcher

import formwright as fw
from formwright import testing
from formwright.emit.dialects.dialect import get_dialect
from formwright.emit.dialects.lint import lint_schema
from formwright.emit.dialects.lowering import DialectLimitError, emit_dialect_schema
from tests.providers.lowering import EMPTY_VALUES, lower_value
from tests.providers.samples import DIALECT_PROVIDERS, HOST_SPEC_PATH

SURFACES = st.one_of(*map(testing.surfaces, ("formloom", "rich", HOST_SPEC_PATH)))


def iter_dialect_schemas(surface):
    """Yield each dialect that `surface` fits, with its schema. One surface serves all, since it is slow to compile."""
    for provider in DIALECT_PROVIDERS:
        note(f"provider={provider!r}")
        try:
            schema = emit_dialect_schema(surface.spec, get_dialect(provider))
        except DialectLimitError:
            assert provider == "anthropic"
            assert surface.spec.name != "formloom"
        else:
            yield get_dialect(provider), schema


def strip_unsupported_values(spec, shape, value, nesting, open_references=()):
    """Remove what no strict schema can express: empty optional values, unnamed hints, and deep nesting."""
    if shape.ref:
        if nesting is not None and open_references.count(shape.ref) > nesting:
            raise RecursionError
        return strip_unsupported_values(
            spec, spec.definitions[shape.ref], value, nesting, (*open_references, shape.ref)
        )
    if shape.any_of:
        return strip_unsupported_values(spec, spec.select_branch(shape, value), value, nesting, open_references)
    if isinstance(value, list):
        if nesting is not None and open_references.count(shape.items.ref) > nesting:
            raise RecursionError
        return [strip_unsupported_values(spec, shape.items, item, nesting, open_references) for item in value]
    if not isinstance(value, dict):
        return value
    stripped_value = {}
    for key, child in shape.properties.items():
        if key not in value or (child.advice and not satisfies_advice(child, value[key])):
            continue
        try:
            item = strip_unsupported_values(spec, child, value[key], nesting, open_references)
        except RecursionError:
            if key in shape.required:
                raise
        else:
            stripped_value |= {key: item} if key in shape.required or item not in (*EMPTY_VALUES, {}) else {}
    return stripped_value


def satisfies_advice(advice, value):
    return jsonschema_rs.is_valid({"type": advice.type, **advice.keywords}, value)


def remove_empty_values(value):
    if isinstance(value, dict):
        return {key: remove_empty_values(item) for key, item in value.items() if item not in EMPTY_VALUES}
    return [remove_empty_values(item) for item in value] if isinstance(value, list) else value


@settings(max_examples=settings().max_examples // 4)
@given(surface=SURFACES)
def test_every_dialect_lints_and_compiles_to_a_grammar(surface):
    for dialect, schema in iter_dialect_schemas(surface):
        assert lint_schema(schema, dialect) == []
        assert jsonschema_rs.meta.is_valid(schema)
        assert LLMatcher.validate_grammar(LLMatcher.grammar_from_json_schema(schema)) == ""


@settings(max_examples=settings().max_examples * 3 // 5)
@given(surface=SURFACES, data=st.data())
def test_lowered_form_satisfies_dialect_and_round_trips(surface, data):
    form, spec = data.draw(testing.forms(surface)), surface.spec
    for dialect, schema in iter_dialect_schemas(surface):
        assert_round_trip(surface, schema, strip_unsupported_values(spec, spec.form, form, dialect.nesting))


def assert_round_trip(surface, schema, form):
    form["version"] = surface.spec.form_version
    lowered_form = lower_value(form, schema)
    jsonschema_rs.validate(schema, lowered_form)

    result = surface.parse(json.dumps(lowered_form))

    assert (list(result.errors), list(result.warnings)) == ([], [])
    if surface.validator.accepts(lowered_form):
        # A form that is valid with its fillers comes back as it was written.
        assert (result.form, remove_empty_values(lowered_form)) == (lowered_form, remove_empty_values(form))
    else:
        assert json.dumps(result.form, sort_keys=True) == json.dumps(form, sort_keys=True)


def test_llguidance_rejects_unsupported_keyword():
    assert LLMatcher.validate_grammar(
        LLMatcher.grammar_from_json_schema(fw.Surface().schema | {"not": {"type": "string"}})
    )
