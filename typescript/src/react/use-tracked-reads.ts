// Re-renders a component only when a value that it has read from a store changes.

import { useMemo, useSyncExternalStore } from "react";
import type { FormStore } from "../store/index.js";

/** Returns `select()`, and subscribes the component to it. Equal keys must have equivalent selectors. */
export type TrackedReader = <Value>(key: string, select: () => Value) => Value;

function createReadTracker(store: FormStore) {
  const reads = new Map<string, { select: () => unknown; value: unknown }>();
  const readValue: TrackedReader = (key, select) => {
    const value = select();
    if (!reads.has(key)) reads.set(key, { select, value });
    return value;
  };
  let snapshot = { readValue };
  const getSnapshot = () => {
    for (const read of reads.values()) {
      const value = read.select();
      if (!Object.is(value, read.value)) {
        read.value = value;
        snapshot = { readValue };
      }
    }
    return snapshot;
  };
  return { subscribe: (listener: () => void) => store.subscribe(listener), getSnapshot };
}

/** Returns a new object whenever a tracked value changes, so that it can serve as a `useMemo` dependency. */
export function useTrackedReads(store: FormStore): { readValue: TrackedReader } {
  const { subscribe, getSnapshot } = useMemo(() => createReadTracker(store), [store]);
  return useSyncExternalStore(subscribe, getSnapshot, getSnapshot);
}

/** Adds one enumerable getter to `target` per selector, so that reading the property subscribes to its value. */
export function defineTrackedGetters<Target extends object, Values extends object>(
  target: Target,
  readValue: TrackedReader,
  selectors: { [Key in keyof Values]: () => Values[Key] },
): Target & Values {
  for (const [key, select] of Object.entries<() => unknown>(selectors)) {
    Object.defineProperty(target, key, { enumerable: true, get: () => readValue(key, select) });
  }
  return target as Target & Values;
}
