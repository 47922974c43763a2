"""Validate JavaScript regular expressions without flags as `new RegExp` does, and match them in bounded time."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache, partial

import jsonschema_rs

from formwright.patterns.budget import StepBudget, run_within_budget
from formwright.patterns.syntax import PatternError, parse_pattern
from formwright.patterns.tree import Backreference, count_states, to_code_units, walk_nodes

__all__ = ["Pattern", "PatternError", "StepBudget", "compile_pattern", "get_pattern_error"]

# The worst case of Rust's engine is states times code units, and it has no step limit.
_MAX_NATIVE_STATES = 2_000
_MAX_NATIVE_WORK = 100_000_000
_MAX_AUTOMATON_STATES = 20_000
_AUTOMATON_BASE_STEPS = 200_000
_BACKTRACKING_BASE_STEPS = 20_000

_PROPERTY_ESCAPE = re.compile(r"(?:[^\\]++|\\[^pP]|\\[pP](?![{LMNPSZ]))*+\\[pP][{LMNPSZ]")
# JavaScript without flags reads these constructs of other dialects as literal text.
_FOREIGN_SYNTAX = re.compile(r"\\A|(?:[^\\\[]++|\\(?![zZ]\Z|u\{).|\[(?!:\^?[a-z]{4,6}:\]))*+(?:\\[zZu]|\[:)", re.DOTALL)
CONTROL_CHARACTER_MESSAGE = r'This holds a control character that nobody can type. In JSON, write "\\b", not "\b".'
SYNTAX_ERROR_MESSAGE = "{0}. Write a JavaScript regular expression."
SLASHES_MESSAGE = "No answer can match this. Leave out the slashes and the flags."
PROPERTY_ESCAPE_MESSAGE = (
    r"\p{...} and \P{...} are not supported. List the characters to allow, as in [A-Za-zÀ-ÿ], or those to forbid, "
    "as in [^0-9], or leave the pattern out."
)
FOREIGN_SYNTAX_MESSAGE = (
    r"\A, \z, \u{...} and [:alpha:] are not supported. Write ^, $, the character itself, and [A-Za-z] instead."
)


class Pattern:
    """A parsed pattern. The matching engines are imported and built on the first search."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._tree = parse_pattern(source)

    def search(self, text: str) -> bool | None:
        """Return the result of `new RegExp(source).test(text)`, or None if matching exceeds the step budget."""
        units = to_code_units(text)
        if self._state_count * len(units) <= _MAX_NATIVE_WORK and self._native_matcher:
            return self._native_matcher(units)
        from formwright.patterns.automaton import search_with_automaton
        from formwright.patterns.backtracking import search_with_backtracking

        if self._supports_automaton:
            is_match = run_within_budget(partial(search_with_automaton, self._tree), units, _AUTOMATON_BASE_STEPS)
            if is_match is not None:
                return is_match
        return run_within_budget(partial(search_with_backtracking, self._tree), units, _BACKTRACKING_BASE_STEPS)

    @cached_property
    def portable(self) -> str:
        """The source for JSON Schema's `pattern`, or "" (any text) if validators have no common syntax for it."""
        from formwright.patterns.translation import PortableEmitter, UnsupportedSyntaxError

        if _PROPERTY_ESCAPE.match(self.source):
            return ""
        try:
            source = PortableEmitter().emit_node(self._tree)
            re.compile(source)
            jsonschema_rs.Draft202012Validator({"pattern": source})
        except (UnsupportedSyntaxError, re.error, OverflowError, jsonschema_rs.ValidationError):
            return ""
        return source

    @cached_property
    def _state_count(self) -> int:
        return count_states(self._tree)

    @cached_property
    def _supports_automaton(self) -> bool:
        has_backreference = any(isinstance(node, Backreference) for node in walk_nodes(self._tree))
        return self._state_count <= _MAX_AUTOMATON_STATES and not has_backreference

    @cached_property
    def _native_matcher(self) -> Callable[[str], bool] | None:
        from formwright.patterns.translation import SURROGATE_PLACEHOLDERS, RustEmitter, UnsupportedSyntaxError

        if self._state_count > _MAX_NATIVE_STATES:
            return None
        try:
            schema = {"pattern": RustEmitter().emit_node(self._tree)}
            validator = jsonschema_rs.Draft202012Validator(schema, pattern_options=jsonschema_rs.RegexOptions())
        except (UnsupportedSyntaxError, jsonschema_rs.ValidationError):
            return None
        is_match = validator.is_valid
        return lambda units: is_match(units if units.isascii() else units.translate(SURROGATE_PLACEHOLDERS))


@lru_cache(maxsize=512)
def compile_pattern(source: str) -> Pattern:
    """Parse `source`. Raise `PatternError` if JavaScript would reject it."""
    return Pattern(source)


@lru_cache(maxsize=512)
def get_pattern_error(source: str) -> str | None:
    """Return feedback for a model if `source` is invalid, or would not match what its author meant."""
    if "\b" in source or "\f" in source:
        return CONTROL_CHARACTER_MESSAGE
    if source.startswith("/^") and source.rstrip("gimsuy").endswith("/"):
        return SLASHES_MESSAGE
    if _PROPERTY_ESCAPE.match(source):
        return PROPERTY_ESCAPE_MESSAGE
    if _FOREIGN_SYNTAX.match(source):
        return FOREIGN_SYNTAX_MESSAGE
    try:
        compile_pattern(source)
    except PatternError as error:
        return SYNTAX_ERROR_MESSAGE.format(error)
    return None
