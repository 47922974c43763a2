// Selects a control from the shape of an answer, which is how a host's own type gets one.

import type { Answer, Field, Question } from "../../store/index.js";
import { flattenAnswer, isList, isNumeric } from "../answer-shapes.js";
import { createChoiceControl } from "./choice.js";
import type { ControlFactory } from "./control.js";
import { createDateTimeControl, getPickerConfig } from "./date-time.js";
import { createFileControl } from "./file.js";
import { createListControl } from "./list.js";
import { createNumberControl } from "./number.js";
import { createObjectControl } from "./object.js";
import { createRankControl } from "./rank.js";
import { createScaleControl, getRange } from "./scale.js";
import { createSliderControl, getMidpoint } from "./slider.js";
import { createSwitchControl } from "./switch.js";
import { createTextControl } from "./text.js";
import { createYesNoControl } from "./yes-no.js";

const MAX_SCALE_STEPS = 11;

function selectNumberControl(field: Partial<Field>, answer: Answer, value: unknown): ControlFactory {
  const [minimum, maximum] = getRange({ answer });
  const isIntegerRange =
    answer.type === "integer" && (answer.step ?? 1) === 1 && [minimum, maximum].every(Number.isSafeInteger);
  // Only a text input can display a prefilled value that is out of range.
  const isInRange = value == null || (Number.isInteger(value) && Number(value) >= minimum && Number(value) <= maximum);
  if (!isIntegerRange || !isInRange) return createNumberControl;
  const isShortRange = maximum - minimum < MAX_SCALE_STEPS;
  if (isShortRange && field.previewHtml == null) return createScaleControl;
  return isShortRange || field.type === "scale" ? createSliderControl : createNumberControl;
}

function selectControl(field: Partial<Field>, answer: Answer, value: unknown): ControlFactory {
  if (answer.type === "file") return createFileControl;
  if (answer.enum) return answer.complete ? createRankControl : createChoiceControl;
  if (isList(answer)) return (context) => createListControl(context, createControl);
  if (answer.type === "object") return (context) => createObjectControl(context, createControl);
  if (answer.type === "boolean") {
    // A switch cannot display the absence of an answer.
    return field.hints?.display === "toggle" && typeof value === "boolean" ? createSwitchControl : createYesNoControl;
  }
  if (isNumeric(answer)) return selectNumberControl(field, answer, value);
  return getPickerConfig(field, answer) ? createDateTimeControl : createTextControl;
}

export const createControl: ControlFactory = (context) => {
  const answer = flattenAnswer(context.answer);
  return selectControl(context.field, answer, context.value)({ ...context, answer });
};

/** A switch starts off. A required ranking or previewed slider starts with the value that it displays. */
export function getImpliedValue(field: Field, { answer, required }: Question): unknown {
  if (answer.type === "boolean" && !answer.multiple) return field.hints?.display === "toggle" ? false : undefined;
  if (!required) return undefined;
  const factory = selectControl(field, answer, undefined);
  if (factory === createRankControl) return [...answer.enum!];
  return factory === createSliderControl && field.previewHtml != null ? getMidpoint({ answer }) : undefined;
}
