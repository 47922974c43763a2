"""Load a stored definition, and upgrade one of format 1.

Format 1 flattened a JSON Schema into fields with dotted ids, and kept each list's entry type outside the form. The
upgrade leaves those fields as they are, so the answer keys and CSV columns do not change.
"""

from dataclasses import replace

from formwright.converters.definition import DEFINITION_FORMAT, Definition, get_validator
from formwright.converters.json_schema.mapping import DocumentMapping
from formwright.converters.json_schema.nodes import (
    ALWAYS,
    ArrayNode,
    ChoiceNode,
    ConstantNode,
    JsonNode,
    Node,
    ObjectNode,
    Property,
    ScalarNode,
    remove_selector_conditions,
    walk_nodes,
)
from formwright.converters.json_schema.outline import allocate_slot_id, build_object_tree
from formwright.converters.json_schema.references import SchemaResolver
from formwright.converters.json_schema.tree_builder import name_choices
from formwright.errors import FormwrightError
from formwright.ir.model import DEFAULT, Shape
from formwright.ir.serialization import load_built_in_spec, serialize_ir
from formwright.json_values import JsonObject
from formwright.runtime.answers.questionnaire import PreparedForm


def load_definition(stored: JsonObject) -> Definition:
    format_version = stored.get("format_version", 1)
    if format_version > DEFINITION_FORMAT:
        raise FormwrightError(
            f"The form has format_version {format_version}, and this Formwright reads up to {DEFINITION_FORMAT}."
        )
    definition = Definition(**{key: value for key, value in stored.items() if key != "lists"})
    if format_version == 1 and definition.schema:
        definition = _upgrade_schema_form(definition, definition.schema, stored["lists"])
    return replace(definition, format_version=format_version)


def _upgrade_schema_form(definition: Definition, schema: JsonObject, lists: dict[str, JsonObject]) -> Definition:
    resolver = SchemaResolver(schema)
    root = build_object_tree(resolver)
    assert isinstance(root, ObjectNode)
    fields = {field["id"]: dict(field) for field in definition.form["fields"]}
    _bind_object(root, (), fields, lists, set())
    spec = _define_list_types(fields, lists) if lists else None
    form = definition.form | {"fields": list(fields.values())}
    questions = PreparedForm(form, get_validator(spec).rules).questions
    pending: list[Node] = [root]
    for node in pending:
        if node.id in questions:
            node.is_secret = node.is_secret or questions[node.id].secret
        else:
            pending += node.iterate_children()
    return replace(definition, form=form, spec=spec, mapping=DocumentMapping(resolver, root).to_json())


def _bind_object(
    node: ObjectNode, path: tuple[str, ...], fields: JsonObject, lists: JsonObject, used_ids: set[str]
) -> None:
    """Point each property of `node` at its format 1 field, and drop those that have none."""
    node.id, node.rows, node.selectors, properties = "", [], [], []
    for member in node.properties:
        used_ids.add(field_id := allocate_slot_id((*path, member.key), used_ids))
        # Format 1 showed the properties of all alternatives of an untagged union.
        member.active_when = remove_selector_conditions(member.active_when)
        if field_id in fields:
            bound = _create_bound_node(member.node, fields[field_id], lists.get(field_id))
            bound.id, bound.default, bound.empty_value = field_id, member.node.default, member.node.empty_value
            member.node = bound
        elif isinstance(member.node, ObjectNode):
            _bind_object(member.node, (*path, member.key), fields, lists, used_ids)
        elif isinstance(member.node, ChoiceNode) and len(member.node.choices) == 1:
            member.node = ConstantNode(value=next(iter(member.node.choices.values())))
        elif not isinstance(member.node, ConstantNode):
            continue
        properties.append(member)
    # Format 1 may have a field for a key that the tree lacks, such as one of a union that it merged.
    prefix = "".join(f"{key}." for key in path)
    for field_id in [candidate for candidate in fields if candidate not in used_ids and candidate.startswith(prefix)]:
        if "." not in (key := field_id.removeprefix(prefix)):
            used_ids.add(field_id)
            bound = _create_bound_node(JsonNode(), fields[field_id], lists.get(field_id))
            properties.append(Property(key, replace(bound, id=field_id)))
    node.properties = properties


def _create_bound_node(node: Node, field: JsonObject, entries: JsonObject | None) -> Node:
    if entries:
        return _create_entry_node({"type": "array", "items": entries["items"]}, node)
    if field.get("hints", {}).get("variant") == "json":
        if _contains_secret(node):
            # The rule for a secret field cannot see inside JSON text.
            field["hints"] = field["hints"] | {"autocomplete": "current-password"}
        return JsonNode()
    if "options" not in field:
        return ScalarNode()
    members = (node.item if isinstance(node, ArrayNode) else node).schema.get("enum", ())
    choice = ChoiceNode(choices=name_choices([value for value in members if value is not None]))
    return ArrayNode(item=choice) if field.get("multiple") else choice


def _create_entry_node(answer: JsonObject, node: Node) -> Node:
    """Return the node for a list's `answer`, with the empty values that `node` gives its required keys."""
    if answer["type"] == "array":
        return ArrayNode(item=_create_entry_node(answer["items"], node.item if isinstance(node, ArrayNode) else node))
    if answer["type"] != "object":
        return ScalarNode()
    members = {member.key: member for member in node.properties} if isinstance(node, ObjectNode) else {}
    properties = []
    for key, part in answer["properties"].items():
        member = members.get(key, Property(key, JsonNode()))
        child = replace(_create_entry_node(part, member.node), id=key, empty_value=member.node.empty_value)
        properties.append(Property(key, child, required_when=ALWAYS if () in member.required_when else ()))
    return ObjectNode(properties=properties)


def _contains_secret(node: Node) -> bool:
    return any(isinstance(descendant, ScalarNode) and descendant.is_withheld for descendant in walk_nodes(node))


def _define_list_types(fields: JsonObject, lists: dict[str, JsonObject]) -> JsonObject:
    """Give each list a field type of its own, and return the serialized spec that has those types."""
    rich = load_built_in_spec("rich")
    list_type, field_types = rich.field_types["list"], dict(rich.field_types)
    for number, (field_id, entries) in enumerate(lists.items(), 1):
        name = f"list{number}"
        properties = {
            "type": Shape(type="string", keywords={"const": name}),
            DEFAULT: Shape(type="string", advice=True),
        }
        shape = replace(
            list_type.shape, name=f"List{number}Field", properties={**list_type.shape.properties, **properties}
        )
        answer = {**(list_type.answer or {}), "items": _move_labels(entries["items"])}
        field_types[name] = replace(list_type, shape=shape, answer=answer, examples=())
        fields[field_id] |= {"type": name} | ({DEFAULT: entries["default"]} if entries["default"] else {})
    serialized: JsonObject = serialize_ir(replace(rich, field_types=field_types))
    return serialized


def _move_labels(answer: JsonObject) -> JsonObject:
    if "items" in answer:
        return answer | {"items": _move_labels(answer["items"])}
    if "properties" not in answer:
        return answer
    parts = {key: _move_labels(part) | {"label": answer["labels"][key]} for key, part in answer["properties"].items()}
    return {"type": "object", "properties": parts, "required": answer["required"]}
