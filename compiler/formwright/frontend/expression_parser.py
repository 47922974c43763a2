"""Parse the CEL subset, and message templates with `{expression}` placeholders, into syntax trees."""

import math
import re
from functools import cache, lru_cache

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from formwright.ir.expressions import MAX_EXPRESSION_DEPTH, Node

MAX_SOURCE_LENGTH = 10_000

_STRING = r"""[rR]"[^"\n]*"|[rR]'[^'\n]*'|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_GRAMMAR = rf"""
?expression: disjunction | disjunction QUESTION disjunction ":" expression -> build_conditional
?disjunction: conjunction | disjunction OR conjunction -> build_binary
?conjunction: relation | conjunction AND relation -> build_binary
?relation: sum | relation (COMPARISON | IN) sum -> build_binary
?sum: product | sum (PLUS | MINUS) product -> build_binary
?product: unary | product TIMES unary -> build_binary
?unary: member | (NOT | MINUS) unary -> build_unary
?member: primary
    | member "." NAME -> build_select
    | member "." NAME "(" _arguments ")" -> build_method_call
    | member BRACKET expression "]" -> build_index
?primary: NAME -> build_name
    | NAME "(" _arguments ")" -> build_call
    | NUMBER -> build_number
    | STRING -> build_string
    | BRACKET _arguments "]" -> build_list
    | "(" expression ")"
_arguments: (expression ("," expression)* ","?)?

QUESTION: "?"
OR: "||"
AND: "&&"
COMPARISON: "==" | "!=" | "<=" | ">=" | "<" | ">"
IN: /in\b/
PLUS: "+"
MINUS: "-"
TIMES: "*"
NOT: "!"
BRACKET: "["
STRING.2: /{_STRING}/
NAME: /[A-Za-z_][A-Za-z0-9_]*/
NUMBER: /([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?/
%ignore /\s+/
"""
_MACROS = ("all", "exists", "filter", "map")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", '"': '"', "'": "'"}
_ESCAPE_PATTERN = re.compile(r"\\(u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)")
_PLACEHOLDER_PATTERN = re.compile(rf"""\{{\{{|\}}\}}|\{{((?:{_STRING}|[^{{}}"'])*+)\}}|[{{}}]""")
_SYNTAX_HINTS = {
    "=": 'Write "==" to compare.',
    "&": 'Write "&&".',
    "|": 'Write "||".',
    "and": 'Write "&&".',
    "or": 'Write "||".',
    "not": 'Write "!".',
    "/": "Division is not supported; multiply the other side.",
    "%": "The remainder is not supported; use isOnStep(value, start, step).",
    "{": "Map literals are not supported.",
    **dict.fromkeys("\"'", "The string is not closed."),
}


class ExpressionSyntaxError(Exception):
    def __init__(self, message: str, offset: int) -> None:
        self.message = message
        self.offset = offset


@lru_cache(maxsize=2048)
def parse_expression(source: str) -> Node:
    """Raise `ExpressionSyntaxError` if `source` is outside the subset."""
    if len(source) > MAX_SOURCE_LENGTH:
        raise ExpressionSyntaxError(
            f"Expression length {len(source):,} exceeds the limit of {MAX_SOURCE_LENGTH:,} characters.", 0
        )
    try:
        tree: Node = _build_parser().parse(source)  # type: ignore[assignment]
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise ExpressionSyntaxError("The expression is incomplete.", max(len(source.rstrip()) - 1, 0)) from None
        offset = error.pos_in_stream or 0
        text = str(error.token) if isinstance(error, UnexpectedToken) else source[offset]
        if source[:offset].split()[-1:] == ["not"]:
            text, offset = "not", source.rindex("not", 0, offset)
        raise ExpressionSyntaxError(f"Unexpected {text!r}. {_SYNTAX_HINTS.get(text, '')}".strip(), offset) from None
    level = [tree]
    # One level is left for the template around a placeholder.
    for _ in range(MAX_EXPRESSION_DEPTH - 1):
        level = [operand for node in level for operand in node.operands]
    if level:
        raise ExpressionSyntaxError(
            f"The expression nests {MAX_EXPRESSION_DEPTH} or more levels deep, which exceeds the limit.",
            level[0].offset,
        )
    return tree


def parse_template(source: str) -> Node:
    parts = []
    end = 0
    for match in _PLACEHOLDER_PATTERN.finditer(source):
        parts.append(Node("literal", source[end : match.start()]))
        end = match.end()
        if match[1] is not None:
            # Padding makes the offsets those of the whole template.
            parts.append(parse_expression(" " * match.start(1) + match[1]))
        elif len(match[0]) == 2:
            parts.append(Node("literal", match[0][0]))
        else:
            message = f'Unmatched "{match[0]}". Write "{match[0] * 2}" for a literal brace.'
            raise ExpressionSyntaxError(message, match.start())
    return Node("template", None, (*parts, Node("literal", source[end:])))


@cache
def _build_parser() -> Lark:
    return Lark(_GRAMMAR, start="expression", parser="lalr", transformer=_TreeBuilder())


def _create_node(kind: str, value: object, token: Token, *operands: Node) -> Node:
    return Node(kind, value, operands, token.start_pos or 0)


@v_args(inline=True)
class _TreeBuilder(Transformer[Token, Node]):
    def build_conditional(self, condition: Node, token: Token, if_true: Node, if_false: Node) -> Node:
        return _create_node("operator", "?:", token, condition, if_true, if_false)

    def build_binary(self, left: Node, token: Token, right: Node) -> Node:
        return _create_node("operator", str(token), token, left, right)

    def build_unary(self, token: Token, operand: Node) -> Node:
        return _create_node("operator", str(token), token, operand)

    def build_select(self, target: Node, token: Token) -> Node:
        return _create_node("select", str(token), token, target)

    def build_index(self, target: Node, token: Token, key: Node) -> Node:
        return _create_node("index", None, token, target, key)

    def build_list(self, token: Token, *items: Node) -> Node:
        return _create_node("list", None, token, *items)

    def build_name(self, token: Token) -> Node:
        if token in ("true", "false"):
            return _create_node("literal", token == "true", token)
        return _create_node("name", str(token), token)

    def build_method_call(self, target: Node, token: Token, *arguments: Node) -> Node:
        if token not in _MACROS:
            return _create_node("call", str(token), token, target, *arguments)
        if len(arguments) != 2 or arguments[0].kind != "name":
            raise ExpressionSyntaxError(
                f"Invalid arguments to {token}: expected {token}(variable, expression).", token.start_pos or 0
            )
        return _create_node("macro", str(token), token, target, *arguments)

    def build_call(self, token: Token, *arguments: Node) -> Node:
        if token != "has":
            return _create_node("call", str(token), token, *arguments)
        if len(arguments) != 1 or arguments[0].kind != "select":
            raise ExpressionSyntaxError("Invalid argument to has: expected has(object.key).", token.start_pos or 0)
        return arguments[0]._replace(kind="has")

    def build_number(self, token: Token) -> Node:
        number = float(token)
        if not math.isfinite(number):
            raise ExpressionSyntaxError(f"The number {token[:40]} is out of range.", token.start_pos or 0)
        return _create_node("literal", int(number) if number.is_integer() and number <= 2**53 else number, token)

    def build_string(self, token: Token) -> Node:
        if token[0] in "rR":
            return _create_node("literal", token[2:-1], token)

        def decode_escape(match: re.Match[str]) -> str:
            code_point = int(match[1][1:], 16) if len(match[1]) > 1 else -1
            if 0 <= code_point < 0xD800 or 0xE000 <= code_point <= 0x10FFFF:
                return chr(code_point)
            if match[1] not in _ESCAPES:
                message = f'Unsupported escape {match[0]}. For a regular expression, write a raw string: r"...".'
                raise ExpressionSyntaxError(message, (token.start_pos or 0) + 1 + match.start())
            return _ESCAPES[match[1]]

        return _create_node("literal", _ESCAPE_PATTERN.sub(decode_escape, token[1:-1]), token)
