// Validates one value against one resolved answer.

import { MAX_UPLOAD_BYTES } from "#python/limits.js";
import { MAX_LIST_ERRORS } from "#python/runtime/answers/values.js";
import { createProblem } from "../errors.js";
import { getItemAnswer, isUnanswered } from "../intrinsics.js";
import { getOwn, isObject, type Path, setOwn } from "../json-values.js";
import type { Answer, AnswerCheck, AnswerRules, Failure, JsonObject, Problem } from "../types.js";
import { measureFile } from "./files.js";

/** Returns the one check that validates a whole answer of this kind, if it is a scalar. */
export function getScalarCheck({ checks }: AnswerRules, { type, multiple }: Answer): AnswerCheck | undefined {
  if (multiple) return undefined;
  if (type === "string") return checks.string;
  return type === "number" || type === "integer" ? checks.number : type === "boolean" ? checks.boolean : undefined;
}

/** Returns `answer` and all the item and property answers within it. */
export function listAnswerParts(answer: Answer): Answer[] {
  const parts = [answer];
  for (const part of parts) parts.push(...(part.items ? [part.items] : Object.values(part.properties ?? {})));
  return parts;
}

/** Appends `failure`, if any, to `errors`, and returns whether there was one. */
export function reportFailure(errors: Problem[], failure: Failure, path: Path): boolean {
  if (failure) errors.push(createProblem(path, ...failure));
  return !!failure;
}

/** Appends the errors of `value` to `errors`, and returns it as it is submitted, which is meaningful without errors. */
export function validateValue(
  rules: AnswerRules,
  answer: Answer,
  value: unknown,
  path: Path,
  errors: Problem[],
): unknown {
  const { checks } = rules;
  const scalarCheck = getScalarCheck(rules, answer);
  if (scalarCheck) {
    reportFailure(errors, scalarCheck(value, answer), path);
    return value;
  }
  if (answer.type === "array" || answer.multiple) return validateList(rules, answer, value, path, errors);
  if (answer.type === "file") {
    const fileAnswer = { maxBytes: MAX_UPLOAD_BYTES, ...answer };
    if (reportFailure(errors, checks.file(value, fileAnswer), path)) return value;
    const file = { ...(value as JsonObject), size: measureFile(value as JsonObject, fileAnswer.maxBytes) };
    reportFailure(errors, checks.fileContent(file, fileAnswer), path);
    return file;
  }
  reportFailure(errors, checks.object(value, answer), path);
  const parts = {};
  for (const [key, partAnswer] of isObject(value) ? Object.entries(answer.properties!) : []) {
    const part = getOwn(value as JsonObject, key);
    if (!isUnanswered(part)) setOwn(parts, key, validateValue(rules, partAnswer, part, [...path, key], errors));
    else if (answer.required?.includes(key))
      reportFailure(errors, ["required", rules.messages.required], [...path, key]);
  }
  return parts;
}

function validateList(rules: AnswerRules, answer: Answer, value: unknown, path: Path, errors: Problem[]): unknown {
  // Spreading turns the holes of a sparse array, which array methods skip, into undefined.
  const list = Array.isArray(value) ? [...value] : value;
  if (reportFailure(errors, rules.checks.list(list, answer), path)) return value;
  const itemAnswer = getItemAnswer(answer);
  const hasParts = listAnswerParts(itemAnswer).some((part) => part.type === "object");
  const initialErrorCount = errors.length;
  const items: unknown[] = [];
  for (const item of list as unknown[]) {
    const errorCount = errors.length;
    // One control edits a list of scalars or files, so it gets one error, at its own path.
    items.push(validateValue(rules, itemAnswer, item, hasParts ? [...path, items.length] : path, errors));
    if (errors.length > errorCount && (!hasParts || errors.length >= MAX_LIST_ERRORS)) break;
  }
  if (errors.length === initialErrorCount) reportFailure(errors, rules.checks.listContent(items, answer), path);
  return items;
}
