// Generated from formwright.runtime.errors by `node typescript/build.mjs`. Do not edit.
export const CUT_OFF = {"path": "", "code": "truncated", "message": "The reply hit the token limit. Send only the form, shorter if need be."};
export const ELIDED = {"path": "", "code": "elided", "message": "Part of the form is left out with \"...\" or a comment. Write every item in full."};
export const SYNTAX_ERROR_MESSAGE = "The JSON is malformed near `{0}`: {1}.";
export const TOO_DEEP = {"path": "", "code": "too-deep", "message": "The form nests deeper than the limit of 64 levels."};
export const TOO_LARGE = {"path": "", "code": "too-large", "message": "This is over the limit of 4 MiB. Send a shorter form."};
export const TRUNCATED = {"path": "", "code": "truncated", "message": "The output stops before the form ends. Send a complete form, shorter if need be."};
