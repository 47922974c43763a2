import type { Field, FieldState, FormStore } from "../store/index.js";
export interface FieldHandle<T extends Field = Field> extends FieldState<T> {
    /** Sets the answer. `undefined` clears it. */
    onChange(value: unknown): void;
    /** Shows the field's error, and starts its `onBlur` validator. */
    onBlur(): void;
    /** Checks the files, passes them to `uploadHandler`, and sets the answer. */
    attachFiles(files: Iterable<File>): Promise<void>;
    addEntry(): void;
    removeEntry(index: number): void;
    /** Present if the field has `allowCustom`. `customValues` are the answers that match no option. */
    custom?: {
        label: string;
        placeholder?: string;
        optionValues: unknown[];
        customValues: unknown[];
    };
}
export declare function createFieldHandle<T extends Field>(store: FormStore, state: FieldState<T>): FieldHandle<T>;
/** Returns the field at `path`, or undefined if there is none. The component re-renders only when that field changes. */
export declare function useField<T extends Field>(source: FormStore<T> | {
    store: FormStore<T>;
}, path: string): FieldHandle<T> | undefined;
