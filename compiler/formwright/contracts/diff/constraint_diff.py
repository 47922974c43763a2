"""Find the keywords by which a target shape rejects values that a source shape accepts."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from formwright.contracts.diff.changes import INVERSE_RULES, WORDING_MESSAGE
from formwright.ir.model import NUMBER_TYPES, Shape
from formwright.runtime.form_validator import FormValidator
from formwright.runtime.formatting import quote_value

_MAX_ENUMERATED_VALUES = 1_000
_UNBOUNDED = (-math.inf, False)


class Difference(NamedTuple):
    rule: str
    subject: str
    source_value: str
    target_value: str

    def swap_sides(self) -> "Difference":
        return Difference(INVERSE_RULES.get(self.rule, self.rule), self.subject, self.target_value, self.source_value)

    def format_message(self) -> str:
        if not self.subject:
            return WORDING_MESSAGE
        return f"{self.subject} was {self.source_value}, and is now {self.target_value}."


def compare_scalars(source: Shape, target: Shape, target_validator: FormValidator) -> Iterator[Difference]:
    """Yield at least one difference unless every value of `source` is a value of `target`."""
    if is_enumerable_subset(source, target, target_validator):
        return
    if source.type != target.type and (source.type, target.type) != NUMBER_TYPES:
        yield Difference("type-narrowed", "The type", source.type, target.type)
    elif target.keywords.keys() & {"enum", "const"}:
        yield Difference("enum-narrowed", "The choice", _format_values(source), _format_values(target))
    elif source.type == "string":
        yield from _compare_strings(source, target)
    else:
        for keyword in ("minimum", "maximum"):
            if _normalize_bound(source, keyword, source.type) < _normalize_bound(target, keyword, source.type):
                bounds = _format_bound(source, keyword), _format_bound(target, keyword)
                yield Difference("bound-tightened", f"The {keyword}", *bounds)


def is_enumerable_subset(source: Shape, target: Shape, target_validator: FormValidator) -> bool:
    """Return whether the values of `source` can be enumerated and are all valid for `target`."""
    values = enumerate_values(source)
    return values is not None and all(target_validator.is_valid_value(target, value) for value in values)


def enumerate_values(shape: Shape) -> list[Any] | None:
    """Return every value of the scalar `shape`, or None if there are more than `_MAX_ENUMERATED_VALUES`."""
    if "const" in shape.keywords or "enum" in shape.keywords:
        return list(shape.keywords.get("enum") or [shape.keywords["const"]])
    if shape.type == "integer":
        minimum = _normalize_bound(shape, "minimum", "integer")[0]
        maximum = -_normalize_bound(shape, "maximum", "integer")[0]
        return list(range(int(minimum), int(maximum) + 1)) if maximum - minimum < _MAX_ENUMERATED_VALUES else None
    return [True, False] if shape.type == "boolean" else None


def compare_lengths(source: Shape, target: Shape, min_keyword: str, max_keyword: str) -> Iterator[Difference]:
    if max(source.keywords.get(min_keyword, 0), "nonBlank" in source.keywords) < target.keywords.get(min_keyword, 0):
        yield _describe_keyword("bound-tightened", min_keyword, source, target)
    if source.keywords.get(max_keyword, math.inf) > target.keywords.get(max_keyword, math.inf):
        rule = "limit-lowered" if target.limit or source.limit else "bound-tightened"
        yield _describe_keyword(rule, max_keyword, source, target)


def _compare_strings(source: Shape, target: Shape) -> Iterator[Difference]:
    yield from compare_lengths(source, target, "minLength", "maxLength")
    for rule, keyword in (("bound-tightened", "nonBlank"), ("pattern-narrowed", "pattern")):
        if keyword in target.keywords and target.keywords[keyword] != source.keywords.get(keyword):
            yield _describe_keyword(rule, keyword, source, target)


def _describe_keyword(rule: str, keyword: str, *shapes: Shape) -> Difference:
    source_value, target_value = (
        quote_value(shape.keywords[keyword]) if keyword in shape.keywords else "not set" for shape in shapes
    )
    return Difference(rule, keyword, source_value, target_value)


def _normalize_bound(shape: Shape, keyword: str, number_type: str) -> tuple[float, bool]:
    """Return `(bound, is_exclusive)`, with a maximum negated so that the larger tuple is always the tighter."""
    sign = 1 if keyword == "minimum" else -1
    keywords = {**shape.keywords}
    if "enum" in keywords or "const" in keywords:
        keywords[keyword] = sign * min(sign * value for value in enumerate_values(shape) or ())
    variants = ((keyword, False), (f"exclusive{keyword.title()}", True))
    bounds = ((sign * keywords[key], is_exclusive) for key, is_exclusive in variants if key in keywords)
    bound, is_exclusive = max(bounds, default=_UNBOUNDED)
    if number_type == "integer" and math.isfinite(bound):
        return math.floor(bound) + 1 if is_exclusive else math.ceil(bound), False
    return bound, is_exclusive


def _format_bound(shape: Shape, keyword: str) -> str:
    bound, is_exclusive = _normalize_bound(shape, keyword, "number")
    if not math.isfinite(bound):
        return "not set"
    return f"{bound if keyword == 'minimum' else -bound}{' (exclusive)' if is_exclusive else ''}"


def _format_values(shape: Shape) -> str:
    values = enumerate_values(shape)
    return f"any {shape.type}" if values is None else quote_value(values, 200)
