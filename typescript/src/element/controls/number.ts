// Renders a number as a text input or a stepper.

import { parseNumber } from "../../store/index.js";
import { createButton, createElement, createIconButton, isolateText } from "../dom.js";
import { getText, stringifyValue } from "../localizer.js";
import type { ControlContext, ControlFactory } from "./control.js";

/** Text that is not exactly one number stays text, which the validator rejects. */
export function readNumber({ view }: ControlContext, text: string): unknown {
  const readings = parseNumber(text, view.localizer.numberLocales);
  return readings.length === 1 ? readings[0] : text.trim();
}

function formatRangeNote({ view: { localizer }, answer }: ControlContext): string | undefined {
  const [min, max] = [answer.minimum, answer.maximum].map(
    (bound) => bound != null && localizer.formatNumber(bound as number),
  );
  return min || max
    ? localizer.formatMessage(min && max ? "range" : min ? "range.min" : "range.max", { min, max })
    : undefined;
}

/** Returns the next valid step from `current` in `direction`. */
function computeNextStep({ answer }: ControlContext, current: unknown, direction: number): number | bigint {
  const [minimum, maximum, step] = [answer.minimum ?? -Infinity, answer.maximum ?? Infinity, answer.step ?? 1].map(
    Number,
  ) as [number, number, number];
  if (typeof current === "bigint") return current + BigInt(direction * Math.ceil(step));
  const origin = Number(answer.minimum ?? 0);
  const countSteps = (number: number) => Number(((number - origin) / step).toFixed(9));
  const requestedCount =
    typeof current === "number" ? direction * (Math.floor(direction * countSteps(current)) + 1) : 0;
  const stepCount = Math.max(Math.min(requestedCount, Math.floor(countSteps(maximum))), countSteps(minimum));
  const next = origin + stepCount * step;
  return Number.isInteger(next) ? next : Number(next.toPrecision(15));
}

export const createNumberControl: ControlFactory = (context) => {
  const {
    view: { localizer },
    field,
    answer,
    aria,
  } = context;
  const isStepper = field.hints?.display === "stepper";
  const readingButtons = createElement("div.readings", {
    role: "group",
    "aria-label": localizer.formatMessage("number.readings"),
  });
  let { value } = context;

  /** Asks which number is meant, if the separators in the text have more than one reading. */
  function renderReadings(): void {
    const readings = typeof value === "string" ? parseNumber(value, localizer.numberLocales) : [];
    readingButtons.hidden = readings.length < 2;
    const buttons = readings.map((reading) => {
      const onclick = () => {
        input.focus();
        enterNumber(reading);
      };
      return createButton("secondary", { onclick }, String(reading));
    });
    readingButtons.replaceChildren(isolateText(readingButtons.ariaLabel!), ...buttons);
  }

  function commitValue(newValue: unknown): void {
    value = newValue;
    renderReadings();
    context.setValue(value);
  }

  function enterNumber(number: number | bigint): void {
    input.value = String(number);
    commitValue(number);
  }

  // `type="number"` changes under the mouse wheel and hides text that it cannot parse. Phone keypads have no minus.
  const input = createElement("input.line.short", {
    ...aria,
    part: "input",
    value: stringifyValue(value),
    inputmode: Number(answer.minimum) >= 0 && (answer.integer || answer.type === "integer" ? "numeric" : "decimal"),
    placeholder: getText(field.placeholder) ?? (!isStepper && localizer.formatMessage("placeholder.number")),
    autocomplete: field.hints?.autocomplete ?? "off",
    oninput: () => commitValue(readNumber(context, input.value)),
  });
  renderReadings();

  function renderStepper(): HTMLElement {
    const applyStep = (direction: number) => enterNumber(computeNextStep(context, value, direction));
    input.addEventListener("keydown", (event) => {
      const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      applyStep(direction);
    });
    const decrementButton = createIconButton("minus", localizer.formatMessage("less"), () => applyStep(-1));
    const incrementButton = createIconButton("plus", localizer.formatMessage("more"), () => applyStep(1));
    decrementButton.tabIndex = incrementButton.tabIndex = -1;
    return createElement("div.stepper", {}, decrementButton, input, incrementButton);
  }

  const element = createElement("div", {}, isStepper ? renderStepper() : input, readingButtons);
  return { element, note: formatRangeNote(context) };
};
