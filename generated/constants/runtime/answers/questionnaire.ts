// Generated from formwright.runtime.answers.questionnaire by `node typescript/build.mjs`. Do not edit.
export const ANSWERS_NOT_JSON_MESSAGE = "The answers must be JSON: {0}.";
export const ANSWERS_NOT_OBJECT_MESSAGE = "The answers must be an object keyed by field id, not {0}.";
export const ANSWERS_TOO_LARGE = {"path": "", "code": "too-large", "message": "The answers exceed 4 MiB, not counting files."};
export const ID_SUGGESTION_MESSAGE = "{0} Did you mean \"{1}\"?";
export const MAX_ID_SUGGESTIONS = 10;
export const MAX_UNKNOWN_IDS = 100;
