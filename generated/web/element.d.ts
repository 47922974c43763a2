// Generated from typescript/src by `node typescript/build.mjs`. Do not edit.
export * from "./types/element/index.js";
