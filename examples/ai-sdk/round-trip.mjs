// Asks for a form through the Vercel AI SDK, has the model correct it from feedback, and returns the answers.
// Run: node examples/ai-sdk/round-trip.mjs

import { readFileSync } from "node:fs";
import { generateText, jsonSchema, stepCountIs, tool } from "ai";
// A host imports its own published surface, such as "acme/intake".
import * as surface from "../../generated/default/validator.js";
import { scriptedModel } from "./scripted-model.mjs";

/** Stands in for the user interface, which would show `form` and wait for the respondent. */
async function collectAnswers(form) {
  console.log(`Form: ${form.fields.map((field) => field.label).join(", ")}`);
  return { name: "Ada", guests: 4 };
}

const formTool = tool({
  description: "Show the user a form and get their answers.",
  // `surface.formSchema` also works here, but the SDK then repeats the whole form in its error message.
  inputSchema: jsonSchema(surface.formSchema["~standard"].jsonSchema.input({ target: "draft-07" })),
  async execute(input) {
    const { success, form, feedback } = surface.parseForm(input);
    if (!success) {
      console.log(feedback);
      // The SDK sends the message to the model as a failed tool result.
      throw new Error(feedback);
    }
    const { data, errors } = surface.validateAnswers(form, await collectAnswers(form));
    return data ?? { errors };
  },
});

const { text } = await generateText({
  model: scriptedModel,
  system: readFileSync(new URL("../../generated/default/prompt.md", import.meta.url), "utf8"),
  prompt: "Book me a table for tonight.",
  tools: { formloom_collect: formTool },
  stopWhen: stepCountIs(5),
});
console.log(text);
