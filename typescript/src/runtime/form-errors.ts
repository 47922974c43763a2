// Collects the errors of a structurally invalid form, and returns a copy without the invalid values.
// It mirrors formwright.runtime.forms. An invalid value is returned as undefined.

import { WRITE_MESSAGE } from "#python/runtime/error_messages.js";
import { MAX_FORM_ERRORS, TOO_MANY_ERRORS } from "#python/runtime/form_scope.js";
import {
  AMBIGUOUS_KEYS_MESSAGE,
  CONFLICTING_KEY_MESSAGE,
  DROPPED_GROUP_MESSAGE,
  DROPPED_TYPE_MESSAGE,
  FEATURE_OFF_MESSAGE,
  FIELD_NOT_OBJECT_MESSAGE,
  FORBIDDEN_KEY_MESSAGE,
  KEY_SUGGESTION_MESSAGE,
  LEFT_OUT_MESSAGE,
  MAX_KEY_SUGGESTIONS,
  MISSING_KEY_MESSAGE,
  MISSING_TYPE_MESSAGE,
  NO_FIELDS_MESSAGE,
  REJECTED_KEY_MESSAGE,
  TOO_FEW_MESSAGE,
  TOO_MANY_MESSAGE,
  TRUNCATED_LIST_MESSAGE,
  UNKNOWN_KEY_MESSAGE,
  UNKNOWN_TYPE_MESSAGE,
} from "#python/runtime/forms.js";
import { DEFAULT, FIELD } from "#python/runtime/shapes.js";
import { describeShape, formatKeywordError, suggestFieldType } from "./error-messages.js";
import { createProblem, ParseError, quoteValue } from "./errors.js";
import { isUnanswered } from "./intrinsics.js";
import { filterMembers, getJsonType, getOwn, isObject, type Path, setOwn } from "./json-values.js";
import {
  countFields,
  findViolatedKeyword,
  getBranches,
  getFieldType,
  getMaxFieldCount,
  getProperty,
  getPropertyNames,
  isGroup,
  isValidValue,
  resolveShape,
  selectBranch,
} from "./shapes.js";
import { findClosestMatch, formatSuggestion } from "./suggestions.js";
import { formatMessage } from "./text.js";
import type { JsonObject, Problem, Shape, ShapeTable } from "./types.js";

export type ErrorCollector = ReturnType<typeof createErrorCollector>;

export const convertToWarning = (error: Problem) => ({
  ...error,
  message: formatMessage(LEFT_OUT_MESSAGE, error.message),
});

const getFieldId = (field: unknown) => (isObject(field) && typeof field.id === "string" ? field.id : "");

/** Its functions throw a ParseError after MAX_FORM_ERRORS errors. */
export function createErrorCollector(table: ShapeTable, isLenient: boolean) {
  const errors: Problem[] = [];
  const warnings: Problem[] = [];
  /** The id of each field that lenient mode removed, after the ids of the groups around it. */
  const droppedPaths: string[][] = [];
  /** For each returned list of fields, the index of each field in the input. */
  const originalIndexes = new Map<unknown, number[] | undefined>();
  const groupIds: string[] = [];
  const listFieldTypes = () => formatSuggestion("", Object.keys(table.field_types));

  function addError(path: Path, code: string, message: string): undefined {
    if (errors.push(createProblem(path, code, message)) === MAX_FORM_ERRORS) throw new ParseError(TOO_MANY_ERRORS);
  }

  /** Adds an error that is a warning in lenient mode, which removes the value. */
  function addRemovableError(path: Path, code: string, message: string): undefined {
    if (isLenient) warnings.push(convertToWarning(createProblem(path, code, message)));
    else addError(path, code, message);
  }

  function rejectValue(shape: Shape, value: unknown, path: Path, keyword: string): undefined {
    const [code, message] = formatKeywordError(table, shape, keyword, value);
    (shape.limit === "variants" && code === "unknown-value" ? addRemovableError : addError)(path, code, message);
  }

  function visitValue(declaredShape: Shape, value: unknown, path: Path): unknown {
    if (isValidValue(table, declaredShape, value)) return value;
    if (declaredShape.ref === FIELD) return visitField(value, path);
    const shape = resolveShape(table, declaredShape);
    if (shape.any_of) return visitUnion(shape, value, path);
    if (shape.type !== "object" && !shape.items)
      return rejectValue(shape, value, path, findViolatedKeyword(shape, value)!);
    if (getJsonType(value) !== shape.type) return rejectValue(shape, value, path, "type");
    return isObject(value) ? visitObject(shape, value, path) : visitList(shape, value as unknown[], path);
  }

  function visitField(field: unknown, path: Path): JsonObject {
    if (!isObject(field)) return addError(path, "wrong-type", FIELD_NOT_OBJECT_MESSAGE) ?? { type: "" };
    const shape = getFieldType(table, field)?.shape;
    if (shape) {
      groupIds.push(getFieldId(field));
      const validField = visitObject(shape, field, path, true);
      groupIds.pop();
      return validField;
    }
    if ("type" in field) {
      const message = formatMessage(UNKNOWN_TYPE_MESSAGE, quoteValue(field.type), suggestFieldType(table, field.type));
      addError([...path, "type"], "unknown-type", message);
    } else {
      addError([...path, "type"], "missing-key", formatMessage(MISSING_TYPE_MESSAGE, listFieldTypes()));
    }
    return typeof field.id === "string" ? { type: "", id: field.id } : { type: "" };
  }

  function visitUnion(union: Shape, value: unknown, path: Path): unknown {
    const branch = selectBranch(table, union, value);
    const errorCount = errors.length;
    if (isObject(value)) {
      const disabledKey = union.disabled_keys?.find((key) => Object.hasOwn(value as JsonObject, key));
      if (disabledKey)
        return addRemovableError(
          [...path, disabledKey],
          "feature-off",
          formatMessage(FEATURE_OFF_MESSAGE, disabledKey),
        );
      if (!branch)
        return addError(path, "wrong-keys", formatMessage(AMBIGUOUS_KEYS_MESSAGE, describeShape(table, union)));
      // A key of another branch changes the meaning, so it cannot be ignored like an unknown one.
      const unionKeys = new Set(getBranches(table, union).flatMap(getPropertyNames));
      value = filterMembers(value, (key) => {
        const isConflicting = unionKeys.has(key) && !getProperty(branch, key);
        if (isConflicting)
          addError([...path, key], "wrong-keys", formatMessage(CONFLICTING_KEY_MESSAGE, describeShape(table, branch)));
        return !isConflicting;
      });
    }
    if (!branch) return rejectValue(union, value, path, "type");
    const validValue = visitValue(branch, value, path);
    // Lenient mode may have removed a key that the branch requires.
    return errors.length === errorCount && isValidValue(table, branch, validValue) ? validValue : undefined;
  }

  function visitObject(shape: Shape, value: JsonObject, path: Path, isField = false): JsonObject {
    const validMembers = {};
    for (const [key, member] of Object.entries(value)) {
      const child = getProperty(shape, key);
      let validMember: unknown;
      if (!child) {
        if (shape.open && !shape.disabled_keys?.includes(key)) validMember = member;
        else reportUnknownKey(shape, key, member, [...path, key]);
      } else if (isField && key === DEFAULT && member !== null && isUnanswered(member)) {
        if (isValidValue(table, child, member)) validMember = member;
      } else {
        const errorCount = errors.length;
        validMember = visitValue(child, member, [...path, key]);
        if (isLenient && isField && key === DEFAULT && !shape.required?.includes(key) && errors.length > errorCount) {
          for (const error of errors.splice(errorCount)) warnings.push(convertToWarning(error));
          continue;
        }
      }
      if (validMember !== undefined) setOwn(validMembers, key, validMember);
    }
    for (const key of shape.required ?? []) {
      if (Object.hasOwn(value, key)) continue;
      const child = getProperty(shape, key)!;
      const advice = child.message ?? formatMessage(WRITE_MESSAGE, describeShape(table, child));
      addError([...path, key], "missing-key", formatMessage(MISSING_KEY_MESSAGE, key, advice));
    }
    return validMembers;
  }

  function reportUnknownKey(shape: Shape, key: string, value: unknown, path: Path): void {
    const forbiddenReason = getOwn(shape.forbidden, key);
    if (shape.disabled_keys?.includes(key)) {
      if (value !== false) addRemovableError(path, "feature-off", formatMessage(FEATURE_OFF_MESSAGE, key));
    } else if (forbiddenReason !== undefined) {
      if (!isUnanswered(value))
        addRemovableError(path, "forbidden-key", formatMessage(FORBIDDEN_KEY_MESSAGE, forbiddenReason));
    } else if (shape.strict && !isUnanswered(value)) {
      addRemovableError(
        path,
        "unknown-key",
        formatMessage(REJECTED_KEY_MESSAGE, quoteValue(key), getPropertyNames(shape).join(", ")),
      );
    } else {
      const match = warnings.length < MAX_KEY_SUGGESTIONS && findClosestMatch(key, getPropertyNames(shape));
      const message = match ? formatMessage(KEY_SUGGESTION_MESSAGE, UNKNOWN_KEY_MESSAGE, match) : UNKNOWN_KEY_MESSAGE;
      warnings.push(createProblem(path, "unknown-key", message));
    }
  }

  function visitList(shape: Shape, items: unknown[], path: Path): unknown {
    const hasFields = shape.items!.ref === FIELD;
    const indexes = [...items.keys()].filter(
      (index) => !(hasFields && isLenient && dropUnsupportedField(items[index], [...path, index])),
    );
    const { minItems = 0, maxItems = Infinity } = shape.keywords ?? {};
    if (items.length < minItems)
      return addError(path, "too-few", shape.message ?? formatMessage(TOO_FEW_MESSAGE, minItems, items.length));
    if (indexes.length < minItems)
      return addError(path, "no-fields", formatMessage(NO_FIELDS_MESSAGE, listFieldTypes()));
    if (indexes.length > maxItems) {
      if (reportTooMany(shape, path, maxItems, indexes.length)) {
        for (const index of indexes.splice(maxItems)) if (hasFields) recordDroppedField(items[index]);
      } else if (!isLimitedByCapability(shape)) {
        return undefined;
      }
    }
    const validItems = indexes.map((index) => visitValue(shape.items!, items[index], [...path, index]));
    if (hasFields) originalIndexes.set(validItems, indexes);
    if (resolveShape(table, shape.items!).type === "object") return validItems.map((item) => item ?? {});
    return validItems.includes(undefined) ? undefined : validItems;
  }

  function isLimitedByCapability({ limit }: Shape): boolean {
    const { max_fields: maxFields, max_options: maxOptions } = table.capabilities ?? {};
    return getOwn({ maxFields, maxOptions }, limit!) !== undefined;
  }

  /** Reports a list that is too long, and returns whether lenient mode truncates it. */
  function reportTooMany(shape: Shape, path: Path, ...counts: [maxItems: number, itemCount: number]): boolean {
    const isTruncated = isLenient && isLimitedByCapability(shape);
    const template = isTruncated ? TRUNCATED_LIST_MESSAGE : TOO_MANY_MESSAGE;
    const message = formatMessage(template, ...counts.map((count) => count.toLocaleString("en-US")));
    if (isTruncated) warnings.push(createProblem(path, "too-many", message));
    else addError(path, "too-many", message);
    return isTruncated;
  }

  function truncateFields(fields: JsonObject[], maxCount: number): JsonObject[] {
    const keptFields = [];
    for (const field of fields) {
      const fieldCount = countFields(table, [field]);
      if (maxCount <= 0) {
        recordDroppedField(field);
      } else if (fieldCount > maxCount) {
        groupIds.push(getFieldId(field));
        keptFields.push({ ...field, fields: truncateFields(field.fields as JsonObject[], maxCount) });
        groupIds.pop();
      } else {
        keptFields.push(field);
      }
      maxCount -= fieldCount;
    }
    originalIndexes.set(keptFields, originalIndexes.get(fields));
    return keptFields;
  }

  /** Returns whether `field` has an unknown type, or is a group of such fields only. */
  function isUnsupportedField(field: unknown): field is JsonObject {
    if (!isObject(field) || typeof field.type !== "string") return false;
    if (!isGroup(table, field) || !Array.isArray(field.fields)) return !getFieldType(table, field);
    return field.fields.length > 0 && field.fields.every(isUnsupportedField);
  }

  /** Reports `field` as dropped, and returns true, if it is unsupported. */
  function dropUnsupportedField(field: unknown, path: Path): boolean {
    if (!isUnsupportedField(field)) return false;
    warnings.push(
      isGroup(table, field)
        ? createProblem(path, "dropped-field", DROPPED_GROUP_MESSAGE)
        : createProblem([...path, "type"], "unknown-type", formatMessage(DROPPED_TYPE_MESSAGE, quoteValue(field.type))),
    );
    recordDroppedField(field);
    return true;
  }

  function recordDroppedField(field: unknown): void {
    if (getFieldId(field)) droppedPaths.push([...groupIds, getFieldId(field)]);
  }

  /** Returns `form` without its invalid values. With errors, it is only usable for finding more errors. */
  function visitForm(form: unknown): JsonObject {
    const validForm = (visitValue(table.form, form, []) ?? {}) as JsonObject;
    const fields = (validForm.fields ?? []) as JsonObject[];
    const [maxCount, fieldCount] = [getMaxFieldCount(table), countFields(table, fields)];
    if (fieldCount <= maxCount || fields.length > maxCount) return validForm;
    const isTruncated = reportTooMany(getProperty(table.form, "fields")!, ["fields"], maxCount, fieldCount);
    // The rules are not run on more fields than the limit, which bounds their cost.
    return isTruncated ? { ...validForm, fields: truncateFields(fields, maxCount) } : {};
  }

  return { errors, warnings, droppedPaths, originalIndexes, isLenient, visitForm, visitValue };
}
