import type { Field, Form, Step, StepPlan, StepSection } from "./types.js";
/** Returns the ids of `fields` that are displayed independently, each mapped to the ids of the comments beneath it. */
export declare function groupComments(fields: readonly Field[]): Map<string, string[]>;
/** Returns the form's sections, or else one section for each field. */
export declare function planSections(form: Form): StepSection[];
export declare function planSteps(form: Form): StepPlan[];
/** Returns the steps that have a visible field or no sections. It is never empty, so that a form can be submitted. */
export declare function selectVisibleSteps(stepPlans: StepPlan[], visible: ReadonlySet<string>): Step[];
