import type { Form, FormResult, FormStream, StreamOptions } from "../runtime/types.js";
interface StreamingSurface {
    createStream(options?: StreamOptions): FormStream;
}
type FormOf<Surface> = Surface extends {
    createStream(): FormStream<infer F extends Form>;
} ? F : Form;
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
/** Returns props for `useForm`, `useWizard` or `FormView`. They keep their identity until a field is complete. */
export declare function useFormStream<Surface extends StreamingSurface>(options: FormStreamOptions<Surface>): FormStreamState<Surface>;
export {};
