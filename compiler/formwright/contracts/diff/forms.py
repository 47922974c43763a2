"""Report the changes in which forms and model outputs two surfaces accept."""

from collections.abc import Iterator

from formwright.api.surface import Surface
from formwright.contracts.diff.changes import INVERSE_RULES, Change
from formwright.contracts.diff.constraint_diff import Difference
from formwright.contracts.diff.incompatibilities import Incompatibility, find_incompatibilities
from formwright.contracts.diff.witnesses import find_form_witness

_MAX_WITNESS_SEARCHES = 3


def find_form_changes(old: Surface, new: Surface) -> Iterator[Change]:
    shared_type_count = len(old.spec.field_types.keys() & new.spec.field_types.keys())
    narrowings = _group_by_location(find_incompatibilities(old, new))
    for (label, difference), group in narrowings.items():
        searched_members = sorted(group, key=_is_type_named_by_rule, reverse=True)[:_MAX_WITNESS_SEARCHES]
        witnesses = (find_form_witness(old, new, incompatibility) for incompatibility in searched_members)
        witness = next(filter(None, witnesses), None)
        if witness or not all(incompatibility.requires_witness for incompatibility in group):
            location = _format_location(label, group, shared_type_count)
            yield Change(difference.rule, location, difference.format_message(), witness)
    for (label, difference), group in _group_by_location(find_incompatibilities(new, old)).items():
        inverse = difference.swap_sides()
        # A rule whose change could not be proven either way is reported once, as breaking.
        is_reported = (label, inverse._replace(rule=difference.rule)) in narrowings
        if difference.rule in ("wording-changed", "rule-tightened") and is_reported:
            continue
        if difference.rule in (*INVERSE_RULES, "wording-changed") and not group[0].requires_witness:
            yield Change(inverse.rule, _format_location(label, group, shared_type_count), inverse.format_message())


def _is_type_named_by_rule(incompatibility: Incompatibility) -> bool:
    rule_difference = incompatibility.rule_difference
    return rule_difference is not None and incompatibility.location.field_type in rule_difference.hints.literals


def _group_by_location(incompatibilities: list[Incompatibility]) -> dict[tuple[str, Difference], list[Incompatibility]]:
    """Merge the incompatibilities that differ only in their field type."""
    groups: dict[tuple[str, Difference], list[Incompatibility]] = {}
    for incompatibility in incompatibilities:
        groups.setdefault((incompatibility.location.label, incompatibility.difference), []).append(incompatibility)
    return groups


def _format_location(label: str, group: list[Incompatibility], shared_type_count: int) -> str:
    type_names = list(dict.fromkeys(incompatibility.location.field_type for incompatibility in group))
    return label.replace("*", "" if 1 < len(type_names) == shared_type_count else ",".join(type_names))
