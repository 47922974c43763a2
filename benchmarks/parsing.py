"""Measure `Surface.parse` against other libraries, on clean, malformed and pathological output, and streaming."""

import gc
import json
import sys
import timeit
from collections.abc import Iterator
from functools import cache, partial
from types import ModuleType

import fastjsonschema
import json_repair

import formwright as fw
from benchmarks.measurement import (
    FORMWRIGHT_EXECUTABLE,
    REPOSITORY_ROOT,
    Metric,
    measure_call_seconds,
    measure_process_seconds,
)
from formwright.limits import MAX_BYTES
from formwright.patterns import Pattern
from tests.runtime.parser.pathological_inputs import (
    PATHOLOGICAL_DOCUMENTS,
    PATHOLOGICAL_INPUTS,
    build_pathological_input,
)

DENTIST = REPOSITORY_ROOT / "tests/cases/dentist.json"
FIRST_PARSE = f"import formwright; assert formwright.Surface().parse(open({str(DENTIST)!r}).read()).success"


def collect_metrics() -> Iterator[Metric]:
    surface = fw.Surface()
    for count in (7, 100, 2000):
        yield from _compare_with_peers(surface, count)
    yield Metric(
        "import and first parse, whole process",
        measure_process_seconds([sys.executable, "-c", FIRST_PARSE]) * 1e3,
        "ms",
        maximum=100,
    )
    yield Metric(
        "formwright parse, whole process",
        measure_process_seconds([FORMWRIGHT_EXECUTABLE, "parse", str(DENTIST)]) * 1e3,
        "ms",
    )
    parse_seconds = [
        _time_parse(surface, build_pathological_input(prefix, unit, MAX_BYTES, *suffix))
        for prefix, unit, *suffix in (*PATHOLOGICAL_INPUTS, *PATHOLOGICAL_DOCUMENTS)
    ]
    yield Metric(f"4 MiB of the slowest of {len(parse_seconds)} pathological inputs", max(parse_seconds), "s", 1)
    yield from _measure_streaming(surface)
    lookahead_pattern = Pattern(r"(?=.*[A-Z])(?=.*\d)")
    for length in (10, 400, 100_000):
        search = partial(lookahead_pattern.search, "a" * (length - 3) + "\nA1")
        yield Metric(f"search {length:,} characters with two lookaheads", measure_call_seconds(search) * 1e6, "µs")
    yield Metric(
        "check a new pattern", measure_call_seconds(lambda: Pattern(r"^[\w.-]+@([\w-]+\.)+[\w-]{2,4}$")) * 1e6, "µs"
    )
    search_seconds = measure_call_seconds(lambda: Pattern("^((a+))+$").search("a" * 5000 + "!"))
    yield Metric("compile ^((a+))+$ and search 5,000 characters", search_seconds * 1e6, "µs")


def _measure_streaming(surface: fw.Surface) -> Iterator[Metric]:
    text = json.dumps(_build_form(7), separators=(",", ":"))
    stream = surface.create_stream()
    first_field_end = next(end for end, character in enumerate(text, 1) if stream.feed(character))
    yield Metric("7 fields: output streamed before the first field", 100 * first_field_end / len(text), "%", 36)
    for count in (7, 2000):
        text = json.dumps(_build_form(count))
        chunks = [text[start : start + 4] for start in range(0, len(text), 4)]
        seconds = measure_call_seconds(partial(_stream_chunks, surface, chunks), round_count=3)
        yield Metric(f"{count:,} fields: feed and finish, per 4-character chunk", seconds / len(chunks) * 1e6, "µs")


def _stream_chunks(surface: fw.Surface, chunks: list[str]) -> None:
    stream = surface.create_stream()
    for chunk in chunks:
        stream.feed(chunk)
    assert stream.finish().form["fields"] == stream.fields


def _compare_with_peers(surface: fw.Surface, count: int) -> Iterator[Metric]:
    form = _build_form(count)
    valid_json = json.dumps(form, separators=(",", ":"))
    fenced_json = f"Here is the form:\n```formloom\n{valid_json}\n```"
    invalid_syntax = fenced_json.replace("}]", "},]").replace(":true", ":True")
    invalid_shape = json.dumps(form | {"fields": [field | {"description": None} for field in form["fields"]]})
    assert all(
        surface.parse(output).form == form for output in (valid_json, form, fenced_json, invalid_syntax, invalid_shape)
    )
    validate_schema = fastjsonschema.compile(surface.schema)
    model = type(surface.parse(valid_json).model())
    plain_model = _load_plain_pydantic_model()
    calls = {
        "parse, clean": lambda: surface.parse(valid_json),
        "json.loads": lambda: json.loads(valid_json),
        "json.loads and fastjsonschema": lambda: validate_schema(json.loads(valid_json)),
        "plain Pydantic": lambda: plain_model.model_validate_json(valid_json),
        "`models.py`": lambda: model.model_validate_json(valid_json),
        "json_repair, clean": lambda: json_repair.loads(valid_json),
        "parse, a dict": lambda: surface.parse(form),
        "parse, in a fence": lambda: surface.parse(fenced_json),
        "parse, syntax to repair": lambda: surface.parse(invalid_syntax),
        "json_repair, syntax to repair": lambda: json_repair.loads(invalid_syntax),
        "parse, nulls to repair": lambda: surface.parse(invalid_shape),
    }
    seconds = {name: measure_call_seconds(call) for name, call in calls.items()}
    for name, call_seconds in seconds.items():
        yield Metric(f"{count:,} fields: {name}", call_seconds * 1e6, "µs")


@cache
def _load_plain_pydantic_model() -> type:
    """Load the generated classes without their base class, which adds JSON Schema semantics for nulls and 5.0."""
    source = (REPOSITORY_ROOT / "generated/default/models.py").read_text(encoding="utf-8")
    module = sys.modules["plain_models"] = ModuleType("plain_models")
    exec(source.replace("(Model):", "(BaseModel):"), vars(module))
    return module.Form


def _build_form(count: int) -> dict:
    """Return the dentist form, with its fields repeated under new ids."""
    form = json.loads(DENTIST.read_text(encoding="utf-8"))
    fields = form["fields"]
    copies = [fields[index % len(fields)] | {"id": f"field_{index}"} for index in range(len(fields), count)]
    return form | {"fields": fields + copies}


def _time_parse(surface: fw.Surface, text: str) -> float:
    """Return the better of two runs, since the maximum over many inputs would otherwise select for noise."""
    return min(timeit.repeat(lambda: surface.parse(text), setup=gc.enable, number=1, repeat=2))
