"""Convert the source of a new form without blocking the event loop."""

import asyncio

import orjson

from formwright.converters.definition import Definition
from formwright.converters.errors import ConversionError
from formwright.converters.json_schema.keywords import GENERATED_DEFAULT
from formwright.ir.model import Spec
from formwright.json_schema import transform_schema
from formwright.json_values import JsonObject
from formwright.limits import MAX_DEPTH
from formwright.server.errors import InvalidSpecError
from formwright.server.json_body import estimate_value_count
from formwright.server.worker import run_in_worker

_MAX_THREAD_VALUES = 5000


def serialize_source(source: object, values: object) -> bytes:
    """Return canonical JSON, in which neither the order of keys nor a generated default makes a difference."""
    try:
        serialized = orjson.dumps([source, values or None], option=orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError as error:
        message = f"Write JSON with at most {MAX_DEPTH} levels of nesting: {error}."
        raise InvalidSpecError([("", "too-deep", message)]) from error
    if isinstance(source, dict) and GENERATED_DEFAULT.encode() in serialized:
        normalized_source = transform_schema(source, _blank_generated_default)
        return orjson.dumps([normalized_source, values or None], option=orjson.OPT_SORT_KEYS)
    return serialized


def _blank_generated_default(schema: JsonObject) -> JsonObject:
    return schema | {GENERATED_DEFAULT: None, "default": None} if GENERATED_DEFAULT in schema else schema


async def convert_source(
    source: object, values: object, spec: Spec | None, serialized: bytes, allow_invalid_values: bool
) -> Definition:
    """Raise `InvalidSpecError` if `source` is invalid. `serialized` is the result of `serialize_source`."""
    run_job = run_in_worker if estimate_value_count(serialized) > _MAX_THREAD_VALUES else asyncio.to_thread
    return await run_job(_convert_or_raise, source, values, spec, allow_invalid_values)


def _convert_or_raise(source: object, values: object, spec: Spec | None, allow_invalid_values: bool) -> Definition:
    from formwright.converters.sources import convert_to_definition

    try:
        return convert_to_definition(source, values, spec, allow_invalid_values)
    except ConversionError as error:
        raise InvalidSpecError(error.problems) from error
