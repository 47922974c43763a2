import type { FormStore } from "../store/index.js";
/** Returns `select()`, and subscribes the component to it. Equal keys must have equivalent selectors. */
export type TrackedReader = <Value>(key: string, select: () => Value) => Value;
/** Returns a new object whenever a tracked value changes, so that it can serve as a `useMemo` dependency. */
export declare function useTrackedReads(store: FormStore): {
    readValue: TrackedReader;
};
/** Adds one enumerable getter to `target` per selector, so that reading the property subscribes to its value. */
export declare function defineTrackedGetters<Target extends object, Values extends object>(target: Target, readValue: TrackedReader, selectors: {
    [Key in keyof Values]: () => Values[Key];
}): Target & Values;
