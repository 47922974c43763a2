// Generated from formwright.limits by `node typescript/build.mjs`. Do not edit.
export const MAX_BYTES = 4194304;
export const MAX_DEPTH = 64;
export const MAX_UPLOAD_BYTES = 26214400;
