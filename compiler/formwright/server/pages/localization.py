"""Select a page's language, and format its messages."""

import json
import re
from dataclasses import dataclass
from decimal import Context, Decimal
from functools import cache
from typing import Any

from starlette.requests import Request

from formwright.json_values import JsonObject
from formwright.server.pages.rendering import read_web_file

LANGUAGES = ("en", "fr")
"""Each has a file in templates/web/locales, and one in its element directory. The first is the fallback."""

_PRIMARY_SUBTAG = re.compile(r"(?:^|,)\s*([a-z]+)")


@dataclass(frozen=True)
class Locale:
    language: str
    messages: JsonObject
    """The browser formats those under `form` and `page`; `format_message` formats those under `server`."""

    def format_message(self, key: str, **values: Any) -> str:
        template = self.messages["server"][key]
        if isinstance(template, dict):
            template = template["one" if values["n"] == 1 else "other"]
        texts = {name: value if isinstance(value, str) else self.format_number(value) for name, value in values.items()}
        return str(template.format_map(texts))

    def format_number(self, number: float | Decimal) -> str:
        """Format every digit of `number`, with an exponent where JavaScript would use one."""
        decimal = Decimal(str(number))
        decimal = decimal.normalize(Context(prec=len(decimal.as_tuple().digits))) if decimal else Decimal(0)
        digits = format(decimal, ",f" if -7 < decimal.adjusted() < 21 else "e")
        return digits.translate(str.maketrans(self.messages["separators"]))


def select_locale(request: Request, form: JsonObject | None = None) -> Locale:
    """Return the locale of the first supported tag in `form["language"]` and the Accept-Language header."""
    requested_tags = f"{(form or {}).get('language', '')},{request.headers.get('accept-language', '')}"
    supported_tags = (tag for tag in _PRIMARY_SUBTAG.findall(requested_tags.lower()) if tag in LANGUAGES)
    return _load_locale(next(supported_tags, LANGUAGES[0]))


@cache
def _load_locale(language: str) -> Locale:
    element_messages = json.loads(read_web_file(f"locales/element/{language}.json"))
    return Locale(language, json.loads(read_web_file(f"locales/{language}.json")) | {"form": element_messages})
