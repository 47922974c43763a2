// Decodes an uploaded file, and reads what a provider's limits depend on.

import { MAX_JPEG_SEGMENTS } from "#python/providers/attachments.js";
import { SUBMISSION_TABLE } from "#python/providers/envelopes.js";
import { decodeDataUrl } from "../data-urls.js";
import { getOwn } from "../json-values.js";
import { stripWhitespace } from "../text.js";
import type { JsonObject } from "../types.js";

export interface Attachment {
  name: string;
  mime: string;
  /** One character per byte. */
  binary: string;
  bytes: Uint8Array;
  /** The content of a UTF-8 text file. */
  text?: string;
}

export function decodeAttachment(file: JsonObject): Attachment {
  const name = `${file.name ?? ""}`;
  const declaredMime = stripWhitespace(`${file.mime ?? ""}`.split(";")[0]!).toLowerCase();
  const mime = getOwn(SUBMISSION_TABLE.typeAliases, declaredMime) ?? declaredMime;
  const binary = decodeDataUrl(file.dataUrl as string);
  if (binary === undefined) throw new TypeError(`Cannot decode the dataUrl of file "${name}".`);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  let text: string | undefined;
  try {
    if (mime.startsWith("text/")) text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // A file in another encoding is not text to a provider.
  }
  return { name, mime, binary, bytes, text };
}

/** Returns the greater of the width and height in an image's header, or 0 for any other file. */
export function readMaxDimension({ mime, binary, bytes }: Attachment): number {
  const appendByte = (number: number, byte: number) => number * 256 + byte;
  const readBigEndian = (start: number, size: number) => bytes.subarray(start, start + size).reduce(appendByte, 0);
  const readLittleEndian = (start: number, size: number) =>
    bytes.subarray(start, start + size).reduceRight(appendByte, 0);
  switch (`${mime} ${binary.slice(12, 16)}`) {
    case "image/png IHDR":
      return Math.max(readBigEndian(16, 4), readBigEndian(20, 4));
    case "image/webp VP8 ":
      return Math.max(readLittleEndian(26, 2) & 0x3fff, readLittleEndian(28, 2) & 0x3fff);
    case "image/webp VP8L":
      return Math.max(readLittleEndian(21, 4) & 0x3fff, (readLittleEndian(21, 4) >> 14) & 0x3fff) + 1;
    case "image/webp VP8X":
      return Math.max(readLittleEndian(24, 3), readLittleEndian(27, 3)) + 1;
  }
  if (mime === "image/gif") return Math.max(readLittleEndian(6, 2), readLittleEndian(8, 2));
  let offset = 2;
  for (let count = 0; mime === "image/jpeg" && count < MAX_JPEG_SEGMENTS; count++) {
    if (offset + 9 > bytes.length || bytes[offset] !== 0xff) break;
    const marker = bytes[offset + 1]!;
    // C0 to CF start a frame, except for the three that define tables.
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)) {
      return Math.max(readBigEndian(offset + 5, 2), readBigEndian(offset + 7, 2));
    }
    offset += 2 + readBigEndian(offset + 2, 2);
  }
  return 0;
}
