"""Check file answers: `{kind, name, mime, size}` with a `dataUrl` (inline) or a `url` (remote)."""

from formwright.json_values import JsonObject
from formwright.providers.attachments import decode_attachment

CONTENT_KEYS = {"inline": "dataUrl", "remote": "url"}


def is_file(value: object) -> bool:
    if type(value) is not dict:
        return False
    kind, size = value.get("kind"), value.get("size")
    if kind not in ("inline", "remote") or value.keys() != {"kind", "name", "mime", "size", CONTENT_KEYS[kind]}:
        return False
    is_count = (type(size) is int or (type(size) is float and size.is_integer())) and size >= 0
    return is_count and all(type(value[key]) is str for key in ("name", "mime", CONTENT_KEYS[kind]))


def measure_file(file: JsonObject, max_bytes: int) -> int:
    """Return the size of `file` in bytes, or -1 if its data URL cannot be decoded."""
    if file["kind"] == "remote":
        return int(file["size"])
    # No encoding takes more than three characters per byte, so a longer URL is too large without being decoded.
    if len(file["dataUrl"]) > 3 * max_bytes + 1024:
        return len(file["dataUrl"]) // 3
    try:
        return len(decode_attachment(file).data)
    except ValueError:
        return -1


def parse_accept_list(accept: str) -> list[str]:
    """Return the entries of an HTML accept list in lower case, or an empty list if it accepts any file."""
    entries = [entry.partition(";")[0].strip().lower() for entry in accept.split(",")]
    # Browsers ignore an entry that is neither an extension nor a MIME type.
    return [] if "*/*" in entries else [entry for entry in entries if entry.startswith(".") or "/" in entry]


def is_accepted(accept: str, name: str, mime: str) -> bool:
    entries = parse_accept_list(accept)
    name, mime = name.lower(), mime.partition(";")[0].lower()
    return not entries or any(
        name.endswith(entry)
        if entry.startswith(".")
        else mime.startswith(entry[:-1])
        if entry.endswith("/*")
        else mime == entry
        for entry in entries
    )


def format_size(byte_count: float) -> str:
    for unit, scale in (("MiB", 2**20), ("KiB", 2**10)):
        if byte_count % scale == 0:
            return f"{byte_count // scale:.0f} {unit}"
    return f"{byte_count:,.0f} bytes"
