"""Format a list of changes as text, JSON or Markdown."""

import json
import re
from collections.abc import Callable, Iterator, Sequence

from formwright.contracts.diff.changes import DIRECTIONS, Change, Witness, get_required_bump
from formwright.emit.artifacts import format_json
from formwright.emit.templates import escape_markdown, format_compact_json

REPORT_FORMAT = 1

_MAX_WITNESS_LENGTH = 2_000
_UNDECIDED_NOTE = "No witness was found and compatibility could not be proven, so the change counts as breaking."


def format_text_report(changes: Sequence[Change]) -> str:
    lines = []
    for change in changes:
        location = ": ".join(filter(None, (change.surface, change.location)))
        lines.append(f"{location}: {change.bump}[{change.rule}]: {change.message}")
        if witness := change.witness:
            lines += [f"  {label}: {text}" for label, text in _serialize_witness_inputs(witness)]
            lines.append(f"  {_describe_witness(witness)} {witness.error}")
        elif change.is_undecided:
            lines.append(f"  {_UNDECIDED_NOTE}")
    return "".join(f"{_escape_unprintable(line)}\n" for line in (*lines, format_summary(changes)))


def format_json_report(changes: Sequence[Change]) -> str:
    directions = {change.direction for change in changes}
    return format_json(
        {
            "format": REPORT_FORMAT,
            "bump": get_required_bump(changes),
            "oldFormsStayValid": "narrows" not in directions,
            "oldRenderersKeepWorking": directions <= {"narrows", "parsing", "tolerates", "wording"},
            "changes": list(map(_serialize_change, changes)),
        }
    )


def _serialize_change(change: Change) -> dict[str, object]:
    witness = change.witness and {
        "form": change.witness.form,
        "answers": change.witness.answers,
        "method": change.witness.method,
        "acceptedBy": change.witness.accepted_by,
        "refusal": change.witness.error,
    }
    return {
        "surface": change.surface,
        "where": change.location,
        **{key: getattr(change, key) for key in ("rule", "direction", "bump", "message")},
        "undecided": change.is_undecided,
        "witness": witness,
    }


def format_markdown_report(changes: Sequence[Change]) -> str:
    blocks = [format_summary(changes)]
    for direction, (bump, description) in DIRECTIONS.items():
        if items := [_format_markdown_item(change) for change in changes if change.direction == direction]:
            blocks += [f"### {bump.title()}: {description[0].lower()}{description[1:-1]}", "\n".join(items)]
    return "\n\n".join(blocks) + "\n"


def _format_markdown_item(change: Change) -> str:
    location = f"**{escape_markdown(change.surface)}**" + (f" `{change.location}`" if change.location else "")
    item = f"- {location}: {escape_markdown(change.message)} (`{change.rule}`)"
    if witness := change.witness:
        item += f"\n  {_describe_witness(witness)} {escape_markdown(witness.error)}"
        for label, text in _serialize_witness_inputs(witness):
            fence = max(("``", *re.findall("`+", text)), key=len) + "`"
            item += f"\n  {fence}json {label}\n  {_escape_unprintable(text)}\n  {fence}"
    return f"{item} {_UNDECIDED_NOTE}" if change.is_undecided else item


def format_summary(changes: Sequence[Change]) -> str:
    if not changes:
        return "No change."
    directions = {change.direction for change in changes if not change.is_undecided} - {"wording"}
    descriptions = [description for direction, (_, description) in DIRECTIONS.items() if direction in directions]
    bump = get_required_bump(changes)
    if bump != "major":
        descriptions.insert(0, "Old forms stay valid.")
    bump_count = sum(change.bump == bump for change in changes)
    subject = "1 change" if len(changes) == 1 else f"{len(changes)} changes"
    prefix = f"{bump_count} of " if bump_count < len(changes) else ""
    return " ".join([f"{prefix}{subject} {'needs' if bump_count == 1 else 'need'} a {bump} version.", *descriptions])


def _serialize_witness_inputs(witness: Witness) -> Iterator[tuple[str, str]]:
    form_label = "output" if witness.method == "parse" else "form"
    for label, data in ((form_label, witness.form), ("answers", witness.answers)):
        if data is not None:
            text = format_compact_json(data)
            if len(text) > _MAX_WITNESS_LENGTH:
                text = f"{text[: _MAX_WITNESS_LENGTH // 10]}... ({len(text):,} characters; see --format json)"
            yield label, text


def _describe_witness(witness: Witness) -> str:
    subject = {"validate": "form", "parse": "output", "validate_answers": "answers"}[witness.method]
    rejected_by = "new" if witness.accepted_by == "old" else "old"
    return f"The {witness.accepted_by} side accepts the {subject}. The {rejected_by} side says:"


def _escape_unprintable(line: str) -> str:
    """Use JSON escapes, so that JSON text in `line` decodes to the same value."""
    return "".join(character if character.isprintable() else json.dumps(character)[1:-1] for character in line)


REPORT_FORMATTERS: dict[str, Callable[[Sequence[Change]], str]] = {
    "text": format_text_report,
    "json": format_json_report,
    "markdown": format_markdown_report,
}
