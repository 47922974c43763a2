// Filters a long list of options. Only matching rows are built, so that thousands of options stay fast.

import { createElement, createIcon, setText } from "../dom.js";
import { getText } from "../localizer.js";
import { type ControlContext, omitRequired } from "./control.js";
import type { OptionSelection, SelectableOption } from "./selection.js";

const MAX_DISPLAYED_MATCHES = 100;

const foldText = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function createOptionSearch(
  { view: { localizer }, field, aria }: ControlContext,
  list: HTMLElement,
  options: SelectableOption[],
  selection: OptionSelection,
  renderRow: (option: SelectableOption) => HTMLElement,
): HTMLElement {
  const entries = options
    .filter((option) => !option.customInput)
    .map((option) => ({ option, text: foldText(option.label) }));
  const rows = new Map<SelectableOption, HTMLElement>();
  const status = createElement("p.note", { role: "status" });
  let matches: SelectableOption[] = [];

  function filterOptions(): void {
    const query = foldText(input.value.trim());
    const getRank = (text: string) => (text === query ? 0 : text.startsWith(query) ? 1 : 2);
    matches = entries
      .filter(({ text }) => text.includes(query))
      .sort((left, right) => getRank(left.text) - getRank(right.text))
      .map(({ option }) => option);
    const pinnedOptions = [...selection.selectedOptions, ...options.filter((option) => option.customInput)];
    const displayedOptions = [...new Set([...matches.slice(0, MAX_DISPLAYED_MATCHES), ...pinnedOptions])];
    for (const option of displayedOptions) if (!rows.has(option)) rows.set(option, renderRow(option));
    list.replaceChildren(...displayedOptions.map((option) => rows.get(option)!));
    const hiddenCount = matches.length - MAX_DISPLAYED_MATCHES;
    const key = hiddenCount > 0 ? "search.more" : matches.length ? "" : "search.none";
    setText(status, key && localizer.formatMessage(key, { n: hiddenCount }));
  }

  function scrollToSelection(): void {
    const row = list.querySelector<HTMLElement>(".choice:has(:checked)");
    if (row) list.scrollTop = row.offsetTop - list.clientHeight / 3;
  }

  function selectBestMatch(): void {
    const [option] = matches;
    if (!option) return;
    if (!selection.isSelected(option)) selection.toggle(option);
    input.value = "";
    filterOptions();
    scrollToSelection();
  }

  function handleKeyDown(event: KeyboardEvent): void {
    if (event.key === "ArrowDown") list.querySelector("input")?.focus();
    else if (event.key === "Enter" && input.value && !event.isComposing) selectBestMatch();
    else return;
    event.preventDefault();
  }

  const input = createElement("input.line", {
    ...omitRequired(aria),
    type: "search",
    dir: "auto",
    part: "input",
    placeholder: getText(field.placeholder) ?? localizer.formatMessage("search"),
    oninput: filterOptions,
    onkeydown: handleKeyDown,
  });
  filterOptions();
  new ResizeObserver(scrollToSelection).observe(list);
  return createElement("div.search", {}, createIcon("search"), input, list, status);
}
