// Generated from formwright.patterns.backtracking by `node typescript/build.mjs`. Do not edit.
export const UNITS_PER_STEP = 64;
