"""Serve a form's results to its owner: a chart for each question, or a page of submissions.

Decoding, aggregation and rendering run in worker threads, because their cost depends on what respondents sent.
"""

import asyncio
from collections.abc import Mapping
from contextlib import closing
from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import Response

from formwright.json_values import JsonObject
from formwright.server.encoded_submission import is_large_batch
from formwright.server.forms import FormState
from formwright.server.headings import get_section_titles, qualify_repeated_headings
from formwright.server.pages.localization import select_locale
from formwright.server.pages.number_statistics import NumberStore
from formwright.server.pages.pagination import get_page_number, select_page
from formwright.server.pages.rendering import render_page
from formwright.server.pages.summaries import Summary, add_answers, create_summaries
from formwright.server.pages.truncation import truncate_value
from formwright.server.service import FormService
from formwright.server.worker import run_in_worker

_PAGE_SIZE = 25
_MAX_PAGE_LENGTH = 2_000_000
"""The characters of answers on one page, divided evenly among its submissions."""


class ResultsPage:
    def __init__(self, service: FormService) -> None:
        self._service = service

    async def show_results(self, request: Request) -> Response:
        form_id, locale = request.path_params["id"], select_locale(request)
        state = await self._service.get_form_state(form_id)
        if not state.count:  # This includes an expired form, whose questions may be gone.
            return render_page("results.html", locale=locale, state=state)
        served_form = await self._service.get_served_form(form_id)
        questions = served_form.questionnaire.questions
        labels = {id: question.label for id, question in questions.items()}
        headings = qualify_repeated_headings(labels, get_section_titles(served_form.form))
        with closing(NumberStore()) as numbers:
            summaries = await asyncio.to_thread(create_summaries, questions, locale, numbers)
            context: dict[str, Any] = {"locale": locale, "state": state, "summaries": summaries, "headings": headings}
            if state.persistent and "page" not in request.query_params:
                async for batch in self._service.iterate_submission_batches(form_id, stop=state.count):
                    await asyncio.to_thread(_aggregate_batch, summaries, batch)
                return await asyncio.to_thread(render_page, "summary.html", **context)
        return await self._render_submissions(state, get_page_number(request), context)

    async def _render_submissions(self, state: FormState, page_number: int, context: dict[str, Any]) -> Response:
        page = select_page(page_number, state.count, _PAGE_SIZE)
        max_length = _MAX_PAGE_LENGTH // max(page.stop - page.start, 1)
        submissions = []
        async for batch in self._service.iterate_submission_batches(state.form_id, page.start, page.stop):
            run_job = run_in_worker if is_large_batch(batch) else asyncio.to_thread
            submissions += await run_job(_decode_batch, batch, max_length)
        newest_first = list(enumerate(submissions, page.start + 1))[::-1]
        return await asyncio.to_thread(render_page, "responses.html", **context, submissions=newest_first, page=page)


def _aggregate_batch(summaries: Mapping[str, Summary], batch: list[bytes]) -> None:
    for entry in batch:
        add_answers(summaries, orjson.loads(entry)["answers"])


def _decode_batch(batch: list[bytes], max_length: int) -> list[JsonObject]:
    submissions = []
    for entry in batch:
        submission = orjson.loads(entry)
        submission.pop("document", None)
        # A list item takes a few bytes in JSON and far more in HTML.
        if len(entry) > max_length // 4:
            submission["answers"] = truncate_value(submission["answers"], max_length)
        submissions.append(submission)
    return submissions
