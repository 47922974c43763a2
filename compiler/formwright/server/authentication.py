"""Authenticate the owner by header, cookie or sign-in link, and decide what the owner's routes allow."""

import hmac
import re
import time
from urllib.parse import urlencode

from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response

from formwright.server.rate_limits import RateLimiter
from formwright.server.service import FormService
from formwright.server.settings import DAY_SECONDS, Settings

MAX_FAILED_SIGN_INS_PER_MINUTE = 60

_COOKIE_NAME = "formwright_owner"
_LINK_LIFETIME_SECONDS = DAY_SECONDS
_LOCAL_PATH = re.compile(r"(/[A-Za-z0-9._-]+)+(\?[A-Za-z0-9=&._-]*)?")


def is_equal_constant_time(received: str, expected: str) -> bool:
    """Compare a header value, which Starlette decodes as Latin-1, with the UTF-8 of `expected`."""
    return hmac.compare_digest(received.encode("latin-1", "replace"), expected.encode())


def get_bearer_token(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def get_header_credentials(connection: HTTPConnection) -> list[str]:
    return [value for value in (get_bearer_token(connection), connection.headers.get("x-webhook-secret")) if value]


def has_owner_header(connection: HTTPConnection, settings: Settings) -> bool:
    return any(is_equal_constant_time(value, settings.owner_credential) for value in get_header_credentials(connection))


def has_owner_cookie(connection: HTTPConnection, settings: Settings) -> bool:
    # Browsers send Origin with every POST, and the middleware rejects a foreign one. That prevents CSRF.
    if connection.scope["method"] not in ("GET", "HEAD") and "origin" not in connection.headers:
        return False
    return is_equal_constant_time(connection.cookies.get(_COOKIE_NAME, ""), _sign_message(settings, "formwright owner"))


async def allows_access_by_id(service: FormService, form_id: str) -> bool:
    """Return whether `form_id` alone grants the owner's access. A server with no secret serves only loopback."""
    return not service.settings.secret and not await service.is_protected(form_id)


async def is_authorized(request: HTTPConnection, service: FormService, form_id: str | None = None) -> bool:
    """Return whether `request` may use the owner's page for `form_id`, or for all forms if it is None."""
    if has_owner_header(request, service.settings) or has_owner_cookie(request, service.settings):
        return True
    return form_id is not None and await allows_access_by_id(service, form_id)


def sign_in(request: Request, response: Response, credential: str, settings: Settings) -> bool:
    """Set the session cookie on `response` if `credential` is the owner's. Failures are rate limited."""
    is_valid = hmac.compare_digest(credential.encode(), settings.owner_credential.encode())
    return _complete_sign_in(request, response, is_valid, settings)


def create_sign_in_url(settings: Settings) -> str:
    """Return a link that signs a browser in. It expires, and does not reveal the credential."""
    expires_at = int(time.time()) + _LINK_LIFETIME_SECONDS
    token = f"{expires_at}.{_sign_message(settings, f'sign-in {expires_at}')}"
    return f"{settings.base_url}/sign-in?{urlencode({'token': token})}"


def sign_in_with_link(request: Request, settings: Settings) -> Response:
    """Redirect to the `next` parameter or to the form list, which asks to sign in if the link was invalid."""
    expires_at, _, signature = request.query_params.get("token", "").partition(".")
    is_valid = is_equal_constant_time(signature, _sign_message(settings, f"sign-in {expires_at}"))
    next_path = request.query_params.get("next", "")
    # The location is relative, since a proxy may serve this app under a path prefix.
    response = RedirectResponse(f".{next_path if _LOCAL_PATH.fullmatch(next_path) else '/results'}", 303)
    _complete_sign_in(request, response, is_valid and time.time() < int(expires_at), settings)
    return response


def _complete_sign_in(request: Request, response: Response, is_valid: bool, settings: Settings) -> bool:
    limiter: RateLimiter = request.app.state.sign_in_limiter
    limiter.consume_token(request, 0 if is_valid else 1)
    if is_valid:
        is_secure = settings.public_url.startswith("https:")
        cookie = _sign_message(settings, "formwright owner")
        # With Strict, a results link that is opened from a chat client would ask to sign in again.
        response.set_cookie(_COOKIE_NAME, cookie, httponly=True, samesite="lax", secure=is_secure)
    return is_valid


def _sign_message(settings: Settings, message: str) -> str:
    return hmac.digest(settings.owner_credential.encode(), message.encode(), "sha256").hex()
