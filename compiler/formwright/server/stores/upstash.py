"""Implement the store on Upstash's REST interface to Redis."""

import asyncio
from typing import Any

from upstash_redis.asyncio import Redis

from formwright.server.stores.redis_base import RedisBaseStore

# The REST client cannot subscribe, so watchers poll for the writes of other instances.
_POLL_INTERVAL_SECONDS = 1


class UpstashStore(RedisBaseStore):
    def __init__(self, url: str, token: str) -> None:
        super().__init__()
        self._redis = Redis(url, token, rest_retry_interval=0.2, allow_telemetry=False)

    async def aclose(self) -> None:
        await self._redis.close()

    async def _send_command(self, *command: str) -> Any:
        return await self._redis.execute(list(command))

    async def _listen_for_changes(self) -> None:
        while True:
            await asyncio.sleep(_POLL_INTERVAL_SECONDS)
            self._notify_watchers()
