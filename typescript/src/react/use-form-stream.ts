// Derives a form from model output that is still arriving.

import { useMemo } from "react";
import type { Field, Form, FormResult, FormStream, StreamOptions } from "../runtime/types.js";
import { useStableSurface } from "./use-stable-surface.js";

interface StreamingSurface {
  createStream(options?: StreamOptions): FormStream;
}

type FormOf<Surface> = Surface extends { createStream(): FormStream<infer F extends Form> } ? F : Form;

export interface FormStreamOptions<Surface> extends StreamOptions {
  surface: Surface;
  /** All the output so far. Text that does not extend the previous value starts a new stream. */
  text: string | null | undefined;
  /** Whether `text` is complete. */
  isDone: boolean;
  finishReason?: string | null;
  /** Any truthy value marks the stream as failed, for example after a lost connection. */
  error?: unknown;
}

export interface FormStreamState<Surface> {
  surface: Surface;
  /** The fields so far, and the whole form once `status` is "ready". */
  form: Partial<FormOf<Surface>> & Pick<FormOf<Surface>, "fields">;
  status: "streaming" | "ready" | "failed";
  /** The result of `parseForm` for the whole text, once `isDone`. */
  result?: FormResult<FormOf<Surface>>;
}

/** Returns a function of the text so far that feeds only the new suffix, so that a repeated render has no effect. */
function createIncrementalReader(createStream: () => FormStream) {
  let stream = createStream();
  let consumedText = "";
  let form = { fields: [] as Field[] };
  return (text: string) => {
    if (!text.startsWith(consumedText)) [stream, consumedText] = [createStream(), ""];
    stream.feed(text.slice(consumedText.length));
    consumedText = text;
    const { fields } = stream;
    if (fields.length !== form.fields.length || fields[0] !== form.fields[0]) form = { fields: [...fields] };
    return { stream, form };
  };
}

/** Returns props for `useForm`, `useWizard` or `FormView`. They keep their identity until a field is complete. */
export function useFormStream<Surface extends StreamingSurface>(
  options: FormStreamOptions<Surface>,
): FormStreamState<Surface>;
export function useFormStream(options: FormStreamOptions<StreamingSurface>): FormStreamState<StreamingSurface> {
  const { text, isDone, finishReason, error, forwardCompat, startsInReasoning } = options;
  const surface = useStableSurface(options.surface);
  const readText = useMemo(
    () => createIncrementalReader(() => surface.createStream({ forwardCompat, startsInReasoning })),
    [surface, forwardCompat, startsInReasoning],
  );
  const { form, result } = useMemo(() => {
    const { stream, form } = readText(text ?? "");
    const result = isDone && !error ? stream.finish(finishReason) : undefined;
    return { form: result?.form ?? form, result };
  }, [readText, text, isDone, finishReason, error]);
  const status = result?.success ? "ready" : result || error ? "failed" : "streaming";
  return useMemo(() => ({ surface, form, status, result }), [surface, form, status, result]);
}
