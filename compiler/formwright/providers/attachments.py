"""Find and decode the uploaded files in answers."""

import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from typing import Any, NamedTuple

from formwright.errors import FormwrightError
from formwright.json_values import JsonObject
from formwright.providers.envelopes import SUBMISSION_TABLE

_MAX_JPEG_SEGMENTS = 1000


class Attachment(NamedTuple):
    name: str
    mime: str
    data: bytes

    @property
    def base64(self) -> str:
        return b2a_base64(self.data, newline=False).decode()

    @property
    def text(self) -> str | None:
        """The content of a UTF-8 text file; None for any other file."""
        try:
            return self.data.decode("utf-8-sig") if self.mime.startswith("text/") else None
        except UnicodeDecodeError:
            return None

    @property
    def has_valid_signature(self) -> bool:
        """A provider rejects the whole request for a mistyped image, and Ollama's client may read one as a path."""
        signature = SUBMISSION_TABLE["signatures"].get(self.mime, "")
        return bool(self.data and re.match(signature, self.data[:16].hex()))

    @property
    def dimensions(self) -> tuple[int, int]:
        """The width and height in an image's header; zeros for any other file."""
        data = self.data
        match self.mime, data[12:16]:
            case "image/png", b"IHDR":
                return int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
            case "image/gif", _:
                return int.from_bytes(data[6:8], "little"), int.from_bytes(data[8:10], "little")
            case "image/webp", b"VP8 ":
                return int.from_bytes(data[26:28], "little") % 2**14, int.from_bytes(data[28:30], "little") % 2**14
            case "image/webp", b"VP8L":
                bits = int.from_bytes(data[21:25], "little")
                return bits % 2**14 + 1, (bits >> 14) % 2**14 + 1
            case "image/webp", b"VP8X":
                return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
            case "image/jpeg", _:
                return _read_jpeg_dimensions(data)
        return 0, 0


def _read_jpeg_dimensions(data: bytes) -> tuple[int, int]:
    offset = 2
    for _ in range(_MAX_JPEG_SEGMENTS):
        if len(header := data[offset : offset + 9]) < 9 or header[0] != 0xFF:
            break
        # C0 to CF start a frame, except for the three that define tables.
        if header[1] >> 4 == 0xC and header[1] not in (0xC4, 0xC8, 0xCC):
            return int.from_bytes(header[7:9]), int.from_bytes(header[5:7])
        offset += 2 + int.from_bytes(header[2:4])
    return 0, 0


def _decode_data_url(url: str) -> bytes:
    """Return the content of `url`. Base64 is decoded by the rules of JavaScript's `atob`, so both languages agree."""
    from urllib.parse import unquote_to_bytes

    header, comma, body = url.partition(",")
    if not (comma and header.lower().startswith("data:")):
        raise ValueError('expected the scheme "data:", a media type and a comma')
    # A file can be tens of megabytes, so each step releases the previous copy.
    data = unquote_to_bytes(body)
    del body
    if not header.endswith(";base64"):
        return data
    data = data.translate(None, b" \t\n\f\r")
    padding_length = data[-2:].count(b"=") if len(data) % 4 == 0 and data.endswith(b"=") else 0
    if data.count(b"=") > padding_length:
        raise ValueError('the base64 data has the padding character "=" before its end')
    data += b"=" * (-len(data) % 4)
    return a2b_base64(data, strict_mode=True)


def decode_attachment(file: JsonObject) -> Attachment:
    name = str(file.get("name", ""))
    try:
        data = _decode_data_url(file["dataUrl"])
    except ValueError as error:
        raise FormwrightError(f'Cannot decode the dataUrl of file "{name}": {error}.') from error
    mime = str(file.get("mime", "")).partition(";")[0].strip().lower()
    return Attachment(name, SUBMISSION_TABLE["typeAliases"].get(mime, mime), data)


def replace_data_urls(value: Any, get_replacement: Callable[[JsonObject], str]) -> Any:
    """Return a copy of `value` in which the `dataUrl` of each inline file is `get_replacement(file)`."""
    if isinstance(value, (list, tuple)):
        return [replace_data_urls(item, get_replacement) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("kind") == "inline" and isinstance(value.get("dataUrl"), str):
        return {**value, "dataUrl": get_replacement(value)}
    return {key: replace_data_urls(item, get_replacement) for key, item in value.items()}
