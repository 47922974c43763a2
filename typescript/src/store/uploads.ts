// Converts chosen files to file answers.

import type { FileValue, StoredFile } from "./types.js";

const BASE64_CHUNK_BYTES = 3 * 2 ** 12;

export const describeFile = ({ name, type, size }: File): Omit<FileValue, "kind"> => ({
  name,
  mime: type.split(";")[0] || "application/octet-stream",
  size,
});

/** Returns exactly the keys of a file answer, because the validator rejects any other. */
export function toFileValue(file: File, storedFile: StoredFile): FileValue {
  if (storedFile?.kind === "inline") return storedFile as FileValue;
  const description = describeFile(file);
  const { url, name = description.name, mime = description.mime, size = description.size } = storedFile ?? {};
  if (typeof url !== "string") throw new TypeError(`uploadHandler must resolve to {url}; url is ${url}.`);
  return { kind: "remote", name, mime, size, url };
}

/** Only an exception with `isForRespondent` has a message that may be displayed. Any other is logged. */
export function describeUploadFailure(cause: unknown): { code: string; message: string } {
  const { isForRespondent, code = "upload-failed", message } = Object(cause);
  if (isForRespondent) return { code, message };
  console.error(cause);
  return { code: "upload-failed", message: "The upload failed. Please try again." };
}

/** The default upload handler, which puts the content in the answer as a data URL. */
export async function readInlineFile(file: File): Promise<FileValue> {
  const description = describeFile(file);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let dataUrl = `data:${description.mime};base64,`;
  for (let start = 0; start < bytes.length; start += BASE64_CHUNK_BYTES) {
    dataUrl += btoa(String.fromCharCode(...bytes.subarray(start, start + BASE64_CHUNK_BYTES)));
  }
  return { kind: "inline", ...description, dataUrl };
}
