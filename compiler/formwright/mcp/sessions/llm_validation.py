"""Validate answers against their prompts with an LLM."""

import asyncio
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from formwright.errors import FormwrightError
from formwright.json_values import JsonObject

_DEFAULT_PASS_THRESHOLD = 0.5
_MAX_CONCURRENT_REQUESTS = 8


class Assessment(NamedTuple):
    score: float
    """In the range 0 (fails the prompt) to 1 (satisfies it)."""
    reason: str


class LlmClient(Protocol):
    async def validate_with_prompt(self, *, prompt: str, value: Any, path: str, model: str | None) -> Assessment:
        """Score `value` against `prompt`. Raise `FormwrightError` if the model returns no score."""


class LlmResult(NamedTuple):
    valid: bool | None
    reason: str


@dataclass(frozen=True)
class LlmValidator:
    client: LlmClient | None
    timeout: float
    """Seconds for all the requests of one call, so that the call ends before the MCP client's timeout."""

    async def validate_values(self, values: JsonObject, validators: dict[str, JsonObject]) -> dict[str, LlmResult]:
        """Validate `values` concurrently. `values`, `validators` and the result are keyed by path."""
        if not (client := self.client):
            return dict.fromkeys(
                values, LlmResult(None, "Not checked: no LLM is configured. Start the server with --llm-url.")
            )
        deadline, semaphore = (
            asyncio.get_running_loop().time() + self.timeout,
            asyncio.Semaphore(_MAX_CONCURRENT_REQUESTS),
        )

        async def validate_value(path: str) -> LlmResult:
            validator = validators[path]
            try:
                async with asyncio.timeout_at(deadline), semaphore:
                    score, reason = await client.validate_with_prompt(
                        prompt=validator["prompt"], value=values[path], path=path, model=validator.get("model")
                    )
            except TimeoutError:
                return LlmResult(None, f"Not checked: the LLM did not answer within {self.timeout:g} s.")
            except FormwrightError as error:
                return LlmResult(None, f"Not checked: {error}")
            threshold = validator.get("passThreshold", _DEFAULT_PASS_THRESHOLD)
            return LlmResult(score >= threshold, f"{reason} (score {score:g}, needs {threshold:g})".lstrip())

        return dict(zip(values, await asyncio.gather(*map(validate_value, values)), strict=True))
