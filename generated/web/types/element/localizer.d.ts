import { type Form } from "../store/index.js";
/** By key. A message with plural forms is an object keyed by `Intl.PluralRules` category. */
export type Messages = Record<string, string | Record<string, string>>;
/** Returns `value` unless it is blank or, as a host's property of the same name may be, not a string. */
export declare const getText: (value: unknown) => string | undefined;
/** Returns any answer as text, including a prefilled one of the wrong type. */
export declare const stringifyValue: (value: unknown) => string;
/** Returns `tag` if it is a well-formed language tag. */
export declare function parseLanguageTag(tag: unknown): string | undefined;
/** Returns the direction of most letters in the title and the first labels, if they have any. */
export declare function detectDirection({ title, fields }: Form): "ltr" | "rtl" | undefined;
export declare class Localizer {
    /** The language of `messages`. */
    readonly language: string;
    readonly messages: Messages;
    formLanguage?: string;
    constructor(language: string, messages: Messages);
    /** The locales whose separators a respondent may use: the form's and the browser's. */
    get numberLocales(): (string | undefined)[];
    hasMessage(key: string): boolean;
    /** `values.n` selects the plural form. */
    formatMessage(key: string, values?: Record<string, unknown>): string;
    formatNumber(number: number | bigint): string;
    /** Formats `text` if it is a date or an instant, and otherwise returns it unchanged. */
    formatDate(text: string): string;
    formatFileSize(bytes: number): string;
    /** Renders text that the form's author wrote, with `backticks` as code. */
    renderAuthorText(text: string): HTMLElement;
}
