"""Test the step limits of matching, and the errors for invalid patterns."""

import pytest

from formwright.patterns import PatternError, StepBudget, compile_pattern, get_pattern_error


@pytest.mark.parametrize(
    "source", [r"^((a+))+$", r"^(a|aa)+$", r"^(?=a)(a+)+$", r"^(a*)*\1$", r"(?=.*b)a", r"(.*){500}b"]
)
@pytest.mark.parametrize("length", [5_000, 300_000])
def test_catastrophic_backtracking_terminates(source, length):
    assert not compile_pattern(source).search("a" * length + "!")


@pytest.mark.parametrize("source", [r"^((a+))+$", r"^(?=.*a)(?!.*\s).{8,}$", r"^(?:(?!bad).)*$", r"^[\s\S]{1,100000}$"])
def test_long_text_matches(source):
    assert compile_pattern(source).search("a" * 20_000)


def test_regular_pattern_is_decided_without_backtracking():
    assert compile_pattern(r"^(a+)+$|!").search("a" * 5_000 + "!")


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("(?i)abc", r"list both cases"),
        ("*.pdf", r'"\*" has nothing to repeat.*character 1\)'),
        ("[z-a]", "out of order"),
        ("(a", "never closed"),
        pytest.param("(" * 100_000, "limit of 64", id="deep"),
        pytest.param("(?<" * 100_000, "not a name", id="names"),
        pytest.param("[" * 100_000, "never closed", id="classes"),
    ],
)
def test_pattern_error_names_its_cause(source, reason):
    with pytest.raises(PatternError, match=reason):
        compile_pattern(source)


@pytest.mark.parametrize("source", [r"(?<=a+)b", r"^(a)?\1b"])
def test_portable_source_is_empty_where_validators_differ(source):
    assert compile_pattern(source).portable == ""


@pytest.mark.parametrize("source", [r"(?=.*[A-Z])(?=.*\d)", r"(?=.*[A-Z])(?=.*\d).{8,5000}", r"(?<=[A-Z].*)\d\b"])
@pytest.mark.parametrize("length", [400, 100_000])
def test_lookaround_is_decided_on_long_text(source, length):
    pattern = compile_pattern(source)
    assert pattern.search("a" * length + "\n" + "a" * length + "A1") is True
    assert pattern.search("a" * length + "A\n1") is False


def test_search_returns_none_when_step_limit_is_exceeded():
    assert compile_pattern(r"^(a+)+\1$").search("a" * 40 + "!") is None


def test_automaton_step_limit_falls_back_to_backtracking():
    assert compile_pattern(r"^(?=.{3000})").search("a" * 3000) is True


def test_searches_share_one_budget():
    pattern = compile_pattern(r"^(a+)+\1$")
    with StepBudget(30_000):
        assert [pattern.search(text) for text in ("a" * 30 + "!", "aa") * 2] == [None, True, None, None]
    assert pattern.search("aa") is True


@pytest.mark.parametrize("source", [r"^[\p{L} ]+$", r"\P{Lu}", r"a\\\p{Script=Greek}", r"\p\p{L}"])
def test_property_escape_is_rejected_with_an_alternative(source):
    assert "List the characters" in get_pattern_error(source)
    assert compile_pattern(source).portable == ""


@pytest.mark.parametrize("source", [r"\\p{2}", r"p{2}", r"\p", r"[\\p{]"])
def test_text_that_resembles_property_escape_is_accepted(source):
    assert get_pattern_error(source) is None


@pytest.mark.parametrize("source", [r"\A\d+", r"^\d+\z", r"^\d+\Z", r"^\u{1F600}$", r"^[[:alpha:] ]+$", r"^\pL+$"])
def test_syntax_of_another_dialect_is_rejected(source):
    assert "not supported" in get_pattern_error(source)


@pytest.mark.parametrize("source", [r"\\A", r"C:\\z", r"\\u{2}", r"\u00e9{2}", r"[:a-z:]", r"\[:alpha:]"])
def test_text_that_resembles_another_dialect_is_accepted(source):
    assert get_pattern_error(source) is None


def test_repeated_search_consumes_the_same_steps():
    pattern, budgets = compile_pattern(r"(?=.*\d)key(?!word)"), [StepBudget(1000), StepBudget(1000)]
    for budget in budgets:
        with budget:
            assert pattern.search("keyword key 1") is True
    assert budgets[0].remaining_steps == budgets[1].remaining_steps < 1000
