"""Test the owner's pages: results, the list of forms, and signing in."""

import io
import re

import httpx
import pytest
from playwright.sync_api import expect

from formwright.server.authentication import create_sign_in_url
from tests.mcp.harness import build_group
from tests.page.harness import DESKTOP, PHONE, build_field, build_form, build_options, run_site
from tests.page.page_object import find_violations

SURVEY = build_form(
    build_field("size", "radio", options=build_options("small", "large"), allowCustom=True),
    build_field("days", "select", options=build_options("sat", "sun"), multiple=True),
    build_field("score", "scale", min=1, max=3),
    build_field("order", "rank", options=build_options("speed", "cost")),
    build_field("day", "date"),
    build_field("note", label="Any `code`?"),
    build_field("password", hints={"display": "password"}),
    persistent=True,
)
ANSWERS = [
    {"size": "small", "days": ["sat", "sun"], "score": 1, "order": ["cost", "speed"], "day": "2027-02-01"},
    {"size": "small", "days": ["sun"], "score": 3, "order": ["cost", "speed"], "day": "2027-01-31"},
    {"size": "<b>huge</b>", "score": 3, "order": ["speed", "cost"], "note": "<img src=x>", "password": "hunter2"},
    {},
]


@pytest.fixture
def new_owner_page(site, new_page):
    def new_owner_page(path, **options):
        page = new_page(**options)
        page.goto(create_sign_in_url(site.service.settings).replace("localhost", "127.0.0.1") + f"&next={path}")
        return page

    return new_owner_page


@pytest.fixture
def open_results(site, new_owner_page):
    def open_results(form, answer_sets, **options):
        form_id = site.create_form(form)
        site.submit_all(form_id, answer_sets)
        return new_owner_page(f"/results/{form_id}", **options)

    return open_results


def get_card_texts(page):
    return [" ".join(card.split()) for card in page.locator("section.card").all_inner_texts()]


def fetch_as_owner(site, path, **parameters):
    headers = {"Authorization": f"Bearer {site.service.settings.owner_credential}"}
    return httpx.get(site.url + path, params=parameters, headers=headers)


def test_each_question_type_has_its_summary(open_results):
    assert get_card_texts(open_results(SURVEY, ANSWERS)) == [
        "Size 3 of 4 answered Small 2 · 67% Large 0 · 0% Other 1 · 33% Latest <b>huge</b>",
        "Days 2 of 4 answered Sat 1 · 50% Sun 2 · 100%",
        "Score 3 of 4 answered Mean 2.33 Median 3 Lowest 1 Highest 3 1 1 2 0 3 2",
        "Order 3 of 4 answered Cost average place 1.3 Speed average place 1.7",
        "Day 2 of 4 answered 2027-01-31 1 · 50% 2027-02-01 1 · 50%",
        "Any code? 1 of 4 answered Latest <img src=x>",
        "Password 1 of 4 answered",
    ]


def test_percentages_and_mean_ranks_are_rounded_half_up(open_results):
    form = build_form(build_field("sure", "boolean"), SURVEY["fields"][3], persistent=True)
    orders = [["cost", "speed"]] * 6 + [["speed", "cost"]] * 2
    page = open_results(form, [{"sure": index == 0, "order": order} for index, order in enumerate(orders)])
    assert get_card_texts(page) == [
        "Sure 8 of 8 answered Yes 1 · 13% No 7 · 88%",
        "Order 8 of 8 answered Cost average place 1.3 Speed average place 1.8",
    ]


@pytest.mark.parametrize(
    ("values", "columns"),
    [
        ([0.1 + 0.2, 0.3, 0.3, -2], "-2 1 0.3 2 0.30000000000000004 1"),
        (range(-10, 40), "-10+ 5 -5+ 5 0+ 5 5+ 5 10+ 5 15+ 5 20+ 5 25+ 5 30+ 5 35+ 5"),
        ([index / 10 for index in range(13)], " ".join(f"{index / 10:g}+ 1" for index in range(13))),
        ([1.7e308, -1.7e308], "-1.7e+308 1 1.7e+308 1"),
        (
            range(987654321098765400, 987654321098765414),
            " ".join(f"987,654,321,098,765,{number}+ 2" for number in range(400, 414, 2)),
        ),
    ],
)
def test_histogram_bins_are_exact(open_results, values, columns):
    page = open_results(build_form(build_field("n", "number"), persistent=True), [{"n": value} for value in values])
    assert page.locator(".columns").inner_text().split() == columns.split()


def test_repeated_labels_are_qualified_by_their_objects(open_results):
    address = {"type": "object", "properties": {"city": {"type": "string", "title": "City"}}}
    schema = {
        "properties": {"home": address | {"title": "Home"}, "work": address | {"title": "Work"}},
        "persistent": True,
    }
    expect(open_results(schema, [{}]).locator("h2")).to_have_text(["Home › City", "Work › City"])


def test_groups_are_summarized_and_listed_at_every_depth(open_results):
    bags = build_group("bags", build_field("weight", "number"), build_field("pin"), multiple=True)
    guests = build_group("guests", build_field("meal", "radio", options=build_options("fish")), bags, multiple=True)
    form = build_form(build_group("home", build_field("city")), guests, persistent=True)
    entries = [{"meal": "fish", "bags": [{"weight": 1, "pin": "hunter2"}, {"weight": 2}]}, {}]
    page = open_results(form, [{"guests": [{"meal": "fish"}]}, {"home": {"city": "Oslo"}, "guests": entries}])
    assert get_card_texts(page) == [
        "Home › City 1 of 2 answered Latest Oslo",
        "Guests 2 of 2 answered Entries 3",
        "Guests › Meal 2 of 3 answered Fish 2 · 100%",
        "Guests › Bags 1 of 3 answered Entries 2",
        "Guests › Bags › Weight 2 of 2 answered Mean 1.5 Median 1.5 Lowest 1 Highest 2 1 1 2 1",
        "Guests › Bags › Pin 1 of 2 answered",
    ]
    page.get_by_role("link", name="2 responses").click()
    expect(page.locator("[open] > dl")).to_have_text(
        "Home City Oslo Guests Meal Fish Bags Weight 1 Pin •••••••• Weight 2"
    )
    assert ("hunter2" in page.content(), find_violations(page)) == (False, [])


def test_times_are_counted_by_hour_and_datetimes_by_day(open_results):
    form = build_form(
        build_field("at", "time"), build_field("on", "datetime"), build_field("site", "url"), persistent=True
    )
    answer_sets = [{"at": f"{9 + index // 12:02}:{index:02}"} for index in range(16)]
    answer_sets[0] |= {"on": "2027-03-01T23:30:00-08:00", "site": "https://example.com/ö"}
    assert get_card_texts(open_results(form, answer_sets)) == [
        "At 16 of 16 answered 09:00–09:59 12 · 75% 10:00–10:59 4 · 25%",
        "On 1 of 16 answered 2027-03-01 1 · 100%",
        "Site 1 of 16 answered Latest https://example.com/ö",
    ]


def test_large_answers_are_truncated(site):
    form_id = site.create_form(build_form(build_field("story"), build_field("tags", "list"), persistent=True))
    site.submit_all(
        form_id, [{"story": f"{index}" * 1_000_000, "tags": list(map(str, range(20_000)))} for index in range(6)]
    )
    for parameters, max_bytes in (({}, 100_000), ({"page": 1}, 2_000_000)):
        html = fetch_as_owner(site, f"/results/{form_id}", **parameters).text
        assert (html.count("5555…"), len(html) < max_bytes) == (1, True)


@pytest.mark.parametrize(("viewport", "theme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_responses_are_paginated_newest_first(open_results, viewport, theme):
    page = open_results(SURVEY, ANSWERS * 7, viewport=viewport, color_scheme=theme)
    assert find_violations(page) == []
    page.get_by_role("link", name="28 responses").click()
    expect(page.locator("summary strong")).to_have_text([f"Response {number}" for number in range(28, 3, -1)])
    page.get_by_role("link", name="Older").click()
    expect(page.locator("summary strong")).to_have_text(["Response 3", "Response 2", "Response 1"])
    expect(page.locator("[open] dd")).to_have_text(["<b>huge</b>", "3", "Speed Cost", "<img src=x>", "••••••••"])
    assert "hunter2" not in page.content()
    assert find_violations(page) == []


@pytest.mark.parametrize("page_number", ["0", "-1", "x", "", "9" * 5000], ids=lambda text: text[:5])
def test_invalid_page_number_is_clamped(site, page_number):
    form_id = site.create_form(SURVEY)
    site.submit_all(form_id, [{}])
    assert "Response 1" in fetch_as_owner(site, f"/results/{form_id}", page=page_number).text
    assert form_id in fetch_as_owner(site, "/results", page=page_number).text


def test_ephemeral_form_shows_its_submission(open_results):
    expect(open_results(build_form(build_field("name")), [{"name": "Ann"}]).locator("dd")).to_have_text("Ann")


def test_form_list_links_closes_and_deletes_forms(site, new_owner_page):
    form_id = site.create_form(SURVEY | {"title": "<i>Listed</i>"})
    site.submit_all(form_id, ANSWERS)
    page = new_owner_page("/results", viewport=PHONE)
    row = page.get_by_role("article").filter(has_text="<i>Listed</i>")
    expect(page.get_by_role("article").first).to_contain_text("<i>Listed</i> Open 4 responses")
    assert find_violations(page) == []
    row.get_by_role("link").click()
    expect(page.get_by_role("link", name="4 responses")).to_be_visible()
    page.get_by_role("link", name="Forms").click()

    row.get_by_role("button", name="Close").click()
    expect(row).to_contain_text("Closed 4 responses")
    row.get_by_role("button", name="Delete").click()
    assert find_violations(page) == []
    assert fetch_as_owner(site, f"/results/{form_id}").status_code == 200
    row.get_by_role("button", name="Yes, delete").click()
    expect(row).to_have_count(0)
    assert fetch_as_owner(site, f"/results/{form_id}").status_code == 404


def test_form_list_is_paginated_newest_first():
    with run_site() as site:
        form_ids = [site.create_form(build_form(build_field("name"))) for _ in range(52)]
        pages = [fetch_as_owner(site, "/results", page=number).text for number in (1, 2)]
    listed_ids = [re.findall(r'<a href="results/(\w+)"', html) for html in pages]
    assert listed_ids == [form_ids[:1:-1], form_ids[1::-1]]


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", "/results"), ("GET", "/results/{}"), ("POST", "/results/{}/close"), ("POST", "/results/{}/delete")],
)
def test_owner_routes_reject_anonymous_requests(site, method, path):
    form_id = site.create_form(SURVEY | {"title": "Private title"})
    response = httpx.request(method, site.url + path.format(form_id), headers={"Origin": site.url})
    assert (response.status_code, "Private title" in response.text) == (401, False)
    assert site.run_coroutine(site.service.get_form_state(form_id)).status == "pending"


def test_sign_in_returns_to_the_requested_url_and_allows_downloads(new_page):
    with run_site(secret="s3cret é&") as site:
        form_id = site.create_form(build_form(build_field("scan", "file"), persistent=True))
        upload = site.run_coroutine(site.service.upload_file(form_id, "scan.txt", "text/plain", io.BytesIO(b"private")))
        site.submit_all(form_id, [{"scan": upload}])
        page, url = new_page(), f"{site.url}/results/{form_id}?page=1"
        assert page.goto(url).status == 401
        for secret in ("wrong", "s3cret é&"):
            assert "scan.txt" not in page.content()
            assert find_violations(page) == []
            page.get_by_label("WEBHOOK_SECRET").fill(secret)
            with page.expect_navigation():
                page.keyboard.press("Enter")
        assert page.url == url
        for link_name, content in (("Download CSV", b"submission_id"), ("scan.txt", b"private")):
            with page.expect_download() as download:
                page.get_by_role("link", name=link_name).click()
            assert content in download.value.path().read_bytes()
