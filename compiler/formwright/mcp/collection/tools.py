"""Implement formloop's three tools, which create a form and read its answers."""

import asyncio
from contextlib import suppress

import orjson

from formwright.errors import FormwrightError
from formwright.limits import MAX_BYTES
from formwright.mcp.collection.tool_results import build_form_result, mask_submission
from formwright.mcp.form_presenter import FormPresenter
from formwright.mcp.tools import STRING_SCHEMA, Tool, ToolCall, ToolResult, build_error_result, define_tool
from formwright.server.client import DEFAULT_TIMEOUT_SECONDS
from formwright.server.errors import FormNotFoundError

_CREATE_DESCRIPTION = """\
Put a form on a web page and get its link, to give to the person. Then call wait_for_response, or list_submissions \
if it is persistent.
spec: {title, description?, persistent? (true: many people answer), respondentField?: {type: "email-name"}, blocks}. \
Each block is one screen: {kind, title, id?, description?, required? (default true), headerHtml?, comment?: {id}} \
and the keys of its kind:
- text, textarea: placeholder?
- mc (one choice), multi (minSelect?, maxSelect?), rank: options, a list of strings
- yn
- number: min?, max?
- scale: min, max, minLabel?, maxLabel?
- scale-preview: as scale, with previewHtml, redrawn with {{value}} and {{percent}}
- html-pick: options: [{id, html, label?}], multi?
- html (to read; no title): html
- group: questions, a list of blocks on one screen
A Formloom form or a JSON Schema is a spec too."""

_WAIT_DESCRIPTION = (
    "Wait for the answers to a form that is not persistent. A timeout is no answer and no consent: the form stays "
    "open, so call again. If your calls are cut off, set timeout_seconds to 45."
)


class FormloopTools:
    def __init__(self, presenter: FormPresenter) -> None:
        self._presenter, self._service = presenter, presenter.service

    def define_tools(self) -> list[Tool]:
        count_schema = {"type": "integer", "minimum": 0}
        return [
            define_tool(
                self.create_form,
                _CREATE_DESCRIPTION,
                {"spec": {"type": "object"}},
                {"open_in_browser": {"type": "boolean"}},
            ),
            self.define_wait_tool(),
            define_tool(
                self.list_submissions,
                "Read a persistent form's submissions, oldest first.",
                {"form_id": STRING_SCHEMA},
                {"offset": count_schema, "limit": count_schema},
                read_only=True,
            ),
        ]

    def define_wait_tool(self) -> Tool:
        seconds = {"type": "number", "minimum": 0}
        return define_tool(
            self.wait_for_response,
            _WAIT_DESCRIPTION,
            {"form_id": STRING_SCHEMA},
            {"timeout_seconds": seconds},
            read_only=True,
        )

    async def create_form(self, call: ToolCall) -> ToolResult:
        created = await self._service.create_form(call.arguments["spec"])
        url = await self._presenter.get_new_form_url(created["form_id"])
        if call.arguments.get("open_in_browser", True):
            await self._presenter.open_in_browser(url)
        # A daemon may listen on another port than this process's settings name.
        results_url = url.removesuffix(f"/forms/{created['form_id']}") + f"/results/{created['form_id']}"
        return created | {"form_url": url, "results_url": results_url}

    async def wait_for_response(self, call: ToolCall) -> ToolResult:
        form_id = call.arguments["form_id"]
        try:
            state = await self._service.get_form_state(form_id)
            if state.persistent:
                raise FormwrightError("form is persistent; use list_submissions")
            if state.status == "pending":
                url = state.form_url
                # Restarts a stopped daemon. On failure, a server at another address may still serve the form.
                with suppress(FormwrightError):
                    url = await self._presenter.links.get_form_url(form_id)
                seconds = call.arguments.get("timeout_seconds", DEFAULT_TIMEOUT_SECONDS)
                state = await self._presenter.wait_with_progress(call, form_id, url, seconds)
        except FormNotFoundError:
            return _build_not_found_result(form_id)
        if state.status in ("pending", "reviewing"):
            return build_error_result({"error": "timeout", "form_id": form_id})
        return await build_form_result(self._service, state)

    async def list_submissions(self, call: ToolCall) -> ToolResult:
        form_id, start = call.arguments["form_id"], int(call.arguments.get("offset", 0))
        try:
            state = await self._service.get_persistent_form_state(form_id)
            stop = min(state.count, start + int(call.arguments.get("limit", state.count)))
            served_form = await self._service.get_served_form(form_id)
            entries = await self._read_entries(form_id, start, stop)
        except FormNotFoundError:
            return _build_not_found_result(form_id)
        submissions = await asyncio.to_thread(
            lambda: [mask_submission(served_form, orjson.loads(entry)) for entry in entries]
        )
        result = {"form_id": form_id, "form_title": state.title, "count": state.count, "submissions": submissions}
        return result | ({"next_offset": start + len(entries)} if start + len(entries) < stop else {})

    async def _read_entries(self, form_id: str, start: int, stop: int) -> list[bytes]:
        """Return the encoded submissions `start:stop` that fit in `MAX_BYTES`, or else only the first."""
        entries, total_bytes = list[bytes](), 0
        async for batch in self._service.iterate_submission_batches(form_id, start, stop):
            for entry in batch:
                total_bytes += len(entry)
                if entries and total_bytes > MAX_BYTES:
                    return entries
                entries.append(entry)
        return entries


def _build_not_found_result(form_id: str) -> ToolResult:
    return build_error_result({"error": "form not found", "form_id": form_id})
