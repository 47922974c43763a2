"""Limit the rate of requests per client address with token buckets."""

import time
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.requests import HTTPConnection

from formwright.server.errors import RateLimitError

_MAX_BUCKETS = 20_000


class RateLimiter:
    """Allows a burst of `per_minute` requests from an address, and refills at that rate. 0 allows every request."""

    def __init__(self, per_minute: float) -> None:
        self._capacity = per_minute
        self._buckets: dict[str, tuple[float, float]] = {}

    def consume_token(self, connection: HTTPConnection, count: int = 1) -> None:
        """Take `count` tokens. Raise `RateLimitError` if the address of `connection` has none, even if `count` is 0."""
        if not self._capacity:
            return
        address, now, per_second = _get_client_network(connection), time.monotonic(), self._capacity / 60
        tokens, updated_at = self._buckets.get(address, (float("inf"), now))
        tokens = min(max(self._capacity, 1), tokens + (now - updated_at) * per_second)
        if tokens < 1:
            raise RateLimitError((1 - tokens) / per_second)
        if address not in self._buckets and len(self._buckets) >= _MAX_BUCKETS:
            del self._buckets[next(iter(self._buckets))]
        self._buckets[address] = (tokens - count, now)


def _get_client_network(connection: HTTPConnection) -> str:
    network, is_private = _classify_address(connection.client.host if connection.client else "")
    # A local proxy appends its peer's address. Earlier entries come from the client, and may be forged.
    if is_private and (forwarded_headers := connection.headers.getlist("x-forwarded-for")):
        return _classify_address(forwarded_headers[-1].rpartition(",")[2].strip()[:64])[0] or network
    return network


@lru_cache(maxsize=1024)
def _classify_address(text: str) -> tuple[str, bool]:
    """Return the bucket name for the address `text`, or "" if it is invalid, and whether it is private."""
    try:
        address = ip_address(text)
    except ValueError:
        return "", False
    if isinstance(address, IPv6Address):
        if not address.ipv4_mapped:
            # One IPv6 subscriber has a whole /64.
            return str(IPv6Network((int(address), 64), strict=False)), address.is_private
        address = address.ipv4_mapped
    return str(address), address.is_private
