"""Define the regular expressions for the markers in model output: objects, fences, reasoning tags and tool calls."""

import re

from formwright.runtime.parser.config import FIELDS, ParserConfig
from formwright.runtime.parser.gemma_tool_calls import GEMMA_CALL_OPENING
from formwright.runtime.parser.xml_tool_calls import ARGUMENT_CLOSING, CALL_OPENING

_REASONING_TAG_NAMES = "think|thinking|thought|reasoning|reflection|scratchpad|analysis"
_REASONING_START = (
    rf"""<(?:\w++:)?(?P<tag>{_REASONING_TAG_NAMES})(?:[ ]\w++=(?:"[^"<>}}]*+"|'[^'<>}}]*+'))*+[ ]?>"""
    r"|\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING|inner_prefix)\|>|<\|channel>thought"
)
_REASONING_END = (
    rf"</(?:\w++:)?(?:{_REASONING_TAG_NAMES})>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING|inner_suffix)\|>"
    r"|assistantfinal|<channel\|>"
)
_CHANNEL_START = r"<\|channel\|>analysis<\|message\|>"
_CHANNEL_END = r"<\|(?:end|start)\|>|(?=<\|channel\|>)"
REASONING_MARKERS = rf"""
    (?P<fenced_reasoning>(?P<ticks>`{{3,}}+|~{{3,}}+)(?i:{_REASONING_TAG_NAMES})[ \t]*+[\r\n])
    |(?<!(?<!`)`)  # a tag in inline code is a mention, not a marker
      (?:(?P<reasoning>(?i:{_REASONING_START}))|(?P<reasoning_end>(?i:{_REASONING_END})))
    |(?P<channel>{_CHANNEL_START})"""

_KEY = r"""(?:\\?["'“‘][^"'“”‘’\\\n{]*+\\?["'”’]|[\w$]++)\s*+:"""
_TRUNCATED_KEY = r"""(?:/|["'“‘\\]*+[\w$]*+["'”’\\]*+\s*+)\Z"""
_SPACE = r"[\s\u200b\ufeff]"
# Looking ahead never passes a brace that would look far ahead itself, so no text is read more than a few times.
_BRACE = rf"\{{(?!{_SPACE}*+[/\#])"
_COMMENT = rf"(?://|\#)(?:[^\r\n{{]++|{_BRACE})*+|/\*(?:[^*{{]++|\*(?!/)|{_BRACE})*+(?:\*/|\Z)"
_OBJECT_START = rf"\{{(?=(?:{_SPACE}++|{_COMMENT})*+(?:{_KEY}|{_TRUNCATED_KEY}))"

OBJECT_CONTINUATION = re.compile(
    rf"""[\s\]}}]*+(?:,\s*+{_KEY}\s*+["'“\[{{]|,\s*+\{{\s*+["']?(?:id|type|label)\b|,?\s*+["'“]\w++["'”]\s*+:)"""
)
"""Matches further members after the bracket that appeared to close the form."""


def compile_marker_pattern(config: ParserConfig) -> re.Pattern[str]:
    """Compile a pattern whose outermost matching group names the kind of marker."""
    fence, tool, fields = map(re.escape, (config.spec.fence, config.spec.tool_name, FIELDS))
    after_fields_key = rf"""(?:(?<={fields})|(?<={fields}["'”’])|(?<={fields}\\"))"""
    return re.compile(
        rf"""(?=[{{`~<\[◁(:=>a])  # what any marker starts with, so that prose is skipped quickly
        (?:(?P<noise>\{{+(?=\{{))
          |(?P<object>{_OBJECT_START})
          |{REASONING_MARKERS}
          |(?P<fence>(?:`{{3,}}+|~{{3,}}+)[ \t]*+(?i:(?P<own>{fence}\b)|(?P<json>json[c5]?\b))?)
          |(?P<tagged_call>{CALL_OPENING})
          |(?P<gemma_call>{GEMMA_CALL_OPENING})
          |(?P<stray_tag>{ARGUMENT_CLOSING})
          |(?P<call>(?<={tool})\((?=\s*+\w++\s*+=))
          |(?P<fields>{after_fields_key}[:=>](?=\s*+["']?\[[\s>]*+(?:["']?\{{|[/\#]|\Z))))""",
        re.VERBOSE,
    )


def compile_reasoning_end(opening: re.Match[str]) -> re.Pattern[str]:
    """Compile the terminator of the block that a `reasoning`, `fenced_reasoning` or `channel` marker opens."""
    if fence := opening["ticks"]:
        return re.compile(rf"(?<=[\r\n])[ \t]*+{fence[0]}{{{len(fence)},}}+(?=[ \t]*+(?:[\r\n]|\Z))")
    if opening["tag"]:
        return re.compile(rf"</(?:\w++:)?{opening['tag'].lower()}>", re.IGNORECASE)
    return re.compile(_CHANNEL_END if opening["channel"] else _REASONING_END, re.IGNORECASE)
