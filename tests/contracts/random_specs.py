"""Generate random host specs, and mutate them at any depth."""

import copy
import json

import formwright as fw

_KEYWORDS = {
    "string": {
        "minLength": [0, 1, 3],
        "maxLength": [3, 5, 40],
        "nonBlank": [True],
        "pattern": ["^[a-z]+$", "^[a-z0-9]+$", "^a", "[0-9]"],
        "enum": [["a"], ["a", "b"], ["b", "abcdef", ""]],
        "const": ["a"],
    },
    "number": {
        "minimum": [0, 0.5, 2],
        "maximum": [2.5, 10, 5000],
        "exclusiveMinimum": [0, 1.5],
        "exclusiveMaximum": [3, 10],
        "enum": [[2, 3], [2, 3, 7]],
    },
    "boolean": {"const": [True, False]},
    "array": {"minItems": [0, 1, 2], "maxItems": [2, 3, 9]},
    "object": {
        "open": [True],
        "required": [["one"], ["one", "two"]],
        "forbidden": [{"three": "No."}, {"four": "No."}],
        "shorthand": [["one"], ["one", "two"]],
    },
}
_KEYWORDS["integer"] = _KEYWORDS["number"]
_ANNOTATIONS = {"advice": [True], "feature": ["extras"], "description": ["This.", "That."]}
_ANSWERS = [
    "none",
    {"type": "string"},
    {"type": "string", "maxLength": 5},
    {"type": "string", "pattern": "^a"},
    {"type": "string", "enum": ["a", "b"], "multiple": True},
    {"type": "string", "enum": ["a", "b"], "custom": True},
    {"type": "integer", "minimum": 1, "maximum": {"from": "max"}},
    {"type": "integer", "minimum": 1, "maximum": {"from": "max", "default": 5}},
    {"type": "number", "minimum": 1, "step": 0.5},
    {"type": "file", "accept": "image/*"},
    {"type": "array", "items": {"type": "string"}, "maxItems": {"from": "max"}},
    {"type": "object", "properties": {"city": {"type": "string"}}},
    {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]},
]
_SHAPES_WITH_RULES = {
    "max": [{"type": "integer", "minimum": 1}, {"type": "integer", "minimum": 1, "rules": [{"notBelow": "min"}]}],
    "min": [{"type": "integer"}],
    "match": [{"type": "string"}, {"type": "string", "rules": ["regex"]}, {"type": "string", "rules": ["namesField"]}],
    "defaultValue": [{"type": "string"}, {"type": "string", "rules": ["validAnswer"]}],
}


def generate_shape(random, depth=0):
    kind = random.choice([*_KEYWORDS, "anyOf", "ref"] if depth < 2 else ["string", "integer", "number", "boolean"])
    if kind == "anyOf" and random.random() < 0.3:
        return {"anyOf": [_create_tagged_object(tag, generate_shape(random, 2)) for tag in "ab"]}
    if kind == "anyOf":
        return {"anyOf": [generate_shape(random, depth + 1) for _ in range(2)]}
    if kind == "ref":
        return {"ref": random.choice(["Option", "Scalar", "Tree"])}
    shape = {"type": kind}
    if kind == "array":
        shape["items"] = generate_shape(random, depth + 1)
    if kind == "object":
        shape["properties"] = {key: generate_shape(random, depth + 1) for key in ("one", "two")}
    for keyword in random.sample(list(_KEYWORDS[kind]), min(random.randrange(3), len(_KEYWORDS[kind]))):
        shape[keyword] = copy.deepcopy(random.choice(_KEYWORDS[kind][keyword]))
    value_keywords = [key for key in ("enum", "const") if key in shape]
    return {"type": kind, value_keywords[0]: shape[value_keywords[0]]} if value_keywords else shape


def _create_tagged_object(tag, shape):
    return {"type": "object", "properties": {"one": {"const": tag}, "two": shape}, "required": ["one"]}


def generate_spec(random):
    properties = {key: generate_shape(random) for key in ("one", "two")}
    properties |= {key: copy.deepcopy(random.choice(shapes)) for key, shapes in _SHAPES_WITH_RULES.items()}
    tree = {"type": "object", "properties": {"one": generate_shape(random, 2), "two": {"ref": "Tree"}}}
    return {
        "name": "host",
        "version": "1.0.0",
        "extends": "formloom",
        "features": {"extras": {}},
        "fieldTypes": {"widget": {"properties": properties, "answer": random.choice(_ANSWERS)}},
        "shapes": {"Tree": tree},
    }


def mutate_spec(random, spec):
    spec = copy.deepcopy(spec)
    widget = spec["fieldTypes"]["widget"]
    shape = random.choice(
        [*_walk_shapes(spec["shapes"]["Tree"]), *_walk_shapes({"anyOf": list(widget["properties"].values())})]
    )
    properties = shape.get("properties", widget["properties"])
    mutation = random.choice(["keyword"] * 6 + ["annotation", "shape", "property", "rule", "answer", "alternative"])
    if mutation in ("keyword", "annotation"):
        values_by_keyword = _KEYWORDS.get(shape.get("type"), _ANNOTATIONS) if mutation == "keyword" else _ANNOTATIONS
        keyword = random.choice([key for key in values_by_keyword if key in shape] * 2 + list(values_by_keyword))
        if shape.pop(keyword, None) is None or random.random() < 0.5:
            shape[keyword] = random.choice(values_by_keyword[keyword])
    elif mutation in ("shape", "alternative"):
        new_shape = generate_shape(random, 1)
        new_shape = {"anyOf": [new_shape, dict(shape)]} if mutation == "alternative" else new_shape
        shape.clear()
        shape.update(new_shape)
    elif mutation == "property":
        if properties.pop(key := random.choice(["two", "three"]), None) is None:
            properties[key] = generate_shape(random, 1)
    elif mutation == "rule":
        key = random.choice(list(_SHAPES_WITH_RULES))
        widget["properties"][key] = random.choice(_SHAPES_WITH_RULES[key])
    else:
        widget["answer"] = random.choice(_ANSWERS)
    return spec


def _walk_shapes(shape):
    yield shape
    for child in (*shape.get("anyOf", ()), *shape.get("properties", {}).values(), *filter(None, [shape.get("items")])):
        yield from _walk_shapes(child)


def compile_spec(spec, path):
    """Write `spec` to `path` and return the resolved spec, or None if it does not compile."""
    path.write_text(json.dumps(spec))
    try:
        return fw.Surface(spec=path).source
    except fw.CompileError:
        return None
