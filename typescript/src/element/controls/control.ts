// Declares the interface between a question and its control.

import type { Answer, Field } from "../../store/index.js";
import { type Attributes, createButton, findFocusTarget } from "../dom.js";
import type { ViewContext } from "../view-context.js";

export interface ControlContext {
  view: ViewContext;
  /** For one part of an array or object answer, it has only `hints`. */
  field: Partial<Field>;
  answer: Answer;
  value: unknown;
  isRequired: boolean;
  isLocked: boolean;
  /** The attributes that name and describe the control. */
  aria: Attributes;
  /** The path changes when an earlier entry of an enclosing group is removed. */
  getPath(): string;
  /** `advanceDelayMs` means that the choice is complete. */
  setValue(value: unknown, advanceDelayMs?: number): void;
}

/** The part of a control that an error belongs to. */
export interface ErrorTarget {
  element: HTMLElement;
  answer: Answer;
}

export interface Control {
  element: HTMLElement;
  note?: string;
  /** Shown beneath the control, where it moves nothing when it appears. */
  footerButton?: HTMLElement;
  /** Returns whether the control used `key`. */
  handleShortcut?(key: string): boolean;
  /** `subpath` is relative to the control, such as `.email` or `[2]`. */
  findPart?(subpath: string): ErrorTarget | undefined;
}

export type ControlFactory = (context: ControlContext) => Control;

/** For roles that do not allow `aria-required`. */
export const omitRequired = (aria: Attributes): Attributes => ({ ...aria, "aria-required": null });

/** Creates the button that clears an optional answer, for a control that has no other way to do so. */
export function createClearButton({ view, value }: ControlContext, onClear: () => void): HTMLElement {
  const onclick = () => {
    onClear();
    findFocusTarget(button.parentElement!)?.focus();
  };
  const button = createButton("link.clear", { hidden: value == null, onclick }, view.localizer.formatMessage("clear"));
  return button;
}
