"""Convert the ES modules that Formwright and esbuild print to CommonJS."""

import re

# Both printers start each top-level statement, and nothing else, with one of these keywords in column 0.
_STATEMENT_PATTERN = re.compile(
    r"^(?:import (?P<imports>\* as [\w$]+|\{[^}]*\}) from (?P<import_path>\"[^\"]+\");"
    r"|export (?:\* from (?P<reexport_path>\"[^\"]+\");|\{(?P<exports>[^}]*)\};"
    r"|(?P<declaration>(?:const|function) (?P<declared_name>[\w$]+)))"
    r"|(?P<unsupported>(?:import|export)[ {*].*))",
    re.MULTILINE,
)


def convert_to_commonjs(source: str) -> str:
    """Convert `source`, which must have no import cycle and must not reassign an export."""
    export_lines: list[str] = []

    def convert_statement(match: re.Match[str]) -> str:
        if match["unsupported"]:
            raise ValueError(f"Cannot convert the statement {match['unsupported']!r} to CommonJS.")
        if imports := match["imports"]:
            return f"const {imports.removeprefix('* as ').replace(' as ', ': ')} = require({match['import_path']});"
        if match["reexport_path"]:
            return f"Object.assign(exports, require({match['reexport_path']}));"
        for specifier in (match["declared_name"] or match["exports"]).split(","):
            if names := specifier.split():
                export_lines.append(f"exports.{names[-1]} = {names[0]};\n")
        return match["declaration"] or ""

    body = _STATEMENT_PATTERN.sub(convert_statement, source)
    return "".join(['"use strict";\n', body, "\n", *export_lines])
