"""Describe in Markdown which constraints a provider enforces and which only the validator checks."""

from collections.abc import Iterable
from typing import NamedTuple

from formwright.emit.dialects.base_schema import emit_base_schema
from formwright.emit.dialects.dialect import STRUCTURAL_KEYWORDS, Dialect
from formwright.emit.dialects.lowering import DialectLimitError, emit_dialect_schema
from formwright.ir.model import FIELD, Spec
from formwright.json_schema import find_recursive_definitions, walk_reachable_schemas
from formwright.json_values import JsonObject

_PER_TYPE_KEYS = "which keys each field type takes and needs"


class Enforcement(NamedTuple):
    providers: tuple[str, ...]
    schema: JsonObject | None
    """The strict schema, or None if the surface exceeds the dialect's limits."""
    enforced: tuple[str, ...]
    unenforced: tuple[str, ...]
    """The constraints that only the validator checks."""
    omits_groups: bool = False
    """Whether the strict schema has no group types, because they would exceed the dialect's budgets."""
    error: str = ""
    """The reason that these providers have no strict schema, or "" if they have one."""


def describe_enforcement(spec: Spec, dialect: Dialect, providers: tuple[str, ...]) -> Enforcement:
    try:
        lowered_schema = emit_dialect_schema(spec, dialect)
    except DialectLimitError as error:
        return Enforcement(providers, None, (), ("everything",), error=str(error))
    base_schema = emit_base_schema(spec)
    expected, retained = _collect_constraints(base_schema), _collect_constraints(lowered_schema)
    enforced = [
        "known keys and their JSON types",
        *_describe_constraints(constraint for constraint in expected if constraint in retained),
    ]
    unenforced = _describe_constraints(constraint for constraint in expected if constraint not in retained)
    (unenforced if dialect.merged_fields and len(spec.field_types) > 1 else enforced).append(_PER_TYPE_KEYS)
    field_properties = {
        key for key, _ in walk_reachable_schemas(lowered_schema["$defs"][FIELD], lowered_schema["$defs"])
    }
    omits_groups = bool(spec.group_types) and "fields" not in field_properties
    if dialect.nesting is not None:
        for name in find_recursive_definitions(base_schema["$defs"]):
            if name != FIELD:
                enforced.append(f"`{name}` at most {dialect.nesting + 1} levels deep")
            else:
                enforced.append("no groups" if omits_groups else f"groups nested at most {dialect.nesting} deep")
    if any(shape.keywords.get("nonBlank") for shape in spec.walk_shapes()):
        unenforced.append("blank strings")
    if rules := dict.fromkeys(rule.name for shape in spec.walk_shapes() for rule in shape.rules):
        unenforced.append(f"the rules {_format_code_spans(rules)}")
    return Enforcement(providers, lowered_schema, tuple(enforced), tuple(unenforced), omits_groups)


def _collect_constraints(schema: JsonObject) -> dict[tuple[str, str], None]:
    """Return the (keyword, property name) pairs of `schema`, except `minLength: 1`, which approximates `nonBlank`."""
    return {
        (keyword, key): None
        for key, node in walk_reachable_schemas(schema, schema["$defs"])
        for keyword, value in node.items()
        if keyword not in STRUCTURAL_KEYWORDS and (keyword, value) != ("minLength", 1)
    }


def _describe_constraints(constraints: Iterable[tuple[str, str]]) -> list[str]:
    keys: dict[str, list[str]] = {}
    for keyword, key in constraints:
        keys.setdefault(keyword, []).append(key)
    return [f"`{keyword}` of {_format_code_spans(constrained_keys)}" for keyword, constrained_keys in keys.items()]


def _format_code_spans(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
