"""Check the resolved spec for rule placement and reserved keys."""

from collections.abc import Iterator

from formwright.errors import Diagnostic
from formwright.frontend.located_mapping import LocatedMapping
from formwright.ir.model import RuleUse, Shape, Spec
from formwright.ir.narrowing import find_reachable_shapes
from formwright.ir.rules import CONDITION
from formwright.runtime.conditions import COMBINATORS


def check_rule_placement(spec: Spec, mappings: list[tuple[Shape, LocatedMapping]]) -> Iterator[Diagnostic]:
    """Report the rules that would never run. The type checker decides whether a rule suits its shape."""
    # Rules run in straight-line code, which enters neither recursion nor alternatives.
    unsupported_roots = [
        shape for name, shape in spec.shapes.items() if name in find_reachable_shapes([shape], spec.shapes)
    ]
    unsupported_roots += [branch for shape, _ in mappings for branch in shape.any_of]
    unsupported_roots += [shape for shape, _ in mappings if shape.advice]
    unsupported_roots += [spec.shapes[name] for name in find_reachable_shapes(unsupported_roots, spec.shapes)]
    unsupported_ids = {id(shape) for root in unsupported_roots for shape in root.walk_shapes()}
    requirement = 'a checked value outside "anyOf" and outside shapes that contain themselves'
    for shape, mapping in mappings:
        for use in shape.rules if id(shape) in unsupported_ids else ():
            yield Diagnostic(mapping.get_location("rules"), "misplaced-rule", f'"{use.name}" belongs on {requirement}.')


def check_reserved_keys(spec: Spec, mappings: list[tuple[Shape, LocatedMapping]]) -> Iterator[Diagnostic]:
    """Check the optional keys `validation`, `showIf` and `Condition`, whose semantics the runtime fixes."""
    sources = {id(shape): mapping for shape, mapping in mappings}
    violations: list[tuple[Shape, str]] = []
    for field in (field_type.shape.properties for field_type in spec.field_types.values()):
        if (shape := field.get("validation")) and (shape.advice or spec.resolve_shape(shape).type != "object"):
            violations.append((shape, '"validation" holds "required", so it must be an object.'))
        if (shape := field.get("showIf")) and RuleUse("condition") not in shape.rules:
            violations.append((shape, '"showIf" hides a field, so it needs "ref: Condition" and the rule "condition".'))
    if (union := spec.shapes.get(CONDITION)) and any(
        RuleUse("condition") in shape.rules for shape in spec.walk_shapes()
    ):
        message = f'Declare a new kind of condition under "operators". These exist: {", ".join(spec.operators)}.'
        known_keys = [{"field", name} for name in spec.operators] + [{name} for name in COMBINATORS]
        branches = map(spec.resolve_shape, union.any_of or [union])
        violations += [(branch, message) for branch in branches if set(branch.required) not in known_keys]
    # A shape that could not be read has no source, and has been reported.
    return (
        Diagnostic(sources[id(shape)].get_location(), "core-key", message)
        for shape, message in violations
        if id(shape) in sources
    )
