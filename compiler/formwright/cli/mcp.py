"""Define `formwright mcp`, which runs the MCP server."""

import gc
import os
from contextlib import aclosing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from formwright.cli.serve import host_option, port_option, store_option
from formwright.errors import FormwrightError, format_suggestion
from formwright.extras import require_extra

if TYPE_CHECKING:
    from formwright.api.surface import Surface
    from formwright.mcp.sessions.openai_client import OpenAiClient

_TOOL_SETS = ("fill", "ask", "collect")


def _parse_tool_sets(_: click.Context, __: click.Parameter, text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",")]
    for name in names:
        if name not in _TOOL_SETS:
            raise click.BadParameter(f'Unknown tool set "{name}". {format_suggestion(name, _TOOL_SETS)}')
    return names


@click.command()
@click.option(
    "--tools",
    default=",".join(_TOOL_SETS),
    show_default=True,
    callback=_parse_tool_sets,
    help="fill: the agent fills in forms. ask: formloop's tools. collect: formloom_collect.",
)
@click.option(
    "--forms",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A directory of JSON or YAML forms to fill in. Default: samples.",
)
@click.option(
    "--surface",
    default="formloom",
    show_default=True,
    help='What formloom_collect may ask: "formloom", "rich" or a generated surface\'s directory.',
)
@store_option
@click.option("--http", is_flag=True, help="Serve streamable HTTP at /mcp instead of standard input and output.")
@host_option
@port_option
@click.option(
    "--llm-url",
    envvar="FORMWRIGHT_LLM_URL",
    help="An OpenAI-compatible base URL for LLM validation. Its key goes in FORMWRIGHT_LLM_KEY.",
)
@click.option("--llm-model", envvar="FORMWRIGHT_LLM_MODEL", help="For the validators that name no model.")
@click.option(
    "--llm-timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=30,
    show_default=True,
    help="Seconds for all the checks of one validate_form.",
)
def mcp(
    tools: list[str],
    forms: Path | None,
    surface: str,
    store: str | None,
    http: bool,
    host: str,
    port: int | None,
    llm_url: str | None,
    llm_model: str | None,
    llm_timeout: float,
) -> None:
    """Run the MCP server: agents fill in forms and ask people.

    \b
    Example:
      formwright mcp --tools fill --forms ./forms
    """
    gc.disable()  # Importing the SDK allocates many objects and no garbage, so collection only delays startup.
    with require_extra("mcp"):
        from formwright.mcp.server import ServerConfig, serve_http, serve_stdio
        from formwright.mcp.sessions.catalog import SAMPLES_DIRECTORY, Catalog
        from formwright.mcp.sessions.llm_validation import LlmValidator
        from formwright.server.runner import run_event_loop
        from formwright.server.stores import open_store
    gc.freeze()
    gc.enable()

    if store:
        # The daemon inherits the variable; a command-line argument would expose a Redis password.
        os.environ["FORMWRIGHT_STORE"] = store

    async def run_server() -> None:
        async with aclosing(_create_llm_client(llm_url, llm_model)) if llm_url else nullcontext() as llm:
            # Without an LLM, a sample's LLM check would keep its sessions from ever completing.
            catalog = Catalog(forms or SAMPLES_DIRECTORY, ignore_llm_validators=not forms and not llm)
            config = ServerConfig(tools, catalog, _load_surface(surface), LlmValidator(llm, llm_timeout))
            if forms:
                catalog.read_forms()  # Reports invalid files at startup.
            async with open_store() as form_store:
                await (serve_http if http else serve_stdio)(config, form_store, host, port)

    try:
        run_event_loop(run_server())
    except FormwrightError as error:
        raise click.ClickException(str(error)) from error
    except KeyboardInterrupt:
        pass


def _load_surface(name: str) -> "Surface":
    from formwright.api.surface import Surface
    from formwright.ir.serialization import BUILT_IN_SURFACES

    return Surface(spec=name) if name in BUILT_IN_SURFACES else Surface.load(name)


def _create_llm_client(url: str, model: str | None) -> "OpenAiClient":
    if not url.lower().startswith(("http://", "https://")):
        raise FormwrightError(f'Invalid --llm-url "{url}": expected an HTTP URL such as http://127.0.0.1:11434/v1.')
    with require_extra("llm"):
        from formwright.mcp.sessions.openai_client import OpenAiClient

    return OpenAiClient(url, model, os.environ.get("FORMWRIGHT_LLM_KEY"))
