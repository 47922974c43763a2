"""Define the invariants of `Surface.parse` for any input, and the fragments from which fuzzers build input."""

import json

FRAGMENTS = (
    *"{}[](),:\"'“”‘’\\`#=\n\0\ufeff",
    *("null", "None", "True", "true", "undefined", "1.2", "-", "1e999", '""', "[]", "{}", "...", "//", "/*", "*/"),
    *("\\u", "\\ud83d", "\\x", "\\U0011", "\\d", "\\b", '\\"', 'r"', "```", "```formloom\n", "```json\n", "<think>"),
    *("</think>", "<|channel|>analysis<|message|>", "<|end|>", "<function=formloom_collect>", "</function>"),
    *("```thinking\n", "\n```\n", '"multiple": true,', '"defaultValue": "[\\"a\\"]",'),
    *("<parameter=fields>", "<parameter=title>", "</parameter>", "formloom_collect(", '"name": "formloom_collect"'),
    *(f'"{key}": ' for key in ("fields", "version", "arguments", "properties", "options", "required", "validation")),
    *(f'"{key}": ' for key in ("pattern", "showIf", "not", "allOf", "equals", "hints", "defaultValue", "sections")),
    *(f'"{key}": ' for key in ("choices", "message", "tool_calls", "function", "content", "refusal", "role")),
)


def check_parser_invariants(surface, output, forward_compat):
    """Assert that a parsed form is strictly valid and idempotent, and that errors can be serialized."""
    result = surface.parse(output, forward_compat)
    json.dumps([result.errors, result.warnings, result.repairs, result.tool_call_id], ensure_ascii=False).encode()
    assert result.success != bool(result.errors)
    assert result.success != bool(result.feedback)
    if result.success:
        reparsed_result = surface.parse(json.dumps(result.form, allow_nan=False))
        assert (reparsed_result.form, list(reparsed_result.repairs), list(reparsed_result.warnings)) == (
            result.form,
            [],
            [],
        )
    return result
