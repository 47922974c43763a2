// Decides which fields a set of answers makes visible.

import { MAX_GROUP_STEPS, TOO_MANY_ENTRIES } from "#python/runtime/answers/visibility.js";
import { evaluateCondition } from "../conditions.js";
import { ParseError } from "../errors.js";
import { isUnanswered } from "../intrinsics.js";
import { getOwn, isObject } from "../json-values.js";
import type { AnswerRules, JsonObject } from "../types.js";
import type { FieldList, Question } from "./question.js";

/** The values given for one list of fields: the whole form, a group, or one entry of a repeated group. */
export class Entry {
  readonly fieldList: FieldList;
  readonly values: JsonObject;
  readonly outer: Entry | undefined;
  /** The valid answers, which validation fills in. */
  readonly data: JsonObject = {};
  hiddenIds: Set<string> | undefined;
  /** The entries of each visible group. A group that is not repeated has exactly one. */
  children: Map<string, Entry[]> | undefined;
  /** Whether the respondent answered any visible question in this group. */
  readonly isFilled: boolean;
  /** Only the root entry's is used. */
  remainingSteps = MAX_GROUP_STEPS;

  /** Evaluates the conditions. Throws a ParseError if the groups exceed MAX_GROUP_STEPS. */
  constructor(fieldList: FieldList, values: unknown, rules: AnswerRules, outer?: Entry) {
    this.fieldList = fieldList;
    this.values = isObject(values) ? values : {};
    this.outer = outer;
    for (const { id, condition, group } of fieldList.evaluationOrder) {
      if (condition && !evaluateCondition(condition, this, rules.operators)) {
        this.hiddenIds ??= new Set();
        this.hiddenIds.add(id);
      } else if (group) {
        this.children ??= new Map();
        this.children.set(id, this.createChildren(group, rules));
      }
    }
    this.isFilled = !outer || this.hasInput();
  }

  createChildren({ id, answer, group }: Question, rules: AnswerRules): Entry[] {
    const value = getOwn(this.values, id);
    const items = !answer.multiple ? [value] : Array.isArray(value) ? value : [];
    let root: Entry = this;
    while (root.outer) root = root.outer;
    root.remainingSteps -= items.length * group!.stepCount;
    if (root.remainingSteps < 0) throw new ParseError({ ...TOO_MANY_ENTRIES });
    return Array.from(items, (item) => new Entry(group!, item, rules, this));
  }

  hasInput(): boolean {
    const { questions } = this.fieldList;
    return Object.keys(this.values).some((id) => questions.get(id)?.locked === false && this.get(id) !== undefined);
  }

  /** Returns the innermost entry that has the question `id`. */
  findOwner(id: string): Entry | undefined {
    return this.fieldList.questions.has(id) ? this : this.outer?.findOwner(id);
  }

  /** Returns the value that a condition reads: undefined if the field is hidden, unanswered or unknown. */
  get(id: string): unknown {
    const question = this.fieldList.questions.get(id);
    if (!question) return this.outer?.get(id);
    if (this.hiddenIds?.has(id)) return undefined;
    if (question.locked) return question.default;
    const value = getOwn(this.values, id);
    const isSingleGroup = question.group && !question.answer.multiple;
    return (isSingleGroup ? this.children?.get(id)?.[0]?.isFilled : !isUnanswered(value)) ? value : undefined;
  }

  listVisiblePaths(prefix = "", paths: string[] = []): string[] {
    for (const { id } of this.fieldList.fields) {
      if (this.hiddenIds?.has(id)) continue;
      paths.push(prefix + id);
      this.children?.get(id)?.forEach((child, index) => {
        const subscript = this.fieldList.questions.get(id)!.answer.multiple ? `[${index}]` : "";
        child.listVisiblePaths(`${prefix}${id}${subscript}.`, paths);
      });
    }
    return paths;
  }
}
