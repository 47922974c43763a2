// Validates a form against its shapes, then against the spec's rules. Error details are computed on failure.

import { INVALID_FORM_HEADER } from "#python/runtime/form_validator.js";
import { FIELD } from "#python/runtime/shapes.js";
import { createProblem, formatProblem, unwrapProblem } from "./errors.js";
import { convertToWarning, createErrorCollector, type ErrorCollector } from "./form-errors.js";
import { FormScope, type Violation } from "./form-scope.js";
import { getOrCreate, getOwn, isObject, type Path } from "./json-values.js";
import { copyAsJson } from "./parser/json-decoder.js";
import { createFailure, createSuccess, type Result } from "./results.js";
import { countFields, getMaxFieldCount, isValidValue } from "./shapes.js";
import type { JsonObject, Problem, ValidateOptions, Validator } from "./types.js";

export function isLenientMode(options: ValidateOptions | undefined): boolean {
  const mode = options?.forwardCompat ?? "strict";
  if (mode !== "strict" && mode !== "lenient") {
    throw new TypeError(`forwardCompat must be "strict" or "lenient"; got "${mode}".`);
  }
  return mode === "lenient";
}

/** Returns whether the decoded JSON `form` is structurally valid, whatever the rules say. */
export function isStructurallyValid({ table }: Validator, form: unknown): form is JsonObject {
  return (
    isValidValue(table, table.form, form) &&
    countFields(table, (form as JsonObject).fields as JsonObject[]) <= getMaxFieldCount(table)
  );
}

/** Returns whether the decoded JSON `field` is structurally valid. */
export const isValidField = ({ table, acceptsForm }: Validator, field: unknown) =>
  acceptsForm({ version: table.form_version, fields: [field] }) || isValidValue(table, { ref: FIELD }, field);

/** Adds the violations to `scope`, and returns the problem that stopped the rules early, if any. */
function runRules(validator: Validator, scope: FormScope): Problem | undefined {
  try {
    validator.checkForm(scope.form, scope);
    return undefined;
  } catch (error) {
    return unwrapProblem(error);
  }
}

function passesRules(validator: Validator, form: JsonObject): boolean {
  const scope = new FormScope(validator, form);
  return !runRules(validator, scope) && !scope.violations.length;
}

/** Finishes the validation of a structurally valid form. */
export function checkRules(validator: Validator, form: JsonObject, isLenient: boolean): Result {
  if (passesRules(validator, form)) return createSuccess(form);
  return applyRules(validator, form, createErrorCollector(validator.table, isLenient));
}

/** Validates any value. A form that is valid as it is comes back as the same object, and no input is mutated. */
export function validateForm(validator: Validator, form: unknown, options?: ValidateOptions): Result {
  const isLenient = isLenientMode(options);
  if (validator.acceptsForm(form)) return checkRules(validator, form as JsonObject, isLenient);
  const collector = createErrorCollector(validator.table, isLenient);
  try {
    return applyRules(validator, collector.visitForm(copyAsJson(form)), collector);
  } catch (error) {
    return createFailure([...collector.errors, unwrapProblem(error)]);
  }
}

/** Returns `form` as validation leaves it. Throws a TypeError if it is invalid. */
export function requireValidForm(validator: Validator, form: unknown): JsonObject {
  const result = validateForm(validator, form);
  if (!result.success) throw new TypeError([INVALID_FORM_HEADER, ...result.errors.map(formatProblem)].join("\n"));
  return result.form;
}

/** Returns `field` as validation leaves it, if it is valid. References to other fields are allowed. */
export function validateField(validator: Validator, field: unknown, isLenient: boolean): JsonObject | undefined {
  if (isValidField(validator, field) && passesRules(validator, { fields: [field] })) return field as JsonObject;
  const collector = createErrorCollector(validator.table, isLenient);
  const form = { fields: [collector.visitValue({ ref: FIELD }, field, ["fields", 0])] };
  return (applyRules(validator, form, collector, true).form?.fields as JsonObject[] | undefined)?.[0];
}

const getMember = (value: unknown, step: string | number) =>
  typeof value === "object" && value ? getOwn(value as JsonObject, `${step}`) : undefined;

/** Runs the rules on a copy of the form. Lenient mode repeats them, since one removal can require another. */
function applyRules(
  validator: Validator,
  original: JsonObject,
  collector: ErrorCollector,
  isSingleField = false,
): Result {
  const { errors, warnings } = collector;
  /** The path in the input of each object and list of the copy. Indexes may differ after lenient removals. */
  const paths = new Map<unknown, Path>();

  function copyValue(value: unknown, path: Path): unknown {
    if (typeof value !== "object" || !value) return value;
    const indexes = collector.originalIndexes.get(value);
    const copy = isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyValue(item, [...path, key])]))
      : (value as unknown[]).map((item, index) => copyValue(item, [...path, indexes?.[index] ?? index]));
    paths.set(copy, path);
    return copy;
  }

  function locateViolation({ owner, steps, code, message }: Violation): Problem {
    let [value, path]: [unknown, Path] = [owner, paths.get(owner)!];
    for (const step of steps) {
      value = getMember(value, step);
      path = paths.get(value) ?? [...path, step];
    }
    return createProblem(path, code, message);
  }

  const form = copyValue(original, []) as JsonObject;
  while (form.fields) {
    const scope = new FormScope(validator, form, collector.droppedPaths);
    const limitProblem = runRules(validator, scope);
    const removals = new Map<Violation, Problem>();
    for (const violation of scope.violations) {
      const problem = locateViolation(violation);
      if (isSingleField && (problem.code === "unknown-field" || !problem.path.startsWith("fields["))) continue;
      if (collector.isLenient && violation.removalSteps?.length) {
        removals.set(violation, problem);
        warnings.push(convertToWarning(problem));
      } else {
        errors.push(problem);
      }
    }
    if (limitProblem) errors.push(limitProblem);
    if (errors.length || !removals.size) break;
    if (
      !removeValues([...removals.keys()]) ||
      !(isSingleField ? isValidField(validator, (form.fields as unknown[])[0]) : isStructurallyValid(validator, form))
    ) {
      // The spec requires a value that was removed.
      errors.push(...removals.values());
      break;
    }
  }
  return errors.length ? createFailure(errors, warnings) : createSuccess(form, warnings);
}

/** Deletes the value at each violation's `removalSteps`, and returns whether there was any. */
function removeValues(violations: Violation[]): boolean {
  const keysByContainer = new Map<unknown, Set<string | number>>();
  for (const { owner, removalSteps } of violations) {
    const container = removalSteps!.slice(0, -1).reduce<unknown>(getMember, owner);
    const key = removalSteps!.at(-1)!;
    if (getMember(container, key) !== undefined) getOrCreate(keysByContainer, container, () => new Set()).add(key);
  }
  for (const [container, keys] of keysByContainer) {
    // In descending order, so that a deletion does not shift an index that is still to be deleted.
    for (const key of [...keys].sort((left, right) => +right - +left)) {
      if (Array.isArray(container)) container.splice(+key, 1);
      else delete (container as JsonObject)[key];
    }
  }
  return keysByContainer.size > 0;
}
