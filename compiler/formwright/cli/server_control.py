"""Define `formwright status` and `formwright stop`, which never start a server."""

import time
from typing import Any

import click

from formwright.cli.client import ClientCommand, print_json
from formwright.server.client import Client
from formwright.server.errors import HttpError, ServerUnreachableError
from formwright.server.server_checks import UNKNOWN_SERVER_MESSAGE, ServerMismatchError
from formwright.server.transport import run_blocking

_STOP_TIMEOUT_SECONDS = 15


@click.command("status", cls=ClientCommand)
def print_status(client: Client) -> None:
    """Describe the running server, and print a sign-in link.

    \b
    Example:
      formwright status
    """
    status = _fetch_status(client)
    print_json({"running": status is not None, "url": client.address.url} | (status or {}))
    if not status:
        raise click.exceptions.Exit(1)


@click.command("stop", cls=ClientCommand)
def stop_server(client: Client) -> None:
    """Stop the local server. Stored forms are kept.

    \b
    Example:
      formwright stop
    """
    if status := _fetch_status(client):
        run_blocking(client.stop_server())
        deadline = time.monotonic() + _STOP_TIMEOUT_SECONDS
        while (current := _fetch_status(client)) and current.get("pid") == status["pid"]:
            if time.monotonic() > deadline:
                raise HttpError(504, f"process {status['pid']} did not stop within {_STOP_TIMEOUT_SECONDS} s")
            time.sleep(0.02)
    print_json({"stopped": status is not None, "url": client.address.url})


def _fetch_status(client: Client) -> dict[str, Any] | None:
    """Return the server's status, or None if nothing listens at its address."""
    try:
        status = run_blocking(client.fetch_server_status())
    except ServerUnreachableError:
        return None
    if status is None:
        raise ServerMismatchError(client.address.url, [UNKNOWN_SERVER_MESSAGE])
    return status
