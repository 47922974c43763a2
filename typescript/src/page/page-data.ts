// Reads what the server embedded in the page.

import { parseExactJson } from "../element/exact-json.js";
import { Localizer, type Messages } from "../element/localizer.js";
import type { Answers, Form } from "../store/index.js";

export interface PageData {
  id: string;
  isPersistent: boolean;
  /** Its HTML is already sanitized. */
  form: Form;
  initialAnswers: Answers | null;
  maxUploadBytes: number;
  messages: Messages;
}

export const pageData = parseExactJson(document.getElementById("page-data")!.textContent) as PageData;

export const localizer = new Localizer(document.documentElement.lang, pageData.messages);
