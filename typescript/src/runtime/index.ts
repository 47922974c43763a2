// Exports what a generated validator.js calls.

import { prepareForm } from "./answers/prepared-form.js";
import { requireValidForm } from "./form-validator.js";
import { wrapPreparedForm } from "./standard-schemas.js";
import type { PrepareOptions, Validator } from "./types.js";

export * from "./answer-exports.js";
export { validateForm } from "./form-validator.js";
export { parseForm } from "./parser/parse-form.js";
export { createStream } from "./parser/stream.js";
export { formatSubmission, formatSubmissionError } from "./providers/submissions.js";
export { matchesShapePattern } from "./shapes.js";
export { createFormSchema } from "./standard-schemas.js";

const prepareValidForm = (validator: Validator, form: unknown, options?: PrepareOptions) =>
  prepareForm(validator.rules, requireValidForm(validator, form), options);

export const validateAnswers = (validator: Validator, form: unknown, answers: unknown, options?: PrepareOptions) =>
  prepareValidForm(validator, form, options).validate(answers);

export const getVisibleFields = (validator: Validator, form: unknown, answers: unknown) =>
  prepareValidForm(validator, form).getVisibleFields(answers);

export const createAnswersSchema = (validator: Validator, form: unknown, options?: PrepareOptions) =>
  wrapPreparedForm(prepareValidForm(validator, form, options));
