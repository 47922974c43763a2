"""Route the pages that a browser opens: forms, their scripts, status pages and the owner's pages."""

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from formwright.server.pages.form import FormPages
from formwright.server.pages.owner_routes import create_owner_routes
from formwright.server.pages.scripts import serve_bundle
from formwright.server.service import FormService


def create_page_routes(service: FormService) -> list[Route]:
    """Return routes that the access middleware leaves public. The owner's pages check credentials themselves."""
    form_pages = FormPages(service)
    middleware = [Middleware(GZipMiddleware)]
    return [
        Route("/", form_pages.serve_home),
        Route("/forms/{id}", form_pages.serve_form, middleware=middleware),
        Route("/forms/{id}/thanks", form_pages.serve_thanks, middleware=middleware),
        Route("/forms/{id}/validator.js", form_pages.serve_validator, middleware=middleware),
        Route("/assets/{name}.js", serve_bundle, middleware=middleware),
        *create_owner_routes(service),
    ]
