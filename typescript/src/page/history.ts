// Gives each screen an entry in the browser's history, so that Back opens the previous screen.

import type { FormElement } from "../element/form-element.js";

interface HistoryState {
  step: string;
  previousStep?: string;
}

export function syncHistory(element: FormElement): void {
  const getEntry = (): HistoryState | null => history.state;
  const { steps, stepIndex } = element.store!.getState();
  let currentStep = steps[stepIndex]!.id;
  /** Whether the page itself called `history.back()`, which takes effect later. */
  let isGoingBack = false;

  function recordStep(): void {
    const entry = getEntry();
    if (isGoingBack || entry?.step === currentStep) return;
    isGoingBack = entry?.previousStep === currentStep;
    if (isGoingBack) history.back();
    else history.pushState({ step: currentStep, previousStep: entry?.step }, "");
  }

  // The URL loses `?q=`, so that a reload returns to where the respondent is.
  const url = new URL(location.href);
  url.searchParams.delete("q");
  // A resumed draft gets an entry for the screen before it.
  const previousStep = getEntry() ? undefined : steps[stepIndex - 1]?.id;
  history.replaceState({ ...getEntry(), step: previousStep ?? currentStep }, "", url);
  recordStep();

  element.addEventListener("formwright-step", ({ detail }) => {
    currentStep = detail.id;
    recordStep();
  });
  addEventListener("popstate", () => {
    const entry = getEntry();
    if (isGoingBack) {
      isGoingBack = false;
      recordStep();
    } else if (entry) element.goToStep(entry.step);
  });
  // A page from the back-forward cache may show a form that has been sent since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
