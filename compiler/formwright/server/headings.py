"""Derive distinct headings for a form's questions, for the CSV and the results page."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from formwright.json_values import JsonObject

Key = TypeVar("Key")


def join_titles(*titles: str) -> str:
    return " › ".join(filter(None, titles))


def get_section_titles(form: JsonObject) -> dict[str, str]:
    """Return the title of each top-level field's section, by field id."""
    return {id: section.get("title", "") for section in form.get("sections", ()) for id in section["fieldIds"]}


def qualify_repeated_headings(headings: Mapping[Key, str], parent_titles: Mapping[Key, str]) -> dict[Key, str]:
    """Prefix each heading that occurs more than once with its entry in `parent_titles`."""
    counts = Counter(headings.values())
    return {
        key: join_titles(parent_titles.get(key, ""), heading) if counts[heading] > 1 else heading
        for key, heading in headings.items()
    }
