"""Remove from a form's HTML everything that runs, loads or navigates by itself.

The page's Content-Security-Policy also blocks scripts and requests, and the element renders the result in a shadow
root inside a container that clips it.
"""

import re

import nh3

MAX_TAGS = 20_000
"""The limit for one HTML string. Parsing takes quadratic time when tags are nested."""


def _split_names(text: str) -> set[str]:
    return set(text.split())


_TAGS = (nh3.ALLOWED_TAGS - {"area", "map"}) | _split_names("""
    address button fieldset font input label legend main meter optgroup option progress section select style textarea
    tfoot svg animate animateMotion animateTransform circle clipPath defs desc ellipse feBlend feColorMatrix feComposite
    feDisplacementMap feDropShadow feFlood feGaussianBlur feMerge feMergeNode feMorphology feOffset feTurbulence filter
    g image line linearGradient marker mask path pattern polygon polyline radialGradient rect stop symbol text textPath
    title tspan use
""")
_PRESENTATION_ATTRIBUTES = _split_names("""
    align bgcolor border cellpadding cellspacing class color face height size style valign width
    alignment-baseline baseFrequency clip-path clip-rule clipPathUnits cx cy d display dominant-baseline dx dy fill
    fill-opacity fill-rule filter filterUnits flood-color flood-opacity font-family font-size font-style font-weight fx
    fy gradientTransform gradientUnits in in2 letter-spacing marker-end marker-mid marker-start markerHeight markerUnits
    markerWidth mask maskUnits mode numOctaves offset opacity operator orient paint-order pathLength patternContentUnits
    patternTransform patternUnits points preserveAspectRatio r radius refX refY result rotate rx ry scale spreadMethod
    startOffset stdDeviation stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap
    stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration textLength transform
    transform-origin vector-effect viewBox visibility x x1 x2 y y1 y2
""")
_ATTRIBUTES = _PRESENTATION_ATTRIBUTES | _split_names("""
    alt aria-hidden aria-label checked cols colspan datetime dir disabled hidden href id lang max min open placeholder
    reversed role rows rowspan scope selected span src start title type value
    attributeName begin calcMode dur from keySplines keyTimes path repeatCount to values
""")

_LINK_URL = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
_LOCAL_URL = re.compile(r"#|data:image/", re.IGNORECASE)
_CSS_REQUEST = re.compile(
    r"""@import\s*(?:url\([^()]*\)|"[^"]*"|'[^']*')[^;{}@]*;?|url\((?![\s"']*(?:#|%23|data:))[^()]*\)""", re.IGNORECASE
)
# nh3 escapes "<" in text and attributes, so in its output this can only match a real element.
_STYLE_ELEMENT = re.compile(r"(<style[^>]*>)(.*?)(?=</style>)", re.DOTALL)


def sanitize_html(html: str) -> str | None:
    """Return the sanitized `html`, or None if it has more than `MAX_TAGS` tags."""
    return None if html.count("<") > MAX_TAGS else _STYLE_ELEMENT.sub(_sanitize_stylesheet, _CLEANER.clean(html))


def _filter_attribute(tag: str, name: str, value: str) -> str | None:
    if name in ("href", "src"):
        return value if (_LINK_URL if tag == "a" else _LOCAL_URL).match(value.strip()) else None
    if name == "attributeName":
        return value if value in _PRESENTATION_ATTRIBUTES else None
    return _CSS_REQUEST.sub("none", value) if name in _PRESENTATION_ATTRIBUTES else value


def _sanitize_stylesheet(element: re.Match[str]) -> str:
    css = _CSS_REQUEST.sub(lambda request: "" if request[0].startswith("@") else "none", element[2])
    # Without "<" no second parse can find a tag in it. A shadow root calls its top `:host`.
    return element[1] + css.replace("<", r"\3c ").replace(":root", ":host")


_CLEANER = nh3.Cleaner(
    tags=_TAGS,
    clean_content_tags={"script", "iframe", "noscript", "object", "template"},
    attributes={"*": _ATTRIBUTES},
    attribute_filter=_filter_attribute,
    generic_attribute_prefixes={"data-"},
    set_tag_attribute_values={"a": {"target": "_blank"}},
    url_schemes={"http", "https", "mailto", "tel", "data"},
)
