"""Parse a tool call written as XML-like tags. Values other than `null` stay strings until the form is repaired."""

import re

from formwright.runtime.errors import TRUNCATED, ParseError, Problem
from formwright.runtime.json_decoder import build_unique_object
from formwright.runtime.parser.config import ParserConfig
from formwright.runtime.parser.tokenizer import ParsedLiteral, parse_embedded_literal

CALL_TAGS = Problem("", "call-tags", "Read a tool call that was written as tags.")
UNBALANCED_TAGS = Problem(
    "", "syntax", "The tags of the tool call are unbalanced. Open and close each argument, then close the call."
)

# A namespace, or DeepSeek's DSML between single or doubled bars, which may be full-width or ASCII.
_PREFIX = r"(?:\w++:|[ ]?[｜|]{1,2}+[ ]?\w++[ ]?[｜|]{1,2}+[ ]?)?"
_TAG_BODY = (
    rf"(?:{_PREFIX}(?:parameter(?:=|\s++name=)|arg_key>|arg_value>)"
    rf"|/{_PREFIX}(?P<closed>parameter|arg_key|arg_value|function|invoke|tool_call)>)"
)
_TAG = re.compile(f"<{_TAG_BODY}")
_ARGUMENT_OPENING = re.compile(
    rf"""\s*+<{_PREFIX}(?:parameter(?:=|\s++name=)["']?(?P<name>[^"'<>]*+)(?P<attributes>[^<>]*+)>"""
    r"|arg_key>(?P<key>[^<>]*+)</arg_key>\s*+<arg_value>)"
)
_CALL_CLOSING = re.compile(rf"\s*+</{_PREFIX}(function|invoke|tool_call)>")
_TRUNCATED_TAG = re.compile(r"\s*+(?:<arg_key>[^<>]*+(?:</arg_key>\s*+)?)?(?:<[^<>]*+)?\Z")
_CONTAINER_START = re.compile(r"""\s*+(?:\[\s*+[{"']|\{\s*+["'])""")
_TEXT_UP_TO_UNQUOTED_TAG = re.compile(
    rf"""(?:[^<"']++|"(?:[^"\\]++|\\.?)*+"?|'(?:[^'\\]++|\\.?)*+'?|<(?!{_TAG_BODY}))*+""", re.DOTALL
)
_PADDING = re.compile(r"\A(\r?\n)(.*)\1\Z", re.DOTALL)
_WORK_UNITS_PER_ARGUMENT = 5

CALL_OPENING = (
    rf"""<{_PREFIX}(?:function=|(?:function|invoke)\s++name=|tool_call>\s*+)["']?(?P<tool>[\w.:-]++)["']?>?"""
    rf"(?=\s*+(?:<{_PREFIX}(?:parameter|arg_key)|<?[\w:｜| ]*+\Z))"
)
ARGUMENT_CLOSING = rf"</{_PREFIX}(?:parameter|arg_value)>"


def parse_tagged_call(text: str, opening: re.Match[str], config: ParserConfig) -> ParsedLiteral:
    """Parse the arguments after `opening`, a match of `CALL_OPENING`, up to the tag that closes the call."""
    arguments: list[tuple[str, object]] = []
    position = opening.end()
    while argument := _ARGUMENT_OPENING.match(text, position):
        config.budget.consume_units(_WORK_UNITS_PER_ARGUMENT)
        closing = _find_tag_after_value(text, argument.end(), config)
        if closing["closed"] != ("parameter" if argument["key"] is None else "arg_value"):
            raise ParseError(UNBALANCED_TAGS, closing.start())
        value = _PADDING.sub(r"\2", text[argument.end() : closing.start()])
        is_null = value == "null" and 'string="true"' not in (argument["attributes"] or "")
        arguments.append(((argument["name"] or argument["key"] or "").strip(), None if is_null else value))
        position = closing.end()
    call_closing = _CALL_CLOSING.match(text, position)
    if call_closing and call_closing[1] in text[opening.start() : opening.start("tool")]:
        return ParsedLiteral(build_unique_object(arguments, call_closing.end()), call_closing.end(), [CALL_TAGS])
    if _TRUNCATED_TAG.match(text, position):
        raise ParseError(TRUNCATED, len(text))
    raise ParseError(UNBALANCED_TAGS, position)


def _find_tag_after_value(text: str, start: int, config: ParserConfig) -> re.Match[str]:
    """Return the first call tag after `start` that is not inside a string of a JSON value."""
    tag = _TAG.search(text, start)
    if tag and _CONTAINER_START.match(text, start) and not text[start : tag.start()].rstrip().endswith(("]", "}")):
        value = _TEXT_UP_TO_UNQUOTED_TAG.match(text, start)
        if value and value.end() != tag.start():
            tag = _TAG.match(text, value.end())
            try:
                parse_embedded_literal(value[0], config)
            except ParseError:
                raise ParseError(UNBALANCED_TAGS, value.end()) from None
    if not tag:
        raise ParseError(TRUNCATED, len(text))
    return tag
