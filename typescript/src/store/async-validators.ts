// Runs a host's async validators, at most once for each value of a field.

import { type FieldNode, readValue, type ValidatorRun } from "./field-tree.js";
import type { Answers, StoreOptions } from "./types.js";
import { getOwn } from "./values.js";

const DEFAULT_DEBOUNCE_MS = 300;

export function cancelValidator(node: FieldNode): void {
  node.validatorRun?.controller.abort();
  node.validatorRun = undefined;
}

/** Starts the validator of `node` if `trigger` calls for it. `onSettled` is called when its result is stored. */
export function startValidator(
  node: FieldNode,
  trigger: "change" | "blur" | "submit",
  validators: StoreOptions["validators"],
  getData: () => Answers,
  onSettled: () => void,
): void {
  const validator = getOwn(validators, node.path.replace(/\[\d+\]/g, ""));
  if (!validator || node.validatorRun?.promise) return;
  const config = typeof validator === "function" ? { validate: validator } : validator;
  if (trigger === "change" && config.mode !== "onChange") return;
  if (trigger === "blur" && config.mode === "onSubmit") return;

  cancelValidator(node);
  const run: ValidatorRun = { controller: new AbortController(), isPending: true };
  const { signal } = run.controller;
  node.validatorRun = run;

  async function validateNode(): Promise<void> {
    const { path, field } = node;
    try {
      const message = await config.validate(readValue(node), { path, field, data: getData(), signal });
      if (message) run.error = { path, code: "async-validator", message };
    } catch (error) {
      if (!signal.aborted) console.error(error);
      run.error = { path, code: "async-validator-failed", message: "This could not be checked. Please try again." };
    }
    run.isPending = false;
    if (!signal.aborted) onSettled();
  }

  function startRun(): void {
    if (signal.aborted) return;
    // A validator that ignores `signal` must not hold up a submit after its value has changed.
    run.promise = new Promise((resolve) => {
      signal.onabort = () => resolve();
      validateNode().then(resolve);
    });
  }

  if (trigger === "change") setTimeout(startRun, config.debounceMs ?? DEFAULT_DEBOUNCE_MS);
  else startRun();
}
