// Defines <formwright-form> for a host's own page.

import en from "../../../templates/web/locales/element/en.json" with { type: "json" };
import fr from "../../../templates/web/locales/element/fr.json" with { type: "json" };
import { createFormElementClass, type FormElementConfig } from "./form-element.js";
import type { ElementSurface } from "./form-stream.js";
import { sanitizeHtml } from "./sanitizer.js";

export { parseExactJson, stringifyExactJson } from "./exact-json.js";
export type { FormElement, FormElementEvents, FormElementProperties, SubmitDetail } from "./form-element.js";
export type { ElementStream, ElementSurface } from "./form-stream.js";
export type { Messages } from "./localizer.js";
export type { CustomControl, CustomControlContext, CustomControls } from "./view-context.js";

const configs = new Map<string, FormElementConfig>();

/** Defines the element, unless it is defined already or there is no DOM. `surface` is the default of its elements. */
export function defineFormElement(surface?: ElementSurface, { tagName = "formwright-form" } = {}): void {
  if (typeof customElements === "undefined") return;
  const config = configs.get(tagName) ?? { surface, locales: { en, fr }, parseHtml: sanitizeHtml };
  config.surface ??= surface;
  if (surface && surface !== config.surface) {
    throw new Error(
      `<${tagName}> is defined for another surface. Pass another tagName, or set the element's surface property.`,
    );
  }
  configs.set(tagName, config);
  if (!customElements.get(tagName)) customElements.define(tagName, createFormElementClass(config));
}
