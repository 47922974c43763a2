// Limits the steps of one search, and of all searches for one form or one set of answers together.

import { MAX_STEPS, STEPS_PER_CODE_UNIT } from "#python/patterns/budget.js";

export interface StepBudget {
  remainingSteps: number;
}

export const createStepBudget = (): StepBudget => ({ remainingSteps: MAX_STEPS });

let sharedBudget: StepBudget | undefined;

/** Calls `action`, whose searches all draw on `budget`. */
export function runWithSharedBudget<Result>(budget: StepBudget, action: () => Result): Result {
  const outerBudget = sharedBudget;
  sharedBudget = budget;
  try {
    return action();
  } finally {
    sharedBudget = outerBudget;
  }
}

/** Throws `budget` itself once it is exhausted. */
export function consumeSteps(budget: StepBudget, stepCount: number): void {
  budget.remainingSteps -= Math.floor(stepCount);
  if (budget.remainingSteps < 0) throw budget;
}

/** Returns the result of `search`, or null if it exceeds its own step limit or the shared budget. */
export function runWithinBudget(search: (budget: StepBudget) => boolean, text: string, baseSteps: number) {
  const outerBudget = sharedBudget ?? createStepBudget();
  const maxSteps = Math.min(baseSteps + STEPS_PER_CODE_UNIT * text.length, outerBudget.remainingSteps);
  if (maxSteps <= 0) return null;
  const budget = { remainingSteps: maxSteps };
  try {
    return search(budget);
  } catch (error) {
    if (error !== budget) throw error;
    return null;
  } finally {
    outerBudget.remainingSteps -= maxSteps - budget.remainingSteps;
  }
}
