// Renders a host's React components as the custom controls of <formwright-form>.

import { type ComponentType, createElement, memo, type ReactNode, useState, useSyncExternalStore } from "react";
import { createPortal } from "react-dom";
import type { CustomControl, CustomControlContext, CustomControls } from "../element/index.js";
import type { Field, FieldState } from "../store/index.js";
import { createFieldHandle, type FieldHandle } from "./use-field.js";

export interface ControlProps<T extends Field = Field> extends FieldHandle<T> {
  /** The accessible name. An `aria-labelledby` cannot refer to the label in the element's shadow root. */
  label: string;
}

/** A method's parameter is bivariant, so a component may declare the one field type that it is registered for. */
type ControlFunction = { render(props: ControlProps): ReactNode }["render"];

/** By `hints.variant` or by field type. A variant takes precedence. */
export type ControlComponents = Record<string, ControlFunction | ComponentType<ControlProps>>;

interface MountedControl extends CustomControlContext {
  key: number;
  componentName: string;
  container: HTMLElement;
  subscribe(listener: () => void): () => void;
}

let nextControlKey = 0;

const ControlPortal = /* @__PURE__ */ memo(function ControlPortal(props: {
  control: MountedControl;
  component: ComponentType<ControlProps> | undefined;
}) {
  const { control, component } = props;
  const state = useSyncExternalStore(control.subscribe, () => control.state);
  const controlProps = { ...createFieldHandle(control.store, state), label: control.label };
  return component && createPortal(createElement(component, controlProps), control.container);
});

/** Returns the element's `controls`, and the portals that fill them. Portals keep the host's React context. */
export function useControlPortals(components: ControlComponents = {}): [CustomControls, ReactNode] {
  const [mountedControls, setMountedControls] = useState<MountedControl[]>([]);

  function mountControl(componentName: string, context: CustomControlContext): CustomControl {
    let notify: (() => void) | undefined;
    const control: MountedControl = {
      ...context,
      key: nextControlKey++,
      componentName,
      container: document.createElement("div"),
      subscribe(listener) {
        notify = listener;
        return () => (notify = undefined);
      },
    };
    setMountedControls((controls) => [...controls, control]);
    return {
      element: control.container,
      update(state: FieldState) {
        control.state = state;
        notify?.();
      },
      destroy: () => setMountedControls((controls) => controls.filter((other) => other !== control)),
    };
  }

  return [
    Object.fromEntries(Object.keys(components).map((name) => [name, mountControl.bind(null, name)])),
    mountedControls.map((control) =>
      createElement(ControlPortal, { key: control.key, control, component: components[control.componentName] }),
    ),
  ];
}
