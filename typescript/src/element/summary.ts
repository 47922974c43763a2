// Lists a form's answers as text, for the review screen and for the answered state.

import { type Answer, type Field, type FieldState, getOwn, isAnswered, isObject } from "../store/index.js";
import { flattenAnswer, getItemAnswer, getOptions, getPartLabel, isList, toArray } from "./answer-shapes.js";
import { getPickerConfig } from "./controls/date-time.js";
import { createButton, createElement, createIcon, isolateText } from "./dom.js";
import { type Localizer, stringifyValue } from "./localizer.js";
import type { ViewContext } from "./view-context.js";

const SECRET_MASK = "••••••••";

function formatValue(field: Partial<Field>, rawAnswer: Answer, value: unknown, localizer: Localizer): string {
  const answer = flattenAnswer(rawAnswer);
  if (answer.enum || (answer.type === "boolean" && !answer.multiple)) {
    const labels = new Map(getOptions(field, answer, localizer).map((option) => [option.value, option.label]));
    const texts = toArray(value).map((item) => labels.get(item) ?? stringifyValue(item));
    return answer.complete ? texts.map((text, index) => `${index + 1}. ${text}`).join("\n") : texts.join(", ");
  }
  if (isList(answer))
    return toArray(value)
      .map((item) => formatValue(field, getItemAnswer(answer), item, localizer))
      .join("\n");
  if (typeof value === "number" || typeof value === "bigint") return localizer.formatNumber(value);
  if (!isObject(value))
    return getPickerConfig(field, answer) ? localizer.formatDate(String(value)) : stringifyValue(value);
  if (answer.type === "file") return stringifyValue(value.name);
  return Object.entries(value)
    .map(([key, part]) => {
      const message = formatValue({}, getOwn(answer.properties, key) ?? { type: "" }, part, localizer);
      return localizer.formatMessage("about", { label: getPartLabel(answer, key), message });
    })
    .join(", ");
}

/** Returns "" if the field is hidden or unanswered. */
function formatField(view: ViewContext, { kind, field, question, value, visible, children }: FieldState): string {
  const { store, localizer } = view;
  if (!visible || !question) return "";
  if (kind === "value")
    return !isAnswered(value)
      ? ""
      : question.secret
        ? SECRET_MASK
        : formatValue(field, question.answer, value, localizer);
  const lines = children.map((path, index) => {
    const child = store.getField(path)!;
    const text = formatField(view, child).replaceAll("\n", "\n\u2003");
    if (kind === "list") return `${index + 1}. ${text}`;
    const message = child.kind === "value" ? text : `\n\u2003${text}`;
    return text && localizer.formatMessage("about", { label: child.field.label, message });
  });
  return lines.filter(Boolean).join("\n");
}

/** With `onEdit`, each row is a button that leads back to its question. */
export function renderSummary(view: ViewContext, onEdit?: (path: string) => void): HTMLElement {
  const { store, localizer } = view;
  const paths = store.getState().steps.flatMap((step) => step.fields);
  const rows = paths.map((path) => {
    const state = store.getField(path)!;
    const text = formatField(view, state);
    if (!state.question || (state.field.commentOn && !text)) return null;
    const label = createElement("span.summary-label", {}, localizer.renderAuthorText(state.field.label));
    const answer = createElement(
      text ? "span.summary-value" : "span.summary-value.unanswered",
      {},
      isolateText(text || localizer.formatMessage("unanswered")),
    );
    const row = onEdit
      ? createButton("row", { onclick: () => onEdit(path) }, label, " ", answer, createIcon("edit"))
      : createElement("div.row", {}, label, " ", answer);
    return createElement("li", {}, row);
  });
  return createElement("ul.summary", { part: "summary" }, rows);
}
