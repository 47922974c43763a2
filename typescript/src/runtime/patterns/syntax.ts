// Parses a regular expression without flags into a tree, with the errors of formwright.patterns.syntax.

import { MAX_DEPTH } from "#python/limits.js";
import {
  ANCHOR,
  BACKREFERENCE_IN_CLASS,
  CLASS_ESCAPES,
  CODE_ESCAPE,
  CONTROL_ESCAPES,
  COUNTS_OUT_OF_ORDER,
  DOT,
  DUPLICATE_GROUP_NAME,
  GROUP_KIND,
  GROUPS_TOO_DEEP,
  INVALID_GROUP,
  INVALID_GROUP_NAME,
  LOCATED_ERROR,
  NOTHING_TO_REPEAT,
  QUANTIFIER,
  QUANTIFIER_COUNTS,
  RANGE_OUT_OF_ORDER,
  REFERENCE,
  TRAILING_BACKSLASH,
  UNCLOSED_CLASS,
  UNCLOSED_GROUP,
  UNKNOWN_GROUP_NAME,
  UNMATCHED_PARENTHESIS,
} from "#python/patterns/syntax.js";
import { UNBOUNDED } from "#python/patterns/tree.js";
import { getOwn } from "../json-values.js";
import { formatMessage, matchRegex, takeCodePoints } from "../text.js";
import { invertRanges, mergeRanges, type Node, type Ranges } from "./tree.js";

/** Matches an escape, a character class, or the opening of a capture group with its name. */
const GROUP_OPENING = /\\.|\[(?:\\.|[^\]])*\]?|(\()(?:\?<(?![=!])([^>]*)>?|(?!\?))/gs;

const toRanges = (character: number | Ranges): Ranges =>
  typeof character === "number" ? [[character, character]] : character;

const parseCount = (digits: string) => (digits ? Math.min(+digits, UNBOUNDED) : UNBOUNDED);

const quoteCodeUnit = (code: number) =>
  code >= 0x20 && code < 0x7f ? `'${String.fromCharCode(code)}'` : `'\\u${code.toString(16).padStart(4, "0")}'`;

function parseGroupName(rawName: string): string {
  const name = rawName
    .replace(/\\u(?:([\dA-Fa-f]{4})|\{0*((?:10|[\dA-Fa-f])?[\dA-Fa-f]{1,4})\})/g, (_, unit, codePoint) =>
      String.fromCodePoint(parseInt(unit ?? codePoint, 16)),
    )
    .toWellFormed();
  if (/^[$_\p{XIDS}](?:[$\p{XIDC}]|\u200c|\u200d)*$/u.test(name)) return name;
  throw new SyntaxError(formatMessage(INVALID_GROUP_NAME, takeCodePoints(name, 40)));
}

/** Throws a SyntaxError if `source` is invalid. */
export function parsePattern(source: string): Node {
  let position = 0;
  let openedGroupCount = 0;
  // What \2 and \k mean depends on groups that may come later, so those are counted first.
  let groupCount = 0;
  const groupNumbers = new Map<string, number>();
  for (const [, parenthesis, rawName] of source.matchAll(GROUP_OPENING)) {
    if (parenthesis) groupCount++;
    if (rawName === undefined) continue;
    const name = parseGroupName(rawName);
    if (groupNumbers.has(name)) throw new SyntaxError(formatMessage(DUPLICATE_GROUP_NAME, takeCodePoints(name, 40)));
    groupNumbers.set(name, groupCount);
  }

  function throwError(reason: string): never {
    throw new SyntaxError(formatMessage(LOCATED_ERROR, reason, Math.min(position + 1, source.length)));
  }

  function consumeToken(token: RegExp) {
    const match = matchRegex(token, source, position);
    if (match) position += match[0].length;
    return match;
  }

  const consumeCharacter = (character: string) => source[position] === character && ++position > 0;

  function parseChoice(depth: number): Node {
    const options: Node[] = [];
    do {
      const items: Node[] = [];
      while (!"|)".includes(source.charAt(position))) items.push(parseTerm(depth));
      options.push(items.length === 1 ? items[0]! : { kind: "sequence", children: items });
    } while (consumeCharacter("|"));
    return options.length === 1 ? options[0]! : { kind: "choice", children: options };
  }

  function parseTerm(depth: number): Node {
    if (matchRegex(QUANTIFIER, source, position)) throwError(formatMessage(NOTHING_TO_REPEAT, source[position]));
    const anchor = consumeToken(ANCHOR);
    if (anchor) return { kind: "anchor", symbol: anchor[0] };
    const groupsBefore = openedGroupCount;
    const isRepeatable = !/^\(\?<[=!]/.test(source.slice(position, position + 4));
    const body = parseAtom(depth);
    const quantifier = isRepeatable && consumeToken(QUANTIFIER);
    if (!quantifier) return body;
    const [, symbol, low, high = low, lazy] = quantifier;
    const counts = symbol ? getOwn(QUANTIFIER_COUNTS, symbol) : [parseCount(low!), parseCount(high!)];
    const [minCount, maxCount] = counts as [number, number];
    if (minCount > maxCount) throwError(formatMessage(COUNTS_OUT_OF_ORDER, `{${minCount},${maxCount}}`));
    return { kind: "repeat", body, minCount, maxCount, isGreedy: !lazy, groupsBefore, lastGroup: openedGroupCount };
  }

  function parseAtom(depth: number): Node {
    if (consumeCharacter("(")) return parseGroup(depth + 1);
    if (consumeCharacter("[")) return { kind: "chars", ranges: parseCharacterClass() };
    if (consumeCharacter(".")) return { kind: "chars", ranges: DOT.ranges };
    return parseBackreference() ?? { kind: "chars", ranges: toRanges(parseCharacter(false)) };
  }

  function parseGroup(depth: number): Node {
    if (depth > MAX_DEPTH) throwError(GROUPS_TOO_DEEP);
    const [, nonCapturing, behind, lookaround] = consumeToken(GROUP_KIND) ?? throwError(INVALID_GROUP);
    const number = nonCapturing || lookaround ? 0 : ++openedGroupCount;
    const body = parseChoice(depth);
    if (!consumeCharacter(")")) throwError(UNCLOSED_GROUP);
    if (lookaround) return { kind: "lookaround", body, isBehind: !!behind, isNegated: lookaround === "!" };
    return nonCapturing ? body : { kind: "group", body, number };
  }

  function parseBackreference(): Node | undefined {
    const [token, digits, name] = matchRegex(REFERENCE, source, position) ?? [];
    if (!token || (digits ? +digits > groupCount : !groupNumbers.size)) return undefined;
    const number = digits ? +digits : name && groupNumbers.get(parseGroupName(name));
    if (!number) throwError(UNKNOWN_GROUP_NAME);
    position += token.length;
    return { kind: "backreference", number };
  }

  function parseCharacterClass(): Ranges {
    const isNegated = consumeCharacter("^");
    const ranges: Ranges = [];
    while (!consumeCharacter("]")) {
      if (position === source.length) throwError(UNCLOSED_CLASS);
      const low = parseCharacter(true);
      if ("]".includes(source.charAt(position + 1)) || !consumeCharacter("-")) {
        ranges.push(...toRanges(low));
        continue;
      }
      const high = parseCharacter(true);
      if (typeof low !== "number" || typeof high !== "number") ranges.push(...[low, 0x2d, high].flatMap(toRanges));
      else if (low <= high) ranges.push([low, high]);
      else throwError(formatMessage(RANGE_OUT_OF_ORDER, quoteCodeUnit(low), quoteCodeUnit(high)));
    }
    return isNegated ? invertRanges(mergeRanges(ranges)) : mergeRanges(ranges);
  }

  /** Returns one code unit, or the ranges of a class escape such as \d. */
  function parseCharacter(isInClass: boolean): number | Ranges {
    const isEscaped = consumeCharacter("\\");
    const letter = source[position] ?? throwError(TRAILING_BACKSLASH);
    if (!isEscaped) return source.charCodeAt(position++);
    const [token, octal, byte, unit, control] = matchRegex(CODE_ESCAPE, source, position) ?? [];
    if (token && (!control || isInClass || /[a-z]/i.test(control))) {
      position += token.length;
      return control ? control.charCodeAt(0) % 32 : parseInt(octal ?? byte ?? unit!, octal ? 8 : 16);
    }
    // An invalid \c is a literal backslash, and the "c" is read next.
    if (letter === "c") return 0x5c;
    if (letter === "k" && groupNumbers.size) throwError(BACKREFERENCE_IN_CLASS);
    position++;
    return getOwn(CLASS_ESCAPES, letter) ?? (getOwn(CONTROL_ESCAPES, letter) ?? letter).charCodeAt(0);
  }

  const tree = parseChoice(0);
  if (position < source.length) throwError(UNMATCHED_PARENTHESIS);
  return tree;
}
