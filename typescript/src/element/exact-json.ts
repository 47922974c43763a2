// Parses and serializes JSON in which an integer above 2^53 keeps its digits, as a bigint.

export const parseExactJson = (text: string): unknown =>
  JSON.parse(text, (_, value, context?: { source?: string }) =>
    typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? "")
      ? BigInt(context!.source!)
      : value,
  );

/** Where `JSON.rawJSON` is missing, a bigint becomes a string, which a validator rejects instead of rounding it. */
export const stringifyExactJson = (value: unknown): string =>
  JSON.stringify(value, (_, part) =>
    typeof part === "bigint"
      ? ((JSON as { rawJSON?(text: string): unknown }).rawJSON?.(String(part)) ?? String(part))
      : part,
  );
