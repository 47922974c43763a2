"""Parse YAML 1.2 to JSON data, recording the line and column of every key, item and error."""

import math
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from formwright.errors import CompileError, Diagnostic, Location
from formwright.limits import DEPTH_LIMIT_MESSAGE, MAX_ALIASED_VALUES, MAX_DEPTH

_TYPED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("null", "bool", "int", "float")}
# JSON has no dates, so an unquoted one remains a string.
_STRING_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "timestamp", "merge", "value")}


class YamlReader:
    def __init__(self, name: str, diagnostics: list[Diagnostic]) -> None:
        self.positions: dict[tuple[str | int, ...], tuple[int, int]] = {}
        self._name = name
        self._diagnostics = diagnostics
        self._strings: dict[ScalarNode, str] = {}
        self._yaml = YAML(typ="safe", pure=True)
        self._yaml.max_depth = MAX_DEPTH + 1
        self._remaining_values = MAX_ALIASED_VALUES

    def read_text(self, text: str) -> Any:
        self._remaining_values += len(text)
        try:
            root = self._yaml.compose(text)
        except MaxDepthExceededError as error:
            raise CompileError(
                [self._create_diagnostic(error.problem_mark, "too-deep", DEPTH_LIMIT_MESSAGE)]
            ) from error
        except MarkedYAMLError as error:
            message = ", ".join(filter(None, (error.context, error.problem)))
            if "'\\t'" in message:
                message = "YAML does not allow a tab here. Indent with spaces"
            elif text.lstrip().startswith("```"):
                message = "YAML has no code fences. Remove the lines that start with ```"
            elif ":\u00a0" in text:
                message += ". A colon in this file is followed by a no-break space; type a plain one"
            elif "cannot start any token" in message or "mapping values are not allowed" in message:
                message += '. Check the indentation, and quote text that holds ": " or starts with ` or @'
            elif "while parsing a flow" in message:
                message += ". Close each bracket, and quote text that contains brackets, braces or commas"
            mark = error.problem_mark or error.context_mark
            raise CompileError([self._create_diagnostic(mark, "syntax", f"{message}.")]) from error
        except (YAMLError, ValueError) as error:
            raise CompileError([Diagnostic(Location(self._name), "syntax", str(error).splitlines()[0])]) from error
        if root is None:
            raise CompileError([Diagnostic(Location(self._name), "wrong-type", "The file is empty.")])
        return self._convert_node(root, (), root)

    def _convert_node(self, node: Node, path: tuple[str | int, ...], position_node: Node) -> Any:
        self.positions[path] = (position_node.start_mark.line + 1, position_node.start_mark.column + 1)
        self._remaining_values -= 1
        if self._remaining_values < 0:
            message = f"Aliases repeat more than {MAX_ALIASED_VALUES:,} values."
            raise CompileError([self._create_diagnostic(node.start_mark, "too-large", message)])
        if isinstance(node, ScalarNode):
            return self._convert_scalar(node)
        if len(path) >= MAX_DEPTH:
            raise CompileError([self._create_diagnostic(node.start_mark, "too-deep", DEPTH_LIMIT_MESSAGE)])
        if isinstance(node, SequenceNode):
            return [self._convert_node(item, (*path, index), item) for index, item in enumerate(node.value)]
        assert isinstance(node, MappingNode)
        members: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                self._report_error(key, "syntax", "A key must be a scalar. Quote a value that starts with { or [.")
            elif key.value in members:
                first_line = self.positions[(*path, key.value)][0]
                self._report_error(key, "duplicate-key", f'"{key.value}" is already defined on line {first_line}.')
            else:
                members[key.value] = self._convert_node(value, (*path, key.value), key)
        return members

    def _convert_scalar(self, node: ScalarNode) -> Any:
        if node.tag in _STRING_TAGS:
            try:
                # YAML reads JSON's escaped surrogate pairs as two code points. Aliases share the converted string.
                if node not in self._strings:
                    self._strings[node] = node.value.encode("utf-16", "surrogatepass").decode("utf-16")
                return self._strings[node]
            except UnicodeDecodeError:
                self._report_error(node, "encoding", "The string contains an unpaired surrogate.")
                return ""
        try:
            if node.tag in _TYPED_TAGS:
                value = self._yaml.constructor.construct_object(node)
                if value is None or (-(2**63) <= value < 2**64 if isinstance(value, int) else math.isfinite(value)):
                    return value
        except (ValueError, KeyError):
            pass
        cause = f"{node.value[:40]!r} is not a JSON value" if node.tag in _TYPED_TAGS else f"Unknown tag {node.tag}"
        self._report_error(node, "syntax", f"{cause}. Quote the value if it is a string.")
        return node.value

    def _report_error(self, node: Node, rule: str, message: str) -> None:
        self._diagnostics.append(self._create_diagnostic(node.start_mark, rule, message))

    def _create_diagnostic(self, mark: Any, rule: str, message: str) -> Diagnostic:
        return Diagnostic(Location(self._name, mark.line + 1, mark.column + 1), rule, message)
