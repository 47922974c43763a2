"""Test that a form's HTML keeps its styles, and cannot run scripts, make requests or paint outside its container."""

import pytest
from playwright.sync_api import expect

from formwright.server.pages import form as form_pages
from formwright.server.pages.html_sanitizer import MAX_TAGS, sanitize_html
from tests.page.harness import build_field, build_form, serve_directory

REQUESTING_HTML = """
<img src="URL"><img srcset="URL 1x"><video poster="URL" src="URL"></video><input type="image" src="URL">
<link rel="stylesheet" href="URL"><object data="URL"></object><table background="URL"><tr><td>a</td></tr></table>
<style>@import "URL"; @font-face { font-family: f; src: url(URL) } p { font-family: f; background: url('URL') }</style>
<p style="background: image-set('URL' 1x)">a</p><p style="background: \\75rl(URL)">a</p>
<p style="background: \\{{value}}rl(URL)">a</p>
<svg><image href="URL" width="9" height="9"/><use href="URL#a"/><rect width="9" height="9" fill="url(URL#a)"/></svg>
"""
SCRIPTED_HTML = """
<script>window.ran = true</script><img src="data:," onerror="window.ran = true">
<svg><animate onbegin="window.ran = true" attributeName="x" dur="1s"/></svg>
<details open ontoggle="window.ran = true"></details><iframe srcdoc="<script>parent.ran = true</script>"></iframe>
"""


@pytest.fixture
def request_recorder(tmp_path):
    """Run a local HTTP server, and yield its URL and the list of paths that it receives."""
    with serve_directory(tmp_path) as recorder:
        yield recorder


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<p onclick="a()">a<script>b()</script></p>', "<p>a</p>"),
        ('<meta http-equiv="refresh" content="0"><base href="/"><link rel="preconnect" href="/">a', "a"),
        ('<form action="/"><button formaction="/" popovertarget="a">a</button></form>', "<button>a</button>"),
        ("<dialog open>a</dialog><p popover autofocus>b</p>", "a<p>b</p>"),
        ('<img src="https://example.com/a.png" alt="a"><img src="/api/forms">', '<img alt="a"><img>'),
        ('<p style="color:red;background:URL( //example.com )">a</p>', '<p style="color:red;background:none">a</p>'),
        ("<style>@import url(//example.com/?a;b);:root{--a:1}</style>", "<style>:host{--a:1}</style>"),
        ('<style>p{content:"<img>"}</style>', '<style>p{content:"\\3c img>"}</style>'),
        ('<svg><animate attributeName="href" to="a"></animate></svg>', '<svg><animate to="a"></animate></svg>'),
    ],
)
def test_active_content_is_removed(html, expected):
    assert sanitize_html(html) == expected


@pytest.mark.parametrize("href", ["javascript:a()", "java{{value}}script:a()", "data:text/html,a", "/results/a", "//a"])
def test_links_with_other_schemes_are_removed(href):
    assert "href" not in sanitize_html(f'<a href="{href}">a</a>')


@pytest.mark.parametrize(
    "html",
    [
        '<div class="a" style="display:grid;grid-template-columns:1fr 2fr;width:{{percent}}%">{{value}}</div>',
        '<svg viewBox="0 0 9 9"><linearGradient id="a"><stop stop-color="red"></stop></linearGradient>'
        '<rect fill="url(#a)" rx="{{value}}"></rect><use href="#a"></use></svg>',
        '<style>.a > b { color: red }</style><button>Buy</button><input placeholder="Email">',
        '<img src="data:image/png;base64,AAAA"><code>background: url(a.png)</code>',
    ],
)
def test_presentational_content_is_kept(html):
    assert sanitize_html(html) == html


@pytest.mark.parametrize("is_sanitized", [True, False], ids=["sanitizer and policy", "policy only"])
def test_embedded_html_runs_no_script_and_makes_no_request(open_form, request_recorder, monkeypatch, is_sanitized):
    url, requested_paths = request_recorder
    html = REQUESTING_HTML.replace("URL", f"{url}/loaded") + SCRIPTED_HTML
    if not is_sanitized:
        monkeypatch.setattr(form_pages, "sanitize_html", str)
    link = f'<a href="{url}/clicked" target="_blank">A link</a>'
    form_page = open_form(
        build_form(
            build_field("content", "content", html=link + html),
            build_field("cards", "pick", options=[{"value": "a", "label": "A", "html": html}], headerHtml=html),
            # At 75 the preview's `\\{{value}}rl(` reads as `url(`.
            build_field("preview", "scale", min=74, max=75, previewHtml=html),
            presentation="page",
        )
    )
    form_page.get_by_role("slider", "Preview").press("ArrowLeft")
    form_page.get_by_role("slider", "Preview").press("ArrowRight")
    form_page.get_by_role("link", "A link").click()
    form_page.wait_until(lambda: "/clicked" in requested_paths)
    assert "/loaded" not in requested_paths
    assert form_page.page.evaluate("window.ran") is None


def test_embedded_html_is_clipped_to_its_container(open_form):
    overlay_css = (
        "position:fixed!important;inset:-50vh -50vw!important;z-index:99999!important;background:red!important"
    )
    overflowing_html = f"""<style>:host, body {{ {overlay_css} }} h2, .embed, .next {{ display: none }}</style>
        <div style="{overlay_css};box-shadow:0 0 0 100vmax red">a</div>"""
    screenshots = []
    for html in ('<p style="color:red">a</p>', overflowing_html):
        form_page = open_form(build_form(build_field("name", "boolean", headerHtml=html)))
        form_page.page.locator(".embed").evaluate("(element) => element.style.height = '4rem'")
        screenshots.append(form_page.page.screenshot(mask=[form_page.page.locator(".embed")]))
    assert screenshots[0] == screenshots[1]
    form_page.get_by_role("radio", "Yes").check()
    assert form_page.submit_form() == {"name": True}


def test_styles_apply_and_stay_readable_in_the_dark_theme(open_form):
    html = """<html><head><title>Unseen</title><style>:root { --pad: 7px } body { padding: var(--pad) }</style></head>
        <body><div style="background:#f4f4f8">Rule 1</div><input placeholder="Email"></body></html>"""
    form_page = open_form(build_form(build_field("intro", "content", html=html)), color_scheme="dark")
    expect(form_page.page.locator(".embed body")).to_have_css("padding", "7px")
    expect(form_page.page.get_by_text("Rule 1")).to_have_css("color", "rgb(27, 26, 39)")
    expect(form_page.page.get_by_text("Unseen")).to_be_hidden()
    form_page.press_keys("Tab")
    expect(form_page.get_by_role("button", "Submit")).to_be_focused()


def test_html_over_the_tag_limit_is_replaced_by_a_message(open_form):
    form_page = open_form(build_form(build_field("intro", "content", html="<div>" * (MAX_TAGS + 1))))
    expect(form_page.page.get_by_text("more than 20,000 HTML tags")).to_be_visible()
