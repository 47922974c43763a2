"""Render the pages that only report a form's status or an error."""

from starlette.responses import Response

from formwright.server.errors import HttpError
from formwright.server.pages.localization import Locale
from formwright.server.pages.rendering import render_page


def render_status_page(name: str, locale: Locale, status: int = 200, open_form_id: str = "") -> Response:
    """Render the messages `name` and `name.text`, with a link to the form `open_form_id` if one is given."""
    return render_page("notice.html", status, locale=locale, name=name, open_form_id=open_form_id)


def render_error_page(error: HttpError, locale: Locale) -> Response:
    if error.status >= 500:
        return render_status_page("unavailable", locale, error.status)
    return render_status_page("missing", locale, 404)
