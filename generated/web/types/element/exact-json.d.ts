export declare const parseExactJson: (text: string) => unknown;
/** Where `JSON.rawJSON` is missing, a bigint becomes a string, which a validator rejects instead of rounding it. */
export declare const stringifyExactJson: (value: unknown) => string;
