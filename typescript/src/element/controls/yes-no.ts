// Renders a boolean as two options.

import { createChoiceControl } from "./choice.js";
import type { ControlFactory } from "./control.js";

const OPTION_INDEXES: Record<string, number> = { Y: 0, O: 0, 1: 0, N: 1, 2: 1 };

export const createYesNoControl: ControlFactory = (context) => {
  const keys = ["yes", "no"].map((key) => context.view.localizer.formatMessage(key).charAt(0).toUpperCase());
  const control = createChoiceControl(context, keys);
  control.element.classList.add("pair");
  const handleShortcut = (key: string) =>
    control.handleShortcut!(keys.includes(key) ? key : (keys[OPTION_INDEXES[key] ?? -1] ?? ""));
  return { ...control, handleShortcut };
};
