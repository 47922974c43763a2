"""Choose the labels of a converted form's fields and options."""

import re
from typing import Any

import orjson

from formwright.converters.json_schema.merging import format_canonical_json, get_choice_labels, get_value_types
from formwright.converters.json_schema.nodes import Branch, ChoiceNode, ConstantNode
from formwright.json_values import JsonObject

_MAX_KEYS_IN_LABEL = 3
_TERMS = {
    "en": {
        "selector": "Type",
        "key": "Name",
        "value": "Value",
        "rows": "Other entries",
        "item": "Item {}",
        "option": "Option {}",
        "string": "Text",
        "number": "Number",
        "integer": "Whole number",
        "boolean": "Yes or no",
        "array": "List",
        "object": "Details",
    },
    "fr": {
        "selector": "Type",
        "key": "Nom",
        "value": "Valeur",
        "rows": "Autres entrées",
        "item": "Élément {}",
        "option": "Option {}",
        "string": "Texte",
        "number": "Nombre",
        "integer": "Nombre entier",
        "boolean": "Oui ou non",
        "array": "Liste",
        "object": "Détails",
    },
}


def get_terms(language: object) -> dict[str, str]:
    """Return the labels of the fields that the schema does not name."""
    return _TERMS.get(str(language)[:2].lower(), _TERMS["en"])


def get_title(schema: JsonObject) -> str:
    return str(schema.get("title", "")).strip()


def format_key_as_label(key: str) -> str:
    words = re.sub(r"(?<=[a-z0-9])([A-Z])(?=[a-z])", lambda match: f" {match[1].lower()}", key)
    words = re.sub(r"[\s_-]+", " ", words).strip()
    return words[:1].upper() + words[1:] or orjson.dumps(key).decode()


def create_choice_options(node: ChoiceNode) -> list[JsonObject]:
    members = node.schema.get("enum", [])
    labels = dict(
        zip(map(format_canonical_json, members), get_choice_labels(node.schema) if members else (), strict=True)
    )
    return [
        {"value": option, "label": str(labels.get(format_canonical_json(value)) or "").strip() or _format_value(value)}
        for option, value in node.choices.items()
    ]


def create_branch_options(branches: list[Branch], terms: dict[str, str]) -> list[JsonObject]:
    options: dict[str, JsonObject] = {}
    for branch in branches:
        label = branch.label or _describe_branch(branch, terms)
        label = f"{label} ({branch.option})" if label in options else label
        options[label] = {"value": branch.option, "label": label}
    return list(options.values())


def _describe_branch(branch: Branch, terms: dict[str, str]) -> str:
    if isinstance(branch.node, ConstantNode):
        return _format_value(branch.node.value)
    if branch.keys:
        return ", ".join(map(format_key_as_label, branch.keys[:_MAX_KEYS_IN_LABEL]))
    types = get_value_types(branch.node.schema) if branch.node and not isinstance(branch.node, ChoiceNode) else []
    return terms[types[0]] if types else terms["option"].format(branch.option)


def _format_value(value: Any) -> str:
    return (value.strip() if isinstance(value, str) else "") or orjson.dumps(value).decode()
