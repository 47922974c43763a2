// Gives generated form rules access to the rest of the form, and collects the violations that they report.

import { MAX_FORM_ERRORS, MAX_RULE_SUGGESTIONS, TOO_MANY_ERRORS } from "#python/runtime/form_scope.js";
import { MIN_INDEXED_LENGTH } from "#python/runtime/intrinsics.js";
import { getScalarCheck, validateValue } from "./answers/values.js";
import {
  collectDependencies,
  type Dependency,
  type FieldObject,
  mayHaveCycle,
  sortTopologically,
} from "./conditions.js";
import { createProblem, formatProblem, formatText, ParseError } from "./errors.js";
import { FieldIndex } from "./field-index.js";
import { containsValue, getItemAnswer } from "./intrinsics.js";
import type { Path } from "./json-values.js";
import { runWithSharedBudget } from "./patterns/budget.js";
import { FormPatterns } from "./patterns/form-patterns.js";
import { isGroup } from "./shapes.js";
import { formatSuggestion } from "./suggestions.js";
import type { Answer, JsonObject, Problem, Validator } from "./types.js";

export interface Violation {
  /** The object or list that `steps` and `removalSteps` start from. Rules compute no path to it. */
  owner: object;
  steps: Path;
  code: string;
  message: string;
  /** The value that lenient mode removes instead of failing. */
  removalSteps: Path | null;
}

type AnswerError = { code: string; message: string; value: unknown };

type IdSet = Pick<Set<string>, "has">;

const NO_IDS: IdSet = /* @__PURE__ */ new Set();

export class FormScope {
  readonly form: JsonObject;
  readonly violations: Violation[] = [];
  /** The fields that a condition here can name. */
  fields: FieldIndex;
  dropped = NO_IDS;
  readonly #validator: Validator;
  /** The id of each field that lenient mode removed, after the ids of the groups around it. */
  readonly #droppedPaths: string[][] | undefined;
  #outerLevels: [groupId: string, FieldIndex, dropped: IdSet][] | undefined;
  #largeAnswers: Map<FieldObject, Answer> | undefined;
  #lastField: FieldObject | undefined;
  #lastAnswer: Answer | undefined;
  #patterns: FormPatterns | undefined;
  #suggestionCount = 0;

  constructor(validator: Validator, form: JsonObject, droppedPaths?: string[][]) {
    this.form = form;
    this.fields = new FieldIndex(form.fields as FieldObject[]);
    this.#validator = validator;
    this.#droppedPaths = droppedPaths;
    if (droppedPaths) this.dropped = new Set(this.#listDroppedIds());
  }

  get features() {
    return { has: (name: string) => Object.hasOwn(this.#validator.table.features ?? {}, name) };
  }

  #listDroppedIds(): string[] {
    const levels = this.#outerLevels ?? [];
    const isHere = (path: string[]) =>
      path.length === levels.length + 1 && levels.every(([id], depth) => id === path[depth]);
    return (this.#droppedPaths ?? []).filter(isHere).map((path) => path.at(-1)!);
  }

  reportViolation(owner: object, steps: Path, code: string, message: string, removalSteps: Path | null): void {
    const violationCount = this.violations.push({ owner, steps, code, message, removalSteps });
    if (violationCount === MAX_FORM_ERRORS) throw new ParseError(TOO_MANY_ERRORS);
  }

  enterGroup(group: FieldObject): void {
    this.#outerLevels ??= [];
    this.#outerLevels.push([group.id ?? "", this.fields, this.dropped]);
    const droppedIds = this.#listDroppedIds();
    const outerDropped = this.dropped;
    this.dropped = { has: (id) => droppedIds.includes(id) || outerDropped.has(id) };
    this.fields = new FieldIndex(group.fields!, this.fields, droppedIds);
  }

  leaveGroup(): void {
    [, this.fields, this.dropped] = this.#outerLevels!.pop()!;
  }

  /** Returns the resolved answer of `field`, or `{type: "none"}` if it has none. */
  getAnswer(field: FieldObject): Answer {
    if (field === this.#lastField) return this.#lastAnswer!;
    const resolve = this.#validator.rules.resolvers.get(field.type);
    const answer = this.#largeAnswers?.get(field) ?? resolve?.(field) ?? { type: "none" };
    // Resolving is cheaper than caching, unless it collects many options.
    if (answer.enum && answer.enum.length >= MIN_INDEXED_LENGTH) {
      this.#largeAnswers ??= new Map();
      this.#largeAnswers.set(field, answer);
    }
    this.#lastField = field;
    this.#lastAnswer = answer;
    return answer;
  }

  /** Returns the first reason why `value` is no valid answer to `field`, as a list. */
  findAnswerErrors(field: FieldObject, value: unknown): AnswerError[] {
    const { rules } = this.#validator;
    const answer = this.getAnswer(field);
    const errors = this.#findValueErrors(answer, value);
    const checkRules = !errors.length && answer.type !== "group" && rules.answerRules.get(field.type);
    if (checkRules) {
      // Rules read the value as it is submitted, without its unanswered parts.
      checkRules(validateValue(rules, answer, value, [], []), field, this.form, (steps, code, message) => {
        errors[0] ??= { code, message: formatProblem(createProblem(steps, code, message)), value };
      });
    }
    return errors;
  }

  describePatternError(pattern: string): string {
    this.#patterns ??= new FormPatterns();
    return this.#patterns.getError(pattern);
  }

  /** Like `findAnswerErrors`, but if the answer is a list, `value` is one item of it. */
  findItemErrors(field: FieldObject, value: unknown): AnswerError[] {
    const answer = this.getAnswer(field);
    const itemAnswer = getItemAnswer(answer);
    return itemAnswer === answer ? this.findAnswerErrors(field, value) : this.#findValueErrors(itemAnswer, value);
  }

  #findValueErrors(answer: Answer, value: unknown): AnswerError[] {
    const { rules } = this.#validator;
    const scalarCheck = answer.pattern === undefined && getScalarCheck(rules, answer);
    if (scalarCheck) {
      const failure = scalarCheck(value, answer);
      return failure ? [{ code: failure[0], message: failure[1], value }] : [];
    }
    if (answer.type === "none" || answer.type === "group") return [];
    const errors: Problem[] = [];
    this.#patterns ??= new FormPatterns();
    if (answer.pattern !== undefined && this.#patterns.exceedsLimit(answer.pattern)) return [];
    runWithSharedBudget(this.#patterns.stepBudget, () => validateValue(rules, answer, value, [], errors));
    const [error] = errors;
    if (!error) return [];
    const options = error.code === "option" && answer.enum;
    const item = options && Array.isArray(value) ? value.find((item) => !containsValue(options, item)) : value;
    return [{ code: error.code, message: formatProblem(error), value: item ?? value }];
  }

  /** Returns each of `fields`, followed by its own fields at all depths if it is a group. */
  flattenFields(fields: FieldObject[]): FieldObject[] {
    return fields.flatMap((field) =>
      field.fields && isGroup(this.#validator.table, field) ? [field, ...this.flattenFields(field.fields)] : field,
    );
  }

  /** Returns each condition that closes a cycle among `fields`. */
  findCycles(fields: FieldObject[]): Dependency[] {
    if (!mayHaveCycle(fields)) return [];
    return sortTopologically(collectDependencies(fields, (field) => isGroup(this.#validator.table, field))).backEdges;
  }

  /** Returns a sentence with a leading space. Each takes a pass over `choices`, so later calls return "". */
  suggestChoice(word: unknown, choices: unknown[] | FieldIndex): string {
    if (++this.#suggestionCount > MAX_RULE_SUGGESTIONS) return "";
    const known = Array.isArray(choices) ? choices : choices.keys();
    return ` ${formatSuggestion(formatText(word), known.map(formatText))}`;
  }
}
