// Renders a question with its control and its error.

import { type FieldState, type FormStore, getOwn, isAnswered } from "../store/index.js";
import type { Control } from "./controls/control.js";
import { createControl } from "./controls/index.js";
import { createElement, findFocusTarget, isolateText, setText, syncChildren } from "./dom.js";
import { formatError } from "./error-messages.js";
import { type FieldBody, renderHtml, renderPrompt } from "./field-body.js";
import type { FieldView } from "./field-view.js";
import type { CustomControl, ViewContext } from "./view-context.js";

/** Returns the label of the field that `validation.notBefore` names: a sibling, or else a field further out. */
function findEarlierLabel(store: FormStore, { field, path }: FieldState): string | undefined {
  const id = field.validation?.notBefore;
  const scopes = [...path.matchAll(/\./g)].map(({ index }) => path.slice(0, index + 1)).reverse();
  return [...scopes, ""].map((scope) => store.getField(scope + id)?.field.label).find(Boolean);
}

export function createQuestionBody(view: ViewContext, fieldView: FieldView): FieldBody {
  const { store, localizer } = view;
  const { field, value: initialValue, readOnly, disabled } = fieldView.state;
  const { answer, required: isRequired } = fieldView.state.question!;
  const isLocked = readOnly || disabled;
  const isSwitch = field.hints?.display === "toggle" && typeof initialValue === "boolean";
  const prompt = renderPrompt(
    view,
    fieldView.state,
    isLocked ? "locked" : !isRequired && !field.commentOn && !isSwitch && "optional",
  );
  const { errorElement, aria } = prompt;
  const header = renderHtml(view, field.headerHtml);
  const response = createElement("fieldset.response", { disabled: isLocked, role: "none", part: "control" });
  const getPath = () => fieldView.state.path;
  let control: Control;
  let customControl: CustomControl | undefined;
  /** The value that `control` displays. Any other value comes from outside, such as from another tab. */
  let displayedValue: unknown;
  let invalidElements: Element[] = [];

  function setValue(value: unknown, advanceDelayMs?: number): void {
    if (value !== displayedValue && (isAnswered(value) || isAnswered(displayedValue))) {
      displayedValue = value ?? undefined;
      store.setValue(getPath(), value);
    }
    if (advanceDelayMs) view.scheduleAdvance(advanceDelayMs);
  }

  function mountCustomControl(): Control | undefined {
    const factory = getOwn(view.controls, field.hints?.variant ?? "") ?? getOwn(view.controls, field.type);
    if (!factory) return undefined;
    const name = view.generateId();
    customControl = factory({
      state: fieldView.state,
      label: field.label,
      setValue: (value) => store.setValue(getPath(), value),
      store,
    });
    customControl.element.slot = name;
    view.host.append(customControl.element);
    return { element: createElement("div", { ...aria, role: "group" }, createElement("slot", { name })) };
  }

  function renderControl(value: unknown): void {
    displayedValue = value;
    const controlAria = { ...aria, "aria-required": isRequired && "true" };
    control =
      mountCustomControl() ??
      createControl({ view, field, answer, value, isRequired, isLocked, aria: controlAria, getPath, setValue });
    const note =
      !isLocked &&
      control.note &&
      createElement("p.note", { id: `${aria["aria-labelledby"]}-note` }, isolateText(control.note));
    syncChildren(response, header, control.element, note, errorElement, !isLocked && control.footerButton);
  }

  function renderError(state: FieldState): void {
    const { error, path, value } = state;
    if (!error && !errorElement.firstChild) return;
    const part = error && control.findPart?.(error.path.slice(path.length));
    const subject = { answer: part?.answer ?? answer, value, earlierLabel: findEarlierLabel(store, state) };
    setText(errorElement, error && formatError(error, subject, localizer));
    // After the part and not inside it, so that the part's remove button stays centered on its input.
    const predecessor = part?.element ?? response.querySelector(":scope > .note") ?? control.element;
    if (predecessor.nextSibling !== errorElement) predecessor.after(errorElement);
    for (const element of invalidElements) element.ariaInvalid = null;
    const scope = error && (part?.element ?? (control.findPart ? undefined : response));
    invalidElements = [...(scope?.querySelectorAll(`[aria-labelledby^="${aria["aria-labelledby"]}"]`) ?? [])];
    for (const element of invalidElements) element.ariaInvalid = "true";
  }

  renderControl(initialValue);
  fieldView.element.classList.toggle("disabled", disabled);
  fieldView.element.append(prompt.element, response);
  return {
    update(state, hasChanged) {
      if (!hasChanged) return;
      if (customControl) customControl.update?.(state);
      else if (state.value !== displayedValue) renderControl(state.value);
      renderError(state);
    },
    handleShortcut: (key) => !isLocked && Boolean(control.handleShortcut?.(key)),
    getFocusTarget() {
      if (isLocked) return null;
      const invalidPart = errorElement.previousElementSibling?.closest(".part");
      const container = customControl?.element ?? (errorElement.firstChild && invalidPart) ?? response;
      return container.matches("input, textarea, select, button, [tabindex]")
        ? (container as HTMLElement)
        : findFocusTarget(container);
    },
    destroy() {
      customControl?.destroy?.();
      customControl?.element.remove();
    },
  };
}
