"""Validate a form against the JSON Schema, then against the spec's rules. Error details are computed on failure."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from formwright.errors import FormwrightError
from formwright.json_values import ABSENT, JsonObject, Path, format_path, get_value_at
from formwright.runtime.compiled_rules import CompiledRules
from formwright.runtime.errors import LimitError, ParseError, Problem
from formwright.runtime.form_scope import FormScope, Violation
from formwright.runtime.forms import FormErrorCollector, convert_to_warning
from formwright.runtime.json_decoder import copy_as_json, is_json_within_limits
from formwright.runtime.metering import run_metered
from formwright.runtime.results import FormResult
from formwright.runtime.shape_validator import ShapeValidator
from formwright.runtime.shapes import FIELD, Shape, ShapeTable

if TYPE_CHECKING:
    from pydantic import BaseModel
    from typing_extensions import TypeVar

    _SpecT = TypeVar("_SpecT", bound=ShapeTable, default=Any, covariant=True)
else:
    from typing import TypeVar

    _SpecT = TypeVar("_SpecT")

INVALID_FORM_HEADER = "The form is invalid:"
_ANY_FIELD = Shape(ref=FIELD)


class FormValidator(ShapeValidator, Generic[_SpecT]):
    spec: _SpecT

    def __init__(
        self, spec: _SpecT, rules: CompiledRules, load_form_class: Callable[[], type[BaseModel]] | None = None
    ) -> None:
        super().__init__(spec)
        self.rules = rules
        self.resolvers = rules.resolvers
        self._check_form = partial(run_metered, rules.check_form) if rules.is_metered else rules.check_form
        self._load_form_class = load_form_class

    def validate(self, form: object, lenient: bool = False) -> FormResult:
        """Validate a copy of `form`, which may be any Python value."""
        try:
            return self.validate_json(copy_as_json(form), lenient)
        except ParseError as error:
            return FormResult(None, errors=[error.problem])

    def validate_json(self, form: Any, lenient: bool = False) -> FormResult:
        """Validate decoded JSON that is within the limits. The result may contain `form` itself."""
        if self.accepts(form):
            return self.check_rules(form, lenient)
        collector = FormErrorCollector(self, lenient)
        try:
            return self._apply_rules(collector.visit_form(form), collector, lenient)
        except LimitError as error:
            return FormResult(None, errors=[*collector.errors, error.problem])

    def check_rules(self, form: JsonObject, lenient: bool = False) -> FormResult:
        """Finish the validation of a form for which `accepts` is true."""
        scope = FormScope(form, self.spec, self.rules)
        try:
            self._check_form(form, scope)
            if not scope.violations:
                return FormResult(form, self._load_form_class)
        except LimitError:
            pass
        return self._apply_rules(form, FormErrorCollector(self, lenient), lenient)

    def require_valid_form(self, form: Any, needs_copy: bool = True) -> JsonObject:
        """Return `form` as validation leaves it. Raise `FormwrightError` if it is invalid."""
        if not needs_copy and self._accepts_in_place(form):
            scope = FormScope(form, self.spec, self.rules)
            if self._run_rules(scope) is None and not scope.violations:
                return scope.form
        result = self.validate(form)
        if result.form is None:
            raise FormwrightError("\n".join([INVALID_FORM_HEADER, *map(str, result.errors)]))
        return result.form

    def validate_field(self, field: Any, lenient: bool = False) -> JsonObject | None:
        """Return `field` as validation leaves it, or None if it is invalid. References to other fields are allowed."""
        collector = FormErrorCollector(self, lenient)
        try:
            form = {"fields": [collector.visit_value(_ANY_FIELD, field, ("fields", 0))]}
        except LimitError:
            return None
        result = self._apply_rules(form, collector, lenient, is_single_field=True)
        valid_field: JsonObject | None = result.form and result.form["fields"][0]
        return valid_field

    def _accepts_in_place(self, form: object) -> bool:
        """Return True only if `form` is structurally valid JSON within the limits. This costs less than a copy."""
        try:
            return is_json_within_limits(form) and self.accepts(form)
        except ValueError:
            return False

    def _accepts_single_field(self, form: JsonObject) -> bool:
        return any(self.is_valid_value(_ANY_FIELD, field) for field in form.get("fields", ()))

    def _run_rules(self, scope: FormScope) -> Problem | None:
        """Add the violations to `scope`, and return the problem that stopped the rules early, if any."""
        try:
            self._check_form(scope.form, scope)
        except LimitError as error:
            return error.problem
        return None

    def _apply_rules(
        self, form: JsonObject, collector: FormErrorCollector, lenient: bool, is_single_field: bool = False
    ) -> FormResult:
        """Run the rules on a copy of `form`. Lenient mode repeats them, since one removal can require another."""
        errors, warnings = collector.errors, collector.warnings
        paths: dict[int, tuple[Any, Path]] = {}
        form = _copy_with_paths(form, (), collector, paths)
        dropped_ids: dict[Path, set[str]] = {}
        for *group_ids, field_id in collector.dropped_paths:
            dropped_ids.setdefault(tuple(group_ids), set()).add(str(field_id))
        while "fields" in form:
            scope = FormScope(form, self.spec, self.rules)
            scope.set_dropped_ids(dropped_ids)
            limit_problem = self._run_rules(scope)
            removals = []
            for violation in scope.violations:
                problem = Problem(_locate_violation(violation, paths), violation.code, violation.message)
                if is_single_field and (problem.code == "unknown-field" or not problem.path.startswith("fields[")):
                    continue
                if lenient and violation.removal_steps:
                    removals.append((violation, problem))
                    warnings.append(convert_to_warning(problem))
                else:
                    errors.append(problem)
            errors += filter(None, [limit_problem])
            if errors or not removals:
                break
            is_changed = _remove_values([violation for violation, _ in removals])
            if not is_changed or not (self._accepts_single_field(form) if is_single_field else self.accepts(form)):
                # The spec requires a value that was removed.
                errors += [problem for _, problem in removals]
                break
        result = FormResult(None if errors else form, self._load_form_class, errors)
        result.warnings, result.dropped_fields = warnings, list(map(format_path, collector.dropped_paths))
        return result


def _copy_with_paths(value: Any, path: Path, collector: FormErrorCollector, paths: dict[int, tuple[Any, Path]]) -> Any:
    """Copy `value`, and record in `paths` each new object and list, by `id()`, with its path in the input."""
    copy: Any
    if type(value) is dict:
        copy = {key: _copy_with_paths(member, (*path, key), collector, paths) for key, member in value.items()}
    elif type(value) is list:
        _, indexes = collector.original_indexes.get(id(value), (value, range(len(value))))
        copy = [_copy_with_paths(item, (*path, indexes[index]), collector, paths) for index, item in enumerate(value)]
    else:
        return value
    paths[id(copy)] = copy, path
    return copy


def _locate_violation(violation: Violation, paths: dict[int, tuple[Any, Path]]) -> str:
    """Return the path of `violation` in the input, where indexes may differ from those after lenient removals."""
    value, path = paths[id(violation.owner)]
    for step in violation.steps:
        value = get_value_at(value, (step,))
        path = paths[id(value)][1] if id(value) in paths else (*path, step)
    return format_path(path)


def _remove_values(violations: list[Violation]) -> bool:
    """Delete the value at each violation's `removal_steps`, and return whether there was any."""
    targets = {}
    for owner, _, _, _, removal_steps in violations:
        *steps, key = removal_steps or ()
        container = get_value_at(owner, tuple(steps))
        if get_value_at(container, (key,)) is not ABSENT:
            targets[id(container), key] = container
    # In descending order, so that a deletion does not shift an index that is still to be deleted.
    for container_id, key in sorted(targets, reverse=True):
        del targets[container_id, key][key]
    return bool(targets)
