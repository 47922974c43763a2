"""Parse any model output: read the provider response, find the form, repair it and validate it."""

import re
from contextlib import suppress
from functools import cached_property

import orjson

from formwright.limits import MAX_BYTES
from formwright.providers.raw_streams import is_unjoined_stream
from formwright.providers.response_parser import Call, Reply, read_response, read_stop_reason
from formwright.runtime.errors import CUT_OFF, TOO_LARGE, ParseError, Problem
from formwright.runtime.form_validator import FormValidator
from formwright.runtime.json_decoder import copy_as_json, decode_json
from formwright.runtime.parser.config import FIELDS, ParserConfig, create_parser_config
from formwright.runtime.parser.form_extraction import (
    BARE_FIELDS,
    FormCandidate,
    extract_forms,
    is_field,
    is_form_tool,
    select_unique_form,
    strip_template_tokens,
)
from formwright.runtime.parser.markers import compile_marker_pattern
from formwright.runtime.parser.repairs import QUOTED_JSON, repair_form, unquote_defaults
from formwright.runtime.parser.scanner import scan_for_form
from formwright.runtime.parser.work_budget import TOO_MUCH_WORK, WorkLimitError
from formwright.runtime.parser.xml_tool_calls import UNBALANCED_TAGS
from formwright.runtime.results import FormResult, has_invalid_default

NO_FORM_MESSAGE = f'There is no form here. A form is one JSON object with a "{FIELDS}" list.'
PROVIDER_ERROR_MESSAGE = "The provider reported an error: {0}"
INVALID_ENCODING = Problem("", "encoding", "The output is not valid UTF-8 text.")
UNJOINED_STREAM = Problem(
    "",
    "unjoined-stream",
    "This is the raw body of a streamed response. Join its events with the provider's SDK, feed their text to "
    "`create_stream()`, or send the request without streaming.",
)
TOOL_NAME_TOKEN = Problem("", "tool-name", "Ignored a template token after the tool's name.")


class ResponseParser:
    def __init__(self, validator: FormValidator) -> None:
        self.validator = validator
        self.config = create_parser_config(validator.spec)
        self.tool_name = validator.spec.tool_name

    @cached_property
    def markers(self) -> re.Pattern[str]:
        return compile_marker_pattern(self.config)

    def parse(self, output: object, decoded: object, lenient: bool, finish_reason: object) -> FormResult:
        """Parse `output`. `decoded` is the JSON value or the `ParseError` that the fast path obtained, or None."""
        config, reply = self.config.renew_budget(), None
        try:
            if isinstance(decoded, ParseError):
                raise decoded
            content = decoded if isinstance(decoded, (dict, list)) else _decode_content(output)
            if is_unjoined_stream(content):
                raise ParseError(UNJOINED_STREAM)
            reply = read_response(content)
            candidate = self.find_form_in_reply(reply, config) if reply else self.find_form(content, output, config)
            result = self.repair_and_validate(candidate, config, lenient)
        except ParseError as error:
            result = FormResult(None, errors=[error.problem])
        except WorkLimitError:
            result = FormResult(None, errors=[TOO_MUCH_WORK])
        if finish_reason is not None and (stop_error := _get_stop_error(read_stop_reason(finish_reason))):
            result = FormResult(None, errors=[stop_error])
        if reply:
            self.add_call_details(result, reply)
        return result

    def add_call_details(self, result: FormResult, reply: Reply) -> None:
        if len(calls := self.get_form_calls(reply)) == 1:
            result.tool_call_id = calls[0].id
        if other_names := dict.fromkeys(ascii(call.name) for call in reply.calls if not self.is_form_call(call)):
            warning = Problem("", "other-calls", f"The reply also calls {', '.join(other_names)}.")
            result.warnings = [*result.warnings, warning]

    def is_form_call(self, call: Call) -> bool:
        return is_form_tool(call.name.partition("<")[0], self.tool_name)

    def get_form_calls(self, reply: Reply) -> list[Call]:
        return list(filter(self.is_form_call, reply.calls))

    def find_form_in_reply(self, reply: Reply, config: ParserConfig) -> FormCandidate:
        if stop_error := _get_stop_error(reply):
            raise ParseError(stop_error)
        if not (calls := self.get_form_calls(reply)):
            return self.find_form(_decode_content(reply.text), reply.text, config)
        if len(calls) > 1:
            message = f"The reply calls {self.tool_name} {len(calls)} times. Parse each call by itself."
            raise ParseError(Problem("", "multiple-calls", message))
        _, name, arguments = calls[0]
        if not is_form_tool(name, self.tool_name):
            # Text between tags in the name is an argument that the server failed to separate from it.
            raise ParseError(UNBALANCED_TAGS)
        # `no-form` means an ordinary reply, which a call never is.
        candidate = self.find_form(_decode_content(arguments), arguments, config, error_code="wrong-type")
        return candidate if name == strip_template_tokens(name) else candidate.prepend_repairs(TOOL_NAME_TOKEN)

    def find_form(
        self, content: object, source: object, config: ParserConfig, error_code: str = "no-form"
    ) -> FormCandidate:
        """Find the form in `content`, which was decoded from `source`, or else is the caller's own object."""
        if isinstance(content, str):
            candidate = self.find_form_in_text(content, config)
        else:
            value = copy_as_json(content) if content is source else content
            candidates = list(extract_forms(value, config, is_expected=True))
            if not candidates and isinstance(content, list) and content and is_field(content[0], config):
                raise ParseError(BARE_FIELDS)
            candidate = select_unique_form(candidates) if candidates else None
        if not candidate:
            raise ParseError(Problem("", error_code, NO_FORM_MESSAGE))
        return candidate

    def find_form_in_text(self, text: str, config: ParserConfig) -> FormCandidate | None:
        if text.lstrip().startswith('"'):
            with suppress(orjson.JSONDecodeError):
                candidate = scan_for_form(orjson.loads(text), self.markers, config)
                return candidate and candidate.prepend_repairs(QUOTED_JSON)
        return scan_for_form(text, self.markers, config)

    def repair_and_validate(self, candidate: FormCandidate, config: ParserConfig, lenient: bool) -> FormResult:
        form, repairs = candidate
        if self.validator.accepts(form):
            result = self.validator.check_rules(form, lenient)
        else:
            form, new_repairs = repair_form(form, config)
            repairs = [*repairs, *new_repairs]
            # Decoded strings and shorthands may have taken the form past the limits, so they are checked again.
            result = self.validator.validate(form, lenient)
        if has_invalid_default(result) and self.validator.accepts(form):
            form, new_repairs = unquote_defaults(form, config, self.validator.resolvers)
            if new_repairs:
                repairs, result = [*repairs, *new_repairs], self.validator.validate(form, lenient)
        result.repairs = list(dict.fromkeys(repairs))
        return result


def _get_stop_error(reply: Reply) -> Problem | None:
    """Return the error for a reply that did not end normally, whatever its content is."""
    if reply.error:
        return Problem("", "provider-error", PROVIDER_ERROR_MESSAGE.format(_sanitize_message(reply.error)))
    if reply.refusal:
        return Problem("", "refusal", _sanitize_message(reply.refusal))
    return CUT_OFF if reply.truncated else None


def _sanitize_message(message: str) -> str:
    return message[:MAX_BYTES].encode(errors="replace").decode()


def _decode_content(output: object) -> object:
    """Return the object or array that `output` encodes as JSON, else its text, else `output` itself."""
    if not isinstance(output, str | bytes | bytearray):
        return output
    text = _decode_text(output)
    if text.lstrip().startswith(("{", "[")):
        with suppress(orjson.JSONDecodeError):
            return decode_json(text.encode())
    return text


def _decode_text(output: str | bytes | bytearray) -> str:
    try:
        data = output[: MAX_BYTES + 1].encode(errors="surrogatepass") if isinstance(output, str) else output
        if len(data) > MAX_BYTES:
            raise ParseError(TOO_LARGE)
        return data.decode().removeprefix("\ufeff")
    except UnicodeError:
        raise ParseError(INVALID_ENCODING) from None
