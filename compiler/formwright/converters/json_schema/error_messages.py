"""Describe jsonschema-rs errors at the path that can correct them, in messages that never repeat the value."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import jsonschema_rs
import orjson

from formwright.json_values import Path


class Violation(NamedTuple):
    path: Path
    keyword: str
    message: str
    """For a developer or an agent."""
    limit: Any = None
    """The keyword's value in the schema."""


class _Template(NamedTuple):
    for_developer: str
    code: str
    for_respondent: str


_INVALID = "This answer is not accepted here."
_TEMPLATES = {
    "type": _Template("must be {}", "invalid", _INVALID),
    "minimum": _Template("must be >= {}", "minimum", "Enter {} or more."),
    "maximum": _Template("must be <= {}", "maximum", "Enter {} or less."),
    "exclusiveMinimum": _Template("must be > {}", "exclusive-minimum", "Enter more than {}."),
    "exclusiveMaximum": _Template("must be < {}", "exclusive-maximum", "Enter less than {}."),
    "multipleOf": _Template("must be multiple of {}", "multiple-of", "Enter a multiple of {}."),
    "minLength": _Template("must NOT have fewer than {} characters", "min-length", "Enter at least {} characters."),
    "maxLength": _Template("must NOT have more than {} characters", "max-length", "Enter at most {} characters."),
    "minItems": _Template("must NOT have fewer than {} items", "min-items", "Give at least {}."),
    "maxItems": _Template("must NOT have more than {} items", "max-items", "Give at most {}."),
    "minProperties": _Template("must NOT have fewer than {} properties", "min-items", "Give at least {}."),
    "maxProperties": _Template("must NOT have more than {} properties", "max-items", "Give at most {}."),
    "uniqueItems": _Template("must NOT have duplicate items", "duplicate", "Give each entry only once."),
    "pattern": _Template('must match pattern "{}"', "pattern", "This is not in the expected format."),
    "format": _Template('must match format "{}"', "format", "This is not in the expected format."),
    "enum": _Template("must be equal to one of the allowed values", "option", "Choose another option."),
    "const": _Template("must be equal to {}", "option", "Choose another option."),
    "required": _Template("must have required property '{}'", "required", "This needs an answer."),
    "falseSchema": _Template("must be left out", "not-allowed", "Leave this empty."),
    # The remaining keywords are the decoder's own.
    "json": _Template("must be JSON", "json", "This is not valid JSON."),
    "duplicateKey": _Template("must NOT repeat a key", "duplicate-key", "This name is already used."),
    "secret": _Template("must replace the whole secret", "retype-secret", "Clear this, then type the whole value."),
}


def create_violation(path: Path, keyword: str, limit: Any = None) -> Violation:
    return Violation(path, keyword, _TEMPLATES[keyword].for_developer.format(_format_limit(limit)), limit)


def describe_for_respondent(violation: Violation) -> tuple[str, str]:
    """Return the error code that the page translates, and the English message."""
    _, code, template = _TEMPLATES.get(violation.keyword, _TEMPLATES["type"])
    return code, template.format(_format_limit(violation.limit))


def describe_schema_errors(errors: Iterable[jsonschema_rs.ValidationError]) -> Iterator[Violation]:
    for error in errors:
        path, keyword, details = tuple(error.instance_path), error.kind.name, error.kind.as_dict()
        if branch_violations := _describe_union_error(error):
            yield from branch_violations
        elif keyword in ("additionalProperties", "unevaluatedProperties") and "unexpected" in details:
            yield from (create_violation((*path, key), "falseSchema") for key in details["unexpected"])
        elif keyword == "propertyNames":
            yield Violation((*path, error.kind.value.instance), keyword, "is not an allowed property name")
        elif keyword in _TEMPLATES:
            limit = next(iter(details.values()), None)
            limit = " or ".join(limit or ()) if keyword == "type" else limit
            yield create_violation((*path, str(limit)) if keyword == "required" else path, keyword, limit)
        else:
            # Most of the library's messages quote the value, which may be a secret.
            yield Violation(path, keyword, error.message if keyword == "$ref" else f'must satisfy "{keyword}"')


def _describe_union_error(error: jsonschema_rs.ValidationError) -> list[Violation]:
    """Return the violations that all plausible branches share, or else those of the branch with the fewest."""
    depth = len(error.instance_path)
    branches = [list(describe_schema_errors(branch)) for branch in getattr(error.kind, "context", ())]
    # A branch is implausible if it expects another type of value, or another tag.
    for mismatch in ((depth, "type"), (depth + 1, "const"), (depth + 1, "enum")):
        matching_branches = [
            branch
            for branch in branches
            if all((len(violation.path), violation.keyword) != mismatch for violation in branch)
        ]
        branches = matching_branches or branches
    if not branches:
        return []
    return [violation for violation in branches[0] if all(violation in branch for branch in branches[1:])] or min(
        branches, key=len
    )


def _format_limit(limit: Any) -> str:
    return limit if isinstance(limit, str) else orjson.dumps(limit).decode()
