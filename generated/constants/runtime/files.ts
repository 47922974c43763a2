// Generated from formwright.runtime.files by `node typescript/build.mjs`. Do not edit.
export const CONTENT_KEYS = {"inline": "dataUrl", "remote": "url"};
