"""Wait for a change to a project's input files."""

import time
from collections.abc import Sequence
from pathlib import Path

from formwright.api.surface_cache import get_file_stamp
from formwright.project.generation import is_any_modified_since

_POLL_INTERVAL_SECONDS = 0.2


def wait_for_change(sources: Sequence[Path], build_start_time_ns: int) -> None:
    """Return when a path in `sources` changes, or at once if a file was saved after `build_start_time_ns`."""
    stamps = [get_file_stamp(path) for path in sources]
    if not is_any_modified_since(sources, build_start_time_ns):
        while stamps == [get_file_stamp(path) for path in sources]:
            time.sleep(_POLL_INTERVAL_SECONDS)
