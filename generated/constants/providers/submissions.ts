// Generated from formwright.providers.submissions by `node typescript/build.mjs`. Do not edit.
export const ATTACH_MODES = ["native", "omit", "inline-json"];
export const DEFAULT_TOOL_NAME = "formloom_collect";
export const FAILURE_KINDS = ["validation", "cancelled", "timeout"];
export const UNKNOWN_PROVIDER_MESSAGE = "Unknown provider \"{0}\".";
