// Generated from formwright.providers.response_parser by `node typescript/build.mjs`. Do not edit.
export const STOP_MESSAGE = "The provider stopped the reply: {0}.";
