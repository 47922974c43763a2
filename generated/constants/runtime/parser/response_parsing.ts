// Generated from formwright.runtime.parser.response_parsing by `node typescript/build.mjs`. Do not edit.
export const INVALID_ENCODING = {"path": "", "code": "encoding", "message": "The output is not valid UTF-8 text."};
export const NO_FORM_MESSAGE = "There is no form here. A form is one JSON object with a \"fields\" list.";
export const PROVIDER_ERROR_MESSAGE = "The provider reported an error: {0}";
export const UNJOINED_STREAM = {"path": "", "code": "unjoined-stream", "message": "This is the raw body of a streamed response. Join its events with the provider's SDK, feed their text to `create_stream()`, or send the request without streaming."};
