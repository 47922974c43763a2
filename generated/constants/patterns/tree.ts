// Generated from formwright.patterns.tree by `node typescript/build.mjs`. Do not edit.
export const UNBOUNDED = 2147483647;
