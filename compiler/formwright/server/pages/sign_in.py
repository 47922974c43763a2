"""Restrict the owner's pages to authorized requests, and sign a browser in."""

from collections.abc import Awaitable, Callable
from urllib.parse import parse_qs, quote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from formwright.server import authentication
from formwright.server.errors import HttpError
from formwright.server.pages.localization import select_locale
from formwright.server.pages.rendering import render_page
from formwright.server.pages.status_pages import render_error_page
from formwright.server.request_body import read_body
from formwright.server.service import FormService

Endpoint = Callable[[Request], Awaitable[Response]]

_MAX_BODY_BYTES = 16 * 1024


class SignInPage:
    def __init__(self, service: FormService) -> None:
        self._service = service

    def require_owner(self, endpoint: Endpoint, sign_in_url: str = "") -> Endpoint:
        """Wrap `endpoint` so that an unauthorized request gets a sign-in form, which posts to `sign_in_url`."""

        async def handle_request(request: Request) -> Response:
            locale = select_locale(request)
            try:
                if await authentication.is_authorized(request, self._service, request.path_params.get("id")):
                    return await endpoint(request)
            except HttpError as error:
                return render_error_page(error, locale)
            return render_page("sign-in.html", 401, locale=locale, action=sign_in_url, is_rejected=False)

        return handle_request

    async def submit_credential(self, request: Request) -> Response:
        """Set the sign-in cookie, and redirect to the requested URL with its query."""
        fields = parse_qs((await read_body(request, _MAX_BODY_BYTES)).decode("latin-1"))
        # The location is relative, so that it is right behind a proxy that adds a path prefix.
        page_name, query = quote(request.path_params.get("id", "results"), safe=""), request.url.query
        redirect = RedirectResponse(f"{page_name}?{query}" if query else page_name, 303)
        if authentication.sign_in(request, redirect, fields.get("secret", [""])[0].strip(), self._service.settings):
            return redirect
        return render_page("sign-in.html", 401, locale=select_locale(request), action="", is_rejected=True)
