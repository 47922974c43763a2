"""Emit each provider's tool definition, tool choice and response format."""

from collections.abc import Iterable
from contextlib import suppress

from formwright.emit.dialects.dialect import Dialect, get_dialect
from formwright.emit.dialects.enforcement import Enforcement, describe_enforcement
from formwright.emit.dialects.lowering import emit_dialect_schema
from formwright.emit.tool_parameters import emit_tool_parameters
from formwright.ir.model import Spec
from formwright.json_values import JsonObject
from formwright.providers import format_submission, format_submission_error
from formwright.providers.adapters import get_tool_adapter
from formwright.providers.adapters.base import ToolDefinition, UnsupportedError

ENVELOPES_VERSION = 1


def emit_tool(spec: Spec, provider: str, strict: bool = False) -> JsonObject:
    adapter = get_tool_adapter(provider)
    schema = emit_dialect_schema(spec, get_dialect(provider)) if strict else emit_tool_parameters(spec)
    return adapter.build_tool(_create_tool_definition(spec, schema, strict))


def emit_compact_tools(spec: Spec, providers: Iterable[str]) -> dict[str, JsonObject]:
    """Return the non-strict tool of each provider. They share one `parameters` object."""
    definition = _create_tool_definition(spec, emit_tool_parameters(spec), strict=False)
    return {provider: get_tool_adapter(provider).build_tool(definition) for provider in providers}


def emit_tool_choice(spec: Spec, provider: str) -> JsonObject | str:
    return get_tool_adapter(provider).build_tool_choice(spec.tool_name)


def emit_response_format(spec: Spec, provider: str, strict: bool = False) -> JsonObject:
    adapter = get_tool_adapter(provider)
    is_enforced = strict or adapter.enforces_every_format
    schema = emit_dialect_schema(spec, get_dialect(provider)) if is_enforced else emit_tool_parameters(spec)
    return adapter.build_response_format(_create_tool_definition(spec, schema, strict))


def emit_provider_files(spec: Spec, enforcement: Iterable[Enforcement]) -> dict[str, JsonObject]:
    """Emit the files of the providers in `enforcement`, omitting each part that a provider does not support."""
    files: dict[str, JsonObject] = {}
    envelopes: JsonObject = {}
    compact_tool = _create_tool_definition(spec, emit_tool_parameters(spec), strict=False)
    for row in enforcement:
        path = f"dialects/{get_dialect(row.providers[0]).name}.json"
        if row.schema:
            files[path] = row.schema
        for provider in row.providers:
            adapter = get_tool_adapter(provider)
            files[f"tools/{provider}.json"] = adapter.build_tool(compact_tool)
            envelope = envelopes[provider] = {}
            with suppress(UnsupportedError):
                envelope["toolChoice"] = adapter.build_tool_choice(spec.tool_name)
            if row.schema:
                referencing_tool = _create_tool_definition(spec, {"$ref": path}, strict=True)
                envelope["responseFormat"] = adapter.build_response_format(referencing_tool)
                with suppress(UnsupportedError):
                    strict_tool = _create_tool_definition(spec, row.schema, strict=True)
                    files[f"tools/{provider}.strict.json"] = adapter.build_tool(strict_tool)
            envelope |= _emit_submission_envelopes(spec, provider)
    return {**files, "envelopes.json": {"version": ENVELOPES_VERSION, "providers": envelopes}} if envelopes else {}


def summarize_enforcement(spec: Spec, providers: Iterable[str]) -> list[Enforcement]:
    """Return one row for each group of providers that share a dialect."""
    return [
        describe_enforcement(spec, dialect, dialect_providers)
        for dialect, dialect_providers in _group_by_dialect(providers)
    ]


def _group_by_dialect(providers: Iterable[str]) -> list[tuple[Dialect, tuple[str, ...]]]:
    groups: dict[str, list[str]] = {}
    for provider in dict.fromkeys(providers):
        groups.setdefault(get_dialect(get_tool_adapter(provider).provider).name, []).append(provider)
    return [(get_dialect(dialect_providers[0]), tuple(dialect_providers)) for dialect_providers in groups.values()]


def _create_tool_definition(spec: Spec, schema: JsonObject, strict: bool) -> ToolDefinition:
    return ToolDefinition(spec.tool_name, spec.tool_description, schema, strict)


def _emit_submission_envelopes(spec: Spec, provider: str) -> JsonObject:
    call_id, name = "<call id>", spec.tool_name
    return {
        "submission": format_submission({"<field id>": "<answer>"}, provider, call_id, tool_name=name),
        "submissionError": format_submission_error("<feedback>", provider, call_id, tool_name=name),
    }
