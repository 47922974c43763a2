"""Define the forms, files and surfaces that several test modules share."""

import json
from base64 import b64encode
from pathlib import Path

ROOT = Path(__file__).parents[2]
DENTIST = json.loads((ROOT / "tests/cases/dentist.json").read_text())
SMALL_FORM = {"version": "1.2", "fields": [{"id": "name", "type": "text", "label": "Name"}]}
INVALID_FORM = {"version": "1.2", "fields": [{"id": "size", "type": "radio", "label": "Size"}]}
TOOL = "formloom_collect"
HOST_SPEC_PATH = Path(__file__).with_name("host.yaml")
DIALECT_PROVIDERS = ("openai", "anthropic", "gemini", "llama-cpp", "ollama")
"""One provider of each dialect."""

INTAKE = {
    "field_types": ["text", "select", "boolean"],
    "features": {"showIf": False},
    "variants": ["combobox"],
    "max_fields": 7,
}

# The tail encodes to "+" and "/", where the two base64 alphabets differ.
PNG = b"\x89PNG\r\n\x1a\n\x00\xfb\xff\xfe"
PDF = b"%PDF-1.7\n\xfb\xff\xfe"


def create_inline_file(name, mime, data):
    url = f"data:{mime};base64,{b64encode(data).decode()}"
    return {"kind": "inline", "name": name, "mime": mime, "size": len(data), "dataUrl": url}
