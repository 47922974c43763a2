"""Lower a narrowed spec to a dialect's schema, or suggest which capabilities to disable."""

from dataclasses import replace

from formwright.emit.dialects import passes
from formwright.emit.dialects.base_schema import emit_base_schema
from formwright.emit.dialects.dialect import Dialect
from formwright.emit.dialects.lint import count_budget_usage, lint_schema
from formwright.emit.dialects.ollama_padding import pad_schema
from formwright.emit.tool_parameters import emit_tool_parameters
from formwright.errors import FormwrightError
from formwright.ir.model import Spec
from formwright.ir.narrowing import narrow_spec
from formwright.json_values import JsonObject

_FEATURE, _FIELD_TYPE, _VARIANTS = "the feature {}", "the field type {}", "variants"
# Each candidate lowers the whole spec twice, so the search time is quadratic in the size of the spec.
_MAX_SUGGESTION_CANDIDATES = 48


class DialectLimitError(FormwrightError):
    """The surface exceeds the limits of a provider's strict schemas."""


def emit_dialect_schema(spec: Spec, dialect: Dialect) -> JsonObject:
    """Return the strict schema of `spec`. An unrolled schema omits groups if it would exceed a budget with them."""
    schema = _lower_schema(spec, dialect)
    violations = lint_schema(schema, dialect)
    if violations and dialect.nesting is not None and set() < spec.group_types < spec.field_types.keys():
        return emit_dialect_schema(_apply_removals(spec, [*map(_FIELD_TYPE.format, spec.group_types)]), dialect)
    if violations:
        raise DialectLimitError(
            f"This surface does not fit the strict schemas of {' and '.join(dialect.providers)}: "
            f"it has {', '.join(violations)}. {_suggest_narrowing(spec, dialect)}"
        )
    return schema


def _lower_schema(spec: Spec, dialect: Dialect) -> JsonObject:
    schema = emit_base_schema(spec)
    if dialect.merged_fields:
        schema = passes.merge_fields(schema, emit_tool_parameters(spec))
    if dialect.nesting is not None:
        schema = passes.unroll_recursion(schema, dialect.nesting)
        if dialect.merged_fields:
            schema = passes.remove_innermost_groups(schema, spec.group_types, dialect.nesting)
    schema = passes.drop_unsupported_constraints(schema, dialect)
    if dialect.distinct_first_keys:
        schema = passes.distinguish_first_keys(schema)
    if dialect.requires_all:
        schema = passes.make_optionals_nullable(schema)
    if dialect.fill_above is not None:
        filled_schema = _fill_optionals(schema, dialect)
        if any(_compute_excess(filled_schema, dialect, budget) > 0 for budget in dialect.budgets):
            filled_schema = _fill_optionals(passes.distribute_scalar_unions(schema), dialect)
        schema = filled_schema
    if dialect.grammar_buffer:
        schema = pad_schema(schema, dialect.grammar_buffer)
    return schema


def _fill_optionals(schema: JsonObject, dialect: Dialect) -> JsonObject:
    if count_budget_usage(schema, "optional") <= (dialect.fill_above or 0):
        return schema
    schema = passes.require_emptiable_optionals(schema)
    # Convert the remaining excess of optional properties to unions, up to the union budget.
    count = min(_compute_excess(schema, dialect, "optional"), -_compute_excess(schema, dialect, "unions"))
    return passes.make_optionals_nullable(schema, count) if count > 0 else schema


def _compute_excess(schema: JsonObject, dialect: Dialect, budget: str) -> int:
    return count_budget_usage(schema, budget) - dialect.budgets[budget]


def _suggest_narrowing(spec: Spec, dialect: Dialect) -> str:
    """Greedily select the features and field types to disable so that `spec` is within the budgets of `dialect`."""

    def compute_total_excess(removals: list[str]) -> int:
        schema = _lower_schema(_apply_removals(spec, removals), dialect)
        return sum(max(0, _compute_excess(schema, dialect, budget)) for budget in dialect.budgets)

    # On a tie, remove a feature first, then the type that was declared last. The first type is never removed.
    candidates = [*map(_FEATURE.format, spec.features), _VARIANTS]
    candidates += map(_FIELD_TYPE.format, list(spec.field_types)[:0:-1])
    if len(candidates) > _MAX_SUGGESTION_CANDIDATES:
        return "Disable field types or features, or use the tool without strict."
    excess_by_removal = {}
    for removal in candidates:
        excess_by_removal[removal] = compute_total_excess([removal])
        if not excess_by_removal[removal]:
            break
    selected, remaining_excess = list[str](), compute_total_excess([])
    for removal in sorted(excess_by_removal, key=excess_by_removal.__getitem__):
        if remaining_excess and (reduced_excess := compute_total_excess([*selected, removal])) < remaining_excess:
            selected, remaining_excess = [*selected, removal], reduced_excess
    if remaining_excess or not selected:
        return "Simplify the spec, or use the tool without strict."
    return f"It fits without {' and '.join(selected)}. Disable that, or use the tool without strict."


def _apply_removals(spec: Spec, removals: list[str]) -> Spec:
    capabilities = replace(
        spec.capabilities,
        field_types=tuple(name for name in spec.field_types if _FIELD_TYPE.format(name) not in removals),
        features_off=tuple(name for name in spec.features if _FEATURE.format(name) in removals),
        variants=() if _VARIANTS in removals else spec.capabilities.variants,
    )
    return narrow_spec(spec, capabilities)
