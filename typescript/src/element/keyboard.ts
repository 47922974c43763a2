// Handles the keyboard: Enter advances, Up and Down change screen, and letters and digits select.

import type { FormStore } from "../store/index.js";
import { findFocusTarget } from "./dom.js";
import type { FieldView } from "./field-view.js";
import type { Navigation } from "./navigation.js";

const USES_ENTER = "button, a, summary, select, textarea, input[type=file], [contenteditable]";
/** An input that autocompletes needs them for the browser's suggestions. */
const USES_ARROWS = "select, textarea, input:not([autocomplete=off]), [contenteditable]";

export interface KeyboardContext {
  store: FormStore;
  navigation: Navigation;
  host: HTMLElement;
  getVisibleViews(): FieldView[];
}

const isMainQuestion = ({ state: { question, readOnly, disabled, field } }: FieldView): boolean =>
  Boolean(question && !readOnly && !disabled && (!field.commentOn || question.required));

/** Returns the input of the part that follows `target` within a list or object answer. */
function findNextPartInput(target: Element): HTMLElement | null {
  const parts = [...(target.closest(".response")?.querySelectorAll(".part:not(:has(.part))") ?? [])];
  const nextPart = parts[parts.indexOf(target.closest(".part")!) + 1];
  return nextPart ? findFocusTarget(nextPart) : null;
}

async function handleEnter(
  event: KeyboardEvent,
  target: Element,
  context: KeyboardContext,
  views: FieldView[],
  current?: FieldView,
): Promise<void> {
  const isForced = event.ctrlKey || event.metaKey;
  // A held Enter would otherwise click the primary button on each screen in turn.
  if (event.repeat && !target.matches("textarea")) return event.preventDefault();
  if (!isForced && target.matches(USES_ENTER)) return;
  event.preventDefault();
  const nextPartInput = !isForced && findNextPartInput(target);
  if (nextPartInput) return nextPartInput.focus();
  const laterViews = current ? views.slice(views.indexOf(current) + 1) : [];
  const next = laterViews.find(
    (view) => view.isLeaf() && isMainQuestion(view) && !current?.element.contains(view.element),
  );
  if (!current || !next) return context.navigation.advanceScreen();
  if (!(await context.store.validate([current.state.path])).length) next.focus(true);
}

/** The arrows scroll a long screen first, and leave it only from its end. */
function handleArrow(
  event: KeyboardEvent,
  target: Element,
  { store, host, navigation }: KeyboardContext,
  direction: number,
): void {
  const { top, bottom } = host.getBoundingClientRect();
  const overflow = direction < 0 ? -top : bottom - innerHeight;
  if (overflow > 1 || event.repeat || target.matches(USES_ARROWS) || store.getState().steps.length < 2) return;
  event.preventDefault();
  navigation.move(direction);
}

export function handleKeyDown(event: KeyboardEvent, context: KeyboardContext): void {
  // Autofill dispatches keydown events that have no key.
  if (event.defaultPrevented || event.isComposing || !event.key) return;
  const eventPath = event.composedPath();
  const target = eventPath[0] as Element;
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const isCustomControl = eventPath.some((node) => node instanceof HTMLSlotElement);
  if (direction && !hasModifier && !isCustomControl) handleArrow(event, target, context, direction);
  if (event.key !== "Enter" && (hasModifier || event.repeat || event.key.length > 1 || target.matches(".line"))) return;

  const views = context.getVisibleViews();
  const current = views.findLast((view) => eventPath.includes(view.element));
  if (event.key === "Enter") return void handleEnter(event, target, context, views, current);
  const mainViews = views.filter((view) => view.isLeaf() && isMainQuestion(view));
  const recipient = current?.state.question ? current : mainViews.length === 1 ? mainViews[0] : undefined;
  // On a keyboard without Latin letters, a key's position stands for its letter.
  const key = event.key > "\u024f" ? event.code.replace(/^(Key|Digit)/, "") : event.key.toUpperCase();
  if (!isCustomControl && key.length === 1 && recipient?.handleShortcut(key)) event.preventDefault();
}
