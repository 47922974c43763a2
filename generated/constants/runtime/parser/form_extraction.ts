// Generated from formwright.runtime.parser.form_extraction by `node typescript/build.mjs`. Do not edit.
export const ARGUMENT_KEYS = ["arguments", "parameters", "input", "args"];
export const BARE_FIELDS = {"path": "", "code": "wrong-type", "message": "This is only a list of fields. Send one object, with the list as its \"fields\"."};
export const MAX_LISTED_KEYS = 10;
export const MULTIPLE_FORMS = {"path": "", "code": "multiple-forms", "message": "The output holds different forms. Send one form with all the fields."};
export const NAME_WITH_TOKENS = /[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])([\p{L}\p{N}_.:\-]+(?![\p{L}\p{N}_.:\-]))(?=(?<_1>(?:[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:<\|[\p{L}\p{N}_]+(?![\p{L}\p{N}_])\|>[\p{L}\p{N}_ ]*(?![\p{L}\p{N}_ ])|<[^<>]*(?![^<>])>?|\[[\p{L}\p{N}_]+(?![\p{L}\p{N}_])\]))*))\k<_1>[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])/u;
export const OTHER_KEYS_MESSAGE = "Read the form in {0}, and left out the keys beside it, such as {1}.";
export const REPEATED_FORM = {"path": "", "code": "repeated-form", "message": "Read one of several equal forms."};
export const SCHEMA_ECHO = {"path": "", "code": "schema-echo", "message": "This is the schema of a form. Send a form that follows it."};
export const UNWRAPPED = {"path": "", "code": "wrapper", "message": "Took the form out of the call, object or list around it."};
