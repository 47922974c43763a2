// Translates an error code, from the validator or from a server, into the element's language.

import { type Answer, type FieldError, getOwn, parseNumber } from "../store/index.js";
import { isNumeric } from "./answer-shapes.js";
import { getText, type Localizer } from "./localizer.js";

/** The key of the constraint that each code reports. The last three occur only with `parameters.limit`. */
const CONSTRAINT_KEYS: Record<string, string> = {
  minimum: "minimum",
  maximum: "maximum",
  step: "step",
  "min-length": "minLength",
  "max-length": "maxLength",
  "min-items": "minItems",
  "max-items": "maxItems",
  "file-size": "maxBytes",
  "exclusive-minimum": "",
  "exclusive-maximum": "",
  "multiple-of": "",
};

export interface ErrorSubject {
  answer: Answer;
  value?: unknown;
  /** The label of the field that `validation.notBefore` names. */
  earlierLabel?: string;
}

function selectMessageKey(
  { code }: FieldError,
  { answer, value }: ErrorSubject,
  limit: unknown,
  localizer: Localizer,
): string {
  if (code === "format") return answer.format ?? code;
  if (code === "step" && answer.minimum) return "step-from";
  if (code === "type" && isNumeric(answer)) {
    return typeof value === "string" && parseNumber(value, localizer.numberLocales).length > 1 ? "ambiguous" : "number";
  }
  if (typeof limit === "string" && !Number.isFinite(Number(limit))) return `date-${code}`;
  return answer.type === "group" && localizer.hasMessage(`error.group-${code}`) ? `group-${code}` : code;
}

/** Falls back to `error.message` for a code without a translation, such as that of a host's rule. */
export function formatError(error: FieldError, subject: ErrorSubject, localizer: Localizer): string {
  const { code, parameters: { fileName, ...parameters } = {} } = error;
  const { earlierLabel } = subject;
  // An invalid scalar in an array is reported at the array's path, but its constraints are those of the item.
  const answer = (!code.endsWith("-items") && subject.answer.items) || subject.answer;
  if (fileName) {
    const message = formatError({ ...error, parameters }, subject, localizer);
    return localizer.formatMessage("about", { label: fileName, message });
  }
  if (code === "pattern" && getText(answer.patternMessage)) return answer.patternMessage!;

  const constraintKey = getOwn(CONSTRAINT_KEYS, code);
  const limit = constraintKey === undefined ? undefined : (parameters.limit ?? answer[constraintKey as "minimum"]);
  const key = `error.${selectMessageKey(error, { ...subject, answer }, limit, localizer)}`;
  const lacksParameter = (constraintKey !== undefined && limit == null) || (code === "not-before" && !earlierLabel);
  if (lacksParameter || !localizer.hasMessage(key)) return error.message || localizer.formatMessage("error.type");

  const formatBound = (bound: number | string = "") =>
    typeof bound === "string" ? localizer.formatDate(bound) : localizer.formatNumber(bound);
  return localizer.formatMessage(key, {
    n: limit,
    bound: code === "file-size" ? localizer.formatFileSize(Number(limit)) : formatBound(limit),
    start: formatBound(answer.minimum),
    label: earlierLabel,
  });
}
