"""Format the messages for a value that does not match its shape."""

from formwright.errors import format_suggestion
from formwright.json_values import get_json_type
from formwright.runtime.formatting import format_text, quote_value
from formwright.runtime.shapes import Shape, ShapeTable

TYPE_DESCRIPTIONS = {
    "string": "a string",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
}
KEYWORD_MESSAGES = {
    "minimum": ("out-of-range", "Write {0} or more."),
    "maximum": ("out-of-range", "Write {0} or less."),
    "exclusiveMinimum": ("out-of-range", "Write more than {0}."),
    "exclusiveMaximum": ("out-of-range", "Write less than {0}."),
    "minLength": ("wrong-length", "Write at least {0} characters."),
    "maxLength": ("wrong-length", "Write at most {0} characters."),
    "pattern": ("wrong-format", "Write text that matches {0}."),
    "const": ("unknown-value", "Write {0}."),
}
"""If a value violates several keywords, the first in this order is reported."""
MISMATCH_MESSAGE = "{0} does not fit here. {1}"
WRITE_MESSAGE = "Write {0}."
WRITE_QUOTED_MESSAGE = "Write {0}, in quotes."
LIST_DESCRIPTION = "a list, each item {0}"
BLANK_MESSAGE = "This is blank. Write something here."
HINT_AS_TYPE_MESSAGE = 'Write "type": "{0}" with "{1}": {2}.'


def describe_shape(spec: ShapeTable, shape: Shape) -> str:
    """Return a noun phrase for the values that match `shape`."""
    shape = spec.resolve_shape(shape)
    if shape.any_of:
        return " or ".join(dict.fromkeys(describe_shape(spec, branch) for branch in shape.any_of))
    if shape.type == "object" and shape.required:
        return f"{{{', '.join(map(quote_value, shape.required))}}}"
    if shape.items and not (item_shape := spec.resolve_shape(shape.items)).any_of and item_shape.type != "array":
        return LIST_DESCRIPTION.format(describe_shape(spec, item_shape))
    return TYPE_DESCRIPTIONS[shape.type]


def format_type_error(spec: ShapeTable, shape: Shape, value: object) -> tuple[str, str]:
    is_container = isinstance(value, dict | list)
    actual = TYPE_DESCRIPTIONS[get_json_type(value)].capitalize() if is_container else quote_value(value)
    template = WRITE_QUOTED_MESSAGE if shape.type == "string" and isinstance(value, int | float) else WRITE_MESSAGE
    return "wrong-type", MISMATCH_MESSAGE.format(actual, shape.message or template.format(describe_shape(spec, shape)))


def format_keyword_error(spec: ShapeTable, shape: Shape, keywords: set[str], value: object) -> tuple[str, str]:
    """Return the code and message for a scalar `value` that violates the JSON Schema `keywords` of `shape`."""
    keyword = next(keyword for keyword in ("type", "enum", *KEYWORD_MESSAGES) if keyword in keywords)
    if keyword == "type":
        return format_type_error(spec, shape, value)
    if keyword == "pattern" and "nonBlank" in shape.keywords:
        return "blank", shape.message or BLANK_MESSAGE
    if keyword == "enum":
        code = "unknown-value"
        advice = format_suggestion(format_text(value), list(map(format_text, shape.keywords["enum"])))
    else:
        code, template = KEYWORD_MESSAGES[keyword]
        advice = template.format(quote_value(shape.keywords[keyword], max_length=200))
    return code, MISMATCH_MESSAGE.format(quote_value(value), shape.message or advice)


def suggest_field_type(spec: ShapeTable, unknown_type: object) -> str:
    """Return advice for `unknown_type`. Models often write a display hint, such as "password", as a type."""
    for type_name, field_type in spec.field_types.items():
        for outer_key, outer_shape in field_type.shape.properties.items():
            for key, shape in outer_shape.properties.items():
                if shape.advice and isinstance(unknown_type, str) and unknown_type in shape.keywords.get("enum", ()):
                    return HINT_AS_TYPE_MESSAGE.format(type_name, outer_key, quote_value({key: unknown_type}))
    return format_suggestion(format_text(unknown_type), list(spec.field_types))
