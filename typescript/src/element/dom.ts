// Builds DOM nodes. A string always becomes a text node, so that no text of a form is parsed as markup.

export type Child = Node | string | false | null | undefined;
export type Attributes = Record<string, unknown>;

type ElementOf<Selector> = Selector extends `${infer Tag}.${string}`
  ? ElementOf<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : HTMLElement;

const filterChildren = (children: (Child | Child[])[]) =>
  children.flat().filter((child): child is Node | string => Boolean(child));

/** `createElement("p.note", {hidden: true}, ...children)`. A function in `attributes` is a listener, as in `onclick`. */
export function createElement<Selector extends string>(
  selector: Selector,
  attributes: Attributes = {},
  ...children: (Child | Child[])[]
): ElementOf<Selector> {
  const [tag = "", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...filterChildren(children));
  return element as ElementOf<Selector>;
}

/** Makes `children` the children of `parent`, without moving any that is already in order, which would blur it. */
export function syncChildren(parent: Element, ...children: (Child | Child[])[]): void {
  const nodes = new Set(filterChildren(children) as Node[]);
  for (const child of [...parent.childNodes]) if (!nodes.has(child)) child.remove();
  let nextChild: Node | null = parent.firstChild;
  for (const node of nodes) {
    if (node === nextChild) nextChild = node.nextSibling;
    else parent.insertBefore(node, nextChild);
  }
}

/** Wraps `text` so that it keeps its own direction in a mirrored form. */
export const isolateText = (text: string): HTMLElement => createElement("bdi", {}, text);

/** Leaves an unchanged `element` alone, so that a live region is not announced again. */
export function setText(element: Element, text = ""): void {
  if (element.textContent !== text) element.replaceChildren(...(text ? [isolateText(text)] : []));
}

const ICON_PATHS = {
  check: "m5 12.5 4.5 4.5L19 7",
  cross: "m6 6 12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  back: "M19 12H5m6-6-6 6 6 6",
  grip: "M5 9h14M5 15h14",
  search: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0m12 5 4 4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0m7 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  upload: "M12 15V4M7 9l5-5 5 5M4 15v5h16v-5",
  file: "M6 3h8l5 5v13H6zm7 0v6h6",
  edit: "m4 20 1-5L16 4l4 4L9 19z",
};
export type IconName = keyof typeof ICON_PATHS;

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

export function createIcon(name: IconName): SVGElement {
  const icon = document.createElementNS(SVG_NAMESPACE, "svg");
  icon.setAttribute("class", `icon ${name}-icon`);
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.ariaHidden = "true";
  icon.appendChild(document.createElementNS(SVG_NAMESPACE, "path")).setAttribute("d", ICON_PATHS[name]);
  return icon;
}

export const createButton = (classes: string, attributes: Attributes, ...children: Child[]): HTMLButtonElement =>
  createElement(`button.${classes}` as "button", { type: "button", ...attributes }, ...children);

export const createIconButton = (name: IconName, label: string, onclick: () => void): HTMLButtonElement =>
  createButton("icon-button", { "aria-label": label, onclick }, createIcon(name));

export function createStyleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

export const prefersReducedMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** File inputs are skipped, because Enter in one opens the picker instead of advancing. */
export const findFocusTarget = (container: Element): HTMLElement | null =>
  container.querySelector("input:not([type=file]), textarea, select, [tabindex]:not(.embed, button)");
