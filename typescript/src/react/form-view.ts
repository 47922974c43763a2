// Renders <formwright-form>, mapping props to its properties and its events to callbacks.

import {
  type CSSProperties,
  createElement,
  Fragment,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useRef,
} from "react";
import {
  defineFormElement,
  type ElementSurface,
  type FormElement,
  type FormElementEvents,
  type FormElementProperties,
} from "../element/index.js";
import type { Answers, Problem, SubmitResult } from "../store/index.js";
import { type ControlComponents, useControlPortals } from "./control-portals.js";
import { useStableSurface } from "./use-stable-surface.js";

export interface FormViewProps extends Omit<FormElementProperties, "controls"> {
  surface: ElementSurface;
  compact?: boolean;
  readOnly?: boolean;
  theme?: "light" | "dark" | "auto";
  lang?: string;
  draftKey?: string;
  className?: string;
  style?: CSSProperties;
  components?: ControlComponents;
  elementRef?: Ref<FormElement>;
  /** The form is busy until the result settles. Errors, a message or an exception keep it open. */
  onSubmit?(data: Answers, respondent?: Answers): SubmitResult | Promise<SubmitResult>;
  onValueChange?(path: string, value: unknown, data: Answers): void;
  onStepChange?(step: FormElementEvents["formwright-step"]): void;
  /** Called if `form` is invalid. */
  onError?(errors: readonly Problem[]): void;
}

/** Returns a function that removes the listeners. */
function addEventListeners(element: FormElement, props: FormViewProps): () => void {
  const controller = new AbortController();
  function addListener<Name extends keyof FormElementEvents>(
    name: Name,
    handleDetail: (detail: FormElementEvents[Name]) => void,
  ): void {
    // The events of a form inside a custom control also bubble to this element.
    const listener = (event: Event) => event.target === element && handleDetail((event as CustomEvent).detail);
    element.addEventListener(name, listener, { signal: controller.signal });
  }
  const submitAnswers = async (data: Answers, respondent?: Answers) => props.onSubmit?.(data, respondent);
  addListener("formwright-submit", ({ data, respondent, waitUntil }) => waitUntil(submitAnswers(data, respondent)));
  addListener("formwright-change", ({ path, value, data }) => props.onValueChange?.(path, value, data));
  addListener("formwright-step", (step) => props.onStepChange?.(step));
  addListener("formwright-error", ({ errors }) => props.onError?.(errors));
  return () => controller.abort();
}

export function FormView(props: FormViewProps): ReactNode {
  const elementRef = useRef<FormElement>(null);
  const surface = useStableSurface(props.surface);
  const [controls, portals] = useControlPortals(props.components);
  useImperativeHandle(props.elementRef, () => elementRef.current!, []);
  // React 18 and server rendering would turn these into attributes. The element ignores values that are unchanged.
  useEffect(() => {
    const { form, status, values, initialAnswers, messages, notice, compact, readOnly } = props;
    const { validators, uploadHandler, maxUploadBytes } = props;
    defineFormElement();
    Object.assign(
      elementRef.current!,
      { surface, form, status, values, initialAnswers, messages, notice, compact, readOnly },
      { validators, uploadHandler, maxUploadBytes, controls },
    );
    return addEventListeners(elementRef.current!, props);
  });
  useEffect(() => {
    const element = elementRef.current!;
    // StrictMode also runs this cleanup while the element stays in the document.
    return () => void (element.isConnected || element.store?.cancelPending());
  }, []);
  const { theme, lang, draftKey, className, style } = props;
  const attributes = { ref: elementRef, theme, lang, "draft-key": draftKey, class: className, style };
  return createElement(Fragment, null, createElement("formwright-form", attributes), portals);
}
