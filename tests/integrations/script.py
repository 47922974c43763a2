"""Script a model that writes an invalid form, corrects it, and then replies with what it was told."""

import json

TOOL_NAME = "formloom_collect"
PROMPT = "I need a dentist appointment."
FORM = {
    "version": "1.2",
    "fields": [
        {"id": "name", "type": "text", "label": "Your name", "validation": {"required": True}},
        {"id": "pin", "type": "text", "label": "Door code", "hints": {"display": "password"}},
        {"id": "scan", "type": "file", "label": "Scan"},
    ],
    "sections": [{"id": "all", "fieldIds": ["name", "pin", "scan"]}],
}
INVALID_FORM = {"version": "1.2", "fields": [{"id": "name", "type": "txet", "label": "Your name"}]}


def get_next_form(tool_results):
    """Return the arguments of the model's next tool call, or None if it replies instead."""
    return [INVALID_FORM, FORM, None][len(tool_results)]


def format_reply(tool_results, schema, description, media_types=()):
    return json.dumps(
        {"results": tool_results, "schema": schema, "description": description, "media_types": list(media_types)}
    )
