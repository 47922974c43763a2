// Generated from formwright.runtime.json_decoder by `node typescript/build.mjs`. Do not edit.
export const DUPLICATE_KEY_MESSAGE = "One object has the key {0} twice. Write it once.";
export const NOT_JSON_MESSAGE = "A form must be JSON data: {0}.";
export const ORJSON_MAX_DEPTH = 254;
