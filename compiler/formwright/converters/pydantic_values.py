"""Serialize Python values as the JSON from which a Pydantic class validates them again.

`model_dump` would mask secrets, apply custom serializers and serialization aliases, and drop excluded fields.
"""

import dataclasses
import math
from collections import deque
from collections.abc import Mapping
from enum import Enum
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import orjson
from pydantic import (
    AliasChoices,
    AliasPath,
    BaseModel,
    EncodedBytes,
    EncodedStr,
    Json,
    RootModel,
    Secret,
    SecretBytes,
    SecretStr,
)
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from formwright.errors import FormwrightError
from formwright.json_values import JsonObject


class _SecretText(str):
    """The only subclass of a JSON type in a serialized value, so that the secrets in it can be found."""


def serialize_value(value: Any, annotation: Any = None) -> Any:
    """Return the JSON for `value`, in which a mapping may stand for a class that `annotation` names."""
    annotations = _expand_annotation(annotation)
    if value is None:
        return None
    if isinstance(value, Secret | SecretStr | SecretBytes):
        if isinstance(text := serialize_value(value.get_secret_value()), str):
            return _SecretText(text)
        raise FormwrightError(f"A {type(value).__name__} that is not text cannot be prefilled.")
    if isinstance(value, RootModel):
        return serialize_value(value.root, type(value).model_fields["root"].rebuild_annotation())
    if isinstance(value, BaseModel):
        return _serialize_instance(type(value), dict(iter(value)))
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        members = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return _serialize_instance(type(value), members)
    item_annotation = next((arguments[-1] for candidate in annotations if (arguments := get_args(candidate))), None)
    if isinstance(value, Mapping):
        classes = [candidate for candidate in annotations if _get_fields(candidate)]
        if len(classes) == 1:
            return _serialize_mapping(classes[0], value)
        keys = _serialize_scalar(dict.fromkeys(value))
        return {key: serialize_value(item, item_annotation) for key, item in zip(keys, value.values(), strict=False)}
    if isinstance(value, list | tuple | set | frozenset | deque) and not isinstance(value, Enum):
        items = [serialize_value(item, item_annotation) for item in value]
        # The order of a set differs between processes, and one `key` must always give the same form.
        return sorted(items, key=orjson.dumps) if isinstance(value, set | frozenset) else items
    return _serialize_scalar(value)


def _serialize_scalar(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        raise FormwrightError(f"The value {value} cannot be serialized as JSON.")
    try:
        return orjson.loads(orjson.dumps(to_jsonable_python(value)))
    except (TypeError, ValueError) as error:
        raise FormwrightError(
            f"A value of type {type(value).__name__} cannot be serialized as JSON: {error}"
        ) from error


def _serialize_instance(model: type, members: JsonObject) -> JsonObject:
    """Encode the fields that validation has decoded, such as a `Base64Str`."""
    for name, field in _get_fields(model).items():
        for marker in _expand_annotation(field.rebuild_annotation()) if members.get(name) is not None else ():
            if isinstance(marker, EncodedStr):
                members[name] = marker.encode_str(members[name])
            elif isinstance(marker, EncodedBytes):
                members[name] = marker.encode(members[name])
            elif marker is Json or type(marker) is Json:
                members[name] = orjson.dumps(serialize_value(members[name])).decode()
    return _serialize_mapping(model, members, is_keyed_by_name=True)


def _serialize_mapping(model: type, members: Mapping[str, Any], is_keyed_by_name: bool = False) -> JsonObject:
    """Key `members`, which are given by field name or by alias, as the schema of `model` does."""
    fields = _get_fields(model)
    config = getattr(model, "model_config", None) or getattr(model, "__pydantic_config__", {})
    keys = {
        name: _get_alias(field) or name if config.get("validate_by_alias", True) else name
        for name, field in fields.items()
    }
    names = {} if is_keyed_by_name else {key: name for name, key in keys.items()}
    document = {}
    for key, member in members.items():
        name = names.get(key, key)
        document[keys.get(name, key)] = serialize_value(member, fields[name].annotation if name in fields else None)
    return document


def _get_fields(annotation: Any) -> Mapping[str, FieldInfo]:
    """Return the fields of a Pydantic class or dataclass, and none for any other annotation."""
    fields: Mapping[str, FieldInfo] = getattr(annotation, "__pydantic_fields__", {})
    return {} if getattr(annotation, "__pydantic_root_model__", False) else fields


def _get_alias(field: FieldInfo) -> str | None:
    """Return the first validation alias that is a single key, which is the one that Pydantic's schema lists."""
    alias = field.validation_alias
    if not isinstance(alias, AliasChoices):
        return None if isinstance(alias, AliasPath) else alias
    return next((str(path[0]) for path in alias.convert_to_aliases() if len(path) == 1), None)


def _expand_annotation(annotation: Any) -> list[Any]:
    """Return the members of a union, and the type and metadata of an `Annotated`, at any depth."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return [member for argument in get_args(annotation) for member in _expand_annotation(argument)]
    return [annotation]
