"""Serialize the `spec` and `capabilities` of `surface.json` to and from JSON, omitting default values."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from formwright.ir.expressions import Expression
from formwright.ir.model import KEYWORD_TYPES, Capabilities, RuleUse, Shape, Spec
from formwright.ir.narrowing import list_operator_names
from formwright.ir.rules import Operator, Rule
from formwright.ir.shape_limits import SIZE_LIMIT_MESSAGE, exceeds_size_limit, find_reference_cycles
from formwright.json_values import JsonObject
from formwright.runtime.shapes import convert_lists_to_tuples, deserialize_table_members

BUILT_IN_SURFACES = {"formloom": "default", "rich": "rich"}
"""For each built-in spec, the generated surface that contains it resolved."""

_IDENTIFIER_PATTERN = re.compile(r"[A-Za-z][\w-]*", re.ASCII)


def serialize_ir(value: Any) -> Any:
    """Convert a `Spec`, `Capabilities` or any member of them to JSON data."""
    if isinstance(value, str | int | float):
        return value
    if is_dataclass(value):
        return {
            field.name: serialize_ir(member)
            for field in fields(value)
            if (member := getattr(value, field.name))
            != (field.default if field.default_factory is MISSING else field.default_factory())
        }
    if isinstance(value, Mapping):
        return {key: serialize_ir(member) for key, member in value.items()}
    if isinstance(value, tuple | list):
        return [serialize_ir(member) for member in value]
    return value


@cache
def load_built_in_surface_data(spec_name: str) -> JsonObject:
    # Importing `importlib.resources` would add a tenth to the time to the first parse.
    resource = Path(__file__).parents[1] / "generated" / BUILT_IN_SURFACES[spec_name] / "surface.json"
    data: JsonObject = orjson.loads(resource.read_bytes())
    return data


@cache
def load_built_in_spec(spec_name: str) -> Spec:
    return _build_spec(load_built_in_surface_data(spec_name)["spec"])


def deserialize_spec(data: JsonObject) -> Spec:
    """Build a `Spec` from `data` of format 1 or 2. Raise `ValueError` for a shape that the compiler would reject.

    The rules are type-checked when code is generated from them.
    """
    spec = _build_spec(data) if "rules" in data else _upgrade_format_1(data)
    _check_identifiers([spec.name, spec.tool_name, spec.fence, *spec.field_types, *spec.shapes])
    _check_identifiers([*spec.operators, *spec.rules])
    for shape in spec.walk_shapes():
        _check_identifiers([*shape.properties, *filter(None, [shape.name])])
        unknown_names = (
            shape.keywords.keys() - KEYWORD_TYPES.keys() | {use.name for use in shape.rules} - spec.rules.keys()
        )
        if unknown_names or (shape.ref and shape.ref not in spec.definitions):
            raise ValueError(f"Unknown keyword, rule or ref {min(unknown_names, default=shape.ref)!r} in surface.json.")
    if cycles := find_reference_cycles(spec.shapes):
        raise ValueError(f"Shape {cycles[0]!r} in surface.json references only itself.")
    roots = (spec.form, *(field_type.shape for field_type in spec.field_types.values()))
    if any(exceeds_size_limit(root, spec.shapes) for root in roots):
        raise ValueError(SIZE_LIMIT_MESSAGE)
    return spec


def deserialize_capabilities(data: JsonObject) -> Capabilities:
    return Capabilities(**convert_lists_to_tuples(data))


def _build_spec(data: JsonObject) -> Spec:
    operators = {
        name: Operator(
            **{
                **convert_lists_to_tuples(members),
                "expression": Expression(**members["expression"]),
                "rules": tuple(RuleUse(*use) for use in members.get("rules", ())),
            }
        )
        for name, members in data["operators"].items()
    }
    return Spec(
        **{
            **deserialize_table_members(data),
            "rules": {name: _deserialize_rule(rule) for name, rule in data["rules"].items()},
            "operators": operators,
            "field_list_rules": tuple(RuleUse(*use) for use in data["field_list_rules"]),
            "answer_checks": {name: _deserialize_rule(rule) for name, rule in data["answer_checks"].items()},
            "question": {name: Expression(**members) for name, members in data["question"].items()},
        }
    )


def _deserialize_rule(data: JsonObject) -> Rule:
    members = dict(data)
    for key in data.keys() & {"expression", "message", "when", "each", "path"}:
        members[key] = Expression(**data[key])
    if "let" in data:
        members["let"] = tuple((name, Expression(**expression)) for name, expression in data["let"])
    if "rules" in data:
        members["rules"] = tuple(
            RuleUse(*rule) if isinstance(rule, list) else _deserialize_rule(rule) for rule in data["rules"]
        )
    return Rule(**members)


def _upgrade_format_1(data: JsonObject) -> Spec:
    """Format 1 names its rules without defining them, so it gets today's built-in definitions."""
    core = load_built_in_surface_data("formloom")["spec"]
    core_keys = ("rules", "operators", "field_list_rules", "answer_checks", "question", "messages")
    spec = _build_spec({**data, **{key: core[key] for key in core_keys}})
    operator_names = list_operator_names(spec.shapes)
    return replace(
        spec,
        operators={name: operator for name, operator in spec.operators.items() if name in operator_names},
        field_types={
            name: replace(field_type, shape=_upgrade_validation(field_type.shape, field_type.answer or {}))
            for name, field_type in spec.field_types.items()
        },
    )


def _upgrade_validation(field: Shape, answer: Mapping[str, Any]) -> Shape:
    """Add to `validation` what the built-in YAML has gained, so that a spec validates like its own recompilation."""
    if "validation" not in field.properties or (validation := field.properties["validation"]).type != "object":
        return field
    properties = dict(validation.properties)
    if "integer" in properties and answer.get("integer") == {"from": "validation.integer"}:
        properties["integer"] = replace(properties["integer"], rules=(RuleUse("allowsInteger"),))
    validation = replace(validation, strict=True, properties=properties)
    return replace(field, properties={**field.properties, "validation": validation})


def _check_identifiers(names: Iterable[str]) -> None:
    for name in names:
        if not _IDENTIFIER_PATTERN.fullmatch(name):
            raise ValueError(
                f"Invalid identifier {name!r} in surface.json: expected a match for {_IDENTIFIER_PATTERN.pattern}."
            )
