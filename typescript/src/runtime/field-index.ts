// Looks up the fields that a condition can name: those of its own list, then those further out.

import { MIN_INDEXED_LENGTH } from "#python/runtime/intrinsics.js";
import type { FieldObject } from "./conditions.js";

export class FieldIndex {
  readonly fields: FieldObject[];
  readonly outer: FieldIndex | undefined;
  /** A field that lenient mode removed still shadows an outer one, so that a condition never changes its target. */
  readonly droppedIds: string[] | undefined;
  #fieldsById: Map<string, FieldObject> | undefined;

  constructor(fields: FieldObject[], outer?: FieldIndex, droppedIds?: string[]) {
    this.fields = fields;
    this.outer = outer;
    this.droppedIds = droppedIds;
  }

  /** Of two fields with the same id, returns the last. */
  #getOwnField(id: string): FieldObject | undefined {
    const { fields } = this;
    if (fields.length < MIN_INDEXED_LENGTH) {
      for (let index = fields.length; index--; ) if (fields[index]!.id === id) return fields[index];
      return undefined;
    }
    if (!this.#fieldsById) {
      this.#fieldsById = new Map();
      for (const field of fields) this.#fieldsById.set(field.id, field);
    }
    return this.#fieldsById.get(id);
  }

  get(id: string): FieldObject | undefined {
    return this.#getOwnField(id) ?? (this.droppedIds?.includes(id) ? undefined : this.outer?.get(id));
  }

  has(id: string): boolean {
    return this.get(id) !== undefined;
  }

  keys(): string[] {
    const outerIds = this.outer?.keys().filter((id) => !this.droppedIds?.includes(id)) ?? [];
    return [...new Set([...outerIds, ...this.fields.flatMap((field) => field.id ?? [])])];
  }
}
