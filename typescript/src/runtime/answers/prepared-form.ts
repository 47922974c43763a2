// Validates any number of answer sets against a form that is prepared once.

import { MAX_BYTES, MAX_UPLOAD_BYTES } from "#python/limits.js";
import {
  ANSWERS_NOT_JSON_MESSAGE,
  ANSWERS_NOT_OBJECT_MESSAGE,
  ANSWERS_TOO_LARGE,
} from "#python/runtime/answers/questionnaire.js";
import { ORJSON_MAX_DEPTH } from "#python/runtime/json_decoder.js";
import type { FieldObject } from "../conditions.js";
import { createProblem, INVALID_STRING_REASON, ParseError, unwrapProblem } from "../errors.js";
import { getJsonType, isObject, serializeJson } from "../json-values.js";
import { createStepBudget, runWithSharedBudget } from "../patterns/budget.js";
import { exceedsByteLength, formatMessage } from "../text.js";
import type { AnswerRules, JsonObject, PreparedForm, PrepareOptions, Problem } from "../types.js";
import { AnswersValidator } from "./answers-validator.js";
import { prepareFieldList } from "./question.js";
import { validateValue } from "./values.js";
import { Entry } from "./visibility.js";

/** The most bytes that one UTF-16 code unit, and one value apart from its text, can take as JSON. */
const MAX_BYTES_PER_UNIT = 6;
const MAX_BYTES_PER_VALUE = 32;

function throwTypeProblem(template: string, detail: string): never {
  throw new ParseError(createProblem([], "type", formatMessage(template, detail)));
}

/** Returns an upper bound on the size of `value` as JSON. Throws a ParseError if it cannot be encoded. */
function estimateSize(value: unknown, depth: number): number {
  if (typeof value === "string") {
    if (!value.isWellFormed()) throwTypeProblem(ANSWERS_NOT_JSON_MESSAGE, INVALID_STRING_REASON);
    return MAX_BYTES_PER_VALUE + MAX_BYTES_PER_UNIT * value.length;
  }
  let size = MAX_BYTES_PER_VALUE;
  if (typeof value !== "object" || !value) return size;
  if (depth === ORJSON_MAX_DEPTH) throwTypeProblem(ANSWERS_NOT_JSON_MESSAGE, "Recursion limit reached");
  if (Array.isArray(value)) {
    for (const item of value) size += estimateSize(item, depth + 1);
  } else {
    for (const key in value) size += estimateSize(key, depth) + estimateSize((value as JsonObject)[key], depth + 1);
  }
  return size;
}

/** Returns the total length of the `dataUrl` strings in `value`. */
function measureDataUrls(value: unknown): number {
  if (typeof value !== "object" || !value) return 0;
  const { dataUrl } = value as JsonObject;
  return Object.values(value).reduce(
    (sum, item) => sum + measureDataUrls(item),
    typeof dataUrl === "string" ? dataUrl.length : 0,
  );
}

/** Resolves the questions of `form`, which must be valid. */
export function prepareForm(rules: AnswerRules, form: JsonObject, options?: PrepareOptions): PreparedForm<JsonObject> {
  const fieldList = prepareFieldList(form.fields as FieldObject[], rules, options?.maxUploadBytes ?? MAX_UPLOAD_BYTES);

  function validateEntries(root: Entry, cache?: Map<unknown, unknown>): Problem[] {
    return runWithSharedBudget(createStepBudget(), () => new AnswersValidator(rules, form, cache).validateRoot(root));
  }

  function checkLimits(answers: unknown): void {
    if (!isObject(answers)) throwTypeProblem(ANSWERS_NOT_OBJECT_MESSAGE, getJsonType(answers));
    if (estimateSize(answers, 0) <= MAX_BYTES) return;
    const maxBytes = MAX_BYTES + (fieldList.hasFiles ? measureDataUrls(answers) : 0);
    if (exceedsByteLength(serializeJson(answers), maxBytes)) throw new ParseError({ ...ANSWERS_TOO_LARGE });
  }

  return {
    form,
    questions: fieldList.questions as never,
    validate(answers) {
      try {
        checkLimits(answers);
        const root = new Entry(fieldList, answers, rules);
        const errors = validateEntries(root);
        return errors.length ? { success: false, data: null, errors } : { success: true, data: root.data, errors };
      } catch (error) {
        return { success: false, data: null, errors: [unwrapProblem(error)] };
      }
    },
    getVisibleFields(answers) {
      try {
        return new Entry(fieldList, answers, rules).listVisiblePaths();
      } catch (error) {
        throw new RangeError(unwrapProblem(error).message);
      }
    },
    evaluate(answers, cache) {
      try {
        const root = new Entry(fieldList, answers, rules);
        return { errors: validateEntries(root, cache), data: root.data, visible: new Set(root.listVisiblePaths()) };
      } catch (error) {
        return { errors: [unwrapProblem(error)], data: {}, visible: new Set(fieldList.questions.keys()) };
      }
    },
    validateValue(answer, value) {
      const errors: Problem[] = [];
      validateValue(rules, answer, value, [], errors);
      return errors[0];
    },
  };
}
