// Runs vectors through a published npm package: `run-vectors.mjs import|require PACKAGE FILE...` prints the case count.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [loaderName, packageName, ...paths] = process.argv.slice(2);
const loadModule = loaderName === "require" ? createRequire(import.meta.url) : (name) => import(name);
const assertJsonEqual = (actual, expected) => assert.deepEqual(JSON.parse(JSON.stringify(actual ?? null)), expected);

function checkFormResult(result, expected, form) {
  assert.equal(result.success, expected.valid);
  assertJsonEqual(result.form, expected.valid ? (expected.data ?? form) : null);
  assertJsonEqual([result.errors, result.warnings], [expected.errors, expected.warnings]);
}

function checkVector(surface, vector) {
  const { form, answers } = vector;
  if (vector.kind === "visibility") {
    assertJsonEqual(surface.getVisibleFields(form, answers), vector.visible);
  } else if (vector.kind === "form") {
    checkFormResult(surface.validateForm(form), vector, form);
    checkFormResult(surface.validateForm(form, { forwardCompat: "lenient" }), vector.lenient ?? vector, form);
  } else {
    const { success, data, errors } = surface.validateAnswers(form, answers);
    assertJsonEqual([success, data, errors], [vector.valid, vector.data ?? null, vector.errors]);
  }
}

const lines = paths.flatMap((path) => readFileSync(path, "utf8").split("\n").filter(Boolean));
for (const line of lines) {
  const vector = JSON.parse(line);
  try {
    checkVector(await loadModule(`${packageName}/${vector.surface}`), vector);
  } catch (error) {
    throw new Error(`Vector failed: ${line}`, { cause: error });
  }
}
console.log(lines.length);
