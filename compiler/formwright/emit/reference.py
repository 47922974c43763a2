"""Emit `reference.md`, the reference page for authors of renderers and back ends."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from formwright.emit.dialects.enforcement import Enforcement
from formwright.emit.rule_descriptions import describe_rule
from formwright.emit.shape_constraints import get_allowed_values
from formwright.emit.shared_properties import split_shared_properties
from formwright.emit.templates import Templates, escape_markdown, format_code_span
from formwright.ir.bindings import is_binding
from formwright.ir.model import FIELD, RuleUse, Shape, Spec
from formwright.json_values import JsonObject

_CONSTRAINT_FORMATS = {
    "minimum": "≥ {}",
    "maximum": "≤ {}",
    "exclusiveMinimum": "> {}",
    "exclusiveMaximum": "< {}",
    "minLength": "at least {} characters",
    "maxLength": "at most {} characters",
    "minItems": "at least {}",
    "maxItems": "at most {}",
    "pattern": "matches {}",
    "nonBlank": "not blank",
}


def emit_reference_page(spec: Spec, enforcement: Sequence[Enforcement], templates: Templates) -> str:
    shared_shape, own_shapes = split_shared_properties(spec)
    return templates.render_template(
        "reference.md.j2",
        spec=spec,
        form_rows=list(_iter_property_rows(spec, spec.form)),
        form_rules=_describe_rules(spec, spec.form),
        field_rows=list(_iter_property_rows(spec, shared_shape)),
        field_rules=_describe_rules(spec, shared_shape),
        types=[
            {
                "name": name,
                "summary": field_type.shape.description or field_type.guide[:1].upper() + field_type.guide[1:],
                "rows": list(_iter_property_rows(spec, own_shapes[name])),
                "rules": _describe_rules(spec, own_shapes[name]),
                "forbidden": field_type.shape.forbidden,
                "answer": _describe_answer(spec, field_type.answer) if field_type.answer else "none",
                "examples": field_type.examples,
            }
            for name, field_type in spec.field_types.items()
        ],
        shapes=[
            {
                "name": name,
                "description": shape.description,
                "rows": list(_iter_property_rows(spec, shape)),
                "rules": _describe_rules(spec, shape) if shape.properties else [],
                "alternatives": [_describe_branch(spec, branch) for branch in shape.any_of or [shape]],
            }
            for name, shape in spec.shapes.items()
        ],
        operators=[
            {
                "name": name,
                "answers": ", ".join(operator.answer) or "any",
                "expression": format_code_span(operator.expression.source),
                "guide": operator.guide,
            }
            for name, operator in spec.operators.items()
        ],
        # Hosts' copies of the template read these keys.
        enforcement=[
            {"providers": row.providers, "enforced": row.enforced, "left": row.unenforced, "misfit": row.error}
            for row in enforcement
        ],
    )


def _iter_property_rows(spec: Spec, shape: Shape, prefix: str = "") -> Iterator[JsonObject]:
    for key, child in shape.properties.items():
        notes = [child.description, "Advice; any value is accepted." if child.advice else ""]
        yield {
            "key": prefix + key,
            "required": key in shape.required,
            "value": _describe_shape(spec, child),
            "notes": " ".join(notes),
        }
        yield from _iter_property_rows(spec, child, f"{prefix}{key}.")
        if child.items:
            yield from _iter_property_rows(spec, child.items, f"{prefix}{key}[].")


def _describe_rules(spec: Spec, shape: Shape) -> list[str]:
    return [describe_rule(spec, use) for use in shape.rules]


def _describe_shape(spec: Spec, shape: Shape) -> str:
    if shape.ref:
        base_type = "[field](#every-field)" if shape.ref == FIELD else f"[{shape.ref}](#{shape.ref.lower()})"
    elif shape.any_of:
        base_type = " or ".join(_describe_branch(spec, branch) for branch in shape.any_of)
    elif shape.items:
        base_type = f"list of {_describe_shape(spec, shape.items)}"
    elif values := get_allowed_values(shape):
        base_type = " or ".join(map(format_code_span, values))
    else:
        base_type = shape.type
    constraints = [
        template.format(format_code_span(bound) if isinstance(bound := shape.keywords[key], str) else f"{bound:,}")
        for key, template in _CONSTRAINT_FORMATS.items()
        if key in shape.keywords
    ]
    return ", ".join([base_type, *constraints, *_describe_rules(spec, shape)])


def _describe_branch(spec: Spec, shape: Shape) -> str:
    if shape.type != "object":
        return _describe_shape(spec, shape)
    members = (
        f"`{key}{'' if key in shape.required else '?'}`: {_describe_shape(spec, child)}"
        for key, child in shape.properties.items()
    )
    return f"{{{'; '.join(members)}}} {escape_markdown(shape.description)}".rstrip()


def _describe_answer(spec: Spec, answer: Mapping[str, Any]) -> str:
    def describe_constraint(key: str, value: Any) -> str:
        if is_binding(value):
            fallback = f", else {format_code_span(value['default'])}" if "default" in value else ""
            return f"{key} from `{value['from']}`{fallback}"
        if key == "items":
            return f"each item ({_describe_answer(spec, value)})"
        if key == "properties":
            return ", ".join(f"`{name}` ({_describe_answer(spec, part)})" for name, part in value.items())
        if key == "rules":
            return "; ".join(describe_rule(spec, RuleUse(name)) for name in value)
        return f"{key} {format_code_span(value)}"

    return "; ".join([answer["type"], *(describe_constraint(key, answer[key]) for key in answer if key != "type")])
