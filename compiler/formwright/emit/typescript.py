"""Emit `index.ts`: the form's types, with the prompts and tools as constants."""

from collections.abc import Mapping
from typing import Any

from formwright.emit.shape_constraints import get_allowed_values
from formwright.emit.templates import Templates, format_compact_json
from formwright.emit.tool_parameters import emit_tool_parameters
from formwright.ir.model import Shape, Spec
from formwright.json_values import JsonObject
from formwright.runtime.schema import collect_named_shapes, describe_advisory_shape

_LINE_WIDTH = 100


def emit_typescript_module(spec: Spec, prompts: Mapping[str, str], tools: JsonObject, templates: Templates) -> str:
    parameters = emit_tool_parameters(spec)
    return templates.render_template(
        "index.ts.j2",
        spec=spec,
        prompts=prompts,
        use_aliases=False,
        declarations=[_build_declaration(name, shape) for name, shape in _collect_form_shapes(spec).items()],
        parameters=format_typescript_data(parameters),
        tools=format_typescript_data(tools, parameters),
    )


def emit_typescript_types(spec: Spec, templates: Templates) -> str:
    """Emit the type declarations of `index.ts`, without its constants."""
    return emit_type_declarations(_collect_form_shapes(spec), templates)


def emit_type_declarations(shapes: Mapping[str, Shape], templates: Templates, use_aliases: bool = False) -> str:
    declarations = [_build_declaration(name, shape) for name, shape in shapes.items()]
    return templates.render_template("type-declarations.ts.j2", declarations=declarations, use_aliases=use_aliases)


def _collect_form_shapes(spec: Spec) -> dict[str, Shape]:
    return {spec.form.name: spec.form, **collect_named_shapes(spec)}


def _build_declaration(name: str, shape: Shape) -> JsonObject:
    required_keys = set(shape.required)
    members = [
        {
            "key": _format_key(key),
            "optional": key not in required_keys,
            "type": _format_type(child),
            "description": describe_advisory_shape(child) if child.advice else child.description,
        }
        for key, child in shape.properties.items()
    ]
    alias = None if shape.type == "object" else _format_type(shape)
    return {"name": name, "description": shape.description, "alias": alias, "members": members, "open": shape.open}


def _format_type(shape: Shape) -> str:
    if shape.advice:
        return "unknown"
    if shape.ref or shape.name:
        return shape.ref or shape.name
    if shape.any_of:
        return " | ".join(map(_format_type, shape.any_of))
    if shape.items:
        item = _format_type(shape.items)
        return f"({item})[]" if " | " in item else f"{item}[]"
    if values := get_allowed_values(shape):
        return " | ".join(map(format_compact_json, values))
    return "number" if shape.type == "integer" else shape.type


def _format_key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else format_compact_json(key)


def format_typescript_data(value: Any, parameters: JsonObject | None = None, depth: int = 0) -> str:
    """Format `value` as an expression that provider SDKs accept: literal `type` values, but no readonly arrays.

    A member that equals `parameters` is written as the constant `PARAMETERS`.
    """
    if parameters is not None and value == parameters:
        return "PARAMETERS"
    if isinstance(value, list):
        brackets, parts = "[]", [format_typescript_data(item, parameters, depth + 1) for item in value]
    elif isinstance(value, dict):
        brackets, parts = "{}", []
        for key, member in value.items():
            is_discriminator = key == "type" and isinstance(member, str) and (parameters is not None or depth == 0)
            # In an object literal, only a computed `__proto__` is an own property.
            name = '["__proto__"]' if key == "__proto__" else _format_key(key)
            suffix = " as const" if is_discriminator else ""
            parts.append(f"{name}: {format_typescript_data(member, parameters, depth + 1)}{suffix}")
    else:
        return format_compact_json(value)
    inline = ", ".join(parts)
    if "\n" not in inline and len(inline) + 2 * depth <= _LINE_WIDTH - 20:
        return f"{{ {inline} }}" if brackets == "{}" and parts else brackets[0] + inline + brackets[1]
    indent = "  " * depth
    return "".join([f"{brackets[0]}\n", *(f"{indent}  {part},\n" for part in parts), indent, brackets[1]])
