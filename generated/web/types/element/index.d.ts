import type { ElementSurface } from "./form-stream.js";
export { parseExactJson, stringifyExactJson } from "./exact-json.js";
export type { FormElement, FormElementEvents, FormElementProperties, SubmitDetail } from "./form-element.js";
export type { ElementStream, ElementSurface } from "./form-stream.js";
export type { Messages } from "./localizer.js";
export type { CustomControl, CustomControlContext, CustomControls } from "./view-context.js";
/** Defines the element, unless it is defined already or there is no DOM. `surface` is the default of its elements. */
export declare function defineFormElement(surface?: ElementSurface, { tagName }?: {
    tagName?: string | undefined;
}): void;
