"""Build the self-contained HTML document that a client renders for a tool call."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from mcp import types
from mcp.server.apps import APP_MIME_TYPE

from formwright import __version__
from formwright.api.surface import Surface
from formwright.server.ids import derive_id

_RUNTIME_IMPORT = re.compile(r"^import \* as runtime from .*$", re.MULTILINE)
# These sequences would end a script element, or hide its end tag. They occur only in literals and comments.
_HTML_MARKUP_START = re.compile(r"<(?=/script|!--)", re.IGNORECASE)
_DOCUMENT = """\
<!doctype html>
<html>
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Form</title></head>
<body>
<script type="module">{}</script>
<script type="module">{}</script>
</body>
</html>
"""
_METADATA = {"ui": {"prefersBorder": True}}


@dataclass(frozen=True)
class AppResource:
    """The form element with the answer validator of `surface`."""

    surface: Surface

    @cached_property
    def uri(self) -> str:
        """Clients cache a resource by its URI, so the URI depends on the surface and on Formwright's version."""
        return f"ui://formwright/form-{derive_id(__version__.encode() + self.surface.to_json(), 12)}.html"

    @property
    def listing(self) -> types.Resource:
        return types.Resource(
            uri=self.uri, name=f"{self.surface.spec.name}-form", mime_type=APP_MIME_TYPE, _meta=_METADATA
        )

    @cached_property
    def contents(self) -> types.TextResourceContents:
        from formwright.emit.validators import emit_javascript_validator

        bundle = files("formwright").joinpath("generated", "web", "mcp-app.js").read_text(encoding="utf-8")
        # The default sandbox allows only inline scripts, which cannot import each other, so they share a global.
        validator = _RUNTIME_IMPORT.sub(
            "const { runtime, startApp } = globalThis.formwright;",
            emit_javascript_validator(self.surface.spec, answers_only=True),
            count=1,
        )
        scripts = (bundle, f"{validator}\nstartApp({{ prepareForm }}, {__version__!r});")
        html = _DOCUMENT.format(*(_HTML_MARKUP_START.sub(r"\\x3c", script) for script in scripts))
        return types.TextResourceContents(uri=self.uri, mime_type=APP_MIME_TYPE, text=html, _meta=_METADATA)
