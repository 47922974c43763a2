// Generated from formwright.runtime.parser.stream by `node typescript/build.mjs`. Do not edit.
export const WORK_UNITS_PER_FIELD = 30;
