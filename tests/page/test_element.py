"""Test <formwright-form> in a host's own page, which has no form server and no Content-Security-Policy."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.harness import build_field, build_form, build_options, serve_directory
from tests.page.page_object import find_violations
from tests.page.test_embedded import REQUESTING_HTML, SCRIPTED_HTML

NAME_FORM = build_form(build_field("name", required=True))
STREAMED_FIELDS = [build_field("name"), build_field("city"), build_field("notes")]


@pytest.fixture(scope="module")
def static_site():
    with serve_directory(Path(__file__).parents[2]) as static_site:
        yield static_site


@pytest.fixture
def mount_element(static_site, new_page):
    """Return a function that opens the host's page with one element. `script` gives more properties."""

    def mount_element(script="{}", **properties):
        page = new_page()
        page.goto(f"{static_site[0]}/tests/page/host_page.html")
        page.evaluate(f"(properties) => mount({{ ...properties, ...{script} }})", properties)
        return page

    return mount_element


def submit_element(page):
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".confirmation")).to_have_text("Answers sent")
    return page.evaluate("events.at(-1).data")


def feed_chunk(page, chunk):
    page.evaluate("(chunk) => (window.stream ??= element.createStream()).feed(chunk)", chunk)


@pytest.mark.parametrize("has_sections", [False, True], ids=["flat", "sections"])
def test_streamed_fields_keep_the_focus_and_submit_only_after_finish(mount_element, has_sections):
    sections = {"sections": [{"id": "all", "title": "All", "fieldIds": ["name", "city", "notes"]}]}
    text = json.dumps(build_form(*STREAMED_FIELDS, **sections if has_sections else {}))
    page = mount_element()
    feed_chunk(page, "")
    expect(page.get_by_text("Loading the questions")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    feed_chunk(page, text[: text.index('"city"')])
    page.get_by_label("Name").click()
    page.keyboard.type("An\n")
    feed_chunk(page, text[text.index('"city"') :])
    expect(page.get_by_label("Notes")).to_be_visible()
    page.keyboard.type("a")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name="Submit")).to_be_disabled()
    assert find_violations(page) == []
    assert page.evaluate("element.submit()") is False
    assert page.evaluate("stream.finish().success") is True
    page.keyboard.type("n")
    assert submit_element(page) == {"name": "Anna"}


@pytest.mark.parametrize("ending", ["stream.finish('length')", "stream.fail()"])
def test_failed_stream_is_shown_as_failed_and_cannot_be_submitted(mount_element, ending):
    text = json.dumps(build_form(*STREAMED_FIELDS))
    page = mount_element()
    feed_chunk(page, text[: text.index('"notes"')])
    page.get_by_label("Name").fill("Ann")
    page.evaluate(f"void {ending}")
    expect(page.locator(".notice.failure")).to_have_text("This form did not load completely, so it cannot be sent.")
    expect(page.get_by_label("Name")).to_have_value("Ann")
    assert page.evaluate("element.submit()") is False
    assert page.evaluate("events.map((event) => event.name)") == ["error"]
    page.evaluate("(form) => void (element.form = form)", build_form(build_field("city", defaultValue="Oslo")))
    assert submit_element(page) == {"city": "Oslo"}


def test_streamed_field_is_removed_once_it_turns_out_to_be_reasoning(mount_element):
    page = mount_element()
    feed_chunk(page, json.dumps(build_form(build_field("discarded"))))
    expect(page.get_by_label("Discarded")).to_be_visible()
    feed_chunk(page, f"</think>{json.dumps(NAME_FORM)}")
    page.get_by_label("Name").fill("Ann")
    expect(page.get_by_label("Discarded")).to_have_count(0)
    page.evaluate("void stream.finish()")
    assert submit_element(page) == {"name": "Ann"}


def test_async_validator_blocks_the_submit_until_the_answer_changes(mount_element):
    script = "{ validators: { name: async (value) => (value === 'Ann' ? 'That name is taken.' : null) } }"
    page = mount_element(script, form=NAME_FORM, values={"name": "Ann"})
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".error")).to_have_text("That name is taken.")
    page.get_by_label("Name").fill("Anna")
    assert submit_element(page) == {"name": "Anna"}


def test_invalid_form_reports_its_errors(mount_element):
    page = mount_element(form=build_form(build_field("size", "radio")))
    expect(page.locator(".notice.failure")).to_be_visible()
    assert page.evaluate("events[0].errors[0].path").startswith("fields[0]")


def test_equal_form_keeps_the_answers_and_a_different_one_resets_them(mount_element):
    page = mount_element(form=NAME_FORM)
    page.get_by_label("Name").fill("Ann")
    page.evaluate("void (element.form = structuredClone(element.form))")
    expect(page.get_by_label("Name")).to_have_value("Ann")
    expect(page.get_by_label("Name")).to_be_focused()
    page.evaluate("void (element.form = { ...element.form, title: 'Another' })")
    expect(page.get_by_label("Name")).to_have_value("")


def test_invalid_initial_answers_are_displayed_with_their_errors(mount_element):
    fields = [
        build_field("level", "scale", min=1, max=5, defaultValue=3),
        build_field("count", "number"),
        build_field("size", "radio", options=build_options("small")),
        build_field("day", "date"),
        build_field("absent", defaultValue="default"),
        build_field("items", "group", multiple=True, fields=[build_field("qty", "number", validation={"min": 1})]),
    ]
    answers = {"level": 0, "count": "x", "size": "huge", "day": "2027-02-30", "items": [{"qty": 2}, {"qty": 0}]}
    page = mount_element(form=build_form(*fields), initialAnswers=answers, compact=True)
    expect(page.locator(".error:not(:empty)")).to_have_text(
        [
            "Enter 1 or more.",
            "Enter a number.",
            "Choose from the options.",
            "Enter a complete date.",
            "Enter 1 or more.",
        ]
    )
    assert [box.input_value() for box in page.get_by_role("textbox").all()] == ["0", "x", "2027-02-30", "", "2", "0"]
    expect(page.get_by_role("radio", name="huge")).to_be_checked()


def test_read_only_state_lists_the_answers_and_masks_secrets(mount_element):
    fields = [
        build_field("size", "radio", options=build_options("small")),
        build_field("skipped", defaultValue="default"),
        build_field("key", hints={"display": "password"}),
        build_field("guests", "group", multiple=True, fields=[build_field("name")]),
    ]
    values = {"size": "small", "key": "hunter2", "guests": [{"name": "A"}, {"name": "B"}]}
    page = mount_element(form=build_form(*fields), values=values, readOnly=True)
    expect(page.locator(".summary-value")).to_have_text(["Small", "No answer", "••••••••", "1. Name: A\n2. Name: B"])
    expect(page.locator("button, input")).to_have_count(0)
    assert page.evaluate("element.submit()") is False
    assert find_violations(page) == []


def test_custom_controls_replace_a_type_and_a_variant(mount_element):
    script = """{ controls: Object.fromEntries(["number", "color"].map((name) => [name, ({ label, setValue }) => {
        const element = document.createElement("button");
        element.onclick = () => setValue(name === "color" ? "red" : 7);
        return { element, update: ({ value }) => (element.textContent = `${label} is ${value}`) };
    }])) }"""
    form = build_form(build_field("count", "number"), build_field("tint", hints={"variant": "color"}))
    page = mount_element(script, form=form, compact=True)
    for name in ("Count", "Tint"):
        page.get_by_role("button", name=f"{name} is undefined").click()
    expect(page.get_by_role("button", name="Count is 7")).to_be_visible()
    assert submit_element(page) == {"count": 7, "tint": "red"}
    page.evaluate("void (element.form = undefined)")
    assert page.evaluate("element.children.length") == 0


def test_messages_override_the_built_in_language(mount_element):
    page = mount_element(form=NAME_FORM, lang="de", messages={"submit": "Senden", "error.required": "Bitte antworten."})
    page.get_by_role("button", name="Senden").click()
    expect(page.locator(".error")).to_have_text("Bitte antworten.")
    page.evaluate("document.documentElement.lang = 'de'")
    page.evaluate("(form) => void Object.assign(element, { lang: '', form })", build_form(build_field("n", "number")))
    page.get_by_role("textbox").fill("5.000,5")
    assert page.evaluate("element.store.getState().data") == {"n": 5000.5}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("{}", {"kind": "inline", "dataUrl": "data:text/plain;base64,YWJj"}),
        (
            """{ uploadHandler: async ({ name, size, type }, { path }) =>
                ({ kind: "remote", name, size, mime: type, url: `https://example.com/${path}` }) }""",
            {"kind": "remote", "url": "https://example.com/scan"},
        ),
    ],
    ids=["inline", "handler"],
)
def test_file_is_inlined_or_passed_to_the_upload_handler(mount_element, script, expected):
    page = mount_element(script, form=build_form(build_field("scan", "file")))
    page.set_input_files("[type=file]", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"abc"})
    assert submit_element(page) == {"scan": {"name": "a.txt", "mime": "text/plain", "size": 3} | expected}


def test_host_rejection_keeps_the_form_open(mount_element):
    page = mount_element(form=NAME_FORM, values={"name": "Ann"})
    page.evaluate("""element.addEventListener("formwright-submit", ({ detail }) => detail.waitUntil(
        Promise.resolve({ errors: [{ path: "name", code: "taken", message: "That name is taken." }] })
    ), { once: true })""")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".error")).to_have_text("That name is taken.")
    page.keyboard.type("x")
    page.evaluate("""element.addEventListener("formwright-submit", ({ detail }) =>
        detail.waitUntil(Promise.reject(new Error("Failed to fetch"))), { once: true })""")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".notice.failure")).to_have_text("The answers were not sent. Please try again.")
    assert "x" in submit_element(page)["name"]


def test_press_that_starts_before_a_screen_was_seen_does_not_submit(mount_element):
    page = mount_element(form=build_form(build_field("name"), build_field("city")))
    page.evaluate("""() => {
        element.focusField("city");
        element.shadowRoot.querySelector(".next").dispatchEvent(new MouseEvent("mousedown", { detail: 1 }));
    }""")
    button = page.get_by_role("button", name="Submit")
    expect(button).to_be_enabled()
    button.dispatch_event("click", {"detail": 1})
    assert page.evaluate("events") == []
    assert submit_element(page) == {}


def test_buttons_do_not_cover_a_form_that_scrolls_into_view(mount_element):
    page = mount_element("{ style: 'margin-top: 80vh' }", form=NAME_FORM)
    expect(page.get_by_label("Name")).to_be_visible()
    expect(page.get_by_role("button", name="Submit")).not_to_be_in_viewport()


def test_embedded_html_runs_no_script_and_makes_no_request(mount_element, static_site):
    url, requested_paths = static_site
    styled_html = (
        '<style>:root { --pad: 7px } b { padding: var(--pad) }</style><b>Kept</b><a href="javascript:1">Link</a>'
    )
    html = styled_html + REQUESTING_HTML.replace("URL", f"{url}/loaded") + SCRIPTED_HTML
    preview = build_field("preview", "scale", min=74, max=75, previewHtml=html)
    page = mount_element(form=build_form(build_field("intro", "content", html=html), preview), compact=True)
    expect(page.get_by_text("Kept").first).to_have_css("padding", "7px")
    assert page.get_by_text("Link").first.get_attribute("href") is None
    page.wait_for_load_state("networkidle")
    assert [path for path in requested_paths if "loaded" in path] == []
    assert page.evaluate("window.ran") is None
