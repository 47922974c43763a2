"""Run a form server and Chromium for the page's tests and its benchmark."""

import asyncio
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from anyio.from_thread import start_blocking_portal
from playwright.sync_api import sync_playwright

from formwright.frontend.documents import read_document
from formwright.server.app import create_app
from formwright.server.runner import bind_socket, serve_in_background
from formwright.server.service import FormService
from formwright.server.settings import Settings
from formwright.server.stores import open_store
from tests.support.submissions import read_submissions

EVERY_TYPE = read_document(Path(__file__).with_name("every_type.yaml")).data
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 320, "height": 640}
# Without the last flag, each browser context starts a renderer process for the address bar's popups.
_CHROMIUM_ARGUMENTS = ["--disable-gpu", "--disable-quic", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]


def build_form(*fields, **rest):
    return {"version": "1.2", "title": "A form", "fields": list(fields), **rest}


def build_field(id, type="text", *, required=False, **rest):
    """Return a field whose label is its capitalized `id`."""
    rest["validation"] = {"required": required, **rest.get("validation", {})}
    return {"id": id, "type": type, "label": id.capitalize(), **rest}


def build_options(*values):
    return [{"value": value, "label": value.capitalize()} for value in values]


class Site:
    """Call a running server's service as the owner of its forms."""

    def __init__(self, portal, service, url):
        self.service, self.url, self._portal = service, url, portal

    def run_coroutine(self, coroutine):
        return self._portal.call(lambda: coroutine)

    def create_form(self, form, **options):
        return self.run_coroutine(self.service.create_form(form, **options))["form_id"]

    def submit_all(self, form_id, answer_sets, respondent=None):
        async def submit_batches():
            for start in range(0, len(answer_sets), 500):
                batch = answer_sets[start : start + 500]
                await asyncio.gather(*(self.service.submit_answers(form_id, answers, respondent) for answers in batch))

        self.run_coroutine(submit_batches())

    def list_submissions(self, form_id):
        return self.run_coroutine(read_submissions(self.service, form_id))


@contextmanager
def run_site(**settings):
    listener = bind_socket("127.0.0.1", 0)
    port = listener.getsockname()[1]
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(open_store("memory")) as store:
        service = FormService(store, Settings(port=port, **settings))
        with portal.wrap_async_context_manager(serve_in_background(create_app(service), listener)):
            yield Site(portal, service, f"http://127.0.0.1:{port}")


@contextmanager
def launch_chromium():
    executable = shutil.which("chromium")
    assert executable, "The executable 'chromium' is not on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=_CHROMIUM_ARGUMENTS)


def measure_transfer_sizes(page, url):
    """Return the bytes transferred, headers included, for each request that opening `url` makes."""
    requests = []
    page.on("request", lambda request: requests.append(request))
    page.goto(url, wait_until="networkidle")
    sizes = {request.url: request.sizes() for request in requests}
    return {url: size["responseHeadersSize"] + size["responseBodySize"] for url, size in sizes.items()}


@contextmanager
def serve_directory(directory):
    """Serve the files in `directory`. Yield the base URL and the list of requested paths."""
    requested_paths = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requested_paths.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=directory)) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requested_paths
        finally:
            server.shutdown()
