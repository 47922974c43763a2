// Generated from formwright.patterns.automaton by `node typescript/build.mjs`. Do not edit.
export const CODE_UNITS_PER_STEP = 32;
