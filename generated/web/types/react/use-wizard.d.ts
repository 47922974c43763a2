import type { Field, Step } from "../store/index.js";
import { type FormHandle, type FormOptions } from "./use-form.js";
export interface WizardHandle<T extends Field = Field> extends FormHandle<T> {
    /** The steps that have a visible field: one per section, or else one per field. */
    readonly steps: Step[];
    readonly stepIndex: number;
    readonly step: Step;
    readonly isFirstStep: boolean;
    readonly isLastStep: boolean;
    /** Whether every field of the current step is valid. */
    readonly canGoNext: boolean;
    /** Whether no field of the current step is required. */
    readonly canSkip: boolean;
    /** Validates the current step, async validators included, and advances if it is valid. */
    goNext(): Promise<boolean>;
    goBack(): void;
    goToStep(id: string): void;
    /** Advances without validating, and returns true, if `canSkip` is true and a later step exists. */
    skip(): boolean;
}
export declare function useWizard<T extends Field>(options: FormOptions<T>): WizardHandle<T>;
