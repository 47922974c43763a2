// Compares and reads JSON values.

export const isAnswered = (value: unknown): boolean =>
  value != null && value !== "" && !(Array.isArray(value) && !value.length);

/** Returns `object[key]` if it is an own property, because a field's id may be `constructor`. */
export const getOwn = <T>(object: Readonly<Record<string, T>> | undefined, key: string): T | undefined =>
  object && Object.hasOwn(object, key) ? object[key] : undefined;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

export function isJsonEqual(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (!isObject(left) || !isObject(right) || Array.isArray(left) !== Array.isArray(right)) return false;
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => isJsonEqual(left[key], getOwn(right, key)));
}

/** Returns `previous` if it is deeply equal to `next`, so that a snapshot keeps its identity. */
export const reuseIfEqual = <T>(previous: T | undefined, next: T): T =>
  isJsonEqual(previous, next) ? (previous as T) : next;

/** Returns `previous` if each of its members is identical to that of `next`. */
export function reuseIfShallowEqual<T extends object>(previous: T | undefined, next: T): T {
  if (!previous) return next;
  for (const key in next) if (previous[key] !== next[key]) return next;
  return previous;
}
