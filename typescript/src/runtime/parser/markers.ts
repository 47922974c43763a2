// Finds the markers in model output with the regular expressions of formwright.runtime.parser.markers.

import { CHANNEL_END_PATTERN, MARKER_TEMPLATE, REASONING_END_PATTERN } from "#python/runtime/parser/markers.js";
import { getOrCreate } from "../json-values.js";
import type { ShapeTable } from "../types.js";

const markerPatterns = new WeakMap<ShapeTable, RegExp>();

export function getMarkerPattern(table: ShapeTable): RegExp {
  return getOrCreate(markerPatterns, table, () => {
    const fence = table.fence.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
    const source = MARKER_TEMPLATE.source.replace("\\ue000", fence).replace("\\ue001", table.tool_name);
    return new RegExp(source, MARKER_TEMPLATE.flags);
  });
}

/** Returns the terminator of the block that a `reasoning`, `fenced_reasoning` or `channel` marker opens. */
export function compileReasoningEnd({ groups }: RegExpExecArray): RegExp {
  const { ticks, tag, channel } = groups!;
  if (ticks) return new RegExp(`(?<=[\\r\\n])[ \\t]*${ticks[0]}{${ticks.length},}(?=[ \\t]*(?:[\\r\\n]|$))`);
  if (tag) return new RegExp(`</(?:[\\p{L}\\p{N}_]+:)?${tag}>`, "iu");
  return channel ? CHANNEL_END_PATTERN : REASONING_END_PATTERN;
}
