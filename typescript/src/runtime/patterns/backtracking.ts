// Matches any pattern by backtracking, counting steps exactly as formwright.patterns.backtracking does.

import { UNITS_PER_STEP } from "#python/patterns/backtracking.js";
import { consumeSteps, type StepBudget } from "./budget.js";
import { evaluateAnchor, isInRanges, type Node, type Ranges, type Repeat } from "./tree.js";

type Task =
  | Node
  | { kind: "iteration-end"; repeat: Repeat; iterations: number; start: number }
  | { kind: "group-end"; number: number; start: number }
  /** Continues from each of `count` positions, which start at `first` and are `stride` apart. */
  | { kind: "positions"; first: number; count: number; stride: number };
type Continuation = [Task, Continuation] | undefined;
type Captures = Map<number, string>;
type Checkpoint = [Continuation, position: number, Captures];

export function searchWithBacktracking(tree: Node, text: string, budget: StepBudget): boolean {
  const chargeSteps = (stepCount: number) => {
    budget.remainingSteps -= Math.floor(stepCount);
  };

  function countMatchingUnits(ranges: Ranges, position: number, maxCount: number, direction: number): number {
    const start = direction > 0 ? position : position - 1;
    let count = 0;
    while (count < maxCount && isInRanges(ranges, text.charCodeAt(start + count * direction))) count++;
    chargeSteps((count + ranges.length) / UNITS_PER_STEP);
    return count;
  }

  /** Returns the captures of the first match, reading forward if `direction` is 1 and backward if it is -1. */
  function matchContinuation([continuation, position, captures]: Checkpoint, direction: number): Captures | undefined {
    const checkpoints: Checkpoint[] = [];
    while (continuation) {
      consumeSteps(budget, 1 + captures.size / UNITS_PER_STEP);
      const task: Task = continuation[0];
      continuation = continuation[1];
      let succeeded = true;
      switch (task.kind) {
        case "chars":
          succeeded = countMatchingUnits(task.ranges, position, 1, direction) === 1;
          position += direction;
          break;
        case "positions":
          position = task.first;
          if (task.count > 1) {
            const others = { ...task, first: position + task.stride, count: task.count - 1 };
            checkpoints.push([[others, continuation], position, captures]);
          }
          break;
        case "sequence":
          chargeSteps(task.children.length / 8);
          for (const item of direction > 0 ? [...task.children].reverse() : task.children) {
            continuation = [item, continuation];
          }
          break;
        case "repeat":
          if (task.body.kind === "chars") {
            const maxCount = countMatchingUnits(task.body.ranges, position, task.maxCount, direction);
            const first = position + (task.isGreedy ? maxCount : task.minCount) * direction;
            const count = maxCount - task.minCount + 1;
            succeeded = count > 0;
            const stride = task.isGreedy ? -direction : direction;
            continuation = [{ kind: "positions", first, count, stride }, continuation];
          } else {
            continuation = [{ kind: "iteration-end", repeat: task, iterations: 0, start: -1 }, continuation];
          }
          break;
        case "iteration-end": {
          const { repeat, iterations }: { repeat: Repeat; iterations: number } = task;
          if (position === task.start && iterations > repeat.minCount) {
            succeeded = false;
          } else if (iterations < repeat.maxCount) {
            if (iterations >= repeat.minCount) checkpoints.push([continuation, position, captures]);
            continuation = [repeat.body, [{ ...task, iterations: iterations + 1, start: position }, continuation]];
            captures = new Map(
              [...captures].filter(([number]) => number <= repeat.groupsBefore || number > repeat.lastGroup),
            );
            if (iterations >= repeat.minCount && !repeat.isGreedy) {
              // A lazy repetition tries its exit first.
              checkpoints.splice(-1, 0, [continuation, position, captures]);
              succeeded = false;
            }
          }
          break;
        }
        case "choice":
          chargeSteps(task.children.length / 4);
          for (const option of [...task.children].reverse()) {
            checkpoints.push([[option, continuation], position, captures]);
          }
          succeeded = false;
          break;
        case "group":
          continuation = [task.body, [{ kind: "group-end", number: task.number, start: position }, continuation]];
          break;
        case "group-end":
          captures = new Map(captures).set(task.number, text.substring(task.start, position));
          break;
        case "anchor":
          succeeded = evaluateAnchor(task.symbol, text, position);
          break;
        case "lookaround": {
          const result = matchContinuation([[task.body, undefined], position, captures], task.isBehind ? -1 : 1);
          succeeded = !result === task.isNegated;
          captures = result ?? captures;
          break;
        }
        case "backreference": {
          const expected = captures.get(task.number) ?? "";
          chargeSteps(expected.length / UNITS_PER_STEP);
          succeeded = direction > 0 ? text.startsWith(expected, position) : text.endsWith(expected, position);
          position += expected.length * direction;
        }
      }
      if (!succeeded) {
        if (!checkpoints.length) return undefined;
        [continuation, position, captures] = checkpoints.pop()!;
      }
    }
    return captures;
  }

  const startPositions: Task = { kind: "positions", first: 0, count: text.length + 1, stride: 1 };
  return !!matchContinuation([[startPositions, [tree, undefined]], 0, new Map()], 1);
}
