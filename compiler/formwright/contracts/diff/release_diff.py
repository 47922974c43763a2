"""Compare two releases surface by surface."""

from collections.abc import Iterator

from formwright.api.surface import Surface
from formwright.contracts.diff.answers import find_answer_changes
from formwright.contracts.diff.changes import WORDING_MESSAGE, Change, Witness
from formwright.contracts.diff.fixed_forms import find_fixed_form_changes
from formwright.contracts.diff.forms import find_form_changes
from formwright.contracts.releases import Release
from formwright.contracts.versions import BUMPS
from formwright.ir.implication import extract_logic
from formwright.ir.rules import Rule
from formwright.runtime.formatting import quote_value
from formwright.testing.sampling.choice_source import ChoiceSource
from formwright.testing.sampling.forms import sample_form


def compare_releases(old: Release, new: Release) -> list[Change]:
    """Return the changes from `old` to `new`, sorted by descending bump."""
    changes = []
    for name, (old_name, new_name) in _match_surface_names(old, new).items():
        if new_name is None:
            form = sample_form(old.surfaces[name], ChoiceSource())
            witness = Witness("validate", form, f'Unknown surface "{name}".')
            surface_changes = [Change("surface-removed", "", "The surface was removed.", witness)]
        elif old_name is None:
            surface_changes = [Change("surface-added", "", "The surface was added.")]
        else:
            surface_changes = compare_surfaces(old.surfaces[old_name], new.surfaces[new_name])
            surface_changes += _find_tool_changes(old.tool_files[old_name], new.tool_files[new_name])
            fixed_forms = old.fixed_forms[old_name], new.fixed_forms[new_name]
            surface_changes += find_fixed_form_changes(old.surfaces[old_name], new.surfaces[new_name], *fixed_forms)
        changes += [change._replace(surface=name) for change in surface_changes]
    return sorted(changes, key=lambda change: -BUMPS.index(change.bump))


def compare_surfaces(old: Surface, new: Surface) -> list[Change]:
    changes = [*find_form_changes(old, new), *find_answer_changes(old, new), *_find_name_changes(old, new)]
    new_texts = _collect_guidance(new)
    changes += [
        Change("wording-changed", location, WORDING_MESSAGE)
        for location, text in _collect_guidance(old).items()
        if new_texts.get(location, text) != text
    ]
    if not changes and (old.system_prompt, old.text_prompt) != (new.system_prompt, new.text_prompt):
        return [Change("prompt-changed", "", "The prompt changed, and validation did not.")]
    return changes


def _match_surface_names(old: Release, new: Release) -> dict[str, tuple[str | None, str | None]]:
    if not (old.is_partial or new.is_partial):
        return {
            name: (name if name in old.surfaces else None, name if name in new.surfaces else None)
            for name in old.surfaces | new.surfaces
        }
    [name] = (new if new.is_partial else old).surfaces

    def find_matching_name(release: Release) -> str:
        if len(release.surfaces) == 1:
            return next(iter(release.surfaces))
        release.get_surface(name)
        return name

    return {name: (find_matching_name(old), find_matching_name(new))}


def _find_name_changes(old: Surface, new: Surface) -> Iterator[Change]:
    for rule, attribute in (("tool-renamed", "tool_name"), ("fence-renamed", "fence")):
        if (old_name := getattr(old.spec, attribute)) != (new_name := getattr(new.spec, attribute)):
            yield Change(rule, "", f"The name was {quote_value(old_name)}, and is now {quote_value(new_name)}.")
    for location, old_rule, new_rule in _match_rules(old, new):
        old_codes, new_codes = ([nested.code for nested in rule.walk_rules()] for rule in (old_rule, new_rule))
        # A different count means that checks were added or removed, which the comparison of logic reports.
        if len(old_codes) == len(new_codes):
            for old_code, new_code in dict.fromkeys(zip(old_codes, new_codes, strict=True)):
                if old_code and new_code and old_code not in new_codes:
                    message = f"The error code was {quote_value(old_code)}, and is now {quote_value(new_code)}."
                    yield Change("rule-renamed", location, message)


def _match_rules(old: Surface, new: Surface) -> Iterator[tuple[str, Rule, Rule]]:
    """Pair rules by name, or else by logic, since an inline rule is named after its code."""
    old_rules, new_rules = old.spec.rules, new.spec.rules
    added_names = {extract_logic(new.spec, new_rules[name]): name for name in new_rules if name not in old_rules}
    for name, rule in old_rules.items():
        if new_name := name if name in new_rules else added_names.get(extract_logic(old.spec, rule)):
            yield f"rules.{name}", old.source.rules[name], new.source.rules[new_name]
    for name, block in old.source.answer_checks.items():
        yield f"answerChecks.{name}", block, new.source.answer_checks[name]


def _collect_guidance(surface: Surface) -> dict[str, object]:
    spec = surface.spec
    return {
        "guide": spec.guide,
        "tool.description": spec.tool_description,
        "formVersion": spec.form_version,
        **{f"features.{name}.guide": guide for name, guide in spec.features.items()},
        **{f"fieldTypes.{name}.guide": field_type.guide for name, field_type in spec.field_types.items()},
        "messages": (spec.messages, spec.question["secret"], *map(_collect_rule_texts, spec.answer_checks.values())),
        **{f"operators.{name}.guide": operator.guide for name, operator in spec.operators.items()},
        **{f"rules.{name}": _collect_rule_texts(surface.source.rules[name]) for name in spec.rules},
        # Narrowing also drops examples, so they are read from the source spec.
        **{f"fieldTypes.{name}.examples": surface.source.field_types[name].examples for name in spec.field_types},
    }


def _collect_rule_texts(rule: Rule) -> list[object]:
    return [(nested.message, nested.path, nested.guide, nested.description) for nested in rule.walk_rules()]


def _find_tool_changes(old_files: list[str], new_files: list[str]) -> Iterator[Change]:
    # An empty list means that the `tools` target is disabled, not that the providers were removed.
    if old_files and new_files:
        if removed_files := [file for file in old_files if file not in new_files]:
            yield Change("provider-removed", "tools", f"Removed files: {', '.join(removed_files)}.")
        if added_files := [file for file in new_files if file not in old_files]:
            yield Change("provider-added", "tools", f"Added files: {', '.join(added_files)}.")
