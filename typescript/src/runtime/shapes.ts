// Reads the shape table of a surface, as formwright.runtime.shapes does.

import { FIELD } from "#python/runtime/shapes.js";
import { getJsonType, getOwn, isObject } from "./json-values.js";
import { countCodePoints } from "./text.js";
import type { JsonObject, Shape, ShapeTable } from "./types.js";

const fieldUnions = new WeakMap<ShapeTable, Shape>();

export function resolveShape(table: ShapeTable, shape: Shape): Shape {
  if (!shape.ref) return shape;
  if (shape.ref !== FIELD) return resolveShape(table, table.shapes![shape.ref]!);
  if (!fieldUnions.has(table)) {
    fieldUnions.set(table, { any_of: Object.values(table.field_types).map((type) => type.shape) });
  }
  return fieldUnions.get(table)!;
}

export const getProperty = (shape: Shape, key: string): Shape | undefined => getOwn(shape.properties, key);

export const getPropertyNames = (shape: Shape): string[] => Object.keys(shape.properties ?? {});

export const getBranches = (table: ShapeTable, union: Shape): Shape[] =>
  (union.any_of ?? []).map((branch) => resolveShape(table, branch));

/** Returns the table's entry for the `type` of `field`, if `field` is an object of a known type. */
export const getFieldType = (table: ShapeTable, field: unknown) =>
  isObject(field) && typeof field.type === "string" ? getOwn(table.field_types, field.type) : undefined;

export const isGroup = (table: ShapeTable, field: unknown) => getFieldType(table, field)?.answer?.type === "group";

/** Returns the branch of `union` that matches the type and keys of `value`, unless that is ambiguous. */
export function selectBranch(table: ShapeTable, union: Shape, value: unknown): Shape | undefined {
  if (union === fieldUnions.get(table)) return getFieldType(table, value)?.shape;
  let candidates = getBranches(table, union).filter(
    ({ type }) => (type === "integer" ? "number" : type) === getJsonType(value),
  );
  if (candidates.length > 1 && isObject(value)) {
    const tagged = candidates.filter((branch) =>
      Object.entries(value).every(([key, item]) => {
        const tag = getProperty(branch, key)?.keywords?.const;
        return typeof tag !== "string" || tag === item;
      }),
    );
    if (tagged.length) candidates = tagged;
    if (candidates.length > 1) {
      // A key that is unique to one branch selects that branch.
      const owners = Object.keys(value).map((key) => candidates.filter((branch) => getProperty(branch, key)));
      candidates = [...new Set(owners.filter((branches) => branches.length === 1).flat())];
    }
  }
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** Returns the number of fields at all depths, not counting groups. */
export function countFields(table: ShapeTable, fields: JsonObject[]): number {
  const countField = (field: JsonObject) =>
    field.fields && isGroup(table, field) ? countFields(table, field.fields as JsonObject[]) : 1;
  return fields.reduce((count, field) => count + countField(field), 0);
}

/** Returns the limit on the form's own list of fields, which also applies to `countFields`. */
export const getMaxFieldCount = (table: ShapeTable) => table.form.properties!.fields!.keywords?.maxItems ?? Infinity;

/** Searches `text` for the `pattern` of a shape, which has JSON Schema's Unicode semantics. */
export const matchesShapePattern = (text: string, pattern: string) => new RegExp(pattern, "u").test(text);

/** Returns the first JSON Schema keyword of `shape` that the scalar `value` violates. */
export function findViolatedKeyword({ type, keywords = {} }: Shape, value: unknown): string | undefined {
  if (type === "integer" ? !Number.isInteger(value) : typeof value !== type) return "type";
  const [number, text] = [value as number, value as string];
  const violations: Record<string, (bound: never) => boolean> = {
    enum: (members: unknown[]) => !members.includes(value),
    minimum: (bound) => number < bound,
    maximum: (bound) => number > bound,
    exclusiveMinimum: (bound) => number <= bound,
    exclusiveMaximum: (bound) => number >= bound,
    minLength: (bound) => countCodePoints(text) < bound,
    maxLength: (bound) => countCodePoints(text) > bound,
    nonBlank: (isSet) => isSet && !text.trim(),
    pattern: (source) => !matchesShapePattern(text, source),
    const: (constant) => value !== constant,
  };
  return Object.keys(violations).find((name) => name in keywords && violations[name]!((keywords as never)[name]));
}

/** Returns whether the JSON `value` is structurally valid. Generated code does this faster for a whole form. */
export function isValidValue(table: ShapeTable, declaredShape: Shape, value: unknown): boolean {
  if (declaredShape.advice) return true;
  const shape = declaredShape.ref === FIELD ? getFieldType(table, value)?.shape : resolveShape(table, declaredShape);
  if (!shape) return false;
  if (shape.any_of) return shape.any_of.some((branch) => isValidValue(table, branch, value));
  if (shape.items) {
    const { minItems = 0, maxItems = Infinity } = shape.keywords ?? {};
    const isList = Array.isArray(value) && value.length >= minItems && value.length <= maxItems;
    return isList && value.every((item) => isValidValue(table, shape.items!, item));
  }
  if (shape.type !== "object") return !findViolatedKeyword(shape, value);
  return (
    isObject(value) &&
    (shape.required ?? []).every((key) => Object.hasOwn(value, key)) &&
    Object.entries(value).every(([key, item]) => {
      const property = getProperty(shape, key);
      return property ? isValidValue(table, property, item) : shape.open && !shape.disabled_keys?.includes(key);
    })
  );
}
