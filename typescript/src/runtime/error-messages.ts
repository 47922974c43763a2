// Formats the messages for a value that does not match its shape.

import {
  BLANK_MESSAGE,
  HINT_AS_TYPE_MESSAGE,
  KEYWORD_MESSAGES,
  LIST_DESCRIPTION,
  MISMATCH_MESSAGE,
  TYPE_DESCRIPTIONS,
  WRITE_MESSAGE,
  WRITE_QUOTED_MESSAGE,
} from "#python/runtime/error_messages.js";
import { formatText, quoteValue } from "./errors.js";
import { getJsonType, getOwn } from "./json-values.js";
import { resolveShape } from "./shapes.js";
import { formatSuggestion } from "./suggestions.js";
import { formatMessage } from "./text.js";
import type { Shape, ShapeTable } from "./types.js";

/** Returns a noun phrase for the values that match a shape. */
export function describeShape(table: ShapeTable, declaredShape: Shape): string {
  const { any_of: branches, type, required, items } = resolveShape(table, declaredShape);
  if (branches) return [...new Set(branches.map((branch) => describeShape(table, branch)))].join(" or ");
  if (type === "object" && required) return `{${required.map((key) => quoteValue(key)).join(", ")}}`;
  const itemShape = items && resolveShape(table, items);
  if (!itemShape || itemShape.any_of || itemShape.type === "array") return getOwn(TYPE_DESCRIPTIONS, type!)!;
  return formatMessage(LIST_DESCRIPTION, describeShape(table, itemShape));
}

/** Returns the code and message for a `value` that violates the JSON Schema `keyword` of `shape`. */
export function formatKeywordError(table: ShapeTable, shape: Shape, keyword: string, value: unknown): [string, string] {
  if (keyword === "nonBlank") return ["blank", shape.message ?? BLANK_MESSAGE];
  let [code, advice, actual] = ["wrong-type", "", quoteValue(value)];
  if (keyword === "type") {
    if (value && typeof value === "object") actual = `A${getOwn(TYPE_DESCRIPTIONS, getJsonType(value))!.slice(1)}`;
    const needsQuotes = shape.type === "string" && typeof value !== "object";
    advice = formatMessage(needsQuotes ? WRITE_QUOTED_MESSAGE : WRITE_MESSAGE, describeShape(table, shape));
  } else if (keyword === "enum") {
    [code, advice] = ["unknown-value", formatSuggestion(formatText(value), shape.keywords!.enum!.map(formatText))];
  } else {
    [code, advice] = getOwn(KEYWORD_MESSAGES, keyword) as [string, string];
    advice = formatMessage(advice, quoteValue(getOwn<unknown>(shape.keywords, keyword), 200));
  }
  return [code, formatMessage(MISMATCH_MESSAGE, actual, shape.message ?? advice)];
}

/** Returns advice for `unknownType`. Models often write a display hint, such as "password", as a type. */
export function suggestFieldType(table: ShapeTable, unknownType: unknown): string {
  for (const [typeName, { shape }] of Object.entries(table.field_types)) {
    for (const [outerKey, outerShape] of Object.entries(shape.properties!)) {
      for (const [key, { advice, keywords }] of Object.entries(outerShape.properties ?? {})) {
        if (advice && typeof unknownType === "string" && keywords?.enum?.includes(unknownType)) {
          return formatMessage(HINT_AS_TYPE_MESSAGE, typeName, outerKey, quoteValue({ [key]: unknownType }));
        }
      }
    }
  }
  return formatSuggestion(formatText(unknownType), Object.keys(table.field_types));
}
