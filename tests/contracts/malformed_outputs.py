"""Edit valid forms into outputs that `parse` may repair."""

import json

from formwright.json_values import copy_with_value
from formwright.testing.sampling.schema_paths import find_locations


def generate_malformed_outputs(old, new, forms):
    """Yield edits for each schema path of `old`: a value of another type, a misspelled key, or an unknown key."""
    old_keys, new_keys = _collect_keys(old), _collect_keys(new)
    visited_paths = set()
    for form in forms:
        for location in find_locations(old.spec, form):
            if location.schema_path in visited_paths:
                continue
            visited_paths.add(location.schema_path)
            value = location.value
            replacements = ["a", 3, "null", None, json.dumps(value)]
            if isinstance(value, dict):
                replacements += [
                    {name.upper() if name == key else name: value[name] for name in value} for key in value
                ]
                replacements += [
                    value | {key: member} for key in sorted(new_keys - old_keys) for member in ("a", [[1]])
                ]
            yield from (copy_with_value(form, location.path, replacement) for replacement in replacements)


def _collect_keys(surface):
    return {key for shape in surface.source.walk_shapes() for key in (*shape.properties, *shape.forbidden)}
