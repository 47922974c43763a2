// Generated from formwright.providers.attachments by `node typescript/build.mjs`. Do not edit.
export const MAX_JPEG_SEGMENTS = 1000;
