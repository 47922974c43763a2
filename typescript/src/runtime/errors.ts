// Creates the problems and exceptions that parsing and validation report.

import { SYNTAX_ERROR_MESSAGE } from "#python/runtime/errors.js";
import { formatPath, type Path, serializeJson } from "./json-values.js";
import { formatMessage, takeCodePoints } from "./text.js";
import type { Problem } from "./types.js";

/** The reason that Python's JSON encoder gives for a lone surrogate, so that both languages report the same error. */
export const INVALID_STRING_REASON = "str is not valid UTF-8: surrogates not allowed";

/** The keys and indexes of each problem's `path`, which cannot be recovered from it when an id has a dot. */
export const pathSegments = /* @__PURE__ */ new WeakMap<Problem, Path>();

export function createProblem(path: Path, code: string, message: string): Problem {
  const problem = { path: formatPath(path), code, message };
  pathSegments.set(problem, path);
  return problem;
}

export const formatProblem = ({ path, message }: Problem) => (path ? `${path}: ${message}` : message);

/** Returns `value` as JSON, truncated to `maxLength` code points. */
export function quoteValue(value: unknown, maxLength = 60): string {
  const text = serializeJson(value);
  const prefix = takeCodePoints(text, maxLength);
  return prefix === text ? text : `${prefix}...`;
}

export const formatText = (value: unknown): string => (typeof value === "string" ? value : quoteValue(value));

/** Ends parsing or validation, which reports `problem` in its result. It is no Error, to avoid a stack trace's cost. */
export class ParseError {
  readonly problem: Problem;
  /** The offset in the text at which parsing stopped. */
  readonly position: number;

  constructor(problem: Problem, position = 0) {
    this.problem = problem;
    this.position = position;
  }
}

/** Returns the problem of a ParseError, and throws any other `error` again. */
export function unwrapProblem(error: unknown): Problem {
  if (error instanceof ParseError) return error.problem;
  throw error;
}

export function createSyntaxError(reason: string, text: string, position: number, resumePosition = position) {
  const excerpt = text
    .slice(Math.max(position - 30, 0), position + 20)
    .toWellFormed()
    .trim()
    .replace(/\s+/g, " ");
  return new ParseError(
    createProblem([], "syntax", formatMessage(SYNTAX_ERROR_MESSAGE, excerpt, reason)),
    resumePosition,
  );
}
