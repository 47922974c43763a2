"""Name the JSON Schema extensions through which a Pydantic class says what JSON Schema cannot."""

EXPLICIT_DEFAULTS = "x-explicit-defaults"
"""At the root: the reader applies defaults of its own, so the document states each value that has a default."""

GENERATED_DEFAULT = "x-generated-default"
"""A computed default, which may differ next time. The entries of a list share it only if it is `default` too."""

DECIMAL_BOUNDS = "x-decimal-bounds"
"""The numeric keywords of a string whose format is `DECIMAL_FORMAT`."""

DECIMAL_FORMAT = "decimal"

OPTIONAL_OFFSET_FORMAT = "date-time-optional-offset"
"""A date and time that has a UTC offset unless the prefilled value lacks one."""
