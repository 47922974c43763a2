"""Resolve which store is configured without opening it, so that a client can compare it with a server's."""

import os
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import parse_qs, urlsplit

from formwright.errors import FormwrightError
from formwright.server.defaults import get_data_directory

_UPSTASH_VARIABLES = (("KV_REST_API_URL", "KV_REST_API_TOKEN"), ("UPSTASH_REDIS_REST_URL", "UPSTASH_REDIS_REST_TOKEN"))


class StoreLocation(NamedTuple):
    kind: Literal["memory", "sqlite", "redis", "upstash"]
    address: str
    token: str = ""

    @property
    def name(self) -> str:
        """The address without credentials, for comparisons and messages."""
        if self.kind in ("memory", "sqlite"):
            return self.address
        parts = urlsplit(self.address)
        database = "".join(f"?db={number}" for number in parse_qs(parts.query).get("db", ()))
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}{database}"


def resolve_store_location(location: str | Path | None = None) -> StoreLocation | None:
    """Return the store that `location` or the environment names, or None if neither names one."""
    location = str(location or os.environ.get("FORMWRIGHT_STORE", ""))
    if (location or os.environ.get("FORMLOOP_STORE")) == "memory":
        return StoreLocation("memory", "memory")
    scheme, separator, _ = location.partition("://")
    if separator:
        if scheme not in ("redis", "rediss", "unix"):
            raise FormwrightError(
                f'Unsupported store scheme {scheme}://: expected a SQLite path, a redis(s):// URL or "memory".'
            )
        return StoreLocation("redis", location)
    if location:
        return StoreLocation("sqlite", str(Path(location).expanduser().resolve()))
    for names in _UPSTASH_VARIABLES:
        url, token = map(os.environ.get, names)
        if url and token:
            return StoreLocation("upstash", url, token)
        if url or token:
            raise FormwrightError(f"Set both {' and '.join(names)}, or neither.")
    return None


def get_default_location() -> StoreLocation:
    return StoreLocation("sqlite", str((get_data_directory() / "forms.db").resolve()))
