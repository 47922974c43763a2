import { type Field, type FormState, type FormStore, type StepSection, type StoreOptions } from "../store/index.js";
import { type FieldHandle } from "./use-field.js";
import { type TrackedReader } from "./use-tracked-reads.js";
export type FormOptions<T extends Field = Field> = StoreOptions<T>;
export interface SectionState extends StepSection {
    visibleFields: string[];
    visible: boolean;
}
/** The component re-renders only when a member or field that it has read changes. */
export interface FormHandle<T extends Field = Field> extends Readonly<Omit<FormState<T>, "steps" | "stepIndex">> {
    store: FormStore<T>;
    /** Undefined if the form has no `sections`. */
    readonly sections: SectionState[] | undefined;
    /** Subscribes this component to the field. `useField` in a child component re-renders less. */
    getField(path: string): FieldHandle<T> | undefined;
    /** Validates, then calls `onSubmit` or `onError`. It can be a `<form>`'s `onSubmit` as it is. */
    submit(event?: {
        preventDefault(): void;
    }): Promise<boolean>;
    reset(): void;
}
/** Returns a store that lasts while `form` is equal or still streaming. */
export declare function useFormStore(options: FormOptions): FormStore;
export declare function createFormHandle(store: FormStore, readValue: TrackedReader): FormHandle;
export declare function useForm<T extends Field>(options: FormOptions<T>): FormHandle<T>;
