// Exports what a validator.js that only checks answers calls: prepareForm, and every intrinsic of the rule language.

export { formatSize, isAccepted, isFile } from "./answers/files.js";
export { prepareForm } from "./answers/prepared-form.js";
export { listComparisons } from "./conditions.js";
export { hasFormat } from "./dates.js";
export { hasIntegerInRange, isOnStep } from "./decimals.js";
export { formatText, quoteValue } from "./errors.js";
export * from "./intrinsics.js";
export { isJsonEqual as isEqual, isNumber, isObject } from "./json-values.js";
export { countCodePoints, isWellFormed } from "./text.js";
