// Declares what a field view displays, and renders the parts that all kinds of field share.

import type { FieldState } from "../store/index.js";
import { type Attributes, createElement } from "./dom.js";
import { embedHtml } from "./embedded-html.js";
import type { FieldView } from "./field-view.js";
import { getText } from "./localizer.js";
import type { ViewContext } from "./view-context.js";

export interface FieldBody {
  /** Called after every change of the store. `hasChanged` is whether `state` is a new snapshot. */
  update?(state: FieldState, hasChanged: boolean): void;
  handleShortcut?(key: string): boolean;
  getFocusTarget?(): HTMLElement | null;
  getChildren?(): FieldView[];
  destroy?(): void;
}

export const renderHtml = (view: ViewContext, html: unknown): HTMLElement | false =>
  typeof html === "string" && embedHtml(view, html).element;

export interface Prompt {
  element: HTMLElement;
  errorElement: HTMLElement;
  aria: Attributes;
}

/** Renders a question's label and description. `tagKey` is the message beside the label, if any. */
export function renderPrompt(view: ViewContext, { field }: FieldState, tagKey: string | false): Prompt {
  const { localizer } = view;
  const id = view.generateId();
  const description = getText(field.description);
  const element = createElement(
    "div.prompt",
    {},
    createElement(
      "h2.label",
      { part: "label" },
      createElement("span", { id }, localizer.renderAuthorText(field.label)),
      tagKey && [" ", createElement("span.tag", {}, localizer.formatMessage(tagKey))],
    ),
    description &&
      createElement(
        "p.description",
        { id: `${id}-description`, part: "description" },
        localizer.renderAuthorText(description),
      ),
  );
  return {
    element,
    errorElement: createElement("p.error", { id: `${id}-error`, role: "alert", part: "error" }),
    aria: { "aria-labelledby": id, "aria-describedby": `${id}-description ${id}-note ${id}-error` },
  };
}

export function createContentBody(view: ViewContext, { element, state: { field } }: FieldView): FieldBody {
  const description = getText(field.description);
  const { localizer } = view;
  element.classList.add("content");
  Object.assign(element, { role: "group", ariaLabel: field.label });
  const children = [
    typeof field.html !== "string" &&
      createElement("p.label", { part: "label" }, localizer.renderAuthorText(field.label)),
    description && createElement("p.description", { part: "description" }, localizer.renderAuthorText(description)),
    renderHtml(view, field.headerHtml),
    renderHtml(view, field.html),
  ];
  element.append(...children.filter((child) => child instanceof Node));
  return {};
}
