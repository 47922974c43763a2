// Hosts the element on the form server's page. The page's validator module imports its runtime from this bundle.

import { createStyleSheet } from "../element/dom.js";
import { createFormElementClass } from "../element/form-element.js";
import type { Surface } from "../store/index.js";
import { uploadFile } from "./api.js";
import { handleDecline } from "./decline.js";
import { syncHistory } from "./history.js";
import css from "./page.css";
import { localizer, pageData } from "./page-data.js";
import { handleSubmissions } from "./submission.js";

// What the built-in spec calls. The server selects full-runtime.ts for a validator that calls anything else.
export {
  compareValues,
  containsAll,
  containsValue,
  countCodePoints,
  formatSize,
  formatText,
  getAnswerKind,
  hasDuplicates,
  hasFormat,
  hasOnlyKeys,
  indexValues,
  isAccepted,
  isEqual,
  isFile,
  isInteger,
  isNumber,
  isObject,
  isOnStep,
  isUnanswered,
  isWellFormed,
  joinKeys,
  lowerAscii,
  matchesPattern,
  prepareForm,
  quoteValue,
  searchPattern,
} from "../runtime/answer-exports.js";

/** The server has sanitized `html`, and the page's Content-Security-Policy blocks scripts and requests as well. */
const parseHtml = (html: string): Node =>
  Object.assign(document.createElement("template"), { innerHTML: html }).content;

export function startPage(surface: Surface): void {
  document.adoptedStyleSheets = [createStyleSheet(css)];
  const locales = { [localizer.language]: localizer.messages };
  customElements.define("formwright-form", createFormElementClass({ surface, locales, parseHtml }));
  const { form, initialAnswers, maxUploadBytes } = pageData;
  const element = document.querySelector("formwright-form")!;
  Object.assign(element, { form, initialAnswers, maxUploadBytes, uploadHandler: uploadFile });
  const linkedId = new URLSearchParams(location.search).get("q");
  if (linkedId) element.focusField(linkedId);
  syncHistory(element);
  handleSubmissions(element);
  handleDecline();
}
