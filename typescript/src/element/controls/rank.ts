// Renders a ranking, whose rows move by dragging, with the arrow keys, or with their buttons.

import { type FieldOption, isJsonEqual } from "../../store/index.js";
import { getOptions, toArray } from "../answer-shapes.js";
import { createButton, createElement, createIcon, createIconButton, prefersReducedMotion } from "../dom.js";
import { getText } from "../localizer.js";
import { type ControlFactory, omitRequired } from "./control.js";

const getNeighbor = (row: HTMLElement, direction: number) =>
  (direction < 0 ? row.previousElementSibling : row.nextElementSibling) as HTMLElement | null;

function animateFrom(row: HTMLElement, previousTop: number): void {
  if (prefersReducedMotion()) return;
  row.animate({ translate: [`0 ${previousTop - row.offsetTop}px`, "0 0"] }, { duration: 180, easing: "ease-out" });
}

function startDrag(
  row: HTMLElement,
  start: PointerEvent,
  swapRow: (row: HTMLElement, direction: number) => void,
): void {
  const target = start.target as Element;
  // A finger drags by the handle alone, so that the list can still be scrolled.
  if (start.button || target.closest("button") || (start.pointerType === "touch" && !target.closest(".handle"))) return;
  const startTop = row.offsetTop;
  row.setPointerCapture(start.pointerId);
  row.classList.add("dragged");
  row.onpointermove = (event) => {
    const getOffset = () => startTop + event.pageY - start.pageY - row.offsetTop;
    for (const direction of [-1, 1]) {
      while (direction * getOffset() > (getNeighbor(row, direction)?.offsetHeight ?? Infinity) / 2 + 8)
        swapRow(row, direction);
    }
    row.style.translate = `0 ${getOffset()}px`;
  };
  row.onlostpointercapture = () => {
    row.onpointermove = null;
    row.classList.remove("dragged");
    row.style.translate = "";
  };
}

export const createRankControl: ControlFactory = ({
  view,
  field,
  answer,
  value,
  isRequired,
  isLocked,
  aria,
  setValue,
}) => {
  const { localizer } = view;
  const options = new Map(getOptions(field, answer, localizer).map((option) => [option.value, option]));
  const optionsByRow = new Map<Element, FieldOption>();
  const list = createElement("ol.rank", omitRequired(aria));
  const readOrder = () => [...list.children].map((row) => optionsByRow.get(row)!.value);
  let isRanked = false;
  const footerButton = createButton("link.clear", { onclick: () => commitOrder(!isRanked) });

  function renderStatus(): void {
    list.classList.toggle("unanswered", !isRanked);
    footerButton.textContent = localizer.formatMessage(isRanked ? "clear" : "rank.keep");
    footerButton.hidden = isRanked && isRequired;
  }

  function commitOrder(isAnswer = true): void {
    isRanked = isAnswer;
    if (isRequired && footerButton.matches(":focus")) list.querySelector("li")?.focus();
    renderStatus();
    setValue(isRanked ? readOrder() : undefined);
  }

  /** The neighbor is the one that moves in the DOM, so that `row` keeps the focus and the pointer capture. */
  function swapRow(row: HTMLElement, direction: number): void {
    const neighbor = getNeighbor(row, direction)!;
    const previousTop = neighbor.offsetTop;
    row[direction < 0 ? "after" : "before"](neighbor);
    animateFrom(neighbor, previousTop);
    commitOrder();
    const position = { n: [...list.children].indexOf(row) + 1, total: options.size };
    view.announce(localizer.formatMessage("rank.moved", { label: optionsByRow.get(row)!.label, ...position }));
  }

  function moveRow(row: HTMLElement, direction: number): void {
    if (!getNeighbor(row, direction)) return;
    const previousTop = row.offsetTop;
    swapRow(row, direction);
    animateFrom(row, previousTop);
    row.scrollIntoView({ block: "nearest" });
  }

  function renderRow(option: FieldOption): HTMLElement {
    const buttons = (["up", "down"] as const).map((name) => {
      const label = localizer.formatMessage(`rank.${name}`, { label: option.label });
      return Object.assign(
        createIconButton(name, label, () => moveRow(row, name === "up" ? -1 : 1)),
        { tabIndex: -1 },
      );
    });
    const onkeydown = (event: KeyboardEvent) => {
      const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      moveRow(row, direction);
    };
    const onpointerdown = (event: PointerEvent) => startDrag(row, event, swapRow);
    const description = getText(option.description);
    const row: HTMLElement = createElement(
      "li",
      { part: "option", ...(!isLocked && { tabindex: 0, onkeydown, onpointerdown }) },
      // Despite `touch-action: none`, Chromium treats a fast drag as a fling, and would discard the next tap.
      createElement("span.handle", { ontouchmove: (event: Event) => event.preventDefault() }, createIcon("grip")),
      createElement(
        "span.option-text",
        {},
        localizer.renderAuthorText(option.label),
        description && createElement("small", {}, localizer.renderAuthorText(description)),
      ),
      buttons,
    );
    optionsByRow.set(row, option);
    return row;
  }

  const order = [...new Set([...toArray(value), ...options.keys()])];
  list.append(...order.flatMap((item) => options.get(item) ?? []).map(renderRow));
  isRanked = isJsonEqual(value, readOrder());
  renderStatus();
  return { element: list, note: localizer.formatMessage("rank.note"), footerButton };
};
