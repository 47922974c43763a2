"""Assemble the API, the pages and the access control middleware into one ASGI app."""

import asyncio
from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from formwright.server.access_control import AccessControlMiddleware
from formwright.server.api import Api, create_json_response
from formwright.server.authentication import MAX_FAILED_SIGN_INS_PER_MINUTE
from formwright.server.control_routes import ControlRoutes
from formwright.server.errors import HttpError
from formwright.server.pages import create_page_routes
from formwright.server.rate_limits import RateLimiter
from formwright.server.service import FormService
from formwright.server.store_setup import StoreSetup


def create_app(service: FormService, owner_routes: Sequence[BaseRoute] = ()) -> Starlette:
    """Create the app. `owner_routes`, such as an MCP endpoint, require the owner's credential."""
    stop_event, store_setup = asyncio.Event(), StoreSetup(service.store, service.settings)
    control_routes = ControlRoutes(service, stop_event)
    public_routes = [*create_page_routes(service), *control_routes.public_routes]
    app = Starlette(
        routes=[*Api(service, stop_event).routes, *public_routes, *control_routes.owner_routes, *owner_routes],
        middleware=[Middleware(AccessControlMiddleware, service, store_setup, public_routes)],
        exception_handlers={
            HttpError: _handle_http_error,
            405: _handle_method_not_allowed,
            ClientDisconnect: _handle_client_disconnect,
        },
    )
    app.state.stop_event, app.state.store_setup = stop_event, store_setup
    app.state.sign_in_limiter = RateLimiter(MAX_FAILED_SIGN_INS_PER_MINUTE)
    return app


async def _handle_http_error(_: Request, error: Exception) -> Response:
    assert isinstance(error, HttpError)
    return create_json_response(error.body, error.status, error.headers)


async def _handle_method_not_allowed(_: Request, error: Exception) -> Response:
    return Response(status_code=405, headers=getattr(error, "headers", None))


async def _handle_client_disconnect(_: Request, error: Exception) -> Response:
    return Response(status_code=400)
