// Holds the state of one parse.

import { MAX_WORK_UNITS } from "#python/runtime/parser/work_budget.js";
import type { ShapeTable } from "../types.js";

export interface ParserContext {
  table: ShapeTable;
  remainingUnits: number;
  /** The JSON texts decoded so far. Only they show whether a whole number was written as `1` or as `1.0`. */
  sources: string[];
}

export const createContext = (table: ShapeTable): ParserContext => ({
  table,
  remainingUnits: MAX_WORK_UNITS,
  sources: [],
});

/** Throws a RangeError past the work limit, as the engine does when a regular expression exhausts its stack. */
export function consumeUnits(context: ParserContext, unitCount: number): void {
  context.remainingUnits -= Math.floor(unitCount);
  if (context.remainingUnits < 0) throw new RangeError(`Parsing exceeded MAX_WORK_UNITS (${MAX_WORK_UNITS}).`);
}
