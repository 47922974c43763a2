// Generated from formwright.runtime.answers.visibility by `node typescript/build.mjs`. Do not edit.
export const MAX_GROUP_STEPS = 200000;
export const TOO_MANY_ENTRIES = {"path": "", "code": "too-large", "message": "The groups' entries exceed 200,000 fields in all."};
