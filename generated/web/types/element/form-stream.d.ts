import type { Form, FormStatus, Problem, Surface } from "../store/index.js";
export interface FormResult {
    success: boolean;
    form?: unknown;
    errors: readonly Problem[];
}
/** A generated `validator.js`. Only `prepareForm` is required. */
export interface ElementSurface extends Surface {
    validateForm?(form: never): FormResult;
    createStream?(): {
        readonly fields: readonly unknown[];
        feed(chunk: string | null | undefined): unknown;
        finish(finishReason?: string | null): FormResult;
    };
}
export interface ElementStream {
    feed(chunk: string | null | undefined): void;
    finish(finishReason?: string | null): FormResult;
    /** Marks the form as failed, for a stream that was cut off. */
    fail(): void;
}
export declare function createElementStream(surface: ElementSurface | undefined, onUpdate: (form: Form, status: FormStatus, errors?: readonly Problem[]) => void): ElementStream;
