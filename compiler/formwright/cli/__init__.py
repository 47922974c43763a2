"""Define the `formwright` command, importing each subcommand's module on first use."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from formwright.errors import FormwrightError

# Subcommand name -> "module:attribute" in this package.
_COMMANDS = {
    "init": "compile:init",
    "generate": "compile:generate",
    "parse": "parse:parse",
    "vectors": "contracts:vectors",
    "diff": "contracts:diff",
    "publish": "contracts:publish",
    "verify": "contracts:verify",
    "serve": "serve:run_server",
    "status": "server_control:print_status",
    "stop": "server_control:stop_server",
    "ask": "client:ask_for_answers",
    "create": "client:create_form",
    "wait": "client:wait_for_answers",
    "wait-n": "client:wait_for_submissions",
    "list": "client:list_submissions",
    "list-submissions": "client:list_submissions_line",
    "export-csv": "client:export_csv",
    "download": "client:download_file",
    "forms": "client:list_forms",
    "close": "client:close_form",
    "delete": "client:delete_form",
    "mcp": "mcp:mcp",
}

# The interpreter's final collections traverse every imported module, which takes a seventh of a short command's time.
atexit.register(gc.freeze)


class CommandError(click.ClickException):
    exit_code = 2


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, attribute = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), attribute)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # A large spec is many long-lived objects, which the default threshold of 700 would scan repeatedly.
        gc.set_threshold(50_000)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (FormwrightError, OSError) as error:
            raise CommandError(str(error)) from error


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="formwright")
def main() -> None:
    """Let a language model ask people for structured input.

    \b
    Example:
      formwright init && formwright generate
    """
