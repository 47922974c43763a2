"""Parse a tool call in Gemma's syntax, which has bare keys and a special token on each side of a string."""

import re

import orjson

from formwright.runtime.errors import TRUNCATED, ParseError
from formwright.runtime.parser.config import ParserConfig
from formwright.runtime.parser.tokenizer import ParsedLiteral, parse_embedded_literal
from formwright.runtime.parser.xml_tool_calls import CALL_TAGS, UNBALANCED_TAGS

GEMMA_CALL_OPENING = r"(?:<\|tool_call>|<start_function_call>)\s*+call:(?P<gemma_tool>[\w.:-]++)\s*+"
_CALL_CLOSING = re.compile(r"<tool_call\|>|<end_function_call>")


def parse_gemma_call(text: str, opening: re.Match[str], config: ParserConfig) -> ParsedLiteral:
    """Parse the arguments after `opening`, a match of `GEMMA_CALL_OPENING`, up to the token that closes the call."""
    if not (closing := _CALL_CLOSING.search(text, opening.end())):
        raise ParseError(TRUNCATED, len(text))
    delimiter = '<|"|>' if opening[0].startswith("<|") else "<escape>"
    segments = text[opening.end() : closing.start()].split(delimiter)
    if len(segments) % 2 == 0 or not segments[0].startswith("{"):
        raise ParseError(UNBALANCED_TAGS, closing.end())
    config.budget.consume_units(len(segments) // 2)
    segments[1::2] = [orjson.dumps(string).decode() for string in segments[1::2]]
    try:
        literal = parse_embedded_literal("".join(segments), config)
    except ParseError as error:
        raise ParseError(error.problem, closing.end()) from None
    repairs = [repair for repair in literal.repairs if repair.code != "bare-key"]
    return ParsedLiteral(literal.value, closing.end(), [CALL_TAGS, *repairs])
