// Tests the headless store, with no DOM.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as surface from "../../generated/rich/validator.js";
import { createFormStore, parseNumber } from "../../generated/web/store.js";

const buildField = (id, type = "text", rest = {}) => ({ id, type, label: id, ...rest });
const buildStore = (fields, options) => createFormStore({ surface, form: { version: "1.2", fields }, ...options });
const REQUIRED = { validation: { required: true } };
const GUESTS = buildField("guests", "group", {
  multiple: true,
  fields: [buildField("age", "number", { defaultValue: 30 })],
});

test("the element can be imported without a DOM", async () => {
  const { defineFormElement } = await import("../../generated/web/element.js");
  assert.equal(defineFormElement(surface), undefined);
});

test("a keystroke notifies one field, and keeps the identity of the layout", () => {
  const store = buildStore(Array.from({ length: 2000 }, (_, index) => buildField(`f${index}`, "text", REQUIRED)));
  const previous = store.getState();
  const notifiedPaths = [];
  for (const path of previous.fields) store.subscribeField(path, () => notifiedPaths.push(path));
  store.setValue("f7", "a");
  assert.deepEqual(notifiedPaths, ["f7"]);
  for (const key of ["fields", "visibleFields", "steps", "errors"]) assert.equal(store.getState()[key], previous[key]);
});

test("an error is displayed only after its field is touched", () => {
  const store = buildStore([buildField("name", "text", REQUIRED)]);
  assert.deepEqual([store.getState().isValid, store.getField("name").error], [false, undefined]);
  store.touchField("name");
  assert.equal(store.getField("name").error.code, "required");
});

test("steps skip hidden fields, and goNext stops at an invalid one", async () => {
  const store = buildStore([
    buildField("a", "text", REQUIRED),
    buildField("b", "text", { showIf: { field: "a", equals: "x" } }),
    buildField("c"),
  ]);
  assert.equal(await store.goNext(), false);
  store.setValue("a", "y");
  assert.equal(await store.goNext(), true);
  const { steps, stepIndex } = store.getState();
  assert.deepEqual(steps[stepIndex].fields, ["c"]);
});

test("a prefilled entry takes no defaults, and an added one does", () => {
  const store = buildStore([GUESTS], { initialAnswers: { guests: [{}] } });
  store.addEntry("guests");
  assert.equal(JSON.stringify(store.getState().data), '{"guests":[{},{"age":30}]}');
  const { key } = store.getField("guests[1].age");
  store.removeEntry("guests", 0);
  assert.equal(store.getField("guests[0].age").key, key);
});

test("a submit waits for async validators, and ignores the result for an earlier value", async () => {
  const resolvers = [];
  const validate = (value) =>
    new Promise((resolve) => resolvers.push(() => resolve(value === "taken" ? "Taken." : null)));
  const submissions = [];
  const store = buildStore([buildField("user")], {
    validators: { user: validate },
    onSubmit: ({ user }) => void submissions.push(user),
  });
  store.setValue("user", "taken");
  store.touchField("user");
  store.setValue("user", "free");
  const submitted = store.submit();
  assert.equal(store.getField("user").isValidating, true);
  for (const resolve of resolvers) resolve();
  assert.deepEqual([await submitted, submissions], [true, ["free"]]);
});

test("a validator that throws blocks one submit, and runs again for the next", async ({ mock }) => {
  const logError = mock.method(console, "error", () => {});
  let callCount = 0;
  const validateAge = () => (callCount++ ? null : Promise.reject(new Error("Offline.")));
  const store = buildStore([GUESTS], { validators: { "guests.age": validateAge } });
  store.addEntry("guests");
  assert.equal(await store.submit(), false);
  assert.equal(store.getField("guests[0].age").error.message, "This could not be checked. Please try again.");
  assert.equal(logError.mock.calls[0].arguments[0].message, "Offline.");
  assert.equal(await store.submit(), true);
});

test("an exception of onSubmit or uploadHandler is logged and not displayed", async ({ mock }) => {
  const logError = mock.method(console, "error", () => {});
  const throwError = () => Promise.reject(Object.assign(new Error("Bucket acme-7"), { code: "EACCES" }));
  const store = buildStore([buildField("scan", "file")], { onSubmit: throwError, uploadHandler: throwError });
  await store.attachFiles("scan", [new File(["x"], "a.txt")]);
  assert.equal(store.getField("scan").error.message, "The upload failed. Please try again.");
  assert.equal(await store.submit(), false);
  assert.equal(store.getState().submitError, "The answers were not sent. Please try again.");
  assert.equal(logError.mock.callCount(), 2);
});

test("an upload handler must supply a url, and its unknown keys are dropped", async ({ mock }) => {
  const logError = mock.method(console, "error", () => {});
  const results = [{ href: "/1" }, { url: "/1", name: "b.txt", etag: "7" }];
  const store = buildStore([buildField("scan", "file")], { uploadHandler: async () => results.shift() });
  const file = new File(["x"], "a.txt", { type: "text/plain" });
  await store.attachFiles("scan", [file]);
  assert.match(logError.mock.calls[0].arguments[0].message, /url is undefined/);
  await store.attachFiles("scan", [file]);
  assert.deepEqual(store.getState().data.scan, {
    kind: "remote",
    name: "b.txt",
    mime: "text/plain",
    size: 1,
    url: "/1",
  });
});

test("an onChange validator is debounced to the last of several changes", async () => {
  const firstValue = await new Promise((resolve) => {
    const validate = resolve;
    const store = buildStore([buildField("user")], {
      validators: { user: { validate, mode: "onChange", debounceMs: 1 } },
    });
    for (const value of ["a", "ab", "abc"]) store.setValue("user", value);
  });
  assert.equal(firstValue, "abc");
});

test("attachFiles keeps the accepted files and reports a rejected one", async () => {
  const store = buildStore([buildField("scans", "file", { multiple: true, accept: ".txt" })]);
  await store.attachFiles("scans", [new File(["abc"], "a.txt", { type: "text/plain" }), new File([""], "b.exe")]);
  const { value, error } = store.getField("scans");
  assert.deepEqual(
    value.map((file) => file.dataUrl),
    ["data:text/plain;base64,YWJj"],
  );
  assert.deepEqual([error.code, error.parameters.fileName], ["file-type", "b.exe"]);
});

test("a draft holds edited answers only, and no secret at any depth", () => {
  const login = [buildField("user"), buildField("key", "text", { hints: { display: "password" } })];
  const store = buildStore([
    buildField("untouched", "text", { defaultValue: "x" }),
    buildField("one", "group", { fields: login }),
    buildField("many", "group", { fields: login, multiple: true }),
  ]);
  store.setValue("one", { user: "a", key: "secret" });
  store.setValue("many", [{ user: "b", key: "secret" }]);
  assert.deepEqual(store.getDraft().answers, [["one.user", "a"]]);
});

test("setForm keeps an edited answer, and reset restores the default", () => {
  const store = buildStore([buildField("name")], { status: "streaming" });
  store.setValue("name", "Ann");
  store.setForm({ fields: [buildField("name", "text", { defaultValue: "x" }), buildField("city")] });
  assert.equal(store.getField("name").value, "Ann");
  store.reset();
  assert.deepEqual([store.getField("name").value, store.getState().isDirty], ["x", false]);
});

test("parseNumber gives every reading of a text", () => {
  const cases = [
    ["1,000.5", ["en"], [1000.5]],
    ["1,5", ["en"], []],
    ["1,5", ["en", "de"], [1.5]],
    ["0.500", ["en", "de"], [0.5]],
    ["1.234.567", ["en", "de"], [1234567]],
    ["1.500", ["de"], [1.5, 1500]],
    ["1\u202f234,5", ["fr"], [1234.5]],
    ["1 2", ["fr"], []],
    ["1’000", ["de-CH"], [1000]],
    ["12,34,567", ["en-IN"], [1234567]],
    ["−١٢٫٥", ["en"], [-12.5]],
    ["１２．５", ["en"], [12.5]],
    ["𝟙𝟚", ["en"], [12]],
    ["9007199254740993", ["en"], [9007199254740993n]],
    ...["", "-", ".", "½", "10²", "0x10", "1e999"].map((text) => [text, ["en"], []]),
  ];
  for (const [text, locales, expected] of cases) assert.deepEqual(parseNumber(text, locales), expected, text);
});
