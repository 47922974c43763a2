import { type Answers, type FormStatus, type FormStore, type Problem, type StoreOptions, type SubmitResult } from "../store/index.js";
import { type ElementStream, type ElementSurface } from "./form-stream.js";
import { type Messages } from "./localizer.js";
import type { CustomControls } from "./view-context.js";
export interface FormElementProperties extends Pick<StoreOptions, "validators" | "uploadHandler" | "maxUploadBytes"> {
    /** A form of the surface. While `status` is `streaming`, `{fields}` with the fields so far. */
    form?: unknown;
    surface?: ElementSurface;
    status?: FormStatus;
    /** By field id. They override the fields' defaults. */
    values?: Answers;
    /** The whole initial state, in place of the fields' defaults. */
    initialAnswers?: Answers;
    messages?: Messages;
    controls?: CustomControls;
    notice?: string;
}
export interface FormElement extends HTMLElement, FormElementProperties {
    compact: boolean;
    readOnly: boolean;
    readonly store: FormStore | undefined;
    createStream(): ElementStream;
    submit(): Promise<boolean>;
    reset(): void;
    goToStep(id: string): void;
    /** Opens the screen of the field or section `id`, in any letter case. Returns whether there is one. */
    focusField(id: string): boolean;
}
export interface SubmitDetail {
    data: Answers;
    respondent?: Answers;
    /** Keeps the form busy until `result` settles. Errors, a message or a rejection keep the form open. */
    waitUntil(result: Promise<SubmitResult>): void;
}
export interface FormElementEvents {
    "formwright-submit": SubmitDetail;
    "formwright-change": {
        path: string;
        value: unknown;
        data: Answers;
    };
    "formwright-step": {
        id: string;
        index: number;
    };
    "formwright-error": {
        errors: readonly Problem[];
    };
}
type CustomEvents = {
    [Name in keyof FormElementEvents]: CustomEvent<FormElementEvents[Name]>;
};
declare global {
    interface HTMLElementEventMap extends CustomEvents {
    }
    interface HTMLElementTagNameMap {
        "formwright-form": FormElement;
    }
}
export interface FormElementConfig {
    surface?: ElementSurface;
    /** By primary language subtag. The first is the fallback. */
    locales: Record<string, Messages>;
    parseHtml(html: string): Node;
}
/** The class is created on demand, so that this module can be imported where there is no DOM. */
export declare function createFormElementClass(config: FormElementConfig): CustomElementConstructor;
export {};
