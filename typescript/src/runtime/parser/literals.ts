// Reads one JSON object or array from a position in a text. Unlike Python's tokenizer, it repairs no syntax.

import { MAX_DEPTH } from "#python/limits.js";
import { ELIDED, TOO_DEEP, TRUNCATED } from "#python/runtime/errors.js";
import { TOKEN } from "#python/runtime/parser/tokenizer.js";
import { createSyntaxError, ParseError } from "../errors.js";
import { getMatchEnd, getMatchKind, matchRegex, stripWhitespace } from "../text.js";
import { consumeUnits, type ParserContext } from "./context.js";
import { tryDecodeJson } from "./json-decoder.js";

export const STRICT_JSON_ADVICE =
  "write strict JSON, with double quotes, doubled backslashes, and no comments or trailing commas";

/** Returns the value of `text`, or undefined if it is not JSON. */
export function decodeSource(text: string, context: ParserContext): unknown {
  const value = tryDecodeJson(text);
  if (value !== undefined) context.sources.push(text);
  return value;
}

/** Returns the value that starts at `start`, and its end. A ParseError has the position at which Python would resume. */
export function parseLiteral(text: string, start: number, context: ParserContext): [value: unknown, end: number] {
  let end = start + 1;
  let errorPosition: number | undefined;
  for (let depth = 1; depth; ) {
    consumeUnits(context, 1);
    const token = matchRegex(TOKEN, text, end);
    const kind = token && getMatchKind(token);
    if (!kind || kind === "truncated") throw new ParseError(TRUNCATED, text.length);
    end = getMatchEnd(token);
    const source = token.groups![kind]!;
    if (kind === "unclosed") throw new ParseError(TRUNCATED, end - source.length);
    if (kind === "elision") throw new ParseError(ELIDED, end);
    if (kind === "open" && ++depth > MAX_DEPTH) throw new ParseError(TOO_DEEP, end);
    if (kind === "close") depth--;
    else if (kind !== "open") errorPosition ??= end - source.length;
    if (kind === "word" && !/^(True|False|None|undefined)$/.test(source)) {
      throw createSyntaxError(STRICT_JSON_ADVICE, text, errorPosition!, end - source.length);
    }
  }
  try {
    const value = decodeSource(text.slice(start, end), context);
    if (value === undefined) throw createSyntaxError(STRICT_JSON_ADVICE, text, errorPosition ?? end);
    return [value, end];
  } catch (error) {
    throw error instanceof ParseError ? new ParseError(error.problem, end) : error;
  }
}

/** Parses a string that was sent in place of an object or array, and must hold nothing else. */
export function parseEmbeddedLiteral(source: string, context: ParserContext): unknown {
  const text = stripWhitespace(source);
  const value = decodeSource(text, context);
  if (value !== undefined) return value;
  throw createSyntaxError("nothing may follow the closing bracket", text, parseLiteral(text, 0, context)[1]);
}
