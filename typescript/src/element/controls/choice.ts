// Renders listed values as lettered options, as HTML cards, or as a searchable list.

import { isAnswered } from "../../store/index.js";
import { getOptions, isNumeric, toArray } from "../answer-shapes.js";
import { createElement, createIcon } from "../dom.js";
import { embedHtml } from "../embedded-html.js";
import { getText, stringifyValue } from "../localizer.js";
import type { Control, ControlContext } from "./control.js";
import { readNumber } from "./number.js";
import { createOptionSearch } from "./option-search.js";
import { OptionSelection, type SelectableOption } from "./selection.js";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const MAX_OPTIONS_WITHOUT_SEARCH = 12;

/** Returns an option for each value that is not listed, and at least one "Other" if the answer allows it. */
function createUnlistedOptions(context: ControlContext, listedOptions: SelectableOption[]): SelectableOption[] {
  const { view, field, answer, value } = context;
  const listedValues = new Set(listedOptions.map((option) => option.value));
  const values = toArray(value).filter((item) => isAnswered(item) && !listedValues.has(item));
  if (!answer.custom) return values.map((item) => ({ value: item, label: stringifyValue(item) }));
  const label = getText(field.customLabel) ?? view.localizer.formatMessage("other");
  const placeholder = getText(field.customPlaceholder) ?? view.localizer.formatMessage("placeholder.text");
  return (values.length ? values : [""]).map((item) => {
    const attributes = { value: stringifyValue(item), dir: "auto", part: "input", "aria-label": label, placeholder };
    return { value: item, label, customInput: createElement("input.line", attributes) };
  });
}

function renderOption(
  context: ControlContext,
  selection: OptionSelection,
  option: SelectableOption,
  key?: string,
): HTMLElement {
  const { view } = context;
  const { html, customInput } = option;
  const [labelId, detailId] = [view.generateId(), view.generateId()];
  const card = typeof html === "string" && embedHtml(view, html, { scaleToFit: true, lightBackground: true }).element;
  const description = getText(option.description);
  customInput?.addEventListener("input", () => {
    option.value = isNumeric(context.answer) ? readNumber(context, customInput.value) : customInput.value;
    selection.commit();
  });
  return createElement(
    "div.choice",
    { part: "option" },
    card && createElement("div.picture", { id: detailId }, card),
    createElement(
      "label",
      {},
      selection.createInput(option, {
        "aria-labelledby": labelId,
        "aria-describedby": (card || description) && detailId,
      }),
      key && createElement("kbd", { "aria-hidden": "true" }, key),
      createElement(
        "span.option-text",
        {},
        createElement("span", { id: labelId }, view.localizer.renderAuthorText(option.label)),
        description && createElement("small", { id: !card && detailId }, view.localizer.renderAuthorText(description)),
      ),
      createIcon("check"),
    ),
    customInput,
  );
}

function formatCountNote({ view: { localizer }, answer }: ControlContext): string | undefined {
  const { multiple, minItems: min = 0, maxItems: max } = answer;
  if (!multiple) return undefined;
  if (!max) return localizer.formatMessage(min > 1 ? "choose.min" : "choose.any", { n: min });
  const key = min === max ? "choose.exactly" : min > 1 ? "choose.range" : "choose.max";
  return localizer.formatMessage(key, { n: max, min, max });
}

export function createChoiceControl(context: ControlContext, keys = LETTERS): Control {
  const listedOptions = getOptions(context.field, context.answer, context.view.localizer);
  const options = [...listedOptions, ...createUnlistedOptions(context, listedOptions)];
  const selection = new OptionSelection(options, context);
  const hasCards = options.some((option) => typeof option.html === "string");
  const list = selection.createGroup(hasCards ? "choices.cards" : "choices");
  const control = { element: list, note: formatCountNote(context), footerButton: selection.clearButton };
  if (listedOptions.length > MAX_OPTIONS_WITHOUT_SEARCH && !hasCards) {
    const renderRow = (option: SelectableOption) => renderOption(context, selection, option);
    return { ...control, element: createOptionSearch(context, list, options, selection, renderRow) };
  }
  list.append(...options.map((option, index) => renderOption(context, selection, option, keys[index])));
  function handleShortcut(key: string): boolean {
    const option = options[keys.indexOf(key)];
    if (option) selection.toggle(option);
    return Boolean(option);
  }
  return { ...control, handleShortcut };
}
