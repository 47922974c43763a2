// Generated from typescript/src by `node typescript/build.mjs`. Do not edit.

// templates/web/locales/element/en.json
var en_default = {
  progress: "Progress",
  back: "Back",
  press: "press",
  enter: "Enter",
  "html-too-large": "This content is not shown, because it has more than {n} HTML tags.",
  untitled: "Form",
  start: "Start",
  continue: "Continue",
  "to-review": "Review answers",
  submit: "Submit",
  step: "Step {n} of {total}",
  optional: "Optional",
  locked: "Read-only",
  yes: "Yes",
  no: "No",
  other: "Other",
  clear: "Clear",
  add: "Add another",
  remove: "Remove {label}",
  less: "Decrease",
  more: "Increase",
  reveal: "Show the password",
  "placeholder.text": "Type your answer",
  "placeholder.email": "name@example.com",
  "placeholder.number": "Type a number",
  range: "From {min} to {max}",
  "range.min": "{min} or more",
  "range.max": "Up to {max}",
  "choose.any": "Choose as many as you like",
  "choose.min": "Choose at least {n}",
  "choose.max": "Choose up to {n}",
  "choose.exactly": "Choose {n}",
  "choose.range": "Choose {min} to {max}",
  search: "Type to search",
  "search.none": "Nothing matches.",
  "search.more": "{n} more. Type to narrow the list.",
  "rank.note": "Drag into order, or use the arrows",
  "rank.up": "Move {label} up",
  "rank.down": "Move {label} down",
  "rank.moved": "{label} is now {n} of {total}",
  "file.choose": "Choose a file or drop it here",
  "file.choose-many": "Choose files or drop them here",
  "file.image/*": "Images",
  "file.audio/*": "Audio",
  "file.video/*": "Video",
  "file.text/*": "Text",
  "file.text/plain": "Text",
  "file.*/*": "Any file",
  "file.limit": "Up to {size}",
  "file.added": "{label} was added",
  about: "{label}: {message}",
  bytes: {
    one: "{n} byte",
    other: "{n} bytes"
  },
  respondent: "About you",
  "respondent.name": "Your name",
  "respondent.email": "Your email",
  review: "Check your answers",
  "review.note": "Select an answer to change it.",
  unanswered: "No answer",
  "add.first": "Add",
  "placeholder.url": "https://example.com",
  "rank.keep": "Keep this order",
  "number.readings": "Which do you mean?",
  submitted: "Answers sent",
  "submit.failed": "The answers were not sent. Please try again.",
  "stream.empty": "Loading the questions\u2026",
  "stream.pending": "More questions may follow\u2026",
  "stream.failed": "This form did not load completely, so it cannot be sent.",
  "error.required": "Please answer this.",
  "error.type": "This answer cannot be used.",
  "error.number": "Enter a number.",
  "error.integer": "Enter a whole number.",
  "error.minimum": "Enter {bound} or more.",
  "error.maximum": "Enter {bound} or less.",
  "error.step": "Use steps of {bound}.",
  "error.step-from": "Use steps of {bound}, starting at {start}.",
  "error.option": "Choose from the options.",
  "error.pattern": "This is not in the expected format.",
  "error.date": "Enter a complete date.",
  "error.email": "Enter an email address, like name@example.com.",
  "error.uri": "Enter a full link, like https://example.com.",
  "error.min-length": "Use at least {bound} characters.",
  "error.max-length": {
    one: "Use at most {bound} character.",
    other: "Use at most {bound} characters."
  },
  "error.min-items": "Give at least {bound} answers.",
  "error.max-items": {
    one: "Give only {bound} answer.",
    other: "Give at most {bound} answers."
  },
  "error.duplicate": "Give each answer only once.",
  "error.incomplete": "Put every option in order.",
  "error.file": "Please add this file again.",
  "error.file-type": "This kind of file is not accepted.",
  "error.file-size": "A file can be {bound} at most.",
  "error.read-only": "This answer cannot be changed.",
  "error.too-large": "This answer is too long.",
  "error.ambiguous": "This number can be read in two ways. Choose one.",
  "error.url": "Enter a full link, like https://example.com.",
  "error.time": "Enter a complete time.",
  "error.datetime": "Enter a complete date and time.",
  "error.date-minimum": "Choose {bound} or later.",
  "error.date-maximum": "Choose {bound} or earlier.",
  "error.not-before": "This cannot be before \u201C{label}\u201D.",
  "error.must-be-true": "You need to agree to continue.",
  "error.exclusive-minimum": "Enter more than {bound}.",
  "error.exclusive-maximum": "Enter less than {bound}.",
  "error.multiple-of": "Enter a multiple of {bound}.",
  "error.group-min-items": {
    one: "Add at least {bound} entry.",
    other: "Add at least {bound} entries."
  },
  "error.group-max-items": {
    one: "Keep only {bound} entry.",
    other: "Keep at most {bound} entries."
  },
  "error.duplicate-key": "Use each name only once.",
  "error.json": "Enter valid JSON.",
  "error.not-allowed": "This is not allowed here.",
  "error.retype-secret": "Please type this again in full.",
  "error.async-validator-failed": "This could not be checked. Please try again.",
  "error.upload-failed": "The upload failed. Please try again.",
  "error.format": "This is not in the expected format.",
  "error.invalid": "This answer cannot be used.",
  "error.pattern-too-complex": "This could not be checked. Try a shorter answer."
};

// templates/web/locales/element/fr.json
var fr_default = {
  progress: "Progression",
  back: "Retour",
  press: "ou",
  enter: "Entr\xE9e",
  "html-too-large": "Ce contenu n\u2019est pas affich\xE9, car il compte plus de {n} balises HTML.",
  untitled: "Formulaire",
  start: "Commencer",
  continue: "Continuer",
  "to-review": "Relire les r\xE9ponses",
  submit: "Envoyer",
  step: "\xC9tape {n} sur {total}",
  optional: "Facultatif",
  locked: "Lecture seule",
  yes: "Oui",
  no: "Non",
  other: "Autre",
  clear: "Effacer",
  add: "Ajouter",
  remove: "Retirer {label}",
  less: "Diminuer",
  more: "Augmenter",
  reveal: "Afficher le mot de passe",
  "placeholder.text": "Votre r\xE9ponse",
  "placeholder.email": "nom@example.com",
  "placeholder.number": "Un nombre",
  range: "De {min} \xE0 {max}",
  "range.min": "{min} ou plus",
  "range.max": "Jusqu\u2019\xE0 {max}",
  "choose.any": "Plusieurs choix possibles",
  "choose.min": "Choisissez-en au moins {n}",
  "choose.max": "Choisissez-en {n} au plus",
  "choose.exactly": "Choisissez-en {n}",
  "choose.range": "Choisissez-en de {min} \xE0 {max}",
  search: "Rechercher",
  "search.none": "Aucun r\xE9sultat.",
  "search.more": "Encore {n}. Pr\xE9cisez votre recherche.",
  "rank.note": "Faites glisser, ou utilisez les fl\xE8ches",
  "rank.up": "Monter {label}",
  "rank.down": "Descendre {label}",
  "rank.moved": "{label} est en position {n} sur {total}",
  "file.choose": "Choisissez un fichier ou d\xE9posez-le ici",
  "file.choose-many": "Choisissez des fichiers ou d\xE9posez-les ici",
  "file.image/*": "Images",
  "file.audio/*": "Audio",
  "file.video/*": "Vid\xE9o",
  "file.text/*": "Texte",
  "file.text/plain": "Texte",
  "file.*/*": "Tout fichier",
  "file.limit": "{size} au plus",
  "file.added": "{label} a \xE9t\xE9 ajout\xE9",
  about: "{label}\xA0: {message}",
  bytes: {
    one: "{n} octet",
    other: "{n} octets"
  },
  respondent: "\xC0 propos de vous",
  "respondent.name": "Votre nom",
  "respondent.email": "Votre e-mail",
  review: "Relisez vos r\xE9ponses",
  "review.note": "S\xE9lectionnez une r\xE9ponse pour la modifier.",
  unanswered: "Sans r\xE9ponse",
  "add.first": "Ajouter",
  "placeholder.url": "https://example.com",
  "rank.keep": "Garder cet ordre",
  "number.readings": "Que voulez-vous dire ?",
  submitted: "R\xE9ponses envoy\xE9es",
  "submit.failed": "Les r\xE9ponses n\u2019ont pas \xE9t\xE9 envoy\xE9es. Veuillez r\xE9essayer.",
  "stream.empty": "Chargement des questions\u2026",
  "stream.pending": "D\u2019autres questions peuvent suivre\u2026",
  "stream.failed": "Ce formulaire n\u2019a pas \xE9t\xE9 charg\xE9 en entier : il ne peut pas \xEAtre envoy\xE9.",
  "error.required": "Veuillez r\xE9pondre \xE0 cette question.",
  "error.type": "Cette r\xE9ponse n\u2019est pas valable.",
  "error.number": "Saisissez un nombre.",
  "error.integer": "Saisissez un nombre entier.",
  "error.minimum": "Saisissez {bound} ou plus.",
  "error.maximum": "Saisissez {bound} ou moins.",
  "error.step": "Utilisez un pas de {bound}.",
  "error.step-from": "Utilisez un pas de {bound}, \xE0 partir de {start}.",
  "error.option": "Choisissez parmi les options.",
  "error.pattern": "Le format n\u2019est pas celui attendu.",
  "error.date": "Saisissez une date compl\xE8te.",
  "error.email": "Saisissez une adresse e-mail, comme nom@example.com.",
  "error.uri": "Saisissez un lien complet, comme https://example.com.",
  "error.min-length": "Saisissez au moins {bound} caract\xE8res.",
  "error.max-length": {
    one: "Saisissez au plus {bound} caract\xE8re.",
    other: "Saisissez au plus {bound} caract\xE8res."
  },
  "error.min-items": "Donnez au moins {bound} r\xE9ponses.",
  "error.max-items": {
    one: "Donnez {bound} seule r\xE9ponse.",
    other: "Donnez au plus {bound} r\xE9ponses."
  },
  "error.duplicate": "Ne donnez chaque r\xE9ponse qu\u2019une fois.",
  "error.incomplete": "Classez toutes les options.",
  "error.file": "Veuillez ajouter ce fichier \xE0 nouveau.",
  "error.file-type": "Ce type de fichier n\u2019est pas accept\xE9.",
  "error.file-size": "Un fichier ne peut pas d\xE9passer {bound}.",
  "error.read-only": "Cette r\xE9ponse n\u2019est pas modifiable.",
  "error.too-large": "Cette r\xE9ponse est trop longue.",
  "error.ambiguous": "Ce nombre peut se lire de deux fa\xE7ons. Choisissez-en une.",
  "error.url": "Saisissez un lien complet, comme https://example.com.",
  "error.time": "Saisissez une heure compl\xE8te.",
  "error.datetime": "Saisissez une date et une heure compl\xE8tes.",
  "error.date-minimum": "Choisissez {bound} ou plus tard.",
  "error.date-maximum": "Choisissez {bound} ou plus t\xF4t.",
  "error.not-before": "Ceci ne peut pas pr\xE9c\xE9der \xAB {label} \xBB.",
  "error.must-be-true": "Vous devez accepter pour continuer.",
  "error.exclusive-minimum": "Saisissez plus de {bound}.",
  "error.exclusive-maximum": "Saisissez moins de {bound}.",
  "error.multiple-of": "Saisissez un multiple de {bound}.",
  "error.group-min-items": {
    one: "Ajoutez au moins {bound} \xE9l\xE9ment.",
    other: "Ajoutez au moins {bound} \xE9l\xE9ments."
  },
  "error.group-max-items": {
    one: "Gardez {bound} seul \xE9l\xE9ment.",
    other: "Gardez au plus {bound} \xE9l\xE9ments."
  },
  "error.duplicate-key": "N\u2019utilisez chaque nom qu\u2019une fois.",
  "error.json": "Saisissez du JSON valide.",
  "error.not-allowed": "Ceci n\u2019est pas permis ici.",
  "error.retype-secret": "Veuillez le saisir \xE0 nouveau en entier.",
  "error.async-validator-failed": "La v\xE9rification a \xE9chou\xE9. Veuillez r\xE9essayer.",
  "error.upload-failed": "L\u2019envoi a \xE9chou\xE9. Veuillez r\xE9essayer.",
  "error.format": "Le format n\u2019est pas celui attendu.",
  "error.invalid": "Cette r\xE9ponse n\u2019est pas valable.",
  "error.pattern-too-complex": "Cette r\xE9ponse n\u2019a pas pu \xEAtre v\xE9rifi\xE9e. Essayez une r\xE9ponse plus courte."
};

// typescript/src/element/form-element.ts
import {
  createFormStore,
  getOwn as getOwn8,
  isJsonEqual as isJsonEqual3
} from "./store.js";

// typescript/src/element/answer-shapes.ts
import { getOwn as getOwn2 } from "./store.js";

// typescript/src/element/localizer.ts
import { getOwn, isObject } from "./store.js";

// typescript/src/element/dom.ts
var filterChildren = (children) => children.flat().filter((child) => Boolean(child));
function createElement(selector, attributes = {}, ...children) {
  const [tag = "", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...filterChildren(children));
  return element;
}
function syncChildren(parent, ...children) {
  const nodes = new Set(filterChildren(children));
  for (const child of [...parent.childNodes]) if (!nodes.has(child)) child.remove();
  let nextChild = parent.firstChild;
  for (const node of nodes) {
    if (node === nextChild) nextChild = node.nextSibling;
    else parent.insertBefore(node, nextChild);
  }
}
var isolateText = (text2) => createElement("bdi", {}, text2);
function setText(element, text2 = "") {
  if (element.textContent !== text2) element.replaceChildren(...text2 ? [isolateText(text2)] : []);
}
var ICON_PATHS = {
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
  edit: "m4 20 1-5L16 4l4 4L9 19z"
};
var SVG_NAMESPACE = "http://www.w3.org/2000/svg";
function createIcon(name) {
  const icon = document.createElementNS(SVG_NAMESPACE, "svg");
  icon.setAttribute("class", `icon ${name}-icon`);
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.ariaHidden = "true";
  icon.appendChild(document.createElementNS(SVG_NAMESPACE, "path")).setAttribute("d", ICON_PATHS[name]);
  return icon;
}
var createButton = (classes, attributes, ...children) => createElement(`button.${classes}`, { type: "button", ...attributes }, ...children);
var createIconButton = (name, label, onclick) => createButton("icon-button", { "aria-label": label, onclick }, createIcon(name));
function createStyleSheet(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}
var prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
var findFocusTarget = (container) => container.querySelector("input:not([type=file]), textarea, select, [tabindex]:not(.embed, button)");

// typescript/src/element/localizer.ts
var RTL_LETTER = /(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/gu;
var getText = (value) => typeof value === "string" && value.trim() ? value : void 0;
var stringifyValue = (value) => isObject(value) ? JSON.stringify(value, (_, part) => typeof part === "bigint" ? String(part) : part) : String(value ?? "");
function parseLanguageTag(tag) {
  try {
    return /^[a-z]{2,3}(-|$)/i.test(getText(tag) ?? "") ? Intl.getCanonicalLocales(tag)[0] : void 0;
  } catch {
    return void 0;
  }
}
function detectDirection({ title, fields }) {
  const texts = [title, ...fields.slice(0, 20).map((field) => field.label)];
  const sample = texts.map((text2) => getText(text2)?.slice(0, 200)).join("");
  const letterCount = sample.match(/\p{L}/gu)?.length;
  return letterCount ? (sample.match(RTL_LETTER)?.length ?? 0) > letterCount / 2 ? "rtl" : "ltr" : void 0;
}
var Localizer = class {
  /** The language of `messages`. */
  language;
  messages;
  formLanguage;
  constructor(language, messages) {
    this.language = language;
    this.messages = messages;
  }
  /** The locales whose separators a respondent may use: the form's and the browser's. */
  get numberLocales() {
    return [this.formLanguage ?? this.language, parseLanguageTag(navigator.language)];
  }
  hasMessage(key) {
    return Object.hasOwn(this.messages, key);
  }
  /** `values.n` selects the plural form. */
  formatMessage(key, values = {}) {
    const message = getOwn(this.messages, key) ?? key;
    const template = isObject(message) ? message[new Intl.PluralRules(this.language).select(Number(values.n))] ?? message.other ?? key : message;
    return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  }
  formatNumber(number) {
    return number.toLocaleString(this.language, { maximumFractionDigits: 20 });
  }
  /** Formats `text` if it is a date or an instant, and otherwise returns it unchanged. */
  formatDate(text2) {
    const date = new Date(text2);
    if (date.toJSON()?.slice(0, 10) === text2) {
      return date.toLocaleDateString(this.language, { dateStyle: "long", timeZone: "UTC" });
    }
    if (!date.toJSON() || !/^\d{4}-\d\d-\d\dT/i.test(text2)) return text2;
    return date.toLocaleString(this.language, { dateStyle: "long", timeStyle: date.getSeconds() ? "medium" : "short" });
  }
  formatFileSize(bytes) {
    if (bytes < 2 ** 10) return this.formatMessage("bytes", { n: bytes });
    const [size, unit] = bytes < 2 ** 20 ? [bytes / 2 ** 10, "kilobyte"] : [bytes / 2 ** 20, "megabyte"];
    return size.toLocaleString(this.language, { style: "unit", unit, maximumFractionDigits: 1 });
  }
  /** Renders text that the form's author wrote, with `backticks` as code. */
  renderAuthorText(text2) {
    const parts = text2.split(/`([^`\n]+)`/).map((part, index) => index % 2 ? createElement("code", {}, part) : part);
    return createElement("bdi", { lang: this.formLanguage }, parts);
  }
};

// typescript/src/element/answer-shapes.ts
var isList = (answer) => Boolean(answer.multiple) || answer.type === "array";
var isNumeric = (answer) => answer.type === "number" || answer.type === "integer";
var toArray = (value) => [value ?? []].flat();
var getItemAnswer = (answer) => answer.multiple ? { ...answer, multiple: false } : answer.items ?? { type: "string" };
var getPartLabel = (answer, key) => getOwn2(answer.properties, key)?.label ?? getOwn2(answer.labels, key) ?? key.replaceAll("_", " ");
function flattenAnswer(answer) {
  const { items, ...constraints } = answer;
  const isFlat = items && (items.enum || items.type === "file") && !items.multiple;
  return isFlat ? { ...constraints, ...items, multiple: true } : answer;
}
function getOptions(field, answer, localizer) {
  if (answer.type === "boolean") {
    return [
      { value: true, label: getText(field.yesLabel) ?? localizer.formatMessage("yes") },
      { value: false, label: getText(field.noLabel) ?? localizer.formatMessage("no") }
    ];
  }
  const options = new Map(toArray(field.options).map((option) => [option?.value, option]));
  return (answer.enum ?? []).map((value) => {
    const option = options.get(value);
    return { ...option, value, label: getText(option?.label) ?? stringifyValue(value) };
  });
}

// typescript/src/element/controls/choice.ts
import { isAnswered as isAnswered2 } from "./store.js";

// typescript/src/element/styles/embedded.css
var embedded_default = "@layer defaults{*,:before,:after{box-sizing:border-box}body{display:flow-root;margin:0;overflow-wrap:break-word}h1,h2,h3,h4{margin:1.2em 0 .5em;font-weight:600;line-height:1.22;letter-spacing:-.02em}h1{font-size:2em}h2{font-size:1.65em}p,ul,ol,table,pre,blockquote{margin:.75em 0}body>:first-child,body>style:first-child+*{margin-top:0}body>:last-child{margin-bottom:0}ul,ol{padding-inline-start:1.4em}li{margin:.25em 0}a{color:var(--accent);outline-offset:-1px}img,svg{max-width:100%;vertical-align:middle}svg[viewBox][width]{height:auto}table{width:100%;border-collapse:collapse;font-size:.92em}th,td{padding:.5em .75em;border-bottom:1px solid var(--rule);text-align:start}th{color:var(--soft);font-weight:600}code,pre{border-radius:.35em;background:var(--tint);font:.88em/1.5 ui-monospace,Menlo,Consolas,monospace}code{padding:.1em .3em}pre{padding:.9em 1em;white-space:pre-wrap}pre code{padding:0;background:none;font:inherit}blockquote{padding-inline-start:1em;border-inline-start:3px solid var(--accent);color:var(--soft)}hr{border:0;border-top:1px solid var(--rule)}button,input,select,textarea{max-width:100%;font:inherit}title{display:none}}";

// typescript/src/element/embedded-html.ts
var SETS_COLORS = /<(svg|img)|(color|background)[\w-]*\s*[:=]/i;
var MAX_TAGS = 2e4;
var styleSheet;
function embedHtml(view, html2, { scaleToFit = false, lightBackground = SETS_COLORS.test(html2) } = {}) {
  const host = createElement("div", { dir: "auto", lang: view.localizer.formLanguage });
  const body = createElement("body", { dir: "auto" });
  const root = host.attachShadow({ mode: "open" });
  styleSheet ??= createStyleSheet(embedded_default);
  root.adoptedStyleSheets = [styleSheet];
  root.append(body);
  const element = createElement(lightBackground ? "div.embed.light" : "div.embed", {}, host);
  function handleOverflow() {
    host.style.zoom = "";
    if (host.scrollWidth <= host.clientWidth) return;
    if (scaleToFit) host.style.zoom = String(host.clientWidth / host.scrollWidth);
    else element.tabIndex = 0;
  }
  new ResizeObserver(() => requestAnimationFrame(handleOverflow)).observe(element);
  function setHtml(markup) {
    const { localizer } = view;
    const isTooLarge = markup.split("<", MAX_TAGS + 2).length > MAX_TAGS + 1;
    body.replaceChildren(
      isTooLarge ? localizer.formatMessage("html-too-large", { n: localizer.formatNumber(MAX_TAGS) }) : view.parseHtml(markup)
    );
    for (const control of body.querySelectorAll("button, input, select, textarea")) control.inert = true;
  }
  setHtml(html2);
  return { element, setHtml };
}

// typescript/src/element/controls/number.ts
import { parseNumber } from "./store.js";
function readNumber({ view }, text2) {
  const readings = parseNumber(text2, view.localizer.numberLocales);
  return readings.length === 1 ? readings[0] : text2.trim();
}
function formatRangeNote({ view: { localizer }, answer }) {
  const [min, max] = [answer.minimum, answer.maximum].map(
    (bound) => bound != null && localizer.formatNumber(bound)
  );
  return min || max ? localizer.formatMessage(min && max ? "range" : min ? "range.min" : "range.max", { min, max }) : void 0;
}
function computeNextStep({ answer }, current, direction) {
  const [minimum, maximum, step] = [answer.minimum ?? -Infinity, answer.maximum ?? Infinity, answer.step ?? 1].map(
    Number
  );
  if (typeof current === "bigint") return current + BigInt(direction * Math.ceil(step));
  const origin = Number(answer.minimum ?? 0);
  const countSteps = (number) => Number(((number - origin) / step).toFixed(9));
  const requestedCount = typeof current === "number" ? direction * (Math.floor(direction * countSteps(current)) + 1) : 0;
  const stepCount = Math.max(Math.min(requestedCount, Math.floor(countSteps(maximum))), countSteps(minimum));
  const next = origin + stepCount * step;
  return Number.isInteger(next) ? next : Number(next.toPrecision(15));
}
var createNumberControl = (context) => {
  const {
    view: { localizer },
    field,
    answer,
    aria
  } = context;
  const isStepper = field.hints?.display === "stepper";
  const readingButtons = createElement("div.readings", {
    role: "group",
    "aria-label": localizer.formatMessage("number.readings")
  });
  let { value } = context;
  function renderReadings() {
    const readings = typeof value === "string" ? parseNumber(value, localizer.numberLocales) : [];
    readingButtons.hidden = readings.length < 2;
    const buttons = readings.map((reading) => {
      const onclick = () => {
        input.focus();
        enterNumber(reading);
      };
      return createButton("secondary", { onclick }, String(reading));
    });
    readingButtons.replaceChildren(isolateText(readingButtons.ariaLabel), ...buttons);
  }
  function commitValue(newValue) {
    value = newValue;
    renderReadings();
    context.setValue(value);
  }
  function enterNumber(number) {
    input.value = String(number);
    commitValue(number);
  }
  const input = createElement("input.line.short", {
    ...aria,
    part: "input",
    value: stringifyValue(value),
    inputmode: Number(answer.minimum) >= 0 && (answer.integer || answer.type === "integer" ? "numeric" : "decimal"),
    placeholder: getText(field.placeholder) ?? (!isStepper && localizer.formatMessage("placeholder.number")),
    autocomplete: field.hints?.autocomplete ?? "off",
    oninput: () => commitValue(readNumber(context, input.value))
  });
  renderReadings();
  function renderStepper() {
    const applyStep = (direction) => enterNumber(computeNextStep(context, value, direction));
    input.addEventListener("keydown", (event) => {
      const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      applyStep(direction);
    });
    const decrementButton = createIconButton("minus", localizer.formatMessage("less"), () => applyStep(-1));
    const incrementButton = createIconButton("plus", localizer.formatMessage("more"), () => applyStep(1));
    decrementButton.tabIndex = incrementButton.tabIndex = -1;
    return createElement("div.stepper", {}, decrementButton, input, incrementButton);
  }
  const element = createElement("div", {}, isStepper ? renderStepper() : input, readingButtons);
  return { element, note: formatRangeNote(context) };
};

// typescript/src/element/controls/control.ts
var omitRequired = (aria) => ({ ...aria, "aria-required": null });
function createClearButton({ view, value }, onClear) {
  const onclick = () => {
    onClear();
    findFocusTarget(button.parentElement)?.focus();
  };
  const button = createButton("link.clear", { hidden: value == null, onclick }, view.localizer.formatMessage("clear"));
  return button;
}

// typescript/src/element/controls/option-search.ts
var MAX_DISPLAYED_MATCHES = 100;
var foldText = (text2) => text2.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
function createOptionSearch({ view: { localizer }, field, aria }, list, options, selection, renderRow) {
  const entries2 = options.filter((option) => !option.customInput).map((option) => ({ option, text: foldText(option.label) }));
  const rows = /* @__PURE__ */ new Map();
  const status = createElement("p.note", { role: "status" });
  let matches = [];
  function filterOptions() {
    const query = foldText(input.value.trim());
    const getRank = (text2) => text2 === query ? 0 : text2.startsWith(query) ? 1 : 2;
    matches = entries2.filter(({ text: text2 }) => text2.includes(query)).sort((left, right) => getRank(left.text) - getRank(right.text)).map(({ option }) => option);
    const pinnedOptions = [...selection.selectedOptions, ...options.filter((option) => option.customInput)];
    const displayedOptions = [.../* @__PURE__ */ new Set([...matches.slice(0, MAX_DISPLAYED_MATCHES), ...pinnedOptions])];
    for (const option of displayedOptions) if (!rows.has(option)) rows.set(option, renderRow(option));
    list.replaceChildren(...displayedOptions.map((option) => rows.get(option)));
    const hiddenCount = matches.length - MAX_DISPLAYED_MATCHES;
    const key = hiddenCount > 0 ? "search.more" : matches.length ? "" : "search.none";
    setText(status, key && localizer.formatMessage(key, { n: hiddenCount }));
  }
  function scrollToSelection() {
    const row = list.querySelector(".choice:has(:checked)");
    if (row) list.scrollTop = row.offsetTop - list.clientHeight / 3;
  }
  function selectBestMatch() {
    const [option] = matches;
    if (!option) return;
    if (!selection.isSelected(option)) selection.toggle(option);
    input.value = "";
    filterOptions();
    scrollToSelection();
  }
  function handleKeyDown2(event) {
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
    onkeydown: handleKeyDown2
  });
  filterOptions();
  new ResizeObserver(scrollToSelection).observe(list);
  return createElement("div.search", {}, createIcon("search"), input, list, status);
}

// typescript/src/element/controls/selection.ts
import { isAnswered } from "./store.js";
var ADVANCE_DELAY_MS = 350;
var OptionSelection = class {
  clearButton;
  /** In the order in which they were selected. */
  selectedOptions;
  #context;
  #name;
  #inputs = /* @__PURE__ */ new Map();
  constructor(options, context) {
    this.#context = context;
    this.#name = context.view.generateId();
    const optionsByValue = new Map(options.map((option) => [option.value, option]));
    this.selectedOptions = toArray(context.value).flatMap((value) => optionsByValue.get(value) ?? []);
    if (context.isRequired || context.answer.multiple) return;
    this.clearButton = createClearButton(context, () => {
      this.selectedOptions = [];
      this.commit();
    });
  }
  isSelected(option) {
    return this.selectedOptions.includes(option);
  }
  commit(advanceDelayMs) {
    const selected = new Set(this.selectedOptions);
    for (const [option, input] of this.#inputs) input.checked = selected.has(option);
    if (this.clearButton) this.clearButton.hidden = !selected.size;
    const values = [...new Set(this.selectedOptions.map((option) => option.value))].filter(isAnswered);
    this.#context.setValue(this.#context.answer.multiple ? values : values[0], advanceDelayMs);
  }
  /** `isFinal` is false for the arrow keys, which pass over options on their way to another. */
  toggle(option, isFinal = true, advanceDelayMs = ADVANCE_DELAY_MS) {
    const { multiple } = this.#context.answer;
    const otherOptions = multiple ? this.selectedOptions.filter((other) => other !== option) : [];
    this.selectedOptions = multiple && this.isSelected(option) ? otherOptions : [...otherOptions, option];
    this.commit(isFinal && !multiple && !option.customInput ? advanceDelayMs : void 0);
    if (isFinal && this.isSelected(option)) option.customInput?.focus();
  }
  createInput(option, attributes) {
    const { multiple } = this.#context.answer;
    const input = createElement("input", {
      ...attributes,
      name: this.#name,
      type: multiple ? "checkbox" : "radio",
      checked: this.isSelected(option),
      onclick: (event) => this.toggle(option, multiple || event.detail > 0)
    });
    this.#inputs.set(option, input);
    return input;
  }
  /** The group takes the focus as a whole when its screen opens, so that no option looks selected. */
  createGroup(classes) {
    const { answer, aria } = this.#context;
    const attributes = answer.multiple ? { ...omitRequired(aria), role: "group" } : { ...aria, role: "radiogroup" };
    return createElement(`div.${classes}`, { ...attributes, tabindex: -1 });
  }
};

// typescript/src/element/controls/choice.ts
var LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
var MAX_OPTIONS_WITHOUT_SEARCH = 12;
function createUnlistedOptions(context, listedOptions) {
  const { view, field, answer, value } = context;
  const listedValues = new Set(listedOptions.map((option) => option.value));
  const values = toArray(value).filter((item) => isAnswered2(item) && !listedValues.has(item));
  if (!answer.custom) return values.map((item) => ({ value: item, label: stringifyValue(item) }));
  const label = getText(field.customLabel) ?? view.localizer.formatMessage("other");
  const placeholder = getText(field.customPlaceholder) ?? view.localizer.formatMessage("placeholder.text");
  return (values.length ? values : [""]).map((item) => {
    const attributes = { value: stringifyValue(item), dir: "auto", part: "input", "aria-label": label, placeholder };
    return { value: item, label, customInput: createElement("input.line", attributes) };
  });
}
function renderOption(context, selection, option, key) {
  const { view } = context;
  const { html: html2, customInput } = option;
  const [labelId, detailId] = [view.generateId(), view.generateId()];
  const card = typeof html2 === "string" && embedHtml(view, html2, { scaleToFit: true, lightBackground: true }).element;
  const description = getText(option.description);
  customInput?.addEventListener("input", () => {
    option.value = isNumeric(context.answer) ? readNumber(context, customInput.value) : customInput.value;
    selection.commit();
  });
  return createElement(
    "div.choice",
    { part: "option" },
    card && createElement("div.picture", { id: detailId }, card),
    createElement(
      "label",
      {},
      selection.createInput(option, {
        "aria-labelledby": labelId,
        "aria-describedby": (card || description) && detailId
      }),
      key && createElement("kbd", { "aria-hidden": "true" }, key),
      createElement(
        "span.option-text",
        {},
        createElement("span", { id: labelId }, view.localizer.renderAuthorText(option.label)),
        description && createElement("small", { id: !card && detailId }, view.localizer.renderAuthorText(description))
      ),
      createIcon("check")
    ),
    customInput
  );
}
function formatCountNote({ view: { localizer }, answer }) {
  const { multiple, minItems: min = 0, maxItems: max } = answer;
  if (!multiple) return void 0;
  if (!max) return localizer.formatMessage(min > 1 ? "choose.min" : "choose.any", { n: min });
  const key = min === max ? "choose.exactly" : min > 1 ? "choose.range" : "choose.max";
  return localizer.formatMessage(key, { n: max, min, max });
}
function createChoiceControl(context, keys = LETTERS) {
  const listedOptions = getOptions(context.field, context.answer, context.view.localizer);
  const options = [...listedOptions, ...createUnlistedOptions(context, listedOptions)];
  const selection = new OptionSelection(options, context);
  const hasCards = options.some((option) => typeof option.html === "string");
  const list = selection.createGroup(hasCards ? "choices.cards" : "choices");
  const control = { element: list, note: formatCountNote(context), footerButton: selection.clearButton };
  if (listedOptions.length > MAX_OPTIONS_WITHOUT_SEARCH && !hasCards) {
    const renderRow = (option) => renderOption(context, selection, option);
    return { ...control, element: createOptionSearch(context, list, options, selection, renderRow) };
  }
  list.append(...options.map((option, index) => renderOption(context, selection, option, keys[index])));
  function handleShortcut(key) {
    const option = options[keys.indexOf(key)];
    if (option) selection.toggle(option);
    return Boolean(option);
  }
  return { ...control, handleShortcut };
}

// typescript/src/element/controls/date-time.ts
import { getOwn as getOwn4, isAnswered as isAnswered3 } from "./store.js";

// typescript/src/element/controls/text.ts
import { getOwn as getOwn3 } from "./store.js";
var INPUT_MODES = { email: "email", uri: "url", url: "url" };
var createTextControl = ({ view: { localizer }, field, answer, value, aria, setValue }) => {
  const { display, rows, autocomplete, variant } = field.hints ?? {};
  const text2 = stringifyValue(value);
  const isPassword = display === "password";
  const isMultiline = display === "textarea" || !isPassword && /[\r\n]/.test(text2);
  const addressMode = getOwn3(INPUT_MODES, answer.format ?? "");
  const isVerbatim = Boolean(addressMode || isPassword || variant === "json");
  const input = createElement(isMultiline ? "textarea.line" : "input.line", {
    ...aria,
    part: "input",
    dir: variant === "json" ? "ltr" : "auto",
    type: isPassword && "password",
    inputmode: variant === "decimal" ? variant : addressMode,
    placeholder: getText(field.placeholder) ?? localizer.formatMessage(`placeholder.${variant === "decimal" ? "number" : addressMode ?? "text"}`),
    autocomplete: autocomplete ?? "off",
    autocapitalize: isVerbatim && "off",
    spellcheck: isVerbatim && "false",
    oninput: () => setValue(readValue())
  });
  input.value = text2;
  const initialText = input.value;
  function readValue() {
    if (input.value === initialText && typeof value === "string") return value;
    return addressMode ? input.value.trim() : input.value;
  }
  input.classList.toggle("code", variant === "json");
  if (input instanceof HTMLTextAreaElement) {
    input.rows = Math.min(Math.max(Number(rows), 1) || 3, 20);
    input.style.setProperty("--rows", String(input.rows));
    return { element: input };
  }
  if (!isPassword) return { element: input };
  const revealButton = createIconButton("eye", localizer.formatMessage("reveal"), () => {
    input.type = input.type === "text" ? "password" : "text";
    revealButton.ariaPressed = String(input.type === "text");
  });
  revealButton.ariaPressed = "false";
  return { element: createElement("div.with-button", {}, input, revealButton) };
};

// typescript/src/element/controls/date-time.ts
var INSTANT = { type: "datetime-local", hasSeconds: true, hasOffset: true };
var FORMAT_PICKERS = {
  date: { type: "date" },
  time: { type: "time" },
  datetime: INSTANT
};
var VARIANT_PICKERS = {
  "date-time": INSTANT,
  "date-time-local": { type: "datetime-local", hasSeconds: true },
  "time-local": { type: "time", hasSeconds: true }
};
var INCOMPLETE_VALUE = "?";
var getPickerConfig = (field, answer) => getOwn4(FORMAT_PICKERS, answer.format ?? "") ?? getOwn4(VARIANT_PICKERS, field.hints?.variant ?? "");
function toLocalTime(instant) {
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 6e4).toJSON() ?? "";
}
function formatUtcOffset(localTime) {
  const minutes = -Math.round(new Date(localTime).getTimezoneOffset());
  return (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 6e4).toJSON()?.slice(11, 16);
}
var createDateTimeControl = (context) => {
  const { field, answer, value, aria, setValue } = context;
  const { type, hasSeconds, hasOffset } = getPickerConfig(field, answer);
  const toInputText = (text2) => (hasOffset ? toLocalTime(text2) : text2).replace(/(:\d\d)\.\d+Z?$/, "$1");
  const toBound = (bound) => typeof bound === "string" && !hasOffset ? bound : void 0;
  function readValue() {
    if (input.validity.badInput) return INCOMPLETE_VALUE;
    if (!input.value) return void 0;
    if (input.value === initialText) return value;
    const text2 = hasSeconds ? input.value.replace(/(^|T)\d\d:\d\d$/, "$&:00") : input.value;
    return hasOffset ? text2 + formatUtcOffset(text2) : text2;
  }
  const commitValue = () => setValue(readValue());
  const input = createElement("input.line.short", {
    ...aria,
    type,
    part: "input",
    min: toBound(answer.minimum),
    max: toBound(answer.maximum) ?? (type !== "time" && `9999-12-31${type === "date" ? "" : "T23:59"}`),
    value: toInputText(stringifyValue(value)),
    oninput: commitValue,
    // Typing part of a date fires no input event.
    onkeyup: commitValue
  });
  const initialText = input.value;
  const isDisplayable = initialText || !isAnswered3(value) || value === INCOMPLETE_VALUE;
  return isDisplayable ? { element: input, note: type === "date" ? getText(field.placeholder) : void 0 } : createTextControl(context);
};

// typescript/src/element/controls/file.ts
function formatLimits({ view: { localizer, maxUploadBytes }, answer }) {
  const typeNames = (answer.accept?.toLowerCase().match(/[^,\s]+/g) ?? []).map(
    (type) => localizer.hasMessage(`file.${type}`) ? localizer.formatMessage(`file.${type}`) : type.replace(/^.*[./]/, "").toUpperCase()
  );
  const maxBytes = Math.min(answer.maxBytes ?? Infinity, maxUploadBytes ?? Infinity);
  const sizeLimit = maxBytes < Infinity && localizer.formatMessage("file.limit", { size: localizer.formatFileSize(maxBytes) });
  return [typeNames.join(", "), sizeLimit].filter(Boolean).join(" \xB7 ");
}
var createFileControl = (context) => {
  const { view, answer, aria } = context;
  const { localizer } = view;
  const list = createElement("ul.files");
  const rows = /* @__PURE__ */ new Map();
  function commitFiles() {
    const values = [...rows.values()].flatMap(({ value }) => value ? [value] : []);
    context.setValue(answer.multiple ? values : values.at(-1));
  }
  function removeRow(row) {
    rows.get(row)?.controller?.abort();
    rows.delete(row);
    row.remove();
  }
  function addRow(name, size) {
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
  async function uploadFile(file) {
    const controller = new AbortController();
    const row = addRow(file.name, file.size);
    rows.set(row, { controller });
    row.ariaBusy = "true";
    function onUploaded(value) {
      row.ariaBusy = null;
      rows.set(row, { value });
      while (!answer.multiple && row.previousSibling) removeRow(row.previousSibling);
      commitFiles();
      view.announce(localizer.formatMessage("file.added", { label: file.name }));
    }
    const onProgress = (fraction) => row.style.setProperty("--fraction", String(fraction));
    await view.store.uploadFile(context.getPath(), file, onUploaded, { answer, signal: controller.signal, onProgress });
    if (row.ariaBusy) removeRow(row);
  }
  const input = createElement("input", {
    ...omitRequired(aria),
    type: "file",
    title: "",
    accept: answer.accept,
    multiple: answer.multiple,
    onchange: () => {
      for (const file of input.files ?? []) uploadFile(file);
      input.value = "";
    }
  });
  const zone = createElement(
    "div.drop",
    {},
    input,
    createIcon("upload"),
    createElement(
      "strong",
      {},
      isolateText(localizer.formatMessage(answer.multiple ? "file.choose-many" : "file.choose"))
    ),
    createElement("small", {}, isolateText(formatLimits(context)))
  );
  for (const type of ["dragenter", "dragleave", "drop"]) {
    input.addEventListener(type, () => zone.classList.toggle("drag-over", type === "dragenter"));
  }
  for (const value of toArray(context.value)) {
    rows.set(addRow(stringifyValue(value?.name ?? value), value?.size ?? 0), { value });
  }
  return { element: createElement("div", {}, zone, list) };
};

// typescript/src/element/controls/list.ts
import { isAnswered as isAnswered4 } from "./store.js";

// typescript/src/element/controls/part.ts
function createPart(createControl2, parent, caption, overrides) {
  const { answer } = overrides;
  caption.id = parent.view.generateId();
  const aria = {
    "aria-labelledby": `${parent.aria["aria-labelledby"]} ${caption.id}`,
    "aria-describedby": parent.aria["aria-describedby"]
  };
  const control = createControl2({ ...parent, ...overrides, field: { hints: answer.hints }, aria });
  return { ...control, answer, element: createElement("div.part", {}, caption, control.element, control.footerButton) };
}
var forwardShortcut = (parts, key) => [...parts].find((part) => part.element.matches(":focus-within"))?.handleShortcut?.(key) ?? false;
function findNestedPart(parts, subpath) {
  const [prefix = "", part] = parts.find(([path]) => subpath.startsWith(path) && /^($|[.[])/.test(subpath.slice(path.length))) ?? [];
  return part?.findPart?.(subpath.slice(prefix.length)) ?? part;
}

// typescript/src/element/controls/list.ts
function createListControl(context, createControl2) {
  const {
    view: { localizer },
    answer
  } = context;
  const values = /* @__PURE__ */ new Map();
  const rows = createElement("div.parts");
  let lastRowNumber = 0;
  const getAnsweredParts = () => [...values.keys()].filter((part) => isAnswered4(values.get(part)));
  const commitValues = () => context.setValue([...values.values()].filter(isAnswered4));
  function addRow(value) {
    const label = String(++lastRowNumber);
    const part = createPart(createControl2, context, createElement("span", { hidden: true }, label), {
      answer: getItemAnswer(answer),
      value,
      isRequired: true,
      setValue(newValue) {
        values.set(part, newValue);
        commitValues();
      }
    });
    const removeButton = createIconButton("cross", localizer.formatMessage("remove", { label }), () => {
      values.delete(part);
      part.element.remove();
      addButton.focus();
      commitValues();
    });
    part.element.classList.add("with-button");
    part.element.append(removeButton);
    values.set(part, value);
    rows.append(part.element);
    return part;
  }
  const addFocusedRow = () => findFocusTarget(addRow().element)?.focus();
  const addButton = createButton(
    "link.add",
    { onclick: addFocusedRow },
    createIcon("plus"),
    isolateText(localizer.formatMessage("add"))
  );
  rows.onkeydown = (event) => {
    const input = rows.lastElementChild?.querySelector(
      ":scope > input, :scope > :not(.parts) > input"
    );
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.target !== input || !input?.value || values.size >= (answer.maxItems ?? Infinity)) return;
    event.preventDefault();
    addFocusedRow();
  };
  for (const value of isAnswered4(context.value) ? toArray(context.value) : [void 0]) addRow(value);
  return {
    element: createElement("div", {}, rows, addButton),
    handleShortcut: (key) => forwardShortcut(values.keys(), key),
    findPart: (subpath) => findNestedPart(
      getAnsweredParts().map((part, index) => [`[${index}]`, part]),
      subpath
    )
  };
}

// typescript/src/element/controls/object.ts
import { isAnswered as isAnswered5, isObject as isObject2 } from "./store.js";
function createObjectControl(context, createControl2) {
  const { view, answer, value } = context;
  const values = new Map(Object.entries(isObject2(value) ? value : {}));
  const partsByPath = Object.entries(answer.properties ?? {}).map(([key, partAnswer]) => {
    const caption = createElement("span.caption", {}, view.localizer.renderAuthorText(getPartLabel(answer, key)));
    const part = createPart(createControl2, context, caption, {
      answer: partAnswer,
      value: values.get(key),
      isRequired: Boolean(context.isRequired && answer.required?.includes(key)),
      setValue(partValue) {
        if (isAnswered5(partValue)) values.set(key, partValue);
        else values.delete(key);
        context.setValue(values.size ? Object.fromEntries(values) : void 0);
      }
    });
    return [`.${key}`, part];
  });
  const parts = partsByPath.map(([, part]) => part);
  return {
    element: createElement(
      "div.parts",
      {},
      parts.map((part) => part.element)
    ),
    handleShortcut: (key) => forwardShortcut(parts, key),
    findPart: (subpath) => findNestedPart(partsByPath, subpath)
  };
}

// typescript/src/element/controls/rank.ts
import { isJsonEqual } from "./store.js";
var getNeighbor = (row, direction) => direction < 0 ? row.previousElementSibling : row.nextElementSibling;
function animateFrom(row, previousTop) {
  if (prefersReducedMotion()) return;
  row.animate({ translate: [`0 ${previousTop - row.offsetTop}px`, "0 0"] }, { duration: 180, easing: "ease-out" });
}
function startDrag(row, start, swapRow) {
  const target = start.target;
  if (start.button || target.closest("button") || start.pointerType === "touch" && !target.closest(".handle")) return;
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
var createRankControl = ({
  view,
  field,
  answer,
  value,
  isRequired,
  isLocked,
  aria,
  setValue
}) => {
  const { localizer } = view;
  const options = new Map(getOptions(field, answer, localizer).map((option) => [option.value, option]));
  const optionsByRow = /* @__PURE__ */ new Map();
  const list = createElement("ol.rank", omitRequired(aria));
  const readOrder = () => [...list.children].map((row) => optionsByRow.get(row).value);
  let isRanked = false;
  const footerButton = createButton("link.clear", { onclick: () => commitOrder(!isRanked) });
  function renderStatus() {
    list.classList.toggle("unanswered", !isRanked);
    footerButton.textContent = localizer.formatMessage(isRanked ? "clear" : "rank.keep");
    footerButton.hidden = isRanked && isRequired;
  }
  function commitOrder(isAnswer = true) {
    isRanked = isAnswer;
    if (isRequired && footerButton.matches(":focus")) list.querySelector("li")?.focus();
    renderStatus();
    setValue(isRanked ? readOrder() : void 0);
  }
  function swapRow(row, direction) {
    const neighbor = getNeighbor(row, direction);
    const previousTop = neighbor.offsetTop;
    row[direction < 0 ? "after" : "before"](neighbor);
    animateFrom(neighbor, previousTop);
    commitOrder();
    const position = { n: [...list.children].indexOf(row) + 1, total: options.size };
    view.announce(localizer.formatMessage("rank.moved", { label: optionsByRow.get(row).label, ...position }));
  }
  function moveRow(row, direction) {
    if (!getNeighbor(row, direction)) return;
    const previousTop = row.offsetTop;
    swapRow(row, direction);
    animateFrom(row, previousTop);
    row.scrollIntoView({ block: "nearest" });
  }
  function renderRow(option) {
    const buttons = ["up", "down"].map((name) => {
      const label = localizer.formatMessage(`rank.${name}`, { label: option.label });
      return Object.assign(
        createIconButton(name, label, () => moveRow(row, name === "up" ? -1 : 1)),
        { tabIndex: -1 }
      );
    });
    const onkeydown = (event) => {
      const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      moveRow(row, direction);
    };
    const onpointerdown = (event) => startDrag(row, event, swapRow);
    const description = getText(option.description);
    const row = createElement(
      "li",
      { part: "option", ...!isLocked && { tabindex: 0, onkeydown, onpointerdown } },
      // Despite `touch-action: none`, Chromium treats a fast drag as a fling, and would discard the next tap.
      createElement("span.handle", { ontouchmove: (event) => event.preventDefault() }, createIcon("grip")),
      createElement(
        "span.option-text",
        {},
        localizer.renderAuthorText(option.label),
        description && createElement("small", {}, localizer.renderAuthorText(description))
      ),
      buttons
    );
    optionsByRow.set(row, option);
    return row;
  }
  const order = [.../* @__PURE__ */ new Set([...toArray(value), ...options.keys()])];
  list.append(...order.flatMap((item) => options.get(item) ?? []).map(renderRow));
  isRanked = isJsonEqual(value, readOrder());
  renderStatus();
  return { element: list, note: localizer.formatMessage("rank.note"), footerButton };
};

// typescript/src/element/controls/scale.ts
var NEXT_DIGIT_TIMEOUT_MS = 900;
var getRange = ({ answer }) => [Number(answer.minimum), Number(answer.maximum)];
function createDigitShortcut(context, selectNumber) {
  const [minimum, maximum] = getRange(context);
  const maxMagnitude = Math.max(Math.abs(minimum), Math.abs(maximum));
  let digits = "";
  let lastKeyTime = 0;
  return (key) => {
    if (!/^[\d-]$/.test(key)) return false;
    const isContinuation = Date.now() - lastKeyTime < NEXT_DIGIT_TIMEOUT_MS && Math.abs(Number(digits + key)) <= maxMagnitude;
    digits = isContinuation ? digits + key : key;
    lastKeyTime = Date.now();
    const number = Number(digits) + 0;
    const acceptsNextDigit = number && Math.abs(number) * 10 <= maxMagnitude;
    if (number >= minimum && number <= maximum)
      selectNumber(number, acceptsNextDigit ? NEXT_DIGIT_TIMEOUT_MS : void 0);
    return true;
  };
}
function renderEndLabels({ view, field }, fallbacks = []) {
  const labels = [field.minLabel, field.maxLabel].map(
    (label, index) => getText(label) ?? String(fallbacks[index] ?? "")
  );
  const spans = labels.map((label) => createElement("span", {}, view.localizer.renderAuthorText(label)));
  return labels.some(Boolean) && createElement("p.ends", {}, spans);
}
var createScaleControl = (context) => {
  const { minLabel, maxLabel } = context.field;
  const [minimum, maximum] = getRange(context);
  const count = maximum - minimum + 1;
  const options = Array.from({ length: count }, (_, index) => ({
    value: minimum + index,
    label: String(minimum + index)
  }));
  const selection = new OptionSelection(options, context);
  const row = selection.createGroup("steps");
  row.style.setProperty("--count", String(count));
  row.style.setProperty("--per-row", String(count > 7 ? Math.ceil(count / 2) : count));
  for (const option of options) {
    const endLabel = getText(option.value === minimum ? minLabel : option.value === maximum && maxLabel);
    const input = selection.createInput(option, { "aria-label": endLabel && `${option.label}, ${endLabel}` });
    row.append(createElement("label.step", { dir: "ltr", part: "option" }, input, option.label));
  }
  return {
    element: createElement("div.scale", {}, row, renderEndLabels(context)),
    footerButton: selection.clearButton,
    handleShortcut: createDigitShortcut(
      context,
      (number, delayMs) => selection.toggle(options[number - minimum], true, delayMs)
    )
  };
};

// typescript/src/element/controls/slider.ts
function getMidpoint(context) {
  const [minimum, maximum] = getRange(context);
  return Math.round((minimum + maximum) / 2);
}
var createSliderControl = (context) => {
  const {
    view,
    field: { previewHtml },
    aria
  } = context;
  const [min, max] = getRange(context);
  const preview = typeof previewHtml === "string" ? embedHtml(view, "", { lightBackground: true }) : void 0;
  const readout = createElement("span.readout", { "aria-hidden": "true" });
  const readInput = () => selectNumber(input.valueAsNumber);
  const input = createElement("input", {
    ...omitRequired(aria),
    type: "range",
    min,
    max,
    oninput: readInput,
    // A click or Space selects the midpoint, where the thumb of an unanswered slider already is.
    onclick: readInput,
    onkeydown: (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      readInput();
    }
  });
  const slider = createElement("div.slider", {}, readout, input, renderEndLabels(context, [min, max]));
  const footerButton = context.isRequired ? void 0 : createClearButton(context, () => selectNumber(void 0));
  function renderValue(value) {
    const isUnanswered = value == null;
    if (footerButton) footerButton.hidden = isUnanswered;
    input.value = String(value ?? getMidpoint(context));
    input.ariaValueText = isUnanswered ? view.localizer.formatMessage("unanswered") : null;
    const fraction = (input.valueAsNumber - min) / (max - min || 1);
    slider.style.setProperty("--fraction", String(fraction));
    slider.classList.toggle("unanswered", isUnanswered);
    setText(readout, String(value ?? "?"));
    if (!preview) return;
    preview.setHtml(
      previewHtml.replaceAll("{{value}}", input.value).replaceAll("{{percent}}", (100 * fraction).toFixed(2))
    );
  }
  function selectNumber(number) {
    renderValue(number);
    context.setValue(number);
  }
  renderValue(context.value);
  const element = createElement("div.scale", {}, preview?.element, slider);
  return { element, footerButton, handleShortcut: createDigitShortcut(context, selectNumber) };
};

// typescript/src/element/controls/switch.ts
var createSwitchControl = ({ view: { localizer }, field, answer, value, aria, setValue }) => {
  const options = getOptions(field, answer, localizer);
  const caption = createElement("span", { "aria-hidden": "true" });
  const renderCaption = () => caption.replaceChildren(localizer.renderAuthorText(options[input.checked ? 0 : 1].label));
  const onchange = () => {
    renderCaption();
    setValue(input.checked);
  };
  const input = createElement("input", {
    ...omitRequired(aria),
    type: "checkbox",
    role: "switch",
    checked: value === true,
    onchange
  });
  renderCaption();
  return { element: createElement("label.switch", {}, input, caption) };
};

// typescript/src/element/controls/yes-no.ts
var OPTION_INDEXES = { Y: 0, O: 0, 1: 0, N: 1, 2: 1 };
var createYesNoControl = (context) => {
  const keys = ["yes", "no"].map((key) => context.view.localizer.formatMessage(key).charAt(0).toUpperCase());
  const control = createChoiceControl(context, keys);
  control.element.classList.add("pair");
  const handleShortcut = (key) => control.handleShortcut(keys.includes(key) ? key : keys[OPTION_INDEXES[key] ?? -1] ?? "");
  return { ...control, handleShortcut };
};

// typescript/src/element/controls/index.ts
var MAX_SCALE_STEPS = 11;
function selectNumberControl(field, answer, value) {
  const [minimum, maximum] = getRange({ answer });
  const isIntegerRange = answer.type === "integer" && (answer.step ?? 1) === 1 && [minimum, maximum].every(Number.isSafeInteger);
  const isInRange = value == null || Number.isInteger(value) && Number(value) >= minimum && Number(value) <= maximum;
  if (!isIntegerRange || !isInRange) return createNumberControl;
  const isShortRange = maximum - minimum < MAX_SCALE_STEPS;
  if (isShortRange && field.previewHtml == null) return createScaleControl;
  return isShortRange || field.type === "scale" ? createSliderControl : createNumberControl;
}
function selectControl(field, answer, value) {
  if (answer.type === "file") return createFileControl;
  if (answer.enum) return answer.complete ? createRankControl : createChoiceControl;
  if (isList(answer)) return (context) => createListControl(context, createControl);
  if (answer.type === "object") return (context) => createObjectControl(context, createControl);
  if (answer.type === "boolean") {
    return field.hints?.display === "toggle" && typeof value === "boolean" ? createSwitchControl : createYesNoControl;
  }
  if (isNumeric(answer)) return selectNumberControl(field, answer, value);
  return getPickerConfig(field, answer) ? createDateTimeControl : createTextControl;
}
var createControl = (context) => {
  const answer = flattenAnswer(context.answer);
  return selectControl(context.field, answer, context.value)({ ...context, answer });
};
function getImpliedValue(field, { answer, required }) {
  if (answer.type === "boolean" && !answer.multiple) return field.hints?.display === "toggle" ? false : void 0;
  if (!required) return void 0;
  const factory = selectControl(field, answer, void 0);
  if (factory === createRankControl) return [...answer.enum];
  return factory === createSliderControl && field.previewHtml != null ? getMidpoint({ answer }) : void 0;
}

// typescript/src/element/draft-storage.ts
import { isJsonEqual as isJsonEqual2, isObject as isObject3 } from "./store.js";

// typescript/src/element/exact-json.ts
var parseExactJson = (text2) => JSON.parse(
  text2,
  (_, value, context) => typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? "") ? BigInt(context.source) : value
);
var stringifyExactJson = (value) => JSON.stringify(
  value,
  (_, part) => typeof part === "bigint" ? JSON.rawJSON?.(String(part)) ?? String(part) : part
);

// typescript/src/element/draft-storage.ts
var DRAFT_VERSION = 2;
var KEY_PREFIX = "formwright:draft:";
var DRAFT_TTL_MS = 30 * 24 * 60 * 60 * 1e3;
function tryStorage(operation) {
  try {
    return operation(localStorage);
  } catch {
    return void 0;
  }
}
var containsInlineFile = (value) => isObject3(value) && ("dataUrl" in value || Object.values(value).some(containsInlineFile));
function migrateDraft({ answers, screen, ...rest }) {
  const paths = ["respondent.name", "respondent.email"];
  const isRounded = (value) => typeof value === "bigint" || Array.isArray(value) && value.some(isRounded);
  const entries2 = answers.filter(([, value]) => !isRounded(value));
  return {
    ...rest,
    answers: entries2.map(([id, value]) => [typeof id === "number" ? paths[id] : id, value]),
    step: String(screen ?? 0)
  };
}
function readDraft(key) {
  return tryStorage((storage) => {
    const draft = parseExactJson(storage.getItem(KEY_PREFIX + key) ?? "null");
    if (Date.now() - draft.savedAt >= DRAFT_TTL_MS) return void removeDraft(key);
    const answers = [...new Map(draft.answers)];
    return draft.version === 1 ? migrateDraft(draft) : draft.version === DRAFT_VERSION ? { ...draft, answers } : void 0;
  });
}
function updateDraft(key, changes) {
  const stored = readDraft(key);
  const answers = [...new Map([...stored?.answers ?? [], ...changes.answers ?? []])];
  const draft = { ...stored, ...changes, answers, version: DRAFT_VERSION, savedAt: Date.now() };
  tryStorage((storage) => storage.setItem(KEY_PREFIX + key, stringifyExactJson(draft)));
}
var removeDraft = (key) => tryStorage((storage) => storage.removeItem(KEY_PREFIX + key));
var DraftSync = class {
  #key;
  #store;
  /** This tab's answers when they were last saved or loaded. Only those that differ are written. */
  #syncedAnswers = /* @__PURE__ */ new Map();
  constructor(key, store) {
    this.#key = key;
    this.#store = store;
    for (const name of tryStorage(Object.keys) ?? [])
      if (name.startsWith(KEY_PREFIX)) readDraft(name.slice(KEY_PREFIX.length));
  }
  load(includesStep) {
    const draft = readDraft(this.#key);
    if (!draft) return;
    this.#store.restoreDraft({ answers: draft.answers, step: includesStep ? draft.step : void 0 });
    this.#syncedAnswers = new Map(this.#store.getDraft().answers);
  }
  save() {
    const { answers, step } = this.#store.getDraft();
    const changedAnswers = answers.filter(
      ([path, value]) => !isJsonEqual2(this.#syncedAnswers.get(path), value) && !containsInlineFile(value)
    );
    this.#syncedAnswers = new Map(answers);
    updateDraft(this.#key, { answers: changedAnswers, step });
  }
  remove() {
    this.#syncedAnswers.clear();
    removeDraft(this.#key);
  }
  handleStorageEvent({ key }) {
    if (key === KEY_PREFIX + this.#key && !this.#store.getState().isSubmitting) this.load(false);
  }
};

// typescript/src/element/form-stream.ts
function createElementStream(surface, onUpdate) {
  const stream = surface?.createStream?.();
  if (!stream) throw new TypeError("Cannot create a stream: `surface` does not export createStream.");
  let frame = 0;
  let hasEnded = false;
  let form;
  function publishForm(status, errors, finalForm) {
    if (hasEnded) return;
    hasEnded = status !== "streaming";
    cancelAnimationFrame(frame);
    frame = 0;
    const fields = stream.fields;
    const isUnchanged = fields.length === form?.fields.length && fields.at(-1) === form.fields.at(-1);
    if (isUnchanged && !hasEnded) return;
    form = finalForm ?? { fields };
    onUpdate(form, status, errors);
  }
  publishForm("streaming");
  return {
    feed(chunk) {
      stream.feed(chunk);
      frame ||= requestAnimationFrame(() => publishForm("streaming"));
    },
    finish(finishReason) {
      const result = stream.finish(finishReason);
      if (result.success) publishForm("ready", void 0, result.form);
      else publishForm("failed", result.errors);
      return result;
    },
    fail: () => publishForm("failed", [])
  };
}

// typescript/src/element/screen-plan.ts
import { planSections } from "./store.js";

// typescript/src/element/respondent.ts
import {
  isAnswered as isAnswered6
} from "./store.js";
var RESPONDENT_ANSWERS = {
  name: { type: "string" },
  email: { type: "string", format: "email" }
};
var RESPONDENT_TYPE = "#respondent";
var isRespondentField = (field) => field.type === RESPONDENT_TYPE;
var getPartName = (field) => String(field.hints?.autocomplete);
function addRespondentFields(form, localizer) {
  const { respondent } = form;
  if (!respondent) return form;
  let prefix = "respondent";
  while (form.fields.some(({ id }) => `${id}.`.startsWith(`${prefix}.`))) prefix += "_";
  const fields = ["name", "email"].map((part) => ({
    id: `${prefix}.${part}`,
    type: RESPONDENT_TYPE,
    label: getText(respondent[`${part}Label`]) ?? localizer.formatMessage(`respondent.${part}`),
    hints: { autocomplete: part }
  }));
  return { ...form, fields: [...fields, ...form.fields] };
}
var extendSurface = (surface) => ({
  prepareForm(form, options) {
    const fields = form.fields.filter(isRespondentField);
    const prepared = surface.prepareForm(
      {
        ...form,
        fields: form.fields.slice(fields.length)
      },
      options
    );
    if (!fields.length) return prepared;
    const required = form.respondent?.required ?? true;
    const questions = fields.map((field) => ({
      ...field,
      answer: RESPONDENT_ANSWERS[getPartName(field)],
      required,
      locked: false,
      secret: false
    }));
    return {
      questions: new Map([...questions.map((question) => [question.id, question]), ...prepared.questions]),
      validateValue: (answer, value) => prepared.validateValue(answer, value),
      evaluate(answers, cache) {
        const formAnswers = { ...answers };
        const errors = questions.flatMap(({ id, answer }) => {
          delete formAnswers[id];
          const value = getText(answers[id]);
          const error = value ? prepared.validateValue(answer, value) : required && { code: "required", message: "" };
          return error ? { ...error, path: id } : [];
        });
        const evaluation = prepared.evaluate(formAnswers, cache);
        const visible = /* @__PURE__ */ new Set([...fields.map(({ id }) => id), ...evaluation.visible]);
        return { data: evaluation.data, errors: [...errors, ...evaluation.errors], visible };
      }
    };
  }
});
function readRespondent(store) {
  const fields = store.getState().form.fields.filter(isRespondentField);
  const entries2 = fields.map((field) => [getPartName(field), store.getField(field.id)?.value]);
  return fields.length ? Object.fromEntries(entries2.filter(([, value]) => isAnswered6(value))) : void 0;
}

// typescript/src/element/screen-plan.ts
var MIN_QUESTIONS_FOR_REVIEW = 6;
var countQuestions = (question) => question?.children ? [...question.children.values()].reduce((sum, child) => sum + countQuestions(child), 0) : Number(Boolean(question));
function planScreens(form, questions, localizer) {
  const respondentIds = form.fields.filter(isRespondentField).map(({ id }) => id);
  const fields = form.fields.slice(respondentIds.length);
  const respondentSection = {
    id: "",
    title: localizer.formatMessage("respondent"),
    description: form.respondent?.intro,
    fields: respondentIds
  };
  const sections = [respondentSection, ...planSections({ ...form, fields })].filter((section) => section.fields.length);
  let screens = sections.map((section) => [section]);
  if (form.presentation === "page") screens = [sections];
  else if (screens.length > 2) {
    const questionCount = fields.reduce(
      (sum, field) => sum + (field.commentOn ? 0 : countQuestions(questions.get(field.id))),
      0
    );
    if (getText(form.description)) screens.unshift([]);
    if (questionCount >= MIN_QUESTIONS_FOR_REVIEW) screens.push([]);
  }
  return screens.map((screenSections, index) => ({ id: String(index), sections: screenSections }));
}
var isWelcomeScreen = ({ id, sections }) => !sections.length && id === "0";
var isReviewScreen = (screen) => Boolean(screen && !screen.sections.length && screen.id !== "0");

// typescript/src/element/action-bar.ts
var ActionBar = class {
  element;
  /** The part of the Enter hint that applies only in a text area. */
  controlKeyHint = createElement("kbd.control-key", { hidden: true }, "Ctrl");
  #alert = createElement("p.notice.failure", { role: "alert", part: "notice" });
  #status = createElement("p.notice", { role: "status", part: "notice" });
  #nextButton;
  #backButton;
  #hint;
  #localizer;
  #navigation;
  constructor(localizer, navigation) {
    this.#localizer = localizer;
    this.#navigation = navigation;
    const backLabel = localizer.formatMessage("back");
    let wasBlockedOnPress = false;
    this.#nextButton = createButton("primary.next", {
      part: "next-button",
      // `detail` is 0 for a click by keyboard, which has no press.
      onclick: ({ detail }) => void (detail && wasBlockedOnPress || navigation.advanceScreen()),
      onmousedown(event) {
        wasBlockedOnPress = navigation.isBlocked;
        if (wasBlockedOnPress) event.preventDefault();
      }
    });
    this.#backButton = createButton(
      "secondary.back",
      { part: "back-button", "aria-label": backLabel, title: backLabel, onclick: () => navigation.move(-1) },
      createIcon("back")
    );
    const enterKey = createElement("kbd", {}, `${localizer.formatMessage("enter")} \u21B5`);
    this.#hint = createElement(
      "span.key-hint",
      { "aria-hidden": "true" },
      createElement("bdi", {}, localizer.formatMessage("press"), " ", this.controlKeyHint, " ", enterKey)
    );
    this.element = createElement(
      "div.actions",
      { part: "actions" },
      this.#alert,
      this.#status,
      this.#nextButton,
      this.#backButton,
      this.#hint
    );
  }
  update(state, notice) {
    const { status, fields, stepIndex, isSubmitting, submitError } = state;
    const localizer = this.#localizer;
    const navigation = this.#navigation;
    setText(this.#nextButton, this.#formatCaption(state));
    this.#nextButton.ariaBusy = navigation.isBusy || isSubmitting || status === "streaming" ? "true" : null;
    this.#nextButton.ariaDisabled = navigation.isBlocked ? "true" : null;
    this.#nextButton.classList.toggle("unavailable", status !== "ready");
    this.#nextButton.toggleAttribute("hidden", status !== "ready" && !fields.length);
    this.#backButton.toggleAttribute("hidden", !stepIndex);
    this.#hint.toggleAttribute("hidden", status !== "ready");
    if (!isSubmitting)
      setText(this.#alert, status === "failed" ? localizer.formatMessage("stream.failed") : submitError);
    const streamKey = fields.length ? "stream.pending" : "stream.empty";
    setText(this.#status, status === "streaming" ? localizer.formatMessage(streamKey) : notice);
  }
  #formatCaption({ form, steps, stepIndex }) {
    const navigation = this.#navigation;
    if (navigation.isLastScreen) return getText(form.submitLabel) ?? this.#localizer.formatMessage("submit");
    const leadsToReview = navigation.returnsToReview || isReviewScreen(steps[stepIndex + 1]);
    return this.#localizer.formatMessage(
      isWelcomeScreen(steps[stepIndex]) ? "start" : leadsToReview ? "to-review" : "continue"
    );
  }
};

// typescript/src/element/field-body.ts
var renderHtml = (view, html2) => typeof html2 === "string" && embedHtml(view, html2).element;
function renderPrompt(view, { field }, tagKey) {
  const { localizer } = view;
  const id = view.generateId();
  const description = getText(field.description);
  const element = createElement(
    "div.prompt",
    {},
    createElement(
      "h2.label",
      { part: "label" },
      createElement("span", { id }, localizer.renderAuthorText(field.label)),
      tagKey && [" ", createElement("span.tag", {}, localizer.formatMessage(tagKey))]
    ),
    description && createElement(
      "p.description",
      { id: `${id}-description`, part: "description" },
      localizer.renderAuthorText(description)
    )
  );
  return {
    element,
    errorElement: createElement("p.error", { id: `${id}-error`, role: "alert", part: "error" }),
    aria: { "aria-labelledby": id, "aria-describedby": `${id}-description ${id}-note ${id}-error` }
  };
}
function createContentBody(view, { element, state: { field } }) {
  const description = getText(field.description);
  const { localizer } = view;
  element.classList.add("content");
  Object.assign(element, { role: "group", ariaLabel: field.label });
  const children = [
    typeof field.html !== "string" && createElement("p.label", { part: "label" }, localizer.renderAuthorText(field.label)),
    description && createElement("p.description", { part: "description" }, localizer.renderAuthorText(description)),
    renderHtml(view, field.headerHtml),
    renderHtml(view, field.html)
  ];
  element.append(...children.filter((child) => child instanceof Node));
  return {};
}

// typescript/src/element/group-body.ts
import { groupComments } from "./store.js";

// typescript/src/element/error-messages.ts
import { getOwn as getOwn5, parseNumber as parseNumber2 } from "./store.js";
var CONSTRAINT_KEYS = {
  minimum: "minimum",
  maximum: "maximum",
  step: "step",
  "min-length": "minLength",
  "max-length": "maxLength",
  "min-items": "minItems",
  "max-items": "maxItems",
  "file-size": "maxBytes",
  "exclusive-minimum": "",
  "exclusive-maximum": "",
  "multiple-of": ""
};
function selectMessageKey({ code }, { answer, value }, limit, localizer) {
  if (code === "format") return answer.format ?? code;
  if (code === "step" && answer.minimum) return "step-from";
  if (code === "type" && isNumeric(answer)) {
    return typeof value === "string" && parseNumber2(value, localizer.numberLocales).length > 1 ? "ambiguous" : "number";
  }
  if (typeof limit === "string" && !Number.isFinite(Number(limit))) return `date-${code}`;
  return answer.type === "group" && localizer.hasMessage(`error.group-${code}`) ? `group-${code}` : code;
}
function formatError(error, subject, localizer) {
  const { code, parameters: { fileName, ...parameters } = {} } = error;
  const { earlierLabel } = subject;
  const answer = !code.endsWith("-items") && subject.answer.items || subject.answer;
  if (fileName) {
    const message = formatError({ ...error, parameters }, subject, localizer);
    return localizer.formatMessage("about", { label: fileName, message });
  }
  if (code === "pattern" && getText(answer.patternMessage)) return answer.patternMessage;
  const constraintKey = getOwn5(CONSTRAINT_KEYS, code);
  const limit = constraintKey === void 0 ? void 0 : parameters.limit ?? answer[constraintKey];
  const key = `error.${selectMessageKey(error, { ...subject, answer }, limit, localizer)}`;
  const lacksParameter = constraintKey !== void 0 && limit == null || code === "not-before" && !earlierLabel;
  if (lacksParameter || !localizer.hasMessage(key)) return error.message || localizer.formatMessage("error.type");
  const formatBound = (bound = "") => typeof bound === "string" ? localizer.formatDate(bound) : localizer.formatNumber(bound);
  return localizer.formatMessage(key, {
    n: limit,
    bound: code === "file-size" ? localizer.formatFileSize(Number(limit)) : formatBound(limit),
    start: formatBound(answer.minimum),
    label: earlierLabel
  });
}

// typescript/src/element/group-body.ts
function renderError(view, { errorElement }, { error, question }) {
  setText(errorElement, error && formatError(error, { answer: question.answer }, view.localizer));
}
function renderFrame(view, { element, state, entryOwner }, ...children) {
  const prompt = renderPrompt(view, state, !entryOwner && !state.question.required && "optional");
  element.classList.add("group");
  element.role = "group";
  for (const [name, value] of Object.entries(prompt.aria)) element.setAttribute(name, String(value));
  syncChildren(
    element,
    prompt.element,
    !entryOwner && renderHtml(view, state.field.headerHtml),
    children,
    prompt.errorElement
  );
  return prompt;
}
function renderEntryHeader(view, entry, prompt, onRemove) {
  const numberElement = createElement("span");
  const label = prompt.element.querySelector(".label > span");
  const removeButton = createIconButton("cross", "", onRemove);
  label.append(numberElement);
  syncChildren(prompt.element, label.parentElement, !entry.state.readOnly && !entry.state.disabled && removeButton);
  entry.element.classList.add("entry");
  return (number) => {
    numberElement.textContent = ` ${number}`;
    removeButton.ariaLabel = view.localizer.formatMessage("remove", { label: label.textContent });
  };
}
function createGroupBody(view, group) {
  const {
    state: { field },
    entryOwner
  } = group;
  const grid = createElement("div.fields");
  const prompt = renderFrame(view, group, grid);
  const renderNumber = entryOwner && renderEntryHeader(view, group, prompt, () => entryOwner.removeEntry(group));
  const [firstField, secondField] = field.fields ?? [];
  group.element.classList.toggle("scalar", Boolean(entryOwner) && !secondField && firstField?.label === field.label);
  const comments = groupComments(field.fields ?? []);
  const ids = [...comments].flat(2);
  const cache = new FieldViewCache(view);
  let children = [];
  return {
    update(state, hasChanged) {
      const previous = children;
      children = ids.map((id) => cache.updateView(`${state.path}.${id}`, group.level + 1, !comments.has(id)));
      if (children.some((child, index) => child !== previous[index])) {
        syncChildren(
          grid,
          children.map((child) => child.element)
        );
        cache.pruneViews();
      }
      if (!hasChanged) return;
      renderNumber?.(entryOwner.getEntryIndex(group) + 1);
      renderError(view, prompt, state);
    },
    getChildren: () => children
  };
}
function createListBody(view, list) {
  const { store, localizer } = view;
  const { answer } = list.state.question;
  const container = createElement("div.entries");
  const caption = createElement("span");
  const onclick = () => {
    store.addEntry(list.state.path);
    entries2.at(-1)?.focus(true);
  };
  const addButton = createButton("link.add", { onclick }, createIcon("plus"), caption);
  const prompt = renderFrame(view, list, container, addButton);
  const getEntryIndex = (entry) => list.state.children.indexOf(entry.state.path);
  const cache = new FieldViewCache(view, {
    getEntryIndex,
    removeEntry(entry) {
      store.removeEntry(list.state.path, getEntryIndex(entry));
      (addButton.hidden ? list.element : addButton).focus();
    }
  });
  let entries2 = [];
  return {
    update(state, hasChanged) {
      const previous = entries2;
      entries2 = state.children.map((path) => cache.updateView(path, list.level + 1));
      if (!hasChanged && entries2.every((entry, index) => entry === previous[index])) return;
      syncChildren(
        container,
        entries2.map((entry) => entry.element)
      );
      cache.pruneViews();
      setText(caption, localizer.formatMessage(entries2.length ? "add" : "add.first"));
      addButton.hidden = state.readOnly || state.disabled || entries2.length >= (answer.maxItems ?? Infinity);
      renderError(view, prompt, state);
    },
    getChildren: () => entries2
  };
}

// typescript/src/element/question-body.ts
import { getOwn as getOwn6, isAnswered as isAnswered7 } from "./store.js";
function findEarlierLabel(store, { field, path }) {
  const id = field.validation?.notBefore;
  const scopes = [...path.matchAll(/\./g)].map(({ index }) => path.slice(0, index + 1)).reverse();
  return [...scopes, ""].map((scope) => store.getField(scope + id)?.field.label).find(Boolean);
}
function createQuestionBody(view, fieldView) {
  const { store, localizer } = view;
  const { field, value: initialValue, readOnly, disabled } = fieldView.state;
  const { answer, required: isRequired } = fieldView.state.question;
  const isLocked = readOnly || disabled;
  const isSwitch = field.hints?.display === "toggle" && typeof initialValue === "boolean";
  const prompt = renderPrompt(
    view,
    fieldView.state,
    isLocked ? "locked" : !isRequired && !field.commentOn && !isSwitch && "optional"
  );
  const { errorElement, aria } = prompt;
  const header = renderHtml(view, field.headerHtml);
  const response = createElement("fieldset.response", { disabled: isLocked, role: "none", part: "control" });
  const getPath = () => fieldView.state.path;
  let control;
  let customControl;
  let displayedValue;
  let invalidElements = [];
  function setValue(value, advanceDelayMs) {
    if (value !== displayedValue && (isAnswered7(value) || isAnswered7(displayedValue))) {
      displayedValue = value ?? void 0;
      store.setValue(getPath(), value);
    }
    if (advanceDelayMs) view.scheduleAdvance(advanceDelayMs);
  }
  function mountCustomControl() {
    const factory = getOwn6(view.controls, field.hints?.variant ?? "") ?? getOwn6(view.controls, field.type);
    if (!factory) return void 0;
    const name = view.generateId();
    customControl = factory({
      state: fieldView.state,
      label: field.label,
      setValue: (value) => store.setValue(getPath(), value),
      store
    });
    customControl.element.slot = name;
    view.host.append(customControl.element);
    return { element: createElement("div", { ...aria, role: "group" }, createElement("slot", { name })) };
  }
  function renderControl(value) {
    displayedValue = value;
    const controlAria = { ...aria, "aria-required": isRequired && "true" };
    control = mountCustomControl() ?? createControl({ view, field, answer, value, isRequired, isLocked, aria: controlAria, getPath, setValue });
    const note = !isLocked && control.note && createElement("p.note", { id: `${aria["aria-labelledby"]}-note` }, isolateText(control.note));
    syncChildren(response, header, control.element, note, errorElement, !isLocked && control.footerButton);
  }
  function renderError2(state) {
    const { error, path, value } = state;
    if (!error && !errorElement.firstChild) return;
    const part = error && control.findPart?.(error.path.slice(path.length));
    const subject = { answer: part?.answer ?? answer, value, earlierLabel: findEarlierLabel(store, state) };
    setText(errorElement, error && formatError(error, subject, localizer));
    const predecessor = part?.element ?? response.querySelector(":scope > .note") ?? control.element;
    if (predecessor.nextSibling !== errorElement) predecessor.after(errorElement);
    for (const element of invalidElements) element.ariaInvalid = null;
    const scope = error && (part?.element ?? (control.findPart ? void 0 : response));
    invalidElements = [...scope?.querySelectorAll(`[aria-labelledby^="${aria["aria-labelledby"]}"]`) ?? []];
    for (const element of invalidElements) element.ariaInvalid = "true";
  }
  renderControl(initialValue);
  fieldView.element.classList.toggle("disabled", disabled);
  fieldView.element.append(prompt.element, response);
  return {
    update(state, hasChanged) {
      if (!hasChanged) return;
      if (customControl) customControl.update?.(state);
      else if (state.value !== displayedValue) renderControl(state.value);
      renderError2(state);
    },
    handleShortcut: (key) => !isLocked && Boolean(control.handleShortcut?.(key)),
    getFocusTarget() {
      if (isLocked) return null;
      const invalidPart = errorElement.previousElementSibling?.closest(".part");
      const container = customControl?.element ?? (errorElement.firstChild && invalidPart) ?? response;
      return container.matches("input, textarea, select, button, [tabindex]") ? container : findFocusTarget(container);
    },
    destroy() {
      customControl?.destroy?.();
      customControl?.element.remove();
    }
  };
}

// typescript/src/element/field-view.ts
var FieldView = class {
  element;
  entryOwner;
  state;
  /** The level of the label in the document outline. */
  level = 0;
  #view;
  /** Created when the field is first visible, so that unused branches of a form cost nothing. */
  #body;
  constructor(view, state, entryOwner) {
    this.#view = view;
    this.state = state;
    this.entryOwner = entryOwner;
    this.element = createElement("div.question", {
      tabindex: -1,
      hidden: true,
      part: "question",
      "data-width": state.field.hints?.width
    });
  }
  update(state, level, isComment) {
    const { element } = this;
    const hasChanged = state !== this.state || level !== this.level;
    this.state = state;
    this.level = level;
    if (state.visible && !this.#body) {
      const factories = {
        content: createContentBody,
        value: createQuestionBody,
        group: createGroupBody,
        list: createListBody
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
  getVisibleViews() {
    return this.state.visible ? [this, ...this.#getChildren().flatMap((child) => child.getVisibleViews())] : [];
  }
  /** Whether the view has no visible descendant, and so takes the focus itself. */
  isLeaf() {
    return !this.#getChildren().some((child) => child.state.visible);
  }
  focus(scroll = false) {
    const leaf = this.getVisibleViews().find((view) => view.isLeaf()) ?? this;
    (leaf.#body?.getFocusTarget?.() ?? leaf.element).focus({ preventScroll: true });
    if (!scroll) return;
    leaf.element.scrollIntoView({ block: "nearest" });
    this.element.querySelector(".error:not(:empty)")?.scrollIntoView({ block: "nearest" });
  }
  handleShortcut(key) {
    return this.#body?.handleShortcut?.(key) ?? false;
  }
  destroy() {
    this.#body?.destroy?.();
    for (const child of this.#getChildren()) child.destroy();
  }
  #getChildren() {
    return this.#body?.getChildren?.() ?? [];
  }
};
var FieldViewCache = class {
  #views = /* @__PURE__ */ new Map();
  #view;
  #entryOwner;
  constructor(view, entryOwner) {
    this.#view = view;
    this.#entryOwner = entryOwner;
  }
  /** Returns the view of the field at `path`, created or brought up to date. */
  updateView(path, level, isComment = false) {
    const state = this.#view.store.getField(path);
    let fieldView = this.#views.get(state.key);
    if (!fieldView) {
      fieldView = new FieldView(this.#view, state, this.#entryOwner);
      this.#views.set(state.key, fieldView);
    }
    fieldView.update(state, level, isComment);
    return fieldView;
  }
  /** Destroys the views of the fields that the store no longer has. */
  pruneViews() {
    for (const [key, fieldView] of this.#views) {
      if (this.#view.store.getField(fieldView.state.path)?.key === key) continue;
      fieldView.destroy();
      this.#views.delete(key);
    }
  }
  destroy() {
    for (const fieldView of this.#views.values()) fieldView.destroy();
  }
};

// typescript/src/element/keyboard.ts
var USES_ENTER = "button, a, summary, select, textarea, input[type=file], [contenteditable]";
var USES_ARROWS = "select, textarea, input:not([autocomplete=off]), [contenteditable]";
var isMainQuestion = ({ state: { question, readOnly, disabled, field } }) => Boolean(question && !readOnly && !disabled && (!field.commentOn || question.required));
function findNextPartInput(target) {
  const parts = [...target.closest(".response")?.querySelectorAll(".part:not(:has(.part))") ?? []];
  const nextPart = parts[parts.indexOf(target.closest(".part")) + 1];
  return nextPart ? findFocusTarget(nextPart) : null;
}
async function handleEnter(event, target, context, views, current) {
  const isForced = event.ctrlKey || event.metaKey;
  if (event.repeat && !target.matches("textarea")) return event.preventDefault();
  if (!isForced && target.matches(USES_ENTER)) return;
  event.preventDefault();
  const nextPartInput = !isForced && findNextPartInput(target);
  if (nextPartInput) return nextPartInput.focus();
  const laterViews = current ? views.slice(views.indexOf(current) + 1) : [];
  const next = laterViews.find(
    (view) => view.isLeaf() && isMainQuestion(view) && !current?.element.contains(view.element)
  );
  if (!current || !next) return context.navigation.advanceScreen();
  if (!(await context.store.validate([current.state.path])).length) next.focus(true);
}
function handleArrow(event, target, { store, host, navigation }, direction) {
  const { top, bottom } = host.getBoundingClientRect();
  const overflow = direction < 0 ? -top : bottom - innerHeight;
  if (overflow > 1 || event.repeat || target.matches(USES_ARROWS) || store.getState().steps.length < 2) return;
  event.preventDefault();
  navigation.move(direction);
}
function handleKeyDown(event, context) {
  if (event.defaultPrevented || event.isComposing || !event.key) return;
  const eventPath = event.composedPath();
  const target = eventPath[0];
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const isCustomControl = eventPath.some((node) => node instanceof HTMLSlotElement);
  if (direction && !hasModifier && !isCustomControl) handleArrow(event, target, context, direction);
  if (event.key !== "Enter" && (hasModifier || event.repeat || event.key.length > 1 || target.matches(".line"))) return;
  const views = context.getVisibleViews();
  const current = views.findLast((view) => eventPath.includes(view.element));
  if (event.key === "Enter") return void handleEnter(event, target, context, views, current);
  const mainViews = views.filter((view) => view.isLeaf() && isMainQuestion(view));
  const recipient = current?.state.question ? current : mainViews.length === 1 ? mainViews[0] : void 0;
  const key = event.key > "\u024F" ? event.code.replace(/^(Key|Digit)/, "") : event.key.toUpperCase();
  if (!isCustomControl && key.length === 1 && recipient?.handleShortcut(key)) event.preventDefault();
}

// typescript/src/element/navigation.ts
var GUARD_MS = 800;
var Navigation = class {
  isBusy = false;
  /** Whether the respondent left the review screen to change one answer. */
  returnsToReview = false;
  #guard;
  #advanceTimer;
  #isAutoAdvancing = false;
  #store;
  #callbacks;
  constructor(store, callbacks) {
    this.#store = store;
    this.#callbacks = callbacks;
  }
  get isLastScreen() {
    const { steps, stepIndex } = this.#store.getState();
    return stepIndex === steps.length - 1;
  }
  /** Whether the primary button does nothing. */
  get isBlocked() {
    return this.#store.getState().status !== "ready" || Boolean(this.#guard && (this.#guard.blocksAdvance || this.isLastScreen));
  }
  get isGuarded() {
    return Boolean(this.#guard);
  }
  /** Blocks submitting, and after an automatic advance also advancing, until the respondent has seen the screen. */
  startGuard() {
    this.endGuard();
    const timer = setTimeout(() => {
      this.#guard = void 0;
      this.#callbacks.onChange();
    }, GUARD_MS);
    this.#guard = { timer, blocksAdvance: this.#isAutoAdvancing };
  }
  /** Also cancels a scheduled advance. A changed answer shows that the respondent has seen the screen. */
  endGuard() {
    clearTimeout(this.#advanceTimer);
    clearTimeout(this.#guard?.timer);
    this.#guard = void 0;
  }
  /** Advances after `delayMs` if the screen has one question. It never submits. */
  scheduleAdvance(delayMs) {
    this.endGuard();
    this.#callbacks.onChange();
    const { steps, stepIndex } = this.#store.getState();
    const questions = steps[stepIndex].fields.map((path) => this.#store.getField(path)).filter(
      ({ question }) => question
    );
    if (questions.length > 1 || questions[0]?.kind !== "value" || this.isLastScreen) return;
    this.#advanceTimer = setTimeout(async () => {
      this.#isAutoAdvancing = true;
      await this.#runExclusively(() => this.#leaveScreen(false));
      this.#isAutoAdvancing = false;
    }, delayMs);
  }
  /** Validates the screen, then opens the next one or submits. */
  async advanceScreen() {
    if (!this.isBlocked) await this.#runExclusively(() => this.#leaveScreen(this.isLastScreen));
  }
  /** Moves one screen forward or back. It never submits. */
  move(direction) {
    if (this.isBusy) return;
    this.returnsToReview = false;
    if (direction < 0) this.#store.goBack();
    else if (!this.isLastScreen) this.advanceScreen();
  }
  async submit() {
    await this.#runExclusively(() => this.#submitAnswers());
    return this.#store.getState().isSubmitted;
  }
  async #runExclusively(action) {
    if (this.isBusy) return;
    clearTimeout(this.#advanceTimer);
    this.isBusy = true;
    this.#callbacks.onChange();
    try {
      await action();
    } finally {
      this.isBusy = false;
      this.#callbacks.onChange();
    }
  }
  /** Returns the first of `errors` in display order, which sections can make differ from the form's. */
  #findFirstError(errors) {
    if (errors.length < 2) return errors[0];
    const paths = this.#store.getState().steps.flatMap((step) => step.fields);
    const indexes = new Map(paths.map((path, index) => [path, index]));
    const getIndex = ({ path }) => indexes.get(path) ?? indexes.get(path.split(/[.[]/)[0]) ?? paths.length;
    return errors.toSorted((left, right) => getIndex(left) - getIndex(right))[0];
  }
  #revealFirstError(errors) {
    const error = this.#findFirstError(errors);
    if (error) this.#callbacks.revealField(error.path);
    return Boolean(error);
  }
  async #leaveScreen(maySubmit) {
    const store = this.#store;
    const getScreen = () => store.getState().steps[store.getState().stepIndex];
    const { id, fields } = getScreen();
    if (this.#revealFirstError(await store.validate(fields)) || getScreen().id !== id) return;
    const { steps, stepIndex } = store.getState();
    if (this.returnsToReview && isReviewScreen(steps.at(-1))) {
      const error = this.#findFirstError(await store.validate(void 0, { silent: true }));
      if (error) this.#callbacks.revealField(error.path);
      else store.goToStep(steps.at(-1).id);
    } else if (!this.isLastScreen) store.goToStep(steps[stepIndex + 1].id);
    else if (maySubmit) await this.#submitAnswers();
  }
  async #submitAnswers() {
    if (!await this.#store.submit()) this.#revealFirstError(this.#store.getState().errors);
  }
};

// typescript/src/element/screen-view.ts
import { groupComments as groupComments2 } from "./store.js";

// typescript/src/element/summary.ts
import { getOwn as getOwn7, isAnswered as isAnswered8, isObject as isObject4 } from "./store.js";
var SECRET_MASK = "\u2022\u2022\u2022\u2022\u2022\u2022\u2022\u2022";
function formatValue(field, rawAnswer, value, localizer) {
  const answer = flattenAnswer(rawAnswer);
  if (answer.enum || answer.type === "boolean" && !answer.multiple) {
    const labels = new Map(getOptions(field, answer, localizer).map((option) => [option.value, option.label]));
    const texts = toArray(value).map((item) => labels.get(item) ?? stringifyValue(item));
    return answer.complete ? texts.map((text2, index) => `${index + 1}. ${text2}`).join("\n") : texts.join(", ");
  }
  if (isList(answer))
    return toArray(value).map((item) => formatValue(field, getItemAnswer(answer), item, localizer)).join("\n");
  if (typeof value === "number" || typeof value === "bigint") return localizer.formatNumber(value);
  if (!isObject4(value))
    return getPickerConfig(field, answer) ? localizer.formatDate(String(value)) : stringifyValue(value);
  if (answer.type === "file") return stringifyValue(value.name);
  return Object.entries(value).map(([key, part]) => {
    const message = formatValue({}, getOwn7(answer.properties, key) ?? { type: "" }, part, localizer);
    return localizer.formatMessage("about", { label: getPartLabel(answer, key), message });
  }).join(", ");
}
function formatField(view, { kind, field, question, value, visible, children }) {
  const { store, localizer } = view;
  if (!visible || !question) return "";
  if (kind === "value")
    return !isAnswered8(value) ? "" : question.secret ? SECRET_MASK : formatValue(field, question.answer, value, localizer);
  const lines = children.map((path, index) => {
    const child = store.getField(path);
    const text2 = formatField(view, child).replaceAll("\n", "\n\u2003");
    if (kind === "list") return `${index + 1}. ${text2}`;
    const message = child.kind === "value" ? text2 : `
\u2003${text2}`;
    return text2 && localizer.formatMessage("about", { label: child.field.label, message });
  });
  return lines.filter(Boolean).join("\n");
}
function renderSummary(view, onEdit) {
  const { store, localizer } = view;
  const paths = store.getState().steps.flatMap((step) => step.fields);
  const rows = paths.map((path) => {
    const state = store.getField(path);
    const text2 = formatField(view, state);
    if (!state.question || state.field.commentOn && !text2) return null;
    const label = createElement("span.summary-label", {}, localizer.renderAuthorText(state.field.label));
    const answer = createElement(
      text2 ? "span.summary-value" : "span.summary-value.unanswered",
      {},
      isolateText(text2 || localizer.formatMessage("unanswered"))
    );
    const row = onEdit ? createButton("row", { onclick: () => onEdit(path) }, label, " ", answer, createIcon("edit")) : createElement("div.row", {}, label, " ", answer);
    return createElement("li", {}, row);
  });
  return createElement("ul.summary", { part: "summary" }, rows);
}

// typescript/src/element/screen-view.ts
function renderHeading(view, classes, level, source) {
  const [title, description] = [source.title, source.description].map(getText);
  const { localizer } = view;
  return (title || description) && createElement(
    `div.${classes}`,
    {},
    title && createElement("h2", { "aria-level": level, part: "title" }, localizer.renderAuthorText(title)),
    description && createElement("p.description", { part: "description" }, localizer.renderAuthorText(description))
  );
}
var ScreenView = class {
  element = createElement("div.screen", { tabindex: -1, part: "screen" });
  counter = createElement("p.counter", { dir: "ltr" });
  id;
  /** Whether the screen displays the form's title itself. */
  hasTitle = false;
  #fieldViews = [];
  #sectionElements = /* @__PURE__ */ new Map();
  #independentIds = /* @__PURE__ */ new Map();
  #state;
  #view;
  #options;
  constructor(view, id, options) {
    this.#view = view;
    this.id = id;
    this.#options = options;
  }
  /** Returns the views of the visible fields at every depth, in document order. */
  getVisibleViews() {
    return this.#fieldViews.flatMap((fieldView) => fieldView.getVisibleViews());
  }
  update(state) {
    const previous = this.#state;
    const step = state.steps[state.stepIndex];
    this.#state = state;
    if (state.form !== previous?.form) this.#independentIds = groupComments2(state.form.fields);
    const previousViews = this.#fieldViews;
    const sectionViews = step.sections.map((section) => section.fields.map((path) => this.#updateField(section, path)));
    this.#fieldViews = sectionViews.flat();
    const hasNewViews = this.#fieldViews.some((fieldView, index) => fieldView !== previousViews[index]);
    if (hasNewViews || state.form !== previous?.form || state.steps !== previous.steps || isReviewScreen(step) && state.data !== previous.data) {
      this.#renderLayout(state, step, sectionViews);
    }
    if (state.isSubmitting === Boolean(previous?.isSubmitting)) return;
    for (const section of this.element.querySelectorAll("section")) section.inert = state.isSubmitting;
  }
  #updateField(section, path) {
    const isComment = !this.#independentIds.has(path);
    const level = this.#options.titleLevel + (isComment || getText(section.title) ? 2 : 1);
    return this.#options.fieldViews.updateView(path, level, isComment);
  }
  #renderLayout({ form, stepIndex }, step, sectionViews) {
    const { element } = this;
    const { titleLevel, actions, fieldViews } = this.#options;
    const hasFullLead = form.presentation === "page" || isWelcomeScreen(step);
    const lead = (hasFullLead || getText(form.description) && !stepIndex) && renderHeading(this.#view, hasFullLead ? "lead" : "lead.brief", titleLevel, form);
    const mainViews = this.#fieldViews.filter(({ state }) => this.#independentIds.has(state.path));
    const isSingle = !hasFullLead && mainViews.length === 1 && !getText(step.sections[0]?.title);
    const sections = step.sections.map(
      (section, index) => this.#renderSection(section, sectionViews[index], isSingle)
    );
    syncChildren(element, lead, this.counter, sections, isReviewScreen(step) && this.#renderReview(), actions);
    element.classList.toggle("welcome", isWelcomeScreen(step) && form.presentation !== "page");
    element.classList.toggle("split", isSingle && form.layout === "split" && mainViews[0]?.state.kind === "value");
    this.hasTitle = Boolean(lead && getText(form.title));
    fieldViews.pruneViews();
  }
  #renderSection(section, fieldViews, isSingle) {
    const title = getText(section.title);
    const element = this.#sectionElements.get(section.id) ?? createElement("section.fields", { part: "section" });
    this.#sectionElements.set(section.id, element);
    Object.assign(element, {
      role: title ? "group" : null,
      ariaLabel: title ?? null,
      hidden: !fieldViews.some(({ state }) => state.visible)
    });
    element.classList.toggle("titled", Boolean(title));
    element.classList.toggle("single", isSingle);
    const heading = renderHeading(this.#view, "heading", this.#options.titleLevel + 1, section);
    syncChildren(
      element,
      heading,
      fieldViews.map((fieldView) => fieldView.element)
    );
    return element;
  }
  #renderReview() {
    const { localizer } = this.#view;
    const title = createElement(
      "h2",
      { "aria-level": this.#options.titleLevel + 1 },
      isolateText(localizer.formatMessage("review"))
    );
    const note = createElement("p.description", {}, isolateText(localizer.formatMessage("review.note")));
    return createElement(
      "section.fields.review",
      { part: "section" },
      createElement("div.heading", {}, title, note),
      renderSummary(this.#view, this.#options.onEdit)
    );
  }
};

// typescript/src/element/form-view.ts
function animateTransition(stage, previous, bounds, next, direction) {
  const origin = stage.getBoundingClientRect();
  Object.assign(previous, { inert: true, ariaHidden: "true" });
  Object.assign(previous.style, {
    top: `${bounds.top - origin.top}px`,
    left: `${bounds.left - origin.left}px`,
    width: `${bounds.width}px`
  });
  previous.classList.add("leaving");
  stage.append(previous);
  const exit = { opacity: [1, 0], translate: ["0 0", `0 ${-direction * 40}px`] };
  previous.animate(exit, { duration: 140, easing: "ease-in" }).onfinish = () => previous.remove();
  const entrance = { opacity: [0, 1], translate: [`0 ${direction * 48}px`, "0 0"] };
  next.animate(entrance, { duration: 380, delay: 110, fill: "backwards", easing: "cubic-bezier(.16, 1, .3, 1)" });
}
var FormView = class {
  element;
  navigation;
  notice;
  #options;
  #store;
  #view;
  #titleLevel;
  #title;
  #progress;
  #stage = createElement("div.stage");
  #announcer = createElement("p.visually-hidden", { "aria-live": "polite" });
  #actionBar;
  #fieldViews;
  #unsubscribe;
  #screen;
  #state;
  /** The control that had the focus when a submit made the questions inert. */
  #focusBeforeSubmit;
  constructor(options) {
    const { store, localizer, host } = options;
    let lastId = 0;
    this.#options = options;
    this.#store = store;
    this.#view = {
      ...options,
      generateId: () => `id-${++lastId}-`,
      announce: (text2) => setText(this.#announcer, text2),
      scheduleAdvance: (delayMs) => this.navigation.scheduleAdvance(delayMs)
    };
    const navigation = new Navigation(store, {
      revealField: (path) => this.revealField(path),
      onChange: () => this.renderActions()
    });
    this.navigation = navigation;
    this.#actionBar = new ActionBar(localizer, navigation);
    this.#fieldViews = new FieldViewCache(this.#view);
    this.#titleLevel = options.isFullPage ? 1 : 2;
    this.#title = createElement("h2", { "aria-level": this.#titleLevel, part: "title" });
    this.#progress = createElement("div.progress", {
      role: "progressbar",
      part: "progress",
      "aria-label": localizer.formatMessage("progress")
    });
    const header = createElement(
      "div.header",
      { part: "header" },
      this.#title,
      createElement("slot", { name: "header" })
    );
    const getVisibleViews = () => this.#screen?.getVisibleViews() ?? [];
    this.element = createElement(
      "div.form",
      {
        part: "form",
        tabindex: -1,
        lang: localizer.language,
        onkeydown: (event) => this.#screen && handleKeyDown(event, { store, navigation, host, getVisibleViews }),
        onfocusin: ({ target }) => this.#actionBar.controlKeyHint.toggleAttribute("hidden", !(target instanceof HTMLTextAreaElement))
      },
      this.#progress,
      header,
      this.#stage,
      this.#announcer
    );
    const ignoreRepeatedClick = (event) => {
      if (event.detail < 2 || !navigation.isGuarded) return;
      event.preventDefault();
      event.stopPropagation();
    };
    for (const type of ["mousedown", "click"])
      this.element.addEventListener(type, ignoreRepeatedClick, { capture: true });
    this.#unsubscribe = store.subscribe(() => this.#render());
    this.#render();
  }
  destroy() {
    this.#unsubscribe();
    this.navigation.endGuard();
    this.#fieldViews.destroy();
  }
  focusScreen() {
    const [first] = this.#screen?.getVisibleViews() ?? [];
    if (first) first.focus();
    else this.#stage.firstElementChild.focus({ preventScroll: true });
  }
  /** `path` may name a part of an answer, such as `tags[2]`. */
  revealField(path) {
    const containsPath = (ancestor) => path.startsWith(ancestor) && /^($|[.[])/.test(path.slice(ancestor.length));
    const { steps } = this.#store.getState();
    const step = steps.find(({ fields }) => fields.includes(path)) ?? steps.find(({ fields }) => fields.some(containsPath));
    if (!step) return;
    this.#store.goToStep(step.id);
    const views = this.#screen?.getVisibleViews() ?? [];
    (views.find(({ state }) => state.path === path) ?? views.findLast(({ state }) => containsPath(state.path)))?.focus(
      true
    );
  }
  renderActions() {
    this.#actionBar.update(this.#store.getState(), this.notice);
  }
  #getFocusedElement() {
    const focused = this.#options.host.shadowRoot.activeElement ?? this.#options.host.querySelector(":focus");
    return focused ?? void 0;
  }
  #render() {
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
    const step = state.steps[state.stepIndex];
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
      this.#focusBeforeSubmit = void 0;
    }
  }
  #findFieldPath(element) {
    return this.#screen?.getVisibleViews().findLast((view) => view.element.contains(element))?.state.path;
  }
  /** Returns the focus to `element` if it was moved or made inert, or to its replacement at `path`. */
  #restoreFocus(element, path) {
    if (!element || document.activeElement !== document.body) return;
    if (element.isConnected) element.focus({ preventScroll: true });
    else
      this.#screen?.getVisibleViews().find(({ state }) => state.path === path)?.focus();
  }
  #renderHeader({ form }) {
    const { localizer } = this.#view;
    const title = getText(form.title);
    localizer.formLanguage = parseLanguageTag(form.language);
    this.element.dir = detectDirection(form) ?? "";
    this.#title.replaceChildren(title ? localizer.renderAuthorText(title) : localizer.formatMessage("untitled"));
    this.#title.classList.toggle("visually-hidden", !title);
  }
  #renderAnswered({ form, isSubmitted }) {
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
        confirmation
      )
    );
    this.#screen = void 0;
    this.#title.hidden = this.#progress.hidden = true;
    if (message) view.announce(message);
  }
  #openScreen(state, previous) {
    const { navigation } = this;
    const { host, isFullPage, onScreenChange } = this.#options;
    const step = state.steps[state.stepIndex];
    const previousElement = this.#screen?.element;
    const previousBounds = previousElement?.getBoundingClientRect();
    const onEdit = (path) => {
      navigation.returnsToReview = true;
      this.revealField(path);
    };
    if (isReviewScreen(step)) navigation.returnsToReview = false;
    if (previous) navigation.startGuard();
    this.#screen = new ScreenView(this.#view, step.id, {
      fieldViews: this.#fieldViews,
      actions: this.#actionBar.element,
      titleLevel: this.#titleLevel,
      onEdit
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
        previousBounds,
        this.#screen.element,
        Math.sign(state.stepIndex - previous.stepIndex)
      );
    }
    this.focusScreen();
    onScreenChange(step.id, state.stepIndex);
  }
  /** Returns the screen's position in words. */
  #updateScreen(state) {
    const screen = this.#screen;
    const step = state.steps[state.stepIndex];
    screen.update(state);
    this.#title.toggleAttribute("hidden", screen.hasTitle);
    this.renderActions();
    const questionSteps = state.steps.filter(({ sections }) => sections.length);
    const [index, total] = [questionSteps.indexOf(step), questionSteps.length];
    const answeredCount = step.fields.filter((path) => Object.hasOwn(state.data, path)).length;
    const completedCount = isReviewScreen(step) ? total : Math.max(index, 0) + answeredCount / (step.fields.length || 1);
    const percent = String(Math.round(100 * completedCount / (total || 1)));
    this.#progress.toggleAttribute("hidden", total < 2 && !this.#options.isFullPage);
    if (this.#progress.ariaValueNow !== percent) {
      this.#progress.ariaValueNow = percent;
      this.#progress.style.setProperty("--percent", `${percent}%`);
    }
    const isCounted = total > 1 && index >= 0;
    setText(screen.counter, isCounted ? `${index + 1} / ${total}` : "");
    return isCounted ? this.#view.localizer.formatMessage("step", { n: index + 1, total }) : "";
  }
};

// typescript/src/element/styles/index.css
var styles_default = ':root,.form{--page: var(--formwright-background, light-dark(#faf9f7, #111018));--card: var(--formwright-card, light-dark(#fff, #1b1a25));--ink: var(--formwright-text, light-dark(#1b1a27, #f1f0f7));--soft: var(--formwright-muted, light-dark(#5f5d70, #b0aec2));--faint: var(--formwright-muted, light-dark(#6d6b7e, #9593a9));--rule: var(--formwright-border, light-dark(#e2e0e8, #302e40));--edge: light-dark(#908ea0, #6a6880);--accent: var(--formwright-accent, light-dark(#4f46e5, #aaa5ff));--fill: var(--formwright-fill, var(--formwright-accent, light-dark(#4f46e5, #6159f0)));--on-fill: var(--formwright-on-fill, #fff);--tint: var(--formwright-tint, color-mix(in srgb, var(--fill) 10%, var(--card)));--glow: light-dark(#e9e6ff, #1e1a40);--bad: var(--formwright-error, light-dark(#b4232f, #ffa3a8));--bad-tint: color-mix(in srgb, var(--bad) 10%, var(--card));--radius: var(--formwright-radius, .75rem);--shadow: 0 1px 2px light-dark(#1b1a270d, #0004);--lift: 0 10px 28px -10px light-dark(#2b257040, #000c);--ease: .16s ease}body,.form{color:var(--ink);font:1rem/1.5 var(--formwright-font, Inter, system-ui, sans-serif);overflow-wrap:anywhere;text-size-adjust:100%;-webkit-font-smoothing:antialiased;-webkit-tap-highlight-color:transparent}*,:before,:after{box-sizing:border-box}[hidden]{display:none!important}h1,h2,h3,p,ul,ol,dl,dd{margin:0;padding:0}h1,h2{font-weight:600;line-height:1.22;letter-spacing:-.02em;text-wrap:pretty}button,input,textarea{color:inherit;font:inherit}button{padding:0;border:0;background:none;cursor:pointer}a{color:var(--accent)}code{padding:.08em .32em;border-radius:.3em;background:var(--tint);color:var(--accent);font:500 .86em ui-monospace,Menlo,Consolas,monospace;letter-spacing:0;box-decoration-break:clone}:focus-visible{outline:2px solid var(--accent);outline-offset:2px}.description{color:var(--soft);font-size:1.0625rem;white-space:pre-line}.primary,.secondary{display:inline-flex;align-items:center;justify-content:center;gap:.5rem;min-height:3rem;padding:.5rem 1.5rem;border:1px solid transparent;border-radius:var(--radius);font-weight:600;line-height:1.25;text-decoration:none;transition:box-shadow var(--ease),border-color var(--ease),filter var(--ease),scale var(--ease)}.primary{background:var(--fill);color:var(--on-fill);box-shadow:0 6px 16px -6px color-mix(in srgb,var(--fill) 66%,transparent)}.secondary{border-color:var(--rule);background:var(--card);color:var(--ink);box-shadow:var(--shadow)}.primary:hover{filter:brightness(.92)}.secondary:hover{border-color:var(--edge)}.primary:active,.secondary:active{scale:.97}.line{display:block;width:100%;min-width:0;padding:.5rem 0;border:0;border-bottom:1px solid var(--edge);border-radius:0;background:none;caret-color:var(--accent);font-size:var(--answer-size, 1.125rem);transition:border-color var(--ease),box-shadow var(--ease)}.line::placeholder{color:var(--faint);opacity:1}.line:focus{border-color:var(--accent);outline:2px solid transparent;box-shadow:0 1.5px var(--accent)}.line[aria-invalid]{border-color:var(--bad)}.line[aria-invalid]:focus{box-shadow:0 1.5px var(--bad)}.error:not(:empty){width:fit-content;margin-top:.75rem;padding:.375rem .75rem;border-radius:.5rem;background:var(--bad-tint);color:var(--bad);font-size:.9375rem;font-weight:500;animation:rise .2s ease-out}@keyframes rise{0%{opacity:0;translate:0 .5rem}}@media(prefers-reduced-motion:reduce){*,:before,:after{animation:none!important;transition:none!important}}:host{display:block;min-width:0;max-width:100%}:host([hidden]){display:none}:host([theme="light"]){color-scheme:light}:host([theme="dark"]){color-scheme:dark}:host([theme="auto"]){color-scheme:light dark}.form{--gutter: clamp(1.25rem, 5cqi, 2rem);position:relative;display:flex;flex-direction:column;outline:0;background:var(--page);isolation:isolate;container-type:inline-size;contain-intrinsic-inline-size:30rem;letter-spacing:normal;text-align:start;text-indent:0;text-transform:none;white-space:normal}:host([fullpage]) .form{min-height:100dvh;background:none}.header{display:flex;align-items:center;gap:1rem;min-height:1.25rem;padding:0 var(--gutter)}:host([fullpage]) .header,.header:has(h2:not([hidden],.visually-hidden)){min-height:3.75rem}.header h2{overflow:hidden;color:var(--soft);font-size:.875rem;font-weight:500;line-height:2;letter-spacing:0;text-overflow:ellipsis;white-space:nowrap}.progress{position:sticky;z-index:3;top:0;height:4px;margin-bottom:-4px;background:color-mix(in srgb,var(--accent) 16%,var(--page))}.progress:after{content:"";display:block;width:var(--percent, 0);height:100%;background:var(--fill);transition:width .5s cubic-bezier(.16,1,.3,1)}.stage{position:relative;display:flex;flex:1;flex-direction:column;width:100%;max-width:calc(45rem + 2 * var(--gutter));margin:0 auto;padding:0 var(--gutter);overflow-y:clip}.screen{margin-block:auto;padding-top:1rem}.screen.answered{padding-bottom:1.5rem}.screen,.question,.single [tabindex="-1"]{outline:0}.choices,.steps{border-radius:var(--radius);outline-offset:3px}.screen.leaving{position:absolute;margin:0}.counter{margin-bottom:.75rem;color:var(--accent);font-size:.875rem;font-weight:600;font-variant-numeric:tabular-nums}[dir=rtl] .counter{text-align:right}.counter:empty,.description:empty{display:none}.lead{display:grid;gap:1rem;margin-bottom:3rem}.lead:not(.brief) h2{font-size:clamp(2rem,7cqi,3.25rem);font-weight:700;line-height:1.1;letter-spacing:-.03em}.lead:not(.brief) .description{font-size:clamp(1.0625rem,3cqi,1.25rem)}.welcome .lead{margin:0}.lead.brief{gap:.25rem;margin-bottom:2rem;padding-bottom:1.5rem;border-bottom:1px solid var(--rule)}.lead.brief h2{font-size:1.125rem}:host([fullpage]) :is(.single:not(:has(.group)),.review)~.actions{position:sticky;z-index:2;bottom:0;background:linear-gradient(transparent,var(--page) 1rem)}.actions{display:flex;flex-wrap:wrap;align-items:center;gap:.75rem .625rem;margin:1.5rem calc(-1 * var(--gutter)) 0;padding:1rem var(--gutter) 1.25rem}.back{order:-1;width:3rem;padding:0}.next[aria-busy]:after{content:"";width:1rem;height:1rem;border:2px solid;border-top-color:transparent;border-radius:50%;animation:spin .7s linear infinite}.next.unavailable{box-shadow:none;opacity:.5;cursor:not-allowed}.notice{order:-2;width:100%;color:var(--soft)}.notice.failure{padding:.75rem 1rem;border-radius:var(--radius);background:var(--bad-tint);color:var(--bad);font-weight:500}.notice:empty{position:absolute;width:0;padding:0}.key-hint{margin-inline-start:.375rem;color:var(--faint);font-size:.8125rem}.key-hint kbd{color:var(--soft);font:inherit;font-weight:600}.control-key:after{content:" +"}@keyframes spin{to{rotate:1turn}}@media(hover:none){.key-hint{display:none}}@container (width >= 36rem){:host([fullpage]) .screen{padding-bottom:min(12vh,6rem)}}@container (width < 36rem){.screen{display:flex;flex:1;flex-direction:column}:host([fullpage]) .screen:before{content:"";flex:1;max-height:8vh}:host([fullpage]) .welcome:before{max-height:22vh}.screen>:nth-last-child(2),.welcome .lead{margin-bottom:auto}.next{flex:1}.key-hint{display:none}}.visually-hidden,.scalar>.prompt>.label{position:absolute;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}.fields{--label-size: 1.125rem;--answer-size: 1.125rem;--space: .75rem;display:grid;grid-template-columns:repeat(6,minmax(0,1fr));gap:2.25rem 1.5rem}.fields>*{grid-column:1 / -1}section:not([hidden])~section{margin-top:2.25rem}section:not([hidden])~.titled,.titled:not([hidden])+section{margin-top:3rem;padding-top:3rem;border-top:1px solid var(--rule)}.single{--label-size: clamp(1.5rem, 4.5cqi, 2rem);--answer-size: clamp(1.25rem, 4cqi, 1.625rem);--space: 1.75rem}.heading h2{font-size:clamp(1.5rem,4.5cqi,2rem)}.heading h2+.description,.label+.description{margin-top:.5rem}.question{display:grid;grid-template-columns:minmax(0,1fr);align-content:start;gap:var(--space)}.label{font-size:var(--label-size);font-weight:600}.fields:not(.single) .label{letter-spacing:-.01em}.fields:not(.single) .prompt .description{margin-top:.25rem;font-size:.9375rem}.fields:not(.single) .question:focus-visible:not(.content) .label{color:var(--accent)}.tag{display:inline-block;color:var(--faint);font-size:.8125rem;font-weight:400;letter-spacing:0}.label:has(.tag)>:first-child{margin-inline-end:.25rem}.comment{--label-size: .9375rem;--answer-size: 1.0625rem;--space: .125rem;margin-top:-.5rem}.comment .label{color:var(--soft);font-weight:500;letter-spacing:0}.response{position:relative;min-width:0;margin:0;padding:0;border:0}.response:disabled{pointer-events:none}.response:disabled .embed{pointer-events:auto}.response:disabled .line{border-bottom-style:dashed;pointer-events:auto}.disabled .response{opacity:.6}.note{color:var(--soft);font-size:.875rem}.note:not(:empty){margin-top:.625rem}.response>.clear{position:absolute;top:100%}.link.clear{color:var(--accent);font-size:.8125rem;text-decoration:underline;text-underline-offset:.2em}.embed{contain:content;overflow:auto;font-size:1.0625rem}.embed.light{--ink: #1b1a27;--soft: #5f5d70;--rule: #e2e0e8;--tint: #efeeff;--accent: #4f46e5;padding:clamp(.75rem,3cqi,1.25rem);border:1px solid #8882;border-radius:var(--radius);background:#fff;color:var(--ink);color-scheme:light}.response>.embed,.scale>.embed{margin-bottom:1.25rem}@container (width >= 36rem){.fields:not(.single)>[data-width=half]{grid-column:span 3}.fields:not(.single)>[data-width=third]{grid-column:span 2}}@container (width >= 60rem){.split{margin-inline:calc(22.5rem - min(34rem,50cqi - 3rem))}.split .question:not(.comment){grid-template-columns:minmax(0,1fr) minmax(0,1fr);column-gap:4rem}.split .comment,.split .actions{margin-inline-start:calc(50% + 2rem);padding-inline-start:0}}.group>.fields{--label-size: 1rem;gap:1.75rem 1.25rem}.group:not(.entry)>.fields{padding:.25rem 0;padding-inline-start:clamp(.625rem,3cqi,1.25rem);border-inline-start:2px solid var(--rule)}.entries{--label-size: .875rem;--space: .5rem;display:grid;grid-template-columns:minmax(0,1fr);gap:.75rem;counter-reset:entry}.entries:empty,.group>.error:empty{position:absolute}.entry{padding:.5rem clamp(.75rem,3cqi,1.25rem) 1.75rem;border:1px solid var(--rule);border-radius:var(--radius);background:var(--card);box-shadow:var(--shadow)}.scalar{position:relative;padding-top:1rem;counter-increment:entry}.scalar>.prompt{position:absolute;z-index:1;top:.5rem;inset-inline-end:1rem}.scalar>.fields>.question>.prompt{padding-inline-end:2.25rem}.scalar>.fields>.question>.prompt>.label>:first-child:after{content:" " counter(entry)}.entry>.prompt{display:flex;align-items:center;justify-content:space-between;min-height:2.25rem;color:var(--soft)}.entry>.prompt>.icon-button{margin-inline-end:-.5rem}.group>:is(.add,.error){margin-top:calc(.5rem - var(--space))}.summary{overflow:hidden;border:1px solid var(--rule);border-radius:var(--radius);background:var(--card);box-shadow:var(--shadow);list-style:none}.summary li+li{border-top:1px solid var(--rule)}.row{display:grid;grid-template-columns:1fr auto;gap:.125rem 1rem;width:100%;padding:.875rem 1.125rem;border-radius:var(--radius);outline-offset:-3px;text-align:start}.row .icon{grid-area:1 / 2 / 3;align-self:center;width:1rem;color:var(--faint)}button.row:hover{background:var(--tint)}.summary-label{color:var(--soft);font-size:.875rem}.summary-value{font-weight:500;white-space:pre-wrap}.summary-value.unanswered{color:var(--soft);font-style:italic;font-weight:400}.review .summary{margin-top:-.75rem}div.row{grid-template-columns:1fr}.confirmation{display:flex;align-items:center;gap:.375rem;margin-top:.875rem;color:var(--accent);font-size:.875rem;font-weight:600}.icon{flex:none;width:1.25rem;height:1.25rem;fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round;stroke-width:2}[dir=rtl] .back-icon{scale:-1 1}.link{flex:none;min-height:1.5rem;border-radius:.25rem;color:var(--accent);font-size:.875rem;font-weight:500}.icon-button{display:grid;flex:none;place-items:center;width:2.25rem;height:2.25rem;border-radius:.5rem;color:var(--soft);transition:background var(--ease)}.icon-button:hover,.icon-button[aria-pressed=true]{background:var(--tint);color:var(--accent)}.option-text{flex:1;min-width:0;line-height:1.35}.option-text small{display:block;margin-top:.125rem;color:var(--soft);font-size:.875rem}.choice,.step,.rank li,.files li,.stepper{position:relative;border:1px solid var(--rule);border-radius:var(--radius);background:var(--card);box-shadow:var(--shadow);transition:border-color var(--ease),background var(--ease),box-shadow var(--ease)}.choice label input,.step input,.drop input{position:absolute;z-index:1;inset:0;width:100%;height:100%;margin:0;opacity:0;cursor:pointer}:is(.choice,.step,.drop):has(input:focus-visible:not(.line)){outline:2px solid var(--accent);outline-offset:3px}@media(hover:hover){:is(.choice,.step,.rank li):hover{border-color:var(--accent)}}input.line{height:calc(1lh + 1rem + 1px);contain:size layout}textarea.line{min-height:calc(var(--rows, 2) * 1lh + 1rem + 1px);max-height:50vh;resize:none;field-sizing:content}.single textarea.line{font-size:min(var(--answer-size),1.25rem)}.comment textarea.line{min-height:0}[dir=rtl] .line[dir=auto]:placeholder-shown{text-align:right}textarea.line.code{font:1rem/1.6 ui-monospace,Menlo,Consolas,monospace}.question:not([data-width])>.response .short{max-width:18rem}.question:not([data-width])>.response [type=datetime-local]{max-width:24rem}.with-button{position:relative;padding:0}.with-button>.line{padding-inline-end:2.75rem}.with-button>.icon-button{position:absolute;inset-inline-end:0;top:calc(50% - 1.125rem)}.stepper{display:flex;align-items:center;width:13rem;padding:.25rem .5rem}.stepper:focus-within{border-color:var(--accent);box-shadow:0 0 0 1px var(--accent)}.stepper .line,.stepper .line.line:focus{border:0;box-shadow:none;font-weight:600;text-align:center}.stepper .icon-button{width:2.75rem;height:2.75rem}.readings{display:flex;flex-wrap:wrap;align-items:center;gap:.5rem;margin-top:.75rem;color:var(--soft)}.readings .secondary{min-height:2.25rem;padding:0 .875rem}.choices{display:grid;gap:.5rem}.single .choices:not(.cards,.search *,.entry *),.single .rank:not(.entry *){max-width:32rem}.choices.pair{grid-template-columns:repeat(auto-fit,minmax(min(8rem,100%),1fr))}.choice label{display:flex;align-items:center;gap:.75rem;min-height:3.125rem;padding:.625rem .875rem .625rem .75rem;font-size:1.0625rem}.choice kbd,.rank .handle:after{display:grid;flex:none;place-items:center;width:1.625rem;height:1.625rem;border:1px solid var(--rule);border-radius:.4375rem;background:var(--page);color:var(--soft);font:inherit;font-size:.75rem;font-weight:600;transition:inherit}.choice .check-icon{color:var(--accent);opacity:0;scale:.5;transition:opacity var(--ease),scale var(--ease)}.choice:has(:checked){border-color:var(--accent);background:var(--tint);box-shadow:0 0 0 1px var(--accent)}.choice :checked~kbd{border-color:var(--fill);background:var(--fill);color:var(--on-fill)}.choice :checked~.check-icon{opacity:1;scale:1}.choice [type=checkbox]:not(:checked)~.check-icon{border:1.5px solid var(--edge);border-radius:.375rem;stroke:none;opacity:1;scale:.9;transition:none}.choice>.line{position:relative;z-index:2;width:calc(100% - 4rem);margin:-.375rem auto .875rem;padding:.25rem 0;font-size:1.0625rem;translate:1.125rem}[dir=rtl] .choice>.line{translate:-1.125rem}.choice>.line::placeholder{color:var(--soft)}.choice:not(:has(:checked))>.line{display:none}.cards{grid-template-columns:repeat(auto-fit,minmax(min(13.5rem,100%),1fr));gap:.875rem}@container (width >= 36rem){.cards:has(>:nth-child(4):last-child){grid-template-columns:repeat(2,minmax(0,1fr))}}.cards .choice{display:flex;flex-direction:column;border-radius:var(--radius)}.cards .choice:hover{box-shadow:var(--lift)}.cards .choice:has(:checked){box-shadow:0 0 0 2px var(--accent),var(--lift)}.picture{display:grid;flex:1;grid-template-columns:minmax(0,1fr);border-bottom:1px solid var(--rule);border-radius:calc(var(--radius) - 1px) calc(var(--radius) - 1px) 0 0;background:#fff}.picture .embed{align-content:center;padding:.75rem;overflow:hidden;border:0;border-radius:inherit;background:none;font-size:1rem}.search{position:relative}.search>.search-icon{position:absolute;top:calc(.75 * var(--answer-size) - .125rem);color:var(--faint)}.search>.line{padding-inline-start:2rem;appearance:none}.search .choices{position:relative;gap:.375rem;max-height:min(17.25rem,45vh);margin:.625rem -.375rem 0;padding:.375rem;overflow:auto;scrollbar-width:thin}.search .choice label{min-height:2.625rem;padding:.375rem .875rem;font-size:1rem}.search .choices .choice>.line{width:calc(100% - 1.75rem);translate:none}.switch{display:inline-flex;align-items:center;gap:.875rem;min-height:2.75rem;font-size:1.0625rem;cursor:pointer}.switch input{flex:none;width:3.25rem;height:2rem;margin:0;padding:3px;border:1px solid transparent;border-radius:1rem;background:var(--edge);appearance:none;cursor:inherit;transition:background var(--ease),padding var(--ease)}.switch input:before{content:"";display:block;width:1.5rem;height:1.5rem;border:1px solid transparent;border-radius:50%;background:#fff;box-shadow:0 1px 3px #0004}.switch :checked{padding-inline-start:calc(1.25rem + 3px);background:var(--fill)}@media(forced-colors:active){.choice:has(:checked){border:3px solid Highlight}.switch input{appearance:auto}}.scale:has(.steps){width:fit-content;max-width:100%}.steps{display:grid;grid-template-columns:repeat(var(--count),minmax(0,5.5rem));gap:.375rem}.step{display:grid;place-items:center;height:3.75rem;font-size:1.125rem;font-weight:500;font-variant-numeric:tabular-nums}.step:has(:checked){border-color:var(--fill);background:var(--fill);color:var(--on-fill)}.ends{display:flex;justify-content:space-between;gap:2rem;min-width:100%;margin-top:.625rem;color:var(--soft);font-size:.875rem;contain:inline-size}.ends :last-child{text-align:end}.slider{--thumb: 1.75rem;--fill-end: calc(var(--fraction) * (100% - var(--thumb)) + var(--thumb) / 2);--direction: right}[dir=rtl] .slider{--direction: left}.readout{position:relative;display:block;width:fit-content;min-width:var(--thumb);margin-inline:0 auto;padding:.125rem .5rem;border-radius:.5rem;background:var(--tint);color:var(--accent);font-size:1.125rem;font-weight:600;font-variant-numeric:tabular-nums;text-align:center;inset-inline-start:calc(var(--fraction) * 100%);translate:calc(var(--fraction) * -100%)}[dir=rtl] .readout{translate:calc(var(--fraction) * 100%)}.slider input{display:block;width:100%;height:2.75rem;margin:0 0 -.5rem;outline:0;background:linear-gradient(to var(--direction),var(--fill) var(--fill-end),var(--rule) 0) center / 100% 6px no-repeat;appearance:none;cursor:pointer}.slider input::-webkit-slider-thumb{width:var(--thumb);height:var(--thumb);border:3px solid var(--fill);border-radius:50%;background:#fff;box-shadow:var(--ring, 0 2px 6px #0003);appearance:none}.slider input::-moz-range-thumb{box-sizing:border-box;width:var(--thumb);height:var(--thumb);border:3px solid var(--fill);border-radius:50%;background:#fff;box-shadow:var(--ring, 0 2px 6px #0003)}.slider input:focus-visible{--ring: 0 0 0 2px var(--page), 0 0 0 4px var(--accent)}.slider.unanswered{--fill: var(--edge);--fill-end: 0%}@container (width < 36rem){.steps{grid-template-columns:repeat(var(--per-row),minmax(0,5.5rem))}.step{height:3.25rem}}@media(forced-colors:active){.step:has(:checked){border:3px solid Highlight}.slider input{appearance:auto}}.rank{position:relative;display:grid;gap:.5rem;list-style:none;counter-reset:position}.rank li{display:flex;align-items:center;min-height:3.125rem;padding-inline-end:.375rem;font-size:1.0625rem;cursor:grab;user-select:none;counter-increment:position}.rank .option-text{padding-block:.5rem}.handle{display:flex;align-items:center;align-self:stretch;gap:.5rem;padding-inline:.625rem .75rem;color:var(--faint);touch-action:none}.handle .icon{width:1rem}.rank .handle:after{content:counter(position);border-color:transparent;background:var(--tint);color:var(--accent);font-size:.8125rem}.rank .dragged{z-index:1;border-color:var(--accent);box-shadow:var(--lift);cursor:grabbing}.rank li:first-child .up-icon,.rank li:last-child .down-icon{opacity:.25}.rank.unanswered .handle:after{content:"\\2013" / "";background:var(--page);color:var(--soft)}.response>.rank~.clear{position:static}.drop{position:relative;display:grid;justify-items:center;gap:.125rem;padding:2rem 1rem;border:1.5px dashed var(--edge);border-radius:var(--radius);text-align:center;transition:border-color var(--ease),background var(--ease)}.drop:hover,.drop.drag-over{border-color:var(--accent);background:var(--tint)}.drop .icon{width:1.75rem;height:1.75rem;margin-bottom:.5rem;color:var(--accent)}.drop strong{font-weight:500}.drop small{color:var(--soft);font-size:.875rem}.files li{display:flex;align-items:center;gap:.75rem;margin-top:.5rem;padding:.5rem;padding-inline-start:.875rem;overflow:hidden}.files .file-icon{color:var(--accent)}.files [aria-busy]:after{content:"";position:absolute;inset-inline-start:0;bottom:0;width:calc(4% + var(--fraction, 0) * 96%);height:3px;background:var(--fill);transition:width var(--ease)}.parts{--answer-size: 1.125rem;display:grid;gap:1rem}.parts .parts{padding-inline-start:1rem;border-inline-start:2px solid var(--rule)}.part.with-button:not(:has(>.line)){padding-inline-end:2.75rem}.caption{display:block;color:var(--soft);font-size:.9375rem;font-weight:500}.caption:first-letter{text-transform:uppercase}.caption+:not(.line){margin-top:.5rem}.add{display:flex;align-items:center;gap:.25rem;width:fit-content;min-height:2.25rem;margin-top:.5rem}.parts>.error{margin-top:-.25rem}:host([compact]){.form{--gutter: 0px;background:none}.header{min-height:0}.screen{padding:0}.stage{overflow:visible}.lead{gap:.25rem;margin-bottom:1.25rem;padding:0;border:0}:is(.lead,.heading) h2{font-size:1.125rem;letter-spacing:-.01em}.notice,.description,:is(.lead,.heading) .description{font-size:.875rem}.fields{--label-size: .9375rem;--answer-size: 1rem;--space: .375rem;gap:1.5rem 1rem}.parts,.comment{--answer-size: 1rem}section:not([hidden])~section{margin-top:1.5rem}section:not([hidden])~.titled,.titled:not([hidden])+section{padding-top:1.25rem}.embed{font-size:.9375rem}.choices,.rank{gap:.375rem;outline-offset:1px}.response:has(>.clear){margin-bottom:.625rem}.error:not(:empty){margin-top:.375rem;padding:.125rem .5rem;font-size:.875rem}.choice label,.rank li,.primary{min-height:2.5rem;font-size:.9375rem}.choice label{padding-block:.375rem}.step{height:2.5rem;font-size:1rem}.drop{padding-block:1rem}.row{padding:.5rem .75rem}.actions{margin-top:1.5rem;padding:0}.actions:has(.next[hidden]){margin-top:0}.key-hint{display:none}}';

// typescript/src/element/form-element.ts
var PROPERTY_NAMES = [
  "form",
  "surface",
  "status",
  "values",
  "initialAnswers",
  "messages",
  "controls",
  "notice",
  "validators",
  "uploadHandler",
  "maxUploadBytes"
];
var BOOLEAN_ATTRIBUTES = { compact: "compact", readOnly: "readonly" };
function createFormElementClass(config) {
  const styleSheet2 = createStyleSheet(styles_default);
  return class FormwrightForm extends HTMLElement {
    static observedAttributes = ["compact", "readonly", "lang", "draft-key", "fullpage"];
    static {
      for (const name of PROPERTY_NAMES) {
        Object.defineProperty(FormwrightForm.prototype, name, {
          get() {
            return this.#properties[name];
          },
          set(value) {
            if (this.#streamToken && (name === "form" || name === "status")) {
              this.#streamToken = this.#properties.status = void 0;
              if (name === "form") this.#applied = void 0;
            }
            this.#properties[name] = value ?? void 0;
            this.#scheduleUpdate();
          }
        });
      }
      for (const [name, attribute] of Object.entries(BOOLEAN_ATTRIBUTES)) {
        Object.defineProperty(FormwrightForm.prototype, name, {
          get() {
            return this.hasAttribute(attribute);
          },
          set(value) {
            this.toggleAttribute(attribute, Boolean(value));
          }
        });
      }
    }
    #properties = {};
    /** The inputs of the last update, by what a change of them invalidates. */
    #applied;
    #isUpdateScheduled = false;
    #wasStreamed = false;
    /** Identifies the stream that supplies `form` and `status`, if any. */
    #streamToken;
    #store;
    #view;
    #draft;
    #localizer = new Localizer("en", {});
    #handleStorage = (event) => this.#draft?.handleStorageEvent(event);
    constructor() {
      super();
      this.attachShadow({ mode: "open" }).adoptedStyleSheets = [styleSheet2];
    }
    connectedCallback() {
      for (const name of [...PROPERTY_NAMES, ...Object.keys(BOOLEAN_ATTRIBUTES)].filter(
        (key) => Object.hasOwn(this, key)
      )) {
        const value = Reflect.get(this, name);
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, value);
      }
      addEventListener("storage", this.#handleStorage);
      this.#scheduleUpdate();
    }
    disconnectedCallback() {
      removeEventListener("storage", this.#handleStorage);
    }
    attributeChangedCallback() {
      this.#scheduleUpdate();
    }
    get store() {
      this.#update();
      return this.#store;
    }
    createStream() {
      const token = {};
      this.#streamToken = token;
      this.#applied = void 0;
      return createElementStream(this.#properties.surface ?? config.surface, (form, status, errors) => {
        if (this.#streamToken !== token) return;
        Object.assign(this.#properties, { form, status });
        this.#scheduleUpdate();
        this.#update();
        if (errors) this.#dispatch("formwright-error", { errors });
      });
    }
    async submit() {
      this.#update();
      return this.#view?.navigation.submit() ?? false;
    }
    reset() {
      this.store?.reset();
      this.#draft?.remove();
    }
    goToStep(id) {
      this.store?.goToStep(id);
    }
    focusField(id) {
      const steps = this.store?.getState().steps ?? [];
      const targets = steps.flatMap(({ fields, sections }) => {
        const visiblePaths = new Set(fields);
        const sectionTargets = sections.map((section) => [
          section.id,
          section.fields.find((path2) => visiblePaths.has(path2))
        ]);
        return [...fields.map((path2) => [path2, path2]), ...sectionTargets.filter(([, path2]) => path2)];
      });
      const [, path] = targets.find(([name]) => name === id) ?? targets.find(([name]) => name?.toLowerCase() === id.toLowerCase()) ?? [];
      if (path) this.#view?.revealField(path);
      return Boolean(path);
    }
    #dispatch(name, detail) {
      this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
    }
    #scheduleUpdate() {
      if (!this.#isUpdateScheduled) queueMicrotask(() => this.#update());
      this.#isUpdateScheduled = true;
    }
    #update() {
      if (!this.#isUpdateScheduled) return;
      this.#isUpdateScheduled = false;
      const {
        form,
        surface = config.surface,
        status = "ready",
        values,
        initialAnswers,
        messages,
        controls
      } = this.#properties;
      if (!surface || !form && status === "ready") {
        this.#clear();
        return;
      }
      const previous = this.#applied;
      const storeInputs = [initialAnswers, this.getAttribute("draft-key")];
      const controlNames = Object.keys(controls ?? {});
      const viewInputs = [
        messages,
        controlNames,
        ...["compact", "readonly", "lang", "fullpage"].map((name) => this.getAttribute(name))
      ];
      const isSameForm = previous?.status === status && isJsonEqual3(previous.form, form);
      const isContinuation = isSameForm || previous?.status === "streaming" || previous && status === "failed";
      const keepsStore = isContinuation && previous?.surface === surface && isJsonEqual3(previous.storeInputs, storeInputs) && this.#storeHasValues(previous.values, values);
      const keepsView = keepsStore && isJsonEqual3(previous.viewInputs, viewInputs);
      this.#applied = { form, status, values, storeInputs, viewInputs, surface };
      this.#wasStreamed = status === "streaming" || Boolean(keepsStore && this.#wasStreamed);
      if (!keepsView) this.#view?.destroy();
      if (!keepsView || !isSameForm) this.#loadForm(surface, Boolean(keepsStore), Boolean(keepsView));
      const { validators, uploadHandler, notice } = this.#properties;
      this.#store.setOptions({ validators, uploadHandler, readOnly: this.hasAttribute("readonly") });
      if (!keepsView) this.#createView();
      this.#view.notice = notice;
      this.#view.renderActions();
    }
    /** Returns whether each changed member of `values` is in the store already, as when a host echoes every edit. */
    #storeHasValues(previousValues = {}, values = {}) {
      if (this.hasAttribute("readonly")) return isJsonEqual3(previousValues, values);
      const store = this.#store;
      return Object.keys({ ...previousValues, ...values }).every((id) => {
        const field = store.getField(id);
        const currentValues = [getOwn8(previousValues, id), getOwn8(store.getState().data, id)];
        if (field?.kind === "value") currentValues.push(field.value);
        return currentValues.some((value) => isJsonEqual3(value, getOwn8(values, id)));
      });
    }
    #clear() {
      this.#view?.destroy();
      this.#store?.cancelPending();
      this.#applied = this.#store = this.#view = this.#draft = void 0;
      this.shadowRoot.replaceChildren();
    }
    #selectLocalizer(formLanguage) {
      const { messages } = this.#properties;
      const requestedTags = [this.lang, formLanguage, document.documentElement.lang, ...navigator.languages].flatMap(
        (tag) => parseLanguageTag(tag) ?? []
      );
      const getLocale = (tag) => getOwn8(config.locales, tag.split("-")[0]);
      const builtInTag = requestedTags.find(getLocale) ?? Object.keys(config.locales)[0];
      const documentTag = parseLanguageTag(document.documentElement.lang);
      const messagesTag = parseLanguageTag(this.lang) ?? (documentTag && !getLocale(documentTag) && documentTag);
      const language = messages && messagesTag || builtInTag;
      return new Localizer(language, { ...getLocale(builtInTag), ...messages });
    }
    #loadForm(surface, keepsStore, keepsView) {
      let { form: source = { fields: [] }, status = "ready" } = this.#properties;
      const result = status === "ready" ? surface.validateForm?.(source) : void 0;
      if (result) [source, status] = result.success ? [result.form, status] : [{ fields: [] }, "failed"];
      if (!keepsView) this.#localizer = this.#selectLocalizer(source.language);
      const isSinglePage = this.#wasStreamed || this.hasAttribute("compact");
      const form = addRespondentFields(
        { ...source, ...isSinglePage && { presentation: "page" } },
        this.#localizer
      );
      if (keepsStore) this.#store.setForm(form, status);
      else this.#createStore(surface, form, status);
      if (status === "ready") this.#draft?.load(!keepsStore);
      if (result?.success === false)
        queueMicrotask(() => this.#dispatch("formwright-error", { errors: result.errors }));
    }
    #createStore(surface, form, status) {
      const { values, initialAnswers, maxUploadBytes } = this.#properties;
      const draftKey = this.getAttribute("draft-key");
      const isReadOnly = this.hasAttribute("readonly");
      this.#store?.cancelPending();
      this.#store = createFormStore({
        surface: extendSurface(surface),
        form,
        status,
        initialValues: values,
        // In the answered state, a missing answer was left blank, so no default may stand in for it.
        initialAnswers: initialAnswers ? { ...initialAnswers, ...values } : isReadOnly ? values : void 0,
        maxUploadBytes,
        getImpliedValue,
        planSteps: (plannedForm, questions) => planScreens(plannedForm, questions, this.#localizer),
        onValueChange: (path, value, data) => {
          this.#view?.navigation.endGuard();
          this.#view?.renderActions();
          this.#draft?.save();
          this.#dispatch("formwright-change", { path, value, data });
        },
        onSubmit: (data) => this.#dispatchSubmit(data)
      });
      this.#draft = draftKey && !isReadOnly ? new DraftSync(draftKey, this.#store) : void 0;
    }
    async #dispatchSubmit(data) {
      const draft = this.#draft;
      const results = [];
      this.#dispatch("formwright-submit", {
        data,
        respondent: readRespondent(this.#store),
        waitUntil: (result) => void results.push(result)
      });
      const outcomes = await Promise.all(results).catch((error) => {
        console.error(error);
        return [{ message: this.#localizer.formatMessage("submit.failed") }];
      });
      const rejection = outcomes.find((result) => result && (result.errors?.length || result.message !== void 0));
      if (!rejection) draft?.remove();
      return rejection;
    }
    #createView() {
      const properties = this.#properties;
      const isFirstView = !this.#view;
      this.#view = new FormView({
        store: this.#store,
        localizer: this.#localizer,
        host: this,
        controls: properties.controls,
        maxUploadBytes: properties.maxUploadBytes,
        parseHtml: config.parseHtml,
        isReadOnly: this.hasAttribute("readonly"),
        isFullPage: this.hasAttribute("fullpage"),
        onScreenChange: (id, index) => {
          this.#draft?.save();
          this.#dispatch("formwright-step", { id, index });
        }
      });
      this.shadowRoot.replaceChildren(this.#view.element);
      if (isFirstView && this.autofocus) this.#view.focusScreen();
    }
  };
}

// node_modules/dompurify/dist/purify.es.mjs
function _OverloadYield(e, d) {
  this.v = e, this.k = d;
}
function _arrayLikeToArray(r, a) {
  (null == a || a > r.length) && (a = r.length);
  for (var e = 0, n = Array(a); e < a; e++) n[e] = r[e];
  return n;
}
function _iterableToArrayLimit(r, l) {
  var t = null == r ? null : "undefined" != typeof Symbol && r[Symbol.iterator] || r["@@iterator"];
  if (Array.isArray(r) && (null == t || t === ("undefined" != typeof Symbol && [][Symbol.iterator]) || t === []["@@iterator"])) return r;
  if (null != t) {
    var e, n, i, a, o = [], u = true, f = false;
    try {
      if (i = (t = t.call(r)).next, 0 === l) {
        if (Object(t) !== t) return;
        u = false;
      } else for (; !(u = (e = i.call(t)).done) && (o.push(e.value), o.length !== l); u = true) ;
    } catch (r2) {
      f = true, n = r2;
    } finally {
      try {
        if (!u && null != (a = t.return) && (a = a.call(t), Object(a) !== a)) return;
      } finally {
        if (f) throw n;
      }
    }
    return o;
  }
}
function _nonIterableRest() {
  throw new TypeError("Invalid attempt to destructure non-iterable instance.\nIn order to be iterable, non-array objects must have a [Symbol.iterator]() method.");
}
function _slicedToArray(r, e) {
  return _iterableToArrayLimit(r, e) || _unsupportedIterableToArray(r, e) || _nonIterableRest();
}
function _unsupportedIterableToArray(r, a) {
  if (r) {
    if ("string" == typeof r) return _arrayLikeToArray(r, a);
    var t = {}.toString.call(r).slice(8, -1);
    return "Object" === t && r.constructor && (t = r.constructor.name), "Map" === t || "Set" === t ? Array.from(r) : "Arguments" === t || /^(?:Ui|I)nt(?:8|16|32)(?:Clamped)?Array$/.test(t) ? _arrayLikeToArray(r, a) : void 0;
  }
}
function AsyncGenerator(e) {
  var t, n;
  function resume(t2, n2) {
    try {
      var r = e[t2](n2), o = r.value, u = o instanceof _OverloadYield;
      Promise.resolve(u ? o.v : o).then(function(n3) {
        if (u) {
          var i = "return" === t2 && o.k ? t2 : "next";
          if (!o.k || n3.done) return resume(i, n3);
          n3 = e[i](n3).value;
        }
        settle(!!r.done, n3);
      }, function(e2) {
        resume("throw", e2);
      });
    } catch (e2) {
      settle(2, e2);
    }
  }
  function settle(e2, r) {
    2 === e2 ? t.reject(r) : t.resolve({
      value: r,
      done: e2
    }), (t = t.next) ? resume(t.key, t.arg) : n = null;
  }
  this._invoke = function(e2, r) {
    return new Promise(function(o, u) {
      var i = {
        key: e2,
        arg: r,
        resolve: o,
        reject: u,
        next: null
      };
      n ? n = n.next = i : (t = n = i, resume(e2, r));
    });
  }, "function" != typeof e.return && (this.return = void 0);
}
AsyncGenerator.prototype["function" == typeof Symbol && Symbol.asyncIterator || "@@asyncIterator"] = function() {
  return this;
}, AsyncGenerator.prototype.next = function(e) {
  return this._invoke("next", e);
}, AsyncGenerator.prototype.throw = function(e) {
  return this._invoke("throw", e);
}, AsyncGenerator.prototype.return = function(e) {
  return this._invoke("return", e);
};
var entries = Object.entries;
var objectKeys = Object.keys;
var setPrototypeOf = Object.setPrototypeOf;
var getPrototypeOf = Object.getPrototypeOf;
var getOwnPropertyDescriptor = Object.getOwnPropertyDescriptor;
var freeze = Object.freeze;
var seal = Object.seal;
var create = Object.create;
var apply = Reflect.apply;
var construct = Reflect.construct;
var NODE_TYPE = {
  element: 1,
  text: 3,
  processingInstruction: 7,
  comment: 8,
  document: 9,
  documentFragment: 11
};
var arrayForEach = unapply(Array.prototype.forEach);
var arrayLastIndexOf = unapply(Array.prototype.lastIndexOf);
var arrayPop = unapply(Array.prototype.pop);
var arrayPush = unapply(Array.prototype.push);
var arraySlice = unapply(Array.prototype.slice);
var arraySplice = unapply(Array.prototype.splice);
var arrayIsArray = Array.isArray;
var setCreate = unconstruct(Set);
var setAdd = unapply(Set.prototype.add);
var setHas = unapply(Set.prototype.has);
var setDelete = unapply(Set.prototype.delete);
var mapCreate = unconstruct(Map);
var mapGet = unapply(Map.prototype.get);
var mapSet = unapply(Map.prototype.set);
var stringToLowerCase = unapply(String.prototype.toLowerCase);
var stringToString = unapply(String.prototype.toString);
var stringMatch = unapply(String.prototype.match);
var stringReplace = unapply(String.prototype.replace);
var stringIndexOf = unapply(String.prototype.indexOf);
var stringTrim = unapply(String.prototype.trim);
var numberToString = unapply(Number.prototype.toString);
var booleanToString = unapply(Boolean.prototype.toString);
var bigintToString = typeof BigInt === "undefined" ? null : unapply(BigInt.prototype.toString);
var symbolToString = typeof Symbol === "undefined" ? null : unapply(Symbol.prototype.toString);
var objectHasOwnProperty = unapply(Object.prototype.hasOwnProperty);
var objectToString = unapply(Object.prototype.toString);
var regExpTestRaw = RegExp.prototype.test;
var regExpTest = function regExpTest2(regExp, value) {
  if (regExp instanceof RegExp) regExp.lastIndex = 0;
  return apply(regExpTestRaw, regExp, [value]);
};
var typeErrorCreate = unconstruct(TypeError);
function unapply(func) {
  return function(thisArg) {
    for (var _len = arguments.length, args = new Array(_len > 1 ? _len - 1 : 0), _key = 1; _key < _len; _key++) args[_key - 1] = arguments[_key];
    return apply(func, thisArg, args);
  };
}
function unconstruct(Func) {
  return function() {
    for (var _len2 = arguments.length, args = new Array(_len2), _key2 = 0; _key2 < _len2; _key2++) args[_key2] = arguments[_key2];
    return construct(Func, args);
  };
}
function addToSet(set, array) {
  let transformCaseFunc = arguments.length > 2 && arguments[2] !== void 0 ? arguments[2] : stringToLowerCase;
  setPrototypeOf(set, null);
  if (!arrayIsArray(array)) return set;
  let l = array.length;
  while (l--) {
    const element = array[l];
    set[typeof element === "string" ? transformCaseFunc(element) : element] = true;
  }
  return set;
}
function cleanArray(array) {
  const copy = [];
  for (let index = 0; index < array.length; index++) copy[index] = objectHasOwnProperty(array, index) ? array[index] : null;
  return copy;
}
function clone(object) {
  const newObject = create(null);
  for (const _ref of entries(object)) {
    var _ref2 = _slicedToArray(_ref, 2);
    const property = _ref2[0];
    const value = _ref2[1];
    if (arrayIsArray(value)) newObject[property] = cleanArray(value);
    else if (value && typeof value === "object" && value.constructor === Object) newObject[property] = clone(value);
    else newObject[property] = value;
  }
  return newObject;
}
function cloneSet(set) {
  const newSet = create(null);
  const keys = objectKeys(set);
  let l = keys.length;
  while (l--) newSet[keys[l]] = set[keys[l]];
  return newSet;
}
function stringifyValue2(value) {
  switch (typeof value) {
    case "string":
      return value;
    case "number":
      return numberToString(value);
    case "boolean":
      return booleanToString(value);
    case "bigint":
      return bigintToString ? bigintToString(value) : "0";
    case "symbol":
      return symbolToString ? symbolToString(value) : "Symbol()";
    case "undefined":
      return objectToString(value);
    case "function":
    case "object": {
      if (value === null) return objectToString(value);
      const valueAsRecord = value;
      const valueToString = lookupGetter(valueAsRecord, "toString");
      if (typeof valueToString === "function") {
        const stringified = valueToString(valueAsRecord);
        return typeof stringified === "string" ? stringified : objectToString(stringified);
      }
      return objectToString(value);
    }
    default:
      return objectToString(value);
  }
}
function lookupGetter(object, prop) {
  while (object !== null) {
    const desc = getOwnPropertyDescriptor(object, prop);
    if (desc) {
      if (desc.get) return unapply(desc.get);
      if (typeof desc.value === "function") return unapply(desc.value);
    }
    object = getPrototypeOf(object);
  }
  function fallbackValue() {
    return null;
  }
  return fallbackValue;
}
function lookupAccessor(object, prop) {
  while (object !== null) {
    const desc = getOwnPropertyDescriptor(object, prop);
    if (desc) return desc.get ? unapply(desc.get) : null;
    object = getPrototypeOf(object);
  }
  return null;
}
function isRegex(value) {
  if (!value) return false;
  try {
    regExpTest(value, "");
    return true;
  } catch (_unused) {
    return false;
  }
}
var html$1 = freeze([
  "a",
  "abbr",
  "acronym",
  "address",
  "area",
  "article",
  "aside",
  "audio",
  "b",
  "bdi",
  "bdo",
  "big",
  "blink",
  "blockquote",
  "body",
  "br",
  "button",
  "canvas",
  "caption",
  "center",
  "cite",
  "code",
  "col",
  "colgroup",
  "content",
  "data",
  "datalist",
  "dd",
  "decorator",
  "del",
  "details",
  "dfn",
  "dialog",
  "dir",
  "div",
  "dl",
  "dt",
  "element",
  "em",
  "fieldset",
  "figcaption",
  "figure",
  "font",
  "footer",
  "form",
  "h1",
  "h2",
  "h3",
  "h4",
  "h5",
  "h6",
  "head",
  "header",
  "hgroup",
  "hr",
  "html",
  "i",
  "img",
  "input",
  "ins",
  "kbd",
  "label",
  "legend",
  "li",
  "main",
  "map",
  "mark",
  "marquee",
  "menu",
  "menuitem",
  "meter",
  "nav",
  "nobr",
  "ol",
  "optgroup",
  "option",
  "output",
  "p",
  "picture",
  "pre",
  "progress",
  "q",
  "rp",
  "rt",
  "ruby",
  "s",
  "samp",
  "search",
  "section",
  "select",
  "shadow",
  "slot",
  "small",
  "source",
  "spacer",
  "span",
  "strike",
  "strong",
  "style",
  "sub",
  "summary",
  "sup",
  "table",
  "tbody",
  "td",
  "template",
  "textarea",
  "tfoot",
  "th",
  "thead",
  "time",
  "tr",
  "track",
  "tt",
  "u",
  "ul",
  "var",
  "video",
  "wbr"
]);
var svg$1 = freeze([
  "svg",
  "a",
  "altglyph",
  "altglyphdef",
  "altglyphitem",
  "animatecolor",
  "animatemotion",
  "animatetransform",
  "circle",
  "clippath",
  "defs",
  "desc",
  "ellipse",
  "filter",
  "font",
  "g",
  "glyph",
  "glyphref",
  "hkern",
  "image",
  "line",
  "lineargradient",
  "marker",
  "mask",
  "metadata",
  "mpath",
  "path",
  "pattern",
  "polygon",
  "polyline",
  "radialgradient",
  "rect",
  "stop",
  "style",
  "switch",
  "symbol",
  "text",
  "textpath",
  "title",
  "tref",
  "tspan",
  "view",
  "vkern"
]);
var svgFilters = freeze([
  "feBlend",
  "feColorMatrix",
  "feComponentTransfer",
  "feComposite",
  "feConvolveMatrix",
  "feDiffuseLighting",
  "feDisplacementMap",
  "feDistantLight",
  "feDropShadow",
  "feFlood",
  "feFuncA",
  "feFuncB",
  "feFuncG",
  "feFuncR",
  "feGaussianBlur",
  "feImage",
  "feMerge",
  "feMergeNode",
  "feMorphology",
  "feOffset",
  "fePointLight",
  "feSpecularLighting",
  "feSpotLight",
  "feTile",
  "feTurbulence"
]);
var svgDisallowed = freeze([
  "animate",
  "color-profile",
  "cursor",
  "discard",
  "font-face",
  "font-face-format",
  "font-face-name",
  "font-face-src",
  "font-face-uri",
  "foreignobject",
  "hatch",
  "hatchpath",
  "mesh",
  "meshgradient",
  "meshpatch",
  "meshrow",
  "missing-glyph",
  "script",
  "set",
  "solidcolor",
  "unknown",
  "use"
]);
var mathMl$1 = freeze([
  "math",
  "menclose",
  "merror",
  "mfenced",
  "mfrac",
  "mglyph",
  "mi",
  "mlabeledtr",
  "mmultiscripts",
  "mn",
  "mo",
  "mover",
  "mpadded",
  "mphantom",
  "mroot",
  "mrow",
  "ms",
  "mspace",
  "msqrt",
  "mstyle",
  "msub",
  "msup",
  "msubsup",
  "mtable",
  "mtd",
  "mtext",
  "mtr",
  "munder",
  "munderover",
  "mprescripts"
]);
var mathMlDisallowed = freeze([
  "maction",
  "maligngroup",
  "malignmark",
  "mlongdiv",
  "mscarries",
  "mscarry",
  "msgroup",
  "mstack",
  "msline",
  "msrow",
  "semantics",
  "annotation",
  "annotation-xml",
  "none"
]);
var text = freeze(["#text"]);
var html = freeze([
  "accept",
  "action",
  "align",
  "alt",
  "autocapitalize",
  "autocomplete",
  "autopictureinpicture",
  "autoplay",
  "background",
  "bgcolor",
  "border",
  "capture",
  "cellpadding",
  "cellspacing",
  "checked",
  "cite",
  "class",
  "clear",
  "color",
  "cols",
  "colspan",
  "command",
  "commandfor",
  "controls",
  "controlslist",
  "coords",
  "crossorigin",
  "datetime",
  "decoding",
  "default",
  "dir",
  "disabled",
  "disablepictureinpicture",
  "disableremoteplayback",
  "download",
  "draggable",
  "enctype",
  "enterkeyhint",
  "exportparts",
  "face",
  "for",
  "headers",
  "height",
  "hidden",
  "high",
  "href",
  "hreflang",
  "id",
  "inert",
  "inputmode",
  "integrity",
  "ismap",
  "kind",
  "label",
  "lang",
  "list",
  "loading",
  "loop",
  "low",
  "max",
  "maxlength",
  "media",
  "method",
  "min",
  "minlength",
  "multiple",
  "muted",
  "name",
  "nonce",
  "noshade",
  "novalidate",
  "nowrap",
  "open",
  "optimum",
  "part",
  "pattern",
  "placeholder",
  "playsinline",
  "popover",
  "popovertarget",
  "popovertargetaction",
  "poster",
  "preload",
  "pubdate",
  "radiogroup",
  "readonly",
  "rel",
  "required",
  "rev",
  "reversed",
  "role",
  "rows",
  "rowspan",
  "spellcheck",
  "scope",
  "selected",
  "shape",
  "size",
  "sizes",
  "slot",
  "span",
  "srclang",
  "start",
  "src",
  "srcset",
  "step",
  "style",
  "summary",
  "tabindex",
  "title",
  "translate",
  "type",
  "usemap",
  "valign",
  "value",
  "width",
  "wrap",
  "xmlns"
]);
var svg = freeze([
  "accent-height",
  "accumulate",
  "additive",
  "alignment-baseline",
  "amplitude",
  "ascent",
  "attributename",
  "attributetype",
  "azimuth",
  "basefrequency",
  "baseline-shift",
  "begin",
  "bias",
  "by",
  "class",
  "clip",
  "clippathunits",
  "clip-path",
  "clip-rule",
  "color",
  "color-interpolation",
  "color-interpolation-filters",
  "color-profile",
  "color-rendering",
  "cx",
  "cy",
  "d",
  "dx",
  "dy",
  "diffuseconstant",
  "direction",
  "display",
  "divisor",
  "dominant-baseline",
  "dur",
  "edgemode",
  "elevation",
  "end",
  "exponent",
  "fill",
  "fill-opacity",
  "fill-rule",
  "filter",
  "filterunits",
  "flood-color",
  "flood-opacity",
  "font-family",
  "font-size",
  "font-size-adjust",
  "font-stretch",
  "font-style",
  "font-variant",
  "font-weight",
  "fx",
  "fy",
  "g1",
  "g2",
  "glyph-name",
  "glyphref",
  "gradientunits",
  "gradienttransform",
  "height",
  "href",
  "id",
  "image-rendering",
  "in",
  "in2",
  "intercept",
  "k",
  "k1",
  "k2",
  "k3",
  "k4",
  "kerning",
  "keypoints",
  "keysplines",
  "keytimes",
  "lang",
  "lengthadjust",
  "letter-spacing",
  "kernelmatrix",
  "kernelunitlength",
  "lighting-color",
  "local",
  "marker-end",
  "marker-mid",
  "marker-start",
  "markerheight",
  "markerunits",
  "markerwidth",
  "maskcontentunits",
  "maskunits",
  "max",
  "mask",
  "mask-type",
  "media",
  "method",
  "mode",
  "min",
  "name",
  "numoctaves",
  "offset",
  "operator",
  "opacity",
  "order",
  "orient",
  "orientation",
  "origin",
  "overflow",
  "paint-order",
  "path",
  "pathlength",
  "patterncontentunits",
  "patterntransform",
  "patternunits",
  "pointer-events",
  "points",
  "preservealpha",
  "preserveaspectratio",
  "primitiveunits",
  "r",
  "rx",
  "ry",
  "radius",
  "refx",
  "refy",
  "repeatcount",
  "repeatdur",
  "restart",
  "result",
  "rotate",
  "scale",
  "seed",
  "shape-rendering",
  "slope",
  "specularconstant",
  "specularexponent",
  "spreadmethod",
  "startoffset",
  "stddeviation",
  "stitchtiles",
  "stop-color",
  "stop-opacity",
  "stroke-dasharray",
  "stroke-dashoffset",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-miterlimit",
  "stroke-opacity",
  "stroke",
  "stroke-width",
  "style",
  "surfacescale",
  "systemlanguage",
  "tabindex",
  "tablevalues",
  "targetx",
  "targety",
  "transform",
  "transform-origin",
  "text-anchor",
  "text-decoration",
  "text-orientation",
  "text-rendering",
  "textlength",
  "type",
  "u1",
  "u2",
  "unicode",
  "values",
  "vector-effect",
  "viewbox",
  "visibility",
  "version",
  "vert-adv-y",
  "vert-origin-x",
  "vert-origin-y",
  "width",
  "word-spacing",
  "wrap",
  "writing-mode",
  "xchannelselector",
  "ychannelselector",
  "x",
  "x1",
  "x2",
  "xmlns",
  "y",
  "y1",
  "y2",
  "z",
  "zoomandpan"
]);
var mathMl = freeze([
  "accent",
  "accentunder",
  "align",
  "bevelled",
  "close",
  "columnalign",
  "columnlines",
  "columnspacing",
  "columnspan",
  "denomalign",
  "depth",
  "dir",
  "display",
  "displaystyle",
  "encoding",
  "fence",
  "frame",
  "height",
  "href",
  "id",
  "largeop",
  "length",
  "linethickness",
  "lquote",
  "lspace",
  "mathbackground",
  "mathcolor",
  "mathsize",
  "mathvariant",
  "maxsize",
  "minsize",
  "movablelimits",
  "notation",
  "numalign",
  "open",
  "rowalign",
  "rowlines",
  "rowspacing",
  "rowspan",
  "rspace",
  "rquote",
  "scriptlevel",
  "scriptminsize",
  "scriptsizemultiplier",
  "selection",
  "separator",
  "separators",
  "stretchy",
  "subscriptshift",
  "supscriptshift",
  "symmetric",
  "voffset",
  "width",
  "xmlns"
]);
var xml = freeze([
  "xlink:href",
  "xml:id",
  "xlink:title",
  "xml:space",
  "xmlns:xlink"
]);
var MUSTACHE_EXPR = seal(/{{[\w\W]*|^[\w\W]*}}/g);
var ERB_EXPR = seal(/<%[\w\W]*|^[\w\W]*%>/g);
var TMPLIT_EXPR = seal(/\${[\w\W]*/g);
var TMPL_MARKER = seal(/{{|}}|\${|<%|%>/);
var TMPL_MARKER_TRAILING = seal(/[{}%$<]+$/g);
var NON_WHITESPACE = seal(/[^\t\n\f\r ]/);
var NUL = seal(/\u0000/g);
var DATA_ATTR = seal(/^data-[\-\w.\u00B7-\uFFFF]+$/);
var ARIA_ATTR = seal(/^aria-[\-\w]+$/);
var IS_ALLOWED_URI = seal(/^(?:(?:(?:f|ht)tps?|mailto|tel|callto|sms|cid|xmpp|matrix):|[^a-z]|[a-z+.\-]+(?:[^a-z+.\-:]|$))/i);
var IS_SCRIPT_OR_DATA = seal(/^(?:\w+script|data):/i);
var ATTR_WHITESPACE = seal(/[\u0000-\u0020\u00A0\u1680\u180E\u2000-\u2029\u205F\u3000]/g);
var DOCTYPE_NAME = seal(/^html$/i);
var CUSTOM_ELEMENT = seal(/^[a-z][.\w]*(-[.\w]+)+$/i);
var ELEMENT_MARKUP_PROBE = seal(/<[/\w!]/g);
var COMMENT_MARKUP_PROBE = seal(/<[/\w]/g);
var COMMENT_UNSAFE = seal(/<[/\w]|^-?>|--!?>|<!-$/g);
var FALLBACK_TAG_CLOSE = seal(/<\/no(script|embed|frames)/i);
var SELF_CLOSING_TAG = seal(/\/>/i);
var ATTR_VALUE_BREAKOUT = seal(/((--!?|])>)|<\/(style|script|title|xmp|textarea|noscript|iframe|noembed|noframes)/i);
var LEADING_WHITESPACE = seal(/^[\r\n\t ]+/);
var TMPL_NAME_CHARS = seal(/[{}$%<]/);
function createInPlaceSanitizer(env) {
  const getAttributes = env.getAttributes, getAttributeNode = env.getAttributeNode, getChildNodes = env.getChildNodes, getLastChild = env.getLastChild, getPreviousSibling = env.getPreviousSibling, getParentNode = env.getParentNode, getShadowRoot = env.getShadowRoot, removeChild = env.removeChild, MutationObserver = env.MutationObserver, readNodeType = env.readNodeType, readNodeName = env.readNodeName, isDocumentFragment = env.isDocumentFragment, stripAttributeNode = env.stripAttributeNode, isPatchLinkageAttribute = env.isPatchLinkageAttribute, transformCase = env.transformCase, isAllowedAttribute = env.isAllowedAttribute, isSafeForXml = env.isSafeForXml, getRemoved = env.getRemoved, createNodeIterator = env.createNodeIterator, sanitizeNode = env.sanitizeNode, runShadowNodeHooks = env.runShadowNodeHooks;
  let visitedNodes = null;
  let returnCounts = null;
  const saveTracking = function saveTracking2() {
    return {
      visitedNodes,
      returnCounts
    };
  };
  const startTracking = function startTracking2() {
    visitedNodes = setCreate();
    returnCounts = mapCreate();
  };
  const restoreTracking = function restoreTracking2(saved) {
    visitedNodes = saved.visitedNodes;
    returnCounts = saved.returnCounts;
  };
  const walkTree = function walkTree2(root, visit) {
    let intoShadow = arguments.length > 2 && arguments[2] !== void 0 ? arguments[2] : false;
    const stack = [root];
    while (stack.length > 0) {
      const node = stack.pop();
      if (visit(node) === false) continue;
      if (intoShadow && readNodeType(node) === NODE_TYPE.element) {
        const shadowRoot = getShadowRoot(node);
        if (isDocumentFragment(shadowRoot)) stack.push(shadowRoot);
      }
      let child = getLastChild(node);
      while (child) {
        stack.push(child);
        child = getPreviousSibling(child);
      }
    }
  };
  const stripAttributes = function stripAttributes2(element, keepAllowed) {
    const attributes = getAttributes(element);
    if (!attributes) return;
    for (let i = attributes.length - 1; i >= 0; --i) {
      const attribute = attributes[i];
      const name = attribute && attribute.name;
      if (typeof name === "string" && !(keepAllowed && isAllowedAttribute(name))) stripAttributeNode(element, attribute, name);
    }
  };
  const neutralizeSubtree = function neutralizeSubtree2(root) {
    walkTree(root, (node) => {
      if (readNodeType(node) === NODE_TYPE.element) stripAttributes(node, true);
    });
  };
  const removeChildren = function removeChildren2(parent) {
    const childNodes = getChildNodes(parent);
    if (childNodes) arrayForEach(arraySlice(childNodes), (child) => {
      try {
        removeChild(parent, child);
      } catch (_) {
      }
    });
  };
  const neutralizeRoot = function neutralizeRoot2(root) {
    walkTree(root, (node) => {
      if (readNodeType(node) === NODE_TYPE.element) stripAttributes(node, true);
    }, true);
    removeChildren(root);
    if (readNodeType(root) === NODE_TYPE.element) {
      stripAttributes(root, false);
      const shadowRoot = getShadowRoot(root);
      if (isDocumentFragment(shadowRoot)) removeChildren(shadowRoot);
    }
  };
  const collectLiveNodes = function collectLiveNodes2(root) {
    const nodes = [];
    walkTree(root, (node) => {
      nodes.push(node);
    }, true);
    return nodes;
  };
  const observeMirrorTargets = function observeMirrorTargets2(before) {
    let observer = null;
    if (!MutationObserver) return observer;
    arrayForEach(before, (node) => {
      if (readNodeType(node) === NODE_TYPE.element && transformCase(readNodeName(node)) === "selectedcontent") {
        observer = observer || new MutationObserver(() => void 0);
        observer.observe(node, { childList: true });
      }
    });
    return observer;
  };
  const neutralizeMirrorCopies = function neutralizeMirrorCopies2(observer) {
    arrayForEach(observer.takeRecords(), (record) => {
      arrayForEach(record.addedNodes, neutralizeSubtree);
      arrayForEach(record.removedNodes, neutralizeSubtree);
    });
    observer.disconnect();
  };
  const neutralizeEscapedElements = function neutralizeEscapedElements2(root, before) {
    const reachable = setCreate();
    arrayForEach(collectLiveNodes(root), (node) => {
      if (readNodeType(node) === NODE_TYPE.element) setAdd(reachable, node);
    });
    arrayForEach(before, (node) => {
      if (readNodeType(node) === NODE_TYPE.element && !setHas(reachable, node)) stripAttributes(node, true);
    });
  };
  const neutralizeDiscarded = function neutralizeDiscarded2(root, before) {
    let rootRemoved = false;
    arrayForEach(getRemoved(), (entry) => {
      if (objectHasOwnProperty(entry, "element")) {
        const element = entry.element;
        rootRemoved = rootRemoved || element === root;
        neutralizeSubtree(element);
      }
    });
    neutralizeEscapedElements(root, before);
    return rootRemoved;
  };
  const failClosed = function failClosed2(root, before) {
    neutralizeRoot(root);
    neutralizeDiscarded(root, before);
  };
  const MAX_UNVISITED_ROUNDS = 8;
  const TREE_KEPT_CHANGING = "the tree kept changing during in-place sanitization; refusing to return it";
  const markVisited = function markVisited2(node) {
    if (!visitedNodes) return;
    setAdd(visitedNodes, node);
    const returns = mapGet(returnCounts, node);
    if (returns === void 0) return;
    if (returns >= MAX_UNVISITED_ROUNDS) throw typeErrorCreate(TREE_KEPT_CHANGING);
    mapSet(returnCounts, node, returns + 1);
  };
  const unmarkVisited = function unmarkVisited2(node) {
    if (!visitedNodes) return;
    setDelete(visitedNodes, node);
    if (mapGet(returnCounts, node) === void 0) mapSet(returnCounts, node, 0);
  };
  const sanitizeUnvisitedIn = function sanitizeUnvisitedIn2(container, inShadow, root, original) {
    const iterator = createNodeIterator(container);
    let node;
    while (node = iterator.nextNode()) {
      if (!setHas(original, node) || setHas(visitedNodes, node)) continue;
      if (inShadow) runShadowNodeHooks(node);
      sanitizeNode(node, root);
    }
  };
  return {
    saveTracking,
    startTracking,
    restoreTracking,
    markVisited,
    unmarkVisited,
    neutralizeSubtree,
    neutralizePatchLinkage: function neutralizePatchLinkage(root) {
      if (!isSafeForXml()) return;
      walkTree(root, (node) => {
        const nodeType = readNodeType(node);
        if (nodeType === NODE_TYPE.processingInstruction || nodeType === NODE_TYPE.comment && regExpTest(COMMENT_MARKUP_PROBE, node.data)) {
          const parentNode = node === root ? null : getParentNode(node);
          if (parentNode) {
            arrayPush(getRemoved(), { element: node });
            removeChild(parentNode, node);
          }
          return false;
        }
        if (nodeType === NODE_TYPE.element) {
          const element = node;
          const patchsrc = getAttributeNode(element, "patchsrc");
          if (patchsrc) stripAttributeNode(element, patchsrc, "patchsrc");
          const linkage = getAttributeNode(element, "for");
          if (linkage && isPatchLinkageAttribute("for", transformCase(readNodeName(node)))) stripAttributeNode(element, linkage, "for");
        }
        return true;
      });
    },
    collectLiveNodes,
    observeMirrorTargets,
    neutralizeMirrorCopies,
    sanitizeUnvisitedNodes: function sanitizeUnvisitedNodes(root, before) {
      const visited = visitedNodes;
      let original = null;
      const getOriginal = () => {
        if (!original) {
          original = setCreate();
          arrayForEach(before, (beforeNode) => {
            setAdd(original, beforeNode);
          });
        }
        return original;
      };
      for (let round = 0; ; round++) {
        const live = collectLiveNodes(root);
        const containers = [root];
        let pending = false;
        arrayForEach(live, (node) => {
          if (readNodeType(node) === NODE_TYPE.documentFragment) arrayPush(containers, node);
          else if (!pending && !setHas(visited, node)) pending = setHas(getOriginal(), node);
        });
        if (!pending) return;
        if (round >= MAX_UNVISITED_ROUNDS) throw typeErrorCreate(TREE_KEPT_CHANGING);
        arrayForEach(containers, (container, index) => {
          sanitizeUnvisitedIn(container, index > 0, root, getOriginal());
        });
      }
    },
    neutralizeDiscarded,
    failClosed
  };
}
var LITERAL_TEXT_ELEMENTS = freeze(addToSet({}, [
  "style",
  "script",
  "xmp",
  "iframe",
  "noembed",
  "noframes",
  "plaintext",
  "noscript"
]));
var ESCAPABLE_TEXT_ELEMENTS = freeze(addToSet({}, ["textarea", "title"]));
var VOID_ELEMENTS = freeze(addToSet({}, [
  "area",
  "base",
  "basefont",
  "bgsound",
  "br",
  "col",
  "embed",
  "frame",
  "hr",
  "img",
  "input",
  "keygen",
  "link",
  "meta",
  "param",
  "source",
  "track",
  "wbr"
]));
var getGlobal = function getGlobal2() {
  return typeof window === "undefined" ? null : window;
};
var _createTrustedTypesPolicy = function _createTrustedTypesPolicy2(trustedTypes, purifyHostElement) {
  if (typeof trustedTypes !== "object" || typeof trustedTypes.createPolicy !== "function") return null;
  let suffix = null;
  const ATTR_NAME = "data-tt-policy-suffix";
  if (purifyHostElement && purifyHostElement.hasAttribute(ATTR_NAME)) suffix = purifyHostElement.getAttribute(ATTR_NAME);
  const policyName = "dompurify" + (suffix ? "#" + suffix : "");
  try {
    return trustedTypes.createPolicy(policyName, {
      createHTML(html2) {
        return html2;
      },
      createScriptURL(scriptUrl) {
        return scriptUrl;
      }
    });
  } catch (_) {
    console.warn("TrustedTypes policy " + policyName + " could not be created.");
    return null;
  }
};
var _createHooksMap = function _createHooksMap2() {
  return {
    afterSanitizeAttributes: [],
    afterSanitizeElements: [],
    afterSanitizeShadowDOM: [],
    beforeSanitizeAttributes: [],
    beforeSanitizeElements: [],
    beforeSanitizeShadowDOM: [],
    uponSanitizeAttribute: [],
    uponSanitizeElement: [],
    uponSanitizeShadowNode: []
  };
};
var _resolveSetOption = function _resolveSetOption2(cfg, key, fallback, options) {
  const base = objectHasOwnProperty(options, "base") ? options.base : null;
  return objectHasOwnProperty(cfg, key) && arrayIsArray(cfg[key]) ? addToSet(base ? cloneSet(base) : {}, cfg[key], options.transform) : fallback;
};
var _resolveObjectOption = function _resolveObjectOption2(cfg, key, fallback) {
  const value = objectHasOwnProperty(cfg, key) ? cfg[key] : void 0;
  return value && typeof value === "object" ? clone(value) : fallback;
};
function createDOMPurify() {
  let window2 = arguments.length > 0 && arguments[0] !== void 0 ? arguments[0] : getGlobal();
  const DOMPurify = (root) => createDOMPurify(root);
  DOMPurify.version = "3.5.3";
  DOMPurify.removed = [];
  if (!window2 || !window2.document || window2.document.nodeType !== NODE_TYPE.document || !window2.Element) {
    DOMPurify.isSupported = false;
    return DOMPurify;
  }
  let document2 = window2.document;
  const originalDocument = document2;
  const HTMLTemplateElement = window2.HTMLTemplateElement, Node2 = window2.Node, Element = window2.Element, NodeFilter = window2.NodeFilter, DOMParser = window2.DOMParser, MutationObserver = window2.MutationObserver, trustedTypes = window2.trustedTypes;
  const ElementPrototype = Element.prototype;
  const removeChild = lookupGetter(ElementPrototype, "removeChild");
  const removeAttributeNode = lookupGetter(ElementPrototype, "removeAttributeNode");
  const getAttributeNode = lookupGetter(ElementPrototype, "getAttributeNode");
  const getNextSibling = lookupGetter(ElementPrototype, "nextSibling");
  const closest = lookupGetter(ElementPrototype, "closest");
  const getChildNodes = lookupGetter(ElementPrototype, "childNodes");
  const getLastChild = lookupGetter(ElementPrototype, "lastChild");
  const getPreviousSibling = lookupGetter(ElementPrototype, "previousSibling");
  const getParentNode = lookupGetter(ElementPrototype, "parentNode");
  const getShadowRoot = lookupGetter(ElementPrototype, "shadowRoot");
  const getAttributes = lookupGetter(ElementPrototype, "attributes");
  const getLocalName = lookupGetter(ElementPrototype, "localName");
  const getNodeType = Node2 && Node2.prototype ? lookupGetter(Node2.prototype, "nodeType") : null;
  const getNodeName = Node2 && Node2.prototype ? lookupGetter(Node2.prototype, "nodeName") : null;
  const getOwnerDocument = Node2 && Node2.prototype ? lookupGetter(Node2.prototype, "ownerDocument") : null;
  const _readNodeType = function _readNodeType2(node) {
    return getNodeType ? getNodeType(node) : node.nodeType;
  };
  const _readNodeName = function _readNodeName2(node) {
    return getNodeName ? getNodeName(node) : node.nodeName;
  };
  const hostScript = originalDocument.currentScript;
  const currentScript = hostScript && getNodeName && stringToLowerCase(getNodeName(hostScript)) === "script" ? hostScript : null;
  const getNamespaceURI = lookupAccessor(ElementPrototype, "namespaceURI");
  const _readNamespaceURI = function _readNamespaceURI2(element) {
    return getNamespaceURI ? getNamespaceURI(element) : element.namespaceURI;
  };
  const _readAttributes = function _readAttributes2(node) {
    return _readNodeType(node) === NODE_TYPE.element ? getAttributes(node) : null;
  };
  if (typeof HTMLTemplateElement === "function") {
    const template = document2.createElement("template");
    if (template.content && template.content.ownerDocument) document2 = template.content.ownerDocument;
  }
  let trustedTypesPolicy;
  let emptyHTML = "";
  let defaultTrustedTypesPolicy;
  let defaultTrustedTypesPolicyResolved = false;
  let IN_TRUSTED_TYPES_POLICY = 0;
  const _assertNotInTrustedTypesPolicy = function _assertNotInTrustedTypesPolicy2() {
    if (IN_TRUSTED_TYPES_POLICY > 0) throw typeErrorCreate('A configured TRUSTED_TYPES_POLICY callback (createHTML or createScriptURL) must not call DOMPurify.sanitize, as that causes infinite recursion. Do not pass a policy whose callbacks wrap DOMPurify as TRUSTED_TYPES_POLICY; see the "DOMPurify and Trusted Types" section of the README.');
  };
  const _callTrustedTypesPolicy = function _callTrustedTypesPolicy2(method, value) {
    _assertNotInTrustedTypesPolicy();
    IN_TRUSTED_TYPES_POLICY++;
    try {
      return trustedTypesPolicy[method](value);
    } finally {
      IN_TRUSTED_TYPES_POLICY--;
    }
  };
  const _createTrustedHTML = function _createTrustedHTML2(html2) {
    return _callTrustedTypesPolicy("createHTML", html2);
  };
  const _createTrustedScriptURL = function _createTrustedScriptURL2(scriptUrl) {
    return _callTrustedTypesPolicy("createScriptURL", scriptUrl);
  };
  const _signOutput = function _signOutput2(html2) {
    return trustedTypesPolicy && RETURN_TRUSTED_TYPE ? _createTrustedHTML(html2) : html2;
  };
  const _getDefaultTrustedTypesPolicy = function _getDefaultTrustedTypesPolicy2() {
    if (!defaultTrustedTypesPolicyResolved) {
      defaultTrustedTypesPolicy = _createTrustedTypesPolicy(trustedTypes, currentScript);
      defaultTrustedTypesPolicyResolved = true;
    }
    return defaultTrustedTypesPolicy;
  };
  const _document = document2, implementation = _document.implementation, createNodeIterator = _document.createNodeIterator, createDocumentFragment = _document.createDocumentFragment, getElementsByTagName = _document.getElementsByTagName;
  const importNode = originalDocument.importNode, createElementNS = originalDocument.createElementNS;
  let hooks = _createHooksMap();
  DOMPurify.isSupported = Boolean(implementation) && typeof implementation.createDocument === "function";
  const MUSTACHE_EXPR$1 = MUSTACHE_EXPR, ERB_EXPR$1 = ERB_EXPR, TMPLIT_EXPR$1 = TMPLIT_EXPR, DATA_ATTR$1 = DATA_ATTR, ARIA_ATTR$1 = ARIA_ATTR, IS_SCRIPT_OR_DATA$1 = IS_SCRIPT_OR_DATA, ATTR_WHITESPACE$1 = ATTR_WHITESPACE, CUSTOM_ELEMENT$1 = CUSTOM_ELEMENT;
  let IS_ALLOWED_URI$1 = IS_ALLOWED_URI;
  let ALLOWED_TAGS = null;
  const DEFAULT_ALLOWED_TAGS = addToSet({}, [
    ...html$1,
    ...svg$1,
    ...svgFilters,
    ...mathMl$1,
    ...text
  ]);
  let ALLOWED_ATTR = null;
  const DEFAULT_ALLOWED_ATTR = addToSet({}, [
    ...html,
    ...svg,
    ...mathMl,
    ...xml
  ]);
  let CUSTOM_ELEMENT_HANDLING = null;
  let FORBID_TAGS = null;
  let FORBID_ATTR = null;
  let extraTagCheck = null;
  let extraAttrCheck = null;
  let ALLOW_ARIA_ATTR = true;
  let ALLOW_DATA_ATTR = true;
  let ALLOW_UNKNOWN_PROTOCOLS = false;
  let ALLOW_SELF_CLOSE_IN_ATTR = true;
  let SAFE_FOR_TEMPLATES = false;
  let SAFE_FOR_XML = true;
  let WHOLE_DOCUMENT = false;
  let SET_CONFIG = false;
  let SET_CONFIG_ALLOWED_TAGS = null;
  let SET_CONFIG_ALLOWED_ATTR = null;
  let FORCE_BODY = false;
  let RETURN_DOM = false;
  let RETURN_DOM_FRAGMENT = false;
  let RETURN_TRUSTED_TYPE = false;
  let SANITIZE_DOM = true;
  let SANITIZE_NAMED_PROPS = false;
  const SANITIZE_NAMED_PROPS_PREFIX = "user-content-";
  let KEEP_CONTENT = true;
  let IN_PLACE = false;
  let SANITIZED_SHADOW_ROOTS = null;
  let USE_PROFILES = false;
  let FORBID_CONTENTS = null;
  const DEFAULT_FORBID_CONTENTS = addToSet({}, [
    "annotation-xml",
    "audio",
    "colgroup",
    "desc",
    "foreignobject",
    "head",
    "iframe",
    "math",
    "mi",
    "mn",
    "mo",
    "ms",
    "mtext",
    "noembed",
    "noframes",
    "noscript",
    "plaintext",
    "script",
    "selectedcontent",
    "style",
    "svg",
    "template",
    "thead",
    "title",
    "video",
    "xmp"
  ]);
  let DATA_URI_TAGS = null;
  const DEFAULT_DATA_URI_TAGS = addToSet({}, [
    "audio",
    "video",
    "img",
    "source",
    "image",
    "track"
  ]);
  let URI_SAFE_ATTRIBUTES = null;
  const DEFAULT_URI_SAFE_ATTRIBUTES = addToSet({}, [
    "alt",
    "class",
    "for",
    "id",
    "label",
    "name",
    "pattern",
    "placeholder",
    "role",
    "summary",
    "title",
    "value",
    "style",
    "xmlns"
  ]);
  const MATHML_NAMESPACE = "http://www.w3.org/1998/Math/MathML";
  const SVG_NAMESPACE2 = "http://www.w3.org/2000/svg";
  const HTML_NAMESPACE = "http://www.w3.org/1999/xhtml";
  let NAMESPACE = HTML_NAMESPACE;
  let ALLOWED_NAMESPACES = null;
  const DEFAULT_ALLOWED_NAMESPACES = addToSet({}, [
    MATHML_NAMESPACE,
    SVG_NAMESPACE2,
    HTML_NAMESPACE
  ], stringToString);
  const DEFAULT_MATHML_TEXT_INTEGRATION_POINTS = freeze(addToSet({}, [
    "mi",
    "mo",
    "mn",
    "ms",
    "mtext"
  ]));
  let MATHML_TEXT_INTEGRATION_POINTS = null;
  const DEFAULT_HTML_INTEGRATION_POINTS = freeze(addToSet({}, ["annotation-xml"]));
  let HTML_INTEGRATION_POINTS = null;
  const DEFAULT_CUSTOM_ELEMENT_HANDLING = freeze(create(null));
  const COMMON_SVG_AND_HTML_ELEMENTS = addToSet({}, [
    "title",
    "style",
    "font",
    "a",
    "script"
  ]);
  let PARSER_MEDIA_TYPE = null;
  const SUPPORTED_PARSER_MEDIA_TYPES = ["application/xhtml+xml", "text/html"];
  const DEFAULT_PARSER_MEDIA_TYPE = "text/html";
  let transformCaseFunc = null;
  let CONFIG = null;
  let ACTIVE_CONFIG = null;
  const formElement = document2.createElement("form");
  const isRegexOrFunction = function isRegexOrFunction2(testValue) {
    return testValue instanceof RegExp || testValue instanceof Function;
  };
  const _parseConfig = function _parseConfig2() {
    let cfg = arguments.length > 0 && arguments[0] !== void 0 ? arguments[0] : {};
    if (!cfg || typeof cfg !== "object") cfg = {};
    cfg = clone(cfg);
    PARSER_MEDIA_TYPE = SUPPORTED_PARSER_MEDIA_TYPES.indexOf(cfg.PARSER_MEDIA_TYPE) === -1 ? DEFAULT_PARSER_MEDIA_TYPE : cfg.PARSER_MEDIA_TYPE;
    transformCaseFunc = PARSER_MEDIA_TYPE === "application/xhtml+xml" ? stringToString : stringToLowerCase;
    ALLOWED_TAGS = _resolveSetOption(cfg, "ALLOWED_TAGS", DEFAULT_ALLOWED_TAGS, { transform: transformCaseFunc });
    ALLOWED_ATTR = _resolveSetOption(cfg, "ALLOWED_ATTR", DEFAULT_ALLOWED_ATTR, { transform: transformCaseFunc });
    ALLOWED_NAMESPACES = _resolveSetOption(cfg, "ALLOWED_NAMESPACES", DEFAULT_ALLOWED_NAMESPACES, { transform: stringToString });
    URI_SAFE_ATTRIBUTES = _resolveSetOption(cfg, "ADD_URI_SAFE_ATTR", DEFAULT_URI_SAFE_ATTRIBUTES, {
      transform: transformCaseFunc,
      base: DEFAULT_URI_SAFE_ATTRIBUTES
    });
    DATA_URI_TAGS = _resolveSetOption(cfg, "ADD_DATA_URI_TAGS", DEFAULT_DATA_URI_TAGS, {
      transform: transformCaseFunc,
      base: DEFAULT_DATA_URI_TAGS
    });
    FORBID_CONTENTS = _resolveSetOption(cfg, "FORBID_CONTENTS", DEFAULT_FORBID_CONTENTS, { transform: transformCaseFunc });
    FORBID_TAGS = _resolveSetOption(cfg, "FORBID_TAGS", create(null), { transform: transformCaseFunc });
    FORBID_ATTR = _resolveSetOption(cfg, "FORBID_ATTR", create(null), { transform: transformCaseFunc });
    USE_PROFILES = objectHasOwnProperty(cfg, "USE_PROFILES") ? cfg.USE_PROFILES && typeof cfg.USE_PROFILES === "object" ? clone(cfg.USE_PROFILES) : cfg.USE_PROFILES : false;
    ALLOW_ARIA_ATTR = cfg.ALLOW_ARIA_ATTR !== false;
    ALLOW_DATA_ATTR = cfg.ALLOW_DATA_ATTR !== false;
    ALLOW_UNKNOWN_PROTOCOLS = cfg.ALLOW_UNKNOWN_PROTOCOLS || false;
    ALLOW_SELF_CLOSE_IN_ATTR = cfg.ALLOW_SELF_CLOSE_IN_ATTR !== false;
    SAFE_FOR_TEMPLATES = cfg.SAFE_FOR_TEMPLATES || false;
    SAFE_FOR_XML = cfg.SAFE_FOR_XML !== false;
    WHOLE_DOCUMENT = cfg.WHOLE_DOCUMENT || false;
    RETURN_DOM = cfg.RETURN_DOM || false;
    RETURN_DOM_FRAGMENT = cfg.RETURN_DOM_FRAGMENT || false;
    RETURN_TRUSTED_TYPE = cfg.RETURN_TRUSTED_TYPE || false;
    FORCE_BODY = cfg.FORCE_BODY || false;
    SANITIZE_DOM = cfg.SANITIZE_DOM !== false;
    SANITIZE_NAMED_PROPS = cfg.SANITIZE_NAMED_PROPS || false;
    KEEP_CONTENT = cfg.KEEP_CONTENT !== false;
    IN_PLACE = cfg.IN_PLACE || false;
    IS_ALLOWED_URI$1 = isRegex(cfg.ALLOWED_URI_REGEXP) ? cfg.ALLOWED_URI_REGEXP : IS_ALLOWED_URI;
    NAMESPACE = typeof cfg.NAMESPACE === "string" ? cfg.NAMESPACE : HTML_NAMESPACE;
    MATHML_TEXT_INTEGRATION_POINTS = _resolveObjectOption(cfg, "MATHML_TEXT_INTEGRATION_POINTS", DEFAULT_MATHML_TEXT_INTEGRATION_POINTS);
    HTML_INTEGRATION_POINTS = _resolveObjectOption(cfg, "HTML_INTEGRATION_POINTS", DEFAULT_HTML_INTEGRATION_POINTS);
    const customElementHandling = _resolveObjectOption(cfg, "CUSTOM_ELEMENT_HANDLING", DEFAULT_CUSTOM_ELEMENT_HANDLING);
    CUSTOM_ELEMENT_HANDLING = create(null);
    if (objectHasOwnProperty(customElementHandling, "tagNameCheck") && isRegexOrFunction(customElementHandling.tagNameCheck)) CUSTOM_ELEMENT_HANDLING.tagNameCheck = customElementHandling.tagNameCheck;
    if (objectHasOwnProperty(customElementHandling, "attributeNameCheck") && isRegexOrFunction(customElementHandling.attributeNameCheck)) CUSTOM_ELEMENT_HANDLING.attributeNameCheck = customElementHandling.attributeNameCheck;
    if (objectHasOwnProperty(customElementHandling, "allowCustomizedBuiltInElements") && typeof customElementHandling.allowCustomizedBuiltInElements === "boolean") CUSTOM_ELEMENT_HANDLING.allowCustomizedBuiltInElements = customElementHandling.allowCustomizedBuiltInElements;
    seal(CUSTOM_ELEMENT_HANDLING);
    if (SAFE_FOR_TEMPLATES) ALLOW_DATA_ATTR = false;
    if (RETURN_DOM_FRAGMENT) RETURN_DOM = true;
    if (USE_PROFILES) {
      if ((objectHasOwnProperty(cfg, "ALLOWED_TAGS") || objectHasOwnProperty(cfg, "ALLOWED_ATTR")) && typeof console !== "undefined" && typeof console.warn === "function") console.warn("DOMPurify: USE_PROFILES overrides ALLOWED_TAGS and ALLOWED_ATTR. Do not use these options together.");
      ALLOWED_TAGS = addToSet({}, text);
      ALLOWED_ATTR = create(null);
      if (USE_PROFILES.html === true) {
        addToSet(ALLOWED_TAGS, html$1);
        addToSet(ALLOWED_ATTR, html);
      }
      if (USE_PROFILES.svg === true) {
        addToSet(ALLOWED_TAGS, svg$1);
        addToSet(ALLOWED_ATTR, svg);
        addToSet(ALLOWED_ATTR, xml);
      }
      if (USE_PROFILES.svgFilters === true) {
        addToSet(ALLOWED_TAGS, svgFilters);
        addToSet(ALLOWED_ATTR, svg);
        addToSet(ALLOWED_ATTR, xml);
      }
      if (USE_PROFILES.mathMl === true) {
        addToSet(ALLOWED_TAGS, mathMl$1);
        addToSet(ALLOWED_ATTR, mathMl);
        addToSet(ALLOWED_ATTR, xml);
      }
    }
    extraTagCheck = null;
    extraAttrCheck = null;
    if (objectHasOwnProperty(cfg, "ADD_TAGS")) {
      if (typeof cfg.ADD_TAGS === "function") extraTagCheck = cfg.ADD_TAGS;
      else if (arrayIsArray(cfg.ADD_TAGS)) {
        if (ALLOWED_TAGS === DEFAULT_ALLOWED_TAGS) ALLOWED_TAGS = cloneSet(ALLOWED_TAGS);
        addToSet(ALLOWED_TAGS, cfg.ADD_TAGS, transformCaseFunc);
      }
    }
    if (objectHasOwnProperty(cfg, "ADD_ATTR")) {
      if (typeof cfg.ADD_ATTR === "function") extraAttrCheck = cfg.ADD_ATTR;
      else if (arrayIsArray(cfg.ADD_ATTR)) {
        if (ALLOWED_ATTR === DEFAULT_ALLOWED_ATTR) ALLOWED_ATTR = cloneSet(ALLOWED_ATTR);
        addToSet(ALLOWED_ATTR, cfg.ADD_ATTR, transformCaseFunc);
      }
    }
    if (objectHasOwnProperty(cfg, "ADD_FORBID_CONTENTS") && arrayIsArray(cfg.ADD_FORBID_CONTENTS)) {
      if (FORBID_CONTENTS === DEFAULT_FORBID_CONTENTS) FORBID_CONTENTS = cloneSet(FORBID_CONTENTS);
      addToSet(FORBID_CONTENTS, cfg.ADD_FORBID_CONTENTS, transformCaseFunc);
    }
    if (KEEP_CONTENT) ALLOWED_TAGS["#text"] = true;
    if (WHOLE_DOCUMENT) addToSet(ALLOWED_TAGS, [
      "html",
      "head",
      "body"
    ]);
    if (ALLOWED_TAGS.table) {
      ALLOWED_TAGS.tbody = true;
      delete FORBID_TAGS.tbody;
    }
    if (cfg.TRUSTED_TYPES_POLICY) {
      if (typeof cfg.TRUSTED_TYPES_POLICY.createHTML !== "function") throw typeErrorCreate('TRUSTED_TYPES_POLICY configuration option must provide a "createHTML" hook.');
      if (typeof cfg.TRUSTED_TYPES_POLICY.createScriptURL !== "function") throw typeErrorCreate('TRUSTED_TYPES_POLICY configuration option must provide a "createScriptURL" hook.');
      const previousTrustedTypesPolicy = trustedTypesPolicy;
      trustedTypesPolicy = cfg.TRUSTED_TYPES_POLICY;
      try {
        emptyHTML = _createTrustedHTML("");
      } catch (error) {
        trustedTypesPolicy = previousTrustedTypesPolicy;
        throw error;
      }
    } else if (cfg.TRUSTED_TYPES_POLICY === null) {
      trustedTypesPolicy = void 0;
      emptyHTML = "";
    } else {
      if (trustedTypesPolicy === void 0) trustedTypesPolicy = _getDefaultTrustedTypesPolicy();
      if (trustedTypesPolicy && typeof emptyHTML === "string") emptyHTML = _createTrustedHTML("");
    }
    CONFIG = freeze(cfg);
  };
  const ALL_SVG_TAGS = addToSet({}, [
    ...svg$1,
    ...svgFilters,
    ...svgDisallowed
  ]);
  const ALL_MATHML_TAGS = addToSet({}, [...mathMl$1, ...mathMlDisallowed]);
  const _checkSvgNamespace = function _checkSvgNamespace2(tagName, parentNamespace, parentTagName) {
    if (parentNamespace === HTML_NAMESPACE) return tagName === "svg";
    if (parentNamespace === MATHML_NAMESPACE) return tagName === "svg" && (parentTagName === "annotation-xml" || MATHML_TEXT_INTEGRATION_POINTS[parentTagName]);
    return Boolean(ALL_SVG_TAGS[tagName]);
  };
  const _checkMathMlNamespace = function _checkMathMlNamespace2(tagName, parentNamespace, parentTagName) {
    if (parentNamespace === HTML_NAMESPACE) return tagName === "math";
    if (parentNamespace === SVG_NAMESPACE2) return tagName === "math" && HTML_INTEGRATION_POINTS[parentTagName];
    return Boolean(ALL_MATHML_TAGS[tagName]);
  };
  const _checkHtmlNamespace = function _checkHtmlNamespace2(tagName, parentNamespace, parentTagName) {
    if (parentNamespace === SVG_NAMESPACE2 && !HTML_INTEGRATION_POINTS[parentTagName]) return false;
    if (parentNamespace === MATHML_NAMESPACE && !MATHML_TEXT_INTEGRATION_POINTS[parentTagName]) return false;
    return !ALL_MATHML_TAGS[tagName] && (COMMON_SVG_AND_HTML_ELEMENTS[tagName] || !ALL_SVG_TAGS[tagName]);
  };
  const _hasDisallowedLocalName = function _hasDisallowedLocalName2(element) {
    const localName = getLocalName(element);
    if (typeof localName !== "string") return false;
    const localTag = transformCaseFunc(localName);
    if (localTag === transformCaseFunc(_readNodeName(element)) || !DEFAULT_ALLOWED_NAMESPACES[_readNamespaceURI(element)]) return false;
    return Boolean(FORBID_TAGS[localTag] || !ALLOWED_TAGS[localTag] && !(extraTagCheck && extraTagCheck(localTag)));
  };
  const _checkValidNamespace = function _checkValidNamespace2(element) {
    if (_hasDisallowedLocalName(element)) return false;
    const elementNamespace = _readNamespaceURI(element);
    const tagName = stringToLowerCase(_readNodeName(element));
    const parentNode = getParentNode(element);
    let parentNamespace = NAMESPACE;
    let parentTagName = "template";
    if (parentNode && _readNodeType(parentNode) === NODE_TYPE.element) {
      parentNamespace = _readNamespaceURI(parentNode);
      parentTagName = stringToLowerCase(_readNodeName(parentNode));
    }
    if (!ALLOWED_NAMESPACES[elementNamespace]) return false;
    if (elementNamespace === SVG_NAMESPACE2) return _checkSvgNamespace(tagName, parentNamespace, parentTagName);
    if (elementNamespace === MATHML_NAMESPACE) return _checkMathMlNamespace(tagName, parentNamespace, parentTagName);
    if (elementNamespace === HTML_NAMESPACE) return _checkHtmlNamespace(tagName, parentNamespace, parentTagName);
    return PARSER_MEDIA_TYPE === "application/xhtml+xml";
  };
  const _forceRemove = function _forceRemove2(node) {
    arrayPush(DOMPurify.removed, { element: node });
    inPlaceTree.unmarkVisited(node);
    const parentNode = node ? getParentNode(node) : null;
    if (!parentNode) throw typeErrorCreate("a node selected for removal could not be detached from its tree and cannot be safely returned; refusing to sanitize in place");
    removeChild(parentNode, node);
  };
  const _stripAttributeNode = function _stripAttributeNode2(element, attribute, name) {
    try {
      removeAttributeNode(element, attribute);
    } catch (_) {
      try {
        element.removeAttribute(name);
      } catch (_2) {
      }
    }
  };
  const _removeAttribute = function _removeAttribute2(name, element, attr) {
    if (!attr) try {
      attr = getAttributeNode(element, name);
    } catch (_) {
      attr = null;
    }
    arrayPush(DOMPurify.removed, {
      attribute: attr || null,
      from: element
    });
    if (attr) _stripAttributeNode(element, attr, name);
    else try {
      element.removeAttribute(name);
    } catch (_) {
    }
    if (name === "is") {
      if (RETURN_DOM || RETURN_DOM_FRAGMENT) try {
        _forceRemove(element);
      } catch (_) {
      }
      else try {
        element.setAttribute(name, "");
      } catch (_) {
      }
    }
  };
  const _isPatchLinkageAttribute = function _isPatchLinkageAttribute2(lcName, lcTag) {
    if (!SAFE_FOR_XML) return false;
    if (lcName === "patchsrc") return true;
    return lcName === "for" && lcTag !== "label" && lcTag !== "output";
  };
  const inPlaceTree = createInPlaceSanitizer({
    getAttributes,
    getAttributeNode,
    getChildNodes,
    getLastChild,
    getPreviousSibling,
    getParentNode,
    getShadowRoot,
    removeChild,
    MutationObserver,
    readNodeType: _readNodeType,
    readNodeName: _readNodeName,
    isDocumentFragment: (value) => _isDocumentFragment(value),
    stripAttributeNode: _stripAttributeNode,
    isPatchLinkageAttribute: _isPatchLinkageAttribute,
    transformCase: (name) => transformCaseFunc(name),
    isAllowedAttribute: (name) => Boolean(ALLOWED_ATTR[transformCaseFunc(name)]),
    isSafeForXml: () => SAFE_FOR_XML,
    getRemoved: () => DOMPurify.removed,
    createNodeIterator: (root) => _createNodeIterator(root),
    sanitizeNode(node, root) {
      _sanitizeNode(node, root);
    },
    runShadowNodeHooks(node) {
      _executeHooks(hooks.uponSanitizeShadowNode, node, null);
    }
  });
  const _removeForceBodyMarker = function _removeForceBodyMarker2(body) {
    const marker = getChildNodes(body)[0];
    if (marker && stringToLowerCase(_readNodeName(marker)) === "remove") _forceRemove(marker);
  };
  const _initDocument = function _initDocument2(dirty) {
    let doc = null;
    let leadingWhitespace = null;
    if (FORCE_BODY) dirty = "<remove></remove>" + dirty;
    else {
      const matches = stringMatch(dirty, LEADING_WHITESPACE);
      leadingWhitespace = matches && matches[0];
    }
    if (PARSER_MEDIA_TYPE === "application/xhtml+xml" && NAMESPACE === HTML_NAMESPACE) dirty = '<html xmlns="http://www.w3.org/1999/xhtml"><head></head><body>' + dirty + "</body></html>";
    const dirtyPayload = trustedTypesPolicy ? _createTrustedHTML(dirty) : dirty;
    if (NAMESPACE === HTML_NAMESPACE) try {
      doc = new DOMParser().parseFromString(dirtyPayload, PARSER_MEDIA_TYPE);
    } catch (_) {
    }
    if (!doc || !doc.documentElement) {
      doc = implementation.createDocument(NAMESPACE, "template", null);
      try {
        doc.documentElement.innerHTML = dirtyPayload;
      } catch (_) {
      }
    }
    const body = doc.body || doc.documentElement;
    if (FORCE_BODY) _removeForceBodyMarker(body);
    if (dirty && leadingWhitespace) body.insertBefore(document2.createTextNode(leadingWhitespace), body.childNodes[0] || null);
    if (NAMESPACE === HTML_NAMESPACE) return getElementsByTagName.call(doc, WHOLE_DOCUMENT ? "html" : "body")[0];
    return WHOLE_DOCUMENT ? doc.documentElement : body;
  };
  const _createNodeIterator = function _createNodeIterator2(root) {
    let characterDataOnly = arguments.length > 1 && arguments[1] !== void 0 ? arguments[1] : false;
    const doc = getOwnerDocument ? getOwnerDocument(root) : root.ownerDocument;
    return createNodeIterator.call(doc || root, root, (characterDataOnly ? 0 : NodeFilter.SHOW_ELEMENT) | NodeFilter.SHOW_COMMENT | NodeFilter.SHOW_TEXT | NodeFilter.SHOW_PROCESSING_INSTRUCTION | NodeFilter.SHOW_CDATA_SECTION, null);
  };
  const _stripTemplateExpressions = function _stripTemplateExpressions2(value) {
    value = stringReplace(value, MUSTACHE_EXPR$1, " ");
    value = stringReplace(value, ERB_EXPR$1, " ");
    value = stringReplace(value, TMPLIT_EXPR$1, " ");
    return value;
  };
  const _scrubTemplateExpressions2 = function _scrubTemplateExpressions(node) {
    var _node$querySelectorAl;
    _scrubOwnCharacterData(node);
    const templates = (_node$querySelectorAl = node.querySelectorAll) === null || _node$querySelectorAl === void 0 ? void 0 : _node$querySelectorAl.call(node, "template");
    if (templates) arrayForEach(templates, (tmpl) => {
      if (_isDocumentFragment(tmpl.content)) _scrubTemplateExpressions2(tmpl.content);
    });
  };
  const TABLE_STRUCTURE = "table,tbody,thead,tfoot,tr,colgroup";
  const TABLE_PARTS = "caption,col,colgroup,tbody,td,tfoot,th,thead,tr";
  const TABLE_REORDERING_PARTS = "caption caption,caption col,caption colgroup,caption tbody,caption td,caption tfoot,caption th,caption thead,caption tr,td caption,td col,td colgroup,td tbody,td td,td tfoot,td th,td thead,td tr,th caption,th col,th colgroup,th tbody,th td,th tfoot,th th,th thead,th tr";
  const TABLE_ROOTS = addToSet({}, [
    "table",
    "tbody",
    "thead",
    "tfoot",
    "tr",
    "colgroup"
  ]);
  const TABLE_CONTENT = addToSet({}, [
    "caption",
    "colgroup",
    "col",
    "thead",
    "tbody",
    "tfoot",
    "tr",
    "td",
    "th",
    "style",
    "script",
    "template"
  ]);
  const _fosterTableContent = function _fosterTableContent2(root) {
    var _root$querySelectorAl;
    if (PARSER_MEDIA_TYPE === "application/xhtml+xml") return;
    const structures = (_root$querySelectorAl = root.querySelectorAll) === null || _root$querySelectorAl === void 0 ? void 0 : _root$querySelectorAl.call(root, TABLE_STRUCTURE);
    if (!structures || structures.length === 0) return;
    arrayForEach(structures, (structure) => {
      arrayForEach(arraySlice(getChildNodes(structure)), (child) => {
        const nodeType = _readNodeType(child);
        if (!(nodeType === NODE_TYPE.text ? regExpTest(NON_WHITESPACE, child.data) : nodeType === NODE_TYPE.element && !TABLE_CONTENT[stringToLowerCase(_readNodeName(child))])) return;
        let table = structure;
        while (table && stringToLowerCase(_readNodeName(table)) !== "table") table = table === root ? null : getParentNode(table);
        const tableParent = table && table !== root ? getParentNode(table) : null;
        if (tableParent) try {
          tableParent.insertBefore(child, table);
        } catch (_) {
        }
      });
    });
  };
  const _tablePartReorders = function _tablePartReorders2(root) {
    var _root$querySelectorAl2, _root$querySelectorAl3;
    if (PARSER_MEDIA_TYPE === "application/xhtml+xml") return false;
    if (_readNodeType(root) === NODE_TYPE.element && TABLE_ROOTS[stringToLowerCase(_readNodeName(root))]) return true;
    const bareParts = (_root$querySelectorAl2 = root.querySelectorAll) === null || _root$querySelectorAl2 === void 0 ? void 0 : _root$querySelectorAl2.call(root, TABLE_PARTS);
    let reorders = false;
    if (bareParts) arrayForEach(bareParts, (part) => {
      reorders = reorders || !closest(part, "table");
    });
    if (reorders) return true;
    const parts = (_root$querySelectorAl3 = root.querySelectorAll) === null || _root$querySelectorAl3 === void 0 ? void 0 : _root$querySelectorAl3.call(root, TABLE_REORDERING_PARTS);
    if (!parts || parts.length === 0) return false;
    arrayForEach(parts, (part) => {
      if (reorders) return;
      const parent = getParentNode(part);
      const nearest = parent && _readNodeType(parent) === NODE_TYPE.element ? closest(parent, "table,caption,td,th") : null;
      if (nearest && stringToLowerCase(_readNodeName(nearest)) !== "table") reorders = true;
    });
    return reorders;
  };
  const MARKER_TAIL_CHARS = "{}%$<";
  const MARKER_HEAD_CHARS = "{}%>";
  const _mayFormMarker = function _mayFormMarker2(trailing, leading) {
    return stringIndexOf(trailing, "{") !== -1 && stringIndexOf(leading, "{") !== -1 || stringIndexOf(trailing, "}") !== -1 && stringIndexOf(leading, "}") !== -1 || stringIndexOf(trailing, "$") !== -1 && stringIndexOf(leading, "{") !== -1 || stringIndexOf(trailing, "<") !== -1 && stringIndexOf(leading, "%") !== -1 || stringIndexOf(trailing, "%") !== -1 && stringIndexOf(leading, ">") !== -1;
  };
  const _scrubOwnCharacterData = function _scrubOwnCharacterData2(node) {
    _fosterTableContent(node);
    node.normalize();
    const walker = _createNodeIterator(node, true);
    let previousText = null;
    const trailingHalfNodes = [];
    let trailingChars = "";
    let leadingChars = "";
    let currentNode = walker.nextNode();
    while (currentNode) {
      let data = currentNode.data;
      if (regExpTest(NUL, data)) {
        data = stringReplace(data, NUL, "");
        currentNode.data = data;
      }
      if (regExpTest(TMPL_MARKER, data)) {
        data = _stripTemplateExpressions(data);
        currentNode.data = data;
      }
      if (data && _readNodeType(currentNode) === NODE_TYPE.text) {
        const first = data[0];
        const last = data.slice(-1);
        if (stringIndexOf(MARKER_TAIL_CHARS, last) !== -1) {
          trailingChars += last;
          arrayPush(trailingHalfNodes, currentNode);
        }
        if (stringIndexOf(MARKER_HEAD_CHARS, first) !== -1) leadingChars += first;
        if (previousText) {
          const tail = previousText.data;
          const boundary = tail[tail.length - 1] + data[0];
          if (regExpTest(TMPL_MARKER, boundary)) previousText.data = _stripTemplateExpressions(tail + data[0]);
        }
        previousText = currentNode;
      }
      currentNode = walker.nextNode();
    }
    if (_mayFormMarker(trailingChars, leadingChars) && _tablePartReorders(node)) arrayForEach(trailingHalfNodes, (textNode) => {
      textNode.data = stringReplace(textNode.data, TMPL_MARKER_TRAILING, "");
    });
  };
  const _isClobbered = function _isClobbered2(element) {
    const realTagName = getNodeName ? getNodeName(element) : null;
    if (typeof realTagName !== "string") return false;
    if (transformCaseFunc(realTagName) !== "form") return false;
    return typeof element.nodeName !== "string" || typeof element.textContent !== "string" || typeof element.removeChild !== "function" || element.attributes !== getAttributes(element) || typeof element.removeAttribute !== "function" || typeof element.removeAttributeNode !== "function" || typeof element.getAttributeNode !== "function" || typeof element.setAttribute !== "function" || typeof element.namespaceURI !== "string" || typeof element.insertBefore !== "function" || typeof element.hasChildNodes !== "function" || element.nodeType !== getNodeType(element) || element.childNodes !== getChildNodes(element);
  };
  const _nodeTypeOf = function _nodeTypeOf2(value) {
    if (!getNodeType || typeof value !== "object" || value === null) return null;
    try {
      const nodeType = getNodeType(value);
      return typeof nodeType === "number" ? nodeType : null;
    } catch (_) {
      return null;
    }
  };
  const _isDocumentFragment = function _isDocumentFragment2(value) {
    return _nodeTypeOf(value) === NODE_TYPE.documentFragment;
  };
  const _isNode = function _isNode2(value) {
    return _nodeTypeOf(value) !== null;
  };
  function _executeHooks(hooks2, currentNode, data) {
    if (hooks2.length === 0) return;
    arrayForEach(hooks2, (hook) => {
      hook.call(DOMPurify, currentNode, data, CONFIG);
    });
  }
  const _isMalformedElement = function _isMalformedElement2(currentNode, tagName) {
    const isVoid = Boolean(VOID_ELEMENTS[tagName]);
    const literal = Boolean(LITERAL_TEXT_ELEMENTS[tagName]);
    if (!isVoid && !literal && !ESCAPABLE_TEXT_ELEMENTS[tagName]) return false;
    if (_readNamespaceURI(currentNode) !== HTML_NAMESPACE) return false;
    if (isVoid) return currentNode.hasChildNodes();
    if (_isNode(currentNode.firstElementChild)) return true;
    return literal && typeof currentNode.textContent === "string" && regExpTest(ELEMENT_MARKUP_PROBE, currentNode.textContent);
  };
  const _failsProbeWithoutComments = function _failsProbeWithoutComments2(element) {
    const others = [];
    let hasComment = false;
    let hasElement = false;
    arrayForEach(arraySlice(getChildNodes(element)), (child) => {
      const childType = _readNodeType(child);
      if (childType === NODE_TYPE.comment) hasComment = true;
      else if (childType === NODE_TYPE.element) hasElement = true;
      else arrayPush(others, child);
    });
    if (!hasComment || hasElement) return true;
    try {
      const copy = createElementNS.call(getOwnerDocument(element), _readNamespaceURI(element), getLocalName(element));
      arrayForEach(others, (child) => {
        copy.appendChild(child.cloneNode());
      });
      return regExpTest(ELEMENT_MARKUP_PROBE, copy.innerHTML);
    } catch (_) {
      return true;
    }
  };
  const _isUnsafeNode = function _isUnsafeNode2(currentNode, tagName, nodeType, root) {
    if (SAFE_FOR_XML && nodeType === NODE_TYPE.element && !(tagName === "body" && getParentNode(currentNode) === root) && currentNode.hasChildNodes() && !_isNode(currentNode.firstElementChild) && regExpTest(ELEMENT_MARKUP_PROBE, currentNode.textContent) && regExpTest(ELEMENT_MARKUP_PROBE, currentNode.innerHTML) && _failsProbeWithoutComments(currentNode)) return true;
    if (SAFE_FOR_XML && nodeType === NODE_TYPE.element && _isMalformedElement(currentNode, tagName)) return true;
    if (nodeType === NODE_TYPE.processingInstruction) return true;
    if (SAFE_FOR_TEMPLATES && nodeType === NODE_TYPE.element && regExpTest(TMPL_NAME_CHARS, tagName)) return true;
    if (SAFE_FOR_XML && nodeType === NODE_TYPE.comment && regExpTest(COMMENT_UNSAFE, currentNode.data)) return true;
    return false;
  };
  const _matchesNameCheck = function _matchesNameCheck2(check, name) {
    if (check instanceof RegExp) return regExpTest(check, name);
    if (check instanceof Function) {
      for (var _len = arguments.length, args = new Array(_len > 2 ? _len - 2 : 0), _key = 2; _key < _len; _key++) args[_key - 2] = arguments[_key];
      return Boolean(check(name, ...args));
    }
    return false;
  };
  const _sanitizeDisallowedNode = function _sanitizeDisallowedNode2(currentNode, tagName, root) {
    if (!FORBID_TAGS[tagName] && _isBasicCustomElement(tagName) && _matchesNameCheck(CUSTOM_ELEMENT_HANDLING.tagNameCheck, tagName)) return false;
    if (KEEP_CONTENT && !FORBID_CONTENTS[tagName] && !FORBID_CONTENTS[stringToLowerCase(tagName)]) {
      const parentNode = getParentNode(currentNode);
      const childNodes = getChildNodes(currentNode);
      if (childNodes && parentNode && currentNode !== root) {
        const children = arraySlice(childNodes);
        for (let i = children.length - 1; i >= 0; --i) parentNode.insertBefore(children[i], getNextSibling(currentNode));
      }
    }
    _forceRemove(currentNode);
    return true;
  };
  const _forkSharedAllowlist = function _forkSharedAllowlist2(hookList, set, defaultSet, setConfigSet) {
    if (hookList.length === 0) return set;
    return set === defaultSet || set === setConfigSet ? cloneSet(set) : set;
  };
  const _handleHookDetachedNode = function _handleHookDetachedNode2(currentNode, root) {
    if (currentNode === root || getParentNode(currentNode) !== null) return false;
    if (IN_PLACE) inPlaceTree.neutralizeSubtree(currentNode);
    inPlaceTree.unmarkVisited(currentNode);
    return true;
  };
  const _sanitizeElements = function _sanitizeElements2(currentNode, root) {
    inPlaceTree.markVisited(currentNode);
    _executeHooks(hooks.beforeSanitizeElements, currentNode, null);
    if (_handleHookDetachedNode(currentNode, root)) return true;
    if (_isClobbered(currentNode)) {
      _forceRemove(currentNode);
      return true;
    }
    const tagName = transformCaseFunc(_readNodeName(currentNode));
    const nodeType = _readNodeType(currentNode);
    ALLOWED_TAGS = _forkSharedAllowlist(hooks.uponSanitizeElement, ALLOWED_TAGS, DEFAULT_ALLOWED_TAGS, SET_CONFIG_ALLOWED_TAGS);
    _executeHooks(hooks.uponSanitizeElement, currentNode, {
      tagName,
      allowedTags: ALLOWED_TAGS
    });
    if (_handleHookDetachedNode(currentNode, root)) return true;
    if (_isUnsafeNode(currentNode, tagName, nodeType, root)) {
      _forceRemove(currentNode);
      return true;
    }
    if ((FORBID_TAGS[tagName] || !ALLOWED_TAGS[tagName] && !(extraTagCheck && extraTagCheck(tagName))) && _sanitizeDisallowedNode(currentNode, tagName, root)) return true;
    if (nodeType === NODE_TYPE.element && !_checkValidNamespace(currentNode)) {
      _forceRemove(currentNode);
      return true;
    }
    if ((tagName === "noscript" || tagName === "noembed" || tagName === "noframes") && regExpTest(FALLBACK_TAG_CLOSE, currentNode.innerHTML)) {
      _forceRemove(currentNode);
      return true;
    }
    if (SAFE_FOR_TEMPLATES && nodeType === NODE_TYPE.text) {
      const text2 = currentNode.textContent;
      const content = _stripTemplateExpressions(text2);
      if (text2 !== content) {
        arrayPush(DOMPurify.removed, { element: currentNode.cloneNode() });
        currentNode.textContent = content;
      }
    }
    _executeHooks(hooks.afterSanitizeElements, currentNode, null);
    return _handleHookDetachedNode(currentNode, root);
  };
  const _isValidAttribute = function _isValidAttribute2(lcTag, lcName, value) {
    if (FORBID_ATTR[lcName]) return false;
    if (_isPatchLinkageAttribute(lcName, lcTag)) return false;
    if (SANITIZE_DOM && (lcName === "id" || lcName === "name") && (value in document2 || value in formElement)) return false;
    if (ALLOW_DATA_ATTR && regExpTest(DATA_ATTR$1, lcName)) return true;
    if (ALLOW_ARIA_ATTR && regExpTest(ARIA_ATTR$1, lcName)) return true;
    if (!(ALLOWED_ATTR[lcName] || extraAttrCheck && extraAttrCheck(lcName, lcTag))) return _isBasicCustomElement(lcTag) && _matchesNameCheck(CUSTOM_ELEMENT_HANDLING.tagNameCheck, lcTag) && _matchesNameCheck(CUSTOM_ELEMENT_HANDLING.attributeNameCheck, lcName, lcTag) || lcName === "is" && CUSTOM_ELEMENT_HANDLING.allowCustomizedBuiltInElements && _matchesNameCheck(CUSTOM_ELEMENT_HANDLING.tagNameCheck, value);
    if (URI_SAFE_ATTRIBUTES[lcName]) return true;
    const compactValue = stringReplace(value, ATTR_WHITESPACE$1, "");
    if (regExpTest(IS_ALLOWED_URI$1, compactValue)) return true;
    if ((lcName === "src" || lcName === "xlink:href" || lcName === "href") && lcTag !== "script" && stringIndexOf(value, "data:") === 0 && DATA_URI_TAGS[lcTag]) return true;
    if (ALLOW_UNKNOWN_PROTOCOLS && !regExpTest(IS_SCRIPT_OR_DATA$1, compactValue)) return true;
    return !value;
  };
  const RESERVED_CUSTOM_ELEMENT_NAMES = addToSet({}, [
    "annotation-xml",
    "color-profile",
    "font-face",
    "font-face-format",
    "font-face-name",
    "font-face-src",
    "font-face-uri",
    "missing-glyph"
  ]);
  const _isBasicCustomElement = function _isBasicCustomElement2(tagName) {
    return !RESERVED_CUSTOM_ELEMENT_NAMES[stringToLowerCase(tagName)] && regExpTest(CUSTOM_ELEMENT$1, tagName);
  };
  const _applyTrustedTypesToAttribute = function _applyTrustedTypesToAttribute2(lcTag, lcName, namespaceURI, value) {
    if (trustedTypesPolicy && typeof trustedTypes === "object" && typeof trustedTypes.getAttributeType === "function" && !namespaceURI) switch (trustedTypes.getAttributeType(lcTag, lcName)) {
      case "TrustedHTML":
        return _createTrustedHTML(value);
      case "TrustedScriptURL":
        return _createTrustedScriptURL(value);
    }
    return value;
  };
  const _setAttributeValue = function _setAttributeValue2(currentNode, name, namespaceURI, value) {
    try {
      if (namespaceURI) currentNode.setAttributeNS(namespaceURI, name, value);
      else currentNode.setAttribute(name, value);
      if (_isClobbered(currentNode)) {
        _forceRemove(currentNode);
        return false;
      }
      return true;
    } catch (_) {
      _removeAttribute(name, currentNode);
      return false;
    }
  };
  const _isUnsafeAttributeValue = function _isUnsafeAttributeValue2(name, value) {
    if (SAFE_FOR_XML && regExpTest(ATTR_VALUE_BREAKOUT, value)) return true;
    if (SAFE_FOR_TEMPLATES && regExpTest(TMPL_NAME_CHARS, name)) return true;
    return stringToLowerCase(name) === "attributename" && stringIndexOf(value, "href") !== -1;
  };
  const _sanitizeAttributes = function _sanitizeAttributes2(currentNode, root) {
    _executeHooks(hooks.beforeSanitizeAttributes, currentNode, null);
    if (_handleHookDetachedNode(currentNode, root)) return;
    const attributes = _readAttributes(currentNode);
    if (!attributes || _isClobbered(currentNode)) return;
    ALLOWED_ATTR = _forkSharedAllowlist(hooks.uponSanitizeAttribute, ALLOWED_ATTR, DEFAULT_ALLOWED_ATTR, SET_CONFIG_ALLOWED_ATTR);
    const hookEvent = {
      attrName: "",
      attrValue: "",
      keepAttr: true,
      allowedAttributes: ALLOWED_ATTR,
      forceKeepAttr: void 0
    };
    let l = attributes.length;
    const lcTag = transformCaseFunc(_readNodeName(currentNode));
    while (l--) {
      const attr = attributes[l];
      if (!attr) continue;
      const name = attr.name, namespaceURI = attr.namespaceURI, attrValue = attr.value;
      const lcName = transformCaseFunc(name);
      const initValue = attrValue;
      let value = name === "value" ? initValue : stringTrim(initValue);
      let recreatedNamedProp = false;
      hookEvent.attrName = lcName;
      hookEvent.attrValue = value;
      hookEvent.keepAttr = true;
      hookEvent.forceKeepAttr = void 0;
      _executeHooks(hooks.uponSanitizeAttribute, currentNode, hookEvent);
      value = hookEvent.attrValue;
      if (attr.ownerElement === null && !getAttributeNode(currentNode, name)) continue;
      if (SANITIZE_NAMED_PROPS && (lcName === "id" || lcName === "name") && stringIndexOf(value, SANITIZE_NAMED_PROPS_PREFIX) !== 0) {
        _removeAttribute(name, currentNode, attr);
        value = SANITIZE_NAMED_PROPS_PREFIX + value;
        recreatedNamedProp = true;
      }
      if (_isUnsafeAttributeValue(name, value)) {
        _removeAttribute(name, currentNode, attr);
        continue;
      }
      if (hookEvent.forceKeepAttr) continue;
      if (!hookEvent.keepAttr) {
        _removeAttribute(name, currentNode, attr);
        continue;
      }
      if (!ALLOW_SELF_CLOSE_IN_ATTR && regExpTest(SELF_CLOSING_TAG, value)) {
        _removeAttribute(name, currentNode, attr);
        continue;
      }
      if (SAFE_FOR_TEMPLATES) value = _stripTemplateExpressions(value);
      if (!_isValidAttribute(lcTag, lcName, value)) {
        _removeAttribute(name, currentNode, attr);
        continue;
      }
      value = _applyTrustedTypesToAttribute(lcTag, lcName, namespaceURI, value);
      if (value !== initValue) {
        if (!recreatedNamedProp && !namespaceURI && getAttributeNode(currentNode, name) !== attr) {
          _removeAttribute(name, currentNode, attr);
          recreatedNamedProp = true;
        }
        if (_setAttributeValue(currentNode, name, namespaceURI, value) && recreatedNamedProp) arrayPop(DOMPurify.removed);
      }
    }
    _executeHooks(hooks.afterSanitizeAttributes, currentNode, null);
    _handleHookDetachedNode(currentNode, root);
  };
  const _sanitizeNode = function _sanitizeNode2(node, root) {
    _sanitizeElements(node, root);
    _sanitizeAttributes(node, root);
    if (_isDocumentFragment(node.content)) _sanitizeShadowDOM2(node.content);
  };
  const _sanitizeMirrorCopies = function _sanitizeMirrorCopies2(root) {
    var _root$querySelectorAl4;
    if (!ALLOWED_TAGS.selectedcontent && !extraTagCheck) return;
    const mirrors = (_root$querySelectorAl4 = root.querySelectorAll) === null || _root$querySelectorAl4 === void 0 ? void 0 : _root$querySelectorAl4.call(root, "selectedcontent");
    if (!mirrors || mirrors.length === 0) return;
    arrayForEach(arraySlice(mirrors), (mirror) => {
      const iterator = _createNodeIterator(mirror);
      let node = iterator.nextNode();
      while (node = iterator.nextNode()) _sanitizeNode(node, mirror);
    });
  };
  const _isSanitizedShadowRoot = function _isSanitizedShadowRoot2(shadowRoot) {
    return SANITIZED_SHADOW_ROOTS !== null && setHas(SANITIZED_SHADOW_ROOTS, shadowRoot);
  };
  const _sanitizeShadowDOM2 = function _sanitizeShadowDOM(fragment) {
    if (SANITIZED_SHADOW_ROOTS) setAdd(SANITIZED_SHADOW_ROOTS, fragment);
    let shadowNode = null;
    const shadowIterator = _createNodeIterator(fragment);
    _executeHooks(hooks.beforeSanitizeShadowDOM, fragment, null);
    while (shadowNode = shadowIterator.nextNode()) {
      _executeHooks(hooks.uponSanitizeShadowNode, shadowNode, null);
      _sanitizeNode(shadowNode, fragment);
      if (_readNodeType(shadowNode) === NODE_TYPE.element) {
        const innerSr = getShadowRoot(shadowNode);
        if (_isDocumentFragment(innerSr) && !_isSanitizedShadowRoot(innerSr)) {
          _sanitizeAttachedShadowRoots(innerSr);
          _sanitizeShadowDOM2(innerSr);
        }
      }
    }
    _sanitizeMirrorCopies(fragment);
    if (SAFE_FOR_TEMPLATES) _scrubOwnCharacterData(fragment);
    _executeHooks(hooks.afterSanitizeShadowDOM, fragment, null);
  };
  const _sanitizeAttachedShadowRoots = function _sanitizeAttachedShadowRoots2(root) {
    const stack = [{
      node: root,
      shadow: null
    }];
    while (stack.length > 0) {
      const item = stack.pop();
      if (item.shadow) {
        if (!_isSanitizedShadowRoot(item.shadow)) _sanitizeShadowDOM2(item.shadow);
        continue;
      }
      const node = item.node;
      const isElement = _readNodeType(node) === NODE_TYPE.element;
      let child = getLastChild(node);
      while (child) {
        stack.push({
          node: child,
          shadow: null
        });
        child = getPreviousSibling(child);
      }
      if (isElement) {
        const rootName = getNodeName ? getNodeName(node) : null;
        if (typeof rootName === "string" && transformCaseFunc(rootName) === "template") {
          const content = node.content;
          if (_isDocumentFragment(content)) stack.push({
            node: content,
            shadow: null
          });
        }
        const sr = getShadowRoot(node);
        if (_isDocumentFragment(sr)) stack.push({
          node: null,
          shadow: sr
        }, {
          node: sr,
          shadow: null
        });
      }
    }
  };
  const _sanitize = function _sanitize2(dirty) {
    let cfg = arguments.length > 1 && arguments[1] !== void 0 ? arguments[1] : {};
    let body = null;
    let importedNode = null;
    let currentNode = null;
    let returnNode = null;
    if (!dirty) dirty = "";
    if (typeof dirty !== "string" && !_isNode(dirty)) {
      dirty = stringifyValue2(dirty);
      if (typeof dirty !== "string") throw typeErrorCreate("dirty is not a string, aborting");
    }
    if (!DOMPurify.isSupported) return dirty;
    if (SET_CONFIG) {
      ALLOWED_TAGS = SET_CONFIG_ALLOWED_TAGS;
      ALLOWED_ATTR = SET_CONFIG_ALLOWED_ATTR;
    } else _parseConfig(cfg);
    ACTIVE_CONFIG = CONFIG;
    DOMPurify.removed = [];
    const inPlace = IN_PLACE && typeof dirty !== "string" && _isNode(dirty);
    let inPlaceNodes = [];
    const outerTracking = inPlaceTree.saveTracking();
    SANITIZED_SHADOW_ROOTS = _isNode(dirty) ? setCreate() : null;
    if (inPlace) {
      inPlaceTree.neutralizePatchLinkage(dirty);
      inPlaceNodes = inPlaceTree.collectLiveNodes(dirty);
      const nn = _readNodeName(dirty);
      if (typeof nn === "string") {
        const tagName = transformCaseFunc(nn);
        let tagAllowed = Boolean(ALLOWED_TAGS[tagName]) && !FORBID_TAGS[tagName];
        if (!tagAllowed && !FORBID_TAGS[tagName]) try {
          tagAllowed = Boolean(extraTagCheck && extraTagCheck(tagName)) || _readNodeType(dirty) === NODE_TYPE.element && _readNamespaceURI(dirty) === HTML_NAMESPACE && _isBasicCustomElement(tagName) && _matchesNameCheck(CUSTOM_ELEMENT_HANDLING.tagNameCheck, tagName);
        } catch (error) {
          inPlaceTree.failClosed(dirty, inPlaceNodes);
          throw error;
        }
        if (!tagAllowed) {
          inPlaceTree.failClosed(dirty, inPlaceNodes);
          throw typeErrorCreate("root node is forbidden and cannot be sanitized in-place");
        }
      }
      if (_isClobbered(dirty)) {
        inPlaceTree.failClosed(dirty, inPlaceNodes);
        throw typeErrorCreate("root node is clobbered and cannot be sanitized in-place");
      }
      inPlaceTree.startTracking();
    } else if (_isNode(dirty)) {
      body = _initDocument("<!---->");
      const scratchDocument = body.ownerDocument;
      importedNode = scratchDocument.importNode(dirty, true);
      const isHtmlElement = importedNode.nodeType === NODE_TYPE.element && _readNamespaceURI(importedNode) === HTML_NAMESPACE;
      if (isHtmlElement && scratchDocument.body && importedNode.nodeName === "BODY") {
        scratchDocument.documentElement.replaceChild(importedNode, scratchDocument.body);
        body = importedNode;
      } else if (isHtmlElement && importedNode.nodeName === "HTML") {
        scratchDocument.replaceChild(importedNode, scratchDocument.documentElement);
        body = importedNode;
      } else body.appendChild(importedNode);
      _sanitizeAttachedShadowRoots(body);
    } else {
      if (!RETURN_DOM && !SAFE_FOR_TEMPLATES && !WHOLE_DOCUMENT && stringIndexOf(dirty, "<") === -1) return _signOutput(dirty);
      body = _initDocument(dirty);
      if (!body) return RETURN_DOM ? null : RETURN_TRUSTED_TYPE ? emptyHTML : "";
    }
    const walkRoot = inPlace ? dirty : body;
    let mirrorObserver = null;
    try {
      if (inPlace) {
        mirrorObserver = inPlaceTree.observeMirrorTargets(inPlaceNodes);
        _sanitizeAttachedShadowRoots(dirty);
      }
      const nodeIterator = _createNodeIterator(walkRoot);
      while (currentNode = nodeIterator.nextNode()) _sanitizeNode(currentNode, walkRoot);
      if (inPlace) inPlaceTree.sanitizeUnvisitedNodes(dirty, inPlaceNodes);
      else _sanitizeMirrorCopies(body);
    } catch (error) {
      if (inPlace) inPlaceTree.failClosed(dirty, inPlaceNodes);
      throw error;
    } finally {
      if (mirrorObserver) inPlaceTree.neutralizeMirrorCopies(mirrorObserver);
      inPlaceTree.restoreTracking(outerTracking);
    }
    if (inPlace) {
      if (inPlaceTree.neutralizeDiscarded(dirty, inPlaceNodes)) throw typeErrorCreate("a node selected for removal could not be safely returned; refusing to sanitize in place");
      if (SAFE_FOR_TEMPLATES) _scrubTemplateExpressions2(dirty);
      return dirty;
    }
    if (RETURN_DOM) {
      if (SAFE_FOR_TEMPLATES) _scrubTemplateExpressions2(body);
      if (RETURN_DOM_FRAGMENT) {
        returnNode = createDocumentFragment.call(body.ownerDocument);
        while (body.firstChild) returnNode.appendChild(body.firstChild);
      } else returnNode = body;
      if (ALLOWED_ATTR.shadowroot || ALLOWED_ATTR.shadowrootmode) returnNode = importNode.call(originalDocument, returnNode, true);
      return returnNode;
    }
    if (SAFE_FOR_TEMPLATES) _scrubOwnCharacterData(body);
    let serializedHTML = WHOLE_DOCUMENT ? body.outerHTML : body.innerHTML;
    if (WHOLE_DOCUMENT && ALLOWED_TAGS["!doctype"] && body.ownerDocument && body.ownerDocument.doctype && body.ownerDocument.doctype.name && regExpTest(DOCTYPE_NAME, body.ownerDocument.doctype.name)) serializedHTML = "<!DOCTYPE " + body.ownerDocument.doctype.name + ">\n" + serializedHTML;
    return _signOutput(serializedHTML);
  };
  DOMPurify.sanitize = function(dirty) {
    let cfg = arguments.length > 1 && arguments[1] !== void 0 ? arguments[1] : {};
    const outerConfig = ACTIVE_CONFIG;
    const outerTags = ALLOWED_TAGS;
    const outerAttr = ALLOWED_ATTR;
    const outerRemoved = DOMPurify.removed;
    const outerShadowRoots = SANITIZED_SHADOW_ROOTS;
    ACTIVE_CONFIG = null;
    try {
      return _sanitize(dirty, cfg);
    } finally {
      ACTIVE_CONFIG = outerConfig;
      SANITIZED_SHADOW_ROOTS = outerShadowRoots;
      if (outerConfig) {
        if (!SET_CONFIG) _parseConfig(outerConfig);
        ALLOWED_TAGS = outerTags;
        ALLOWED_ATTR = outerAttr;
        DOMPurify.removed = outerRemoved;
      }
    }
  };
  DOMPurify.setConfig = function() {
    let cfg = arguments.length > 0 && arguments[0] !== void 0 ? arguments[0] : {};
    _parseConfig(cfg);
    SET_CONFIG = true;
    SET_CONFIG_ALLOWED_TAGS = ALLOWED_TAGS;
    SET_CONFIG_ALLOWED_ATTR = ALLOWED_ATTR;
  };
  DOMPurify.clearConfig = function() {
    CONFIG = null;
    SET_CONFIG = false;
    SET_CONFIG_ALLOWED_TAGS = null;
    SET_CONFIG_ALLOWED_ATTR = null;
    trustedTypesPolicy = defaultTrustedTypesPolicy;
    emptyHTML = "";
  };
  DOMPurify.isValidAttribute = function(tag, attr, value) {
    if (!CONFIG) _parseConfig({});
    const lcTag = transformCaseFunc(tag);
    const lcName = transformCaseFunc(attr);
    if (typeof value === "string" && (_isUnsafeAttributeValue(attr, value) || !ALLOW_SELF_CLOSE_IN_ATTR && regExpTest(SELF_CLOSING_TAG, value))) return false;
    return _isValidAttribute(lcTag, lcName, value);
  };
  DOMPurify.addHook = function(entryPoint, hookFunction) {
    if (typeof hookFunction !== "function") return;
    if (!objectHasOwnProperty(hooks, entryPoint)) return;
    arrayPush(hooks[entryPoint], hookFunction);
  };
  DOMPurify.removeHook = function(entryPoint, hookFunction) {
    if (!objectHasOwnProperty(hooks, entryPoint)) return;
    if (hookFunction !== void 0) {
      const index = arrayLastIndexOf(hooks[entryPoint], hookFunction);
      return index === -1 ? void 0 : arraySplice(hooks[entryPoint], index, 1)[0];
    }
    return arrayPop(hooks[entryPoint]);
  };
  DOMPurify.removeHooks = function(entryPoint) {
    if (!objectHasOwnProperty(hooks, entryPoint)) return;
    hooks[entryPoint] = [];
  };
  DOMPurify.removeAllHooks = function() {
    hooks = _createHooksMap();
  };
  return DOMPurify;
}
var purify_default = createDOMPurify();

// typescript/src/element/sanitizer.ts
var FORBIDDEN_TAGS = [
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
  "mglyph"
];
var FORBIDDEN_ATTRIBUTES = [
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
  "exportparts"
];
var LINK_URL = /^(https?:\/\/|mailto:|tel:)/i;
var LOCAL_URL = /^(#|data:image\/)/i;
var CSS_ESCAPE = /\\(?:([\da-f]{1,6})(?:\r\n|\s)?|(.))/gis;
var CSS_REQUEST = /@import|(?:image-set|image|src)\(|url\((?![ \n]*["']?(?:#|data:))/gi;
function removeCssRequests(css) {
  const unescapedCss = css.replace(CSS_ESCAPE, (sequence, hex, literal) => {
    const character = hex ? String.fromCharCode(Math.min(Number.parseInt(hex, 16), 65535)) : literal;
    return /[a-z-]/i.test(character) ? character : hex ? `\\${hex} ` : sequence;
  });
  return unescapedCss.replace(CSS_REQUEST, (match) => match.startsWith("@") ? "@blocked" : "blocked(");
}
function createConfiguredPurifier() {
  const purifier2 = purify_default(window);
  purifier2.addHook("uponSanitizeAttribute", (element, attribute) => {
    const { attrName, attrValue } = attribute;
    if (/(href|src)$/.test(attrName))
      attribute.keepAttr = (element.localName === "a" ? LINK_URL : LOCAL_URL).test(attrValue);
    else if (attrName === "attributename") attribute.keepAttr = !/href|src|^\s*on/i.test(attrValue);
    else if (!/^(alt|title|placeholder|value|aria-.*)$/.test(attrName))
      attribute.attrValue = removeCssRequests(attrValue);
  });
  return purifier2;
}
var purifier;
function sanitizeHtml(html2) {
  purifier ??= createConfiguredPurifier();
  const fragment = purifier.sanitize(html2, {
    USE_PROFILES: { html: true, svg: true, svgFilters: true },
    ADD_TAGS: ["use", "animate"],
    ADD_ATTR: ["from", "to", "calcmode"],
    FORBID_TAGS: FORBIDDEN_TAGS,
    FORBID_ATTR: FORBIDDEN_ATTRIBUTES,
    // Otherwise a leading <style> would be parsed into the head, and dropped with it.
    FORCE_BODY: true,
    RETURN_DOM_FRAGMENT: true
  });
  for (const style of fragment.querySelectorAll("style"))
    style.textContent = removeCssRequests(style.textContent).replaceAll(":root", ":host");
  for (const link of fragment.querySelectorAll("a")) {
    link.setAttribute("target", "_blank");
    link.setAttribute("rel", "noopener noreferrer");
  }
  return fragment;
}

// typescript/src/element/index.ts
var configs = /* @__PURE__ */ new Map();
function defineFormElement(surface, { tagName = "formwright-form" } = {}) {
  if (typeof customElements === "undefined") return;
  const config = configs.get(tagName) ?? { surface, locales: { en: en_default, fr: fr_default }, parseHtml: sanitizeHtml };
  config.surface ??= surface;
  if (surface && surface !== config.surface) {
    throw new Error(
      `<${tagName}> is defined for another surface. Pass another tagName, or set the element's surface property.`
    );
  }
  configs.set(tagName, config);
  if (!customElements.get(tagName)) customElements.define(tagName, createFormElementClass(config));
}
export {
  defineFormElement,
  parseExactJson,
  stringifyExactJson
};
/*! Bundled license information:

dompurify/dist/purify.es.mjs:
  (*! @license DOMPurify 3.5.3 | (c) Cure53 and other contributors | Released under the Apache license 2.0 and Mozilla Public License 2.0 | github.com/cure53/DOMPurify/blob/3.5.3/LICENSE *)
  (*! regenerator-runtime -- Copyright (c) 2014-present, Facebook, Inc. -- license (MIT): https://github.com/babel/babel/blob/main/packages/babel-helpers/LICENSE *)
*/
