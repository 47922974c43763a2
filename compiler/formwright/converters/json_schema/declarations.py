"""Collect the declarations of an object's keys, and merge those of one value into the cases that it can take."""

from collections.abc import Iterable, Sequence
from typing import Any

import orjson

from formwright.converters.json_schema.keywords import GENERATED_DEFAULT
from formwright.converters.json_schema.merging import (
    get_value_types,
    intersect_schemas,
    widen_schemas,
)
from formwright.converters.json_schema.nodes import (
    ALWAYS,
    Conjunction,
    Disjunction,
)
from formwright.converters.json_schema.normalization import (
    Alternative,
    Part,
    can_share_field,
    classify_parts,
)
from formwright.json_values import JsonObject

ANNOTATIONS = ("title", "description", "default", "nullable", GENERATED_DEFAULT)

Declaration = tuple[Any, Part]
"""A subschema, with the part that contains it."""


def merge_cases(
    parts: list[Part], declared_when: list[Conjunction]
) -> tuple[list[Part], JsonObject, Sequence[Alternative]]:
    """Return the parts, the schema and the alternatives of a value that is declared under each of `declared_when`."""
    case_conditions = simplify_disjunction(declared_when)
    if len(case_conditions) == 1 and (length := len(case_conditions[0])):
        # The value's own field has these conditions, so the fields inside it need not repeat them.
        parts = [part._replace(conditions=part.conditions[length:]) for part in parts]
        declared_when, case_conditions = [conditions[length:] for conditions in declared_when], ALWAYS
    by_conditions: dict[Conjunction, list[Part]] = {}
    for part in parts:
        by_conditions.setdefault(part.conditions, []).append(part)
    cases = [create_case(by_conditions[conditions]) for conditions in case_conditions]
    if len(cases) == 1 and not classify_parts(cases[0].parts) and not get_value_types(cases[0].schema):
        # Only the conditional declarations give the type.
        refinements = (
            create_case(by_conditions[conditions])
            for conditions in dict.fromkeys(declared_when)
            if conditions in by_conditions
        )
        typed_cases = [
            create_case([*cases[0].parts, *case.parts]) for case in refinements if classify_parts(case.parts)
        ]
        cases = typed_cases or cases
    cases = list({orjson.dumps([part.schema for part in case.parts]): case for case in cases}.values())
    schema = widen_schemas([case.schema for case in cases])
    kinds = {classify_parts(case.parts) for case in cases}
    if len(cases) == 1:
        return parts, schema, next((part.alternatives for part in cases[0].parts if part.alternatives), ())
    if can_share_field(kinds) or kinds == {"object"}:
        return parts, schema, ()
    return [], {key: schema[key] for key in ANNOTATIONS if key in schema}, cases


def create_case(parts: list[Part]) -> Alternative:
    schema = intersect_schemas([part.schema for part in parts])
    return Alternative(schema, [part._replace(conditions=()) for part in parts], schema)


def collect_declarations(
    parts: list[Part],
) -> tuple[dict[str, list[Declaration]], dict[str, list[Conjunction]], dict[str, list[Conjunction]]]:
    """Return, by key, the subschemas and the conditions under which the key is required and forbidden."""
    declarations: dict[str, list[Declaration]] = {}
    required_when: dict[str, list[Conjunction]] = {}
    forbidden_when: dict[str, list[Conjunction]] = {}
    for part in parts:
        for key, schema in part.schema.get("properties", {}).items():
            if schema is False:
                forbidden_when.setdefault(key, []).append(part.conditions)
            else:
                declarations.setdefault(key, []).append((schema, part))
        for key in part.schema.get("required", ()):
            required_when.setdefault(key, []).append(part.conditions)
        match part.schema.get("not"):
            case {"required": [key], **others} if not others:
                forbidden_when.setdefault(key, []).append(part.conditions)
    fallback = next((part for part in parts if is_schema(part.schema.get("additionalProperties"))), Part({}))
    for key, conjunctions in required_when.items():
        schema = fallback.schema.get("additionalProperties", True)
        declarations.setdefault(
            key, [(schema, fallback._replace(conditions=conditions)) for conditions in conjunctions]
        )
    return declarations, required_when, forbidden_when


def simplify_disjunction(conjunctions: Iterable[Conjunction]) -> Disjunction:
    """Drop each conjunction that extends another, since it can only be true when that one is."""
    distinct_conjunctions = dict.fromkeys(conjunctions)
    return tuple(
        conditions
        for conditions in distinct_conjunctions
        if not any(conditions[:length] in distinct_conjunctions for length in range(len(conditions)))
    )


def reenters_reference(parts: Sequence[Part], inherited: tuple[str, ...]) -> bool:
    return any(
        any(reference in inherited for reference in part.references[len(inherited) :])
        or any(reenters_reference(alternative.parts, inherited) for alternative in part.alternatives)
        for part in parts
    )


def is_schema(value: Any) -> bool:
    """Whether `value` is a schema that accepts something."""
    return isinstance(value, dict) or value is True
