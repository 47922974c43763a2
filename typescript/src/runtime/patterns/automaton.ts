// Matches a pattern without backreferences in linear time, counting steps exactly as formwright.patterns.automaton does.

import { CODE_UNITS_PER_STEP } from "#python/patterns/automaton.js";
import { UNBOUNDED } from "#python/patterns/tree.js";
import { getOrCreate } from "../json-values.js";
import { consumeSteps, type StepBudget } from "./budget.js";
import { type Assertion, countStates, evaluateAnchor, isInRanges, type Node, type Ranges } from "./tree.js";

/** An NFA state. It is an epsilon transition unless it has `ranges`. State 0 accepts. */
interface State {
  successors: number[];
  ranges?: Ranges;
  assertion?: Assertion;
}

interface DfaState {
  activeStates: number[];
  transitions: Map<string, [next: DfaState, isMatch: boolean]>;
}

/** Bounds the memory of a search that has no step limit. A limited search stops before it caches this many states. */
const MAX_CACHED_STATES = 2_000_000;

function compileAutomaton(tree: Node, isBackward: boolean) {
  const states: State[] = [{ successors: [] }];
  const addState = (state: State) => states.push(state) - 1;

  /** Adds the states that match `node` and continue at `successor`, and returns the index of the first. */
  function compileNode(successor: number, node: Node): number {
    switch (node.kind) {
      case "chars":
        return addState({ successors: [successor], ranges: node.ranges });
      case "sequence":
        return node.children[isBackward ? "reduce" : "reduceRight"](compileNode, successor);
      case "choice":
        return addState({ successors: node.children.map((option) => compileNode(successor, option)) });
      case "group":
        return compileNode(successor, node.body);
      case "repeat": {
        let [entry, requiredCount] = [successor, node.minCount];
        if (node.maxCount === UNBOUNDED) {
          const loop = addState({ successors: [successor] });
          const bodyEntry = compileNode(loop, node.body);
          states[loop]!.successors.push(bodyEntry);
          entry = requiredCount-- ? bodyEntry : loop;
        } else {
          for (let count = node.minCount; count < node.maxCount; count++) {
            entry = addState({ successors: [successor, compileNode(entry, node.body)] });
          }
        }
        while (requiredCount-- > 0) entry = compileNode(entry, node.body);
        return entry;
      }
      default:
        return addState({ successors: [successor], assertion: node as Assertion });
    }
  }

  return { states, startState: compileNode(0, tree) };
}

/** Returns a function that tells whether `assertion` is true at a position of `text`. */
function evaluateAssertion(assertion: Assertion, text: string, budget: StepBudget): (position: number) => boolean {
  consumeSteps(budget, text.length / CODE_UNITS_PER_STEP);
  if (assertion.kind === "anchor") return (position) => evaluateAnchor(assertion.symbol, text, position);
  const matchEnds = scanText(assertion.body, text, budget, !assertion.isBehind);
  return (position) => !matchEnds[position] === assertion.isNegated;
}

/** Returns a byte for each position, which is 1 where a match ends in the direction of the scan. */
function scanText(tree: Node, text: string, budget: StepBudget, isBackward: boolean, stopAtMatch = false) {
  consumeSteps(budget, text.length / CODE_UNITS_PER_STEP);
  const { states, startState } = compileAutomaton(tree, isBackward);
  const assertions = new Map<Assertion, (position: number) => boolean>();
  for (const { assertion } of states) {
    if (assertion) getOrCreate(assertions, assertion, () => evaluateAssertion(assertion, text, budget));
  }
  // Code units that no state distinguishes share a class, and so their transitions.
  const distinctRanges = [...new Set(states.map((state) => state.ranges ?? []))].flat();
  const classStarts = [...new Set(distinctRanges.flatMap(([low, high]) => [low!, high! + 1]))];
  const classes = new Map<number, string>();
  const dfa = new Map<string, DfaState>();
  let cachedStateCount = 0;
  const getDfaState = (activeStates: number[]) =>
    getOrCreate(dfa, activeStates.sort().join(), () => ({ activeStates, transitions: new Map() }));

  function computeTransition(activeStates: number[], code: number, position: number): [DfaState, boolean] {
    const visited = new Set([startState, ...activeStates]);
    const nextStates = new Set<number>();
    for (const index of visited) {
      const { successors, ranges, assertion } = states[index]!;
      if (ranges ? isInRanges(ranges, code) : !assertion || assertions.get(assertion)!(position)) {
        for (const successor of successors) (ranges ? nextStates : visited).add(successor);
      }
    }
    consumeSteps(budget, visited.size);
    cachedStateCount += visited.size;
    if (cachedStateCount > MAX_CACHED_STATES) {
      dfa.clear();
      cachedStateCount = 0;
    }
    return [getDfaState([...nextStates]), visited.has(0)];
  }

  const matchEnds = new Uint8Array(text.length + 1);
  let current = getDfaState([]);
  for (let offset = 0; offset <= text.length; offset++) {
    const position = isBackward ? text.length - offset : offset;
    const code = text.charCodeAt(isBackward ? position - 1 : position) || 0;
    let symbol = getOrCreate(classes, code, () => `${classStarts.filter((start) => start <= code).length}`);
    for (const isTrueAt of assertions.values()) symbol += +isTrueAt(position);
    const { activeStates, transitions } = current;
    const [next, isMatch] = getOrCreate(transitions, symbol, () => computeTransition(activeStates, code, position));
    matchEnds[position] = +isMatch;
    if (isMatch && stopAtMatch) break;
    current = next;
  }
  return matchEnds;
}

export function searchWithAutomaton(tree: Node, text: string, budget: StepBudget): boolean {
  consumeSteps(budget, countStates(tree));
  return scanText(tree, text, budget, false, true).includes(1);
}
