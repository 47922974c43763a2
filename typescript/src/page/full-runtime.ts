// Exports the page together with every intrinsic, for a surface whose rules call one that index.ts omits.

export * from "../runtime/answer-exports.js";
export { startPage } from "./index.js";
