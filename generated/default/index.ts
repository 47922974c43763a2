// Made by `formwright generate` from the formloom spec. Edit the spec, not this.

/** Questions for a person to answer. */
export interface Form {
  /** The format's version. Every 1.x is read. */
  version: string;
  title?: string;
  description?: string;
  /** The button's caption; "Submit" if left out. */
  submitLabel?: string;
  /** In display order. */
  fields: FormField[];
  /** Each field is in exactly one. */
  sections?: Section[];
}

export type FormField = TextField | BooleanField | RadioField | SelectField | DateField | NumberField | FileField;

export interface TextField {
  type: "text";
  /** The answer's key; unique among its siblings. */
  id: string;
  label: string;
  description?: string;
  validation?: Validation;
  /** Advice to the renderer. Unknown keys pass through. */
  hints?: TextHints;
  /** A hidden field is not checked and not submitted. */
  showIf?: Condition;
  /** Submitted with its default. */
  readOnly?: boolean;
  /** Submitted with its default. */
  disabled?: boolean;
  placeholder?: string;
  defaultValue?: string;
}

export interface Validation {
  /** An answer is needed. Null, a blank string and [] are not answers. */
  required?: boolean;
  /** A JavaScript regular expression without flags, searched in what the person types. */
  pattern?: string;
  /** Shown when the pattern is not found. */
  patternMessage?: string;
}

/** Advice to the renderer. Unknown keys pass through. */
export interface TextHints {
  /** Advice (full or half or third); any value is accepted. */
  width?: unknown;
  /** An HTML autocomplete token. Advice (string); any value is accepted. */
  autocomplete?: unknown;
  /** A widget that the host defines. */
  variant?: string;
  /** Advice (textarea or password); any value is accepted. */
  display?: unknown;
  /** Advice (integer); any value is accepted. */
  rows?: unknown;
  [key: string]: unknown;
}

export interface BooleanField {
  type: "boolean";
  /** The answer's key; unique among its siblings. */
  id: string;
  label: string;
  description?: string;
  validation?: Validation;
  /** Advice to the renderer. Unknown keys pass through. */
  hints?: BooleanHints;
  /** A hidden field is not checked and not submitted. */
  showIf?: Condition;
  /** Submitted with its default. */
  readOnly?: boolean;
  /** Submitted with its default. */
  disabled?: boolean;
  defaultValue?: boolean;
}

/** Advice to the renderer. Unknown keys pass through. */
export interface BooleanHints {
  /** Advice (full or half or third); any value is accepted. */
  width?: unknown;
  /** An HTML autocomplete token. Advice (string); any value is accepted. */
  autocomplete?: unknown;
  /** A widget that the host defines. */
  variant?: string;
  /** Advice (toggle); any value is accepted. */
  display?: unknown;
  [key: string]: unknown;
}

export interface RadioField {
  type: "radio";
  /** The answer's key; unique among its siblings. */
  id: string;
  label: string;
  options: Option[];
  description?: string;
  validation?: Validation;
  /** Advice to the renderer. Unknown keys pass through. */
  hints?: Hints;
  /** A hidden field is not checked and not submitted. */
  showIf?: Condition;
  /** Submitted with its default. */
  readOnly?: boolean;
  /** Submitted with its default. */
  disabled?: boolean;
  defaultValue?: string;
  /** The person may type an answer that is not listed. */
  allowCustom?: boolean;
  /** "Other" if left out. */
  customLabel?: string;
  customPlaceholder?: string;
}

/** Advice to the renderer. Unknown keys pass through. */
export interface Hints {
  /** Advice (full or half or third); any value is accepted. */
  width?: unknown;
  /** An HTML autocomplete token. Advice (string); any value is accepted. */
  autocomplete?: unknown;
  /** A widget that the host defines. */
  variant?: string;
  [key: string]: unknown;
}

export interface SelectField {
  type: "select";
  /** The answer's key; unique among its siblings. */
  id: string;
  label: string;
  options: Option[];
  description?: string;
  validation?: Validation;
  /** Advice to the renderer. Unknown keys pass through. */
  hints?: Hints;
  /** A hidden field is not checked and not submitted. */
  showIf?: Condition;
  /** Submitted with its default. */
  readOnly?: boolean;
  /** Submitted with its default. */
  disabled?: boolean;
  defaultValue?: string | string[];
  /** The person may type an answer that is not listed. */
  allowCustom?: boolean;
  /** "Other" if left out. */
  customLabel?: string;
  customPlaceholder?: string;
  multiple?: boolean;
  placeholder?: string;
}

export interface DateField {
  type: "date";
  /** The answer's key; unique among its siblings. */
  id: string;
  label: string;
  description?: string;
  validation?: Validation;
  /** Advice to the renderer. Unknown keys pass through. */
  hints?: Hints;
  /** A hidden field is not checked and not submitted. */
  showIf?: Condition;
  /** Submitted with its default. */
  readOnly?: boolean;
  /** Submitted with its default. */
  disabled?: boolean;
  placeholder?: string;
  /** YYYY-MM-DD. */
  defaultValue?: string;
}

export interface NumberField {
  type: "number";
  /** The answer's key; unique among its siblings. */
  id: string;
  label: string;
  description?: string;
  validation?: NumberValidation;
  /** Advice to the renderer. Unknown keys pass through. */
  hints?: NumberHints;
  /** A hidden field is not checked and not submitted. */
  showIf?: Condition;
  /** Submitted with its default. */
  readOnly?: boolean;
  /** Submitted with its default. */
  disabled?: boolean;
  placeholder?: string;
  defaultValue?: number;
}

export interface NumberValidation {
  /** An answer is needed. Null, a blank string and [] are not answers. */
  required?: boolean;
  /** A JavaScript regular expression without flags, searched in what the person types. */
  pattern?: string;
  /** Shown when the pattern is not found. */
  patternMessage?: string;
  /** Inclusive. */
  min?: number;
  /** Inclusive. */
  max?: number;
  /** Counted from `min`, else from 0. */
  step?: number;
  integer?: boolean;
}

/** Advice to the renderer. Unknown keys pass through. */
export interface NumberHints {
  /** Advice (full or half or third); any value is accepted. */
  width?: unknown;
  /** An HTML autocomplete token. Advice (string); any value is accepted. */
  autocomplete?: unknown;
  /** A widget that the host defines. */
  variant?: string;
  /** Advice (stepper); any value is accepted. */
  display?: unknown;
  [key: string]: unknown;
}

export interface FileField {
  type: "file";
  /** The answer's key; unique among its siblings. */
  id: string;
  label: string;
  description?: string;
  validation?: Validation;
  /** Advice to the renderer. Unknown keys pass through. */
  hints?: Hints;
  /** A hidden field is not checked and not submitted. */
  showIf?: Condition;
  /** Submitted with its default. */
  readOnly?: boolean;
  /** Submitted with its default. */
  disabled?: boolean;
  /** An HTML accept list: MIME types, `type/*` and `.ext`. */
  accept?: string;
  maxSizeBytes?: number;
  multiple?: boolean;
}

export interface Option {
  /** What is submitted; unique in the field. */
  value: string;
  label: string;
  description?: string;
}

export interface Section {
  id: string;
  title?: string;
  description?: string;
  fieldIds: string[];
}

export interface EqualsCondition {
  field: string;
  equals: Scalar;
}

export interface InCondition {
  field: string;
  in: Scalar[];
}

export interface NotEmptyCondition {
  field: string;
  notEmpty: true;
}

/** Holds when the list is empty. */
export interface AllOfCondition {
  allOf: Condition[];
}

/** Never holds when the list is empty. */
export interface AnyOfCondition {
  anyOf: Condition[];
}

export interface NotCondition {
  not: Condition;
}

/** A test on the answers to other fields. A hidden field counts as unanswered. */
export type Condition = EqualsCondition | InCondition | NotEmptyCondition | AllOfCondition | AnyOfCondition | NotCondition;

/** Compared by type and value, so 1 is not true. */
export type Scalar = string | number | boolean;

export const FIELD_TYPES = ["text","boolean","radio","select","date","number","file"] as const;

export const TOOL_NAME = "formloom_collect";

export const TOOL_DESCRIPTION = "Show the user a form and get their answers.";

/** Goes with one of `TOOLS`. */
export const SYSTEM_PROMPT: string = "Call formloom_collect to ask with a form; answers return keyed by field id.\nUse a form for several facts or an exact choice; ask one open question in chat. Ask only for what you lack, with short labels and unique ids. Set `validation.required` on what you need. Prefill `defaultValue` only with what the user said.\n\nField types:\n- text: free words. `hints.display` textarea (with `rows`) or password; `validation.pattern` is a regex.\n- boolean: yes or no; required allows false. `hints.display` toggle for a setting.\n- radio: one of 2-5 `options`.\n- select: one of many `options`, or several with `multiple`.\n- date: a day, as YYYY-MM-DD.\n- number: a quantity. `validation` takes min, max, step, integer; `hints.display` stepper for small counts.\n- file: an upload, never prefilled. `accept` is like \"image/*,.pdf\".\n\n`showIf` tests another `field`: `notEmpty`, or `equals` or `in`, which never apply to a multiple choice. Combine with `allOf`, `anyOf`, `not`.\n`sections` group a long form, each field in exactly one.\nSet `allowCustom` if the options may not cover the answer.\nGive an option a `description` if its label is unclear.\n`readOnly` shows a fixed default.\n`disabled` greys out a fixed default.\n`hints.variant` picks a host widget; use only given names.\n";

/** For a model that has no tools. */
export const TEXT_PROMPT: string = "To ask the user with a form, reply with one JSON object in a `formloom` code fence, then stop. The answers return keyed by field id.\nUse a form for several facts or an exact choice; ask one open question in chat. Ask only for what you lack, with short labels and unique ids. Set `validation.required` on what you need. Prefill `defaultValue` only with what the user said.\n\nField types:\n- text: free words. `hints.display` textarea (with `rows`) or password; `validation.pattern` is a regex.\n- boolean: yes or no; required allows false. `hints.display` toggle for a setting.\n- radio: one of 2-5 `options`.\n- select: one of many `options`, or several with `multiple`.\n- date: a day, as YYYY-MM-DD.\n- number: a quantity. `validation` takes min, max, step, integer; `hints.display` stepper for small counts.\n- file: an upload, never prefilled. `accept` is like \"image/*,.pdf\".\n\n`showIf` tests another `field`: `notEmpty`, or `equals` or `in`, which never apply to a multiple choice. Combine with `allOf`, `anyOf`, `not`.\n`sections` group a long form, each field in exactly one.\nSet `allowCustom` if the options may not cover the answer.\nGive an option a `description` if its label is unclear.\n`readOnly` shows a fixed default.\n`disabled` greys out a fixed default.\n`hints.variant` picks a host widget; use only given names.\n\nThe keys follow. ? marks an optional key; a key with no type is a string.\nForm: {version: \"1.2\", title?, description?, submitLabel?, fields: Field[], sections?: Section[]}\nField: {type, id, label, description?, validation?: {required?: bool, pattern?, patternMessage?}, hints?: {width?: \"full\"|\"half\"|\"third\", autocomplete?, variant?}, showIf?: Condition, readOnly?: bool, disabled?: bool}\ntext adds: hints?: {display?: \"textarea\"|\"password\", rows?: int}, placeholder?, defaultValue?\nboolean adds: hints?: {display?: \"toggle\"}, defaultValue?: bool\nradio adds: options: Option[], defaultValue?, allowCustom?: bool, customLabel?, customPlaceholder?\nselect adds: options: Option[], defaultValue?: string | string[], allowCustom?: bool, customLabel?, customPlaceholder?, multiple?: bool, placeholder?\ndate adds: placeholder?, defaultValue?\nnumber adds: validation?: {min?: float, max?: float, step?: float >0, integer?: bool}, hints?: {display?: \"stepper\"}, placeholder?, defaultValue?: float\nfile adds: accept?, maxSizeBytes?: int >=1, multiple?: bool\nOption: {value, label, description?}\nSection: {id, title?, description?, fieldIds: string[]}\nCondition: {field, equals: Scalar} | {field, in: Scalar[]} | {field, notEmpty: true} | {allOf: Condition[]} | {anyOf: Condition[]} | {not: Condition}\nScalar: string | float | bool\n\nExample; write your own fields:\n```formloom\n{\"version\":\"1.2\",\"fields\":[{\"type\":\"text\",\"id\":\"name\",\"label\":\"Your name\",\"validation\":{\"required\":true}},{\"type\":\"radio\",\"id\":\"time\",\"label\":\"Best time\",\"options\":[{\"value\":\"am\",\"label\":\"Morning\"},{\"value\":\"pm\",\"label\":\"Afternoon\"}]}]}\n```\n\n`type` is always one of: text, boolean, radio, select, date, number, file. radio needs `options`. select needs `options`. The submit button is added for you. Write nothing after the fence.\n";

export const PARAMETERS = {
  type: "object" as const,
  properties: {
    version: { type: "string", enum: ["1.2"] },
    title: { type: "string" },
    description: { type: "string" },
    submitLabel: { type: "string" },
    fields: {
      type: "array",
      items: {
        type: "object",
        properties: {
          type: {
            type: "string",
            enum: ["text", "boolean", "radio", "select", "date", "number", "file"],
          },
          id: { type: "string" },
          label: { type: "string" },
          description: { type: "string" },
          validation: {
            type: "object",
            properties: {
              required: { type: "boolean" },
              pattern: { type: "string" },
              patternMessage: { type: "string" },
              min: { type: "number" },
              max: { type: "number" },
              step: { type: "number", exclusiveMinimum: 0 },
              integer: { type: "boolean" },
            },
          },
          hints: {
            type: "object",
            properties: {
              width: { type: "string", enum: ["full", "half", "third"] },
              autocomplete: { type: "string" },
              variant: { type: "string" },
              display: {
                type: "string",
                enum: ["textarea", "password", "toggle", "stepper"],
              },
              rows: { type: "integer" },
            },
          },
          showIf: { "$ref": "#/$defs/Condition" },
          readOnly: { type: "boolean" },
          disabled: { type: "boolean" },
          placeholder: { type: "string" },
          defaultValue: {
            anyOf: [
              { type: "string" },
              { type: "boolean" },
              { type: "array", items: { type: "string" } },
              { type: "number" },
            ],
          },
          options: {
            type: "array",
            items: {
              type: "object",
              properties: {
                value: { type: "string" },
                label: { type: "string" },
                description: { type: "string" },
              },
              required: ["value", "label"],
            },
          },
          allowCustom: { type: "boolean" },
          customLabel: { type: "string" },
          customPlaceholder: { type: "string" },
          multiple: { type: "boolean" },
          accept: { type: "string" },
          maxSizeBytes: { type: "integer", minimum: 1 },
        },
        required: ["type", "id", "label"],
      },
    },
    sections: {
      type: "array",
      items: {
        type: "object",
        properties: {
          id: { type: "string" },
          title: { type: "string" },
          description: { type: "string" },
          fieldIds: { type: "array", items: { type: "string" } },
        },
        required: ["id", "fieldIds"],
      },
    },
  },
  required: ["version", "fields"],
  "$defs": {
    Condition: {
      type: "object",
      properties: {
        field: { type: "string" },
        equals: { type: ["string", "number", "boolean"] },
        in: { type: "array", items: { type: ["string", "number", "boolean"] } },
        notEmpty: { type: "boolean" },
        allOf: { type: "array", items: { "$ref": "#/$defs/Condition" } },
        anyOf: { type: "array", items: { "$ref": "#/$defs/Condition" } },
        not: { "$ref": "#/$defs/Condition" },
      },
    },
  },
};

export const TOOLS = {
  openai: {
    type: "function" as const,
    function: {
      name: "formloom_collect",
      description: "Show the user a form and get their answers.",
      parameters: PARAMETERS,
    },
  },
  "openai-responses": {
    type: "function" as const,
    name: "formloom_collect",
    description: "Show the user a form and get their answers.",
    parameters: PARAMETERS,
    strict: false,
  },
  anthropic: {
    name: "formloom_collect",
    description: "Show the user a form and get their answers.",
    input_schema: PARAMETERS,
  },
  gemini: {
    functionDeclarations: [
      {
        name: "formloom_collect",
        description: "Show the user a form and get their answers.",
        parametersJsonSchema: PARAMETERS,
      },
    ],
  },
  mistral: {
    type: "function" as const,
    function: {
      name: "formloom_collect",
      description: "Show the user a form and get their answers.",
      parameters: PARAMETERS,
    },
  },
  ollama: {
    type: "function" as const,
    function: {
      name: "formloom_collect",
      description: "Show the user a form and get their answers.",
      parameters: PARAMETERS,
    },
  },
  bedrock: {
    toolSpec: {
      name: "formloom_collect",
      description: "Show the user a form and get their answers.",
      inputSchema: { json: PARAMETERS },
    },
  },
  "llama-cpp": {
    type: "function" as const,
    function: {
      name: "formloom_collect",
      description: "Show the user a form and get their answers.",
      parameters: PARAMETERS,
    },
  },
  vllm: {
    type: "function" as const,
    function: {
      name: "formloom_collect",
      description: "Show the user a form and get their answers.",
      parameters: PARAMETERS,
    },
  },
};
