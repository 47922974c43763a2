// Generated from typescript/src by `node typescript/build.mjs`. Do not edit.
"use client";

// typescript/src/react/form-view.ts
import {
  createElement as createElement2,
  Fragment,
  useEffect,
  useImperativeHandle,
  useRef
} from "react";
import {
  defineFormElement
} from "./element.js";

// typescript/src/react/control-portals.ts
import { createElement, memo, useState, useSyncExternalStore as useSyncExternalStore2 } from "react";
import { createPortal } from "react-dom";

// typescript/src/react/use-field.ts
import { useCallback, useMemo, useSyncExternalStore } from "react";
function getCustomState({ field, question, value }) {
  const options = question?.answer.enum;
  if (!options || !question.answer.custom) return void 0;
  const values = [value].flat().filter((item) => item != null && item !== "");
  return {
    label: field.customLabel ?? "Other",
    placeholder: field.customPlaceholder,
    optionValues: values.filter((item) => options.includes(item)),
    customValues: values.filter((item) => !options.includes(item))
  };
}
function createFieldHandle(store, state) {
  const { path } = state;
  return {
    ...state,
    custom: getCustomState(state),
    onChange: (value) => store.setValue(path, value),
    onBlur: () => store.touchField(path),
    attachFiles: (files) => store.attachFiles(path, [...files]),
    addEntry: () => store.addEntry(path),
    removeEntry: (index) => store.removeEntry(path, index)
  };
}
function useField(source, path) {
  const store = "store" in source ? source.store : source;
  const subscribe = useCallback((listener) => store.subscribeField(path, listener), [store, path]);
  const getSnapshot = () => store.getField(path);
  const state = useSyncExternalStore(subscribe, getSnapshot, getSnapshot);
  return useMemo(() => state && createFieldHandle(store, state), [store, state]);
}

// typescript/src/react/control-portals.ts
var nextControlKey = 0;
var ControlPortal = /* @__PURE__ */ memo(function ControlPortal2(props) {
  const { control, component } = props;
  const state = useSyncExternalStore2(control.subscribe, () => control.state);
  const controlProps = { ...createFieldHandle(control.store, state), label: control.label };
  return component && createPortal(createElement(component, controlProps), control.container);
});
function useControlPortals(components = {}) {
  const [mountedControls, setMountedControls] = useState([]);
  function mountControl(componentName, context) {
    let notify;
    const control = {
      ...context,
      key: nextControlKey++,
      componentName,
      container: document.createElement("div"),
      subscribe(listener) {
        notify = listener;
        return () => notify = void 0;
      }
    };
    setMountedControls((controls) => [...controls, control]);
    return {
      element: control.container,
      update(state) {
        control.state = state;
        notify?.();
      },
      destroy: () => setMountedControls((controls) => controls.filter((other) => other !== control))
    };
  }
  return [
    Object.fromEntries(Object.keys(components).map((name) => [name, mountControl.bind(null, name)])),
    mountedControls.map(
      (control) => createElement(ControlPortal, { key: control.key, control, component: components[control.componentName] })
    )
  ];
}

// typescript/src/react/use-stable-surface.ts
import { useMemo as useMemo2 } from "react";
function useStableSurface(surface) {
  const { prepareForm, validateForm, createStream } = surface;
  return useMemo2(() => surface, [prepareForm, validateForm, createStream]);
}

// typescript/src/react/form-view.ts
function addEventListeners(element, props) {
  const controller = new AbortController();
  function addListener(name, handleDetail) {
    const listener = (event) => event.target === element && handleDetail(event.detail);
    element.addEventListener(name, listener, { signal: controller.signal });
  }
  const submitAnswers = async (data, respondent) => props.onSubmit?.(data, respondent);
  addListener("formwright-submit", ({ data, respondent, waitUntil }) => waitUntil(submitAnswers(data, respondent)));
  addListener("formwright-change", ({ path, value, data }) => props.onValueChange?.(path, value, data));
  addListener("formwright-step", (step) => props.onStepChange?.(step));
  addListener("formwright-error", ({ errors }) => props.onError?.(errors));
  return () => controller.abort();
}
function FormView(props) {
  const elementRef = useRef(null);
  const surface = useStableSurface(props.surface);
  const [controls, portals] = useControlPortals(props.components);
  useImperativeHandle(props.elementRef, () => elementRef.current, []);
  useEffect(() => {
    const { form, status, values, initialAnswers, messages, notice, compact, readOnly } = props;
    const { validators, uploadHandler, maxUploadBytes } = props;
    defineFormElement();
    Object.assign(
      elementRef.current,
      { surface, form, status, values, initialAnswers, messages, notice, compact, readOnly },
      { validators, uploadHandler, maxUploadBytes, controls }
    );
    return addEventListeners(elementRef.current, props);
  });
  useEffect(() => {
    const element = elementRef.current;
    return () => void (element.isConnected || element.store?.cancelPending());
  }, []);
  const { theme, lang, draftKey, className, style } = props;
  const attributes = { ref: elementRef, theme, lang, "draft-key": draftKey, class: className, style };
  return createElement2(Fragment, null, createElement2("formwright-form", attributes), portals);
}

// typescript/src/react/use-form.ts
import { useEffect as useEffect2, useMemo as useMemo4, useState as useState2 } from "react";
import {
  createFormStore,
  isJsonEqual,
  planSections
} from "./store.js";

// typescript/src/react/use-tracked-reads.ts
import { useMemo as useMemo3, useSyncExternalStore as useSyncExternalStore3 } from "react";
function createReadTracker(store) {
  const reads = /* @__PURE__ */ new Map();
  const readValue = (key, select) => {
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
  return { subscribe: (listener) => store.subscribe(listener), getSnapshot };
}
function useTrackedReads(store) {
  const { subscribe, getSnapshot } = useMemo3(() => createReadTracker(store), [store]);
  return useSyncExternalStore3(subscribe, getSnapshot, getSnapshot);
}
function defineTrackedGetters(target, readValue, selectors) {
  for (const [key, select] of Object.entries(selectors)) {
    Object.defineProperty(target, key, { enumerable: true, get: () => readValue(key, select) });
  }
  return target;
}

// typescript/src/react/use-form.ts
function useFormStore(options) {
  const { form, status = "ready" } = options;
  const surface = useStableSurface(options.surface);
  let [current, setCurrent] = useState2(() => ({ store: createFormStore(options), surface, form, status }));
  const isSameForm = useMemo4(() => isJsonEqual(form, current.form), [form, current.form]);
  if (!isSameForm || status !== current.status || surface !== current.surface) {
    const keepsAnswers = surface === current.surface && (isSameForm || current.status === "streaming");
    current = { store: keepsAnswers ? current.store : createFormStore(options), surface, form, status };
    setCurrent(current);
  }
  const { store, form: stableForm } = current;
  const { onSubmit, onError, onValueChange, validators, uploadHandler, readOnly, disabled } = options;
  useEffect2(() => {
    store.setOptions({ onSubmit, onError, onValueChange, validators, uploadHandler, readOnly, disabled });
  }, [store, onSubmit, onError, onValueChange, validators, uploadHandler, readOnly, disabled]);
  useEffect2(() => store.setForm(stableForm, status), [store, stableForm, status]);
  useEffect2(() => store.cancelPending, [store]);
  return store;
}
function createFormHandle(store, readValue) {
  const readState = (key) => readValue(key, () => store.getState()[key]);
  const handle = {
    store,
    get sections() {
      const form = readState("form");
      const visiblePaths = new Set(readState("visibleFields"));
      if (!form.sections) return void 0;
      return planSections(form).map((section) => {
        const visibleFields = section.fields.filter((path) => visiblePaths.has(path));
        return { ...section, visibleFields, visible: visibleFields.length > 0 };
      });
    },
    getField(path) {
      const state = readValue(`field ${path}`, () => store.getField(path));
      return state && createFieldHandle(store, state);
    },
    submit(event) {
      event?.preventDefault();
      return store.submit();
    },
    reset: store.reset
  };
  const selectors = Object.keys(store.getState()).map((key) => [key, () => store.getState()[key]]);
  return defineTrackedGetters(handle, readValue, Object.fromEntries(selectors));
}
function useForm(options) {
  const store = useFormStore(options);
  const reads = useTrackedReads(store);
  return useMemo4(() => createFormHandle(store, reads.readValue), [store, reads]);
}

// typescript/src/react/use-form-stream.ts
import { useMemo as useMemo5 } from "react";
function createIncrementalReader(createStream) {
  let stream = createStream();
  let consumedText = "";
  let form = { fields: [] };
  return (text) => {
    if (!text.startsWith(consumedText)) [stream, consumedText] = [createStream(), ""];
    stream.feed(text.slice(consumedText.length));
    consumedText = text;
    const { fields } = stream;
    if (fields.length !== form.fields.length || fields[0] !== form.fields[0]) form = { fields: [...fields] };
    return { stream, form };
  };
}
function useFormStream(options) {
  const { text, isDone, finishReason, error, forwardCompat, startsInReasoning } = options;
  const surface = useStableSurface(options.surface);
  const readText = useMemo5(
    () => createIncrementalReader(() => surface.createStream({ forwardCompat, startsInReasoning })),
    [surface, forwardCompat, startsInReasoning]
  );
  const { form, result } = useMemo5(() => {
    const { stream, form: form2 } = readText(text ?? "");
    const result2 = isDone && !error ? stream.finish(finishReason) : void 0;
    return { form: result2?.form ?? form2, result: result2 };
  }, [readText, text, isDone, finishReason, error]);
  const status = result?.success ? "ready" : result || error ? "failed" : "streaming";
  return useMemo5(() => ({ surface, form, status, result }), [surface, form, status, result]);
}

// typescript/src/react/use-wizard.ts
import { useMemo as useMemo6 } from "react";
function getCurrentStep(store) {
  const { steps, stepIndex } = store.getState();
  return steps[stepIndex];
}
function isValidSubtree(store, path) {
  const field = store.getField(path);
  return field.isValid && field.children.every((childPath) => isValidSubtree(store, childPath));
}
function useWizard(options) {
  const store = useFormStore(options);
  const reads = useTrackedReads(store);
  return useMemo6(() => {
    const { getState, getField, goNext, goBack, goToStep } = store;
    const canSkip = () => !getCurrentStep(store).fields.some((path) => getField(path).question?.required);
    const skip = () => {
      const nextStep = canSkip() && getState().steps[getState().stepIndex + 1];
      if (nextStep) goToStep(nextStep.id);
      return Boolean(nextStep);
    };
    const handle = Object.assign(createFormHandle(store, reads.readValue), { goNext, goBack, goToStep, skip });
    return defineTrackedGetters(handle, reads.readValue, {
      step: () => getCurrentStep(store),
      isFirstStep: () => getState().stepIndex === 0,
      isLastStep: () => getState().stepIndex === getState().steps.length - 1,
      canGoNext: () => getCurrentStep(store).fields.every((path) => isValidSubtree(store, path)),
      canSkip
    });
  }, [store, reads]);
}
export {
  FormView,
  useField,
  useForm,
  useFormStream,
  useWizard
};
