// Type-checks a use of each module of the published package. It is compiled as an ES module and as CommonJS.
import { defineFormElement } from "acme/element";
import * as intake from "acme/intake";
import { FORM, type TripAnswers } from "acme/intake/forms/trip";
import {
  type ControlComponents,
  type ControlProps,
  type FormStore,
  useField,
  useForm,
  useFormStream,
  useWizard,
} from "acme/react";
import * as rich from "acme/rich";

export const toolType: "function" = intake.TOOLS.openai.type;
export const schemaType: "object" = intake.TOOLS.anthropic.input_schema.type;
export const firstType: "text" = intake.FIELD_TYPES[0];
export const form: intake.Form = FORM;
// @ts-expect-error: the rich surface has no period type.
export const richForm: rich.Form = form;
export const answers: TripAnswers = { stay: { start: "2027-01-01", end: "2027-01-02" }, terms: true };
// @ts-expect-error: `stay` is required.
export const incompleteAnswers: TripAnswers = { terms: true };

const result: intake.FormResult = intake.parseForm("{}");
export const fieldId: string | undefined = result.success ? result.form.fields[0]?.id : undefined;
export const useTripForm = () => useForm({ surface: intake, form });
export const problems: intake.Problem[] = result.errors;
defineFormElement(intake);

export function useAcceptedTypes(text: string | null): string | undefined {
  const stream = useFormStream({ surface: rich, text, isDone: true });
  if (stream.result?.success) rich.prepareForm(stream.result.form);
  const store: FormStore<rich.FormField> = useWizard(stream).store;
  const field = useField(store, "scan")?.field;
  // @ts-expect-error: only a file field has `accept`.
  field?.accept;
  return field?.type === "file" ? field.accept : undefined;
}

export const components: ControlComponents = {
  file: ({ field }: ControlProps<rich.FileField>) => field.accept,
  text: ({ label }) => label,
};
