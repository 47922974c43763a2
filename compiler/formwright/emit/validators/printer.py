"""Print a lowered program from per-language tables of syntax."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

import orjson

from formwright.ir.expressions import Node
from formwright.ir.typed_expressions import list_chain_operands

MAX_LINE_LENGTH = 120

# Precedence, lowest first. Where the languages differ, a table uses the lower level.
CONDITIONAL, OR, AND, NOT, COMPARISON, SUM, PRODUCT, UNARY, ATOM = range(9)


class Syntax(NamedTuple):
    template: str
    precedence: int = ATOM
    operand_precedences: tuple[int, ...] = ()
    """An operand of lower precedence gets parentheses. Missing entries are `CONDITIONAL`."""


def create_infix(symbol: str, precedence: int) -> Syntax:
    if precedence in (OR, AND):
        return Syntax(f"{{0}} {symbol} {{1}}", precedence, (precedence, precedence))
    return Syntax(f"{{0}} {symbol} {{1}}", precedence, (precedence + (precedence == COMPARISON), precedence + 1))


ORDERINGS = {
    kind: create_infix(symbol, COMPARISON)
    for kind, symbol in (("less", "<"), ("less_equal", "<="), ("greater", ">"), ("greater_equal", ">="))
}


class Printer(ABC):
    """A spec's text reaches the output only through `format_scalar`."""

    indent: ClassVar[str]
    operations: ClassVar[Mapping[str, Syntax]]
    statements: ClassVar[Mapping[str, str]]
    """Templates of the statements that are one line, or the first line of a block."""
    block_end: ClassVar[tuple[str, ...]]
    wrapped_condition: ClassVar[str]
    """The template of a condition that spans lines, given those lines and the margin."""
    wrapped_result: ClassVar[str]
    """Likewise, of a returned boolean."""

    @abstractmethod
    def format_scalar(self, value: Any) -> str: ...

    @abstractmethod
    def format_callee(self, node: Node) -> str:
        """Return the function that an "intrinsic", "meter", "method" or "function" node calls."""

    def get_syntax(self, node: Node) -> Syntax:
        """Subclasses extend this for the operations whose syntax depends on their operands."""
        placeholders = ", ".join(f"{{{index}}}" for index in range(len(node.operands)))
        if node.kind in ("intrinsic", "meter", "method", "function"):
            return Syntax(f"{self.format_callee(node)}({placeholders})")
        if node.kind in ("list", "tuple"):
            return Syntax(f"[{placeholders}]")
        if node.kind in ("variable", "scope_member"):
            return Syntax(f"scope.{node.value}" if node.kind == "scope_member" else node.value)
        return self.operations[node.value if node.kind == "type_test" else node.kind]

    def format_expression(self, node: Node, min_precedence: int = CONDITIONAL) -> str:
        if node.kind == "constant":
            text = self.format_json(orjson.loads(node.value))
            return f"({text})" if min_precedence == ATOM and text[0] in "-0123456789" else text
        syntax = self.get_syntax(node)
        precedences = (*syntax.operand_precedences, *[CONDITIONAL] * len(node.operands))
        text = syntax.template.format(*map(self.format_expression, node.operands, precedences))
        return f"({text})" if syntax.precedence < min_precedence else text

    def format_json(self, value: Any) -> str:
        if isinstance(value, dict):
            members = (f"{self.format_scalar(key)}: {self.format_json(member)}" for key, member in value.items())
            return f"{{{', '.join(members)}}}"
        return f"[{', '.join(map(self.format_json, value))}]" if isinstance(value, list) else self.format_scalar(value)

    def format_wrapped_json(self, value: Any, depth: int = 0, prefix_length: int = 0) -> str:
        """Like `format_json`, but with one member per line wherever a line would be too long."""
        if not isinstance(value, dict | list):
            return self.format_scalar(value)
        max_length = MAX_LINE_LENGTH - len(self.indent * depth) - prefix_length
        # Compact JSON is a lower bound on the length, and is much faster to compute.
        if len(orjson.dumps(value).decode()) < max_length and len(text := self.format_json(value)) < max_length:
            return text
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        keys = [f"{self.format_scalar(key)}: " for key in value] if isinstance(value, dict) else [""] * len(value)
        members = value.values() if isinstance(value, dict) else value
        lines = (
            f"{self.indent * (depth + 1)}{key}{self.format_wrapped_json(member, depth + 1, len(key))},\n"
            for key, member in zip(keys, members, strict=True)
        )
        return f"{opening}\n{''.join(lines)}{self.indent * depth}{closing}"

    def format_statements(self, statements: Iterable[Node], depth: int) -> list[str]:
        return [line for statement in statements for line in self._format_statement(statement, depth)]

    def _format_statement(self, node: Node, depth: int) -> list[str]:
        margin = self.indent * depth
        block_end = [margin + line for line in self.block_end]
        if node.kind == "if":
            return [*self._format_if(node, "if", depth), *block_end]
        if node.kind in ("for", "for_indexed"):
            items, *variables, block = node.operands
            operands = self.format_expression(items, ATOM), *map(self.format_expression, variables)
            loop_header = margin + self.statements[node.kind].format(*operands)
            return [loop_header, *self.format_statements(block.operands, depth + 1), *block_end]
        line = margin + self.statements[node.kind].format(*map(self.format_expression, node.operands))
        call = node.operands[0]
        if len(line) > MAX_LINE_LENGTH and call.kind == "boolean":
            wrapped_result = self.wrapped_result.format(self._wrap_chain(call.operands[0], margin), margin)
            return [margin + self.statements[node.kind].format(wrapped_result)]
        if len(line) <= MAX_LINE_LENGTH or node.kind != "evaluate":
            return [line]
        arguments = [f"{margin}{self.indent}{self.format_expression(argument)},\n" for argument in call.operands]
        wrapped_call = f"{self.format_callee(call)}(\n{''.join(arguments)}{margin})"
        return [margin + self.statements["evaluate"].format(wrapped_call)]

    def _wrap_chain(self, condition: Node, outer_margin: str) -> str:
        """Return the indented lines of a chain of "and" or of "or", with one operand on each."""
        margin = outer_margin + self.indent
        if condition.kind not in ("and", "or"):
            return margin + self.format_expression(condition)
        syntax = self.get_syntax(condition)
        symbol = syntax.template.format("", "").lstrip()
        texts = []
        for operand in list_chain_operands(condition, condition.kind):
            text = self.format_expression(operand, NOT)
            is_too_long = len(margin + symbol + text) > MAX_LINE_LENGTH and operand.kind in ("and", "or")
            texts.append(f"(\n{self._wrap_chain(operand, margin)}\n{margin})" if is_too_long else text)
        return margin + f"\n{margin}{symbol}".join(texts)

    def _format_if(self, node: Node, keyword: str, depth: int) -> list[str]:
        condition, body, alternative = node.operands
        margin = self.indent * depth
        lines = [margin + self.statements[keyword].format(self.format_expression(condition))]
        if len(lines[0]) > MAX_LINE_LENGTH and condition.kind in ("and", "or"):
            wrapped_condition = self.wrapped_condition.format(self._wrap_chain(condition, margin), margin)
            lines = [margin + self.statements[keyword].format(wrapped_condition)]
        lines += self.format_statements(body.operands, depth + 1)
        if [statement.kind for statement in alternative.operands] == ["if"]:
            return lines + self._format_if(alternative.operands[0], "else_if", depth)
        if alternative.operands:
            lines += [margin + self.statements["else"], *self.format_statements(alternative.operands, depth + 1)]
        return lines
