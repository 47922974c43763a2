"""Parse one object or array, written as JSON or nearly so, from a position in a text.

Each nonstandard token is rewritten as JSON and the rest is copied, so the grammar stays orjson's. Nothing is
closed, inserted or skipped to make the text valid, unlike in the JSON repair libraries.
"""

import json
import re
from typing import Any, NamedTuple

import orjson

from formwright.limits import MAX_DEPTH
from formwright.runtime.errors import ELIDED, TOO_DEEP, TRUNCATED, ParseError, Problem, create_syntax_error
from formwright.runtime.json_decoder import decode_json
from formwright.runtime.parser.config import ParserConfig

_REPAIRS = {
    code: Problem("", code, message)
    for code, message in {
        "trailing-comma": "Removed a comma before a closing bracket.",
        "comment": "Removed a comment.",
        "space": "Read an unusual space between values as a plain one.",
        "quotes": "Read single or curly quotes as JSON's.",
        "bare-key": "Quoted a key.",
        "literal": "Read a Python or JavaScript spelling as JSON's.",
        "raw-newline": "Kept a line break or tab that was not escaped.",
        "lone-backslash": "Kept a backslash in a pattern that was not doubled.",
    }.items()
}
_FOREIGN_LITERALS = {"True": "true", "False": "false", "None": "null", "undefined": "null"}

_VALID_STRING = r'"[^"\\\x00-\x1f]*+(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})[^"\\\x00-\x1f]*+)*+"'
# A run of these, which is most of Python's repr(), is converted with one replacement.
_PLAIN_STRING = r"""'[^'"\\\x00-\x1f]*+'"""
# Skips valid JSON tokens, then captures one bracket or nonstandard token.
_TOKEN = re.compile(
    rf"""(?:{_VALID_STRING}|[ \t\r\n:]++|,(?=[ \t\r\n]*+["'{{\[\w])|-?[0-9][-+.0-9eE]*+|(?:true|false|null)(?![\w$]))*+
    (?:(?P<open>[{{\[])
      |(?P<close>[}}\])])
      |(?P<comma>,)
      |(?P<plain_strings>{_PLAIN_STRING}(?:[ ,:]++{_PLAIN_STRING})*+)
      |(?P<string>r?"(?:[^"\\]++|\\.)*+"|r?'(?:[^'\\]++|\\.)*+'|“(?:[^"“”\\]++|\\.)*+”|‘(?:[^‘’\\]++|\\.)*+’)
      |(?P<key>[\w$]++)\s*+[:=]
      |(?P<comment>(?://|\#)[^\r\n]*+|/\*.*?\*/)
      |(?P<elision>\.\.|…)
      |(?P<truncated>(?:[-/.]|[\w$]*+)\s*+\Z|r?["'‘]|“(?:[^"“”\\]++|\\.)*+\\?\Z|/\*)
      |(?P<unclosed>```|</|<\|(?!"))
      |(?P<space>[\s\u200b\ufeff]++)
      |(?P<word>-?[\w$]++|.))""",
    re.VERBOSE | re.DOTALL,
)
_CLOSER_NEXT = re.compile(r"[ \t\r\n]*+[}\])]")
_LIST_END_NEXT = re.compile(r"\s*+\]")
_ELISION_COMMENT = re.compile(
    r"(?i)\.\.\.|…|^\W*+etc\b|\b(?:and so on|omitted|same (?:again|for)|(?:repeat|similar|continue)\w*+ (?:\w++ )?for"
    r"|(?:more|other|additional|further|remaining|rest of the) (?:\w++ )?(?:fields|options|questions|items|here))\b"
)
_POSSIBLE_ELISION_COMMENT = re.compile(
    r"(?i)\b(?:etc|more|others?|add|rest|remaining|same|similar|repeat|continued?|todo)\b"
)
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|.)", re.DOTALL)
_SPECIAL_CHARACTER = re.compile(_ESCAPE.pattern + r'|["\t\n\r]', re.DOTALL)
_BACKSLASH_ADVICE = "write each backslash in a string as two"


class ParsedLiteral(NamedTuple):
    value: Any
    end: int
    repairs: list[Problem]


def parse_literal(text: str, start: int, config: ParserConfig) -> ParsedLiteral:
    """Parse from the bracket at `start`; "(" opens keyword arguments."""
    return _JsonNormalizer(text, config).parse_from(start)


def parse_embedded_literal(text: str, config: ParserConfig) -> ParsedLiteral:
    """Parse a string that was sent in place of an object or array, and must hold nothing else."""
    text = text.strip()
    try:
        return ParsedLiteral(decode_json(text.encode()), len(text), [])
    except orjson.JSONDecodeError:
        literal = parse_literal(text, 0, config)
    if literal.end < len(text):
        raise create_syntax_error("nothing may follow the closing bracket", text, literal.end)
    return literal


class _JsonNormalizer:
    def __init__(self, text: str, config: ParserConfig) -> None:
        self.text = text
        self.pattern_keys = config.pattern_keys
        self.budget = config.budget
        self.fragments: list[str] = []
        self.repairs: dict[str, None] = {}

    def parse_from(self, start: int) -> ParsedLiteral:
        text, fragments = self.text, self.fragments
        is_call = text[start] == "("
        fragments.append("{" if is_call else text[start])
        depth, copied_end, consume_units = 1, start + 1, self.budget.consume_units
        for token in _TOKEN.finditer(text, copied_end):
            kind = token.lastgroup or ""
            consume_units(1 if kind in ("open", "close") else 2)
            if kind == "open":
                if (depth := depth + 1) > MAX_DEPTH:
                    raise ParseError(TOO_DEEP, token.end())
            elif kind != "close":
                fragments.append(text[copied_end : token.start(kind)])
                fragments.append(self.normalize_token(kind, token, is_call and depth == 1))
                copied_end = token.end()
            elif not (depth := depth - 1):
                break
        end = token.end()
        fragments += text[copied_end : end - 1], "}" if is_call and text[end - 1] == ")" else text[end - 1]
        normalized = "".join(fragments)
        try:
            return ParsedLiteral(decode_json(normalized.encode()), end, [_REPAIRS[code] for code in self.repairs])
        except orjson.JSONDecodeError as error:
            raise ParseError(create_syntax_error(error.msg, normalized, error.pos).problem, end) from None
        except ParseError as error:
            raise ParseError(error.problem, end) from None

    def normalize_token(self, kind: str, token: re.Match[str], is_keyword_argument: bool) -> str:
        source, position = token[kind], token.start(kind)
        match kind:
            case "plain_strings":
                return self.record_repair("quotes", source.replace("'", '"'))
            case "string":
                return self.normalize_string(source, token.end())
            case "comma":
                return self.normalize_comma(token.end())
            case "key" if is_keyword_argument or token[0].endswith(":"):
                return self.record_repair("bare-key", f'"{source}":')
            case "word" if source in _FOREIGN_LITERALS:
                return self.record_repair("literal", _FOREIGN_LITERALS[source])
            case "word" if source.lstrip("-") in ("NaN", "nan", "Infinity", "inf"):
                raise create_syntax_error(
                    f"JSON has no {source}; write a finite number, or leave the key out", self.text, position
                )
            case "space":
                return self.record_repair("space", self.normalize_whitespace(token.end()))
            case "comment" if not self.is_elision_comment(token):
                return self.record_repair("comment", self.normalize_whitespace(token.end()))
            case "comment" | "elision":
                raise ParseError(ELIDED, token.end())
            case "truncated" | "unclosed":
                raise ParseError(TRUNCATED, len(self.text) if kind == "truncated" else position)
        raise create_syntax_error('put text in double quotes, and write a quote inside it as \\"', self.text, position)

    def record_repair(self, repair: str, replacement: str) -> str:
        self.repairs[repair] = None
        return replacement

    def normalize_comma(self, end: int) -> str:
        return self.record_repair("trailing-comma", "") if _CLOSER_NEXT.match(self.text, end) else ","

    def normalize_whitespace(self, end: int) -> str:
        """Return the replacement of a comment or space. A preceding comma moves after it, as it may be trailing."""
        if self.fragments[-2] != "," or self.fragments[-1].strip():
            return " "
        self.fragments[-2] = ""
        return self.normalize_comma(end)

    def is_elision_comment(self, token: re.Match[str]) -> bool:
        """Return whether a comment replaces items, as one on its own line at the end of a list always does."""
        self.budget.consume_units(2 + len(token["comment"]) // 10)
        if _ELISION_COMMENT.search(token["comment"]):
            return True
        is_on_own_line = self.fragments[-1].rstrip(" \t").endswith(("\r", "\n", "["))
        return bool(
            _LIST_END_NEXT.match(self.text, token.end())
            and (is_on_own_line or _POSSIBLE_ELISION_COMMENT.search(token["comment"]))
        )

    def normalize_string(self, source: str, end: int) -> str:
        if source[0] == "r":
            return self.record_repair("literal", json.dumps(source[2:-1]))
        body = source[1:-1]
        if source[0] != '"':
            self.repairs["quotes"] = None
        if not _SPECIAL_CHARACTER.search(body):
            return f'"{body}"'
        self.budget.consume_units(5 + sum(map(body.count, '\\"\t\n\r')))
        escapes = set(_ESCAPE.findall(body))
        # Python's repr() writes \xa0, and takes double quotes only for text with an apostrophe.
        is_python_repr = source[0] == "'" or "'" in body
        has_lone_backslash = any(
            escape[1] not in "\"'\\/bfnrt" if len(escape) == 2 else escape[1] != "u" and not is_python_repr
            for escape in escapes
        )
        if not has_lone_backslash:
            return f'"{_SPECIAL_CHARACTER.sub(self.normalize_character, body)}"'
        # Beside a lone backslash, \\ and \b could be meant for JSON or for the pattern.
        preceding_text = "".join(self.fragments[-3:]).rstrip(": \t\r\n")
        if not any(preceding_text.endswith(f'"{key}"') for key in self.pattern_keys) or escapes & {"\\\\", "\\b"}:
            raise ParseError(create_syntax_error(_BACKSLASH_ADVICE, source, source.index("\\")).problem, end)
        return self.record_repair("lone-backslash", json.dumps(re.sub(r"\\([\"'/])", r"\1", body)))

    def normalize_character(self, match: re.Match[str]) -> str:
        source = match[0]
        if source == '"':
            return '\\"'
        if len(source) == 1:
            return self.record_repair("raw-newline", json.dumps(source)[1:-1])
        if source[1] in "'xU":
            return self.record_repair(
                "literal", "'" if source[1] == "'" else json.dumps(chr(int(source[2:], 16)))[1:-1]
            )
        return source
