// Provides the string operations that Python has built in, with Python's semantics.

/** Fills in a `str.format` template. It supports `{}`, `{0}`, `{0:,}`, `{{` and `}}`. */
export function formatMessage(template: string, ...values: unknown[]): string {
  let nextIndex = 0;
  return template.replace(/\{\{|\}\}|\{(\d*)(:,)?\}/g, (token, index?: string, isGrouped?: string) => {
    if (index === undefined) return token[0]!;
    const value = values[index ? +index : nextIndex++];
    return isGrouped ? (value as number).toLocaleString("en-US") : `${value}`;
  });
}

export function countCodePoints(text: string): number {
  let count = text.length;
  for (let index = 0; index < text.length; index++) {
    if (text.codePointAt(index)! > 0xffff) count--;
  }
  return count;
}

/** Returns the first `count` code points of `text`. */
export function takeCodePoints(text: string, count: number): string {
  return [...text.slice(0, 2 * count)].slice(0, count).join("");
}

/** Returns whether `text` has no lone surrogate, and so can be encoded as UTF-8. */
export function isWellFormed(text: string): boolean {
  return text.isWellFormed();
}

/** Returns whether `text` takes more than `maxBytes` bytes in UTF-8. */
export function exceedsByteLength(text: string, maxBytes: number): boolean {
  return text.length > maxBytes || (text.length * 3 > maxBytes && new TextEncoder().encode(text).length > maxBytes);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these separators as whitespace.
const WHITESPACE = /[\p{space}\x1c-\x1f]/u;

/** Returns `text.strip()`. `trim` differs on U+FEFF, U+0085 and U+001C to U+001F. */
export function stripWhitespace(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && WHITESPACE.test(text[start]!)) start++;
  while (end > start && WHITESPACE.test(text[end - 1]!)) end--;
  return text.slice(start, end);
}

/** Compares by code point, as Python does. `<` compares by UTF-16 code unit. */
export function compareStrings(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

function createRegexRunner(flag: string) {
  const copies = new WeakMap<RegExp, RegExp>();
  return (regex: RegExp, text: string, position = 0): RegExpExecArray | null => {
    let copy = copies.get(regex);
    if (!copy) {
      copy = new RegExp(regex, regex.flags + flag);
      copies.set(regex, copy);
    }
    copy.lastIndex = position;
    return copy.exec(text);
  };
}

/** Returns `regex.match(text, position)`. */
export const matchRegex = /* @__PURE__ */ createRegexRunner("y");

/** Returns `regex.search(text, position)`. */
export const searchRegex = /* @__PURE__ */ createRegexRunner("g");

export const getMatchEnd = (match: RegExpExecArray): number => match.index + match[0].length;

/** Returns the name of the outermost named group that matched. Names that start with `_` are only atomic groups. */
export function getMatchKind({ groups }: RegExpExecArray): string | undefined {
  for (const name in groups) if (groups[name] !== undefined && name[0] !== "_") return name;
  return undefined;
}
