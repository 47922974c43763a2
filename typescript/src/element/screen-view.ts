// Renders one screen, and updates it in place as answers change or fields are streamed in.

import { type FormState, groupComments, type Step, type StepSection } from "../store/index.js";
import { type Child, createElement, isolateText, syncChildren } from "./dom.js";
import type { FieldView, FieldViewCache } from "./field-view.js";
import { getText } from "./localizer.js";
import { isReviewScreen, isWelcomeScreen } from "./screen-plan.js";
import { renderSummary } from "./summary.js";
import type { ViewContext } from "./view-context.js";

export function renderHeading(
  view: ViewContext,
  classes: string,
  level: number,
  source: { title?: string; description?: string },
): Child {
  const [title, description] = [source.title, source.description].map(getText);
  const { localizer } = view;
  return (
    (title || description) &&
    createElement(
      `div.${classes}`,
      {},
      title && createElement("h2", { "aria-level": level, part: "title" }, localizer.renderAuthorText(title)),
      description && createElement("p.description", { part: "description" }, localizer.renderAuthorText(description)),
    )
  );
}

export interface ScreenOptions {
  fieldViews: FieldViewCache;
  actions: HTMLElement;
  /** The outline level of the form's title. */
  titleLevel: number;
  onEdit(path: string): void;
}

export class ScreenView {
  readonly element = createElement("div.screen", { tabindex: -1, part: "screen" });
  readonly counter = createElement("p.counter", { dir: "ltr" });
  readonly id: string;
  /** Whether the screen displays the form's title itself. */
  hasTitle = false;
  #fieldViews: FieldView[] = [];
  #sectionElements = new Map<string, HTMLElement>();
  #independentIds = new Map<string, unknown>();
  #state?: FormState;
  readonly #view: ViewContext;
  readonly #options: ScreenOptions;

  constructor(view: ViewContext, id: string, options: ScreenOptions) {
    this.#view = view;
    this.id = id;
    this.#options = options;
  }

  /** Returns the views of the visible fields at every depth, in document order. */
  getVisibleViews(): FieldView[] {
    return this.#fieldViews.flatMap((fieldView) => fieldView.getVisibleViews());
  }

  update(state: FormState): void {
    const previous = this.#state;
    const step = state.steps[state.stepIndex]!;
    this.#state = state;
    if (state.form !== previous?.form) this.#independentIds = groupComments(state.form.fields);
    const previousViews = this.#fieldViews;
    const sectionViews = step.sections.map((section) => section.fields.map((path) => this.#updateField(section, path)));
    this.#fieldViews = sectionViews.flat();
    const hasNewViews = this.#fieldViews.some((fieldView, index) => fieldView !== previousViews[index]);
    if (
      hasNewViews ||
      state.form !== previous?.form ||
      state.steps !== previous.steps ||
      (isReviewScreen(step) && state.data !== previous.data)
    ) {
      this.#renderLayout(state, step, sectionViews);
    }
    if (state.isSubmitting === Boolean(previous?.isSubmitting)) return;
    // An answer that changed during the request would look sent without being so.
    for (const section of this.element.querySelectorAll("section")) section.inert = state.isSubmitting;
  }

  #updateField(section: StepSection, path: string): FieldView {
    const isComment = !this.#independentIds.has(path);
    const level = this.#options.titleLevel + (isComment || getText(section.title) ? 2 : 1);
    return this.#options.fieldViews.updateView(path, level, isComment);
  }

  #renderLayout({ form, stepIndex }: FormState, step: Step, sectionViews: FieldView[][]): void {
    const { element } = this;
    const { titleLevel, actions, fieldViews } = this.#options;
    const hasFullLead = form.presentation === "page" || isWelcomeScreen(step);
    // Without a screen of its own, the description opens whichever screen comes first.
    const lead =
      (hasFullLead || (getText(form.description) && !stepIndex)) &&
      renderHeading(this.#view, hasFullLead ? "lead" : "lead.brief", titleLevel, form);
    const mainViews = this.#fieldViews.filter(({ state }) => this.#independentIds.has(state.path));
    const isSingle = !hasFullLead && mainViews.length === 1 && !getText(step.sections[0]?.title);
    const sections = step.sections.map((section, index) =>
      this.#renderSection(section, sectionViews[index]!, isSingle),
    );
    syncChildren(element, lead, this.counter, sections, isReviewScreen(step) && this.#renderReview(), actions);
    element.classList.toggle("welcome", isWelcomeScreen(step) && form.presentation !== "page");
    element.classList.toggle("split", isSingle && form.layout === "split" && mainViews[0]?.state.kind === "value");
    this.hasTitle = Boolean(lead && getText(form.title));
    fieldViews.pruneViews();
  }

  #renderSection(section: StepSection, fieldViews: FieldView[], isSingle: boolean): HTMLElement {
    const title = getText(section.title);
    const element = this.#sectionElements.get(section.id) ?? createElement("section.fields", { part: "section" });
    this.#sectionElements.set(section.id, element);
    Object.assign(element, {
      role: title ? "group" : null,
      ariaLabel: title ?? null,
      hidden: !fieldViews.some(({ state }) => state.visible),
    });
    element.classList.toggle("titled", Boolean(title));
    element.classList.toggle("single", isSingle);
    const heading = renderHeading(this.#view, "heading", this.#options.titleLevel + 1, section);
    syncChildren(
      element,
      heading,
      fieldViews.map((fieldView) => fieldView.element),
    );
    return element;
  }

  #renderReview(): HTMLElement {
    const { localizer } = this.#view;
    const title = createElement(
      "h2",
      { "aria-level": this.#options.titleLevel + 1 },
      isolateText(localizer.formatMessage("review")),
    );
    const note = createElement("p.description", {}, isolateText(localizer.formatMessage("review.note")));
    return createElement(
      "section.fields.review",
      { part: "section" },
      createElement("div.heading", {}, title, note),
      renderSummary(this.#view, this.#options.onEdit),
    );
  }
}
