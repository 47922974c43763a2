"""Check the host, origin, credentials and rate of each request before any route runs."""

import re
import socket
from base64 import b64encode
from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Match, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from formwright.server import authentication
from formwright.server.defaults import is_loopback
from formwright.server.errors import HttpError, UnauthorizedError
from formwright.server.rate_limits import RateLimiter
from formwright.server.service import FormService
from formwright.server.store_setup import StoreSetup

PROXY_HEADERS = (b"forwarded", b"x-forwarded-for", b"x-forwarded-host", b"x-real-ip")

_RESPONDENT_API_PATH = re.compile(r"/api/forms/[^/]+/(submit|files|cancel|status)")
_FORM_API_PATH = re.compile(r"/api/(?:forms|response)/([^/]+)(/.*)?")
_DOWNLOAD_PATH = re.compile(r"/api/forms/[^/]+/(export\.csv|files/[^/]+)")
_STORELESS_PATHS = ("/", "/api/status", "/api/stop")
_MIN_UNGUESSABLE_LENGTH = 32
_MAX_FAILED_HEADERS_PER_MINUTE = 300
_CREDENTIAL_HEADERS = (b"authorization", b"x-webhook-secret")
_DEFAULT_HEADERS = {
    b"content-security-policy": b"default-src 'none'; frame-ancestors 'none'; sandbox",
    b"x-frame-options": b"DENY",
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cache-control": b"no-store",
    # Distinguishes this server's responses from those of a proxy or another program.
    b"x-formwright": b"1",
}


class AccessControlMiddleware:
    """Every path outside `public_routes` requires the owner's credential, so a new route is protected by default."""

    def __init__(
        self, app: ASGIApp, service: FormService, store_setup: StoreSetup, public_routes: Sequence[Route]
    ) -> None:
        self._app, self._service, self._store_setup = app, service, store_setup
        self._settings = settings = service.settings
        self._public_patterns = [route.path_regex for route in public_routes]
        self._public_url = urlsplit(settings.public_url.lower())
        self._host_names = {settings.host.lower(), self._public_url.hostname, "localhost"}
        if not is_loopback(settings.host):
            machine_name = socket.gethostname().lower()
            self._host_names |= {machine_name, f"{machine_name}.local"}
        self._limiters = {name: RateLimiter(settings.rate_limit) for name in ("submit", "files", "cancel", "basic")}
        # A lockout would let a client that shares the owner's address deny service, so a long credential has none.
        is_guessable = len(settings.owner_credential) < _MIN_UNGUESSABLE_LENGTH
        self._failed_header_limiter = RateLimiter(_MAX_FAILED_HEADERS_PER_MINUTE if is_guessable else 0)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_default_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers, missing_headers = message.get("headers", ()), _DEFAULT_HEADERS.copy()
                for name, _ in headers:
                    missing_headers.pop(name.lower(), None)
                message["headers"] = [*headers, *missing_headers.items()]
            await send(message)

        try:
            rejection = await self._check_request(HTTPConnection(scope))
        except HttpError as error:
            rejection = _create_error_response(scope["path"], error)
        return await (rejection or self._app)(scope, receive, send_with_default_headers)

    async def _check_request(self, connection: HTTPConnection) -> Response | None:
        """Return a basic auth challenge or raise `HttpError` if `connection` is not allowed."""
        # Starlette searches the header list on each lookup, and a submit has few of the headers that are checked.
        header_names = {name for name, _ in connection.scope["headers"]}
        self._check_host_and_origin(connection, header_names)
        path = connection.scope["path"]
        if not self._store_setup.is_complete and path not in _STORELESS_PATHS:
            await self._store_setup.prepare_store()
        if not header_names.isdisjoint(_CREDENTIAL_HEADERS) and authentication.get_header_credentials(connection):
            is_owner = authentication.has_owner_header(connection, self._settings)
            self._failed_header_limiter.consume_token(connection, 0 if is_owner else 1)
            if is_owner:
                return None
        if (match := _RESPONDENT_API_PATH.fullmatch(path)) or path.startswith("/forms/"):
            if not self._verify_basic_auth(connection):
                return PlainTextResponse("unauthorized", 401, {"WWW-Authenticate": 'Basic realm="formloop"'})
            if match and connection.scope["method"] == "POST" and match[1] in self._limiters:
                self._limiters[match[1]].consume_token(connection)
            if match:
                return None
        if any(pattern.match(path) for pattern in self._public_patterns):
            return None
        # For a path with no route, the router responds with 404, or redirects a link that has a trailing slash.
        if await self._allows_anonymous_access(connection, path) or not _has_route(connection.scope):
            return None
        raise UnauthorizedError

    async def _allows_anonymous_access(self, connection: HTTPConnection, path: str) -> bool:
        """Return whether the owner route `path` is open to a request that has no valid credential header."""
        method = connection.scope["method"]
        if path == "/api/forms" and method not in ("GET", "HEAD"):
            # A client that sends a wrong token expects a protected form, and must not get an unprotected one.
            return not self._settings.secret and not authentication.get_bearer_token(connection)
        is_download = method in ("GET", "HEAD") and _DOWNLOAD_PATH.fullmatch(path)
        if is_download and authentication.has_owner_cookie(connection, self._settings):
            return True
        match = _FORM_API_PATH.fullmatch(path)
        return match is not None and await authentication.allows_access_by_id(self._service, match[1])

    def _verify_basic_auth(self, connection: HTTPConnection) -> bool:
        if not self._settings.basic_auth:
            return True
        scheme, _, received_credential = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "basic":
            return False
        expected = b64encode(self._settings.basic_auth.encode()).decode()
        is_valid = authentication.is_equal_constant_time(received_credential, expected)
        self._limiters["basic"].consume_token(connection, 0 if is_valid else 1)
        return is_valid

    def _check_host_and_origin(self, connection: HTTPConnection, header_names: set[bytes]) -> None:
        host = connection.headers.get("host", "").lower()
        if not self._is_allowed_host(host):
            raise HttpError(403, f"foreign Host header {host!r:.100}; set PUBLIC_BRIDGE_URL to the public address")
        if b"origin" in header_names:
            origin, public_origin = (
                connection.headers["origin"],
                f"{self._public_url.scheme}://{self._public_url.netloc}",
            )
            if origin.lower() not in (f"http://{host}", f"https://{host}", public_origin):
                raise HttpError(403, f"foreign Origin header {origin!r:.100}")
        # A proxy that rewrites Host would otherwise make remote clients look local.
        if not self._settings.secret and not header_names.isdisjoint(PROXY_HEADERS):
            raise HttpError(403, "behind a proxy or tunnel, set WEBHOOK_SECRET and PUBLIC_BRIDGE_URL")

    def _is_allowed_host(self, host: str) -> bool:
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name in self._host_names or is_loopback(name):
            return True
        try:
            # DNS rebinding needs a name, so any IP address is safe.
            return bool(ip_address(name)) and not is_loopback(self._settings.host)
        except ValueError:
            return False


def _has_route(scope: Scope) -> bool:
    return any(route.matches(scope)[0] != Match.NONE for route in scope["app"].routes)


def _create_error_response(path: str, error: HttpError) -> Response:
    if path.endswith(".csv"):  # As in formloop, this route's errors are bare text.
        return PlainTextResponse(str(error), error.status, error.headers)
    return JSONResponse(error.body, error.status, error.headers)
