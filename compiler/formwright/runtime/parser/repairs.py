"""Repair a form that fails its schema, wherever the expected shape allows only one interpretation.

The input is not mutated. A value that cannot be repaired is kept for validation to report. An object directly on the
form is never added or removed, since its presence may enable a feature.
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import orjson

from formwright.json_values import JsonObject, Path, format_path, get_json_type, is_json_equal
from formwright.limits import MAX_DEPTH
from formwright.runtime.compiled_rules import Resolver
from formwright.runtime.errors import ELIDED, TOO_DEEP, ParseError, Problem
from formwright.runtime.formatting import format_number, order_keys, quote_value
from formwright.runtime.intrinsics import is_quoted_list
from formwright.runtime.parser.config import FIELDS, VERSION, ParserConfig
from formwright.runtime.parser.tokenizer import parse_embedded_literal
from formwright.runtime.shapes import DEFAULT, FIELD, Shape, ShapeTable

QUOTED_JSON = Problem("", "quoted-json", "Decoded JSON that was sent as a string.")
NUMBER_AS_TEXT_MESSAGE = "Read a number as text."
MISSING_VERSION_MESSAGE = "Took the version to be {0}."
QUOTED_VALUE_MESSAGE = "Read {0} as {1}."
SHORTHAND_MESSAGE = "Read a string as both {0}."
FILLER_MESSAGE = "Left out an optional key that was null or empty."
ENUM_CASE_MESSAGE = "Read {0} as {1}."
RENAMED_KEY_MESSAGE = "Read it as `{0}`."
MOVED_KEY_MESSAGE = "Moved it into `{0}`."
CONFLICTING_SPELLINGS_MESSAGE = "It is given in two spellings, with different values. Write it once."
CONFLICTING_LOCATIONS_MESSAGE = "It differs from `{0}.{1}`. Write it once, inside `{0}`."

_EMPTY_VALUES: tuple[object, ...] = (None, "", [], {})
_JSON_TYPES: dict[type, str] = {str: "string", bool: "boolean", int: "number", float: "number"}
_OPENINGS = {"array": re.compile(r"\s*+\["), "object": re.compile(r"""\s*+\{\s*+(?:["'“}]|\w++\s*+:)""")}
_ELLIPSIS = re.compile(r"\s*+(?:\.\.\.|…|etc\.?\Z)")


def repair_form(form: JsonObject, config: ParserConfig) -> tuple[JsonObject, list[Problem]]:
    repairer = _FormRepairer(config)
    repaired_form = repairer.repair_value(config.spec.form, form, ())
    # The version is the one number that may be converted to text: 1.10 reads as 1.1, but every minor means the same.
    if isinstance(version := repaired_form.get(VERSION), float):
        text = format_number(version) + (".0" if version.is_integer() and abs(version) < 2**53 else "")
        repaired_form[VERSION] = repairer.record_repair((VERSION,), "number-as-text", NUMBER_AS_TEXT_MESSAGE, text)
    elif version in _EMPTY_VALUES:
        form_version = config.spec.form_version
        repairer.record_repair((VERSION,), "missing-version", MISSING_VERSION_MESSAGE.format(form_version), None)
        repaired_form = {VERSION: form_version} | repaired_form | {VERSION: form_version}
    return repaired_form, repairer.repairs


def repair_field(field: object, field_shape: Shape, config: ParserConfig) -> Any:
    return _FormRepairer(config).repair_value(field_shape, field, (FIELDS, 0))


def unquote_defaults(
    form: JsonObject, config: ParserConfig, resolvers: Mapping[str, Resolver]
) -> tuple[JsonObject, list[Problem]]:
    """Decode each default that is a quoted list. The schema allows a string there, so the resolved answer decides."""
    repairer = _FormRepairer(config)

    def unquote_fields(owner: JsonObject, path: Path) -> JsonObject:
        fields = [unquote_field(field, (*path, FIELDS, index)) for index, field in enumerate(owner[FIELDS])]
        return owner | {FIELDS: fields}

    def unquote_field(field: JsonObject, path: Path) -> JsonObject:
        field_list = config.spec.field_types[field["type"]].shape.properties.get(FIELDS)
        if field_list and field_list.items and field_list.items.ref == FIELD and FIELDS in field:
            return unquote_fields(field, path)
        resolve = resolvers.get(field["type"])
        if resolve and DEFAULT in field and is_quoted_list(field[DEFAULT], resolve(field)):
            return field | {DEFAULT: repairer.decode_quoted_json(field[DEFAULT], (*path, DEFAULT))}
        return field

    return unquote_fields(form, ()), repairer.repairs


def _normalize_key(key: str) -> str:
    return key.lower().replace("_", "").replace("-", "")


class _KeyIndex(NamedTuple):
    canonical_keys: dict[str, str]
    """Each key of an object or of its child objects, by its normalized name; "" if that is ambiguous."""
    parent_keys: dict[str, list[str]]
    """For each key that only child objects declare, the keys of those objects."""


def _build_key_index(spec: ShapeTable, shape: Shape) -> _KeyIndex:
    own_keys = {*shape.properties, *shape.forbidden, *shape.disabled_keys}
    key_index = _KeyIndex({}, {})
    for parent_key, child in shape.properties.items():
        for key in spec.resolve_shape(child).properties.keys() - own_keys:
            key_index.parent_keys.setdefault(key, []).append(parent_key)
    for key in (*own_keys, *key_index.parent_keys):
        normalized_key = _normalize_key(key)
        key_index.canonical_keys[normalized_key] = "" if normalized_key in key_index.canonical_keys else key
    return key_index


class _FormRepairer:
    def __init__(self, config: ParserConfig) -> None:
        self.spec = config.spec
        self.config = config
        self.budget = config.budget
        self.repairs: list[Problem] = []
        # Caches keyed by the identity of a shape, which is not hashable.
        self.discriminators: dict[int, dict[str, set[object]]] = {}
        self.json_types: dict[int, set[str]] = {}
        self.key_indexes: dict[int, _KeyIndex] = {}

    def record_repair(self, path: Path, code: str, message: str, value: Any) -> Any:
        self.budget.consume_units(2 + len(path) // 2)
        self.repairs.append(Problem(format_path(path), code, message))
        return value

    def repair_value(self, shape: Shape, value: Any, path: Path) -> Any:
        if len(path) > MAX_DEPTH:
            raise ParseError(TOO_DEEP)
        self.budget.consume_units(2)
        shape = self.spec.resolve_shape(shape)
        if not isinstance(value, (dict, list)):
            value = self.coerce_scalar(shape, value, path)
        if isinstance(value, str) and "enum" in shape.keywords:
            return self.match_enum_case(shape.keywords["enum"], value, path)
        if shape.any_of:
            branch = self.select_branch(shape, value)
            if not branch and isinstance(value, dict):
                value = self.match_discriminator_case(shape, value, path)
                branch = self.spec.select_branch(shape, value)
            return self.repair_value(branch, value, path) if branch else value
        if isinstance(value, dict) and shape.type == "object":
            return self.repair_object(shape, value, path)
        if isinstance(value, list) and shape.items:
            return [self.repair_value(shape.items, item, (*path, index)) for index, item in enumerate(value)]
        return value

    def match_enum_case(self, members: Collection[object], value: str, path: Path) -> Any:
        """Return the only one of `members` that differs from `value` just in letter case, or else `value`."""
        self.budget.consume_units(len(members) // 4)
        lower_case = value.lower()
        matches = [member for member in members if isinstance(member, str) and member.lower() == lower_case]
        if len(matches) != 1 or matches[0] == value:
            return value
        message = ENUM_CASE_MESSAGE.format(quote_value(value), quote_value(matches[0]))
        return self.record_repair(path, "enum-case", message, matches[0])

    def match_discriminator_case(self, union: Shape, value: JsonObject, path: Path) -> JsonObject:
        """Correct the letter case of the keys that select a branch of `union`, such as a field's `type`."""
        if id(union) not in self.discriminators:
            members_by_key = self.discriminators[id(union)] = {}
            for branch in union.any_of:
                for key, member in self.spec.resolve_shape(branch).tags.items():
                    members_by_key.setdefault(key, set()).add(member)
        return value | {
            key: self.match_enum_case(members, value[key], (*path, key))
            for key, members in self.discriminators[id(union)].items()
            if isinstance(value.get(key), str)
        }

    def select_branch(self, union: Shape, value: object) -> Shape | None:
        """Select the branch of `union`, ignoring ever more kinds of empty value, whose keys may belong to others."""
        if union is not self.spec.definitions[FIELD]:
            self.budget.consume_units(len(union.any_of) if isinstance(value, dict) else 2)
        if (branch := self.spec.select_branch(union, value)) or not isinstance(value, dict):
            return branch
        self.budget.consume_units(30 + len(value) * len(union.any_of))
        for empty_values in ((None,), (None, [], {}), _EMPTY_VALUES):
            if branch := self.spec.select_branch(
                union, {key: item for key, item in value.items() if item not in empty_values}
            ):
                return branch
        return None

    def coerce_scalar(self, shape: Shape, value: Any, path: Path) -> Any:
        """Convert the scalar `value` to the type that `shape` expects."""
        if not (types := self.json_types.get(id(shape))):
            types = {self.spec.resolve_shape(branch).type for branch in shape.any_of} or {shape.type}
            types = self.json_types[id(shape)] = types | {"number"} if "integer" in types else types
        if get_json_type(value) in types:
            return value
        if type(value) is int and ("string" in types or shape.shorthand):
            value = self.record_repair(path, "number-as-text", NUMBER_AS_TEXT_MESSAGE, str(value))
        if not isinstance(value, str) or "string" in types:
            return value
        if value == "null" and not shape.shorthand:
            return None
        if types & {"number", "boolean"}:
            with suppress(orjson.JSONDecodeError):
                if isinstance(scalar := orjson.loads(value), int | float) and get_json_type(scalar) in types:
                    return self.record_repair(
                        path,
                        "quoted-value",
                        QUOTED_VALUE_MESSAGE.format(quote_value(value), quote_value(scalar)),
                        scalar,
                    )
        if any(opening.match(value) for json_type, opening in _OPENINGS.items() if json_type in types):
            return self.decode_quoted_json(value, path)
        if _ELLIPSIS.match(value):
            raise ParseError(ELIDED._replace(path=format_path(path)))
        if shape.shorthand:
            message = SHORTHAND_MESSAGE.format(" and ".join(shape.shorthand))
            return self.record_repair(path, "shorthand", message, dict.fromkeys(shape.shorthand, value))
        return value

    def decode_quoted_json(self, text: str, path: Path) -> Any:
        self.budget.consume_units(10)
        try:
            literal = parse_embedded_literal(text, self.config)
        except ParseError as error:
            raise ParseError(error.problem._replace(path=format_path(path))) from None
        self.repairs += (repair._replace(path=format_path(path)) for repair in (QUOTED_JSON, *literal.repairs))
        return literal.value

    def repair_object(self, shape: Shape, value: JsonObject, path: Path) -> JsonObject:
        self.budget.consume_units(len(value) // 2)
        repaired_object = {}
        for key, item in self.relocate_unknown_keys(shape, value, path).items():
            property_shape = shape.properties.get(key)
            if item and property_shape and _JSON_TYPES.get(type(item)) == property_shape.type:
                members = (
                    property_shape.keywords.get("enum") if type(item) is str and not property_shape.advice else None
                )
                repaired_object[key] = self.match_enum_case(members, item, (*path, key)) if members else item
                continue
            if property_shape and not property_shape.advice and item is not None:
                item = self.repair_value(property_shape, item, (*path, key))
            elif not property_shape and _ELLIPSIS.match(key):
                raise ParseError(ELIDED._replace(path=format_path(path)))
            passes_through = shape.open and not property_shape and key not in shape.disabled_keys
            is_feature_switch = (
                not path
                and property_shape is not None
                and item == {}
                and self.spec.resolve_shape(property_shape).type == "object"
            )
            if (
                key in shape.required
                or passes_through
                or is_feature_switch
                or not self.is_empty_value(property_shape, item)
            ):
                repaired_object[key] = item
            else:
                self.record_repair((*path, key), "filler", FILLER_MESSAGE, None)
        return repaired_object

    def is_empty_value(self, property_shape: Shape | None, value: object) -> bool:
        """Return whether `value` carries no information. `{allOf: []}` does, as a complete branch of its union."""
        if not isinstance(value, dict):
            return value in _EMPTY_VALUES
        self.budget.consume_units(1 + len(value))
        if property_shape and (union := self.spec.resolve_shape(property_shape)).any_of:
            branch = self.spec.select_branch(union, value)
            if branch and {key for key, item in value.items() if item not in (None, "")} >= set(branch.required):
                return False
        elif property_shape and value:
            return False
        return all(self.is_empty_value(None, item) for item in value.values())

    def normalize_keys(self, key_index: _KeyIndex, value: JsonObject, path: Path) -> JsonObject:
        """Rename keys such as `show_if`, which would otherwise be dropped and make a field unconditional."""
        normalized: JsonObject = {}
        for key, item in value.items():
            name = key if item in _EMPTY_VALUES else key_index.canonical_keys.get(_normalize_key(key)) or key
            if name != key:
                self.record_repair((*path, key), "key-spelling", RENAMED_KEY_MESSAGE.format(name), None)
            if normalized.get(name) in _EMPTY_VALUES:
                normalized[name] = item
            elif item not in _EMPTY_VALUES and not is_json_equal(normalized[name], item):
                raise ParseError(Problem(format_path((*path, name)), "conflicting-keys", CONFLICTING_SPELLINGS_MESSAGE))
        return normalized

    def relocate_unknown_keys(self, shape: Shape, value: JsonObject, path: Path) -> JsonObject:
        """Return `value` with each unknown key normalized, or moved into the only child object that declares it."""
        if value.keys() <= shape.properties.keys():
            return value
        # Repairs are listed in the order in which JavaScript iterates over the keys.
        value = {key: value[key] for key in order_keys(value)}
        if shape.open:
            return value
        self.budget.consume_units(3 * len(value))
        if id(shape) not in self.key_indexes:
            self.key_indexes[id(shape)] = _build_key_index(self.spec, shape)
        key_index = self.key_indexes[id(shape)]
        value = self.normalize_keys(key_index, value, path)
        for key in [key for key in value if key in key_index.parent_keys and value[key] not in _EMPTY_VALUES]:
            parent_keys = key_index.parent_keys[key]
            if len(parent_keys) != 1 or not (path or parent_keys[0] in value):
                continue
            [name] = parent_keys
            parent_shape, parent_path = self.spec.resolve_shape(shape.properties[name]), (*path, name)
            parent = (
                {} if value.get(name) in _EMPTY_VALUES else self.coerce_scalar(parent_shape, value[name], parent_path)
            )
            if not isinstance(parent, dict):
                continue
            coerce_scalar = partial(
                self.coerce_scalar, self.spec.resolve_shape(parent_shape.properties[key]), path=(*parent_path, key)
            )
            moved_value = value.pop(key)
            if parent.get(key) not in _EMPTY_VALUES and not is_json_equal(
                coerce_scalar(parent[key]), coerce_scalar(moved_value)
            ):
                message = CONFLICTING_LOCATIONS_MESSAGE.format(name, key)
                raise ParseError(Problem(format_path((*path, key)), "conflicting-keys", message))
            value[name] = self.record_repair(
                (*path, key), "moved-key", MOVED_KEY_MESSAGE.format(name), parent | {key: moved_value}
            )
        return value
