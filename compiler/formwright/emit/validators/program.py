"""Define the language-neutral program that the lowering builds and the printers print."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from formwright.ir.expressions import Node
from formwright.ir.model import RuleUse, Shape
from formwright.ir.typed_expressions import ExpressionError


class Function(NamedTuple):
    name: str
    """In camelCase. The Python printer converts it."""
    parameters: tuple[str, ...]
    result: str
    """"none", "boolean", "answer" or "failure"."""
    body: tuple[Node, ...]


class RuleError(NamedTuple):
    error: ExpressionError
    use: RuleUse | None = None
    shape: Shape | None = None
    """The shape that has `use` among its rules."""
    type_name: str = ""


@dataclass
class FunctionSet:
    functions: dict[tuple[tuple[str, ...], str, tuple[Node, ...]], Function] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)

    def add_function(self, name_phrase: str, parameters: tuple[str, ...], result: str, body: list[Node]) -> str:
        """Return the name of a function with this `body`, named after `name_phrase` unless an equal one exists."""
        key = (parameters, result, tuple(body))
        if key not in self.functions:
            first_word, *other_words = re.findall("[A-Z]?[a-z0-9]+|[A-Z]+", name_phrase)
            base_name = name = first_word + "".join(word.capitalize() for word in other_words)
            number = 1
            while name.lower() in self.names:
                number += 1
                name = f"{base_name}{number}"
            self.names.add(name.lower())
            self.functions[key] = Function(name, *key)
        return self.functions[key].name


@dataclass
class Program:
    form_functions: list[Function]
    """`checkForm`, and what only it calls."""
    answer_functions: list[Function]
    """The three question flags, and the functions that `tables` name."""
    tables: dict[str, dict[str, str]]
    """Function names by key, for `resolvers`, `checks`, `answerRules`, `crossRules` and `operators`."""
    errors: list[RuleError]
    """Each rule with an error is left out of the program."""
    warnings: list[ExpressionError]
