// Renders a drop zone, whose files are uploaded as soon as they are chosen.

import type { FileValue } from "../../store/index.js";
import { toArray } from "../answer-shapes.js";
import { createElement, createIcon, createIconButton, isolateText } from "../dom.js";
import { stringifyValue } from "../localizer.js";
import { type ControlContext, type ControlFactory, omitRequired } from "./control.js";

/** Describes `image/*` as "Images", and `.pdf` or `application/pdf` as "PDF". */
function formatLimits({ view: { localizer, maxUploadBytes }, answer }: ControlContext): string {
  const typeNames = (answer.accept?.toLowerCase().match(/[^,\s]+/g) ?? []).map((type) =>
    localizer.hasMessage(`file.${type}`)
      ? localizer.formatMessage(`file.${type}`)
      : type.replace(/^.*[./]/, "").toUpperCase(),
  );
  const maxBytes = Math.min(answer.maxBytes ?? Infinity, maxUploadBytes ?? Infinity);
  const sizeLimit =
    maxBytes < Infinity && localizer.formatMessage("file.limit", { size: localizer.formatFileSize(maxBytes) });
  return [typeNames.join(", "), sizeLimit].filter(Boolean).join(" · ");
}

export const createFileControl: ControlFactory = (context) => {
  const { view, answer, aria } = context;
  const { localizer } = view;
  const list = createElement("ul.files");
  /** In the order in which the files were chosen. `value` is undefined during the upload. */
  const rows = new Map<HTMLElement, { value?: unknown; controller?: AbortController }>();

  function commitFiles(): void {
    const values = [...rows.values()].flatMap(({ value }) => (value ? [value] : []));
    context.setValue(answer.multiple ? values : values.at(-1));
  }

  function removeRow(row: HTMLElement): void {
    rows.get(row)?.controller?.abort();
    rows.delete(row);
    row.remove();
  }

  function addRow(name: string, size: number): HTMLElement {
    const removeButton = createIconButton("cross", localizer.formatMessage("remove", { label: name }), () => {
      removeRow(row);
      commitFiles();
      input.focus();
    });
    const sizeText = createElement("small", {}, isolateText(localizer.formatFileSize(size)));
    const caption = createElement("span.option-text", {}, isolateText(name), sizeText);
    const row = list.appendChild(createElement("li", {}, createIcon("file"), caption, removeButton));
    return row;
  }

  async function uploadFile(file: File): Promise<void> {
    const controller = new AbortController();
    const row = addRow(file.name, file.size);
    rows.set(row, { controller });
    row.ariaBusy = "true";
    function onUploaded(value: FileValue): void {
      row.ariaBusy = null;
      rows.set(row, { value });
      // An earlier file is removed only once its replacement is stored.
      while (!answer.multiple && row.previousSibling) removeRow(row.previousSibling as HTMLElement);
      commitFiles();
      view.announce(localizer.formatMessage("file.added", { label: file.name }));
    }
    const onProgress = (fraction: number) => row.style.setProperty("--fraction", String(fraction));
    await view.store.uploadFile(context.getPath(), file, onUploaded, { answer, signal: controller.signal, onProgress });
    if (row.ariaBusy) removeRow(row);
  }

  // The input covers the zone, so the browser itself handles a click or a drop.
  const input = createElement("input", {
    ...omitRequired(aria),
    type: "file",
    title: "",
    accept: answer.accept,
    multiple: answer.multiple,
    onchange: () => {
      for (const file of input.files ?? []) uploadFile(file);
      input.value = "";
    },
  });
  const zone = createElement(
    "div.drop",
    {},
    input,
    createIcon("upload"),
    createElement(
      "strong",
      {},
      isolateText(localizer.formatMessage(answer.multiple ? "file.choose-many" : "file.choose")),
    ),
    createElement("small", {}, isolateText(formatLimits(context))),
  );
  for (const type of ["dragenter", "dragleave", "drop"]) {
    input.addEventListener(type, () => zone.classList.toggle("drag-over", type === "dragenter"));
  }
  for (const value of toArray(context.value) as (FileValue | null)[]) {
    rows.set(addRow(stringifyValue(value?.name ?? value), value?.size ?? 0), { value });
  }
  return { element: createElement("div", {}, zone, list) };
};
