"""Define tools, validate their arguments, and encode their results as text and as structured content."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import jsonschema_rs
import orjson
from mcp import types
from mcp.server import ServerRequestContext
from mcp.server.apps import client_supports_apps

from formwright.api.surface import Surface
from formwright.converters.json_schema.error_messages import Violation, describe_schema_errors
from formwright.errors import FormwrightError, find_closest_match
from formwright.json_values import JsonObject
from formwright.limits import MAX_BYTES, MAX_DEPTH, exceeds_max_depth
from formwright.mcp.type_coercion import coerce_value

T = TypeVar("T")
ToolResult = JsonObject | types.CallToolResult | types.InputRequiredResult

STRING_SCHEMA = {"type": "string"}
_PROGRESS_INTERVAL_SECONDS = 5


@dataclass(frozen=True)
class ToolCall:
    arguments: JsonObject
    context: ServerRequestContext[Any]
    input_responses: Mapping[str, object]
    """The elicitation results that the client sends when it repeats a call that required input."""

    @property
    def supports_apps(self) -> bool:
        return client_supports_apps(self.context)

    async def await_with_progress(self, awaitable: Awaitable[T], message: str) -> T:
        """Await `awaitable`, and send a progress notification with `message` at a fixed interval."""

        async def report_progress() -> None:
            elapsed_seconds = 0
            while True:
                await self.context.session.report_progress(elapsed_seconds, None, message)
                await asyncio.sleep(_PROGRESS_INTERVAL_SECONDS)
                elapsed_seconds += _PROGRESS_INTERVAL_SECONDS

        reporter = asyncio.create_task(report_progress())
        try:
            return await awaitable
        finally:
            reporter.cancel()


@dataclass(frozen=True)
class Tool:
    listing: types.Tool
    run: Callable[[ToolCall], Awaitable[ToolResult]]
    validates_arguments: bool = False
    """Whether `run` receives the raw arguments and validates them itself."""
    app_surface: Surface | None = None
    """The surface of the forms that the tool shows in the conversation, if the client supports MCP Apps."""
    is_app_only: bool = False
    """Whether only the app may call it, so that other clients do not list it."""

    async def handle_call(
        self, context: ServerRequestContext[Any], request: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        arguments = request.arguments or {}
        try:
            if not self.validates_arguments:
                arguments = _validate_arguments(arguments, self.listing.input_schema)
            result = await self.run(ToolCall(arguments, context, request.input_responses or {}))
        except FormwrightError as error:
            return build_text_error_result(f"Error: {error}")
        return build_success_result(result) if isinstance(result, dict) else result


def define_tool(
    run: Callable[[ToolCall], Awaitable[ToolResult]],
    description: str,
    required: JsonObject,
    optional: JsonObject | None = None,
    *,
    read_only: bool = False,
) -> Tool:
    """Define a tool named after `run`. `required` and `optional` map argument names to schemas."""
    schema = {"type": "object", "properties": required | (optional or {})}
    schema |= {"required": list(required)} if required else {}
    return Tool(build_tool_listing(run.__name__, description, schema, read_only), run)


def build_tool_listing(name: str, description: str, schema: JsonObject, read_only: bool = False) -> types.Tool:
    hints = types.ToolAnnotations(read_only_hint=True) if read_only else types.ToolAnnotations(destructive_hint=False)
    return types.Tool(name=name, description=description, input_schema=schema, annotations=hints)


def build_success_result(result: JsonObject, *attachments: types.ContentBlock) -> types.CallToolResult:
    text = types.TextContent(text=orjson.dumps(result, option=orjson.OPT_INDENT_2).decode())
    return types.CallToolResult(content=[text, *attachments], structured_content=result)


def build_error_result(result: JsonObject) -> types.CallToolResult:
    text = types.TextContent(text=orjson.dumps(result).decode())
    return types.CallToolResult(content=[text], structured_content=result, is_error=True)


def build_text_error_result(text: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=True)


def require_storable(value: object, name: str) -> None:
    if exceeds_max_depth(value):
        raise FormwrightError(f"{name} exceeds the nesting limit of {MAX_DEPTH} levels.")
    try:
        size = len(orjson.dumps(value))
    except orjson.JSONEncodeError as error:
        raise FormwrightError(f"{name} cannot be stored: {error}.") from error
    if size > MAX_BYTES:
        raise FormwrightError(f"{name} has {size:,} bytes, which exceeds the limit of {MAX_BYTES // 2**20} MiB.")


def is_placeholder(name: str, value: object, schema: JsonObject) -> bool:
    """Return whether `value` is the null or "" that models send for the unused argument `name` of `schema`."""
    return value is None or (value == "" and name not in schema.get("required", ()))


def _validate_arguments(arguments: JsonObject, schema: JsonObject) -> JsonObject:
    """Return the arguments that `schema` declares, coerced to their types."""
    require_storable(arguments, "The arguments object")
    properties = schema["properties"]
    known_arguments = {
        name: coerce_value(value, properties[name])
        for name, value in arguments.items()
        # An untyped argument takes any JSON value, null and "" included.
        if name in properties and not ("type" in properties[name] and is_placeholder(name, value, schema))
    }
    errors = list(describe_schema_errors(jsonschema_rs.iter_errors(schema, known_arguments)))
    # Unknown arguments are ignored, except near matches: a misspelt `value` would clear the field.
    for name in arguments.keys() - properties.keys():
        if suggestion := find_closest_match(name, properties.keys() - arguments.keys()):
            errors.append(Violation((name,), "unknown-argument", f'Did you mean "{suggestion}"?'))
    if errors:
        details = [{"code": code, "path": path, "message": message} for path, code, message, _ in errors]
        raise FormwrightError(orjson.dumps(details).decode())
    return known_arguments
