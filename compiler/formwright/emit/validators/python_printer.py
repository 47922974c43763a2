"""Print a lowered program as `validator.py`."""

import json
import re
from typing import Any, ClassVar

from formwright.emit.validators.printer import (
    AND,
    ATOM,
    COMPARISON,
    CONDITIONAL,
    NOT,
    OR,
    ORDERINGS,
    PRODUCT,
    SUM,
    UNARY,
    Printer,
    Syntax,
    create_infix,
)
from formwright.emit.validators.program import Function, Program
from formwright.emit.validators.python_shortcuts import add_shortcuts
from formwright.emit.validators.shape_table import emit_shape_table
from formwright.ir.expressions import Node
from formwright.ir.model import Spec
from formwright.ir.rules import MESSAGE_NAMES, QUESTION_FLAGS
from formwright.ir.typed_expressions import create_node, get_constant

_PARAMETER_TYPES = {"answer": "Answer", "scope": "FormScope", "report": "Reporter"}
_RESULT_TYPES = {"none": "None", "boolean": "bool", "answer": "Answer", "failure": "Failure"}
_UNTYPED_LIST_KINDS = ("variable", "member", "intrinsic", "method", "meter")
"""The operations whose items a type checker knows only as `Any` or `JsonObject`."""
_EXPORTS = (
    *("create_stream", "format_submission", "format_submission_error", "get_visible_fields"),
    *("parse_form", "prepare_form", "validate_answers", "validate_form"),
)


def to_snake_case(name: str) -> str:
    return re.sub("[A-Z]", r"_\g<0>", name).lower()


class PythonPrinter(Printer):
    indent = "    "
    block_end = ()
    wrapped_condition = "(\n{0}\n{1})"
    wrapped_result = "bool(\n{0}\n{1})"
    statements: ClassVar = {
        "if": "if {0}:",
        "else_if": "elif {0}:",
        "else": "else:",
        "for": "for {1} in {0}:",
        "for_indexed": "for {2}, {1} in enumerate({0}):",
        "declare": "{0}: Any",
        "let": "{0} = {1}",
        "let_any": "{0}: Any = {1}",
        "let_answer": "{0}: Answer = {1}",
        "assign": "{0} = {1}",
        "return": "return {0}",
        "evaluate": "{0}",
    }
    operations: ClassVar = {
        **ORDERINGS,
        "or": create_infix("or", OR),
        "and": create_infix("and", AND),
        "not": Syntax("not {0}", NOT, (ATOM,)),
        "boolean": Syntax("bool({0})"),
        "conditional": Syntax("{1} if {0} else {2}", CONDITIONAL, (OR, OR)),
        "equal": create_infix("==", COMPARISON),
        "not_equal": create_infix("!=", COMPARISON),
        **dict.fromkeys(("has", "in_map", "in_list"), Syntax("{1} in {0}", COMPARISON, (SUM, SUM))),
        **dict.fromkeys(("lacks", "not_in_map", "not_in_list"), Syntax("{1} not in {0}", COMPARISON, (SUM, SUM))),
        **dict.fromkeys(("member", "lookup", "item"), Syntax("{0}[{1}]", ATOM, (ATOM,))),
        "member_or": Syntax("{0}.get({1}, {2})", ATOM, (ATOM,)),
        # There is one number type, so arithmetic is in doubles, as in JavaScript.
        "add": Syntax("float({0}) + {1}", SUM, (CONDITIONAL, PRODUCT)),
        "subtract": Syntax("float({0}) - {1}", SUM, (CONDITIONAL, PRODUCT)),
        "multiply": Syntax("float({0}) * {1}", PRODUCT, (CONDITIONAL, UNARY)),
        "negative": Syntax("-{0}", UNARY, (UNARY,)),
        "join_strings": create_infix("+", SUM),
        "join_lists": Syntax("[*{0}, *{1}]", ATOM, (ATOM, ATOM)),
        "spread": Syntax("*{0}", ATOM, (ATOM,)),
        **dict.fromkeys(("length", "text_length"), Syntax("len({0})")),
        "starts_with": Syntax("{0}.startswith({1})", ATOM, (ATOM,)),
        "ends_with": Syntax("{0}.endswith({1})", ATOM, (ATOM,)),
        "contains_text": Syntax("{1} in {0}", COMPARISON, (SUM, SUM)),
        "all": Syntax("all({2} for {1} in {0})", ATOM, (OR,)),
        "exists": Syntax("any({2} for {1} in {0})", ATOM, (OR,)),
        "filter": Syntax("[{1} for {1} in {0} if {2}]", ATOM, (OR, ATOM, OR)),
        "map": Syntax("[{2} for {1} in {0}]", ATOM, (OR,)),
        "filter_map": Syntax("[{3} for {1} in {0} if {2}]", ATOM, (OR, ATOM, OR)),
        **{
            test: Syntax(f"isinstance({{0}}, {python_type})")
            for test, python_type in (
                ("isString", "str"),
                ("isBoolean", "bool"),
                ("isList", "list"),
                ("isObject", "dict"),
            )
        },
    }

    def __init__(self) -> None:
        self.imports: dict[str, set[str]] = {"intrinsics": set(), "metering": set()}

    def format_scalar(self, value: Any) -> str:
        if not isinstance(value, str) or ('"' in value and "'" not in value):
            return repr(value)
        # Without `ensure_ascii`, every escape that JSON uses means the same in Python.
        return json.dumps(value, ensure_ascii=False)

    def format_callee(self, node: Node) -> str:
        name = to_snake_case(node.value)
        if node.kind in ("intrinsic", "meter"):
            self.imports["intrinsics" if node.kind == "intrinsic" else "metering"].add(name)
        return f"scope.{name}" if node.kind == "method" else name

    def get_syntax(self, node: Node) -> Syntax:
        if node.kind == "type_test" and node.value not in self.operations:
            return super().get_syntax(node._replace(kind="intrinsic"))
        if node[:2] == ("intrinsic", "isInteger"):
            return Syntax("{0} % 1 == 0", COMPARISON, (PRODUCT,))
        if node[:2] == ("method", "findItemErrors"):
            return Syntax("scope.find_answer_errors({0}, {1}, is_item=True)")
        syntax = super().get_syntax(node)
        if node.kind == "tuple":
            return Syntax(f"({syntax.template[1:-1]}{',' if len(node.operands) == 1 else ''})")
        return syntax

    def format_expression(self, node: Node, min_precedence: int = CONDITIONAL) -> str:
        if node.kind != "template":
            return super().format_expression(node, min_precedence)
        template = "".join(
            get_constant(part).replace("{", "{{").replace("}", "}}") if part.kind == "constant" else "{}"
            for part in node.operands
        )
        arguments = (self.format_expression(part) for part in node.operands if part.kind != "constant")
        return f"{self.format_scalar(template)}.format({', '.join(arguments)})"

    def format_function(self, function: Function) -> str:
        parameters = ", ".join(f"{name}: {_PARAMETER_TYPES.get(name, 'Any')}" for name in function.parameters)
        header = f"def {to_snake_case(function.name)}({parameters}) -> {_RESULT_TYPES[function.result]}:"
        body = _annotate_variables(function.body)
        return "\n".join([header, *(self.format_statements(body, 1) or [f"{self.indent}pass"])])


def _annotate_variables(body: tuple[Node, ...]) -> list[Node]:
    """Annotate as `Any` each variable to which a type checker would give the type of its first value."""
    nodes = list(create_node("block", *body).walk_nodes())
    let_variables = {node.operands[0] for node in nodes if node.kind == "let"}
    declared_variables = dict.fromkeys(
        variable
        for node in nodes
        if node.kind in ("for", "for_indexed")
        for variable in node.operands[1:-1]
        if variable in let_variables
        or (variable == node.operands[1] and node.operands[0].kind not in _UNTYPED_LIST_KINDS)
    )
    declarations = [create_node("declare", variable) for variable in declared_variables]

    def annotate_statement(node: Node) -> Node:
        if node.kind == "let" and node.operands[0] not in declared_variables:
            declared_variables[node.operands[0]] = None
            return node if node.operands[1].kind == "member" else node._replace(kind="let_any")
        has_statements = node.kind in ("block", "if", "for", "for_indexed")
        return node._replace(operands=tuple(map(annotate_statement, node.operands))) if has_statements else node

    return [*declarations, *map(annotate_statement, body)]


def print_rules_module(spec: Spec, program: Program, runtime_package: str, with_exports: bool = False) -> str:
    """Return a module that defines `RULES` and, if `with_exports`, the public functions."""
    printer, program = PythonPrinter(), add_shortcuts(spec, program)
    definitions = [printer.format_function(function) for function in program.form_functions + program.answer_functions]
    arguments = ["check_form=check_form"]
    for table_name, table in program.tables.items():
        entries = [f"\n        {printer.format_scalar(key)}: {to_snake_case(name)}," for key, name in table.items()]
        closing_margin = "\n    " if entries else ""
        arguments.append(f"{to_snake_case(table_name)}={{{''.join(entries)}{closing_margin}}}")
    arguments += [f"is_{flag}=is_{flag}" for flag in QUESTION_FLAGS]
    messages = {name: str(spec.messages[name]) for name in MESSAGE_NAMES}
    arguments.append(f"messages={printer.format_wrapped_json(messages, 1, len('messages='))}")
    arguments += ["is_metered=True"] if printer.imports["metering"] else []
    definitions.append("RULES = CompiledRules(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")")
    imports = {
        "compiled_rules": {"Answer", "CompiledRules", "Failure"},
        "form_scope": {"FormScope"},
        **printer.imports,
    }
    if program.tables["answerRules"] or program.tables["crossRules"]:
        imports["compiled_rules"].add("Reporter")
    if with_exports:
        imports["validator"] = {"Validator"}
        table_text = printer.format_wrapped_json(emit_shape_table(spec))
        exports = "".join(f"\n{name} = VALIDATOR.{name}" for name in _EXPORTS)
        definitions.append(f"TABLE: dict[str, Any] = {table_text}\n\nVALIDATOR = Validator(TABLE, RULES)\n{exports}")
    import_lines = [
        _format_import(f"{runtime_package}.runtime.{module}", sorted(names))
        for module, names in sorted(imports.items())
        if names
    ]
    return "\n\n\n".join(["\n".join(["from typing import Any", "", *import_lines]), *definitions]) + "\n"


def _format_import(module: str, names: list[str]) -> str:
    if len(names) <= 4:
        return f"from {module} import {', '.join(names)}"
    return f"from {module} import (\n" + "".join(f"    {name},\n" for name in names) + ")"
