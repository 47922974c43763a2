// Tests the inputs that have no JSON form, and so no counterpart in Python. test_javascript_api.py runs this file.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as surface from "../../generated/rich/validator.js";

const createForm = (keys) => ({ version: "1.2", fields: [{ id: "a", type: "text", label: "A", ...keys }] });
const listCodes = (result) => result.errors.map((error) => error.code);

test("a form that is not JSON gives an error rather than an exception", () => {
  const cyclic = {};
  cyclic.self = cyclic;
  for (const value of [NaN, Infinity, 1n, () => {}, Symbol("a"), new Map(), cyclic]) {
    for (const check of [surface.validateForm, surface.parseForm]) {
      assert.deepEqual(listCodes(check(createForm({ hints: { value } }))), ["not-json"]);
    }
  }
  assert.deepEqual(listCodes(surface.parseForm(undefined)), ["no-form"]);
});

test("undefined members are missing, and a null prototype is a plain object", () => {
  assert.deepEqual(surface.validateForm(createForm({ description: undefined })).form, createForm());
  assert.deepEqual(surface.validateForm(Object.assign(Object.create(null), createForm())).form, createForm());
  assert.deepEqual(surface.validateAnswers(createForm(), { a: undefined, other: undefined }).data, {});
});

test("answers that are not JSON fail their type check", () => {
  const cases = [
    [{ type: "number" }, NaN, "type"],
    [{ type: "date" }, new Date(), "type"],
    [{ type: "list" }, new Array(2), "required"],
    [{ type: "group", fields: createForm().fields }, new Map([["a", "x"]]), "type"],
  ];
  for (const [keys, value, code] of cases) {
    assert.deepEqual(listCodes(surface.validateAnswers(createForm(keys), { a: value })), [code]);
  }
  assert.deepEqual(listCodes(surface.validateAnswers(createForm(), new Map([["a", "x"]]))), ["type"]);
});

test("a bigint keeps its digits", () => {
  const form = createForm({ type: "number", validation: { integer: true, min: 1, step: 2 } });
  const { data } = surface.validateAnswers(form, { a: 1234567890123456789n });
  assert.equal(surface.formatSubmission(data, "generic").content, '{"a":1234567890123456789}');
  assert.deepEqual(listCodes(surface.validateAnswers(form, { a: 1234567890123456790n })), ["step"]);
});

test("an integer that a double would round is rejected", () => {
  const text = JSON.stringify(createForm({ type: "number", defaultValue: 0 }));
  assert.deepEqual(listCodes(surface.parseForm(text.replace(":0", ":9007199254740993"))), ["out-of-range"]);
  assert.deepEqual(listCodes(surface.parseForm(text.replace(":0", ":9007199254740992"))), []);
});

test("bytes are decoded as UTF-8", () => {
  const form = createForm({ label: "Größe" });
  assert.deepEqual(surface.parseForm(Buffer.from(`\ufeff${JSON.stringify(form)}`)).form, form);
  assert.equal(surface.parseForm(Buffer.from(JSON.stringify(form), "latin1")).success, false);
});

test("Formloom's options object in place of a provider is reported", () => {
  assert.throws(() => surface.formatSubmission({}, { provider: "openai" }), /must be a string, followed by toolCallId/);
});

test("a whole response is rejected, with or without a form in it", () => {
  const call = { function: { name: "formloom_collect", arguments: JSON.stringify(createForm()) } };
  for (const message of [{ tool_calls: [call] }, { content: "Hello" }]) {
    const response = { choices: [{ message, finish_reason: "length" }] };
    assert.deepEqual(listCodes(surface.parseForm(response)), ["unsupported-wrapper"]);
  }
});

test("a tool call from a provider's message is read", () => {
  const call = { name: "formloom_collect", arguments: JSON.stringify(createForm()) };
  assert.deepEqual(surface.parseForm({ id: "call_1", type: "function", function: call }).form, createForm());
});

test("__proto__ is data", () => {
  const { data } = surface.validateAnswers(
    createForm({ id: "__proto__", type: "list" }),
    JSON.parse('{"__proto__": ["x"]}'),
  );
  assert.equal(Object.getPrototypeOf(data), Object.prototype);
  assert.deepEqual(Object.entries(data), [["__proto__", ["x"]]]);
});

test("Standard Schema issues have paths of keys and indexes", () => {
  const form = createForm({ id: "a.b", type: "group", multiple: true, fields: createForm().fields });
  const { validate } = surface.createAnswersSchema(form)["~standard"];
  assert.deepEqual(validate({ "a.b": [{ a: 1 }] }).issues[0].path, ["a.b", 0, "a"]);
  assert.deepEqual(validate({ "a.b": [{ a: "x" }] }), { value: { "a.b": [{ a: "x" }] } });
  const formSchema = surface.formSchema["~standard"];
  assert.deepEqual(formSchema.validate(createForm({ label: "" })).issues[0].path, ["fields", 0, "label"]);
  assert.deepEqual(formSchema.validate(createForm({ description: null })), { value: createForm() });
  assert.equal(formSchema.jsonSchema.input({ target: "draft-07" }).properties.fields.type, "array");
  assert.throws(() => formSchema.jsonSchema.input({ target: "openapi-3.0" }), /target must be/);
});

test("mutating a result does not affect later ones", () => {
  const expected = structuredClone(surface.parseForm('{"fields": ['));
  surface.parseForm('{"fields": [').errors[0].message = "changed";
  assert.deepEqual(surface.parseForm('{"fields": ['), expected);
});
