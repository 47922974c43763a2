// Exercises the hooks in a browser, always under StrictMode. Each exported function is one test of test_hooks.py.

import { act, createContext, createRef, memo, StrictMode, useContext, useState } from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server";
import * as surface from "../../generated/rich/validator.js";
import { FormView, useField, useForm, useFormStream, useWizard } from "../../generated/web/react.js";

globalThis.IS_REACT_ACT_ENVIRONMENT = true;

function assertEqual(actual, expected) {
  const [actualJson, expectedJson] = [actual, expected].map((value) => JSON.stringify(value));
  if (actualJson !== expectedJson) throw new Error(`Expected ${expectedJson}, got ${actualJson}.`);
}

const createField = (id, keys) => ({ id, type: "text", label: id, ...keys });
const createForm = (fields, keys) => ({ version: "1.2", fields, ...keys });
const REQUIRED = { validation: { required: true } };
const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));
const runAction = (action) => act(async () => action());

async function mountElement(element) {
  const container = document.body.appendChild(document.createElement("div"));
  const root = createRoot(container);
  const render = (nextElement) => runAction(() => root.render(<StrictMode>{nextElement}</StrictMode>));
  await render(element);
  return { container, render };
}

/** Mounts a component that calls `useHook(props)`. `rendered` holds what `select` read during the last render. */
async function mountHook(useHook, props, select = (value) => value) {
  const probe = {};
  function Probe(currentProps) {
    probe.value = useHook(currentProps);
    probe.rendered = select(probe.value);
    return null;
  }
  const { render } = await mountElement(<Probe surface={surface} {...props} />);
  probe.setProps = (nextProps) => render(<Probe surface={surface} {...props} {...nextProps} />);
  probe.unmount = () => render(null);
  return probe;
}

export async function keystrokeRendersOneOfTwoThousandFields() {
  const form = createForm(Array.from({ length: 2000 }, (_, index) => createField(`q${index}`)));
  const renderedPaths = new Set();
  const handles = new Map();
  function Input({ store, path }) {
    const field = useField(store, path);
    renderedPaths.add(path);
    handles.set(path, field);
    return <input value={field.value ?? ""} readOnly />;
  }
  function App() {
    const { store, visibleFields, isValid } = useForm({ surface, form });
    renderedPaths.add(`form ${isValid}`);
    return visibleFields.map((path) => <Input key={path} store={store} path={path} />);
  }
  const { container } = await mountElement(<App />);
  for (const text of ["a", "ab"]) {
    renderedPaths.clear();
    await runAction(() => handles.get("q7").onChange(text));
    assertEqual([...renderedPaths], ["q7"]);
    assertEqual(container.children[7].value, text);
  }
}

export async function readMembersFollowTheStore() {
  const fields = [createField("a", REQUIRED), createField("b", { showIf: { field: "a", equals: "x" } })];
  const sections = ["a", "b"].map((id) => ({ id, fieldIds: [id] }));
  const select = ({ data, visibleFields, isValid, isDirty, sections, getField }) => [
    ...[data, visibleFields, isValid, isDirty],
    sections.map((section) => section.visible),
    getField("a").error?.code,
  ];
  const probe = await mountHook(useForm, { form: createForm(fields, { sections }) }, select);
  const initial = [{}, ["a"], false, false, [true, false], undefined];
  assertEqual(probe.rendered, initial);
  await runAction(() => probe.value.getField("a").onBlur());
  assertEqual(probe.rendered.at(-1), "required");
  await runAction(() => probe.value.getField("a").onChange("x"));
  assertEqual(probe.rendered, [{ a: "x" }, ["a", "b"], true, true, [true, true], undefined]);
  await runAction(() => probe.value.reset());
  assertEqual(probe.rendered, initial);
}

export async function submitCallsTheLatestCallbacksOnce() {
  const calls = [];
  const recordCall = (name) => (value) => void calls.push([name, value]);
  const probe = await mountHook(useForm, {
    form: createForm([createField("a", REQUIRED)]),
    onSubmit: recordCall("old"),
  });
  await probe.setProps({
    onSubmit: recordCall("submit"),
    onValueChange: recordCall("change"),
    onError: (errors) => calls.push(errors[0].code),
  });
  await runAction(() => probe.value.submit());
  await runAction(() => probe.value.getField("a").onChange("x"));
  await runAction(() => Promise.all([probe.value.submit(), probe.value.submit()]));
  assertEqual(calls, ["required", ["change", "a"], ["submit", { a: "x" }]]);
}

export async function equalFormKeepsAnswersAndAnotherResetsThem() {
  const props = { form: createForm([createField("a")]), initialValues: { a: "initial" } };
  const probe = await mountHook(useForm, props, ({ data }) => data);
  await runAction(() => probe.value.getField("a").onChange("typed"));
  await probe.setProps({ form: createForm([createField("a")]) });
  assertEqual(probe.rendered, { a: "typed" });
  await probe.setProps({ form: createForm([createField("a"), createField("b")]) });
  assertEqual(probe.rendered, { a: "initial" });
}

export async function readOnlyFormRejectsEditsAndSubmits() {
  const probe = await mountHook(
    useForm,
    { form: createForm([createField("a")]) },
    ({ getField }) => getField("a").readOnly,
  );
  await probe.setProps({ readOnly: true });
  await runAction(() => probe.value.getField("a").onChange("x"));
  assertEqual([probe.rendered, probe.value.data, await probe.value.submit()], [true, {}, false]);
}

export async function asyncValidatorBlocksSubmitAndIsAbortedOnUnmount() {
  const signals = [];
  async function validateName(value, { signal }) {
    signals.push(signal);
    await sleep(20);
    return value === "taken" ? "Choose another name." : null;
  }
  const props = { form: createForm([createField("a")]), validators: { a: validateName } };
  const probe = await mountHook(useForm, props, ({ errors }) => errors.map((error) => error.message));
  await runAction(() => probe.value.getField("a").onChange("taken"));
  assertEqual([await runAction(() => probe.value.submit()), probe.rendered], [false, ["Choose another name."]]);
  await runAction(() => probe.value.getField("a").onChange("free"));
  await runAction(() => probe.value.getField("a").onBlur());
  await probe.unmount();
  assertEqual([signals.length, signals[1].aborted], [2, true]);
}

export async function uploadHandlerSuppliesTheAnswer() {
  const uploadHandler = async () => ({ url: "https://example.com/1" });
  const form = createForm([createField("a", { type: "file", accept: ".txt" })]);
  const probe = await mountHook(useForm, { form, uploadHandler }, ({ data, errors }) => [data.a?.url, errors[0]?.code]);
  await runAction(() => probe.value.getField("a").attachFiles([new File(["x"], "a.pdf")]));
  assertEqual(probe.rendered, [undefined, "file-type"]);
  await runAction(() => probe.value.getField("a").attachFiles([new File(["x"], "a.txt")]));
  assertEqual(probe.rendered, ["https://example.com/1", undefined]);
}

export async function customValuesAreSeparatedFromOptions() {
  const field = createField("a", {
    type: "select",
    multiple: true,
    allowCustom: true,
    options: [{ value: "x", label: "X" }],
  });
  const probe = await mountHook(useForm, { form: createForm([field]), initialValues: { a: ["x", "own"] } });
  assertEqual(probe.value.getField("a").custom, { label: "Other", optionValues: ["x"], customValues: ["own"] });
}

export async function repeatedGroupExposesItsEntries() {
  const group = createField("guests", { type: "group", multiple: true, fields: [createField("name")] });
  const probe = await mountHook(useForm, { form: createForm([group]) }, ({ getField }) => getField("guests").children);
  const initialCount = probe.rendered.length;
  await runAction(() => probe.value.getField("guests").addEntry());
  await runAction(() => probe.value.getField(`${probe.rendered.at(-1)}.name`).onChange("Ada"));
  assertEqual([probe.rendered.length, probe.value.data.guests.at(-1)], [initialCount + 1, { name: "Ada" }]);
}

export async function wizardValidatesEachStep() {
  const form = createForm([createField("a", REQUIRED), createField("b"), createField("c")]);
  const select = ({ step, canGoNext, canSkip, isFirstStep, isLastStep }) => [
    step.id,
    canGoNext,
    canSkip,
    isFirstStep,
    isLastStep,
  ];
  const probe = await mountHook(useWizard, { form }, select);
  assertEqual([await runAction(() => probe.value.goNext()), probe.value.skip()], [false, false]);
  assertEqual(probe.rendered, ["a", false, false, true, false]);
  await runAction(() => probe.value.getField("a").onChange("x"));
  assertEqual(probe.rendered, ["a", true, false, true, false]);
  await runAction(() => probe.value.goNext());
  await runAction(() => probe.value.skip());
  assertEqual(probe.rendered, ["c", true, true, false, true]);
  await runAction(() => probe.value.goBack());
  assertEqual(probe.rendered[0], "b");
}

const STREAMED_TEXT = JSON.stringify(createForm([createField("a"), createField("b")]));
const FIRST_FIELD_TEXT = STREAMED_TEXT.slice(0, STREAMED_TEXT.indexOf("}") + 1);
const useStreamedForm = (props) => useForm(useFormStream(props));
const selectStreamState = ({ status, fields, data }) => [status, fields, data];

export async function streamKeepsAnswersAndSubmitsOnlyWhenDone() {
  const probe = await mountHook(useStreamedForm, { text: null, isDone: false }, selectStreamState);
  await probe.setProps({ text: FIRST_FIELD_TEXT });
  await runAction(() => probe.value.getField("a").onChange("x"));
  await probe.setProps({ text: STREAMED_TEXT });
  assertEqual([probe.rendered, await probe.value.submit()], [["streaming", ["a", "b"], { a: "x" }], false]);
  await probe.setProps({ text: STREAMED_TEXT, isDone: true });
  assertEqual([probe.rendered, await runAction(() => probe.value.submit())], [["ready", ["a", "b"], { a: "x" }], true]);
}

export async function streamFailsWhenCutOffOrInterrupted() {
  for (const props of [
    { text: FIRST_FIELD_TEXT, isDone: true },
    { isDone: true, finishReason: "length" },
    { error: "lost" },
  ]) {
    const probe = await mountHook(useStreamedForm, { text: STREAMED_TEXT, ...props }, selectStreamState);
    assertEqual([probe.rendered[0], await probe.value.submit()], ["failed", false]);
  }
}

export async function otherTextRestartsTheStream() {
  const probe = await mountHook(useStreamedForm, { text: STREAMED_TEXT }, selectStreamState);
  await probe.setProps({ text: FIRST_FIELD_TEXT.replaceAll('"a"', '"z"') });
  assertEqual(probe.rendered[1], ["z"]);
}

export async function serverMarkupHydrates() {
  const form = createForm([createField("a", { defaultValue: "Ada" })]);
  function App() {
    const field = useField(useForm({ surface, form }), "a");
    return (
      <>
        <output>{field.value}</output>
        <FormView surface={surface} form={form} compact />
      </>
    );
  }
  const container = document.body.appendChild(document.createElement("div"));
  container.innerHTML = renderToString(<App />);
  const errors = [];
  await runAction(() => hydrateRoot(container, <App />, { onRecoverableError: (error) => errors.push(error.message) }));
  const input = container.querySelector("formwright-form").shadowRoot.querySelector("input");
  assertEqual([errors, container.querySelector("output").textContent, input.value], [[], "Ada", "Ada"]);
}

export async function formViewRendersComponentsAndReportsRejections() {
  const Stars = memo(({ label, value, onChange }) => (
    <button type="button" onClick={() => onChange((value ?? 0) + 1)}>{`${label}: ${value ?? 0}`}</button>
  ));
  const form = createForm([createField("rating", { type: "number", hints: { variant: "stars" } })]);
  const submissions = [];
  const onSubmit = async (data) => (submissions.push(data) === 1 ? { message: "Try again." } : undefined);
  const createView = () => (
    <FormView surface={surface} form={{ ...form }} components={{ stars: Stars }} onSubmit={onSubmit} compact />
  );
  const { container, render } = await mountElement(createView());
  const element = container.firstChild;
  await runAction(() => element.querySelector("button").click());
  await render(createView());
  assertEqual(
    [...element.querySelectorAll("button")].map((button) => button.textContent),
    ["rating: 1"],
  );
  assertEqual(await runAction(() => element.submit()), false);
  assertEqual(element.shadowRoot.textContent.includes("Try again."), true);
  assertEqual([await runAction(() => element.submit()), submissions], [true, [{ rating: 1 }, { rating: 1 }]]);
}

export async function formViewKeepsTheFocusWhenValuesEchoEachEdit() {
  const form = createForm([createField("a", { validation: { pattern: "^x$" } })]);
  function App() {
    const [values, setValues] = useState({});
    return (
      <>
        <FormView {...{ surface, form, values }} onValueChange={(_path, _value, data) => setValues(data)} />
        <button type="button" onClick={() => setValues({ a: "host" })} />
      </>
    );
  }
  const { container } = await mountElement(<App />);
  const { shadowRoot } = container.firstChild;
  shadowRoot.querySelector("input").focus();
  for (const character of "xyz") await runAction(() => document.execCommand("insertText", false, character));
  assertEqual(shadowRoot.activeElement?.value, "xyz");
  await runAction(() => container.lastChild.click());
  assertEqual(shadowRoot.querySelector("input").value, "host");
}

export async function surfaceLiteralKeepsAnswers() {
  const { prepareForm, createStream } = surface;
  const form = createForm([createField("a")]);
  const elementRef = createRef();
  let handle;
  function App() {
    handle = useForm({ surface: { prepareForm }, form });
    const stream = useFormStream({ surface: { prepareForm, createStream }, text: STREAMED_TEXT, isDone: true });
    return <FormView {...stream} surface={{ prepareForm }} elementRef={elementRef} />;
  }
  const { render } = await mountElement(<App />);
  const listStores = () => [handle.store, elementRef.current.store];
  for (const store of listStores()) await runAction(() => store.setValue("a", "typed"));
  await render(<App />);
  assertEqual(
    listStores().map((store) => store.getField("a").value),
    ["typed", "typed"],
  );
}

export async function onSubmitValidatorDoesNotRunOnBlur() {
  let callCount = 0;
  const validators = { a: { mode: "onSubmit", validate: () => `Call ${++callCount}` } };
  const probe = await mountHook(useForm, { form: createForm([createField("a")]), validators });
  await runAction(() => probe.value.getField("a").onChange("x"));
  await runAction(() => probe.value.getField("a").onBlur());
  assertEqual(callCount, 0);
  assertEqual([await runAction(() => probe.value.submit()), probe.value.errors[0].message], [false, "Call 1"]);
}

export async function formViewKeystrokeRendersOneComponentAndKeepsTheCaret() {
  const PrefixContext = createContext("");
  const renderedPaths = new Set();
  function TextControl({ path, value, onChange }) {
    renderedPaths.add(path);
    const name = useContext(PrefixContext) + path;
    return <input name={name} value={value ?? ""} onChange={(event) => onChange(event.target.value)} />;
  }
  const fields = [
    createField("a", { defaultValue: "ac" }),
    createField("b"),
    createField("c", { showIf: { field: "a", equals: "ac" } }),
  ];
  const changes = [];
  const { container } = await mountElement(
    <PrefixContext.Provider value="host-">
      <FormView
        surface={surface}
        form={createForm(fields)}
        components={{ text: TextControl }}
        onValueChange={(path, value) => changes.push([path, value])}
        compact
      />
    </PrefixContext.Provider>,
  );
  const input = container.querySelector("[name=host-a]");
  input.focus();
  input.setSelectionRange(1, 1);
  renderedPaths.clear();
  await runAction(() => document.execCommand("insertText", false, "b"));
  renderedPaths.delete("c");
  assertEqual([input.value, input.selectionStart, [...renderedPaths], changes], ["abc", 2, ["a"], [["a", "abc"]]]);
  assertEqual(container.querySelector("[name=host-c]")?.checkVisibility() ?? false, false);
}

export async function formViewReportsAnInvalidFormAndAbortsValidatorsOnUnmount() {
  const [errorCodes, signals, elementRef] = [[], [], createRef()];
  const validators = { a: (_, { signal }) => new Promise(() => signals.push(signal)) };
  const onError = (errors) => errorCodes.push(errors[0].code);
  const createView = (fields) => (
    <FormView {...{ surface, validators, onError, elementRef }} form={createForm(fields)} />
  );
  const { render } = await mountElement(createView([createField("a"), createField("a")]));
  await render(createView([createField("a", { defaultValue: "x" })]));
  await runAction(() => elementRef.current.store.touchField("a"));
  await render(null);
  assertEqual([errorCodes, signals.map((signal) => signal.aborted)], [["duplicate-id"], [true]]);
}
