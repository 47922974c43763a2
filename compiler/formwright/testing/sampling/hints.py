"""Extract the keys, literals and examples of rules, which steer the search for values that satisfy or violate them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from formwright.ir.expressions import Expression
from formwright.ir.model import RuleUse, Shape, Spec
from formwright.ir.rules import OPERATOR_RULES, Rule
from formwright.json_values import JsonObject, get_json_type
from formwright.patterns import PatternError
from formwright.runtime.answers.values import list_answer_parts
from formwright.testing.sampling.choice_source import ChoiceSource, NoSampleError
from formwright.testing.sampling.scalars import sample_string
from formwright.testing.sampling.schema_paths import walk_fields
from formwright.testing.sampling.shrinker import walk_members

_MAX_HINTED_LENGTH = 5_000


@dataclass(frozen=True)
class RuleHints:
    keys: tuple[str, ...] = ()
    """The keys that the rules read."""
    literals: tuple[Any, ...] = ()
    examples: tuple[Any, ...] = ()

    def __or__(self, other: RuleHints) -> RuleHints:
        return RuleHints(self.keys + other.keys, self.literals + other.literals, self.examples + other.examples)

    @cached_property
    def numbers(self) -> list[float]:
        """Each numeric literal, and the numbers on either side of it."""
        literals = [literal for literal in self.literals if type(literal) in (int, float)]
        return list(dict.fromkeys(literal + offset for literal in literals for offset in (0, 1, -1)))

    @cached_property
    def lengths(self) -> list[int]:
        return sorted(number for number in self.numbers if type(number) is int and 0 <= number <= _MAX_HINTED_LENGTH)

    @cached_property
    def strings(self) -> list[str]:
        """Strings that equal, contain or match a string literal, or have a hinted length."""
        literals = [literal for literal in self.literals if type(literal) is str]
        strings = [*literals, *(f"{literal}a" for literal in literals), *(f"a{literal}" for literal in literals)]
        for literal in literals:
            with suppress(PatternError, NoSampleError):
                strings.append(sample_string({"pattern": literal}, ChoiceSource()))
        strings += [prefix.ljust(length, "x") for length in self.lengths for prefix in ("", *literals[:3])]
        return list(dict.fromkeys(strings))

    def list_candidates(self, json_type: str) -> list[Any]:
        """Return the hinted values of `json_type`, examples first."""
        examples = [example for example in self.examples if get_json_type(example) == json_type]
        return [*examples, *(self.strings if json_type == "string" else self.numbers if json_type == "number" else ())]


NO_HINTS = RuleHints()


def get_shape_rules(spec: Spec, shape: Shape) -> tuple[RuleUse, ...]:
    """Return the rules of `shape`, and those of the named shapes that it refers to."""
    return shape.rules + get_shape_rules(spec, spec.definitions[shape.ref]) if shape.ref else shape.rules


def list_answer_rules(answer: Mapping[str, Any] | None) -> list[RuleUse]:
    """Return the rules of a field type's `answer`, including those of its parts and items."""
    return [RuleUse(name) for part in list_answer_parts(answer or {}) for name in part.get("rules", ())]


def walk_used_rules(spec: Spec, uses: Iterable[RuleUse]) -> Iterator[tuple[RuleUse, Rule]]:
    """Yield each check and block that `uses` reach, with the use of the named rule that contains it."""
    pending_uses = list(dict.fromkeys(uses))
    for use in pending_uses:
        if use.name == OPERATOR_RULES:
            nested_uses = [nested for operator in spec.operators.values() for nested in operator.rules]
        else:
            yield from ((use, rule) for rule in spec.rules[use.name].walk_rules())
            nested_uses = spec.rules[use.name].list_uses()
        pending_uses += [nested for nested in dict.fromkeys(nested_uses) if nested not in pending_uses]


def get_error_code(spec: Spec, use: RuleUse, rule: Rule) -> str:
    return rule.code.replace(f"{{{spec.rules[use.name].parameter}}}", use.argument)


def collect_hints(spec: Spec, uses: Iterable[RuleUse]) -> RuleHints:
    used_rules = list(walk_used_rules(spec, uses))
    arguments = tuple(dict.fromkeys(use.argument for use, _ in used_rules if use.argument))
    return RuleHints(keys=arguments) | extract_hints(rule for _, rule in used_rules)


def extract_hints(rules: Iterable[Rule]) -> RuleHints:
    """Return the hints of `rules` themselves, without those of the rules nested in them."""
    keys: list[str] = []
    literals: list[Any] = []
    examples: list[Any] = []
    for rule in rules:
        examples += [example for values in rule.examples.values() for example in values]
        for expression in filter(None, (rule.when, rule.each, *dict(rule.let).values(), rule.expression)):
            expression_keys, expression_literals = _extract_keys_and_literals(expression)
            keys += expression_keys
            literals += expression_literals
    return RuleHints(tuple(dict.fromkeys(keys)), tuple(dict.fromkeys(literals)), tuple(examples))


@lru_cache(maxsize=1024)
def _extract_keys_and_literals(expression: Expression) -> tuple[list[str], list[Any]]:
    keys, literals = [], []
    for node in expression.tree.walk_nodes():
        if node.kind == "literal" and type(node.value) is not bool:
            literals.append(node.value)
        elif node.kind in ("select", "has"):
            keys.append(node.value)
        elif node[:2] == ("operator", "-") and len(node.operands) == 1 and node.operands[0].kind == "literal":
            literals.append(-node.operands[0].value)
        # A rule that reads another answer needs a field with the id that it names or looks up.
        if node.kind in ("select", "has", "index") and node.operands[0][:2] == ("name", "answers"):
            keys.append("id")
            literals.append(node.value or "a")
    return keys, literals


def collect_answer_hints(spec: Spec, form: JsonObject) -> RuleHints:
    """Return the hints of the answer rules in `form`, with the values that those rules read from its fields."""
    type_names = dict.fromkeys(field["type"] for field in walk_fields(form))
    uses = (use for name in type_names for use in list_answer_rules(spec.field_types[name].answer))
    if (hints := collect_hints(spec, uses)) == NO_HINTS:
        return hints
    field_values = (
        value
        for path, value in walk_members(form["fields"])
        if type(value) in (int, float, str) and any(key in hints.keys for key in path[-2:])
    )
    return hints | RuleHints(literals=tuple(dict.fromkeys(field_values)))
