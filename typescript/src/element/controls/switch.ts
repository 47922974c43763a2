// Renders a boolean as a switch.

import { getOptions } from "../answer-shapes.js";
import { createElement } from "../dom.js";
import { type ControlFactory, omitRequired } from "./control.js";

export const createSwitchControl: ControlFactory = ({ view: { localizer }, field, answer, value, aria, setValue }) => {
  const options = getOptions(field, answer, localizer);
  const caption = createElement("span", { "aria-hidden": "true" });
  const renderCaption = () =>
    caption.replaceChildren(localizer.renderAuthorText(options[input.checked ? 0 : 1]!.label));
  const onchange = () => {
    renderCaption();
    setValue(input.checked);
  };
  // Off is an answer, so the switch is never marked as required.
  const input = createElement("input", {
    ...omitRequired(aria),
    type: "checkbox",
    role: "switch",
    checked: value === true,
    onchange,
  });
  renderCaption();
  return { element: createElement("label.switch", {}, input, caption) };
};
