"""Estimate token counts without a tokenizer. A test compares the estimate with o200k."""

import re

from formwright.emit.artifacts import Artifacts
from formwright.emit.templates import format_compact_json
from formwright.emit.tools import emit_tool

# Approximates o200k's pre-tokenizer: words with one leading symbol, short numbers, and runs of punctuation.
_TOKEN = re.compile(r"[^\w\n]?[A-Z]*[a-z]{1,12}|[^\w\n]?[A-Z]{1,4}|[0-9]{1,3}| ?[^\w\s]{1,3}\n*|\s+|\w")


def estimate_tokens(text: str) -> int:
    return len(_TOKEN.findall(text))


def estimate_request_tokens(artifacts: Artifacts) -> tuple[int, int]:
    """Return the token counts of the system prompt and of the OpenAI tool."""
    tool = format_compact_json(emit_tool(artifacts.spec, "openai"))
    return estimate_tokens(artifacts.prompts["system"]), estimate_tokens(tool)
