"""Split streamed model output into the source text of each top-level field, in one pass.

The caller passes text that ends with `}`. No pattern here reads across that character, so a token is never split, no
text is scanned again, and the result does not depend on the chunk boundaries.
"""

import re
from dataclasses import dataclass

from formwright.limits import MAX_DEPTH
from formwright.runtime.parser.config import FIELDS, ParserConfig
from formwright.runtime.parser.form_extraction import ARGUMENT_KEYS, is_form_tool
from formwright.runtime.parser.marker_search import find_marker
from formwright.runtime.parser.markers import REASONING_MARKERS, compile_reasoning_end

WRAPPER_KEYS = ("form", "function", *ARGUMENT_KEYS)

_PROSE_TOKEN = re.compile(
    rf"""(?=[{{`~<\[◁a])(?:{REASONING_MARKERS}
      |(?P<form_prefix>(?:(?:`{{3,}}+|~{{3,}}+)[ \t]*+(?:(?!assistantfinal)[\w-])*+
        |<tool_call>|\[TOOL_CALLS\]\s*+\[?|<\|message\|>)\s*+)
      |(?P<object>\{{(?=\s*+(?:(?:["'“‘][^"'“”‘’\n{{}}]*+["'”’]|[\w$]++)\s*+:|/[/*]|\#))))""",
    re.VERBOSE,
)
_STRUCTURAL_TOKEN = r"""(?P<open>[{\[])|(?P<close>[}\]])|(?P<opaque>["'“‘\#]|/[/*])|(?P<markup>[`<◁])"""
# Inside a field only brackets matter, so complete strings are skipped without returning to Python.
_FIELD_TOKEN = re.compile(
    rf"""(?:[^{{}}\[\]"'“‘\#/`<◁]++|"(?:[^"\\]++|\\.)*+"|/(?![/*]))*+(?:{_STRUCTURAL_TOKEN})""", re.DOTALL
)
_ENVELOPE_TOKEN = re.compile(
    r"""(?P<member>(?P<key>["'“‘][\w$]++["'”’]|(?<![\w$])[\w$]++)\s*+:(?:\s*+["'](?P<value>[\w.:-]++)["'])?)|"""
    + _STRUCTURAL_TOKEN
)
# The rest of a string or comment. Group 1 is its terminator, which is unset if the text ends first.
_OPAQUE_REMAINDERS = {
    **{
        opening: re.compile(rf"(?:[^{closing}\\]++|\\.)*+({closing})?", re.DOTALL)
        for opening, closing in ('""', "''", "“”", "‘’")
    },
    **dict.fromkeys(("//", "#"), re.compile(r"[^\r\n]*+([\r\n])?")),
    "/*": re.compile(r"(?:[^*]++|\*(?!/))*+(\*/)?"),
}


@dataclass(slots=True)
class _Container:
    """An open object or array outside any field."""

    may_hold_form: bool
    is_field_list: bool = False
    key: str = ""
    is_other_tool: bool = False
    is_field: bool = False


class StreamSplitter:
    def __init__(self, config: ParserConfig, starts_in_reasoning: bool) -> None:
        self._tool_name = config.spec.tool_name
        self._budget = config.budget
        self._awaits_reasoning_end = starts_in_reasoning
        self._has_reasoning_ended = False
        self._is_at_start = True
        self._is_form_complete = False
        self._reasoning_end: re.Pattern[str] | None = None
        self._opaque_remainder: re.Pattern[str] | None = None
        self._containers: list[_Container] = []
        self._field_depth = 0
        self._field_fragments: list[str] = []
        self._field_start = 0
        self._events: list[str | None] = []

    def split_text(self, text: str) -> list[str | None]:
        """Return the source of each field that `text` completes, and None where all earlier text proves reasoning."""
        self._events, self._field_start, position = [], 0, 0
        while position < len(text):
            self._budget.consume_units(1)
            if self._opaque_remainder and (remainder := self._opaque_remainder.match(text, position)):
                position = remainder.end()
                self._opaque_remainder = None if remainder[1] else self._opaque_remainder
            elif self._reasoning_end:
                if not (end := self._reasoning_end.search(text, position)):
                    break
                position, self._reasoning_end = end.end(), None
                self._has_reasoning_ended, self._awaits_reasoning_end = True, False
            elif self._containers:
                position = self._scan_json(text, position)
            else:
                position = self._scan_prose(text, position)
        if self._field_depth:
            self._field_fragments.append(text[self._field_start :])
        self._is_at_start = False
        return self._events

    def _scan_prose(self, text: str, position: int) -> int:
        """Consume the tokens up to the next object or reasoning block, and return the position after them."""
        form_start = len(text) - len(text.lstrip("\ufeff \t\r\n")) if self._is_at_start else -1
        self._is_at_start = False
        while token := find_marker(_PROSE_TOKEN, text, position, self._budget):
            position = token.end()
            match token.lastgroup:
                case "form_prefix":
                    form_start = token.end()
                case "reasoning_end":
                    # The chat template wrote the opening tag, so all the text so far was reasoning.
                    self._events.append(None)
                    self._has_reasoning_ended, self._awaits_reasoning_end, self._is_form_complete = True, False, False
                case "object":
                    # An object amid prose may be a draft in reasoning whose closing tag is still to come.
                    is_output = self._has_reasoning_ended or token.start() == form_start
                    self._containers.append(_Container(is_output and not self._awaits_reasoning_end))
                    return token.end()
                case _:
                    self._reasoning_end = compile_reasoning_end(token)
                    return token.end()
        return len(text)

    def _scan_json(self, text: str, position: int) -> int:
        """Consume the next token inside an object, and return the position after it."""
        token = _FIELD_TOKEN.match(text, position) if self._field_depth else _ENVELOPE_TOKEN.search(text, position)
        if not token:
            return len(text)
        container = self._containers[-1]
        match token.lastgroup:
            case "opaque":
                self._opaque_remainder = _OPAQUE_REMAINDERS[token["opaque"]]
            case "member":
                container.key = token["key"].strip("\"'“”‘’")
                container.is_field |= container.key in ("type", "label")
                if container.key == "name" and token["value"]:
                    container.is_other_tool = not is_form_tool(token["value"], self._tool_name)
            case "open" if self._field_depth:
                self._field_depth += 1
            case "open" if container.is_field_list and token["open"] == "{":
                self._field_depth, self._field_start, self._field_fragments = 1, token.start(), []
            case "open" if len(self._containers) < MAX_DEPTH:
                self._open_container(container, token["open"])
            case "close" if self._field_depth:
                self._field_depth -= 1
                if not self._field_depth:
                    self._events.append("".join([*self._field_fragments, text[self._field_start : token.end()]]))
            case "close":
                self._is_form_complete |= self._containers.pop().is_field_list
            case kind:
                # A fence or a tag outside a string, or excessive nesting: the object is malformed.
                self._is_form_complete |= container.is_field_list
                self._containers, self._field_depth = [], 0
                return token.start(kind or 0)
        return token.end()

    def _open_container(self, parent: _Container, bracket: str) -> None:
        may_hold_form = parent.may_hold_form and not self._is_form_complete
        if bracket == "[":
            is_field_list = may_hold_form and parent.key == FIELDS and not parent.is_field
            self._containers.append(_Container(False, is_field_list))
        else:
            is_wrapped = parent.key in WRAPPER_KEYS and not parent.is_other_tool
            self._containers.append(_Container(may_hold_form and is_wrapped))
