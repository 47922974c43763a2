export declare const isAnswered: (value: unknown) => boolean;
/** Returns `object[key]` if it is an own property, because a field's id may be `constructor`. */
export declare const getOwn: <T>(object: Readonly<Record<string, T>> | undefined, key: string) => T | undefined;
export declare const isObject: (value: unknown) => value is Record<string, unknown>;
export declare function isJsonEqual(left: unknown, right: unknown): boolean;
/** Returns `previous` if it is deeply equal to `next`, so that a snapshot keeps its identity. */
export declare const reuseIfEqual: <T>(previous: T | undefined, next: T) => T;
/** Returns `previous` if each of its members is identical to that of `next`. */
export declare function reuseIfShallowEqual<T extends object>(previous: T | undefined, next: T): T;
