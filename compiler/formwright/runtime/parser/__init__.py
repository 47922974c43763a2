"""Parse model output into a valid form, or into a list of errors.

A form that is valid as written takes the fast path here. The rest of the package is imported only for other output.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from formwright.limits import MAX_BYTES
from formwright.providers.stop_reasons import classify_stop_reason
from formwright.runtime.errors import ParseError
from formwright.runtime.json_decoder import copy_as_json, decode_json
from formwright.runtime.results import FormResult, has_invalid_default

if TYPE_CHECKING:
    from formwright.runtime.form_validator import FormValidator
    from formwright.runtime.parser.response_parsing import ResponseParser
    from formwright.runtime.parser.stream import FormStream


class Parser:
    def __init__(self, validator: FormValidator) -> None:
        self._validator = validator

    def parse(self, output: object, lenient: bool = False, finish_reason: object = None) -> FormResult:
        """Return the form in `output`. This never raises, and never mutates `output`."""
        try:
            data = output.encode() if type(output) is str else output
            if type(data) is bytes and len(data) <= MAX_BYTES:
                form = decode_json(data)
            else:
                form = copy_as_json(data) if type(data) is dict else None
        except ValueError:
            form = None
        except ParseError as error:
            form = None if type(output) is dict else error
        if (
            type(form) is dict
            and self._validator.accepts(form)
            and (finish_reason is None or classify_stop_reason(finish_reason) == "complete")
        ):
            result = self._validator.check_rules(form, lenient)
            # The first condition only avoids a function call on the hot path.
            if not (result.errors or result.warnings) or not has_invalid_default(result):
                return result
        return self._response_parser.parse(output, form, lenient, finish_reason)

    def create_stream(self, lenient: bool = False, starts_in_reasoning: bool = False) -> FormStream:
        from formwright.runtime.parser.stream import FormStream

        config = self._response_parser.config.renew_budget()
        return FormStream(self.parse, self._validator, config, lenient, starts_in_reasoning)

    @cached_property
    def _response_parser(self) -> ResponseParser:
        from formwright.runtime.parser.response_parsing import ResponseParser

        return ResponseParser(self._validator)
