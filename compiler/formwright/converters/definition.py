"""Define the stored description of a form, which is all that serving it after a restart needs."""

from collections.abc import Container
from dataclasses import dataclass, field
from functools import lru_cache

import orjson

from formwright.api.surface import Surface
from formwright.api.surface_cache import CompiledSurface
from formwright.ir.model import Capabilities
from formwright.ir.serialization import deserialize_spec
from formwright.json_values import JsonObject
from formwright.runtime.form_validator import FormValidator

DEFINITION_FORMAT = 2


@dataclass(frozen=True)
class Definition:
    form: JsonObject
    warnings: list[str] = field(default_factory=list)
    """About keys that were left out as unknown."""
    spec: JsonObject | None = None
    """A host's own spec; None for the built-in rich one."""
    keys: dict[str, str] = field(default_factory=dict)
    """For a formloop spec, the title that keys each answer."""
    headings: dict[str, str] = field(default_factory=dict)
    """CSV headings that are not the field's label."""
    schema: JsonObject | None = None
    """The JSON Schema that the form was made from."""
    mapping: JsonObject | None = None
    """The `DocumentMapping` between the form's answers and that schema's documents. It may hold secrets."""
    initial_answers: JsonObject | None = None
    """What the page starts from instead of the fields' defaults. Unlike a default, an initial answer may be invalid."""
    format_version: int = DEFINITION_FORMAT
    """The format in which the form was created."""


def get_validator(spec: JsonObject | None) -> FormValidator:
    return _load_validator(orjson.dumps(spec) if spec else None)


@lru_cache(maxsize=16)
def _load_validator(spec: bytes | None) -> FormValidator:
    if spec is None:
        return Surface(spec="rich").validator
    return CompiledSurface(deserialize_spec(orjson.loads(spec)), Capabilities(), trusted=False).validator


def deduplicate_names(names: dict[str, str], reserved: Container[str] = ()) -> dict[str, str]:
    """Return `names` by field id, with the id appended to a name that is repeated or `reserved`."""
    original_names, ids_by_name = set(names.values()), {}
    for field_id, name in names.items():
        unique_name = name
        while (
            unique_name in ids_by_name
            or unique_name in reserved
            or (unique_name != name and unique_name in original_names)
        ):
            unique_name += f" ({field_id})"
        ids_by_name[unique_name] = field_id
    return {field_id: name for name, field_id in ids_by_name.items()}
