"""Convert a form to what a model would write under a dialect's schema, independently of the emitter."""

EMPTY_VALUES = (None, "", [])
_EMPTY_VALUE_BY_TYPE = {"string": "", "array": []}


class UnsupportedValueError(Exception):
    pass


def list_branches(node, definitions):
    if "$ref" in node:
        return list_branches(definitions[node["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in node:
        return [leaf for branch in node["anyOf"] for leaf in list_branches(branch, definitions)]
    return [{**node, "type": kind} for kind in node["type"]] if isinstance(node["type"], list) else [node]


def get_empty_value(node, definitions):
    kinds = [branch["type"] for branch in list_branches(node, definitions)]
    return None if "null" in kinds else _EMPTY_VALUE_BY_TYPE[kinds[0]]


def lower_value(value, node, definitions=None):
    """Return `value` with an empty value under each required key that it lacks."""
    definitions = node.get("$defs", {}) if definitions is None else definitions
    if not isinstance(value, dict | list):
        return value
    for branch in list_branches(node, definitions):
        if isinstance(value, list) and branch["type"] == "array":
            return [lower_value(item, branch["items"], definitions) for item in value]
        if isinstance(value, dict) and branch["type"] == "object" and _matches_branch(branch["properties"], value):
            return {
                key: lower_value(value[key], child, definitions)
                if key in value
                else get_empty_value(child, definitions)
                for key, child in branch["properties"].items()
                if key in value or key in branch["required"]
            }
    raise UnsupportedValueError(value)


def _matches_branch(properties, value):
    return value.keys() <= properties.keys() and ("type" not in value or value["type"] in properties["type"]["enum"])
