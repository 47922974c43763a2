"""Define the forms that several test modules share."""

QUESTION = {"title": "Release", "blocks": [{"kind": "text", "id": "word", "title": "One word?"}]}
SURVEY = {**QUESTION, "persistent": True}
UPLOAD = {"version": "1.2", "fields": [{"id": "f", "type": "file", "label": "F", "accept": ".html", "multiple": True}]}
STRING_LIST = {"properties": {"tags": {"type": "array", "items": {"type": "string", "minLength": 2}}}}

EVERY_KIND = {
    "title": "Everything",
    "description": "One of each.",
    "layout": "split",
    "language": "en",
    "blocks": [
        {"kind": "html", "html": "<h2>Welcome</h2>"},
        {"kind": "text", "title": "Name", "placeholder": "Ada", "headerHtml": "<b>Hi</b>"},
        {"kind": "textarea", "id": "story", "title": "Story", "required": False},
        {"kind": "mc", "id": "fate", "title": "Fate", "options": ["Keep", "Drop"], "comment": {"id": "why"}},
        {"kind": "multi", "id": "days", "title": "Days", "options": ["Mon", "Tue", "Wed"], "maxSelect": 2},
        {
            "kind": "group",
            "title": "Details",
            "headerHtml": "<p>Two more</p>",
            "questions": [
                {"kind": "yn", "title": "Sure?", "labels": {"yes": "Yep"}, "comment": {"id": "c", "label": "Doubts"}},
                {"kind": "number", "title": "Count", "min": -5, "max": 10},
            ],
        },
        {"kind": "scale", "id": "mood", "title": "Mood", "min": 0, "max": 10, "minLabel": "Low"},
        {
            "kind": "html-pick",
            "id": "look",
            "title": "Look",
            "multi": True,
            "options": [{"id": "a", "html": "<i>A</i>"}],
        },
        {"kind": "rank", "id": "order", "title": "Order", "options": ["x", "y"]},
        {"kind": "scale-preview", "id": "size", "title": "Size", "min": 1, "max": 4, "previewHtml": "<p>{{value}}</p>"},
    ],
}
EVERY_ANSWER = {
    "q2": " Ada ",
    "fate": "Keep",
    "why": "It works",
    "days": ["Wed", "Mon"],
    "g6__q1": False,
    "c": "None",
    "g6__q2": -2.5,
    "mood": 0,
    "look": ["a"],
    "order": ["y", "x"],
    "size": 3,
}

HOST_SPEC = """
name: acme
version: 1.0.0
extends: formloom
fieldTypes:
  rating:
    guide: Stars from 1 to `max`.
    properties: {max: {type: integer}}
    required: [max]
    answer: {type: integer, minimum: 1, maximum: {from: max}}
"""
RATING = {"version": "1.2", "fields": [{"id": "stars", "type": "rating", "label": "How was it?", "max": 5}]}
