// Exposes the form and its answers as Standard Schemas, version 1.

import { pathSegments } from "./errors.js";
import { parseForm } from "./parser/parse-form.js";
import type { AnswersSchema, FormSchema, JsonObject, PreparedForm, Problem, Validator } from "./types.js";

const convertErrors = (errors: Problem[]) => ({
  issues: errors.map((error) => ({ ...error, path: pathSegments.get(error) ?? [] })),
});

/** `parameters` is the JSON Schema of the tool's arguments, which is valid in draft 7 and in 2020-12. */
export function createFormSchema(validator: Validator, parameters: JsonObject): FormSchema<JsonObject> {
  function getJsonSchema(options?: { target: string }): JsonObject {
    if (options && !["draft-2020-12", "draft-07"].includes(options.target)) {
      throw new TypeError(`target must be "draft-2020-12" or "draft-07"; got "${options.target}".`);
    }
    // Consumers mutate the schema that they get.
    return structuredClone(parameters);
  }
  return {
    "~standard": {
      version: 1,
      vendor: "formwright",
      validate(value) {
        const result = parseForm(validator, value);
        return result.success ? { value: result.form } : convertErrors(result.errors);
      },
      jsonSchema: { input: getJsonSchema, output: getJsonSchema },
    },
  };
}

export function wrapPreparedForm(prepared: PreparedForm<JsonObject>): AnswersSchema {
  return {
    "~standard": {
      version: 1,
      vendor: "formwright",
      validate(value) {
        const result = prepared.validate(value);
        return result.success ? { value: result.data } : convertErrors(result.errors);
      },
    },
  };
}
