// Uses the generated declarations as a host would. Each @ts-expect-error proves that a type is not `any`.

import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { tool } from "ai";
import * as surface from "../../generated/default/validator.js";
import { FormView, useField, useForm, useFormStream, useWizard } from "../../generated/web/react.js";

surface.formSchema satisfies StandardSchemaV1 & StandardJSONSchemaV1;
tool({ inputSchema: surface.formSchema, execute: (form) => form.fields[0]?.label.length });

const result = surface.parseForm("", { forwardCompat: "lenient", finishReason: "stop" });
// @ts-expect-error: the form is null unless `success` is true.
result.form.fields;

if (result.success) {
  const { form } = result;
  surface.createAnswersSchema(form) satisfies StandardSchemaV1;
  surface.prepareForm(form).questions.get("a")?.field.label satisfies string | undefined;
  useField(useForm({ surface, form, onSubmit: async (data) => void data.name }), "a")?.error?.message;
  useForm({ surface: { prepareForm: surface.prepareForm }, form });
  FormView({ surface, form, compact: true, components: { stars: ({ label }) => label } });
  // @ts-expect-error: `fields` has paths.
  useForm({ surface, form }).fields[0]?.label;
}

const stream = useFormStream({ surface, text: "", isDone: false });
useWizard(stream).step.fields satisfies string[];
FormView(stream);
surface.createStream().feed("")[0]?.id satisfies string | undefined;
// @ts-expect-error: the provider is misspelled.
surface.formatSubmission({}, "opneai");
