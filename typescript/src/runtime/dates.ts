// Validates and orders dates, times and RFC 3339 datetimes.

import { DATE_PATTERNS } from "#python/runtime/dates.js";

const FORMATS = /* @__PURE__ */ compileFormats();

function compileFormats() {
  return new Map(Object.entries(DATE_PATTERNS).map(([name, source]) => [name, new RegExp(`^(?:${source})$`)]));
}

export const isDateFormat = (formatName: string) => FORMATS.has(formatName);

export function hasFormat(text: string, formatName: string): boolean {
  return FORMATS.get(formatName)?.test(text) ?? false;
}

/** Returns the milliseconds since the epoch in whole seconds, and the fraction of a second, if `text` is a datetime. */
export function parseInstant(text: string): [number, number] | undefined {
  const [, localTime, fraction = 0, offset] = FORMATS.get("datetime")!.exec(text) ?? [];
  return localTime ? [Date.parse(`${localTime}${offset}`.toUpperCase()), +fraction] : undefined;
}
