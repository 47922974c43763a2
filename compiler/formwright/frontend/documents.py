"""Parse JSON and YAML 1.2 documents, and locate their values for diagnostics."""

import json
import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from formwright.errors import CompileError, Diagnostic, Location
from formwright.limits import DEPTH_LIMIT_MESSAGE, MAX_BYTES, exceeds_max_depth

PathSegment = str | int
Positions = dict[tuple[PathSegment, ...], tuple[int, int]]

_STRING_OR_CONSTANT = r'"(?:\\.|[^"\\])*+"|(NaN|-?Infinity)'


class Document:
    def __init__(self, name: str, yaml_text: str, data: Any, positions: Positions | None = None) -> None:
        self.name = name
        self.data = data
        self._yaml_text = yaml_text
        if positions is not None:
            self._positions = positions

    def get_location(self, path: Sequence[PathSegment]) -> Location:
        """Return the location of the key or item at `path`, or else of its nearest existing parent."""
        path = tuple(path)
        while path and path not in self._positions:
            path = path[:-1]
        return Location(self.name, *self._positions.get(path, (1, 1)))

    def locate_character(self, path: Sequence[PathSegment], text: str, offset: int) -> Location:
        """Return the location of `text[offset]`, where `text` is the string at `path`, in any YAML style."""
        key_location = self.get_location(path)
        lines = self._yaml_text.split("\n")[key_location.line - 1 :]
        source = "\n".join(lines)
        position = source.find(":", key_location.column - 1)
        # Quotes, escapes and indentation only add characters, so the text is a subsequence of its source.
        for character in "".join(text[: offset + 1].split()):
            if (position := source.find(character, position + 1)) < 0:
                return key_location
        line_start = source.rfind("\n", 0, position) + 1
        return Location(self.name, key_location.line + source.count("\n", 0, position), position - line_start + 1)

    @cached_property
    def _positions(self) -> Positions:
        # The native parsers record no positions, so the first diagnostic parses the text again.
        with suppress(CompileError):
            return _parse_with_positions(self._yaml_text, self.name, [])._positions
        return {}


def read_document(path: str | PathLike[str], diagnostics: list[Diagnostic] | None = None) -> Document:
    """Parse the file at `path`, or standard input if `path` is "-"."""
    name = "<stdin>" if path == "-" else str(path)
    with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise _create_error(Location(name), "too-large", f"The file exceeds the limit of {MAX_BYTES // 2**20} MiB.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        message = f"Byte 0x{error.object[error.start]:02x} is not UTF-8. Save the file as UTF-8."
        raise _create_error(Location(name, line), "encoding", message) from error
    return parse_document(text, name, diagnostics)


def parse_document(text: str, name: str, diagnostics: list[Diagnostic] | None = None) -> Document:
    """Parse `text` or raise `CompileError`. Recoverable errors are appended to `diagnostics` if it is given."""
    text = text.removeprefix("\ufeff")
    # JSON without tabs is valid YAML, so one parser can locate the values of both.
    json_as_yaml = text.replace("\t", " ")
    errors: list[Diagnostic] = []
    try:
        data = json.loads(text, object_pairs_hook=_build_unique_object, parse_constant=_reject_constant)
        if exceeds_max_depth(data):
            raise RecursionError
        document = Document(name, json_as_yaml, data)
    except RecursionError as error:
        raise _create_error(Location(name), "too-deep", DEPTH_LIMIT_MESSAGE) from error
    except json.JSONDecodeError as error:
        if name.lower().endswith(".json"):
            location = Location(name, error.lineno, error.colno)
            raise _create_error(location, "syntax", _describe_json_error(error)) from error
        document = _parse_yaml(text, name, errors)
    except _NonFiniteNumberError as error:
        offset = next(match.start() for match in re.finditer(_STRING_OR_CONSTANT, text) if match[1])
        location = Location(name, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))
        raise _create_error(location, "syntax", f"{error} is not a JSON number.") from error
    except ValueError:
        document = _parse_with_positions(json_as_yaml, name, errors)
    if diagnostics is not None:
        diagnostics += errors
    elif errors:
        raise CompileError(errors)
    return document


def _parse_yaml(text: str, name: str, diagnostics: list[Diagnostic]) -> Document:
    from formwright.frontend.native_yaml import load_yaml_mapping

    data = load_yaml_mapping(text)
    return _parse_with_positions(text, name, diagnostics) if data is None else Document(name, text, data)


def _parse_with_positions(text: str, name: str, diagnostics: list[Diagnostic]) -> Document:
    from formwright.frontend.yaml_reader import YamlReader

    reader = YamlReader(name, diagnostics)
    return Document(name, text, reader.read_text(text), reader.positions)


def _describe_json_error(error: json.JSONDecodeError) -> str:
    remaining_text = error.doc[error.pos :]
    if not error.doc.strip():
        return "The file is empty."
    if remaining_text.startswith(("//", "/*", "#", "```")):
        return "JSON has no comments or code fences. Remove this line."
    if remaining_text.startswith(("}", "]")) and error.doc[: error.pos].rstrip().endswith(","):
        return "JSON allows no trailing comma. Remove the comma before this bracket."
    return f"{error.msg}."


class _NonFiniteNumberError(Exception):
    pass


def _reject_constant(name: str) -> None:
    raise _NonFiniteNumberError(name)


def _build_unique_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError
    return members


def _create_error(location: Location, rule: str, message: str) -> CompileError:
    return CompileError([Diagnostic(location, rule, message)])
