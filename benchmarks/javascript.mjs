// Times the generated JavaScript validator against JSON.parse, measures its bundles, and prints the metrics as JSON.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import * as surface from "../generated/default/validator.js";

const ROUND_COUNT = 60;
const ROUND_DURATION_MS = 2;
const MAX_ACTION_DURATION_MS = 500;
const metrics = [];

/** Returns the best time per call of each action. Rounds are short and alternate, so that some escape any noise. */
function measureCalls(actions, variantCount) {
  const bestTimes = actions.map(() => Infinity);
  for (let round = 0; round < ROUND_COUNT; round++) {
    actions.forEach((action, actionIndex) => {
      if (round > 3 && round * variantCount * bestTimes[actionIndex] > MAX_ACTION_DURATION_MS) return;
      const start = performance.now();
      let callCount = 0;
      for (; performance.now() - start < ROUND_DURATION_MS; callCount += variantCount) {
        for (let index = 0; index < variantCount; index++) if (!action(index)) throw new Error(`${action} failed.`);
      }
      bestTimes[actionIndex] = Math.min(bestTimes[actionIndex], (performance.now() - start) / callCount);
    });
  }
  return bestTimes;
}

function streamText(text) {
  const stream = surface.createStream();
  for (let start = 0; start < text.length; start += 4) stream.feed(text.slice(start, start + 4));
  return stream.finish();
}

function measureForm({ name, form, answers }) {
  // The inputs differ from call to call, so that no cache of whole inputs could help.
  const variantCount = form.fields.length < 100 ? 16 : 2;
  const texts = Array.from({ length: variantCount }, (_, index) => JSON.stringify({ ...form, title: `Form ${index}` }));
  const forms = texts.map((text) => JSON.parse(text));
  const fencedTexts = texts.map((text) => `<think>A form.</think>Here it is:\n\`\`\`json\n${text}\n\`\`\``);
  const answerSets = texts.map(() => JSON.parse(JSON.stringify(answers)));
  const prepared = surface.prepareForm(form);
  const calls = [
    ["`validateForm`", 0.27, (index) => surface.validateForm(forms[index]).success],
    ["`parseForm`", 1.5, (index) => surface.parseForm(texts[index]).success],
    ["answers, form prepared", 0.15, (index) => prepared.validate(answerSets[index]).success],
    ["`validateAnswers`", null, (index) => surface.validateAnswers(forms[index], answerSets[index]).success],
    ["`parseForm`, fenced, after reasoning", null, (index) => surface.parseForm(fencedTexts[index]).success],
    ["stream of 4-character chunks", null, (index) => streamText(texts[index]).success],
  ];
  const actions = [(index) => JSON.parse(texts[index]), ...calls.map(([, , action]) => action)];
  const [decodeTime, ...times] = measureCalls(actions, variantCount);
  metrics.push([`${name}: J, \`JSON.parse\``, decodeTime * 1000, "µs"]);
  calls.forEach(([label, target], index) => {
    metrics.push([`${name}: ${label}`, times[index] / decodeTime, "J", target]);
  });
}

function measureBundle(label, exportsByModule, target = null) {
  const statements = Object.entries(exportsByModule).map(([path, names]) => `export {${names}} from "./${path}.js";`);
  const { outputFiles } = buildSync({
    stdin: { contents: statements.join(""), resolveDir: fileURLToPath(new URL("../generated", import.meta.url)) },
    bundle: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    external: ["react", "react-dom"],
    write: false,
  });
  metrics.push([`gzipped: ${label}`, gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000, "kB", target]);
}

JSON.parse(readFileSync(0, "utf8")).forEach(measureForm);
const hooks = { "web/react": "useForm, useField, useWizard, useFormStream" };
const allChecks = "parseForm, createStream, validateForm, validateAnswers, prepareForm";
for (const name of [
  "prepareForm",
  "validateForm",
  "validateAnswers",
  "parseForm",
  "createStream",
  "formatSubmission",
]) {
  measureBundle(`\`${name}\``, { "default/validator": name });
}
measureBundle("hooks, with the store", hooks);
measureBundle("`FormView`, with the element", { "web/react": "FormView" });
measureBundle("`prepareForm` and hooks", { "default/validator": "prepareForm", ...hooks });
measureBundle("parser, stream, validators and hooks", { "default/validator": allChecks, ...hooks }, 20);
measureBundle("the same for the `rich` spec", { "rich/validator": allChecks, ...hooks });
console.log(JSON.stringify(metrics));
