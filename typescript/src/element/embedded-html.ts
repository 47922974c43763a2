// Renders a form's own HTML. A shadow root scopes its styles, and the container clips whatever it paints.

import { createElement, createStyleSheet } from "./dom.js";
import css from "./styles/embedded.css";
import type { ViewContext } from "./view-context.js";

const SETS_COLORS = /<(svg|img)|(color|background)[\w-]*\s*[:=]/i;

/** Parsing takes quadratic time when tags are nested. */
const MAX_TAGS = 20_000;

let styleSheet: CSSStyleSheet | undefined;

export interface EmbeddedHtml {
  element: HTMLElement;
  setHtml(html: string): void;
}

/**
 * Content that is too wide scrolls, or is scaled down with `scaleToFit`. Authors choose colors against a light page, so
 * HTML that sets any gets a light background in both themes.
 */
export function embedHtml(
  view: ViewContext,
  html: string,
  { scaleToFit = false, lightBackground = SETS_COLORS.test(html) } = {},
): EmbeddedHtml {
  const host = createElement("div", { dir: "auto", lang: view.localizer.formLanguage });
  // A real body, so that a `body {...}` rule from a whole pasted document still applies.
  const body = createElement("body", { dir: "auto" });
  const root = host.attachShadow({ mode: "open" });
  styleSheet ??= createStyleSheet(css);
  root.adoptedStyleSheets = [styleSheet];
  root.append(body);
  const element = createElement(lightBackground ? "div.embed.light" : "div.embed", {}, host);

  function handleOverflow(): void {
    host.style.zoom = "";
    if (host.scrollWidth <= host.clientWidth) return;
    if (scaleToFit) host.style.zoom = String(host.clientWidth / host.scrollWidth);
    else element.tabIndex = 0;
  }
  new ResizeObserver(() => requestAnimationFrame(handleOverflow)).observe(element);

  function setHtml(markup: string): void {
    const { localizer } = view;
    const isTooLarge = markup.split("<", MAX_TAGS + 2).length > MAX_TAGS + 1;
    body.replaceChildren(
      isTooLarge
        ? localizer.formatMessage("html-too-large", { n: localizer.formatNumber(MAX_TAGS) })
        : view.parseHtml(markup),
    );
    // These controls are illustrations, and take neither focus nor input.
    for (const control of body.querySelectorAll<HTMLElement>("button, input, select, textarea")) control.inert = true;
  }
  setHtml(html);
  return { element, setHtml };
}
