"""Load valid YAML with the native yaml-rs parser, leaving every error and unusual construct to `yaml_reader`."""

import re

import orjson
import yaml_rs

from formwright.json_values import JsonObject
from formwright.limits import MAX_ALIASED_VALUES, exceeds_max_depth

_MAX_ALIASED_BYTES = 128 * 2**20
# yaml-rs recurses on block nesting without a limit, and overflows the stack. Each level needs one more column.
_DEEP_BLOCK_NESTING = re.compile(r"[\r\n][ \t?:-]{256}")
_POSSIBLE_TAG = re.compile(r"!(?<![^\s\[{,:]!)")
_POSSIBLE_ALIAS = re.compile(r"\*(?<![^\s\[{,:]\*)\S")


def load_yaml_mapping(text: str) -> JsonObject | None:
    """Return the mapping in `text`, or None unless it is one YAML 1.2 document of JSON values, within the limits."""
    if _DEEP_BLOCK_NESTING.search(f"\n{text}") or "%YAML" in text:
        return None
    has_aliases = _POSSIBLE_ALIAS.search(text) is not None
    try:
        max_aliased_values = _compute_alias_limit(text) if has_aliases or _POSSIBLE_TAG.search(text) else 1
        data = yaml_rs.loads(text, parse_datetime=False, alias_limits=yaml_rs.AliasLimits(max_aliased_values))
        # This raises for a set, a key that is not a string, and an integer of more than 64 bits.
        encoded = orjson.dumps(data)
    except (yaml_rs.YAMLDecodeError, TypeError, RecursionError):
        return None
    # A stream of several documents loads as a list, and infinity and NaN are encoded as null.
    if not isinstance(data, dict) or exceeds_max_depth(data) or (b"null" in encoded and orjson.loads(encoded) != data):
        return None
    # A recursive alias loads as null.
    return None if has_aliases and re.search(rb"[:,\[]null", encoded) else data


def _compute_alias_limit(text: str) -> int:
    """Return how many values the aliases of `text` may expand to. Raise `YAMLDecodeError` if `text` has a tag.

    yaml-rs ignores unknown tags, so it would load `!has(x) && y` as a different value, and it copies aliased strings.
    Both are found by loading a variant of `text` in which a tag is a syntax error and an alias is a plain string.
    """
    unexpanded_data = yaml_rs.loads(text.replace("!", "`").replace("*", "_"), parse_datetime=False)
    max_scalar_bytes = max(map(len, orjson.dumps(unexpanded_data, option=orjson.OPT_INDENT_2).splitlines()))
    return min(MAX_ALIASED_VALUES + len(text), _MAX_ALIASED_BYTES // max_scalar_bytes)
