"""Open the store that a location or the environment names."""

from pathlib import Path

from formwright.extras import require_extra
from formwright.server.store_location import get_default_location, resolve_store_location
from formwright.server.stores.base import Record, Store
from formwright.server.stores.sqlite import SqliteStore

__all__ = ["Record", "Store", "open_store"]


def open_store(location: str | Path | None = None) -> Store:
    """Open a SQLite path, a Redis URL or "memory". The default is the environment's store, or the user's own file."""
    resolved = resolve_store_location(location) or get_default_location()
    store: Store
    if resolved.kind == "redis":
        with require_extra("redis"):
            from formwright.server.stores.redis import RedisStore
        store = RedisStore(resolved.address)
    elif resolved.kind == "upstash":
        with require_extra("redis"):
            from formwright.server.stores.upstash import UpstashStore
        store = UpstashStore(resolved.address, resolved.token)
    else:
        store = SqliteStore(None if resolved.kind == "memory" else Path(resolved.address))
    store.name = resolved.name
    return store
