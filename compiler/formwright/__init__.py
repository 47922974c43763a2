"""Let a language model ask people for structured input."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from formwright.api.surface import Surface
    from formwright.errors import CompileError, FormwrightError
    from formwright.providers import PROVIDERS, format_submission, format_submission_error, read_response
    from formwright.runtime.errors import Problem
    from formwright.runtime.results import AnswersResult, FormResult
    from formwright.server.ask import (
        CreatedForm,
        ask,
        ask_async,
        create_form,
        create_form_async,
        decline_form,
        decline_form_async,
        download_file,
        download_file_async,
        submit_answers,
        submit_answers_async,
        wait_for_answers,
        wait_for_answers_async,
    )
    from formwright.server.errors import NoAnswer

    TOOL_NAME: str
    TOOL_DESCRIPTION: str

__version__ = "0.2.0"

__all__ = [
    "PROVIDERS",
    "TOOL_DESCRIPTION",
    "TOOL_NAME",
    "AnswersResult",
    "CompileError",
    "CreatedForm",
    "FormResult",
    "FormwrightError",
    "NoAnswer",
    "Problem",
    "Surface",
    "ask",
    "ask_async",
    "create_form",
    "create_form_async",
    "decline_form",
    "decline_form_async",
    "download_file",
    "download_file_async",
    "format_submission",
    "format_submission_error",
    "read_response",
    "submit_answers",
    "submit_answers_async",
    "wait_for_answers",
    "wait_for_answers_async",
]

# Each name loads on first use, so that a command imports only the modules that it uses.
_MODULES_BY_EXPORT = {
    **dict.fromkeys(("CompileError", "FormwrightError"), "errors"),
    **dict.fromkeys(("PROVIDERS", "format_submission", "format_submission_error", "read_response"), "providers"),
    "AnswersResult": "runtime.results",
    "Problem": "runtime.errors",
    "FormResult": "runtime.results",
    "Surface": "api.surface",
    "CreatedForm": "server.ask",
    **{
        name + suffix: "server.ask"
        for name in ("ask", "create_form", "decline_form", "download_file", "submit_answers", "wait_for_answers")
        for suffix in ("", "_async")
    },
    "NoAnswer": "server.errors",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in ("TOOL_NAME", "TOOL_DESCRIPTION"):
            value = getattr(__getattr__("Surface")().spec, name.lower())
        elif name in _MODULES_BY_EXPORT:
            value = getattr(import_module(f"{__name__}.{_MODULES_BY_EXPORT[name]}"), name)
        else:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value
        return value


def __dir__() -> list[str]:
    return __all__
