// Generated from typescript/src by `node typescript/build.mjs`. Do not edit.

// generated/constants/limits.ts
var MAX_BYTES = 4194304;
var MAX_DEPTH = 64;
var MAX_UPLOAD_BYTES = 26214400;

// generated/constants/runtime/answers/questionnaire.ts
var ANSWERS_NOT_JSON_MESSAGE = "The answers must be JSON: {0}.";
var ANSWERS_NOT_OBJECT_MESSAGE = "The answers must be an object keyed by field id, not {0}.";
var ANSWERS_TOO_LARGE = { "path": "", "code": "too-large", "message": "The answers exceed 4 MiB, not counting files." };
var ID_SUGGESTION_MESSAGE = '{0} Did you mean "{1}"?';
var MAX_ID_SUGGESTIONS = 10;
var MAX_UNKNOWN_IDS = 100;

// generated/constants/runtime/json_decoder.ts
var DUPLICATE_KEY_MESSAGE = "One object has the key {0} twice. Write it once.";
var NOT_JSON_MESSAGE = "A form must be JSON data: {0}.";
var ORJSON_MAX_DEPTH = 254;

// generated/constants/runtime/errors.ts
var CUT_OFF = { "path": "", "code": "truncated", "message": "The reply hit the token limit. Send only the form, shorter if need be." };
var ELIDED = { "path": "", "code": "elided", "message": 'Part of the form is left out with "..." or a comment. Write every item in full.' };
var SYNTAX_ERROR_MESSAGE = "The JSON is malformed near `{0}`: {1}.";
var TOO_DEEP = { "path": "", "code": "too-deep", "message": "The form nests deeper than the limit of 64 levels." };
var TOO_LARGE = { "path": "", "code": "too-large", "message": "This is over the limit of 4 MiB. Send a shorter form." };
var TRUNCATED = { "path": "", "code": "truncated", "message": "The output stops before the form ends. Send a complete form, shorter if need be." };

// typescript/src/runtime/json-values.ts
function isObject(value) {
  if (typeof value !== "object" || value === null) return false;
  return value.constructor === Object || Object.prototype.toString.call(value) === "[object Object]";
}
var isNumber = (value) => Number.isFinite(value) || typeof value === "bigint";
function getJsonType(value) {
  if (value === null) return "null";
  if (typeof value !== "object" || isObject(value)) return isNumber(value) ? "number" : typeof value;
  return Array.isArray(value) ? "array" : value.constructor?.name;
}
function getOwn(object, key) {
  return object && Object.hasOwn(object, key) ? object[key] : void 0;
}
function setOwn(object, key, value) {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}
function getOrCreate(map, key, create) {
  let value = map.get(key);
  if (value === void 0) {
    value = create();
    map.set(key, value);
  }
  return value;
}
function filterMembers(object, isKept) {
  return Object.fromEntries(Object.entries(object).filter(([key, value]) => isKept(key, value)));
}
function isJsonEqual(left, right) {
  if (left === right) return true;
  if (isNumber(left) && isNumber(right)) return left == right;
  if (!left || typeof left !== "object" || getJsonType(left) !== getJsonType(right)) return false;
  const members = Object.entries(left);
  return members.length === Object.keys(right).length && members.every(([key, value]) => isJsonEqual(value, getOwn(right, key)));
}
function formatPath(path) {
  return path.map((segment) => typeof segment === "number" ? `[${segment}]` : `.${segment}`).join("").replace(/^\./, "");
}
function serializeJson(value) {
  const markBigint = (_, item) => typeof item === "bigint" ? `\uDFFF${item}\uDFFF` : item;
  return `${JSON.stringify(value, markBigint)}`.replace(/"\\udfff(-?\d+)\\udfff"/g, "$1");
}

// typescript/src/runtime/text.ts
function formatMessage(template, ...values) {
  let nextIndex = 0;
  return template.replace(/\{\{|\}\}|\{(\d*)(:,)?\}/g, (token, index, isGrouped) => {
    if (index === void 0) return token[0];
    const value = values[index ? +index : nextIndex++];
    return isGrouped ? value.toLocaleString("en-US") : `${value}`;
  });
}
function countCodePoints(text) {
  let count = text.length;
  for (let index = 0; index < text.length; index++) {
    if (text.codePointAt(index) > 65535) count--;
  }
  return count;
}
function takeCodePoints(text, count) {
  return [...text.slice(0, 2 * count)].slice(0, count).join("");
}
function isWellFormed(text) {
  return text.isWellFormed();
}
function exceedsByteLength(text, maxBytes) {
  return text.length > maxBytes || text.length * 3 > maxBytes && new TextEncoder().encode(text).length > maxBytes;
}
var WHITESPACE = /[\p{space}\x1c-\x1f]/u;
function stripWhitespace(text) {
  let [start, end] = [0, text.length];
  while (start < end && WHITESPACE.test(text[start])) start++;
  while (end > start && WHITESPACE.test(text[end - 1])) end--;
  return text.slice(start, end);
}
function compareStrings(left, right) {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}
function createRegexRunner(flag) {
  const copies = /* @__PURE__ */ new WeakMap();
  return (regex, text, position = 0) => {
    let copy = copies.get(regex);
    if (!copy) {
      copy = new RegExp(regex, regex.flags + flag);
      copies.set(regex, copy);
    }
    copy.lastIndex = position;
    return copy.exec(text);
  };
}
var matchRegex = /* @__PURE__ */ createRegexRunner("y");
var searchRegex = /* @__PURE__ */ createRegexRunner("g");
var getMatchEnd = (match) => match.index + match[0].length;
function getMatchKind({ groups }) {
  for (const name in groups) if (groups[name] !== void 0 && name[0] !== "_") return name;
  return void 0;
}

// typescript/src/runtime/errors.ts
var INVALID_STRING_REASON = "str is not valid UTF-8: surrogates not allowed";
var pathSegments = /* @__PURE__ */ new WeakMap();
function createProblem(path, code, message) {
  const problem = { path: formatPath(path), code, message };
  pathSegments.set(problem, path);
  return problem;
}
var formatProblem = ({ path, message }) => path ? `${path}: ${message}` : message;
function quoteValue(value, maxLength = 60) {
  const text = serializeJson(value);
  const prefix = takeCodePoints(text, maxLength);
  return prefix === text ? text : `${prefix}...`;
}
var formatText = (value) => typeof value === "string" ? value : quoteValue(value);
var ParseError = class {
  problem;
  /** The offset in the text at which parsing stopped. */
  position;
  constructor(problem, position = 0) {
    this.problem = problem;
    this.position = position;
  }
};
function unwrapProblem(error) {
  if (error instanceof ParseError) return error.problem;
  throw error;
}
function createSyntaxError(reason, text, position, resumePosition = position) {
  const excerpt = text.slice(Math.max(position - 30, 0), position + 20).toWellFormed().trim().replace(/\s+/g, " ");
  return new ParseError(
    createProblem([], "syntax", formatMessage(SYNTAX_ERROR_MESSAGE, excerpt, reason)),
    resumePosition
  );
}

// generated/constants/patterns/budget.ts
var MAX_STEPS = 1e6;
var STEPS_PER_CODE_UNIT = 50;

// typescript/src/runtime/patterns/budget.ts
var createStepBudget = () => ({ remainingSteps: MAX_STEPS });
var sharedBudget;
function runWithSharedBudget(budget, action) {
  const outerBudget = sharedBudget;
  sharedBudget = budget;
  try {
    return action();
  } finally {
    sharedBudget = outerBudget;
  }
}
function consumeSteps(budget, stepCount) {
  budget.remainingSteps -= Math.floor(stepCount);
  if (budget.remainingSteps < 0) throw budget;
}
function runWithinBudget(search, text, baseSteps) {
  const outerBudget = sharedBudget ?? createStepBudget();
  const maxSteps = Math.min(baseSteps + STEPS_PER_CODE_UNIT * text.length, outerBudget.remainingSteps);
  if (maxSteps <= 0) return null;
  const budget = { remainingSteps: maxSteps };
  try {
    return search(budget);
  } catch (error) {
    if (error !== budget) throw error;
    return null;
  } finally {
    outerBudget.remainingSteps -= maxSteps - budget.remainingSteps;
  }
}

// generated/constants/runtime/answers/values.ts
var MAX_LIST_ERRORS = 100;

// generated/constants/runtime/intrinsics.ts
var LIST_OF_STRINGS = /[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])\[[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:["'][^]*["'][\p{space}\x1c-\x1f,]*(?![\p{space}\x1c-\x1f,]))?\][\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])/u;
var MAX_QUOTED_VALUES = 20;
var MIN_INDEXED_LENGTH = 32;

// generated/constants/runtime/dates.ts
var DATE_PATTERNS = { "date": "(?!0000)(?:[0-9]{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)|(?:[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29)", "time": "(?:[01][0-9]|2[0-3]):[0-5][0-9]", "datetime": "((?!0000)(?:[0-9]{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)|(?:[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29)[Tt](?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9])(\\.[0-9]{1,9})?([Zz]|[+-](?:[01][0-9]|2[0-3]):[0-5][0-9])" };

// typescript/src/runtime/dates.ts
var FORMATS = /* @__PURE__ */ compileFormats();
function compileFormats() {
  return new Map(Object.entries(DATE_PATTERNS).map(([name, source]) => [name, new RegExp(`^(?:${source})$`)]));
}
var isDateFormat = (formatName) => FORMATS.has(formatName);
function hasFormat(text, formatName) {
  return FORMATS.get(formatName)?.test(text) ?? false;
}
function parseInstant(text) {
  const [, localTime, fraction = 0, offset] = FORMATS.get("datetime").exec(text) ?? [];
  return localTime ? [Date.parse(`${localTime}${offset}`.toUpperCase()), +fraction] : void 0;
}

// generated/constants/patterns.ts
var AUTOMATON_BASE_STEPS = 2e5;
var BACKTRACKING_BASE_STEPS = 2e4;
var CONTROL_CHARACTER_MESSAGE = 'This holds a control character that nobody can type. In JSON, write "\\\\b", not "\\b".';
var FOREIGN_SYNTAX = /(?:\\A|(?=(?<_1>(?:[^\\\[]+(?![^\\\[])|\\(?!(?:[zZ]$|u\{))[^]|\[(?!:\^?[a-z]{4,6}:\]))*))\k<_1>(?:\\[zZu]|\[:))/;
var FOREIGN_SYNTAX_MESSAGE = "\\A, \\z, \\u{...} and [:alpha:] are not supported. Write ^, $, the character itself, and [A-Za-z] instead.";
var MAX_AUTOMATON_STATES = 2e4;
var MAX_NATIVE_STATES = 2e3;
var MAX_NATIVE_WORK = 1e8;
var PROPERTY_ESCAPE = /(?=(?<_1>(?:[^\\]+(?![^\\])|\\[^pP]|\\[pP](?![{LMNPSZ]))*))\k<_1>\\[pP][{LMNPSZ]/;
var PROPERTY_ESCAPE_MESSAGE = "\\p{...} and \\P{...} are not supported. List the characters to allow, as in [A-Za-z\xC0-\xFF], or those to forbid, as in [^0-9], or leave the pattern out.";
var SLASHES_MESSAGE = "No answer can match this. Leave out the slashes and the flags.";
var SYNTAX_ERROR_MESSAGE2 = "{0}. Write a JavaScript regular expression.";

// generated/constants/patterns/automaton.ts
var CODE_UNITS_PER_STEP = 32;

// generated/constants/patterns/tree.ts
var UNBOUNDED = 2147483647;

// typescript/src/runtime/patterns/tree.ts
var getChildren = (node) => "children" in node ? node.children : "body" in node ? [node.body] : [];
var containsKind = (node, kind) => node.kind === kind || getChildren(node).some((child) => containsKind(child, kind));
function countStates(node) {
  const childCount = getChildren(node).reduce((sum, child) => sum + countStates(child), 0);
  if (node.kind !== "repeat") return childCount + (node.kind === "group" ? 0 : 1);
  return 1 + childCount * Math.max(1, node.maxCount === UNBOUNDED ? node.minCount : node.maxCount);
}
function mergeRanges(ranges) {
  const merged = [];
  for (const [low, high] of ranges.sort((left, right) => left[0] - right[0])) {
    const last = merged.at(-1);
    if (last && low <= last[1] + 1) last[1] = Math.max(high, last[1]);
    else merged.push([low, high]);
  }
  return merged;
}
function invertRanges(ranges) {
  return [...ranges, [65536]].map(([low], index) => [(ranges[index - 1]?.[1] ?? -1) + 1, low - 1]).filter(([low, high]) => low <= high);
}
function isInRanges(ranges, code) {
  let [start, end] = [0, ranges.length];
  while (start < end) {
    const middle = start + end >> 1;
    if (code > ranges[middle][1]) start = middle + 1;
    else end = middle;
  }
  return start < ranges.length && code >= ranges[start][0];
}
function evaluateAnchor(symbol, text, position) {
  if (symbol.length === 1) return position === (symbol === "^" ? 0 : text.length);
  return /\w/.test(text.charAt(position - 1)) !== /\w/.test(text.charAt(position)) === (symbol === "\\b");
}

// typescript/src/runtime/patterns/automaton.ts
var MAX_CACHED_STATES = 2e6;
function compileAutomaton(tree, isBackward) {
  const states = [{ successors: [] }];
  const addState = (state) => states.push(state) - 1;
  function compileNode(successor, node) {
    switch (node.kind) {
      case "chars":
        return addState({ successors: [successor], ranges: node.ranges });
      case "sequence":
        return node.children[isBackward ? "reduce" : "reduceRight"](compileNode, successor);
      case "choice":
        return addState({ successors: node.children.map((option) => compileNode(successor, option)) });
      case "group":
        return compileNode(successor, node.body);
      case "repeat": {
        let [entry, requiredCount] = [successor, node.minCount];
        if (node.maxCount === UNBOUNDED) {
          const loop = addState({ successors: [successor] });
          const bodyEntry = compileNode(loop, node.body);
          states[loop].successors.push(bodyEntry);
          entry = requiredCount-- ? bodyEntry : loop;
        } else {
          for (let count = node.minCount; count < node.maxCount; count++) {
            entry = addState({ successors: [successor, compileNode(entry, node.body)] });
          }
        }
        while (requiredCount-- > 0) entry = compileNode(entry, node.body);
        return entry;
      }
      default:
        return addState({ successors: [successor], assertion: node });
    }
  }
  return { states, startState: compileNode(0, tree) };
}
function evaluateAssertion(assertion, text, budget) {
  consumeSteps(budget, text.length / CODE_UNITS_PER_STEP);
  if (assertion.kind === "anchor") return (position) => evaluateAnchor(assertion.symbol, text, position);
  const matchEnds = scanText(assertion.body, text, budget, !assertion.isBehind);
  return (position) => !matchEnds[position] === assertion.isNegated;
}
function scanText(tree, text, budget, isBackward, stopAtMatch = false) {
  consumeSteps(budget, text.length / CODE_UNITS_PER_STEP);
  const { states, startState } = compileAutomaton(tree, isBackward);
  const assertions = /* @__PURE__ */ new Map();
  for (const { assertion } of states) {
    if (assertion) getOrCreate(assertions, assertion, () => evaluateAssertion(assertion, text, budget));
  }
  const distinctRanges = [...new Set(states.map((state) => state.ranges ?? []))].flat();
  const classStarts = [...new Set(distinctRanges.flatMap(([low, high]) => [low, high + 1]))];
  const classes = /* @__PURE__ */ new Map();
  const dfa = /* @__PURE__ */ new Map();
  let cachedStateCount = 0;
  const getDfaState = (activeStates) => getOrCreate(dfa, activeStates.sort().join(), () => ({ activeStates, transitions: /* @__PURE__ */ new Map() }));
  function computeTransition(activeStates, code, position) {
    const visited = /* @__PURE__ */ new Set([startState, ...activeStates]);
    const nextStates = /* @__PURE__ */ new Set();
    for (const index of visited) {
      const { successors, ranges, assertion } = states[index];
      if (ranges ? isInRanges(ranges, code) : !assertion || assertions.get(assertion)(position)) {
        for (const successor of successors) (ranges ? nextStates : visited).add(successor);
      }
    }
    consumeSteps(budget, visited.size);
    cachedStateCount += visited.size;
    if (cachedStateCount > MAX_CACHED_STATES) {
      dfa.clear();
      cachedStateCount = 0;
    }
    return [getDfaState([...nextStates]), visited.has(0)];
  }
  const matchEnds = new Uint8Array(text.length + 1);
  let current = getDfaState([]);
  for (let offset = 0; offset <= text.length; offset++) {
    const position = isBackward ? text.length - offset : offset;
    const code = text.charCodeAt(isBackward ? position - 1 : position) || 0;
    let symbol = getOrCreate(classes, code, () => `${classStarts.filter((start) => start <= code).length}`);
    for (const isTrueAt of assertions.values()) symbol += +isTrueAt(position);
    const { activeStates, transitions } = current;
    const [next, isMatch] = getOrCreate(transitions, symbol, () => computeTransition(activeStates, code, position));
    matchEnds[position] = +isMatch;
    if (isMatch && stopAtMatch) break;
    current = next;
  }
  return matchEnds;
}
function searchWithAutomaton(tree, text, budget) {
  consumeSteps(budget, countStates(tree));
  return scanText(tree, text, budget, false, true).includes(1);
}

// generated/constants/patterns/backtracking.ts
var UNITS_PER_STEP = 64;

// typescript/src/runtime/patterns/backtracking.ts
function searchWithBacktracking(tree, text, budget) {
  const chargeSteps = (stepCount) => {
    budget.remainingSteps -= Math.floor(stepCount);
  };
  function countMatchingUnits(ranges, position, maxCount, direction) {
    const start = direction > 0 ? position : position - 1;
    let count = 0;
    while (count < maxCount && isInRanges(ranges, text.charCodeAt(start + count * direction))) count++;
    chargeSteps((count + ranges.length) / UNITS_PER_STEP);
    return count;
  }
  function matchContinuation([continuation, position, captures], direction) {
    const checkpoints = [];
    while (continuation) {
      consumeSteps(budget, 1 + captures.size / UNITS_PER_STEP);
      const task = continuation[0];
      continuation = continuation[1];
      let succeeded = true;
      switch (task.kind) {
        case "chars":
          succeeded = countMatchingUnits(task.ranges, position, 1, direction) === 1;
          position += direction;
          break;
        case "positions":
          position = task.first;
          if (task.count > 1) {
            const others = { ...task, first: position + task.stride, count: task.count - 1 };
            checkpoints.push([[others, continuation], position, captures]);
          }
          break;
        case "sequence":
          chargeSteps(task.children.length / 8);
          for (const item of direction > 0 ? [...task.children].reverse() : task.children) {
            continuation = [item, continuation];
          }
          break;
        case "repeat":
          if (task.body.kind === "chars") {
            const maxCount = countMatchingUnits(task.body.ranges, position, task.maxCount, direction);
            const first = position + (task.isGreedy ? maxCount : task.minCount) * direction;
            const count = maxCount - task.minCount + 1;
            succeeded = count > 0;
            const stride = task.isGreedy ? -direction : direction;
            continuation = [{ kind: "positions", first, count, stride }, continuation];
          } else {
            continuation = [{ kind: "iteration-end", repeat: task, iterations: 0, start: -1 }, continuation];
          }
          break;
        case "iteration-end": {
          const { repeat, iterations } = task;
          if (position === task.start && iterations > repeat.minCount) {
            succeeded = false;
          } else if (iterations < repeat.maxCount) {
            if (iterations >= repeat.minCount) checkpoints.push([continuation, position, captures]);
            continuation = [repeat.body, [{ ...task, iterations: iterations + 1, start: position }, continuation]];
            captures = new Map(
              [...captures].filter(([number]) => number <= repeat.groupsBefore || number > repeat.lastGroup)
            );
            if (iterations >= repeat.minCount && !repeat.isGreedy) {
              checkpoints.splice(-1, 0, [continuation, position, captures]);
              succeeded = false;
            }
          }
          break;
        }
        case "choice":
          chargeSteps(task.children.length / 4);
          for (const option of [...task.children].reverse()) {
            checkpoints.push([[option, continuation], position, captures]);
          }
          succeeded = false;
          break;
        case "group":
          continuation = [task.body, [{ kind: "group-end", number: task.number, start: position }, continuation]];
          break;
        case "group-end":
          captures = new Map(captures).set(task.number, text.substring(task.start, position));
          break;
        case "anchor":
          succeeded = evaluateAnchor(task.symbol, text, position);
          break;
        case "lookaround": {
          const result = matchContinuation([[task.body, void 0], position, captures], task.isBehind ? -1 : 1);
          succeeded = !result === task.isNegated;
          captures = result ?? captures;
          break;
        }
        case "backreference": {
          const expected = captures.get(task.number) ?? "";
          chargeSteps(expected.length / UNITS_PER_STEP);
          succeeded = direction > 0 ? text.startsWith(expected, position) : text.endsWith(expected, position);
          position += expected.length * direction;
        }
      }
      if (!succeeded) {
        if (!checkpoints.length) return void 0;
        [continuation, position, captures] = checkpoints.pop();
      }
    }
    return captures;
  }
  const startPositions = { kind: "positions", first: 0, count: text.length + 1, stride: 1 };
  return !!matchContinuation([[startPositions, [tree, void 0]], 0, /* @__PURE__ */ new Map()], 1);
}

// generated/constants/patterns/syntax.ts
var ANCHOR = /(?:[$\^]|\\[bB])/;
var BACKREFERENCE_IN_CLASS = "\\k cannot be used inside [...]";
var CLASS_ESCAPES = { "d": [[48, 57]], "s": [[9, 13], [32, 32], [160, 160], [5760, 5760], [8192, 8202], [8232, 8233], [8239, 8239], [8287, 8287], [12288, 12288], [65279, 65279]], "w": [[48, 57], [65, 90], [95, 95], [97, 122]], "D": [[0, 47], [58, 65535]], "S": [[0, 8], [14, 31], [33, 159], [161, 5759], [5761, 8191], [8203, 8231], [8234, 8238], [8240, 8286], [8288, 12287], [12289, 65278], [65280, 65535]], "W": [[0, 47], [58, 64], [91, 94], [96, 96], [123, 65535]] };
var CODE_ESCAPE = /(?:((?:[0-3][0-7]{0,2}|[4-7][0-7]?))|x([0-9A-Fa-f]{2,2})|u([0-9A-Fa-f]{4,4})|c([0-9A-Z_a-z]))/;
var CONTROL_ESCAPES = { "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "	", "v": "\v" };
var COUNTS_OUT_OF_ORDER = "the counts in {0} are out of order";
var DOT = { "ranges": [[0, 9], [11, 12], [14, 8231], [8234, 65535]] };
var DUPLICATE_GROUP_NAME = 'two groups are named "{0}"';
var GROUPS_TOO_DEEP = "groups nest deeper than the limit of 64";
var GROUP_KIND = /(?:\?(?:(:)|(<?)([=!])|<[^>]*>)|(?!\?))/;
var INVALID_GROUP = '"(?" must be followed by ":", "=", "!", "<=", "<!" or "<name>"; for (?i), list both cases: [Aa]';
var INVALID_GROUP_NAME = '"{0}" is not a name for a group; write (?<name>...)';
var LOCATED_ERROR = "{0} (at character {1})";
var NOTHING_TO_REPEAT = '"{0}" has nothing to repeat; put a backslash before it to match it';
var QUANTIFIER = /(?:([*+?])|\{([0-9]+)(?:,([0-9]*))?\})(\??)/;
var QUANTIFIER_COUNTS = { "*": [0, 2147483647], "+": [1, 2147483647], "?": [0, 1] };
var RANGE_OUT_OF_ORDER = "the range {0}-{1} is out of order; write \\- for a dash";
var REFERENCE = /\\(?:([1-9][0-9]*)|k(?:<([^<>]*)>)?)/;
var TRAILING_BACKSLASH = "it ends in a lone backslash";
var UNCLOSED_CLASS = 'a "[" is never closed; write \\[ for a bracket';
var UNCLOSED_GROUP = 'a "(" is never closed; write \\( for a parenthesis';
var UNKNOWN_GROUP_NAME = "\\k must name a group of the pattern, as in \\k<name>";
var UNMATCHED_PARENTHESIS = '")" closes nothing; write \\) for a parenthesis';

// typescript/src/runtime/patterns/syntax.ts
var GROUP_OPENING = /\\.|\[(?:\\.|[^\]])*\]?|(\()(?:\?<(?![=!])([^>]*)>?|(?!\?))/gs;
var toRanges = (character) => typeof character === "number" ? [[character, character]] : character;
var parseCount = (digits) => digits ? Math.min(+digits, UNBOUNDED) : UNBOUNDED;
var quoteCodeUnit = (code) => code >= 32 && code < 127 ? `'${String.fromCharCode(code)}'` : `'\\u${code.toString(16).padStart(4, "0")}'`;
function parseGroupName(rawName) {
  const name = rawName.replace(
    /\\u(?:([\dA-Fa-f]{4})|\{0*((?:10|[\dA-Fa-f])?[\dA-Fa-f]{1,4})\})/g,
    (_, unit, codePoint) => String.fromCodePoint(parseInt(unit ?? codePoint, 16))
  ).toWellFormed();
  if (/^[$_\p{XIDS}](?:[$\p{XIDC}]|\u200c|\u200d)*$/u.test(name)) return name;
  throw new SyntaxError(formatMessage(INVALID_GROUP_NAME, takeCodePoints(name, 40)));
}
function parsePattern(source) {
  let position = 0;
  let openedGroupCount = 0;
  let groupCount = 0;
  const groupNumbers = /* @__PURE__ */ new Map();
  for (const [, parenthesis, rawName] of source.matchAll(GROUP_OPENING)) {
    if (parenthesis) groupCount++;
    if (rawName === void 0) continue;
    const name = parseGroupName(rawName);
    if (groupNumbers.has(name)) throw new SyntaxError(formatMessage(DUPLICATE_GROUP_NAME, takeCodePoints(name, 40)));
    groupNumbers.set(name, groupCount);
  }
  function throwError(reason) {
    throw new SyntaxError(formatMessage(LOCATED_ERROR, reason, Math.min(position + 1, source.length)));
  }
  function consumeToken(token) {
    const match = matchRegex(token, source, position);
    if (match) position += match[0].length;
    return match;
  }
  const consumeCharacter = (character) => source[position] === character && ++position > 0;
  function parseChoice(depth) {
    const options = [];
    do {
      const items = [];
      while (!"|)".includes(source.charAt(position))) items.push(parseTerm(depth));
      options.push(items.length === 1 ? items[0] : { kind: "sequence", children: items });
    } while (consumeCharacter("|"));
    return options.length === 1 ? options[0] : { kind: "choice", children: options };
  }
  function parseTerm(depth) {
    if (matchRegex(QUANTIFIER, source, position)) throwError(formatMessage(NOTHING_TO_REPEAT, source[position]));
    const anchor = consumeToken(ANCHOR);
    if (anchor) return { kind: "anchor", symbol: anchor[0] };
    const groupsBefore = openedGroupCount;
    const isRepeatable = !/^\(\?<[=!]/.test(source.slice(position, position + 4));
    const body = parseAtom(depth);
    const quantifier = isRepeatable && consumeToken(QUANTIFIER);
    if (!quantifier) return body;
    const [, symbol, low, high = low, lazy] = quantifier;
    const counts = symbol ? getOwn(QUANTIFIER_COUNTS, symbol) : [parseCount(low), parseCount(high)];
    const [minCount, maxCount] = counts;
    if (minCount > maxCount) throwError(formatMessage(COUNTS_OUT_OF_ORDER, `{${minCount},${maxCount}}`));
    return { kind: "repeat", body, minCount, maxCount, isGreedy: !lazy, groupsBefore, lastGroup: openedGroupCount };
  }
  function parseAtom(depth) {
    if (consumeCharacter("(")) return parseGroup(depth + 1);
    if (consumeCharacter("[")) return { kind: "chars", ranges: parseCharacterClass() };
    if (consumeCharacter(".")) return { kind: "chars", ranges: DOT.ranges };
    return parseBackreference() ?? { kind: "chars", ranges: toRanges(parseCharacter(false)) };
  }
  function parseGroup(depth) {
    if (depth > MAX_DEPTH) throwError(GROUPS_TOO_DEEP);
    const [, nonCapturing, behind, lookaround] = consumeToken(GROUP_KIND) ?? throwError(INVALID_GROUP);
    const number = nonCapturing || lookaround ? 0 : ++openedGroupCount;
    const body = parseChoice(depth);
    if (!consumeCharacter(")")) throwError(UNCLOSED_GROUP);
    if (lookaround) return { kind: "lookaround", body, isBehind: !!behind, isNegated: lookaround === "!" };
    return nonCapturing ? body : { kind: "group", body, number };
  }
  function parseBackreference() {
    const [token, digits, name] = matchRegex(REFERENCE, source, position) ?? [];
    if (!token || (digits ? +digits > groupCount : !groupNumbers.size)) return void 0;
    const number = digits ? +digits : name && groupNumbers.get(parseGroupName(name));
    if (!number) throwError(UNKNOWN_GROUP_NAME);
    position += token.length;
    return { kind: "backreference", number };
  }
  function parseCharacterClass() {
    const isNegated = consumeCharacter("^");
    const ranges = [];
    while (!consumeCharacter("]")) {
      if (position === source.length) throwError(UNCLOSED_CLASS);
      const low = parseCharacter(true);
      if ("]".includes(source.charAt(position + 1)) || !consumeCharacter("-")) {
        ranges.push(...toRanges(low));
        continue;
      }
      const high = parseCharacter(true);
      if (typeof low !== "number" || typeof high !== "number") ranges.push(...[low, 45, high].flatMap(toRanges));
      else if (low <= high) ranges.push([low, high]);
      else throwError(formatMessage(RANGE_OUT_OF_ORDER, quoteCodeUnit(low), quoteCodeUnit(high)));
    }
    return isNegated ? invertRanges(mergeRanges(ranges)) : mergeRanges(ranges);
  }
  function parseCharacter(isInClass) {
    const isEscaped = consumeCharacter("\\");
    const letter = source[position] ?? throwError(TRAILING_BACKSLASH);
    if (!isEscaped) return source.charCodeAt(position++);
    const [token, octal, byte, unit, control] = matchRegex(CODE_ESCAPE, source, position) ?? [];
    if (token && (!control || isInClass || /[a-z]/i.test(control))) {
      position += token.length;
      return control ? control.charCodeAt(0) % 32 : parseInt(octal ?? byte ?? unit, octal ? 8 : 16);
    }
    if (letter === "c") return 92;
    if (letter === "k" && groupNumbers.size) throwError(BACKREFERENCE_IN_CLASS);
    position++;
    return getOwn(CLASS_ESCAPES, letter) ?? (getOwn(CONTROL_ESCAPES, letter) ?? letter).charCodeAt(0);
  }
  const tree = parseChoice(0);
  if (position < source.length) throwError(UNMATCHED_PARENTHESIS);
  return tree;
}

// typescript/src/runtime/patterns/index.ts
var MAX_CACHE_SIZE = 512;
var MAX_BACKTRACKING_PATHS = 3e5;
function countPaths(node, length) {
  const counts = getChildren(node).map((child) => countPaths(child, length));
  if (node.kind === "choice") return counts.reduce((sum, count) => sum + count);
  if (node.kind !== "repeat") return counts.reduce((product, count) => product * count, 1);
  const optionalCount = Math.min(node.maxCount - node.minCount, length);
  return (optionalCount + 1) * counts[0] ** (node.minCount + optionalCount);
}
function findMaxSafeLength(tree) {
  const [first] = tree.kind === "sequence" ? tree.children : [];
  const isAnchored = first?.kind === "anchor" && first.symbol === "^";
  let length = 1 << 16;
  while (length && countPaths(tree, length) * (isAnchored ? 1 : length) > MAX_BACKTRACKING_PATHS) length >>= 1;
  return length || -1;
}
function createMatcher(source) {
  const tree = parsePattern(source);
  const stateCount = countStates(tree);
  const hasBackreference = containsKind(tree, "backreference");
  const isRegular = stateCount <= MAX_NATIVE_STATES && !hasBackreference && !containsKind(tree, "lookaround");
  const maxSafeLength = isRegular ? findMaxSafeLength(tree) : -1;
  let regex;
  return (text) => {
    if (isRegular && stateCount * text.length <= MAX_NATIVE_WORK) {
      if (text.length > maxSafeLength) return searchWithAutomaton(tree, text, { remainingSteps: Infinity });
      regex ??= new RegExp(source);
      return regex.test(text);
    }
    const isMatch = stateCount <= MAX_AUTOMATON_STATES && !hasBackreference ? runWithinBudget((budget) => searchWithAutomaton(tree, text, budget), text, AUTOMATON_BASE_STEPS) : null;
    return isMatch ?? runWithinBudget((budget) => searchWithBacktracking(tree, text, budget), text, BACKTRACKING_BASE_STEPS);
  };
}
function memoizeBySource(compute) {
  const results = /* @__PURE__ */ new Map();
  return (source) => {
    let result = results.get(source);
    if (result === void 0) {
      if (results.size === MAX_CACHE_SIZE) results.clear();
      result = compute(source);
      results.set(source, result);
    }
    return result;
  };
}
var compilePattern = /* @__PURE__ */ memoizeBySource(createMatcher);
var getPatternError = /* @__PURE__ */ memoizeBySource((source) => {
  if (/[\b\f]/.test(source)) return CONTROL_CHARACTER_MESSAGE;
  if (/^\/\^.*\/[gimsuy]*$/s.test(source)) return SLASHES_MESSAGE;
  if (matchRegex(PROPERTY_ESCAPE, source)) return PROPERTY_ESCAPE_MESSAGE;
  if (matchRegex(FOREIGN_SYNTAX, source)) return FOREIGN_SYNTAX_MESSAGE;
  try {
    compilePattern(source);
    return null;
  } catch (error) {
    return formatMessage(SYNTAX_ERROR_MESSAGE2, error.message);
  }
});

// typescript/src/runtime/intrinsics.ts
function isUnanswered(value) {
  if (typeof value !== "string") return value == null || Array.isArray(value) && !value.length;
  const firstCode = value.charCodeAt(0);
  return !(firstCode > 32 && firstCode < 127) && !/[^\s\x85]/.test(value);
}
var isInteger = (number) => typeof number === "bigint" || Number.isInteger(number);
function sumNumbers(numbers) {
  const total = numbers.reduce((subtotal, number) => subtotal + Number(number), 0);
  return Math.abs(total) < 1e9 ? Math.floor(total * 1e6 + 0.5) / 1e6 : total;
}
function compareValues(left, right) {
  if (isNumber(left) && isNumber(right)) return left < right ? -1 : left > right ? 1 : 0;
  if (typeof left !== "string" || typeof right !== "string") return NaN;
  const leftInstant = parseInstant(left);
  const rightInstant = leftInstant && parseInstant(right);
  if (!rightInstant) return Math.sign(compareStrings(left, right));
  return Math.sign(leftInstant[0] - rightInstant[0] || leftInstant[1] - rightInstant[1]);
}
var trimPeriods = (text) => text.replace(/(?<!\.)\.+$/, "");
var lowerAscii = (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
var matchesPattern = (text, pattern) => compilePattern(pattern)(text) === true;
function searchPattern(text, pattern) {
  try {
    const isMatch = compilePattern(pattern)(text);
    return isMatch ? "match" : isMatch === null ? "too-complex" : "mismatch";
  } catch (error) {
    if (error instanceof SyntaxError) return "invalid";
    throw error;
  }
}
var valueIndexes = /* @__PURE__ */ new WeakMap();
function indexValues(values) {
  if (values.length >= MIN_INDEXED_LENGTH) valueIndexes.set(values, new Set(values));
  return values;
}
function containsValue(values, value) {
  if (typeof value === "object" || typeof value === "bigint") return values.some(isJsonEqual.bind(null, value));
  const index = values.length >= MIN_INDEXED_LENGTH && valueIndexes.get(values);
  return index ? index.has(value) : values.includes(value);
}
function toCanonicalJson(value) {
  if (Array.isArray(value)) return `[${value.map(toCanonicalJson)}]`;
  if (!isObject(value)) return serializeJson(value);
  return `{${Object.keys(value).sort().map((key) => JSON.stringify(key) + toCanonicalJson(value[key]))}}`;
}
function containsAll(values, expectedValues) {
  const members = new Set(values.map(toCanonicalJson));
  return expectedValues.every((value) => members.has(toCanonicalJson(value)));
}
var hasDuplicates = (values) => new Set(values.map(toCanonicalJson)).size < values.length;
function findDuplicates(items, key) {
  const duplicates = [];
  const seen = items.length >= MIN_INDEXED_LENGTH && /* @__PURE__ */ new Set();
  const values = new Array(items.length);
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const value = key === "id" ? item.id : key === "value" ? item.value : getOwn(item, key);
    if (value === void 0 || typeof value === "object") continue;
    values[index] = value;
    let firstIndex = 0;
    if (!seen) while (values[firstIndex] !== value) firstIndex++;
    if (seen ? seen.size === seen.add(value).size : firstIndex < index) duplicates.push({ index, value });
  }
  return duplicates;
}
var getStrings = (item, key) => getOwn(item, key) ?? [];
function markRepeats(items, key) {
  const seen = /* @__PURE__ */ new Set();
  return items.map(
    (item) => getStrings(item, key).map((value) => ({ value, repeated: seen.size === seen.add(value).size }))
  );
}
var collectValues = (items, key) => new Set(items.flatMap((item) => getStrings(item, key)));
var quoteValues = (values) => values.slice(0, MAX_QUOTED_VALUES).map((value) => quoteValue(value)).join(", ");
var hasOnlyKeys = (members, allowed) => Object.keys(members).every((key) => Object.hasOwn(allowed, key));
var joinKeys = (members) => Object.keys(members).join(", ");
function getAnswerKind({ type, multiple, format }) {
  if (type !== "group" && (type === "array" || multiple)) return "list";
  return format && isDateFormat(format) ? format : type === "integer" ? "number" : type;
}
var getItemAnswer = (answer) => answer.multiple ? { ...answer, multiple: false } : answer.items ?? answer;
var listItems = (value, isMultiple) => isMultiple ? value.map((item, index) => ({ path: [index], value: item })) : [{ path: [], value }];
function normalizeDefault(value, answer) {
  return isUnanswered(value) ? null : answer.multiple && !Array.isArray(value) ? [value] : value;
}
function isQuotedList(value, answer) {
  if (!answer.multiple || typeof value !== "string") return false;
  return !answer.enum?.includes(value) && !!matchRegex(LIST_OF_STRINGS, value);
}

// generated/constants/errors.ts
var CHOICES_SUGGESTION = "Use one of: {0}";
var MATCH_SUGGESTION = 'Did you mean "{0}"?';
var MAX_LISTED_CHOICES = 20;
var NO_CHOICES = "None are defined.";
var SIMILARITY_CUTOFF = 0.75;

// typescript/src/runtime/suggestions.ts
function countMatchingCharacters(left, right) {
  let [leftEnd, rightEnd, maxLength] = [0, 0, 0];
  let runLengths = [];
  left.forEach((character, leftIndex) => {
    runLengths = right.map((other, rightIndex) => {
      const length = character === other ? (runLengths[rightIndex - 1] ?? 0) + 1 : 0;
      if (length > maxLength) [leftEnd, rightEnd, maxLength] = [leftIndex + 1, rightIndex + 1, length];
      return length;
    });
  });
  return maxLength && maxLength + countMatchingCharacters(left.slice(0, leftEnd - maxLength), right.slice(0, rightEnd - maxLength)) + countMatchingCharacters(left.slice(leftEnd), right.slice(rightEnd));
}
function findClosestMatch(word, known) {
  const byLowerCase = new Map(known.map((candidate) => [candidate.toLowerCase(), candidate]));
  const target = [...takeCodePoints(word, 100).toLowerCase()];
  let bestMatch;
  let bestRatio = SIMILARITY_CUTOFF;
  for (const candidate of byLowerCase.keys()) {
    const characters = [...candidate];
    const totalLength = characters.length + target.length;
    const sharedCount = Math.min(target.length, characters.filter((character) => target.includes(character)).length);
    if (2 * sharedCount / totalLength < bestRatio) continue;
    const ratio = totalLength ? 2 * countMatchingCharacters(characters, target) / totalLength : 1;
    if (ratio > bestRatio || ratio === bestRatio && compareStrings(candidate, bestMatch ?? "") >= 0) {
      [bestMatch, bestRatio] = [candidate, ratio];
    }
  }
  return bestMatch === void 0 ? void 0 : byLowerCase.get(bestMatch);
}
function formatSuggestion(word, known) {
  const match = findClosestMatch(word, known);
  if (match) return formatMessage(MATCH_SUGGESTION, match);
  if (!known.length) return NO_CHOICES;
  const ending = known.length > MAX_LISTED_CHOICES ? ", ..." : ".";
  return formatMessage(CHOICES_SUGGESTION, known.slice(0, MAX_LISTED_CHOICES).join(", ") + ending);
}

// generated/constants/runtime/files.ts
var CONTENT_KEYS = { "inline": "dataUrl", "remote": "url" };

// typescript/src/runtime/data-urls.ts
function decodeDataUrl(url) {
  const [header] = /^data:[^,]*,/i.exec(url) ?? [];
  if (!header) return void 0;
  try {
    const body = url.slice(header.length);
    const utf8 = /[^ -~]/.test(body) ? unescape(encodeURIComponent(body)) : body;
    const binary = utf8.replace(/(?:%[\da-f]{2})+/gi, unescape);
    return header.endsWith(";base64,") ? atob(binary) : binary;
  } catch {
    return void 0;
  }
}

// typescript/src/runtime/answers/files.ts
function isFile(value) {
  if (!isObject(value) || typeof value.kind !== "string" || Object.keys(value).length !== 5) return false;
  const contentKey = getOwn(CONTENT_KEYS, value.kind);
  const isCount = Number.isInteger(value.size) && value.size >= 0;
  return isCount && !!contentKey && ["name", "mime", contentKey].every((key) => typeof value[key] === "string");
}
function measureFile(file, maxBytes) {
  if (file.kind === "remote") return file.size;
  const url = file.dataUrl;
  if (url.length > 3 * maxBytes + 1024) return Math.floor(countCodePoints(url) / 3);
  return decodeDataUrl(url)?.length ?? -1;
}
function isAccepted(accept, name, mime) {
  const removeParameters = (type2) => type2.split(";")[0].toLowerCase();
  const entries = accept.split(",").map((entry) => stripWhitespace(removeParameters(entry))).filter((entry) => /^\.|\//.test(entry));
  const type = removeParameters(mime);
  const matchesEntry = (entry) => {
    if (entry[0] === ".") return name.toLowerCase().endsWith(entry);
    return entry.endsWith("/*") ? entry === "*/*" || type.startsWith(entry.slice(0, -1)) : type === entry;
  };
  return !entries.length || entries.some(matchesEntry);
}
function formatSize(byteCount) {
  if (byteCount % 2 ** 20 === 0) return `${byteCount / 2 ** 20} MiB`;
  return byteCount % 2 ** 10 === 0 ? `${byteCount / 2 ** 10} KiB` : `${byteCount.toLocaleString("en-US")} bytes`;
}

// typescript/src/runtime/answers/values.ts
function getScalarCheck({ checks }, { type, multiple }) {
  if (multiple) return void 0;
  if (type === "string") return checks.string;
  return type === "number" || type === "integer" ? checks.number : type === "boolean" ? checks.boolean : void 0;
}
function listAnswerParts(answer) {
  const parts = [answer];
  for (const part of parts) parts.push(...part.items ? [part.items] : Object.values(part.properties ?? {}));
  return parts;
}
function reportFailure(errors, failure, path) {
  if (failure) errors.push(createProblem(path, ...failure));
  return !!failure;
}
function validateValue(rules, answer, value, path, errors) {
  const { checks } = rules;
  const scalarCheck = getScalarCheck(rules, answer);
  if (scalarCheck) {
    reportFailure(errors, scalarCheck(value, answer), path);
    return value;
  }
  if (answer.type === "array" || answer.multiple) return validateList(rules, answer, value, path, errors);
  if (answer.type === "file") {
    const fileAnswer = { maxBytes: MAX_UPLOAD_BYTES, ...answer };
    if (reportFailure(errors, checks.file(value, fileAnswer), path)) return value;
    const file = { ...value, size: measureFile(value, fileAnswer.maxBytes) };
    reportFailure(errors, checks.fileContent(file, fileAnswer), path);
    return file;
  }
  reportFailure(errors, checks.object(value, answer), path);
  const parts = {};
  for (const [key, partAnswer] of isObject(value) ? Object.entries(answer.properties) : []) {
    const part = getOwn(value, key);
    if (!isUnanswered(part)) setOwn(parts, key, validateValue(rules, partAnswer, part, [...path, key], errors));
    else if (answer.required?.includes(key))
      reportFailure(errors, ["required", rules.messages.required], [...path, key]);
  }
  return parts;
}
function validateList(rules, answer, value, path, errors) {
  const list = Array.isArray(value) ? [...value] : value;
  if (reportFailure(errors, rules.checks.list(list, answer), path)) return value;
  const itemAnswer = getItemAnswer(answer);
  const hasParts = listAnswerParts(itemAnswer).some((part) => part.type === "object");
  const initialErrorCount = errors.length;
  const items = [];
  for (const item of list) {
    const errorCount = errors.length;
    items.push(validateValue(rules, itemAnswer, item, hasParts ? [...path, items.length] : path, errors));
    if (errors.length > errorCount && (!hasParts || errors.length >= MAX_LIST_ERRORS)) break;
  }
  if (errors.length === initialErrorCount) reportFailure(errors, rules.checks.listContent(items, answer), path);
  return items;
}

// typescript/src/runtime/answers/answers-validator.ts
var AnswersValidator = class {
  errors = [];
  rules;
  form;
  cache;
  /** The rules that read other answers. Each has the index in `errors` at which its own errors belong. */
  deferredChecks;
  unknownIdCount = 0;
  constructor(rules, form, cache) {
    this.rules = rules;
    this.form = form;
    this.cache = cache;
  }
  validateRoot(root) {
    this.validateEntry(root, [], true);
    if (this.deferredChecks) this.runDeferredChecks();
    return this.errors;
  }
  addFailure(failure, path) {
    return reportFailure(this.errors, failure, path);
  }
  validateEntry(entry, path, enforcesRequired) {
    const { values, hiddenIds, data } = entry;
    const { questions } = entry.fieldList;
    let knownKeyCount = 0;
    for (const question of questions.values()) {
      const { id, scalarCheck, answer } = question;
      const value = getOwn(values, id);
      if (value !== void 0) knownKeyCount++;
      if (hiddenIds?.has(id)) continue;
      if (!scalarCheck || this.cache && answer.pattern) {
        this.validateQuestion(entry, question, value, [...path, id], question.required && enforcesRequired);
      } else if (!isUnanswered(value)) {
        const failure = scalarCheck(value, answer);
        if (failure) this.addFailure(failure, [...path, id]);
        else setOwn(data, id, value);
      } else if (question.required && enforcesRequired) {
        this.addFailure(["required", this.rules.messages.required], [...path, id]);
      }
    }
    if (knownKeyCount < Object.keys(values).length) this.reportUnknownIds(entry, path);
  }
  validateQuestion(entry, question, value, path, isRequired) {
    const { rules, errors } = this;
    const errorCount = errors.length;
    if (question.locked) {
      if (!isUnanswered(value) && !isJsonEqual(value, question.default)) {
        this.addFailure(["read-only", rules.messages.readOnly], path);
        return;
      }
      value = question.default;
    }
    if (question.group)
      value = this.validateGroup(entry.children.get(question.id), question, value, path, isRequired);
    else value = isUnanswered(value) ? void 0 : this.validateWithCache(question, value, path);
    if (errors.length > errorCount) return;
    if (isRequired && (value === void 0 || isJsonEqual(value, {}))) {
      this.addFailure(["required", rules.messages.required], path);
    } else if (value !== void 0) {
      const { field } = question;
      rules.answerRules.get(field.type)?.(value, field, this.form, this.createReporter(path));
      if (errors.length > errorCount) return;
      setOwn(entry.data, question.id, value);
      if (!rules.crossRules.has(field.type)) return;
      this.deferredChecks ??= [];
      this.deferredChecks.push([errorCount, entry, question, path]);
    }
  }
  validateWithCache({ answer }, value, path) {
    if (!this.cache) return validateValue(this.rules, answer, value, path, this.errors);
    const key = formatPath(path);
    let cached = this.cache.get(key);
    if (!cached || cached.value !== value) {
      const errors = [];
      cached = { value, errors, result: validateValue(this.rules, answer, value, path, errors) };
      this.cache.set(key, cached);
    }
    this.errors.push(...cached.errors);
    return cached.result;
  }
  validateGroup(entries, { answer }, value, path, isRequired) {
    const { errors } = this;
    const { checks } = this.rules;
    if (!answer.multiple) {
      const entry = entries[0];
      if (isUnanswered(value) || !this.addFailure(checks.group(value, answer), path)) {
        this.validateEntry(entry, path, isRequired || entry.isFilled);
      }
      return Object.keys(entry.data).length ? entry.data : void 0;
    }
    if (isUnanswered(value) || this.addFailure(checks.list(value, answer), path)) return void 0;
    const initialErrorCount = errors.length;
    for (const [index, entry] of entries.entries()) {
      const errorCount = errors.length;
      if (!this.addFailure(checks.group(value[index], answer), [...path, index])) {
        this.validateEntry(entry, [...path, index], true);
      }
      if (errors.length > errorCount && errors.length >= MAX_LIST_ERRORS) break;
    }
    const items = entries.map((entry) => entry.data);
    if (errors.length === initialErrorCount) this.addFailure(checks.listContent(items, answer), path);
    return items;
  }
  createReporter(path) {
    const maxErrorCount = Math.max(this.errors.length + 1, MAX_LIST_ERRORS);
    return (steps, code, message) => {
      if (this.errors.length < maxErrorCount) this.addFailure([code, message], [...path, ...steps]);
    };
  }
  runDeferredChecks() {
    const earlierErrors = this.errors;
    this.errors = [];
    let copiedCount = 0;
    for (const [errorIndex, entry, { id, field }, path] of this.deferredChecks) {
      while (copiedCount < errorIndex) this.errors.push(earlierErrors[copiedCount++]);
      if (this.errors.length >= MAX_LIST_ERRORS && path.some(Number.isInteger)) continue;
      const get = (otherId) => otherId === id ? void 0 : getOwn(entry.findOwner(otherId)?.data, otherId);
      const answers = { get, has: (otherId) => get(otherId) !== void 0 };
      this.rules.crossRules.get(field.type)(entry.data[id], field, this.form, answers, this.createReporter(path));
    }
    this.errors = this.errors.concat(earlierErrors.slice(copiedCount));
  }
  reportUnknownIds({ values, fieldList: { questions } }, path) {
    for (const id of Object.keys(values)) {
      if (this.unknownIdCount === MAX_UNKNOWN_IDS) return;
      if (questions.has(id) || values[id] === void 0) continue;
      const message = this.rules.messages.unknownField;
      const match = this.unknownIdCount++ < MAX_ID_SUGGESTIONS && findClosestMatch(id, [...questions.keys()]);
      this.addFailure(
        ["unknown-field", match ? formatMessage(ID_SUGGESTION_MESSAGE, message, match) : message],
        [...path, id]
      );
    }
  }
};

// typescript/src/runtime/conditions.ts
function getOperatorName(comparison) {
  for (const key in comparison) if (key !== "field") return key;
  return "";
}
function evaluateCondition(condition, answers, operators) {
  if (condition.field !== void 0) {
    const answer = answers.get(condition.field);
    const name = getOperatorName(condition);
    return answer !== void 0 && operators.get(name)(answer, condition[name]);
  }
  if (condition.not) return !evaluateCondition(condition.not, answers, operators);
  return evaluateParts(condition, answers, operators);
}
function evaluateParts({ allOf, anyOf }, answers, operators) {
  const evaluatePart = (part) => evaluateCondition(part, answers, operators);
  return allOf ? allOf.every(evaluatePart) : anyOf.some(evaluatePart);
}
function listComparisons(condition, path = []) {
  if (condition.field !== void 0) return [{ path, value: condition, operator: getOperatorName(condition) }];
  if (condition.not) return listComparisons(condition.not, [...path, "not"]);
  const key = condition.allOf ? "allOf" : "anyOf";
  return condition[key].flatMap((part, index) => listComparisons(part, [...path, key, index]));
}
function collectDependencies(fields, isGroup2) {
  const dependencies = /* @__PURE__ */ new Map();
  fields.forEach((field, index) => {
    const { id, showIf } = field;
    const children = field.fields && isGroup2(field) && field.fields;
    if (id === void 0 || !(children || showIf)) return;
    const reads = [];
    dependencies.set(id, reads);
    for (const { value } of showIf ? listComparisons(showIf) : []) {
      if (value.field !== id) reads.push({ source: id, target: value.field, path: [index, "showIf"] });
    }
    if (!children) return;
    const childIds = new Set(children.map((child) => child.id));
    for (const read of [...collectDependencies(children, isGroup2).values()].flat()) {
      if (!childIds.has(read.target)) reads.push({ ...read, path: [index, "fields", ...read.path] });
    }
  });
  return dependencies;
}
function mayHaveCycle(fields) {
  let laterIds;
  let lastId;
  for (let index = fields.length; index--; ) {
    const { showIf, fields: children, id } = fields[index];
    if (children) return true;
    if (!showIf) continue;
    if (lastId !== void 0) {
      const ids = (laterIds ?? /* @__PURE__ */ new Set()).add(lastId);
      if (listComparisons(showIf).some(({ value }) => ids.has(value.field))) return true;
      laterIds = ids;
    }
    lastId = id ?? lastId;
  }
  return false;
}
function sortTopologically(dependencies) {
  const order = [];
  const backEdges = [];
  const isFinished = /* @__PURE__ */ new Map();
  const stack = [];
  const visitField = (id) => {
    if (isFinished.has(id) || !dependencies.has(id)) return;
    isFinished.set(id, false);
    stack.push([id, dependencies.get(id).values()]);
  };
  for (const rootId of dependencies.keys()) {
    visitField(rootId);
    while (stack.length) {
      const [id, remaining] = stack.at(-1);
      const dependency = remaining.next().value;
      if (!dependency) {
        isFinished.set(id, true);
        order.push(stack.pop()[0]);
      } else if (isFinished.get(dependency.target) === false) {
        backEdges.push(dependency);
      } else {
        visitField(dependency.target);
      }
    }
  }
  return { order, backEdges };
}

// typescript/src/runtime/answers/question.ts
var Question = class {
  id;
  label;
  field;
  answer;
  required;
  locked;
  default;
  children;
  group;
  /** Set if this one call validates the whole answer. */
  scalarCheck;
  #rules;
  constructor(field, answer, rules, group) {
    this.id = field.id;
    this.label = field.label;
    this.field = field;
    this.answer = answer;
    this.required = rules.isRequired(field);
    this.locked = !group && rules.isLocked(field);
    this.default = normalizeDefault(field.defaultValue, answer) ?? void 0;
    this.children = group?.questions;
    this.group = group;
    const hasRules = rules.answerRules.has(field.type) || rules.crossRules.has(field.type);
    this.scalarCheck = this.locked || hasRules ? void 0 : getScalarCheck(rules, answer);
    this.#rules = rules;
  }
  get secret() {
    const { isSecret } = this.#rules;
    const parts = listAnswerParts(this.answer);
    const isSecretPart = ([id, part]) => isSecret({ type: "", id, label: part.label ?? "", hints: part.hints ?? {} }, part);
    return !this.group && (parts.slice(0, this.answer.items ? 2 : 1).some((part) => isSecret(this.field, part)) || parts.some(
      (part) => Object.entries(part.properties ?? {}).some(isSecretPart) || part.hints && isSecretPart(["", part])
    ));
  }
};
function prepareFieldList(fields, rules, maxUploadBytes) {
  const questions = /* @__PURE__ */ new Map();
  const list = { fields, questions, evaluationOrder: [], stepCount: fields.length, hasFiles: false };
  let hasGroups = false;
  for (const field of fields) {
    const answer = rules.resolvers.get(field.type)?.(field);
    const group = answer?.type === "group" ? prepareFieldList(field.fields, rules, maxUploadBytes) : void 0;
    const question = answer && new Question(field, answer, rules, group);
    if (question) questions.set(field.id, question);
    if (field.showIf || group)
      list.evaluationOrder.push({ id: field.id, condition: field.showIf, group: group && question });
    hasGroups ||= !!group;
    list.hasFiles ||= !!group?.hasFiles;
    for (const part of answer && !question.scalarCheck ? listAnswerParts(answer) : []) {
      if (part.type !== "file") continue;
      part.maxBytes = Math.min(part.maxBytes ?? maxUploadBytes, maxUploadBytes);
      list.hasFiles = true;
    }
  }
  if (hasGroups || list.evaluationOrder.length > 1) {
    const steps = new Map(list.evaluationOrder.map((step) => [step.id, step]));
    const dependencies = collectDependencies(
      fields,
      (field) => rules.resolvers.get(field.type)?.(field).type === "group"
    );
    list.evaluationOrder = sortTopologically(dependencies).order.map((id) => steps.get(id));
    for (const reads of dependencies.values()) list.stepCount += reads.length;
  }
  return list;
}

// generated/constants/runtime/answers/visibility.ts
var MAX_GROUP_STEPS = 2e5;
var TOO_MANY_ENTRIES = { "path": "", "code": "too-large", "message": "The groups' entries exceed 200,000 fields in all." };

// typescript/src/runtime/answers/visibility.ts
var Entry = class _Entry {
  fieldList;
  values;
  outer;
  /** The valid answers, which validation fills in. */
  data = {};
  hiddenIds;
  /** The entries of each visible group. A group that is not repeated has exactly one. */
  children;
  /** Whether the respondent answered any visible question in this group. */
  isFilled;
  /** Only the root entry's is used. */
  remainingSteps = MAX_GROUP_STEPS;
  /** Evaluates the conditions. Throws a ParseError if the groups exceed MAX_GROUP_STEPS. */
  constructor(fieldList, values, rules, outer) {
    this.fieldList = fieldList;
    this.values = isObject(values) ? values : {};
    this.outer = outer;
    for (const { id, condition, group } of fieldList.evaluationOrder) {
      if (condition && !evaluateCondition(condition, this, rules.operators)) {
        this.hiddenIds ??= /* @__PURE__ */ new Set();
        this.hiddenIds.add(id);
      } else if (group) {
        this.children ??= /* @__PURE__ */ new Map();
        this.children.set(id, this.createChildren(group, rules));
      }
    }
    this.isFilled = !outer || this.hasInput();
  }
  createChildren({ id, answer, group }, rules) {
    const value = getOwn(this.values, id);
    const items = !answer.multiple ? [value] : Array.isArray(value) ? value : [];
    let root = this;
    while (root.outer) root = root.outer;
    root.remainingSteps -= items.length * group.stepCount;
    if (root.remainingSteps < 0) throw new ParseError({ ...TOO_MANY_ENTRIES });
    return Array.from(items, (item) => new _Entry(group, item, rules, this));
  }
  hasInput() {
    const { questions } = this.fieldList;
    return Object.keys(this.values).some((id) => questions.get(id)?.locked === false && this.get(id) !== void 0);
  }
  /** Returns the innermost entry that has the question `id`. */
  findOwner(id) {
    return this.fieldList.questions.has(id) ? this : this.outer?.findOwner(id);
  }
  /** Returns the value that a condition reads: undefined if the field is hidden, unanswered or unknown. */
  get(id) {
    const question = this.fieldList.questions.get(id);
    if (!question) return this.outer?.get(id);
    if (this.hiddenIds?.has(id)) return void 0;
    if (question.locked) return question.default;
    const value = getOwn(this.values, id);
    const isSingleGroup = question.group && !question.answer.multiple;
    return (isSingleGroup ? this.children?.get(id)?.[0]?.isFilled : !isUnanswered(value)) ? value : void 0;
  }
  listVisiblePaths(prefix = "", paths = []) {
    for (const { id } of this.fieldList.fields) {
      if (this.hiddenIds?.has(id)) continue;
      paths.push(prefix + id);
      this.children?.get(id)?.forEach((child, index) => {
        const subscript = this.fieldList.questions.get(id).answer.multiple ? `[${index}]` : "";
        child.listVisiblePaths(`${prefix}${id}${subscript}.`, paths);
      });
    }
    return paths;
  }
};

// typescript/src/runtime/answers/prepared-form.ts
var MAX_BYTES_PER_UNIT = 6;
var MAX_BYTES_PER_VALUE = 32;
function throwTypeProblem(template, detail) {
  throw new ParseError(createProblem([], "type", formatMessage(template, detail)));
}
function estimateSize(value, depth) {
  if (typeof value === "string") {
    if (!value.isWellFormed()) throwTypeProblem(ANSWERS_NOT_JSON_MESSAGE, INVALID_STRING_REASON);
    return MAX_BYTES_PER_VALUE + MAX_BYTES_PER_UNIT * value.length;
  }
  let size = MAX_BYTES_PER_VALUE;
  if (typeof value !== "object" || !value) return size;
  if (depth === ORJSON_MAX_DEPTH) throwTypeProblem(ANSWERS_NOT_JSON_MESSAGE, "Recursion limit reached");
  if (Array.isArray(value)) {
    for (const item of value) size += estimateSize(item, depth + 1);
  } else {
    for (const key in value) size += estimateSize(key, depth) + estimateSize(value[key], depth + 1);
  }
  return size;
}
function measureDataUrls(value) {
  if (typeof value !== "object" || !value) return 0;
  const { dataUrl } = value;
  return Object.values(value).reduce(
    (sum, item) => sum + measureDataUrls(item),
    typeof dataUrl === "string" ? dataUrl.length : 0
  );
}
function prepareForm(rules, form, options) {
  const fieldList = prepareFieldList(form.fields, rules, options?.maxUploadBytes ?? MAX_UPLOAD_BYTES);
  function validateEntries(root, cache) {
    return runWithSharedBudget(createStepBudget(), () => new AnswersValidator(rules, form, cache).validateRoot(root));
  }
  function checkLimits(answers) {
    if (!isObject(answers)) throwTypeProblem(ANSWERS_NOT_OBJECT_MESSAGE, getJsonType(answers));
    if (estimateSize(answers, 0) <= MAX_BYTES) return;
    const maxBytes = MAX_BYTES + (fieldList.hasFiles ? measureDataUrls(answers) : 0);
    if (exceedsByteLength(serializeJson(answers), maxBytes)) throw new ParseError({ ...ANSWERS_TOO_LARGE });
  }
  return {
    form,
    questions: fieldList.questions,
    validate(answers) {
      try {
        checkLimits(answers);
        const root = new Entry(fieldList, answers, rules);
        const errors = validateEntries(root);
        return errors.length ? { success: false, data: null, errors } : { success: true, data: root.data, errors };
      } catch (error) {
        return { success: false, data: null, errors: [unwrapProblem(error)] };
      }
    },
    getVisibleFields(answers) {
      try {
        return new Entry(fieldList, answers, rules).listVisiblePaths();
      } catch (error) {
        throw new RangeError(unwrapProblem(error).message);
      }
    },
    evaluate(answers, cache) {
      try {
        const root = new Entry(fieldList, answers, rules);
        return { errors: validateEntries(root, cache), data: root.data, visible: new Set(root.listVisiblePaths()) };
      } catch (error) {
        return { errors: [unwrapProblem(error)], data: {}, visible: new Set(fieldList.questions.keys()) };
      }
    },
    validateValue(answer, value) {
      const errors = [];
      validateValue(rules, answer, value, [], errors);
      return errors[0];
    }
  };
}

// generated/constants/runtime/form_validator.ts
var INVALID_FORM_HEADER = "The form is invalid:";

// generated/constants/runtime/shapes.ts
var DEFAULT = "defaultValue";
var FIELD = "FormField";

// generated/constants/runtime/error_messages.ts
var BLANK_MESSAGE = "This is blank. Write something here.";
var HINT_AS_TYPE_MESSAGE = 'Write "type": "{0}" with "{1}": {2}.';
var KEYWORD_MESSAGES = { "minimum": ["out-of-range", "Write {0} or more."], "maximum": ["out-of-range", "Write {0} or less."], "exclusiveMinimum": ["out-of-range", "Write more than {0}."], "exclusiveMaximum": ["out-of-range", "Write less than {0}."], "minLength": ["wrong-length", "Write at least {0} characters."], "maxLength": ["wrong-length", "Write at most {0} characters."], "pattern": ["wrong-format", "Write text that matches {0}."], "const": ["unknown-value", "Write {0}."] };
var LIST_DESCRIPTION = "a list, each item {0}";
var MISMATCH_MESSAGE = "{0} does not fit here. {1}";
var TYPE_DESCRIPTIONS = { "string": "a string", "integer": "a whole number", "number": "a number", "boolean": "true or false", "array": "a list", "object": "an object" };
var WRITE_MESSAGE = "Write {0}.";
var WRITE_QUOTED_MESSAGE = "Write {0}, in quotes.";

// generated/constants/runtime/form_scope.ts
var MAX_FORM_ERRORS = 1e4;
var MAX_RULE_SUGGESTIONS = 20;
var TOO_MANY_ERRORS = { "path": "", "code": "too-many-errors", "message": "Checking stopped after 10,000 errors." };

// generated/constants/runtime/forms.ts
var AMBIGUOUS_KEYS_MESSAGE = "Write exactly one of: {0}.";
var CONFLICTING_KEY_MESSAGE = "Remove it, and write {0}.";
var DROPPED_GROUP_MESSAGE = "All of its fields were left out.";
var DROPPED_TYPE_MESSAGE = "{0} is not a type that is available, so the field was left out.";
var FEATURE_OFF_MESSAGE = '"{0}" is not available here. Remove it.';
var FIELD_NOT_OBJECT_MESSAGE = 'Write each field as an object with "type", "id" and "label".';
var FORBIDDEN_KEY_MESSAGE = "{0} Remove it.";
var KEY_SUGGESTION_MESSAGE = '{0} Did you mean "{1}"?';
var LEFT_OUT_MESSAGE = "Left out: {0}";
var MAX_KEY_SUGGESTIONS = 50;
var MISSING_KEY_MESSAGE = '"{0}" is required. {1}';
var MISSING_TYPE_MESSAGE = 'Add "type". {0}';
var NO_FIELDS_MESSAGE = "No field is left. {0}";
var REJECTED_KEY_MESSAGE = "{0} is not known here, so nothing would enforce it. Remove it, or use one of: {1}.";
var TOO_FEW_MESSAGE = "Give at least {0}, not {1}.";
var TOO_MANY_MESSAGE = "The limit is {0}, and this has {1}. Keep the most important.";
var TRUNCATED_LIST_MESSAGE = "The limit is {0}, and this has {1}. The rest were left out.";
var UNKNOWN_KEY_MESSAGE = "This key is not known and was left out.";
var UNKNOWN_TYPE_MESSAGE = "{0} is not a type that is available. {1}";

// typescript/src/runtime/shapes.ts
var fieldUnions = /* @__PURE__ */ new WeakMap();
function resolveShape(table, shape) {
  if (!shape.ref) return shape;
  if (shape.ref !== FIELD) return resolveShape(table, table.shapes[shape.ref]);
  if (!fieldUnions.has(table)) {
    fieldUnions.set(table, { any_of: Object.values(table.field_types).map((type) => type.shape) });
  }
  return fieldUnions.get(table);
}
var getProperty = (shape, key) => getOwn(shape.properties, key);
var getPropertyNames = (shape) => Object.keys(shape.properties ?? {});
var getBranches = (table, union) => (union.any_of ?? []).map((branch) => resolveShape(table, branch));
var getFieldType = (table, field) => isObject(field) && typeof field.type === "string" ? getOwn(table.field_types, field.type) : void 0;
var isGroup = (table, field) => getFieldType(table, field)?.answer?.type === "group";
function selectBranch(table, union, value) {
  if (union === fieldUnions.get(table)) return getFieldType(table, value)?.shape;
  let candidates = getBranches(table, union).filter(
    ({ type }) => (type === "integer" ? "number" : type) === getJsonType(value)
  );
  if (candidates.length > 1 && isObject(value)) {
    const tagged = candidates.filter(
      (branch) => Object.entries(value).every(([key, item]) => {
        const tag = getProperty(branch, key)?.keywords?.const;
        return typeof tag !== "string" || tag === item;
      })
    );
    if (tagged.length) candidates = tagged;
    if (candidates.length > 1) {
      const owners = Object.keys(value).map((key) => candidates.filter((branch) => getProperty(branch, key)));
      candidates = [...new Set(owners.filter((branches) => branches.length === 1).flat())];
    }
  }
  return candidates.length === 1 ? candidates[0] : void 0;
}
function countFields(table, fields) {
  const countField = (field) => field.fields && isGroup(table, field) ? countFields(table, field.fields) : 1;
  return fields.reduce((count, field) => count + countField(field), 0);
}
var getMaxFieldCount = (table) => table.form.properties.fields.keywords?.maxItems ?? Infinity;
var matchesShapePattern = (text, pattern) => new RegExp(pattern, "u").test(text);
function findViolatedKeyword({ type, keywords = {} }, value) {
  if (type === "integer" ? !Number.isInteger(value) : typeof value !== type) return "type";
  const [number, text] = [value, value];
  const violations = {
    enum: (members) => !members.includes(value),
    minimum: (bound) => number < bound,
    maximum: (bound) => number > bound,
    exclusiveMinimum: (bound) => number <= bound,
    exclusiveMaximum: (bound) => number >= bound,
    minLength: (bound) => countCodePoints(text) < bound,
    maxLength: (bound) => countCodePoints(text) > bound,
    nonBlank: (isSet) => isSet && !text.trim(),
    pattern: (source) => !matchesShapePattern(text, source),
    const: (constant) => value !== constant
  };
  return Object.keys(violations).find((name) => name in keywords && violations[name](keywords[name]));
}
function isValidValue(table, declaredShape, value) {
  if (declaredShape.advice) return true;
  const shape = declaredShape.ref === FIELD ? getFieldType(table, value)?.shape : resolveShape(table, declaredShape);
  if (!shape) return false;
  if (shape.any_of) return shape.any_of.some((branch) => isValidValue(table, branch, value));
  if (shape.items) {
    const { minItems = 0, maxItems = Infinity } = shape.keywords ?? {};
    const isList = Array.isArray(value) && value.length >= minItems && value.length <= maxItems;
    return isList && value.every((item) => isValidValue(table, shape.items, item));
  }
  if (shape.type !== "object") return !findViolatedKeyword(shape, value);
  return isObject(value) && (shape.required ?? []).every((key) => Object.hasOwn(value, key)) && Object.entries(value).every(([key, item]) => {
    const property = getProperty(shape, key);
    return property ? isValidValue(table, property, item) : shape.open && !shape.disabled_keys?.includes(key);
  });
}

// typescript/src/runtime/error-messages.ts
function describeShape(table, declaredShape) {
  const { any_of: branches, type, required, items } = resolveShape(table, declaredShape);
  if (branches) return [...new Set(branches.map((branch) => describeShape(table, branch)))].join(" or ");
  if (type === "object" && required) return `{${required.map((key) => quoteValue(key)).join(", ")}}`;
  const itemShape = items && resolveShape(table, items);
  if (!itemShape || itemShape.any_of || itemShape.type === "array") return getOwn(TYPE_DESCRIPTIONS, type);
  return formatMessage(LIST_DESCRIPTION, describeShape(table, itemShape));
}
function formatKeywordError(table, shape, keyword, value) {
  if (keyword === "nonBlank") return ["blank", shape.message ?? BLANK_MESSAGE];
  let [code, advice, actual] = ["wrong-type", "", quoteValue(value)];
  if (keyword === "type") {
    if (value && typeof value === "object") actual = `A${getOwn(TYPE_DESCRIPTIONS, getJsonType(value)).slice(1)}`;
    const needsQuotes = shape.type === "string" && typeof value !== "object";
    advice = formatMessage(needsQuotes ? WRITE_QUOTED_MESSAGE : WRITE_MESSAGE, describeShape(table, shape));
  } else if (keyword === "enum") {
    [code, advice] = ["unknown-value", formatSuggestion(formatText(value), shape.keywords.enum.map(formatText))];
  } else {
    [code, advice] = getOwn(KEYWORD_MESSAGES, keyword);
    advice = formatMessage(advice, quoteValue(getOwn(shape.keywords, keyword), 200));
  }
  return [code, formatMessage(MISMATCH_MESSAGE, actual, shape.message ?? advice)];
}
function suggestFieldType(table, unknownType) {
  for (const [typeName, { shape }] of Object.entries(table.field_types)) {
    for (const [outerKey, outerShape] of Object.entries(shape.properties)) {
      for (const [key, { advice, keywords }] of Object.entries(outerShape.properties ?? {})) {
        if (advice && typeof unknownType === "string" && keywords?.enum?.includes(unknownType)) {
          return formatMessage(HINT_AS_TYPE_MESSAGE, typeName, outerKey, quoteValue({ [key]: unknownType }));
        }
      }
    }
  }
  return formatSuggestion(formatText(unknownType), Object.keys(table.field_types));
}

// typescript/src/runtime/form-errors.ts
var convertToWarning = (error) => ({
  ...error,
  message: formatMessage(LEFT_OUT_MESSAGE, error.message)
});
var getFieldId = (field) => isObject(field) && typeof field.id === "string" ? field.id : "";
function createErrorCollector(table, isLenient) {
  const errors = [];
  const warnings = [];
  const droppedPaths = [];
  const originalIndexes = /* @__PURE__ */ new Map();
  const groupIds = [];
  const listFieldTypes = () => formatSuggestion("", Object.keys(table.field_types));
  function addError(path, code, message) {
    if (errors.push(createProblem(path, code, message)) === MAX_FORM_ERRORS) throw new ParseError(TOO_MANY_ERRORS);
  }
  function addRemovableError(path, code, message) {
    if (isLenient) warnings.push(convertToWarning(createProblem(path, code, message)));
    else addError(path, code, message);
  }
  function rejectValue(shape, value, path, keyword) {
    const [code, message] = formatKeywordError(table, shape, keyword, value);
    (shape.limit === "variants" && code === "unknown-value" ? addRemovableError : addError)(path, code, message);
  }
  function visitValue(declaredShape, value, path) {
    if (isValidValue(table, declaredShape, value)) return value;
    if (declaredShape.ref === FIELD) return visitField(value, path);
    const shape = resolveShape(table, declaredShape);
    if (shape.any_of) return visitUnion(shape, value, path);
    if (shape.type !== "object" && !shape.items)
      return rejectValue(shape, value, path, findViolatedKeyword(shape, value));
    if (getJsonType(value) !== shape.type) return rejectValue(shape, value, path, "type");
    return isObject(value) ? visitObject(shape, value, path) : visitList(shape, value, path);
  }
  function visitField(field, path) {
    if (!isObject(field)) return addError(path, "wrong-type", FIELD_NOT_OBJECT_MESSAGE) ?? { type: "" };
    const shape = getFieldType(table, field)?.shape;
    if (shape) {
      groupIds.push(getFieldId(field));
      const validField = visitObject(shape, field, path, true);
      groupIds.pop();
      return validField;
    }
    if ("type" in field) {
      const message = formatMessage(UNKNOWN_TYPE_MESSAGE, quoteValue(field.type), suggestFieldType(table, field.type));
      addError([...path, "type"], "unknown-type", message);
    } else {
      addError([...path, "type"], "missing-key", formatMessage(MISSING_TYPE_MESSAGE, listFieldTypes()));
    }
    return typeof field.id === "string" ? { type: "", id: field.id } : { type: "" };
  }
  function visitUnion(union, value, path) {
    const branch = selectBranch(table, union, value);
    const errorCount = errors.length;
    if (isObject(value)) {
      const disabledKey = union.disabled_keys?.find((key) => Object.hasOwn(value, key));
      if (disabledKey)
        return addRemovableError(
          [...path, disabledKey],
          "feature-off",
          formatMessage(FEATURE_OFF_MESSAGE, disabledKey)
        );
      if (!branch)
        return addError(path, "wrong-keys", formatMessage(AMBIGUOUS_KEYS_MESSAGE, describeShape(table, union)));
      const unionKeys = new Set(getBranches(table, union).flatMap(getPropertyNames));
      value = filterMembers(value, (key) => {
        const isConflicting = unionKeys.has(key) && !getProperty(branch, key);
        if (isConflicting)
          addError([...path, key], "wrong-keys", formatMessage(CONFLICTING_KEY_MESSAGE, describeShape(table, branch)));
        return !isConflicting;
      });
    }
    if (!branch) return rejectValue(union, value, path, "type");
    const validValue = visitValue(branch, value, path);
    return errors.length === errorCount && isValidValue(table, branch, validValue) ? validValue : void 0;
  }
  function visitObject(shape, value, path, isField2 = false) {
    const validMembers = {};
    for (const [key, member] of Object.entries(value)) {
      const child = getProperty(shape, key);
      let validMember;
      if (!child) {
        if (shape.open && !shape.disabled_keys?.includes(key)) validMember = member;
        else reportUnknownKey(shape, key, member, [...path, key]);
      } else if (isField2 && key === DEFAULT && member !== null && isUnanswered(member)) {
        if (isValidValue(table, child, member)) validMember = member;
      } else {
        const errorCount = errors.length;
        validMember = visitValue(child, member, [...path, key]);
        if (isLenient && isField2 && key === DEFAULT && !shape.required?.includes(key) && errors.length > errorCount) {
          for (const error of errors.splice(errorCount)) warnings.push(convertToWarning(error));
          continue;
        }
      }
      if (validMember !== void 0) setOwn(validMembers, key, validMember);
    }
    for (const key of shape.required ?? []) {
      if (Object.hasOwn(value, key)) continue;
      const child = getProperty(shape, key);
      const advice = child.message ?? formatMessage(WRITE_MESSAGE, describeShape(table, child));
      addError([...path, key], "missing-key", formatMessage(MISSING_KEY_MESSAGE, key, advice));
    }
    return validMembers;
  }
  function reportUnknownKey(shape, key, value, path) {
    const forbiddenReason = getOwn(shape.forbidden, key);
    if (shape.disabled_keys?.includes(key)) {
      if (value !== false) addRemovableError(path, "feature-off", formatMessage(FEATURE_OFF_MESSAGE, key));
    } else if (forbiddenReason !== void 0) {
      if (!isUnanswered(value))
        addRemovableError(path, "forbidden-key", formatMessage(FORBIDDEN_KEY_MESSAGE, forbiddenReason));
    } else if (shape.strict && !isUnanswered(value)) {
      addRemovableError(
        path,
        "unknown-key",
        formatMessage(REJECTED_KEY_MESSAGE, quoteValue(key), getPropertyNames(shape).join(", "))
      );
    } else {
      const match = warnings.length < MAX_KEY_SUGGESTIONS && findClosestMatch(key, getPropertyNames(shape));
      const message = match ? formatMessage(KEY_SUGGESTION_MESSAGE, UNKNOWN_KEY_MESSAGE, match) : UNKNOWN_KEY_MESSAGE;
      warnings.push(createProblem(path, "unknown-key", message));
    }
  }
  function visitList(shape, items, path) {
    const hasFields = shape.items.ref === FIELD;
    const indexes = [...items.keys()].filter(
      (index) => !(hasFields && isLenient && dropUnsupportedField(items[index], [...path, index]))
    );
    const { minItems = 0, maxItems = Infinity } = shape.keywords ?? {};
    if (items.length < minItems)
      return addError(path, "too-few", shape.message ?? formatMessage(TOO_FEW_MESSAGE, minItems, items.length));
    if (indexes.length < minItems)
      return addError(path, "no-fields", formatMessage(NO_FIELDS_MESSAGE, listFieldTypes()));
    if (indexes.length > maxItems) {
      if (reportTooMany(shape, path, maxItems, indexes.length)) {
        for (const index of indexes.splice(maxItems)) if (hasFields) recordDroppedField(items[index]);
      } else if (!isLimitedByCapability(shape)) {
        return void 0;
      }
    }
    const validItems = indexes.map((index) => visitValue(shape.items, items[index], [...path, index]));
    if (hasFields) originalIndexes.set(validItems, indexes);
    if (resolveShape(table, shape.items).type === "object") return validItems.map((item) => item ?? {});
    return validItems.includes(void 0) ? void 0 : validItems;
  }
  function isLimitedByCapability({ limit }) {
    const { max_fields: maxFields, max_options: maxOptions } = table.capabilities ?? {};
    return getOwn({ maxFields, maxOptions }, limit) !== void 0;
  }
  function reportTooMany(shape, path, ...counts) {
    const isTruncated = isLenient && isLimitedByCapability(shape);
    const template = isTruncated ? TRUNCATED_LIST_MESSAGE : TOO_MANY_MESSAGE;
    const message = formatMessage(template, ...counts.map((count) => count.toLocaleString("en-US")));
    if (isTruncated) warnings.push(createProblem(path, "too-many", message));
    else addError(path, "too-many", message);
    return isTruncated;
  }
  function truncateFields(fields, maxCount) {
    const keptFields = [];
    for (const field of fields) {
      const fieldCount = countFields(table, [field]);
      if (maxCount <= 0) {
        recordDroppedField(field);
      } else if (fieldCount > maxCount) {
        groupIds.push(getFieldId(field));
        keptFields.push({ ...field, fields: truncateFields(field.fields, maxCount) });
        groupIds.pop();
      } else {
        keptFields.push(field);
      }
      maxCount -= fieldCount;
    }
    originalIndexes.set(keptFields, originalIndexes.get(fields));
    return keptFields;
  }
  function isUnsupportedField(field) {
    if (!isObject(field) || typeof field.type !== "string") return false;
    if (!isGroup(table, field) || !Array.isArray(field.fields)) return !getFieldType(table, field);
    return field.fields.length > 0 && field.fields.every(isUnsupportedField);
  }
  function dropUnsupportedField(field, path) {
    if (!isUnsupportedField(field)) return false;
    warnings.push(
      isGroup(table, field) ? createProblem(path, "dropped-field", DROPPED_GROUP_MESSAGE) : createProblem([...path, "type"], "unknown-type", formatMessage(DROPPED_TYPE_MESSAGE, quoteValue(field.type)))
    );
    recordDroppedField(field);
    return true;
  }
  function recordDroppedField(field) {
    if (getFieldId(field)) droppedPaths.push([...groupIds, getFieldId(field)]);
  }
  function visitForm(form) {
    const validForm = visitValue(table.form, form, []) ?? {};
    const fields = validForm.fields ?? [];
    const [maxCount, fieldCount] = [getMaxFieldCount(table), countFields(table, fields)];
    if (fieldCount <= maxCount || fields.length > maxCount) return validForm;
    const isTruncated = reportTooMany(getProperty(table.form, "fields"), ["fields"], maxCount, fieldCount);
    return isTruncated ? { ...validForm, fields: truncateFields(fields, maxCount) } : {};
  }
  return { errors, warnings, droppedPaths, originalIndexes, isLenient, visitForm, visitValue };
}

// typescript/src/runtime/field-index.ts
var FieldIndex = class {
  fields;
  outer;
  /** A field that lenient mode removed still shadows an outer one, so that a condition never changes its target. */
  droppedIds;
  #fieldsById;
  constructor(fields, outer, droppedIds) {
    this.fields = fields;
    this.outer = outer;
    this.droppedIds = droppedIds;
  }
  /** Of two fields with the same id, returns the last. */
  #getOwnField(id) {
    const { fields } = this;
    if (fields.length < MIN_INDEXED_LENGTH) {
      for (let index = fields.length; index--; ) if (fields[index].id === id) return fields[index];
      return void 0;
    }
    if (!this.#fieldsById) {
      this.#fieldsById = /* @__PURE__ */ new Map();
      for (const field of fields) this.#fieldsById.set(field.id, field);
    }
    return this.#fieldsById.get(id);
  }
  get(id) {
    return this.#getOwnField(id) ?? (this.droppedIds?.includes(id) ? void 0 : this.outer?.get(id));
  }
  has(id) {
    return this.get(id) !== void 0;
  }
  keys() {
    const outerIds = this.outer?.keys().filter((id) => !this.droppedIds?.includes(id)) ?? [];
    return [.../* @__PURE__ */ new Set([...outerIds, ...this.fields.flatMap((field) => field.id ?? [])])];
  }
};

// generated/constants/patterns/form_patterns.ts
var MAX_FORM_STEPS = 1e5;
var MAX_TOTAL_LENGTH = 1e5;
var TOO_LONG_MESSAGE = "The form's patterns exceed 100000 characters in all. Shorten or remove this one.";

// typescript/src/runtime/patterns/form-patterns.ts
var FormPatterns = class {
  stepBudget = { remainingSteps: MAX_FORM_STEPS };
  #errorsBySource = /* @__PURE__ */ new Map();
  #totalLength = 0;
  /** Returns the feedback on `source`, or "" if it is valid and within the limit. */
  getError(source) {
    let error = this.#errorsBySource.get(source);
    if (error === void 0) {
      this.#totalLength += source.length;
      error = this.#totalLength > MAX_TOTAL_LENGTH ? TOO_LONG_MESSAGE : getPatternError(source) ?? "";
      this.#errorsBySource.set(source, error);
    }
    return error;
  }
  exceedsLimit(source) {
    return this.getError(source) === TOO_LONG_MESSAGE;
  }
};

// typescript/src/runtime/form-scope.ts
var NO_IDS = /* @__PURE__ */ new Set();
var FormScope = class {
  form;
  violations = [];
  /** The fields that a condition here can name. */
  fields;
  dropped = NO_IDS;
  #validator;
  /** The id of each field that lenient mode removed, after the ids of the groups around it. */
  #droppedPaths;
  #outerLevels;
  #largeAnswers;
  #lastField;
  #lastAnswer;
  #patterns;
  #suggestionCount = 0;
  constructor(validator, form, droppedPaths) {
    this.form = form;
    this.fields = new FieldIndex(form.fields);
    this.#validator = validator;
    this.#droppedPaths = droppedPaths;
    if (droppedPaths) this.dropped = new Set(this.#listDroppedIds());
  }
  get features() {
    return { has: (name) => Object.hasOwn(this.#validator.table.features ?? {}, name) };
  }
  #listDroppedIds() {
    const levels = this.#outerLevels ?? [];
    const isHere = (path) => path.length === levels.length + 1 && levels.every(([id], depth) => id === path[depth]);
    return (this.#droppedPaths ?? []).filter(isHere).map((path) => path.at(-1));
  }
  reportViolation(owner, steps, code, message, removalSteps) {
    const violationCount = this.violations.push({ owner, steps, code, message, removalSteps });
    if (violationCount === MAX_FORM_ERRORS) throw new ParseError(TOO_MANY_ERRORS);
  }
  enterGroup(group) {
    this.#outerLevels ??= [];
    this.#outerLevels.push([group.id ?? "", this.fields, this.dropped]);
    const droppedIds = this.#listDroppedIds();
    const outerDropped = this.dropped;
    this.dropped = { has: (id) => droppedIds.includes(id) || outerDropped.has(id) };
    this.fields = new FieldIndex(group.fields, this.fields, droppedIds);
  }
  leaveGroup() {
    [, this.fields, this.dropped] = this.#outerLevels.pop();
  }
  /** Returns the resolved answer of `field`, or `{type: "none"}` if it has none. */
  getAnswer(field) {
    if (field === this.#lastField) return this.#lastAnswer;
    const resolve = this.#validator.rules.resolvers.get(field.type);
    const answer = this.#largeAnswers?.get(field) ?? resolve?.(field) ?? { type: "none" };
    if (answer.enum && answer.enum.length >= MIN_INDEXED_LENGTH) {
      this.#largeAnswers ??= /* @__PURE__ */ new Map();
      this.#largeAnswers.set(field, answer);
    }
    this.#lastField = field;
    this.#lastAnswer = answer;
    return answer;
  }
  /** Returns the first reason why `value` is no valid answer to `field`, as a list. */
  findAnswerErrors(field, value) {
    const { rules } = this.#validator;
    const answer = this.getAnswer(field);
    const errors = this.#findValueErrors(answer, value);
    const checkRules2 = !errors.length && answer.type !== "group" && rules.answerRules.get(field.type);
    if (checkRules2) {
      checkRules2(validateValue(rules, answer, value, [], []), field, this.form, (steps, code, message) => {
        errors[0] ??= { code, message: formatProblem(createProblem(steps, code, message)), value };
      });
    }
    return errors;
  }
  describePatternError(pattern) {
    this.#patterns ??= new FormPatterns();
    return this.#patterns.getError(pattern);
  }
  /** Like `findAnswerErrors`, but if the answer is a list, `value` is one item of it. */
  findItemErrors(field, value) {
    const answer = this.getAnswer(field);
    const itemAnswer = getItemAnswer(answer);
    return itemAnswer === answer ? this.findAnswerErrors(field, value) : this.#findValueErrors(itemAnswer, value);
  }
  #findValueErrors(answer, value) {
    const { rules } = this.#validator;
    const scalarCheck = answer.pattern === void 0 && getScalarCheck(rules, answer);
    if (scalarCheck) {
      const failure = scalarCheck(value, answer);
      return failure ? [{ code: failure[0], message: failure[1], value }] : [];
    }
    if (answer.type === "none" || answer.type === "group") return [];
    const errors = [];
    this.#patterns ??= new FormPatterns();
    if (answer.pattern !== void 0 && this.#patterns.exceedsLimit(answer.pattern)) return [];
    runWithSharedBudget(this.#patterns.stepBudget, () => validateValue(rules, answer, value, [], errors));
    const [error] = errors;
    if (!error) return [];
    const options = error.code === "option" && answer.enum;
    const item = options && Array.isArray(value) ? value.find((item2) => !containsValue(options, item2)) : value;
    return [{ code: error.code, message: formatProblem(error), value: item ?? value }];
  }
  /** Returns each of `fields`, followed by its own fields at all depths if it is a group. */
  flattenFields(fields) {
    return fields.flatMap(
      (field) => field.fields && isGroup(this.#validator.table, field) ? [field, ...this.flattenFields(field.fields)] : field
    );
  }
  /** Returns each condition that closes a cycle among `fields`. */
  findCycles(fields) {
    if (!mayHaveCycle(fields)) return [];
    return sortTopologically(collectDependencies(fields, (field) => isGroup(this.#validator.table, field))).backEdges;
  }
  /** Returns a sentence with a leading space. Each takes a pass over `choices`, so later calls return "". */
  suggestChoice(word, choices) {
    if (++this.#suggestionCount > MAX_RULE_SUGGESTIONS) return "";
    const known = Array.isArray(choices) ? choices : choices.keys();
    return ` ${formatSuggestion(formatText(word), known.map(formatText))}`;
  }
};

// typescript/src/runtime/parser/json-decoder.ts
var JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[\]]|-?\d[\d.eE+-]*/g;
function countMembers(value, depth) {
  if (typeof value !== "object") return typeof value === "number" && !(Math.abs(value) < 2 ** 53) ? NaN : 0;
  if (value && depth === MAX_DEPTH) return NaN;
  let count = 0;
  if (Array.isArray(value)) {
    for (const item of value) count += countMembers(item, depth + 1);
  } else {
    for (const key in value) {
      const item = value[key];
      count += typeof item === "string" ? 1 : 1 + countMembers(item, depth + 1);
    }
  }
  return count;
}
function countSeparators(text) {
  let count = 0;
  for (let index = text.indexOf(":"); index >= 0; index = text.indexOf(":", index + 1)) {
    if (text.charCodeAt(index - 1) <= 34) count++;
  }
  return count;
}
function checkTokens(text) {
  const openKeys = [];
  for (const [token, string, colon] of text.matchAll(JSON_TOKEN)) {
    if (string) {
      const value = JSON.parse(string);
      if (!value.isWellFormed()) throw new SyntaxError("a string has an unpaired surrogate");
      if (!colon) continue;
      if (openKeys.at(-1).has(value)) {
        throw new ParseError(
          createProblem([], "duplicate-key", formatMessage(DUPLICATE_KEY_MESSAGE, quoteValue(value)))
        );
      }
      openKeys.at(-1).add(value);
    } else if ("{[".includes(token)) {
      if (openKeys.push(/* @__PURE__ */ new Set()) > MAX_DEPTH) throw new ParseError(TOO_DEEP);
    } else if ("}]".includes(token)) {
      openKeys.pop();
    } else if (!Number.isFinite(+token) || /^-?\d{16,20}$/.test(token) && BigInt(token) !== BigInt(+token)) {
      const message = `The number ${token.slice(0, 30)} is too large to be read exactly. Write a smaller one.`;
      throw new ParseError(createProblem([], "out-of-range", message));
    }
  }
}
function decodeJson(text) {
  const value = JSON.parse(text);
  if (countMembers(value, 0) !== countSeparators(text) || text.includes("\\u") && /\\u[dD]/.test(text))
    checkTokens(text);
  return value;
}
function tryDecodeJson(text) {
  try {
    return decodeJson(text);
  } catch (error) {
    if (error instanceof SyntaxError) return void 0;
    throw error;
  }
}
function copyAsJson(value) {
  const depths = /* @__PURE__ */ new Map();
  function checkValue(key, item) {
    if (item && typeof item === "object") {
      const depth = (depths.get(this) ?? 0) + 1;
      if (depth > MAX_DEPTH) throw new ParseError(TOO_DEEP);
      depths.set(item, depth);
    }
    const isScalar = typeof item === "string" ? item.isWellFormed() : Number.isFinite(item) || item === !!item;
    const isContainer = isObject(item) || Array.isArray(item);
    if (!key.isWellFormed() || typeof item === "string" && !isScalar) throw new TypeError(INVALID_STRING_REASON);
    if (item == null || isScalar || isContainer) return item;
    throw new TypeError(`the value at key ${JSON.stringify(key)} has no JSON form`);
  }
  let text;
  try {
    text = JSON.stringify(value, checkValue) ?? "null";
  } catch (error) {
    if (error instanceof ParseError) throw error;
    throw new ParseError(createProblem([], "not-json", formatMessage(NOT_JSON_MESSAGE, error?.message)));
  }
  if (exceedsByteLength(text, MAX_BYTES)) throw new ParseError(TOO_LARGE);
  return JSON.parse(text);
}

// generated/constants/runtime/results.ts
var FEEDBACK_HEADER = "The form was not shown. Fix this and send the whole form again:";
var FEEDBACK_OVERFLOW_MESSAGE = "- and {0} more";
var MAX_FEEDBACK_ERRORS = 10;

// typescript/src/runtime/results.ts
function createSuccess(form, warnings = []) {
  return { success: true, form, errors: [], warnings, repairs: [], feedback: "" };
}
function createFailure(errors, warnings = []) {
  const lines = errors.slice(0, MAX_FEEDBACK_ERRORS).map((error) => `- ${formatProblem(error)}`);
  if (errors.length > lines.length) lines.push(formatMessage(FEEDBACK_OVERFLOW_MESSAGE, errors.length - lines.length));
  const feedback = [FEEDBACK_HEADER, ...lines].join("\n");
  const ownErrors = errors.map((error) => error.path ? error : { ...error });
  return { success: false, form: null, errors: ownErrors, warnings, repairs: [], feedback };
}

// typescript/src/runtime/form-validator.ts
function isLenientMode(options) {
  const mode = options?.forwardCompat ?? "strict";
  if (mode !== "strict" && mode !== "lenient") {
    throw new TypeError(`forwardCompat must be "strict" or "lenient"; got "${mode}".`);
  }
  return mode === "lenient";
}
function isStructurallyValid({ table }, form) {
  return isValidValue(table, table.form, form) && countFields(table, form.fields) <= getMaxFieldCount(table);
}
var isValidField = ({ table, acceptsForm }, field) => acceptsForm({ version: table.form_version, fields: [field] }) || isValidValue(table, { ref: FIELD }, field);
function runRules(validator, scope) {
  try {
    validator.checkForm(scope.form, scope);
    return void 0;
  } catch (error) {
    return unwrapProblem(error);
  }
}
function passesRules(validator, form) {
  const scope = new FormScope(validator, form);
  return !runRules(validator, scope) && !scope.violations.length;
}
function checkRules(validator, form, isLenient) {
  if (passesRules(validator, form)) return createSuccess(form);
  return applyRules(validator, form, createErrorCollector(validator.table, isLenient));
}
function validateForm(validator, form, options) {
  const isLenient = isLenientMode(options);
  if (validator.acceptsForm(form)) return checkRules(validator, form, isLenient);
  const collector = createErrorCollector(validator.table, isLenient);
  try {
    return applyRules(validator, collector.visitForm(copyAsJson(form)), collector);
  } catch (error) {
    return createFailure([...collector.errors, unwrapProblem(error)]);
  }
}
function requireValidForm(validator, form) {
  const result = validateForm(validator, form);
  if (!result.success) throw new TypeError([INVALID_FORM_HEADER, ...result.errors.map(formatProblem)].join("\n"));
  return result.form;
}
function validateField(validator, field, isLenient) {
  if (isValidField(validator, field) && passesRules(validator, { fields: [field] })) return field;
  const collector = createErrorCollector(validator.table, isLenient);
  const form = { fields: [collector.visitValue({ ref: FIELD }, field, ["fields", 0])] };
  return applyRules(validator, form, collector, true).form?.fields?.[0];
}
var getMember = (value, step) => typeof value === "object" && value ? getOwn(value, `${step}`) : void 0;
function applyRules(validator, original, collector, isSingleField = false) {
  const { errors, warnings } = collector;
  const paths = /* @__PURE__ */ new Map();
  function copyValue(value, path) {
    if (typeof value !== "object" || !value) return value;
    const indexes = collector.originalIndexes.get(value);
    const copy = isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyValue(item, [...path, key])])) : value.map((item, index) => copyValue(item, [...path, indexes?.[index] ?? index]));
    paths.set(copy, path);
    return copy;
  }
  function locateViolation({ owner, steps, code, message }) {
    let [value, path] = [owner, paths.get(owner)];
    for (const step of steps) {
      value = getMember(value, step);
      path = paths.get(value) ?? [...path, step];
    }
    return createProblem(path, code, message);
  }
  const form = copyValue(original, []);
  while (form.fields) {
    const scope = new FormScope(validator, form, collector.droppedPaths);
    const limitProblem = runRules(validator, scope);
    const removals = /* @__PURE__ */ new Map();
    for (const violation of scope.violations) {
      const problem = locateViolation(violation);
      if (isSingleField && (problem.code === "unknown-field" || !problem.path.startsWith("fields["))) continue;
      if (collector.isLenient && violation.removalSteps?.length) {
        removals.set(violation, problem);
        warnings.push(convertToWarning(problem));
      } else {
        errors.push(problem);
      }
    }
    if (limitProblem) errors.push(limitProblem);
    if (errors.length || !removals.size) break;
    if (!removeValues([...removals.keys()]) || !(isSingleField ? isValidField(validator, form.fields[0]) : isStructurallyValid(validator, form))) {
      errors.push(...removals.values());
      break;
    }
  }
  return errors.length ? createFailure(errors, warnings) : createSuccess(form, warnings);
}
function removeValues(violations) {
  const keysByContainer = /* @__PURE__ */ new Map();
  for (const { owner, removalSteps } of violations) {
    const container = removalSteps.slice(0, -1).reduce(getMember, owner);
    const key = removalSteps.at(-1);
    if (getMember(container, key) !== void 0) getOrCreate(keysByContainer, container, () => /* @__PURE__ */ new Set()).add(key);
  }
  for (const [container, keys] of keysByContainer) {
    for (const key of [...keys].sort((left, right) => +right - +left)) {
      if (Array.isArray(container)) container.splice(+key, 1);
      else delete container[key];
    }
  }
  return keysByContainer.size > 0;
}

// generated/constants/runtime/parser/form_extraction.ts
var ARGUMENT_KEYS = ["arguments", "parameters", "input", "args"];
var BARE_FIELDS = { "path": "", "code": "wrong-type", "message": 'This is only a list of fields. Send one object, with the list as its "fields".' };
var MAX_LISTED_KEYS = 10;
var MULTIPLE_FORMS = { "path": "", "code": "multiple-forms", "message": "The output holds different forms. Send one form with all the fields." };
var NAME_WITH_TOKENS = /[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])([\p{L}\p{N}_.:\-]+(?![\p{L}\p{N}_.:\-]))(?=(?<_1>(?:[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:<\|[\p{L}\p{N}_]+(?![\p{L}\p{N}_])\|>[\p{L}\p{N}_ ]*(?![\p{L}\p{N}_ ])|<[^<>]*(?![^<>])>?|\[[\p{L}\p{N}_]+(?![\p{L}\p{N}_])\]))*))\k<_1>[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])/u;
var OTHER_KEYS_MESSAGE = "Read the form in {0}, and left out the keys beside it, such as {1}.";
var REPEATED_FORM = { "path": "", "code": "repeated-form", "message": "Read one of several equal forms." };
var SCHEMA_ECHO = { "path": "", "code": "schema-echo", "message": "This is the schema of a form. Send a form that follows it." };
var UNWRAPPED = { "path": "", "code": "wrapper", "message": "Took the form out of the call, object or list around it." };

// generated/constants/runtime/parser/repairs.ts
var CONFLICTING_LOCATIONS_MESSAGE = "It differs from `{0}.{1}`. Write it once, inside `{0}`.";
var CONFLICTING_SPELLINGS_MESSAGE = "It is given in two spellings, with different values. Write it once.";
var ELLIPSIS = /[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:\.\.\.|…|etc\.?$)/u;
var ENUM_CASE_MESSAGE = "Read {0} as {1}.";
var FILLER_MESSAGE = "Left out an optional key that was null or empty.";
var MISSING_VERSION_MESSAGE = "Took the version to be {0}.";
var MOVED_KEY_MESSAGE = "Moved it into `{0}`.";
var NUMBER_AS_TEXT_MESSAGE = "Read a number as text.";
var OPENINGS = { "array": /[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])\[/u, "object": /[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])\{[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:["'“}]|[\p{L}\p{N}_]+(?![\p{L}\p{N}_])[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]):)/u };
var QUOTED_JSON = { "path": "", "code": "quoted-json", "message": "Decoded JSON that was sent as a string." };
var QUOTED_VALUE_MESSAGE = "Read {0} as {1}.";
var RENAMED_KEY_MESSAGE = "Read it as `{0}`.";
var SHORTHAND_MESSAGE = "Read a string as both {0}.";

// generated/constants/runtime/parser/response_parsing.ts
var INVALID_ENCODING = { "path": "", "code": "encoding", "message": "The output is not valid UTF-8 text." };
var NO_FORM_MESSAGE = 'There is no form here. A form is one JSON object with a "fields" list.';
var PROVIDER_ERROR_MESSAGE = "The provider reported an error: {0}";
var UNJOINED_STREAM = { "path": "", "code": "unjoined-stream", "message": "This is the raw body of a streamed response. Join its events with the provider's SDK, feed their text to `create_stream()`, or send the request without streaming." };

// generated/constants/runtime/parser/work_budget.ts
var MAX_WORK_UNITS = 4e5;
var TOO_MUCH_WORK = { "path": "", "code": "too-large", "message": "There is too much here to search and repair. Send only the form, as valid JSON." };

// typescript/src/runtime/parser/context.ts
var createContext = (table) => ({
  table,
  remainingUnits: MAX_WORK_UNITS,
  sources: []
});
function consumeUnits(context, unitCount) {
  context.remainingUnits -= Math.floor(unitCount);
  if (context.remainingUnits < 0) throw new RangeError(`Parsing exceeded MAX_WORK_UNITS (${MAX_WORK_UNITS}).`);
}

// generated/constants/runtime/parser/tokenizer.ts
var TOKEN = /(?=(?<_2>(?:"[^"\\\u0000-\u001f]*(?![^"\\\u0000-\u001f])(?=(?<_1>(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4,4})[^"\\\u0000-\u001f]*(?![^"\\\u0000-\u001f]))*))\k<_1>"|[ \t\r\n:]+(?![ \t\r\n:])|,(?=[ \t\r\n]*(?![ \t\r\n])["'{\[\p{L}\p{N}_])|-?[0-9][\-+.0-9eE]*(?![\-+.0-9eE])|(?:true|false|null)(?![\p{L}\p{N}_$]))*))\k<_2>(?:(?<open>[{\[])|(?<close>[}\])])|(?<comma>,)|(?<plain_strings>'[^'"\\\u0000-\u001f]*(?![^'"\\\u0000-\u001f])'(?=(?<_3>(?:[ ,:]+(?![ ,:])'[^'"\\\u0000-\u001f]*(?![^'"\\\u0000-\u001f])')*))\k<_3>)|(?<string>(?:r?"(?=(?<_4>(?:[^"\\]+(?![^"\\])|\\[^])*))\k<_4>"|r?'(?=(?<_5>(?:[^'\\]+(?![^'\\])|\\[^])*))\k<_5>'|“(?=(?<_6>(?:[^"“”\\]+(?![^"“”\\])|\\[^])*))\k<_6>”|‘(?=(?<_7>(?:[^‘’\\]+(?![^‘’\\])|\\[^])*))\k<_7>’))|(?<key>[\p{L}\p{N}_$]+(?![\p{L}\p{N}_$]))[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])[:=]|(?<comment>(?:(?:\/\/|#)[^\r\n]*(?![^\r\n])|\/\*[^]*?\*\/))|(?<elision>(?:\.\.|…))|(?<truncated>(?:(?:[\-/.]|[\p{L}\p{N}_$]*(?![\p{L}\p{N}_$]))[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])$|r?["'‘]|“(?=(?<_8>(?:[^"“”\\]+(?![^"“”\\])|\\[^])*))\k<_8>\\?$|\/\*))|(?<unclosed>(?:```|<\/|<\|(?!")))|(?<space>[\p{space}\x1c-\x1f\u200b\ufeff]+(?![\p{space}\x1c-\x1f\u200b\ufeff]))|(?<word>(?:-?[\p{L}\p{N}_$]+(?![\p{L}\p{N}_$])|[^])))/u;

// typescript/src/runtime/parser/literals.ts
var STRICT_JSON_ADVICE = "write strict JSON, with double quotes, doubled backslashes, and no comments or trailing commas";
function decodeSource(text, context) {
  const value = tryDecodeJson(text);
  if (value !== void 0) context.sources.push(text);
  return value;
}
function parseLiteral(text, start, context) {
  let end = start + 1;
  let errorPosition;
  for (let depth = 1; depth; ) {
    consumeUnits(context, 1);
    const token = matchRegex(TOKEN, text, end);
    const kind = token && getMatchKind(token);
    if (!kind || kind === "truncated") throw new ParseError(TRUNCATED, text.length);
    end = getMatchEnd(token);
    const source = token.groups[kind];
    if (kind === "unclosed") throw new ParseError(TRUNCATED, end - source.length);
    if (kind === "elision") throw new ParseError(ELIDED, end);
    if (kind === "open" && ++depth > MAX_DEPTH) throw new ParseError(TOO_DEEP, end);
    if (kind === "close") depth--;
    else if (kind !== "open") errorPosition ??= end - source.length;
    if (kind === "word" && !/^(True|False|None|undefined)$/.test(source)) {
      throw createSyntaxError(STRICT_JSON_ADVICE, text, errorPosition, end - source.length);
    }
  }
  try {
    const value = decodeSource(text.slice(start, end), context);
    if (value === void 0) throw createSyntaxError(STRICT_JSON_ADVICE, text, errorPosition ?? end);
    return [value, end];
  } catch (error) {
    throw error instanceof ParseError ? new ParseError(error.problem, end) : error;
  }
}
function parseEmbeddedLiteral(source, context) {
  const text = stripWhitespace(source);
  const value = decodeSource(text, context);
  if (value !== void 0) return value;
  throw createSyntaxError("nothing may follow the closing bracket", text, parseLiteral(text, 0, context)[1]);
}

// typescript/src/runtime/parser/form-extraction.ts
var prependRepairs = ({ form, repairs }, ...earlierRepairs) => ({
  form,
  repairs: [...earlierRepairs, ...repairs]
});
var isField = (value, { table }) => !!getFieldType(table, value) && "label" in value;
function isFormTool(name, toolName) {
  const bareName = matchRegex(NAME_WITH_TOKENS, name)?.[0] === name ? /[^\s<[]+/.exec(name)[0] : name;
  return [".", "__", ":"].some((separator) => `.${bareName}`.endsWith(separator + toolName));
}
function extractForms(value, context, isExpected, depth = 0) {
  if (depth > MAX_DEPTH) throw new ParseError(TOO_DEEP);
  if (typeof value === "string" && stripWhitespace(value)[0] === "{" && (isExpected || value.includes("fields"))) {
    consumeUnits(context, 10);
    return extractForms(parseEmbeddedLiteral(value, context), context, isExpected, depth);
  }
  if (Array.isArray(value)) {
    consumeUnits(context, value.length);
    return value.flatMap((item) => extractForms(item, context, false, depth + 1));
  }
  if (!isObject(value)) return [];
  const keys = Object.keys(value);
  consumeUnits(context, 4 + keys.length);
  const hasFields = "fields" in value;
  if (hasFields && (isField(value, context) || value.type === "group")) return [];
  const argumentKey = ARGUMENT_KEYS.find((key) => key in value);
  if (!hasFields && argumentKey && typeof value.name === "string") {
    const isFormCall = isFormTool(value.name, context.table.tool_name);
    return isFormCall ? extractForms(value[argumentKey], context, true, depth + 1) : [];
  }
  if (!hasFields && isObject(value.properties) && isObject(value.properties.fields)) throw new ParseError(SCHEMA_ECHO);
  const onlyMember = keys.length === 1 && value[keys[0]];
  const hasFormKey = keys.some((key) => getProperty(context.table.form, key));
  if (keys.length && (!hasFormKey || isObject(onlyMember) && "fields" in onlyMember)) {
    return keys.flatMap(
      (key) => extractForms(value[key], context, isExpected && isObject(onlyMember), depth + 1).map((candidate) => {
        consumeUnits(context, 10);
        const otherKeys = keys.slice(0, MAX_LISTED_KEYS).filter((other) => other !== key);
        const message = formatMessage(
          OTHER_KEYS_MESSAGE,
          quoteValue(key),
          otherKeys.map((other) => quoteValue(other)).join(", ")
        );
        return otherKeys.length ? prependRepairs(candidate, createProblem([], "other-keys", message)) : candidate;
      })
    );
  }
  const isForm = isExpected || hasFields && ("version" in value || JSON.stringify(value.fields).includes("{"));
  return isForm ? [{ form: value, repairs: depth ? [UNWRAPPED] : [] }] : [];
}
function selectUniqueForm([first, ...others]) {
  if (others.some((other) => !isJsonEqual(other.form, first.form))) throw new ParseError(MULTIPLE_FORMS);
  return others.length ? prependRepairs(first, REPEATED_FORM) : first;
}

// generated/constants/providers/raw_streams.ts
var DATA_STREAM_PREFIX = /[0-9a-k]:["{\[][^\n]*(?![^\n])\n[0-9a-k]:["{\[]/;
var EVENT_KEYS = ["candidates", "choices", "contentBlockDelta", "delta", "done", "event_kind", "event_type", "messageStart"];
var EVENT_TYPE = /(?:(?:message|content_block)[_\-](?:start|delta|stop)|response\.[^\n]*|(?:text|reasoning|tool-input)-(?:start|delta)|start|start-step|ping|AIMessageChunk)/;
var SSE_PREFIX = /(?=(?<_1>(?:[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:(?:event|id|retry)?:|data:(?! ?[{\[]))[^\r\n]*(?![^\r\n])){0,10000}))\k<_1>[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])data: ?(?=(?:\{|\[DONE\]))/u;

// typescript/src/runtime/parser/raw-streams.ts
function isUnjoinedStream(output) {
  const text = stripWhitespace(output);
  const start = matchRegex(SSE_PREFIX, text)?.[0].length ?? 0;
  const line = matchRegex(/[^\r\n]*/, text, start)[0];
  if (line[0] !== "{") return !!(start || matchRegex(DATA_STREAM_PREFIX, text));
  let event;
  try {
    event = JSON.parse(line);
  } catch {
    return start > 0 && text.includes("\ndata:");
  }
  if ("fields" in event) return false;
  const isEvent = new RegExp(`^(?:${EVENT_TYPE.source})$`).test(`${typeof event.type === "string" && event.type}`) || EVENT_KEYS.some((key) => key in event);
  return start > 0 || isEvent && line.length < text.length;
}

// typescript/src/runtime/parser/repairs.ts
var FLOAT_LITERAL = /[:,[]\s*(-0(?![.\d])|-?\d+[.eE][\d.eE+-]*)/g;
var QUOTED_SCALAR = /^[ \t\r\n]*(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)[ \t\r\n]*$/;
var isEmptyContainer = (value) => !!value && typeof value === "object" && !Object.keys(value).length;
var isEmpty = (value) => value == null || value === "" || isEmptyContainer(value);
var normalizeKey = (key) => key.toLowerCase().replace(/[_-]/g, "");
function createRepairer(context, repairs) {
  const { table } = context;
  const floatValues = /* @__PURE__ */ new Set();
  let scannedSourceCount = 0;
  function recordRepair(path, code, template, ...values) {
    consumeUnits(context, 2 + path.length / 2);
    repairs.push(createProblem(path, code, formatMessage(template, ...values)));
  }
  function throwProblem(path, problem) {
    throw new ParseError(createProblem(path, problem.code, problem.message));
  }
  function isWrittenAsInteger(value) {
    for (const source of context.sources.slice(scannedSourceCount)) {
      for (const [, literal] of source.matchAll(FLOAT_LITERAL)) floatValues.add(+literal);
    }
    scannedSourceCount = context.sources.length;
    return Number.isSafeInteger(value) && !floatValues.has(value);
  }
  function decodeQuotedJson(text, path) {
    consumeUnits(context, 10);
    try {
      const value = parseEmbeddedLiteral(text, context);
      repairs.push({ ...QUOTED_JSON, path: formatPath(path) });
      return value;
    } catch (error) {
      if (error instanceof ParseError) throwProblem(path, error.problem);
      throw error;
    }
  }
  function coerceScalar(shape, value, path) {
    const { shorthand } = shape;
    const branches = shape.any_of ? getBranches(table, shape) : [shape];
    const types = branches.map(({ type }) => type === "integer" ? "number" : type);
    if (types.includes(getJsonType(value))) return value;
    if ((shorthand || types.includes("string")) && typeof value === "number" && isWrittenAsInteger(value)) {
      recordRepair(path, "number-as-text", NUMBER_AS_TEXT_MESSAGE);
      value = `${value}`;
    }
    if (typeof value !== "string" || types.includes("string")) return value;
    if (value === "null" && !shorthand) return null;
    const scalar = QUOTED_SCALAR.test(value) ? JSON.parse(value) : void 0;
    if (Math.abs(scalar) < 2 ** 53 && types.includes(typeof scalar)) {
      recordRepair(path, "quoted-value", QUOTED_VALUE_MESSAGE, quoteValue(value), quoteValue(scalar));
      return scalar;
    }
    if (Object.entries(OPENINGS).some(([type, opening]) => types.includes(type) && matchRegex(opening, value))) {
      return decodeQuotedJson(value, path);
    }
    if (matchRegex(ELLIPSIS, value)) throwProblem(path, ELIDED);
    if (!shorthand) return value;
    recordRepair(path, "shorthand", SHORTHAND_MESSAGE, shorthand.join(" and "));
    return Object.fromEntries(shorthand.map((key) => [key, value]));
  }
  function matchEnumCase(members, value, path) {
    consumeUnits(context, members.length / 4);
    const lowerCase = value.toLowerCase();
    const matches = members.filter((member) => typeof member === "string" && member.toLowerCase() === lowerCase);
    if (matches.length !== 1 || matches[0] === value) return value;
    recordRepair(path, "enum-case", ENUM_CASE_MESSAGE, quoteValue(value), quoteValue(matches[0]));
    return matches[0];
  }
  function matchDiscriminatorCase(union, value, path) {
    const branches = getBranches(table, union);
    const corrected = { ...value };
    for (const [key, item] of Object.entries(value)) {
      const tags = new Set(branches.flatMap((branch) => getProperty(branch, key)?.keywords?.const ?? []));
      if (typeof item === "string") setOwn(corrected, key, matchEnumCase([...tags], item, [...path, key]));
    }
    return corrected;
  }
  function selectBranchIgnoringEmptyValues(union, value) {
    const branch = selectBranch(table, union, value);
    if (branch || !isObject(value)) return branch;
    consumeUnits(context, 10 + Object.keys(value).length * union.any_of.length / 2);
    const selectWithout = (isIgnored) => selectBranch(
      table,
      union,
      filterMembers(value, (_, item) => !isIgnored(item))
    );
    return selectWithout((item) => item === null) ?? selectWithout((item) => item !== "" && isEmpty(item)) ?? selectWithout(isEmpty);
  }
  function repairValue(declaredShape, value, path) {
    if (path.length > MAX_DEPTH) throw new ParseError(TOO_DEEP);
    consumeUnits(context, 2);
    const shape = resolveShape(table, declaredShape);
    if (typeof value !== "object") value = coerceScalar(shape, value, path);
    if (typeof value === "string" && shape.keywords?.enum) return matchEnumCase(shape.keywords.enum, value, path);
    if (shape.any_of) {
      let branch = selectBranchIgnoringEmptyValues(shape, value);
      if (!branch && isObject(value)) {
        value = matchDiscriminatorCase(shape, value, path);
        branch = selectBranch(table, shape, value);
      }
      return branch ? repairValue(branch, value, path) : value;
    }
    if (isObject(value) && shape.type === "object") return repairObject(shape, value, path);
    if (!Array.isArray(value) || !shape.items) return value;
    return value.map((item, index) => repairValue(shape.items, item, [...path, index]));
  }
  function isFiller(value, declaredShape) {
    if (!isObject(value)) return isEmpty(value);
    const items = Object.values(value);
    consumeUnits(context, 1 + items.length);
    const shape = declaredShape && resolveShape(table, declaredShape);
    if (shape?.any_of) {
      const branch = selectBranch(table, shape, value);
      if (branch && (branch.required ?? []).every((key) => (getOwn(value, key) ?? "") !== "")) return false;
    } else if (shape && items.length) {
      return false;
    }
    return items.every((item) => isFiller(item));
  }
  function repairObject(shape, value, path) {
    consumeUnits(context, Object.keys(value).length / 2);
    const repaired = {};
    for (let [key, item] of Object.entries(relocateUnknownKeys(shape, value, path))) {
      const property = getProperty(shape, key);
      if (item && typeof item !== "object" && typeof item === property?.type) {
        const members = typeof item === "string" && !property.advice && property.keywords?.enum;
        setOwn(repaired, key, members ? matchEnumCase(members, item, [...path, key]) : item);
        continue;
      }
      if (property && !property.advice && item !== null) item = repairValue(property, item, [...path, key]);
      else if (!property && matchRegex(ELLIPSIS, key)) throwProblem(path, ELIDED);
      const passesThrough = shape.open && !property && !shape.disabled_keys?.includes(key);
      const isFeatureSwitch = !path.length && property && isJsonEqual(item, {}) && resolveShape(table, property).type === "object";
      if (shape.required?.includes(key) || passesThrough || isFeatureSwitch || !isFiller(item, property)) {
        setOwn(repaired, key, item);
      } else {
        recordRepair([...path, key], "filler", FILLER_MESSAGE);
      }
    }
    return repaired;
  }
  function normalizeKeys(knownKeys, value, path) {
    const canonicalKeys = /* @__PURE__ */ new Map();
    for (const key of new Set(knownKeys))
      canonicalKeys.set(normalizeKey(key), canonicalKeys.has(normalizeKey(key)) ? "" : key);
    const normalized = {};
    for (const [key, item] of Object.entries(value)) {
      const name = !isEmpty(item) && canonicalKeys.get(normalizeKey(key)) || key;
      if (name !== key) recordRepair([...path, key], "key-spelling", RENAMED_KEY_MESSAGE, name);
      if (isEmpty(getOwn(normalized, name))) setOwn(normalized, name, item);
      else if (!isEmpty(item) && !isJsonEqual(normalized[name], item)) {
        throw new ParseError(createProblem([...path, name], "conflicting-keys", CONFLICTING_SPELLINGS_MESSAGE));
      }
    }
    return normalized;
  }
  function relocateUnknownKeys(shape, original, path) {
    if (shape.open || Object.keys(original).every((key) => getProperty(shape, key))) return original;
    consumeUnits(context, 3 * Object.keys(original).length);
    const children = Object.entries(shape.properties ?? {}).map(
      ([key, child]) => [key, resolveShape(table, child)]
    );
    const ownKeys = [...getPropertyNames(shape), ...Object.keys(shape.forbidden ?? {}), ...shape.disabled_keys ?? []];
    const value = normalizeKeys(
      [...ownKeys, ...children.flatMap(([, child]) => getPropertyNames(child))],
      original,
      path
    );
    for (const [key, moved] of Object.entries(value)) {
      if (ownKeys.includes(key) || isEmpty(moved)) continue;
      const parents = children.filter(([, child]) => getProperty(child, key));
      if (parents.length !== 1) continue;
      const [name, parentShape] = parents[0];
      if (!path.length && !Object.hasOwn(value, name)) continue;
      const parent = isEmpty(getOwn(value, name)) ? {} : coerceScalar(parentShape, value[name], [...path, name]);
      if (!isObject(parent)) continue;
      const coerceMember = (item) => coerceScalar(resolveShape(table, getProperty(parentShape, key)), item, [...path, name, key]);
      if (!isEmpty(getOwn(parent, key)) && !isJsonEqual(coerceMember(parent[key]), coerceMember(moved))) {
        const message = formatMessage(CONFLICTING_LOCATIONS_MESSAGE, name, key);
        throw new ParseError(createProblem([...path, key], "conflicting-keys", message));
      }
      recordRepair([...path, key], "moved-key", MOVED_KEY_MESSAGE, name);
      delete value[key];
      setOwn(value, name, { ...parent, [key]: moved });
    }
    return value;
  }
  function repairForm(form) {
    const repaired = repairValue(table.form, form, []);
    const { version } = repaired;
    if (typeof version === "number") {
      const isFloat = context.sources.some((source) => /"version"\s*:\s*-?\d+[.eE]/.test(source));
      recordRepair(["version"], "number-as-text", NUMBER_AS_TEXT_MESSAGE);
      return { ...repaired, version: Number.isSafeInteger(version) && isFloat ? `${version}.0` : `${version}` };
    }
    if (!isEmpty(version)) return repaired;
    recordRepair(["version"], "missing-version", MISSING_VERSION_MESSAGE, table.form_version);
    return { version: table.form_version, ...filterMembers(repaired, (key) => key !== "version") };
  }
  function unquoteDefaults(owner, rules, ownerPath = []) {
    const fields = owner.fields.map((field, index) => {
      const path = [...ownerPath, "fields", index];
      if (isGroup(table, field)) return unquoteDefaults(field, rules, path);
      const answer = rules.resolvers.get(field.type)?.(field);
      if (!answer || !isQuotedList(field.defaultValue, answer)) return field;
      return { ...field, defaultValue: decodeQuotedJson(field.defaultValue, [...path, "defaultValue"]) };
    });
    return { ...owner, fields };
  }
  return { repairForm, repairValue, unquoteDefaults };
}

// generated/constants/runtime/parser/markers.ts
var CHANNEL_END_PATTERN = /(?:<\|(?:[eE][nN][dD]|[sSſ][tT][aA][rR][tT])\|>|(?=<\|[cC][hH][aA][nN][nN][eE][lL]\|>))/;
var MARKER_TEMPLATE = /(?=[{`~<\[◁(:=>a])(?:(?<noise>\{+(?=\{))|(?<object>\{(?=(?=(?<_3>(?:[\p{space}\x1c-\x1f\u200b\ufeff]+(?![\p{space}\x1c-\x1f\u200b\ufeff])|(?:\/\/|#)(?=(?<_1>(?:[^\r\n{]+(?![^\r\n{])|\{(?![\p{space}\x1c-\x1f\u200b\ufeff]*(?![\p{space}\x1c-\x1f\u200b\ufeff])[/#]))*))\k<_1>|\/\*(?=(?<_2>(?:[^*{]+(?![^*{])|\*(?!\/)|\{(?![\p{space}\x1c-\x1f\u200b\ufeff]*(?![\p{space}\x1c-\x1f\u200b\ufeff])[/#]))*))\k<_2>(?:\*\/|$))*))\k<_3>(?:(?:\\?["'“‘][^"'“”‘’\\\n{]*(?![^"'“”‘’\\\n{])\\?["'”’]|[\p{L}\p{N}_$]+(?![\p{L}\p{N}_$]))[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]):|(?:\/|["'“‘\\]*(?!["'“‘\\])[\p{L}\p{N}_$]*(?![\p{L}\p{N}_$])["'”’\\]*(?!["'”’\\])[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]))$)))|(?<fenced_reasoning>(?<ticks>(?:`{3,}(?!`)|~{3,}(?!~)))(?:(?:[tT][hH][iIİı][nN][kKK]|[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[tT][hH][oO][uU][gG][hH][tT]|[rR][eE][aA][sSſ][oO][nN][iIİı][nN][gG]|[rR][eE][fF][lL][eE][cC][tT][iIİı][oO][nN]|[sSſ][cC][rR][aA][tT][cC][hH][pP][aA][dD]|[aA][nN][aA][lL][yY][sSſ][iIİı][sSſ]))[ \t]*(?![ \t])[\r\n])|(?<!(?<!`)`)(?:(?<reasoning>(?:(?:<(?:[\p{L}\p{N}_]+(?![\p{L}\p{N}_]):)?(?<tag>(?:[tT][hH][iIİı][nN][kKK]|[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[tT][hH][oO][uU][gG][hH][tT]|[rR][eE][aA][sSſ][oO][nN][iIİı][nN][gG]|[rR][eE][fF][lL][eE][cC][tT][iIİı][oO][nN]|[sSſ][cC][rR][aA][tT][cC][hH][pP][aA][dD]|[aA][nN][aA][lL][yY][sSſ][iIİı][sSſ]))(?=(?<_4>(?: [\p{L}\p{N}_]+(?![\p{L}\p{N}_])=(?:"[^"<>}]*(?![^"<>}])"|'[^'<>}]*(?![^'<>}])'))*))\k<_4> ?>|\[[tT][hH][iIİı][nN][kKK]\]|◁[tT][hH][iIİı][nN][kKK]▷|<\|(?:[bB][eE][gG][iIİı][nN]_[oO][fF]_[tT][hH][oO][uU][gG][hH][tT]|[sSſ][tT][aA][rR][tT]_[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[iIİı][nN][nN][eE][rR]_[pP][rR][eE][fF][iIİı][xX])\|>|<\|[cC][hH][aA][nN][nN][eE][lL]>[tT][hH][oO][uU][gG][hH][tT])))|(?<reasoning_end>(?:(?:<\/(?:[\p{L}\p{N}_]+(?![\p{L}\p{N}_]):)?(?:[tT][hH][iIİı][nN][kKK]|[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[tT][hH][oO][uU][gG][hH][tT]|[rR][eE][aA][sSſ][oO][nN][iIİı][nN][gG]|[rR][eE][fF][lL][eE][cC][tT][iIİı][oO][nN]|[sSſ][cC][rR][aA][tT][cC][hH][pP][aA][dD]|[aA][nN][aA][lL][yY][sSſ][iIİı][sSſ])>|\[\/[tT][hH][iIİı][nN][kKK]\]|◁\/[tT][hH][iIİı][nN][kKK]▷|<\|(?:[eE][nN][dD]_[oO][fF]_[tT][hH][oO][uU][gG][hH][tT]|[eE][nN][dD]_[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[iIİı][nN][nN][eE][rR]_[sSſ][uU][fF][fF][iIİı][xX])\|>|[aA][sSſ][sSſ][iIİı][sSſ][tT][aA][nN][tT][fF][iIİı][nN][aA][lL]|<[cC][hH][aA][nN][nN][eE][lL]\|>))))|(?<channel><\|channel\|>analysis<\|message\|>)|(?<fence>(?:`{3,}(?!`)|~{3,}(?!~))[ \t]*(?![ \t])(?:(?:(?<own>\ue000(?:(?<=[\p{L}\p{N}_])(?![\p{L}\p{N}_])|(?<![\p{L}\p{N}_])(?=[\p{L}\p{N}_])))|(?<json>[jJ][sSſ][oO][nN][c5C]?(?:(?<=[\p{L}\p{N}_])(?![\p{L}\p{N}_])|(?<![\p{L}\p{N}_])(?=[\p{L}\p{N}_])))))?)|(?<tagged_call><(?:[\p{L}\p{N}_]+(?![\p{L}\p{N}_]):| ?(?=(?<_5>[｜|]{1,2}))\k<_5> ?[\p{L}\p{N}_]+(?![\p{L}\p{N}_]) ?(?=(?<_6>[｜|]{1,2}))\k<_6> ?)?(?:function=|(?:function|invoke)[\p{space}\x1c-\x1f]+(?![\p{space}\x1c-\x1f])name=|tool_call>[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]))["']?(?<tool>[\p{L}\p{N}_.:\-]+(?![\p{L}\p{N}_.:\-]))["']?>?(?=[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:<(?:[\p{L}\p{N}_]+(?![\p{L}\p{N}_]):| ?(?=(?<_7>[｜|]{1,2}))\k<_7> ?[\p{L}\p{N}_]+(?![\p{L}\p{N}_]) ?(?=(?<_8>[｜|]{1,2}))\k<_8> ?)?(?:parameter|arg_key)|<?[\p{L}\p{N}_:｜| ]*(?![\p{L}\p{N}_:｜| ])$)))|(?<gemma_call><(?:\|tool_call>|start_function_call>)[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])call:(?<gemma_tool>[\p{L}\p{N}_.:\-]+(?![\p{L}\p{N}_.:\-]))[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]))|(?<stray_tag><\/(?:[\p{L}\p{N}_]+(?![\p{L}\p{N}_]):| ?(?=(?<_9>[｜|]{1,2}))\k<_9> ?[\p{L}\p{N}_]+(?![\p{L}\p{N}_]) ?(?=(?<_10>[｜|]{1,2}))\k<_10> ?)?(?:parameter|arg_value)>)|(?<call>(?<=\ue001)\((?=[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])[\p{L}\p{N}_]+(?![\p{L}\p{N}_])[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])=))|(?<fields>(?:(?<=fields)|(?<=fields["'”’])|(?<=fields\\"))[:=>](?=[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])["']?\[[\p{space}\x1c-\x1f>]*(?![\p{space}\x1c-\x1f>])(?:["']?\{|[/#]|$))))/u;
var OBJECT_CONTINUATION = /[\p{space}\x1c-\x1f\]}]*(?![\p{space}\x1c-\x1f\]}])(?:,[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:\\?["'“‘][^"'“”‘’\\\n{]*(?![^"'“”‘’\\\n{])\\?["'”’]|[\p{L}\p{N}_$]+(?![\p{L}\p{N}_$]))[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]):[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])["'“\[{]|,[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])\{[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])["']?(?:id|type|label)(?:(?<=[\p{L}\p{N}_])(?![\p{L}\p{N}_])|(?<![\p{L}\p{N}_])(?=[\p{L}\p{N}_]))|,?[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])["'“][\p{L}\p{N}_]+(?![\p{L}\p{N}_])["'”][\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]):)/u;
var REASONING_END_PATTERN = /(?:<\/(?:[\p{L}\p{N}_]+(?![\p{L}\p{N}_]):)?(?:[tT][hH][iIİı][nN][kKK]|[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[tT][hH][oO][uU][gG][hH][tT]|[rR][eE][aA][sSſ][oO][nN][iIİı][nN][gG]|[rR][eE][fF][lL][eE][cC][tT][iIİı][oO][nN]|[sSſ][cC][rR][aA][tT][cC][hH][pP][aA][dD]|[aA][nN][aA][lL][yY][sSſ][iIİı][sSſ])>|\[\/[tT][hH][iIİı][nN][kKK]\]|◁\/[tT][hH][iIİı][nN][kKK]▷|<\|(?:[eE][nN][dD]_[oO][fF]_[tT][hH][oO][uU][gG][hH][tT]|[eE][nN][dD]_[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[iIİı][nN][nN][eE][rR]_[sSſ][uU][fF][fF][iIİı][xX])\|>|[aA][sSſ][sSſ][iIİı][sSſ][tT][aA][nN][tT][fF][iIİı][nN][aA][lL]|<[cC][hH][aA][nN][nN][eE][lL]\|>)/u;

// generated/constants/runtime/parser/scanner.ts
var CLOSED_EARLY_ADVICE = "a bracket closes the form too early";
var ONE_OBJECT_ADVICE = "write the form as one JSON object";
var OTHER_FORM = { "path": "", "code": "other-form", "message": "Read the form in the preferred code fence, and left out another one." };
var SKIPPED_REASONING = { "path": "", "code": "reasoning", "message": "Skipped the model's reasoning." };
var SKIPPED_TEXT = { "path": "", "code": "surrounding-text", "message": "Left out the text around the form." };
var UNCLOSED_FENCE = { "path": "", "code": "unclosed-fence", "message": "Read a complete form whose code fence is never closed." };
var UNFINISHED_REASONING = { "path": "", "code": "truncated", "message": "The output stops during reasoning. End it, then send the form." };
var WORK_UNITS_PER_MARKER = 2;
var WORK_UNITS_PER_OBJECT = 10;

// typescript/src/runtime/parser/markers.ts
var markerPatterns = /* @__PURE__ */ new WeakMap();
function getMarkerPattern(table) {
  return getOrCreate(markerPatterns, table, () => {
    const fence = table.fence.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
    const source = MARKER_TEMPLATE.source.replace("\\ue000", fence).replace("\\ue001", table.tool_name);
    return new RegExp(source, MARKER_TEMPLATE.flags);
  });
}
function compileReasoningEnd({ groups }) {
  const { ticks, tag, channel } = groups;
  if (ticks) return new RegExp(`(?<=[\\r\\n])[ \\t]*${ticks[0]}{${ticks.length},}(?=[ \\t]*(?:[\\r\\n]|$))`);
  if (tag) return new RegExp(`</(?:[\\p{L}\\p{N}_]+:)?${tag}>`, "iu");
  return channel ? CHANNEL_END_PATTERN : REASONING_END_PATTERN;
}

// typescript/src/runtime/parser/scanner.ts
var OWN_FENCE = 0;
var JSON_FENCE = 1;
var PROSE = 2;
function scanForForm(output, context) {
  const text = stripWhitespace(output);
  const markers = getMarkerPattern(context.table);
  let candidates = [];
  let priority = PROSE;
  let ownFenceEnd = 0;
  let hasBareFields = false;
  let hasReasoning = false;
  let canTryFastDecode = true;
  let lastError;
  function parseObject(start) {
    const end = canTryFastDecode ? text.lastIndexOf("}") + 1 : 0;
    canTryFastDecode = false;
    try {
      const value = end && decodeSource(text.slice(start, end), context);
      if (value) return [value, end];
    } catch {
    }
    return parseLiteral(text, start, context);
  }
  function readCandidates(start) {
    consumeUnits(context, WORK_UNITS_PER_OBJECT);
    let value;
    let end = 0;
    try {
      [value, end] = parseObject(start);
      if (isField(value, context) && /\[\s*$/.test(text.slice(Math.max(start - 40, 0), start))) hasBareFields = true;
      const forms2 = extractForms(value, context, priority === OWN_FENCE);
      if (forms2.length && matchRegex(OBJECT_CONTINUATION, text, end))
        throw createSyntaxError(CLOSED_EARLY_ADVICE, text, end);
      const skipped = priority === PROSE && end - start < text.length ? [SKIPPED_TEXT] : [];
      for (const form of forms2) candidates.push([priority, prependRepairs(form, ...skipped)]);
    } catch (error) {
      if (!(error instanceof ParseError) || error.problem === TRUNCATED && error.position === text.length && !end)
        throw error;
      if (end) {
        candidates.push([priority, error]);
        return end;
      }
      end = Math.max(error.position, start + 1);
      const source = text.slice(start, end);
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
    const { own, json } = marker.groups;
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
        [candidates, priority, ownFenceEnd, hasBareFields, hasReasoning, lastError] = [
          [],
          PROSE,
          0,
          false,
          true,
          void 0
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
    return void 0;
  }
  const bestPriority = candidates.reduce((best, [rank]) => Math.min(best, rank), PROSE);
  const forms = [];
  for (const [rank, candidate] of candidates) {
    if (!(candidate instanceof ParseError)) {
      if (rank === bestPriority) forms.push(candidate);
    } else if (rank === bestPriority || candidate.problem === TRUNCATED) {
      throw candidate;
    }
  }
  const selected = selectUniqueForm(forms);
  const hasOtherForm = candidates.some(([, other]) => !isJsonEqual(other.form, selected.form));
  const isFenceUnclosed = priority !== PROSE && priority === bestPriority;
  const repairs = [SKIPPED_REASONING, UNCLOSED_FENCE, OTHER_FORM];
  const isApplied = [hasReasoning, isFenceUnclosed, hasOtherForm];
  return prependRepairs(selected, ...repairs.filter((_, index) => isApplied[index]));
}

// generated/constants/providers/response_parser.ts
var STOP_MESSAGE = "The provider stopped the reply: {0}.";

// generated/constants/providers/stop_reasons.ts
var PATTERNS_BY_KIND = { "error": "error|fail|abort|cancel|timeout|overload|unavailable|insufficient|exhausted|rate_?limit", "refusal": "filter|safety|refus|block|moderat|guardrail|prohibit|recitation|malformed", "truncated": "length|limit|max|truncat|exceed|repetition" };
var REASONS_BY_KIND = { "complete": ["stop", "tool_calls", "function_call", "completed", "end_turn", "stop_sequence", "tool_use", "finish_reason_unspecified", "requires_action", "idle", "tool_call", "complete"], "truncated": ["length", "max_output_tokens", "incomplete", "in_progress", "queued", "max_messages", "steered", "reasoning_deadline_exceeded", "max_tokens", "model_context_window_exceeded", "pause_turn", "compaction", "continuation", "requires_continuation", "budget_exceeded", "model_length", "suspended", "interrupted", "streaming", "input_streaming", "partial_call"], "refusal": ["content_filter", "sensitive", "refusal", "schema_enforcement_failed", "content_filtered", "guardrail_intervened", "malformed_model_output", "malformed_tool_use", "safety", "recitation", "language", "blocklist", "prohibited_content", "spii", "model_armor", "image_safety", "image_prohibited_content", "image_recitation", "image_other", "no_image", "other", "malformed_function_call", "malformed_response", "unexpected_tool_call", "too_many_tool_calls", "missing_thought_signature", "escalation", "pup_limited_disabled"], "error": ["error", "failed", "cancelled", "server_timeout", "network_error", "insufficient_system_resource"] };

// typescript/src/runtime/parser/stop-reasons.ts
function getStopError(reason) {
  if (typeof reason !== "string") return void 0;
  const name = reason.slice(0, 100).toLowerCase().replaceAll("-", "_").replace(/^(.*)\1$/s, "$1");
  const [kind] = Object.entries(REASONS_BY_KIND).find(([, reasons]) => reasons.includes(name)) ?? Object.entries(PATTERNS_BY_KIND).find(([, pattern]) => name.match(pattern)) ?? [];
  if (kind === "truncated") return CUT_OFF;
  if (kind === "refusal") return createProblem([], "refusal", formatMessage(STOP_MESSAGE, name));
  if (kind !== "error") return void 0;
  return createProblem([], "provider-error", formatMessage(PROVIDER_ERROR_MESSAGE, name));
}

// typescript/src/runtime/parser/parse-form.ts
var RESPONSE_KEYS = ["choices", "candidates", "content", "output", "message", "parts", "toolCalls", "error"];
var hasInvalidDefault = ({ errors, warnings }) => errors.length + warnings.length > 0 && [...errors, ...warnings].some(({ code }) => code === "invalid-default");
function decodeUtf8(bytes) {
  if (bytes.length > MAX_BYTES) throw new ParseError(TOO_LARGE);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new ParseError(INVALID_ENCODING);
  }
}
function decodeContent(output, context) {
  if (output instanceof Uint8Array) return decodeContent(decodeUtf8(output), context);
  if (typeof output !== "string") return output;
  if (exceedsByteLength(output, MAX_BYTES)) throw new ParseError(TOO_LARGE);
  if (!output.isWellFormed()) throw new ParseError(INVALID_ENCODING);
  const text = output[0] === "\uFEFF" ? output.slice(1) : output;
  return /^\s*[{[]/.test(text) && decodeSource(text, context) || text;
}
function isPlainWrapper(value, form, isRoot = true) {
  if (Array.isArray(value)) return isRoot && value.every((item) => isPlainWrapper(item, form));
  if (!isObject(value)) return false;
  if (value === form || "fields" in value) return isRoot || !("name" in value || "role" in value);
  const keys = Object.keys(value).filter(
    (key) => key !== "id" && !(key === "type" && /^(function|tool[_-](use|call))/.test(`${value.type}`))
  );
  if ("name" in value) return keys.length === 2 && ARGUMENT_KEYS.some((key) => key in value);
  return keys.length === 1 && !RESPONSE_KEYS.includes(keys[0]) && isPlainWrapper(value[keys[0]], form, false);
}
function findFormInValue(value, context) {
  const candidates = extractForms(value, context, true);
  const candidate = candidates.length ? selectUniqueForm(candidates) : void 0;
  if (candidate ? !isPlainWrapper(value, candidate.form) : isObject(value) && RESPONSE_KEYS.some((key) => key in value)) {
    const message = "parseForm does not read a provider's response. Pass the tool call's arguments or the reply's text.";
    throw new ParseError(createProblem([], "unsupported-wrapper", message));
  }
  if (!candidate && Array.isArray(value) && isField(value[0], context)) throw new ParseError(BARE_FIELDS);
  return candidate;
}
function findFormInText(text, context) {
  if (isUnjoinedStream(text)) throw new ParseError(UNJOINED_STREAM);
  const quotedText = stripWhitespace(text)[0] === '"' ? decodeSource(text, context) : void 0;
  if (typeof quotedText !== "string") return scanForForm(text, context);
  const candidate = scanForForm(quotedText, context);
  return candidate && prependRepairs(candidate, QUOTED_JSON);
}
function repairAndValidate(validator, { form, repairs }, context, options) {
  const repairer = createRepairer(context, repairs);
  const isAccepted2 = validator.acceptsForm(form);
  if (!isAccepted2 && !isStructurallyValid(validator, form)) form = repairer.repairForm(form);
  let result = isAccepted2 ? checkRules(validator, form, isLenientMode(options)) : validateForm(validator, form, options);
  if (hasInvalidDefault(result) && isStructurallyValid(validator, form)) {
    result = validateForm(validator, repairer.unquoteDefaults(form, validator.rules), options);
  }
  const distinctRepairs = /* @__PURE__ */ new Map();
  for (const repair of repairs) distinctRepairs.set(`${repair.code} ${repair.path} ${repair.message}`, { ...repair });
  result.repairs = [...distinctRepairs.values()];
  return result;
}
function parseForm(validator, output, options) {
  const isLenient = isLenientMode(options);
  const stopError = getStopError(options?.finishReason);
  if (stopError) return createFailure([stopError]);
  const context = createContext(validator.table);
  try {
    const content = decodeContent(output, context);
    if (validator.acceptsForm(content)) {
      const result = checkRules(validator, content, isLenient);
      if (!hasInvalidDefault(result)) return result;
    }
    const candidate = typeof content === "string" ? findFormInText(content, context) : findFormInValue(content === output ? copyAsJson(content) : content, context);
    if (!candidate) return createFailure([createProblem([], "no-form", NO_FORM_MESSAGE)]);
    return repairAndValidate(validator, candidate, context, options);
  } catch (error) {
    return createFailure([error instanceof RangeError ? TOO_MUCH_WORK : unwrapProblem(error)]);
  }
}

// typescript/src/runtime/standard-schemas.ts
var convertErrors = (errors) => ({
  issues: errors.map((error) => ({ ...error, path: pathSegments.get(error) ?? [] }))
});
function createFormSchema(validator, parameters) {
  function getJsonSchema(options) {
    if (options && !["draft-2020-12", "draft-07"].includes(options.target)) {
      throw new TypeError(`target must be "draft-2020-12" or "draft-07"; got "${options.target}".`);
    }
    return structuredClone(parameters);
  }
  return {
    "~standard": {
      version: 1,
      vendor: "formwright",
      validate(value) {
        const result = parseForm(validator, value);
        return result.success ? { value: result.form } : convertErrors(result.errors);
      },
      jsonSchema: { input: getJsonSchema, output: getJsonSchema }
    }
  };
}
function wrapPreparedForm(prepared) {
  return {
    "~standard": {
      version: 1,
      vendor: "formwright",
      validate(value) {
        const result = prepared.validate(value);
        return result.success ? { value: result.data } : convertErrors(result.errors);
      }
    }
  };
}

// typescript/src/runtime/decimals.ts
var FAST_SCALE = 1e6;
var isShortDecimal = (number) => typeof number === "number" && Math.abs(number) < 1e9 && Math.round(number * FAST_SCALE) / FAST_SCALE === number;
function scaleToIntegers(numbers) {
  const decimals = numbers.map((number) => {
    const [, whole, fraction = "", exponent = 0] = /(-?\d+)\.?(\d+)?e?(.+)?/.exec(`${number}`);
    return [BigInt(whole + fraction), +exponent - fraction.length];
  });
  const minExponent = Math.min(...decimals.map(([, exponent]) => exponent));
  return decimals.map(([digits, exponent]) => digits * 10n ** BigInt(exponent - minExponent));
}
function isOnStep(number, start, step) {
  if (step > 0 && isShortDecimal(number) && isShortDecimal(start) && isShortDecimal(step)) {
    return (Math.round(number * FAST_SCALE) - Math.round(start * FAST_SCALE)) % Math.round(step * FAST_SCALE) === 0;
  }
  if (!(step > 0 && [number, start, step].every(isNumber))) return false;
  const [scaledNumber, scaledStart, scaledStep] = scaleToIntegers([number, start, step]);
  return (scaledNumber - scaledStart) % scaledStep === 0n;
}
function solveBezout(left, right) {
  let [coefficient, nextCoefficient] = [1n, 0n];
  while (right)
    [left, right, coefficient, nextCoefficient] = [
      right,
      left % right,
      nextCoefficient,
      coefficient - left / right * nextCoefficient
    ];
  return [left, coefficient];
}
function hasIntegerInRange(answer) {
  const { minimum, maximum, step } = answer;
  if (minimum === void 0 || answer.type === "string") return true;
  if (step === void 0) return maximum === void 0 || Math.ceil(Number(minimum)) <= maximum;
  const [start, stride, scale, end] = scaleToIntegers([minimum, step, 1, maximum ?? 0]);
  const [divisor, inverse] = solveBezout(stride, scale);
  if (start % divisor) return false;
  const modulus = scale / divisor;
  const stepCount = (-start / divisor * inverse % modulus + modulus) % modulus;
  return maximum === void 0 || start + stepCount * stride <= end;
}

// generated/constants/runtime/parser/stream.ts
var WORK_UNITS_PER_FIELD = 30;

// generated/constants/runtime/parser/stream_splitter.ts
var ENVELOPE_TOKEN = /(?:(?<member>(?<key>(?:["'“‘][\p{L}\p{N}_$]+(?![\p{L}\p{N}_$])["'”’]|(?<![\p{L}\p{N}_$])[\p{L}\p{N}_$]+(?![\p{L}\p{N}_$])))[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]):(?:[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])["'](?<value>[\p{L}\p{N}_.:\-]+(?![\p{L}\p{N}_.:\-]))["'])?)|(?<open>[{\[])|(?<close>[}\]])|(?<opaque>(?:["'“‘#]|\/[/*]))|(?<markup>[`<◁]))/u;
var FIELD_TOKEN = /(?=(?<_2>(?:[^{}\[\]"'“‘#/`<◁]+(?![^{}\[\]"'“‘#/`<◁])|"(?=(?<_1>(?:[^"\\]+(?![^"\\])|\\[^])*))\k<_1>"|\/(?![/*]))*))\k<_2>(?:(?<open>[{\[])|(?<close>[}\]])|(?<opaque>(?:["'“‘#]|\/[/*]))|(?<markup>[`<◁]))/;
var OPAQUE_REMAINDERS = { '"': /(?=(?<_1>(?:[^"\\]+(?![^"\\])|\\[^])*))\k<_1>(")?/, "'": /(?=(?<_1>(?:[^'\\]+(?![^'\\])|\\[^])*))\k<_1>(')?/, "\u201C": /(?=(?<_1>(?:[^”\\]+(?![^”\\])|\\[^])*))\k<_1>(”)?/, "\u2018": /(?=(?<_1>(?:[^’\\]+(?![^’\\])|\\[^])*))\k<_1>(’)?/, "//": /[^\r\n]*(?![^\r\n])([\r\n])?/, "#": /[^\r\n]*(?![^\r\n])([\r\n])?/, "/*": /(?=(?<_1>(?:[^*]+(?![^*])|\*(?!\/))*))\k<_1>(\*\/)?/ };
var PROSE_TOKEN = /(?=[{`~<\[◁a])(?:(?<fenced_reasoning>(?<ticks>(?:`{3,}(?!`)|~{3,}(?!~)))(?:(?:[tT][hH][iIİı][nN][kKK]|[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[tT][hH][oO][uU][gG][hH][tT]|[rR][eE][aA][sSſ][oO][nN][iIİı][nN][gG]|[rR][eE][fF][lL][eE][cC][tT][iIİı][oO][nN]|[sSſ][cC][rR][aA][tT][cC][hH][pP][aA][dD]|[aA][nN][aA][lL][yY][sSſ][iIİı][sSſ]))[ \t]*(?![ \t])[\r\n])|(?<!(?<!`)`)(?:(?<reasoning>(?:(?:<(?:[\p{L}\p{N}_]+(?![\p{L}\p{N}_]):)?(?<tag>(?:[tT][hH][iIİı][nN][kKK]|[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[tT][hH][oO][uU][gG][hH][tT]|[rR][eE][aA][sSſ][oO][nN][iIİı][nN][gG]|[rR][eE][fF][lL][eE][cC][tT][iIİı][oO][nN]|[sSſ][cC][rR][aA][tT][cC][hH][pP][aA][dD]|[aA][nN][aA][lL][yY][sSſ][iIİı][sSſ]))(?=(?<_1>(?: [\p{L}\p{N}_]+(?![\p{L}\p{N}_])=(?:"[^"<>}]*(?![^"<>}])"|'[^'<>}]*(?![^'<>}])'))*))\k<_1> ?>|\[[tT][hH][iIİı][nN][kKK]\]|◁[tT][hH][iIİı][nN][kKK]▷|<\|(?:[bB][eE][gG][iIİı][nN]_[oO][fF]_[tT][hH][oO][uU][gG][hH][tT]|[sSſ][tT][aA][rR][tT]_[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[iIİı][nN][nN][eE][rR]_[pP][rR][eE][fF][iIİı][xX])\|>|<\|[cC][hH][aA][nN][nN][eE][lL]>[tT][hH][oO][uU][gG][hH][tT])))|(?<reasoning_end>(?:(?:<\/(?:[\p{L}\p{N}_]+(?![\p{L}\p{N}_]):)?(?:[tT][hH][iIİı][nN][kKK]|[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[tT][hH][oO][uU][gG][hH][tT]|[rR][eE][aA][sSſ][oO][nN][iIİı][nN][gG]|[rR][eE][fF][lL][eE][cC][tT][iIİı][oO][nN]|[sSſ][cC][rR][aA][tT][cC][hH][pP][aA][dD]|[aA][nN][aA][lL][yY][sSſ][iIİı][sSſ])>|\[\/[tT][hH][iIİı][nN][kKK]\]|◁\/[tT][hH][iIİı][nN][kKK]▷|<\|(?:[eE][nN][dD]_[oO][fF]_[tT][hH][oO][uU][gG][hH][tT]|[eE][nN][dD]_[tT][hH][iIİı][nN][kKK][iIİı][nN][gG]|[iIİı][nN][nN][eE][rR]_[sSſ][uU][fF][fF][iIİı][xX])\|>|[aA][sSſ][sSſ][iIİı][sSſ][tT][aA][nN][tT][fF][iIİı][nN][aA][lL]|<[cC][hH][aA][nN][nN][eE][lL]\|>))))|(?<channel><\|channel\|>analysis<\|message\|>)|(?<form_prefix>(?:(?:`{3,}(?!`)|~{3,}(?!~))[ \t]*(?![ \t])(?=(?<_2>(?:(?!assistantfinal)[\p{L}\p{N}_\-])*))\k<_2>|<tool_call>|\[TOOL_CALLS\][\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])\[?|<\|message\|>)[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]))|(?<object>\{(?=[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:(?:["'“‘][^"'“”‘’\n{}]*(?![^"'“”‘’\n{}])["'”’]|[\p{L}\p{N}_$]+(?![\p{L}\p{N}_$]))[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f]):|\/[/*]|#))))/u;
var WRAPPER_KEYS = ["form", "function", "arguments", "parameters", "input", "args"];

// typescript/src/runtime/parser/stream-splitter.ts
function createStreamSplitter(toolName, startsInReasoning) {
  let hasReasoningEnded = false;
  let isAtStart = true;
  let isFormComplete = false;
  let reasoningEnd;
  let opaqueRemainder;
  let containers = [];
  let fieldDepth = 0;
  let fieldSource = "";
  let fieldStart = 0;
  let events = [];
  function scanProse(text, position) {
    let formStart = isAtStart ? text.search(/[^\ufeff \t\r\n]/) : -1;
    isAtStart = false;
    for (let token = searchRegex(PROSE_TOKEN, text, position); token; token = searchRegex(PROSE_TOKEN, text, position)) {
      const kind = getMatchKind(token);
      position = getMatchEnd(token);
      if (kind === "form_prefix") {
        formStart = position;
      } else if (kind === "reasoning_end") {
        events.push(null);
        [hasReasoningEnded, isFormComplete] = [true, false];
      } else {
        const mayHoldForm = hasReasoningEnded || token.index === formStart && !startsInReasoning;
        if (kind === "object") containers.push({ mayHoldForm });
        else reasoningEnd = compileReasoningEnd(token);
        return position;
      }
    }
    return text.length;
  }
  function scanJson(text, position) {
    const token = fieldDepth ? matchRegex(FIELD_TOKEN, text, position) : searchRegex(ENVELOPE_TOKEN, text, position);
    if (!token) return text.length;
    const { opaque, key, value, open, close } = token.groups;
    const container = containers.at(-1);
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
        open === "[" ? { isFieldList: isOpen && container.key === "fields" && !container.isField } : { mayHoldForm: isOpen && WRAPPER_KEYS.includes(container.key) && !container.isOtherTool }
      );
    } else {
      if (container.isFieldList) isFormComplete = true;
      containers.pop();
      if (close) return end;
      [containers, fieldDepth] = [[], 0];
      return end - 1;
    }
    return end;
  }
  return (text) => {
    [events, fieldStart] = [[], 0];
    for (let position = 0; position < text.length; ) {
      if (opaqueRemainder) {
        const remainder = matchRegex(opaqueRemainder, text, position);
        position = getMatchEnd(remainder);
        if (remainder.at(-1)) opaqueRemainder = void 0;
      } else if (reasoningEnd) {
        const end = searchRegex(reasoningEnd, text, position);
        if (!end) break;
        [position, reasoningEnd, hasReasoningEnded] = [getMatchEnd(end), void 0, true];
      } else {
        position = (containers.length ? scanJson : scanProse)(text, position);
      }
    }
    if (fieldDepth) fieldSource += text.slice(fieldStart);
    isAtStart = false;
    return events;
  };
}

// typescript/src/runtime/parser/stream.ts
function createStream(validator, options) {
  const { table, rules } = validator;
  const isLenient = isLenientMode(options);
  const context = createContext(table);
  const splitText = createStreamSplitter(table.tool_name, !!options?.startsInReasoning);
  const fieldsById = /* @__PURE__ */ new Map();
  let scannedText = "";
  let pendingText = "";
  function parseField(source) {
    consumeUnits(context, WORK_UNITS_PER_FIELD);
    context.sources = [];
    const repairer = createRepairer(context, []);
    try {
      let field = parseEmbeddedLiteral(source, context);
      if (!isValidField(validator, field)) field = repairer.repairValue({ ref: FIELD }, field, ["fields", 0]);
      if (isValidField(validator, field))
        [field] = repairer.unquoteDefaults({ fields: [field] }, rules).fields;
      return source.isWellFormed() ? validateField(validator, field, isLenient) : void 0;
    } catch (error) {
      unwrapProblem(error);
      return void 0;
    }
  }
  return {
    get fields() {
      return [...fieldsById.values()];
    },
    feed(chunk) {
      chunk ??= "";
      if (typeof chunk !== "string") throw new TypeError(`chunk must be a string; got ${getJsonType(chunk)}.`);
      const text = chunk.slice(0, MAX_BYTES + 1 - scannedText.length - pendingText.length);
      const end = context.remainingUnits < 0 ? 0 : text.lastIndexOf("}") + 1;
      let newFields = [];
      if (!end) {
        pendingText += text;
        return newFields;
      }
      const completeText = pendingText + text.slice(0, end);
      scannedText += completeText;
      pendingText = text.slice(end);
      try {
        for (const source of splitText(completeText)) {
          if (source === null) {
            newFields = [];
            fieldsById.clear();
          }
          const field = source && parseField(source);
          if (!field || fieldsById.has(field.id)) continue;
          fieldsById.set(field.id, field);
          newFields.push(field);
        }
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        context.remainingUnits = -1;
      }
      return newFields;
    },
    finish: (finishReason) => parseForm(validator, scannedText + pendingText, { ...options, finishReason })
  };
}

// generated/constants/providers/envelopes.ts
var SUBMISSION_TABLE = { "providers": { "openai": { "requiresCallId": true, "message": { "role": "tool", "tool_call_id": "$callId", "content": "$json" } }, "openai-responses": { "requiresCallId": true, "message": { "type": "function_call_output", "call_id": "$callId", "output": "$content" }, "textBlock": { "type": "input_text", "text": "$json" }, "maxTotalBytes": 36e6, "media": [{ "types": ["image/png", "image/jpeg", "image/webp", "image/gif"], "maxBytes": 15e6, "maxCount": 500, "block": { "type": "input_image", "image_url": "$dataUrl" } }, { "types": ["application/pdf"], "block": { "type": "input_file", "filename": "$name", "file_data": "$dataUrl" } }, { "types": ["text/*"], "maxBytes": 5e5, "block": { "type": "input_text", "text": "$text" } }] }, "anthropic": { "requiresCallId": true, "message": { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "$callId", "content": "$content", "is_error": "$isError" }] }, "textBlock": { "type": "text", "text": "$json" }, "maxTotalBytes": 23e6, "media": [{ "types": ["image/png", "image/jpeg", "image/webp", "image/gif"], "maxBytes": 3932160, "maxCount": 100, "maxDimension": 8e3, "manyImages": { "aboveCount": 20, "maxDimension": 2e3 }, "block": { "type": "image", "source": { "type": "base64", "media_type": "$mime", "data": "$base64" } } }, { "types": ["application/pdf"], "block": { "type": "document", "source": { "type": "base64", "media_type": "$mime", "data": "$base64" } } }, { "types": ["text/*"], "maxBytes": 5e5, "block": { "type": "document", "source": { "type": "text", "media_type": "text/plain", "data": "$text" } } }] }, "gemini": { "message": { "role": "user", "parts": [{ "functionResponse": { "id": "$callId", "name": "$toolName", "response": { "output": "$output", "error": "$error" }, "parts": "$media" } }] }, "maxTotalBytes": 14e6, "media": [{ "types": ["image/png", "image/jpeg", "image/webp"], "maxBytes": 7e6, "maxCount": 3e3, "block": { "inlineData": { "mimeType": "$mime", "data": "$base64" } } }, { "types": ["application/pdf"], "block": { "inlineData": { "mimeType": "$mime", "data": "$base64" } } }, { "types": ["text/*"], "maxBytes": 5e5, "block": { "inlineData": { "mimeType": "text/plain", "data": "$base64" } } }] }, "mistral": { "requiresCallId": true, "message": { "role": "tool", "tool_call_id": "$callId", "content": "$json", "name": "$toolName" } }, "ollama": { "message": { "role": "tool", "tool_name": "$toolName", "content": "$json", "images": "$media" }, "media": [{ "types": ["image/png", "image/jpeg", "image/webp"], "block": "$base64" }] }, "bedrock": { "requiresCallId": true, "message": { "role": "user", "content": [{ "toolResult": { "toolUseId": "$callId", "content": "$blocks", "status": "$status" } }] }, "textBlock": { "text": "$json" }, "media": [{ "types": ["image/png", "image/jpeg", "image/webp", "image/gif"], "maxBytes": 375e4, "maxCount": 20, "maxDimension": 8e3, "block": { "image": { "format": "$format", "source": { "bytes": "$bytes" } } } }, { "types": ["application/pdf", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "application/msword", "application/vnd.ms-excel", "text/csv", "text/html", "text/markdown", "text/plain"], "maxBytes": 45e5, "maxCount": 5, "block": { "document": { "format": "$format", "name": "$documentName", "source": { "bytes": "$bytes" } } } }] }, "llama-cpp": { "requiresCallId": true, "message": { "role": "tool", "tool_call_id": "$callId", "content": "$json" } }, "vllm": { "requiresCallId": true, "message": { "role": "tool", "tool_call_id": "$callId", "content": "$json" } }, "generic": { "message": { "role": "user", "content": "$json" } } }, "formats": { "application/pdf": "pdf", "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "docx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "xlsx", "application/msword": "doc", "application/vnd.ms-excel": "xls", "text/csv": "csv", "text/html": "html", "text/markdown": "md", "text/plain": "txt", "image/png": "png", "image/jpeg": "jpeg", "image/webp": "webp", "image/gif": "gif" }, "typeAliases": { "image/jpg": "image/jpeg", "application/json": "text/plain", "application/xml": "text/plain", "application/yaml": "text/plain" }, "signatures": { "image/png": "89504e47", "image/jpeg": "ffd8ff", "image/gif": "47494638", "image/webp": "52494646.{8}57454250", "application/pdf": "25504446", "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "504b", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "504b", "application/msword": "d0cf11e0", "application/vnd.ms-excel": "d0cf11e0" }, "placeholders": { "attached": "<attachment {0}>", "omitted": "<omitted>", "type": "<omitted: this provider takes no file of this type in a tool result>", "content": "<omitted: the file is empty, or its content is not of its type>", "maxBytes": "<omitted: over the limit of {0} bytes for a file of this type>", "maxCount": "<omitted: over the limit of {0} files of this kind>", "maxDimension": "<omitted: over the limit of {0} pixels on a side>", "maxTotalBytes": "<omitted: over the limit of {0} bytes for all files together>" } };

// generated/constants/providers/submissions.ts
var ATTACH_MODES = ["native", "omit", "inline-json"];
var DEFAULT_TOOL_NAME = "formloom_collect";
var FAILURE_KINDS = ["validation", "cancelled", "timeout"];
var UNKNOWN_PROVIDER_MESSAGE = 'Unknown provider "{0}".';

// generated/constants/providers/attachments.ts
var MAX_JPEG_SEGMENTS = 1e3;

// typescript/src/runtime/providers/attachments.ts
function decodeAttachment(file) {
  const name = `${file.name ?? ""}`;
  const declaredMime = stripWhitespace(`${file.mime ?? ""}`.split(";")[0]).toLowerCase();
  const mime = getOwn(SUBMISSION_TABLE.typeAliases, declaredMime) ?? declaredMime;
  const binary = decodeDataUrl(file.dataUrl);
  if (binary === void 0) throw new TypeError(`Cannot decode the dataUrl of file "${name}".`);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  let text;
  try {
    if (mime.startsWith("text/")) text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
  }
  return { name, mime, binary, bytes, text };
}
function readMaxDimension({ mime, binary, bytes }) {
  const appendByte = (number, byte) => number * 256 + byte;
  const readBigEndian = (start, size) => bytes.subarray(start, start + size).reduce(appendByte, 0);
  const readLittleEndian = (start, size) => bytes.subarray(start, start + size).reduceRight(appendByte, 0);
  switch (`${mime} ${binary.slice(12, 16)}`) {
    case "image/png IHDR":
      return Math.max(readBigEndian(16, 4), readBigEndian(20, 4));
    case "image/webp VP8 ":
      return Math.max(readLittleEndian(26, 2) & 16383, readLittleEndian(28, 2) & 16383);
    case "image/webp VP8L":
      return Math.max(readLittleEndian(21, 4) & 16383, readLittleEndian(21, 4) >> 14 & 16383) + 1;
    case "image/webp VP8X":
      return Math.max(readLittleEndian(24, 3), readLittleEndian(27, 3)) + 1;
  }
  if (mime === "image/gif") return Math.max(readLittleEndian(6, 2), readLittleEndian(8, 2));
  let offset = 2;
  for (let count = 0; mime === "image/jpeg" && count < MAX_JPEG_SEGMENTS; count++) {
    if (offset + 9 > bytes.length || bytes[offset] !== 255) break;
    const marker = bytes[offset + 1];
    if (marker >> 4 === 12 && ![196, 200, 204].includes(marker)) {
      return Math.max(readBigEndian(offset + 5, 2), readBigEndian(offset + 7, 2));
    }
    offset += 2 + readBigEndian(offset + 2, 2);
  }
  return 0;
}

// typescript/src/runtime/providers/media-blocks.ts
function renderTemplate(template, variables) {
  if (Array.isArray(template)) return template.map((item) => renderTemplate(item, variables));
  if (!isObject(template)) return `${template}`[0] === "$" ? variables[`${template}`.slice(1)] : template;
  const members = Object.entries(template).map(([key, value]) => [key, renderTemplate(value, variables)]);
  return Object.fromEntries(members.filter(([, value]) => value !== void 0));
}
function createFileAttacher({ media, maxTotalBytes }, callId, blocks) {
  const { placeholders, signatures, formats } = SUBMISSION_TABLE;
  const countsByRule = /* @__PURE__ */ new Map();
  let totalBytes = 0;
  let largestDimension = 0;
  return (file) => {
    if (!media) return placeholders.type;
    const attachment = decodeAttachment(file);
    const { mime, binary, bytes, text } = attachment;
    const rule = media.find(({ types }) => types.includes(mime) || text !== void 0 && types.includes("text/*"));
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
      maxTotalBytes: totalBytes + bytes.length
    };
    for (const name of Object.keys(measurements)) {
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
      documentName: `attachment ${blocks.length + 1} (${callId.replace(/[^A-Za-z0-9]/gu, "-")})`
    };
    return formatMessage(placeholders.attached, blocks.push(renderTemplate(rule.block, variables)));
  };
}

// typescript/src/runtime/providers/submissions.ts
function getEnvelope(provider, callId) {
  if (typeof provider !== "string") {
    throw new TypeError(`provider must be a string, followed by toolCallId; got ${serializeJson(provider)}.`);
  }
  const envelope = getOwn(SUBMISSION_TABLE.providers, provider);
  if (!envelope) {
    const suggestion = formatSuggestion(provider, Object.keys(SUBMISSION_TABLE.providers));
    throw new TypeError(`${formatMessage(UNKNOWN_PROVIDER_MESSAGE, provider)} ${suggestion}`);
  }
  if (envelope.requiresCallId && !(typeof callId === "string" && callId.trim())) {
    throw new TypeError(
      `Provider ${provider} requires a toolCallId, got ${serializeJson(callId)}. Use "generic" if there was no call.`
    );
  }
  return envelope;
}
function replaceDataUrls(value, getReplacement) {
  if (Array.isArray(value)) return value.map((item) => replaceDataUrls(item, getReplacement));
  if (!isObject(value) || typeof value.toJSON === "function") return value;
  if (value.kind === "inline" && typeof value.dataUrl === "string") return { ...value, dataUrl: getReplacement(value) };
  return replaceMemberDataUrls(value, getReplacement);
}
function replaceMemberDataUrls(object, getReplacement) {
  return Object.fromEntries(Object.entries(object).map(([key, item]) => [key, replaceDataUrls(item, getReplacement)]));
}
function renderMessage(envelope, json, media, variables) {
  const blocks = [renderTemplate(envelope.textBlock, { json }), ...media];
  const content = media.length ? { media, content: blocks } : { content: json };
  return renderTemplate(envelope.message, { json, blocks, ...content, ...variables });
}
function formatSubmission(data, provider, toolCallId, { attachFiles = "native", toolName = DEFAULT_TOOL_NAME } = {}) {
  const envelope = getEnvelope(provider, toolCallId);
  if (!isObject(data)) throw new TypeError(`data must be an object keyed by field id; got ${getJsonType(data)}.`);
  if (![...ATTACH_MODES, "inline"].includes(attachFiles)) {
    throw new TypeError(`Unknown attachFiles "${attachFiles}". ${formatSuggestion(`${attachFiles}`, ATTACH_MODES)}`);
  }
  const media = [];
  const output = replaceMemberDataUrls(
    data,
    attachFiles === "native" ? createFileAttacher(envelope, `${toolCallId}`, media) : (file) => attachFiles === "omit" ? SUBMISSION_TABLE.placeholders.omitted : file.dataUrl
  );
  const json = serializeJson(output);
  const structuredJson = JSON.stringify(output, (_, item) => typeof item === "bigint" ? `${item}` : item);
  return renderMessage(envelope, json, media, {
    callId: toolCallId || void 0,
    toolName,
    output: JSON.parse(structuredJson)
  });
}
function describeFailure(reason) {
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
    `reason must be {kind: "validation", errors}, {kind: "cancelled"}, {kind: "timeout"} or the feedback on an invalid form; got ${serializeJson(reason).slice(0, 80)}.`
  );
}
function formatSubmissionError(reason, provider, toolCallId, { toolName = DEFAULT_TOOL_NAME } = {}) {
  const error = { ok: false, ...describeFailure(reason) };
  const variables = { callId: toolCallId || void 0, toolName, error, isError: true, status: "error" };
  return renderMessage(getEnvelope(provider, toolCallId), serializeJson(error), [], variables);
}

// typescript/src/runtime/index.ts
var prepareValidForm = (validator, form, options) => prepareForm(validator.rules, requireValidForm(validator, form), options);
var validateAnswers = (validator, form, answers, options) => prepareValidForm(validator, form, options).validate(answers);
var getVisibleFields = (validator, form, answers) => prepareValidForm(validator, form).getVisibleFields(answers);
var createAnswersSchema = (validator, form, options) => wrapPreparedForm(prepareValidForm(validator, form, options));
export {
  collectValues,
  compareValues,
  containsAll,
  containsValue,
  countCodePoints,
  createAnswersSchema,
  createFormSchema,
  createStream,
  findDuplicates,
  formatSize,
  formatSubmission,
  formatSubmissionError,
  formatText,
  getAnswerKind,
  getItemAnswer,
  getVisibleFields,
  hasDuplicates,
  hasFormat,
  hasIntegerInRange,
  hasOnlyKeys,
  indexValues,
  isAccepted,
  isJsonEqual as isEqual,
  isFile,
  isInteger,
  isNumber,
  isObject,
  isOnStep,
  isQuotedList,
  isUnanswered,
  isWellFormed,
  joinKeys,
  listComparisons,
  listItems,
  lowerAscii,
  markRepeats,
  matchesPattern,
  matchesShapePattern,
  normalizeDefault,
  parseForm,
  prepareForm,
  quoteValue,
  quoteValues,
  searchPattern,
  sumNumbers,
  trimPeriods,
  validateAnswers,
  validateForm
};
