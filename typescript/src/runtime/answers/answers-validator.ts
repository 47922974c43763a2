// Validates the visible answers of a form, in form order.

import { ID_SUGGESTION_MESSAGE, MAX_ID_SUGGESTIONS, MAX_UNKNOWN_IDS } from "#python/runtime/answers/questionnaire.js";
import { MAX_LIST_ERRORS } from "#python/runtime/answers/values.js";
import { isUnanswered } from "../intrinsics.js";
import { formatPath, getOwn, isJsonEqual, type Path, setOwn } from "../json-values.js";
import { findClosestMatch } from "../suggestions.js";
import { formatMessage } from "../text.js";
import type { AnswerRules, Failure, JsonObject, Problem } from "../types.js";
import type { Question } from "./question.js";
import { reportFailure, validateValue } from "./values.js";
import type { Entry } from "./visibility.js";

interface CachedCheck {
  value: unknown;
  result: unknown;
  errors: Problem[];
}

export class AnswersValidator {
  errors: Problem[] = [];
  readonly rules: AnswerRules;
  readonly form: JsonObject;
  readonly cache: Map<unknown, unknown> | undefined;
  /** The rules that read other answers. Each has the index in `errors` at which its own errors belong. */
  deferredChecks: [errorIndex: number, Entry, Question, Path][] | undefined;
  unknownIdCount = 0;

  constructor(rules: AnswerRules, form: JsonObject, cache?: Map<unknown, unknown>) {
    this.rules = rules;
    this.form = form;
    this.cache = cache;
  }

  validateRoot(root: Entry): Problem[] {
    this.validateEntry(root, [], true);
    if (this.deferredChecks) this.runDeferredChecks();
    return this.errors;
  }

  addFailure(failure: Failure, path: Path): boolean {
    return reportFailure(this.errors, failure, path);
  }

  validateEntry(entry: Entry, path: Path, enforcesRequired: boolean): void {
    const { values, hiddenIds, data } = entry;
    const { questions } = entry.fieldList;
    let knownKeyCount = 0;
    for (const question of questions.values()) {
      const { id, scalarCheck, answer } = question;
      const value = getOwn(values, id);
      if (value !== undefined) knownKeyCount++;
      if (hiddenIds?.has(id)) continue;
      if (!scalarCheck || (this.cache && answer.pattern)) {
        this.validateQuestion(entry, question, value, [...path, id], question.required && enforcesRequired);
      } else if (!isUnanswered(value)) {
        const failure = scalarCheck(value, answer);
        if (failure) this.addFailure(failure, [...path, id]);
        else setOwn(data, id, value);
      } else if (question.required && enforcesRequired) {
        this.addFailure(["required", this.rules.messages.required], [...path, id]);
      }
    }
    if (knownKeyCount < Object.keys(values).length) this.reportUnknownIds(entry, path);
  }

  validateQuestion(entry: Entry, question: Question, value: unknown, path: Path, isRequired: boolean): void {
    const { rules, errors } = this;
    const errorCount = errors.length;
    if (question.locked) {
      if (!isUnanswered(value) && !isJsonEqual(value, question.default)) {
        this.addFailure(["read-only", rules.messages.readOnly], path);
        return;
      }
      value = question.default;
    }
    if (question.group)
      value = this.validateGroup(entry.children!.get(question.id)!, question, value, path, isRequired);
    else value = isUnanswered(value) ? undefined : this.validateWithCache(question, value, path);
    if (errors.length > errorCount) return;
    // An object with no answered part is no more an answer than a missing one.
    if (isRequired && (value === undefined || isJsonEqual(value, {}))) {
      this.addFailure(["required", rules.messages.required], path);
    } else if (value !== undefined) {
      const { field } = question;
      rules.answerRules.get(field.type)?.(value, field, this.form, this.createReporter(path));
      if (errors.length > errorCount) return;
      setOwn(entry.data, question.id, value);
      if (!rules.crossRules.has(field.type)) return;
      this.deferredChecks ??= [];
      this.deferredChecks.push([errorCount, entry, question, path]);
    }
  }

  validateWithCache({ answer }: Question, value: unknown, path: Path): unknown {
    if (!this.cache) return validateValue(this.rules, answer, value, path, this.errors);
    const key = formatPath(path);
    let cached = this.cache.get(key) as CachedCheck | undefined;
    if (!cached || cached.value !== value) {
      const errors: Problem[] = [];
      cached = { value, errors, result: validateValue(this.rules, answer, value, path, errors) };
      this.cache.set(key, cached);
    }
    this.errors.push(...cached.errors);
    return cached.result;
  }

  validateGroup(entries: Entry[], { answer }: Question, value: unknown, path: Path, isRequired: boolean): unknown {
    const { errors } = this;
    const { checks } = this.rules;
    if (!answer.multiple) {
      const entry = entries[0]!;
      if (isUnanswered(value) || !this.addFailure(checks.group(value, answer), path)) {
        this.validateEntry(entry, path, isRequired || entry.isFilled);
      }
      return Object.keys(entry.data).length ? entry.data : undefined;
    }
    if (isUnanswered(value) || this.addFailure(checks.list(value, answer), path)) return undefined;
    const initialErrorCount = errors.length;
    for (const [index, entry] of entries.entries()) {
      const errorCount = errors.length;
      if (!this.addFailure(checks.group((value as unknown[])[index], answer), [...path, index])) {
        this.validateEntry(entry, [...path, index], true);
      }
      if (errors.length > errorCount && errors.length >= MAX_LIST_ERRORS) break;
    }
    const items = entries.map((entry) => entry.data);
    if (errors.length === initialErrorCount) this.addFailure(checks.listContent(items, answer), path);
    return items;
  }

  createReporter(path: Path) {
    const maxErrorCount = Math.max(this.errors.length + 1, MAX_LIST_ERRORS);
    return (steps: Path, code: string, message: string) => {
      if (this.errors.length < maxErrorCount) this.addFailure([code, message], [...path, ...steps]);
    };
  }

  runDeferredChecks(): void {
    const earlierErrors = this.errors;
    this.errors = [];
    let copiedCount = 0;
    for (const [errorIndex, entry, { id, field }, path] of this.deferredChecks!) {
      while (copiedCount < errorIndex) this.errors.push(earlierErrors[copiedCount++]!);
      // Like any other check in a long list, these stop once there are many errors.
      if (this.errors.length >= MAX_LIST_ERRORS && path.some(Number.isInteger)) continue;
      const get = (otherId: string) => (otherId === id ? undefined : getOwn(entry.findOwner(otherId)?.data, otherId));
      const answers = { get, has: (otherId: string) => get(otherId) !== undefined };
      this.rules.crossRules.get(field.type)!(entry.data[id], field, this.form, answers, this.createReporter(path));
    }
    this.errors = this.errors.concat(earlierErrors.slice(copiedCount));
  }

  reportUnknownIds({ values, fieldList: { questions } }: Entry, path: Path): void {
    for (const id of Object.keys(values)) {
      if (this.unknownIdCount === MAX_UNKNOWN_IDS) return;
      if (questions.has(id) || values[id] === undefined) continue;
      const message = this.rules.messages.unknownField;
      const match = this.unknownIdCount++ < MAX_ID_SUGGESTIONS && findClosestMatch(id, [...questions.keys()]);
      this.addFailure(
        ["unknown-field", match ? formatMessage(ID_SUGGESTION_MESSAGE, message, match) : message],
        [...path, id],
      );
    }
  }
}
