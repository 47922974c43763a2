// Implements the functions that generated rules call, as formwright.runtime.intrinsics does.

import { LIST_OF_STRINGS, MAX_QUOTED_VALUES, MIN_INDEXED_LENGTH } from "#python/runtime/intrinsics.js";
import { isDateFormat, parseInstant } from "./dates.js";
import { quoteValue } from "./errors.js";
import { getOwn, isJsonEqual, isNumber, isObject, serializeJson } from "./json-values.js";
import { compilePattern } from "./patterns/index.js";
import { compareStrings, matchRegex } from "./text.js";
import type { Answer, JsonObject } from "./types.js";

/** Returns whether `value` is missing, null, blank text or an empty list. */
export function isUnanswered(value: unknown): boolean {
  if (typeof value !== "string") return value == null || (Array.isArray(value) && !value.length);
  const firstCode = value.charCodeAt(0);
  return !(firstCode > 0x20 && firstCode < 0x7f) && !/[^\s\x85]/.test(value);
}

export const isInteger = (number: number | bigint) => typeof number === "bigint" || Number.isInteger(number);

/** Returns the total, rounded to six decimals so that 0.1 and 0.2 add up to 0.3. */
export function sumNumbers(numbers: (number | bigint)[]): number {
  const total = numbers.reduce<number>((subtotal, number) => subtotal + Number(number), 0);
  return Math.abs(total) < 1e9 ? Math.floor(total * 1e6 + 0.5) / 1e6 : total;
}

/** Returns -1, 0 or 1, or NaN unless both are numbers or both strings. Two datetimes compare as instants. */
export function compareValues(left: unknown, right: unknown): number {
  if (isNumber(left) && isNumber(right)) return left < right ? -1 : left > right ? 1 : 0;
  if (typeof left !== "string" || typeof right !== "string") return NaN;
  const leftInstant = parseInstant(left);
  const rightInstant = leftInstant && parseInstant(right);
  if (!rightInstant) return Math.sign(compareStrings(left, right));
  return Math.sign(leftInstant[0] - rightInstant[0] || leftInstant[1] - rightInstant[1]);
}

export const trimPeriods = (text: string) => text.replace(/(?<!\.)\.+$/, "");

export const lowerAscii = (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** Searches `text` for a spec's own `pattern`. A search that exceeds its step budget is no match. */
export const matchesPattern = (text: string, pattern: string) => compilePattern(pattern)(text) === true;

export function searchPattern(text: string, pattern: string): "match" | "mismatch" | "too-complex" | "invalid" {
  try {
    const isMatch = compilePattern(pattern)(text);
    return isMatch ? "match" : isMatch === null ? "too-complex" : "mismatch";
  } catch (error) {
    if (error instanceof SyntaxError) return "invalid";
    throw error;
  }
}

const valueIndexes = /* @__PURE__ */ new WeakMap<readonly unknown[], Set<unknown>>();

/** Returns the scalars `values`, in which `containsValue` then takes constant time. */
export function indexValues(values: unknown[]): unknown[] {
  if (values.length >= MIN_INDEXED_LENGTH) valueIndexes.set(values, new Set(values));
  return values;
}

export function containsValue(values: readonly unknown[], value: unknown): boolean {
  if (typeof value === "object" || typeof value === "bigint") return values.some(isJsonEqual.bind(null, value));
  const index = values.length >= MIN_INDEXED_LENGTH && valueIndexes.get(values);
  return index ? index.has(value) : values.includes(value);
}

/** Returns a text that is equal for equal JSON values. */
function toCanonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toCanonicalJson)}]`;
  if (!isObject(value)) return serializeJson(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => JSON.stringify(key) + toCanonicalJson(value[key]))}}`;
}

export function containsAll(values: unknown[], expectedValues: unknown[]): boolean {
  const members = new Set(values.map(toCanonicalJson));
  return expectedValues.every((value) => members.has(toCanonicalJson(value)));
}

export const hasDuplicates = (values: unknown[]) => new Set(values.map(toCanonicalJson)).size < values.length;

/** Returns `{index, value}` for each item whose string or number at `key` an earlier item has. */
export function findDuplicates(items: JsonObject[], key: string): { index: number; value: unknown }[] {
  const duplicates = [];
  // Comparing a few values pairwise is faster than hashing them.
  const seen = items.length >= MIN_INDEXED_LENGTH && new Set();
  const values = new Array(items.length);
  for (let index = 0; index < items.length; index++) {
    const item = items[index]!;
    // A read by a computed key is several times slower, and nearly every call has one of these two keys.
    const value = key === "id" ? item.id : key === "value" ? item.value : getOwn(item, key);
    if (value === undefined || typeof value === "object") continue;
    values[index] = value;
    let firstIndex = 0;
    if (!seen) while (values[firstIndex] !== value) firstIndex++;
    if (seen ? seen.size === seen.add(value).size : firstIndex < index) duplicates.push({ index, value });
  }
  return duplicates;
}

const getStrings = (item: JsonObject, key: string) => (getOwn(item, key) ?? []) as string[];

/** Returns `{value, repeated}` for each string in each item's list at `key`. */
export function markRepeats(items: JsonObject[], key: string) {
  const seen = new Set<string>();
  return items.map((item) =>
    getStrings(item, key).map((value) => ({ value, repeated: seen.size === seen.add(value).size })),
  );
}

export const collectValues = (items: JsonObject[], key: string) =>
  new Set(items.flatMap((item) => getStrings(item, key)));

export const quoteValues = (values: unknown[]) =>
  values
    .slice(0, MAX_QUOTED_VALUES)
    .map((value) => quoteValue(value))
    .join(", ");

export const hasOnlyKeys = (members: JsonObject, allowed: JsonObject) =>
  Object.keys(members).every((key) => Object.hasOwn(allowed, key));

export const joinKeys = (members: JsonObject) => Object.keys(members).join(", ");

/** Returns string, number, boolean, date, time, datetime, list, file, object, group or none. */
export function getAnswerKind({ type, multiple, format }: Answer): string {
  if (type !== "group" && (type === "array" || multiple)) return "list";
  return format && isDateFormat(format) ? format : type === "integer" ? "number" : type;
}

/** Returns the answer for one item of a list answer, or `answer` itself if it is no list. */
export const getItemAnswer = (answer: Answer): Answer =>
  answer.multiple ? { ...answer, multiple: false } : (answer.items ?? answer);

/** Returns `{path, value}` for each item of a `multiple` answer, or else for `value` itself. */
// biome-ignore lint/suspicious/noExplicitAny: the spec compiler has type-checked the rules that read `value`.
export const listItems = (value: unknown, isMultiple: boolean): { path: number[]; value: any }[] =>
  isMultiple ? (value as unknown[]).map((item, index) => ({ path: [index], value: item })) : [{ path: [], value }];

/** Returns null for an empty default, and wraps a single value of a `multiple` answer in a list. */
export function normalizeDefault(value: unknown, answer: Answer): unknown {
  return isUnanswered(value) ? null : answer.multiple && !Array.isArray(value) ? [value] : value;
}

/** Returns whether the default of a `multiple` answer is a list in quotes, which would pass as one custom value. */
export function isQuotedList(value: unknown, answer: Answer): boolean {
  if (!answer.multiple || typeof value !== "string") return false;
  return !answer.enum?.includes(value) && !!matchRegex(LIST_OF_STRINGS, value);
}
