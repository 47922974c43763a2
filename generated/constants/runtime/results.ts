// Generated from formwright.runtime.results by `node typescript/build.mjs`. Do not edit.
export const FEEDBACK_HEADER = "The form was not shown. Fix this and send the whole form again:";
export const FEEDBACK_OVERFLOW_MESSAGE = "- and {0} more";
export const MAX_FEEDBACK_ERRORS = 10;
