"""Read the constraints of a shape that several emitters need."""

from typing import Any

from formwright.ir.model import Capabilities, Shape
from formwright.json_values import JsonObject


def get_allowed_values(shape: Shape) -> list[Any]:
    """Return the values of the `enum` or `const` of `shape`, or an empty list if it has neither."""
    return [shape.keywords["const"]] if "const" in shape.keywords else list(shape.keywords.get("enum", ()))


def get_provider_constraints(shape: Shape, capabilities: Capabilities) -> JsonObject:
    """Return the keywords of `shape` as they appear in a schema for a provider."""
    constraints = dict(shape.keywords)
    if isinstance(constraints.get("const"), str):
        # Several providers support `enum` but not `const`, and only for strings.
        constraints["enum"] = [constraints.pop("const")]
    if shape.limit and capabilities.get_item_limit(shape) is None:
        # The spec's own `maxItems` is far larger than any model output.
        constraints.pop("maxItems", None)
    return constraints
