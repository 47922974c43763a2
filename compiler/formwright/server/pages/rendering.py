"""Render a template from templates/web as an HTML response with its Content-Security-Policy."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
import orjson
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse, Response

# Styles are inline, so no source of CSS, images or fonts is a URL, not even this server's. That is what keeps
# embedded HTML off the network, however its CSS is encoded.
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _CONTENT_SECURITY_POLICY,
    "X-DNS-Prefetch-Control": "off",
    "X-Robots-Tag": "noindex",
}
_CODE_SPAN = re.compile(r"`([^`\n]+)`")


def read_web_file(path: str) -> str:
    return files("formwright").joinpath("templates", "web", *path.split("/")).read_text(encoding="utf-8")


def render_page(template: str, status: int = 200, /, **values: Any) -> Response:
    return HTMLResponse(_create_environment().get_template(template).render(values), status, _HEADERS)


def _format_author_text(text: str) -> Markup:
    """Escape `text`, which a form's author wrote, and mark its backtick spans as code."""
    return Markup("<bdi>{}</bdi>").format(Markup(_CODE_SPAN.sub(r"<code>\1</code>", str(escape(text)))))


@cache
def _load_stylesheets(*names: str) -> Markup:
    return Markup("".join(read_web_file(f"style/{name}.css") for name in names))


@cache
def _create_environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(read_web_file),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["authored"] = _format_author_text
    environment.globals["stylesheets"] = _load_stylesheets
    # The default sorts keys, which reorders an object's properties, and holds the GIL ten times longer.
    environment.policies["json.dumps_function"] = lambda value, **_: orjson.dumps(value).decode()
    return environment
