// Generated from formwright.runtime.parser.repairs by `node typescript/build.mjs`. Do not edit.
export const CONFLICTING_LOCATIONS_MESSAGE = "It differs from `{0}.{1}`. Write it once, inside `{0}`.";
export const CONFLICTING_SPELLINGS_MESSAGE = "It is given in two spellings, with different values. Write it once.";
export const ELLIPSIS = /[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:\.\.\.|…|etc\.?$)/u;
export const ENUM_CASE_MESSAGE = "Read {0} as {1}.";
export const FILLER_MESSAGE = "Left out an optional key that was null or empty.";
export const MISSING_VERSION_MESSAGE = "Took the version to be {0}.";
export const MOVED_KEY_MESSAGE = "Moved it into `{0}`.";
export const NUMBER_AS_TEXT_MESSAGE = "Read a number as text.";
export const OPENINGS = {"array": /[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])\[/u, "object": /[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])\{[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:["'“}]|[\p{L}\p{N}_]+(?![\p{L}\p{N}_])[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]):)/u};
export const QUOTED_JSON = {"path": "", "code": "quoted-json", "message": "Decoded JSON that was sent as a string."};
export const QUOTED_VALUE_MESSAGE = "Read {0} as {1}.";
export const RENAMED_KEY_MESSAGE = "Read it as `{0}`.";
export const SHORTHAND_MESSAGE = "Read a string as both {0}.";
