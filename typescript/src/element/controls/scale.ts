// Renders a short range of integers as a row of steps.

import { createElement } from "../dom.js";
import { getText } from "../localizer.js";
import type { ControlContext, ControlFactory } from "./control.js";
import { OptionSelection } from "./selection.js";

const NEXT_DIGIT_TIMEOUT_MS = 900;

export const getRange = ({ answer }: Pick<ControlContext, "answer">) =>
  [Number(answer.minimum), Number(answer.maximum)] as const;

/** Returns a shortcut handler that reads digits typed in quick succession as one number, so that 1 then 0 is 10. */
export function createDigitShortcut(
  context: ControlContext,
  selectNumber: (number: number, advanceDelayMs?: number) => void,
): (key: string) => boolean {
  const [minimum, maximum] = getRange(context);
  const maxMagnitude = Math.max(Math.abs(minimum), Math.abs(maximum));
  let digits = "";
  let lastKeyTime = 0;
  return (key) => {
    if (!/^[\d-]$/.test(key)) return false;
    const isContinuation =
      Date.now() - lastKeyTime < NEXT_DIGIT_TIMEOUT_MS && Math.abs(Number(digits + key)) <= maxMagnitude;
    digits = isContinuation ? digits + key : key;
    lastKeyTime = Date.now();
    // Adding zero turns -0 into 0.
    const number = Number(digits) + 0;
    const acceptsNextDigit = number && Math.abs(number) * 10 <= maxMagnitude;
    if (number >= minimum && number <= maximum)
      selectNumber(number, acceptsNextDigit ? NEXT_DIGIT_TIMEOUT_MS : undefined);
    return true;
  };
}

export function renderEndLabels(
  { view, field }: ControlContext,
  fallbacks: readonly number[] = [],
): HTMLElement | false {
  const labels = [field.minLabel, field.maxLabel].map(
    (label, index) => getText(label) ?? String(fallbacks[index] ?? ""),
  );
  const spans = labels.map((label) => createElement("span", {}, view.localizer.renderAuthorText(label)));
  return labels.some(Boolean) && createElement("p.ends", {}, spans);
}

export const createScaleControl: ControlFactory = (context) => {
  const { minLabel, maxLabel } = context.field;
  const [minimum, maximum] = getRange(context);
  const count = maximum - minimum + 1;
  const options = Array.from({ length: count }, (_, index) => ({
    value: minimum + index,
    label: String(minimum + index),
  }));
  const selection = new OptionSelection(options, context);
  const row = selection.createGroup("steps");
  row.style.setProperty("--count", String(count));
  row.style.setProperty("--per-row", String(count > 7 ? Math.ceil(count / 2) : count));
  for (const option of options) {
    const endLabel = getText(option.value === minimum ? minLabel : option.value === maximum && maxLabel);
    const input = selection.createInput(option, { "aria-label": endLabel && `${option.label}, ${endLabel}` });
    row.append(createElement("label.step", { dir: "ltr", part: "option" }, input, option.label));
  }
  return {
    element: createElement("div.scale", {}, row, renderEndLabels(context)),
    footerButton: selection.clearButton,
    handleShortcut: createDigitShortcut(context, (number, delayMs) =>
      selection.toggle(options[number - minimum]!, true, delayMs),
    ),
  };
};
