"""Merge the statements of all field types into one list, so that a rule that several types have is printed once."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce

from formwright.emit.validators.local_variables import rename_locals
from formwright.emit.validators.rule_lowering import Statements, create_if, merge_guards
from formwright.ir.expression_types import BOOLEAN, STRING
from formwright.ir.expressions import Node
from formwright.ir.model import Shape, Spec
from formwright.ir.typed_expressions import (
    Typed,
    create_constant,
    create_node,
    get_constant,
    list_chain_operands,
    substitute_node,
)

_FIELD = Node("variable", "field")
_FIELD_TYPE = create_node("member", _FIELD, create_constant("type"))
_TYPE_NAME = Node("variable", "typename0")
"""No rule's variable has the number 0, which `rename_locals` removes."""
_INVALID_FIELD = Shape(type="object", properties={"type": STRING, "id": STRING})
"""What remains of a field of an unknown type. Any other field keeps only the keys that its type allows."""


def merge_field_rules(spec: Spec, bodies: Mapping[str, Statements]) -> Statements:
    """Return statements that run `bodies[field.type]`, each in its own order, which is the order of the errors."""
    rule_ids: dict[tuple[Node, ...], int] = {}
    ordered_ids: list[int] = []
    first_tests: list[list[Node]] = []
    type_lists: list[list[str]] = []
    for type_name, body in bodies.items():
        index = 0
        for rule in _split_rules(body):
            rule_id = rule_ids.setdefault(rename_locals(rule), len(rule_ids))
            if rule_id in ordered_ids[index:]:
                index = ordered_ids.index(rule_id, index)
            else:
                # Adjacent rules share their first test.
                first_test = _split_condition(rule)[0][:1]
                if first_test and first_test in first_tests[index:]:
                    index = first_tests.index(first_test, index)
                first_tests.insert(index, first_test)
                ordered_ids.insert(index, rule_id)
                type_lists.insert(index, [])
            type_lists[index].append(type_name)
            index += 1
    rules = list(rule_ids)
    statements = merge_guards(
        [
            statement
            for rule_id, type_names in zip(ordered_ids, type_lists, strict=True)
            for statement in _restrict_to_types(spec, rules[rule_id], type_names)
        ]
    )
    block = create_node("block", *statements)
    if not any(_FIELD_TYPE in test.operands for node in statements for test in _split_condition([node])[0][:1]):
        return statements
    return [create_node("let", _TYPE_NAME, _FIELD_TYPE), *substitute_node(block, _FIELD_TYPE, _TYPE_NAME).operands]


def _split_rules(statements: Sequence[Node]) -> Iterator[Sequence[Node]]:
    """Yield the smallest parts of `statements` that share no variable, each under the key tests around it."""
    for index, statement in enumerate(statements):
        if statement.kind == "let":
            yield statements[index:]
            return
        tests, body = _split_condition([statement])
        if not tests or any(test.kind != "has" for test in tests):
            yield [statement]
        else:
            yield from (_join_condition(tests, rule) for rule in _split_rules(body))


def _restrict_to_types(spec: Spec, rule: Sequence[Node], type_names: list[str]) -> Statements:
    """Add a test of the field's type to `rule`, unless its leading key tests already exclude every other type."""
    tests, body = _split_condition(rule)
    other_shapes = [_INVALID_FIELD, *(spec.field_types[name].shape for name in spec.field_types.keys() - type_names)]
    index = 0
    for test in tests:
        if test.kind != "has" or (key := get_constant(test.operands[1])) is None:
            break
        owners = [owner for shape in other_shapes if (owner := _find_object_shape(spec, shape, test.operands[0]))]
        if len(owners) < len(other_shapes):
            break
        pairs = zip(other_shapes, owners, strict=True)
        shapes_with_key = [shape for shape, owner in pairs if owner.open or key in owner.properties]
        # In JavaScript, one comparison of the type is faster than the test of a key that most fields lack.
        if index == 0 and len(type_names) == 1 and 2 * len(shapes_with_key) < len(other_shapes):
            break
        other_shapes = shapes_with_key
        index += 1
    if other_shapes and len(type_names) == 1:
        tests.insert(index, create_node("equal", _FIELD_TYPE, create_constant(type_names[0])))
    elif other_shapes:
        tests.insert(index, create_node("in_list", create_constant(type_names), _FIELD_TYPE))
    return _join_condition(tests, body)


def _find_object_shape(spec: Spec, field_shape: Shape, value: Node) -> Shape | None:
    """Return the shape of `value` if it is certainly an object in a field of `field_shape`."""
    if value == _FIELD:
        return field_shape
    owner = _find_object_shape(spec, field_shape, value.operands[0]) if value.kind == "member" else None
    shape = owner and owner.properties.get(get_constant(value.operands[1]))
    if not shape or shape.advice:
        return None
    shape = spec.resolve_shape(shape)
    return shape if shape.type == "object" and not shape.advice else None


def _split_condition(rule: Sequence[Node]) -> tuple[list[Node], Sequence[Node]]:
    """Return the tests that must all hold for `rule` to do anything, and what it then does."""
    if len(rule) != 1 or rule[0].kind != "if" or rule[0].operands[2].operands:
        return [], rule
    return list_chain_operands(rule[0].operands[0], "and"), rule[0].operands[1].operands


def _join_condition(tests: list[Node], body: Sequence[Node]) -> Statements:
    return create_if(Typed(reduce(partial(create_node, "and"), tests), BOOLEAN), body)
