// Evaluates `showIf` conditions, and orders fields by the answers that their conditions read.

import type { Path } from "./json-values.js";
import type { AnswerRules, JsonObject } from "./types.js";

/** A comparison has `field` and one operator. Any other condition has one of the other keys. */
export interface Condition extends JsonObject {
  field?: string;
  not?: Condition;
  allOf?: Condition[];
  anyOf?: Condition[];
}

/** A field that is structurally valid, although a required key may have been removed as invalid. */
export interface FieldObject extends JsonObject {
  id: string;
  type: string;
  showIf?: Condition;
  fields?: FieldObject[];
}

/** The field `source` has a condition at `path` that reads the field `target`. */
export interface Dependency {
  source: string;
  target: string;
  path: Path;
}

export function getOperatorName(comparison: Condition): string {
  for (const key in comparison) if (key !== "field") return key;
  return "";
}

/** `answers.get` gives undefined for a field that is hidden or unanswered. */
export function evaluateCondition(
  condition: Condition,
  answers: { get(id: string): unknown },
  operators: AnswerRules["operators"],
): boolean {
  if (condition.field !== undefined) {
    const answer = answers.get(condition.field);
    const name = getOperatorName(condition);
    return answer !== undefined && operators.get(name)!(answer, condition[name]);
  }
  if (condition.not) return !evaluateCondition(condition.not, answers, operators);
  return evaluateParts(condition, answers, operators);
}

function evaluateParts(
  { allOf, anyOf }: Condition,
  answers: { get(id: string): unknown },
  operators: AnswerRules["operators"],
) {
  const evaluatePart = (part: Condition) => evaluateCondition(part, answers, operators);
  return allOf ? allOf.every(evaluatePart) : anyOf!.some(evaluatePart);
}

/** Returns each comparison in `condition`, with its path and the name of its operator. */
export function listComparisons(
  condition: Condition,
  path: Path = [],
): { path: Path; value: Condition; operator: string }[] {
  if (condition.field !== undefined) return [{ path, value: condition, operator: getOperatorName(condition) }];
  if (condition.not) return listComparisons(condition.not, [...path, "not"]);
  const key = condition.allOf ? "allOf" : "anyOf";
  return condition[key]!.flatMap((part, index) => listComparisons(part, [...path, key, index]));
}

/** Maps the id of each group and conditional field to what it reads. A group includes its fields' outer reads. */
export function collectDependencies(fields: FieldObject[], isGroup: (field: FieldObject) => boolean) {
  const dependencies = new Map<string, Dependency[]>();
  fields.forEach((field, index) => {
    const { id, showIf } = field;
    const children = field.fields && isGroup(field) && field.fields;
    if (id === undefined || !(children || showIf)) return;
    const reads: Dependency[] = [];
    dependencies.set(id, reads);
    for (const { value } of showIf ? listComparisons(showIf) : []) {
      if (value.field !== id) reads.push({ source: id, target: value.field!, path: [index, "showIf"] });
    }
    if (!children) return;
    const childIds = new Set(children.map((child) => child.id));
    for (const read of [...collectDependencies(children, isGroup).values()].flat()) {
      if (!childIds.has(read.target)) reads.push({ ...read, path: [index, "fields", ...read.path] });
    }
  });
  return dependencies;
}

/** Returns false if no condition reads a later conditional field and there is no group, which rules out a cycle. */
export function mayHaveCycle(fields: FieldObject[]): boolean {
  let laterIds: Set<string> | undefined;
  let lastId: string | undefined;
  for (let index = fields.length; index--; ) {
    const { showIf, fields: children, id } = fields[index]!;
    if (children) return true;
    if (!showIf) continue;
    if (lastId !== undefined) {
      const ids = (laterIds ?? new Set<string>()).add(lastId);
      if (listComparisons(showIf).some(({ value }) => ids.has(value.field!))) return true;
      laterIds = ids;
    }
    lastId = id ?? lastId;
  }
  return false;
}

/** Returns the keys of `dependencies`, each after those that it reads, and the dependencies that close a cycle. */
export function sortTopologically(dependencies: Map<string, Dependency[]>) {
  const order: string[] = [];
  const backEdges: Dependency[] = [];
  const isFinished = new Map<string, boolean>();
  // The limit on fields bounds the depth of this recursion only if a spec sets one, so the stack is explicit.
  const stack: [id: string, remaining: Iterator<Dependency>][] = [];
  const visitField = (id: string) => {
    if (isFinished.has(id) || !dependencies.has(id)) return;
    isFinished.set(id, false);
    stack.push([id, dependencies.get(id)!.values()]);
  };
  for (const rootId of dependencies.keys()) {
    visitField(rootId);
    while (stack.length) {
      const [id, remaining] = stack.at(-1)!;
      const dependency: Dependency | undefined = remaining.next().value;
      if (!dependency) {
        isFinished.set(id, true);
        order.push(stack.pop()![0]);
      } else if (isFinished.get(dependency.target) === false) {
        backEdges.push(dependency);
      } else {
        visitField(dependency.target);
      }
    }
  }
  return { order, backEdges };
}
