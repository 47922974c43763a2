"""Generate model output for a given form: wrapped, malformed but repairable, or truncated."""

import json
import re
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from hypothesis import strategies as st

from formwright.api.surface import Surface
from formwright.ir.model import Shape
from formwright.json_values import JsonObject

_SHAPE_DEVIATIONS = (
    "nulls",
    "fillers",
    "quoted scalars",
    "quoted containers",
    "shorthand",
    "hoisted keys",
    "loose version",
    "enum case",
)
_SYNTAX_DEVIATIONS = (
    *("indent", "ascii", "trailing commas", "comments", "python", "curly quotes", "bare keys", "raw newlines"),
    "lone backslashes",
)
_GEMMA_DELIMITERS = {"gemma": '<|"|>', "function-gemma": "<escape>"}
# The template of a call, and of one argument.
CALL_DIALECTS = {
    "qwen": ("<function={tool}>\n{arguments}</function>", "<parameter={key}>\n{text}\n</parameter>\n"),
    "glm": ("<tool_call>{tool}{arguments}</tool_call>", "<arg_key>{key}</arg_key><arg_value>\n{text}\n</arg_value>"),
    **{
        f"invoke{prefix}": (
            f'<{prefix}invoke name="{{tool}}">\n{{arguments}}</{prefix}invoke>',
            f'<{prefix}parameter name="{{key}}">\n{{text}}\n</{prefix}parameter>\n',
        )
        for prefix in ("", "｜DSML｜", "｜｜DSML｜｜", "|DSML|")
    },
    "gemma": ("<|tool_call>call:{tool}{arguments}<tool_call|>", ""),
    "function-gemma": ("<start_function_call>call:{tool}{arguments}<end_function_call>", ""),
}
_EMPTY_VALUES: tuple[object, ...] = (None, "", [], {})

# In these, BODY is the form and DRAFT another one.
_REASONING_TEMPLATES = (
    "",
    "<think>Perhaps DRAFT, or {name: 'x'}? No.</think>\n",
    "<thinking>\n```FENCE\nDRAFT\n```\n</thinking>",
    "<|channel|>analysis<|message|>Try DRAFT<|end|><|start|>assistant<|channel|>final<|message|>",
    "```thinking\nOne way: DRAFT\n```\n",
    "They need a {form}.\n</think>\n\n",
)
_OUTPUT_TEMPLATES = (
    "BODY",
    "\ufeff BODY\n",
    "```FENCE\nBODY\n```",
    "Here's the form:\r\n```json\r\nBODY\r\n```\r\nI'll fill in {name} later.",
    "```FENCE\nBODY\n",
    "```\nBODY\n```",
    'Your config is {"debug": true}, so: BODY Thanks!',
    "<tool_call>\nBODY\n</tool_call>",
    "BODY\nOnce more: BODY",
)


class _Rendering(NamedTuple):
    value: object
    text: str
    form_end: int


def renderings(form: JsonObject, surface: Surface) -> st.SearchStrategy[object]:
    """Generate text, bytes and objects for which `surface.parse` must return `form`, which is valid on `surface`."""
    return _draw_rendering(form, surface).flatmap(
        lambda rendering: st.sampled_from([rendering.text, rendering.text.encode(), rendering.value])
    )


def truncations(form: JsonObject, surface: Surface) -> st.SearchStrategy[str]:
    """Generate renderings of `form` that stop before its end, which `surface.parse` must reject."""

    def draw_prefixes(rendering: _Rendering) -> st.SearchStrategy[str]:
        # A prefix that ends with a bracket is the most likely to look complete.
        after_brackets = [match.end() for match in re.finditer(r"[]}>]", rendering.text[: rendering.form_end - 1])]
        ends = st.integers(0, rendering.form_end - 1) | st.sampled_from([*reversed(after_brackets), 0])
        return ends.map(lambda end: rendering.text[:end])

    return _draw_rendering(form, surface).flatmap(draw_prefixes)


@st.composite
def _draw_rendering(draw: st.DrawFn, form: JsonObject, surface: Surface) -> _Rendering:
    # Repairing drops empty values, so a form that has some would not come back equal.
    can_change_shape = not _has_empty_value(form)
    deviations = draw(st.sets(st.sampled_from(_SYNTAX_DEVIATIONS + (_SHAPE_DEVIATIONS if can_change_shape else ()))))
    writer = _OutputWriter(surface, deviations, draw(st.randoms(use_true_random=True)))
    tool, mutated_form = surface.spec.tool_name, writer.mutate_form(form)
    envelopes: list[Callable[[], object]] = [
        lambda: mutated_form,
        lambda: {"form": mutated_form},
        lambda: {"name": tool, "arguments": mutated_form},
        lambda: {
            "id": "call_1",
            "type": "function",
            "function": {"name": tool, "arguments": writer.serialize_value(mutated_form)},
        },
    ]
    value = draw(st.sampled_from(envelopes))()
    body = writer.serialize_value(value)
    can_use_tags = can_change_shape and "<" not in json.dumps(mutated_form) and "null" not in form.values()
    if can_use_tags and draw(st.sampled_from([False, False, True])):
        arguments = {key: item for key, item in mutated_form.items() if item != []}
        body = render_tagged_call(draw(st.sampled_from(list(CALL_DIALECTS))), tool, arguments)
    draft = json.dumps({**form, "title": "A draft"})
    template = draw(st.sampled_from(_REASONING_TEMPLATES)) + draw(st.sampled_from(_OUTPUT_TEMPLATES))
    before, *after = template.replace("FENCE", surface.spec.fence).split("BODY")
    before = before.replace("DRAFT", draft)
    return _Rendering(value, body.join([before, *after]), len(before) + len(body))


def render_tagged_call(dialect: str, tool_name: str, arguments: JsonObject) -> str:
    """Write a tool call as text in one of `CALL_DIALECTS`."""
    call_template, argument_template = CALL_DIALECTS[dialect]
    if delimiter := _GEMMA_DELIMITERS.get(dialect):
        return call_template.format(tool=tool_name, arguments=_serialize_for_gemma(arguments, delimiter))
    rendered_arguments = (
        argument_template.format(key=key, text=value if isinstance(value, str) else json.dumps(value))
        for key, value in arguments.items()
    )
    return call_template.format(tool=tool_name, arguments="".join(rendered_arguments))


def _serialize_for_gemma(value: object, delimiter: str) -> str:
    if isinstance(value, dict):
        keys = (key if key.isascii() and key.isidentifier() else f"{delimiter}{key}{delimiter}" for key in value)
        items = (_serialize_for_gemma(item, delimiter) for item in value.values())
        return f"{{{','.join(map('{}:{}'.format, keys, items))}}}"
    if isinstance(value, list):
        return f"[{','.join(_serialize_for_gemma(item, delimiter) for item in value)}]"
    return f"{delimiter}{value}{delimiter}" if isinstance(value, str) else json.dumps(value)


def _has_empty_value(value: object) -> bool:
    if isinstance(value, dict):
        return any(item in _EMPTY_VALUES or _has_empty_value(item) for item in value.values())
    return isinstance(value, list) and any(map(_has_empty_value, value))


class _OutputWriter:
    """Serializes a form, applying each of `deviations` at about half of the locations where it can apply."""

    def __init__(self, surface: Surface, deviations: set[str], rng: Random) -> None:
        self.spec = surface.spec
        self.is_valid_value = surface.validator.is_valid_value
        self.deviations = deviations
        self.rng = rng

    def should_deviate(self, deviation: str) -> bool:
        return deviation in self.deviations and self.rng.random() < 0.5

    def mutate_form(self, form: JsonObject) -> JsonObject:
        mutated_form = self.mutate_object(self.spec.form, form, [])
        if form["version"] == self.spec.form_version and self.should_deviate("loose version"):
            del mutated_form["version"]
        elif str(float(form["version"])) == form["version"] and self.should_deviate("loose version"):
            mutated_form["version"] = float(form["version"])
        return mutated_form

    def mutate_value(self, property_shape: Shape, value: Any) -> Any:
        shape = self.spec.resolve_shape(property_shape)
        alternatives = [self.spec.resolve_shape(branch) for branch in shape.any_of]
        branch = self.spec.select_branch(shape, value) if alternatives else shape
        if property_shape.advice or branch is None:
            return value
        if isinstance(value, str):
            is_enum_member = "enum" in shape.keywords or shape.keywords.get("const") in self.spec.field_types
            return value.upper() if is_enum_member and value.isascii() and self.should_deviate("enum case") else value
        if isinstance(value, dict):
            text = value.get(branch.shorthand[0], "") if branch.shorthand else ""
            if (
                text.isalnum()
                and text != "etc"
                and value == dict.fromkeys(branch.shorthand, text)
                and self.should_deviate("shorthand")
            ):
                return text
            value = self.hoist_keys(branch, value, self.mutate_object(branch, value, alternatives))
        elif branch.items:
            value = [self.mutate_value(branch.items, item) for item in value]
        accepts_string = any(other.type == "string" for other in alternatives)
        quoting = "quoted containers" if isinstance(value, dict | list) else "quoted scalars"
        return json.dumps(value) if not accepts_string and self.should_deviate(quoting) else value

    def mutate_object(self, shape: Shape, value: JsonObject, alternatives: list[Shape]) -> JsonObject:
        mutated_object = {
            key: self.mutate_value(shape.properties[key], item) if key in shape.properties else item
            for key, item in value.items()
        }
        # A strict provider's flat schema has the model write the keys of the other alternatives too.
        for key in dict.fromkeys(
            key for owner in (shape, *alternatives) for key in owner.properties if key not in value
        ):
            property_shape = shape.properties.get(key)
            for deviation, filler in (("nulls", None), ("fillers", [])):
                if (
                    not self.is_valid_value(property_shape, filler) if property_shape else not shape.open
                ) and self.should_deviate(deviation):
                    mutated_object[key] = filler
        return mutated_object

    def hoist_keys(self, shape: Shape, original: JsonObject, mutated: JsonObject) -> JsonObject:
        children = {name: self.spec.resolve_shape(property_shape) for name, property_shape in shape.properties.items()}
        own_keys = {*children, *shape.forbidden, *shape.disabled_keys}
        for name in original:
            for key in original[name] if isinstance(mutated[name], dict) and not shape.open else ():
                parent_keys = [parent_key for parent_key, child in children.items() if key in child.properties]
                if (
                    parent_keys == [name]
                    and name not in shape.required
                    and key not in own_keys
                    and self.should_deviate("hoisted keys")
                ):
                    mutated[key] = mutated[name].pop(key)
        return mutated

    def serialize_value(self, value: object, key: str = "") -> str:
        if isinstance(value, str):
            return self.serialize_string(value, key)
        if isinstance(value, dict):
            members = [
                f"{self.serialize_key(name)}: {self.serialize_value(item, name)}" for name, item in value.items()
            ]
            return f"{{{self.join_members(members)}}}"
        if isinstance(value, list):
            return f"[{self.join_members([self.serialize_value(item) for item in value])}]"
        return repr(value) if self.should_deviate("python") else json.dumps(value)

    def serialize_key(self, key: str) -> str:
        return (
            key
            if key.isascii() and key.isidentifier() and self.should_deviate("bare keys")
            else self.serialize_string(key, "")
        )

    def serialize_string(self, text: str, key: str) -> str:
        if (
            key == "pattern"
            and re.fullmatch(r'(?:[^"\\\x00-\x1f]|\\[dsw.])*', text)
            and self.should_deviate("lone backslashes")
        ):
            return f'"{text}"'
        if re.fullmatch(r'[^"“”\\\x00-\x1f]*', text) and self.should_deviate("curly quotes"):
            return f"“{text}”"
        if self.should_deviate("python"):
            return repr(text)
        lines = text.split("\n") if self.should_deviate("raw newlines") else [text]
        return '"' + "\n".join(json.dumps(line, ensure_ascii="ascii" in self.deviations)[1:-1] for line in lines) + '"'

    def join_members(self, members: list[str]) -> str:
        space = "\n  " if "indent" in self.deviations else ""
        comments = (" // shown first\n", " /* it's {optional} */ ", " # see https://example.com\n")
        parts = [
            (self.rng.choice(comments) if self.should_deviate("comments") else space) + member for member in members
        ]
        return ",".join(parts) + ("," if members and self.should_deviate("trailing commas") else "") + space
