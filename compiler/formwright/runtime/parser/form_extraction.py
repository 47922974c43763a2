"""Extract the forms from a decoded value: the value itself, or the content of a tool call or another wrapper."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from formwright.json_values import JsonObject, is_json_equal
from formwright.limits import MAX_DEPTH
from formwright.runtime.errors import TOO_DEEP, ParseError, Problem
from formwright.runtime.formatting import quote_value
from formwright.runtime.parser.config import FIELDS, VERSION, ParserConfig
from formwright.runtime.parser.tokenizer import parse_embedded_literal

ARGUMENT_KEYS = ("arguments", "parameters", "input", "args")
_MAX_LISTED_KEYS = 10
_NAME_WITH_TOKENS = re.compile(r"\s*+([\w.:-]++)(?:\s*+(?:<\|\w++\|>[\w ]*+|<[^<>]*+>?|\[\w++\]))*+\s*+")
BARE_FIELDS = Problem(
    "", "wrong-type", f'This is only a list of fields. Send one object, with the list as its "{FIELDS}".'
)
SCHEMA_ECHO = Problem("", "schema-echo", "This is the schema of a form. Send a form that follows it.")
OTHER_KEYS_MESSAGE = "Read the form in {0}, and left out the keys beside it, such as {1}."
UNWRAPPED = Problem("", "wrapper", "Took the form out of the call, object or list around it.")
REPEATED_FORM = Problem("", "repeated-form", "Read one of several equal forms.")
MULTIPLE_FORMS = Problem("", "multiple-forms", "The output holds different forms. Send one form with all the fields.")


class FormCandidate(NamedTuple):
    """An object that is intended as a form, and may still be invalid."""

    form: JsonObject
    repairs: Sequence[Problem] = ()

    def prepend_repairs(self, *repairs: Problem) -> "FormCandidate":
        return FormCandidate(self.form, (*repairs, *self.repairs))


def extract_forms(value: object, config: ParserConfig, is_expected: bool, depth: int = 0) -> Iterator[FormCandidate]:
    """Yield the forms in `value`. With `is_expected` one form key suffices; otherwise it may be unrelated JSON."""
    if depth > MAX_DEPTH:
        raise ParseError(TOO_DEEP)
    if isinstance(value, str) and value.lstrip().startswith("{") and (is_expected or FIELDS in value):
        config.budget.consume_units(10)
        literal = parse_embedded_literal(value, config)
        yield from (
            candidate.prepend_repairs(*literal.repairs)
            for candidate in extract_forms(literal.value, config, is_expected, depth)
        )
    elif isinstance(value, list):
        config.budget.consume_units(1 + len(value))
        for item in value:
            yield from extract_forms(item, config, False, depth + 1)
    elif isinstance(value, dict):
        yield from _extract_forms_from_object(value, config, is_expected, depth)


def _extract_forms_from_object(
    value: JsonObject, config: ParserConfig, is_expected: bool, depth: int
) -> Iterator[FormCandidate]:
    config.budget.consume_units(4 + len(value))
    has_fields = FIELDS in value
    if has_fields and (is_field(value, config) or value.get("type") == "group"):
        # A group also has `fields`, but it is one field of a form, even on a surface without groups.
        return
    arguments = next((key for key in ARGUMENT_KEYS if key in value), None)
    if not has_fields and arguments and isinstance(name := value.get("name"), str):
        if is_form_tool(name, config.spec.tool_name):
            yield from extract_forms(value[arguments], config, True, depth + 1)
    elif (
        not has_fields and isinstance(schema := value.get("properties"), dict) and isinstance(schema.get(FIELDS), dict)
    ):
        raise ParseError(SCHEMA_ECHO)
    elif value and (config.spec.form.properties.keys().isdisjoint(value) or _is_form_under_own_key(value)):
        for key, member in value.items():
            forms = extract_forms(
                member, config, is_expected and len(value) == 1 and isinstance(member, dict), depth + 1
            )
            for candidate in forms:
                config.budget.consume_units(10)
                yield candidate.prepend_repairs(*_describe_sibling_keys(value, key))
    elif is_expected or (has_fields and (VERSION in value or "{" in str(value[FIELDS]))):
        yield FormCandidate(value, [UNWRAPPED] if depth else ())


def _describe_sibling_keys(wrapper: JsonObject, key: str) -> list[Problem]:
    """Return a repair that names the keys of `wrapper` other than `key`, since unwrapping discards them."""
    other_keys = [quote_value(other) for other in islice(wrapper, _MAX_LISTED_KEYS) if other != key]
    message = OTHER_KEYS_MESSAGE.format(quote_value(key), ", ".join(other_keys))
    return [Problem("", "other-keys", message)] if other_keys else []


def is_field(value: object, config: ParserConfig) -> bool:
    return isinstance(value, dict) and "label" in value and str(value.get("type")) in config.spec.field_types


def _is_form_under_own_key(value: JsonObject) -> bool:
    """Return whether `value` has a single key, which holds a whole form."""
    member, *other_members = value.values()
    return not other_members and isinstance(member, dict) and FIELDS in member


def strip_template_tokens(name: str) -> str:
    """Return the tool name without the chat template's tokens that a server left after it."""
    match = _NAME_WITH_TOKENS.fullmatch(name)
    return match[1] if match else name


def is_form_tool(name: str, tool_name: str) -> bool:
    """Return whether `name` is `tool_name`, with an optional namespace such as `functions.` or `mcp__server__`."""
    name = strip_template_tokens(name)
    return name == tool_name or name.endswith((f".{tool_name}", f"__{tool_name}", f":{tool_name}"))


def select_unique_form(candidates: Sequence[FormCandidate]) -> FormCandidate:
    first, *other_candidates = candidates
    if any(not is_json_equal(other.form, first.form) for other in other_candidates):
        raise ParseError(MULTIPLE_FORMS)
    return first.prepend_repairs(REPEATED_FORM) if other_candidates else first
