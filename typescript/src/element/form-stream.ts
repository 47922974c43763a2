// Feeds a model's output to a surface's stream, and reports the form so far.

import type { Field, Form, FormStatus, Problem, Surface } from "../store/index.js";

export interface FormResult {
  success: boolean;
  form?: unknown;
  errors: readonly Problem[];
}

/** A generated `validator.js`. Only `prepareForm` is required. */
export interface ElementSurface extends Surface {
  validateForm?(form: never): FormResult;
  createStream?(): {
    readonly fields: readonly unknown[];
    feed(chunk: string | null | undefined): unknown;
    finish(finishReason?: string | null): FormResult;
  };
}

export interface ElementStream {
  feed(chunk: string | null | undefined): void;
  finish(finishReason?: string | null): FormResult;
  /** Marks the form as failed, for a stream that was cut off. */
  fail(): void;
}

export function createElementStream(
  surface: ElementSurface | undefined,
  onUpdate: (form: Form, status: FormStatus, errors?: readonly Problem[]) => void,
): ElementStream {
  const stream = surface?.createStream?.();
  if (!stream) throw new TypeError("Cannot create a stream: `surface` does not export createStream.");
  let frame = 0;
  let hasEnded = false;
  let form: Form | undefined;

  function publishForm(status: FormStatus, errors?: readonly Problem[], finalForm?: Form): void {
    if (hasEnded) return;
    hasEnded = status !== "streaming";
    cancelAnimationFrame(frame);
    frame = 0;
    const fields = stream!.fields as Field[];
    // A chunk may complete no field. It may also remove fields, by showing that they were reasoning.
    const isUnchanged = fields.length === form?.fields.length && fields.at(-1) === form.fields.at(-1);
    if (isUnchanged && !hasEnded) return;
    form = finalForm ?? { fields };
    onUpdate(form, status, errors);
  }

  publishForm("streaming");
  return {
    feed(chunk) {
      stream.feed(chunk);
      // Each update takes time in proportion to all fields, so there is at most one for each frame.
      frame ||= requestAnimationFrame(() => publishForm("streaming"));
    },
    finish(finishReason) {
      const result = stream.finish(finishReason);
      if (result.success) publishForm("ready", undefined, result.form as Form);
      else publishForm("failed", result.errors);
      return result;
    },
    fail: () => publishForm("failed", []),
  };
}
