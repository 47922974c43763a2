"""Compare every matching engine with Node's RegExp on common, edge-case and random patterns."""

import json
import os
import random
import re
from pathlib import Path

import jsonschema_rs
import pytest

from formwright.patterns import PatternError, StepBudget, compile_pattern, get_pattern_error
from formwright.patterns.automaton import search_with_automaton
from formwright.patterns.backtracking import search_with_backtracking
from formwright.patterns.syntax import parse_pattern
from formwright.patterns.tree import Backreference, count_states, to_code_units, walk_nodes
from tests.patterns.node import match_in_node

COMMON = Path(__file__).with_name("common.txt").read_text(encoding="utf-8").splitlines()
ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_text(encoding="utf-8"))
EDGE_CASES = Path(__file__).with_name("edge_cases.txt").read_text(encoding="utf-8").split()
EDGE_CASE_TEXTS = ["", "a", "b", "ab", "aab", "aba", "aaa", "k<a>", "\x01", "\x018", "\x11", "\\c", "uu", "\b", "-"]
EDGE_CASE_TEXTS += ["😀", "😀😀", "a😀a", "\ud83d", "aéa"]

_TOKENS = r"""
a a a b b c 1 - . . ^ $ | | ( ( ) ) ) (?: (?= (?! (?<= (?<! (?<n> [ [^ ] * + ? *? {2} {1,2} {0,} { } , \ \1 \2 \k<n>
\k \b \B \d \D \w \W \s \S \n \c \0 \x61 \u0062 \ud83d é 😀 (a) (a|b) (a*) (b)? [ab] [^a] [a-]
"""


def generate_cases(seed, letters):
    rng = random.Random(seed)

    def generate_source(depth):
        tokens = rng.choices(_TOKENS.split(), k=rng.randint(1, 5))
        if depth and rng.random() < 0.6:
            opening = rng.choice(["(", "(", "(?:", "(?=", "(?!", "(?<=", "(?<!"])
            group_source = opening + generate_source(depth - 1) + ")" + rng.choice(["", "", "*", "+", "?", "+?", "{2}"])
            tokens.insert(rng.randint(0, len(tokens)), group_source)
        return "".join(tokens)

    count = int(os.environ.get("FORMWRIGHT_EXAMPLES", "4000"))
    return [
        (generate_source(2), ["".join(rng.choices(letters, k=rng.randint(0, 6))) for _ in range(8)])
        for _ in range(count)
    ]


def match_with_all_engines(source, texts):
    """Return the results of `Pattern.search`, after asserting that both fallback engines agree with them."""
    try:
        results = [compile_pattern(source).search(text) for text in texts]
    except PatternError:
        return None
    tree = parse_pattern(source)
    engines = [search_with_backtracking]
    if count_states(tree) < 1000 and not any(isinstance(node, Backreference) for node in walk_nodes(tree)):
        engines.append(search_with_automaton)
    for search in engines:
        assert results == [search(tree, to_code_units(text), StepBudget()) for text in texts], (source, search)
    return results


def assert_matches_node(cases):
    expected = match_in_node(cases)
    assert [
        case for case, results in zip(cases, expected, strict=True) if match_with_all_engines(*case) != results
    ] == []
    return expected


def test_common_patterns_match_node():
    expected = assert_matches_node([(source, ANSWERS) for source in COMMON])
    assert len(COMMON) >= 50
    assert [source for source, results in zip(COMMON, expected, strict=True) if set(results) != {True, False}] == []


def test_grammar_edge_cases_match_node():
    assert_matches_node([(source, EDGE_CASE_TEXTS) for source in EDGE_CASES])


def test_random_patterns_match_node():
    expected = assert_matches_node(generate_cases(1, "aaaabb1- \né😀\ud83d"))
    assert 0.15 < expected.count(None) / len(expected) < 0.85


def assert_portable(cases):
    """Return the fraction of the valid patterns that have a portable source."""
    valid_cases = [
        (case, results) for case, results in zip(cases, match_in_node(cases), strict=True) if results is not None
    ]
    portable_cases = [
        (source, texts, results)
        for (original, texts), results in valid_cases
        if (source := compile_pattern(original).portable)
    ]
    in_unicode_mode = match_in_node([(source, texts) for source, texts, _ in portable_cases], flags="u")
    for (source, texts, results), from_ajv in zip(portable_cases, in_unicode_mode, strict=True):
        assert from_ajv == results, source
        assert [bool(re.search(source, text)) for text in texts] == results, source
        assert list(map(jsonschema_rs.validator_for({"pattern": source}).is_valid, texts)) == results, (source, texts)
    return len(portable_cases) / len(valid_cases)


@pytest.mark.filterwarnings("error")
def test_common_patterns_are_portable():
    assert assert_portable([(source, ANSWERS) for source in COMMON if not get_pattern_error(source)]) == 1


@pytest.mark.filterwarnings("error")
def test_random_patterns_are_portable():
    cases = [case for case in generate_cases(2, "aaaabb1- \né") if "😀" not in case[0]]
    assert assert_portable(cases[: len(cases) // 2]) > 0.8
