// Checks the published JSON Schemas with Ajv, and prints the count of checked vectors.
// Standard input has the answers schema of each answers vector to check, as JSON text by vector id.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";

const readPackageFile = (path) => readFileSync(new URL(import.meta.resolve(`acme/intake/${path}`)), "utf8");
const answersSchemas = JSON.parse(readFileSync(0, "utf8"));
const acceptsForm = new Ajv({ strict: true }).compile(JSON.parse(readPackageFile("schema.json")));
const answersAjv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, ownProperties: true });
const validatorsBySchema = new Map();
let checkedCount = 0;

for (const line of readPackageFile("vectors.jsonl").split("\n").filter(Boolean)) {
  const vector = JSON.parse(line);
  const schema = answersSchemas[vector.id];
  if (vector.kind === "form") {
    assert.equal(acceptsForm(vector.form), vector.valid || vector.level === "rule", line);
  } else if (schema) {
    if (!validatorsBySchema.has(schema)) validatorsBySchema.set(schema, answersAjv.compile(JSON.parse(schema)));
    assert.equal(validatorsBySchema.get(schema)(vector.answers), vector.valid, line);
  } else continue;
  checkedCount += 1;
}
console.log(checkedCount);
