"""Emit the exact JSON Schema 2020-12 of a narrowed spec, which the runtime also validates with."""

from formwright.json_values import JsonObject
from formwright.runtime.shapes import FIELD, Shape, ShapeTable

DRAFT = "https://json-schema.org/draft/2020-12/schema"

NON_BLANK = r"[^\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]"
r"""JavaScript's `\S`, as an explicit class because Python, Rust and JavaScript define whitespace differently."""
_ANCHORED_NON_BLANK = f"^{NON_BLANK.replace('^', '')}*{NON_BLANK}"
"""Matches the same strings. The anchor makes the validation of a whole form a fifth faster."""


def emit_exact_schema(spec: ShapeTable) -> JsonObject:
    return {"$schema": DRAFT, "title": spec.form.name, **_emit_definition(spec.form), "$defs": emit_definitions(spec)}


def emit_validation_schema(spec: ShapeTable) -> JsonObject:
    """Return the exact schema, which also rejects disabled keys in open objects. A published one cannot name them."""
    schema = emit_exact_schema(spec)
    definitions = schema["$defs"]
    # `anyOf` stops at the first matching branch, and the branches are disjoint.
    definitions[FIELD] = {"anyOf": definitions[FIELD]["oneOf"]}
    for name, shape in collect_named_shapes(spec).items():
        if shape.open:
            definitions[name]["properties"] |= dict.fromkeys(shape.disabled_keys, False)
    for definition in definitions.values():
        for property_schema in definition.get("properties", {}).values():
            if property_schema and property_schema.get("pattern") == NON_BLANK:
                property_schema["pattern"] = _ANCHORED_NON_BLANK
    return schema


def collect_named_shapes(spec: ShapeTable) -> dict[str, Shape]:
    """Return the shapes other than the form that have their own definition and generated class, by name."""
    named_shapes = {FIELD: spec.definitions[FIELD]}
    named_shapes.update((shape.name, shape) for shape in spec.walk_shapes() if shape.name and shape is not spec.form)
    return named_shapes | dict(spec.shapes)


def emit_definitions(spec: ShapeTable) -> JsonObject:
    definitions = {name: _emit_definition(shape) for name, shape in collect_named_shapes(spec).items()}
    # `oneOf` tells code generators that `type` discriminates the branches.
    return definitions | {FIELD: {"oneOf": definitions[FIELD]["anyOf"]}}


def emit_shape_schema(shape: Shape) -> JsonObject:
    """Return the schema of `shape`, with references into the result of `emit_definitions`."""
    if shape.advice:
        return {"description": describe_advisory_shape(shape)}
    return {"$ref": f"#/$defs/{shape.name}"} if shape.name else _emit_definition(shape)


def describe_advisory_shape(shape: Shape) -> str:
    expected = " or ".join(map(str, shape.keywords.get("enum", [shape.type or shape.ref or "any"])))
    return f"{shape.description} Advice ({expected}); any value is accepted.".lstrip()


def _emit_definition(shape: Shape) -> JsonObject:
    schema: JsonObject = {"description": shape.description} if shape.description else {}
    if shape.ref:
        return schema | {"$ref": f"#/$defs/{shape.ref}"}
    if shape.any_of:
        return schema | {"anyOf": [emit_shape_schema(branch) for branch in shape.any_of]}
    schema |= {"type": shape.type, **shape.keywords}
    if schema.pop("nonBlank", False):
        schema["pattern"] = NON_BLANK
    if shape.items:
        schema["items"] = emit_shape_schema(shape.items)
    if shape.type == "object":
        schema["properties"] = {key: emit_shape_schema(child) for key, child in shape.properties.items()}
        if shape.required:
            schema["required"] = list(shape.required)
        schema["additionalProperties"] = shape.open
    return schema
