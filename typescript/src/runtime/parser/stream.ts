// Returns the fields of a form while a model is still writing it.

import { MAX_BYTES } from "#python/limits.js";
import { WORK_UNITS_PER_FIELD } from "#python/runtime/parser/stream.js";
import { FIELD } from "#python/runtime/shapes.js";
import { unwrapProblem } from "../errors.js";
import { isLenientMode, isValidField, validateField } from "../form-validator.js";
import { getJsonType } from "../json-values.js";
import type { FormStream, JsonObject, StreamOptions, Validator } from "../types.js";
import { consumeUnits, createContext } from "./context.js";
import { parseEmbeddedLiteral } from "./literals.js";
import { parseForm } from "./parse-form.js";
import { createRepairer } from "./repairs.js";
import { createStreamSplitter } from "./stream-splitter.js";

export function createStream(validator: Validator, options?: StreamOptions): FormStream<{ fields: JsonObject[] }> {
  const { table, rules } = validator;
  const isLenient = isLenientMode(options);
  const context = createContext(table);
  const splitText = createStreamSplitter(table.tool_name, !!options?.startsInReasoning);
  const fieldsById = new Map<unknown, JsonObject>();
  let scannedText = "";
  let pendingText = "";

  function parseField(source: string): JsonObject | undefined {
    consumeUnits(context, WORK_UNITS_PER_FIELD);
    context.sources = [];
    const repairer = createRepairer(context, []);
    try {
      let field = parseEmbeddedLiteral(source, context);
      if (!isValidField(validator, field)) field = repairer.repairValue({ ref: FIELD }, field, ["fields", 0]);
      if (isValidField(validator, field))
        [field] = repairer.unquoteDefaults({ fields: [field] }, rules).fields as unknown[];
      return source.isWellFormed() ? validateField(validator, field, isLenient) : undefined;
    } catch (error) {
      unwrapProblem(error);
      return undefined;
    }
  }

  return {
    get fields() {
      return [...fieldsById.values()];
    },
    feed(chunk) {
      chunk ??= "";
      if (typeof chunk !== "string") throw new TypeError(`chunk must be a string; got ${getJsonType(chunk)}.`);
      const text = chunk.slice(0, MAX_BYTES + 1 - scannedText.length - pendingText.length);
      const end = context.remainingUnits < 0 ? 0 : text.lastIndexOf("}") + 1;
      let newFields: JsonObject[] = [];
      if (!end) {
        pendingText += text;
        return newFields;
      }
      const completeText = pendingText + text.slice(0, end);
      scannedText += completeText;
      pendingText = text.slice(end);
      try {
        for (const source of splitText(completeText)) {
          if (source === null) {
            newFields = [];
            fieldsById.clear();
          }
          const field = source && parseField(source);
          if (!field || fieldsById.has(field.id)) continue;
          fieldsById.set(field.id, field);
          newFields.push(field);
        }
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        // Past the work limit the preview stops, and `finish` decides.
        context.remainingUnits = -1;
      }
      return newFields;
    },
    finish: (finishReason) => parseForm(validator, scannedText + pendingText, { ...options, finishReason }) as never,
  };
}
