// Classifies a resolved `answer`, which is all that the element knows of a host's own type.

import { type Answer, type Field, type FieldOption, getOwn } from "../store/index.js";
import { getText, type Localizer, stringifyValue } from "./localizer.js";

export const isList = (answer: Answer): boolean => Boolean(answer.multiple) || answer.type === "array";

export const isNumeric = (answer: Answer): boolean => answer.type === "number" || answer.type === "integer";

export const toArray = (value: unknown): unknown[] => [value ?? []].flat();

export const getItemAnswer = (answer: Answer): Answer =>
  answer.multiple ? { ...answer, multiple: false } : (answer.items ?? { type: "string" });

export const getPartLabel = (answer: Answer, key: string): string =>
  getOwn(answer.properties, key)?.label ?? getOwn(answer.labels, key) ?? key.replaceAll("_", " ");

/** To a respondent, an array of listed values or of files is one control that takes several. */
export function flattenAnswer(answer: Answer): Answer {
  const { items, ...constraints } = answer;
  const isFlat = items && (items.enum || items.type === "file") && !items.multiple;
  return isFlat ? { ...constraints, ...items, multiple: true } : answer;
}

/** Returns each allowed value with its label. A host's type may list values without labels. */
export function getOptions(field: Partial<Field>, answer: Answer, localizer: Localizer): FieldOption[] {
  if (answer.type === "boolean") {
    return [
      { value: true, label: getText(field.yesLabel) ?? localizer.formatMessage("yes") },
      { value: false, label: getText(field.noLabel) ?? localizer.formatMessage("no") },
    ];
  }
  const options = new Map((toArray(field.options) as FieldOption[]).map((option) => [option?.value, option]));
  return (answer.enum ?? []).map((value) => {
    const option = options.get(value);
    return { ...option, value, label: getText(option?.label) ?? stringifyValue(value) };
  });
}
