"""Classify the reason for which a provider or an agent framework says that a reply ended."""

import re
from enum import Enum
from typing import Literal

StopKind = Literal["complete", "truncated", "refusal", "error"]

_REASONS_BY_KIND: dict[StopKind, tuple[str, ...]] = {
    "complete": (
        *("stop", "tool_calls", "function_call", "completed"),  # OpenAI
        *("end_turn", "stop_sequence", "tool_use"),  # Anthropic and Bedrock
        *("finish_reason_unspecified", "requires_action", "idle"),  # Gemini
        *("tool_call", "complete"),  # Pydantic AI
    ),
    "truncated": (
        *("length", "max_output_tokens", "incomplete", "in_progress", "queued"),  # OpenAI
        *("max_messages", "steered", "reasoning_deadline_exceeded"),
        *("max_tokens", "model_context_window_exceeded", "pause_turn", "compaction"),  # Anthropic and Bedrock
        *("continuation", "requires_continuation", "budget_exceeded"),  # Gemini
        "model_length",  # Mistral
        *("suspended", "interrupted"),  # Pydantic AI
        *("streaming", "input_streaming", "partial_call"),  # the state of a part in the Vercel AI SDK
    ),
    "refusal": (
        *("content_filter", "sensitive"),  # OpenAI and compatible APIs
        *("refusal", "schema_enforcement_failed"),  # Anthropic
        *("content_filtered", "guardrail_intervened", "malformed_model_output", "malformed_tool_use"),  # Bedrock
        *("safety", "recitation", "language", "blocklist", "prohibited_content", "spii", "model_armor"),  # Gemini
        *("image_safety", "image_prohibited_content", "image_recitation", "image_other", "no_image", "other"),
        *("malformed_function_call", "malformed_response", "unexpected_tool_call", "too_many_tool_calls"),
        *("missing_thought_signature", "escalation", "pup_limited_disabled"),
    ),
    "error": ("error", "failed", "cancelled", "server_timeout", "network_error", "insufficient_system_resource"),
}
STOP_KINDS = {reason: kind for kind, reasons in _REASONS_BY_KIND.items() for reason in reasons}
PATTERNS_BY_KIND: dict[StopKind, str] = {
    "error": "error|fail|abort|cancel|timeout|overload|unavailable|insufficient|exhausted|rate_?limit",
    "refusal": "filter|safety|refus|block|moderat|guardrail|prohibit|recitation|malformed",
    "truncated": "length|limit|max|truncat|exceed|repetition",
}
"""Classifies the reasons that are not listed, since compatible APIs define their own. The first match applies."""


def normalize_stop_reason(reason: object) -> str:
    """Return `reason` in snake case, or "" if it is neither a string nor an enum member."""
    if isinstance(reason, Enum) and not isinstance(reason, str):
        reason = reason.name
    name = reason[:100].lower().replace("-", "_") if isinstance(reason, str) else ""
    # LangChain concatenates the reasons of the chunks that it joins, and some gateways send the last one twice.
    first_half = name[: len(name) // 2]
    return first_half if first_half * 2 == name else name


def classify_stop_reason(reason: object) -> StopKind:
    name = normalize_stop_reason(reason)
    if not name or name in STOP_KINDS:
        return STOP_KINDS.get(name, "complete")
    return next((kind for kind, pattern in PATTERNS_BY_KIND.items() if re.search(pattern, name)), "complete")
