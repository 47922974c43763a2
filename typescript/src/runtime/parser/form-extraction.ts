// Extracts the forms from a decoded value: the value itself, or the content of a tool call or another wrapper.

import { MAX_DEPTH } from "#python/limits.js";
import { TOO_DEEP } from "#python/runtime/errors.js";
import {
  ARGUMENT_KEYS,
  MAX_LISTED_KEYS,
  MULTIPLE_FORMS,
  NAME_WITH_TOKENS,
  OTHER_KEYS_MESSAGE,
  REPEATED_FORM,
  SCHEMA_ECHO,
  UNWRAPPED,
} from "#python/runtime/parser/form_extraction.js";
import { createProblem, ParseError, quoteValue } from "../errors.js";
import { isJsonEqual, isObject } from "../json-values.js";
import { getFieldType, getProperty } from "../shapes.js";
import { formatMessage, matchRegex, stripWhitespace } from "../text.js";
import type { JsonObject, Problem } from "../types.js";
import { consumeUnits, type ParserContext } from "./context.js";
import { parseEmbeddedLiteral } from "./literals.js";

/** An object that is intended as a form, and may still be invalid. */
export interface FormCandidate {
  form: JsonObject;
  repairs: Problem[];
}

export const prependRepairs = ({ form, repairs }: FormCandidate, ...earlierRepairs: Problem[]): FormCandidate => ({
  form,
  repairs: [...earlierRepairs, ...repairs],
});

export const isField = (value: unknown, { table }: ParserContext) =>
  !!getFieldType(table, value) && "label" in (value as JsonObject);

/** Returns whether `name` is `toolName`, with an optional namespace before it and template tokens after it. */
export function isFormTool(name: string, toolName: string): boolean {
  const bareName = matchRegex(NAME_WITH_TOKENS, name)?.[0] === name ? /[^\s<[]+/.exec(name)![0] : name;
  return [".", "__", ":"].some((separator) => `.${bareName}`.endsWith(separator + toolName));
}

/** Returns the forms in `value`. With `isExpected` one form key suffices; otherwise it may be unrelated JSON. */
export function extractForms(value: unknown, context: ParserContext, isExpected: boolean, depth = 0): FormCandidate[] {
  if (depth > MAX_DEPTH) throw new ParseError(TOO_DEEP);
  if (typeof value === "string" && stripWhitespace(value)[0] === "{" && (isExpected || value.includes("fields"))) {
    consumeUnits(context, 10);
    return extractForms(parseEmbeddedLiteral(value, context), context, isExpected, depth);
  }
  if (Array.isArray(value)) {
    consumeUnits(context, value.length);
    return value.flatMap((item) => extractForms(item, context, false, depth + 1));
  }
  if (!isObject(value)) return [];
  const keys = Object.keys(value);
  consumeUnits(context, 4 + keys.length);
  const hasFields = "fields" in value;
  // A group also has `fields`, but it is one field of a form.
  if (hasFields && (isField(value, context) || value.type === "group")) return [];
  const argumentKey = ARGUMENT_KEYS.find((key) => key in value);
  if (!hasFields && argumentKey && typeof value.name === "string") {
    const isFormCall = isFormTool(value.name, context.table.tool_name);
    return isFormCall ? extractForms(value[argumentKey], context, true, depth + 1) : [];
  }
  if (!hasFields && isObject(value.properties) && isObject(value.properties.fields)) throw new ParseError(SCHEMA_ECHO);
  const onlyMember = keys.length === 1 && value[keys[0]!];
  const hasFormKey = keys.some((key) => getProperty(context.table.form, key));
  if (keys.length && (!hasFormKey || (isObject(onlyMember) && "fields" in onlyMember))) {
    return keys.flatMap((key) =>
      extractForms(value[key], context, isExpected && isObject(onlyMember), depth + 1).map((candidate) => {
        consumeUnits(context, 10);
        const otherKeys = keys.slice(0, MAX_LISTED_KEYS).filter((other) => other !== key);
        const message = formatMessage(
          OTHER_KEYS_MESSAGE,
          quoteValue(key),
          otherKeys.map((other) => quoteValue(other)).join(", "),
        );
        return otherKeys.length ? prependRepairs(candidate, createProblem([], "other-keys", message)) : candidate;
      }),
    );
  }
  const isForm = isExpected || (hasFields && ("version" in value || JSON.stringify(value.fields).includes("{")));
  return isForm ? [{ form: value, repairs: depth ? [UNWRAPPED] : [] }] : [];
}

export function selectUniqueForm([first, ...others]: FormCandidate[]): FormCandidate {
  if (others.some((other) => !isJsonEqual(other.form, first!.form))) throw new ParseError(MULTIPLE_FORMS);
  return others.length ? prependRepairs(first!, REPEATED_FORM) : first!;
}
