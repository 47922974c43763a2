"""Give generated form rules access to the rest of the form, and collect the violations that they report."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Set
from types import MappingProxyType
from typing import Any, NamedTuple

from formwright.errors import format_suggestion
from formwright.json_values import JsonObject, Path, format_path
from formwright.patterns import get_pattern_error
from formwright.patterns.form_patterns import MAX_TOTAL_LENGTH, FormPatterns
from formwright.runtime.answers.values import validate_answer
from formwright.runtime.compiled_rules import Answer, CompiledRules
from formwright.runtime.conditions import collect_dependencies, has_independent_conditions, sort_topologically
from formwright.runtime.errors import LimitError, Problem
from formwright.runtime.formatting import format_text
from formwright.runtime.intrinsics import find_duplicates, get_item_answer
from formwright.runtime.shapes import ShapeTable

MAX_FORM_ERRORS = 10_000
TOO_MANY_ERRORS = Problem("", "too-many-errors", f"Checking stopped after {MAX_FORM_ERRORS:,} errors.")
MAX_RULE_SUGGESTIONS = 20

DroppedIds = Mapping[Path, Set[str]]
"""The ids that lenient mode removed from each list of fields, by the ids of the groups around that list."""


class Violation(NamedTuple):
    owner: Any
    """The object or list that `steps` and `removal_steps` start from. Rules compute no path to it."""
    steps: Path
    code: str
    message: str
    removal_steps: Path | None
    """The value that lenient mode removes instead of failing."""


class _Level(NamedTuple):
    """The state of a scope outside the current group."""

    fields: dict[str, JsonObject]
    dropped: Set[str]
    group_ids: Path


class FormScope:
    # Most forms need none of these, so they are class-level defaults.
    dropped: Set[str] = frozenset()
    _dropped_ids: DroppedIds = MappingProxyType({})
    _group_ids: Path = ()
    _outer_levels: tuple[_Level, ...] = ()
    _patterns: FormPatterns | None = None
    _first_pattern = ""
    _suggestion_count = 0

    def __init__(self, form: JsonObject, spec: ShapeTable, rules: CompiledRules) -> None:
        self.form = form
        self.violations: list[Violation] = []
        fields: dict[str, JsonObject] = {}
        for field in form["fields"]:
            if "id" in field:
                fields[field["id"]] = field
        self.fields = fields
        """The fields that a condition here can name, by id."""
        self._spec = spec
        self._rules = rules
        self._answers: dict[int, Answer] = {}

    @property
    def features(self) -> Container[str]:
        return self._spec.features

    def set_dropped_ids(self, dropped_ids: DroppedIds) -> None:
        self._dropped_ids = dropped_ids
        self.dropped = dropped_ids.get((), frozenset())

    def report_violation(self, owner: Any, steps: Path, code: str, message: str, removal_steps: Path | None) -> None:
        self.violations.append(Violation(owner, steps, code, message, removal_steps))
        if len(self.violations) == MAX_FORM_ERRORS:
            raise LimitError(TOO_MANY_ERRORS)

    def enter_group(self, group: JsonObject) -> None:
        self._outer_levels += (_Level(self.fields, self.dropped, self._group_ids),)
        self._group_ids += (group.get("id", ""),)
        self.fields = self.fields.copy()
        # A dropped field still shadows an outer one, so that a condition never changes its target.
        if dropped_in_group := self._dropped_ids.get(self._group_ids):
            self.dropped = self.dropped | dropped_in_group
            self.fields = {key: field for key, field in self.fields.items() if key not in dropped_in_group}
        self.fields.update((field["id"], field) for field in group["fields"] if "id" in field)

    def leave_group(self) -> None:
        self.fields, self.dropped, self._group_ids = self._outer_levels[-1]
        self._outer_levels = self._outer_levels[:-1]

    def get_answer(self, field: JsonObject) -> Answer:
        """Return the resolved answer of `field`, or `{type: "none"}` if it has none."""
        if (key := id(field)) in self._answers:
            return self._answers[key]
        resolve = self._rules.resolvers.get(field["type"])
        answer = self._answers[key] = resolve(field) if resolve else {"type": "none"}
        return answer

    def find_answer_errors(self, field: JsonObject, value: Any, is_item: bool = False) -> list[JsonObject]:
        """Return the first reason why `value` is no valid answer to `field`, as a list of `{code, message, value}`.

        With `is_item`, `value` is one item of the answer if that is a list.
        """
        answer = self.get_answer(field)
        # Most answers need one check, and no step budget.
        check = self._rules.scalar_checks.get(field["type"])
        if check and "pattern" not in answer and "multiple" not in answer and check(value, answer) is None:
            return []
        if is_item and ("items" in answer or answer.get("multiple")):
            return self._find_value_errors(get_item_answer(answer), value, None)
        return self._find_value_errors(answer, value, field)

    def describe_pattern_error(self, pattern: str) -> str:
        # One short pattern is within the form's limit, and most forms have no more.
        if self._patterns is None and not self._first_pattern and 2 * len(pattern) <= MAX_TOTAL_LENGTH:
            self._first_pattern = pattern
            return get_pattern_error(pattern) or ""
        return self._get_patterns().get_error(pattern)

    def _get_patterns(self) -> FormPatterns:
        if self._patterns is None:
            self._patterns = FormPatterns()
            self._patterns.get_error(self._first_pattern)
        return self._patterns

    def _find_value_errors(self, answer: Answer, value: Any, field: JsonObject | None) -> list[JsonObject]:
        """With a `field`, its type's own rules apply too."""
        if answer["type"] in ("none", "group"):
            return []
        patterns = self._get_patterns()
        if "pattern" in answer and patterns.exceeds_limit(answer["pattern"]):
            return []
        with patterns.step_budget:
            normalized_value, errors = validate_answer(self._rules, answer, value)
            if not errors and field and (check_rules := self._rules.answer_rules.get(field["type"])):

                def report_error(steps: Path, code: str, message: str) -> None:
                    errors.append(Problem(format_path(steps), code, message))

                check_rules(normalized_value, field, self.form, report_error)
        if not errors:
            return []
        if errors[0].code == "option" and "enum" in answer and type(value) is list:
            value = next((item for item in value if item not in answer["enum"]), value)
        return [{"code": errors[0].code, "message": str(errors[0]), "value": value}]

    def find_duplicate_ids(self) -> list[JsonObject]:
        """Return `find_duplicates(form["fields"], "id")`. Outside any group, the map of ids saves a pass."""
        fields = self.form["fields"]
        return [] if len(self.fields) == len(fields) else find_duplicates(fields, "id")

    def find_cycles(self, fields: list[JsonObject]) -> list[JsonObject]:
        """Return `{source, target, path}` for each condition that closes a cycle among `fields`."""
        conditions = {}
        for field in fields:
            if "fields" in field:
                break
            if "showIf" in field:
                conditions[field.get("id")] = field["showIf"]
        else:
            if len(conditions) < 2 or has_independent_conditions(conditions):
                return []
        _, back_edges = sort_topologically(collect_dependencies(fields, self._spec.group_types))
        return [{"source": source, "target": target, "path": list(path)} for source, target, path in back_edges]

    def flatten_fields(self, fields: list[JsonObject]) -> list[JsonObject]:
        """Return `fields` and the fields within them at every depth, each group before its own."""
        all_fields = []
        for field in fields:
            all_fields.append(field)
            if "fields" in field and field["type"] in self._spec.group_types:
                all_fields += self.flatten_fields(field["fields"])
        return all_fields

    def suggest_choice(self, word: object, choices: Iterable[Any]) -> str:
        """Return a sentence with a leading space. Each takes a pass over `choices`, so later calls return ""."""
        self._suggestion_count += 1
        if self._suggestion_count > MAX_RULE_SUGGESTIONS:
            return ""
        return f" {format_suggestion(format_text(word), list(map(format_text, choices)))}"
