"""Convert a spec's rules, operators and answer checks to the IR, keeping the location of each expression."""

import re
from collections.abc import Collection
from typing import Any

import orjson

from formwright.errors import Diagnostic, Location, format_suggestion
from formwright.frontend.expression_parser import ExpressionSyntaxError, parse_expression, parse_template
from formwright.frontend.inheritance import BUILT_IN_PREFIX
from formwright.frontend.located_mapping import LocatedMapping
from formwright.ir.expressions import Expression, Node
from formwright.ir.rules import OPERATOR_RULES, Operator, Rule
from formwright.ir.serialization import serialize_ir
from formwright.runtime.dates import DATE_PATTERNS, has_format
from formwright.runtime.shapes import RuleUse

_DATE_LIKE_PATTERN = re.compile(r"\d+[-/]\d+[-/]\d|\d+:\d")
_ALWAYS_TRUE = Expression.from_tree("true", Node("literal", True))
"""Replaces an invalid expression, so that errors do not cascade."""


class RuleReader:
    def __init__(self, root: LocatedMapping, diagnostics: list[Diagnostic]) -> None:
        self._root = root
        self._diagnostics = diagnostics
        self._definitions = root.get_mapping("namedRules")
        self._expression_sources: dict[int, tuple[Expression, LocatedMapping, str]] = {}
        self._inline_names: dict[int, tuple[LocatedMapping, str]] = {}
        self.rules = {name: self._read_rule(mapping) for name, mapping in self._definitions.items()}
        """The named rules, and the inline rules that have been read so far."""

    def read_uses(
        self, owner: LocatedMapping, key: str = "rules", allows_arguments: bool = True
    ) -> tuple[RuleUse, ...]:
        """Read the list `owner[key]`. Each inline rule is added to `rules`, and referred to by name."""
        uses = []
        for entry in owner.get(key, ()):
            if not _is_use(entry):
                uses.append(RuleUse(self._add_inline_rule(entry)))
            elif use := self._read_use(entry, owner, key):
                if use.argument and not allows_arguments:
                    use = RuleUse(self._add_rule(use.name, Rule(rules=(use,))))
                uses.append(use)
        return tuple(uses)

    def read_operators(self, names: Collection[str]) -> dict[str, Operator]:
        operators = {}
        for name, mapping in self._root.get_mapping("operators").items():
            self.check_feature(mapping)
            if "expression" not in mapping and not mapping.has_errors:
                self._report_error(mapping.get_location(), "missing-key", f'"{name}" requires an "expression".')
            kinds = mapping.get("answer", [])
            kinds = [kinds] if isinstance(kinds, str) else kinds
            if name in names:
                operators[name] = Operator(
                    expression=self._read_expression(mapping, "expression") or _ALWAYS_TRUE,
                    answer=tuple(dict.fromkeys("number" if kind == "integer" else kind for kind in kinds)),
                    rules=self.read_uses(mapping),
                    feature=mapping.get("feature", ""),
                    guide=mapping.get("guide", "").strip(),
                )
        return operators

    def read_answer_checks(self) -> dict[str, Rule]:
        checks = self._root.get_mapping("answerChecks")
        return {name: Rule(rules=self._read_nested_rules(checks, name)) for name in checks}

    def read_question_flags(self) -> dict[str, Expression]:
        flags = self._root.get_mapping("question")
        return {name: self._read_expression(flags, name) or _ALWAYS_TRUE for name in flags}

    def check_feature(self, mapping: LocatedMapping) -> None:
        features = list(self._root.get_mapping("features"))
        if "feature" in mapping and mapping["feature"] not in features:
            message = (
                f'"{mapping["feature"]}" is not under "features". {format_suggestion(mapping["feature"], features)}'
            )
            self._report_error(mapping.get_location("feature"), "unknown-feature", message)

    def is_built_in(self, mapping: LocatedMapping) -> bool:
        return mapping.document.name.startswith(BUILT_IN_PREFIX)

    def locate_expression(self, expression: Expression | None, offset: int) -> Location | None:
        """Return the location of `offset` in `expression`, or None if the host's files do not contain it."""
        if id(expression) not in self._expression_sources:
            return None
        _, mapping, key = self._expression_sources[id(expression)]
        return None if self.is_built_in(mapping) else _locate_offset(mapping, key, offset)

    def _add_inline_rule(self, mapping: LocatedMapping) -> str:
        # Merging shares an inline rule's mapping among all the types that inherit it.
        if id(mapping) not in self._inline_names:
            if "parameter" in mapping:
                message = '"parameter" is only allowed under "namedRules".'
                self._report_error(mapping.get_location("parameter"), "conflict", message)
            rule = self._read_rule(mapping)
            code = next((nested.code for nested in rule.walk_rules() if nested.code), "rule")
            self._inline_names[id(mapping)] = mapping, self._add_rule(code if "{" not in code else "rule", rule)
        return self._inline_names[id(mapping)][1]

    def _add_rule(self, preferred_name: str, rule: Rule) -> str:
        name, number = preferred_name, 1
        while name in self.rules or name == OPERATOR_RULES:
            number += 1
            name = f"{preferred_name}-{number}"
        self.rules[name] = rule
        return name

    def _read_use(self, entry: Any, owner: LocatedMapping, key: str) -> RuleUse | None:
        name, argument = (entry, "") if isinstance(entry, str) else next(iter(entry.items()))
        parameter = self._definitions.get_mapping(name).get("parameter")
        if name not in self._definitions and name != OPERATOR_RULES:
            names = [
                name
                for name, mapping in self._definitions.items()
                if "placement" in mapping or not self.is_built_in(mapping)
            ]
            rule, message = "unknown-value", f'"{name}" is not known here. {format_suggestion(name, names)}'
            if not isinstance(entry, str):
                rule, message = "unknown-key", f'Unknown key "{name}". {format_suggestion(name, names)}'
            if name in ("code", "expression", "message"):
                rule, message = "missing-key", 'A rule requires "code", "expression" and "message".'
        elif bool(parameter) != bool(argument):
            rule, message = "bad-value", f"Write {f'{{{name}: {parameter}}}' if parameter else f'{name} alone'}."
        else:
            return RuleUse(name, argument)
        if isinstance(entry, LocatedMapping):
            self._report_error(entry.get_location(name), rule, message)
        else:
            # Inherited entries come first, so the index in the file is counted from its own list.
            own_entries = owner.origins.get(key, owner).get(key, [])
            self._report_error(
                owner.get_location(key, own_entries.index(entry) if entry in own_entries else 0), rule, message
            )
        return None

    def _read_nested_rules(self, owner: LocatedMapping, key: str) -> tuple[Rule | RuleUse, ...]:
        entries = owner.get(key, ())
        rules = (self._read_use(entry, owner, key) if _is_use(entry) else self._read_rule(entry) for entry in entries)
        return tuple(rule for rule in rules if rule is not None)

    def _read_rule(self, mapping: LocatedMapping) -> Rule:
        error_count = len(self._diagnostics)
        self.check_feature(mapping)
        if "rules" in mapping:
            for key in mapping.keys() & {"code", "expression", "message", "remove"}:
                self._report_error(mapping.get_location(key), "conflict", f'Give "rules" or "{key}", not both.')
        elif not mapping.has_errors:
            required_keys = ["code", "message", *([] if mapping.keys() & {"when", "each"} else ["expression"])]
            for key in required_keys:
                if key not in mapping:
                    self._report_error(mapping.get_location(), "missing-key", f'This rule requires "{key}".')
        variables = mapping.get_mapping("let")
        rule = Rule(
            expression=self._read_expression(mapping, "expression"),
            message=self._read_expression(mapping, "message", is_template=True),
            when=self._read_expression(mapping, "when"),
            each=self._read_expression(mapping, "each"),
            let=tuple((name, self._read_expression(variables, name) or _ALWAYS_TRUE) for name in variables),
            path=self._read_expression(mapping, "path"),
            rules=self._read_nested_rules(mapping, "rules"),
            examples=serialize_ir(mapping.get("examples", {})),
            **{key: mapping[key] for key in ("code", "remove", "first", "parameter", "feature") if key in mapping},
            **{key: mapping[key].strip() for key in ("placement", "guide", "description") if key in mapping},
        )
        return Rule() if mapping.has_errors or len(self._diagnostics) > error_count else rule

    def _read_expression(self, mapping: LocatedMapping, key: str, is_template: bool = False) -> Expression | None:
        if key not in mapping:
            return None
        mapping = mapping.origins.get(key, mapping)
        source = _get_source(mapping, key)
        try:
            expression = Expression.from_tree(source, (parse_template if is_template else parse_expression)(source))
        except ExpressionSyntaxError as error:
            self._report_error(_locate_offset(mapping, key, error.offset), "expression-syntax", error.message)
            return None
        for literal in _find_malformed_dates(expression):
            message = f'"{literal.value}" would be compared as text. Write YYYY-MM-DD, HH:MM or RFC 3339.'
            self._report_error(_locate_offset(mapping, key, literal.offset), "bad-value", message)
        self._expression_sources[id(expression)] = expression, mapping, key
        return expression

    def _report_error(self, location: Location, rule: str, message: str) -> None:
        self._diagnostics.append(Diagnostic(location, rule, message))


def _is_use(entry: Any) -> bool:
    """Return whether `entry` is a name or `{name: argument}`, rather than an inline rule."""
    return isinstance(entry, str) or (
        len(entry) == 1 and not entry.has_errors and isinstance(next(iter(entry.values())), str)
    )


def _find_malformed_dates(expression: Expression) -> list[Node]:
    """Return the operands of orderings that are written like a date or time, but are not a valid one."""
    return [
        operand
        for node in expression.tree.walk_nodes()
        if node.kind == "operator" and node.value in ("<", "<=", ">", ">=")
        for operand in node.operands
        if operand.kind == "literal"
        and _DATE_LIKE_PATTERN.match(str(operand.value))
        and not any(has_format(operand.value, format_name) for format_name in DATE_PATTERNS)
    ]


def _get_source(mapping: LocatedMapping, key: str) -> str:
    value = mapping[key]
    if isinstance(value, list):
        return orjson.dumps(value).decode()
    return value.strip() if isinstance(value, str) else str(value).lower()


def _locate_offset(mapping: LocatedMapping, key: str, offset: int) -> Location:
    return mapping.document.locate_character((*mapping.path, key), _get_source(mapping, key), offset)
