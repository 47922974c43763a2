// Validates a form's regular expression, and matches it in bounded time with the results of formwright.patterns.

import {
  AUTOMATON_BASE_STEPS,
  BACKTRACKING_BASE_STEPS,
  CONTROL_CHARACTER_MESSAGE,
  FOREIGN_SYNTAX,
  FOREIGN_SYNTAX_MESSAGE,
  MAX_AUTOMATON_STATES,
  MAX_NATIVE_STATES,
  MAX_NATIVE_WORK,
  PROPERTY_ESCAPE,
  PROPERTY_ESCAPE_MESSAGE,
  SLASHES_MESSAGE,
  SYNTAX_ERROR_MESSAGE,
} from "#python/patterns.js";
import { formatMessage, matchRegex } from "../text.js";
import { searchWithAutomaton } from "./automaton.js";
import { searchWithBacktracking } from "./backtracking.js";
import { runWithinBudget } from "./budget.js";
import { parsePattern } from "./syntax.js";
import { containsKind, countStates, getChildren, type Node } from "./tree.js";

const MAX_CACHE_SIZE = 512;
/** The built-in RegExp has no step limit, so it runs only if it can try at most this many paths. */
const MAX_BACKTRACKING_PATHS = 300_000;

type Matcher = (text: string) => boolean | null;

/** Returns an upper bound on the ways in which `node` can match from one position, in a text of `length` units. */
function countPaths(node: Node, length: number): number {
  const counts = getChildren(node).map((child) => countPaths(child, length));
  if (node.kind === "choice") return counts.reduce((sum, count) => sum + count);
  if (node.kind !== "repeat") return counts.reduce((product, count) => product * count, 1);
  // Only the required iterations may be empty.
  const optionalCount = Math.min(node.maxCount - node.minCount, length);
  return (optionalCount + 1) * counts[0]! ** (node.minCount + optionalCount);
}

/** Returns the greatest text length, among the powers of two, for which backtracking is certain to be fast, or -1. */
function findMaxSafeLength(tree: Node): number {
  const [first] = tree.kind === "sequence" ? tree.children : [];
  const isAnchored = first?.kind === "anchor" && first.symbol === "^";
  let length = 1 << 16;
  while (length && countPaths(tree, length) * (isAnchored ? 1 : length) > MAX_BACKTRACKING_PATHS) length >>= 1;
  return length || -1;
}

function createMatcher(source: string): Matcher {
  const tree = parsePattern(source);
  const stateCount = countStates(tree);
  const hasBackreference = containsKind(tree, "backreference");
  const isRegular = stateCount <= MAX_NATIVE_STATES && !hasBackreference && !containsKind(tree, "lookaround");
  const maxSafeLength = isRegular ? findMaxSafeLength(tree) : -1;
  let regex: RegExp | undefined;
  return (text) => {
    if (isRegular && stateCount * text.length <= MAX_NATIVE_WORK) {
      if (text.length > maxSafeLength) return searchWithAutomaton(tree, text, { remainingSteps: Infinity });
      regex ??= new RegExp(source);
      return regex.test(text);
    }
    const isMatch =
      stateCount <= MAX_AUTOMATON_STATES && !hasBackreference
        ? runWithinBudget((budget) => searchWithAutomaton(tree, text, budget), text, AUTOMATON_BASE_STEPS)
        : null;
    return (
      isMatch ?? runWithinBudget((budget) => searchWithBacktracking(tree, text, budget), text, BACKTRACKING_BASE_STEPS)
    );
  };
}

function memoizeBySource<Result>(compute: (source: string) => Result): (source: string) => Result {
  const results = new Map<string, Result>();
  return (source) => {
    let result = results.get(source);
    if (result === undefined) {
      if (results.size === MAX_CACHE_SIZE) results.clear();
      result = compute(source);
      results.set(source, result);
    }
    return result;
  };
}

/**
 * Returns a function that gives `new RegExp(source).test(text)`, or null if matching exceeds the step budget.
 * Throws a SyntaxError if `source` is invalid.
 */
export const compilePattern = /* @__PURE__ */ memoizeBySource(createMatcher);

/** Returns feedback for a model if `source` is invalid, or would not match what its author meant. */
export const getPatternError = /* @__PURE__ */ memoizeBySource((source): string | null => {
  if (/[\b\f]/.test(source)) return CONTROL_CHARACTER_MESSAGE;
  if (/^\/\^.*\/[gimsuy]*$/s.test(source)) return SLASHES_MESSAGE;
  if (matchRegex(PROPERTY_ESCAPE, source)) return PROPERTY_ESCAPE_MESSAGE;
  if (matchRegex(FOREIGN_SYNTAX, source)) return FOREIGN_SYNTAX_MESSAGE;
  try {
    compilePattern(source);
    return null;
  } catch (error) {
    return formatMessage(SYNTAX_ERROR_MESSAGE, (error as SyntaxError).message);
  }
});
