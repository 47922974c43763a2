// Decodes strict JSON, and rejects what `JSON.parse` lets through: duplicate keys, deep nesting and altered numbers.

import { MAX_BYTES, MAX_DEPTH } from "#python/limits.js";
import { TOO_DEEP, TOO_LARGE } from "#python/runtime/errors.js";
import { DUPLICATE_KEY_MESSAGE, NOT_JSON_MESSAGE } from "#python/runtime/json_decoder.js";
import { createProblem, INVALID_STRING_REASON, ParseError, quoteValue } from "../errors.js";
import { isObject } from "../json-values.js";
import { exceedsByteLength, formatMessage } from "../text.js";
import type { JsonObject } from "../types.js";

const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[\]]|-?\d[\d.eE+-]*/g;

/** Returns the number of object members in `value`, or NaN if it is too deep or has a number that may be altered. */
function countMembers(value: unknown, depth: number): number {
  if (typeof value !== "object") return typeof value === "number" && !(Math.abs(value) < 2 ** 53) ? NaN : 0;
  if (value && depth === MAX_DEPTH) return NaN;
  let count = 0;
  if (Array.isArray(value)) {
    for (const item of value) count += countMembers(item, depth + 1);
  } else {
    for (const key in value) {
      const item = (value as JsonObject)[key];
      count += typeof item === "string" ? 1 : 1 + countMembers(item, depth + 1);
    }
  }
  return count;
}

/** Returns an upper bound on the number of members in `text`: the colons that follow a quote or a space. */
function countSeparators(text: string): number {
  let count = 0;
  for (let index = text.indexOf(":"); index >= 0; index = text.indexOf(":", index + 1)) {
    if (text.charCodeAt(index - 1) <= 0x22) count++;
  }
  return count;
}

/** Throws the first error in the valid JSON `text` that `JSON.parse` does not report. */
function checkTokens(text: string): void {
  const openKeys: Set<string>[] = [];
  for (const [token, string, colon] of text.matchAll(JSON_TOKEN)) {
    if (string) {
      const value = JSON.parse(string);
      if (!value.isWellFormed()) throw new SyntaxError("a string has an unpaired surrogate");
      if (!colon) continue;
      if (openKeys.at(-1)!.has(value)) {
        throw new ParseError(
          createProblem([], "duplicate-key", formatMessage(DUPLICATE_KEY_MESSAGE, quoteValue(value))),
        );
      }
      openKeys.at(-1)!.add(value);
    } else if ("{[".includes(token)) {
      if (openKeys.push(new Set()) > MAX_DEPTH) throw new ParseError(TOO_DEEP);
    } else if ("}]".includes(token)) {
      openKeys.pop();
    } else if (!Number.isFinite(+token) || (/^-?\d{16,20}$/.test(token) && BigInt(token) !== BigInt(+token))) {
      // Python reads an integer of up to 64 bits exactly, so a rounded one would make this another form.
      const message = `The number ${token.slice(0, 30)} is too large to be read exactly. Write a smaller one.`;
      throw new ParseError(createProblem([], "out-of-range", message));
    }
  }
}

/** Throws a SyntaxError if `text` is not JSON, and a ParseError if it is JSON that must be rejected. */
export function decodeJson(text: string): unknown {
  const value = JSON.parse(text);
  if (countMembers(value, 0) !== countSeparators(text) || (text.includes("\\u") && /\\u[dD]/.test(text)))
    checkTokens(text);
  return value;
}

/** Returns `decodeJson(text)`, or undefined if `text` is not JSON. */
export function tryDecodeJson(text: string): unknown {
  try {
    return decodeJson(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Returns a copy of `value` as plain JSON data, without `undefined` members. Throws a ParseError if there is none. */
export function copyAsJson(value: unknown): unknown {
  const depths = new Map<unknown, number>();
  function checkValue(this: unknown, key: string, item: unknown) {
    if (item && typeof item === "object") {
      const depth = (depths.get(this) ?? 0) + 1;
      if (depth > MAX_DEPTH) throw new ParseError(TOO_DEEP);
      depths.set(item, depth);
    }
    const isScalar = typeof item === "string" ? item.isWellFormed() : Number.isFinite(item) || item === !!item;
    const isContainer = isObject(item) || Array.isArray(item);
    if (!key.isWellFormed() || (typeof item === "string" && !isScalar)) throw new TypeError(INVALID_STRING_REASON);
    if (item == null || isScalar || isContainer) return item;
    throw new TypeError(`the value at key ${JSON.stringify(key)} has no JSON form`);
  }
  let text: string;
  try {
    text = JSON.stringify(value, checkValue) ?? "null";
  } catch (error) {
    if (error instanceof ParseError) throw error;
    throw new ParseError(createProblem([], "not-json", formatMessage(NOT_JSON_MESSAGE, (error as Error)?.message)));
  }
  if (exceedsByteLength(text, MAX_BYTES)) throw new ParseError(TOO_LARGE);
  return JSON.parse(text);
}
