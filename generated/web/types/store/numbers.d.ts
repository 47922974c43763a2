/**
 * Returns each distinct value that `text` has with a plain decimal point or in one of `locales`, where `undefined` is
 * the system's locale. More than one value means that `text` is ambiguous. An integer above 2^53 is a bigint.
 */
export declare function parseNumber(text: string, locales?: (string | undefined)[]): (number | bigint)[];
