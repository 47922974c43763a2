// Creates a store for a form, and exposes its state to a component.

import { useEffect, useMemo, useState } from "react";
import {
  createFormStore,
  type Field,
  type FormState,
  type FormStore,
  isJsonEqual,
  planSections,
  type StepSection,
  type StoreOptions,
} from "../store/index.js";
import { createFieldHandle, type FieldHandle } from "./use-field.js";
import { useStableSurface } from "./use-stable-surface.js";
import { defineTrackedGetters, type TrackedReader, useTrackedReads } from "./use-tracked-reads.js";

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
  submit(event?: { preventDefault(): void }): Promise<boolean>;
  reset(): void;
}

/** Returns a store that lasts while `form` is equal or still streaming. */
export function useFormStore(options: FormOptions): FormStore {
  const { form, status = "ready" } = options;
  const surface = useStableSurface(options.surface);
  let [current, setCurrent] = useState(() => ({ store: createFormStore(options), surface, form, status }));
  const isSameForm = useMemo(() => isJsonEqual(form, current.form), [form, current.form]);
  if (!isSameForm || status !== current.status || surface !== current.surface) {
    const keepsAnswers = surface === current.surface && (isSameForm || current.status === "streaming");
    current = { store: keepsAnswers ? current.store : createFormStore(options), surface, form, status };
    setCurrent(current);
  }
  const { store, form: stableForm } = current;
  const { onSubmit, onError, onValueChange, validators, uploadHandler, readOnly, disabled } = options;
  useEffect(() => {
    store.setOptions({ onSubmit, onError, onValueChange, validators, uploadHandler, readOnly, disabled });
  }, [store, onSubmit, onError, onValueChange, validators, uploadHandler, readOnly, disabled]);
  useEffect(() => store.setForm(stableForm, status), [store, stableForm, status]);
  useEffect(() => store.cancelPending, [store]);
  return store;
}

export function createFormHandle(store: FormStore, readValue: TrackedReader): FormHandle {
  const readState = <Key extends keyof FormState>(key: Key) => readValue(key, () => store.getState()[key]);
  const handle = {
    store,
    get sections() {
      const form = readState("form");
      const visiblePaths = new Set(readState("visibleFields"));
      if (!form.sections) return undefined;
      return planSections(form).map((section) => {
        const visibleFields = section.fields.filter((path) => visiblePaths.has(path));
        return { ...section, visibleFields, visible: visibleFields.length > 0 };
      });
    },
    getField(path: string) {
      const state = readValue(`field ${path}`, () => store.getField(path));
      return state && createFieldHandle(store, state);
    },
    submit(event?: { preventDefault(): void }) {
      event?.preventDefault();
      return store.submit();
    },
    reset: store.reset,
  };
  const selectors = Object.keys(store.getState()).map((key) => [key, () => store.getState()[key as keyof FormState]]);
  return defineTrackedGetters<typeof handle, FormState>(handle, readValue, Object.fromEntries(selectors));
}

export function useForm<T extends Field>(options: FormOptions<T>): FormHandle<T>;
export function useForm(options: FormOptions): FormHandle {
  const store = useFormStore(options);
  const reads = useTrackedReads(store);
  return useMemo(() => createFormHandle(store, reads.readValue), [store, reads]);
}
