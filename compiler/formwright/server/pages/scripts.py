"""Serve the form page's two scripts: the bundled element, and the validator of the form's surface."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from importlib.resources import files

import brotli  # type: ignore[import-untyped]
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from formwright.converters.definition import get_validator
from formwright.emit.validators import emit_javascript_validator
from formwright.runtime.answers.question import Question
from formwright.runtime.answers.values import list_answer_parts
from formwright.runtime.form_validator import FormValidator
from formwright.server.forms import ServedForm

_BUNDLE = "page"
_FULL_BUNDLE = "page-full"
"""Adds the step-limited regular expression engine, and the intrinsics that no built-in answer check calls."""
_RUNTIME_CALL = re.compile(r"\bruntime\.(\w+)")
_PATTERN_CALL = re.compile(r"\bruntime\.\w+Pattern\(.*")

_SCRIPT_BROTLI_QUALITY = 11
_HTML_BROTLI_QUALITY = 5
"""A script is compressed once, and HTML for each request."""
_VERSION_LENGTH = 12
_MAX_CACHED_VALIDATORS = 16


class Script:
    def __init__(self, source: str) -> None:
        self.content = source.encode()
        self.version = hashlib.sha256(self.content).hexdigest()[:_VERSION_LENGTH]
        """The script's URL carries this hash as `?v=`."""

    @cached_property
    def brotli_content(self) -> bytes:
        return bytes(brotli.compress(self.content, quality=_SCRIPT_BROTLI_QUALITY))


def select_scripts(served_form: ServedForm) -> tuple[str, Script]:
    """Return the path of the form's bundle relative to the server's root, and the form's validator script."""
    validator = get_validator(served_form.definition.spec)
    needs_full_bundle = _needs_full_runtime(validator) or _has_patterns(served_form.questionnaire.questions.values())
    name = _FULL_BUNDLE if needs_full_bundle else _BUNDLE
    bundle_path = f"assets/{name}.js?v={_load_bundle(name).version}"
    return bundle_path, _build_validator_script(validator, f"../../{bundle_path}")


def serve_bundle(request: Request) -> Response:
    """Not a coroutine, so that Starlette runs the first compression in a thread."""
    if request.path_params["name"] not in (_BUNDLE, _FULL_BUNDLE):
        raise HTTPException(404)
    return create_script_response(request, _load_bundle(request.path_params["name"]))


def create_script_response(request: Request, script: Script) -> Response:
    is_current = request.query_params.get("v") == script.version
    headers = {"Cache-Control": "private, max-age=31536000, immutable" if is_current else "no-store"}
    response = Response(script.content, headers=headers, media_type="text/javascript")
    return _set_brotli_body(response, script.brotli_content) if _accepts_brotli(request) else response


def compress_page(request: Request, response: Response) -> Response:
    if not _accepts_brotli(request):
        return response
    return _set_brotli_body(response, brotli.compress(response.body, quality=_HTML_BROTLI_QUALITY))


def _accepts_brotli(request: Request) -> bool:
    return "br" in request.headers.get("accept-encoding", "").replace(" ", "").split(",")


def _set_brotli_body(response: Response, body: bytes) -> Response:
    response.body = body
    response.headers.update({"Content-Length": str(len(body)), "Content-Encoding": "br", "Vary": "Accept-Encoding"})
    return response


def _has_patterns(questions: Iterable[Question]) -> bool:
    return any(
        _has_patterns(question.children.values())
        if question.children
        else any("pattern" in part for part in list_answer_parts(question.answer))
        for question in questions
    )


@lru_cache(maxsize=_MAX_CACHED_VALIDATORS)
def _needs_full_runtime(validator: FormValidator) -> bool:
    """Return whether `validator` calls a function that the small bundle lacks, or matches a pattern of its own."""
    module, built_in_module = (
        emit_javascript_validator(source.spec, runtime_path="", answers_only=True)
        for source in (validator, get_validator(None))
    )
    export_clause = _load_bundle(_BUNDLE).content.rpartition(b"export{")[2].decode()
    return not (
        set(_RUNTIME_CALL.findall(module)) <= set(re.findall(r"\w+", export_clause))
        and set(_PATTERN_CALL.findall(module)) <= set(_PATTERN_CALL.findall(built_in_module))
    )


@cache
def _load_bundle(name: str) -> Script:
    return Script(files("formwright").joinpath("generated", "web", f"{name}.js").read_text(encoding="utf-8"))


@lru_cache(maxsize=_MAX_CACHED_VALIDATORS)
def _build_validator_script(validator: FormValidator, bundle_url: str) -> Script:
    """Return the page's entry module. It takes its runtime from the bundle, which saves a request."""
    module = emit_javascript_validator(validator.spec, runtime_path=bundle_url, answers_only=True)
    statements = (line.lstrip() for line in module.split("\n"))
    source = "\n".join(line for line in statements if line and not line.startswith(("//", "/** @type")))
    return Script(f"{source}\nruntime.startPage({{ prepareForm }});\n")
