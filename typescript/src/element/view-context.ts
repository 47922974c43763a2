// Declares what every view inside one element shares.

import type { FieldState, FormStore } from "../store/index.js";
import type { Localizer } from "./localizer.js";

export interface CustomControlContext {
  state: FieldState;
  /** The accessible name. An `aria-labelledby` in the light DOM cannot refer to the label in the shadow root. */
  label: string;
  setValue(value: unknown): void;
  store: FormStore;
}

export interface CustomControl {
  element: HTMLElement;
  update?(state: FieldState): void;
  destroy?(): void;
}

/** By `hints.variant` or by field type. A variant takes precedence. */
export type CustomControls = Record<string, (context: CustomControlContext) => CustomControl>;

export interface ViewContext {
  store: FormStore;
  localizer: Localizer;
  /** The element, which holds custom controls in its light DOM. */
  host: HTMLElement;
  controls?: CustomControls;
  maxUploadBytes?: number;
  /** Returns nodes that are safe to insert for `html`. */
  parseHtml(html: string): Node;
  generateId(): string;
  /** Tells a screen reader of a change that moves no focus. */
  announce(text: string): void;
  /** Advances after `delayMs` if a choice has completed its screen. */
  scheduleAdvance(delayMs: number): void;
}
