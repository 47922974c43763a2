// Generated from formwright.runtime.parser.work_budget by `node typescript/build.mjs`. Do not edit.
export const MAX_WORK_UNITS = 400000;
export const TOO_MUCH_WORK = {"path": "", "code": "too-large", "message": "There is too much here to search and repair. Send only the form, as valid JSON."};
