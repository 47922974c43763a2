// Adds the respondent's name and email to a form, as two questions whose answers stay out of its data.

import {
  type Answer,
  type Answers,
  type Field,
  type Form,
  type FormStore,
  isAnswered,
  type PreparedForm,
  type Surface,
} from "../store/index.js";
import { getText, type Localizer } from "./localizer.js";

const RESPONDENT_ANSWERS: Record<string, Answer> = {
  name: { type: "string" },
  email: { type: "string", format: "email" },
};
/** No type of a spec can have this name. */
const RESPONDENT_TYPE = "#respondent";

export const isRespondentField = (field: Field): boolean => field.type === RESPONDENT_TYPE;

const getPartName = (field: Field): string => String(field.hints?.autocomplete);

export function addRespondentFields(form: Form, localizer: Localizer): Form {
  const { respondent } = form;
  if (!respondent) return form;
  // The server reports errors at `respondent.name` and `respondent.email`.
  let prefix = "respondent";
  while (form.fields.some(({ id }) => `${id}.`.startsWith(`${prefix}.`))) prefix += "_";
  const fields = (["name", "email"] as const).map((part) => ({
    id: `${prefix}.${part}`,
    type: RESPONDENT_TYPE,
    label: getText(respondent[`${part}Label`]) ?? localizer.formatMessage(`respondent.${part}`),
    hints: { autocomplete: part },
  }));
  return { ...form, fields: [...fields, ...form.fields] };
}

/** Returns a surface that also prepares the fields of `addRespondentFields`. */
export const extendSurface = (surface: Surface): Surface => ({
  prepareForm(form: Form, options): PreparedForm {
    const fields = form.fields.filter(isRespondentField);
    const prepared = surface.prepareForm(
      {
        ...form,
        fields: form.fields.slice(fields.length),
      } as never,
      options,
    ) as PreparedForm;
    if (!fields.length) return prepared;
    const required = form.respondent?.required ?? true;
    const questions = fields.map((field) => ({
      ...field,
      answer: RESPONDENT_ANSWERS[getPartName(field)]!,
      required,
      locked: false,
      secret: false,
    }));
    return {
      questions: new Map([...questions.map((question) => [question.id, question] as const), ...prepared.questions]),
      validateValue: (answer, value) => prepared.validateValue(answer, value),
      evaluate(answers, cache) {
        const formAnswers = { ...answers };
        const errors = questions.flatMap(({ id, answer }) => {
          delete formAnswers[id];
          const value = getText(answers[id]);
          const error = value ? prepared.validateValue(answer, value) : required && { code: "required", message: "" };
          return error ? { ...error, path: id } : [];
        });
        const evaluation = prepared.evaluate(formAnswers, cache);
        const visible = new Set([...fields.map(({ id }) => id), ...evaluation.visible]);
        return { data: evaluation.data, errors: [...errors, ...evaluation.errors], visible };
      },
    };
  },
});

export function readRespondent(store: FormStore): Answers | undefined {
  const fields = store.getState().form.fields.filter(isRespondentField);
  const entries = fields.map((field) => [getPartName(field), store.getField(field.id)?.value]);
  return fields.length ? Object.fromEntries(entries.filter(([, value]) => isAnswered(value))) : undefined;
}
