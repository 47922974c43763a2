"""Serve the respondent's pages: a form, or the status that explains why it takes no answers."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from formwright.json_values import JsonObject
from formwright.server.errors import HttpError
from formwright.server.forms import ServedForm
from formwright.server.pages.html_sanitizer import MAX_TAGS, sanitize_html
from formwright.server.pages.localization import Locale, select_locale
from formwright.server.pages.rendering import render_page
from formwright.server.pages.scripts import compress_page, create_script_response, select_scripts
from formwright.server.pages.status_pages import render_error_page, render_status_page
from formwright.server.service import FormService

_HTML_KEYS = ("html", "headerHtml", "previewHtml")
_NESTED_KEYS = ("fields", "options")
_OPEN_STATUSES = ("pending", "reviewing")
"""A form under review is served, so that a respondent's draft can be sent again to learn the result."""


class FormPages:
    def __init__(self, service: FormService) -> None:
        self._service = service

    async def serve_home(self, request: Request) -> Response:
        return render_status_page("home", select_locale(request))

    async def serve_form(self, request: Request) -> Response:
        try:
            state = await self._service.get_form_state(request.path_params["id"])
            if state.status == "expired":
                return render_status_page(state.status, select_locale(request), 404)
            served_form = await self._service.get_served_form(state.form_id)
        except HttpError as error:
            return render_error_page(error, select_locale(request))
        locale = select_locale(request, served_form.form)
        if state.status not in _OPEN_STATUSES:
            return render_status_page(state.status, locale)
        return await run_in_threadpool(lambda: compress_page(request, self._render_form_page(served_form, locale)))

    async def serve_validator(self, request: Request) -> Response:
        served_form = await self._service.get_served_form(request.path_params["id"])
        return await run_in_threadpool(lambda: create_script_response(request, select_scripts(served_form)[1]))

    async def serve_thanks(self, request: Request) -> Response:
        """Thank the respondent if the form has answers. Otherwise redirect to the form, which shows its status."""
        try:
            state = await self._service.get_form_state(request.path_params["id"])
            if not (state.status == "submitted" or (state.persistent and state.count)):
                return RedirectResponse(f"../{state.form_id}", 303)
            served_form = await self._service.get_served_form(state.form_id)
        except HttpError as error:
            return render_error_page(error, select_locale(request))
        open_form_id = served_form.id if state.status == "pending" else ""
        return render_status_page("thanks", select_locale(request, served_form.form), open_form_id=open_form_id)

    def _render_form_page(self, served_form: ServedForm, locale: Locale) -> Response:
        oversize_message = locale.messages["form"]["html-too-large"].format(n=locale.format_number(MAX_TAGS))
        page_data = {
            "id": served_form.id,
            "isPersistent": served_form.persistent,
            "form": _sanitize_nested_html(served_form.form, oversize_message),
            "initialAnswers": served_form.definition.initial_answers,
            "maxUploadBytes": self._service.settings.max_upload_bytes,
            "messages": locale.messages["form"] | locale.messages["page"],
        }
        bundle_path, validator_script = select_scripts(served_form)
        return render_page(
            "form.html",
            locale=locale,
            title=served_form.title,
            page_data=page_data,
            bundle_path=bundle_path,
            validator_version=validator_script.version,
        )


def _sanitize_nested_html(value: Any, oversize_message: str) -> Any:
    """Return a copy of the form, field or option `value` with its HTML sanitized, at every depth."""
    if isinstance(value, list):
        return [_sanitize_nested_html(item, oversize_message) for item in value]
    if not isinstance(value, dict):
        return value
    copy: JsonObject = dict(value)
    for key in value.keys() & _NESTED_KEYS:
        copy[key] = _sanitize_nested_html(value[key], oversize_message)
    for key in value.keys() & _HTML_KEYS:
        if isinstance(value[key], str):
            html = sanitize_html(value[key])
            copy[key] = oversize_message if html is None else html
    return copy
