// Decides when a respondent's action moves to another screen or submits the form.

import type { FieldError, FormStore } from "../store/index.js";
import { isReviewScreen } from "./screen-plan.js";

/** For this long after a screen appears, a click or Enter may have been meant for the previous screen. */
const GUARD_MS = 800;

export interface NavigationCallbacks {
  /** Shows the screen of the field at `path`, and focuses it. */
  revealField(path: string): void;
  /** Called when `isBusy` or `isBlocked` may have changed. */
  onChange(): void;
}

export class Navigation {
  isBusy = false;
  /** Whether the respondent left the review screen to change one answer. */
  returnsToReview = false;
  #guard?: { timer: number; blocksAdvance: boolean };
  #advanceTimer?: number;
  #isAutoAdvancing = false;
  readonly #store: FormStore;
  readonly #callbacks: NavigationCallbacks;

  constructor(store: FormStore, callbacks: NavigationCallbacks) {
    this.#store = store;
    this.#callbacks = callbacks;
  }

  get isLastScreen(): boolean {
    const { steps, stepIndex } = this.#store.getState();
    return stepIndex === steps.length - 1;
  }

  /** Whether the primary button does nothing. */
  get isBlocked(): boolean {
    return (
      this.#store.getState().status !== "ready" ||
      Boolean(this.#guard && (this.#guard.blocksAdvance || this.isLastScreen))
    );
  }

  get isGuarded(): boolean {
    return Boolean(this.#guard);
  }

  /** Blocks submitting, and after an automatic advance also advancing, until the respondent has seen the screen. */
  startGuard(): void {
    this.endGuard();
    const timer = setTimeout(() => {
      this.#guard = undefined;
      this.#callbacks.onChange();
    }, GUARD_MS);
    this.#guard = { timer, blocksAdvance: this.#isAutoAdvancing };
  }

  /** Also cancels a scheduled advance. A changed answer shows that the respondent has seen the screen. */
  endGuard(): void {
    clearTimeout(this.#advanceTimer);
    clearTimeout(this.#guard?.timer);
    this.#guard = undefined;
  }

  /** Advances after `delayMs` if the screen has one question. It never submits. */
  scheduleAdvance(delayMs: number): void {
    this.endGuard();
    this.#callbacks.onChange();
    const { steps, stepIndex } = this.#store.getState();
    const questions = steps[stepIndex]!.fields.map((path) => this.#store.getField(path)!).filter(
      ({ question }) => question,
    );
    if (questions.length > 1 || questions[0]?.kind !== "value" || this.isLastScreen) return;
    this.#advanceTimer = setTimeout(async () => {
      this.#isAutoAdvancing = true;
      await this.#runExclusively(() => this.#leaveScreen(false));
      this.#isAutoAdvancing = false;
    }, delayMs);
  }

  /** Validates the screen, then opens the next one or submits. */
  async advanceScreen(): Promise<void> {
    if (!this.isBlocked) await this.#runExclusively(() => this.#leaveScreen(this.isLastScreen));
  }

  /** Moves one screen forward or back. It never submits. */
  move(direction: number): void {
    if (this.isBusy) return;
    this.returnsToReview = false;
    if (direction < 0) this.#store.goBack();
    else if (!this.isLastScreen) this.advanceScreen();
  }

  async submit(): Promise<boolean> {
    await this.#runExclusively(() => this.#submitAnswers());
    return this.#store.getState().isSubmitted;
  }

  async #runExclusively(action: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    clearTimeout(this.#advanceTimer);
    this.isBusy = true;
    this.#callbacks.onChange();
    try {
      await action();
    } finally {
      this.isBusy = false;
      this.#callbacks.onChange();
    }
  }

  /** Returns the first of `errors` in display order, which sections can make differ from the form's. */
  #findFirstError(errors: FieldError[]): FieldError | undefined {
    if (errors.length < 2) return errors[0];
    const paths = this.#store.getState().steps.flatMap((step) => step.fields);
    const indexes = new Map(paths.map((path, index) => [path, index]));
    const getIndex = ({ path }: FieldError) => indexes.get(path) ?? indexes.get(path.split(/[.[]/)[0]!) ?? paths.length;
    return errors.toSorted((left, right) => getIndex(left) - getIndex(right))[0];
  }

  #revealFirstError(errors: FieldError[]): boolean {
    const error = this.#findFirstError(errors);
    if (error) this.#callbacks.revealField(error.path);
    return Boolean(error);
  }

  async #leaveScreen(maySubmit: boolean): Promise<void> {
    const store = this.#store;
    const getScreen = () => store.getState().steps[store.getState().stepIndex]!;
    const { id, fields } = getScreen();
    if (this.#revealFirstError(await store.validate(fields)) || getScreen().id !== id) return;
    const { steps, stepIndex } = store.getState();
    if (this.returnsToReview && isReviewScreen(steps.at(-1))) {
      const error = this.#findFirstError(await store.validate(undefined, { silent: true }));
      if (error) this.#callbacks.revealField(error.path);
      else store.goToStep(steps.at(-1)!.id);
    } else if (!this.isLastScreen) store.goToStep(steps[stepIndex + 1]!.id);
    else if (maySubmit) await this.#submitAnswers();
  }

  async #submitAnswers(): Promise<void> {
    if (!(await this.#store.submit())) this.#revealFirstError(this.#store.getState().errors);
  }
}
