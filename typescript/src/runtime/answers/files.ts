// Checks file answers: `{kind, name, mime, size}` with a `dataUrl` (inline) or a `url` (remote).

import { CONTENT_KEYS } from "#python/runtime/files.js";
import { decodeDataUrl } from "../data-urls.js";
import { getOwn, isObject } from "../json-values.js";
import { countCodePoints, stripWhitespace } from "../text.js";
import type { JsonObject } from "../types.js";

export function isFile(value: unknown): boolean {
  if (!isObject(value) || typeof value.kind !== "string" || Object.keys(value).length !== 5) return false;
  const contentKey = getOwn(CONTENT_KEYS, value.kind);
  const isCount = Number.isInteger(value.size) && (value.size as number) >= 0;
  return isCount && !!contentKey && ["name", "mime", contentKey].every((key) => typeof value[key] === "string");
}

/** Returns the size of `file` in bytes, or -1 if its data URL cannot be decoded. */
export function measureFile(file: JsonObject, maxBytes: number): number {
  if (file.kind === "remote") return file.size as number;
  const url = file.dataUrl as string;
  // No encoding takes more than three characters per byte, so a longer URL is too large without being decoded.
  if (url.length > 3 * maxBytes + 1024) return Math.floor(countCodePoints(url) / 3);
  return decodeDataUrl(url)?.length ?? -1;
}

/** Returns whether a file matches the HTML accept list `accept`. */
export function isAccepted(accept: string, name: string, mime: string): boolean {
  const removeParameters = (type: string) => type.split(";")[0]!.toLowerCase();
  // Browsers ignore an entry that is neither an extension nor a MIME type.
  const entries = accept
    .split(",")
    .map((entry) => stripWhitespace(removeParameters(entry)))
    .filter((entry) => /^\.|\//.test(entry));
  const type = removeParameters(mime);
  const matchesEntry = (entry: string) => {
    if (entry[0] === ".") return name.toLowerCase().endsWith(entry);
    return entry.endsWith("/*") ? entry === "*/*" || type.startsWith(entry.slice(0, -1)) : type === entry;
  };
  return !entries.length || entries.some(matchesEntry);
}

export function formatSize(byteCount: number): string {
  if (byteCount % 2 ** 20 === 0) return `${byteCount / 2 ** 20} MiB`;
  return byteCount % 2 ** 10 === 0 ? `${byteCount / 2 ** 10} KiB` : `${byteCount.toLocaleString("en-US")} bytes`;
}
