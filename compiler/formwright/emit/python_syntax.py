"""Format values and names as Python source code."""

import json
import keyword
import re
from collections.abc import Iterable

LINE_WIDTH = 120
SCALAR_TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
BUILT_IN_TYPES = (*SCALAR_TYPES.values(), "list")
"""The built-in names that generated annotations use."""

_WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def format_python_literal(value: object) -> str:
    """Format the JSON `value` as a Python expression on one line."""
    if isinstance(value, dict):
        members = (f"{format_python_literal(key)}: {format_python_literal(member)}" for key, member in value.items())
        return f"{{{', '.join(members)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(format_python_literal, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def format_python_data(value: object, indent: str = "") -> str:
    """Format the JSON `value` as a Python expression, with one member per line if it is long."""
    inline = format_python_literal(value)
    if not isinstance(value, dict | list) or len(indent + inline) <= LINE_WIDTH - 20:
        return inline
    inner_indent = f"{indent}    "
    if isinstance(value, list):
        members = [format_python_data(item, inner_indent) for item in value]
    else:
        members = [f"{format_python_literal(key)}: {format_python_data(value[key], inner_indent)}" for key in value]
    return "".join([f"{inline[0]}\n", *(f"{inner_indent}{member},\n" for member in members), indent, inline[-1]])


def format_docstring(text: str) -> str:
    return f'""{format_python_literal(" ".join(text.split()))}""'


def format_literal_type(values: Iterable[object]) -> str:
    """Format a `Literal` of `values`, in which an integral float is written as an integer."""
    members = (int(value) if isinstance(value, float) and value.is_integer() else value for value in values)
    return f"Literal[{', '.join(map(format_python_literal, members))}]"


def to_snake_case(name: str) -> str:
    return _WORD_BOUNDARY.sub("_", name).replace("-", "_").lower()


def is_plain_identifier(name: str) -> bool:
    """Return whether `name` is unchanged when declared in a class body, where Python normalizes and mangles names."""
    return name.isascii() and name.isidentifier() and not keyword.iskeyword(name) and not name.startswith("__")
