"""Print a compiled Python regular expression as a JavaScript literal with the same meaning."""

import re
from re import _parser  # type: ignore[attr-defined]
from typing import Any

_WORD = r"\p{L}\p{N}_"
_CATEGORIES = {"CATEGORY_WORD": _WORD, "CATEGORY_SPACE": r"\p{space}\x1c-\x1f", "CATEGORY_DIGIT": r"\p{Nd}"}
_ANCHORS = {
    "AT_BEGINNING": "^",
    "AT_BEGINNING_STRING": "^",
    "AT_END_STRING": "$",
    "AT_BOUNDARY": f"(?:(?<=[{_WORD}])(?![{_WORD}])|(?<![{_WORD}])(?=[{_WORD}]))",
}
_QUANTIFIERS = {(0, _parser.MAXREPEAT): "*", (1, _parser.MAXREPEAT): "+", (0, 1): "?"}
_SINGLE_CHARACTER_OPERATORS = ("LITERAL", "NOT_LITERAL", "IN", "ANY")
# The characters outside ASCII that Python's IGNORECASE equates with an ASCII letter.
_EXTRA_CASES = {"i": "\u0130\u0131", "k": "\u212a", "s": "\u017f"}


def print_regex(pattern: re.Pattern[str]) -> str:
    """Return the literal. Named groups keep their names; group numbers may change after a possessive group."""
    tree = _parser.parse(pattern.pattern, pattern.flags)
    source = _RegexPrinter(pattern).print_sequence(tree, pattern.flags)
    needs_unicode_mode = r"\p{" in source or r"\u{" in source
    return f"/{source}/{'u' if needs_unicode_mode else ''}"


def _print_character(code: int, special_characters: str = "^$\\.*+?()[]{}|/") -> str:
    if chr(code) in special_characters:
        return f"\\{chr(code)}"
    if chr(code).isprintable():
        return chr(code) if code <= 0xFFFF else f"\\u{{{code:x}}}"
    return {9: r"\t", 10: r"\n", 13: r"\r"}.get(code, f"\\u{code:04x}")


def _print_class_member(operator: Any, argument: Any) -> str:
    match operator.name:
        case "NEGATE":
            return "^"
        case "CATEGORY":
            return _CATEGORIES[argument.name]
        case "RANGE":
            return "-".join(_print_character(code, "^\\[]-") for code in argument)
    return _print_character(argument, "^\\[]-")


class _RegexPrinter:
    def __init__(self, pattern: re.Pattern[str]) -> None:
        self.group_names = {number: name for name, number in pattern.groupindex.items()}
        self.atomic_group_count = 0

    def print_sequence(self, nodes: Any, flags: int) -> str:
        return "".join(self.print_node(operator.name, argument, flags) for operator, argument in nodes)

    def print_node(self, operator: str, argument: Any, flags: int) -> str:
        match operator:
            case "LITERAL" if flags & re.IGNORECASE and (letter := chr(argument)).isascii() and letter.isalpha():
                return f"[{letter.lower()}{letter.upper()}{_EXTRA_CASES.get(letter.lower(), '')}]"
            case "LITERAL":
                return _print_character(argument)
            case "NOT_LITERAL":
                return f"[^{_print_class_member(_parser.LITERAL, argument)}]"
            case "ANY":
                return "[^]" if flags & re.DOTALL else r"[^\n]"
            case "IN":
                members = "".join(_print_class_member(*member) for member in argument)
                letters = [chr(code) for kind, code in argument if kind.name == "LITERAL" and chr(code).isalpha()]
                return f"[{members}{''.join(letters).swapcase() if flags & re.IGNORECASE else ''}]"
            case "AT":
                return _ANCHORS[argument.name]
            case "BRANCH":
                return f"(?:{'|'.join(self.print_sequence(option, flags) for option in argument[1])})"
            case "SUBPATTERN":
                number, added_flags, _, body = argument
                prefix = f"?<{self.group_names[number]}>" if number in self.group_names else "" if number else "?:"
                return f"({prefix}{self.print_sequence(body, flags | added_flags)})"
            case "ASSERT" | "ASSERT_NOT":
                prefix = f"{'<' if argument[0] < 0 else ''}{'=' if operator == 'ASSERT' else '!'}"
                return f"(?{prefix}{self.print_sequence(argument[1], flags)})"
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                return self.print_repeat(operator, *argument, flags=flags)
        raise ValueError(f"The regex operator {operator} has no JavaScript translation.")

    def print_repeat(self, operator: str, min_count: int, max_count: int, body: Any, *, flags: int) -> str:
        is_single_character = len(body) == 1 and body[0][0].name in _SINGLE_CHARACTER_OPERATORS
        is_atom = is_single_character or (len(body) == 1 and body[0][0].name in ("BRANCH", "SUBPATTERN"))
        atom = self.print_sequence(body, flags) if is_atom else f"(?:{self.print_sequence(body, flags)})"
        is_unbounded = max_count == _parser.MAXREPEAT
        source = atom + _QUANTIFIERS.get((min_count, max_count), f"{{{min_count},{'' if is_unbounded else max_count}}}")
        if operator != "POSSESSIVE_REPEAT":
            return f"{source}?" if operator == "MIN_REPEAT" else source
        if is_single_character and is_unbounded:
            return f"{source}(?!{atom})"
        # JavaScript has no possessive quantifier, but it never backtracks into a lookahead.
        self.atomic_group_count += 1
        return f"(?=(?<_{self.atomic_group_count}>{source}))\\k<_{self.atomic_group_count}>"
