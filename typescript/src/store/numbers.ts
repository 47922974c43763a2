// Parses numbers as respondents type them, in any script and with the separators of their locales.

const DIGIT = /\p{Nd}/u;
const SYMBOLS: Record<string, string> = { "−": "-", "－": "-", "＋": "+", "．": ".", "，": ",", "’": "'", "٬": " " };

/** Unicode encodes each script's digits as a run from 0 to 9, and some runs are adjacent. */
function toAsciiDigit(digit: string): string {
  let offset = 0;
  while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0)! - offset - 1))) offset++;
  return String(offset % 10);
}

const normalizeText = (text: string): string =>
  text.replace(/\P{ASCII}|\s/gu, (character) =>
    DIGIT.test(character) ? toAsciiDigit(character) : /\s/.test(character) ? " " : (SYMBOLS[character] ?? character),
  );

function getSeparators(locale?: string): [decimal: string, group: string] {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: "latn" }).formatToParts(1234567.5);
  const findSeparator = (type: string) => normalizeText(parts.find((part) => part.type === type)?.value ?? " ");
  return [findSeparator("decimal"), findSeparator("group")];
}

function parseWithSeparators(text: string, [decimal, group]: [string, string]): number | bigint | undefined {
  const grouped = `[1-9]\\d{0,2}([${group} ]\\d{2,3})*[${group} ]\\d{3}`;
  if (!new RegExp(`^[+-]?(${grouped}|\\d*)([${decimal}٫]\\d*)?(e[+-]?\\d+)?$`, "i").test(text)) return undefined;
  const digits = text.replaceAll(group, "").replaceAll(" ", "").replace(/[,٫]/, ".");
  const number = Number(digits);
  if (!digits || !Number.isFinite(number)) return undefined;
  return /^[+-]?\d+$/.test(digits) && !Number.isSafeInteger(number) ? BigInt(digits) : number;
}

/**
 * Returns each distinct value that `text` has with a plain decimal point or in one of `locales`, where `undefined` is
 * the system's locale. More than one value means that `text` is ambiguous. An integer above 2^53 is a bigint.
 */
export function parseNumber(text: string, locales: (string | undefined)[] = [undefined]): (number | bigint)[] {
  const normalizedText = normalizeText(text).trim();
  const conventions: [string, string][] = [[".", " "], ...locales.map(getSeparators)];
  return [...new Set(conventions.flatMap((separators) => parseWithSeparators(normalizedText, separators) ?? []))];
}
