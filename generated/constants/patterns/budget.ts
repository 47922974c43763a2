// Generated from formwright.patterns.budget by `node typescript/build.mjs`. Do not edit.
export const MAX_STEPS = 1000000;
export const STEPS_PER_CODE_UNIT = 50;
