// Repairs a form wherever its expected shape allows one interpretation, as formwright.runtime.parser.repairs does.

import { MAX_DEPTH } from "#python/limits.js";
import { ELIDED, TOO_DEEP } from "#python/runtime/errors.js";
import {
  CONFLICTING_LOCATIONS_MESSAGE,
  CONFLICTING_SPELLINGS_MESSAGE,
  ELLIPSIS,
  ENUM_CASE_MESSAGE,
  FILLER_MESSAGE,
  MISSING_VERSION_MESSAGE,
  MOVED_KEY_MESSAGE,
  NUMBER_AS_TEXT_MESSAGE,
  OPENINGS,
  QUOTED_JSON,
  QUOTED_VALUE_MESSAGE,
  RENAMED_KEY_MESSAGE,
  SHORTHAND_MESSAGE,
} from "#python/runtime/parser/repairs.js";
import { createProblem, ParseError, quoteValue } from "../errors.js";
import { isQuotedList } from "../intrinsics.js";
import {
  filterMembers,
  formatPath,
  getJsonType,
  getOwn,
  isJsonEqual,
  isObject,
  type Path,
  setOwn,
} from "../json-values.js";
import { getBranches, getProperty, getPropertyNames, isGroup, resolveShape, selectBranch } from "../shapes.js";
import { formatMessage, matchRegex } from "../text.js";
import type { AnswerRules, JsonObject, Problem, Shape } from "../types.js";
import { consumeUnits, type ParserContext } from "./context.js";
import { parseEmbeddedLiteral } from "./literals.js";

const FLOAT_LITERAL = /[:,[]\s*(-0(?![.\d])|-?\d+[.eE][\d.eE+-]*)/g;
const QUOTED_SCALAR = /^[ \t\r\n]*(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)[ \t\r\n]*$/;

const isEmptyContainer = (value: unknown) => !!value && typeof value === "object" && !Object.keys(value).length;
const isEmpty = (value: unknown) => value == null || value === "" || isEmptyContainer(value);
const normalizeKey = (key: string) => key.toLowerCase().replace(/[_-]/g, "");

/** Returns functions that repair a copy of their argument, and append to `repairs` what they changed. */
export function createRepairer(context: ParserContext, repairs: Problem[]) {
  const { table } = context;
  const floatValues = new Set<number>();
  let scannedSourceCount = 0;

  function recordRepair(path: Path, code: string, template: string, ...values: unknown[]): void {
    consumeUnits(context, 2 + path.length / 2);
    repairs.push(createProblem(path, code, formatMessage(template, ...values)));
  }

  function throwProblem(path: Path, problem: Problem): never {
    throw new ParseError(createProblem(path, problem.code, problem.message));
  }

  /** Returns whether the text of `value` is certain: `1.0` and `1e0` also decode to 1. */
  function isWrittenAsInteger(value: unknown): boolean {
    for (const source of context.sources.slice(scannedSourceCount)) {
      for (const [, literal] of source.matchAll(FLOAT_LITERAL)) floatValues.add(+literal!);
    }
    scannedSourceCount = context.sources.length;
    return Number.isSafeInteger(value) && !floatValues.has(value as number);
  }

  function decodeQuotedJson(text: string, path: Path): unknown {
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

  /** Converts the scalar `value` to the type that `shape` expects. */
  function coerceScalar(shape: Shape, value: unknown, path: Path): unknown {
    const { shorthand } = shape;
    const branches = shape.any_of ? getBranches(table, shape) : [shape];
    const types = branches.map(({ type }) => (type === "integer" ? "number" : type));
    if (types.includes(getJsonType(value))) return value;
    if ((shorthand || types.includes("string")) && typeof value === "number" && isWrittenAsInteger(value)) {
      recordRepair(path, "number-as-text", NUMBER_AS_TEXT_MESSAGE);
      value = `${value}`;
    }
    if (typeof value !== "string" || types.includes("string")) return value;
    if (value === "null" && !shorthand) return null;
    const scalar = QUOTED_SCALAR.test(value) ? JSON.parse(value) : undefined;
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

  /** Returns the only one of `members` that differs from `value` just in letter case, or else `value`. */
  function matchEnumCase(members: readonly unknown[], value: string, path: Path): unknown {
    consumeUnits(context, members.length / 4);
    const lowerCase = value.toLowerCase();
    const matches = members.filter((member) => typeof member === "string" && member.toLowerCase() === lowerCase);
    if (matches.length !== 1 || matches[0] === value) return value;
    recordRepair(path, "enum-case", ENUM_CASE_MESSAGE, quoteValue(value), quoteValue(matches[0]));
    return matches[0];
  }

  /** Corrects the letter case of the keys that select a branch of `union`, such as a field's `type`. */
  function matchDiscriminatorCase(union: Shape, value: JsonObject, path: Path): JsonObject {
    const branches = getBranches(table, union);
    const corrected = { ...value };
    for (const [key, item] of Object.entries(value)) {
      const tags = new Set(branches.flatMap((branch) => getProperty(branch, key)?.keywords?.const ?? []));
      if (typeof item === "string") setOwn(corrected, key, matchEnumCase([...tags], item, [...path, key]));
    }
    return corrected;
  }

  /** Selects the branch of `union`, ignoring ever more kinds of empty value, whose keys may belong to others. */
  function selectBranchIgnoringEmptyValues(union: Shape, value: unknown): Shape | undefined {
    const branch = selectBranch(table, union, value);
    if (branch || !isObject(value)) return branch;
    consumeUnits(context, 10 + (Object.keys(value).length * union.any_of!.length) / 2);
    const selectWithout = (isIgnored: (item: unknown) => boolean) =>
      selectBranch(
        table,
        union,
        filterMembers(value, (_, item) => !isIgnored(item)),
      );
    return (
      selectWithout((item) => item === null) ??
      selectWithout((item) => item !== "" && isEmpty(item)) ??
      selectWithout(isEmpty)
    );
  }

  function repairValue(declaredShape: Shape, value: unknown, path: Path): unknown {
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
    return value.map((item, index) => repairValue(shape.items!, item, [...path, index]));
  }

  /** Returns whether `value` carries no information. `{allOf: []}` does, as a complete branch of its union. */
  function isFiller(value: unknown, declaredShape?: Shape): boolean {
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

  function repairObject(shape: Shape, value: JsonObject, path: Path): JsonObject {
    consumeUnits(context, Object.keys(value).length / 2);
    const repaired = {};
    for (let [key, item] of Object.entries(relocateUnknownKeys(shape, value, path))) {
      const property = getProperty(shape, key);
      if (item && typeof item !== "object" && typeof item === property?.type) {
        const members = typeof item === "string" && !property.advice && property.keywords?.enum;
        setOwn(repaired, key, members ? matchEnumCase(members, item as string, [...path, key]) : item);
        continue;
      }
      if (property && !property.advice && item !== null) item = repairValue(property, item, [...path, key]);
      else if (!property && matchRegex(ELLIPSIS, key)) throwProblem(path, ELIDED);
      const passesThrough = shape.open && !property && !shape.disabled_keys?.includes(key);
      // The mere presence of an object directly on the form may enable a feature.
      const isFeatureSwitch =
        !path.length && property && isJsonEqual(item, {}) && resolveShape(table, property).type === "object";
      if (shape.required?.includes(key) || passesThrough || isFeatureSwitch || !isFiller(item, property)) {
        setOwn(repaired, key, item);
      } else {
        recordRepair([...path, key], "filler", FILLER_MESSAGE);
      }
    }
    return repaired;
  }

  /** Renames keys such as `show_if`, which would otherwise be dropped and make a field unconditional. */
  function normalizeKeys(knownKeys: string[], value: JsonObject, path: Path): JsonObject {
    const canonicalKeys = new Map<string, string>();
    for (const key of new Set(knownKeys))
      canonicalKeys.set(normalizeKey(key), canonicalKeys.has(normalizeKey(key)) ? "" : key);
    const normalized: JsonObject = {};
    for (const [key, item] of Object.entries(value)) {
      const name = (!isEmpty(item) && canonicalKeys.get(normalizeKey(key))) || key;
      if (name !== key) recordRepair([...path, key], "key-spelling", RENAMED_KEY_MESSAGE, name);
      if (isEmpty(getOwn(normalized, name))) setOwn(normalized, name, item);
      else if (!isEmpty(item) && !isJsonEqual(normalized[name], item)) {
        throw new ParseError(createProblem([...path, name], "conflicting-keys", CONFLICTING_SPELLINGS_MESSAGE));
      }
    }
    return normalized;
  }

  /** Returns `original` with each unknown key normalized, or moved into the only child object that declares it. */
  function relocateUnknownKeys(shape: Shape, original: JsonObject, path: Path): JsonObject {
    if (shape.open || Object.keys(original).every((key) => getProperty(shape, key))) return original;
    consumeUnits(context, 3 * Object.keys(original).length);
    const children = Object.entries(shape.properties ?? {}).map(
      ([key, child]) => [key, resolveShape(table, child)] as const,
    );
    const ownKeys = [...getPropertyNames(shape), ...Object.keys(shape.forbidden ?? {}), ...(shape.disabled_keys ?? [])];
    const value = normalizeKeys(
      [...ownKeys, ...children.flatMap(([, child]) => getPropertyNames(child))],
      original,
      path,
    );
    for (const [key, moved] of Object.entries(value)) {
      if (ownKeys.includes(key) || isEmpty(moved)) continue;
      const parents = children.filter(([, child]) => getProperty(child, key));
      if (parents.length !== 1) continue;
      const [name, parentShape] = parents[0]!;
      if (!path.length && !Object.hasOwn(value, name)) continue;
      const parent = isEmpty(getOwn(value, name)) ? {} : coerceScalar(parentShape, value[name], [...path, name]);
      if (!isObject(parent)) continue;
      const coerceMember = (item: unknown) =>
        coerceScalar(resolveShape(table, getProperty(parentShape, key)!), item, [...path, name, key]);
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

  function repairForm(form: JsonObject): JsonObject {
    const repaired = repairValue(table.form, form, []) as JsonObject;
    const { version } = repaired;
    if (typeof version === "number") {
      // The version is the one number that may become text: 1.10 reads as 1.1, but every minor means the same.
      const isFloat = context.sources.some((source) => /"version"\s*:\s*-?\d+[.eE]/.test(source));
      recordRepair(["version"], "number-as-text", NUMBER_AS_TEXT_MESSAGE);
      return { ...repaired, version: Number.isSafeInteger(version) && isFloat ? `${version}.0` : `${version}` };
    }
    if (!isEmpty(version)) return repaired;
    recordRepair(["version"], "missing-version", MISSING_VERSION_MESSAGE, table.form_version);
    return { version: table.form_version, ...filterMembers(repaired, (key) => key !== "version") };
  }

  /** Decodes each default that is a quoted list. The schema allows a string there, so the resolved answer decides. */
  function unquoteDefaults(owner: JsonObject, rules: AnswerRules, ownerPath: Path = []): JsonObject {
    const fields = (owner.fields as JsonObject[]).map((field, index) => {
      const path = [...ownerPath, "fields", index];
      if (isGroup(table, field)) return unquoteDefaults(field, rules, path);
      const answer = rules.resolvers.get(field.type as string)?.(field);
      if (!answer || !isQuotedList(field.defaultValue, answer)) return field;
      return { ...field, defaultValue: decodeQuotedJson(field.defaultValue as string, [...path, "defaultValue"]) };
    });
    return { ...owner, fields };
  }

  return { repairForm, repairValue, unquoteDefaults };
}
