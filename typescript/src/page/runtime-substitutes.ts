// Substitutes for the runtime modules that build.mjs omits from the page bundle for forms without patterns of their own.

/** The built-in patterns take linear time in the browser's engine, so they need no step budget. */
export const compilePattern = (source: string) => (text: string) => new RegExp(source).test(text);

export const getPatternError = () => null;

export const createStepBudget = () => undefined;

export const runWithSharedBudget = <Result>(_budget: unknown, action: () => Result): Result => action();

/** The store never passes an unknown id, so there is nothing to suggest. */
export const findClosestMatch = () => undefined;
