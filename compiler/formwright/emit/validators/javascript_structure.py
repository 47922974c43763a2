"""Print the JavaScript fast path that accepts a structurally valid form without copying it.

It accepts only plain JSON data within the limits. When it rejects a form, the runtime decides from the shape table.
"""

from formwright.emit.validators.javascript_printer import JavaScriptPrinter, format_jsdoc
from formwright.ir.model import FIELD, Shape, Spec
from formwright.limits import MAX_BYTES, MAX_DEPTH

_MAX_SCALAR_BYTES = 30
"""Of a number or a pair of quotes, with the punctuation around it."""
_MAX_CONSTANT_BYTES = 24
_COMPARISONS = {"minimum": ">=", "maximum": "<=", "exclusiveMinimum": ">", "exclusiveMaximum": "<"}
_HELPERS = f"""\
// A lower bound on the bytes left under the size limit. No code unit takes more than 6 bytes as JSON.
let remainingBytes = 0;
let fieldCount = 0;

{format_jsdoc(["value"], "boolean")}
function isText(value) {{
  if (typeof value !== "string") return false;
  remainingBytes -= 6 * value.length;
  return runtime.isWellFormed(value);
}}

{format_jsdoc(["text"], "boolean")}
function isNonBlank(text) {{
  const firstUnit = text.charCodeAt(0);
  return (firstUnit > 32 && firstUnit < 160) || /\\S/.test(text);
}}

{format_jsdoc(["value", "depth"], "boolean")}
function isJson(value, depth) {{
  if (typeof value === "string") return isText(value);
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return true;
  const isList = Array.isArray(value);
  if (!(isList || value?.constructor === Object) || depth > {MAX_DEPTH}) return false;
  for (const [key, member] of isList ? value.entries() : Object.entries(value)) {{
    remainingBytes -= {_MAX_SCALAR_BYTES};
    if (remainingBytes < 0 || !(isList || isText(key)) || !isJson(member, depth + 1)) return false;
  }}
  return true;
}}"""


class StructurePrinter:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._format_literal = JavaScriptPrinter().format_scalar
        self._functions: dict[str, list[str]] = {}
        self._function_names: dict[str, str] = {}
        """By body, so that equal shapes share one function."""
        self._reused_names: set[str] = set()

    def print_functions(self) -> list[str]:
        """Return the definitions of `acceptsForm` and of the functions that it calls."""
        spec = self._spec
        field_lines = ["switch (value?.type) {"]
        for name, field_type in spec.field_types.items():
            field_lines.append(f"  case {self._format_literal(name)}:")
            field_lines += [] if name in spec.group_types else ["    fieldCount++;"]
            field_lines.append(f"    return {self._print_test(field_type.shape, 'value', 'depth')};")
        self._functions[f"accept{FIELD}"] = [*field_lines, "  default:", "    return false;", "}"]
        for name, shape in spec.shapes.items():
            if shape.type != "object":
                self._functions[f"accept{_to_identifier(name)}"] = [
                    f"return {self._print_test(shape, 'value', 'depth')};"
                ]
        tests = [self._print_test(spec.form, "form", "1"), "remainingBytes >= 0"]
        tests += [] if spec.max_field_count is None else [f"fieldCount <= {self._format_literal(spec.max_field_count)}"]
        entry_lines = [f"remainingBytes = {MAX_BYTES};", "fieldCount = 0;", f"return {' && '.join(tests)};"]
        functions = [_print_function(name, ["value", "depth"], lines) for name, lines in self._functions.items()]
        return [_HELPERS, _print_function("acceptsForm", ["form"], entry_lines), *functions]

    def _print_test(self, shape: Shape, value: str, depth: str) -> str:
        if shape.advice:
            return f"isJson({value}, {depth})"
        if shape.ref:
            target = self._spec.definitions[shape.ref]
            if target.type == "object":
                return self._print_test(target, value, depth)
            return f"accept{_to_identifier(shape.ref)}({value}, {depth})"
        if shape.any_of:
            return f"({' || '.join(self._print_test(branch, value, depth) for branch in shape.any_of)})"
        if shape.type == "object":
            return f"{self._define_object(shape)}({value}, {depth})"
        if shape.items:
            return f"{self._define_list(shape, shape.items)}({value}, {depth})"
        return self._print_scalar_test(shape, value)

    def _print_scalar_test(self, shape: Shape, value: str) -> str:
        keywords, literal = shape.keywords, self._format_literal
        type_tests = {"string": "isText({})", "number": "Number.isFinite({})", "integer": "Number.isInteger({})"}
        choices = keywords.get("enum") or ([keywords["const"]] if "const" in keywords else [])
        tests = [f"({' || '.join(f'{value} === {literal(choice)}' for choice in choices)})"] if choices else []
        # A short constant implies its type, and is within the bytes that its container has already subtracted.
        if not choices or any(len(literal(choice)) > _MAX_CONSTANT_BYTES for choice in choices):
            tests.append(type_tests.get(shape.type, 'typeof {} === "boolean"').format(value))
        tests += [
            f"{value} {symbol} {literal(keywords[key])}" for key, symbol in _COMPARISONS.items() if key in keywords
        ]
        for key, symbol in (("minLength", ">="), ("maxLength", "<=")):
            tests += [f"runtime.countCodePoints({value}) {symbol} {literal(keywords[key])}"] if key in keywords else []
        tests += [f"isNonBlank({value})"] if "nonBlank" in keywords else []
        if "pattern" in keywords:
            test = f"runtime.matchesShapePattern({value}, {literal(keywords['pattern'])})"
            # Nearly every form has the version that its prompt gives, which the compiler has checked.
            is_version = shape is self._spec.form.properties["version"]
            tests.append(f"({value} === {literal(self._spec.form_version)} || {test})" if is_version else test)
        return " && ".join(tests)

    def _define_list(self, shape: Shape, item_shape: Shape) -> str:
        rejections = ["!Array.isArray(value)", f"depth > {MAX_DEPTH}"]
        for key, symbol in (("minItems", "<"), ("maxItems", ">")):
            rejections += (
                [f"value.length {symbol} {self._format_literal(shape.keywords[key])}"] if key in shape.keywords else []
            )
        lines = [
            f"if ({' || '.join(rejections)}) return false;",
            f"if ((remainingBytes -= {_MAX_SCALAR_BYTES} * value.length) < 0) return false;",
            "for (let index = 0; index < value.length; index++) {",
            "  const item = value[index];",
            f"  if (!({self._print_test(item_shape, 'item', 'depth + 1')})) return false;",
            "}",
            "return true;",
        ]
        name = self._function_names.setdefault("\n".join(lines), f"acceptList${len(self._function_names) + 1}")
        self._functions[name] = lines
        return name

    def _define_object(self, shape: Shape) -> str:
        name = f"accept{_to_identifier(shape.name)}"
        if name in self._functions:
            self._reused_names.add(name)
            return name
        lines = self._functions[name] = []
        # An open object takes any JSON under any key, which is all that an advisory property requires.
        properties = {
            key: child
            for key, child in shape.properties.items()
            if not (shape.open and child.advice) or key in shape.required
        }
        max_bytes = sum(len(key) + _MAX_SCALAR_BYTES for key in properties)
        lines += [
            f"if (value?.constructor !== Object || depth > {MAX_DEPTH}) return false;",
            f"if ((remainingBytes -= {max_bytes}) < 0) return false;",
            *(["let requiredCount = 0;"] if shape.required else []),
            "for (const key in value) {",
            "  const member = value[key];",
            "  switch (key) {",
        ]
        for key, child in properties.items():
            lines.append(f"    case {self._format_literal(key)}:")
            lines.append(f"      if (!({self._print_test(child, 'member', 'depth + 1')})) return false;")
            lines += ["      requiredCount++;", "      break;"] if key in shape.required else ["      break;"]
        for key in shape.disabled_keys if shape.open else ():
            lines += [f"    case {self._format_literal(key)}:", "      return false;"]
        lines.append("    default:")
        if shape.open:
            lines.append(f"      remainingBytes -= {_MAX_SCALAR_BYTES};")
        lines.append(f"      {'if (!isText(key) || !isJson(member, depth + 1)) ' if shape.open else ''}return false;")
        lines += ["  }", "}", f"return {f'requiredCount === {len(shape.required)}' if shape.required else 'true'};"]
        shared_name = self._function_names.setdefault("\n".join(lines), name)
        # A recursive shape has already printed a call to `name`.
        if shared_name != name and name not in self._reused_names:
            del self._functions[name]
            return shared_name
        return name


def _to_identifier(name: str) -> str:
    """Names are letters, digits, "_" and "-"."""
    return name.replace("-", "$")


def _print_function(name: str, parameters: list[str], lines: list[str]) -> str:
    header = f"function {name}({', '.join(parameters)}) {{"
    return "\n".join([format_jsdoc(parameters, "boolean"), header, *(f"  {line}" for line in lines), "}"])
