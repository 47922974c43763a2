"""Collect the errors of a form that failed schema validation, and return a copy without the invalid values.

The traversal enters only the values that the schema rejects.
"""

from __future__ import annotations

from typing import Any

from formwright.errors import find_closest_match, format_suggestion
from formwright.json_values import JsonObject, Path, format_path, get_json_type
from formwright.runtime.error_messages import (
    WRITE_MESSAGE,
    describe_shape,
    format_keyword_error,
    format_type_error,
    suggest_field_type,
)
from formwright.runtime.errors import LimitError, Problem
from formwright.runtime.form_scope import MAX_FORM_ERRORS, TOO_MANY_ERRORS
from formwright.runtime.formatting import order_keys, quote_value
from formwright.runtime.intrinsics import is_unanswered
from formwright.runtime.shape_validator import ShapeValidator
from formwright.runtime.shapes import DEFAULT, FIELD, Shape

MAX_KEY_SUGGESTIONS = 50

FIELD_NOT_OBJECT_MESSAGE = 'Write each field as an object with "type", "id" and "label".'
UNKNOWN_TYPE_MESSAGE = "{0} is not a type that is available. {1}"
DROPPED_TYPE_MESSAGE = "{0} is not a type that is available, so the field was left out."
DROPPED_GROUP_MESSAGE = "All of its fields were left out."
MISSING_TYPE_MESSAGE = 'Add "type". {0}'
MISSING_KEY_MESSAGE = '"{0}" is required. {1}'
AMBIGUOUS_KEYS_MESSAGE = "Write exactly one of: {0}."
CONFLICTING_KEY_MESSAGE = "Remove it, and write {0}."
FEATURE_OFF_MESSAGE = '"{0}" is not available here. Remove it.'
FORBIDDEN_KEY_MESSAGE = "{0} Remove it."
UNKNOWN_KEY_MESSAGE = "This key is not known and was left out."
KEY_SUGGESTION_MESSAGE = '{0} Did you mean "{1}"?'
REJECTED_KEY_MESSAGE = "{0} is not known here, so nothing would enforce it. Remove it, or use one of: {1}."
NO_FIELDS_MESSAGE = "No field is left. {0}"
TOO_FEW_MESSAGE = "Give at least {0}, not {1}."
TOO_MANY_MESSAGE = "The limit is {0}, and this has {1}. Keep the most important."
TRUNCATED_LIST_MESSAGE = "The limit is {0}, and this has {1}. The rest were left out."
LEFT_OUT_MESSAGE = "Left out: {0}"

_INVALID: Any = object()


class FormErrorCollector:
    """Its methods raise `LimitError` after `MAX_FORM_ERRORS` errors."""

    def __init__(self, validator: ShapeValidator, lenient: bool) -> None:
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.dropped_paths: list[Path] = []
        """The id of each field that lenient mode removed, after the ids of the groups around it."""
        self.original_indexes: dict[int, tuple[list[Any], list[int]]] = {}
        """By the `id()` of a returned list of fields: that list, and each field's index in the input."""
        self._validator = validator
        self._spec = validator.spec
        self._lenient = lenient
        self._group_ids: Path = ()

    def visit_form(self, form: object) -> JsonObject:
        """Return `form` without its invalid values. With errors, it is only usable for finding more errors."""
        valid_form: JsonObject = self.visit_value(self._spec.form, form, ())
        if valid_form is _INVALID:
            return {}
        return self._limit_field_count(valid_form) if "fields" in valid_form else valid_form

    def visit_value(self, declared_shape: Shape, value: Any, path: Path) -> Any:
        if self._validator.is_valid_value(declared_shape, value):
            return value
        shape = self._spec.resolve_shape(declared_shape)
        if declared_shape.ref == FIELD:
            return self._visit_field(shape, value, path)
        if shape.any_of:
            return self._visit_union(shape, value, path)
        if shape.type not in ("object", "array"):
            keywords = self._validator.find_violated_keywords(shape, value)
            return self._reject_value(shape, path, *format_keyword_error(self._spec, shape, keywords, value))
        if get_json_type(value) != shape.type:
            return self._reject_value(shape, path, *format_type_error(self._spec, shape, value))
        if shape.type == "object":
            return self._visit_object(shape, value, path)
        return self._visit_list(shape, value, path)

    def _visit_field(self, union: Shape, field: Any, path: Path) -> JsonObject:
        if shape := self._spec.select_branch(union, field):
            self._group_ids += (_get_field_id(field),)
            valid_field = self._visit_object(shape, field, path, is_field=True)
            self._group_ids = self._group_ids[:-1]
            return valid_field
        if not isinstance(field, dict):
            self._add_error(path, "wrong-type", FIELD_NOT_OBJECT_MESSAGE)
            return {"type": ""}
        if "type" in field:
            message = UNKNOWN_TYPE_MESSAGE.format(
                quote_value(field["type"]), suggest_field_type(self._spec, field["type"])
            )
            self._add_error((*path, "type"), "unknown-type", message)
        else:
            self._add_error((*path, "type"), "missing-key", MISSING_TYPE_MESSAGE.format(self._list_field_types()))
        return {"type": "", **({"id": field["id"]} if isinstance(field.get("id"), str) else {})}

    def _visit_union(self, union: Shape, value: Any, path: Path) -> Any:
        is_object = isinstance(value, dict)
        for key in union.disabled_keys if is_object else ():
            if key in value:
                self._add_removable_error((*path, key), "feature-off", FEATURE_OFF_MESSAGE.format(key))
                return _INVALID
        branch = self._spec.select_branch(union, value)
        if branch is None:
            if is_object:
                message = AMBIGUOUS_KEYS_MESSAGE.format(describe_shape(self._spec, union))
                return self._reject_value(union, path, "wrong-keys", message)
            return self._reject_value(union, path, *format_type_error(self._spec, union, value))
        error_count = len(self.errors)
        if is_object:
            # A key of another branch changes the meaning, so it cannot be ignored like an unknown one.
            union_keys = {key for other in union.any_of for key in self._spec.resolve_shape(other).properties}
            conflicting_keys = [key for key in value if key in union_keys and key not in branch.properties]
            for key in conflicting_keys:
                message = CONFLICTING_KEY_MESSAGE.format(describe_shape(self._spec, branch))
                self._add_error((*path, key), "wrong-keys", message)
            value = {key: member for key, member in value.items() if key not in conflicting_keys}
        valid_value = self.visit_value(branch, value, path)
        # Lenient mode may have removed a key that the branch requires.
        is_valid = len(self.errors) == error_count and valid_value is not _INVALID
        return valid_value if is_valid and self._validator.is_valid_value(branch, valid_value) else _INVALID

    def _visit_object(self, shape: Shape, value: JsonObject, path: Path, is_field: bool = False) -> JsonObject:
        valid_members = {}
        for key in order_keys(value):
            member = value[key]
            if key in shape.properties:
                child = shape.properties[key]
                is_default = is_field and key == DEFAULT
                if is_default and is_unanswered(member) and member is not None:
                    member = member if self._validator.is_valid_value(child, member) else _INVALID
                elif is_default and key not in shape.required:
                    member = self._visit_default(child, member, (*path, key))
                else:
                    member = self.visit_value(child, member, (*path, key))
                if member is not _INVALID:
                    valid_members[key] = member
            elif shape.open and key not in shape.disabled_keys:
                valid_members[key] = member
            else:
                self._report_unknown_key(shape, key, member, (*path, key))
        for key in shape.required:
            if key not in value:
                child = shape.properties[key]
                advice = child.message or WRITE_MESSAGE.format(describe_shape(self._spec, child))
                self._add_error((*path, key), "missing-key", MISSING_KEY_MESSAGE.format(key, advice))
        return valid_members

    def _visit_default(self, shape: Shape, value: Any, path: Path) -> Any:
        error_count = len(self.errors)
        valid_value = self.visit_value(shape, value, path)
        if self._lenient and len(self.errors) > error_count:
            self.warnings += map(convert_to_warning, self.errors[error_count:])
            del self.errors[error_count:]
            return _INVALID
        return valid_value

    def _report_unknown_key(self, shape: Shape, key: str, value: object, path: Path) -> None:
        if key in shape.disabled_keys:
            if value is not False:
                self._add_removable_error(path, "feature-off", FEATURE_OFF_MESSAGE.format(key))
        elif key in shape.forbidden:
            if not is_unanswered(value):
                self._add_removable_error(path, "forbidden-key", FORBIDDEN_KEY_MESSAGE.format(shape.forbidden[key]))
        elif shape.strict and not is_unanswered(value):
            message = REJECTED_KEY_MESSAGE.format(quote_value(key), ", ".join(shape.properties))
            self._add_removable_error(path, "unknown-key", message)
        else:
            match = find_closest_match(key, shape.properties) if len(self.warnings) < MAX_KEY_SUGGESTIONS else None
            message = KEY_SUGGESTION_MESSAGE.format(UNKNOWN_KEY_MESSAGE, match) if match else UNKNOWN_KEY_MESSAGE
            self.warnings.append(Problem(format_path(path), "unknown-key", message))

    def _visit_list(self, shape: Shape, items: list[Any], path: Path) -> Any:
        assert shape.items
        entries = list(enumerate(items))
        has_fields = shape.items.ref == FIELD
        if has_fields and self._lenient:
            entries = [entry for entry in entries if not self._drop_unsupported_field(entry[1], (*path, entry[0]))]
        min_items, max_items = shape.keywords.get("minItems", 0), shape.keywords.get("maxItems", len(items))
        if len(entries) < min_items:
            if len(items) >= min_items:
                return self._reject_value(shape, path, "no-fields", NO_FIELDS_MESSAGE.format(self._list_field_types()))
            message = shape.message or TOO_FEW_MESSAGE.format(min_items, len(items))
            return self._reject_value(shape, path, "too-few", message)
        if len(entries) > max_items:
            if self._report_too_many(shape, path, max_items, len(entries)):
                for _, field in entries[max_items:] if has_fields else ():
                    self._record_dropped_field(field)
                del entries[max_items:]
            elif self._spec.capabilities.get_item_limit(shape) is None:
                return _INVALID
        valid_items = [self.visit_value(shape.items, item, (*path, index)) for index, item in entries]
        if has_fields:
            self.original_indexes[id(valid_items)] = valid_items, [index for index, _ in entries]
        if self._spec.resolve_shape(shape.items).type == "object":
            return [{} if item is _INVALID else item for item in valid_items]
        return _INVALID if any(item is _INVALID for item in valid_items) else valid_items

    def _report_too_many(self, shape: Shape, path: Path, max_items: int, item_count: int) -> bool:
        """Report a list that is too long, and return whether lenient mode truncates it."""
        counts = f"{max_items:,}", f"{item_count:,}"
        if self._lenient and self._spec.capabilities.get_item_limit(shape) is not None:
            self.warnings.append(Problem(format_path(path), "too-many", TRUNCATED_LIST_MESSAGE.format(*counts)))
            return True
        self._add_error(path, "too-many", TOO_MANY_MESSAGE.format(*counts))
        return False

    def _limit_field_count(self, form: JsonObject) -> JsonObject:
        """Apply the limit on the form's own list to the fields at all depths."""
        max_count, field_count = self._spec.max_field_count, self._spec.count_fields(form["fields"])
        if max_count is None or field_count <= max_count or len(form["fields"]) > max_count:
            return form
        if self._report_too_many(self._spec.form.properties["fields"], ("fields",), max_count, field_count):
            return {**form, "fields": self._truncate_fields(form["fields"], max_count)}
        # The rules are not run on more fields than the limit, which bounds their cost.
        return {key: value for key, value in form.items() if key != "fields"}

    def _truncate_fields(self, fields: list[JsonObject], max_count: int) -> list[JsonObject]:
        kept_fields = []
        for field in fields:
            field_count = self._spec.count_fields([field])
            if max_count <= 0:
                self._record_dropped_field(field)
            elif field_count > max_count:
                self._group_ids += (_get_field_id(field),)
                kept_fields.append({**field, "fields": self._truncate_fields(field["fields"], max_count)})
                self._group_ids = self._group_ids[:-1]
            else:
                kept_fields.append(field)
            max_count -= field_count
        if id(fields) in self.original_indexes:
            self.original_indexes[id(kept_fields)] = kept_fields, self.original_indexes[id(fields)][1]
        return kept_fields

    def _drop_unsupported_field(self, field: Any, path: Path) -> bool:
        """Report `field` as dropped, and return True, if it is unsupported."""
        if not self._is_unsupported_field(field):
            return False
        if field["type"] in self._spec.group_types:
            self.warnings.append(Problem(format_path(path), "dropped-field", DROPPED_GROUP_MESSAGE))
        else:
            message = DROPPED_TYPE_MESSAGE.format(quote_value(field["type"]))
            self.warnings.append(Problem(format_path((*path, "type")), "unknown-type", message))
        self._record_dropped_field(field)
        return True

    def _is_unsupported_field(self, field: Any) -> bool:
        """Return whether `field` has an unknown type, or is a group of such fields only."""
        field_type = field.get("type") if isinstance(field, dict) else None
        if not isinstance(field_type, str):
            return False
        if field_type in self._spec.group_types and isinstance(children := field.get("fields"), list):
            return bool(children) and all(map(self._is_unsupported_field, children))
        return field_type not in self._spec.field_types

    def _record_dropped_field(self, field: object) -> None:
        if field_id := _get_field_id(field):
            self.dropped_paths.append((*self._group_ids, field_id))

    def _list_field_types(self) -> str:
        return format_suggestion("", list(self._spec.field_types))

    def _reject_value(self, shape: Shape, path: Path, code: str, message: str) -> Any:
        is_disabled_variant = shape.limit == "variants" and code == "unknown-value"
        (self._add_removable_error if is_disabled_variant else self._add_error)(path, code, message)
        return _INVALID

    def _add_removable_error(self, path: Path, code: str, message: str) -> None:
        """Add an error that is a warning in lenient mode, which removes the value."""
        if self._lenient:
            self.warnings.append(convert_to_warning(Problem(format_path(path), code, message)))
        else:
            self._add_error(path, code, message)

    def _add_error(self, path: Path, code: str, message: str) -> None:
        self.errors.append(Problem(format_path(path), code, message))
        if len(self.errors) == MAX_FORM_ERRORS:
            raise LimitError(TOO_MANY_ERRORS)


def convert_to_warning(error: Problem) -> Problem:
    return error._replace(message=LEFT_OUT_MESSAGE.format(error.message))


def _get_field_id(field: object) -> str:
    return field["id"] if isinstance(field, dict) and isinstance(field.get("id"), str) else ""
