"""Implement the store on a Redis server, using publish/subscribe to notify the watchers on every instance."""

import asyncio
import os
from contextlib import suppress
from typing import Any, Self

from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import RedisError, ResponseError

from formwright.errors import FormwrightError
from formwright.server.errors import StoreError
from formwright.server.stores.redis_base import RedisBaseStore
from formwright.server.stores.redis_scripts import CHANGES_CHANNEL

_RECONNECT_DELAY_SECONDS = 0.5
_IDLE_TIMEOUT_SECONDS = 10
_SKIP_CHECK_VARIABLE = "FORMWRIGHT_SKIP_REDIS_CHECK"


class RedisNotDurableError(FormwrightError):
    """Redis reports a setting under which it can lose acknowledged writes."""


class RedisStore(RedisBaseStore):
    def __init__(self, url: str) -> None:
        super().__init__()
        self._is_verified = False
        try:
            self._redis = Redis.from_pool(BlockingConnectionPool.from_url(url, decode_responses=True))
        except ValueError as error:
            raise FormwrightError(f"Invalid Redis URL in --store or FORMWRIGHT_STORE: {error}") from error

    async def __aenter__(self) -> Self:
        try:
            await self._execute_command("PING")
        except StoreError as error:
            # An unreachable Redis is verified once it responds.
            if isinstance(error.cause, RedisNotDurableError):
                await self.aclose()
                raise error.cause from None
        return self

    async def aclose(self) -> None:
        await self._redis.aclose()

    async def _send_command(self, *command: str) -> Any:
        try:
            if not self._is_verified:
                await self._verify_durability()
            return await self._redis.execute_command(*command)  # type: ignore[no-untyped-call]
        except RedisError:
            self._is_verified = False  # Redis may restart with other settings.
            raise

    async def _verify_durability(self) -> None:
        info = {}
        if os.environ.get(_SKIP_CHECK_VARIABLE) != "1":
            with suppress(ResponseError):  # An ACL may forbid INFO. Hosted services more often forbid CONFIG.
                info = await self._redis.info()
        problems = []
        if info.get("aof_enabled") == 0:
            problems.append('appendonly is "no" (set it to "yes")')
        if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            problems.append(f'the eviction policy maxmemory-policy is "{policy}" (set it to "noeviction")')
        if problems:
            raise RedisNotDurableError(
                f"Redis at {self.name} can lose acknowledged answers: {', and '.join(problems)}. "
                f"If it is durable by other means, set {_SKIP_CHECK_VARIABLE}=1."
            )
        self._is_verified = True

    async def _listen_for_changes(self) -> None:
        while True:
            with suppress(RedisError, OSError):
                async with self._redis.pubsub() as subscription:
                    await subscription.subscribe(CHANGES_CHANNEL)
                    while True:
                        # After subscribing, or a timeout that may mean a broken connection, every watcher reads again.
                        message = await subscription.get_message(timeout=_IDLE_TIMEOUT_SECONDS)
                        self._notify_watchers(message["data"] if message and message["type"] == "message" else None)
            self._notify_watchers()
            await asyncio.sleep(_RECONNECT_DELAY_SECONDS)
