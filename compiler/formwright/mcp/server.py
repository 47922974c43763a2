"""Register the configured tools with the MCP SDK, and serve them over stdio or streamable HTTP."""

import asyncio
import sys
from collections.abc import Collection, Iterator
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.apps import EXTENSION_ID, client_supports_apps
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from starlette.routing import Route

from formwright import __version__
from formwright.api.surface import Surface
from formwright.mcp.app.resource import AppResource
from formwright.mcp.app.tools import AppTools
from formwright.mcp.collection.collect_tool import CollectTool
from formwright.mcp.collection.tools import FormloopTools
from formwright.mcp.form_presenter import FormPresenter
from formwright.mcp.links import DaemonLinkProvider, EmbeddedServerLinkProvider, InProcessLinkProvider, LinkProvider
from formwright.mcp.sessions.catalog import Catalog
from formwright.mcp.sessions.llm_validation import LlmValidator
from formwright.mcp.sessions.tools import SessionTools
from formwright.mcp.stdio import run_on_stdio
from formwright.mcp.tools import Tool, build_text_error_result
from formwright.server.defaults import format_http_url, is_loopback
from formwright.server.errors import StoreError
from formwright.server.runner import bind_socket, serve_app
from formwright.server.service import FormService
from formwright.server.settings import Settings
from formwright.server.store_setup import migrate_records
from formwright.server.stores import Store


@dataclass(frozen=True)
class ServerConfig:
    """The tool sets that the server lists, and their dependencies."""

    tool_sets: Collection[str]
    catalog: Catalog
    surface: Surface
    llm_validator: LlmValidator

    def define_tools(self, presenter: FormPresenter) -> Iterator[Tool]:
        formloop_tools = FormloopTools(presenter)
        if "fill" in self.tool_sets:
            yield from SessionTools(self.catalog, self.llm_validator, presenter).define_tools()
        if "collect" in self.tool_sets:
            yield CollectTool(self.surface, presenter).define_tool()
        if "ask" in self.tool_sets:
            yield from formloop_tools.define_tools()
        elif "collect" in self.tool_sets:
            yield formloop_tools.define_wait_tool()
        if {"fill", "collect"}.intersection(self.tool_sets):
            yield from AppTools(presenter.service).define_tools()


def create_server(config: ServerConfig, presenter: FormPresenter) -> Server[Any]:
    tools = {tool.listing.name: tool for tool in config.define_tools(presenter)}

    resources = {name: AppResource(tool.app_surface) for name, tool in tools.items() if tool.app_surface}

    def build_app_listing(tool: Tool) -> types.Tool:
        if resource := resources.get(tool.listing.name):
            return tool.listing.model_copy(update={"meta": {"ui": {"resourceUri": resource.uri}}})
        if tool.is_app_only:
            return tool.listing.model_copy(update={"meta": {"ui": {"visibility": ["app"]}}})
        return tool.listing

    async def list_tools(context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
        if client_supports_apps(context):
            return types.ListToolsResult(tools=list(map(build_app_listing, tools.values())))
        return types.ListToolsResult(tools=[tool.listing for tool in tools.values() if not tool.is_app_only])

    async def list_resources(context: ServerRequestContext[Any], _: object) -> types.ListResourcesResult:
        listed_resources = resources.values() if client_supports_apps(context) else ()
        return types.ListResourcesResult(
            resources=list({resource.uri: resource.listing for resource in listed_resources}.values())
        )

    async def read_resource(_: object, request: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        for resource in resources.values():
            if resource.uri == request.uri:
                return types.ReadResourceResult(contents=[resource.contents])
        raise MCPError(types.INVALID_PARAMS, f"Resource not found: {request.uri}")

    async def call_tool(
        context: ServerRequestContext[Any], request: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        if (tool := tools.get(request.name)) and (not tool.is_app_only or client_supports_apps(context)):
            return await tool.handle_call(context, request)
        # form-mcp reports an unknown tool as a JSON-RPC error, and formloop as a tool result.
        if "fill" in config.tool_sets:
            raise MCPError(types.INTERNAL_ERROR, f"Tool not found: {request.name}")
        return build_text_error_result(f"Unknown tool: {request.name}")

    server: Server[Any] = Server(
        "formwright",
        version=__version__,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources,
        on_read_resource=read_resource,
    )
    server.extensions[EXTENSION_ID] = {}
    return server


async def serve_stdio(config: ServerConfig, store: Store, host: str, port: int | None) -> None:
    service = FormService(store, Settings.from_environment(host))
    with suppress(StoreError):  # Each tool call reports an unavailable store.
        await migrate_records(store, service.settings.retention_seconds)
    async with AsyncExitStack() as stack:
        links: LinkProvider
        if store.is_shared:
            links = daemon_links = DaemonLinkProvider(service, port)
            stack.callback(asyncio.create_task(daemon_links.restart_daemon_if_needed()).cancel)
        else:
            links = EmbeddedServerLinkProvider(service, port, stack)
        await run_on_stdio(create_server(config, FormPresenter(service, links, is_local=True)))


async def serve_http(config: ServerConfig, store: Store, host: str, port: int | None) -> None:
    """Run the form server with `/mcp` as an additional owner route."""
    from formwright.server.app import create_app

    Settings.from_environment(host)  # Rejects an unsafe `host` before it is bound.
    with bind_socket(host, port) as listener:
        settings = Settings.from_environment(host, listener.getsockname()[1])
        service = FormService(store, settings)
        presenter = FormPresenter(
            service, InProcessLinkProvider(service), is_local=is_loopback(host) and not settings.public_url
        )
        sessions = StreamableHTTPSessionManager(create_server(config, presenter))
        app = create_app(service, [Route("/mcp", StreamableHTTPASGIApp(sessions))])
        print(f"formwright mcp starting on {format_http_url(host, settings.port)}/mcp", file=sys.stderr, flush=True)
        async with sessions.run():
            await serve_app(app, listener)
