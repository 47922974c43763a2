"""Measure the form page's size and speed in Chromium, and the results page with 100,000 submissions."""

import time
from collections.abc import Iterator
from urllib.request import Request, urlopen

from benchmarks.measurement import Metric, measure_call_seconds
from tests.page.harness import EVERY_TYPE, build_field, build_form, launch_chromium, measure_transfer_sizes, run_site

SUBMISSION_COUNT = 100_000
KEYSTROKE_TIMING_SCRIPT = """() => {
    const input = document.querySelector("formwright-form").shadowRoot.querySelector("input");
    const start = performance.now();
    for (let count = 0; count < 20; count++) {
        input.value += "a";
        input.dispatchEvent(new Event("input"));
        input.getBoundingClientRect();
    }
    return (performance.now() - start) / 20;
}"""


def collect_metrics() -> Iterator[Metric]:
    with run_site() as site, launch_chromium() as browser:

        def measure_get_ms(path: str, round_count: int = 7) -> float:
            headers = {"Authorization": f"Bearer {site.service.settings.owner_credential}"}
            return 1000 * measure_call_seconds(
                lambda: urlopen(Request(site.url + path, headers=headers)).read(), round_count
            )

        path = f"/forms/{site.create_form(EVERY_TYPE)}"
        sizes = measure_transfer_sizes(browser.new_page(), site.url + path)
        yield Metric("form page with every field type, on the wire", sum(sizes.values()) / 1000, "kB", maximum=45)
        yield Metric("form page, requests", len(sizes), "requests", maximum=3)
        pattern_field = build_field("postcode", validation={"pattern": "^[0-9]{5}$"})
        pattern_form_id = site.create_form({**EVERY_TYPE, "fields": [*EVERY_TYPE["fields"], pattern_field]})
        sizes = measure_transfer_sizes(browser.new_page(), f"{site.url}/forms/{pattern_form_id}")
        yield Metric("the same with a pattern, on the wire", sum(sizes.values()) / 1000, "kB")
        yield Metric("serve the form page", measure_get_ms(path), "ms")

        for field_count in (20, 2000):
            form_id = site.create_form(
                build_form(*(build_field(f"f{index}") for index in range(field_count)), presentation="page")
            )
            page = browser.new_page()
            start_time = time.perf_counter()
            page.goto(f"{site.url}/forms/{form_id}")
            page.evaluate("new Promise(requestAnimationFrame)")
            yield Metric(f"open {field_count} fields on one page", 1000 * (time.perf_counter() - start_time), "ms")
            yield Metric(f"one keystroke among {field_count} fields", page.evaluate(KEYSTROKE_TIMING_SCRIPT), "ms")

        form_id = site.create_form({**EVERY_TYPE, "persistent": True})
        fixed_answers = {
            "hero": "bold",
            "tone": "warm",
            "beta": False,
            "speakers": [{"name": "A"}],
            "priorities": ["cost", "looks", "speed"],
        }
        varied_answers = (
            {"name": f"Name {index}", "budget": index / 4, "confidence": index % 11}
            for index in range(SUBMISSION_COUNT)
        )
        site.submit_all(form_id, [fixed_answers | answers for answers in varied_answers])
        yield Metric("results of 100,000 submissions, charts", measure_get_ms(f"/results/{form_id}", 1), "ms")
        yield Metric("results of 100,000 submissions, one page", measure_get_ms(f"/results/{form_id}?page=9"), "ms")
