"""Type-check an expression against a spec's shapes, and translate it to operations that cannot raise.

The tree may come from an untrusted `surface.json`, so this pass is also what makes it safe to print.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce

from formwright.errors import format_suggestion
from formwright.ir.expression_types import (
    ANSWER,
    ANSWER_TYPES,
    BOOLEAN,
    DYNAMIC,
    INDEX,
    NUMBER,
    PATH,
    SIGNATURES,
    STRING,
    TYPE_TESTS,
    create_list_type,
    create_record_type,
    create_union_type,
    get_branch_kind,
    get_item_type,
    get_kind,
    list_branches,
)
from formwright.ir.expressions import Expression, Node
from formwright.ir.model import FIELD, Shape, Spec
from formwright.ir.rules import CONDITION
from formwright.ir.typed_expressions import (
    ANY_ITEM,
    EMPTY_LIST,
    FALSE,
    NO_FACTS,
    TRUE,
    Environment,
    ExpressionError,
    Typed,
    Variable,
    conjoin_conditions,
    create_constant,
    create_guard,
    create_node,
    disjoin_conditions,
    get_constant,
    negate_condition,
    substitute_in_facts,
)
from formwright.patterns import PatternError, compile_pattern

MAX_CHECKED_NODES = 200_000

_UNMETERED_JOIN_COST = 50
"""Each join can add the size of the input, so an expression that has a static bound may contain few."""
_MAX_EXPANDED_CHOICES = 32
_SCALAR_KINDS = ("string", "number", "boolean")
_EMPTY_VALUES = {"string": "", "number": 0, "boolean": False, "list": [], "object": {}}
_ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply"}
_ORDERINGS = {"<": "less", "<=": "less_equal", ">": "greater", ">=": "greater_equal"}
_NARROWING_HINT = " Test it first with isString, isNumber, isBoolean, isList or isObject."


class TypeChecker:
    def __init__(self, spec: Spec, rewriters: Mapping[str, Callable[..., Node]]) -> None:
        """`rewriters` are functions that exist at compile time only: each maps argument trees to a tree."""
        self.spec = spec
        self.cost = 0
        """The evaluation steps of everything checked so far. Callers read differences."""
        self._rewriters = rewriters
        self._node_count = 0
        self._expression: Expression | None = None
        self._warnings: dict[tuple[int, int], ExpressionError | None] = {}
        self._field_shape_ids = {id(field_type.shape) for field_type in spec.field_types.values()}

    @property
    def warnings(self) -> list[ExpressionError]:
        """Tests with a constant result at every site of their rule. Narrowing causes these, and so do typos."""
        return [warning for warning in self._warnings.values() if warning]

    def count_node(self) -> None:
        self.cost += 1
        self._node_count += 1
        if self._node_count > MAX_CHECKED_NODES:
            raise OverflowError(f"The rules expand to more than {MAX_CHECKED_NODES:,} expression nodes.")

    def check_expression(self, expression: Expression, environment: Environment, expected_kind: str = "") -> Typed:
        """Raise `ExpressionError` if `expression` is invalid, or if its kind is not `expected_kind`."""
        self._expression = expression
        try:
            if expected_kind:
                return self._check_kind(expression.tree, environment, expected_kind)
            return self._check_node(expression.tree, environment)
        except ExpressionError as error:
            error.expression = expression
            raise

    def charge_size(self, operand: Typed, environment: Environment) -> Node:
        """Return the node of `operand`, for an operation that takes time linear in its size."""
        is_free = not environment.is_metered or operand.node.kind == "constant"
        if is_free or self._get_kind(operand) in ("number", "boolean", "map", "set"):
            return operand.node
        return create_node("meter", operand.node, value="chargeSize")

    def _get_kind(self, typed: Typed) -> str:
        return get_kind(self.spec, typed.type)

    def _record_warning(self, node: Node, code: str, message: str) -> None:
        """An empty `message` records that `node` is meaningful at one site, which cancels its warning."""
        key = id(self._expression), node.offset
        if message:
            self._warnings.setdefault(key, ExpressionError(code, message, node.offset, self._expression))
        else:
            self._warnings[key] = None

    def _check_kind(self, node: Node, environment: Environment, *kinds: str) -> Typed:
        typed = self._check_node(node, environment)
        if (kind := self._get_kind(typed)) not in kinds:
            hint = _NARROWING_HINT if kind == "dynamic" else ""
            message = f"Expected {' or '.join(kinds)}, but {_describe_node(node)} is {kind}.{hint}"
            raise ExpressionError("wrong-type", message, node.offset)
        return typed

    def _check_value(self, node: Node, environment: Environment) -> Typed:
        """Check an expression that must be JSON data."""
        return self._check_kind(node, environment, *_EMPTY_VALUES, "dynamic")

    def _check_node(self, node: Node, environment: Environment) -> Typed:
        self.count_node()
        match node:
            case Node("literal", str() | int() | float() as value, ()):
                return Typed(create_constant(value), _get_literal_type(value))
            case Node("name", str(name), ()):
                typed = self._check_name(node, name, environment)
            case Node("select", str(key), (target,)):
                typed = self._check_member(node, target, Node("literal", key), environment)
            case Node("index", None, (target, key_node)):
                typed = self._check_member(node, target, key_node, environment)
            case Node("has", str(key), (target,)):
                return self._check_presence(node, target, key, environment)
            case Node("list", None, item_nodes):
                items = [self._check_value(item, environment) for item in item_nodes]
                list_type = create_list_type(create_union_type(item.type for item in items))
                return Typed(create_node("list", *(item.node for item in items)), list_type)
            case Node("template", None, parts):
                return self._check_template(parts, environment)
            case Node("operator", str(symbol), operands):
                return self._check_operator(node, symbol, operands, environment)
            case Node("macro", "all" | "exists" | "filter" | "map", (items_node, Node("name", str(name)), body)):
                return self._check_macro(node, items_node, name, body, environment)
            case Node("call", str(name), arguments):
                return self._check_call(node, name, arguments, environment)
            case _:
                raise ExpressionError("expression-syntax", f"Invalid expression node of kind {node.kind!r}.")
        return self._narrow_type(typed, environment)

    def _check_name(self, node: Node, name: str, environment: Environment) -> Typed:
        if name not in environment.variables:
            hint = (
                "There is no null; use has()." if name == "null" else format_suggestion(name, [*environment.variables])
            )
            raise ExpressionError("unknown-name", f'Unknown name "{name}". {hint}', node.offset)
        variable = environment.variables[name]
        variable.reads.append("")
        return Typed(variable.node, variable.type, variable=variable, item_facts=variable.item_facts)

    def _narrow_type(self, typed: Typed, environment: Environment) -> Typed:
        """Remove from the type of `typed` the branches that the known facts rule out."""
        facts = [fact for fact in environment.facts if fact[1] == typed.node]
        if not facts:
            return typed
        branches = list_branches(self.spec, typed.type)
        for test_name in sorted(fact[2] for fact in facts if fact[0] == "type"):
            tested_type = TYPE_TESTS[test_name]
            matches = [branch for branch in branches if get_branch_kind(branch) == get_branch_kind(tested_type)]
            branches = matches if matches and test_name != "isFile" else [tested_type]
        for kind, _, key, *tags in facts:
            if kind == "tag":
                branches = [
                    branch for branch in branches if key not in branch.tags or branch.tags[key] in tags[0]
                ] or branches
            elif kind == "has" and (name := get_constant(key)):
                branches = [branch for branch in branches if branch.open or name in branch.properties] or branches
        return typed._replace(type=create_union_type(branches))

    def _check_presence(self, node: Node, target_node: Node, key: str, environment: Environment) -> Typed:
        """Check `has(target.key)`, which also tests each step that leads to `target`."""
        guard = TRUE
        if target_node.kind == "select":
            guard = self._check_node(target_node._replace(kind="has"), environment)
            if guard.node == FALSE.node:
                return FALSE
        target = self._check_kind(
            target_node, environment.assume_facts(guard.facts_if_true), "object", "map", "dynamic"
        )
        if self._get_kind(target) == "dynamic":
            is_object = Node("call", "isObject", (target_node,), node.offset)
            guard = conjoin_conditions(
                guard, self._check_node(is_object, environment.assume_facts(guard.facts_if_true))
            )
            target = self._check_node(target_node, environment.assume_facts(guard.facts_if_true))
        return conjoin_conditions(guard, self._test_key(node, target, Typed(create_constant(key), STRING), environment))

    def _test_key(self, node: Node, target: Typed, key: Typed, environment: Environment) -> Typed:
        fact = ("has", target.node, key.node)
        if self._get_kind(target) in ("map", "set"):
            return Typed(create_node("in_map", target.node, key.node), BOOLEAN, frozenset([fact]))
        if (name := get_constant(key.node)) is not None:
            if not self._find_member_types(target, name):
                message = self._describe_unknown_key(target, name)
                if key.variable and key.variable.is_parameter:
                    raise ExpressionError("unknown-key", message, node.offset)
                self._record_warning(node, "unknown-key", message)
                return FALSE
            self._record_warning(node, "", "")
        if fact in environment.facts:
            return TRUE
        return Typed(create_node("has", target.node, key.node), BOOLEAN, frozenset([fact]))

    def _find_member_types(self, target: Typed, key: str) -> list[Shape]:
        return [
            branch.properties.get(key, DYNAMIC)
            for branch in list_branches(self.spec, target.type)
            if key in branch.properties or branch.open
        ]

    def _describe_unknown_key(self, target: Typed, key: str) -> str:
        keys = {name: None for branch in list_branches(self.spec, target.type) for name in branch.properties}
        return f'Unknown key "{key}". {format_suggestion(key, list(keys))}'

    def _check_member(self, node: Node, target_node: Node, key_node: Node, environment: Environment) -> Typed:
        kinds = ("object", "map", "list") if node.kind == "index" else ("object", "map")
        target = self._check_kind(target_node, environment, *kinds)
        if self._get_kind(target) == "list":
            return self._check_list_item(node, target, key_node, environment)
        key = self._check_kind(key_node, environment, "string")
        name = get_constant(key.node)
        is_known = ("has", target.node, key.node) in environment.facts
        if target.variable and name:
            target.variable.reads[-1] = name
        if self._get_kind(target) == "map":
            member = Typed(create_node("lookup", target.node, key.node), get_item_type(self.spec, target.type))
        elif name is None:
            member = Typed(create_node("member", target.node, key.node), DYNAMIC)
        elif member_types := self._find_member_types(target, name):
            member = Typed(create_node("member", target.node, key.node), create_union_type(member_types))
            if not is_known and self._is_required(target.type, name):
                return self._read_required_key(target, name, member)
        else:
            raise ExpressionError("unknown-key", self._describe_unknown_key(target, name), node.offset)
        if not is_known:
            test = f"has({_describe_node(node)})" if node.kind == "select" else '"key in object"'
            message = f"{_describe_node(node)} may be absent. Test it first with {test}."
            raise ExpressionError("optional-key", message, node.offset)
        return member

    def _is_required(self, shape: Shape, key: str) -> bool:
        return all(key in branch.required for branch in list_branches(self.spec, shape))

    def _read_required_key(self, target: Typed, key: str, member: Typed) -> Typed:
        """Rules also run on forms that have structural errors, where a required key may be missing."""
        branches = list_branches(self.spec, target.type)
        # Only the objects of a form have names, and every field gets a type.
        if all(not branch.name or (key == "type" and id(branch) in self._field_shape_ids) for branch in branches):
            return member
        variable = target.variable
        if variable and variable.guarded_keys is not None and self._is_required(variable.type, key):
            variable.guarded_keys[key] = None
            return member
        empty_value = _EMPTY_VALUES.get(get_branch_kind(list_branches(self.spec, member.type)[0]), "")
        node = create_node("member_or", *member.node.operands, create_constant(empty_value))
        # The empty list does not satisfy `minItems`.
        is_list = self._get_kind(member) == "list"
        return Typed(node, create_list_type(get_item_type(self.spec, member.type)) if is_list else member.type)

    def _check_list_item(self, node: Node, target: Typed, index_node: Node, environment: Environment) -> Typed:
        index = self._check_kind(index_node, environment, "number")
        if index.type is not INDEX or index.node.kind != "constant":
            raise ExpressionError(
                "wrong-type", "A list index must be a non-negative integer literal.", index_node.offset
            )
        position = get_constant(index.node)
        min_sizes = [fact[2] for fact in environment.facts if fact[:2] == ("size", target.node)]
        if max([self._get_min_size(target.type), *min_sizes]) <= position:
            message = f"The item may be absent. Test size({_describe_node(node.operands[0])}) > {position} first."
            raise ExpressionError("optional-key", message, node.offset)
        return Typed(create_node("item", target.node, index.node), get_item_type(self.spec, target.type))

    def _get_min_size(self, list_type: Shape) -> int:
        branches = list_branches(self.spec, list_type)
        min_size: int = min(branch.keywords.get("minItems", 0) for branch in branches)
        # A stream validates each field as the only one of its form.
        return min(min_size, 1) if get_item_type(self.spec, list_type).ref == FIELD else min_size

    def _check_template(self, part_nodes: tuple[Node, ...], environment: Environment) -> Typed:
        parts: list[Node] = []
        for part_node in part_nodes:
            part = self._check_value(part_node, environment)
            node = self.charge_size(part, environment)
            if self._get_kind(part) != "string":
                node = create_node("intrinsic", node, value="formatText")
            if node.kind == "constant" and parts and parts[-1].kind == "constant":
                node = create_constant(get_constant(parts.pop()) + get_constant(node))
            parts.append(node)
        parts = [part for part in parts if get_constant(part) != ""] or [create_constant("")]
        return Typed(parts[0] if len(parts) == 1 else create_node("template", *parts), STRING)

    def _check_operator(self, node: Node, symbol: str, operands: tuple[Node, ...], environment: Environment) -> Typed:
        match symbol, operands:
            case "!", (operand,):
                return negate_condition(self._check_kind(operand, environment, "boolean"))
            case "-", (operand,):
                return Typed(create_node("negative", self._check_kind(operand, environment, "number").node), NUMBER)
            # A branch that cannot run is not checked: it may read keys that narrowing removed.
            case "&&" | "||", (left_node, right_node):
                left = self._check_kind(left_node, environment, "boolean")
                if left.node == (FALSE if symbol == "&&" else TRUE).node:
                    return left
                facts = left.facts_if_true if symbol == "&&" else left.facts_if_false
                right = self._check_kind(right_node, environment.assume_facts(facts), "boolean")
                return conjoin_conditions(left, right) if symbol == "&&" else disjoin_conditions(left, right)
            case "?:", (condition_node, true_node, false_node):
                return self._check_conditional(condition_node, true_node, false_node, environment)
            case "in", (left_node, right_node):
                return self._check_membership(node, left_node, right_node, environment)
            case "==" | "!=", (left_node, right_node):
                left, right = self._check_value(left_node, environment), self._check_value(right_node, environment)
                equality = self._check_equality(node, left, right, environment)
                return equality if symbol == "==" else negate_condition(equality)
            case "<" | "<=" | ">" | ">=", (left_node, right_node):
                return self._check_ordering(node, left_node, right_node, environment)
            case "+" | "-" | "*", (left_node, right_node):
                kinds = ("number", "string", "list") if symbol == "+" else ("number",)
                left = self._check_kind(left_node, environment, *kinds)
                right = self._check_kind(right_node, environment, kind := self._get_kind(left))
                nodes = self.charge_size(left, environment), self.charge_size(right, environment)
                if kind == "number":
                    return Typed(create_node(_ARITHMETIC[symbol], *nodes), NUMBER)
                self.cost += 0 if environment.is_metered else _UNMETERED_JOIN_COST
                result_type = STRING if kind == "string" else create_union_type([left.type, right.type])
                return Typed(create_node(f"join_{kind}s", *nodes), result_type)
        raise ExpressionError("expression-syntax", f"Invalid operator {symbol!r} with {len(operands)} operands.")

    def _check_conditional(
        self, condition_node: Node, true_node: Node, false_node: Node, environment: Environment
    ) -> Typed:
        condition = self._check_kind(condition_node, environment, "boolean")
        branches = [
            self._check_value(node, environment.assume_facts(facts))
            for node, facts, impossible in (
                (true_node, condition.facts_if_true, FALSE),
                (false_node, condition.facts_if_false, TRUE),
            )
            if condition.node != impossible.node
        ]
        if len(branches) == 1:
            return branches[0]
        node = create_node("conditional", condition.node, *(branch.node for branch in branches))
        return Typed(node, create_union_type(branch.type for branch in branches))

    def _check_comparable(self, node: Node, left_type: Shape, right_type: Shape) -> str:
        """Return the kind that both types have, or "dynamic"."""
        left_kind, right_kind = get_kind(self.spec, left_type), get_kind(self.spec, right_type)
        is_mismatch = left_kind != right_kind and "dynamic" not in (left_kind, right_kind)
        if is_mismatch:
            self._record_warning(node, "wrong-type", f'"{node.value}" cannot compare {left_kind} with {right_kind}.')
        elif node.value not in ("==", "!="):
            self._record_warning(node, "", "")
        return left_kind if left_kind == right_kind else "mismatch" if is_mismatch else "dynamic"

    def _check_equality(self, node: Node, left: Typed, right: Typed, environment: Environment) -> Typed:
        if left.node.kind == "constant":
            left, right = right, left
        kind = self._check_comparable(node, left.type, right.type)
        if kind == "mismatch":
            return FALSE
        facts_if_true = facts_if_false = NO_FACTS
        constant = get_constant(right.node)
        # An invalid field's type is "", so that comparison is never constant.
        if isinstance(constant, str) and constant:
            choices = self._list_choices(left.type)
            if choices and constant not in choices:
                message = f'The value is never "{constant}". {format_suggestion(constant, choices)}'
                self._record_warning(node, "unknown-value", message)
                return FALSE
            if left.node.kind in ("member", "member_or") and (key := get_constant(left.node.operands[1])):
                facts_if_true = frozenset([("tag", left.node.operands[0], key, frozenset([constant]))])
        elif left.node.kind == "length" and type(constant) is int:
            facts_if_true = frozenset([("size", left.node.operands[0], constant)])
            facts_if_false = frozenset([("size", left.node.operands[0], int(constant == 0))])
        self._record_warning(node, "", "")
        if kind == "boolean" and constant is not None:
            return left if constant else negate_condition(left)
        nodes = self.charge_size(left, environment), self.charge_size(right, environment)
        if kind in _SCALAR_KINDS or "string" in (self._get_kind(left), self._get_kind(right)):
            return Typed(create_node("equal", *nodes), BOOLEAN, facts_if_true, facts_if_false)
        return Typed(create_node("intrinsic", *nodes, value="isEqual"), BOOLEAN)

    def _list_choices(self, shape: Shape) -> list[str]:
        """Return all the values that `shape` allows, or an empty list if it does not list them."""
        choices: list[str] = []
        for branch in list_branches(self.spec, shape):
            if "const" not in branch.keywords and "enum" not in branch.keywords:
                return []
            choices += map(str, branch.keywords.get("enum") or [branch.keywords.get("const")])
        return choices

    def _check_ordering(self, node: Node, left_node: Node, right_node: Node, environment: Environment) -> Typed:
        left = self._check_kind(left_node, environment, "number", "string", "dynamic")
        right = self._check_kind(right_node, environment, "number", "string", "dynamic")
        operation = _ORDERINGS[node.value]
        if self._check_comparable(node, left.type, right.type) != "number":
            nodes = self.charge_size(left, environment), self.charge_size(right, environment)
            self.cost += 10
            order = create_node("intrinsic", *nodes, value="compareValues")
            return Typed(create_node(operation, order, create_constant(0)), BOOLEAN)
        comparison = Typed(create_node(operation, left.node, right.node), BOOLEAN)
        if left.node.kind == "length" and type(bound := get_constant(right.node)) is int:
            facts = frozenset([("size", left.node.operands[0], bound + (node.value in (">", "<=")))])
            return comparison._replace(**{"facts_if_true" if ">" in node.value else "facts_if_false": facts})  # type: ignore[arg-type]
        return comparison

    def _check_membership(self, node: Node, left_node: Node, right_node: Node, environment: Environment) -> Typed:
        container = self._check_kind(right_node, environment, "list", "object", "map", "set")
        if self._get_kind(container) != "list":
            return self._test_key(node, container, self._check_kind(left_node, environment, "string"), environment)
        member = self._check_value(left_node, environment)
        if right_node.kind == "list" and len(right_node.operands) <= _MAX_EXPANDED_CHOICES:
            is_literal = all(item.kind == "literal" and isinstance(item.value, str) for item in right_node.operands)
            # As separate comparisons, each choice is checked for a typo and narrows the type of a tagged object.
            if is_literal and self._list_choices(member.type):
                comparisons = (
                    self._check_equality(
                        item._replace(value="=="), member, self._check_node(item, environment), environment
                    )
                    for item in right_node.operands
                )
                return reduce(disjoin_conditions, comparisons, FALSE)
        kind = self._check_comparable(node, member.type, get_item_type(self.spec, container.type))
        nodes = self.charge_size(container, environment), self.charge_size(member, environment)
        if kind in _SCALAR_KINDS or self._get_kind(member) == "string":
            return Typed(create_node("in_list", *nodes), BOOLEAN)
        return Typed(create_node("intrinsic", *nodes, value="containsValue"), BOOLEAN)

    def _check_macro(self, node: Node, items_node: Node, name: str, body_node: Node, environment: Environment) -> Typed:
        if "macro" not in environment.callables:
            raise ExpressionError("unknown-function", f'"{node.value}" is not available here.', node.offset)
        items = self._check_kind(items_node, environment, "list")
        item_type = get_item_type(self.spec, items.type)
        # The body may read keys of a field type that narrowing removed.
        if items.node == EMPTY_LIST:
            empty_list = Typed(EMPTY_LIST, create_list_type(DYNAMIC if node.value == "map" else item_type))
            return {"all": TRUE, "exists": FALSE}.get(node.value, empty_list)
        variable = Variable(environment.create_local(name), item_type)
        body_environment = environment._replace(variables={**environment.variables, name: variable}).assume_facts(
            substitute_in_facts(items.item_facts, ANY_ITEM, variable.node)
        )
        initial_cost = self.cost
        if node.value == "map":
            body = self._check_value(body_node, body_environment)
        else:
            body = self._check_kind(body_node, body_environment, "boolean")
        source = self.charge_iterations(items.node, initial_cost, environment)
        guard = create_guard(variable)
        if node.value == "map":
            if guard is not TRUE:
                source = create_node("filter", source, variable.node, guard.node)
            return Typed(create_node("map", source, variable.node, body.node), create_list_type(body.type))
        body = (
            disjoin_conditions(negate_condition(guard), body)
            if node.value == "all"
            else conjoin_conditions(guard, body)
        )
        result = create_node(node.value, source, variable.node, body.node)
        if node.value != "filter":
            return Typed(result, BOOLEAN)
        item_facts = items.item_facts | substitute_in_facts(body.facts_if_true, variable.node, ANY_ITEM)
        return Typed(
            EMPTY_LIST if body.node == FALSE.node else result, create_list_type(item_type), item_facts=item_facts
        )

    def charge_iterations(self, items: Node, initial_cost: int, environment: Environment) -> Node:
        """Return `items`, for a loop whose body was checked since the cost was `initial_cost`."""
        if not environment.is_metered:
            return items
        return create_node("meter", items, create_constant(self.cost - initial_cost + 1), value="chargeIterations")

    def _check_call(self, node: Node, name: str, argument_nodes: tuple[Node, ...], environment: Environment) -> Typed:
        signature = SIGNATURES.get(name)
        if signature and signature.operation in {"method", "function"} - environment.callables:
            raise ExpressionError("unknown-function", f'"{name}" is not available here.', node.offset)
        if not signature and name not in ("size", *TYPE_TESTS, *self._rewriters):
            names = ["size", "has", "all", "exists", "filter", "map", *TYPE_TESTS, *SIGNATURES]
            message = f'Unknown function "{name}". {format_suggestion(name, names)}'
            raise ExpressionError("unknown-function", message, node.offset)
        parameter_count = len(signature.parameters) if signature else 2 if name in self._rewriters else 1
        if len(argument_nodes) != parameter_count:
            message = f'"{name}" takes {parameter_count} arguments including its receiver, got {len(argument_nodes)}.'
            raise ExpressionError("wrong-type", message, node.offset)
        if name in self._rewriters:
            return self._check_node(self._rewriters[name](*argument_nodes), environment)
        if name == "size":
            operand = self._check_kind(argument_nodes[0], environment, "string", "list")
            return Typed(
                create_node("length" if self._get_kind(operand) == "list" else "text_length", operand.node), NUMBER
            )
        if not signature:
            operand = self._check_value(argument_nodes[0], environment)
            # Only a computed number can be infinite.
            if name == "isNumber" and operand.node.kind == "member" and self._get_kind(operand) == "number":
                return TRUE
            facts = frozenset([("type", operand.node, name)])
            return Typed(create_node("type_test", operand.node, value=name), BOOLEAN, facts)
        arguments: list[Typed] = []
        for parameter, argument_node in zip(signature.parameters, argument_nodes, strict=True):
            arguments.append(self._check_argument(parameter, argument_node, arguments, environment))
        self.cost += signature.cost
        nodes = [self.charge_size(argument, environment) for argument in arguments]
        result_type = self._get_comparisons_type() if name == "listComparisons" else signature.result
        return Typed(create_node(signature.operation, *nodes, value=signature.runtime_name or name), result_type)

    def _check_argument(
        self, parameter: str, node: Node, previous_arguments: list[Typed], environment: Environment
    ) -> Typed:
        if parameter in _EMPTY_VALUES:
            return self._check_kind(node, environment, parameter)
        if parameter == "collection":
            return self._check_kind(node, environment, "list", "map")
        argument = self._check_value(node, environment)
        branches = list_branches(self.spec, argument.type)
        constant = get_constant(argument.node)
        match parameter:
            case "pattern" if isinstance(constant, str):
                try:
                    compile_pattern(constant)
                except PatternError as error:
                    raise ExpressionError("bad-value", f"Invalid pattern: {error}.", node.offset) from None
                is_valid = True
            case "scalar key" | "string list key" if isinstance(constant, str):
                item = Typed(node, get_item_type(self.spec, previous_arguments[0].type))
                if not (member_types := self._find_member_types(item, constant)):
                    raise ExpressionError("unknown-key", self._describe_unknown_key(item, constant), node.offset)
                member_type = create_union_type(member_types)
                is_valid = self._get_kind(item) == "object" and (
                    get_kind(self.spec, member_type) in ("string", "number")
                    if parameter == "scalar key"
                    else get_kind(self.spec, member_type) == "list"
                    and get_kind(self.spec, get_item_type(self.spec, member_type)) == "string"
                )
            case "list of numbers":
                is_valid = argument.node == EMPTY_LIST or (
                    self._get_kind(argument) == "list"
                    and get_kind(self.spec, get_item_type(self.spec, argument.type)) == "number"
                )
            case "answer":
                is_valid = any(argument.type is answer_type for answer_type in (ANSWER, *ANSWER_TYPES.values()))
            case "field":
                is_valid = all(id(branch) in self._field_shape_ids for branch in branches)
            case "field list":
                is_valid = all(branch.items and branch.items.ref == FIELD for branch in branches)
            case "condition":
                is_valid = CONDITION in self.spec.shapes and argument.type.ref == CONDITION
            case _:
                is_valid = parameter == "any"
        if not is_valid:
            qualifier = "literal " if parameter.endswith(("pattern", "key")) else ""
            raise ExpressionError(
                "wrong-type", f"Expected a {qualifier}{parameter} for {_describe_node(node)}.", node.offset
            )
        return argument

    def _get_comparisons_type(self) -> Shape:
        branches = list_branches(self.spec, Shape(ref=CONDITION))
        comparisons = [branch for branch in branches if "field" in branch.required]
        # The collector removes an incomplete condition whole, so these need no guards.
        comparison = create_union_type(
            create_record_type(**{key: branch.properties[key] for key in branch.required}) for branch in comparisons
        )
        return create_list_type(
            create_record_type(
                path=PATH, value=comparison if comparisons else create_record_type(field=STRING), operator=STRING
            )
        )


def _get_literal_type(value: str | float) -> Shape:
    if isinstance(value, str | bool):
        return STRING if isinstance(value, str) else BOOLEAN
    return INDEX if isinstance(value, int) and value >= 0 else NUMBER


def _describe_node(node: Node) -> str:
    if node.kind == "select" and (target := _describe_node(node.operands[0])) != "this value":
        return f"{target}.{node.value}"
    return str(node.value) if node.kind == "name" else "this value"
