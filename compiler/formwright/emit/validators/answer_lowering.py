"""Lower what a spec says about answers: bindings, checks, rules, operators and question flags."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

from formwright.emit.validators.program import Function, FunctionSet, RuleError
from formwright.emit.validators.rule_lowering import RuleLowerer, Site, Statements, create_for, create_if, merge_guards
from formwright.ir.bindings import get_bound_shape, is_binding
from formwright.ir.expression_types import (
    ANSWER,
    ANSWER_TYPES,
    ANY_FIELD,
    BOOLEAN,
    DYNAMIC,
    FILE,
    KIND_TYPES,
    OPEN_OBJECT,
    create_list_type,
    create_map_type,
    create_union_type,
    get_item_type,
    get_kind,
    list_branches,
)
from formwright.ir.expressions import Expression, Node
from formwright.ir.model import RuleUse, Shape, Spec
from formwright.ir.rules import ANSWER_CHECK_NAMES, CONDITION, QUESTION_FLAGS, Operator
from formwright.ir.typed_expressions import (
    FALSE,
    TRUE,
    Environment,
    ExpressionError,
    Typed,
    Variable,
    conjoin_conditions,
    create_constant,
    create_node,
    disjoin_conditions,
)
from formwright.json_values import get_json_type
from formwright.runtime.dates import DATE_PATTERNS

MAX_FLAG_COST = 1_000
"""A question flag runs outside the budget of an untrusted spec, so its cost is bounded here."""

_ANSWER, _ANSWERS, _FIELD, _FORM, _OPERAND, _VALUE = (
    Node("variable", name) for name in ("answer", "answers", "field", "form", "operand", "value")
)
_CALLABLES = frozenset(("function", "macro"))
_CHECKED_TYPES = {"fileContent": FILE, "listContent": KIND_TYPES["list"]}
_VALUE_TYPES = {**KIND_TYPES, "integer": KIND_TYPES["number"], "file": FILE, "group": OPEN_OBJECT}
_KIND_TESTS = {"string": "isString", "number": "isNumber", "boolean": "isBoolean", "list": "isList"}


class AnswerLowerer:
    def __init__(self, rule_lowerer: RuleLowerer, errors: list[RuleError], trusted_spec: Spec | None) -> None:
        self._rule_lowerer = rule_lowerer
        self._checker = rule_lowerer.checker
        self._spec = rule_lowerer.spec
        self._trusted_spec = trusted_spec or self._spec
        self._errors = errors
        self._functions = FunctionSet()

    def lower_answers(self) -> tuple[list[Function], dict[str, dict[str, str]]]:
        """Return the functions, and the tables that name them."""
        spec = self._spec
        answers = {name: field_type.answer for name, field_type in spec.field_types.items() if field_type.answer}
        tables = {
            "resolvers": {name: self._lower_resolver(name, answer) for name, answer in answers.items()},
            "checks": {name: self._lower_check(name) for name in ANSWER_CHECK_NAMES},
            **{
                table: {
                    name: function
                    for name, answer in answers.items()
                    if (function := self._lower_answer_rules(name, answer, reads_answers))
                }
                for table, reads_answers in (("answerRules", False), ("crossRules", True))
            },
            "operators": {name: self._lower_operator(name, operator) for name, operator in spec.operators.items()},
        }
        return [*map(self._lower_flag, QUESTION_FLAGS), *self._functions.functions.values()], tables

    def _check_predicate(self, expression: Expression, environment: Environment) -> Typed:
        try:
            return self._checker.check_expression(expression, environment, "boolean")
        except ExpressionError as error:
            self._errors.append(RuleError(error))
            return FALSE

    def _lower_flag(self, flag: str) -> Function:
        variables = {"field": Variable(_FIELD, ANY_FIELD, None)}
        if flag == "secret":
            variables["answer"] = Variable(_ANSWER, ANSWER, None)
        expression, initial_cost = self._spec.question[flag], self._checker.cost
        result = self._check_predicate(expression, Environment(variables, set()))
        if self._checker.cost - initial_cost > MAX_FLAG_COST:
            message = f'"{flag}" takes more than {MAX_FLAG_COST:,} steps.'
            self._errors.append(RuleError(ExpressionError("too-large", message, 0, expression)))
        return Function(f"is{flag.capitalize()}", tuple(variables), "boolean", (_return_boolean(result),))

    def _lower_check(self, name: str) -> str:
        block = self._spec.answer_checks[name]
        variables = {
            "self": Variable(_VALUE, _CHECKED_TYPES.get(name, DYNAMIC)),
            "answer": Variable(_ANSWER, ANSWER_TYPES.get(name, ANSWER)),
        }
        is_metered = block != self._trusted_spec.answer_checks[name]
        initial_cost = self._checker.cost
        try:
            environment = Environment(variables, set(), _CALLABLES, is_metered=is_metered)
            body = self._rule_lowerer.lower_rule(block, environment, Site("check"))
        except ExpressionError as error:
            self._errors.append(RuleError(error))
            body = []
        body = [*self._charge_steps(initial_cost, is_metered), *body, create_node("return", create_constant(None))]
        return self._functions.add_function(f"validate {name} value", ("value", "answer"), "failure", body)

    def _charge_steps(self, initial_cost: int, is_metered: bool) -> Statements:
        charge = create_node("meter", create_constant(self._checker.cost - initial_cost), value="chargeSteps")
        return [create_node("evaluate", charge)] if is_metered else []

    def _lower_operator(self, name: str, operator: Operator) -> str:
        branches = list_branches(self._spec, Shape(ref=CONDITION))
        operand_type = create_union_type(branch.properties[name] for branch in branches if name in branch.properties)
        value_type = create_union_type(KIND_TYPES[kind] for kind in operator.answer)
        variables = {"self": Variable(_VALUE, value_type, None), "operand": Variable(_OPERAND, operand_type, None)}
        trusted_operator = self._trusted_spec.operators.get(name)
        is_metered = trusted_operator is None or trusted_operator.expression != operator.expression
        initial_cost = self._checker.cost
        result = self._check_predicate(
            operator.expression, Environment(variables, set(), _CALLABLES, is_metered=is_metered)
        )
        # Conditions read answers before they are validated.
        guard = reduce(disjoin_conditions, map(_test_kind, operator.answer), FALSE) if operator.answer else TRUE
        body = [*self._charge_steps(initial_cost, is_metered), _return_boolean(conjoin_conditions(guard, result))]
        return self._functions.add_function(f"evaluate {name} operator", ("value", "operand"), "boolean", body)

    def _lower_resolver(self, type_name: str, template: Mapping[str, Any]) -> str:
        assignments: Statements = []
        fixed_members = self._lower_template(type_name, template, _ANSWER, assignments)
        answer = create_constant(fixed_members)
        body = [create_node("return", answer)]
        if assignments:
            body = [
                create_node("let_answer", _ANSWER, answer),
                *merge_guards(assignments),
                create_node("return", _ANSWER),
            ]
        return self._functions.add_function(f"resolve {type_name} answer", ("field",), "answer", body)

    def _lower_template(
        self, type_name: str, template: Mapping[str, Any], target: Node, assignments: Statements
    ) -> dict[str, Any]:
        """Return the fixed members of `template`, and add to `assignments` those that it reads from the field."""
        self._checker.count_node()
        if template["type"] not in (*_VALUE_TYPES, "array"):
            raise ValueError(f"Unknown answer type {template['type']!r} in field type {type_name!r}.")
        member_types = ANSWER_TYPES.get(template["type"], ANSWER).properties
        members: dict[str, Any] = {}
        for key, value in template.items():
            member = create_node("member", target, create_constant(key))
            if key == "items":
                members[key] = self._lower_template(type_name, value, member, assignments)
            elif key == "properties":
                members[key] = {
                    name: self._lower_template(
                        type_name, part, create_node("member", member, create_constant(name)), assignments
                    )
                    for name, part in value.items()
                }
            elif key != "rules":
                actual_kinds = []
                if is_binding(value):
                    is_present, bound_value = self._lower_binding(type_name, value["from"])
                    actual_kinds.append(get_kind(self._spec, bound_value.type))
                    node = (
                        create_node("intrinsic", bound_value.node, value="indexValues")
                        if key == "enum"
                        else bound_value.node
                    )
                    assignments += create_if(is_present, [create_node("assign", member, node)])
                if not is_binding(value) or "default" in value:
                    members[key] = value["default"] if is_binding(value) else value
                    actual_kinds.append(get_json_type(members[key]).replace("array", "list"))
                # A stored JSON Schema list gives its items `hints` and `labels`, which nothing here reads.
                if key in member_types and set(actual_kinds) != {get_kind(self._spec, member_types[key])}:
                    raise ValueError(f"Answer key {key!r} of field type {type_name!r} cannot be a {actual_kinds[0]}.")
        return members

    def _lower_binding(self, type_name: str, path: str) -> tuple[Typed, Typed]:
        """Return the test of whether the field has `path`, and the value there."""
        shape = self._spec.field_types[type_name].shape
        bound_type = get_bound_shape(shape, path, self._spec.shapes)
        if bound_type is None:
            raise ValueError(f"Field type {type_name!r} has no property {path!r} for its answer to read.")

        def read_path(value: Node, value_type: Shape, keys: list[str]) -> tuple[Typed, Node]:
            if not keys:
                return TRUE, value
            if get_kind(self._spec, value_type) == "list":
                item = Node("variable", "item")
                is_present, member = read_path(item, get_item_type(self._spec, value_type), keys)
                return TRUE, create_node("filter_map", value, item, is_present.node, member)
            key = create_constant(keys[0])
            member_type = self._spec.resolve_shape(value_type).properties[keys[0]]
            is_present, member = read_path(create_node("member", value, key), member_type, keys[1:])
            return conjoin_conditions(Typed(create_node("has", value, key), BOOLEAN), is_present), member

        is_present, value = read_path(_FIELD, shape, path.split("."))
        return is_present, Typed(value, bound_type)

    def _lower_answer_rules(self, type_name: str, template: Mapping[str, Any], reads_answers: bool) -> str:
        """Return the function for the rules that do, or do not, read `answers`, or "" if there are none."""
        environment = Environment({}, set(), _CALLABLES)
        context_types = {
            "field": (_FIELD, self._spec.field_types[type_name].shape),
            "form": (_FORM, self._spec.form),
            "answers": (_ANSWERS, create_map_type(DYNAMIC)),
        }

        def lower_answer(
            answer: Mapping[str, Any], value: Node, steps: tuple[Node, ...], **bindings: Any
        ) -> Statements:
            if not answer.get("multiple"):
                return lower_item(answer, value, steps, bindings)
            entry = environment.create_local("entry")
            path, item = (create_node("member", entry, create_constant(key)) for key in ("path", "value"))
            items = create_node(
                "intrinsic", value, self._lower_multiple(type_name, answer["multiple"]), value="listItems"
            )
            list_rules = [name for name in answer.get("rules", ()) if self._reads_entries(name)]
            item_answer = {**answer, "rules": [name for name in answer.get("rules", ()) if name not in list_rules]}
            item_statements = lower_item(item_answer, item, (*steps, create_node("spread", path)), bindings)
            entries = create_node("map", items, entry, item), create_list_type(_get_value_type(answer))
            list_statements = lower_rules(list_rules, steps, {"entries": entries, **bindings})
            return create_for(items, entry, None, item_statements) + list_statements

        def lower_item(answer: Mapping[str, Any], value: Node, steps: tuple[Node, ...], bindings: Any) -> Statements:
            value_type = _get_value_type(answer)
            statements: Statements = []
            if "items" in answer:
                item, index = environment.create_local("element"), environment.create_local("position")
                statements += create_for(
                    value, item, index, lower_answer(answer["items"], item, (*steps, index), **bindings)
                )
            for key, part in answer.get("properties", {}).items():
                key_node = create_constant(key)
                body = lower_answer(
                    part, create_node("member", value, key_node), (*steps, key_node), parent=(value, value_type)
                )
                statements += create_if(Typed(create_node("has", value, key_node), BOOLEAN), body)
            return statements + lower_rules(answer.get("rules", ()), steps, {"self": (value, value_type), **bindings})

        def lower_rules(names: list[str], steps: tuple[Node, ...], bindings: Any) -> Statements:
            statements: Statements = []
            for name in names:
                variables = {key: Variable(*binding) for key, binding in {**bindings, **context_types}.items()}
                try:
                    body = self._rule_lowerer.lower_rule(
                        RuleUse(name), environment.bind_variables(**variables), Site("answer", steps)
                    )
                except ExpressionError as error:
                    self._errors.append(RuleError(error, RuleUse(name), None, type_name))
                else:
                    statements += body if bool(variables["answers"].reads) == reads_answers else []
            return statements

        body = lower_answer(template, _VALUE, ())
        parameters = ("value", "field", "form", *(["answers"] if reads_answers else []), "report")
        name_phrase = f"apply {type_name} {'cross' if reads_answers else 'answer'} rules"
        return self._functions.add_function(name_phrase, parameters, "none", body) if body else ""

    def _reads_entries(self, rule_name: str) -> bool:
        """Return whether a rule is about the whole list of a `multiple` answer, rather than about each item."""
        names = [rule_name]
        for name in names:
            rule = self._spec.rules[name]
            names += {use.name for use in rule.list_uses() if use.name in self._spec.rules}.difference(names)
            for expression in rule.list_expressions():
                if any(node[:2] == ("name", "entries") for node in expression.tree.walk_nodes()):
                    return True
        return False

    def _lower_multiple(self, type_name: str, multiple: Any) -> Node:
        if not is_binding(multiple):
            return TRUE.node
        is_present, value = self._lower_binding(type_name, multiple["from"])
        return create_node("conditional", is_present.node, value.node, create_constant(multiple.get("default", False)))


def _get_value_type(answer: Mapping[str, Any]) -> Shape:
    """Return the type of one valid value of `answer`, which is one item if `answer` is `multiple`."""

    def get_part_type(part: Mapping[str, Any]) -> Shape:
        item_type = _get_value_type(part)
        if is_binding(part.get("multiple")):
            return create_union_type([item_type, create_list_type(item_type)])
        return create_list_type(item_type) if part.get("multiple") else item_type

    if answer["type"] == "array":
        return create_list_type(get_part_type(answer["items"]))
    if answer["type"] == "object":
        properties = {key: get_part_type(part) for key, part in answer["properties"].items()}
        return Shape(type="object", properties=properties, required=tuple(answer.get("required", ())))
    if answer["type"] == "string" and isinstance(answer.get("enum"), list) and "custom" not in answer:
        return Shape(type="string", keywords={"enum": answer["enum"]})
    return _VALUE_TYPES[answer["type"]]


def _test_kind(kind: str) -> Typed:
    if kind == "group":
        return TRUE
    test = Typed(
        create_node(
            "type_test", _VALUE, value=_KIND_TESTS.get("string" if kind in DATE_PATTERNS else kind, "isObject")
        ),
        BOOLEAN,
    )
    if kind not in DATE_PATTERNS:
        return test
    return conjoin_conditions(
        test, Typed(create_node("intrinsic", _VALUE, create_constant(kind), value="hasFormat"), BOOLEAN)
    )


def _return_boolean(result: Typed) -> Node:
    return create_node("return", result.node if result.node.kind == "constant" else create_node("boolean", result.node))
