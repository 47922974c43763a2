// Finds the single form in model output, past reasoning, fences and prose, as formwright.runtime.parser.scanner does.
// Where Python would repair syntax or read another call syntax, this records an error in place of its result.

import { TRUNCATED } from "#python/runtime/errors.js";
import { BARE_FIELDS } from "#python/runtime/parser/form_extraction.js";
import { OBJECT_CONTINUATION } from "#python/runtime/parser/markers.js";
import {
  CLOSED_EARLY_ADVICE,
  ONE_OBJECT_ADVICE,
  OTHER_FORM,
  SKIPPED_REASONING,
  SKIPPED_TEXT,
  UNCLOSED_FENCE,
  UNFINISHED_REASONING,
  WORK_UNITS_PER_MARKER,
  WORK_UNITS_PER_OBJECT,
} from "#python/runtime/parser/scanner.js";
import { createSyntaxError, ParseError } from "../errors.js";
import { isJsonEqual } from "../json-values.js";
import { getMatchEnd, getMatchKind, matchRegex, searchRegex, stripWhitespace } from "../text.js";
import { consumeUnits, type ParserContext } from "./context.js";
import { extractForms, type FormCandidate, isField, prependRepairs, selectUniqueForm } from "./form-extraction.js";
import { decodeSource, parseLiteral } from "./literals.js";
import { compileReasoningEnd, getMarkerPattern } from "./markers.js";

// The locations of a form, in order of preference.
const OWN_FENCE = 0;
const JSON_FENCE = 1;
const PROSE = 2;

export function scanForForm(output: string, context: ParserContext): FormCandidate | undefined {
  const text = stripWhitespace(output);
  const markers = getMarkerPattern(context.table);
  let candidates: [priority: number, FormCandidate | ParseError][] = [];
  let priority = PROSE;
  let ownFenceEnd = 0;
  let hasBareFields = false;
  let hasReasoning = false;
  let canTryFastDecode = true;
  /** The error of the last unparsable object, which becomes a candidate if a `fields` key follows. */
  let lastError: [number, ParseError] | undefined;

  function parseObject(start: number): [unknown, number] {
    // Usually the first object is valid and ends at the last brace. Trying that only once keeps the time linear.
    const end = canTryFastDecode ? text.lastIndexOf("}") + 1 : 0;
    canTryFastDecode = false;
    try {
      const value = end && decodeSource(text.slice(start, end), context);
      if (value) return [value, end];
    } catch {
      // parseLiteral reports the same error, with its position.
    }
    return parseLiteral(text, start, context);
  }

  /** Records the forms in the object at `start`, and returns its end position. */
  function readCandidates(start: number): number {
    consumeUnits(context, WORK_UNITS_PER_OBJECT);
    let value: unknown;
    let end = 0;
    try {
      [value, end] = parseObject(start);
      if (isField(value, context) && /\[\s*$/.test(text.slice(Math.max(start - 40, 0), start))) hasBareFields = true;
      const forms = extractForms(value, context, priority === OWN_FENCE);
      if (forms.length && matchRegex(OBJECT_CONTINUATION, text, end))
        throw createSyntaxError(CLOSED_EARLY_ADVICE, text, end);
      const skipped = priority === PROSE && end - start < text.length ? [SKIPPED_TEXT] : [];
      for (const form of forms) candidates.push([priority, prependRepairs(form, ...skipped)]);
    } catch (error) {
      if (!(error instanceof ParseError) || (error.problem === TRUNCATED && error.position === text.length && !end))
        throw error;
      if (end) {
        candidates.push([priority, error]);
        return end;
      }
      end = Math.max(error.position, start + 1);
      const source = text.slice(start, end);
      // Python may stop inside this object, and would then see a fence or tag that this scan passes over.
      if (/```|~~~|◁|<[^<>]*>|\[\/?think]|assistantfinal/i.test(source)) throw error;
      lastError = [priority, error];
      const mayHoldForm = /fields|\\[uUx]/.test(source) || source.includes(context.table.tool_name);
      if (priority === OWN_FENCE || mayHoldForm) candidates.push(lastError);
    }
    return end;
  }

  for (let position = 0, marker = searchRegex(markers, text); marker; marker = searchRegex(markers, text, position)) {
    position = getMatchEnd(marker);
    consumeUnits(context, WORK_UNITS_PER_MARKER);
    const { own, json } = marker.groups!;
    switch (getMatchKind(marker)) {
      case "noise":
        break;
      case "fence":
        priority = own ? OWN_FENCE : json ? JSON_FENCE : PROSE;
        if (own) ownFenceEnd = position;
        if (priority !== PROSE && position === text.length) throw new ParseError(TRUNCATED);
        break;
      case "reasoning":
      case "fenced_reasoning":
      case "channel": {
        const end = searchRegex(compileReasoningEnd(marker), text, position);
        if (!end) throw new ParseError(UNFINISHED_REASONING);
        [position, hasReasoning] = [getMatchEnd(end), true];
        break;
      }
      case "reasoning_end":
        // The chat template wrote the opening tag, so all the text so far was reasoning.
        [candidates, priority, ownFenceEnd, hasBareFields, hasReasoning, lastError] = [
          [],
          PROSE,
          0,
          false,
          true,
          undefined,
        ];
        break;
      case "fields":
        candidates.push(lastError ?? [priority, createSyntaxError(ONE_OBJECT_ADVICE, text, position)]);
        break;
      case "object":
        position = readCandidates(marker.index);
        break;
      default:
        throw createSyntaxError(ONE_OBJECT_ADVICE, text, position);
    }
  }

  if (!candidates.length) {
    if (hasBareFields) throw new ParseError(BARE_FIELDS);
    if (ownFenceEnd) throw createSyntaxError(ONE_OBJECT_ADVICE, text, ownFenceEnd);
    return undefined;
  }
  const bestPriority = candidates.reduce((best, [rank]) => Math.min(best, rank), PROSE);
  const forms: FormCandidate[] = [];
  for (const [rank, candidate] of candidates) {
    if (!(candidate instanceof ParseError)) {
      if (rank === bestPriority) forms.push(candidate);
    } else if (rank === bestPriority || candidate.problem === TRUNCATED) {
      throw candidate;
    }
  }
  const selected = selectUniqueForm(forms);
  const hasOtherForm = candidates.some(([, other]) => !isJsonEqual((other as FormCandidate).form, selected.form));
  const isFenceUnclosed = priority !== PROSE && priority === bestPriority;
  const repairs = [SKIPPED_REASONING, UNCLOSED_FENCE, OTHER_FORM];
  const isApplied = [hasReasoning, isFenceUnclosed, hasOtherForm];
  return prependRepairs(selected, ...repairs.filter((_, index) => isApplied[index]));
}
