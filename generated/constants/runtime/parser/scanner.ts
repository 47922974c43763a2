// Generated from formwright.runtime.parser.scanner by `node typescript/build.mjs`. Do not edit.
export const CLOSED_EARLY_ADVICE = "a bracket closes the form too early";
export const ONE_OBJECT_ADVICE = "write the form as one JSON object";
export const OTHER_FORM = {"path": "", "code": "other-form", "message": "Read the form in the preferred code fence, and left out another one."};
export const SKIPPED_REASONING = {"path": "", "code": "reasoning", "message": "Skipped the model's reasoning."};
export const SKIPPED_TEXT = {"path": "", "code": "surrounding-text", "message": "Left out the text around the form."};
export const UNCLOSED_FENCE = {"path": "", "code": "unclosed-fence", "message": "Read a complete form whose code fence is never closed."};
export const UNFINISHED_REASONING = {"path": "", "code": "truncated", "message": "The output stops during reasoning. End it, then send the form."};
export const WORK_UNITS_PER_MARKER = 2;
export const WORK_UNITS_PER_OBJECT = 10;
