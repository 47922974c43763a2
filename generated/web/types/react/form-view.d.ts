import { type CSSProperties, type ReactNode, type Ref } from "react";
import { type ElementSurface, type FormElement, type FormElementEvents, type FormElementProperties } from "../element/index.js";
import type { Answers, Problem, SubmitResult } from "../store/index.js";
import { type ControlComponents } from "./control-portals.js";
export interface FormViewProps extends Omit<FormElementProperties, "controls"> {
    surface: ElementSurface;
    compact?: boolean;
    readOnly?: boolean;
    theme?: "light" | "dark" | "auto";
    lang?: string;
    draftKey?: string;
    className?: string;
    style?: CSSProperties;
    components?: ControlComponents;
    elementRef?: Ref<FormElement>;
    /** The form is busy until the result settles. Errors, a message or an exception keep it open. */
    onSubmit?(data: Answers, respondent?: Answers): SubmitResult | Promise<SubmitResult>;
    onValueChange?(path: string, value: unknown, data: Answers): void;
    onStepChange?(step: FormElementEvents["formwright-step"]): void;
    /** Called if `form` is invalid. */
    onError?(errors: readonly Problem[]): void;
}
export declare function FormView(props: FormViewProps): ReactNode;
