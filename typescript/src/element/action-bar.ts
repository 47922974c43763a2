// Renders the notices and buttons beneath a screen.

import type { FormState } from "../store/index.js";
import { createButton, createElement, createIcon, setText } from "./dom.js";
import { getText, type Localizer } from "./localizer.js";
import type { Navigation } from "./navigation.js";
import { isReviewScreen, isWelcomeScreen } from "./screen-plan.js";

export class ActionBar {
  readonly element: HTMLElement;
  /** The part of the Enter hint that applies only in a text area. */
  readonly controlKeyHint = createElement("kbd.control-key", { hidden: true }, "Ctrl");
  readonly #alert = createElement("p.notice.failure", { role: "alert", part: "notice" });
  readonly #status = createElement("p.notice", { role: "status", part: "notice" });
  readonly #nextButton: HTMLElement;
  readonly #backButton: HTMLElement;
  readonly #hint: HTMLElement;
  readonly #localizer: Localizer;
  readonly #navigation: Navigation;

  constructor(localizer: Localizer, navigation: Navigation) {
    this.#localizer = localizer;
    this.#navigation = navigation;
    const backLabel = localizer.formatMessage("back");
    let wasBlockedOnPress = false;
    this.#nextButton = createButton("primary.next", {
      part: "next-button",
      // `detail` is 0 for a click by keyboard, which has no press.
      onclick: ({ detail }: MouseEvent) => void ((detail && wasBlockedOnPress) || navigation.advanceScreen()),
      onmousedown(event: Event) {
        wasBlockedOnPress = navigation.isBlocked;
        // An ignored click must not take the focus from the question.
        if (wasBlockedOnPress) event.preventDefault();
      },
    });
    this.#backButton = createButton(
      "secondary.back",
      { part: "back-button", "aria-label": backLabel, title: backLabel, onclick: () => navigation.move(-1) },
      createIcon("back"),
    );
    const enterKey = createElement("kbd", {}, `${localizer.formatMessage("enter")} ↵`);
    this.#hint = createElement(
      "span.key-hint",
      { "aria-hidden": "true" },
      createElement("bdi", {}, localizer.formatMessage("press"), " ", this.controlKeyHint, " ", enterKey),
    );
    this.element = createElement(
      "div.actions",
      { part: "actions" },
      this.#alert,
      this.#status,
      this.#nextButton,
      this.#backButton,
      this.#hint,
    );
  }

  update(state: FormState, notice?: string): void {
    const { status, fields, stepIndex, isSubmitting, submitError } = state;
    const localizer = this.#localizer;
    const navigation = this.#navigation;
    setText(this.#nextButton, this.#formatCaption(state));
    this.#nextButton.ariaBusy = navigation.isBusy || isSubmitting || status === "streaming" ? "true" : null;
    this.#nextButton.ariaDisabled = navigation.isBlocked ? "true" : null;
    this.#nextButton.classList.toggle("unavailable", status !== "ready");
    this.#nextButton.toggleAttribute("hidden", status !== "ready" && !fields.length);
    this.#backButton.toggleAttribute("hidden", !stepIndex);
    this.#hint.toggleAttribute("hidden", status !== "ready");
    // A retry keeps the message of the attempt before it, which would otherwise be announced each time.
    if (!isSubmitting)
      setText(this.#alert, status === "failed" ? localizer.formatMessage("stream.failed") : submitError);
    const streamKey = fields.length ? "stream.pending" : "stream.empty";
    setText(this.#status, status === "streaming" ? localizer.formatMessage(streamKey) : notice);
  }

  #formatCaption({ form, steps, stepIndex }: FormState): string {
    const navigation = this.#navigation;
    if (navigation.isLastScreen) return getText(form.submitLabel) ?? this.#localizer.formatMessage("submit");
    const leadsToReview = navigation.returnsToReview || isReviewScreen(steps[stepIndex + 1]);
    return this.#localizer.formatMessage(
      isWelcomeScreen(steps[stepIndex]!) ? "start" : leadsToReview ? "to-review" : "continue",
    );
  }
}
