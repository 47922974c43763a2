"""Test each diff rule with a minimal spec edit, in both directions."""

import pytest

import formwright as fw
from formwright.contracts.diff.changes import DIRECTIONS_BY_RULE, INVERSE_RULES, get_required_bump
from formwright.contracts.diff.release_diff import compare_surfaces
from tests.contracts.assertions import assert_valid_witness
from tests.contracts.conftest import ROOT

TEXT, INTEGER, NUMBER = {"type": "string"}, {"type": "integer"}, {"type": "number"}
OBJECT = {"type": "object", "properties": {"a": TEXT}}
WIDGET = {"type": "widget", "id": "a", "label": "a"}


def create_tagged_union(*shapes):
    parts = [{"kind": {"const": tag}, "a": shape} for tag, shape in zip("ab", shapes, strict=True)]
    return {"anyOf": [{"properties": properties, "required": ["kind"]} for properties in parts]}


@pytest.fixture
def create_surface(write_spec):
    def create_surface(properties=None, answer=TEXT, guide="", **overrides):
        widget = {"guide": guide, "properties": properties or {}, "answer": answer}
        return fw.Surface(spec=write_spec({"fieldTypes": {"widget": widget}, **overrides}), field_types=["widget"])

    return create_surface


def get_only_change(old, new):
    [change] = compare_surfaces(old, new)
    if change.witness:
        assert_valid_witness(old, new, change.witness)
    return change


@pytest.mark.parametrize(
    ("wide", "narrow", "rule", "value"),
    [
        (INTEGER | {"maximum": 10}, INTEGER | {"maximum": 7}, "bound-tightened", 8),
        (NUMBER | {"minimum": 0.5}, NUMBER | {"minimum": 0.7}, "bound-tightened", 0.5),
        (NUMBER | {"minimum": 3}, NUMBER | {"exclusiveMinimum": 3}, "bound-tightened", 3),
        (NUMBER | {"exclusiveMaximum": 1}, NUMBER | {"maximum": 0.5}, "bound-tightened", 0.75),
        (TEXT, TEXT | {"maxLength": 3}, "bound-tightened", "axxx"),
        (TEXT, TEXT | {"minLength": 1}, "bound-tightened", ""),
        (TEXT, TEXT | {"pattern": "^b"}, "pattern-narrowed", "a"),
        (NUMBER, INTEGER, "type-narrowed", 0.1),
        ({"enum": ["a", "b"]}, {"enum": ["a"]}, "enum-narrowed", "b"),
        (INTEGER | {"minimum": 1, "maximum": 3}, {"enum": [1, 3]}, "enum-narrowed", 2),
        ({"items": TEXT}, {"items": TEXT, "minItems": 1}, "bound-tightened", []),
        ({"items": {"items": INTEGER}}, {"items": {"items": INTEGER | {"minimum": 1}}}, "bound-tightened", [[0]]),
        (OBJECT, OBJECT | {"required": ["a"]}, "required-added", {}),
        (OBJECT | {"open": True}, OBJECT, "object-closed", {"other": "a"}),
        ({"properties": {}, "open": True}, OBJECT | {"open": True}, "property-checked", {"a": 0}),
        (TEXT | {"advice": True}, TEXT, "property-checked", 0),
        ({"anyOf": [TEXT, INTEGER]}, TEXT, "alternative-removed", 0),
        (
            create_tagged_union(TEXT, INTEGER),
            create_tagged_union(TEXT, INTEGER | {"minimum": 1}),
            "bound-tightened",
            {"kind": "b", "a": 0},
        ),
        (TEXT, TEXT | {"rules": ["regex"]}, "rule-added", "[a-"),
    ],
)
def test_narrower_shape_is_major_and_wider_shape_is_minor(create_surface, wide, narrow, rule, value):
    wide, narrow = create_surface({"value": wide}), create_surface({"value": narrow})
    change = get_only_change(wide, narrow)
    assert (change.rule, change.bump) == (rule, "major")
    assert change.witness.form == {"version": "1.2", "fields": [WIDGET | {"value": value}]}
    change = get_only_change(narrow, wide)
    assert (change.rule, change.bump) == (INVERSE_RULES[rule], "minor")


def test_removed_key_is_major(create_surface):
    change = get_only_change(create_surface({"value": OBJECT}), create_surface({"value": OBJECT | {"properties": {}}}))
    assert (change.rule, change.witness.form["fields"]) == ("property-removed", [WIDGET | {"value": {"a": "a"}}])


@pytest.mark.parametrize(
    ("old_shape", "new_shape", "rule", "value"),
    [
        (OBJECT | {"shorthand": ["a"]}, OBJECT, "shorthand-removed", "a"),
        (OBJECT, OBJECT | {"forbidden": {"b": "No."}}, "forbidden-key-added", {"b": "a"}),
        (OBJECT | {"properties": {}}, OBJECT, "unknown-key-checked", {"a": True}),
        (INTEGER, {"anyOf": [INTEGER, {"enum": ["auto"]}]}, "repair-removed", "0"),
        (OBJECT | {"required": ["a"]}, OBJECT | {"required": ["a"], "open": True}, "repair-removed", {"A": "a"}),
    ],
)
def test_output_that_no_longer_parses_is_major(create_surface, old_shape, new_shape, rule, value):
    old, new = create_surface({"value": old_shape}), create_surface({"value": new_shape})
    [change] = [change for change in compare_surfaces(old, new) if change.bump == "major"]
    assert (change.rule, change.witness.method) == (rule, "parse")
    assert change.witness.form["fields"] == [WIDGET | {"value": value}]
    assert_valid_witness(old, new, change.witness)
    if rule in INVERSE_RULES:
        inverse = get_only_change(new, old)
        assert (inverse.rule, inverse.bump) == (INVERSE_RULES[rule], "minor")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (INTEGER | {"exclusiveMinimum": 1}, INTEGER | {"minimum": 2}),
        (INTEGER | {"minimum": 1, "maximum": 2}, {"enum": [2, 1]}),
        (TEXT | {"nonBlank": True}, TEXT | {"nonBlank": True, "minLength": 1}),
        ({"anyOf": [TEXT, INTEGER]}, {"anyOf": [INTEGER, TEXT]}),
    ],
)
def test_equivalent_shapes_need_at_most_a_patch(create_surface, first, second):
    first, second = create_surface({"value": first}), create_surface({"value": second})
    assert get_required_bump(compare_surfaces(first, second) + compare_surfaces(second, first)) in ("none", "patch")


@pytest.mark.parametrize("spec", ["formloom", "rich"])
def test_removed_capability_has_witness_and_restored_capability_is_minor(spec):
    full_surface = fw.Surface(spec=spec)
    types = list(full_surface.spec.field_types)
    narrowings = [
        *(({"features": {name: False}}, "feature-removed") for name in full_surface.spec.features),
        *(({"field_types": set(types) - {name}}, "field-type-removed") for name in types),
        ({"variants": False}, "property-removed"),
        ({"variants": ["stars"]}, "enum-narrowed"),
        ({"max_fields": 1999}, "limit-lowered"),
        ({"max_options": 3}, "limit-lowered"),
    ]
    for arguments, rule in narrowings:
        narrow = fw.Surface(spec=spec, **arguments)
        changes = compare_surfaces(full_surface, narrow)
        # `max_fields` also bounds the fields of a group.
        assert [change.rule for change in changes] == [rule] * (
            2 if "max_fields" in arguments and "group" in types else 1
        )
        for change in changes:
            assert full_surface.validate(change.witness.form).success
            assert not narrow.validate(change.witness.form).success
        assert {change.rule for change in compare_surfaces(narrow, full_surface)} == {INVERSE_RULES[rule]}


def test_witness_fails_because_of_its_own_change():
    changes = compare_surfaces(fw.Surface(), fw.Surface(field_types=["date"], features={"readOnly": False}))
    [feature] = [change for change in changes if change.rule == "feature-removed"]
    assert feature.witness.form["fields"] == [{"type": "date", "id": "a", "label": "a", "readOnly": True}]


@pytest.mark.parametrize(
    ("old", "new", "accepted_by"),
    [
        (INTEGER | {"maximum": {"from": "max"}}, INTEGER, "new"),
        (TEXT, INTEGER, "old"),
        (TEXT, TEXT | {"multiple": True}, "old"),
        (TEXT | {"enum": ["a", "b", "c"]}, TEXT | {"enum": ["a", "b"]}, "old"),
        (OBJECT, OBJECT | {"required": ["a"]}, "old"),
        ({"type": "array", "items": TEXT}, {"type": "array", "items": TEXT | {"format": "date"}}, "old"),
        (TEXT, "none", "old"),
        ("none", TEXT, "new"),
    ],
)
def test_answer_change_is_major(create_surface, old, new, accepted_by):
    change = get_only_change(create_surface({"max": INTEGER}, old), create_surface({"max": INTEGER}, new))
    assert (change.rule, change.bump, change.witness.accepted_by) == ("answer-changed", "major", accepted_by)


def test_new_key_used_by_rule_and_answer_reports_only_the_key(create_surface):
    old = create_surface({"max": INTEGER}, INTEGER)
    properties = {"max": INTEGER | {"rules": [{"notBelow": "min"}]}, "min": INTEGER}
    changes = compare_surfaces(old, create_surface(properties, INTEGER | {"minimum": {"from": "min"}}))
    assert [change.rule for change in changes] == ["unknown-key-checked", "property-added"]


def test_undecidable_change_is_major(create_surface):
    old, new = (create_surface({"value": TEXT | {"pattern": pattern}}) for pattern in ("^[0-9]$", r"^\d$"))
    change = compare_surfaces(old, new)[0]
    assert (change.rule, change.bump, change.witness, change.is_undecided) == ("pattern-narrowed", "major", None, True)


def test_wording_change_is_patch(create_surface):
    for old, new, location in [
        (create_surface(guide="Stars."), create_surface(guide="Hearts."), "fieldTypes.widget.guide"),
        (
            create_surface({"value": TEXT}),
            create_surface({"value": TEXT | {"description": "It."}}),
            "fields[widget].value",
        ),
        (
            create_surface(),
            create_surface(
                guide="", field={"properties": {"hints": {"properties": {"tint": TEXT | {"advice": True}}}}}
            ),
            "fields[widget].hints.tint",
        ),
    ]:
        for change in (get_only_change(old, new), get_only_change(new, old)):
            assert (change.rule, change.bump, change.location) == ("wording-changed", "patch", location)


def test_renamed_tool_fence_and_class_are_reported(create_surface):
    assert get_only_change(create_surface(), create_surface(tool={"name": "ask"})).rule == "tool-renamed"
    assert get_only_change(create_surface(), create_surface(fence="form")).rule == "fence-renamed"
    rename_change = get_only_change(*(create_surface({"value": OBJECT | {"name": name}}) for name in ("Place", "Spot")))
    assert (rename_change.rule, rename_change.location, rename_change.bump) == ("class-renamed", "Place", "major")


def test_manual_lists_every_rule():
    manual = (ROOT / "docs/host-repos.md").read_text()
    assert [rule for rule in DIRECTIONS_BY_RULE if f"`{rule}`" not in manual] == []
