// Renders a group, a repeated group, or one entry of a repeated group.

import { type FieldState, groupComments } from "../store/index.js";
import { createButton, createElement, createIcon, createIconButton, setText, syncChildren } from "./dom.js";
import { formatError } from "./error-messages.js";
import { type FieldBody, type Prompt, renderHtml, renderPrompt } from "./field-body.js";
import { type FieldView, FieldViewCache } from "./field-view.js";
import type { ViewContext } from "./view-context.js";

function renderError(view: ViewContext, { errorElement }: Prompt, { error, question }: FieldState): void {
  setText(errorElement, error && formatError(error, { answer: question!.answer }, view.localizer));
}

function renderFrame(view: ViewContext, { element, state, entryOwner }: FieldView, ...children: HTMLElement[]): Prompt {
  const prompt = renderPrompt(view, state, !entryOwner && !state.question!.required && "optional");
  element.classList.add("group");
  element.role = "group";
  for (const [name, value] of Object.entries(prompt.aria)) element.setAttribute(name, String(value));
  syncChildren(
    element,
    prompt.element,
    !entryOwner && renderHtml(view, state.field.headerHtml),
    children,
    prompt.errorElement,
  );
  return prompt;
}

/** Adds the entry's number and remove button to its label. Returns the function that updates them. */
function renderEntryHeader(
  view: ViewContext,
  entry: FieldView,
  prompt: Prompt,
  onRemove: () => void,
): (number: number) => void {
  const numberElement = createElement("span");
  const label = prompt.element.querySelector(".label > span")!;
  const removeButton = createIconButton("cross", "", onRemove);
  label.append(numberElement);
  syncChildren(prompt.element, label.parentElement, !entry.state.readOnly && !entry.state.disabled && removeButton);
  entry.element.classList.add("entry");
  return (number) => {
    numberElement.textContent = ` ${number}`;
    removeButton.ariaLabel = view.localizer.formatMessage("remove", { label: label.textContent });
  };
}

export function createGroupBody(view: ViewContext, group: FieldView): FieldBody {
  const {
    state: { field },
    entryOwner,
  } = group;
  const grid = createElement("div.fields");
  const prompt = renderFrame(view, group, grid);
  const renderNumber = entryOwner && renderEntryHeader(view, group, prompt, () => entryOwner.removeEntry(group));
  const [firstField, secondField] = field.fields ?? [];
  // A list of scalars is a repeated group of one field, so the entry and the field would display the same label.
  group.element.classList.toggle("scalar", Boolean(entryOwner) && !secondField && firstField?.label === field.label);
  const comments = groupComments(field.fields ?? []);
  const ids = [...comments].flat(2);
  const cache = new FieldViewCache(view);
  let children: FieldView[] = [];
  return {
    update(state, hasChanged) {
      const previous = children;
      children = ids.map((id) => cache.updateView(`${state.path}.${id}`, group.level + 1, !comments.has(id)));
      if (children.some((child, index) => child !== previous[index])) {
        syncChildren(
          grid,
          children.map((child) => child.element),
        );
        cache.pruneViews();
      }
      if (!hasChanged) return;
      renderNumber?.(entryOwner!.getEntryIndex(group) + 1);
      renderError(view, prompt, state);
    },
    getChildren: () => children,
  };
}

export function createListBody(view: ViewContext, list: FieldView): FieldBody {
  const { store, localizer } = view;
  const { answer } = list.state.question!;
  const container = createElement("div.entries");
  const caption = createElement("span");
  const onclick = () => {
    store.addEntry(list.state.path);
    entries.at(-1)?.focus(true);
  };
  const addButton = createButton("link.add", { onclick }, createIcon("plus"), caption);
  const prompt = renderFrame(view, list, container, addButton);
  const getEntryIndex = (entry: FieldView) => list.state.children.indexOf(entry.state.path);
  const cache = new FieldViewCache(view, {
    getEntryIndex,
    removeEntry(entry) {
      store.removeEntry(list.state.path, getEntryIndex(entry));
      (addButton.hidden ? list.element : addButton).focus();
    },
  });
  let entries: FieldView[] = [];
  return {
    update(state, hasChanged) {
      const previous = entries;
      entries = state.children.map((path) => cache.updateView(path, list.level + 1));
      if (!hasChanged && entries.every((entry, index) => entry === previous[index])) return;
      syncChildren(
        container,
        entries.map((entry) => entry.element),
      );
      cache.pruneViews();
      setText(caption, localizer.formatMessage(entries.length ? "add" : "add.first"));
      addButton.hidden = state.readOnly || state.disabled || entries.length >= (answer.maxItems ?? Infinity);
      renderError(view, prompt, state);
    },
    getChildren: () => entries,
  };
}
