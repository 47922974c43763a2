"""Open a stored form in the browser and wait for its submission."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from formwright.errors import FormwrightError
from formwright.json_values import JsonObject
from formwright.mcp.links import LinkProvider
from formwright.mcp.tools import ToolCall
from formwright.server.browser import open_browser
from formwright.server.forms import FormState
from formwright.server.service import FormService

MAX_WAIT_SECONDS = 45.0
"""The wait before a call returns "pending". Several clients time out after 60 s, regardless of progress."""

DISMISSED_REASON = "The dialog was dismissed."
"""The stored `reason` that distinguishes MCP's `cancel` from `decline`; both have the status `cancelled`."""

_APP_INSTRUCTIONS = (
    "The form is shown in this conversation. End your turn: the answers arrive as the user's next message."
)


class FormPresenter(NamedTuple):
    service: FormService
    links: LinkProvider
    is_local: bool
    """Whether the respondent uses this machine, so that the server may open a browser on it."""

    async def get_new_form_url(self, form_id: str) -> str:
        """Return the URL of `form_id`, and delete the form if no server can serve it."""
        try:
            return await self.links.get_form_url(form_id)
        except FormwrightError:
            await self.service.delete_form(form_id)
            raise

    async def open_in_browser(self, url: str) -> bool:
        return self.is_local and await asyncio.to_thread(open_browser, url)

    async def wait_with_progress(self, call: ToolCall, form_id: str, url: str, timeout_seconds: float) -> FormState:
        return await call.await_with_progress(
            self.service.wait_for_form(form_id, timeout_seconds), f"Waiting for an answer at {url}"
        )

    async def present_form(self, call: ToolCall, form_id: str, *, is_new: bool) -> FormState:
        """Wait up to `MAX_WAIT_SECONDS`, or return immediately if the form is new and no browser opened."""
        url = await (self.get_new_form_url if is_new else self.links.get_form_url)(form_id)
        is_shown = not is_new or await self.open_in_browser(url)
        state = await self.wait_with_progress(call, form_id, url, MAX_WAIT_SECONDS if is_shown else 0)
        return state._replace(form_url=url)

    async def present_in_app(self, form_id: str, next_step: str) -> JsonObject:
        """Return the result that makes the client render `form_id`. The app loads only after the call has ended."""
        result = {"status": "pending", "form_id": form_id, "next": f"{_APP_INSTRUCTIONS} {next_step}"}
        with suppress(FormwrightError):  # The app needs no form server; the URL is only a fallback.
            result["form_url"] = await self.links.get_form_url(form_id)
        return result


def describe_unanswered_form(state: FormState) -> JsonObject:
    """Return the error object for a form whose `state` is final and has no submission."""
    if state.status != "cancelled":
        return {"error": state.status}
    if state.reason == DISMISSED_REASON:
        return {"error": "cancelled"}
    return {"error": "declined"} | ({"reason": state.reason} if state.reason else {})
