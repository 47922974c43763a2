// Classifies the reason for which a provider says that a reply ended.

import { STOP_MESSAGE } from "#python/providers/response_parser.js";
import { PATTERNS_BY_KIND, REASONS_BY_KIND } from "#python/providers/stop_reasons.js";
import { CUT_OFF } from "#python/runtime/errors.js";
import { PROVIDER_ERROR_MESSAGE } from "#python/runtime/parser/response_parsing.js";
import { createProblem } from "../errors.js";
import { formatMessage } from "../text.js";
import type { Problem } from "../types.js";

/** Returns the error for a reply that did not end normally, whatever its content is. */
export function getStopError(reason: unknown): Problem | undefined {
  if (typeof reason !== "string") return undefined;
  // Some gateways send the last reason twice, and LangChain concatenates them.
  const name = reason
    .slice(0, 100)
    .toLowerCase()
    .replaceAll("-", "_")
    .replace(/^(.*)\1$/s, "$1");
  const [kind] =
    Object.entries(REASONS_BY_KIND).find(([, reasons]) => reasons.includes(name)) ??
    Object.entries(PATTERNS_BY_KIND).find(([, pattern]) => name.match(pattern)) ??
    [];
  if (kind === "truncated") return CUT_OFF;
  if (kind === "refusal") return createProblem([], "refusal", formatMessage(STOP_MESSAGE, name));
  if (kind !== "error") return undefined;
  return createProblem([], "provider-error", formatMessage(PROVIDER_ERROR_MESSAGE, name));
}
