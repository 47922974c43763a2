// Renders a range of integers as a slider, with an optional HTML preview.

import { createElement, setText } from "../dom.js";
import { embedHtml } from "../embedded-html.js";
import { type ControlContext, type ControlFactory, createClearButton, omitRequired } from "./control.js";
import { createDigitShortcut, getRange, renderEndLabels } from "./scale.js";

export function getMidpoint(context: Pick<ControlContext, "answer">): number {
  const [minimum, maximum] = getRange(context);
  return Math.round((minimum + maximum) / 2);
}

export const createSliderControl: ControlFactory = (context) => {
  const {
    view,
    field: { previewHtml },
    aria,
  } = context;
  const [min, max] = getRange(context);
  const preview = typeof previewHtml === "string" ? embedHtml(view, "", { lightBackground: true }) : undefined;
  const readout = createElement("span.readout", { "aria-hidden": "true" });
  const readInput = () => selectNumber(input.valueAsNumber);
  const input = createElement("input", {
    ...omitRequired(aria),
    type: "range",
    min,
    max,
    oninput: readInput,
    // A click or Space selects the midpoint, where the thumb of an unanswered slider already is.
    onclick: readInput,
    onkeydown: (event: KeyboardEvent) => {
      if (event.key !== " ") return;
      event.preventDefault();
      readInput();
    },
  });
  const slider = createElement("div.slider", {}, readout, input, renderEndLabels(context, [min, max]));
  const footerButton = context.isRequired ? undefined : createClearButton(context, () => selectNumber(undefined));

  function renderValue(value: unknown): void {
    const isUnanswered = value == null;
    if (footerButton) footerButton.hidden = isUnanswered;
    input.value = String(value ?? getMidpoint(context));
    input.ariaValueText = isUnanswered ? view.localizer.formatMessage("unanswered") : null;
    const fraction = (input.valueAsNumber - min) / (max - min || 1);
    slider.style.setProperty("--fraction", String(fraction));
    slider.classList.toggle("unanswered", isUnanswered);
    setText(readout, String(value ?? "?"));
    if (!preview) return;
    preview.setHtml(
      previewHtml!.replaceAll("{{value}}", input.value).replaceAll("{{percent}}", (100 * fraction).toFixed(2)),
    );
  }

  function selectNumber(number: number | undefined): void {
    renderValue(number);
    context.setValue(number);
  }

  renderValue(context.value);
  const element = createElement("div.scale", {}, preview?.element, slider);
  return { element, footerButton, handleShortcut: createDigitShortcut(context, selectNumber) };
};
