// Generated from formwright.runtime.answers.values by `node typescript/build.mjs`. Do not edit.
export const MAX_LIST_ERRORS = 100;
