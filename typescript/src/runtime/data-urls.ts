// Decodes data URLs as formwright.providers.attachments does.

/** Returns the content of `url` with one character per byte, or undefined if it is no valid data URL. */
export function decodeDataUrl(url: string): string | undefined {
  const [header] = /^data:[^,]*,/i.exec(url) ?? [];
  if (!header) return undefined;
  try {
    // `unescape` is the only built-in that decodes percent escapes to bytes.
    const body = url.slice(header.length);
    const utf8 = /[^ -~]/.test(body) ? unescape(encodeURIComponent(body)) : body;
    const binary = utf8.replace(/(?:%[\da-f]{2})+/gi, unescape);
    return header.endsWith(";base64,") ? atob(binary) : binary;
  } catch {
    return undefined;
  }
}
