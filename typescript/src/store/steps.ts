// Divides a form into steps.

import type { Field, Form, Step, StepPlan, StepSection } from "./types.js";

/** Returns the ids of `fields` that are displayed independently, each mapped to the ids of the comments beneath it. */
export function groupComments(fields: readonly Field[]): Map<string, string[]> {
  const comments = new Map(fields.filter((field) => !field.commentOn).map((field) => [field.id, [] as string[]]));
  const groups = new Map<string, string[]>();
  for (const { id, commentOn = "" } of fields) {
    // A comment on a comment is independent, so that a cycle of comments cannot drop out of the form.
    if (comments.has(commentOn)) comments.get(commentOn)?.push(id);
    else groups.set(id, comments.get(id) ?? []);
  }
  return groups;
}

/** Returns the form's sections, or else one section for each field. */
export function planSections(form: Form): StepSection[] {
  const comments = groupComments(form.fields);
  const sections = form.sections ?? form.fields.map(({ id }) => ({ id, fieldIds: [id] }));
  return sections.map(({ fieldIds, ...section }) => ({
    ...section,
    fields: fieldIds.flatMap((id) => (comments.has(id) ? [id, ...comments.get(id)!] : [])),
  }));
}

export function planSteps(form: Form): StepPlan[] {
  const sections = planSections(form);
  if (form.presentation === "page") return [{ id: "", sections }];
  return sections.map((section) => ({ id: section.id, sections: [section] }));
}

/** Returns the steps that have a visible field or no sections. It is never empty, so that a form can be submitted. */
export function selectVisibleSteps(stepPlans: StepPlan[], visible: ReadonlySet<string>): Step[] {
  const steps = stepPlans.map((plan) => ({
    ...plan,
    fields: plan.sections.flatMap((section) => section.fields).filter((path) => visible.has(path)),
  }));
  const visibleSteps = steps.filter((step) => step.fields.length || !step.sections.length);
  return visibleSteps.length ? visibleSteps : [steps[0] ?? { id: "", sections: [], fields: [] }];
}
