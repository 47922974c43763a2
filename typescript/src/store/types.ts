// Declares what the store reads from a generated validator, and what it gives to a renderer.

import type { Problem } from "../runtime/types.js";

export type { Problem };

export type Answers = Record<string, unknown>;

export interface FieldOption {
  value: unknown;
  label: string;
  description?: string;
  html?: string;
}

/** A valid form may hold any value in a hint that is only advice. */
export interface FieldHints {
  display?: unknown;
  variant?: string;
  width?: unknown;
  rows?: unknown;
  autocomplete?: unknown;
}

/** The keys of the built-in types that a renderer reads. A host's type may have others. */
export interface Field {
  id: string;
  type: string;
  label: string;
  description?: string;
  placeholder?: string;
  hints?: FieldHints;
  disabled?: boolean;
  commentOn?: string;
  validation?: { required?: boolean; notBefore?: string };
  options?: readonly FieldOption[];
  customLabel?: string;
  customPlaceholder?: string;
  yesLabel?: string;
  noLabel?: string;
  minLabel?: string;
  maxLabel?: string;
  html?: string;
  headerHtml?: string;
  previewHtml?: string;
  fields?: readonly Field[];
}

export interface Section {
  id: string;
  title?: string;
  description?: string;
  fieldIds: readonly string[];
}

/** Here and below, `T` may be a surface's generated `FormField`. */
export interface Form<T extends Field = Field> {
  fields: readonly T[];
  title?: string;
  description?: string;
  submitLabel?: string;
  sections?: readonly Section[];
  presentation?: string;
  layout?: string;
  language?: string;
  respondent?: { required?: boolean; intro?: string; nameLabel?: string; emailLabel?: string };
}

/** A type's `answer`, resolved against one field. */
export interface Answer {
  type: string;
  label?: string;
  labels?: Record<string, string>;
  hints?: FieldHints;
  enum?: readonly unknown[];
  custom?: boolean;
  complete?: boolean;
  multiple?: boolean;
  minItems?: number;
  maxItems?: number;
  format?: string;
  minLength?: number;
  maxLength?: number;
  patternMessage?: string;
  minimum?: number | string;
  maximum?: number | string;
  step?: number;
  integer?: boolean;
  accept?: string;
  maxBytes?: number;
  items?: Answer;
  properties?: Record<string, Answer>;
  required?: readonly string[];
}

export interface Question {
  id: string;
  label: string;
  answer: Answer;
  required: boolean;
  locked: boolean;
  default?: unknown;
  secret: boolean;
  children?: ReadonlyMap<string, Question>;
}

export interface FieldError extends Problem {
  parameters?: { limit?: number | string; fileName?: string };
}

export interface Evaluation {
  visible: ReadonlySet<string>;
  errors: readonly FieldError[];
  data: Answers;
}

export interface PreparedForm {
  questions: ReadonlyMap<string, Question>;
  evaluate(answers: Answers, cache?: Map<unknown, unknown>): Evaluation;
  validateValue(answer: Answer, value: unknown): { code: string; message: string } | undefined;
}

/** A generated `validator.js`. Its types describe one surface's forms, so they are opaque here. */
export interface Surface {
  prepareForm(form: never, options?: { maxUploadBytes?: number }): unknown;
}

export interface FileValue {
  kind: "inline" | "remote";
  name: string;
  mime: string;
  size: number;
  dataUrl?: string;
  url?: string;
}

export interface UploadContext {
  path: string;
  field: Field;
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

/** `name`, `mime` and `size` default to those of the file. */
export type StoredFile = FileValue | (Partial<FileValue> & { url: string });

export type UploadHandler = (file: File, context: UploadContext) => Promise<StoredFile>;

/** Returns an error message, or nothing if `value` is valid. */
export type ValidateFunction = (
  value: unknown,
  context: { path: string; field: Field; data: Answers; signal: AbortSignal },
) => string | null | undefined | Promise<string | null | undefined>;

export type AsyncValidator =
  ValidateFunction | { validate: ValidateFunction; mode?: "onBlur" | "onChange" | "onSubmit"; debounceMs?: number };

export interface SubmitRejection {
  errors?: readonly FieldError[];
  message?: string;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a handler that returns nothing has accepted the answers.
export type SubmitResult = void | SubmitRejection;

export type FormStatus = "ready" | "streaming" | "failed";

export interface StepSection {
  id: string;
  title?: string;
  description?: string;
  fields: string[];
}

/** A step without sections, such as a welcome screen, is always shown. */
export interface StepPlan {
  id: string;
  sections: StepSection[];
}

export interface Step extends StepPlan {
  /** The visible fields of all its sections. */
  fields: string[];
}

export interface StoreOptions<T extends Field = Field> {
  surface: Surface;
  form: Form<T>;
  status?: FormStatus;
  /** By field id. They override the fields' defaults, and `null` clears one. */
  initialValues?: Answers;
  /** The whole initial state. Defaults then apply only to locked fields and to added entries. */
  initialAnswers?: Answers;
  readOnly?: boolean;
  disabled?: boolean;
  /** By path without indexes, such as `guests.age`. */
  validators?: Record<string, AsyncValidator>;
  uploadHandler?: UploadHandler;
  maxUploadBytes?: number;
  onValueChange?(path: string, value: unknown, data: Answers): void;
  onSubmit?(data: Answers): SubmitResult | Promise<SubmitResult>;
  onError?(errors: FieldError[]): void;
  planSteps?(form: Form, questions: ReadonlyMap<string, Question>): StepPlan[];
  /** Returns the value of a question without a default, for a control that always displays one. */
  getImpliedValue?(field: Field, question: Question): unknown;
}

export interface FormState<T extends Field = Field> {
  form: Form<T>;
  status: FormStatus;
  fields: string[];
  visibleFields: string[];
  data: Answers;
  /** The errors that are displayed. `isValid` also counts those of untouched fields. */
  errors: FieldError[];
  isValid: boolean;
  isDirty: boolean;
  isValidating: boolean;
  isSubmitting: boolean;
  isSubmitted: boolean;
  submitError?: string;
  steps: Step[];
  stepIndex: number;
}

export interface FieldState<T extends Field = Field> {
  path: string;
  /** Identifies the field while the index of an enclosing entry changes. */
  key: number;
  field: T;
  question?: Question;
  /** A repeated group is a `list`, whose children are `group` entries. */
  kind: "content" | "value" | "group" | "list";
  children: string[];
  /** Undefined unless `kind` is `value`. */
  value: unknown;
  visible: boolean;
  touched: boolean;
  readOnly: boolean;
  disabled: boolean;
  isValid: boolean;
  isValidating: boolean;
  isUploading: boolean;
  error?: FieldError;
}

export interface Draft {
  answers: [path: string, value: unknown][];
  step?: string;
}
