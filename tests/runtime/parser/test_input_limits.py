"""Test that non-JSON, oversized and pathological input gives an error, never an exception."""

import json

import pytest

import formwright as fw
from formwright.limits import MAX_BYTES, MAX_DEPTH
from tests.runtime.parser.pathological_inputs import (
    PATHOLOGICAL_DOCUMENTS,
    PATHOLOGICAL_INPUTS,
    build_pathological_input,
)


def build_form_with_hint(value):
    return {"version": "1.2", "fields": [{"id": "a", "type": "text", "label": "A", "hints": {"custom": value}}]}


def build_nested_list(levels):
    value = 0
    for _ in range(levels):
        value = [value]
    return value


def build_cyclic_form():
    form = build_form_with_hint(None)
    form["fields"] += [form, form]
    return form


class RaisingObject:
    def __getattr__(self, name):
        raise RuntimeError(name)


def get_error_codes(output):
    result = fw.Surface().parse(output)
    assert result.success or result.feedback.encode()
    return [error.code for error in result.errors]


@pytest.mark.parametrize(
    ("output", "code"),
    [
        (build_form_with_hint(float("nan")), "not-json"),
        (build_form_with_hint(10**5000), "not-json"),
        (build_form_with_hint("\ud800"), "not-json"),
        (build_form_with_hint({1: 2}), "not-json"),
        (build_form_with_hint({3}), "not-json"),
        (object(), "not-json"),
        (RaisingObject(), "not-json"),
        (build_cyclic_form(), "too-deep"),
        (build_form_with_hint(build_nested_list(100_000)), "too-deep"),
        ('{"fields":' + "[" * 100_000 + "]" * 100_000 + "}", "too-deep"),
        (json.dumps(build_form_with_hint("\ud800"), ensure_ascii=False), "encoding"),
        (json.dumps(build_form_with_hint("é"), ensure_ascii=False).encode("latin-1"), "encoding"),
        (json.dumps(build_form_with_hint(0)).encode("utf-16"), "encoding"),
        (json.dumps(build_form_with_hint(0)).replace("0", "9" * 5000), "syntax"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else type(value).__name__,
)
def test_non_json_value_is_rejected(output, code):
    assert get_error_codes(output) == [code]


@pytest.mark.parametrize(
    "serialize", [dict, json.dumps, repr, lambda form: form | {"fields": json.dumps(form["fields"])}]
)
def test_the_depth_limit_is_exact(serialize):
    assert get_error_codes(serialize(build_form_with_hint(build_nested_list(MAX_DEPTH - 4)))) == []
    assert get_error_codes(serialize(build_form_with_hint(build_nested_list(MAX_DEPTH - 3)))) == ["too-deep"]


def serialize_compactly(form):
    return json.dumps(form, separators=(",", ":"), ensure_ascii=False)


@pytest.mark.parametrize("serialize", [dict, serialize_compactly, lambda form: serialize_compactly(form).encode()])
def test_the_size_limit_is_exact_and_counts_bytes(serialize):
    remaining_bytes = MAX_BYTES - len(serialize_compactly(build_form_with_hint(""))) - 2000
    assert get_error_codes(serialize(build_form_with_hint("é" * 1000 + "a" * remaining_bytes))) == []
    assert get_error_codes(serialize(build_form_with_hint("é" * 1000 + "a" * (remaining_bytes + 1)))) == ["too-large"]


@pytest.mark.parametrize(("prefix", "unit"), PATHOLOGICAL_INPUTS)
def test_pathological_input_is_rejected(prefix, unit):
    """The benchmark times these at the size limit."""
    assert get_error_codes(build_pathological_input(prefix, unit, 100_000))


@pytest.mark.parametrize(("prefix", "unit", "suffix"), PATHOLOGICAL_DOCUMENTS)
def test_pathological_json_is_rejected(prefix, unit, suffix):
    assert get_error_codes(build_pathological_input(prefix, unit, 20_000, suffix))


def test_work_limit_rejects_what_size_limit_allows():
    assert get_error_codes(build_pathological_input('{"fields":[', "/**/", MAX_BYTES // 2, "]}")) == ["too-large"]


@pytest.mark.parametrize("serialize", [json.dumps, repr])
def test_form_with_maximum_field_count_is_repaired_within_work_limit(serialize):
    null_keys = dict.fromkeys(("description", "defaultValue", "placeholder", "hints", "showIf", "readOnly", "disabled"))
    field = {"type": "select", "label": "A", "options": list("abcde"), "required": True, **null_keys}
    fields = [field | {"id": f"f{index}"} for index in range(2000)]
    assert get_error_codes(serialize({"fields": fields})) == []


@pytest.mark.parametrize(("letters", "expected"), [("aab", []), ("abc", ["invalid-pattern"])])
def test_total_length_of_distinct_patterns_is_limited(letters, expected):
    field = {"type": "text", "label": "A"}
    fields = [
        field | {"id": f"f{index}", "validation": {"pattern": f"[{letter * 49_998}]"}}
        for index, letter in enumerate(letters)
    ]
    assert get_error_codes({"version": "1.2", "fields": fields}) == expected
