"""Serve the owner's list of forms, from which a form can be closed or deleted."""

from collections import deque

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from formwright.server.forms import FormState
from formwright.server.pages.localization import select_locale
from formwright.server.pages.pagination import get_page_number, select_page
from formwright.server.pages.rendering import render_page
from formwright.server.service import FormService

LIST_URL_FROM_ACTION = "../../results"
"""The list's URL relative to `/results/{id}/close` and `/results/{id}/delete`."""

_PAGE_SIZE = 50
_MAX_TITLE_LENGTH = 200


class FormListPage:
    def __init__(self, service: FormService) -> None:
        self._service = service

    async def show_forms(self, request: Request) -> Response:
        page_number, form_count = get_page_number(request), 0
        newest_states: deque[FormState] = deque(maxlen=page_number * _PAGE_SIZE)
        async for state in self._service.list_forms():
            newest_states.appendleft(state._replace(title=state.title[:_MAX_TITLE_LENGTH]))
            form_count += 1
        page = select_page(page_number, form_count, _PAGE_SIZE)
        states = list(newest_states)[form_count - page.stop : form_count - page.start]
        return render_page("form-list.html", locale=select_locale(request), states=states, page=page)

    async def close_form(self, request: Request) -> Response:
        await self._service.close_form(request.path_params["id"])
        return _redirect_to_list(request)

    async def delete_form(self, request: Request) -> Response:
        await self._service.delete_form(request.path_params["id"])
        return _redirect_to_list(request)


def _redirect_to_list(request: Request) -> Response:
    page_number = get_page_number(request)
    return RedirectResponse(LIST_URL_FROM_ACTION + (f"?page={page_number}" if page_number > 1 else ""), 303)
