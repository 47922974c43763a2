// Formats answers, or the reason why there are none, as the next message to the model.

import { SUBMISSION_TABLE } from "#python/providers/envelopes.js";
import {
  ATTACH_MODES,
  DEFAULT_TOOL_NAME,
  FAILURE_KINDS,
  UNKNOWN_PROVIDER_MESSAGE,
} from "#python/providers/submissions.js";
import { getJsonType, getOwn, isObject, serializeJson } from "../json-values.js";
import { formatSuggestion } from "../suggestions.js";
import { formatMessage } from "../text.js";
import type { JsonObject, SubmissionFailure, SubmissionOptions } from "../types.js";
import { createFileAttacher, type Envelope, renderTemplate } from "./media-blocks.js";

function getEnvelope(provider: string, callId: unknown): Envelope {
  if (typeof provider !== "string") {
    throw new TypeError(`provider must be a string, followed by toolCallId; got ${serializeJson(provider)}.`);
  }
  const envelope = getOwn<Envelope>(SUBMISSION_TABLE.providers, provider);
  if (!envelope) {
    const suggestion = formatSuggestion(provider, Object.keys(SUBMISSION_TABLE.providers));
    throw new TypeError(`${formatMessage(UNKNOWN_PROVIDER_MESSAGE, provider)} ${suggestion}`);
  }
  if (envelope.requiresCallId && !(typeof callId === "string" && callId.trim())) {
    throw new TypeError(
      `Provider ${provider} requires a toolCallId, got ${serializeJson(callId)}. Use "generic" if there was no call.`,
    );
  }
  return envelope;
}

function replaceDataUrls(value: unknown, getReplacement: (file: JsonObject) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => replaceDataUrls(item, getReplacement));
  if (!isObject(value) || typeof value.toJSON === "function") return value;
  if (value.kind === "inline" && typeof value.dataUrl === "string") return { ...value, dataUrl: getReplacement(value) };
  return replaceMemberDataUrls(value, getReplacement);
}

function replaceMemberDataUrls(object: JsonObject, getReplacement: (file: JsonObject) => string): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, item]) => [key, replaceDataUrls(item, getReplacement)]));
}

function renderMessage(envelope: Envelope, json: string, media: unknown[], variables: JsonObject): JsonObject {
  const blocks = [renderTemplate(envelope.textBlock, { json }), ...media];
  const content = media.length ? { media, content: blocks } : { content: json };
  return renderTemplate(envelope.message, { json, blocks, ...content, ...variables }) as JsonObject;
}

/** Returns the message that gives the answers in `data`, keyed by field id, to the model. */
export function formatSubmission(
  data: object,
  provider: string,
  toolCallId?: string | null,
  { attachFiles = "native", toolName = DEFAULT_TOOL_NAME }: SubmissionOptions = {},
): JsonObject {
  const envelope = getEnvelope(provider, toolCallId);
  if (!isObject(data)) throw new TypeError(`data must be an object keyed by field id; got ${getJsonType(data)}.`);
  if (![...ATTACH_MODES, "inline"].includes(attachFiles)) {
    throw new TypeError(`Unknown attachFiles "${attachFiles}". ${formatSuggestion(`${attachFiles}`, ATTACH_MODES)}`);
  }
  const media: unknown[] = [];
  const output = replaceMemberDataUrls(
    data,
    attachFiles === "native"
      ? createFileAttacher(envelope, `${toolCallId}`, media)
      : (file) => (attachFiles === "omit" ? SUBMISSION_TABLE.placeholders.omitted : (file.dataUrl as string)),
  );
  const json = serializeJson(output);
  // An SDK cannot serialize a bigint, so the structured output has its digits as a string.
  const structuredJson = JSON.stringify(output, (_, item) => (typeof item === "bigint" ? `${item}` : item));
  return renderMessage(envelope, json, media, {
    callId: toolCallId || undefined,
    toolName,
    output: JSON.parse(structuredJson),
  });
}

function describeFailure(reason: SubmissionFailure): JsonObject {
  if (typeof reason === "string") {
    if (reason && !FAILURE_KINDS.includes(reason)) return { reason: "invalid-form", detail: reason };
  } else if (reason?.kind === "validation" && Array.isArray(reason.errors)) {
    const detail = reason.errors.map((error) => ({ fieldId: error?.fieldId ?? error?.path, message: error?.message }));
    if (detail.every(({ fieldId, message }) => fieldId != null && message != null)) {
      return { reason: "validation", detail };
    }
  } else if (reason?.kind === "cancelled") {
    return { reason: "cancelled", detail: reason.reason ?? null };
  } else if (reason?.kind === "timeout") {
    return { reason: "timeout" };
  }
  throw new TypeError(
    'reason must be {kind: "validation", errors}, {kind: "cancelled"}, {kind: "timeout"} or the feedback on an ' +
      `invalid form; got ${serializeJson(reason).slice(0, 80)}.`,
  );
}

/** Returns the message that tells the model why it gets no answers, with the provider's error flag set. */
export function formatSubmissionError(
  reason: SubmissionFailure,
  provider: string,
  toolCallId?: string | null,
  { toolName = DEFAULT_TOOL_NAME }: SubmissionOptions = {},
): JsonObject {
  const error = { ok: false, ...describeFailure(reason) };
  const variables = { callId: toolCallId || undefined, toolName, error, isError: true, status: "error" };
  return renderMessage(getEnvelope(provider, toolCallId), serializeJson(error), [], variables);
}
