// Defines the syntax tree of a regular expression over UTF-16 code units, as in formwright.patterns.tree.

import { UNBOUNDED } from "#python/patterns/tree.js";

/** Inclusive `[low, high]` pairs that are sorted, and neither overlap nor touch. */
export type Ranges = number[][];

export interface Repeat {
  kind: "repeat";
  body: Node;
  minCount: number;
  maxCount: number;
  isGreedy: boolean;
  /** The capture groups inside are numbered `groupsBefore + 1` to `lastGroup`. */
  groupsBefore: number;
  lastGroup: number;
}

export type Assertion =
  { kind: "anchor"; symbol: string } | { kind: "lookaround"; body: Node; isBehind: boolean; isNegated: boolean };

export type Node =
  | { kind: "chars"; ranges: Ranges }
  | { kind: "sequence" | "choice"; children: Node[] }
  | { kind: "group"; body: Node; number: number }
  | { kind: "backreference"; number: number }
  | Repeat
  | Assertion;

export const getChildren = (node: Node): Node[] =>
  "children" in node ? node.children : "body" in node ? [node.body] : [];

export const containsKind = (node: Node, kind: Node["kind"]): boolean =>
  node.kind === kind || getChildren(node).some((child) => containsKind(child, kind));

/** Estimates the size of the NFA for `node`, in which each counted repetition is unrolled. */
export function countStates(node: Node): number {
  const childCount = getChildren(node).reduce((sum, child) => sum + countStates(child), 0);
  if (node.kind !== "repeat") return childCount + (node.kind === "group" ? 0 : 1);
  return 1 + childCount * Math.max(1, node.maxCount === UNBOUNDED ? node.minCount : node.maxCount);
}

export function mergeRanges(ranges: Ranges): Ranges {
  const merged: Ranges = [];
  for (const [low, high] of ranges.sort((left, right) => left[0]! - right[0]!) as [number, number][]) {
    const last = merged.at(-1);
    if (last && low <= last[1]! + 1) last[1] = Math.max(high, last[1]!);
    else merged.push([low, high]);
  }
  return merged;
}

export function invertRanges(ranges: Ranges): Ranges {
  return [...ranges, [0x10000]]
    .map(([low], index) => [(ranges[index - 1]?.[1] ?? -1) + 1, low! - 1])
    .filter(([low, high]) => low! <= high!);
}

/** Returns whether the code unit `code` is in `ranges`. NaN, which is outside the text, is not. */
export function isInRanges(ranges: Ranges, code: number): boolean {
  let [start, end] = [0, ranges.length];
  while (start < end) {
    const middle = (start + end) >> 1;
    if (code > ranges[middle]![1]!) start = middle + 1;
    else end = middle;
  }
  return start < ranges.length && code >= ranges[start]![0]!;
}

export function evaluateAnchor(symbol: string, text: string, position: number): boolean {
  if (symbol.length === 1) return position === (symbol === "^" ? 0 : text.length);
  return (/\w/.test(text.charAt(position - 1)) !== /\w/.test(text.charAt(position))) === (symbol === "\\b");
}
