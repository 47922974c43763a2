"""Divide a chronological list into pages, newest first."""

from math import ceil
from typing import NamedTuple

from starlette.requests import Request


class Page(NamedTuple):
    number: int
    page_count: int
    start: int
    stop: int
    """The page's items are the slice `start:stop` of the list, which is oldest first."""


def get_page_number(request: Request) -> int:
    """Return the `page` query parameter, or 1 unless it is a positive integer."""
    text = request.query_params.get("page", "")
    return max(int(text[:12]), 1) if text.isdecimal() else 1


def select_page(number: int, item_count: int, page_size: int) -> Page:
    """Return page `number`, or the last page if there are fewer."""
    page_count = max(ceil(item_count / page_size), 1)
    number = min(number, page_count)
    stop = item_count - (number - 1) * page_size
    return Page(number, page_count, max(stop - page_size, 0), stop)
