"""Compile a spec file, and check what needs generated code: the types of its rules, and its examples."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from formwright.emit.validators import load_program
from formwright.emit.validators.lowering import lower_spec
from formwright.emit.validators.program import Program, RuleError
from formwright.errors import Diagnostic, FormwrightError, Location
from formwright.frontend.located_mapping import LocatedMapping
from formwright.frontend.spec_resolver import ResolvedSpec, resolve_spec
from formwright.ir.model import Spec
from formwright.json_values import JsonObject
from formwright.runtime.form_validator import FormValidator


def compile_spec(
    reference: str, base_directory: Path, locate_reference: Callable[[], Location], sources: list[Path]
) -> tuple[Spec, list[Diagnostic]]:
    """Return the spec that `reference` names, which is only usable if there are no diagnostics."""
    resolved = resolve_spec(reference, base_directory, locate_reference, sources)
    spec = resolved.spec
    try:
        program = lower_spec(resolved.checkable_spec)
        diagnostics = [*resolved.diagnostics, *_locate_rule_errors(resolved, program)]
        if resolved.type_mappings:
            spec = _check_examples(resolved, FormValidator(spec, load_program(spec, program)), diagnostics)
    except (OverflowError, FormwrightError) as error:
        diagnostics = [*resolved.diagnostics, Diagnostic(resolved.root.get_location(), "too-large", str(error))]
    return spec, diagnostics


def _locate_rule_errors(resolved: ResolvedSpec, program: Program) -> Iterator[Diagnostic]:
    locate_expression = resolved.rule_reader.locate_expression
    for record in program.errors:
        if location := locate_expression(record.error.expression, record.error.offset):
            yield Diagnostic(location, record.error.code, record.error.message)
        else:
            yield _describe_misplaced_rule(resolved, record)
    # A built-in rule may test for a key that this spec lacks.
    for warning in program.warnings:
        if location := locate_expression(warning.expression, warning.offset):
            yield Diagnostic(location, warning.code, warning.message)


def _describe_misplaced_rule(resolved: ResolvedSpec, record: RuleError) -> Diagnostic:
    """Report an error inside a built-in rule at the shape or field type that uses the rule."""
    mapping = next((mapping for shape, mapping in resolved.shape_mappings if shape is record.shape), None)
    if mapping is not None:
        location = mapping.get_location("rules")
    else:
        location = (
            resolved.root["fieldTypes"].get_location(record.type_name)
            if record.type_name
            else resolved.root.get_location()
        )
    if record.use is None or not (rule := resolved.spec.rules[record.use.name]).placement:
        return Diagnostic(location, record.error.code, record.error.message)
    placement = rule.placement.replace(f"{{{rule.parameter}}}", record.use.argument)
    return Diagnostic(location, "misplaced-rule", f'"{record.use.name}" belongs on {placement}.')


def _check_examples(resolved: ResolvedSpec, validator: FormValidator[Spec], diagnostics: list[Diagnostic]) -> Spec:
    """Report the host's invalid examples. Return the spec without the built-in ones that the host's rules reject."""
    field_types = dict(resolved.spec.field_types)
    for name, mapping in resolved.type_mappings.items():
        valid_examples = []
        for example, source in zip(field_types[name].examples, mapping.get("examples", ()), strict=True):
            errors = list(_check_example(resolved, validator, name, example, source))
            is_built_in = resolved.rule_reader.is_built_in(source)
            diagnostics += [error for error in errors if not (is_built_in and error.rule == "bad-example")]
            valid_examples += [] if errors else [example]
        field_types[name] = replace(field_types[name], examples=tuple(valid_examples))
    return replace(resolved.spec, field_types=field_types)


def _check_example(
    resolved: ResolvedSpec, validator: FormValidator[Spec], type_name: str, example: JsonObject, source: LocatedMapping
) -> Iterator[Diagnostic]:
    if example.get("type") != type_name:
        message = f'An example of "{type_name}" requires "type: {type_name}".'
        yield Diagnostic(source.get_location("type"), "bad-example", message)
        return
    result = validator.validate({"version": resolved.spec.form_version, "fields": [example]})
    for problem in (*result.errors, *result.warnings):
        if problem.path == "version":
            yield Diagnostic(resolved.root.get_location("formVersion"), "conflict", problem.message)
        elif problem.path.startswith("fields[0]"):
            path = problem.path.removeprefix("fields[0]").removeprefix(".")
            yield Diagnostic(source.get_location(*_split_path(path)), "bad-example", str(problem._replace(path=path)))


def _split_path(path: str) -> list[str | int]:
    return [int(step) if step.isdecimal() else step for step in path.replace("]", "").replace("[", ".").split(".")]
