// Renders a date, a time or both as the browser's own picker.

import { type Answer, type Field, getOwn, isAnswered } from "../../store/index.js";
import { createElement } from "../dom.js";
import { getText, stringifyValue } from "../localizer.js";
import type { ControlFactory } from "./control.js";
import { createTextControl } from "./text.js";

interface PickerConfig {
  type: "date" | "time" | "datetime-local";
  hasSeconds?: boolean;
  hasOffset?: boolean;
}

const INSTANT: PickerConfig = { type: "datetime-local", hasSeconds: true, hasOffset: true };
const FORMAT_PICKERS: Record<string, PickerConfig> = {
  date: { type: "date" },
  time: { type: "time" },
  datetime: INSTANT,
};
const VARIANT_PICKERS: Record<string, PickerConfig> = {
  "date-time": INSTANT,
  "date-time-local": { type: "datetime-local", hasSeconds: true },
  "time-local": { type: "time", hasSeconds: true },
};

/** A partly typed date has no value, yet it must not count as unanswered. */
const INCOMPLETE_VALUE = "?";

export const getPickerConfig = (field: Partial<Field>, answer: Answer): PickerConfig | undefined =>
  getOwn(FORMAT_PICKERS, answer.format ?? "") ?? getOwn(VARIANT_PICKERS, field.hints?.variant ?? "");

function toLocalTime(instant: string): string {
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toJSON() ?? "";
}

function formatUtcOffset(localTime: string): string {
  const minutes = -Math.round(new Date(localTime).getTimezoneOffset());
  return (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 60_000).toJSON()?.slice(11, 16);
}

export const createDateTimeControl: ControlFactory = (context) => {
  const { field, answer, value, aria, setValue } = context;
  const { type, hasSeconds, hasOffset } = getPickerConfig(field, answer)!;
  const toInputText = (text: string) => (hasOffset ? toLocalTime(text) : text).replace(/(:\d\d)\.\d+Z?$/, "$1");
  const toBound = (bound: unknown) => (typeof bound === "string" && !hasOffset ? bound : undefined);

  function readValue(): unknown {
    if (input.validity.badInput) return INCOMPLETE_VALUE;
    if (!input.value) return undefined;
    // The input cannot hold a prefilled value's offset or fraction of a second.
    if (input.value === initialText) return value;
    const text = hasSeconds ? input.value.replace(/(^|T)\d\d:\d\d$/, "$&:00") : input.value;
    return hasOffset ? text + formatUtcOffset(text) : text;
  }

  const commitValue = () => setValue(readValue());
  const input = createElement("input.line.short", {
    ...aria,
    type,
    part: "input",
    min: toBound(answer.minimum),
    max: toBound(answer.maximum) ?? (type !== "time" && `9999-12-31${type === "date" ? "" : "T23:59"}`),
    value: toInputText(stringifyValue(value)),
    oninput: commitValue,
    // Typing part of a date fires no input event.
    onkeyup: commitValue,
  });
  const initialText = input.value;
  const isDisplayable = initialText || !isAnswered(value) || value === INCOMPLETE_VALUE;
  return isDisplayable
    ? { element: input, note: type === "date" ? getText(field.placeholder) : undefined }
    : createTextControl(context);
};
