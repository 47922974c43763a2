import { type ComponentType, type ReactNode } from "react";
import type { CustomControls } from "../element/index.js";
import type { Field } from "../store/index.js";
import { type FieldHandle } from "./use-field.js";
export interface ControlProps<T extends Field = Field> extends FieldHandle<T> {
    /** The accessible name. An `aria-labelledby` cannot refer to the label in the element's shadow root. */
    label: string;
}
/** A method's parameter is bivariant, so a component may declare the one field type that it is registered for. */
type ControlFunction = {
    render(props: ControlProps): ReactNode;
}["render"];
/** By `hints.variant` or by field type. A variant takes precedence. */
export type ControlComponents = Record<string, ControlFunction | ComponentType<ControlProps>>;
/** Returns the element's `controls`, and the portals that fill them. Portals keep the host's React context. */
export declare function useControlPortals(components?: ControlComponents): [CustomControls, ReactNode];
export {};
