// Builds the result of parsing or validating a form.

import { FEEDBACK_HEADER, FEEDBACK_OVERFLOW_MESSAGE, MAX_FEEDBACK_ERRORS } from "#python/runtime/results.js";
import { formatProblem } from "./errors.js";
import { formatMessage } from "./text.js";
import type { FormResult, JsonObject, Problem } from "./types.js";

export type Result = FormResult<JsonObject>;

export function createSuccess(form: JsonObject, warnings: Problem[] = []): Result {
  return { success: true, form, errors: [], warnings, repairs: [], feedback: "" };
}

export function createFailure(errors: Problem[], warnings: Problem[] = []): Result {
  const lines = errors.slice(0, MAX_FEEDBACK_ERRORS).map((error) => `- ${formatProblem(error)}`);
  if (errors.length > lines.length) lines.push(formatMessage(FEEDBACK_OVERFLOW_MESSAGE, errors.length - lines.length));
  const feedback = [FEEDBACK_HEADER, ...lines].join("\n");
  // A problem without a path may be a shared constant, which the caller must not be able to mutate.
  const ownErrors = errors.map((error) => (error.path ? error : { ...error }));
  return { success: false, form: null, errors: ownErrors, warnings, repairs: [], feedback };
}
