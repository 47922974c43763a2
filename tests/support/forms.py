"""Build forms for tests, and summarize the problems in their results."""

import json
from pathlib import Path

DENTIST = json.loads((Path(__file__).parents[1] / "cases/dentist.json").read_text())
OPTIONS = [{"value": "a", "label": "A"}, {"value": "b", "label": "B"}]
REQUIRED = {"required": True}


def build_field(field_type, field_id="x", **keys):
    options = {"options": OPTIONS} if field_type in ("radio", "select") else {}
    return {"id": field_id, "type": field_type, "label": "L", **options, **keys}


def build_group(field_id, *fields, **keys):
    return build_field("group", field_id, fields=list(fields), **keys)


def build_form(*fields, **keys):
    return {"version": "1.2", "fields": list(fields), **keys}


def build_conditional_form(target, **comparison):
    """Return a form whose field "y" is visible if `comparison` is true of the field `target`, whose id is "x"."""
    return build_form(target, build_field("text", "y", showIf={"field": "x", **comparison}))


def list_paths_and_codes(problems):
    return [(problem.path, problem.code) for problem in problems]
