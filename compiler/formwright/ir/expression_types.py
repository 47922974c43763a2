"""Define the types of expressions, which are shapes, and the signatures of the functions that they can call."""

from collections.abc import Iterable
from typing import NamedTuple

from formwright.ir.model import FIELD, Shape, Spec

DYNAMIC = Shape(advice=True)
"""Any JSON value."""
BOOLEAN = Shape(type="boolean")
NUMBER = Shape(type="number")
STRING = Shape(type="string")
INDEX = Shape(type="integer")
"""A number that is known to be a list index, so that a path may contain it. Compared by identity."""
OPEN_OBJECT = Shape(type="object", open=True)
STRING_SET = Shape(type="set")
ANY_FIELD = Shape(ref=FIELD)


def create_list_type(item_type: Shape) -> Shape:
    return Shape(type="array", items=item_type)


def create_map_type(value_type: Shape) -> Shape:
    """Return the type of a lookup table by string key, which cannot be iterated or compared."""
    return Shape(type="map", items=value_type)


def create_record_type(**members: Shape) -> Shape:
    return Shape(type="object", properties=members, required=tuple(members))


def create_union_type(types: Iterable[Shape]) -> Shape:
    distinct_types = tuple({id(shape): shape for shape in types}.values())
    return (
        distinct_types[0] if len(distinct_types) == 1 else Shape(any_of=distinct_types) if distinct_types else DYNAMIC
    )


def _create_answer_type(bound_type: Shape) -> Shape:
    members = {
        **dict.fromkeys(("type", "format", "pattern", "patternMessage", "accept", "label"), STRING),
        **dict.fromkeys(("multiple", "custom", "complete", "integer", "mustBeTrue"), BOOLEAN),
        **dict.fromkeys(("minItems", "maxItems", "minLength", "maxLength", "maxBytes", "step"), NUMBER),
        **dict.fromkeys(("minimum", "maximum"), bound_type),
        "enum": create_list_type(bound_type),
        "required": create_list_type(STRING),
        **dict.fromkeys(("items", "properties"), OPEN_OBJECT),
    }
    return Shape(type="object", properties=members, required=("type",))


PATH = create_list_type(create_union_type([STRING, INDEX]))
FILE = create_record_type(kind=STRING, name=STRING, mime=STRING, size=NUMBER)
ANSWER = _create_answer_type(create_union_type([STRING, NUMBER]))
ANSWER_TYPES = {
    "string": _create_answer_type(STRING),
    **dict.fromkeys(("number", "integer"), _create_answer_type(NUMBER)),
}
"""The types of the resolved answers whose bounds and options have one type."""

KIND_TYPES = {
    **dict.fromkeys(("string", "date", "time", "datetime"), STRING),
    "number": NUMBER,
    "boolean": BOOLEAN,
    "list": create_list_type(DYNAMIC),
    **dict.fromkeys(("object", "file"), OPEN_OBJECT),
    "group": DYNAMIC,
}
"""The type of a value of each kind of answer."""

TYPE_TESTS = {
    "isString": STRING,
    "isNumber": NUMBER,
    "isBoolean": BOOLEAN,
    "isList": KIND_TYPES["list"],
    "isObject": OPEN_OBJECT,
    "isFile": FILE,
}
"""Where one of these is true, its argument has that type."""


class Signature(NamedTuple):
    parameters: tuple[str, ...]
    """Each a kind, "any", or a requirement that the type checker knows, such as "field"."""
    result: Shape
    operation: str = "intrinsic"
    """How it is printed: a function of the runtime, a "method" of the form scope, or a generated "function"."""
    cost: int = 1
    """In steps of an untrusted spec's budget, beyond the size of the arguments."""
    runtime_name: str = ""
    """If it differs from the name in expressions."""


_ANSWER_ERRORS = create_list_type(create_record_type(code=STRING, message=STRING, value=DYNAMIC))

SIGNATURES = {
    "startsWith": Signature(("string", "string"), BOOLEAN, "starts_with"),
    "endsWith": Signature(("string", "string"), BOOLEAN, "ends_with"),
    "contains": Signature(("string", "string"), BOOLEAN, "contains_text"),
    "matches": Signature(("string", "pattern"), BOOLEAN, cost=50, runtime_name="matchesPattern"),
    "lowerAscii": Signature(("string",), STRING),
    "trimPeriods": Signature(("string",), STRING),
    "string": Signature(("any",), STRING, cost=10, runtime_name="formatText"),
    "quote": Signature(("any",), STRING, cost=10, runtime_name="quoteValue"),
    "quoteValues": Signature(("list",), STRING, cost=100),
    "formatSize": Signature(("number",), STRING),
    "isUnanswered": Signature(("any",), BOOLEAN),
    "isInteger": Signature(("number",), BOOLEAN),
    "isOnStep": Signature(("number", "number", "number"), BOOLEAN, cost=200),
    "hasFormat": Signature(("string", "string"), BOOLEAN, cost=5),
    "searchPattern": Signature(("string", "string"), STRING, cost=2000),
    "describePatternError": Signature(("string",), STRING, "method", cost=2000),
    "isAccepted": Signature(("string", "string", "string"), BOOLEAN, cost=20),
    "sum": Signature(("list of numbers",), NUMBER, runtime_name="sumNumbers"),
    "hasDuplicates": Signature(("list",), BOOLEAN),
    "containsAll": Signature(("list", "list"), BOOLEAN),
    "hasOnlyKeys": Signature(("object", "object"), BOOLEAN),
    "joinKeys": Signature(("object",), STRING),
    "findDuplicates": Signature(
        ("list", "scalar key"), create_list_type(create_record_type(index=INDEX, value=DYNAMIC))
    ),
    "markRepeats": Signature(
        ("list", "string list key"),
        create_list_type(create_list_type(create_record_type(value=STRING, repeated=BOOLEAN))),
    ),
    "collectValues": Signature(("list", "string list key"), STRING_SET),
    "getAnswerKind": Signature(("answer",), STRING),
    "getItemAnswer": Signature(("answer",), ANSWER),
    "normalizeDefault": Signature(("any", "answer"), DYNAMIC),
    "isQuotedList": Signature(("any", "answer"), BOOLEAN),
    "hasIntegerInRange": Signature(("answer",), BOOLEAN, cost=200),
    "listComparisons": Signature(("condition",), DYNAMIC),
    "isRequired": Signature(("field",), BOOLEAN, "function", cost=200),
    "isLocked": Signature(("field",), BOOLEAN, "function", cost=200),
    "getAnswer": Signature(("field",), ANSWER, "method"),
    "findAnswerErrors": Signature(("field", "any"), _ANSWER_ERRORS, "method", cost=200),
    "findItemErrors": Signature(("field", "any"), _ANSWER_ERRORS, "method", cost=200),
    "findCycles": Signature(
        ("field list",), create_list_type(create_record_type(source=STRING, target=STRING, path=PATH)), "method"
    ),
    "flattenFields": Signature(("field list",), create_list_type(ANY_FIELD), "method"),
    "suggest": Signature(("any", "collection"), STRING, "method", runtime_name="suggestChoice"),
}


def list_branches(spec: Spec, shape: Shape) -> list[Shape]:
    """Return the alternatives of `shape`, with references resolved; `[DYNAMIC]` if any of them is unchecked."""
    if shape.type and not shape.advice:
        return [shape]
    if shape.advice:
        return [DYNAMIC]
    if shape.ref:
        return list_branches(spec, spec.definitions[shape.ref])
    branches = {id(branch): branch for member in shape.any_of for branch in list_branches(spec, member)}
    return [DYNAMIC] if id(DYNAMIC) in branches or not branches else list(branches.values())


def get_branch_kind(branch: Shape) -> str:
    return {"integer": "number", "array": "list", "": "dynamic"}.get(branch.type, branch.type)


def get_kind(spec: Spec, shape: Shape) -> str:
    """Return boolean, number, string, list, object, map or set, or "dynamic" if values of `shape` differ in kind."""
    kinds = set(map(get_branch_kind, list_branches(spec, shape)))
    return kinds.pop() if len(kinds) == 1 else "dynamic"


def get_item_type(spec: Spec, list_type: Shape) -> Shape:
    return create_union_type(branch.items for branch in list_branches(spec, list_type) if branch.items)
