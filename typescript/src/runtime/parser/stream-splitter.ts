// Splits streamed output into the source of each top-level field, as formwright.runtime.parser.stream_splitter does.

import { MAX_DEPTH } from "#python/limits.js";
import {
  ENVELOPE_TOKEN,
  FIELD_TOKEN,
  OPAQUE_REMAINDERS,
  PROSE_TOKEN,
  WRAPPER_KEYS,
} from "#python/runtime/parser/stream_splitter.js";
import { getOwn } from "../json-values.js";
import { getMatchEnd, getMatchKind, matchRegex, searchRegex } from "../text.js";
import { isFormTool } from "./form-extraction.js";
import { compileReasoningEnd } from "./markers.js";

/** An open object or array outside any field. */
interface Container {
  mayHoldForm?: boolean;
  isFieldList?: boolean;
  key?: string;
  isOtherTool?: boolean;
  isField?: boolean;
}

/**
 * Returns a function that takes the next text, which must end with `}`, so that no token is ever split. It gives the
 * source of each field that the text completes, and null where all earlier text proves to be reasoning.
 */
export function createStreamSplitter(toolName: string, startsInReasoning: boolean) {
  let hasReasoningEnded = false;
  let isAtStart = true;
  let isFormComplete = false;
  let reasoningEnd: RegExp | undefined;
  let opaqueRemainder: RegExp | undefined;
  let containers: Container[] = [];
  let fieldDepth = 0;
  let fieldSource = "";
  let fieldStart = 0;
  let events: (string | null)[] = [];

  /** Consumes the tokens up to the next object or reasoning block, and returns the position after them. */
  function scanProse(text: string, position: number): number {
    let formStart = isAtStart ? text.search(/[^\ufeff \t\r\n]/) : -1;
    isAtStart = false;
    for (
      let token = searchRegex(PROSE_TOKEN, text, position);
      token;
      token = searchRegex(PROSE_TOKEN, text, position)
    ) {
      const kind = getMatchKind(token);
      position = getMatchEnd(token);
      if (kind === "form_prefix") {
        formStart = position;
      } else if (kind === "reasoning_end") {
        events.push(null);
        [hasReasoningEnded, isFormComplete] = [true, false];
      } else {
        // An object amid prose may be a draft in reasoning whose closing tag is still to come.
        const mayHoldForm = hasReasoningEnded || (token.index === formStart && !startsInReasoning);
        if (kind === "object") containers.push({ mayHoldForm });
        else reasoningEnd = compileReasoningEnd(token);
        return position;
      }
    }
    return text.length;
  }

  /** Consumes the next token inside an object, and returns the position after it. */
  function scanJson(text: string, position: number): number {
    const token = fieldDepth ? matchRegex(FIELD_TOKEN, text, position) : searchRegex(ENVELOPE_TOKEN, text, position);
    if (!token) return text.length;
    const { opaque, key, value, open, close } = token.groups!;
    const container = containers.at(-1)!;
    const end = getMatchEnd(token);
    if (opaque) {
      opaqueRemainder = getOwn(OPAQUE_REMAINDERS, opaque);
    } else if (key) {
      container.key = key.replace(/["'“”‘’]/g, "");
      container.isField ||= container.key === "type" || container.key === "label";
      if (container.key === "name" && value) container.isOtherTool = !isFormTool(value, toolName);
    } else if (fieldDepth && (open || close)) {
      fieldDepth += open ? 1 : -1;
      if (!fieldDepth) events.push(fieldSource + text.slice(fieldStart, end));
    } else if (open === "{" && container.isFieldList) {
      [fieldDepth, fieldStart, fieldSource] = [1, end - 1, ""];
    } else if (open && containers.length < MAX_DEPTH) {
      const isOpen = container.mayHoldForm && !isFormComplete;
      containers.push(
        open === "["
          ? { isFieldList: isOpen && container.key === "fields" && !container.isField }
          : { mayHoldForm: isOpen && WRAPPER_KEYS.includes(container.key!) && !container.isOtherTool },
      );
    } else {
      if (container.isFieldList) isFormComplete = true;
      containers.pop();
      if (close) return end;
      // A fence or a tag outside a string, or excessive nesting: the object is malformed.
      [containers, fieldDepth] = [[], 0];
      return end - 1;
    }
    return end;
  }

  return (text: string): (string | null)[] => {
    [events, fieldStart] = [[], 0];
    for (let position = 0; position < text.length; ) {
      if (opaqueRemainder) {
        const remainder = matchRegex(opaqueRemainder, text, position)!;
        position = getMatchEnd(remainder);
        // The last group is the terminator, which is unset if the text ends first.
        if (remainder.at(-1)) opaqueRemainder = undefined;
      } else if (reasoningEnd) {
        const end = searchRegex(reasoningEnd, text, position);
        if (!end) break;
        [position, reasoningEnd, hasReasoningEnded] = [getMatchEnd(end), undefined, true];
      } else {
        position = (containers.length ? scanJson : scanProse)(text, position);
      }
    }
    if (fieldDepth) fieldSource += text.slice(fieldStart);
    isAtStart = false;
    return events;
  };
}
