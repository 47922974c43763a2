"""Lower a spec to the program that both printers print."""

from formwright.emit.validators.answer_lowering import AnswerLowerer
from formwright.emit.validators.form_lowering import FormLowerer
from formwright.emit.validators.local_variables import optimize_locals
from formwright.emit.validators.program import Program, RuleError
from formwright.emit.validators.rule_lowering import RuleLowerer
from formwright.errors import FormwrightError
from formwright.ir.model import Spec


def lower_spec(spec: Spec, trusted_spec: Spec | None = None) -> Program:
    """Type-check and lower `spec`, collecting its errors. What differs from `trusted_spec`, if given, is metered."""
    errors: list[RuleError] = []
    rule_lowerer = RuleLowerer(spec, trusted_spec)
    form_functions = FormLowerer(rule_lowerer, errors).lower_form()
    answer_functions, tables = AnswerLowerer(rule_lowerer, errors, trusted_spec).lower_answers()
    form_functions, answer_functions = (
        [*map(optimize_locals, form_functions)],
        [*map(optimize_locals, answer_functions)],
    )
    return Program(form_functions, answer_functions, tables, errors, rule_lowerer.checker.warnings)


def lower_valid_spec(spec: Spec, trusted_spec: Spec | None = None) -> Program:
    """Like `lower_spec`, but raise `FormwrightError` for a spec that the compiler would have rejected."""
    try:
        program = lower_spec(spec, trusted_spec)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise FormwrightError(f"The rules of spec {spec.name!r} are invalid: {error!r}.") from error
    for error_record in program.errors:
        # A rule that reads a property that narrowing removed is removed with it.
        if error_record.error.code != "unknown-key":
            raise FormwrightError(f"The rules of spec {spec.name!r} are invalid: {error_record.error.message}")
    return program
