import type { Answer, Draft, Field, FieldError, FieldState, FileValue, Form, FormState, FormStatus, StoreOptions, UploadContext } from "./types.js";
export interface FormStore<T extends Field = Field> {
    getState(): FormState<T>;
    getField(path: string): FieldState<T> | undefined;
    subscribe(listener: () => void): () => void;
    /** Calls `listener` only when `getField(path)` has changed. */
    subscribeField(path: string, listener: () => void): () => void;
    /** Replaces callbacks, validators, `readOnly` or `disabled`. */
    setOptions(options: Partial<Omit<StoreOptions, "form" | "surface">>): void;
    /** Keeps the state of each field whose id and type are unchanged. */
    setForm(form: Form, status?: FormStatus): void;
    /** A group takes an object, and a repeated group a list. `undefined` clears the answer. */
    setValue(path: string, value: unknown): void;
    /** Displays the field's error, and starts its async validator. */
    touchField(path: string): void;
    addEntry(path: string): void;
    removeEntry(path: string, index: number): void;
    /** Uploads `files` and adds them to the field's answer. */
    attachFiles(path: string, files: Iterable<File>): Promise<void>;
    /** Uploads `file`, and leaves it to `onUploaded` to change the answer. A failure becomes the field's error. */
    uploadFile(path: string, file: File, onUploaded: (value: FileValue) => void, options?: UploadOptions): Promise<void>;
    /** Displays errors that a server found. Each lasts until its answer changes. */
    setErrors(errors: readonly FieldError[]): void;
    /** Waits for uploads and validators, then displays and returns the errors under `paths`, or of the whole form. */
    validate(paths?: readonly string[], options?: {
        silent?: boolean;
    }): Promise<FieldError[]>;
    goToStep(id: string): void;
    goBack(): void;
    /** Resolves to whether the current step was valid and has a successor. */
    goNext(): Promise<boolean>;
    /** Resolves to whether `onSubmit` accepted the answers. */
    submit(): Promise<boolean>;
    reset(): void;
    /** Aborts running validators and uploads. The store stays usable. */
    cancelPending(): void;
    getDraft(): Draft;
    restoreDraft(draft: Draft): void;
}
export interface UploadOptions extends Partial<Pick<UploadContext, "signal" | "onProgress">> {
    /** The constraints of the file, if it is one part of an array or object answer. */
    answer?: Answer;
}
export declare function createFormStore<T extends Field>(initialOptions: StoreOptions<T>): FormStore<T>;
