// Generated from formwright.runtime.intrinsics by `node typescript/build.mjs`. Do not edit.
export const LIST_OF_STRINGS = /[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])\[[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:["'][^]*["'][\p{space}\x1c-\x1f,]*(?![\p{space}\x1c-\x1f,]))?\][\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])/u;
export const MAX_QUOTED_VALUES = 20;
export const MIN_INDEXED_LENGTH = 32;
