// Keeps unsent answers in localStorage, shared between the tabs that have the same form open.

import { type Draft, type FormStore, isJsonEqual, isObject } from "../store/index.js";
import { parseExactJson, stringifyExactJson } from "./exact-json.js";

const DRAFT_VERSION = 2;
const KEY_PREFIX = "formwright:draft:";
const DRAFT_TTL_MS = 30 * 24 * 60 * 60 * 1000;

export interface StoredDraft extends Draft {
  version: number;
  savedAt: number;
  /** The idempotency key of a submit that may have been stored. */
  submitKey?: string | null;
}

/** Version 1 held every answer, edited or not. It gave the respondent's two fields the ids 0 and 1. */
interface VersionOneDraft extends Omit<StoredDraft, "answers"> {
  answers: [string | number, unknown][];
  screen?: number;
}

/** Storage may be disabled or full, and a draft may be corrupt. The form then works without a draft. */
function tryStorage<T>(operation: (storage: Storage) => T): T | undefined {
  try {
    return operation(localStorage);
  } catch {
    return undefined;
  }
}

const containsInlineFile = (value: unknown): boolean =>
  isObject(value) && ("dataUrl" in value || Object.values(value).some(containsInlineFile));

function migrateDraft({ answers, screen, ...rest }: VersionOneDraft): StoredDraft {
  const paths = ["respondent.name", "respondent.email"];
  // Version 1 could hold an integer above 2^53 only as the rounded copy of a prefilled one.
  const isRounded = (value: unknown): boolean =>
    typeof value === "bigint" || (Array.isArray(value) && value.some(isRounded));
  const entries = answers.filter(([, value]) => !isRounded(value));
  return {
    ...rest,
    answers: entries.map(([id, value]) => [typeof id === "number" ? paths[id]! : id, value]),
    step: String(screen ?? 0),
  };
}

export function readDraft(key: string): StoredDraft | undefined {
  return tryStorage((storage) => {
    const draft = parseExactJson(storage.getItem(KEY_PREFIX + key) ?? "null") as StoredDraft;
    if (Date.now() - draft.savedAt >= DRAFT_TTL_MS) return void removeDraft(key);
    const answers = [...new Map(draft.answers)];
    return draft.version === 1
      ? migrateDraft(draft)
      : draft.version === DRAFT_VERSION
        ? { ...draft, answers }
        : undefined;
  });
}

/** Merges `changes` into the stored draft, which another tab may have written to. */
export function updateDraft(key: string, changes: Partial<StoredDraft>): void {
  const stored = readDraft(key);
  const answers = [...new Map([...(stored?.answers ?? []), ...(changes.answers ?? [])])];
  const draft = { ...stored, ...changes, answers, version: DRAFT_VERSION, savedAt: Date.now() };
  tryStorage((storage) => storage.setItem(KEY_PREFIX + key, stringifyExactJson(draft)));
}

export const removeDraft = (key: string): void => tryStorage((storage) => storage.removeItem(KEY_PREFIX + key));

/** Connects one store to its draft. */
export class DraftSync {
  readonly #key: string;
  readonly #store: FormStore;
  /** This tab's answers when they were last saved or loaded. Only those that differ are written. */
  #syncedAnswers = new Map<string, unknown>();

  constructor(key: string, store: FormStore) {
    this.#key = key;
    this.#store = store;
    // Reading a draft removes it if it has expired.
    for (const name of tryStorage(Object.keys) ?? [])
      if (name.startsWith(KEY_PREFIX)) readDraft(name.slice(KEY_PREFIX.length));
  }

  load(includesStep: boolean): void {
    const draft = readDraft(this.#key);
    if (!draft) return;
    this.#store.restoreDraft({ answers: draft.answers, step: includesStep ? draft.step : undefined });
    this.#syncedAnswers = new Map(this.#store.getDraft().answers);
  }

  save(): void {
    const { answers, step } = this.#store.getDraft();
    // An inline file would exceed the storage quota, and so prevent saving the other answers.
    const changedAnswers = answers.filter(
      ([path, value]) => !isJsonEqual(this.#syncedAnswers.get(path), value) && !containsInlineFile(value),
    );
    this.#syncedAnswers = new Map(answers);
    updateDraft(this.#key, { answers: changedAnswers, step });
  }

  remove(): void {
    this.#syncedAnswers.clear();
    removeDraft(this.#key);
  }

  handleStorageEvent({ key }: StorageEvent): void {
    if (key === KEY_PREFIX + this.#key && !this.#store.getState().isSubmitting) this.load(false);
  }
}
