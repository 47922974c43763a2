"""Test keys, navigation, conditions, validation and languages on the form page."""

import pytest
from playwright.sync_api import expect

from tests.page.harness import PHONE, build_field, build_form, build_options
from tests.page.page_object import find_violations

ACTION_FIELD = build_field("action", "radio", options=build_options("keep", "amend", "drop"))


def pause_clock(form_page):
    form_page.page.clock.install(time=0)
    form_page.page.clock.pause_at(10)


def test_typing_a_comment_triggers_no_shortcut(open_form):
    form = build_form(
        ACTION_FIELD,
        build_field("score", "scale", min=0, max=10),
        build_field("why", commentOn="action"),
        build_field("how", commentOn="score", hints={"display": "textarea"}),
    )
    form_page = open_form(form)
    form_page.press_keys("a", "Tab", "Tab", "Tab")
    form_page.type_text("b c back")
    form_page.press_keys("Enter")
    form_page.expect_heading("Score")
    form_page.press_keys("9")
    form_page.get_by_role("textbox", "How").click()
    form_page.type_text("1 0\n5")
    assert form_page.submit_form() == {"action": "keep", "score": 9, "why": "b c back", "how": "1 0\n5"}


def test_back_and_arrow_keys_keep_answers_and_never_submit(open_form):
    form_page = open_form(build_form(build_field("first"), build_field("second")))
    form_page.type_text("one")
    form_page.press_keys("ArrowDown")
    form_page.expect_heading("Second")
    form_page.press_keys("ArrowDown", "ArrowUp")
    expect(form_page.get_by_role("textbox", "First")).to_have_value("one")
    form_page.press_keys("Enter")
    form_page.get_by_role("button", "Back").press("Enter")
    form_page.expect_heading("First")
    assert form_page.list_submissions() == []


def test_selection_advances_automatically_but_never_submits(open_form):
    form_page = open_form(build_form(ACTION_FIELD, build_field("sure", "boolean")))
    form_page.page.clock.install()
    form_page.press_keys("Tab", "ArrowDown")
    form_page.page.clock.run_for(5000)
    expect(form_page.get_by_role("radio", "Amend")).to_be_checked()
    form_page.press_keys("c")
    form_page.expect_heading("Sure")
    form_page.press_keys("n")
    form_page.page.clock.run_for(5000)
    expect(form_page.get_by_role("radio", "No")).to_be_checked()
    assert form_page.list_submissions() == []
    assert form_page.submit_form() == {"action": "drop", "sure": False}


def test_enter_right_after_an_automatic_advance_is_ignored(open_form):
    form_page = open_form(build_form(ACTION_FIELD, build_field("note"), build_field("last")))
    pause_clock(form_page)
    form_page.press_keys("a")
    form_page.page.clock.run_for(500)
    form_page.expect_heading("Note")
    form_page.press_keys("Enter")
    form_page.type_text("kept")
    expect(form_page.get_by_role("textbox", "Note")).to_have_value("kept")


def test_transitions_lose_no_keystroke_and_a_double_click_advances_once(open_form):
    form_page = open_form(
        build_form(build_field("first"), build_field("second"), build_field("third"), build_field("fourth")),
        reduced_motion="no-preference",
    )
    form_page.type_text("one\ntwo")
    form_page.next_button.dblclick()
    form_page.expect_heading("Third")
    expect(form_page.page.locator(".screen")).to_have_count(1)
    form_page.type_text("three\n")
    assert form_page.submit_form() == {"first": "one", "second": "two", "third": "three"}


def test_enter_focuses_the_next_question_of_a_section(open_form):
    sections = [{"id": "you", "title": "You", "fieldIds": ["name", "action", "town"]}]
    form_page = open_form(
        build_form(build_field("town"), ACTION_FIELD, build_field("name", required=True), sections=sections)
    )
    form_page.press_keys("Enter")
    expect(form_page.errors).to_have_text(["Please answer this."])
    form_page.type_text("Ann\nb\nOslo\n")
    assert form_page.wait_for_submission()["answers"] == {"name": "Ann", "action": "amend", "town": "Oslo"}


def test_a_link_opens_a_question_but_cannot_skip_a_required_one(open_form):
    form_page = open_form(build_form(build_field("name", required=True), build_field("lastOne")), "?q=LASTONE")
    form_page.expect_heading("Lastone")
    form_page.click_next()
    form_page.expect_heading("Name")
    expect(form_page.errors).to_have_text(["Please answer this."])


def test_hidden_answers_are_kept_but_not_submitted(open_form):
    form_page = open_form(
        build_form(
            build_field("pets", "boolean"),
            build_field("kind", required=True, showIf={"field": "pets", "equals": True}),
            build_field("breed", required=True, showIf={"field": "kind", "notEmpty": True}),
            presentation="page",
        )
    )
    form_page.get_by_role("radio", "Yes").check()
    form_page.get_by_role("textbox", "Kind").fill("dog")
    form_page.get_by_role("radio", "No").check()
    expect(form_page.get_by_role("textbox", "Breed")).to_be_hidden()
    form_page.get_by_role("radio", "Yes").check()
    expect(form_page.get_by_role("textbox", "Breed")).to_be_visible()
    form_page.get_by_role("radio", "No").check()
    with form_page.page.expect_request("**/submit") as request_info:
        form_page.click_next()
    assert request_info.value.post_data_json == {"answers": {"pets": False}}


def test_editing_from_the_review_returns_to_the_review(open_form):
    form_page = open_form(build_form(*(build_field(name, defaultValue="x") for name in "abcdef")), "?q=f")
    form_page.click_next()
    form_page.get_by_role("button", "B x").click()
    form_page.get_by_role("textbox", "B").fill("changed")
    form_page.press_keys("Enter")
    form_page.expect_heading("Check your answers")
    assert form_page.submit_form() == {**dict.fromkeys("acdef", "x"), "b": "changed"}


def test_untouched_fields_submit_their_displayed_values(open_form):
    form_page = open_form(
        build_form(
            build_field("order", "rank", options=build_options("a", "b"), required=True),
            build_field("preview", "scale", min=1, max=4, previewHtml="{{value}} is {{percent}}", required=True),
            build_field("switch", "boolean", hints={"display": "toggle"}, required=True),
            build_field("wide", "scale", min=0, max=100),
            build_field("cleared", "radio", options=build_options("a", "b"), defaultValue="a"),
            build_field(
                "own",
                "select",
                options=build_options("a"),
                multiple=True,
                allowCustom=True,
                defaultValue=["x", "a", "y"],
            ),
            build_field("fixed", "radio", options=build_options("a", "b"), defaultValue="b", disabled=True),
            build_field("unranked", "rank", options=build_options("a", "b"), readOnly=True),
            build_field("__proto__", defaultValue="safe"),
            presentation="page",
        )
    )
    expect(form_page.page.get_by_text("3 is 66.67")).to_be_visible()
    form_page.get_by_role("slider", "Wide").press("End")
    for _ in ("wide", "cleared"):
        form_page.page.get_by_role("button", name="Clear", exact=True).first.click()
    expected = {"order": ["a", "b"], "preview": 3, "switch": False, "own": ["x", "a", "y"], "fixed": "b"}
    assert form_page.submit_form() == {**expected, "__proto__": "safe"}


def test_each_error_is_displayed_at_its_field(open_form):
    form_page = open_form(
        build_form(
            build_field("maximum", "number", validation={"max": 10}),
            build_field("grouped", "number"),
            build_field("zip", validation={"pattern": r"^\d{5}$", "patternMessage": "Five digits."}),
            build_field(
                "few",
                "select",
                options=build_options("a", "b", "c"),
                multiple=True,
                maxSelect=2,
                defaultValue=["a", "b"],
            ),
            build_field("day", "date"),
            presentation="page",
            respondent={"required": False},
        )
    )
    for name, text in {"email": "nobody", "Maximum": "999", "Grouped": "1,00", "Zip": "123"}.items():
        form_page.get_by_role("textbox", name).fill(text)
    form_page.get_by_role("checkbox", "C").check()
    form_page.page.get_by_label("Day").press_sequentially("04")
    form_page.click_next()
    expect(form_page.errors).to_have_text(
        [
            "Enter an email address, like name@example.com.",
            "Enter 10 or less.",
            "Enter a number.",
            "Five digits.",
            "Give at most 2 answers.",
            "Enter a complete date.",
        ]
    )
    expect(form_page.get_by_role("textbox", "email")).to_be_focused()
    expect(form_page.get_by_role("textbox", "Maximum")).to_have_attribute("aria-invalid", "true")


def test_error_persists_after_keyup(open_form):
    form_page = open_form(build_form(build_field("day", "date", required=True)))
    form_page.press_keys("Enter")
    expect(form_page.errors).to_have_text(["Please answer this."])


def test_exponential_pattern_does_not_freeze_the_page(open_form):
    form_page = open_form(build_form(build_field("word", validation={"pattern": "^((a+))+$"})))
    form_page.get_by_role("textbox", "Word").fill("a" * 60 + "!")
    form_page.click_next()
    expect(form_page.errors).to_have_count(1)
    form_page.get_by_role("textbox", "Word").fill("aaa")
    assert form_page.submit_form() == {"word": "aaa"}


def test_rejected_file_is_named_and_the_others_are_kept(open_form):
    form_page = open_form(build_form(build_field("scans", "file", multiple=True, accept=".PDF", maxSizeBytes=10)))
    files = {"a.pdf": b"a", "b.exe": b"b", "c.pdf": b"c", "d.pdf": b"d" * 11}
    for names, error in (
        (["a.pdf", "b.exe"], "b.exe: This kind of file is not accepted."),
        (["c.pdf", "d.pdf"], "d.pdf: A file can be 10 bytes at most."),
    ):
        payloads = [{"name": name, "mimeType": "application/pdf", "buffer": files[name]} for name in names]
        form_page.page.set_input_files("[type=file]", payloads)
        expect(form_page.page.locator(".files [aria-busy]")).to_have_count(0)
        expect(form_page.errors).to_have_text([error])
    form_page.get_by_role("button", "Remove a.pdf").click()
    assert [file["name"] for file in form_page.submit_form()["scans"]] == ["c.pdf"]


def test_the_largest_form_opens_and_its_last_option_can_be_found(open_form):
    chain = [build_field(f"f{index}", showIf={"field": f"f{index + 1}", "notEmpty": True}) for index in range(1998)]
    large_select = build_field("many", "select", options=build_options(*(f"option {index}" for index in range(5000))))
    form_page = open_form(build_form(*chain, build_field("f1998"), large_select, presentation="page"))
    form_page.get_by_role("searchbox", "Many").fill("4999")
    form_page.get_by_role("radio", "Option 4999").check()
    assert form_page.submit_form() == {"many": "option 4999"}


def test_markup_in_labels_is_rendered_as_text(open_form):
    markup = "</script><img src=x><b>bold</b>"
    choice = {"value": "a", "label": markup, "description": markup}
    field = {"id": "a", "type": "radio", "label": f"Use `a<b` {markup}", "description": markup, "options": [choice]}
    form_page = open_form(build_form(field, title=markup, description=markup, submitLabel=markup))
    expect(form_page.page.locator(".label code")).to_have_text("a<b")
    expect(form_page.get_by_role("button", markup)).to_be_visible()
    assert form_page.page.locator("img, b").count() == 0
    assert form_page.page.title() == markup


@pytest.mark.parametrize(("language", "locale"), [("fr-CA", "en-US"), (None, "fr-FR")])
def test_french_messages_and_decimal_comma(open_form, language, locale):
    form = build_form(build_field("oui", "boolean"), build_field("prix", "number"), presentation="page", respondent={})
    form_page = open_form({**form, "language": language} if language else form, locale=locale)
    form_page.type_text("Anne\na@b..c\n")
    expect(form_page.errors).to_have_text(["Saisissez une adresse e-mail, comme nom@example.com."])
    form_page.get_by_role("textbox", "Votre e-mail").fill("anne@example.com")
    form_page.type_text("\no\n1 234,5")
    assert form_page.submit_form() == {"oui": True, "prix": 1234.5}
    assert form_page.wait_for_submission()["respondent"] == {"name": "Anne", "email": "anne@example.com"}
    form_page.expect_heading("Merci")


def test_blank_captions_fall_back_to_built_in_messages(open_form):
    form = build_form(build_field("sure", "boolean", yesLabel=""), title=" ", submitLabel=" ", language="plain English")
    form_page = open_form(form)
    expect(form_page.get_by_role("radio", "Yes")).to_be_visible()
    expect(form_page.get_by_role("button", "Submit")).to_be_visible()
    assert find_violations(form_page.page) == []


def test_right_to_left_form_is_mirrored(open_form):
    scale = {"id": "a", "type": "scale", "label": "ما مدى رضاك؟", "min": 1, "max": 3}
    form_page = open_form(build_form(scale, title="استبيان", language="ar"), viewport=PHONE)
    assert (
        form_page.get_by_role("radio", "1").bounding_box()["x"]
        > form_page.get_by_role("radio", "3").bounding_box()["x"]
    )
    expect(form_page.page.get_by_text(scale["label"])).to_have_attribute("lang", "ar")
    assert find_violations(form_page.page) == []


def test_formloop_spec_is_rendered_and_submitted(open_form):
    group = {
        "kind": "group",
        "title": "Rule 1",
        "questions": [{"kind": "yn", "title": "Keep?"}, {"kind": "text", "title": "Why?"}],
    }
    choice = {
        "kind": "mc",
        "id": "size",
        "title": "Size",
        "options": ["S", "L"],
        "comment": {"id": "note", "label": "Note"},
    }
    form_page = open_form({"title": "Audit", "blocks": [{"kind": "html", "html": "<h2>Read this</h2>"}, group, choice]})
    form_page.expect_heading("Read this")
    form_page.type_text("\ny\nIt works\nb")
    form_page.get_by_role("textbox", "Note").fill("Roomy")
    assert form_page.submit_form() == {"g2__q1": True, "g2__q2": "It works", "size": "L", "note": "Roomy"}


def test_click_immediately_after_screen_change_does_not_submit(open_form):
    form_page = open_form(build_form(ACTION_FIELD, build_field("note")))
    pause_clock(form_page)
    form_page.get_by_role("radio", "Keep").click()
    form_page.page.clock.run_for(500)
    form_page.expect_heading("Note")
    form_page.next_button.click(force=True)
    form_page.type_text("still here")
    assert form_page.submit_form() == {"action": "keep", "note": "still here"}


def test_second_enter_does_not_submit_an_unseen_screen(open_form):
    form_page = open_form(build_form(build_field("name"), build_field("note")))
    pause_clock(form_page)
    form_page.type_text("Ann\n\nstill here\n")
    assert form_page.wait_for_submission()["answers"] == {"name": "Ann", "note": "still here"}


def test_browser_back_and_forward_move_between_screens(open_form):
    form_page = open_form(build_form(build_field("first"), build_field("second"), build_field("third")))
    form_page.type_text("one\ntwo\n")
    form_page.get_by_role("button", "Back").click()
    form_page.expect_heading("Second")
    form_page.page.wait_for_function("() => history.state.step === '1'")
    form_page.page.go_back()
    expect(form_page.get_by_role("textbox", "First")).to_have_value("one")
    form_page.page.go_forward()
    expect(form_page.get_by_role("textbox", "Second")).to_have_value("two")
