"""Format diagnostics as text, JSON lines or GitHub annotations."""

import json

from formwright.errors import Diagnostic

FORMATS = ("text", "json", "github")


def format_diagnostic(diagnostic: Diagnostic, output_format: str) -> str:
    (file, line, column), rule, message = diagnostic
    if output_format == "json":
        return json.dumps({"path": file, "line": line, "column": column, "rule": rule, "message": message})
    if output_format == "github":
        file = _escape_workflow_command(file).replace(":", "%3A").replace(",", "%2C")
        return f"::error file={file},line={line},col={column},title={rule}::{_escape_workflow_command(message)}"
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in str(diagnostic))


def _escape_workflow_command(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
