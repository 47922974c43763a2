"""Emit a fixed form as Python and TypeScript modules, each with `FORM` and the type of its answers."""

from collections.abc import Mapping
from typing import NamedTuple

from formwright.emit.answer_shapes import derive_answer_shapes
from formwright.emit.python_syntax import (
    BUILT_IN_TYPES,
    SCALAR_TYPES,
    format_docstring,
    format_literal_type,
    format_python_data,
    format_python_literal,
    is_plain_identifier,
)
from formwright.emit.shape_constraints import get_allowed_values
from formwright.emit.templates import Templates
from formwright.emit.typescript import emit_type_declarations, format_typescript_data
from formwright.ir.model import Shape
from formwright.json_values import JsonObject
from formwright.runtime.answers.question import Question


class FixedForm(NamedTuple):
    form: JsonObject
    """The validated form."""
    questions: Mapping[str, Question]


def get_module_name(form_name: str) -> str:
    return form_name.replace("-", "_")


def emit_python_form(name: str, fixed_form: FixedForm, templates: Templates) -> str:
    classes = "\n\n\n".join(map(_format_typed_dict, derive_answer_shapes(name, fixed_form.questions).values()))
    imported_names = ["Any", *(member for member in ("Literal", "NotRequired") if f"{member}[" in classes), "TypedDict"]
    form = format_python_data(fixed_form.form)
    return templates.render_template(
        "fixed-form.py.j2", name=name, imported_names=imported_names, form=form, classes=classes
    )


def emit_typescript_form(name: str, fixed_form: FixedForm, templates: Templates) -> str:
    types = emit_typescript_answer_types(name, fixed_form.questions, templates)
    return templates.render_template(
        "fixed-form.ts.j2", name=name, form=format_typescript_data(fixed_form.form), types=types
    )


def emit_typescript_answer_types(name: str, questions: Mapping[str, Question], templates: Templates) -> str:
    # An interface has no implicit index signature, so the `data` of a result could not be cast to one.
    return emit_type_declarations(derive_answer_shapes(name, questions), templates, use_aliases=True)


def _format_typed_dict(shape: Shape) -> str:
    required_keys = set(shape.required)
    annotations = {
        key: _format_annotation(child) if key in required_keys else f"NotRequired[{_format_annotation(child)}]"
        for key, child in shape.properties.items()
    }
    # In a class body, a key such as `str` would shadow the type of that name.
    if not all(is_plain_identifier(key) and key[0].islower() and key not in BUILT_IN_TYPES for key in annotations):
        members = "".join(f"        {format_python_literal(key)}: {value},\n" for key, value in annotations.items())
        return f'{shape.name} = TypedDict(\n    "{shape.name}",\n    {{\n{members}    }},\n)'
    lines = []
    for key, annotation in annotations.items():
        lines.append(f"{key}: {annotation}")
        if label := shape.properties[key].description:
            lines.append(format_docstring(label))
    return "\n    ".join([f"class {shape.name}(TypedDict):", *(lines or ["pass"])])


def _format_annotation(shape: Shape) -> str:
    if shape.ref or shape.name:
        return shape.ref or shape.name
    if shape.any_of:
        return " | ".join(map(_format_annotation, shape.any_of))
    if shape.items:
        return f"list[{_format_annotation(shape.items)}]"
    values = get_allowed_values(shape)
    # The typing specification does not allow a float in a `Literal`.
    is_literal = values and not any(isinstance(value, float) for value in values)
    return format_literal_type(values) if is_literal else SCALAR_TYPES[shape.type]
