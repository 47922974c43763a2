// Resolves a list of fields, of a form or of a group, into questions.

import { type Condition, collectDependencies, type FieldObject, sortTopologically } from "../conditions.js";
import { normalizeDefault } from "../intrinsics.js";
import type { Answer, AnswerCheck, AnswerRules } from "../types.js";
import { getScalarCheck, listAnswerParts } from "./values.js";

export class Question {
  readonly id: string;
  readonly label: string;
  readonly field: FieldObject;
  readonly answer: Answer;
  readonly required: boolean;
  readonly locked: boolean;
  readonly default: unknown;
  readonly children: Map<string, Question> | undefined;
  readonly group: FieldList | undefined;
  /** Set if this one call validates the whole answer. */
  readonly scalarCheck: AnswerCheck | undefined;
  readonly #rules: AnswerRules;

  constructor(field: FieldObject, answer: Answer, rules: AnswerRules, group: FieldList | undefined) {
    this.id = field.id;
    this.label = field.label as string;
    this.field = field;
    this.answer = answer;
    this.required = rules.isRequired(field);
    this.locked = !group && rules.isLocked(field);
    this.default = normalizeDefault(field.defaultValue, answer) ?? undefined;
    this.children = group?.questions;
    this.group = group;
    const hasRules = rules.answerRules.has(field.type) || rules.crossRules.has(field.type);
    this.scalarCheck = this.locked || hasRules ? undefined : getScalarCheck(rules, answer);
    this.#rules = rules;
  }

  get secret(): boolean {
    const { isSecret } = this.#rules;
    const parts = listAnswerParts(this.answer);
    // A part has no field of its own, so it is described as one.
    const isSecretPart = ([id, part]: [string, Answer]) =>
      isSecret({ type: "", id, label: part.label ?? "", hints: part.hints ?? {} }, part);
    return (
      !this.group &&
      (parts.slice(0, this.answer.items ? 2 : 1).some((part) => isSecret(this.field, part)) ||
        parts.some(
          (part) =>
            Object.entries(part.properties ?? {}).some(isSecretPart) || (part.hints && isSecretPart(["", part])),
        ))
    );
  }
}

export interface FieldList {
  fields: FieldObject[];
  questions: Map<string, Question>;
  /** The id and condition of each group and conditional field, after those that it reads. */
  evaluationOrder: { id: string; condition?: Condition; group?: Question }[];
  /** The work that one entry takes: its fields and their comparisons. */
  stepCount: number;
  hasFiles: boolean;
}

export function prepareFieldList(fields: FieldObject[], rules: AnswerRules, maxUploadBytes: number): FieldList {
  const questions = new Map<string, Question>();
  const list: FieldList = { fields, questions, evaluationOrder: [], stepCount: fields.length, hasFiles: false };
  let hasGroups = false;
  for (const field of fields) {
    const answer = rules.resolvers.get(field.type)?.(field);
    const group = answer?.type === "group" ? prepareFieldList(field.fields!, rules, maxUploadBytes) : undefined;
    const question = answer && new Question(field, answer, rules, group);
    if (question) questions.set(field.id, question);
    if (field.showIf || group)
      list.evaluationOrder.push({ id: field.id, condition: field.showIf, group: group && question });
    hasGroups ||= !!group;
    list.hasFiles ||= !!group?.hasFiles;
    for (const part of answer && !question!.scalarCheck ? listAnswerParts(answer) : []) {
      if (part.type !== "file") continue;
      part.maxBytes = Math.min(part.maxBytes ?? maxUploadBytes, maxUploadBytes);
      list.hasFiles = true;
    }
  }
  if (hasGroups || list.evaluationOrder.length > 1) {
    const steps = new Map(list.evaluationOrder.map((step) => [step.id, step]));
    const dependencies = collectDependencies(
      fields,
      (field) => rules.resolvers.get(field.type)?.(field).type === "group",
    );
    list.evaluationOrder = sortTopologically(dependencies).order.map((id) => steps.get(id)!);
    for (const reads of dependencies.values()) list.stepCount += reads.length;
  }
  return list;
}
