"""Compare a running local server's version, store and access settings with those that a client expects."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from formwright import __version__
from formwright.server.errors import HttpError
from formwright.server.store_location import get_default_location, resolve_store_location

if TYPE_CHECKING:
    from formwright.json_values import JsonObject

UNKNOWN_SERVER_MESSAGE = (
    f"is another program, or a Formwright older than {__version__}; end its process (a background server's id is in "
    "server.log in the data directory)"
)
FOREIGN_SERVER_MESSAGE = "does not have this user's token, so it belongs to another user or data directory"


class ServerMismatchError(HttpError):
    def __init__(self, url: str, mismatches: list[str]) -> None:
        super().__init__(409, f"The server at {url} {', and '.join(mismatches)}. {_get_remediation_hint(mismatches)}")


def find_mismatches(
    status: JsonObject | None, *, is_managed: bool, is_default_address: bool, is_creating: bool
) -> list[str]:
    """Describe each difference between the server's `status` and the environment.

    `is_managed` is whether this client would start a server at that address. A setting that the environment does not
    name is not compared, so `formwright serve` with options serves clients that have none.
    """
    if status is None:
        return [UNKNOWN_SERVER_MESSAGE] if is_managed else []
    mismatches = []
    if is_managed and status["version"] != __version__:
        mismatches.append(f"is version {status['version']}, but this client is version {__version__}")
    if os.environ.get("WEBHOOK_SECRET", "").strip() and status["access"] != "secret":
        mismatches.append("has no WEBHOOK_SECRET, but this client sets one")
    location = resolve_store_location()
    if not status["authorized"]:
        if status["access"] == "token" and (is_default_address or location):
            mismatches.append(FOREIGN_SERVER_MESSAGE)
        return mismatches
    # A background server has the store of whichever client started it, which may not be this client's default.
    if not location and is_managed and is_creating and status["background"]:
        location = get_default_location()
    if location and location.name != status["store"]:
        mismatches.append(f"uses the store {status['store']}, but this client expects the store {location.name}")
    for variable, actual in (
        ("PUBLIC_BRIDGE_URL", status["public_url"]),
        ("FORMS_AUTH_USER", status["basic_auth_user"]),
    ):
        if (expected := os.environ.get(variable, "").strip().rstrip("/")) and expected != actual:
            mismatches.append(f"has {variable}={actual or ''}, but this client sets {variable}={expected}")
    return mismatches


def _get_remediation_hint(mismatches: list[str]) -> str:
    if UNKNOWN_SERVER_MESSAGE in mismatches:
        return "Or use another --port."
    if FOREIGN_SERVER_MESSAGE in mismatches:
        return "Use another --port (FORMLOOP_PORT)."
    return "Run `formwright stop`, or use another --port (FORMLOOP_PORT)."
