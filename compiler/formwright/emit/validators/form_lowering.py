"""Lower the form rules of a spec to straight-line functions that visit only the values that have rules."""

from formwright.emit.validators.field_rules import merge_field_rules
from formwright.emit.validators.program import Function, FunctionSet, RuleError
from formwright.emit.validators.rule_lowering import RuleLowerer, Site, Statements, create_for, create_if
from formwright.ir.expression_types import ANY_FIELD, BOOLEAN, STRING_SET, create_list_type, create_map_type
from formwright.ir.expressions import Node
from formwright.ir.model import FIELD, RuleUse, Shape
from formwright.ir.typed_expressions import Environment, ExpressionError, Typed, Variable, create_constant, create_node

_SCOPE, _FORM, _FIELD, _FIELDS, _PARENT, _VALUE = (
    Node("variable", name) for name in ("scope", "form", "field", "fields", "parent", "value")
)
_CALLABLES = frozenset(("method", "function", "macro"))
_FIELD_MAP = create_map_type(ANY_FIELD)

_Bindings = dict[str, tuple[Node, Shape]]


class FormLowerer:
    def __init__(self, rule_lowerer: RuleLowerer, errors: list[RuleError]) -> None:
        self._rule_lowerer = rule_lowerer
        self._spec = rule_lowerer.spec
        self._errors = errors
        self._functions = FunctionSet(names={"checkform", "checkfields"})
        self._shared_functions: dict[tuple[object, ...], str] = {}
        self._type_name = ""
        self._names: set[str] = set()

    def lower_form(self) -> list[Function]:
        bodies = {}
        for type_name, field_type in self._spec.field_types.items():
            self._type_name, self._names = type_name, set()
            bindings = {"field": (_FIELD, field_type.shape)}
            bodies[type_name] = self._lower_value(field_type.shape, _FIELD, bindings, Site("form", owner=_FIELD), ())
        self._type_name = ""
        fields_body = create_for(_FIELDS, _FIELD, None, merge_field_rules(self._spec, bodies))
        for use in self._spec.field_list_rules:
            bindings = {"self": (_FIELDS, create_list_type(ANY_FIELD))}
            fields_body += self._lower_use(use, Shape(), bindings, Site("form", owner=_FIELDS))
        self._names = set()
        form_body = self._lower_value(self._spec.form, _FORM, {}, Site("form", owner=_FORM), ())
        return [
            Function("checkForm", ("form", "scope"), "none", tuple(form_body)),
            Function("checkFields", ("fields", "scope"), "none", tuple(fields_body)),
            *self._functions.functions.values(),
        ]

    def _lower_value(
        self, shape: Shape, value: Node, bindings: _Bindings, site: Site, entered_refs: tuple[str, ...]
    ) -> Statements:
        self._rule_lowerer.checker.count_node()
        if shape.advice:
            return []
        own_statements = [
            statement
            for use in shape.rules
            for statement in self._lower_use(use, shape, {**bindings, "self": (value, shape)}, site)
        ]
        if shape.ref and shape.ref not in (FIELD, *entered_refs):
            target = self._spec.definitions[shape.ref]
            return own_statements + self._lower_value(target, value, bindings, site, (*entered_refs, shape.ref))
        if shape.items:
            return own_statements + self._lower_items(shape.items, value, bindings, entered_refs)
        statements = []
        for key, child in shape.properties.items():
            if child.rules or child.ref or child.items or child.properties:
                key_node = create_constant(key)
                child_bindings = {**bindings, "parent": (value, shape)}
                child_site = Site("form", (key_node,), value, is_property=True)
                member = create_node("member", value, key_node)
                body = self._lower_value(child, member, child_bindings, child_site, entered_refs)
                statements += create_if(Typed(create_node("has", value, key_node), BOOLEAN), body)
        return statements + own_statements

    def _lower_items(self, shape: Shape, items: Node, bindings: _Bindings, entered_refs: tuple[str, ...]) -> Statements:
        environment = Environment({}, self._names)
        item, index = environment.create_local("element"), environment.create_local("position")
        body = self._lower_value(shape, item, bindings, Site("form", (index,), items), entered_refs)
        statements = create_for(items, item, index, body)
        if shape.ref != FIELD:
            return statements
        statements.append(_call_function("checkFields", items, _SCOPE))
        if "field" not in bindings:
            return statements
        return [
            create_node("evaluate", create_node("method", _FIELD, value="enterGroup")),
            *statements,
            create_node("evaluate", create_node("method", value="leaveGroup")),
        ]

    def _lower_use(self, use: RuleUse, shape: Shape, bindings: _Bindings, site: Site) -> Statements:
        rule = self._spec.rules[use.name]
        try:
            if site.is_property and rule.rules:
                return self._lower_as_function(use, bindings, site)
            return self._rule_lowerer.lower_rule(use, self._create_environment(bindings, self._names), site)
        except ExpressionError as error:
            self._errors.append(RuleError(error, use, shape, self._type_name))
            return []

    def _lower_as_function(self, use: RuleUse, bindings: _Bindings, site: Site) -> Statements:
        """Lower a rule that is too long to repeat in each field type that has it."""
        parameters = {"self": _VALUE, "parent": _PARENT, "field": _FIELD}
        parameters = {name: node for name, node in parameters.items() if name in bindings}
        cache_key = (use, site.steps, repr(bindings["self"][1]), *parameters)
        if (name := self._shared_functions.get(cache_key)) is None:
            environment = self._create_environment(
                {key: (parameters[key], bindings[key][1]) for key in parameters}, set()
            )
            body = self._rule_lowerer.lower_rule(use, environment, site._replace(owner=_PARENT))
            parameter_names = (*(node.value for node in parameters.values()), "scope")
            name_phrase = f"check {use.name} {use.argument}"
            name = self._functions.add_function(name_phrase, parameter_names, "none", body) if body else ""
            # Every field has a string id, so a rule that reads no more is the same for all types.
            reads = {key for owner in parameters.keys() - {"self"} for key in environment.variables[owner].reads}
            if reads <= {"id"} and not environment.variables["parent"].reads:
                self._shared_functions[cache_key] = name
        return [_call_function(name, *(bindings[key][0] for key in parameters), _SCOPE)] if name else []

    def _create_environment(self, bindings: _Bindings, names: set[str]) -> Environment:
        scope_types = {"form": self._spec.form, "fields": _FIELD_MAP, "dropped": STRING_SET, "features": STRING_SET}
        variables = {name: Variable(*binding) for name, binding in bindings.items()}
        variables |= {name: Variable(Node("scope_member", name), shape) for name, shape in scope_types.items()}
        return Environment(variables, names, _CALLABLES)


def _call_function(name: str, *arguments: Node) -> Node:
    return create_node("evaluate", create_node("function", *arguments, value=name))
