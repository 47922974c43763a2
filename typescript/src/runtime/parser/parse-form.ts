// Parses model output into a valid form, or into a list of errors.

import { MAX_BYTES } from "#python/limits.js";
import { TOO_LARGE } from "#python/runtime/errors.js";
import { ARGUMENT_KEYS, BARE_FIELDS } from "#python/runtime/parser/form_extraction.js";
import { QUOTED_JSON } from "#python/runtime/parser/repairs.js";
import { INVALID_ENCODING, NO_FORM_MESSAGE, UNJOINED_STREAM } from "#python/runtime/parser/response_parsing.js";
import { TOO_MUCH_WORK } from "#python/runtime/parser/work_budget.js";
import { createProblem, ParseError, unwrapProblem } from "../errors.js";
import { checkRules, isLenientMode, isStructurallyValid, validateForm } from "../form-validator.js";
import { isObject } from "../json-values.js";
import { createFailure, type Result } from "../results.js";
import { exceedsByteLength, stripWhitespace } from "../text.js";
import type { JsonObject, ParseOptions, Problem, Validator } from "../types.js";
import { createContext, type ParserContext } from "./context.js";
import { extractForms, type FormCandidate, isField, prependRepairs, selectUniqueForm } from "./form-extraction.js";
import { copyAsJson } from "./json-decoder.js";
import { decodeSource } from "./literals.js";
import { isUnjoinedStream } from "./raw-streams.js";
import { createRepairer } from "./repairs.js";
import { scanForForm } from "./scanner.js";
import { getStopError } from "./stop-reasons.js";

const RESPONSE_KEYS = ["choices", "candidates", "content", "output", "message", "parts", "toolCalls", "error"];

const hasInvalidDefault = ({ errors, warnings }: Result) =>
  errors.length + warnings.length > 0 && [...errors, ...warnings].some(({ code }) => code === "invalid-default");

function decodeUtf8(bytes: Uint8Array): string {
  if (bytes.length > MAX_BYTES) throw new ParseError(TOO_LARGE);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new ParseError(INVALID_ENCODING);
  }
}

/** Returns the object or array that `output` encodes as JSON, else its text, else `output` itself. */
function decodeContent(output: unknown, context: ParserContext): unknown {
  if (output instanceof Uint8Array) return decodeContent(decodeUtf8(output), context);
  if (typeof output !== "string") return output;
  if (exceedsByteLength(output, MAX_BYTES)) throw new ParseError(TOO_LARGE);
  if (!output.isWellFormed()) throw new ParseError(INVALID_ENCODING);
  const text = output[0] === "\ufeff" ? output.slice(1) : output;
  return (/^\s*[{[]/.test(text) && decodeSource(text, context)) || text;
}

/** Returns whether `value` is `form`, or wraps it with no member that could say that the reply failed or was cut off. */
function isPlainWrapper(value: unknown, form: JsonObject, isRoot = true): boolean {
  if (Array.isArray(value)) return isRoot && value.every((item) => isPlainWrapper(item, form));
  if (!isObject(value)) return false;
  if (value === form || "fields" in value) return isRoot || !("name" in value || "role" in value);
  const keys = Object.keys(value).filter(
    (key) => key !== "id" && !(key === "type" && /^(function|tool[_-](use|call))/.test(`${value.type}`)),
  );
  if ("name" in value) return keys.length === 2 && ARGUMENT_KEYS.some((key) => key in value);
  return keys.length === 1 && !RESPONSE_KEYS.includes(keys[0]!) && isPlainWrapper(value[keys[0]!], form, false);
}

function findFormInValue(value: unknown, context: ParserContext): FormCandidate | undefined {
  const candidates = extractForms(value, context, true);
  const candidate = candidates.length ? selectUniqueForm(candidates) : undefined;
  // Only Python reads whole responses. Taking the form out of one would ignore its stop reason and its reasoning.
  if (
    candidate ? !isPlainWrapper(value, candidate.form) : isObject(value) && RESPONSE_KEYS.some((key) => key in value)
  ) {
    const message =
      "parseForm does not read a provider's response. Pass the tool call's arguments or the reply's text.";
    throw new ParseError(createProblem([], "unsupported-wrapper", message));
  }
  if (!candidate && Array.isArray(value) && isField(value[0], context)) throw new ParseError(BARE_FIELDS);
  return candidate;
}

function findFormInText(text: string, context: ParserContext): FormCandidate | undefined {
  if (isUnjoinedStream(text)) throw new ParseError(UNJOINED_STREAM);
  const quotedText = stripWhitespace(text)[0] === '"' ? decodeSource(text, context) : undefined;
  if (typeof quotedText !== "string") return scanForForm(text, context);
  const candidate = scanForForm(quotedText, context);
  return candidate && prependRepairs(candidate, QUOTED_JSON);
}

function repairAndValidate(
  validator: Validator,
  { form, repairs }: FormCandidate,
  context: ParserContext,
  options?: ParseOptions,
): Result {
  const repairer = createRepairer(context, repairs);
  const isAccepted = validator.acceptsForm(form);
  if (!isAccepted && !isStructurallyValid(validator, form)) form = repairer.repairForm(form);
  let result = isAccepted
    ? checkRules(validator, form, isLenientMode(options))
    : validateForm(validator, form, options);
  if (hasInvalidDefault(result) && isStructurallyValid(validator, form)) {
    result = validateForm(validator, repairer.unquoteDefaults(form, validator.rules), options);
  }
  const distinctRepairs = new Map<string, Problem>();
  for (const repair of repairs) distinctRepairs.set(`${repair.code} ${repair.path} ${repair.message}`, { ...repair });
  result.repairs = [...distinctRepairs.values()];
  return result;
}

/** Returns the form in `output`: an object, JSON text, or text around it. This never mutates `output`. */
export function parseForm(validator: Validator, output: unknown, options?: ParseOptions): Result {
  const isLenient = isLenientMode(options);
  const stopError = getStopError(options?.finishReason);
  if (stopError) return createFailure([stopError]);
  const context = createContext(validator.table);
  try {
    const content = decodeContent(output, context);
    if (validator.acceptsForm(content)) {
      const result = checkRules(validator, content as JsonObject, isLenient);
      if (!hasInvalidDefault(result)) return result;
    }
    const candidate =
      typeof content === "string"
        ? findFormInText(content, context)
        : findFormInValue(content === output ? copyAsJson(content) : content, context);
    if (!candidate) return createFailure([createProblem([], "no-form", NO_FORM_MESSAGE)]);
    return repairAndValidate(validator, candidate, context, options);
  } catch (error) {
    return createFailure([error instanceof RangeError ? TOO_MUCH_WORK : unwrapProblem(error)]);
  }
}
