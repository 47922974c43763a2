// Reads cases as JSON lines, calls the generated validators in the directory given as the argument, and prints the results.

import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

function runStream(validator, chunks, options) {
  const stream = validator.createStream(options);
  const fedFields = chunks.map((chunk) => stream.feed(chunk));
  const parsed = validator.parseForm(chunks.join(""), options);
  return { fedFields, fields: stream.fields, finished: stream.finish(), parsed };
}

function runCase(validator, { operation, arguments: values }) {
  const original = JSON.stringify(values);
  try {
    const result = operation === "stream" ? runStream(validator, ...values) : validator[operation](...values);
    return JSON.stringify(values) === original ? result : "mutated its arguments";
  } catch (error) {
    // The runtime reports a caller's mistake with these two classes; the engine's own TypeErrors say "Cannot read".
    const isDeliberate = error instanceof TypeError || error instanceof RangeError;
    return isDeliberate && !/^Cannot read|is not (a function|iterable)/.test(error.message)
      ? "raises"
      : `${error.stack}`;
  }
}

const encodeBytes = (_, value) => (value instanceof Uint8Array ? Buffer.from(value).toString("hex") : value);

for await (const line of createInterface({ input: process.stdin })) {
  const testCase = JSON.parse(line);
  const validator = await import(pathToFileURL(join(process.argv[2], testCase.surface, "validator.js")));
  process.stdout.write(`${JSON.stringify(runCase(validator, testCase), encodeBytes)}\n`);
}
