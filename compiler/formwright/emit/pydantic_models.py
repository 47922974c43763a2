"""Emit `models.py`: Pydantic models that accept the same documents as `schema.json`."""

import keyword
import math
from collections.abc import Iterator

from formwright.emit.python_syntax import (
    BUILT_IN_TYPES,
    LINE_WIDTH,
    SCALAR_TYPES,
    format_docstring,
    format_literal_type,
    format_python_literal,
    to_snake_case,
)
from formwright.emit.shape_constraints import get_allowed_values
from formwright.emit.templates import Templates, collapse_whitespace
from formwright.ir.model import FIELD, Shape, Spec
from formwright.patterns import compile_pattern
from formwright.runtime.schema import NON_BLANK, collect_named_shapes, describe_advisory_shape

_IMPORTS = """\
from __future__ import annotations

from functools import cache
from typing import Annotated, Any, Literal, {union}get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, model_serializer, model_validator
from typing_extensions import TypeAliasType"""

_MAX_CHAINED_BRANCHES = 32
_LENGTH_ARGUMENTS = {
    **dict.fromkeys(("minLength", "minItems"), "min_length"),
    **dict.fromkeys(("maxLength", "maxItems"), "max_length"),
}
# Each bound's argument of `Field`, and the rounding that preserves its meaning for an integer.
_BOUND_ARGUMENTS = {
    "minimum": ("ge", math.ceil),
    "maximum": ("le", math.floor),
    "exclusiveMinimum": ("gt", math.floor),
    "exclusiveMaximum": ("lt", math.ceil),
}
# An attribute with one of these names would shadow a type in an annotation, or a member of `BaseModel`.
RESERVED_ATTRIBUTES = frozenset(
    (
        *(*keyword.kwlist, *BUILT_IN_TYPES),
        *("construct", "copy", "dict", "from_orm", "json", "parse_file", "parse_obj", "parse_raw", "schema"),
        *("schema_json", "update_forward_refs", "validate", "model_computed_fields", "model_config"),
        *("model_construct", "model_copy", "model_dump", "model_dump_json", "model_extra", "model_fields"),
        *("model_fields_set", "model_json_schema", "model_parametrized_name", "model_post_init", "model_rebuild"),
        *("model_validate", "model_validate_json", "model_validate_strings"),
    )
)


def emit_pydantic_models(spec: Spec, templates: Templates) -> str:
    printer = _ModelPrinter(spec)
    printer.define_shape(spec.form.name)
    rebuilds = "\n".join(f"{name}.model_rebuild()" for name in printer.incomplete_classes)
    classes = "\n\n\n".join([*printer.definitions.values(), rebuilds]).strip()
    imports = _IMPORTS.format(union="Union, " if "Union[" in classes else "")
    if printer.has_float_literals:
        # Pydantic enforces a `Literal` of floats, but the typing specification does not allow one.
        imports = f'# mypy: disable-error-code="valid-type"\n{imports}'
    return templates.render_template("models.py.j2", spec=spec, imports=imports, classes=classes)


class _ModelPrinter:
    """A printer that defines each named shape after its dependencies, except within a reference cycle."""

    def __init__(self, spec: Spec) -> None:
        self._shapes = {spec.form.name: spec.form, **collect_named_shapes(spec)}
        self._visited_names: set[str] = set()
        non_blank = _annotate_type("str", {"pattern": NON_BLANK})
        self.definitions = {"NonBlank": _format_alias("NonBlank", non_blank)}
        self.has_float_literals = False
        self.incomplete_classes: list[str] = []
        """The classes with a forward reference, which Pydantic must resolve at the end of the module."""

    def define_shape(self, name: str) -> None:
        self._visited_names.add(name)
        shape = self._shapes[name]
        dependencies = [*_iter_dependencies(shape)]
        for dependency in dependencies:
            if dependency not in self._visited_names:
                self.define_shape(dependency)
        if shape.type != "object":
            annotation, arguments = self._format_type(shape, quote_undefined=True)
            if name == FIELD and len(shape.any_of) > 1:
                arguments["discriminator"] = "type"
            self.definitions[name] = _format_alias(name, _annotate_type(annotation, arguments))
            return
        if any(dependency not in self.definitions for dependency in dependencies):
            self.incomplete_classes.append(name)
        self.definitions[name] = self._format_class(name, shape)

    def _format_class(self, name: str, shape: Shape) -> str:
        lines = [format_docstring(shape.description), ""] if shape.description else []
        if shape.open:
            lines.append('model_config = ConfigDict(extra="allow")')
        attributes: set[str] = set()
        for key, child in shape.properties.items():
            attribute = _choose_attribute_name(key, attributes)
            attributes.add(attribute)
            annotation, arguments = self._format_type(child)
            if attribute != key:
                arguments = {"alias": key, **arguments}
            default = "" if key in shape.required else " = None"
            annotation = _annotate_type(
                f"{annotation} | None" if default and not child.advice else annotation, arguments
            )
            if arguments and len(f"    {attribute}: {annotation}{default}") > LINE_WIDTH:
                annotation = f"Annotated[\n        {annotation[len('Annotated[') : -1]}\n    ]"
            lines.append(f"{attribute}: {annotation}{default}")
        return "\n".join([f"class {name}(Model):", *(line and f"    {line}" for line in lines or ["pass"])]).rstrip()

    def _format_type(self, shape: Shape, quote_undefined: bool = False) -> tuple[str, dict[str, object]]:
        """Return the annotation of `shape` and the arguments of its `Field`.

        An alias is evaluated at import, unlike a class's annotations, so it needs `quote_undefined`.
        """
        if shape.advice:
            return "Any", {"description": collapse_whitespace(describe_advisory_shape(shape))}
        if name := shape.ref or shape.name:
            annotation = f'"{name}"' if quote_undefined and name not in self.definitions else name
            return annotation, _get_description_argument(shape) if shape.ref else {}
        children = [_annotate_type(*self._format_type(child, quote_undefined)) for child in shape.children]
        arguments = _get_description_argument(shape)
        if shape.any_of:
            # `|` fails on a quoted name, and a long chain of it exceeds the recursion limit of type checkers.
            needs_union = len(children) > _MAX_CHAINED_BRANCHES or any(child.startswith('"') for child in children)
            return f"Union[{', '.join(children)}]" if needs_union else " | ".join(children), arguments
        if values := get_allowed_values(shape):
            self.has_float_literals |= any(isinstance(value, float) for value in values)
            return format_literal_type(values), arguments
        if shape.keywords.keys() == {"nonBlank"}:
            return "NonBlank", arguments
        annotation = f"list[{children[0]}]" if shape.items else SCALAR_TYPES[shape.type]
        return annotation, arguments | dict(_iter_constraint_arguments(shape))


def _iter_dependencies(shape: Shape) -> Iterator[str]:
    """Yield the names of the shapes that the definition of `shape` mentions."""
    if shape.ref:
        yield shape.ref
    for child in shape.children:
        yield from [child.name] if child.name else _iter_dependencies(child)


def _choose_attribute_name(key: str, used_names: set[str]) -> str:
    base_name = to_snake_case(key)
    name = f"{base_name}_" if base_name in RESERVED_ATTRIBUTES else base_name
    suffix = 0
    while name in used_names:
        suffix += 1
        name = f"{base_name}_{suffix}"
    return name


def _get_description_argument(shape: Shape) -> dict[str, object]:
    return {"description": collapse_whitespace(shape.description)} if shape.description else {}


def _iter_constraint_arguments(shape: Shape) -> Iterator[tuple[str, object]]:
    for name, value in shape.keywords.items():
        if name in _BOUND_ARGUMENTS:
            argument, round_bound = _BOUND_ARGUMENTS[name]
            yield argument, round_bound(value) if shape.type == "integer" else value
        elif name in _LENGTH_ARGUMENTS:
            yield _LENGTH_ARGUMENTS[name], int(value)
        else:
            yield "pattern", NON_BLANK if name == "nonBlank" else _translate_pattern(value)


def _translate_pattern(source: str) -> str:
    """Translate `source` for Pydantic's regex engine, in which `\\d` and `\\w` match Unicode and lookaround fails."""
    translated_pattern = compile_pattern(source).portable.replace(r"$(?!\n)", "$")
    return source if not translated_pattern or "(?<" in translated_pattern else translated_pattern


def _annotate_type(annotation: str, arguments: dict[str, object]) -> str:
    formatted_arguments = ", ".join(f"{name}={format_python_literal(value)}" for name, value in arguments.items())
    return f"Annotated[{annotation}, Field({formatted_arguments})]" if arguments else annotation


def _format_alias(name: str, annotation: str) -> str:
    line = f'{name} = TypeAliasType("{name}", {annotation})'
    return line if len(line) <= LINE_WIDTH else f'{name} = TypeAliasType(\n    "{name}",\n    {annotation},\n)'
