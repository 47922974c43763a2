"""Assemble `validator.js` and `validator.d.ts`."""

from typing import Any

from formwright.emit.tool_parameters import emit_tool_parameters
from formwright.emit.validators.javascript_printer import JavaScriptPrinter, format_jsdoc
from formwright.emit.validators.javascript_structure import StructurePrinter
from formwright.emit.validators.program import Program
from formwright.emit.validators.shape_table import emit_shape_table
from formwright.ir.model import Spec
from formwright.ir.rules import MESSAGE_NAMES, QUESTION_FLAGS
from formwright.json_values import JsonObject

_EXPORTS = {
    "parseForm": ("output: unknown, options?: runtime.ParseOptions", "runtime.FormResult<Form>"),
    "validateForm": ("form: unknown, options?: runtime.ValidateOptions", "runtime.FormResult<Form>"),
    "validateAnswers": ("form: unknown, answers: unknown, options?: runtime.PrepareOptions", "runtime.AnswersResult"),
    "getVisibleFields": ("form: unknown, answers: unknown", "string[]"),
    "createStream": ("options?: runtime.StreamOptions", "runtime.FormStream<Form>"),
    "createAnswersSchema": ("form: unknown, options?: runtime.PrepareOptions", "runtime.AnswersSchema"),
    "prepareForm": ("form: Form, options?: runtime.PrepareOptions", "runtime.PreparedForm<Form>"),
    **{
        name: (
            f"{parameter}, provider: runtime.Provider, toolCallId?: string | null, options?: runtime.SubmissionOptions",
            "any",
        )
        for name, parameter in (
            ("formatSubmission", "data: object"),
            ("formatSubmissionError", "reason: runtime.SubmissionFailure"),
        )
    },
}
"""The parameters and result type of each exported function."""


def print_javascript_module(spec: Spec, program: Program, runtime_path: str, answers_only: bool) -> str:
    printer = JavaScriptPrinter()
    sections = [f"import * as runtime from {printer.format_scalar(runtime_path)};"]
    if not answers_only:
        sections += StructurePrinter(spec).print_functions()
        sections += map(printer.format_function, program.form_functions)
    sections += map(printer.format_function, program.answer_functions)
    sections.append(_print_rules(spec, program, printer))
    if not answers_only:
        sections += [
            _print_shape_table(spec),
            f"const PARAMETERS = {printer.format_wrapped_json(emit_tool_parameters(spec))};",
            "const VALIDATOR = { table: TABLE, acceptsForm, checkForm, rules: RULES };",
            "export const formSchema = /* @__PURE__ */ runtime.createFormSchema(VALIDATOR, PARAMETERS);",
        ]
    for name in ["prepareForm"] if answers_only else _EXPORTS:
        parameters = [declaration.partition(":")[0].rstrip("?") for declaration in _EXPORTS[name][0].split(", ")]
        arguments = ["RULES" if name == "prepareForm" else "VALIDATOR", *parameters]
        if name.startswith("formatSubmission"):
            arguments = [*parameters[:-1], f"{{ toolName: {printer.format_scalar(spec.tool_name)}, ...options }}"]
        sections.append(
            f"{format_jsdoc(parameters, 'any')}\nexport function {name}({', '.join(parameters)}) {{\n"
            f"  return runtime.{name}({', '.join(arguments)});\n}}"
        )
    return "\n\n".join(sections) + "\n"


class _ConstantName(str):
    """Prints as an identifier rather than as a string literal."""


class _TablePrinter(JavaScriptPrinter):
    def format_scalar(self, value: Any) -> str:
        return value if isinstance(value, _ConstantName) else super().format_scalar(value)


def _print_shape_table(spec: Spec) -> str:
    """Return the definition of TABLE, after a constant for each property shape that several field types have."""
    printer = _TablePrinter()
    table = emit_shape_table(spec, omitted_keys=("name", "rules"))
    usages: dict[str, list[tuple[JsonObject, str]]] = {}
    for field_type in table["field_types"].values():
        properties = field_type["shape"]["properties"]
        for key, shape in properties.items():
            usages.setdefault(printer.format_wrapped_json(shape), []).append((properties, key))
    lines: list[str] = []
    for source, locations in usages.items():
        if len(locations) > 1:
            name = _ConstantName(f"SHAPE_{len(lines) + 1}")
            lines.append(f"const {name} = {source};")
            for properties, key in locations:
                properties[key] = name
    return "\n".join([*lines, f"const /** @type {{any}} */ TABLE = {printer.format_wrapped_json(table)};"])


def _print_rules(spec: Spec, program: Program, printer: JavaScriptPrinter) -> str:
    lines = ["const RULES = {"]
    for table_name, table in program.tables.items():
        is_object = table_name == "checks"
        entry_template = "    {0}: {1}," if is_object else "    [{0}, {1}],"
        lines.append(f"  {table_name}: {'{' if is_object else 'new Map(['}")
        lines += [entry_template.format(printer.format_scalar(key), name) for key, name in table.items()]
        lines.append("  }," if is_object else "  ]),")
    lines += [f"  is{flag.capitalize()}," for flag in QUESTION_FLAGS]
    messages = {name: str(spec.messages[name]) for name in MESSAGE_NAMES}
    return "\n".join([*lines, f"  messages: {printer.format_wrapped_json(messages, 1, len('messages: '))},", "};"])


def print_declarations(runtime_path: str, types_path: str | None) -> str:
    literal = JavaScriptPrinter().format_scalar
    lines = [f"import type * as runtime from {literal(runtime_path)};"]
    if types_path:
        lines += [f"import type {{ Form }} from {literal(types_path)};", ""]
    else:
        lines += ["", "type Form = runtime.Form;", ""]
    lines += [
        f"export type {{ AnswersResult, Problem, Provider, SubmissionFailure }} from {literal(runtime_path)};",
        "export type FormResult = runtime.FormResult<Form>;",
        "",
    ]
    lines += [f"export function {name}({parameters}): {result};" for name, (parameters, result) in _EXPORTS.items()]
    return "\n".join([*lines, "export const formSchema: runtime.FormSchema<Form>;", ""])
