// Converts uploaded files to a provider's media blocks, within its limits on type, size and count.

import { SUBMISSION_TABLE } from "#python/providers/envelopes.js";
import { getOwn, isObject } from "../json-values.js";
import { formatMessage } from "../text.js";
import type { JsonObject } from "../types.js";
import { decodeAttachment, readMaxDimension } from "./attachments.js";

type LimitName = "maxBytes" | "maxDimension" | "maxCount" | "maxTotalBytes";

interface MediaRule extends Partial<Record<LimitName, number>> {
  types: string[];
  block: unknown;
  manyImages?: { aboveCount: number; maxDimension: number };
}

export interface Envelope {
  message: JsonObject;
  requiresCallId?: boolean;
  textBlock?: JsonObject;
  maxTotalBytes?: number;
  media?: MediaRule[];
}

/** Substitutes each `$variable` in `template`, and leaves out the keys whose value is undefined. */
export function renderTemplate(template: unknown, variables: JsonObject): unknown {
  if (Array.isArray(template)) return template.map((item) => renderTemplate(item, variables));
  if (!isObject(template)) return `${template}`[0] === "$" ? variables[`${template}`.slice(1)] : template;
  const members = Object.entries(template).map(([key, value]) => [key, renderTemplate(value, variables)]);
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

/** Returns a function that adds a file to `blocks` if the provider accepts it, and gives its `dataUrl` placeholder. */
export function createFileAttacher({ media, maxTotalBytes }: Envelope, callId: string, blocks: unknown[]) {
  const { placeholders, signatures, formats } = SUBMISSION_TABLE;
  const countsByRule = new Map<MediaRule, number>();
  let totalBytes = 0;
  let largestDimension = 0;
  return (file: JsonObject): string => {
    if (!media) return placeholders.type;
    const attachment = decodeAttachment(file);
    const { mime, binary, bytes, text } = attachment;
    const rule = media.find(({ types }) => types.includes(mime) || (text !== undefined && types.includes("text/*")));
    if (!rule) return placeholders.type;
    const hexPrefix = Array.from(bytes.subarray(0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!binary || text === "" || !hexPrefix.match(`^${getOwn(signatures, mime) ?? ""}`)) return placeholders.content;
    const limits = { maxTotalBytes, ...rule };
    const dimension = readMaxDimension(attachment);
    if (rule.manyImages && Math.max(dimension, largestDimension) > rule.manyImages.maxDimension) {
      limits.maxCount = rule.manyImages.aboveCount;
    }
    const measurements = {
      maxBytes: bytes.length,
      maxDimension: dimension,
      maxCount: (countsByRule.get(rule) ?? 0) + 1,
      maxTotalBytes: totalBytes + bytes.length,
    };
    for (const name of Object.keys(measurements) as LimitName[]) {
      if (measurements[name] > (limits[name] ?? Infinity)) return formatMessage(placeholders[name], limits[name]);
    }
    countsByRule.set(rule, measurements.maxCount);
    totalBytes = measurements.maxTotalBytes;
    largestDimension = Math.max(largestDimension, dimension);
    const base64 = btoa(binary);
    const variables = {
      ...attachment,
      base64,
      dataUrl: `data:${mime};base64,${base64}`,
      format: getOwn(formats, mime),
      documentName: `attachment ${blocks.length + 1} (${callId.replace(/[^A-Za-z0-9]/gu, "-")})`,
    };
    return formatMessage(placeholders.attached, blocks.push(renderTemplate(rule.block, variables)));
  };
}
