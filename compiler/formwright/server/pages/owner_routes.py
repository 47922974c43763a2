"""Route the owner's pages, which authorize each request themselves."""

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from formwright.server.pages.form_list import LIST_URL_FROM_ACTION, FormListPage
from formwright.server.pages.results import ResultsPage
from formwright.server.pages.sign_in import SignInPage
from formwright.server.service import FormService


def create_owner_routes(service: FormService) -> list[Route]:
    form_list, results, sign_in = FormListPage(service), ResultsPage(service), SignInPage(service)
    compressed = [Middleware(GZipMiddleware, compresslevel=6)]
    routes = []
    for path, page in (("/results", form_list.show_forms), ("/results/{id}", results.show_results)):
        routes.append(Route(path, sign_in.require_owner(page), middleware=compressed))
        routes.append(Route(path, sign_in.submit_credential, methods=["POST"]))
    for path, action in (
        ("/results/{id}/close", form_list.close_form),
        ("/results/{id}/delete", form_list.delete_form),
    ):
        routes.append(Route(path, sign_in.require_owner(action, LIST_URL_FROM_ACTION), methods=["POST"]))
    return routes
