"""Find the single form in model output, skipping reasoning, fences, tags and prose.

One pass reads from left to right and consumes each object whole, so markup inside a string is ignored.
"""

import re
from enum import IntEnum
from functools import cached_property

import orjson

from formwright.json_values import is_json_equal
from formwright.runtime.errors import TRUNCATED, ParseError, Problem, create_syntax_error
from formwright.runtime.json_decoder import decode_json
from formwright.runtime.parser.config import FIELDS, ParserConfig
from formwright.runtime.parser.form_extraction import (
    BARE_FIELDS,
    FormCandidate,
    extract_forms,
    is_field,
    is_form_tool,
    select_unique_form,
)
from formwright.runtime.parser.gemma_tool_calls import parse_gemma_call
from formwright.runtime.parser.marker_search import find_marker
from formwright.runtime.parser.markers import OBJECT_CONTINUATION, compile_reasoning_end
from formwright.runtime.parser.tokenizer import ParsedLiteral, parse_literal
from formwright.runtime.parser.xml_tool_calls import UNBALANCED_TAGS, parse_tagged_call

ONE_OBJECT_ADVICE = "write the form as one JSON object"
CLOSED_EARLY_ADVICE = "a bracket closes the form too early"
SKIPPED_REASONING = Problem("", "reasoning", "Skipped the model's reasoning.")
SKIPPED_TEXT = Problem("", "surrounding-text", "Left out the text around the form.")
UNCLOSED_FENCE = Problem("", "unclosed-fence", "Read a complete form whose code fence is never closed.")
OTHER_FORM = Problem("", "other-form", "Read the form in the preferred code fence, and left out another one.")
UNFINISHED_REASONING = Problem("", "truncated", "The output stops during reasoning. End it, then send the form.")
_WORK_UNITS_PER_MARKER = 2
_WORK_UNITS_PER_OBJECT = 10


class _CandidatePriority(IntEnum):
    """In order of preference."""

    OWN_FENCE = 0
    JSON_FENCE = 1
    PROSE = 2


def scan_for_form(text: str, markers: re.Pattern[str], config: ParserConfig) -> FormCandidate | None:
    """Return the form in `text`, if any. `markers` is the result of `compile_marker_pattern`."""
    return _Scanner(config, text.strip()).scan_text(markers)


class _Scanner:
    def __init__(self, config: ParserConfig, text: str) -> None:
        self.config = config
        self.text = text
        self.can_try_fast_decode = True
        self.has_reasoning = False
        self.reset_candidates()

    def reset_candidates(self) -> None:
        self.candidates: list[tuple[_CandidatePriority, FormCandidate | Problem]] = []
        self.fence: _CandidatePriority | None = None
        self.has_bare_fields = False
        self.own_fence: re.Match[str] | None = None
        self.last_syntax_error: tuple[_CandidatePriority, Problem] | None = None
        """The error of the last unparsable object, which becomes a candidate if a `fields` key follows."""

    def scan_text(self, markers: re.Pattern[str]) -> FormCandidate | None:
        position = 0
        while marker := find_marker(markers, self.text, position, self.config.budget):
            position = marker.end()
            self.config.budget.consume_units(_WORK_UNITS_PER_MARKER)
            match marker.lastgroup:
                case "fence":
                    self.toggle_fence(marker)
                case "reasoning" | "fenced_reasoning" | "channel":
                    position = self.skip_reasoning(marker)
                case "reasoning_end":
                    # The chat template wrote the opening tag, so all the text so far was reasoning.
                    self.reset_candidates()
                    self.has_reasoning = True
                case "fields":
                    stray_fields_error = create_syntax_error(ONE_OBJECT_ADVICE, self.text, position).problem
                    self.candidates.append(self.last_syntax_error or (self.priority, stray_fields_error))
                case "stray_tag" if self.mentions_form:
                    self.candidates.append((self.priority, UNBALANCED_TAGS))
                case "object" | "call" | "tagged_call" | "gemma_call":
                    position = self.read_candidates(marker)
        return self.select_form()

    @cached_property
    def mentions_form(self) -> bool:
        return self.config.spec.tool_name in self.text

    @property
    def priority(self) -> _CandidatePriority:
        return _CandidatePriority.PROSE if self.fence is None else self.fence

    def toggle_fence(self, marker: re.Match[str]) -> None:
        is_opening = marker["own"] or marker["json"]
        self.fence = (
            _CandidatePriority.OWN_FENCE if marker["own"] else _CandidatePriority.JSON_FENCE if is_opening else None
        )
        if marker["own"]:
            self.own_fence = marker
        if is_opening and marker.end() == len(self.text):
            raise ParseError(TRUNCATED)

    def skip_reasoning(self, marker: re.Match[str]) -> int:
        if not (end := compile_reasoning_end(marker).search(self.text, marker.end())):
            raise ParseError(UNFINISHED_REASONING)
        self.has_reasoning = True
        return end.end()

    def read_candidates(self, marker: re.Match[str]) -> int:
        """Record the forms in the object or call that `marker` opens, and return its end position."""
        text, start = self.text, marker.start()
        is_expected = self.fence == _CandidatePriority.OWN_FENCE or not marker["object"]
        tool_name = marker["tool"] or marker["gemma_tool"]
        is_other_tool = tool_name and not is_form_tool(tool_name, self.config.spec.tool_name)
        self.config.budget.consume_units(_WORK_UNITS_PER_OBJECT)
        try:
            parse_call = parse_tagged_call if marker["tool"] else parse_gemma_call
            literal = parse_call(text, marker, self.config) if tool_name else self.parse_object(start)
        except ParseError as error:
            if error.problem is TRUNCATED and error.offset == len(text):
                raise
            self.last_syntax_error = (self.priority, error.problem)
            if is_expected or text.find(FIELDS, start, error.offset) >= 0:
                self.candidates.append(self.last_syntax_error)
            return max(error.offset, marker.end())
        if is_other_tool:
            return literal.end
        if is_field(literal.value, self.config) and text[max(start - 40, 0) : start].rstrip().endswith("["):
            self.has_bare_fields = True
        try:
            self.candidates += ((self.priority, form) for form in self.extract_candidates(literal, start, is_expected))
        except ParseError as error:
            self.candidates.append((self.priority, error.problem))
        return literal.end

    def extract_candidates(self, literal: ParsedLiteral, start: int, is_expected: bool) -> list[FormCandidate]:
        forms = list(extract_forms(literal.value, self.config, is_expected))
        if forms and OBJECT_CONTINUATION.match(self.text, literal.end):
            raise create_syntax_error(CLOSED_EARLY_ADVICE, self.text, literal.end)
        skip_repairs = [SKIPPED_TEXT] if self.fence is None and (start, literal.end) != (0, len(self.text)) else []
        return [form.prepend_repairs(*skip_repairs, *literal.repairs) for form in forms]

    def parse_object(self, start: int) -> ParsedLiteral:
        if self.can_try_fast_decode:
            # Usually the first object is valid and ends at the last brace. Trying that only once keeps the time linear.
            self.can_try_fast_decode, end = False, self.text.rfind("}") + 1
            try:
                return ParsedLiteral(decode_json(self.text[start:end].encode()), end, [])
            except (orjson.JSONDecodeError, ParseError):
                pass
        return parse_literal(self.text, start, self.config)

    def select_form(self) -> FormCandidate | None:
        if not self.candidates:
            if self.has_bare_fields:
                raise ParseError(BARE_FIELDS)
            if self.own_fence:
                raise create_syntax_error(ONE_OBJECT_ADVICE, self.text, self.own_fence.end())
            return None
        best_priority = min(priority for priority, _ in self.candidates)
        forms = []
        for priority, candidate in self.candidates:
            if isinstance(candidate, Problem) and (priority == best_priority or candidate is TRUNCATED):
                raise ParseError(candidate)
            if isinstance(candidate, FormCandidate) and priority == best_priority:
                forms.append(candidate)
        form = select_unique_form(forms)
        other_candidates = (candidate for priority, candidate in self.candidates if priority != best_priority)
        repairs = {
            SKIPPED_REASONING: self.has_reasoning,
            UNCLOSED_FENCE: self.fence == best_priority,
            OTHER_FORM: any(
                isinstance(other, Problem) or not is_json_equal(other.form, form.form) for other in other_candidates
            ),
        }
        return form.prepend_repairs(*(repair for repair, applies in repairs.items() if applies))
