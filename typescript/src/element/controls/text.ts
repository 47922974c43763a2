// Renders a string as a text input, a password input or a text area.

import { getOwn } from "../../store/index.js";
import { createElement, createIconButton } from "../dom.js";
import { getText, stringifyValue } from "../localizer.js";
import type { ControlFactory } from "./control.js";

// Not `type="email"`, whose value has the domain converted to ASCII.
const INPUT_MODES: Record<string, string> = { email: "email", uri: "url", url: "url" };

export const createTextControl: ControlFactory = ({ view: { localizer }, field, answer, value, aria, setValue }) => {
  const { display, rows, autocomplete, variant } = field.hints ?? {};
  const text = stringifyValue(value);
  const isPassword = display === "password";
  // A single-line input would drop the line breaks of a prefilled value.
  const isMultiline = display === "textarea" || (!isPassword && /[\r\n]/.test(text));
  const addressMode = getOwn(INPUT_MODES, answer.format ?? "");
  const isVerbatim = Boolean(addressMode || isPassword || variant === "json");
  const input = createElement(isMultiline ? "textarea.line" : "input.line", {
    ...aria,
    part: "input",
    dir: variant === "json" ? "ltr" : "auto",
    type: isPassword && "password",
    inputmode: variant === "decimal" ? variant : addressMode,
    placeholder:
      getText(field.placeholder) ??
      localizer.formatMessage(`placeholder.${variant === "decimal" ? "number" : (addressMode ?? "text")}`),
    autocomplete: autocomplete ?? "off",
    autocapitalize: isVerbatim && "off",
    spellcheck: isVerbatim && "false",
    oninput: () => setValue(readValue()),
  });
  input.value = text;
  const initialText = input.value;

  function readValue(): unknown {
    // The browser normalizes line endings, so an edit that is undone must restore the value and not the text.
    if (input.value === initialText && typeof value === "string") return value;
    return addressMode ? input.value.trim() : input.value;
  }

  input.classList.toggle("code", variant === "json");
  if (input instanceof HTMLTextAreaElement) {
    input.rows = Math.min(Math.max(Number(rows), 1) || 3, 20);
    input.style.setProperty("--rows", String(input.rows));
    return { element: input };
  }
  if (!isPassword) return { element: input };

  const revealButton = createIconButton("eye", localizer.formatMessage("reveal"), () => {
    input.type = input.type === "text" ? "password" : "text";
    revealButton.ariaPressed = String(input.type === "text");
  });
  revealButton.ariaPressed = "false";
  return { element: createElement("div.with-button", {}, input, revealButton) };
};
