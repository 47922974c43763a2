"""Define the routes that describe the server, stop it, and sign the owner's browser in."""

import asyncio
import os

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from formwright import __version__
from formwright.server.access_control import PROXY_HEADERS
from formwright.server.api import create_json_response
from formwright.server.authentication import create_sign_in_url, has_owner_header, sign_in_with_link
from formwright.server.daemon import is_background_server, record_stop_request
from formwright.server.defaults import is_loopback
from formwright.server.errors import HttpError
from formwright.server.owner_token import compute_token_proof
from formwright.server.service import FormService


class ControlRoutes:
    def __init__(self, service: FormService, stop_event: asyncio.Event) -> None:
        self._service, self._stop_event = service, stop_event
        self.public_routes = [Route("/api/status", self.get_status), Route("/sign-in", self.sign_in)]
        self.owner_routes = [Route("/api/stop", self.stop_server, methods=["POST"])]

    async def get_status(self, request: Request) -> Response:
        settings = self._service.settings
        is_owner = has_owner_header(request, settings)
        status = {"version": __version__, "access": "secret" if settings.secret else "token", "authorized": is_owner}
        if not settings.secret and (challenge := request.query_params.get("challenge")):
            status["proof"] = compute_token_proof(settings.token, challenge, settings.port)
        owner_details = {
            "pid": os.getpid(),
            "background": is_background_server(),
            "store": self._service.store.name,
            "public_url": settings.public_url or None,
            "basic_auth_user": settings.basic_auth.partition(":")[0] or None,
            "limits": settings.limit_variables,
            "sign_in_url": create_sign_in_url(settings),
        }
        return create_json_response(status | (owner_details if is_owner else {}))

    async def sign_in(self, request: Request) -> Response:
        return sign_in_with_link(request, self._service.settings)

    async def stop_server(self, request: Request) -> Response:
        is_proxied = any(name in PROXY_HEADERS for name, _ in request.headers.raw)
        if is_proxied or not (request.client and is_loopback(request.client.host)):
            raise HttpError(403, "stop is allowed only from a loopback address, without a proxy")
        if is_background_server():
            record_stop_request(self._service.settings.port)
        self._stop_event.set()
        return create_json_response({"ok": True})
