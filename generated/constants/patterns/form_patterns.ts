// Generated from formwright.patterns.form_patterns by `node typescript/build.mjs`. Do not edit.
export const MAX_FORM_STEPS = 100000;
export const MAX_TOTAL_LENGTH = 100000;
export const TOO_LONG_MESSAGE = "The form's patterns exceed 100000 characters in all. Shorten or remove this one.";
