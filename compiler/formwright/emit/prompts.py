"""Render the system prompt and the text-only prompt of a narrowed spec."""

from collections.abc import Iterable, Iterator

from formwright.emit.rule_descriptions import iter_rule_guides, list_answer_rules
from formwright.emit.shape_constraints import get_allowed_values
from formwright.emit.shared_properties import split_shared_properties
from formwright.emit.templates import Templates, collapse_whitespace, format_compact_json
from formwright.ir.implication import FormFacts, derive_form_facts, extract_logic, is_vacuous
from formwright.ir.model import FIELD, RuleUse, Shape, Spec
from formwright.ir.rules import Operator
from formwright.json_values import JsonObject


def render_prompts(spec: Spec, source: Spec, templates: Templates) -> dict[str, str]:
    """`spec` is narrowed from `source`."""
    context = _build_context(spec, source)
    return {
        "system": templates.render_template("prompt.md.j2", **context),
        "text": templates.render_template("prompt.text.md.j2", **context),
    }


def build_example_form(spec: Spec) -> JsonObject | None:
    """Build a valid form from at most two example fields, because small models copy longer examples verbatim."""
    own_shapes = split_shared_properties(spec)[1]
    names = [
        name for name, field_type in spec.field_types.items() if field_type.examples and name not in spec.group_types
    ]
    selected_names = names[:1] + sorted(names[1:], key=lambda name: not _list_required_keys(own_shapes[name]))[:1]
    examples = [{"type": name, **spec.field_types[name].examples[0]} for name in selected_names]
    fields = list({example["id"]: example for example in examples}.values())[: spec.capabilities.max_fields]
    is_complete = fields and set(spec.form.required) <= {"version", "fields"}
    return {"version": spec.form_version, "fields": fields} if is_complete else None


def _list_required_keys(shape: Shape) -> list[str]:
    return [key for key in shape.properties if key in shape.required]


def _is_disabled_by_narrowing(spec: Spec, facts: FormFacts, use: RuleUse) -> bool:
    """Return whether the rule can fail only on forms that narrowing excludes, such as those with a disabled type."""
    return is_vacuous(extract_logic(spec, use, facts)) and not is_vacuous(extract_logic(spec, use))


def _build_context(spec: Spec, source: Spec) -> JsonObject:
    shared_shape, own_shapes = split_shared_properties(spec)
    facts = derive_form_facts([spec], [source])
    seen_guides: set[str] = set()

    def iter_unseen_guides(shapes: Iterable[Shape], rules: Iterable[RuleUse]) -> Iterator[str]:
        descendants = [descendant for shape in shapes for descendant in shape.walk_shapes()]
        guided_uses = (use for shape in descendants for use in shape.rules if any(iter_rule_guides(spec, [use])))
        uses = [*(use for use in guided_uses if not _is_disabled_by_narrowing(spec, facts, use)), *rules]
        for guide in (*(descendant.guide for descendant in descendants), *iter_rule_guides(spec, uses)):
            if guide and guide not in seen_guides:
                seen_guides.add(guide)
                yield collapse_whitespace(guide)

    notes = [collapse_whitespace(guide) for guide in spec.features.values() if guide]
    notes += [_describe_operator(name, operator) for name, operator in spec.operators.items() if operator.guide]
    operator_rules = (use for operator in spec.operators.values() for use in operator.rules)
    notes += iter_unseen_guides(
        [spec.form, shared_shape, *spec.shapes.values()], [*spec.field_list_rules, *operator_rules]
    )
    used_limits = {shape.limit for shape in spec.walk_shapes()}
    capabilities = spec.capabilities
    return {
        "spec": spec,
        "guide": [collapse_whitespace(sentence) for sentence in spec.guide],
        "notes": notes,
        "types": [
            {
                "name": name,
                "guide": " ".join(
                    [
                        collapse_whitespace(field_type.guide or field_type.shape.description),
                        *iter_unseen_guides([own_shapes[name]], list_answer_rules(field_type.answer)),
                    ]
                ).strip(),
                "keys": _format_properties(spec, own_shapes[name]),
                "required": _list_required_keys(own_shapes[name]),
                "excluded": [key for key in shared_shape.properties if key not in field_type.shape.properties],
            }
            for name, field_type in spec.field_types.items()
        ],
        "max_fields": capabilities.max_fields if "maxFields" in used_limits else None,
        "max_options": capabilities.max_options if "maxOptions" in used_limits else None,
        "variants": capabilities.variants if "variants" in used_limits else None,
        "form_keys": _format_properties(spec, spec.form),
        "field_keys": _format_properties(spec, shared_shape),
        "shapes": {name: _format_type(spec, shape) for name, shape in spec.shapes.items()},
        "example": build_example_form(spec),
    }


def _describe_operator(name: str, operator: Operator) -> str:
    answer_kinds = f" on {' or '.join(operator.answer)} answers" if operator.answer else ""
    return f"`showIf` takes `{name}`{answer_kinds}: {collapse_whitespace(operator.guide).removesuffix('.')}."


def _format_properties(spec: Spec, shape: Shape) -> str:
    """Format the properties of `shape` in TypeScript-like notation, omitting the type of strings."""
    entries = []
    for key, child in shape.properties.items():
        notation = (
            format_compact_json(spec.form_version)
            if shape is spec.form and key == "version"
            else _format_type(spec, child)
        )
        entries.append(f"{key}{'' if key in shape.required else '?'}{'' if notation == 'string' else f': {notation}'}")
    return ", ".join(entries)


def _format_type(spec: Spec, shape: Shape) -> str:
    if shape.ref:
        return "Field" if shape.ref == FIELD else shape.ref
    if shape.any_of:
        return " | ".join(_format_type(spec, branch) for branch in shape.any_of)
    if shape.type == "object":
        return f"{{{_format_properties(spec, shape)}}}"
    if shape.items:
        item = _format_type(spec, shape.items)
        return f"({item})[]" if shape.items.any_of or "enum" in shape.items.keywords else f"{item}[]"
    if values := get_allowed_values(shape):
        return "|".join(map(format_compact_json, values))
    # The JSON names of these types are also the names of field types, which may be disabled.
    type_name = {"boolean": "bool", "number": "float", "integer": "int"}.get(shape.type, shape.type)
    operators = {"minimum": ">=", "exclusiveMinimum": ">", "maximum": "<=", "exclusiveMaximum": "<"}
    return type_name + "".join(
        f" {operator}{shape.keywords[key]}" for key, operator in operators.items() if key in shape.keywords
    )
