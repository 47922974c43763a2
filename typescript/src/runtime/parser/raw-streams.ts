// Detects a streamed response whose events the caller has not joined.

import { DATA_STREAM_PREFIX, EVENT_KEYS, EVENT_TYPE, SSE_PREFIX } from "#python/providers/raw_streams.js";
import { matchRegex, stripWhitespace } from "../text.js";
import type { JsonObject } from "../types.js";

/** Returns whether `output` is a server-sent event body or a JSON Lines body. */
export function isUnjoinedStream(output: string): boolean {
  const text = stripWhitespace(output);
  const start = matchRegex(SSE_PREFIX, text)?.[0].length ?? 0;
  const line = matchRegex(/[^\r\n]*/, text, start)![0];
  if (line[0] !== "{") return !!(start || matchRegex(DATA_STREAM_PREFIX, text));
  let event: JsonObject;
  try {
    event = JSON.parse(line);
  } catch {
    return start > 0 && text.includes("\ndata:");
  }
  if ("fields" in event) return false;
  const isEvent =
    new RegExp(`^(?:${EVENT_TYPE.source})$`).test(`${typeof event.type === "string" && event.type}`) ||
    EVENT_KEYS.some((key) => key in event);
  return start > 0 || (isEvent && line.length < text.length);
}
