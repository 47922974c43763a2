"""Print, as JSON, a TypeScript module for each Python module that typescript/src imports as `#python/<module>.js`.

Messages, limits, tables and regular expressions are thus written once, in Python. A private constant is imported
without its leading underscore.
"""

import json
import re
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from regex_printer import print_regex

SOURCE_DIRECTORY = Path(__file__).parent / "src"
_IMPORT = re.compile(r'import \{([^}]*)\} from "#python/([\w/]+)\.js"')

# The patterns that Python compiles on demand. The runtime substitutes a surface's own names for the placeholders.
_PLACEHOLDER_CONFIG = SimpleNamespace(spec=SimpleNamespace(fence="\ue000", tool_name="\ue001"))
_DERIVED_CONSTANTS: dict[str, Any] = {
    "MARKER_TEMPLATE": lambda markers: markers.compile_marker_pattern(_PLACEHOLDER_CONFIG),
    "CHANNEL_END_PATTERN": lambda markers: re.compile(markers._CHANNEL_END, re.IGNORECASE),
    "REASONING_END_PATTERN": lambda markers: re.compile(markers._REASONING_END, re.IGNORECASE),
}


def print_value(value: object) -> str:
    match value:
        case re.Pattern():
            return print_regex(value)
        case bytes():
            return print_value(value.decode("latin-1"))
        case tuple() if hasattr(value, "_asdict"):
            return print_value(value._asdict())
        case dict():
            return "{" + ", ".join(f"{json.dumps(key)}: {print_value(item)}" for key, item in value.items()) + "}"
        case set() | frozenset():
            return print_value(sorted(value))
        case list() | tuple():
            return f"[{', '.join(map(print_value, value))}]"
    return json.dumps(value)


def find_imported_names() -> dict[str, set[str]]:
    names_by_module = defaultdict(set)
    for path in SOURCE_DIRECTORY.rglob("*.ts"):
        for specifiers, module_path in _IMPORT.findall(path.read_text(encoding="utf-8")):
            names_by_module[module_path].update(re.findall(r"(\w+)(?: as \w+)?", specifiers))
    return names_by_module


def print_module(module_path: str, names: set[str]) -> str:
    module = import_module(f"formwright.{module_path.replace('/', '.')}")
    lines = [f"// Generated from {module.__name__} by `node typescript/build.mjs`. Do not edit."]
    for name in sorted(names):
        if name in _DERIVED_CONSTANTS:
            value = _DERIVED_CONSTANTS[name](module)
        elif (value := getattr(module, name, getattr(module, f"_{name}", None))) is None:
            sys.exit(f"typescript/src imports {name} from #python/{module_path}.js, but {module.__name__} lacks it.")
        lines.append(f"export const {name} = {print_value(value)};")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    json.dump({f"{path}.ts": print_module(path, names) for path, names in find_imported_names().items()}, sys.stdout)
