// Generated from formwright.runtime.error_messages by `node typescript/build.mjs`. Do not edit.
export const BLANK_MESSAGE = "This is blank. Write something here.";
export const HINT_AS_TYPE_MESSAGE = "Write \"type\": \"{0}\" with \"{1}\": {2}.";
export const KEYWORD_MESSAGES = {"minimum": ["out-of-range", "Write {0} or more."], "maximum": ["out-of-range", "Write {0} or less."], "exclusiveMinimum": ["out-of-range", "Write more than {0}."], "exclusiveMaximum": ["out-of-range", "Write less than {0}."], "minLength": ["wrong-length", "Write at least {0} characters."], "maxLength": ["wrong-length", "Write at most {0} characters."], "pattern": ["wrong-format", "Write text that matches {0}."], "const": ["unknown-value", "Write {0}."]};
export const LIST_DESCRIPTION = "a list, each item {0}";
export const MISMATCH_MESSAGE = "{0} does not fit here. {1}";
export const TYPE_DESCRIPTIONS = {"string": "a string", "integer": "a whole number", "number": "a number", "boolean": "true or false", "array": "a list", "object": "an object"};
export const WRITE_MESSAGE = "Write {0}.";
export const WRITE_QUOTED_MESSAGE = "Write {0}, in quotes.";
