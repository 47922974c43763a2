// Adds step-by-step navigation to useForm.

import { useMemo } from "react";
import type { Field, FormStore, Step } from "../store/index.js";
import { createFormHandle, type FormHandle, type FormOptions, useFormStore } from "./use-form.js";
import { defineTrackedGetters, useTrackedReads } from "./use-tracked-reads.js";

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

function getCurrentStep(store: FormStore): Step {
  const { steps, stepIndex } = store.getState();
  return steps[stepIndex]!;
}

function isValidSubtree(store: FormStore, path: string): boolean {
  const field = store.getField(path)!;
  return field.isValid && field.children.every((childPath) => isValidSubtree(store, childPath));
}

export function useWizard<T extends Field>(options: FormOptions<T>): WizardHandle<T>;
export function useWizard(options: FormOptions): WizardHandle {
  const store = useFormStore(options);
  const reads = useTrackedReads(store);
  return useMemo(() => {
    const { getState, getField, goNext, goBack, goToStep } = store;
    const canSkip = () => !getCurrentStep(store).fields.some((path) => getField(path)!.question?.required);
    const skip = () => {
      const nextStep = canSkip() && getState().steps[getState().stepIndex + 1];
      if (nextStep) goToStep(nextStep.id);
      return Boolean(nextStep);
    };
    const handle = Object.assign(createFormHandle(store, reads.readValue), { goNext, goBack, goToStep, skip });
    return defineTrackedGetters(handle, reads.readValue, {
      step: () => getCurrentStep(store),
      isFirstStep: () => getState().stepIndex === 0,
      isLastStep: () => getState().stepIndex === getState().steps.length - 1,
      canGoNext: () => getCurrentStep(store).fields.every((path) => isValidSubtree(store, path)),
      canSkip,
    }) as WizardHandle;
  }, [store, reads]);
}
