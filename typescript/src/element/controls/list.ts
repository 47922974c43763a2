// Renders a list answer as rows that can be added and removed.

import { isAnswered } from "../../store/index.js";
import { getItemAnswer, toArray } from "../answer-shapes.js";
import { createButton, createElement, createIcon, createIconButton, findFocusTarget, isolateText } from "../dom.js";
import type { Control, ControlContext, ControlFactory } from "./control.js";
import { createPart, findNestedPart, forwardShortcut, type Part } from "./part.js";

export function createListControl(context: ControlContext, createControl: ControlFactory): Control {
  const {
    view: { localizer },
    answer,
  } = context;
  const values = new Map<Part, unknown>();
  const rows = createElement("div.parts");
  let lastRowNumber = 0;
  /** Blank rows are not part of the answer. */
  const getAnsweredParts = () => [...values.keys()].filter((part) => isAnswered(values.get(part)));
  const commitValues = () => context.setValue([...values.values()].filter(isAnswered));

  function addRow(value?: unknown): Part {
    const label = String(++lastRowNumber);
    const part = createPart(createControl, context, createElement("span", { hidden: true }, label), {
      answer: getItemAnswer(answer),
      value,
      isRequired: true,
      setValue(newValue) {
        values.set(part, newValue);
        commitValues();
      },
    });
    const removeButton = createIconButton("cross", localizer.formatMessage("remove", { label }), () => {
      values.delete(part);
      part.element.remove();
      addButton.focus();
      commitValues();
    });
    part.element.classList.add("with-button");
    part.element.append(removeButton);
    values.set(part, value);
    rows.append(part.element);
    return part;
  }

  const addFocusedRow = () => findFocusTarget(addRow().element)?.focus();
  const addButton = createButton(
    "link.add",
    { onclick: addFocusedRow },
    createIcon("plus"),
    isolateText(localizer.formatMessage("add")),
  );
  // Enter in the last row adds another, unless that row is blank.
  rows.onkeydown = (event) => {
    const input = rows.lastElementChild?.querySelector<HTMLInputElement>(
      ":scope > input, :scope > :not(.parts) > input",
    );
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.target !== input || !input?.value || values.size >= (answer.maxItems ?? Infinity)) return;
    event.preventDefault();
    addFocusedRow();
  };
  for (const value of isAnswered(context.value) ? toArray(context.value) : [undefined]) addRow(value);
  return {
    element: createElement("div", {}, rows, addButton),
    handleShortcut: (key) => forwardShortcut(values.keys(), key),
    findPart: (subpath) =>
      findNestedPart(
        getAnsweredParts().map((part, index) => [`[${index}]`, part]),
        subpath,
      ),
  };
}
