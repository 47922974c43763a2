"""Search for the next marker in two stages, since trying every marker at each character of prose is slow."""

import re

from formwright.runtime.parser.config import FIELDS
from formwright.runtime.parser.work_budget import WorkBudget

# Each alternative starts with a literal, which lets `re` skip all other characters in its inner loop.
_MARKER_PREFIX = re.compile(rf"""\{{|<|◁|\(|``|~~|\[[Tt/]|assistantfinal|{FIELDS}\\?["'”’]?(?=[:=>])()""")


def find_marker(markers: re.Pattern[str], text: str, position: int, budget: WorkBudget) -> re.Match[str] | None:
    """Return `markers.search(text, position)`."""
    while prefix := _MARKER_PREFIX.search(text, position):
        budget.consume_units(2)
        # The marker for a `fields` key starts after the key.
        start = prefix.end() if prefix.lastindex else prefix.start()
        if marker := markers.match(text, start):
            return marker
        position = start + 1
    return None
