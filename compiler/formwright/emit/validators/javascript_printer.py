"""Print the functions of a lowered program as JavaScript."""

import json
import re
from collections.abc import Iterable
from typing import Any, ClassVar

from formwright.emit.validators.javascript_simplifier import is_plain_key, simplify_node
from formwright.emit.validators.printer import (
    AND,
    ATOM,
    COMPARISON,
    CONDITIONAL,
    OR,
    ORDERINGS,
    PRODUCT,
    SUM,
    UNARY,
    Printer,
    Syntax,
    create_infix,
)
from formwright.emit.validators.program import Function
from formwright.ir.expressions import Node
from formwright.ir.typed_expressions import get_constant

_ARROW = "(/** @type {{any}} */ {1}) =>"


def format_jsdoc(parameters: Iterable[str], result: str) -> str:
    return f"/** @type {{({', '.join(f'{name}: any' for name in parameters)}) => {result}}} */"


class JavaScriptPrinter(Printer):
    indent = "  "
    block_end = ("}",)
    wrapped_condition = "\n{0}\n{1}"
    wrapped_result = "(\n{0}\n{1})"
    statements: ClassVar = {
        "if": "if ({0}) {{",
        "else_if": "}} else if ({0}) {{",
        "else": "} else {",
        "for": "for (const {1} of {0}) {{",
        "for_indexed": "for (const [{2}, {1}] of {0}.entries()) {{",
        **dict.fromkeys(("let", "let_answer"), "const /** @type {{any}} */ {0} = {1};"),
        "assign": "{0} = {1};",
        "return": "return {0};",
        "evaluate": "{0};",
    }
    operations: ClassVar = {
        **ORDERINGS,
        "or": create_infix("||", OR),
        "and": create_infix("&&", AND),
        "not": Syntax("!{0}", UNARY, (UNARY,)),
        "boolean": Syntax("{0}", CONDITIONAL),
        "conditional": Syntax("{0} ? {1} : {2}", CONDITIONAL, (OR, OR)),
        "equal": create_infix("===", COMPARISON),
        "not_equal": create_infix("!==", COMPARISON),
        "has": Syntax("Object.hasOwn({0}, {1})"),
        "lacks": Syntax("!Object.hasOwn({0}, {1})", UNARY),
        "in_map": Syntax("{0}.has({1})", ATOM, (ATOM,)),
        "not_in_map": Syntax("!{0}.has({1})", UNARY, (ATOM,)),
        **dict.fromkeys(("in_list", "contains_text"), Syntax("{0}.includes({1})", ATOM, (ATOM,))),
        "not_in_list": Syntax("!{0}.includes({1})", UNARY, (ATOM,)),
        **dict.fromkeys(("member", "item"), Syntax("{0}[{1}]", ATOM, (ATOM,))),
        "optional": Syntax("{0}?", ATOM, (ATOM,)),
        "lookup": Syntax("{0}.get({1})", ATOM, (ATOM,)),
        "member_or": Syntax("(Object.getOwnPropertyDescriptor({0}, {1})?.value ?? {2})"),
        # An integer beyond 2 ** 53 may be a bigint.
        "add": Syntax("Number({0}) + Number({1})", SUM),
        "subtract": Syntax("Number({0}) - Number({1})", SUM),
        "multiply": Syntax("Number({0}) * Number({1})", PRODUCT),
        "negative": Syntax("-{0}", UNARY, (ATOM,)),
        "join_strings": create_infix("+", SUM),
        "join_lists": Syntax("[...{0}, ...{1}]"),
        "spread": Syntax("...{0}"),
        "length": Syntax("{0}.length", ATOM, (ATOM,)),
        "text_length": Syntax("runtime.countCodePoints({0})"),
        "starts_with": Syntax("{0}.startsWith({1})", ATOM, (ATOM,)),
        "ends_with": Syntax("{0}.endsWith({1})", ATOM, (ATOM,)),
        **{
            kind: Syntax(f"{{0}}.{method}({_ARROW} {{2}})", ATOM, (ATOM,))
            for kind, method in (("all", "every"), ("exists", "some"), ("filter", "filter"), ("map", "map"))
        },
        "filter_map": Syntax(f"{{0}}.filter({_ARROW} {{2}}).map({_ARROW} {{3}})", ATOM, (ATOM,)),
        "isString": Syntax('typeof {0} === "string"', COMPARISON, (UNARY,)),
        "isBoolean": Syntax('typeof {0} === "boolean"', COMPARISON, (UNARY,)),
        "isList": Syntax("Array.isArray({0})"),
    }

    def format_scalar(self, value: Any) -> str:
        # The module may be inlined in a page, where "</script" or "<!--" would end it.
        return re.sub("<(?=[/!])", r"\\u003c", json.dumps(value))

    def format_callee(self, node: Node) -> str:
        receiver = {"intrinsic": "runtime.", "method": "scope.", "function": ""}[node.kind]
        return f"{receiver}{node.value}"

    def get_syntax(self, node: Node) -> Syntax:
        if node.kind == "type_test" and node.value not in self.operations:
            return super().get_syntax(node._replace(kind="intrinsic"))
        if node.kind == "template":
            count = len(node.operands)
            return Syntax(" + ".join(f"{{{index}}}" for index in range(count)), SUM, (PRODUCT,) * count)
        if node.kind in ("in_list", "not_in_list") and node.operands[0].kind not in ("constant", "list"):
            # `includes` would make a multiple choice quadratic in its number of options.
            return Syntax(f"{'!' * (node.kind == 'not_in_list')}runtime.containsValue({{0}}, {{1}})", UNARY)
        if node.kind in ("has", "lacks", "member", "member_or") and is_plain_key(node.operands[1]):
            key = get_constant(node.operands[1])
            template, precedence = {
                "has": (f"{{0}}.{key} !== undefined", COMPARISON),
                "lacks": (f"{{0}}.{key} === undefined", COMPARISON),
                "member": (f"{{0}}.{key}", ATOM),
                "member_or": (f"({{0}}.{key} ?? {{2}})", ATOM),
            }[node.kind]
            return Syntax(template, precedence, (ATOM,))
        return super().get_syntax(node)

    def format_function(self, function: Function) -> str:
        result = {"none": "void", "boolean": "boolean"}.get(function.result, "any")
        header = f"function {function.name}({', '.join(function.parameters)}) {{"
        lines = self.format_statements(map(simplify_node, function.body), 1)
        return "\n".join([format_jsdoc(function.parameters, result), header, *lines, "}"])
