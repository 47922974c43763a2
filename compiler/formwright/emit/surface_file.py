"""Write and read `surface.json`, which contains all that `Surface.load` needs."""

import re
import zlib
from typing import NamedTuple

import orjson

from formwright.errors import FormwrightError
from formwright.ir.model import Capabilities, Spec
from formwright.ir.serialization import deserialize_capabilities, deserialize_spec, serialize_ir
from formwright.json_values import JsonObject

FORMAT = 2
"""Format 1 names its rules; format 2 also defines them."""


class SurfaceFile(NamedTuple):
    source: Spec
    """The spec before narrowing, so that a disabled type can be distinguished from an unknown one."""
    capabilities: Capabilities
    prompts: dict[str, str]
    """`system` and `text` as they were rendered, since a host's templates are not in the file."""

    def to_json(self) -> JsonObject:
        content = {
            "capabilities": serialize_ir(self.capabilities),
            "prompts": self.prompts,
            "spec": serialize_ir(self.source),
        }
        return {"format": FORMAT, "checksum": compute_checksum(content), **content}


def compute_checksum(data: JsonObject) -> str:
    """Return a digest that detects edits but ignores what JSON tools may change: layout, key order, 1.0 for 1."""
    text = orjson.dumps([data["capabilities"], data["prompts"], data["spec"]], option=orjson.OPT_SORT_KEYS)
    digest = zlib.crc32(re.sub(rb"\.0\b", b"", text))
    return f"{digest:08x}"


def read_surface_file(content: bytes, name: str) -> SurfaceFile:
    try:
        data = orjson.loads(content.decode("utf-8-sig"))
        if data["format"] <= FORMAT:
            if data["checksum"] != compute_checksum(data):
                raise ValueError(
                    f"checksum {data['checksum']!r} does not match: the file was changed after it was generated"
                )
            return SurfaceFile(
                deserialize_spec(data["spec"]), deserialize_capabilities(data["capabilities"]), data["prompts"]
            )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise FormwrightError(f"{name} is corrupt or was not written by Formwright: {error!r}.") from error
    raise FormwrightError(
        f"{name} has format {data['format']}, which is newer than this Formwright reads ({FORMAT}). Upgrade Formwright."
    )
