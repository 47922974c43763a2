"""Time converting a JSON Schema to a form and its answers back to a document, at the usual size and ten times that."""

from collections.abc import Iterator

from benchmarks.measurement import Metric, measure_call_seconds
from formwright.converters.json_schema.mapping import DocumentMapping
from formwright.converters.sources import convert_to_definition

_TEXT = {"type": "string"}


def build_union_schema(branch_count: int, is_tagged: bool) -> dict:
    branches = [
        {"type": "object", "properties": {"name": _TEXT, f"detail{number}": _TEXT}, "required": [f"detail{number}"]}
        for number in range(branch_count)
    ]
    for number, branch in enumerate(branches if is_tagged else ()):
        branch["properties"]["kind"] = {"const": f"kind{number}"}
    return {"type": "object", "properties": {"item": {"oneOf": branches}}}


def collect_metrics() -> Iterator[Metric]:
    for is_tagged in (True, False):
        for branch_count in (100, 1000):
            schema = build_union_schema(branch_count, is_tagged)
            seconds = measure_call_seconds(lambda schema=schema: convert_to_definition(schema), round_count=3)
            yield Metric(
                f"Convert {'a tagged' if is_tagged else 'an untagged'} union of {branch_count:,}", seconds * 1e3, "ms"
            )
    for entry_count in (100, 1000):
        yield from _measure_list(entry_count)


def _measure_list(entry_count: int) -> Iterator[Metric]:
    entry = {
        "type": "object",
        "properties": {"name": _TEXT, "note": {"type": ["string", "null"]}, "age": {"type": "integer"}},
    }
    schema = {"type": "object", "properties": {"guests": {"type": "array", "items": entry}}}
    document = {"guests": [{"name": f"Guest {number}", "note": None, "age": number} for number in range(entry_count)]}
    definition = convert_to_definition(schema, document)
    mapping = DocumentMapping.from_json(schema, definition.mapping)
    assert mapping.read_document(definition.initial_answers) == (document, [])
    calls = {
        "Convert a list prefilled with": lambda: convert_to_definition(schema, document),
        "Read the document of": lambda: mapping.read_document(definition.initial_answers),
    }
    for name, call in calls.items():
        yield Metric(f"{name} {entry_count:,} entries", measure_call_seconds(call, round_count=3) * 1e3, "ms")
