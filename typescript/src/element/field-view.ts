// Keeps the DOM of one field in step with its state in the store.

import type { FieldState } from "../store/index.js";
import { createElement } from "./dom.js";
import { createContentBody, type FieldBody } from "./field-body.js";
import { createGroupBody, createListBody } from "./group-body.js";
import { createQuestionBody } from "./question-body.js";
import type { ViewContext } from "./view-context.js";

/** The repeated group that holds an entry. */
export interface EntryOwner {
  getEntryIndex(entry: FieldView): number;
  removeEntry(entry: FieldView): void;
}

export class FieldView {
  readonly element: HTMLElement;
  readonly entryOwner?: EntryOwner;
  state: FieldState;
  /** The level of the label in the document outline. */
  level = 0;
  readonly #view: ViewContext;
  /** Created when the field is first visible, so that unused branches of a form cost nothing. */
  #body?: FieldBody;

  constructor(view: ViewContext, state: FieldState, entryOwner?: EntryOwner) {
    this.#view = view;
    this.state = state;
    this.entryOwner = entryOwner;
    this.element = createElement("div.question", {
      tabindex: -1,
      hidden: true,
      part: "question",
      "data-width": state.field.hints?.width,
    });
  }

  update(state: FieldState, level: number, isComment: boolean): void {
    const { element } = this;
    const hasChanged = state !== this.state || level !== this.level;
    this.state = state;
    this.level = level;
    if (state.visible && !this.#body) {
      const factories = {
        content: createContentBody,
        value: createQuestionBody,
        group: createGroupBody,
        list: createListBody,
      };
      this.#body = factories[state.kind](this.#view, this);
    }
    if (hasChanged) {
      element.hidden = !state.visible;
      element.classList.toggle("comment", isComment);
      element.querySelector(":scope > .prompt > .label")?.setAttribute("aria-level", String(Math.min(level, 6)));
    }
    if (state.visible) this.#body?.update?.(state, hasChanged);
  }

  /** Returns this view and its visible descendants, in document order. */
  getVisibleViews(): FieldView[] {
    return this.state.visible ? [this, ...this.#getChildren().flatMap((child) => child.getVisibleViews())] : [];
  }

  /** Whether the view has no visible descendant, and so takes the focus itself. */
  isLeaf(): boolean {
    return !this.#getChildren().some((child) => child.state.visible);
  }

  focus(scroll = false): void {
    const leaf = this.getVisibleViews().find((view) => view.isLeaf()) ?? this;
    (leaf.#body?.getFocusTarget?.() ?? leaf.element).focus({ preventScroll: true });
    if (!scroll) return;
    leaf.element.scrollIntoView({ block: "nearest" });
    this.element.querySelector(".error:not(:empty)")?.scrollIntoView({ block: "nearest" });
  }

  handleShortcut(key: string): boolean {
    return this.#body?.handleShortcut?.(key) ?? false;
  }

  destroy(): void {
    this.#body?.destroy?.();
    for (const child of this.#getChildren()) child.destroy();
  }

  #getChildren(): FieldView[] {
    return this.#body?.getChildren?.() ?? [];
  }
}

/** Keeps each field's view for as long as the store keeps the field, so that focus and unfinished input survive. */
export class FieldViewCache {
  readonly #views = new Map<number, FieldView>();
  readonly #view: ViewContext;
  readonly #entryOwner?: EntryOwner;

  constructor(view: ViewContext, entryOwner?: EntryOwner) {
    this.#view = view;
    this.#entryOwner = entryOwner;
  }

  /** Returns the view of the field at `path`, created or brought up to date. */
  updateView(path: string, level: number, isComment = false): FieldView {
    const state = this.#view.store.getField(path)!;
    let fieldView = this.#views.get(state.key);
    if (!fieldView) {
      fieldView = new FieldView(this.#view, state, this.#entryOwner);
      this.#views.set(state.key, fieldView);
    }
    fieldView.update(state, level, isComment);
    return fieldView;
  }

  /** Destroys the views of the fields that the store no longer has. */
  pruneViews(): void {
    for (const [key, fieldView] of this.#views) {
      if (this.#view.store.getField(fieldView.state.path)?.key === key) continue;
      fieldView.destroy();
      this.#views.delete(key);
    }
  }

  destroy(): void {
    for (const fieldView of this.#views.values()) fieldView.destroy();
  }
}
