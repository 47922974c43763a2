// Renders a store: its header, its current screen or its answered state.

import type { FormState, FormStore } from "../store/index.js";
import { ActionBar } from "./action-bar.js";
import { createElement, createIcon, isolateText, prefersReducedMotion, setText, syncChildren } from "./dom.js";
import { FieldViewCache } from "./field-view.js";
import { handleKeyDown } from "./keyboard.js";
import { detectDirection, getText, parseLanguageTag } from "./localizer.js";
import { Navigation } from "./navigation.js";
import { isReviewScreen } from "./screen-plan.js";
import { renderHeading, ScreenView } from "./screen-view.js";
import { renderSummary } from "./summary.js";
import type { ViewContext } from "./view-context.js";

export interface FormViewOptions extends Omit<ViewContext, "generateId" | "announce" | "scheduleAdvance"> {
  isReadOnly: boolean;
  isFullPage: boolean;
  onScreenChange(id: string, index: number): void;
}

/** The next screen takes input at once, so no keystroke is lost. The previous one lingers only as an inert picture. */
function animateTransition(
  stage: HTMLElement,
  previous: HTMLElement,
  bounds: DOMRect,
  next: HTMLElement,
  direction: number,
): void {
  const origin = stage.getBoundingClientRect();
  Object.assign(previous, { inert: true, ariaHidden: "true" });
  Object.assign(previous.style, {
    top: `${bounds.top - origin.top}px`,
    left: `${bounds.left - origin.left}px`,
    width: `${bounds.width}px`,
  });
  previous.classList.add("leaving");
  stage.append(previous);
  const exit = { opacity: [1, 0], translate: ["0 0", `0 ${-direction * 40}px`] };
  previous.animate(exit, { duration: 140, easing: "ease-in" }).onfinish = () => previous.remove();
  const entrance = { opacity: [0, 1], translate: [`0 ${direction * 48}px`, "0 0"] };
  next.animate(entrance, { duration: 380, delay: 110, fill: "backwards", easing: "cubic-bezier(.16, 1, .3, 1)" });
}

export class FormView {
  readonly element: HTMLElement;
  readonly navigation: Navigation;
  notice?: string;
  readonly #options: FormViewOptions;
  readonly #store: FormStore;
  readonly #view: ViewContext;
  readonly #titleLevel: number;
  readonly #title: HTMLElement;
  readonly #progress: HTMLElement;
  readonly #stage = createElement("div.stage");
  readonly #announcer = createElement("p.visually-hidden", { "aria-live": "polite" });
  readonly #actionBar: ActionBar;
  readonly #fieldViews: FieldViewCache;
  readonly #unsubscribe: () => void;
  #screen?: ScreenView;
  #state?: FormState;
  /** The control that had the focus when a submit made the questions inert. */
  #focusBeforeSubmit?: HTMLElement;

  constructor(options: FormViewOptions) {
    const { store, localizer, host } = options;
    let lastId = 0;
    this.#options = options;
    this.#store = store;
    this.#view = {
      ...options,
      generateId: () => `id-${++lastId}-`,
      announce: (text) => setText(this.#announcer, text),
      scheduleAdvance: (delayMs) => this.navigation.scheduleAdvance(delayMs),
    };
    const navigation = new Navigation(store, {
      revealField: (path) => this.revealField(path),
      onChange: () => this.renderActions(),
    });
    this.navigation = navigation;
    this.#actionBar = new ActionBar(localizer, navigation);
    this.#fieldViews = new FieldViewCache(this.#view);
    this.#titleLevel = options.isFullPage ? 1 : 2;
    this.#title = createElement("h2", { "aria-level": this.#titleLevel, part: "title" });
    this.#progress = createElement("div.progress", {
      role: "progressbar",
      part: "progress",
      "aria-label": localizer.formatMessage("progress"),
    });
    const header = createElement(
      "div.header",
      { part: "header" },
      this.#title,
      createElement("slot", { name: "header" }),
    );
    const getVisibleViews = () => this.#screen?.getVisibleViews() ?? [];
    this.element = createElement(
      "div.form",
      {
        part: "form",
        tabindex: -1,
        lang: localizer.language,
        onkeydown: (event: KeyboardEvent) =>
          this.#screen && handleKeyDown(event, { store, navigation, host, getVisibleViews }),
        onfocusin: ({ target }: Event) =>
          this.#actionBar.controlKeyHint.toggleAttribute("hidden", !(target instanceof HTMLTextAreaElement)),
      },
      this.#progress,
      header,
      this.#stage,
      this.#announcer,
    );
    // The second half of a double click must not land on the screen that the first half opened.
    const ignoreRepeatedClick = (event: MouseEvent) => {
      if (event.detail < 2 || !navigation.isGuarded) return;
      event.preventDefault();
      event.stopPropagation();
    };
    for (const type of ["mousedown", "click"] as const)
      this.element.addEventListener(type, ignoreRepeatedClick, { capture: true });
    this.#unsubscribe = store.subscribe(() => this.#render());
    this.#render();
  }

  destroy(): void {
    this.#unsubscribe();
    this.navigation.endGuard();
    this.#fieldViews.destroy();
  }

  focusScreen(): void {
    const [first] = this.#screen?.getVisibleViews() ?? [];
    if (first) first.focus();
    else (this.#stage.firstElementChild as HTMLElement).focus({ preventScroll: true });
  }

  /** `path` may name a part of an answer, such as `tags[2]`. */
  revealField(path: string): void {
    const containsPath = (ancestor: string) =>
      path.startsWith(ancestor) && /^($|[.[])/.test(path.slice(ancestor.length));
    const { steps } = this.#store.getState();
    const step =
      steps.find(({ fields }) => fields.includes(path)) ?? steps.find(({ fields }) => fields.some(containsPath));
    if (!step) return;
    this.#store.goToStep(step.id);
    const views = this.#screen?.getVisibleViews() ?? [];
    (views.find(({ state }) => state.path === path) ?? views.findLast(({ state }) => containsPath(state.path)))?.focus(
      true,
    );
  }

  renderActions(): void {
    this.#actionBar.update(this.#store.getState(), this.notice);
  }

  #getFocusedElement(): HTMLElement | undefined {
    const focused = (this.#options.host.shadowRoot!.activeElement ??
      this.#options.host.querySelector(":focus")) as HTMLElement | null;
    return focused ?? undefined;
  }

  #render(): void {
    const state = this.#store.getState();
    const previous = this.#state;
    const focused = this.#getFocusedElement();
    this.#state = state;
    if (state.form !== previous?.form) this.#renderHeader(state);
    if (this.#options.isReadOnly || state.isSubmitted) {
      if (state === previous) return;
      this.#renderAnswered(state);
      if (focused ?? this.#focusBeforeSubmit) this.focusScreen();
      return;
    }
    const step = state.steps[state.stepIndex]!;
    // The fields that ended the stream may have moved the button under the pointer.
    if (previous?.status === "streaming" && state.status === "ready") this.navigation.startGuard();
    if (step.id !== this.#screen?.id) {
      this.#openScreen(state, previous);
      return;
    }

    const focusedPath = focused && state.form !== previous?.form && this.#findFieldPath(focused);
    this.#updateScreen(state);
    if (state.isSubmitting) this.#focusBeforeSubmit ??= focused;
    else {
      this.#restoreFocus(this.#focusBeforeSubmit ?? focused, focusedPath);
      this.#focusBeforeSubmit = undefined;
    }
  }

  #findFieldPath(element: Element): string | undefined {
    return this.#screen?.getVisibleViews().findLast((view) => view.element.contains(element))?.state.path;
  }

  /** Returns the focus to `element` if it was moved or made inert, or to its replacement at `path`. */
  #restoreFocus(element: HTMLElement | undefined, path: string | false | undefined): void {
    if (!element || document.activeElement !== document.body) return;
    if (element.isConnected) element.focus({ preventScroll: true });
    else
      this.#screen
        ?.getVisibleViews()
        .find(({ state }) => state.path === path)
        ?.focus();
  }

  #renderHeader({ form }: FormState): void {
    const { localizer } = this.#view;
    const title = getText(form.title);
    localizer.formLanguage = parseLanguageTag(form.language);
    this.element.dir = detectDirection(form) ?? "";
    this.#title.replaceChildren(title ? localizer.renderAuthorText(title) : localizer.formatMessage("untitled"));
    this.#title.classList.toggle("visually-hidden", !title);
  }

  #renderAnswered({ form, isSubmitted }: FormState): void {
    const view = this.#view;
    const message = isSubmitted && view.localizer.formatMessage("submitted");
    const heading = renderHeading(view, "lead.brief", this.#titleLevel, { title: form.title });
    const confirmation = message && createElement("p.confirmation", {}, createIcon("check"), isolateText(message));
    syncChildren(
      this.#stage,
      createElement(
        "div.screen.answered",
        { tabindex: -1, part: "screen" },
        heading,
        renderSummary(view),
        confirmation,
      ),
    );
    this.#screen = undefined;
    this.#title.hidden = this.#progress.hidden = true;
    if (message) view.announce(message);
  }

  #openScreen(state: FormState, previous?: FormState): void {
    const { navigation } = this;
    const { host, isFullPage, onScreenChange } = this.#options;
    const step = state.steps[state.stepIndex]!;
    const previousElement = this.#screen?.element;
    const previousBounds = previousElement?.getBoundingClientRect();
    const onEdit = (path: string) => {
      navigation.returnsToReview = true;
      this.revealField(path);
    };
    if (isReviewScreen(step)) navigation.returnsToReview = false;
    if (previous) navigation.startGuard();
    this.#screen = new ScreenView(this.#view, step.id, {
      fieldViews: this.#fieldViews,
      actions: this.#actionBar.element,
      titleLevel: this.#titleLevel,
      onEdit,
    });
    this.#stage.replaceChildren(this.#screen.element);
    const position = this.#updateScreen(state);
    if (!previous || !previousElement) return;

    this.#view.announce(position);
    if (isFullPage || host.getBoundingClientRect().top < 0) host.scrollIntoView();
    if (!prefersReducedMotion()) {
      animateTransition(
        this.#stage,
        previousElement,
        previousBounds!,
        this.#screen.element,
        Math.sign(state.stepIndex - previous.stepIndex),
      );
    }
    this.focusScreen();
    onScreenChange(step.id, state.stepIndex);
  }

  /** Returns the screen's position in words. */
  #updateScreen(state: FormState): string {
    const screen = this.#screen!;
    const step = state.steps[state.stepIndex]!;
    screen.update(state);
    this.#title.toggleAttribute("hidden", screen.hasTitle);
    this.renderActions();

    const questionSteps = state.steps.filter(({ sections }) => sections.length);
    const [index, total] = [questionSteps.indexOf(step), questionSteps.length];
    const answeredCount = step.fields.filter((path) => Object.hasOwn(state.data, path)).length;
    const completedCount = isReviewScreen(step)
      ? total
      : Math.max(index, 0) + answeredCount / (step.fields.length || 1);
    const percent = String(Math.round((100 * completedCount) / (total || 1)));
    this.#progress.toggleAttribute("hidden", total < 2 && !this.#options.isFullPage);
    if (this.#progress.ariaValueNow !== percent) {
      this.#progress.ariaValueNow = percent;
      this.#progress.style.setProperty("--percent", `${percent}%`);
    }
    const isCounted = total > 1 && index >= 0;
    setText(screen.counter, isCounted ? `${index + 1} / ${total}` : "");
    return isCounted ? this.#view.localizer.formatMessage("step", { n: index + 1, total }) : "";
  }
}
