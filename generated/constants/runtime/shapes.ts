// Generated from formwright.runtime.shapes by `node typescript/build.mjs`. Do not edit.
export const DEFAULT = "defaultValue";
export const FIELD = "FormField";
