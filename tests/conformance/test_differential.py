"""Compare the two languages on seeded cases, and prove that the comparison detects a bug in either validator."""

import re
from collections import Counter

import pytest

from tests.conformance.case_generator import generate_cases
from tests.conformance.harness import Harness


@pytest.fixture(scope="module")
def cases(harness):
    return [case for seed in range(70) for case in generate_cases(harness.surfaces, seed)]


def test_both_languages_return_equal_results(harness, cases):
    assert list(map(str, harness.find_differences(cases)))[:3] == []


def test_the_cases_reach_successes_and_many_kinds_of_error(harness, cases):
    results = [harness.run_in_python(case) for case in cases if case.operation.startswith(("validate", "parse"))]
    results = [result for result in results if result != "raises"]
    assert min(Counter(result["success"] for result in results).values()) > len(results) / 5
    assert len({error["code"] for result in results for error in result["errors"]}) > 30
    assert len({repair["code"] for result in results for repair in result.get("repairs", ())}) > 10


# Each is what a printer with one wrong line would emit: the file, a regular expression and its replacement.
PLANTED_BUGS = {
    "javascript-comparison": ("validator.js", " <= answer", " < answer"),
    "javascript-required-keys": ("validator.js", r"requiredCount === \d+", "true"),
    "python-comparison": ("validator.py", " >= answer", " > answer"),
    "python-interpolation": ("validator.py", r"quote_value\(", "format_text("),
}


@pytest.mark.parametrize("bug", PLANTED_BUGS)
def test_injected_bug_is_detected(tmp_path, cases, bug):
    file_name, pattern, replacement = PLANTED_BUGS[bug]

    def inject_bug(path, text):
        return re.sub(pattern, replacement, text) if path.endswith(file_name) else text

    validation_cases = [case for case in cases if case.operation in ("validateForm", "validateAnswers")]
    assert Harness(tmp_path, inject_bug).find_differences(validation_cases) != []
