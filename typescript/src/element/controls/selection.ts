// Keeps a set of radio buttons or checkboxes in step with an answer.

import { type FieldOption, isAnswered } from "../../store/index.js";
import { toArray } from "../answer-shapes.js";
import { type Attributes, createElement } from "../dom.js";
import { type ControlContext, createClearButton, omitRequired } from "./control.js";

const ADVANCE_DELAY_MS = 350;

export interface SelectableOption extends FieldOption {
  /** The text input of an "Other" option. */
  customInput?: HTMLInputElement;
}

export class OptionSelection {
  readonly clearButton?: HTMLElement;
  /** In the order in which they were selected. */
  selectedOptions: SelectableOption[];
  readonly #context: ControlContext;
  readonly #name: string;
  readonly #inputs = new Map<SelectableOption, HTMLInputElement>();

  constructor(options: SelectableOption[], context: ControlContext) {
    this.#context = context;
    this.#name = context.view.generateId();
    const optionsByValue = new Map(options.map((option) => [option.value, option]));
    this.selectedOptions = toArray(context.value).flatMap((value) => optionsByValue.get(value) ?? []);
    if (context.isRequired || context.answer.multiple) return;
    this.clearButton = createClearButton(context, () => {
      this.selectedOptions = [];
      this.commit();
    });
  }

  isSelected(option: SelectableOption): boolean {
    return this.selectedOptions.includes(option);
  }

  commit(advanceDelayMs?: number): void {
    const selected = new Set(this.selectedOptions);
    for (const [option, input] of this.#inputs) input.checked = selected.has(option);
    if (this.clearButton) this.clearButton.hidden = !selected.size;
    const values = [...new Set(this.selectedOptions.map((option) => option.value))].filter(isAnswered);
    this.#context.setValue(this.#context.answer.multiple ? values : values[0], advanceDelayMs);
  }

  /** `isFinal` is false for the arrow keys, which pass over options on their way to another. */
  toggle(option: SelectableOption, isFinal = true, advanceDelayMs = ADVANCE_DELAY_MS): void {
    const { multiple } = this.#context.answer;
    const otherOptions = multiple ? this.selectedOptions.filter((other) => other !== option) : [];
    this.selectedOptions = multiple && this.isSelected(option) ? otherOptions : [...otherOptions, option];
    this.commit(isFinal && !multiple && !option.customInput ? advanceDelayMs : undefined);
    if (isFinal && this.isSelected(option)) option.customInput?.focus();
  }

  createInput(option: SelectableOption, attributes: Attributes): HTMLInputElement {
    const { multiple } = this.#context.answer;
    const input = createElement("input", {
      ...attributes,
      name: this.#name,
      type: multiple ? "checkbox" : "radio",
      checked: this.isSelected(option),
      onclick: (event: MouseEvent) => this.toggle(option, multiple || event.detail > 0),
    });
    this.#inputs.set(option, input);
    return input;
  }

  /** The group takes the focus as a whole when its screen opens, so that no option looks selected. */
  createGroup(classes: string): HTMLElement {
    const { answer, aria } = this.#context;
    const attributes = answer.multiple ? { ...omitRequired(aria), role: "group" } : { ...aria, role: "radiogroup" };
    return createElement(`div.${classes}`, { ...attributes, tabindex: -1 });
  }
}
