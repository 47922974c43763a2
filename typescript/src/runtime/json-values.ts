// Classifies, compares and serializes JSON values, treating keys such as `__proto__` as data.

import type { JsonObject } from "./types.js";

export type Path = (string | number)[];

/** An array, a Map, a Date or a File is none: its content would be lost as JSON. */
export function isObject(value: unknown): value is JsonObject {
  if (typeof value !== "object" || value === null) return false;
  return value.constructor === Object || Object.prototype.toString.call(value) === "[object Object]";
}

/** A `bigint` stands for an integer that a double cannot hold. */
export const isNumber = (value: unknown): value is number | bigint =>
  Number.isFinite(value) || typeof value === "bigint";

export function getJsonType(value: unknown): string {
  if (value === null) return "null";
  if (typeof value !== "object" || isObject(value)) return isNumber(value) ? "number" : typeof value;
  return Array.isArray(value) ? "array" : value.constructor?.name;
}

export function getOwn<Value>(object: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return object && Object.hasOwn(object, key) ? object[key] : undefined;
}

export function setOwn(object: JsonObject, key: string, value: unknown): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export function getOrCreate<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  create: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

export function filterMembers(object: JsonObject, isKept: (key: string, value: unknown) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key, value]) => isKept(key, value)));
}

export function isJsonEqual(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  // biome-ignore lint/suspicious/noDoubleEquals: only == compares a bigint with a number.
  if (isNumber(left) && isNumber(right)) return left == right;
  if (!left || typeof left !== "object" || getJsonType(left) !== getJsonType(right)) return false;
  const members = Object.entries(left);
  return (
    members.length === Object.keys(right!).length &&
    members.every(([key, value]) => isJsonEqual(value, getOwn(right as JsonObject, key)))
  );
}

/** Formats `["fields", 2, "id"]` as `fields[2].id`. */
export function formatPath(path: Path): string {
  return path
    .map((segment) => (typeof segment === "number" ? `[${segment}]` : `.${segment}`))
    .join("")
    .replace(/^\./, "");
}

/** Returns `JSON.stringify(value)`, in which a `bigint` keeps all its digits. */
export function serializeJson(value: unknown): string {
  // A lone surrogate is in no valid string, and JSON.stringify writes it as an escape.
  const markBigint = (_: string, item: unknown) => (typeof item === "bigint" ? `\udfff${item}\udfff` : item);
  return `${JSON.stringify(value, markBigint)}`.replace(/"\\udfff(-?\d+)\\udfff"/g, "$1");
}
