"""Measure emitting provider schemas, parsing whole responses, and formatting submissions."""

import json
from base64 import b64encode
from collections.abc import Iterator
from functools import partial

from openai.types.chat import ChatCompletion

import formwright as fw
from benchmarks.measurement import REPOSITORY_ROOT, Metric, measure_call_seconds
from benchmarks.tokens import count_tokens
from formwright.emit.tools import emit_provider_files, emit_tool, summarize_enforcement


def collect_metrics() -> Iterator[Metric]:
    yield from _measure_schemas()
    yield from _measure_responses()
    yield from _measure_submissions()


def _measure_schemas() -> Iterator[Metric]:
    spec = fw.Surface().spec
    for provider in ("openai", "anthropic", "gemini", "llama-cpp"):
        emit = partial(emit_tool, spec, provider, strict=True)
        yield Metric(f"Strict tool for {provider}, not cached", measure_call_seconds(emit) * 1e3, "ms")
        tokens = count_tokens(json.dumps(emit(), separators=(",", ":")))
        yield Metric(f"Strict tool for {provider}, size", tokens, "tokens")
    total_seconds = measure_call_seconds(lambda: emit_provider_files(spec, summarize_enforcement(spec, fw.PROVIDERS)))
    yield Metric("Every provider's files and reference table for one surface", total_seconds * 1e3, "ms")


def _measure_responses() -> Iterator[Metric]:
    surface = fw.Surface()
    arguments = json.dumps(json.loads((REPOSITORY_ROOT / "tests/cases/dentist.json").read_text()))
    call = {"id": "c1", "type": "function", "function": {"name": fw.TOOL_NAME, "arguments": arguments}}
    choice = {"index": 0, "finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls": [call]}}
    body = {"id": "r1", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]}
    for name, output in (
        ("the arguments alone", arguments),
        ("a Chat response as a dict", body),
        ("a Chat response as an SDK object", ChatCompletion.model_validate(body)),
    ):
        yield Metric(f"Parse {name}, 7 fields", measure_call_seconds(partial(surface.parse, output)) * 1e6, "µs")


def _measure_submissions() -> Iterator[Metric]:
    for count in (7, 2000):
        answers = {f"field_{number}": "An answer" for number in range(count)}
        submit = partial(fw.format_submission, answers, "anthropic", "c1")
        yield Metric(f"Format {count:,} answers", measure_call_seconds(submit) * 1e6, "µs")
    data = b"%PDF" + bytes(20 * 2**20 - 4)
    url = f"data:application/pdf;base64,{b64encode(data).decode()}"
    upload = {"scan": {"kind": "inline", "name": "a.pdf", "mime": "application/pdf", "size": len(data), "dataUrl": url}}
    for mode in ("inline-json", "omit", "native"):
        submit = partial(fw.format_submission, upload, "anthropic", "c1", mode)
        yield Metric(f"Format a 20 MiB file, {mode}", measure_call_seconds(submit, round_count=3) * 1e3, "ms")
