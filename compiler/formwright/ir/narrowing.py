"""Narrow a spec to a surface's capabilities by removing disabled field types, features and properties."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from typing import Any

from formwright.ir.bindings import get_bound_shape, is_binding
from formwright.ir.model import Capabilities, FieldType, RuleUse, Shape, Spec
from formwright.ir.rules import CONDITION, Rule
from formwright.runtime.answers.values import list_answer_parts
from formwright.runtime.conditions import COMBINATORS


def narrow_spec(spec: Spec, capabilities: Capabilities) -> Spec:
    disabled_rules = {name for name, rule in spec.rules.items() if rule.feature in capabilities.features_off}
    shapes = {name: _narrow_shape(shape, capabilities, disabled_rules) for name, shape in spec.shapes.items()}
    form = _narrow_shape(spec.form, capabilities, disabled_rules)
    field_types = {
        name: _narrow_field_type(field_type, shapes, capabilities, disabled_rules)
        for name, field_type in spec.field_types.items()
        if capabilities.field_types is None or name in capabilities.field_types
    }
    used_names = find_reachable_shapes([form, *(field_type.shape for field_type in field_types.values())], shapes)
    narrowed_spec = replace(
        spec,
        form=form,
        field_types=field_types,
        shapes={name: shape for name, shape in shapes.items() if name in used_names},
        capabilities=capabilities,
    )
    narrowed_spec = _narrow_rules(narrowed_spec, disabled_rules)
    # A feature is also removed when nothing that remains uses it.
    removed_features = _collect_features(spec) - _collect_features(narrowed_spec)
    return replace(
        narrowed_spec,
        features={
            name: guide
            for name, guide in spec.features.items()
            if name not in removed_features and name not in capabilities.features_off
        },
        field_types={
            name: replace(
                field_type,
                examples=tuple(
                    example
                    for example in field_type.examples
                    if _is_example_supported(narrowed_spec, field_type.shape, example)
                ),
            )
            for name, field_type in field_types.items()
        },
    )


def _collect_features(spec: Spec) -> set[str]:
    """Return the features that a shape or rule belongs to, or that a rule tests with `"name" in features`."""
    rules = (rule for named_rule in spec.rules.values() for rule in named_rule.walk_rules())
    tested_features = {
        node.operands[0].value
        for named_rule in spec.rules.values()
        for expression in named_rule.list_expressions()
        # This avoids decoding every tree.
        if '"features"' in expression.encoded_tree
        for node in expression.tree.walk_nodes()
        if node[:2] == ("operator", "in") and node.operands[1][:2] == ("name", "features")
    }
    return {shape.feature for shape in spec.walk_shapes()} | {rule.feature for rule in rules} | tested_features


def list_operator_names(shapes: Mapping[str, Shape]) -> list[str]:
    """Return the operators that the `Condition` shape has a branch for."""
    condition = shapes.get(CONDITION, Shape())
    branches = [shapes.get(branch.ref, branch) for branch in condition.any_of or [condition]]
    return [key for branch in branches for key in branch.required if key not in ("field", *COMBINATORS)]


def _narrow_rules(spec: Spec, disabled_rules: Set[str]) -> Spec:
    """Return `spec` with only the operators and rules that its shapes and answers still use."""

    def narrow_rule(rule: Rule) -> Rule:
        if not rule.rules:
            return rule
        nested_rules = (
            narrow_rule(nested) if isinstance(nested, Rule) else nested
            for nested in rule.rules
            if not (
                nested.feature in spec.capabilities.features_off
                if isinstance(nested, Rule)
                else nested.name in disabled_rules
            )
        )
        return replace(rule, rules=tuple(nested_rules))

    operator_names = list_operator_names(spec.shapes)
    operators = {
        name: replace(operator, rules=_remove_uses(operator.rules, disabled_rules))
        for name, operator in spec.operators.items()
        if name in operator_names
    }
    field_list_rules = _remove_uses(spec.field_list_rules, disabled_rules)
    answer_checks = {name: narrow_rule(block) for name, block in spec.answer_checks.items()}
    uses = [*field_list_rules, *(use for shape in spec.walk_shapes() for use in shape.rules)]
    uses += [use for operator in operators.values() for use in operator.rules]
    uses += [use for block in answer_checks.values() for use in block.list_uses()]
    pending_names = [use.name for use in uses]
    for field_type in spec.field_types.values():
        for part in list_answer_parts(field_type.answer or {}):
            pending_names += part.get("rules", ())
    used_rules: dict[str, Rule] = {}
    for name in pending_names:
        if name in spec.rules and name not in used_rules:
            used_rules[name] = narrow_rule(spec.rules[name])
            pending_names += [use.name for use in used_rules[name].list_uses()]
    rules = {name: used_rules[name] for name in spec.rules if name in used_rules}
    return replace(
        spec, rules=rules, operators=operators, field_list_rules=field_list_rules, answer_checks=answer_checks
    )


def _remove_uses(uses: tuple[RuleUse, ...], names: Set[str]) -> tuple[RuleUse, ...]:
    return tuple(use for use in uses if use.name not in names)


def find_reachable_shapes(roots: Iterable[Shape], shapes: Mapping[str, Shape]) -> set[str]:
    """Return the names of the `shapes` that `roots` reference, directly or transitively."""
    reachable_names: set[str] = set()
    pending = list(roots)
    while pending:
        for shape in pending.pop().walk_shapes():
            if shape.ref in shapes and shape.ref not in reachable_names:
                reachable_names.add(shape.ref)
                pending.append(shapes[shape.ref])
    return reachable_names


def _narrow_shape(shape: Shape, capabilities: Capabilities, disabled_rules: Set[str]) -> Shape:
    keywords = shape.keywords
    if (limit := capabilities.get_item_limit(shape)) is not None:
        keywords = {**keywords, "maxItems": min(limit, keywords.get("maxItems", limit))}
    elif shape.limit == "variants" and capabilities.variants:
        keywords = {**keywords, "enum": list(capabilities.variants)}
    elif not (shape.properties or shape.items or shape.any_of or (shape.rules and disabled_rules)):
        return shape
    disabled_keys = tuple(
        key
        for key, child in shape.properties.items()
        if child.feature in capabilities.features_off or (child.limit == "variants" and capabilities.variants == ())
    )
    removed_keys = set(disabled_keys)
    while (
        dependent_keys := {key for key, child in shape.properties.items() if child.needs in removed_keys} - removed_keys
    ):
        removed_keys |= dependent_keys
    properties = {
        key: _narrow_shape(child, capabilities, disabled_rules)
        for key, child in shape.properties.items()
        if key not in removed_keys
    }
    # Only the branch of an operator can have a feature.
    branches = [branch for branch in shape.any_of if branch.feature not in capabilities.features_off]
    disabled_operators = (branch.required[-1] for branch in shape.any_of if branch.feature in capabilities.features_off)
    return replace(
        shape,
        rules=_remove_uses(shape.rules, disabled_rules),
        keywords=keywords,
        properties=properties,
        disabled_keys=(*disabled_keys, *disabled_operators),
        required=tuple(key for key in shape.required if key in properties),
        shorthand=tuple(key for key in shape.shorthand if key in properties),
        items=shape.items and _narrow_shape(shape.items, capabilities, disabled_rules),
        any_of=tuple(_narrow_shape(branch, capabilities, disabled_rules) for branch in branches),
    )


def _narrow_field_type(
    field_type: FieldType, shapes: Mapping[str, Shape], capabilities: Capabilities, disabled_rules: Set[str]
) -> FieldType:
    shape = _narrow_shape(field_type.shape, capabilities, disabled_rules)

    def remove_dangling_bindings(answer: Mapping[str, Any]) -> dict[str, Any]:
        narrowed_answer: dict[str, Any] = {}
        for key, value in answer.items():
            if key == "rules" and isinstance(value, list):
                if names := [name for name in value if name not in disabled_rules]:
                    narrowed_answer[key] = names
            elif not is_binding(value):
                narrowed_answer[key] = remove_dangling_bindings(value) if isinstance(value, Mapping) else value
            elif get_bound_shape(shape, value["from"], shapes):
                narrowed_answer[key] = value
            elif "default" in value:
                narrowed_answer[key] = value["default"]
        return narrowed_answer

    return replace(field_type, shape=shape, answer=field_type.answer and remove_dangling_bindings(field_type.answer))


def _is_example_supported(spec: Spec, shape: Shape, example: object) -> bool:
    """Return whether `example`, which was valid before narrowing, uses no key or value that narrowing removed."""
    shape = spec.resolve_shape(shape)
    if shape.any_of:
        branch = spec.select_branch(shape, example)
        return not isinstance(example, dict | list) or (
            branch is not None and _is_example_supported(spec, branch, example)
        )
    if isinstance(example, dict) and shape.type == "object":
        return all(
            _is_example_supported(spec, shape.properties[key], value)
            if key in shape.properties
            else shape.open and key not in shape.disabled_keys
            for key, value in example.items()
        )
    if isinstance(example, list) and shape.items:
        return len(example) <= shape.keywords.get("maxItems", len(example)) and all(
            _is_example_supported(spec, shape.items, item) for item in example
        )
    return shape.limit != "variants" or example in shape.keywords.get("enum", [example])
