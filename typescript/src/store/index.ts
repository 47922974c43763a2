// Exports the headless form store.

export { createFormStore, type FormStore, type UploadOptions } from "./form-store.js";
export { parseNumber } from "./numbers.js";
export { groupComments, planSections, planSteps } from "./steps.js";
export type * from "./types.js";
export { readInlineFile } from "./uploads.js";
export { getOwn, isAnswered, isJsonEqual, isObject } from "./values.js";
