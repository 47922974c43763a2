// Renders one entry of a list answer, or one property of an object answer.

import type { Answer } from "../../store/index.js";
import { createElement } from "../dom.js";
import type { Control, ControlContext, ControlFactory, ErrorTarget } from "./control.js";

export interface Part extends Control, ErrorTarget {}

/** The part is named by its question and by `caption`. */
export function createPart(
  createControl: ControlFactory,
  parent: ControlContext,
  caption: HTMLElement,
  overrides: Pick<ControlContext, "value" | "isRequired" | "setValue"> & { answer: Answer },
): Part {
  const { answer } = overrides;
  caption.id = parent.view.generateId();
  const aria = {
    "aria-labelledby": `${parent.aria["aria-labelledby"]} ${caption.id}`,
    "aria-describedby": parent.aria["aria-describedby"],
  };
  const control = createControl({ ...parent, ...overrides, field: { hints: answer.hints }, aria });
  return { ...control, answer, element: createElement("div.part", {}, caption, control.element, control.footerButton) };
}

export const forwardShortcut = (parts: Iterable<Part>, key: string): boolean =>
  [...parts].find((part) => part.element.matches(":focus-within"))?.handleShortcut?.(key) ?? false;

/** Returns the deepest part that `subpath` names, given each direct part with its own subpath. */
export function findNestedPart(parts: [string, Part][], subpath: string): ErrorTarget | undefined {
  const [prefix = "", part] =
    parts.find(([path]) => subpath.startsWith(path) && /^($|[.[])/.test(subpath.slice(path.length))) ?? [];
  return part?.findPart?.(subpath.slice(prefix.length)) ?? part;
}
