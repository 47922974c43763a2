"""Define the size and depth limits on input."""

MAX_BYTES = 4 * 1024 * 1024
"""The maximum size of model output, a spec, a form or answers, excluding uploaded files."""

MAX_DEPTH = 64
DEPTH_LIMIT_MESSAGE = f"The document exceeds the nesting limit of {MAX_DEPTH} levels."

MAX_ALIASED_VALUES = 100_000
"""The maximum number of values that YAML aliases may add to a document, besides one per character of its text."""

MAX_UPLOAD_BYTES = 25 * 1024 * 1024

MAX_FILE_NAME_LENGTH = 1024
"""The maximum length of an uploaded file's name, and of its MIME type, in characters."""


def exceeds_max_depth(value: object) -> bool:
    """Return whether the JSON `value` nests more than `MAX_DEPTH` containers."""
    containers = [value]
    for _ in range(MAX_DEPTH):
        containers = [
            child
            for parent in containers
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not containers:
            return False
    return True
