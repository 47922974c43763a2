"""Emit the fields of the rich spec for a node tree."""

from collections.abc import Sequence

from formwright.converters.definition import get_validator
from formwright.converters.json_schema.conditions import (
    TRUE,
    ConditionTranslator,
    ObjectScope,
    UnsupportedConditionError,
)
from formwright.converters.json_schema.controls import copy_keywords, create_choice_control, create_control
from formwright.converters.json_schema.encoder import DocumentEncoder, is_expected
from formwright.converters.json_schema.keywords import EXPLICIT_DEFAULTS
from formwright.converters.json_schema.labels import create_branch_options, format_key_as_label, get_terms, get_title
from formwright.converters.json_schema.nodes import (
    ArrayNode,
    ConstantNode,
    Disjunction,
    Node,
    ObjectNode,
    Selector,
    TupleNode,
    UnionNode,
)
from formwright.ir.model import DEFAULT
from formwright.json_values import ABSENT, JsonObject

Scopes = Sequence[ObjectScope]


class FormBuilder:
    def __init__(self, root: Node, encoder: DocumentEncoder) -> None:
        self._root = root
        self._encoder = encoder
        self._rules = get_validator(None).rules
        self._terms = get_terms(root.schema.get("language"))
        self._translator = ConditionTranslator()
        self._nodes_by_field: dict[int, Node] = {}

    def build_fields(self) -> list[JsonObject]:
        return self._build_scope(self._root, get_title(self._root.schema) or self._terms["value"], ())

    def get_node(self, field: JsonObject) -> Node | None:
        return self._nodes_by_field.get(id(field))

    def remove_condition(self, field: JsonObject) -> None:
        """Always show a field that may not apply, and so make it optional and drop its default."""
        for key in ("showIf", DEFAULT, "readOnly"):
            field.pop(key, None)
        for key in ("required", "mustBeTrue"):
            field.get("validation", {}).pop(key, None)
        if node := self.get_node(field):
            node.default = ABSENT

    def require_explicit_value(self, field: JsonObject) -> None:
        """Require a field that starts with a value, if the reader would apply a default again once it is cleared."""
        node = self.get_node(field)
        if EXPLICIT_DEFAULTS not in self._root.schema or node is None or node.default is ABSENT:
            return
        if node.empty_value is ABSENT and _can_be_required(field):
            field.setdefault("validation", {})["required"] = True

    def _build_scope(self, node: Node, label: str, scopes: Scopes) -> list[JsonObject]:
        """Return the fields of the form or of one group entry, with the defaults that a new entry starts from."""
        fields = self._build_fields(node, label, node.empty_value is ABSENT, _enter_group(scopes, node))
        self._set_defaults(fields, self._encoder.encode_scope(node, ABSENT))
        return fields

    def _build_fields(self, node: Node, label: str, is_required: bool, scopes: Scopes) -> list[JsonObject]:
        """Return the field of `node`, none for a constant, or the fields inside it if it has no id."""
        if isinstance(node, ConstantNode):
            return []
        label = get_title(node.schema) or label
        if not node.id:
            return self._build_children(node, label, scopes)
        field: JsonObject = {"id": node.id, "label": label}
        if isinstance(description := node.schema.get("description"), str):
            field["description"] = description
        if isinstance(node, ArrayNode) and node.is_group:
            bounds = copy_keywords(node.schema, minItems="minItems", maxItems="maxItems")
            field |= {
                "type": "group",
                "multiple": True,
                **bounds,
                "fields": self._build_scope(node.item, label, scopes),
            }
        elif isinstance(node, ObjectNode | TupleNode | UnionNode):
            children = self._build_children(node, label, _enter_group(scopes, node))
            field |= {"type": "group", "fields": children}
        else:
            field |= create_control(node, is_required)
            node.is_secret = self._rules.is_secret(field, self._rules.resolvers[field["type"]](field))
        if is_required and _can_be_required(field):
            field.setdefault("validation", {})["required"] = True
        self._nodes_by_field[id(field)] = node
        return [field]

    def _build_children(self, node: Node, label: str, scopes: Scopes) -> list[JsonObject]:
        if isinstance(node, UnionNode):
            fields = [self._build_selector(node.selector)]
            for branch, option in zip(node.selector.branches, fields[0]["options"], strict=True):
                assert branch.node
                for field in self._build_fields(
                    branch.node, option["label"], branch.node.empty_value is ABSENT, scopes
                ):
                    field["showIf"] = {"field": node.selector.id, "equals": branch.option}
                    fields.append(field)
            return fields
        if isinstance(node, TupleNode):
            fields = []
            for index, item in enumerate(node.items):
                is_required = index < node.min_items and item.empty_value is ABSENT
                fields += self._build_fields(item, self._terms["item"].format(index + 1), is_required, scopes)
            return fields + (self._build_fields(node.rest, self._terms["rows"], False, scopes) if node.rest else [])
        assert isinstance(node, ObjectNode)
        return self._build_object_fields(node, label, scopes)

    def _build_object_fields(self, node: ObjectNode, label: str, scopes: Scopes) -> list[JsonObject]:
        scopes = (*scopes, ObjectScope({member.key: member for member in node.properties}))
        fields: list[JsonObject] = []
        pending_selectors = {selector.id: selector for selector in node.selectors}

        def add_selector(selector: Selector) -> None:
            field = self._build_selector(selector)
            self._set_condition(field, selector.active_when, (), scopes)
            fields.append(field)

        for member in node.properties:
            # A selector goes directly before the first field that depends on it.
            for condition in (term for conjunction in member.active_when for term in conjunction if term.is_selector):
                if condition.key in pending_selectors:
                    add_selector(pending_selectors.pop(condition.key))
            child_label = self._terms[member.key] if node.is_row else format_key_as_label(member.key)
            is_required = is_expected(member)
            for field in self._build_fields(member.node, child_label, is_required, scopes):
                self._set_condition(field, member.active_when, member.forbidden_when, scopes)
                if node.is_row and all(not any(sibling.node.iterate_children()) for sibling in node.properties):
                    field["hints"] = field.get("hints", {}) | {"width": "half"}
                fields.append(field)
        for selector in pending_selectors.values():
            add_selector(selector)
        for rows in node.rows:
            rows_label = self._terms["rows"] if node.properties else label
            if len(node.rows) > 1 and "pattern" in rows.key_schema:
                rows_label = f"{rows_label} ({rows.key_schema['pattern']})"
            fields += self._build_fields(rows.node, rows_label, False, scopes)
        return fields

    def _build_selector(self, selector: Selector) -> JsonObject:
        return {
            "id": selector.id,
            "label": self._terms["selector"],
            **create_choice_control(create_branch_options(selector.branches, self._terms)),
            "validation": {"required": True},
        }

    def _set_condition(
        self, field: JsonObject, active_when: Disjunction, forbidden_when: Disjunction, scopes: Scopes
    ) -> None:
        try:
            condition = self._translator.translate_visibility(active_when, forbidden_when, scopes)
        except UnsupportedConditionError:
            self.remove_condition(field)
        else:
            if condition != TRUE:
                field["showIf"] = condition

    def _set_defaults(self, fields: list[JsonObject], answers: JsonObject) -> None:
        for field in (field for field in fields if field["id"] in answers):
            self.require_explicit_value(field)
            if "fields" not in field:
                field[DEFAULT] = answers[field["id"]]
            elif not field.get("multiple"):
                self._set_defaults(field["fields"], answers[field["id"]])


def _enter_group(scopes: Scopes, node: Node) -> Scopes:
    """Return `scopes` as seen from inside the group that holds the children of `node`."""
    field_ids = {node.selector.id} if isinstance(node, UnionNode) else set()
    for child in node.iterate_children():
        field_ids |= {child.id} if child.id else {grandchild.id for grandchild in child.iterate_children()}
    return [scope._replace(shadowing_ids=scope.shadowing_ids | field_ids) for scope in scopes]


def _can_be_required(field: JsonObject) -> bool:
    """A required group needs some answer, whereas a required object may be empty unless it has a required key."""
    if "fields" not in field or field.get("multiple"):
        return True
    return any(child.get("validation", {}).get("required") and "showIf" not in child for child in field["fields"])
