// Removes from a form's HTML everything that runs, loads or navigates, for pages without a server of ours.

import createPurifier, { type DOMPurify } from "dompurify";

const FORBIDDEN_TAGS = [
  "form",
  "audio",
  "video",
  "source",
  "track",
  "picture",
  "dialog",
  "map",
  "area",
  "template",
  "slot",
  "feimage",
  "tref",
  "mglyph",
];
const FORBIDDEN_ATTRIBUTES = [
  "srcset",
  "poster",
  "background",
  "action",
  "download",
  "usemap",
  "popover",
  "popovertarget",
  "command",
  "commandfor",
  "tabindex",
  "name",
  "slot",
  "part",
  "exportparts",
];

const LINK_URL = /^(https?:\/\/|mailto:|tel:)/i;
const LOCAL_URL = /^(#|data:image\/)/i;
const CSS_ESCAPE = /\\(?:([\da-f]{1,6})(?:\r\n|\s)?|(.))/gis;
const CSS_REQUEST = /@import|(?:image-set|image|src)\(|url\((?![ \n]*["']?(?:#|data:))/gi;

/** Renames each at-rule or function that would make a request, so that the browser drops its declaration. */
export function removeCssRequests(css: string): string {
  // An escape can spell a function's name, as in `\75rl(`.
  const unescapedCss = css.replace(CSS_ESCAPE, (sequence, hex?: string, literal?: string) => {
    const character = hex ? String.fromCharCode(Math.min(Number.parseInt(hex, 16), 0xffff)) : literal!;
    return /[a-z-]/i.test(character) ? character : hex ? `\\${hex} ` : sequence;
  });
  return unescapedCss.replace(CSS_REQUEST, (match) => (match.startsWith("@") ? "@blocked" : "blocked("));
}

function createConfiguredPurifier(): DOMPurify {
  const purifier = createPurifier(window);
  purifier.addHook("uponSanitizeAttribute", (element, attribute) => {
    const { attrName, attrValue } = attribute;
    if (/(href|src)$/.test(attrName))
      attribute.keepAttr = (element.localName === "a" ? LINK_URL : LOCAL_URL).test(attrValue);
    // An animation must not set a URL.
    else if (attrName === "attributename") attribute.keepAttr = !/href|src|^\s*on/i.test(attrValue);
    // SVG presentation attributes, such as `fill`, are CSS too.
    else if (!/^(alt|title|placeholder|value|aria-.*)$/.test(attrName))
      attribute.attrValue = removeCssRequests(attrValue);
  });
  return purifier;
}

let purifier: DOMPurify | undefined;

export function sanitizeHtml(html: string): Node {
  purifier ??= createConfiguredPurifier();
  const fragment = purifier.sanitize(html, {
    USE_PROFILES: { html: true, svg: true, svgFilters: true },
    ADD_TAGS: ["use", "animate"],
    ADD_ATTR: ["from", "to", "calcmode"],
    FORBID_TAGS: FORBIDDEN_TAGS,
    FORBID_ATTR: FORBIDDEN_ATTRIBUTES,
    // Otherwise a leading <style> would be parsed into the head, and dropped with it.
    FORCE_BODY: true,
    RETURN_DOM_FRAGMENT: true,
  })!;
  // A shadow root calls its top `:host`.
  for (const style of fragment.querySelectorAll("style"))
    style.textContent = removeCssRequests(style.textContent).replaceAll(":root", ":host");
  for (const link of fragment.querySelectorAll("a")) {
    link.setAttribute("target", "_blank");
    link.setAttribute("rel", "noopener noreferrer");
  }
  return fragment;
}
