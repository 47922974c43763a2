// Checks the patterns of one form within limits on their total length and on the steps that its defaults take.

import { MAX_FORM_STEPS, MAX_TOTAL_LENGTH, TOO_LONG_MESSAGE } from "#python/patterns/form_patterns.js";
import type { StepBudget } from "./budget.js";
import { getPatternError } from "./index.js";

export class FormPatterns {
  readonly stepBudget: StepBudget = { remainingSteps: MAX_FORM_STEPS };
  readonly #errorsBySource = new Map<string, string>();
  #totalLength = 0;

  /** Returns the feedback on `source`, or "" if it is valid and within the limit. */
  getError(source: string): string {
    let error = this.#errorsBySource.get(source);
    if (error === undefined) {
      this.#totalLength += source.length;
      error = this.#totalLength > MAX_TOTAL_LENGTH ? TOO_LONG_MESSAGE : (getPatternError(source) ?? "");
      this.#errorsBySource.set(source, error);
    }
    return error;
  }

  exceedsLimit(source: string): boolean {
    return this.getError(source) === TOO_LONG_MESSAGE;
  }
}
