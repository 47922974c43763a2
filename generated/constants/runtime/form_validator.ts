// Generated from formwright.runtime.form_validator by `node typescript/build.mjs`. Do not edit.
export const INVALID_FORM_HEADER = "The form is invalid:";
