// Holds a form's answers as a tree, with one node for each field and for each entry of a repeated group.

import type { Answers, Field, FieldError, FieldState, Question, StoreOptions } from "./types.js";
import { getOwn, isAnswered, isJsonEqual, isObject } from "./values.js";

/** One run of an async validator. */
export interface ValidatorRun {
  controller: AbortController;
  /** Undefined during the debounce delay. */
  promise?: Promise<void>;
  isPending: boolean;
  error?: FieldError;
}

export interface FieldNode {
  key: number;
  kind: FieldState["kind"];
  field: Field;
  question?: Question;
  parent?: FieldNode;
  children: FieldNode[];
  path: string;
  childPaths: string[];
  isLocked: boolean;
  value?: unknown;
  isEdited?: boolean;
  isTouched?: boolean;
  /** From a server or an upload. It is displayed until the answer changes, and does not block a new attempt. */
  externalError?: FieldError;
  validatorRun?: ValidatorRun;
  snapshot?: FieldState;
}

export const isEntry = (node: FieldNode): boolean => node.parent?.kind === "list";

export const getSubtree = (node: FieldNode): FieldNode[] => [node, ...node.children.flatMap(getSubtree)];

export const getLineage = (node?: FieldNode): FieldNode[] => (node ? [node, ...getLineage(node.parent)] : []);

/** Returns the answers of `nodes` by id. Locked answers are omitted, because the validator supplies them. */
export function readAnswers(nodes: FieldNode[]): Answers {
  const answers: Answers = Object.create(null);
  for (const node of nodes) {
    const value = node.isLocked ? undefined : readValue(node);
    if (isAnswered(value)) answers[node.field.id] = value;
  }
  return answers;
}

export function readValue(node: FieldNode): unknown {
  if (node.kind === "list") return node.children.map(readValue);
  if (node.kind !== "group") return node.value;
  const answers = { ...readAnswers(node.children) };
  return isEntry(node) || Object.keys(answers).length ? answers : undefined;
}

/** In the methods below, a `value` of `undefined` selects the defaults, and `null` is an explicit absence of an answer. */
export class FieldTree {
  roots: FieldNode[] = [];
  nodes = new Map<string, FieldNode>();
  #lastKey = 0;
  readonly #options: StoreOptions;

  constructor(options: StoreOptions) {
    this.#options = options;
  }

  /** Replaces the top-level fields, keeping the state of those whose id and type are unchanged. Returns the new nodes. */
  setFields(fields: readonly Field[], questions: ReadonlyMap<string, Question>): FieldNode[] {
    const { initialValues, initialAnswers } = this.#options;
    const previousRoots = new Map(this.roots.map((node) => [node.field.id, node]));
    const createdRoots: FieldNode[] = [];
    this.roots = fields.map((field) => {
      const previous = previousRoots.get(field.id);
      if (previous && isJsonEqual(previous.field, field)) return previous;
      const isEdited = previous?.isEdited && previous.field.type === field.type;
      const initialValue = initialAnswers
        ? (getOwn(initialAnswers, field.id) ?? null)
        : getOwn(initialValues, field.id);
      const node = this.#createNode(
        field,
        questions.get(field.id),
        isEdited ? (readValue(previous) ?? null) : initialValue,
      );
      if (isEdited) for (const descendant of getSubtree(node)) descendant.isEdited = true;
      createdRoots.push(node);
      return node;
    });
    this.indexPaths();
    return createdRoots.flatMap(getSubtree);
  }

  /** Sets the value of `node`, or recreates its descendants from `value`. */
  assignValue(node: FieldNode, value: unknown): void {
    const { field, question, kind } = node;
    if (kind === "value") node.value = value ?? undefined;
    else if (kind === "group") {
      node.children = (field.fields ?? []).map((child) => {
        const childValue = value === undefined ? value : (getOwn(isObject(value) ? value : {}, child.id) ?? null);
        return this.#createNode(child, question?.children?.get(child.id), childValue, node);
      });
    } else if (kind === "list") {
      const initialCount = value === undefined && question?.required ? question.answer.minItems || 1 : 0;
      const entries: unknown[] = Array.isArray(value) ? value : Array.from({ length: initialCount });
      node.children = entries.map((entry) => this.createEntry(node, entry));
    }
  }

  createEntry(list: FieldNode, value?: unknown): FieldNode {
    const entry = this.#allocateNode("group", list.field, list.question, list);
    this.assignValue(entry, value);
    return entry;
  }

  /** Recomputes every path. Call it after adding or removing nodes. */
  indexPaths(): void {
    this.nodes = new Map();
    const visitNode = (node: FieldNode, path: string): string => {
      this.nodes.set(path, node);
      node.path = path;
      const childPaths = node.children.map((child, index) =>
        visitNode(child, node.kind === "list" ? `${path}[${index}]` : `${path}.${child.field.id}`),
      );
      if (!isJsonEqual(node.childPaths, childPaths)) node.childPaths = childPaths;
      return path;
    };
    for (const node of this.roots) visitNode(node, node.field.id);
  }

  /** Returns the node at `path`, or else the one whose answer contains `path`. */
  findClosestNode(path: string): FieldNode | undefined {
    const parentLength = Math.max(path.lastIndexOf("."), path.lastIndexOf("["));
    return this.nodes.get(path) ?? (parentLength > 0 ? this.findClosestNode(path.slice(0, parentLength)) : undefined);
  }

  #allocateNode(kind: FieldNode["kind"], field: Field, question?: Question, parent?: FieldNode): FieldNode {
    const isLocked = Boolean(question?.locked || parent?.isLocked);
    return { key: ++this.#lastKey, kind, field, question, parent, children: [], path: "", childPaths: [], isLocked };
  }

  #createNode(field: Field, question: Question | undefined, value: unknown, parent?: FieldNode): FieldNode {
    if (!question) return this.#allocateNode("content", field, question, parent);
    const { type, multiple } = question.answer;
    const node = this.#allocateNode(type !== "group" ? "value" : multiple ? "list" : "group", field, question, parent);
    // An implied value would make an optional group answered, and so its other fields required.
    const isInOptionalGroup = parent && !isEntry(parent) && !parent.question?.required;
    const impliedValue =
      node.isLocked || isInOptionalGroup ? undefined : this.#options.getImpliedValue?.(field, question);
    this.assignValue(node, value === undefined || question.locked ? (question.default ?? impliedValue) : value);
    return node;
  }
}
