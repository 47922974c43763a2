// Declares the types of the runtime's interface. It imports nothing, because it is emitted alone as runtime.d.ts.

export type JsonObject = Record<string, unknown>;

/** An error, a warning or a repair. `code` is stable; `message` says what to do. */
export interface Problem {
  path: string;
  code: string;
  message: string;
}

/** The keys that every field has. */
export interface Field {
  id: string;
  type: string;
  label: string;
}

export interface Form {
  fields: readonly Field[];
}

export type FormResult<F = Form> = ({ success: true; form: F } | { success: false; form: null }) & {
  errors: Problem[];
  warnings: Problem[];
  repairs: Problem[];
  /** A short message that lets the model correct itself; empty on success. */
  feedback: string;
};

export type AnswersResult = ({ success: true; data: JsonObject } | { success: false; data: null }) & {
  errors: Problem[];
};

export interface ValidateOptions {
  /** "lenient" removes what the surface does not support, with a warning, instead of failing. */
  forwardCompat?: "strict" | "lenient";
}

export interface ParseOptions extends ValidateOptions {
  /** The provider's stop reason. Output that was cut off or filtered fails even if it holds a whole form. */
  finishReason?: string | null;
}

export interface StreamOptions extends ValidateOptions {
  /** Set it if the chat template wrote the opening reasoning tag. No field is returned before the closing one. */
  startsInReasoning?: boolean;
}

export interface PrepareOptions {
  maxUploadBytes?: number;
}

type FieldOf<F> = F extends { fields: readonly (infer Item)[] } ? Item : never;

/** A preview of one form. Only the result of `finish` is a validated form. */
export interface FormStream<F = Form> {
  /** The fields returned so far, except those that a later closing tag showed to be reasoning. */
  readonly fields: FieldOf<F>[];
  /** Appends `chunk`, and returns each field that it completes and that is valid by itself. */
  feed(chunk: string | null | undefined): FieldOf<F>[];
  /** Returns the result of `parseForm` for all the text that was fed. */
  finish(finishReason?: string | null): FormResult<F>;
}

/** A field type's `answer`, resolved against one field. */
export interface Answer {
  type: string;
  label?: string;
  hints?: JsonObject;
  format?: string;
  pattern?: string;
  enum?: readonly unknown[];
  multiple?: boolean;
  minimum?: number | string;
  maximum?: number | string;
  step?: number;
  maxBytes?: number;
  items?: Answer;
  properties?: Record<string, Answer>;
  required?: readonly string[];
  [constraint: string]: unknown;
}

export interface Question<F = Form> {
  readonly id: string;
  readonly label: string;
  readonly field: FieldOf<F>;
  readonly answer: Answer;
  readonly required: boolean;
  /** Whether the field is read-only or disabled, so that its answer is the default. */
  readonly locked: boolean;
  /** Undefined if there is no default. */
  readonly default: unknown;
  /** Whether the answer, or any part of it, is a credential. */
  readonly secret: boolean;
  /** A group's questions by id. */
  readonly children?: ReadonlyMap<string, Question<F>>;
}

export interface PreparedForm<F = Form> {
  readonly form: F;
  readonly questions: ReadonlyMap<string, Question<F>>;
  validate(answers: unknown): AnswersResult;
  /** Returns the paths of the visible fields in form order, such as `guests` and `guests[0].name`. */
  getVisibleFields(answers: unknown): string[];
  /**
   * Returns the state of a form that is being filled in. `data` has the valid answers even if there are errors.
   * With the same `cache`, a value that is identical to the previous one at its path is not checked again.
   */
  evaluate(
    answers: JsonObject,
    cache?: Map<unknown, unknown>,
  ): { visible: ReadonlySet<string>; errors: Problem[]; data: JsonObject };
  /** Returns the first error of `value` as an answer of the kind `answer`. */
  validateValue(answer: Answer, value: unknown): Problem | undefined;
}

export type Provider =
  | "openai"
  | "openai-responses"
  | "anthropic"
  | "gemini"
  | "mistral"
  | "ollama"
  | "bedrock"
  | "llama-cpp"
  | "vllm"
  | "generic";

export interface SubmissionOptions {
  /** "native" sends a file as a media block where the provider accepts it. "inline" is Formloom's "inline-json". */
  attachFiles?: "native" | "omit" | "inline-json" | "inline";
  toolName?: string;
}

/** Why the model gets no answers. A string is the `feedback` on an invalid form. */
export type SubmissionFailure =
  | string
  | { kind: "validation"; errors: readonly { fieldId?: string; path?: string; message: string }[] }
  | { kind: "cancelled"; reason?: string | null }
  | { kind: "timeout" };

/** The members of a Standard Schema, version 1. */
interface StandardProperties<Output> {
  readonly version: 1;
  readonly vendor: "formwright";
  readonly types?: { readonly input: unknown; readonly output: Output };
  validate(
    value: unknown,
  ): { value: Output; issues?: undefined } | { issues: { path: (string | number)[]; code: string; message: string }[] };
}

export interface FormSchema<F = Form> {
  readonly "~standard": StandardProperties<F> & {
    readonly jsonSchema: Record<"input" | "output", (options?: { readonly target: string }) => JsonObject>;
  };
}

export interface AnswersSchema {
  readonly "~standard": StandardProperties<JsonObject>;
}

// The rest is the interface between a generated validator.js and the runtime.

export interface Shape {
  type?: string;
  ref?: string;
  any_of?: Shape[];
  keywords?: { enum?: unknown[]; const?: unknown; pattern?: string; nonBlank?: boolean } & Partial<
    Record<
      "minimum" | "maximum" | `exclusive${"Minimum" | "Maximum"}` | `${"min" | "max"}${"Length" | "Items"}`,
      number
    >
  >;
  items?: Shape;
  properties?: Record<string, Shape>;
  required?: string[];
  open?: boolean;
  strict?: boolean;
  shorthand?: string[];
  forbidden?: Record<string, string>;
  disabled_keys?: string[];
  limit?: string;
  advice?: boolean;
  message?: string;
}

export interface ShapeTable {
  form_version: string;
  fence: string;
  tool_name: string;
  features?: JsonObject;
  form: Shape;
  field_types: Record<string, { shape: Shape; answer?: { type: string } | null }>;
  shapes?: Record<string, Shape>;
  capabilities?: { max_fields?: number; max_options?: number };
}

type Steps = (string | number)[];
type Reporter = (steps: Steps, code: string, message: string) => void;
/** The code and message of the first check that failed. */
export type Failure = readonly [code: string, message: string] | null;
export type AnswerCheck = (value: unknown, answer: Answer) => Failure;

export interface AnswerRules {
  resolvers: ReadonlyMap<string, (field: JsonObject) => Answer>;
  checks: Record<
    "string" | "number" | "boolean" | "file" | "fileContent" | "object" | "group" | "list" | "listContent",
    AnswerCheck
  >;
  answerRules: ReadonlyMap<string, (value: unknown, field: JsonObject, form: JsonObject, report: Reporter) => void>;
  crossRules: ReadonlyMap<
    string,
    (
      value: unknown,
      field: JsonObject,
      form: JsonObject,
      answers: { has(id: string): boolean; get(id: string): unknown },
      report: Reporter,
    ) => void
  >;
  operators: ReadonlyMap<string, (value: unknown, operand: unknown) => boolean>;
  isRequired(field: JsonObject): boolean;
  isLocked(field: JsonObject): boolean;
  isSecret(field: JsonObject, answer: Answer): boolean;
  messages: Record<"required" | "readOnly" | "unknownField", string>;
}

export interface Validator {
  table: ShapeTable;
  /** True only if `form` is plain JSON, structurally valid and within all limits. False decides nothing. */
  acceptsForm(form: unknown): boolean;
  checkForm(form: JsonObject, scope: unknown): void;
  rules: AnswerRules;
}
