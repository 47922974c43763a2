"""Count the o200k tokens that a surface adds to each request."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import bpe_openai

import formwright as fw
from benchmarks.measurement import Metric
from formwright.emit.templates import format_compact_json

NO_FEATURES = dict.fromkeys(("showIf", "sections", "allowCustom", "optionDescriptions", "readOnly", "disabled"), False)


class TokenBudget(NamedTuple):
    capabilities: dict[str, Any]
    """The arguments of `Surface`."""
    max_tool_tokens: int
    """For the system prompt and the OpenAI tool together."""
    max_text_tokens: int


SURFACES = {
    "default": TokenBudget({}, 925, 899),
    "intake": TokenBudget(
        {
            "field_types": ["text", "select", "boolean"],
            "features": {"showIf": False},
            "variants": ["combobox"],
            "max_fields": 7,
        },
        700,
        683,
    ),
    "minimal": TokenBudget({"field_types": ["text", "boolean"], "features": NO_FEATURES, "variants": False}, 430, 472),
    "rich": TokenBudget({"spec": "rich"}, 1550, 1550),
}


def count_tokens(text: str) -> int:
    return len(bpe_openai.get_encoding("o200k_base").encode(text))


def collect_metrics() -> Iterator[Metric]:
    for name, (capabilities, max_tool_tokens, max_text_tokens) in SURFACES.items():
        surface = fw.Surface(**capabilities)
        total = count_tokens(surface.system_prompt) + count_tokens(format_compact_json(surface.tool("openai")))
        yield Metric(f"`{name}`: system prompt and OpenAI tool", total, "tokens", maximum=max_tool_tokens)
        yield Metric(
            f"`{name}`: text-only prompt", count_tokens(surface.text_prompt), "tokens", maximum=max_text_tokens
        )
