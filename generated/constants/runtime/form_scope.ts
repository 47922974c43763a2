// Generated from formwright.runtime.form_scope by `node typescript/build.mjs`. Do not edit.
export const MAX_FORM_ERRORS = 10000;
export const MAX_RULE_SUGGESTIONS = 20;
export const TOO_MANY_ERRORS = {"path": "", "code": "too-many-errors", "message": "Checking stopped after 10,000 errors."};
