// Selects the answers that a draft holds.

import { type FieldNode, readValue } from "./field-tree.js";
import type { Draft, Question } from "./types.js";

const containsSecret = (question?: Question): boolean =>
  Boolean(question?.secret) || [...(question?.children?.values() ?? [])].some(containsSecret);

/** A repeated group is saved whole, because its entries have no stable path. Other groups are saved field by field. */
export const selectDraftNodes = (nodes: FieldNode[]): FieldNode[] =>
  nodes.flatMap((node) => {
    if (node.kind === "group") return selectDraftNodes(node.children);
    return node.question && !node.isLocked && !containsSecret(node.question) ? node : [];
  });

/** Untouched answers are omitted, so that restoring a draft cannot alter a prefilled value. */
export const readDraftAnswers = (roots: FieldNode[]): Draft["answers"] =>
  selectDraftNodes(roots.filter((node) => node.isEdited))
    .filter((node) => node.isEdited)
    .map((node) => [node.path, readValue(node) ?? null]);
