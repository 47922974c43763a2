// Subscribes a component to one field of a store.

import { useCallback, useMemo, useSyncExternalStore } from "react";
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
  custom?: { label: string; placeholder?: string; optionValues: unknown[]; customValues: unknown[] };
}

function getCustomState({ field, question, value }: FieldState): FieldHandle["custom"] {
  const options = question?.answer.enum;
  if (!options || !question.answer.custom) return undefined;
  const values = [value].flat().filter((item) => item != null && item !== "");
  return {
    label: field.customLabel ?? "Other",
    placeholder: field.customPlaceholder,
    optionValues: values.filter((item) => options.includes(item)),
    customValues: values.filter((item) => !options.includes(item)),
  };
}

export function createFieldHandle<T extends Field>(store: FormStore, state: FieldState<T>): FieldHandle<T> {
  const { path } = state;
  return {
    ...state,
    custom: getCustomState(state),
    onChange: (value) => store.setValue(path, value),
    onBlur: () => store.touchField(path),
    attachFiles: (files) => store.attachFiles(path, [...files]),
    addEntry: () => store.addEntry(path),
    removeEntry: (index) => store.removeEntry(path, index),
  };
}

/** Returns the field at `path`, or undefined if there is none. The component re-renders only when that field changes. */
export function useField<T extends Field>(
  source: FormStore<T> | { store: FormStore<T> },
  path: string,
): FieldHandle<T> | undefined {
  const store = "store" in source ? source.store : source;
  const subscribe = useCallback((listener: () => void) => store.subscribeField(path, listener), [store, path]);
  const getSnapshot = () => store.getField(path);
  const state = useSyncExternalStore(subscribe, getSnapshot, getSnapshot);
  return useMemo(() => state && createFieldHandle(store, state), [store, state]);
}
