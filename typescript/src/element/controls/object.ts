// Renders an object answer as one control for each property.

import { isAnswered, isObject } from "../../store/index.js";
import { getPartLabel } from "../answer-shapes.js";
import { createElement } from "../dom.js";
import type { Control, ControlContext, ControlFactory } from "./control.js";
import { createPart, findNestedPart, forwardShortcut, type Part } from "./part.js";

export function createObjectControl(context: ControlContext, createControl: ControlFactory): Control {
  const { view, answer, value } = context;
  const values = new Map(Object.entries(isObject(value) ? value : {}));
  const partsByPath = Object.entries(answer.properties ?? {}).map(([key, partAnswer]): [string, Part] => {
    const caption = createElement("span.caption", {}, view.localizer.renderAuthorText(getPartLabel(answer, key)));
    const part = createPart(createControl, context, caption, {
      answer: partAnswer,
      value: values.get(key),
      isRequired: Boolean(context.isRequired && answer.required?.includes(key)),
      setValue(partValue) {
        if (isAnswered(partValue)) values.set(key, partValue);
        else values.delete(key);
        context.setValue(values.size ? Object.fromEntries(values) : undefined);
      },
    });
    return [`.${key}`, part];
  });
  const parts = partsByPath.map(([, part]) => part);
  return {
    element: createElement(
      "div.parts",
      {},
      parts.map((part) => part.element),
    ),
    handleShortcut: (key) => forwardShortcut(parts, key),
    findPart: (subpath) => findNestedPart(partsByPath, subpath),
  };
}
