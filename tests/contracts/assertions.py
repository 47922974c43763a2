"""Check the claims of a comparison against the public validators and the parser."""

from contextlib import suppress

from formwright.contracts.coverage import list_covering_forms
from formwright.contracts.diff.changes import get_required_bump
from formwright.testing.sampling.answers import sample_answers
from formwright.testing.sampling.choice_source import NoSampleError, SeededChoiceSource
from formwright.testing.sampling.forms import sample_form
from formwright.testing.sampling.invalid_answers import sample_broken_answers
from tests.contracts.malformed_outputs import generate_malformed_outputs


def is_valid_without_warnings(surface, form):
    result = surface.validate(form)
    return result.success and not result.warnings


def assert_valid_witness(old, new, witness):
    accepting_surface, rejecting_surface = (old, new) if witness.accepted_by == "old" else (new, old)
    if witness.method == "validate_answers":
        assert accepting_surface.validate_answers(witness.form, witness.answers).success
        assert not rejecting_surface.validate_answers(witness.form, witness.answers).success
    elif witness.method == "parse":
        assert (old.parse(witness.form).success, new.parse(witness.form).success) == (True, False)
    else:
        assert is_valid_without_warnings(old, witness.form)
        assert not is_valid_without_warnings(new, witness.form)


def assert_sound_changes(old, new, changes, sample_count=40):
    for change in changes:
        if change.witness:
            assert_valid_witness(old, new, change.witness)
    if get_required_bump(changes) != "major":
        _assert_backward_compatible(old, new, sample_count)
    if get_required_bump(changes) in ("none", "patch"):
        _assert_backward_compatible(new, old, sample_count)


def _assert_backward_compatible(old, new, sample_count):
    random_forms = [sample_form(old, SeededChoiceSource(seed)) for seed in range(sample_count)]
    covering_forms = list_covering_forms(old)
    for form in (*covering_forms, *random_forms):
        assert is_valid_without_warnings(new, form), form
    for output in generate_malformed_outputs(old, new, covering_forms):
        assert new.parse(output).success or not old.parse(output).success, output
    for seed, form in enumerate(random_forms):
        old_questionnaire, new_questionnaire = old.questionnaire(form), new.questionnaire(form)
        with suppress(NoSampleError):
            for answers in (
                sample_answers(old_questionnaire, SeededChoiceSource(seed)),
                sample_broken_answers(old_questionnaire, SeededChoiceSource(seed)).answers,
            ):
                old_data = old_questionnaire.validate(answers).data
                assert old_data == new_questionnaire.validate(answers).data, (form, answers)
