// Formats the element's own messages, numbers and dates, and a form author's text.

import { type Form, getOwn, isObject } from "../store/index.js";
import { createElement } from "./dom.js";

/** By key. A message with plural forms is an object keyed by `Intl.PluralRules` category. */
export type Messages = Record<string, string | Record<string, string>>;

const RTL_LETTER = /(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/gu;

/** Returns `value` unless it is blank or, as a host's property of the same name may be, not a string. */
export const getText = (value: unknown): string | undefined =>
  typeof value === "string" && value.trim() ? value : undefined;

/** Returns any answer as text, including a prefilled one of the wrong type. */
export const stringifyValue = (value: unknown): string =>
  isObject(value)
    ? JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part))
    : String(value ?? "");

/** Returns `tag` if it is a well-formed language tag. */
export function parseLanguageTag(tag: unknown): string | undefined {
  try {
    return /^[a-z]{2,3}(-|$)/i.test(getText(tag) ?? "") ? Intl.getCanonicalLocales(tag as string)[0] : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the direction of most letters in the title and the first labels, if they have any. */
export function detectDirection({ title, fields }: Form): "ltr" | "rtl" | undefined {
  const texts = [title, ...fields.slice(0, 20).map((field) => field.label)];
  const sample = texts.map((text) => getText(text)?.slice(0, 200)).join("");
  const letterCount = sample.match(/\p{L}/gu)?.length;
  return letterCount ? ((sample.match(RTL_LETTER)?.length ?? 0) > letterCount / 2 ? "rtl" : "ltr") : undefined;
}

export class Localizer {
  /** The language of `messages`. */
  readonly language: string;
  readonly messages: Messages;
  formLanguage?: string;

  constructor(language: string, messages: Messages) {
    this.language = language;
    this.messages = messages;
  }

  /** The locales whose separators a respondent may use: the form's and the browser's. */
  get numberLocales(): (string | undefined)[] {
    return [this.formLanguage ?? this.language, parseLanguageTag(navigator.language)];
  }

  hasMessage(key: string): boolean {
    return Object.hasOwn(this.messages, key);
  }

  /** `values.n` selects the plural form. */
  formatMessage(key: string, values: Record<string, unknown> = {}): string {
    const message = getOwn(this.messages, key) ?? key;
    const template = isObject(message)
      ? (message[new Intl.PluralRules(this.language).select(Number(values.n))] ?? message.other ?? key)
      : message;
    return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  }

  formatNumber(number: number | bigint): string {
    return number.toLocaleString(this.language, { maximumFractionDigits: 20 });
  }

  /** Formats `text` if it is a date or an instant, and otherwise returns it unchanged. */
  formatDate(text: string): string {
    const date = new Date(text);
    if (date.toJSON()?.slice(0, 10) === text) {
      return date.toLocaleDateString(this.language, { dateStyle: "long", timeZone: "UTC" });
    }
    if (!date.toJSON() || !/^\d{4}-\d\d-\d\dT/i.test(text)) return text;
    return date.toLocaleString(this.language, { dateStyle: "long", timeStyle: date.getSeconds() ? "medium" : "short" });
  }

  formatFileSize(bytes: number): string {
    if (bytes < 2 ** 10) return this.formatMessage("bytes", { n: bytes });
    const [size, unit] = bytes < 2 ** 20 ? [bytes / 2 ** 10, "kilobyte"] : [bytes / 2 ** 20, "megabyte"];
    return size.toLocaleString(this.language, { style: "unit", unit, maximumFractionDigits: 1 });
  }

  /** Renders text that the form's author wrote, with `backticks` as code. */
  renderAuthorText(text: string): HTMLElement {
    const parts = text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? createElement("code", {}, part) : part));
    return createElement("bdi", { lang: this.formLanguage }, parts);
  }
}
